"""What `points` finds, as plain data."""

from typing import Literal

from msgspec import Struct

from cupola.experiments.comparison import Comparison
from cupola.results.statistics import Estimate


class Force(Struct, frozen=True, order=True):
    preset: str
    copies: int


class Match(Struct):
    """Two forces, fought from both sides of the table. Every figure is in favour of `red`, over both sides."""

    red: Force
    blue: Force
    margin: Estimate
    wins: float  # the share of plays with a margin above 0
    losses: float
    # What `red` has to spend for each point of `blue`'s to make it even. None if no numbers that were tried do so.
    even_at: float | None
    favours: str  # the preset that is clearly the better buy in this match at these prices, if either is


class Price(Struct):
    """`low` to `high` is a 95% interval. An end is None where the matches set no limit; `points` is then the other."""

    preset: str
    title: str  # as its roster spells it, or else its label
    points: int | None
    low: int | None
    high: int | None
    row: int | None = None  # in the roster, counted from 1 below its headings

    @property
    def sort(self) -> Literal["fitted", "over", "under", "unknown"]:
        if self.low is None:
            return "unknown" if self.high is None else "under"
        return "over" if self.high is None else "fitted"


class PriceList(Struct):
    prices: list[Price]  # in the order asked
    matches: list[Match]  # for each pair that met, the one nearest to equal points; the least fair first
    anchor: str
    budget: int
    fought: int  # how many matches it took, with those that only found the way
    setting: Comparison  # the game as written, alone. Its result has no watch: only the trials, notes and assumptions

    @property
    def points(self) -> dict[str, int | None]:
        return {each.preset: each.points for each in self.prices}

    @property
    def unfair(self) -> list[Match]:
        return [each for each in self.matches if each.favours]
