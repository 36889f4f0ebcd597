"""The fields of `game` that a scenario sets, such as its length and its objective."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.building import areas
from cupola.building.kit import Offer
from cupola.building.sketch import Sketch
from cupola.check.grid import PLACE
from cupola.check.model import Field
from cupola.editor.rewriting import Rewriter
from cupola.load.texts import spaced

_NEW_AREA = "goal"


class Setting(Struct):
    id: str
    label: str
    sort: Literal["number", "choice", "area"]
    value: str  # as written. For an area, its name if it has one.
    options: dict[str, str] = {}  # with the words for each
    least: int = 0
    places: list[str] = []


def settings(sketch: Sketch) -> Iterator[Setting]:
    """Those that are in use."""
    game, state = sketch.game.scenario.set_up.game, sketch.root.mapping("state")
    for field, offer in _offers(sketch):
        label, type = offer.label or sketch.words.heading(field), field.type
        if not _is_used(offer, _values(sketch)):
            continue
        if type.is_collection and type.item == PLACE:
            area = state.text(field.name) if state.text(field.name) in sketch.grid.areas else ""
            places = [sketch.world.at[each].name for each in sketch.value(game, field)]
            yield Setting(field.name, label, "area", area, {it: spaced(it) for it in sketch.grid.areas}, places=places)
        elif type.form == "int":
            yield Setting(field.name, label, "number", sketch.written(game, field), least=offer.least)
        elif type.form in ("enum", "bool"):
            names = sketch.rulebook.enums[type.name].names if type.form == "enum" else ["true", "false"]
            options = {each: sketch.label(field, each) for each in names}
            yield Setting(field.name, label, "choice", sketch.written(game, field), options)


def choose(sketch: Sketch, file: Rewriter, name: str, value: str) -> None:
    """Those that this leaves unused are taken out."""
    setting = _named(sketch, name)
    if setting.sort == "number":
        if not (value.removeprefix("-").isdecimal() and setting.least <= int(value[:9]) and len(value) < 9):
            raise Misuse(f"give a whole number, of {setting.least} or more")
    elif value not in setting.options:
        raise Misuse(f"`{value}` is not one of the choices")
    if value == setting.value:
        return
    file.put(["state", name], value)
    before, after = _values(sketch), _values(sketch) | {name: value}
    for field, offer in _offers(sketch):
        if not _is_used(offer, after):
            file.drop(["state", field.name], 1)
        elif not _is_used(offer, before) and field.type.is_collection and _NEW_AREA in sketch.grid.areas:
            file.put(["state", field.name], _NEW_AREA)


def mark(sketch: Sketch, file: Rewriter, name: str, places: Collection[str], is_on: bool) -> None:
    """Paints the area that a setting names, and begins one if it names none."""
    setting = _named(sketch, name)
    area = setting.value or sketch.free_name(_NEW_AREA)
    areas.write(sketch, file, area, areas.marked(sketch, set(setting.places), places, is_on))
    if not setting.value:
        file.put(["state", name], area)


def _named(sketch: Sketch, name: str) -> Setting:
    if not (found := next((each for each in settings(sketch) if each.id == name), None)):
        raise Misuse(f"this scenario has no use for `{name}`")
    return found


def _offers(sketch: Sketch) -> list[tuple[Field, Offer]]:
    """If the rules name none, those that the file sets."""
    offers = sketch.kit.settings or dict.fromkeys(sketch.root.mapping("state").entries, Offer())
    fields = sketch.rulebook.kinds["game"].fields
    return [(fields[name], offer) for name, offer in offers.items() if name in fields]


def _values(sketch: Sketch) -> dict[str, str]:
    game = sketch.game.scenario.set_up.game
    return {name: sketch.written(game, field) for name, field in game.kind.fields.items()}


def _is_used(offer: Offer, values: dict[str, str]) -> bool:
    return all(values[name] in allowed for name, allowed in offer.when.items())
