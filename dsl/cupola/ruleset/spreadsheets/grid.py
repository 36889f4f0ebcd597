"""A sheet's filled cells, whatever sort of file they came from."""

from bisect import bisect_right
from typing import NoReturn

from msgspec import Struct

from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.ruleset.files import start_of

Fault = tuple[str, str]  # a summary and a fix


class Cell(Struct, frozen=True, gc=False):
    """`start` and `end` bound it in the grid's text. Rows and columns count from 1."""

    row: int
    column: int
    text: str
    start: int
    end: int
    is_number: bool = False  # stored as one, so a point in its text is a decimal point
    fault: Fault | None = None

    @property
    def address(self) -> str:
        letters, left = "", self.column
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"


Row = list[Cell]


class Grid(Struct):
    """A workbook has no text of its own, so it is given one, with a line for each row."""

    text: str
    rows: list[Row]  # none is empty
    separator: str = ""
    title: str = ""  # of a workbook's sheet
    other_titles: tuple[str, ...] = ()


def cell_at(row: Row, column: int) -> Cell:
    """An empty one stands where the last before it ends."""
    before = bisect_right(row, column, key=lambda cell: cell.column)
    if before and row[before - 1].column == column:
        return row[before - 1]
    at = row[before - 1].end if before else row[0].start
    return Cell(row[0].row, column, "", at, at)


def turned_into(what: str) -> Fault:
    fix = "format the cell as Text, and then type it again"
    return f"the spreadsheet has turned what was typed here into {what}", fix


def refuse_size(name: str, limit: str = f"{limits.SHEET_CELLS:,} cells") -> NoReturn:
    summary = f"this spreadsheet is past the limit of {limit}"
    raise CupolaError([Diagnostic("limit", start_of(name), summary, "copy what Cupola needs to a file of its own")])
