"""Which of a roster's rows hold headings and which are presets, and which column names them."""

import re
from itertools import pairwise

from msgspec import Struct

from cupola.diagnostics import Span
from cupola.ruleset.loose_names import Names, as_name
from cupola.ruleset.nodes import Scalar
from cupola.ruleset.schema import CARRIED
from cupola.ruleset.spreadsheets import figures
from cupola.ruleset.spreadsheets.cells import Sheet, holds_a_figure, is_marked_as_note
from cupola.ruleset.spreadsheets.grid import Cell, Row, cell_at
from cupola.ruleset.spreadsheets.totals import adds_up, averages

_MOST_TITLES = 20
_MOST_CELLS_ADDED = 1_000_000  # in telling totals from presets
_MODELS = ("like", "kind")
_PRICES = "points"  # the column that `cupola points` writes, which rules need no field for
_NUMBERING = ("", "no", "nr", "num", "number", "id", "row", "index")  # as names, so `#` is the first
_TOTAL = re.compile(r"(?:^|_)(?:sub)?totals?(?:_|$)")
_HEADINGS = "start with a row of headings: `Name`, and then a field for each column"


class Block(Struct):
    """A row of headings, and the presets that stand under it or under a copy of it."""

    names: Cell  # the heading over them
    headings: dict[int, Cell]  # of the columns that are read
    headed: set[int]
    rows: list[tuple[Scalar, Row]] = []


def path_of(heading: str) -> list[str]:
    """The words between its dots."""
    path = [words.strip() for words in heading.rstrip(".").split(".")]
    return path[1:] if len(path) > 2 and as_name(path[0]) in CARRIED else path  # `weapons.main.caliber`


