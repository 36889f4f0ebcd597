"""Whether a row's figures add up, or average, the rows above it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from cupola.ruleset.spreadsheets import figures
from cupola.ruleset.spreadsheets.grid import Cell, Row, cell_at

Figures = tuple[Fraction | int, ...]

_MOST_DECIMALS = 9  # past which a spreadsheet's arithmetic may differ
_SUM = re.compile(r"=(?:SUM|SUBTOTAL)\(", re.I)


def adds_up(cells: list[Cell], above: list[Row]) -> bool:
    """Those added are two or more that stand together, or that have a word in common, such as their side."""
    if any(_SUM.match(cell.text) for cell in cells):  # it has not been worked out
        return True
    cells = [cell for cell in cells if figures.readings(figures.bare(cell.text))]
    for mark in ".," if cells else ():
        total = tuple(_number(cell.text, cell.is_number, mark) for cell in cells)
        rows = [
            tuple(_number(each.text, each.is_number, mark) for each in (cell_at(row, cell.column) for cell in cells))
            for row in above
        ]
        if _has_run(rows, total) or total in _sums_by_word(above, rows):
            return True
    return False


def averages(cells: list[Cell], above: list[Row]) -> bool:
    """To as many decimals as each shows."""

    def is_mean(cell: Cell, mark: str) -> bool:
        filled = [each for row in above if figures.readings((each := cell_at(row, cell.column)).text)]
        shown = figures.readings(cell.text)
        if len(filled) < 2 or not shown:
            return False
        mean = Fraction(sum(_number(each.text, each.is_number, mark) for each in filled), len(filled))
        decimals = min(len(shown.get(mark, "").partition(".")[2]), _MOST_DECIMALS)
        return abs(mean - _number(cell.text, cell.is_number, mark)) * 2 * Fraction(10) ** decimals <= 1

    return bool(cells) and any(all(is_mean(cell, mark) for cell in cells) for mark in ".,")


@lru_cache(maxsize=4096)
def _number(text: str, is_stored: bool, mark: str) -> Fraction | int:
    """0 for what is no number, as in a spreadsheet's sum."""
    found = figures.readings(figures.bare(text))
    written = found.get("." if is_stored else mark) or min(found.values(), default="0")
    return int(written) if written.isdecimal() else Fraction(written)


def _added(one: Figures, other: Figures) -> Figures:
    return tuple(a + b for a, b in zip(one, other, strict=True))


def _has_run(rows: list[Figures], total: Figures) -> bool:
    nothing: Figures = (0,) * len(total)
    so_far = list(accumulate(rows, _added, initial=nothing))
    last_at = {sums: at for at, sums in enumerate(so_far)}
    return any(last_at.get(_added(sums, total), 0) >= at + 2 for at, sums in enumerate(so_far))


def _sums_by_word(above: list[Row], rows: list[Figures]) -> Iterator[Figures]:
    groups = defaultdict(list)
    for row, numbers in zip(above, rows, strict=True):
        for cell in row:
            if cell.text[0].isalpha():
                groups[cell.column, cell.text].append(numbers)
    return (tuple(map(sum, zip(*group, strict=True))) for group in groups.values() if len(group) > 1)
