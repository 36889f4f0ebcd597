"""All that the builder shows of a scenario, as plain data."""

import re
from collections.abc import Iterator

from msgspec import Struct

from cupola.building.forces import AS_LISTED
from cupola.building.ground import Brush, brushes
from cupola.building.settings import Setting, settings
from cupola.building.sketch import Sketch, Unit
from cupola.check.blueprints import Blueprint
from cupola.check.grid import PLACE
from cupola.check.words import capitalized, spaced
from cupola.diagnostics import Diagnostic
from cupola.ruleset.files import board_sheet, is_sheet
from cupola.ruleset.nodes import Scalar
from cupola.sheet.picture import Picture, picture_of
from cupola.telling.names import Names

_MOST_FIGURES = 4


class Paint(Struct):
    brush: Brush
    group: str
    name: str
    is_default: bool
    help: str


class Vehicle(Struct):
    id: str
    name: str
    at: str
    heading: str


class Force(Struct):
    """One entry of a side."""

    id: str
    name: str
    like: str  # empty if its name says so
    vehicles: list[Vehicle]


class Side(Struct):
    id: str  # empty for those that no player controls
    name: str
    forces: list[Force]


class Preset(Struct):
    id: str
    name: str
    about: str
    roster: str  # the spreadsheet that it is a row of, if any
    needs_a_crew: bool  # so it is lent one
    is_fielded: bool


class Plan(Struct):
    title: str
    picture: Picture
    sheet: str  # that holds the board, if one does
    paints: list[Paint]
    areas: dict[str, list[str]]
    headings: list[str]
    sides: list[Side]
    presets: list[Preset]
    settings: list[Setting]
    to_do: list[str]  # before it can be played


def plan_of(sketch: Sketch) -> Plan | None:
    """None if it has no board."""
    if not (picture := picture_of(sketch.game)):
        return None
    sheet, sides, in_use = board_sheet(sketch.root), list(_sides(sketch)), list(settings(sketch))
    empty = (each for each in sides if each.id and not any(force.vehicles for force in each.forces))
    to_do = [f"Give the {spaced(each.id)} a vehicle." for each in empty]
    to_do += (f"Mark {each.label.lower()} on the board." for each in in_use if each.sort == "area" and not each.places)
    return Plan(
        sketch.game.name,
        picture,
        sheet.text if sheet else "",
        list(_paints(sketch)),
        {name: [each.name for each in places] for name, places in sketch.grid.areas.items()},
        sketch.headings if sketch.heading else [],
        sides,
        sorted(_presets(sketch), key=lambda each: not each.roster),
        in_use,
        to_do or ([f"{capitalized(in_words(sketch.refusal))}."] if sketch.refusal else []),
    )


def in_words(refusal: Diagnostic) -> str:
    """The rule's own reason, less any advice on what to type."""
    reason = refusal.summary.partition("`always`: ")[2] or refusal.summary
    return spaced(re.sub(r", so [^`]*`.*", "", reason).replace("`", ""))


def _paints(sketch: Sketch) -> Iterator[Paint]:
    for field, value in brushes(sketch):
        label = sketch.words.label(field)
        name = {"true": label, "false": f"no {label}"}.get(value) or sketch.label(field, value)
        is_default = not field.is_required and value == sketch.world.show(
            sketch.game.program.defaults[field], field.type
        )
        yield Paint(
            Brush(field.name, value),
            "" if field.type.form == "bool" else capitalized(label),
            name,
            is_default,
            sketch.words.help(field),
        )


def _sides(sketch: Sketch) -> Iterator[Side]:
    names = {each.name: sketch.words.heading(each) for each in sketch.game.scenario.players}
    for side in (*sketch.root.mapping("players").entries, ""):
        forces = [_force(sketch, each) for each in sketch.units.values() if each.side == side]
        if side or forces:
            yield Side(side, names.get(side, "On no side"), forces)


def _force(sketch: Sketch, unit: Unit) -> Force:
    like, title = preset_of(unit), Names(sketch.world).title
    vehicles = [
        Vehicle(each.name, title(each), sketch.written(each, sketch.at), sketch.written(each, sketch.heading))
        for each in unit.copies
    ]
    name = vehicles[0].name.removesuffix(" 1" if unit.copies[0].copy_of else "") if vehicles else spaced(unit.name)
    return Force(unit.name, name, "" if like in unit.name else sketch.words.label(like), vehicles)


def _presets(sketch: Sketch) -> Iterator[Preset]:
    documents = (each for layer in sketch.rulebook.layers for each in layer.documents if is_sheet(each.path))
    rosters = {name: each for each in documents for name in each.root.mapping("presets").entries}
    fielded = set(map(preset_of, sketch.units.values()))
    for name in sketch.rulebook.merged.presets:
        blueprint, roster = sketch.game.context.presets[name], rosters.get(name)
        is_passed_over = roster and any(span == blueprint.name.span for span, _ in roster.passed_over)
        if blueprint.kind == "vehicle" and not is_passed_over and not name.endswith(AS_LISTED):
            yield Preset(
                name,
                sketch.words.heading(name),
                _about(sketch, blueprint),
                roster.path.name if roster else "",
                bool(sketch.kit.crew and not blueprint.carried),
                name in fielded,
            )


def preset_of(unit: Unit) -> str:
    return unit.body.text("like").removesuffix(AS_LISTED)


def _about(sketch: Sketch, preset: Blueprint) -> str:
    """What it is like or how many it carries, and the figures that it sets itself."""
    own = (each for written in preset.written for each in written.body)
    fields = sketch.rulebook.kinds["vehicle"].fields
    figures = [
        f"{sketch.words.label(fields[name.text])} {sketch.label(fields[name.text], value.text)}"
        for name, value in own
        if isinstance(value, Scalar) and name.text in fields and fields[name.text].type.present != PLACE
    ]
    crew = sum(each.kind == "occupant" for each in preset.carried.values())
    like = [f"like {sketch.words.label(preset.like.text)}"] if preset.like else [f"{crew} aboard"] if crew else []
    return ", ".join([*like, *figures[:_MOST_FIGURES]])
