"""Reads CSV and TSV, and works out where each cell stands in the text."""

import csv
import re
from io import StringIO

from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic, Source, Span, limits
from cupola.ruleset.composer import decode
from cupola.ruleset.spreadsheets.grid import Cell, Grid, Row, refuse_size

_NOTE_FOR_EXCEL = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.I)
_QUOTED = re.compile(r'(?<![^,;\t|\n "])"[^"]*"')  # not the inches of `6"`
_SAMPLE = 64 * 1024  # characters
_AS_UTF_8 = "save it as `CSV UTF-8`, or with the character set UTF-8, or as xlsx"


def read_separated(name: str, data: bytes) -> Grid:
    try:
        source = decode(name, data)
    except CupolaError as error:
        raise CupolaError(
            replace(each, fix=_AS_UTF_8) if "UTF-8" in each.summary else each for each in error.diagnostics
        ) from None
    note = _NOTE_FOR_EXCEL.match(source.text)
    separator = note[1] if note else _separator(source.text)
    return Grid(source.text, _rows(source, separator, note.end() if note else 0), separator)


def _separator(text: str) -> str:
    """The sign that splits the most lines. `csv.Sniffer` is misled by titles and decimal commas."""
    lines = _QUOTED.sub("", text[:_SAMPLE]).split("\n")
    lines = [re.sub(r"\d,\d", "", line) if re.search("[;\t|]", line) else line for line in lines]
    return max("\t;,|", key=lambda sign: (sum(sign in line for line in lines), sign == "," and "," not in text))


def _rows(source: Source, separator: str, start: int) -> list[Row]:
    text, rows, filled = source.text, [], 0
    stream = StringIO(text)
    stream.seek(start)
    try:
        for number, fields in enumerate(csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True), 1):
            if row := _cells(text, start, number, fields):
                rows.append(row)
            start, filled = stream.tell(), filled + len(row)
            if filled > limits.SHEET_CELLS:
                refuse_size(source.name)
    except csv.Error as error:
        if "limit" in str(error) and '"' not in text[start : stream.tell()]:
            refuse_size(source.name, f"{csv.field_size_limit():,} characters in a cell")
        quote = text.find('"', start)
        summary = "a cell in this row starts with a quote, and does not end with one"
        fix = 'put quotes around the whole cell, and write `""` for each inside it'
        raise CupolaError([Diagnostic("bad-cell", Span(source, quote, quote + 1), summary, fix)]) from None
    return rows


def _cells(text: str, at: int, number: int, fields: list[str]) -> Row:
    row = []
    for column, field in enumerate(fields, 1):
        while text.startswith(" ", at):
            at += 1
        is_quoted = text.startswith('"', at)
        typed = field.replace('"', '""') if is_quoted else field
        if words := field.strip():
            start = at + is_quoted + len(typed) - len(typed.lstrip())
            row.append(Cell(number, column, words, start, start + len(typed.strip())))
        at += len(typed) + 2 * is_quoted + 1
    return row
