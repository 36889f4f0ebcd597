"""How far a sampled chance or mean may be from the true one."""

from fractions import Fraction
from math import hypot, sqrt
from statistics import stdev

from msgspec import Struct

from cupola.results.distribution import Z_95, Distribution
from cupola.results.result import Result

LARGEST_DRAWN = 10**15  # floats lose whole numbers beyond this
_T_95 = 2.45  # Student's, for two sets of four runs


class Estimate(Struct):
    value: Fraction
    interval: tuple[float, float] | None = None  # at 95%; None where the value is exact
    runs: tuple[Fraction, ...] = ()  # what each run of any learning gave

    @property
    def reach(self) -> float:
        """How far the interval goes on its longer side."""
        return max(abs(end - float(self.value)) for end in self.interval) if self.interval else 0.0

    def may_be_luck(self, other: "Estimate") -> bool:
        """Whether the 95% interval of the difference between two samples holds 0, by Newcombe's method; or
        whether it does not stand clear of the spread between runs of learning."""
        low, high = sorted((self, other), key=lambda each: each.value)
        if not (low.interval and high.interval):
            return False
        if low.runs[1:] and high.runs[1:]:
            spreads = stdev(map(float, low.runs)), stdev(map(float, high.runs))
            if high.value - low.value <= _T_95 * hypot(*spreads) / sqrt(len(low.runs)):
                return True
        return high.value - low.value <= hypot(low.interval[1] - float(low.value), float(high.value) - high.interval[0])


def wilson(count: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a chance seen `count` times."""
    centre = (count + Z_95**2 / 2) / (trials + Z_95**2)
    reach = Z_95 * sqrt(count * (trials - count) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return 0.0 if count == 0 else centre - reach, 1.0 if count == trials else centre + reach


def chance_of(result: Result, watch: str, outcome: str) -> Estimate | None:
    """None if there is no such watch."""
    if watch not in result.watch:
        return None
    interval = wilson(result.watch[watch][outcome], result.watch[watch].total) if result.trials else None
    return Estimate(
        result.watch[watch].chance(outcome), interval, tuple(each.chance(outcome) for each in _runs(result, watch))
    )


def _runs(result: Result, watch: str) -> list[Distribution[int]]:
    return [each[watch] for each in result.learnt.watches if watch in each] if result.learnt else []


def given_of(result: Result) -> Estimate | None:
    """The chance of the game's `given`, if it has one."""
    if result.given is None:
        return None
    if result.trials:
        return Estimate(Fraction(result.given, result.trials), wilson(int(result.given), result.trials))
    return Estimate(Fraction(result.given))


def mean_of(result: Result, watch: str) -> Estimate | None:
    """None unless the watch is a number. The interval is the normal approximation, for numbers of a workable size."""
    found = result.watch.get(watch)
    if not found or not found.numbers or (mean := found.mean) is None:
        return None
    if not result.trials or max(map(abs, found.numbers.values())) > LARGEST_DRAWN:
        return Estimate(mean)
    reach = Z_95 * (found.deviation or 0) / sqrt(max(found.total - found["none"] - 1, 1))
    runs = tuple(each.mean for each in _runs(result, watch) if each.mean is not None)
    return Estimate(mean, (float(mean) - reach, float(mean) + reach), runs)


def figure_of(result: Result, watch: str) -> Estimate | None:
    """A watch in one figure: the chance of a yes, or the mean of a number."""
    is_yes_or_no = watch in result.watch and result.watch[watch].is_yes_or_no
    return chance_of(result, watch, "true") if is_yes_or_no else mean_of(result, watch)
