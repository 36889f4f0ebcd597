"""Charts as plain data, with every place in percent of the plot. `chart.html` and `chart.css` draw them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import Literal

from msgspec import Struct

from cupola.diagnostics.wording import percent
from cupola.report.text import decimal
from cupola.results.statistics import Estimate

MOST_SERIES = 7  # as many as `chart.css` has colours
_ROOM_ACROSS = 36  # characters along an axis, on a phone
_RAREST = 1_000_000

Rows = Sequence[tuple[str, Sequence[Estimate | None]]]  # the name of each series, and its figures
Ticks = list[tuple[float, str]]


class Mark(Struct):
    at: float
    interval: tuple[float, float] | None
    words: str


class Chart(Struct):
    sort: Literal["bars", "lines", "yes-or-no"]
    caption: str
    series: list[tuple[str, list[Mark | None]]]
    ticks: Ticks  # of the figures
    labels: Ticks  # of what they are figures for
    zero: float = 0
    across: str = ""  # what the labels of a line chart are values of
    places: list[float] = []  # of a line's marks, from the left


def bars(caption: str, labels: Sequence[str], rows: Rows, is_chance: bool = True) -> Chart:
    """A group of bars for each label."""
    points = [point for _, points in rows for point in points if point]
    ends = [Fraction(end) for point in points for end in (point.value, *(point.interval or ()))]
    low, high = min([Fraction(0), *ends]), max([Fraction(0), *ends])
    ticks = _round_numbers(low, high if high > low else Fraction(1), 5)
    place = _scale(ticks[0], ticks[-1])
    series = [(name, _marks(points, place, _share if is_chance else decimal)) for name, points in rows]
    axis = [(place(tick), f"{_number(tick * 100)}%" if is_chance else _number(tick)) for tick in ticks]
    return Chart("bars", caption, series, axis, [(0, label) for label in labels], place(0))


def lines(caption: str, across: str, xs: Sequence[Fraction], rows: Rows, is_chance: bool = True) -> Chart:
    order = sorted(range(len(xs)), key=xs.__getitem__)
    chart = bars(caption, [], [(name, [points[at] for at in order]) for name, points in rows], is_chance)
    low, high = (min(xs), max(xs)) if min(xs) < max(xs) else (xs[0] - 1, xs[0] + 1)
    most = min(_ROOM_ACROSS // (max(len(_number(low)), len(_number(high))) + 2), 10)
    ticks = _round_numbers(low, high, min(most, ceil(high - low)) if all(x.denominator == 1 for x in xs) else most // 2)
    place = _scale(low - (high - low) / 25, high + (high - low) / 25)
    labels = [(place(tick), _number(tick)) for tick in ticks if low <= tick <= high]
    labels = labels if labels[1:] else [(place(end), _number(end)) for end in (low, high)]
    return Chart("lines", caption, chart.series, chart.ticks, labels, chart.zero, across, [place(xs[i]) for i in order])


def yes_or_no(rows: Rows) -> Chart:
    """One bar for each series, out of the whole."""
    return Chart("yes-or-no", "", [(name, _marks(points, _scale(0, 1), _in_words)) for name, points in rows], [], [])


def _marks(
    points: Sequence[Estimate | None], place: Callable[[float | Fraction], float], words: Callable[[Fraction], str]
) -> list[Mark | None]:
    def mark(point: Estimate) -> Mark:
        interval = point.interval and (place(point.interval[0]), place(point.interval[1]))
        return Mark(place(point.value), interval, words(point.value))

    return [mark(point) if point else None for point in points]


def _scale(low: Fraction | int, high: Fraction | int) -> Callable[[float | Fraction], float]:
    return lambda value: round(float(100 * (Fraction(value) - low) / (high - low)), 2)


def _round_numbers(low: Fraction, high: Fraction, most: int) -> list[Fraction]:
    """From `low` or below to `high` or above, in about `most` steps of 1, 2 or 5 times a power of ten."""
    steps = (size * Fraction(10) ** power for power in count(-9) for size in (1, 2, 5))
    step = next(step for step in steps if step * max(most, 1) >= high - low)
    return [step * each for each in range(floor(low / step), ceil(high / step) + 1)]


def _number(value: Fraction) -> str:
    return f"{float(value):,.9f}".rstrip("0").rstrip(".").replace("-", "−")


def _share(chance: Fraction) -> str:
    return percent(chance).replace(".00%", "%")


def _in_words(chance: Fraction) -> str:
    rarer = min(chance, 1 - chance)
    if rarer * _RAREST < 1:
        return f"{_share(chance)} of the time"
    near = rarer.limit_denominator(10) if rarer > 0.1 else Fraction(1, round(1 / rarer))
    often = near if rarer == chance else 1 - near
    return f"{_share(chance)} of the time, about {often.numerator:,} in {often.denominator:,}"
