"""Checks a game's `board`, and makes a place of each cell."""

import re
from collections.abc import Iterator

from cupola.check.blueprints import Setting
from cupola.check.grid import COORDINATES, DIRECTIONS, PLACE, Grid, Square, name_of, square_named
from cupola.check.model import Entity, Kind
from cupola.check.scope import Context
from cupola.diagnostics import Span, limits
from cupola.diagnostics.wording import listing, plural, series
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.syntax import tree

Settings = dict[str, Setting]
Cell = tuple[str, Span]
_PLAIN, _HOLE = (".", ""), "-"
_GRIDS = {"hex": True, "square": False}
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:x|X|×|by)\s*([0-9]{1,9})\s*")


def check_board(body: Mapping, context: Context) -> tuple[Grid, dict[Entity, Settings]] | None:
    """With what each place is given. None if there is no board, or none that can be read."""
    if "board" not in body:
        return None
    board, anchor, kind = body.mapping("board"), body.key("board"), context.rulebook.kinds.get(PLACE.name)
    rows = _cells(board, anchor, context) if _can_be_placed(kind, anchor, context) else None
    is_hex = _is_hex(board, anchor, context)
    if kind is None or rows is None or is_hex is None:
        context.unreadable.update(["board", *board.mapping("areas").entries])
        return None
    meanings, grid = _Meanings(board, kind, context), Grid(is_hex, len(rows[0]), len(rows), {})
    settings = {}
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        for row, (text, span) in enumerate(cells, 1):
            if text != _HOLE or _HOLE in meanings.known:
                grid.places[column, row] = place = Entity(name_of((column, row)), span, kind)
                settings[place] = meanings.of(text, span)
    for name, node in board.mapping("areas"):
        if _is_free_name(name, context):
            grid.areas[name.text] = places_in(node, grid, context)
    return grid, settings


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


def _cells(board: Mapping, anchor: Scalar, context: Context) -> list[list[Cell]] | None:
    add, written, size = context.diagnostics.add, board.get("rows"), board.scalar("size")
    if written and size:
        add("conflict", board.key("size").span, "a board has `rows:` or a `size:`, and not both", "remove `size:`")
        return None
    if size:
        if not (match := _SIZE.fullmatch(size.text)) or not (int(match[1]) and int(match[2])):
            add(
                "bad-value",
                size.span,
                f"`{size.text}` is not the size of a board",
                "write it like `20 x 12`, columns first",
            )
            return None
        columns, count = int(match[1]), int(match[2])
        return None if _is_too_large(columns, count, size.span, context) else [[("", size.span)] * columns] * count
    if isinstance(written, Scalar) and written.snippet.style != "|" and "\n" in _as_typed(written):
        add("needs-bar", written.span, "YAML joins these rows into one", "write `|` after `rows:`")
        return None
    rows = _rows_in(written) if written else []
    if not rows:
        add("missing-key", anchor.span, "this board has no cells", "add `rows: |` and its rows, or `size: 20 x 12`")
        return None
    lengths = [len(row) for row in rows]
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            summary = f"row {number} has {plural(len(row), 'cell')}, where the others have {usual}"
            at = row[usual][1] if len(row) > usual else row[-1][1] if row else anchor.span
            add("bad-cell", at, summary, "give each row as many: `.` is a plain cell, and `-` is off the board")
            return None
    return None if _is_too_large(usual, len(rows), board.key("rows").span, context) else rows


def _as_typed(node: Scalar) -> str:
    return node.snippet.source.text[node.snippet.start : node.snippet.end].strip()


