"""How far a sample of learnt play can be trusted."""

from math import sqrt
from statistics import fmean, median, stdev, variance
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from cupola.results.distribution import Distribution
from cupola.telling.names import is_plural

LEARNT = "This game is too large to solve, so `best` taught itself in {:,} games. Its play is an estimate of the best."
# Four runs can agree by chance, so their spread is pooled with the usual one, which counts as four runs more.
_USUAL_SPREAD, _ITS_WEIGHT = 0.08, 4  # as a share of the spread between single plays
_T_95, _POOLED_T_95 = 3.18, 2.36  # Student's
_USUAL_TEAM = 2.5  # runs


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
    learners: list[int]  # those of the sides that have learnt
    can_be_won: bool
    is_on_points: bool  # the margin says more than who wins
    own: Standing
    low: Standing  # against the best rival of the second side
    high: Standing  # with the best rival of the first
    tactics: dict[str, dict[str, float]]  # the margin, when that player follows that tactic
    is_settled: bool  # learning stopped early, since the runs agreed and no rival gained
    margin_spread: float  # between single plays
    runs: list[Standing] = []  # of each run of learning, playing itself
    watches: list[dict[str, Distribution[Any]]] = []  # likewise

    def doubt(self, figure: Literal["margin", "wins", "losses"]) -> tuple[float, float]:
        """The range that holds the best rivals' results and, 19 times in 20, the verdict of another learning seed.

        Where one side alone learns, it may gain as much again as its strongest did by learning on."""
        own = getattr(self.own, figure)
        ends = [getattr(each, figure) for each in (self.low, self.own, self.high)]
        if self.learners[1:] and self.runs[1:]:
            reach = self._spread_at_95(figure) * sqrt(2 / _USUAL_TEAM)
            ends += [own - reach, own + reach]
        elif self.runs and not self.is_settled:
            change = own - median(getattr(each, figure) for each in self.runs)
            wants_more = (figure != "losses") == (self.learners == [0])
            ends += [own + change] if (change > 0) == wants_more else []
        low, high = min(ends), max(ends)
        is_bounded = figure != "margin"
        return (max(low, 0), min(high, 1)) if is_bounded else (low, high)

    def _spread_at_95(self, figure: str) -> float:
        own = getattr(self.own, figure)
        runs: list[float] = [getattr(each, figure) for each in self.runs]
        if self.is_settled:
            return _T_95 * stdev(runs)
        usual = _USUAL_SPREAD * (self.margin_spread if figure == "margin" else sqrt(own * (1 - own)))
        return _POOLED_T_95 * sqrt(fmean([variance(runs), usual * usual], [len(runs) - 1, _ITS_WEIGHT]))


def in_words(sides: list[str], can_be_won: bool, standing: Standing) -> str:
    """Such as "the Attackers win about 61%"."""
    first, *second = sides
    ending = "" if is_plural(first) else "s"
    if not can_be_won:
        return f"{first} score{ending} about {standing.margin:,.3g}"
    rest = f", and {second[0]} {standing.losses:.0%}" if second and standing.may_be_drawn else ""
    return f"{first} win{ending} about {standing.wins:.0%}{rest}"
