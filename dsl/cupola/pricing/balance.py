"""From the matches of two presets, the numbers at which they are even.

A match's *ratio* is the log of red's copies over blue's. Its *lead* is the log of red's mean gain over its mean loss:
where a play is just won or lost, the log odds of a win. The lead is 0 where the margin is, has no unit whatever the
players want, and near 0 grows about evenly with the ratio.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, log, sqrt
from typing import Literal

from msgspec import Struct

from cupola.results.distribution import Z_95
from cupola.results.statistics import Estimate

_FARTHEST = 0.3  # in ratio: how far beyond its matches a pair's balance is still estimated
_LEAST_SPREAD = 0.25  # of the slope between pairs, as a share of it
_CLEAR = 3  # standard errors
_TINY = Fraction(1, 10**9)


class Score(Struct):
    """A match, in red's favour. `lead` is None unless each side gains in some play."""

    margin: Estimate
    wins: float
    losses: float
    lead: float | None
    variance: float  # of the lead, from the dice

    def sign(self, is_strict: bool) -> int:
        """Strictly, a margin that may be luck is level."""
        value = self.margin.value
        return 0 if not value or (is_strict and abs(value) <= 1.5 * self.margin.reach) else 1 if value > 0 else -1


def score_of(sides: Sequence[tuple[dict[Fraction, Fraction], int | None]]) -> Score:
    """From the chance of each margin on each side of the table, with the number of trials if it was sampled."""
    chances = [(value, chance / len(sides)) for own, _ in sides for value, chance in own.items()]
    gain = sum((value * chance for value, chance in chances if value > 0), Fraction(0))
    loss = sum((-value * chance for value, chance in chances if value < 0), Fraction(0))

    def variance(per_gain: Fraction, per_loss: Fraction) -> float:
        total = 0.0
        for own, trials in (each for each in sides if each[1]):
            terms = [(float(value / (per_gain if value > 0 else per_loss)), float(p)) for value, p in own.items()]
            mean = sum(x * p for x, p in terms)
            total += sum((x - mean) ** 2 * p for x, p in terms) / max((trials or 0) - 1, 1)
        return total / len(sides) ** 2

    reach, mean = Z_95 * sqrt(variance(Fraction(1), Fraction(1))), float(gain - loss)
    margin = Estimate(gain - loss, (mean - reach, mean + reach) if any(trials for _, trials in sides) else None)
    wins, losses = (float(sum(chance for value, chance in chances if value * sign > 0)) for sign in (1, -1))
    is_close = min(gain, loss) > _TINY * max(gain, loss)
    # With both sides sure of their result, as when the defender always wins, a level margin says little.
    if not is_close or all(len(own) == 1 for own, _ in sides):
        return Score(margin, wins, losses, None, 0.0)
    return Score(margin, wins, losses, log(gain / loss), variance(gain, loss))


Series = Sequence[tuple[float, Score]]  # the matches of one pair, by their ratios


class Slope(Struct):
    """How much ratio one of lead is worth, and the standard deviation of that from pair to pair."""

    mean: float
    spread: float


def slope_of(pairs: Iterable[Series]) -> Slope | None:
    """By weighted regression within each pair. None unless it is clear that more copies do better."""
    found: list[tuple[float, float]] = []  # each pair's lead for one of ratio, with its weight
    for series in pairs:
        points = [(x, y, 1 / _doubt(y, each.variance)) for x, each in series if (y := each.lead) is not None]
        if len({x for x, _, _ in points}) > 1:
            middle = sum(x * w for x, _, w in points) / sum(w for _, _, w in points)
            weight = sum(w * (x - middle) ** 2 for x, _, w in points)
            found.append((sum(w * (x - middle) * y for x, y, w in points) / weight, weight))
    total = sum(weight for _, weight in found)
    if not total or sum(rise * weight for rise, weight in found) < _CLEAR * sqrt(total):
        return None
    rise = sum(rise * weight for rise, weight in found) / total
    weights = [1 / (1 / weight + (_LEAST_SPREAD * rise) ** 2) for _, weight in found]
    rise = max(sum(w * each for w, (each, _) in zip(weights, found, strict=True)) / sum(weights), rise / 4)
    scatter = sum(w * ((each - rise) ** 2 - 1 / own) for w, (each, own) in zip(weights, found, strict=True))
    share = sqrt(max(scatter / sum(weights), (_LEAST_SPREAD * rise) ** 2) + 1 / total) / rise
    return Slope(1 / rise, share / rise)


