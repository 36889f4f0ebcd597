"""Checks a game's `board`, and makes a place of each cell."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Setting
from cupola.check.board_rows import Cell, cells_of
from cupola.check.grid import COORDINATES, DIRECTIONS, PLACE, Grid, Square, name_of, square_named
from cupola.check.model import Entity, Field, Kind, Member
from cupola.check.scope import Context
from cupola.diagnostics import Span
from cupola.diagnostics.wording import listing, series
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.syntax import tree
from cupola.syntax.entries import entries_in

_PLAIN, _HOLES = (".", ""), ("-", "–", "—", "−")
_GRIDS = {"hex": True, "square": False}


class CheckedBoard(NamedTuple):
    grid: Grid
    cells: dict[Entity, Blueprint]  # places that are written alike share one
    unused: dict[Entity, Blueprint]  # a stand-in for each entry of the key that no cell has


def check_board(body: Mapping, context: Context) -> CheckedBoard | None:
    """None if there is no board, or none that can be read."""
    if "board" not in body:
        return None
    board, anchor, kind = body.mapping("board"), body.key("board"), context.rulebook.kinds.get(PLACE.name)
    rows = cells_of(board, anchor, context) if _can_be_placed(kind, anchor, context) else None
    is_hex = _is_hex(board, anchor, context)
    if rows and all(cell.text == _HOLES[0] for row in rows for cell in row):
        context.diagnostics.add("bad-cell", rows[0][0].span, "every cell is off the board", "write `.` for a plain one")
        rows = None
    if kind is None or rows is None or is_hex is None:
        context.unreadable.update(["board", *board.mapping("areas").entries])
        return None
    meanings, grid = _Meanings(board, kind, context), Grid(is_hex, len(rows[0]), len(rows), {})
    meant = [[meanings.of(cell) for cell in row] for row in rows]  # in reading order, for the sake of errors
    cells = {}
    for column in range(grid.columns):
        for row in range(grid.rows):
            if blueprint := meant[row][column]:
                square = column + 1, row + 1
                grid.places[square] = place = Entity(name_of(square), rows[row][column].span, kind)
                cells[place] = blueprint
    for name, node in board.mapping("areas"):
        if _is_free_name(name, context):
            grid.areas[name.text] = places_in(node, grid, context)
    return CheckedBoard(grid, cells, {Entity("", each.name.span, kind): each for each in meanings.unused()})


def _can_be_placed(kind: Kind | None, anchor: Scalar, context: Context) -> bool:
    own = (
        context.rulebook.enums.get(PLACE.name) or next(filter(None, map(kind.fields.get, COORDINATES)), None)
        if kind
        else None
    )
    if kind and not own:
        return True
    summary = f"a board needs the name `{own.name if own else PLACE.name}`, and these rules have one of their own"
    related = [(own.span, "that is here")] if own and own.span else []
    context.diagnostics.add("already-defined", anchor.span, summary, "rename that one", related=related)
    return False


def _is_hex(board: Mapping, anchor: Scalar, context: Context) -> bool | None:
    grid = board.scalar("grid")
    if grid is None:
        context.diagnostics.add(
            "missing-key", anchor.span, "a board needs a `grid:`", "add `grid: hex` or `grid: square`"
        )
    elif grid.text not in _GRIDS:
        summary, fix = f"there is no grid called `{grid.text}`", "write `hex` or `square`"
        context.diagnostics.unknown("bad-value", grid.span, summary, grid.text, _GRIDS, fix)
    return _GRIDS.get(grid.text) if grid else None


class _Meanings:
    """What each cell gives its place. A slip is reported at the first cell that has it."""

    def __init__(self, board: Mapping, kind: Kind, context: Context) -> None:
        self.context = context
        enums, has_spaces = context.rulebook.enums, isinstance(board.get("rows"), Sequence)
        self.members: dict[str, list[tuple[Field, Member]]] = {}  # with each field that can hold it
        for field in kind.fields.values():
            for member in enums[field.type.present.name].members.values() if field.type.present.form == "enum" else ():
                self.members.setdefault(member.name, []).append((field, member))
        self.key: dict[str, Blueprint] = {}
        for name, node in board.mapping("key"):
            if name.text == _HOLES[0] or not (len(name.text.split()) == 1 or has_spaces):
                why = "`-` is off the board" if name.text == _HOLES[0] else "spaces stand between cells"
                summary = f"no cell can be `{name.text}`, since {why}"
                context.diagnostics.add("bad-name", name.span, summary, "choose another letter or word")
            elif isinstance(node, Mapping):
                settings = {key.text: Setting(key, value, None, "") for key, value in node}
                self.key[name.text] = Blueprint(name, PLACE.name, settings)
            else:
                self.key[name.text] = self._as_member(
                    Cell(node.text.strip() if isinstance(node, Scalar) else "", node.span), name.text
                )
        self.met: dict[str, Blueprint | None] = {}

    def of(self, cell: Cell) -> Blueprint | None:
        """None if it is off the board."""
        if cell.text not in self.met:
            self.met[cell.text] = self._first(cell)
        return self.met[cell.text]

    def unused(self) -> Iterator[Blueprint]:
        used = set(map(id, self.met.values()))
        return (each for each in self.key.values() if id(each) not in used)

    def _first(self, cell: Cell) -> Blueprint | None:
        text = _PLAIN[0] if cell.text in _PLAIN else cell.text
        # A spreadsheet gives words capitals. A single letter's may be meant.
        if cell.span.within.cell and len(text) > 1 and text not in (*self.key, *self.members):
            text = next((each for each in (*self.key, *self.members) if _folded(each) == _folded(text)), text)
        if text in self.key or text in _HOLES:
            return self.key.get(text)
        if text == _PLAIN[0]:
            return next(filter(None, map(self.met.get, _PLAIN)), None) or Blueprint(_at(cell.span), PLACE.name)
        return self._as_member(Cell(text, cell.span))

    def _as_member(self, cell: Cell, entry: str | None = None) -> Blueprint:
        """`entry` is that of the key, if it stands there."""
        (text, span), name = cell, _at(cell.span)
        enum, _, bare = text.rpartition(".")
        held = [(field, member) for field, member in self.members.get(bare, ()) if enum in ("", member.type.name)]
        if len(held) == 1:
            ((field, member),) = held
            value = typed.Literal(span, member.type, member.index)
            return Blueprint(name, PLACE.name, {field.name: Setting(name, name, None, "", checked=value)})
        if held:
            summary = f"`{text}` could be a place's {series((f'`{field.name}`' for field, _ in held), 'or')}"
            fix = f"say which under `key:`, as in `{entry or text}: {{{held[0][0].name}: {text}}}`"
            self.context.diagnostics.add("ambiguous-name", span, summary, fix)
        elif entry is not None:
            summary = f"`{text}` is nothing that a place can be"
            self._report(cell, summary, [*self.members], "give its fields, as in `{level: 1}`")
        else:
            self._report_unknown(cell)
        return Blueprint(name, PLACE.name, {"": Setting(name, name, None, "")})

    def _report_unknown(self, cell: Cell) -> None:
        known, parts = [*self.key, *self.members], cell.text.replace(",", " ").split()
        if all(each in (*known, *_PLAIN, *_HOLES) for each in parts):
            fix = "give each cell a column of its own" if cell.span.within.cell else "put only spaces between cells"
            self.context.diagnostics.add("bad-cell", cell.span, f"`{cell.text}` is not one cell", fix)
        else:
            summary = f"`{cell.text}` is not in the board's key, nor anything that a place can be"
            notes = ["A board is read from A1, so its sheet has no title, headings or notes."]
            fix = "add it under `key:`, or write `.` for a plain cell"
            if cell.text.startswith("#"):
                fix = f'add it under `key:` in quotes, as `"{cell.text}":`, since a bare `#` starts a comment'
            self._report(cell, summary, known, fix, notes if cell.span.within.cell else [])

    def _report(self, cell: Cell, summary: str, choices: list[str], fix: str, notes: Collection[str] = ()) -> None:
        notes = [*([f"There are: {listing(choices)}."] if choices else []), *notes]
        self.context.unknown("bad-cell", tree.Name(cell.span, cell.text), summary, choices, fix, notes)


def _folded(words: str) -> str:
    return "_".join(words.casefold().split())


def _at(span: Span) -> Scalar:
    return Scalar(span, Scalar.typed("", "").snippet)


def _is_free_name(name: Scalar, context: Context) -> bool:
    if name.text in DIRECTIONS or square_named(name.text) or name.text == "game":
        what = "a direction" if name.text in DIRECTIONS else "the game" if name.text == "game" else "a place"
        fix = f"choose another, such as `{name.text.lower()}_side`"
        context.diagnostics.add("already-defined", name.span, f"`{name.text}` is the name of {what}", fix)
        context.unreadable.add(name.text)
        return False
    return context.is_good_name(name, "an area")


def places_in(node: Node, grid: Grid, context: Context) -> list[Entity]:
    """A place, a rectangle such as `A1..B8`, an area, or a list of those. Each is taken once."""
    if isinstance(node, Sequence):
        return list(dict.fromkeys(place for each in node.items for place in places_in(each, grid, context)))
    text = node.text.strip() if isinstance(node, Scalar) else ""
    if text in grid.areas:
        return grid.areas[text]
    if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:  # as a command line gives a list
        items: list[Node] = [Scalar(node.span, Scalar.typed("", each).snippet) for each in entries_in(text[1:-1])]
        return places_in(Sequence(node.span, items), grid, context)
    corners = [each.strip() for each in re.split(r"\.\.|…", text)]
    squares: list[Square] = [square for each in corners if (square := square_named(each))]
    if len(squares) != len(corners) or len(corners) > 2:
        mended = re.sub(r"\s*(?::|-|–| TO )\s*", "..", text.upper())
        is_mended = all(map(square_named, mended.split("..")))
        fix = (
            f"write `{mended}`"
            if is_mended
            else f"write `[{text}]`"
            if "," in text
            else "write a place as `A1`, a rectangle as `A1..B8`, and several in `[...]`"
        )
        context.unknown("unknown-name", tree.Name(node.span, text), f"`{text}` names no places", grid.areas, fix)
        return []
    for name, (column, row) in zip(corners, squares, strict=True):
        if column > grid.columns or row > grid.rows or (len(squares) == 1 and (column, row) not in grid.places):
            context.diagnostics.add(
                "unknown-name", node.span, grid.why_missing(name), "name a place that the board has"
            )
            return []
    return grid.rectangle(squares[0], squares[-1])
