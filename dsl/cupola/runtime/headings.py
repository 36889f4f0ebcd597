"""Finds a key among a table's headings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from cupola.syntax.rows import Heading


class Finder(dict[Any, int]):
    """Which row or column a key falls in, or -1. Those of later rulesets come first, so they win.

    A key that is no number is given as it is written in a heading.
    """

    def __init__(self, headings: Sequence[tuple[int, Heading]], is_numeric: bool) -> None:
        ordered = sorted(headings, key=lambda entry: -(entry[1].odds or 0))
        self.is_numeric = is_numeric
        self.otherwise = next((index for index, heading in ordered if heading.is_else), -1)
        self.named = {name: index for index, heading in reversed(ordered) for name in heading.keys.names}
        # The ends of the ranges cut the numbers into stretches: each end, and all between two. Each has one row.
        self.ends = sorted({end for _, heading in ordered for each in heading.ranges for end in (each.low, each.high)})
        self.stretches = [self.otherwise] * (2 * len(self.ends) + 1)
        for index, heading in reversed(ordered):
            for each in heading.ranges:
                first, last = self.stretch(each.low) + each.is_strict, self.stretch(each.high) - each.is_strict
                self.stretches[first : last + 1] = [index] * (last + 1 - first)

    def stretch(self, number: Any) -> int:
        return bisect_left(self.ends, number) + bisect_right(self.ends, number)

    def __missing__(self, key: Any) -> int:
        found = self.stretches[self.stretch(key)] if self.is_numeric else self.named.get(key, self.otherwise)
        if len(self) < 10_000:
            self[key] = found
        return found
