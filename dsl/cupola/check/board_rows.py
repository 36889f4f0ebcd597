"""Reads a board's `rows` or `size` as a rectangle of cells."""

import re
from typing import NamedTuple

from cupola.check.scope import Context
from cupola.diagnostics import Diagnostics, Span, limits
from cupola.diagnostics.wording import plural
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.syntax.scanner import normal

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:x|X|×|by)\s*([0-9]{1,9})\s*")
_LINE, _WORD = re.compile(r"\S[^\n]*"), re.compile(r"\S+")
_CHARACTER = re.compile(r"\S[\u0300-\u036f\ufe0f]*")  # with any accent, or the mark that makes it an emoji


class Cell(NamedTuple):
    text: str
    span: Span


def cells_of(board: Mapping, anchor: Scalar, context: Context) -> list[list[Cell]] | None:
    """North to south. None once the reason has been reported."""
    diagnostics = context.diagnostics
    add, written, size = diagnostics.add, board.get("rows"), board.scalar("size")
    if not (written or size) and not context.unreadable.isdisjoint(("rows", "size")):
        return None  # it did not fit the schema
    if written and size:
        add("conflict", board.key("size").span, "a board has `rows:` or a `size:`, and not both", "remove `size:`")
        return None
    if size:
        return _plain(size, diagnostics)
    if isinstance(written, Scalar) and written.snippet.style != "|" and "\n" in _as_typed(written):
        fix = (
            "write `|` for the `>`" if written.snippet.style == ">" else "write `|` after `rows:`, with the rows below"
        )
        add("needs-bar", written.span, "YAML joins these rows into one", fix)
        return None
    rows = _rows_in(written, diagnostics) if written else []
    if rows is not None and not any(rows):
        add("missing-key", anchor.span, "this board has no cells", "add `rows: |` and its rows, or `size: 20 x 12`")
    elif rows and _are_equal(rows, board.key("rows").span, diagnostics):
        return None if _is_too_large(len(rows[0]), len(rows), board.key("rows").span, diagnostics) else rows
    return None


def _plain(size: Scalar, diagnostics: Diagnostics) -> list[list[Cell]] | None:
    if not (match := _SIZE.fullmatch(size.text)) or not (int(match[1]) and int(match[2])):
        summary = f"`{size.text}` is not the size of a board"
        diagnostics.add("bad-value", size.span, summary, "write it like `20 x 12`, columns first")
        return None
    columns, rows = int(match[1]), int(match[2])
    return None if _is_too_large(columns, rows, size.span, diagnostics) else [[Cell("", size.span)] * columns] * rows


def _as_typed(node: Scalar) -> str:
    return node.snippet.source.text[node.snippet.start : node.snippet.end].strip()


def _rows_in(node: Node, diagnostics: Diagnostics) -> list[list[Cell]] | None:
    """From lines of text, a list of such lines, or a list of lists of cells."""
    parts = node.items if isinstance(node, Sequence) else [node]
    texts = (each.snippet.text for each in parts if isinstance(each, Scalar))
    has_spaces = any(len(line.split(None, 1)) > 1 for text in texts for line in text.split("\n"))
    rows: list[list[Cell]] = []
    for part in parts:
        items = part.items if isinstance(part, Sequence) else [part]
        if stray := next((each for each in items if not isinstance(each, Scalar)), None):
            summary, fix = (
                "YAML reads this as a list or a mapping, and not as cells",
                "write `rows: |`, with the rows below",
            )
            diagnostics.add("wrong-shape", stray.span, summary, fix)
            return None
        if not isinstance(part, Scalar):
            rows.append([Cell(each.text.strip(), each.span) for each in items if isinstance(each, Scalar)])
            continue
        if (part.comment and not part.comment.startswith("# ")) or (part.is_blank and parts[1:]):
            diagnostics.add(
                "needs-bar", part.span, "YAML takes a `#` here for a comment", "write `rows: |`, with the rows below"
            )
            return None
        for line in _LINE.finditer(part.snippet.text):
            cells = (_WORD if has_spaces else _CHARACTER).finditer(line.string, *line.span())
            rows.append([Cell(normal(cell[0]), Span(part.snippet, *cell.span())) for cell in cells])
    return rows


def _are_equal(rows: list[list[Cell]], anchor: Span, diagnostics: Diagnostics) -> bool:
    lengths = [len(row) for row in rows]
    usual = max(dict.fromkeys(filter(None, lengths)), key=lengths.count)
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            summary = f"row {number} has {plural(len(row), 'cell')}, where row {lengths.index(usual) + 1} has {usual}"
            fix = "give each row as many: `.` is a plain cell, and `-` is off the board"
            if any("," in cell.text for cell in row):
                fix = "put only spaces between cells"
            elif min(len(row), usual) == 1:
                fix = "put spaces between the cells of every row, or of none"
            diagnostics.add("bad-cell", row[min(usual, len(row) - 1)].span if row else anchor, summary, fix)
            return False
    return True


def _is_too_large(columns: int, rows: int, span: Span, diagnostics: Diagnostics) -> bool:
    if max(columns, rows) > limits.BOARD:
        summary = f"this board is {columns:,} x {rows:,}, past the limit of {limits.BOARD} each way"
        diagnostics.add("limit", span, summary, "let each cell stand for more ground")
    return max(columns, rows) > limits.BOARD
