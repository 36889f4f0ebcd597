"""Changes to a board: its cells, its size and its grid."""

from collections.abc import Collection, Iterator
from string import ascii_letters, digits

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.building import areas, forces
from cupola.building.sketch import Sketch
from cupola.check.board_rows import cells_of
from cupola.check.grid import COORDINATES, DIRECTION, PLACE, Square, name_of
from cupola.check.model import Field
from cupola.diagnostics import limits
from cupola.editor.rewriting import Rewriter
from cupola.load.texts import spaced
from cupola.ruleset.files import board_sheet
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.yaml_text import plain

_PLAIN, _HOLE = ".", "-"
_LEVELS = 3  # that are offered, if the board has none higher
_NEAREST_ON_HEXES = {"east": "south_east", "west": "north_west"}

Meaning = dict[str, str]  # the fields that are off their defaults, as written


class Brush(Struct, frozen=True):
    """It sets one field, and leaves the rest. With no field, it takes places off the board."""

    field: str = ""
    value: str = ""


def brushes(sketch: Sketch) -> Iterator[tuple[Field, str]]:
    for field in _fields(sketch):
        if field.type.form == "enum":
            yield from ((field, each) for each in sketch.rulebook.enums[field.type.name].names)
        elif field.type.form == "bool":
            yield from ((field, each) for each in ("true", "false"))
        elif field.type.form == "int":
            used = {sketch.value(each, field) for each in sketch.grid.places.values()}
            yield from ((field, str(each)) for each in sorted({*range(_LEVELS), *used, max(used) + 1}))


def paint(sketch: Sketch, file: Rewriter, places: list[str], brush: Brush) -> None:
    if brush.field and (brush.field, brush.value) not in ((each.name, value) for each, value in brushes(sketch)):
        raise Misuse(f"a place's `{brush.field}` cannot be painted `{brush.value}`")
    cells, squares = _Cells(sketch, file), list(map(sketch.square, places))
    for column, row in squares:
        was = cells.meaning(cells.rows[row - 1][column - 1])
        cells.rows[row - 1][column - 1] = cells.sign(was | {brush.field: brush.value}) if brush.field else _HOLE
    if not brush.field:
        _give_up(sketch, file, squares)
    cells.write()


def resize(sketch: Sketch, file: Rewriter, across: int | None, down: int | None) -> None:
    """At the east and the south. None leaves that way as it is."""
    if not all(each is None or 2 <= each <= limits.BOARD for each in (across, down)):
        raise Misuse(f"a board has from 2 to {limits.BOARD} places each way")
    columns, rows = across or sketch.grid.columns, down or sketch.grid.rows
    cells = _Cells(sketch, file)
    cells.rows = [(each + [_PLAIN] * columns)[:columns] for each in (cells.rows + [[]] * rows)[:rows]]
    _give_up(sketch, file, [each for each in sketch.grid.places if each[0] > columns or each[1] > rows])
    cells.write()


def regrid(sketch: Sketch, file: Rewriter, is_hex: bool) -> None:
    if is_hex != sketch.grid.is_hex:
        file.put(["board", "grid"], "hex" if is_hex else "square")
    for unit in sketch.units.values() if is_hex and sketch.heading else ():
        headings = [sketch.written(each, sketch.heading) for each in unit.copies]
        if not _NEAREST_ON_HEXES.keys().isdisjoint(headings):
            forces.write_headings(sketch, file, unit, [_NEAREST_ON_HEXES.get(each, each) for each in headings])


def _give_up(sketch: Sketch, file: Rewriter, squares: Collection[Square]) -> None:
    lost = set(map(name_of, squares))
    for place, vehicle in sketch.taken.items():
        if place in lost:
            raise Misuse(f"{spaced(vehicle.name)} is in {place}, so move it first")
    for name, places in sketch.grid.areas.items():
        areas.write(sketch, file, name, {each.name for each in places} - lost)


def _fields(sketch: Sketch) -> list[Field]:
    fields = sketch.rulebook.kinds[PLACE.name].fields.values()
    return [each for each in fields if each.name not in COORDINATES and each.type != DIRECTION]


class _Cells:
    """A board's rows as they are typed, and what each sign in them means."""

    def __init__(self, sketch: Sketch, file: Rewriter) -> None:
        if sheet := board_sheet(sketch.root):
            raise Misuse(f"this board is kept in {sheet.text}, so change it there")
        self.sketch, self.file, self.board = sketch, file, sketch.root.mapping("board")
        rows = cells_of(self.board, sketch.root.key("board"), sketch.game.context) or []
        self.rows = [[cell.text or _PLAIN for cell in row] for row in rows]
        self.before = [list(each) for each in self.rows]
        defaults = ((each, sketch.game.program.defaults[each]) for each in _fields(sketch) if not each.is_required)
        self.defaults = {each.name: sketch.world.show(value, each.type) for each, value in defaults}
        self.key = {sign.text: self._read(node) for sign, node in self.board.mapping("key")}
        for sign in dict.fromkeys([_PLAIN, *(cell for row in self.rows for cell in row)]):
            if sign not in self.key and (sign == _PLAIN or self._field_of(sign)):
                self.key[sign] = self._read(Scalar.typed("", sign))

    def meaning(self, sign: str) -> Meaning:
        return self.key.get(sign, {})

    def sign(self, meaning: Meaning) -> str:
        """A new one is added to the key."""
        meaning = self._off_default(meaning)
        if known := next((sign for sign, each in self.key.items() if each == meaning), None):
            return known
        words = [name if not value.isidentifier() or value == "true" else value for name, value in meaning.items()]
        wished = (each for letter in "".join(words) for each in (letter.lower(), letter.upper()) if each.isalpha())
        sign = next((each for each in (*wished, *ascii_letters, *digits) if each not in self.key), None)
        if not sign:
            raise Misuse("this board has too many sorts of place already")
        (name, value), *others = meaning.items() or [("", "")]
        self.file.put(["board", "key", sign], value if not others and self._field_of(value) == name != "" else meaning)
        self.key[sign] = meaning
        return sign

    def write(self) -> None:
        if self.rows == self.before:
            return
        typed = self.board.scalar("rows")
        is_tight = typed and " " not in typed.text.strip() and all(len(cell) == 1 for row in self.rows for cell in row)
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = (("" if is_tight else " ").join(map(str.ljust, row, widths)).rstrip() for row in self.rows)
        self.file.put_lines(["board", "rows"], list(lines))
        self.file.drop(["board", "size"])

    def _read(self, node: Node) -> Meaning:
        if isinstance(node, Mapping):
            return self._off_default(plain(node))
        member = plain(node).strip()
        return self._off_default({name: member} if (name := self._field_of(member)) else {})

    def _field_of(self, member: str) -> str:
        """The one field that can hold it, if there is just one."""
        enums, (enum, _, bare) = self.sketch.rulebook.enums, member.rpartition(".")
        types = {each.name: each.type.present for each in _fields(self.sketch) if each.type.present.form == "enum"}
        found = [name for name, type in types.items() if bare in enums[type.name].members and enum in ("", type.name)]
        return found[0] if len(found) == 1 else ""

    def _off_default(self, meaning: Meaning) -> Meaning:
        return {name: value for name, value in meaning.items() if value != self.defaults.get(name)}
