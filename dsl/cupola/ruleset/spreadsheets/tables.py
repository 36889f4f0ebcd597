"""A table's sheet: row headings down its first column and, if it has a `column`, column headings across the top."""

import re

from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.diagnostics.wording import listing, nearest
from cupola.ruleset.loose_names import as_name
from cupola.ruleset.nodes import UNREADABLE, Mapping, Node, Scalar, Sequence
from cupola.ruleset.spreadsheets import figures
from cupola.ruleset.spreadsheets.cells import Sheet, is_dash
from cupola.ruleset.spreadsheets.grid import Cell, cell_at
from cupola.ruleset.spreadsheets.table_layout import NUMBERED, TableLayout
from cupola.ruleset.spreadsheets.vocabulary import declared
from cupola.syntax.scanner import DASHES
from cupola.syntax.tree import TypeName

_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))


class TableSheet:
    def __init__(self, sheet: Sheet, table: Mapping, is_change: bool) -> None:
        """`table` is the definition, which is the base's where the sheet changes one."""
        self.sheet = sheet
        self.table = table
        self.layout = TableLayout(sheet, table, is_change)
        self.vocabulary = sheet.vocabulary
        self.gives = declared(table.get("gives"))
        self.gives_text = table.text("gives") in ("text", "text?")
        self.corner = (self.layout.header or sheet.rows[0])[0]
        self.is_whole = True  # its headings are understood

    def entries(self) -> dict[str, Node] | None:
        """Its `rows` and any `columns`. None once the reason has been reported."""
        sheet, layout = self.sheet, self.layout
        rows, has_columns = layout.rows, "column" in self.table
        top = [cell for cell in layout.header if cell.column > layout.first_column]
        scripts = [cell.column for cell in top if as_name(cell.text) == "script" and not has_columns][:1]
        if not self._is_a_table(top):
            return None
        self._learn_decimal_marks(top if has_columns else [])
        entries: dict[str, Node] = {}
        if has_columns:
            headings = self._columns(top)
            if not self.table.scalars("columns"):
                entries["columns"] = Sequence(sheet.span(self.corner), list(headings.values()))
            columns = list(headings)
        else:
            filled = (cell.column for row in rows for cell in row if cell.column > layout.first_column)
            others = (column for column in filled if column not in scripts)
            columns = [min(others, default=scripts[0] if scripts else layout.first_column + 1)]
        if len(rows) * len(columns) > limits.SHEET_CELLS:
            summary = f"with its empty cells, this table is past the limit of {limits.SHEET_CELLS:,}"
            sheet.error("limit", self.corner, summary, "split it")
            return None
        known = {layout.first_column, *columns, *scripts}
        if columns and (stray := next((cell for row in rows for cell in row if cell.column not in known), None)):
            self._report_stray(stray, has_columns)
            return None
        entries["rows"] = found = Mapping(sheet.span(self.corner), {})
        for at, row in enumerate(rows if columns else ()):
            heading = self._heading(cell_at(row, layout.first_column), layout.key_type)
            if scripts and scripts != columns:
                cells = [self._labelled(cell_at(row, columns[0]), cell_at(row, scripts[0]))]
            else:
                cells = [self._result(cell_at(row, column)) for column in columns]
            # Two rows with one heading are both kept, to be reported as an overlap.
            key = f"{heading.text} {at}" if heading.text in found else heading.text
            found.entries[key] = heading, Sequence(heading.span, cells) if has_columns else cells[0]
        return entries if self.is_whole else None

    def _learn_decimal_marks(self, top: list[Cell]) -> None:
        layout, number = self.layout, TypeName(self.table.span, "number")
        headings = [row[0] for row in layout.rows if layout.key_type == "number"]
        headings += top if layout.column_type == "number" else []
        self.sheet.learn_decimal_marks((cell, number) for cell in headings)
        self.sheet.learn_decimal_marks((cell, self.gives) for row in layout.rows for cell in row[1:])

    # Sheets that are laid out in some other way

    def _is_a_table(self, top: list[Cell]) -> bool:
        """One error that names the cause, where each cell would otherwise have its own."""
        layout, key, column = self.layout, self.table.text("key"), self.table.text("column")
        side = [cell_at(row, layout.first_column) for row in layout.rows]
        across = top or [cell for row in layout.rows[:1] for cell in row[1:]]
        lacks_columns = bool(column and top) and self._holds_no_heading(top, column, layout.column_type)
        lacks_rows = len(side) > (0 if len(across) > 1 else 1) and self._holds_no_heading(side, key, layout.key_type)
        is_across = len(across) > 1 and all(layout.is_heading(cell, layout.key_type) for cell in across)
        if is_across and (lacks_columns or lacks_rows):
            summary = f"this table has the values of its key, `{key}`, across the top"
            self.sheet.error("bad-row", self.corner, summary, "transpose it, so that they go down the first column")
        elif lacks_columns:
            summary = f"this row does not hold the table's column headings, which are values of `{column}`"
            fix = "lay it out as a grid, with a column for each of those and one row for each value of the key"
            self.sheet.error("bad-row", top[0], summary, fix)
        elif lacks_rows:
            summary = f"this column does not hold the table's row headings, which are values of `{key}`"
            self.sheet.error("bad-row", side[0], summary, "put them in the first column, and the results beside them")
        elif stranger := next((cell for cell in top if column and self._is_no_column(cell)), None):
            summary = f"`{stranger.text}` is no value of `{column}`, so it cannot head a column"
            fix = "the key goes in the first column; for notes of your own, write `x-notes`"
            self.sheet.error("bad-row", stranger, summary, fix)
        elif self._starts_with_a_stranger(side):
            summary = f"`{side[0].text}` is not understood as a row"
            fix = "write it as the others are; if this row only names the columns, write `Key` here"
            names = self.vocabulary.enums.get(layout.key_type, ())
            self.sheet.diagnostics.unknown("bad-row", self.sheet.span(side[0]), summary, side[0].text, names, fix)
        else:
            return True
        return False

    def _holds_no_heading(self, cells: list[Cell], picker: str, type: str) -> bool:
        may_be_any_word = type == "text" or (not type and re.search(r"[(\"']", picker))
        return not may_be_any_word and not any(self.layout.is_heading(cell, type) for cell in cells)

    def _is_no_column(self, cell: Cell) -> bool:
        """Nor a slip for one, which the checker mends."""
        is_near = nearest(cell.text, self.vocabulary.enums.get(self.layout.column_type, ())) is not None
        return self._holds_no_heading([cell], self.table.text("column"), self.layout.column_type) and not is_near

    def _starts_with_a_stranger(self, side: list[Cell]) -> bool:
        """With no header, it may have been meant as one."""
        layout = self.layout
        is_first = not layout.header and len(side) > 1 and bool(side[0].text)
        return is_first and self._holds_no_heading(side[:1], self.table.text("key"), layout.key_type)

    # Headings

    def _columns(self, top: list[Cell]) -> dict[int, Scalar]:
        """Where the table has `columns` already, these have to be the same, and are put in their order."""
        type = self.layout.column_type
        headings = {cell.column: self._heading(cell, type) for cell in top}
        listed = self.table.scalars("columns")
        places = {_squeezed(heading): column for column, heading in headings.items()}
        if not self.is_whole or (top and not listed):
            return headings
        if top and len(top) == len(listed) and places.keys() == set(map(_squeezed, listed)):
            return {places[_squeezed(each)]: each for each in listed}
        fix = f"write: {listing(each.text for each in listed)}" if listed else "put them to the right of this cell"
        self.sheet.error("bad-row", self.corner, "this row does not hold the table's column headings", fix)
        self.is_whole = False
        return {}

    def _heading(self, cell: Cell, type: str) -> Scalar:
        heading = self._read_heading(replace(cell, text=" ".join(cell.text.removeprefix("'").split())), type)
        self.is_whole &= heading is not UNREADABLE
        return heading

    def _read_heading(self, cell: Cell, type: str) -> Scalar:
        sheet, text = self.sheet, cell.text
        if not text:
            return sheet.error("bad-row", cell, "this row has no heading", "put one in its first column")
        if name := self.layout.member(text, type):
            return sheet.scalar(cell, name)
        if not sheet.is_sound(cell, figures.date_or_time(text)):
            return UNREADABLE
        if type == "text" or text.lower() == "else":
            return sheet.scalar(cell, "else" if text.lower() == "else" else text)
        if not NUMBERED.match(text) and not re.search(r"\s\d", text):
            unknown = as_name if type in self.vocabulary.enums else str.strip
            names = (self.layout.member(words.strip(), type) or unknown(words) for words in text.split(","))
            return sheet.scalar(cell, ", ".join(names))
        # `1,5` is one number where the key can be a fraction, and two where it cannot.
        may_be_respelt = (type == "number" or "," not in text) and not re.fullmatch(r"\d+|\S*/.*", text)
        if (
            may_be_respelt
            and (type == "number" or "%" not in text)
            and (number := sheet.number(cell, type != "number"))
        ):
            return number
        if re.search(r"\d,\d{3}", text):
            summary, fix = f"`{text}` could be read in two ways", "drop the comma, or put a space after it"
            return sheet.error("bad-cell", cell, summary, fix)
        if type == "number" and not re.search(r"\d,\d+,\d", text):
            text = re.sub(r"(?<=\d),(?=\d)", ".", text)
        return sheet.scalar(cell, text)

    # Cells

    def _result(self, cell: Cell) -> Node:
        sheet = self.sheet
        if not cell.text:
            nothing = "`none`" if self.gives and self.gives.name == "?" else "`-`"
            fix = "fill it in" if self.gives and not self.gives_text else f"fill it in, or write {nothing} for nothing"
            return sheet.error("bad-row", cell, "this cell is empty", fix)
        if self.gives is None:
            return self._script(cell)
        if self.gives_text and not (self.gives.name == "?" and cell.text.lower() == "none"):
            return self._labelled(cell, None)
        return sheet.figure(cell, self.gives, self.layout.parameters)

    def _labelled(self, label: Cell, script: Cell | None) -> Node:
        words = self.sheet.scalar(label, " ".join(label.text.split()))
        if not label.text and script:
            return self._result(script)
        if not self.sheet.is_sound(label):
            return UNREADABLE
        cell = Mapping(words.span, {"label": (self.sheet.scalar(label, "label"), words)})
        if script and script.text:
            cell.entries["script"] = self.sheet.scalar(script, "script"), self._script(script)
        return cell

    def _script(self, cell: Cell) -> Node:
        if self.gives and not self.gives_text:
            return self.sheet.figure(cell, self.gives, self.layout.parameters)
        text = "pass" if is_dash(cell.text) else cell.text
        return self.sheet.scalar(cell, text) if self.sheet.is_sound(cell) else UNREADABLE

    def _report_stray(self, cell: Cell, has_columns: bool) -> None:
        summary = "this cell has no heading above it" if has_columns else "this is a second result in one row"
        cure = "give the column one" if has_columns else "give the table a `column:`, or head this one `script`"
        if not has_columns and all(
            cell_at(row, self.layout.first_column + 1).text.isdecimal() for row in self.layout.rows
        ):
            cure = f"write a range in one cell, as `2 to 4`; or {cure}"
        self.sheet.error("bad-row", cell, summary, f"{cure}; for notes of your own, head it with `x-notes`")


def _squeezed(heading: Scalar) -> str:
    return "".join(heading.text.split()).translate(_PLAIN_DASHES)
