import shutil
import sys
from typing import Any

import click

from cupola.cli import options
from cupola.cli.output import echo, echo_assumed, echo_json, opened
from cupola.report.messages import as_text, failure_json
from cupola.report.run import run_lines
from cupola.report.story import run_json


@click.command()
@options.game_options
@options.settings
@options.asking
@options.seed
@options.dice
@options.choices
@options.states_to_play_by
@options.learning
@click.option(
    "--full/--report",
    "in_full",
    default=None,
    help="Give the full account, with every roll, modifier and rule; or the report in the game's own words.",
)
@options.formats()
def run(
    game: str,
    seed: int | None,
    dice: list[int] | None,
    choices: list[str] | None,
    max_states: int,
    effort: float,
    learning_seed: int,
    in_full: bool | None,
    form: str,
    **given: Any,
) -> None:
    """Play a game's steps and tell what happens.

    GAME is a file, a bundled id or a save.
    """
    if seed is not None and dice is not None:
        raise click.UsageError("give --seed or --dice, not both")
    with opened(form) as project:
        played = project.run(project.game(game, **given), seed, dice, choices, max_states, effort, learning_seed)
    failure = played.failure
    if form == "json":
        echo_json({**run_json(played), **(failure_json(failure.diagnostics) if failure else {})})
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        echo(run_lines(played, width, in_full, _has_options()))
        echo(["", *map(as_text, failure.diagnostics)] if failure else [], err=True)
    echo_assumed(played.assumptions, err=form != "text")
    raise click.exceptions.Exit(1 if failure else 0)


def _has_options() -> bool:
    """Whether anything was given, besides the game and its seed, that a replay needs too."""
    context = click.get_current_context()
    others = {each.name or "" for each in context.command.params} - {"game", "seed", "in_full", "form"}
    return any(context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE for name in others)
