"""Turns cells into nodes, each read as its place calls for."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from cupola.diagnostics import Diagnostics, Source, Span
from cupola.diagnostics.codes import Code
from cupola.diagnostics.source import CellSnippet
from cupola.ruleset.loose_names import Names, as_name
from cupola.ruleset.nodes import UNREADABLE, Node, Scalar, Sequence
from cupola.ruleset.spreadsheets import figures
from cupola.ruleset.spreadsheets.grid import Cell, Fault, Grid
from cupola.ruleset.spreadsheets.vocabulary import Vocabulary
from cupola.syntax.scanner import DASHES
from cupola.syntax.tree import TypeName

_JUST_WORDS = re.compile(r"[^\W\d][^()\[\]{}\"+*/<>=.,;:]*")
_WORKED_OUT = re.compile(r"\w\(|\broll\b|\bgame\.|\b\d*[dD][\d%F]|\d ?[*+×] ?\d")
_FIGURES = {
    "int": ("a whole number", "write one, in digits and with no unit"),
    "number": ("a number", "write one, in digits and with no unit"),
    "dice": ("dice", "write them like `2d6 + 1`"),
    "bool": ("true or false", "write `yes` or `no`"),
}
_RULED = re.compile(rf"[{DASHES}=_*:`]{{3,}}")
_BRACKETED = re.compile(r"\[([^()\[\]]*)\]")
_WHOLE_SHEET = 0  # in place of a column
_FORMULA = (
    "a CSV file holds this formula, and no value for it",
    "write the value, or save it from a spreadsheet program",
)


class Sheet:
    """A grid, as one ruleset uses it. `rows` leaves out those that only draw a line."""

    def __init__(self, grid: Grid, source: Source, vocabulary: Vocabulary, diagnostics: Diagnostics) -> None:
        self.grid = grid
        self.source = source
        self.vocabulary = vocabulary
        self.diagnostics = diagnostics
        self.rows = [row for row in grid.rows if not all(_RULED.fullmatch(cell.text) for cell in row)] or grid.rows
        self._marks: dict[int, set[str]] = defaultdict(set)  # the decimal marks that each column shows

    def scalar(self, cell: Cell, text: str) -> Scalar:
        snippet = CellSnippet(self.source, text, cell.start, cell.end, "|" if "\n" in text else "")
        snippet.cell = cell.address
        return Scalar(Span(snippet, 0, len(text)), snippet)

    def span(self, cell: Cell) -> Span:
        return self.scalar(cell, cell.text).span

    def error(self, code: Code, cell: Cell, summary: str, fix: str) -> Scalar:
        self.diagnostics.add(code, self.span(cell), summary, fix)
        return UNREADABLE

    def is_sound(self, cell: Cell, fault: Fault | None = None) -> bool:
        """If the spreadsheet has spoilt it, that is reported."""
        if fault := cell.fault or figures.spreadsheet_error(cell.text) or fault:
            self.error("bad-cell", cell, *fault)
        return not fault

    def value(self, cell: Cell, type: TypeName | None, nearby: Names) -> Node:
        """`nearby` are the names that only this place knows."""
        if not self.is_sound(cell):
            return UNREADABLE
        if type and type.item and type.name == "?":
            return self.scalar(cell, "none") if cell.text.lower() == "none" else self.value(cell, type.item, nearby)
        if type and type.key:
            return self.value(cell, type.item, nearby)
        if type and type.name == "text":
            return self.scalar(cell, " ".join(cell.text.split()))
        if type and type.item and type.name in ("list", "set"):
            return self._items(cell, type.item, nearby)
        return self._single(cell, type.name if type else "", nearby)

    def figure(self, cell: Cell, type: TypeName | None, nearby: Names) -> Node:
        """As `value`, where a number may be written as a stat line prints it."""
        return self.value(replace(cell, text=figures.bare(cell.text)) if holds_a_figure(type) else cell, type, nearby)

    def _items(self, cell: Cell, type: TypeName, nearby: Names) -> Node:
        text, start = cell.text, cell.start
        if is_dash(text) or text.lower() == "none":
            return Sequence(self.span(cell), [])
        if bracketed := _BRACKETED.fullmatch(text):
            text, start = bracketed[1], start + 1
        elif constant := self.vocabulary.constants.find(text):
            return self.scalar(cell, constant)
        elif type.name != "text" and re.search(r"[(\[]|\.\.", text):
            return self.scalar(cell, text)
        item = r"[^;\s][^;\n]*" if ";" in text else r"[^,\s][^,\n]*"
        if type.name == "number" and ";" not in text and (", " in text or self.grid.separator == ";"):
            item = r"[^,\s](?:[^,\n]|(?<=\d),(?=\d))*"  # `1,5, 2` is two numbers
        pieces = re.finditer(item, text)
        items = (
            replace(cell, text=each[0].strip(), start=start + each.start(), end=start + each.end()) for each in pieces
        )
        return Sequence(self.span(cell), [self.value(item, type, nearby) for item in items])

    def _single(self, cell: Cell, type: str, nearby: Names) -> Scalar:
        text, vocabulary = cell.text.removeprefix("'"), self.vocabulary
        if type == "bool" and (truth := (figures.TRUTHS | {"1": "true", "0": "false"}).get(text.lower())):
            return self.scalar(cell, truth)
        if type != "bool" and type not in vocabulary.enums and (number := self.number(cell, type in ("int", "dice"))):
            return number
        if type in vocabulary.enums or _JUST_WORDS.fullmatch(text):
            for names in (vocabulary.enums.get(type, nearby), nearby, vocabulary.constants):
                if name := names.find(text):
                    return self.scalar(cell, name)
        if is_dash(text):
            return self.error(
                "bad-cell", cell, "a dash is not a value", "write one; in a roster, the cell may be empty"
            )
        if type in vocabulary.enums or type in vocabulary.kinds:
            is_name = _JUST_WORDS.fullmatch(text) and not re.search(r"\bif\b.*\belse\b", text)
            return self.scalar(cell, as_name(text) if is_name else text)
        return self._expression(cell, text, type, nearby)

    def _expression(self, cell: Cell, text: str, type: str, nearby: Names) -> Scalar:
        constants = self.vocabulary.constants
        if not self.is_sound(cell, _FORMULA if text.startswith("=") else figures.date_or_time(text, nearby, constants)):
            return UNREADABLE
        has_name = any(word in nearby or word in constants for word in re.findall(r"\w+", text))
        if type in _FIGURES and not (has_name or _WORKED_OUT.search(text)):
            # As a script, `3-5` would be -2, and an accountant's `(5)` would be 5.
            what, fix = _FIGURES[type]
            self.diagnostics.unknown("wrong-type", self.span(cell), f"`{text}` is not {what}", text, constants, fix)
            return UNREADABLE
        return self.scalar(cell, text)

    def number(self, cell: Cell, is_whole: bool) -> Scalar | None:
        """None if it is no number."""
        if cell.text.isascii() and cell.text.isdecimal():
            return self.scalar(cell, cell.text)
        found = figures.readings(cell.text.removeprefix("'"))
        if len(set(found.values())) < 2:
            return self.scalar(cell, found.popitem()[1]) if found else None
        if mark := self._decimal_mark(cell, is_whole):
            return self.scalar(cell, found[mark])
        less, more = sorted(found.values(), key=lambda each: abs(float(each)))
        summary = f"`{cell.text}` is `{more}` in some countries, and `{less}` in others"
        plain = f"{less}0" if len(set(figures.readings(less).values())) > 1 else less
        return self.error("bad-cell", cell, summary, f"write `{more}` or `{plain}`, or save it as a number in xlsx")

    def learn_decimal_marks(self, cells: Iterable[tuple[Cell, TypeName | None]]) -> None:
        """From those that hold numbers. The `1,5` of a list, or the `3.2` of a note, shows nothing."""
        for cell, type in cells:
            if not cell.is_number and not cell.text.isdecimal() and holds_a_figure(type):
                found = figures.readings(figures.bare(cell.text))
                if len(found) == 1:
                    self._marks[cell.column].update(found)
                    self._marks[_WHOLE_SHEET].update(found)

    def _decimal_mark(self, cell: Cell, is_whole: bool) -> str | None:
        """For a number such as `1,250`. Where the sheet has both marks, the cell's own column may still have one."""
        if cell.is_number:
            return "."
        if marks := self._marks[cell.column] or self._marks[_WHOLE_SHEET]:
            return min(marks) if len(marks) == 1 else None
        if self.grid.separator == ";":  # which is chosen where the comma is taken
            return "," if ("," in cell.text) != is_whole else None
        return "." if is_whole and "," in cell.text else None


def holds_a_figure(type: TypeName | None) -> bool:
    """Whether a cell of this type holds one number, or dice."""
    while type and type.item and (type.key or type.name == "?"):
        type = type.item
    return type is not None and type.name in ("int", "number", "dice")


def is_dash(text: str) -> bool:
    return bool(text) and not text.strip(DASHES)


def is_marked_as_note(heading: str) -> bool:
    """It is one only if it names nothing, as `X-ray` may."""
    return len(heading) > 1 and heading[0] in "xX" and heading[1] in DASHES