def _doubt(lead: float, variance: float) -> float:
    """The lead is less and less of a straight line, the further it is from 0."""
    return variance + (0.05 * lead) ** 2 + (0.03 * lead**2) ** 2 + 1e-6


class Balance(Struct):
    """The ratio at which a pair is even; or one that it lies `above` or `below`, if the matches show no more."""

    sort: Literal["at", "above", "below"]
    ratio: float
    variance: float = 0.0


def bracket(series: Series, slope: Slope | None) -> tuple[float, float]:
    """The highest ratio at which red is behind, and the lowest at which it is ahead. Luck may put them out of order."""
    signs = [(x, each.sign(is_strict=slope is None)) for x, each in series]
    return max((x for x, sign in signs if sign < 0), default=-inf), min(
        (x for x, sign in signs if sign > 0), default=inf
    )


def balance_of(series: Series, slope: Slope | None) -> Balance | None:
    """None if neither side was ever ahead."""
    behind, ahead = bracket(series, slope)
    is_bracketed = behind > -inf and ahead < inf
    points = [(x, each.lead, each.variance) for x, each in series if each.lead is not None]
    if slope and points:
        ratio, variance = _regressed(points, slope)
        if is_bracketed:
            sure_behind, sure_ahead = bracket(series, None)
            if sure_behind < sure_ahead:
                ratio = min(max(ratio, sure_behind), sure_ahead)
            return Balance("at", ratio, min(variance, max((sure_ahead - sure_behind) ** 2 / 4, 1e-4)))
        if min(abs(x - ratio) for x, _, _ in points) < _FARTHEST and behind - _FARTHEST < ratio < ahead + _FARTHEST:
            return Balance("at", ratio, variance)
    if is_bracketed:
        level = [x for x, _ in series if behind < x < ahead] or [ahead]
        width = max(level) - min(level) + max(min(level) - behind, ahead - max(level))
        return Balance("at", _between(series, behind, ahead), width**2 / 12)
    if behind > -inf:
        return Balance("above", behind)
    return Balance("below", ahead) if ahead < inf else None


def _regressed(points: list[tuple[float, float, float]], slope: Slope) -> tuple[float, float]:
    """The ratio at a lead of 0, and its variance. The pair's own matches correct the common slope."""
    rows = []
    for x, lead, variance in points:
        way = abs(slope.mean * lead)
        rows.append((x, lead, 1 / (slope.mean**2 * variance + (0.1 * way + way**2 / 2) ** 2 + 1e-6)))
    prior = 1 / slope.spread**2
    w, wy, wx = sum(w for _, _, w in rows), sum(w * y for _, y, w in rows), sum(w * x for x, _, w in rows)
    wyy = sum(w * y * y for _, y, w in rows) + prior
    wxy = sum(w * x * y for x, y, w in rows) + prior * slope.mean
    determinant = w * wyy - wy**2
    ratio, own_slope = (wx * wyy - wy * wxy) / determinant, (w * wxy - wy * wx) / determinant
    misfit = sum(w * (x - ratio - own_slope * y) ** 2 for x, y, w in rows) + prior * (own_slope - slope.mean) ** 2
    return ratio, wyy / determinant * max(misfit / max(len(rows) - 1, 1), 1)


def _between(series: Series, behind: float, ahead: float) -> float:
    """In the midst of the level matches, if there are any; or else where a line through the margins meets 0."""
    if level := [x for x, _ in series if behind < x < ahead]:
        return (min(level) + max(level)) / 2
    low = max(each.margin.value for x, each in series if x == behind and each.margin.value < 0)
    high = min(each.margin.value for x, each in series if x == ahead and each.margin.value > 0)
    return behind + (ahead - behind) * float(low / (low - high))
