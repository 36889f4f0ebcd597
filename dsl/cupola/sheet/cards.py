"""A record card for each vehicle, as plain data: its figures, whoever and whatever it carries, and boxes to tick."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Entity, Field, Local
from cupola.check.types import DICE, Type
from cupola.game.setup import Game
from cupola.load.texts import shown, spaced
from cupola.ruleset.schema import CARRIED
from cupola.runtime.failure import Failure
from cupola.runtime.world import State
from cupola.sheet.field_use import FieldUse
from cupola.sheet.in_play import InPlay

_LONGEST_TRACK = 40
_MOST_CHOICES = 8
_UNITS = "mm cm m km inches feet yards mph kph knots hexes squares spaces places".split()


class Box(Struct):
    label: str  # empty where the mark's own label says it all
    is_ticked: bool


class Mark(Struct):
    """A field that changes in play.

    A `box` is one thing that may come to be so. A `track` has a box for each point, ticked once it is lost.
    `choices` has a box for each member of an enum. A `space` is for writing the value in.
    A `blank` is for one whose field no rule can change, beside others for whom it can.
    """

    field: str
    label: str
    sort: Literal["box", "track", "choices", "space", "blank"]
    value: str
    boxes: list[Box]
    is_passing: bool  # cleared every turn or phase, or a link to another entity: paper leaves it out


class Record(Struct):
    """One entity."""

    id: str  # as a script names it
    name: str
    figures: list[str]  # what never changes, such as "front armor 6"
    marks: list[Mark]


class Group(Struct):
    """Those of one kind that go with a vehicle. Their marks are for the same fields, in the same order."""

    heading: str
    figures: list[str]  # that they all share
    records: list[Record]


class Card(Struct):
    vehicle: Record
    groups: list[Group]


def record_cards(game: Game, state: State | None = None, play: InPlay | None = None) -> list[Card]:
    """As the game is set up, or as it stands in `state`. With `play`, only what a play can use or change."""
    writer = _Writer(game, game.state if state is None else state, play)
    belongings: dict[Entity, dict[str, list[Entity]]] = {}
    for entity in game.world.entities:
        if vehicle := writer.vehicle_of(entity):
            belongings.setdefault(vehicle, {}).setdefault(entity.kind.name, []).append(entity)
    vehicles = (each for each in game.world.entities if each.kind.name == "vehicle")
    return [writer.card(each, belongings.get(each, {}).values()) for each in vehicles]


def scenario_figures(game: Game, play: InPlay) -> list[str]:
    """The fields of the game as a whole, as it starts."""
    writer, whole = _Writer(game, game.state, play), game.scenario.set_up.game
    return list(filter(None, (writer.figure(whole, each) for each in writer.fields(whole) if each in play.used)))


class _Writer:
    def __init__(self, game: Game, state: State, play: InPlay | None) -> None:
        self.game, self.world, self.state, self.play = game, game.world, state, play
        self.labels = game.program.rulebook.words
        self.use = FieldUse(game.program, game.scenario.steps)
        self.changing = self.use.changing & play.changing if play else self.use.changing
        self.machine = game.machine("given", steps_only=False)
        self.tests: dict[tuple[Local, typed.Expression], Callable[..., Any] | None] = {}

    def holds(self, entity: Entity, local: Local, condition: typed.Expression) -> bool | None:
        """None unless it is a question about that entity alone, and about what never changes."""
        if (local, condition) not in self.tests:
            nodes, effects = typed.walk(condition), self.game.program.effects
            is_its_own = all(node.local is local for node in nodes if isinstance(node, typed.LocalRead))
            is_lasting = effects.of(condition).reads.isdisjoint(effects.moved_with(self.use.changing))
            self.tests[local, condition] = (
                self.machine.formula([local], condition) if is_its_own and is_lasting else None
            )
        test = self.tests[local, condition]
        self.machine.refuel()
        try:
            return bool(test(self.state, 0, self.world.places[entity])) if test else None
        except Failure:
            return None

    def vehicle_of(self, entity: Entity) -> Entity | None:
        """The one that it is in or tied to now, or else the one that it started with."""
        if entity.kind.name in ("vehicle", "game") or self.world.cast.is_place(entity):
            return None
        links = [each for each in entity.kind.fields.values() if each.type.present.name == "vehicle"]
        links = links[:1] if entity.kind.name in CARRIED.values() else links
        places = (self.world.read(state, entity, link) for state in (self.state, self.game.state) for link in links)
        return next((self.world.at[place] for place in places if place is not None), None)

    def card(self, vehicle: Entity, belongings: Iterable[list[Entity]]) -> Card:
        record = self.record(vehicle)
        told = {*record.figures, *(f"{each.label}: {each.value}" for each in record.marks)}
        return Card(record, [self.group(members, told) for members in belongings])

    def group(self, members: list[Entity], told: set[str]) -> Group:
        """`told` is what their vehicle's own line says, such as its nationality."""
        records = [self.record(each) for each in members]
        for record in records:
            record.figures = [each for each in record.figures if each not in told or ": " not in each]
        shared = [each for each in records[0].figures if records[1:] and all(each in r.figures for r in records)]
        in_use = {mark.field for record in records for mark in record.marks if mark.sort != "blank"}
        for record in records:
            record.figures = [each for each in record.figures if each not in shared]
            record.marks = [mark for mark in record.marks if mark.field in in_use]
        kind = members[0].kind
        name = {"occupant": "Crew", "weapon": "Weapons"}.get(kind.name, self.labels.heading(kind))
        return Group(name, shared, records)

    def fields(self, entity: Entity) -> list[Field]:
        fields = entity.kind.fields.values()
        return [each for each in fields if not (each.is_derived or self.labels.is_bookkeeping(each))]

    def record(self, entity: Entity) -> Record:
        fields = self.fields(entity)
        figures = [self.figure(entity, each) for each in fields if each not in self.changing]
        like = self.game.scenario.set_up.likes.get(entity)
        if like and like.text in self.game.program.rulebook.merged.presets:
            is_news = like.text != entity.name and self.labels.heading(like.text) != self.labels.heading(entity)
            figures.insert(0, self.labels.label(like.text) if is_news else "")
        marks = [mark for each in fields if each in self.changing for mark in self.marks(entity, each)]
        if entity.kind.name == "vehicle":  # it has a card to itself, so it needs no blank to keep in line
            marks = [mark for mark in marks if mark.sort != "blank"]
        return Record(entity.full_name, self.labels.heading(entity), list(filter(None, figures)), marks)

    def figure(self, entity: Entity, field: Field) -> str:
        """Nothing for what goes without saying: a default of zero, no or none, or a link to its own vehicle."""
        value, label, type = self.world.read(self.state, entity, field), self.labels.label(field), field.type.present
        is_default = not field.is_required and value == self.game.program.defaults[field]
        if value is None or (is_default and type.form != "enum" and not value):
            return ""
        if is_default and self.play and field not in self.play.used:
            return ""
        if type.form == "bool":
            return label if value else f"not {label}"
        if type.form == "kind" and self.world.at[value] is self.vehicle_of(entity):
            return ""
        words = self.words(value, type)
        if type.form == "enum" and words in (spaced(entity.name), self.labels.label(entity)):
            return ""
        if type.form == "enum" and label in words.split():  # "light cover" needs no "cover:"
            return words
        if type.is_numeric or type == DICE:
            return _with_unit(label, words)
        return f"{label}: {words}"

    def marks(self, entity: Entity, field: Field) -> list[Mark]:
        marks = self.changing_marks(entity, field)
        may_change = self.use.may_change(field, partial(self.holds, entity))
        return marks if may_change else [replace(mark, sort="blank", boxes=[]) for mark in marks]

    def changing_marks(self, entity: Entity, field: Field) -> list[Mark]:
        """A map has one for each member."""
        value, start = (self.world.read(state, entity, field) for state in (self.state, self.game.state))
        default = self.game.program.defaults[field]
        if not field.type.key:
            return [self.mark(entity, field, field.type, value, start, default)]
        marks = []
        for at, (name, figure) in enumerate(self.world.by_member(value, field.type)):
            mark = self.mark(entity, field, field.type.item, figure, start[at], default and default[at])
            marks.append(replace(mark, field=f"{field.name}[{name}]", label=f"{mark.label} ({spaced(name)})"))
        return marks

    def mark(self, entity: Entity, field: Field, held: Type, value: Any, start: Any, default: Any) -> Mark:
        label, type, words = self.labels.label(field), held.present, self.words(value, held)
        item = type.item.present if type.is_collection else type
        is_passing = field in self.use.passing or item.form == "kind"
        if field.span is None:  # the engine's own `vehicle`
            is_away = value is None or self.world.at[value] is not self.vehicle_of(entity)
            return Mark(field.name, "not aboard", "box", words, [Box("", is_away)], False)
        if type.form == "bool":
            is_usual = bool(default)
            label = f"not {label}" if is_usual else label
            return Mark(field.name, label, "box", words, [Box("", bool(value) != is_usual)], is_passing)
        is_counted = field in self.use.spent and type.form == "int" and None not in (start, value)
        if is_counted and value >= 0 and 0 < max(start, value) <= _LONGEST_TRACK:
            boxes = [Box("", point >= value) for point in range(max(start, value))]
            return Mark(field.name, label, "track", words, boxes, is_passing)
        if boxes := list(self.choices(type, value)):
            return Mark(field.name, label, "choices", words, boxes, is_passing)
        return Mark(field.name, label, "space", "" if value in (None, ()) else words, [], is_passing)

    def choices(self, type: Type, value: Any) -> Iterator[Box]:
        """A set needs a box for each member. For one choice among many, a space is smaller."""
        is_set = type.form == "set"
        enum = self.game.program.rulebook.enums.get(type.item.name if is_set else type.name)
        if enum and len(enum.names) <= (_MOST_CHOICES if is_set else _MOST_CHOICES // 2):
            chosen = (value or ()) if is_set else (value,)
            yield from (Box(self.labels.label(each), each.index in chosen) for each in enum.members.values())

    def entity_words(self, entity: Entity) -> str:
        return entity.name if self.world.cast.is_place(entity) else self.labels.label(entity)

    def words(self, value: Any, type: Type) -> str:
        if value is not None and type.present.is_collection:
            return ", ".join(self.words(each, type.present.item) for each in value) or "none"
        if value is not None and type.present.key:
            figures = self.world.by_member(value, type)
            return ", ".join(f"{spaced(name)} {self.words(each, type.present.item)}" for name, each in figures)
        if value is not None and type.present.form == "kind":
            return self.entity_words(self.world.at[value])
        return shown(value, type, self.game.program)


def _with_unit(label: str, amount: str) -> str:
    """`speed in cm` and 30 make "speed 30 cm"."""
    name, _, unit = label.rpartition(" in ")
    return f"{name} {amount} {unit}" if unit in _UNITS and name else f"{label} {amount}"
