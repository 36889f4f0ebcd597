"""How far a sample of learnt play can be trusted."""

from math import sqrt
from statistics import stdev
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from cupola.results.distribution import Distribution
from cupola.telling.names import is_plural

LEARNT = "This game is too large to solve, so `best` taught itself in {:,} games. Its play is an estimate of the best."
_T_95 = 3.18  # Student's, for four runs


class Standing(NamedTuple):
    """For the first side."""

    margin: float
    wins: float
    losses: float

    @property
    def may_be_drawn(self) -> bool:
        return self.wins + self.losses < 0.995


class Learnt(Struct):
    games: int
    sides: list[str]  # the players who want anything, in words
    is_self_play: bool  # two sides have learnt
    can_be_won: bool
    is_on_points: bool  # the margin says more than who wins
    own: Standing
    low: Standing  # against the best rival of the second side
    high: Standing  # with the best rival of the first
    tactics: dict[str, dict[str, float]]  # the margin, when that player follows that tactic
    runs: list[Standing] = []  # of each run of learning, playing itself
    watches: list[dict[str, Distribution[Any]]] = []  # likewise

    def doubt(self, figure: Literal["margin", "wins", "losses"]) -> tuple[float, float]:
        """The range that holds the best rivals' results and, 19 times in 20, the verdict of another learning seed.

        Where one side alone learns, a weak run says nothing of how well it could play, so only the rivals count."""
        own = getattr(self.own, figure)
        ends = [getattr(each, figure) for each in (self.low, self.own, self.high)]
        if self.is_self_play and self.runs[1:]:
            runs = [getattr(each, figure) for each in self.runs]
            reach = _T_95 * stdev(runs) * sqrt(2 / len(runs))
            ends += [own - reach, own + reach]
        low, high = min(ends), max(ends)
        is_bounded = figure != "margin"
        return (max(low, 0), min(high, 1)) if is_bounded else (low, high)


def in_words(sides: list[str], can_be_won: bool, standing: Standing) -> str:
    """Such as "the Attackers win about 61%"."""
    first, *second = sides
    ending = "" if is_plural(first) else "s"
    if not can_be_won:
        return f"{first} score{ending} about {standing.margin:,.3g}"
    rest = f", and {second[0]} {standing.losses:.0%}" if second and standing.may_be_drawn else ""
    return f"{first} win{ending} about {standing.wins:.0%}{rest}"
