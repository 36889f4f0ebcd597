import shutil
import sys
from typing import Any

import click

from cupola.cli import options
from cupola.cli.output import echo, echo_assumed, echo_json, opened
from cupola.report.messages import as_text, failure_json
from cupola.report.story import run_json, run_lines


@click.command()
@options.game_options
@options.settings
@options.asking
@options.seed
@options.dice
@options.choices
@options.states_to_play_by
@options.formats()
def run(
    game: str,
    seed: int | None,
    dice: list[int] | None,
    choices: list[str] | None,
    max_states: int,
    form: str,
    **given: Any,
) -> None:
    """Play a game's steps and explain each result.

    GAME is a file, a bundled id or a save.
    """
    if seed is not None and dice is not None:
        raise click.UsageError("give --seed or --dice, not both")
    with opened(form) as project:
        played = project.run(project.game(game, **given), seed, dice, choices, max_states)
    failure = played.failure
    if form == "json":
        echo_json({**run_json(played), **(failure_json(failure.diagnostics) if failure else {})})
    else:
        echo(run_lines(played, shutil.get_terminal_size().columns) if sys.stdout.isatty() else run_lines(played))
        echo(["", *map(as_text, failure.diagnostics)] if failure else [], err=True)
    echo_assumed(played.assumptions, err=form != "text")
    raise click.exceptions.Exit(1 if failure else 0)
