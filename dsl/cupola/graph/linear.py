"""Linear systems, exactly, in whole numbers. Each row says `total * x = sum(weight * other)`."""

import heapq
from collections.abc import Hashable, Iterator
from math import gcd, isqrt
from operator import mul
from typing import TypeVar

from cupola.graph.answers import Afford
from cupola.graph.budget import Budget

K = TypeVar("K", bound=Hashable)
Rows = dict[K, dict[K, int]]
_PRIMES = ((1 << 127) - 1, (1 << 521) - 1)


class Closed(Exception):
    """Some unknowns depend on nothing but one another."""


def _cheapest_first(rows: Rows[K], users: dict[K, set[K]]) -> Iterator[tuple[K, int]]:
    unknowns = list(rows)
    waiting = [(len(users[each]) * len(rows[each]), index) for index, each in enumerate(unknowns)]
    heapq.heapify(waiting)
    while waiting:
        cost, index = heapq.heappop(waiting)
        if (now := len(users[unknowns[index]]) * len(rows[unknowns[index]])) > cost:
            heapq.heappush(waiting, (now, index))
        else:
            yield unknowns[index], now


def _users(rows: Rows[K]) -> dict[K, set[K]]:
    users: dict[K, set[K]] = {unknown: set() for unknown in rows}
    for unknown, row in rows.items():
        for other in row.keys() & users.keys():
            users[other].add(unknown)
    return users


def eliminate(rows: Rows[K], totals: dict[K, int], budget: Budget, wholly: bool = False) -> tuple[list[K], list[K]]:
    """The unknowns eliminated, in order, and the core that was too tangled for that. Afterwards the row of one of
    the first speaks only of those after it, of the core, and of what has no row."""
    users, order = _users(rows), []
    for unknown, cost in _cheapest_first(rows, users):
        if cost > budget.tuning.cheap_elimination and len(users) > budget.tuning.small_core and not wholly:
            break
        row = rows[unknown]
        totals[unknown] = total = totals[unknown] - row.pop(unknown, 0)
        if total <= 0:
            raise Closed
        order.append(unknown)
        inner = [other for other in row if other in users]
        for user in users.pop(unknown) - {unknown}:
            budget.afford((len(rows[user]) + len(row)) * (1 + (totals[user].bit_length() // 256) ** 2) // 16)
            rows[user], totals[user] = _substituted(rows[user], totals[user], unknown, row, total)
            for other in inner:
                users[other].add(user)
        for other in inner:
            users[other].discard(unknown)
    if users and all(rows[each].keys() <= users.keys() for each in users):
        raise Closed
    return order, list(users)


def _substituted(
    row: dict[K, int], total: int, unknown: K, its_row: dict[K, int], its_total: int
) -> tuple[dict[K, int], int]:
    common = gcd(row[unknown], its_total)
    share, scale = row.pop(unknown) // common, its_total // common
    row = {other: weight * scale for other, weight in row.items()}
    for other, weight in its_row.items():
        row[other] = row.get(other, 0) + weight * share
    common = gcd(total * scale, *row.values())
    return {other: weight // common for other, weight in row.items()}, total * scale // common


def solve(matrix: Rows[int], constants: list[int], afford: Afford) -> tuple[list[int], int]:
    """The x for which `matrix` times x is `constants`, as numerators over one denominator.

    This is Dixon's method: solve modulo a prime, which keeps numbers short, for one digit of x after another; and
    from enough digits, recover the fractions. The answer is checked before it is given.
    """
    prime, factors = next((each, parts) for each in _PRIMES if (parts := _factored(matrix, each, afford)))
    size = sum(len(lower[0]) + len(upper[0]) for _, _, lower, upper in factors)
    rows = [(list(matrix[at]), list(matrix[at].values())) for at in range(len(constants))]

    def times(x: list[int]) -> list[int]:
        return [sum(map(mul, weights, map(x.__getitem__, columns))) for columns, weights in rows]

    left, digits, power, next_try, rounds = constants, [0] * len(constants), 1, 2, 0
    while True:
        afford((size + len(rows) * power.bit_length() // 256) // 128)
        x = [each % prime for each in left]
        for at, _, (columns, weights), _ in factors:
            x[at] = (x[at] - sum(map(mul, weights, map(x.__getitem__, columns)))) % prime
        for at, inverse, _, (columns, weights) in reversed(factors):
            x[at] = (x[at] - sum(map(mul, weights, map(x.__getitem__, columns)))) * inverse % prime
        left = [(each - part) // prime for each, part in zip(left, times(x), strict=True)]
        digits = [each + digit * power for each, digit in zip(digits, x, strict=True)]
        power, rounds = power * prime, rounds + 1
        if rounds >= next_try:
            next_try = rounds * 5 // 4 + 1
            afford((power.bit_length() // 512) ** 2)
            found = _fractions(digits, power)
            if found and times(found[0]) == [each * found[1] for each in constants]:
                return found


_Entries = tuple[list[int], list[int]]  # columns, and what stands in them


def _factored(matrix: Rows[int], prime: int, afford: Afford) -> list[tuple[int, int, _Entries, _Entries]] | None:
    """For each unknown in turn: the inverse of its pivot, and its rows of the lower and the upper factor."""
    rows = {at: dict(row) for at, row in matrix.items()}
    users, factors = _users(rows), []
    lower: dict[int, _Entries] = {at: ([], []) for at in rows}
    for at, cost in _cheapest_first(rows, users):
        afford(cost // 64)
        row = {column: each % prime for column, each in rows[at].items()}
        if not (pivot := row.pop(at)):
            return None
        inverse, changed = pow(pivot, -1, prime), users.pop(at) - {at}
        for user in changed:
            theirs = rows[user]
            share, get = theirs.pop(at) * inverse % prime, theirs.get
            lower[user][0].append(at)
            lower[user][1].append(share)
            theirs.update([(column, get(column, 0) - share * each) for column, each in row.items()])
        for column in row:
            users[column] |= changed
            users[column].discard(at)
        factors.append((at, inverse, lower[at], (list(row), list(row.values()))))
    return factors


def _fractions(residues: list[int], modulus: int) -> tuple[list[int], int] | None:
    """Short fractions with these residues, over one denominator."""
    most, denominator = isqrt(modulus // 2), 1
    for residue in residues:
        if most < (scaled := residue * denominator % modulus) < modulus - most:
            earlier, later, earlier_factor, factor = modulus, scaled, 0, 1
            while later > most:
                times, rest = divmod(earlier, later)
                earlier, later, earlier_factor, factor = later, rest, factor, earlier_factor - times * factor
            denominator *= abs(factor)
            if denominator > most:
                return None
    return [(each * denominator + most) % modulus - most for each in residues], denominator
