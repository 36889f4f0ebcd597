import sys

import click
from rich.console import Console

from cupola.cli.output import failures_reported
from cupola.report.manual import looked_up, page_parts
from cupola.report.terminal import WIDTH


@click.command()
@click.argument("words", metavar="[CHAPTER or PAGE]", nargs=-1)
def guide(words: tuple[str, ...]) -> None:
    """Read the guide, or a page of the reference.

    Try: cupola guide, cupola guide balance, cupola guide language
    """
    with failures_reported("text"):
        text = looked_up(" ".join(words))
    console = Console(width=min(Console().width, WIDTH) if sys.stdout.isatty() else WIDTH)
    with console.capture() as captured:
        for part in page_parts(text):
            console.print(part, crop=False)
    click.echo_via_pager("\n".join(line.rstrip() for line in captured.get().splitlines()))
