"""Options that several commands share. Each takes the name of the Project's argument that it is passed on as."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from cupola.diagnostics import limits
from cupola.diagnostics.wording import series
from cupola.syntax.dice_words import face_in
from cupola.syntax.entries import entries_in

F = TypeVar("F", bound=Callable[..., Any])
Names = tuple[str, ...]

HTML = (".html", ".htm")
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def formats(*extra: str) -> Callable[[F], F]:
    choices = click.Choice(["text", "json", *extra])
    return click.option(
        "--format", "form", type=choices, default="text", show_default=True, help="How to write the result."
    )


def ruleset_options(command: F) -> F:
    rules = click.option("--rules", multiple=True, metavar="RULESET", help="Use this in place of the game's list.")
    extra = click.option("--with", "extra", multiple=True, metavar="RULESET", help="Add this to the game's list.")
    return rules(extra(command))


def game_options(command: F) -> F:
    """GAME is a file or a bundled id."""
    return click.argument("game")(ruleset_options(command))


def page(suffixes: Names, help: str) -> Callable[[F], F]:
    def check(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"give a file name that ends in {series(suffixes, 'or')}")
        return path

    return click.option("-o", "--output", type=FILE, callback=check, metavar="FILE", help=help)


def _faces(context: click.Context, parameter: click.Parameter, text: str | None) -> list[int] | None:
    faces = [face_in(word) for word in re.findall(r"[^\s,]+", text or "")]
    if None in faces:
        raise click.BadParameter("list one whole number for each die, like 5,2")
    return None if text is None else [face for face in faces if face is not None]


dice = click.option("--dice", callback=_faces, metavar="FACES", help="The face of each die, in order, like 5,2.")
seed = click.option("--seed", type=int, help="Roll the same dice as any other run with this seed.")


def _entries(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [each.strip() for each in entries_in(text)]


choices = click.option(
    "--choices", callback=_entries, metavar="CHOICES", help="Each decision, in order, like 'fire(tank), pass, 3'."
)


def _max_states(default: int | None, help: str) -> Callable[[F], F]:
    return click.option("--max-states", type=click.IntRange(1), default=default, show_default=True, help=help)


max_states = _max_states(limits.STATES, "Give up past this many states.")
states_to_play_by = _max_states(limits.STATES, "Past this many states, `best` learns the game instead.")
states_either_way = _max_states(None, "As for odds; or, with --trials, as for simulate.")


def learning(command: F) -> F:
    effort = click.option(
        "--effort",
        type=click.FloatRange(0, limits.EFFORT, min_open=True),
        default=1,
        help="Multiply the learning of a game too large to solve. At 1, a battle takes over a minute of one core.",
    )
    seed = click.option("--learning-seed", type=int, default=1, help="Learn with other luck. It is 1 unless given.")
    return effort(seed(command))


def _pairs(texts: Names, example: str) -> dict[str, str]:
    pairs = [[part.strip() for part in text.split("=", 1)] for text in texts]
    if not all(len(pair) == 2 and all(pair) for pair in pairs) or len(dict(pairs)) < len(pairs):
        raise click.BadParameter(f"write it like {example}, once for each name")
    return dict(pairs)


def _note_settings(context: click.Context, parameter: click.Parameter, texts: Names) -> None:
    context.params.setdefault("overrides", {}).update(_pairs(texts, "tank.hull=2"))


def _note_plays(context: click.Context, parameter: click.Parameter, texts: Names) -> None:
    ways = _pairs(texts, "axis=random")
    context.params.setdefault("overrides", {}).update((f"{player}.plays", way) for player, way in ways.items())


def _override(flag: str, note: Callable[..., None], metavar: str, help: str) -> Callable[[F], F]:
    return click.option(flag, multiple=True, callback=note, expose_value=False, metavar=metavar, help=help)


plays = _override("--plays", _note_plays, "PLAYER=WAY", "Have a player play best, random or by a tactic.")


def settings(command: F) -> F:
    """Both options add to `overrides`."""
    figures = _override("--set", _note_settings, "NAME=VALUE", "Set a constant or a field.")
    return figures(plays(command))


def _note_assumed(context: click.Context, parameter: click.Parameter, is_given: bool) -> None:
    context.meta["lists_assumed"] = is_given


assumed = click.option(
    "--assumed", is_flag=True, callback=_note_assumed, expose_value=False, help="List the assumed figures leaned on."
)


def _once(context: click.Context, parameter: click.Parameter, texts: Names) -> str | None:
    if len(texts) > 1:
        raise click.BadParameter(
            f"give it once, and join the parts with `{'and' if parameter.name == 'given' else ';'}`"
        )
    return texts[0] if texts else None


def asking(command: F) -> F:
    watch = click.option("--watch", multiple=True, metavar="EXPR", help="Watch this, in place of the game's watches.")
    given = click.option(
        "--given", multiple=True, callback=_once, metavar="COND", help="Count only the plays that end this way."
    )
    steps = click.option(
        "--steps", multiple=True, callback=_once, metavar="SCRIPT", help="Play this, in place of the game's steps."
    )
    return watch(given(steps(assumed(command))))
