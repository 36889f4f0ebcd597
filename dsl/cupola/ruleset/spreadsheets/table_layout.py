"""Which of a table's rows is its header, and which hold results. The rest are titles and footnotes."""

import re
from itertools import pairwise, takewhile

from cupola.diagnostics.wording import nearest
from cupola.ruleset.loose_names import Names, as_name
from cupola.ruleset.nodes import Mapping
from cupola.ruleset.spreadsheets import figures
from cupola.ruleset.spreadsheets.cells import Sheet, is_marked_as_note
from cupola.ruleset.spreadsheets.grid import Cell, Row
from cupola.syntax.rows import OPENING_WORDS
from cupola.syntax.scanner import DASHES

NUMBERED = re.compile(rf"(natural|{OPENING_WORDS})?[{DASHES}'<>≤≥=+\s]*\d", re.I)

_MOST_TITLES = 20
_DICE = re.compile(r"\d+ ?[^\W\d_](\d+|%|F)\b.*|\d ?(die|dice)\b.*", re.I)  # `2d6`, or `2W6` in German
_ONLY_WORDS = re.compile(r"[^\W\d][\w ]*")
_SENTENCE = re.compile(r"[^\W\d]{2,}\W+[^\W\d]{2,}\W+[^\W\d]{2,}")
_FOOTNOTE = re.compile(r"[*†‡¹²³]|(notes?|source|n\.?b)\b", re.I)
_HEADER_WORD = re.compile(
    r"""\d*[dwtk]\d+|d|rolls?|die|dice|score|total|key|value|results?|effects?|outcome|script|label
      |wurf|würfel|ergebnis|dés?|jet|résultat|dados?|tirada|resultado|tiro|risultato|worp|resultaat|rzut|wynik""",
    re.X,
)
_IN_WORDS = re.compile(  # a heading that is spelt out
    r"""\b(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|natural|doubles?|snake
      |low(est)?|high(est)?|odd|even|any(thing)?|other(wise)?)s?\b""",
    re.X | re.I,
)
_NOT_OF_A_KEY = ("if", "else", "in", "not", "and", "or", "for")


