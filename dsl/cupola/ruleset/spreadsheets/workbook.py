"""Reads one sheet of an xlsx file.

`openpyxl.load_workbook` reads every sheet, makes a cell for each empty place in a range, and gives either formulas or
their values. So this hands the rows of one sheet to openpyxl's parser.
"""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from io import BytesIO, StringIO
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, ROW_TAG, VALUE_TAG, WorkSheetParser

from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.diagnostics.wording import listing, nearest
from cupola.ruleset.spreadsheets.grid import Cell, Fault, Grid, Row, refuse_size, turned_into
from cupola.ruleset.spreadsheets.package import MAIN, Package, refuse_unreadable, text_of

Stored = tuple[str, bool, Fault | None]  # a cell's text, whether it is a number, and what is wrong with it
Filled = dict[int, dict[int, Stored]]  # by row, then by column

_LAST_ROW = 1_048_576
_DIGITS_KEPT = 15  # by a spreadsheet; any more are the noise of binary fractions
_NO_VALUE = (
    "this formula has no stored value",
    "open the file in a spreadsheet program, recalculate it and save it again",
)


def read_workbook(name: str, data: bytes, title: str, is_board: bool = False) -> Grid:
    """The sheet with this title, or with none the first that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of dates that are out of range
            return _read(name, Package(name, data), title, is_board)
    except CupolaError:
        raise
    except Exception:  # for a damaged file, openpyxl raises whatever it trips over
        refuse_unreadable(name)


def _read(name: str, package: Package, title: str, is_board: bool) -> Grid:
    parts, visible = package.sheets, package.visible
    found = {each.strip().casefold(): each for each in parts}.get(title.casefold()) if title else visible[0]
    if found is None:
        meant = nearest(title, parts, 0.6)
        fix = f"did you mean `{meant}`?" if meant else f"its sheets are: {listing(parts)}"
        raise CupolaError([Diagnostic("unknown-ruleset", None, f"`{name}` has no sheet called `{title}`", fix)])
    parser = _Parser(package, parts[found])
    filled = parser.filled(name)
    _spread(name, filled, parser.merged, is_board)
    text, rows = _laid_out(name, filled)
    return Grid(text, rows, title=found, other_titles=tuple(each for each in visible if each != found and not title))


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def __init__(self, package: Package, part: str) -> None:
        self.package = package
        self.formats = package.number_formats()
        self.merged: list[tuple[int, int, int, int]] = []
        dates = {style for style, form in self.formats.items() if is_date_format(form)}
        super().__init__(BytesIO(package.part(part)), package.texts(), data_only=True, date_formats=dates)

    def cells(self) -> Iterator[Any]:
        for _, element in iterparse(self.source):
            if element.tag == ROW_TAG:
                yield from (cell for cell in self.parse_row(element)[1] if cell["value"] is not None)
                element.clear()
            elif element.tag == f"{MAIN}mergeCell":
                self.merged.append(range_boundaries(element.get("ref")))

    def parse_cell(self, element: Any) -> Any:
        if (inline := element.find(INLINE_STRING)) is not None:
            element.remove(inline)  # openpyxl would check its fonts
        cell = super().parse_cell(element)
        if inline is not None:
            cell["value"] = text_of(inline)
        elif (formula := element.findtext(FORMULA_TAG)) is not None:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            is_stand_in = self.package.is_uncalculated and cell["value"] == 0
            if is_stand_in or (cell["value"] is None and not is_empty_text):
                cell |= {"data_type": "f", "value": f"={formula}"}
        return cell

    def filled(self, name: str) -> Filled:
        filled: Filled = {}
        room = limits.SHEET_BYTES  # a long text is stored once, however many cells show it
        for count, cell in enumerate(self.cells()):
            stored = _stored(cell["value"], cell["data_type"] == "f", self.formats.get(cell["style_id"], ""))
            room -= len(stored[0])
            if count == limits.SHEET_CELLS:
                refuse_size(name)
            if room < 0:
                refuse_size(name, f"{limits.SHEET_BYTES >> 20} MiB of text")
            if not 0 < cell["row"] <= _LAST_ROW:
                refuse_unreadable(name)
            if stored[0]:
                filled.setdefault(cell["row"], {})[cell["column"]] = stored
        return filled


def _stored(value: Any, lacks_value: bool, form: str) -> Stored:
    if isinstance(value, str):
        text = unescape(value).encode(errors="replace").decode()  # an escape may stand for half a character
        return re.sub(r"\r\n?", "\n", text).strip(), False, _NO_VALUE if lacks_value else None
    if isinstance(value, bool):
        return str(value).upper(), False, None
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}", False, turned_into("a date")
    if isinstance(value, time | timedelta):
        return str(value), False, turned_into("a time")
    return _figure(value, re.sub(r'"[^"]*"|\\.|\[[^]]*\]', "", form)), True, None


def _figure(value: float, form: str) -> str:
    """In full, but as a percentage, a fraction or `00` if that is how the cell shows it."""
    if isinstance(value, int) and "%" not in form:
        return f"{value:0{len(form)}}" if set(form) == {"0"} else str(value)
    kept = Decimal(f"{value:.{_DIGITS_KEPT}g}")
    if "%" in form:
        return f"{kept.scaleb(2):f}%"
    if "/" in form or len(kept.as_tuple().digits) == _DIGITS_KEPT:
        fraction = Fraction(kept).limit_denominator(10_000)
        if Decimal(f"{float(fraction):.{_DIGITS_KEPT}g}") == kept:
            return str(fraction)
    return f"{kept:f}"


def _spread(name: str, filled: Filled, merged: list[tuple[int, int, int, int]], is_board: bool) -> None:
    """A merged cell stands for each that it covers, in the rows that hold anything. A title stays one cell.
    A board has no titles, and all of its rows count."""
    numbers, room = sorted(filled), limits.SHEET_CELLS
    alone = {number for number in numbers if len(filled[number]) == 1 and not is_board}
    for left, top, right, bottom in merged:
        if (stored := filled.get(top, {}).get(left)) and top not in alone:
            covered = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            covered = list(range(top, min(bottom, _LAST_ROW) + 1)) if is_board else covered
            if (room := room - len(covered) * (right - left + 1)) < 0:
                refuse_size(name)
            for number in covered:
                filled.setdefault(number, {}).update(dict.fromkeys(range(left, right + 1), stored))


def _laid_out(name: str, filled: Filled) -> tuple[str, list[Row]]:
    text, rows, line = StringIO(), [], 1

    def cells(number: int) -> Iterator[Cell]:
        at = 1
        for column, (words, is_number, fault) in sorted(filled[number].items()):
            text.write(" |" * (column - at) + " " if column > at else "")
            start, at = text.tell(), column
            text.write(words.replace("\n", "↵"))
            if text.tell() > limits.UNPACKED_BYTES:
                refuse_size(name, f"{limits.UNPACKED_BYTES >> 20} MiB once it is unpacked")
            yield Cell(number, column, words, start, text.tell(), is_number, fault)

    for number in sorted(filled):
        text.write("\n" * (number - line))
        rows.append(list(cells(number)))
        line = number
    return text.getvalue(), rows
