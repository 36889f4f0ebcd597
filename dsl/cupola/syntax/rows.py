"""Headings, as rulebooks print them: `3`, `2-4`, `<=1`, `6 or more`, `1, 3`, `3:2`, `natural 1`, `else`."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor, inf
from typing import Any, NamedTuple

from msgspec import Struct

from cupola.diagnostics import Diagnostics, Snippet, Span, limits
from cupola.diagnostics.wording import series
from cupola.syntax.scanner import DASHES, normal, too_many_digits

Interval = tuple[float, float]  # whole numbers, or infinite at an open end

_SIGNS = str.maketrans(
    {"≤": "<=", "≥": ">=", "⁄": "/", "½": "1/2", "¼": "1/4", "¾": "3/4", **dict.fromkeys(DASHES, "-")}
)
_SIZE = r"\d+(?:\.\d+|/0*[1-9]\d*)?"
_NUMBER = rf"([-+]?{_SIZE})"
_RANGE = re.compile(rf"{_NUMBER}(?:\s*(?:-|\.\.|to)\s*{_NUMBER})?", re.I)
_ODDS = re.compile(r"(\d+(?:\.\d+)?)\s*:\s*((?=[\d.]*[1-9])\d+(?:\.\d+)?)")
OPENING_WORDS = "(?:less|fewer|lower|more|greater|higher) than|up to|at (?:most|least)|below|under|above|over"
_OPEN_BEFORE = re.compile(rf"([<>]=?|{OPENING_WORDS})\s*(.*)", re.I)
_OPEN_AFTER = re.compile(
    r"(.*\d)\s*(\+|(?:or|and) (?:less|fewer|lower|below|under|more|higher|greater|above|over))", re.I
)
_CHANCE = re.compile(r"(\d{1,3}(?:\.\d\d?)?) ?%")
_DOWNWARD = ("<", "less", "up to", "most", "fewer", "lower", "below", "under")
_FORMS = "write it as `3`, `2-4`, `1 or less`, `6+`, `1, 3`, `3:2`, `natural 1`, an enum member or `else`"


class Range(NamedTuple):
    """Numbers, fractions among them. An open end is infinite."""

    low: Any
    high: Any
    is_strict: bool = False  # the ends are left out

    def holds(self, number: Any) -> bool:
        return bool(self.low < number < self.high if self.is_strict else self.low <= number <= self.high)

    @property
    def keys(self) -> "Keys":
        """Its whole numbers, and any fraction that it ends on, as a name."""
        low = self.low if self.low == -inf else floor(self.low) + 1 if self.is_strict else ceil(self.low)
        high = self.high if self.high == inf else ceil(self.high) - 1 if self.is_strict else floor(self.high)
        names = () if self.is_strict else map(str, self.fractions)
        return Keys.of([(low, high)] if low <= high else [], names)

    @property
    def fractions(self) -> list[Fraction]:
        return [end for end in (self.low, self.high) if isinstance(end, Fraction)]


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
    ranges: tuple[Range, ...]  # as written: `2-3` holds 5/2, where `2, 3` does not
    odds: Fraction | None = None  # it holds all from there up, but the highest odds that hold a key take it
    with_hundred: "Heading | None" = None  # if it has a `00`: the same, with that read as 100

    @property
    def is_else(self) -> bool:
        return "else" in self.keys.names

    @property
    def is_fractional(self) -> bool:
        return self.odds is not None or any(each.fractions for each in self.ranges)

    def holds(self, number: Any) -> bool:
        return any(each.holds(number) for each in self.ranges)

    def fractions_among(self, keys: Keys) -> Keys:
        """Those of the keys that it holds."""
        names = (name for name in keys.names if not name.isidentifier() and self.odds is None)
        return Keys(names=frozenset(name for name in names if self.holds(Fraction(name))))


def _written(interval: Interval) -> str:
    low, high = interval
    if low == -inf:
        return "any number" if high == inf else f"<={high}"
    if high == inf:
        return f"{low}+"
    return str(low) if low == high else f"{low}{'-' if low >= 0 else '..'}{high}"


def parse_heading(typed: Snippet, diagnostics: Diagnostics) -> Heading | None:
    span = Span(typed, 0, len(typed.text))
    text = " ".join(re.sub(r"(?<=\d)(?=[½¼¾])", "?", typed.text).translate(_SIGNS).split())
    if any(map(too_many_digits, re.findall(r"\d+(?:\.\d+)?", text))):
        diagnostics.add("limit", span, f"this number is past the limit of {limits.NUMBER_BITS:,} bits")
        return None
    if heading := _odds(span, text):
        return heading
    natural = re.match(r"natural ", text, re.I)
    ranges: list[Range] = []
    with_hundred: list[Range] = []
    names = []
    for piece in map(str.strip, text[natural.end() if natural else 0 :].split(",")):
        if (found := _range(piece)) is not None:
            if found.low > found.high:
                fix = "on a d10, write 10 for the 0" if found.high == 0 < found.low else "put the lower number first"
                if found.high == 1 or (found.low, found.high) == (3, 2):
                    fix += f"; odds are written with a colon, as `{found.low}:{found.high}`"
                diagnostics.add("bad-row", span, f"`{piece}` runs backwards", fix)
                return None
            ranges.append(found)
            if re.match(r"00(?!\d)", piece) and found.low == 0 and found.high < 100:
                with_hundred += [Range(100, 100), Range(1, found.high)] if found.high else [Range(100, 100)]
            else:
                with_hundred.append(found)
        elif all(part.isidentifier() for part in piece.split(".", 1)) and (piece != "else" or text == "else"):
            names.append(normal(piece).rpartition(".")[2])
        elif "%" in piece and _range(_without_percent(piece)):
            fix = f"if the key counts in hundredths, as `roll d100` does, write `{_without_percent(text)}`"
            share = re.sub(
                r"\d+(?:\.\d+)?", lambda number: f"{Decimal(number[0]).scaleb(-2):f}", _without_percent(text)
            )
            fix += f"; if it is a fraction of 1, write `{share}`"
            diagnostics.add(
                "bad-row", span, f"`{span.words}` is a percentage, and a heading is a value of the key", fix
            )
            return None
        else:
            diagnostics.add("bad-row", span, f"`{span.words}` is not understood as a row or column", _FORMS)
            return None

    def holding(held: list[Range], other: Heading | None = None) -> Heading:
        keys = Keys.union([Keys(names=frozenset(names)), *(each.keys for each in held)])
        return Heading(span, keys, bool(natural), tuple(held), None, other)

    return holding(ranges, holding(with_hundred) if with_hundred != ranges else None)


def _without_percent(text: str) -> str:
    return re.sub(" ?%", "", text)


def report_chances(typed: list[Snippet], diagnostics: Diagnostics) -> bool:
    """Whether a table's rows are headed by their chances, as in `30%`, `70%`. That is one slip, with one fix."""
    found = [_CHANCE.fullmatch(each.text.strip()) for each in typed if each.text != "else"]
    chances = [Fraction(each[1]) for each in found if each]
    has_else = len(found) < len(typed)
    if not chances or len(chances) < len(found) or not all(chances) or sum(chances) > 100:
        return False
    if sum(chances) < 100 and not has_else:
        return False
    scale = next(each for each in (1, 10, 100) if all((chance * each).denominator == 1 for chance in chances))
    ends = [0, *accumulate(int(chance * scale) for chance in chances)]
    headings = series(f"`{_written((low + 1, high))}`" for low, high in pairwise(ends))
    first = next(each for each in typed if each.text != "else")
    summary = "a heading is a value of the table's key, and not the row's chance"
    fix = f"for these chances, write `key: roll d{100 * scale}` and head the rows {headings}"
    notes = ["If the key is itself a percentage, leave out each `%`."]
    diagnostics.add("bad-row", Span(first, 0, len(first.text)), summary, fix, notes)
    return True