class RosterLayout:
    """It has no `blocks` if the sheet is not laid out as a roster, which is then reported."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        vocabulary = sheet.vocabulary
        self.fields = Names(field for _, field in vocabulary.types)
        self.figures = Names(field for (_, field), type in vocabulary.types.items() if holds_a_figure(type))
        bodies = (body for bodies in vocabulary.presets.values() for body in bodies)
        self.carried = Names(name for body in bodies for group in CARRIED for name in body.mapping(group).entries)
        self.blocks: list[Block] = []
        self.passed_over: list[tuple[Span, str]] = []
        self._names: dict[str, Scalar] = {}
        self._above: list[Row] = []
        self._section = 0  # where those since the last total start
        self._cells_added = 0
        top = self._top()
        header, *rows = sheet.rows[top:]
        block = self._block(header, rows)
        if self._is_roster(sheet.rows[:top], header, block, rows):
            self._read(header, block, rows)

    # Headings

    def _is_field(self, heading: str) -> bool:
        """Or anything else that a column can set. Whether these rows have it is found out later."""
        path = path_of(heading)
        if as_name(path[-1]) in _MODELS or self.fields.find(heading) or self.fields.find(path[0]):
            return True
        return len(path) > 1 and self.fields.find(path[1]) is not None

    def _count_headings(self, row: Row) -> int:
        texts = {cell.text for cell in row}
        return sum(as_name(each) == "name" or is_marked_as_note(each) or self._is_field(each) for each in texts)

    def _top(self) -> int:
        """The place of the first row of headings. Titles may stand above it."""
        rows = self.sheet.rows[: _MOST_TITLES + 1]
        is_wide = any(len(row) > 1 for row in rows)
        top, most = next((at for at, row in enumerate(rows) if len(row) > 1), 0), 0
        for at, row in enumerate(rows):
            if any(figures.readings(cell.text) for cell in row[1:]):
                if most:  # the presets have begun
                    break
            elif (len(row) > 1 or not is_wide) and (count := self._count_headings(row)) > most:
                top, most = at, count
        return top

    def _block(self, header: Row, rows: list[Row]) -> Block:
        first = min(row[0].column for row in (header, *rows[:_MOST_TITLES]) if len(row) > 1 or row is header)
        cells = list({each.column: each for each in (cell_at(header, first), *header)}.values())
        named = next((each for each in cells if as_name(each.text) == "name"), None)
        is_numbered = len(cells) > 1 and self._numbers_the_rows(cells[0], rows)
        if is_numbered and (named or not self._is_field(cells[1].text)):
            del cells[0]
        names = cells[0]
        # Where a kind has a field called `name`, that column need not be the one that names the presets.
        if named and (not self.fields.find("name") or self._is_field(names.text) or is_marked_as_note(names.text)):
            names = named
        added = Names(path[0] for each in cells if len(path := path_of(each.text)) > 1 and as_name(path[1]) in _MODELS)
        read = {
            each.column: each
            for each in cells
            if (each is not names or (each is not cells[0] and self.fields.find("name")))
            and each.text not in ("", "#")
            and not self._is_note(each.text, added)
        }
        return Block(names, read, {names.column, *(each.column for each in header), *([first] if is_numbered else ())})

    def _numbers_the_rows(self, heading: Cell, rows: list[Row]) -> bool:
        if as_name(heading.text) not in _NUMBERING or self._is_field(heading.text):
            return False
        texts = [text for row in rows[:_MOST_TITLES] if len(row) > 1 and (text := cell_at(row, heading.column).text)]
        return heading.text == "#" or 2 * sum(each.rstrip(".)").isdecimal() for each in texts) > len(texts)

    def _is_note(self, heading: str, added: Names) -> bool:
        first, *rest = path_of(heading)
        is_carried = rest and (self.carried.find(first) or added.find(first))
        is_own = is_marked_as_note(heading) or as_name(heading) == _PRICES
        return is_own and not (self.fields.find(first) or is_carried)

    def _is_header(self, row: Row, block: Block) -> bool:
        """For a row below the first headings. A cell may hold a field's name, as `driver`, but not for a figure."""
        if len(row) < 2:
            return False
        if block.names.text and as_name(cell_at(row, block.names.column).text) in ("name", as_name(block.names.text)):
            return self._count_headings([each for each in row if each.column != block.names.column]) > 0
        return (
            any(
                (above := block.headings.get(cell.column))
                and cell.text[0].isalpha()
                and self.figures.find(above.text)
                and self._is_field(cell.text)
                and not self.sheet.vocabulary.constants.find(cell.text)
                for cell in row
            )
            and self._count_headings(row) >= len(row) - 1
        )

    # Sheets that are laid out in some other way

    def _is_roster(self, titles: list[Row], header: Row, block: Block, rows: list[Row]) -> bool:
        """One error that names the cause, where each cell would otherwise have its own."""
        others, error = [each for each in header if each is not block.names], self.sheet.error
        names = [cell_at(row, block.names.column).text for row in rows if len(row) > 1]
        are_known = self._count_headings(others) > 0
        if not others and sum(map(self._is_field, re.findall(r"\w+", header[0].text)[1:])) > 1:
            summary = "this row's headings are all in one cell"
            error("wrong-shape", header[0], summary, "put commas, semicolons, tabs or `|` between the cells")
        elif not are_known and 2 * sum(map(self._is_field, names)) > len(names):
            summary = "this roster has its fields down the side"
            error("wrong-shape", header[0], summary, "transpose it, so that each preset has a row")
        elif not are_known and any(figures.readings(each.text) for each in others):
            error("wrong-shape", header[0], "this row holds figures, where a roster's headings belong", _HEADINGS)
        elif second := self._second_header(titles, header, block, rows):
            summary = "the headings take up two rows"
            error("wrong-shape", second[0], summary, "keep to one, with no units; join two words as `Armor.Front`")
        elif stray := next((row for row in titles if self._is_like_a_preset(row, header, block)), None):
            fix = "move it below them; if it is a title, leave an empty row under it"
            error("wrong-shape", stray[0], "this row stands above the roster's headings", fix)
        elif self._is_field(block.names.text) and as_name(block.names.text) != "name" and not _are_names(names):
            summary = f"the first column has to name each row, and `{block.names.text}` does not"
            error("missing-key", block.names, summary, "add a column headed `Name`")
        else:
            self.passed_over += [(self.sheet.span(row[0]), "a title") for row in titles if len(row) > 1]
            return True
        return False

    def _second_header(self, titles: list[Row], header: Row, block: Block, rows: list[Row]) -> Row | None:
        """One that divides `Armor` into `Front` and `Rear`, or gives units."""
        members = self.sheet.vocabulary.members
        if titles and any(members.find(each.text) and not self._is_field(each.text) for each in header[1:]):
            return header if any(self._is_field(each.text) for each in titles[-1]) else None
        if not rows or self._is_header(rows[0], block):
            return None
        if as_name(cell_at(rows[0], block.names.column).text) not in ("", "name", as_name(block.names.text)):
            return None
        is_words = all(re.fullmatch(r"\D+", each.text) and each.text.lower() not in figures.TRUTHS for each in rows[0])
        is_over_figures = any(self.figures.find(cell_at(header, each.column).text) for each in rows[0])
        return rows[0] if is_words and is_over_figures else None

    def _is_like_a_preset(self, row: Row, header: Row, block: Block) -> bool:
        """As when the headings have been sorted in among the rows."""
        name = cell_at(row, block.names.column).text
        figured = [each for each in row if each.column in block.headings and figures.readings(each.text)]
        is_full = 3 * len(row) > 2 * len(header) and all(each.column in block.headed for each in row)
        is_adjoining = header[0].row - row[0].row == self.sheet.rows.index(header) - self.sheet.rows.index(row)
        return bool(name and figured) and not name.endswith(":") and is_full and is_adjoining

    # Rows

    def _read(self, header: Row, block: Block, rows: list[Row]) -> None:
        blocks = {_spelling(header, block): block}
        for at, (row, below) in enumerate(pairwise([*rows, []])):
            if self._is_header(row, block):
                block = self._block(row, rows[at + 1 : at + 1 + _MOST_TITLES])
                block = blocks.setdefault(_spelling(row, block), block)
            elif what := self._no_preset(row, below, block):
                cell = cell_at(row, block.names.column)
                self.passed_over.append((self.sheet.span(cell if cell.text else row[0]), what))
            else:
                self._take(row, block)
        self.blocks = list(blocks.values())

    def _no_preset(self, row: Row, below: Row, block: Block) -> str:
        """What the row is, if not a preset."""
        name = as_name(cell_at(row, block.names.column).text)
        read = [each for each in row if each.column in block.headings]
        if (not name or _TOTAL.search(name)) and self._is_total(row, read, block):
            return "a total"
        if name in ("average", "averages") and self._is_average(read):
            return "an average"
        is_at_the_edge = row[0].column < block.names.column and not figures.readings(row[0].text)
        # A name alone is a preset with every default, unless that name is taken.
        is_taken = name in self._names or name in self.sheet.vocabulary.presets
        if len(row) == 1 and (is_at_the_edge or (is_taken and len(below) > 1)):
            return "a subtitle"
        return ""

    def _is_total(self, row: Row, read: list[Cell], block: Block) -> bool:
        models = (each.text for each in read if as_name(block.headings[each.column].text) in _MODELS)
        if any(not _TOTAL.search(as_name(each)) for each in models):
            return False
        cells = read or [each for each in row if each.column > block.names.column]
        if not any(each.text.startswith("=") or figures.readings(figures.bare(each.text)) for each in cells):
            return False
        section, self._section = self._above[self._section :], len(self._above)
        if adds_up(cells, section):  # as most do, which saves looking further up
            return True
        if self._is_past_the_limit(cells):
            return True
        # The subtotal of one row counts as a preset, and yet a grand total leaves it out.
        plain = [each for each in self._above if not _TOTAL.search(as_name(cell_at(each, block.names.column).text))]
        return adds_up(cells, self._above) or (len(plain) < len(self._above) and adds_up(cells, plain))

    def _is_average(self, cells: list[Cell]) -> bool:
        return bool(cells) and (self._is_past_the_limit(cells) or averages(cells, self._above))

    def _is_past_the_limit(self, cells: list[Cell]) -> bool:
        """Counts the work of holding these against every row above."""
        if self._cells_added > _MOST_CELLS_ADDED:
            return True
        self._cells_added += sum(len(row) + len(cells) for row in self._above)
        if self._cells_added > _MOST_CELLS_ADDED:
            summary = "this roster has too many rows that may be totals"
            self.sheet.error("limit", cells[0], summary, "give each row a name, and keep totals on another sheet")
        return self._cells_added > _MOST_CELLS_ADDED

    def _take(self, row: Row, block: Block) -> None:
        sheet, cell = self.sheet, cell_at(row, block.names.column)
        for stray in (each for each in row if each.column not in block.headed):
            block.headed.add(stray.column)
            fix = "give the column one, which starts with `x-` if it holds notes of your own"
            sheet.error("missing-key", stray, "this cell has no heading above it", fix)
        if not cell.text:
            # A column of tick boxes says FALSE all the way down.
            if any(each.column in block.headings and figures.TRUTHS.get(each.text.lower()) != "false" for each in row):
                column = cell.address.rstrip("0123456789")
                sheet.error("missing-key", cell, "this row has no name", f"put one in column {column}")
            elif any(each.column not in block.headings and not each.text.isdecimal() for each in row):
                self.passed_over.append((sheet.span(row[0]), "a note"))
        elif not (words := as_name(cell.text)):
            sheet.error("bad-name", cell, f"`{cell.text}` cannot be the name of a preset", "use letters or digits")
        elif sheet.is_sound(cell):
            name = sheet.scalar(cell, words)
            if (first := self._names.setdefault(words, name)) is name:
                block.rows.append((name, row))
                if any(each.column in block.headings for each in row):
                    self._above.append(row)
                else:
                    self.passed_over.append((name.span, "a name alone"))
            else:
                summary, related = f"two rows are both called `{words}`", [(first.span, "the other is here")]
                sheet.diagnostics.add("already-defined", name.span, summary, "rename one", related=related)


def _are_names(texts: list[str]) -> bool:
    return len(set(texts)) == len(texts) and not (texts and all(map(figures.readings, texts)))


def _spelling(header: Row, block: Block) -> tuple[tuple[int, str], ...]:
    return tuple((each.column, as_name(each.text)) for each in header if each is not block.names)
