"""The chances to win, draw and lose after each option of a decision, if play is best from there on."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from cupola.exact.best_play import BestPlay
from cupola.game.setup import Game
from cupola.graph.budget import Budget
from cupola.graph.markov import mean_totals, row_of, trapped
from cupola.graph.tree import Position


class Outlook(NamedTuple):
    """For the player who decides."""

    win: Fraction | float
    draw: Fraction | float
    lose: Fraction | float


def outlooks(best: BestPlay, options: Sequence[Position], side: int, game: Game) -> list[Outlook]:
    """The tree's one result holds the verdict after the worth. A play that never ends is a draw."""
    for option in dict.fromkeys(options):
        best.decide_all(option)
    reached = list(dict.fromkeys(options))
    seen = set(reached)
    for position in reached:
        fresh = [each for each in dict.fromkeys(position.targets) if each not in seen]
        reached += fresh
        seen.update(fresh)
    endless = set(trapped(reached, [each for each in reached if not each.targets]))
    going_on = [each for each in reached if each.targets and each not in endless]

    def chances_of(verdict: int) -> list[Fraction]:
        rows, totals = {each: row_of(each) for each in going_on}, {each: each.total for each in going_on}
        at_an_end = partial(_has, verdict)
        found = mean_totals(rows, totals, at_an_end, Budget.unlimited(game))
        return [Fraction(found[each] if each in found else at_an_end(each)) for each in options]

    return [Outlook(win, 1 - win - lose, lose) for win, lose in zip(chances_of(side), chances_of(-side), strict=True)]


def _has(verdict: int, end: Position) -> int:
    return int(type(end.result) is tuple and end.result[1][1] == verdict)
