"""How one watch comes out, exactly or in a sample."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, sqrt
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from cupola.check.games import Watch
from cupola.check.types import BOOL
from cupola.game.watches import outcome_text
from cupola.results.fraction import LongFraction
from cupola.runtime.world import World, rank

Amount = TypeVar("Amount", int, Fraction)

_LARGEST_FLOAT = 10**300
Z_95 = 1.959963984540054  # how many standard errors a 95% interval reaches


class _Spread(NamedTuple):
    mean: Fraction | None = None
    median: Fraction | None = None
    deviation: float | None = None


class Distribution(Struct, Generic[Amount], dict=True):
    """Outcomes are written as in JSON output, in their natural order, and none is impossible."""

    amounts: dict[str, Amount]  # chances, or counts of trials
    numbers: dict[str, Fraction] | None  # the value of each outcome but `none`, if the watch is a number
    ranks: dict[str, Any]  # sorts outcomes, also across the distributions of one watch
    total: Amount  # with any slack
    is_yes_or_no: bool = False

    def __getitem__(self, outcome: object) -> Amount:
        """The chance or count of an outcome such as `True`, `3` or `"false, 2"`; 0 if it never happens."""
        written = str(outcome).lower() if isinstance(outcome, bool | None) else str(outcome)
        return self.amounts.get(written, self.total * 0)

    def __iter__(self) -> Iterator[str]:
        return iter(self.amounts)

    def chance(self, outcome: object) -> Fraction:
        return LongFraction(self[outcome], self.total)

    @property
    def mean(self) -> Fraction | None:
        return self._spread.mean

    @property
    def median(self) -> Fraction | None:
        return self._spread.median

    @property
    def deviation(self) -> float | None:
        return self._spread.deviation

    @property
    def at_least(self) -> dict[str, Fraction] | None:
        if self.numbers is None:
            return None
        left = self.total - self["none"]
        chances: dict[str, Fraction] = {}
        for outcome in self.numbers:
            chances[outcome], left = LongFraction(left, self.total), left - self[outcome]
        return chances

    @cached_property
    def _spread(self) -> _Spread:
        """Of the plays that end in a number. It is worked out in whole numbers, since long fractions add slowly."""
        if not self.numbers:
            return _Spread()
        scale = lcm(*(each.denominator for each in self.amounts.values()))
        whole = {outcome: each.numerator * (scale // each.denominator) for outcome, each in self.amounts.items()}
        slack = self.total * scale - sum(whole.values())
        values = [each.numerator if each.denominator == 1 else each for each in self.numbers.values()]
        weights = [whole[outcome] for outcome in self.numbers]
        total, pairs = sum(weights), list(zip(values, weights, strict=True))
        first, second = sum(x * weight for x, weight in pairs), sum(x * x * weight for x, weight in pairs)
        squares = second * total - first * first
        # Where half the chance is reached exactly, or to within the slack, the median lies between two values.
        reached = list(zip(values, accumulate(weights), strict=True))
        low = next(x for x, so_far in reached if 2 * so_far >= total - slack)
        high = next((x for x, so_far in reached if 2 * so_far > total + slack), values[-1])
        deviation = sqrt(squares / total**2) if squares < _LARGEST_FLOAT * total**2 else None
        return _Spread(LongFraction(first, total), LongFraction(low + high, 2), deviation)


def has_a_mean(watch: Watch) -> bool:
    """Counting a yes as 1 and a no as 0."""
    type = watch.parts[0].type
    return not watch.is_joint and (type.present.is_numeric or type == BOOL)


def distribution(
    watch: Watch, amounts: dict[tuple[Any, ...], Amount], total: Amount, world: World
) -> Distribution[Amount]:
    is_yes_or_no = has_a_mean(watch) and watch.parts[0].type == BOOL
    found: Distribution[Amount] = Distribution(
        {}, {} if has_a_mean(watch) and not is_yes_or_no else None, {}, total, is_yes_or_no
    )
    for values in sorted(amounts, key=rank):
        outcome = outcome_text(watch, values, world)
        found.amounts[outcome], found.ranks[outcome] = amounts[values], rank(values)
        if found.numbers is not None and values[0] is not None:
            found.numbers[outcome] = Fraction(values[0])
    return found
