"""A number that a solver knows only within bounds, such as the far end of an exploding die: 25 or more.

A script runs on it as on any number, for as long as every number within the bounds would do the same.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cmp_to_key
from math import inf
from typing import Any, NoReturn

from cupola.diagnostics import Diagnostic
from cupola.runtime.failure import Failure
from cupola.runtime.requests import Unsettled


class Undecided(Failure):
    """What happens depends on which number it is. It might not, if the roll were followed `short_by` further."""

    def __init__(self, short_by: Any) -> None:
        super().__init__([Diagnostic("limit", None, "an exploding die has no last total")])
        self.short_by = short_by


class Bounds:
    """At most one end is infinite. `==` is for solvers: a script's own goes through `same`."""

    __slots__ = ("high", "low")
    numerator, denominator = 0, 1  # for the limit on the size of a number

    def __init__(self, low: Any, high: Any = inf) -> None:
        self.low = low
        self.high = high

    def __eq__(self, other: object) -> bool:
        return type(other) is Bounds and (self.low, self.high) == (other.low, other.high)

    def __hash__(self) -> int:
        return hash((self.low, self.high))

    def __str__(self) -> str:
        if self.low == -inf:
            return f"{self.high} or less"
        return f"{self.low} or more" if self.high == inf else f"{self.low} to {self.high}"

    def __lt__(self, other: Any) -> bool:
        return other == inf or _is_below(self, other)

    def __gt__(self, other: Any) -> bool:
        return other == -inf or _is_below(other, self)

    def __le__(self, other: Any) -> bool:
        return other == inf or not _is_below(other, self)

    def __ge__(self, other: Any) -> bool:
        return other == -inf or not _is_below(self, other)

    def __bool__(self) -> bool:
        return not same(self, 0)

    def __add__(self, other: Any) -> Any:
        low, high = ends_of(other)
        return _between(_plus(self.low, low), _plus(self.high, high))

    def __neg__(self) -> Bounds:
        return Bounds(-self.high, -self.low)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        factor = known(other)
        if factor < 0:
            return -self * -factor
        return self.through(lambda end: end * factor) if factor else 0

    __radd__, __rmul__ = __add__, __mul__

    def __abs__(self) -> Any:
        return -self if self.high <= 0 else _between(max(self.low, 0), max(self.high, -self.low))

    def __floor__(self) -> Any:
        return self.through(math.floor)

    def __ceil__(self) -> Any:
        return self.through(math.ceil)

    def through(self, rising: Callable[[Any], Any]) -> Any:
        return _between(*(end if type(end) is float else rising(end) for end in (self.low, self.high)))

    def undecided(self, *_: Any) -> NoReturn:
        raise Undecided(_plus(self.high, -self.low))

    __index__ = __mod__ = __rmod__ = undecided


def ends_of(number: Any) -> tuple[Any, Any]:
    return (number.low, number.high) if type(number) is Bounds else (number, number)


def _between(low: Any, high: Any) -> Any:
    if low == -inf and high == inf:
        raise Undecided(inf)
    return low if low == high else Bounds(low, high)


def _plus(one: Any, other: Any) -> Any:
    """Python cannot add a very large number to infinity."""
    return one if type(one) is float else other if type(other) is float else one + other


def _is_below(one: Any, other: Any) -> bool:
    (low, high), (other_low, other_high) = ends_of(one), ends_of(other)
    if high < other_low or low >= other_high:
        return bool(high < other_low)
    raise Undecided(min(_plus(end(high, other_high), -end(low, other_low)) for end in (min, max)) + 1)


def amount_added(before: Any, after: Any) -> int:
    """The whole number that took a field from one value to the other."""
    if type(before) is not Bounds:
        return int(after - before)
    return int(after.high - before.high if before.low == -inf else after.low - before.low)


# What compiled scripts call in a game with exploding dice


def known(value: Any) -> Any:
    """The value, where nothing less than the very number will do."""
    if type(value) is Bounds:
        value.undecided()
    if isinstance(value, Unsettled):
        value.settle()
    for item in value if type(value) is tuple else ():
        known(item)
    return value


def same(one: Any, other: Any) -> bool:
    if type(other) is Bounds:
        one, other = other, one
    if type(one) is Bounds and isinstance(other, int | Fraction | Bounds):
        return not (one < other or one > other)
    return one is other if one is None or other is None else bool(known(one) == known(other))


def among(item: Any, items: Any) -> bool:
    return any(same(item, each) for each in items)


def extreme(pick: Callable[[Any], Any], numbers: Iterable[Any]) -> Any:
    """`pick` is `min` or `max`."""
    return _between(*map(pick, zip(*map(ends_of, numbers), strict=True)))


def in_order(numbers: Iterable[Any], reverse: bool) -> list[Any]:
    try:
        return sorted(numbers, reverse=reverse)
    except Undecided:  # two with the same bounds may stand either way round
        return sorted(numbers, key=cmp_to_key(_order), reverse=reverse)


def _order(one: Any, other: Any) -> int:
    return 0 if one == other else -1 if one < other else 1
