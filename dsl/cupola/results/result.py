"""The chances of a game's watches, exact or sampled, as plain data."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from msgspec import Struct

from cupola.check.idle_players import notes_on_players
from cupola.game.setup import Game
from cupola.game.watches import notes_on_dice
from cupola.results.activity import Activity
from cupola.results.distribution import Distribution
from cupola.results.learnt import Learnt
from cupola.results.left_aside import notes_on_moves
from cupola.results.tactics import fixed_tactics, notes_on_tactics


class AssumedFigure(Struct, frozen=True):
    name: str
    reason: str


class Result(Struct, kw_only=True):
    """Its amounts are chances if it is exact, and counts of trials if it is a sample."""

    watch: dict[str, Distribution[Any]]
    assumptions: list[AssumedFigure]  # those that some play leaned on
    notes: list[str]
    given: Fraction | int | None = None  # the amount that ended as the game's `given` says, if it has one
    slack: Fraction = Fraction(0)  # the chance of the plays that were not followed to their end
    trials: int | None = None  # None if it is exact
    seed: int | None = None
    learnt: Learnt | None = None
    tactics: dict[str, str] = {}  # the fixed ones, by player
    batches: list[Counter[tuple[Any, ...]]] = []  # the results of each batch of trials, if those were asked for
    activity: Activity | None = None  # of a sample in which it was counted


def assumed_figures(game: Game, names: Collection[str]) -> list[AssumedFigure]:
    return [AssumedFigure(each.name, each.reason) for each in game.program.rulebook.assumptions if each.name in names]


def notes_on(game: Game) -> list[str]:
    """What qualifies any chances of this game, however they were found."""
    on_players = notes_on_players(game.scenario, game.program.effects)
    return [
        *game.scenario.notes,
        *notes_on_dice(game),
        *notes_on_moves(game),
        *on_players,
        *notes_on_tactics(fixed_tactics(game)),
    ]