def _rows_in(node: Node) -> list[list[Cell]]:
    """From lines of text, a list of such lines, or a list of lists of cells."""
    parts = node.items if isinstance(node, Sequence) else [node]
    lines = [(each, list(_lines(each))) for each in parts if isinstance(each, Scalar)]
    has_spaces = any(len(line[0].split()) > 1 for _, own in lines for line in own)
    rows: list[list[Cell]] = []
    for part in parts:
        if isinstance(part, Sequence):
            rows.append([(each.text.strip(), each.span) for each in part.items if isinstance(each, Scalar)])
        for line in _lines(part) if isinstance(part, Scalar) else ():
            assert isinstance(part, Scalar)
            cells = re.compile(r"\S+" if has_spaces else r"\S").finditer(line.string, *line.span())
            rows.append([(cell[0], Span(part.snippet, *cell.span())) for cell in cells])
    return rows


def _lines(node: Scalar) -> Iterator[re.Match[str]]:
    return re.finditer(r"\S[^\n]*", node.snippet.text)


def _is_too_large(columns: int, rows: int, span: Span, context: Context) -> bool:
    if max(columns, rows) > limits.BOARD:
        summary = f"this board is {columns:,} x {rows:,}, past the limit of {limits.BOARD} each way"
        context.diagnostics.add("limit", span, summary, "let each cell stand for more ground")
    return max(columns, rows) > limits.BOARD


class _Meanings:
    """What each cell gives its place. A slip is reported at the first cell that has it."""

    def __init__(self, board: Mapping, kind: Kind, context: Context) -> None:
        self.context = context
        enums = context.rulebook.enums
        self.fields: dict[str, list[str]] = {}  # that can hold each member
        for field in kind.fields.values():
            for member in enums[field.type.present.name].members if field.type.present.form == "enum" else ():
                self.fields.setdefault(member, []).append(field.name)
        self.known: dict[str, Settings] = {}
        for name, node in board.mapping("key"):
            if name.text == _HOLE or len(name.text.split()) != 1:
                why = "`-` is off the board" if name.text == _HOLE else "spaces stand between cells"
                context.diagnostics.add(
                    "bad-name", name.span, f"no cell can be `{name.text}`, since {why}", "rename it"
                )
            elif isinstance(node, Mapping):
                self.known[name.text] = {key.text: Setting(key, value, None, "") for key, value in node}
            elif isinstance(node, Scalar):
                self.known[name.text] = self._as_member(node.text.strip(), node.span, [])
        self.known |= dict.fromkeys(_PLAIN, self.known.get(".", {}))

    def of(self, text: str, span: Span) -> Settings:
        if text not in self.known:
            self.known[text] = self._as_member(text, span, [each for each, own in self.known.items() if each and "" not in own])
        return self.known[text]

    def _as_member(self, text: str, span: Span, keyed: list[str]) -> Settings:
        fields = self.fields.get(text, [])
        if len(fields) == 1:
            name, value = (Scalar(span, Scalar.typed("", each).snippet) for each in (fields[0], text))
            return {fields[0]: Setting(name, value, None, "")}
        if fields:
            summary = f"`{text}` could be a place's {series((f'`{each}`' for each in fields), 'or')}"
            fix = f"say which under `key:`, as in `{text}: {{{fields[0]}: {text}}}`"
            self.context.diagnostics.add("ambiguous-name", span, summary, fix)
        else:
            choices, cell = [*keyed, *self.fields], tree.Name(span, text)
            summary = f"`{text}` is not in the board's key, nor anything that a place can be"
            if not keyed:
                summary = f"`{text}` is nothing that a place can be"
            fix = "add it under `key:`" if keyed else "name a member of one of its fields, or fields as in `{level: 1}`"
            self.context.unknown("bad-cell", cell, summary, choices, fix, [f"There are: {listing(choices) or 'none'}."])
        return {"": Setting(Scalar.typed("", ""), Scalar.typed("", ""), None, "")}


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
    corners = [each.strip() for each in re.split(r"\.\.|…", text)]
    squares: list[Square] = [square for each in corners if (square := square_named(each))]
    if len(squares) != len(corners) or len(corners) > 2:
        mended = re.sub(r"\s*(?::|-|–| TO )\s*", "..", text.upper())
        is_mended = all(map(square_named, mended.split("..")))
        fix = (
            f"write `{mended}`"
            if is_mended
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