def _odds(span: Span, text: str) -> Heading | None:
    sign, bare = _open_end(text)
    if sign in ("<", ">") or not (match := _ODDS.fullmatch(bare)):
        return None
    odds = Fraction(match[1]) / Fraction(match[2])
    least = _number(str(odds))
    return Heading(span, Range(least, least).keys, False, (Range(-inf if sign == "<=" else least, inf),), odds)


def _open_end(piece: str) -> tuple[str, str]:
    """`2 or less` is `<=` and `2`."""
    if before := _OPEN_BEFORE.fullmatch(piece):
        words, bare = before.groups()
    elif after := _OPEN_AFTER.fullmatch(piece):
        bare, words = after.groups()
    else:
        return "", piece
    is_strict = words.lower() in ("<", ">", "below", "under", "above", "over") or words.lower().endswith("than")
    return ("<" if any(each in words.lower() for each in _DOWNWARD) else ">") + ("" if is_strict else "="), bare


def _range(piece: str) -> Range | None:
    sign, bare = _open_end(piece)
    match = _RANGE.fullmatch(bare)
    if match is None or (sign and match[2]):
        return None
    low, high = _number(match[1]), _number(match[2] or match[1])
    if sign:
        return Range(-inf, high, sign == "<") if sign[0] == "<" else Range(low, inf, sign == ">")
    return Range(low, 100 if match[2] == "00" and low > 0 else high)


def _number(text: str) -> int | Fraction:
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number
