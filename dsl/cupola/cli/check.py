import click

from cupola.analysis.checking import add_warnings, check_file, find
from cupola.analysis.loading import Loader
from cupola.cli import options
from cupola.cli.output import echo, echo_json
from cupola.diagnostics.wording import plural
from cupola.report.diagnostics import as_text, failure_json


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.ruleset_options
@options.formats()
def check(paths: tuple[str, ...], strict: bool, rules: tuple[str, ...], extra: tuple[str, ...], form: str) -> None:
    """Find every error in rule files.

    PATHS are rulesets, games, folders or bundled ids. No step is played.
    """
    loader = Loader()
    checked = [check_file(path, loader, rules, extra) for path in find(paths, loader)]
    options.require_a_game(checked, rules, extra)
    add_warnings(checked, loader)
    found = list(loader.diagnostics)
    games = sum(each.is_game for each in checked)
    errors = sum(each.severity == "error" for each in found)
    if form == "json":
        echo_json({**failure_json(found), "checked": len(checked)})
    else:
        counts = f"{plural(errors, 'error')}, {plural(len(found) - errors, 'warning')}" if found else "no problems"
        echo(
            [
                *map(as_text, found),
                f"Checked {plural(len(checked) - games, 'ruleset')} and {plural(games, 'game')}: {counts}.",
            ]
        )
    raise click.exceptions.Exit(1 if errors or (strict and found) else 0)
