"""A best mix for each side of a matrix game, in which the rows want the payoff high and the columns low.

The simplex method, in floats, suggests which rows and columns are used. It is run again on those alone, in whole
numbers, and any other that would do better against the result is added, until none would: the double oracle method.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from cupola.graph.budget import Budget
from cupola.graph.markov import Number

Matrix = Sequence[Sequence[Number]]
Mix = dict[int, Fraction]  # by row or column; only those that are used
_ROUNDING = 1e-10


def best_mixes(payoffs: Matrix, budget: Budget) -> tuple[Mix, Mix]:
    """For a game whose payoffs are not all equal. Of equal rows or columns, only the first is used."""
    columns_of = list(zip(*payoffs, strict=True))
    rows, columns = _distinct(payoffs), _distinct(columns_of)
    least = min(map(min, payoffs))
    spread = max(map(max, payoffs)) - least
    guess = _simplex([[1.0 + (payoffs[row][column] - least) / spread for column in columns] for row in rows], budget)
    rows, columns = [rows[at] for at in guess[0]] or rows[:1], [columns[at] for at in guess[1]] or columns[:1]
    while True:
        part = [[payoffs[row][column] - least + 1 for column in columns] for row in rows]
        scale = lcm(*(each.denominator for row in part for each in row))
        down, across = _simplex(
            [[each.numerator * (scale // each.denominator) for each in row] for row in part], budget
        )
        row_mix, column_mix = _as_mix(rows, down), _as_mix(columns, across)
        gains, losses = _against(column_mix, payoffs, budget), _against(row_mix, columns_of, budget)
        if max(gains) == min(losses):
            return row_mix, column_mix
        rows = sorted({*rows, gains.index(max(gains))})
        columns = sorted({*columns, losses.index(min(losses))})


def _distinct(lines: Matrix) -> list[int]:
    firsts: dict[tuple[tuple[int, int], ...], int] = {}
    for at, line in enumerate(lines):
        firsts.setdefault(tuple([each.as_integer_ratio() for each in line]), at)
    return list(firsts.values())


def _as_mix(places: list[int], weights: dict[int, int]) -> Mix:
    total = sum(weights.values())
    return {places[at]: Fraction(weight, total) for at, weight in weights.items() if weight}


def _against(mix: Mix, lines: Matrix, budget: Budget) -> list[Fraction]:
    total = lcm(*(each.denominator for each in mix.values()))
    budget.work(len(lines) * len(mix) * _cost(total))
    weights = [(at, each.numerator * (total // each.denominator)) for at, each in mix.items()]
    return [Fraction(sum(line[at] * weight for at, weight in weights)) / total for line in lines]


def _cost(number: int) -> int:
    return 1 + (number.bit_length() // 1024) ** 2


def _simplex(payoffs: list[list[Any]], budget: Budget) -> tuple[dict[int, Any], dict[int, Any]]:
    """A weight for each row and each column that is in the last basis. The payoffs are all above 0.

    Whole numbers stay whole, since each pivot divides by the one before.
    """
    height, width, is_exact = len(payoffs), len(payoffs[0]), type(payoffs[0][0]) is int
    table = [*([*row, 1] for row in payoffs), [-1] * width + [0]]
    left, top = list(range(width, width + height)), list(range(width))  # the columns are numbered first
    tiny, divisor, stalled = 0 if is_exact else _ROUNDING, 1, 0
    while entering := [at for at in range(width) if table[-1][at] < -tiny]:
        # Where pivots gain nothing, Bland's rule keeps them from going round in circles.
        column = min(entering, key=(top if stalled > height + width else table[-1]).__getitem__)
        row = -1
        for at in sorted((at for at in range(height) if table[at][column] > tiny), key=left.__getitem__):
            if row < 0 or table[at][-1] * table[row][column] < table[row][-1] * table[at][column]:
                row = at
        if row < 0 or (not is_exact and stalled > 10 * (height + width)):
            break  # floats have lost their way
        own, pivot = table[row], table[row][column]
        stalled = stalled + 1 if own[-1] <= tiny else 0
        budget.work(height * width * _cost(pivot) if is_exact else height * width // 8)
        if not is_exact:
            table[row] = own = [each / pivot for each in own]
        for at, line in enumerate(table):
            if at != row and is_exact:
                table[at] = [
                    (each * pivot - line[column] * its) // divisor for each, its in zip(line, own, strict=True)
                ]
                table[at][column] = -line[column]
            elif at != row and (times := line[column]):
                table[at] = [each - times * its for each, its in zip(line, own, strict=True)]
                table[at][column] = -times / pivot
        own[column], divisor = (divisor, pivot) if is_exact else (1 / pivot, 1)
        left[row], top[column] = top[column], left[row]
    down = {label - width: table[-1][at] for at, label in enumerate(top) if label >= width}
    across = {label: table[at][-1] for at, label in enumerate(left) if label < width}
    return dict(sorted(down.items())), dict(sorted(across.items()))
