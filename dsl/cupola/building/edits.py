"""Each change that the builder can make, as plain data."""

from typing import assert_never

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.building import areas, forces, ground, settings
from cupola.building.ground import Brush
from cupola.building.sketch import Sketch
from cupola.editor.rewriting import Rewriter


class _Edit(Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class Rename(_Edit, tag="rename"):
    title: str


class Paint(_Edit, tag="paint"):
    places: list[str]
    brush: Brush


class Resize(_Edit, tag="resize"):
    columns: int | None = None
    rows: int | None = None


class Regrid(_Edit, tag="regrid"):
    is_hex: bool


class AddArea(_Edit, tag="add area"):
    name: str


class MarkArea(_Edit, tag="mark area"):
    name: str
    places: list[str]
    is_on: bool


class RemoveArea(_Edit, tag="remove area"):
    name: str


class Add(_Edit, tag="add"):
    side: str
    preset: str


class Count(_Edit, tag="count"):
    unit: str
    by: int


class Place(_Edit, tag="place"):
    vehicle: str
    at: str


class Turn(_Edit, tag="turn"):
    vehicle: str
    heading: str


class Choose(_Edit, tag="choose"):
    setting: str
    value: str


class MarkSetting(_Edit, tag="mark setting"):
    setting: str
    places: list[str]
    is_on: bool


_OfTheBoard = Paint | Resize | Regrid | AddArea | MarkArea | RemoveArea
Edit = Rename | _OfTheBoard | Add | Count | Place | Turn | Choose | MarkSetting
# The rest may be steps on the way to a set-up that the rules accept.
HAVE_TO_BE_LEGAL = Paint, Place, Turn


def write(edit: Edit, sketch: Sketch, file: Rewriter) -> None:
    """Raises Misuse if it makes no sense."""
    match edit:
        case Rename(title):
            if not title.strip():
                raise Misuse("a scenario needs a name")
            if title.split() != sketch.game.name.split():
                file.put(["game"], " ".join(title.split()))
        case Paint(places, brush):
            ground.paint(sketch, file, places, brush)
        case Resize(columns, rows):
            ground.resize(sketch, file, columns, rows)
        case Regrid(is_hex):
            ground.regrid(sketch, file, is_hex)
        case AddArea(name):
            areas.add(sketch, file, name)
        case MarkArea(name, places, is_on):
            areas.mark(sketch, file, name, places, is_on)
        case RemoveArea(name):
            areas.remove(sketch, file, name)
        case Add(side, preset):
            forces.add(sketch, file, side, preset)
        case Count(unit, by):
            forces.count(sketch, file, unit, by)
        case Place(vehicle, at):
            forces.place(sketch, file, vehicle, at)
        case Turn(vehicle, heading):
            forces.turn(sketch, file, vehicle, heading)
        case Choose(setting, value):
            settings.choose(sketch, file, setting, value)
        case MarkSetting(setting, places, is_on):
            settings.mark(sketch, file, setting, places, is_on)
        case _:
            assert_never(edit)
