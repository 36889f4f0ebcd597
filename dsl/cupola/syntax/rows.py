"""Row and column headings, as rulebooks print them: `3`, `2-4`, `<=1`, `6+`, `1, 3`, `natural 1`, `else`."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from math import inf

from msgspec import Struct

from cupola.diagnostics import Diagnostics, Snippet, Span, limits
from cupola.syntax.scanner import DASHES, normal, too_many_digits

Interval = tuple[float, float]  # whole numbers, or infinite at an open end

_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", **dict.fromkeys(DASHES, "-")})
_NUMBER = r"([-+]?\d+)"
_RANGE = re.compile(rf"{_NUMBER}(?:\s*(?:-|\.\.)\s*{_NUMBER})?")
_OPEN_BEFORE = re.compile(rf"([<>]=?)\s*{_NUMBER}")
_OPEN_AFTER = re.compile(rf"{_NUMBER}\s*(\+)")
_FORMS = "write it as `3`, `2-4`, `<=1`, `6+`, `1, 3`, `natural 1`, an enum member or `else`"


class Keys(Struct, frozen=True):
    """A set of table keys: runs of whole numbers, in order and apart, and names (`else` among them)."""

    intervals: tuple[Interval, ...] = ()
    names: frozenset[str] = frozenset()

    @staticmethod
    def of(intervals: Iterable[Interval], names: Iterable[str] = ()) -> "Keys":
        joined: list[Interval] = []
        for low, high in sorted(intervals):
            if joined and low - 1 <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(high, joined[-1][1])
            else:
                joined.append((low, high))
        return Keys(tuple(joined), frozenset(names))

    @staticmethod
    def union(many: "Iterable[Keys]") -> "Keys":
        every = list(many)
        intervals = (interval for keys in every for interval in keys.intervals)
        return Keys.of(intervals, (name for keys in every for name in keys.names))

    def __bool__(self) -> bool:
        return bool(self.intervals or self.names)

    def __sub__(self, other: "Keys") -> "Keys":
        left = []
        for low, high in self.intervals:
            position = bisect_left(other.intervals, low, key=lambda interval: interval[1])
            while position < len(other.intervals) and other.intervals[position][0] <= high:
                start, end = other.intervals[position]
                if start > low:
                    left.append((low, start - 1))
                low, position = end + 1, position + 1
            if low <= high and low != inf:
                left.append((low, high))
        return Keys(tuple(left), self.names - other.names)

    def __and__(self, other: "Keys") -> "Keys":
        return self - (self - other)

    def __str__(self) -> str:
        return ", ".join([*map(_written, self.intervals), *sorted(self.names)])


class Heading(Struct, frozen=True):
    span: Span
    keys: Keys
    natural: bool
    ranges: tuple[Interval, ...]  # as written: `2-3` holds 5/2, where `2, 3` does not

    @property
    def is_else(self) -> bool:
        return "else" in self.keys.names


def _written(interval: Interval) -> str:
    low, high = interval
    if low == -inf:
        return "any number" if high == inf else f"<={high}"
    if high == inf:
        return f"{low}+"
    return str(low) if low == high else f"{low}{'-' if low >= 0 else '..'}{high}"


def parse_heading(typed: Snippet, diagnostics: Diagnostics) -> Heading | None:
    span = Span(typed, 0, len(typed.text))
    text = typed.text.translate(_SIGNS).strip()
    if any(map(too_many_digits, re.findall(r"\d+", text))):
        diagnostics.add("limit", span, f"this number is past the limit of {limits.NUMBER_BITS:,} bits")
        return None
    natural = re.match(r"natural\s+(?=\S)", text, re.I)
    ranges, names = [], []
    for piece in map(str.strip, text[natural.end() if natural else 0 :].split(",")):
        if (interval := _interval(piece)) is not None:
            if interval[0] > interval[1]:
                diagnostics.add("bad-row", span, f"`{piece}` runs backwards", "put the lower number first")
                return None
            ranges.append(interval)
        elif all(part.isidentifier() for part in piece.split(".", 1)) and (piece != "else" or text == "else"):
            names.append(normal(piece))
        else:
            diagnostics.add("bad-row", span, f"`{span.words}` is not understood as a row or column", _FORMS)
            return None
    members = (name.rpartition(".")[2] for name in names)
    return Heading(span, Keys.of(ranges, members), bool(natural), tuple(ranges))


def _interval(piece: str) -> Interval | None:
    if match := _RANGE.fullmatch(piece):
        return int(match[1]), int(match[2] or match[1])
    if match := _OPEN_AFTER.fullmatch(piece):
        return int(match[1]), inf
    if match := _OPEN_BEFORE.fullmatch(piece):
        bound = int(match[2])
        return {"<=": (-inf, bound), "<": (-inf, bound - 1), ">=": (bound, inf), ">": (bound + 1, inf)}[match[1]]
    return None
