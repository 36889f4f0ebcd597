"""Reads a sheet as a board's rows: every cell from A1 to the last filled row and column."""

from cupola.diagnostics import Diagnostics, Source, Span, limits
from cupola.diagnostics.source import CellSnippet
from cupola.ruleset.nodes import Node, Scalar, Sequence
from cupola.ruleset.spreadsheets.grid import Cell, Grid, cell_at


def board_rows(grid: Grid, source: Source, named_at: Span, diagnostics: Diagnostics) -> Sequence | None:
    """A list of lists of cells, with `.` for an empty one. None once the reason has been reported."""
    filled = [cell for row in grid.rows for cell in row]
    if far := next((cell for cell in filled if max(cell.row, cell.column) > limits.BOARD), None):
        summary = f"this cell is past the limit on a board, of {limits.BOARD} columns and rows"
        diagnostics.add("limit", _scalar(far, source).span, summary, "clear it, or let each cell stand for more ground")
        return None
    faults = [(cell, cell.fault) for cell in filled if cell.fault]
    for cell, fault in faults:
        diagnostics.add("bad-cell", _scalar(cell, source).span, *fault)
    columns, rows = range(1, 1 + max(cell.column for cell in filled)), list[Node]()
    for row in grid.rows:
        for number in range(len(rows) + 1, row[0].row + 1):
            own = row if number == row[0].row else [Cell(number, 0, "", row[0].start, row[0].start)]
            rows.append(Sequence(named_at, [_scalar(cell_at(own, column), source) for column in columns]))
    return None if faults else Sequence(named_at, rows)


def _scalar(cell: Cell, source: Source) -> Scalar:
    snippet = CellSnippet(source, cell.text or ".", cell.start, cell.end)
    snippet.cell = cell.address
    return Scalar(Span(snippet, 0, len(snippet.text)), snippet)