class TableLayout:
    def __init__(self, sheet: Sheet, table: Mapping, is_change: bool) -> None:
        """`table` is the definition, which is the base's where the sheet changes one."""
        self.vocabulary = sheet.vocabulary
        self.table = table
        self.parameters = Names(table.mapping("takes").entries)
        self.key_type = self.vocabulary.type_of(table.text("key"), table)
        self.column_type = self.vocabulary.type_of(table.text("column"), table)
        self.is_numbered = any(NUMBERED.match(row[0].text) for row in sheet.rows[1:] if len(row) > 1)
        # Otherwise a row that went unread would be missed by the check that every result has one.
        self.hides_gaps = is_change or any(row[0].text.lower() == "else" for row in sheet.rows)
        rows = sheet.rows
        top = self._columns_header(rows) if "column" in table else self._plain_header(rows)
        self.header = rows[top] if top is not None else []
        rows = rows if top is None else rows[top + 1 :]
        self.notes = {cell.column for cell in self.header if self.is_note(cell, self.column_type)}
        if len(self.header) == 2 and "column" not in table:
            self.notes.discard(self.header[0].column)
        rows = [kept for row in rows if (kept := [cell for cell in row if cell.column not in self.notes])]
        self.header = [cell for cell in self.header if cell.column not in self.notes]
        wide = (row[0].column for row in (self.header, *rows) if len(row) > 1)
        self.first_column = min(wide, default=(rows or sheet.rows)[0][0].column)
        self.rows = self._results(rows)

    def member(self, words: str, type: str) -> str | None:
        if type in ("text", "int", "number"):
            return None
        if type in self.vocabulary.enums:
            return self.vocabulary.enums[type].find(words)
        truth = figures.TRUTHS.get(words.lower())
        if type == "bool":
            return truth
        is_english = words.lower() in ("true", "false", "yes", "no")
        return self.vocabulary.members.find(words) or (truth if is_english else None)

    def names_a_member(self, cell: Cell, type: str) -> bool:
        return any(self.member(words.strip(), type) for words in cell.text.split(","))

    def is_note(self, cell: Cell, type: str) -> bool:
        return is_marked_as_note(cell.text) and not self.names_a_member(cell, type)

    def is_heading(self, cell: Cell, type: str) -> bool:
        """Whether it is meant as one, though it may turn out to be wrongly written."""
        if cell.fault or cell.text.lower() == "else" or self.names_a_member(cell, type):
            return True
        if NUMBERED.match(cell.text):
            return not _DICE.fullmatch(cell.text) and type not in ("bool", *self.vocabulary.enums)
        return type != "text" and figures.date_or_time(cell.text) is not None

    # The header

    def _leading(self, rows: list[Row]) -> list[Row]:
        """Those above the first that is plainly one of results."""
        return list(
            takewhile(lambda row: len(row) < 2 or not self.is_heading(row[0], self.key_type), rows[:_MOST_TITLES])
        )

    def _columns_header(self, rows: list[Row]) -> int:
        """The row with the most column headings. With its corner empty, it starts further right than the others."""
        leading = rows[: len(self._leading(rows)) + 1]
        edge = min((row[0].column for row in leading if len(row) > 1), default=0)
        if leading[-1][0].column == edge and any(row[-1].column > edge for row in leading[:-1]):
            leading.pop()
        texts = ({cell.text: cell for cell in row if cell.column > edge}.values() for row in leading)
        scores = [(sum(self.is_heading(cell, self.column_type) for cell in each), len(each)) for each in texts]
        return scores.index(max(scores))

    def _plain_header(self, rows: list[Row]) -> int | None:
        """Such as `Roll, Result`. A first row is one only if it cannot be a row of results."""
        wide = [at for at, row in enumerate(rows[:_MOST_TITLES]) if len(row) > 1]
        leading = wide[:2] if self.key_type == "text" else [at for at in wide if at < len(self._leading(rows))]
        scores = [self._count_header_words(rows[at]) for at in leading]
        if any(scores):
            return leading[scores.index(max(scores))]
        return leading[0] if leading and not self._may_be_results(rows[leading[0]], rows[leading[0] + 1 :]) else None

    def _count_header_words(self, row: Row) -> int:
        """One if it says what picks a row, and one if it says what a row gives."""
        if self.key_type == "text":  # any word could be the key
            key = self.table.text("key").rpartition(".")[2]
            return as_name(row[0].text) == key or as_name(row[1].text) == "result"
        own = {as_name(each) for each in re.findall(r"[^\W\d]\w*", self.table.text("key"))} - {*_NOT_OF_A_KEY}
        own |= {as_name(self.key_type), *map(as_name, self.parameters)}
        first, *others = (as_name(cell.text) for cell in row)
        words = (each for each in first.split("_") if _HEADER_WORD.fullmatch(each) or (each in own and each[1:]))
        has_number = re.search(r"\b\d+\b", re.sub(r"\d*[^\W\d_]\d+(?: ?[-+] ?\d+)?", "", row[0].text))  # `Roll of 1`
        is_of_key = first in own or (any(words) and not has_number and not _IN_WORDS.search(row[0].text))
        return is_of_key + any(_HEADER_WORD.fullmatch(each) for each in others)

    def _may_be_results(self, row: Row, below: list[Row]) -> bool:
        """For a first row whose heading is not understood."""
        first, result = row[0].text, row[1].text
        known = (self.vocabulary.members, self.vocabulary.constants, self.parameters, Names([*figures.TRUTHS, "pass"]))
        is_label = self.table.text("gives") in ("text", "text?")
        if _ONLY_WORDS.fullmatch(result) and not (is_label or figures.readings(result)):
            return any(names.find(result) for names in known) and (self.key_type == "text" or self.hides_gaps)
        if self.key_type == "text" or figures.readings(result) or (self.is_numbered and re.search(r"\d", first)):
            return True
        if _IN_WORDS.search(first) or any(each[-1].text == result for each in below):
            return True
        starts_at_the_bottom = below and re.match(r"0*[01]\b|<|≤|up to|.*\b(less|lower|below)", below[0][0].text, re.I)
        return self.hides_gaps and not starts_at_the_bottom

    # The rest

    def _results(self, rows: list[Row]) -> list[Row]:
        header = [cell.text.lower() for cell in self.header]
        results: list[Row] = []
        is_past_the_end = False
        last = max((row[0].row for row in rows if len(row) > 1 and self.is_heading(row[0], self.key_type)), default=0)
        for before, row in pairwise([self.header, *rows]):
            is_apart = bool(before) and row[0].row > before[0].row + 1
            is_past_the_end |= is_apart and 0 < last < row[0].row
            if len(row) == 1:
                is_result = self._is_half_a_row(row[0], bool(self.header or results), is_past_the_end, row is rows[-1])
            else:
                is_repeated = [cell.text.lower() for cell in row] == header
                is_result = not is_repeated and not (is_past_the_end and _FOOTNOTE.match(row[0].text))
            if is_result and not self.is_note(row[0], self.key_type):
                results.append(row)
        return results

    def _is_half_a_row(self, cell: Cell, is_below: bool, is_past_the_end: bool, is_last: bool) -> bool:
        """Whether a cell that is alone in its row lacks its heading or its result, and is no title or footnote."""
        if cell.column != self.first_column:
            return cell.column > self.first_column and is_below and not (is_past_the_end or _FOOTNOTE.match(cell.text))
        if self.key_type == "text":
            return is_last and cell.text.isidentifier()
        if self.is_heading(cell, self.key_type):
            return not _SENTENCE.search(cell.text) or self.names_a_member(cell, self.key_type)
        members = self.vocabulary.enums.get(self.key_type, ())
        return bool(nearest(cell.text, members) or _IN_WORDS.fullmatch(cell.text))
