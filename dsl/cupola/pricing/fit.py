"""One price for each preset, from the balances of pairs: a robust least squares fit, with a random effect for misfit.

All is in logs, with the anchor at 0. A pair is even when the ratio of its copies is blue's price less red's.
"""

from collections.abc import Mapping, Sequence
from math import hypot, inf, sqrt
from operator import mul

from msgspec import Struct

from cupola.pricing.balance import Balance
from cupola.results.distribution import Z_95

Pair = tuple[str, str]

_OUTLYING = 0.2  # a pair that is further off than this, and than is usual, pulls no harder, as in Huber's loss
_WORST_COUNTED = 0.7
_LEAST_VARIANCE = 1e-5
_IDLE_WEIGHT = 1.0  # of a limit that is kept to, and so says next to nothing
_MOST_ROUNDS, _SETTLED = 200, 1e-4


class Fit(Struct):
    prices: dict[str, float]  # of every preset: for one that is not fitted, the limit that is known, or else 0
    intervals: dict[str, tuple[float, float]]
    fitted: list[str]

    def ratio(self, pair: Pair) -> float:
        return self.prices[pair[1]] - self.prices[pair[0]]


def residual(balance: Balance, ratio: float) -> float:
    """How much more than `ratio` red needs. A limit counts only if it is passed, and then only so far, since
    where it lies depends on how many copies were tried."""
    gap = balance.ratio - ratio
    if balance.sort == "at":
        return gap
    return min(max(gap, 0), _WORST_COUNTED) if balance.sort == "above" else max(min(gap, 0), -_WORST_COUNTED)


def fit(presets: Sequence[str], anchor: str, balances: Mapping[Pair, Balance]) -> Fit:
    """A preset is fitted if chains of matches limit its price from both above and below."""
    cheaper = [(red, blue) for (red, blue), each in balances.items() if each.sort != "below"]
    cheaper += [(blue, red) for (red, blue), each in balances.items() if each.sort != "above"]
    both = _reached(anchor, cheaper) & _reached(anchor, [each[::-1] for each in cheaper])
    free = [each for each in presets if each in both and each != anchor]
    prices, errors = _solved(anchor, free, {pair: each for pair, each in balances.items() if both.issuperset(pair)})
    intervals = {name: (price - Z_95 * errors[name], price + Z_95 * errors[name]) for name, price in prices.items()}
    for name in (each for each in presets if each not in both):
        low, high = -inf, inf
        for (red, blue), each in balances.items():
            if (other := blue if red == name else red if blue == name else "") in both:
                limit = prices[other] + (each.ratio if name == blue else -each.ratio)
                is_floor = (each.sort == "above") == (name == blue)
                low, high = (max(low, limit), high) if is_floor else (low, min(high, limit))
        prices[name], intervals[name] = low if low > -inf else high if high < inf else 0.0, (low, high)
    return Fit(prices, intervals, [each for each in presets if each in both])


def _reached(start: str, edges: list[Pair]) -> set[str]:
    reached = {start}
    while more := {end for begin, end in edges if begin in reached} - reached:
        reached |= more
    return reached


def _solved(
    anchor: str, free: list[str], balances: Mapping[Pair, Balance]
) -> tuple[dict[str, float], dict[str, float]]:
    """The prices, and their standard errors, by iteratively reweighted least squares."""
    places = {name: at for at, name in enumerate(free)}
    prices = dict.fromkeys([anchor, *free], 0.0)
    gaps = {pair: residual(each, 0) for pair, each in balances.items()}
    weights = {pair: 100 * _IDLE_WEIGHT if each.sort == "at" else _IDLE_WEIGHT for pair, each in balances.items()}
    for _ in range(_MOST_ROUNDS):
        pulls = dict.fromkeys(prices, 0.0)
        for (red, blue), gap in gaps.items():
            pulls[red] -= weights[red, blue] * gap
            pulls[blue] += weights[red, blue] * gap
        steps = [sum(map(mul, row, map(pulls.get, free))) for row in _inverse(_information(places, weights))]
        prices |= {name: prices[name] + step for name, step in zip(free, steps, strict=True)}
        gaps = {(red, blue): residual(each, prices[blue] - prices[red]) for (red, blue), each in balances.items()}
        counted = {pair: gap for pair, gap in gaps.items() if gap or balances[pair].sort == "at"}
        misfit = _misfit([(gap, balances[pair].variance) for pair, gap in counted.items()], len(counted) - len(free))
        variances = {
            pair: each.variance + misfit + _LEAST_VARIANCE if pair in counted else 1 / _IDLE_WEIGHT
            for pair, each in balances.items()
        }
        outlying = max(_OUTLYING, 2 * sqrt(misfit))
        weights = {pair: 1 / (variance * hypot(1, gaps[pair] / outlying)) for pair, variance in variances.items()}
        if all(abs(each) < _SETTLED for each in steps):
            break
    covariance = _inverse(_information(places, {pair: 1 / variance for pair, variance in variances.items()}))
    return prices, {anchor: 0.0} | {name: sqrt(covariance[at][at]) for name, at in places.items()}


def _misfit(gaps: list[tuple[float, float]], freedom: int) -> float:
    """The variance between pairs that their own variances leave unexplained, by Paule and Mandel's method.

    It is widened where few pairs are to spare, much as Student's t would be, but not past the worst pair.
    """
    if freedom < 1:
        return 0.0
    squares = [(min(abs(gap), _WORST_COUNTED) ** 2, variance + _LEAST_VARIANCE) for gap, variance in gaps]
    low, high = 0.0, sum(square for square, _ in squares) / freedom
    for _ in range(20):
        middle = (low + high) / 2
        is_too_small = sum(square / (variance + middle) for square, variance in squares) > freedom
        low, high = (middle, high) if is_too_small else (low, middle)
    return min(low * (1 + 3 / freedom), max(square for square, _ in squares))


def _information(places: dict[str, int], weights: Mapping[Pair, float]) -> list[list[float]]:
    matrix = [[0.0] * len(places) for _ in places]
    for pair, weight in weights.items():
        ends = [places[name] for name in pair if name in places]
        for one in ends:
            for other in ends:
                matrix[one][other] += weight if one == other else -weight
    return matrix


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting."""
    for at in range(len(matrix)):
        pivot, matrix[at][at] = matrix[at][at], 1.0
        own = matrix[at] = [each / pivot for each in matrix[at]]
        for other, row in enumerate(matrix):
            if other != at and (factor := row[at]):
                row[at] = 0.0
                matrix[other] = [mine - factor * theirs for mine, theirs in zip(row, own, strict=True)]
    return matrix
