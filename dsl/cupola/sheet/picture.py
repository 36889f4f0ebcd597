"""What there is to see on a board, as plain data. The SVG and the terminal's map are both drawn from this."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

from msgspec import Struct

from cupola.backend.python.machine import Function, Machine
from cupola.check import typed
from cupola.check.grid import COORDINATES, DIRECTION, DIRECTIONS, PLACE, Grid, square_named
from cupola.check.model import Entity, Field, Routine
from cupola.check.types import BOOL
from cupola.game.setup import Game
from cupola.load.texts import spaced
from cupola.runtime.failure import Failure
from cupola.runtime.world import State, World
from cupola.sheet.field_use import FieldUse
from cupola.telling.names import Names
from cupola.telling.teller import Teller

CROSSED_OUT = "crossed_out_"  # and a kind: the name of the value by which rules may say what is a wreck
_LONGEST_VALUE = 60  # characters
_LONGEST_LABEL = 3


class Feature(Struct, frozen=True):
    """Something that a place has, such as woods, smoke or level 2."""

    name: str
    figure: str = ""  # if it is a number
    is_default: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.figure}".strip()


class Cell(Struct):
    name: str
    column: int
    row: int
    terrain: int  # its place among the picture's terrains


class Counter(Struct):
    """An entity that is on the board."""

    id: str  # as a script names it
    name: str
    label: str  # short, and no other counter's
    side: int | None  # its place among the picture's sides
    at: str
    heading: str  # a direction, or empty
    is_vehicle: bool
    is_crossed_out: bool
    state: list[str]  # in the rules' own words, and whatever else has changed since the set-up
    has_changed: bool = False  # that is not what it was at the set-up


class Picture(Struct):
    is_hex: bool
    columns: int
    rows: int
    terrains: list[list[Feature]]  # each mix that a place has or had; the set-up's come first, so keep their looks
    cells: list[Cell]  # in board order
    areas: dict[str, list[str]]
    sides: list[str]
    counters: list[Counter]
    notes: list[str]

    @property
    def stacks(self) -> dict[str, list[Counter]]:
        """What is in each place, topmost first."""
        found: dict[str, list[Counter]] = {}
        for each in sorted(self.counters, key=lambda each: each.is_crossed_out):
            found.setdefault(each.at, []).append(each)
        return found

    @property
    def forces(self) -> list[tuple[str, list[Counter]]]:
        """The counters of each side that has any, and then those of none."""
        sides = [*enumerate(self.sides), (None, "neither side" if self.sides else "")]
        found = ((name, [each for each in self.counters if each.side == side]) for side, name in sides)
        return [each for each in found if each[1]]

    def place_of(self, entity: Entity) -> str:
        """Where a place, a counter or anything that was set up aboard one is; empty if it is not on the board."""
        names = entity.full_name, entity.vehicle and entity.vehicle.name
        found = (each.at for name in names for each in self.counters if each.id == name)
        return next(found, entity.name if entity.kind.name == PLACE.name else "")

    def told(self, counter: Counter) -> str:
        """Such as "C3 (woods), facing north; hull 2". The counter hides its terrain."""
        cell = self.cells[
            bisect_left(self.cells, square_named(counter.at) or (0, 0), key=lambda it: (it.column, it.row))
        ]
        terrain = ", ".join(str(each) for each in self.terrains[cell.terrain] if not each.is_default)
        where = counter.at + (f" ({terrain})" if terrain else "")
        where += f", facing {counter.heading.replace('_', '-')}" if counter.heading else ""
        is_called_a_wreck = any(not re.search(r"\d", each) for each in counter.state[:1])  # as `hull 0` is not
        state = ["out of action"] * (counter.is_crossed_out and not is_called_a_wreck) + counter.state
        return f"{where}; {', '.join(state)}" if state else where


def picture_of(game: Game, state: State | None = None) -> Picture | None:
    """As the game is set up, or as it stands in `state`. None if it has no board."""
    return Surveyor(game).picture(game.state if state is None else state)


def changed_places(game: Game, state: State) -> dict[str, list[str]]:
    """The names of those that play has changed, by what they have come to be."""
    found: dict[str, list[str]] = {}
    world = game.world
    for place in (each for each in world.entities_that_matter(state, game.state) if world.cast.is_place(each)):
        for field in (each for each in place.kind.fields.values() if not world.rulebook.words.is_bookkeeping(each)):
            if (value := world.read(state, place, field)) != world.read(game.state, place, field):
                found.setdefault(_fact(world, field, value), []).append(place.name)
    return found


class Surveyor:
    """Keeps what is the same in every picture of one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.world, self._teller = game, game.world, Teller(game)
        self._terrains: dict[tuple[Feature, ...], int] = {}
        self._tests: dict[str, Function] = {}  # of whether each kind is crossed out

    def picture(self, state: State) -> Picture | None:
        if not (board := self.world.board):
            return None
        if not self._terrains and state is not self.game.state:
            self._cells(board.grid, self.game.state)
        grid, cells, notes = board.grid, self._cells(board.grid, state), list[str]()
        return Picture(
            grid.is_hex,
            grid.columns,
            grid.rows,
            list(map(list, self._terrains)),
            cells,
            {spaced(name): [each.name for each in places] for name, places in grid.areas.items() if places},
            [self._teller.title(each) for each in self.game.scenario.players],
            list(self._counters(state, notes)),
            list(dict.fromkeys(notes)),
        )

    def _cells(self, grid: Grid, state: State) -> list[Cell]:
        layout, terrains = self.world.layout, self._terrains
        fields = [
            each for name, each in self.world.rulebook.kinds[PLACE.name].fields.items() if name not in COORDINATES
        ]
        offsets = [layout.offsets[each] + at for each in fields for at in range(layout.width(each))]
        known: dict[tuple[Any, ...], int] = {}
        cells = []
        for (column, row), place in grid.places.items():
            start = self.world.places[place]
            if (held := tuple([state[start + at] for at in offsets])) not in known:
                known[held] = terrains.setdefault(tuple(self._features(state, place, fields)), len(terrains))
            cells.append(Cell(place.name, column, row, known[held]))
        return cells

    def _features(self, state: State, place: Entity, fields: Sequence[Field]) -> Iterator[Feature]:
        """The first enum is the ground, which every place has. Anything else is a feature only off its default."""
        ground = next((each for each in fields if each.type.present.form == "enum" and each.type != DIRECTION), None)
        for field in sorted(fields, key=lambda each: each is not ground):
            value, type = self.world.read(state, place, field), field.type.present
            is_default = value == self.game.program.defaults[field] and not field.is_required
            if value is None or (is_default and field is not ground):
                continue
            if type.is_numeric:
                yield Feature(spaced(field.name), self.world.show(value, type))
            elif type.is_collection and type.item.form == "enum" and type.item != DIRECTION:
                yield from (Feature(spaced(self.world.show(each, type.item))) for each in value)
            elif field is ground:
                yield Feature(spaced(self.world.show(value, type)), is_default=is_default)
            elif value or type.form != "bool" or not field.is_required:
                yield Feature(_fact(self.world, field, value))

    def _counters(self, state: State, notes: list[str]) -> Iterator[Counter]:
        world, players = self.world, self.game.scenario.players
        for entity, (field, name, label) in self._placed.items():
            at, aboard = world.read(state, entity, field), entity.kind.fields.get("vehicle")
            if at is None or (aboard and aboard.span is None and world.read(state, entity, aboard) is not None):
                continue
            facing = next((each for each in entity.kind.fields.values() if each.type.present == DIRECTION), None)
            direction = world.read(state, entity, facing) if facing and self._has_directions else None
            player = world.players.get(world.places[entity]) or world.players.get(
                world.places[entity.vehicle or entity]
            )
            told = [] if entity.kind.name == "game" else self._state_of(entity, state, facing)
            yield Counter(
                entity.full_name,
                name,
                label,
                next((side for side, each in enumerate(players) if player and each.name == player.name), None),
                world.at[at].name,
                "" if direction is None else DIRECTIONS[direction],
                entity.kind.name == "vehicle",
                self._is_crossed_out(state, entity, notes),
                told,
                bool(told) and state is not self.game.state and told != self._state_of(entity, self.game.state, facing),
            )

    @cached_property
    def _has_directions(self) -> bool:
        """A ruleset's own `Direction` need have nothing to do with the compass."""
        enum = self.world.rulebook.enums.get(DIRECTION.name)
        return enum is not None and enum.span is None

    @cached_property
    def _placed(self) -> dict[Entity, tuple[Field, str, str]]:
        """With the field that says where each is, its name, and its label. Vehicles have first pick of those."""
        found, taken = {}, set[str]()
        entities = (each for each in self.world.entities if each.kind.name != PLACE.name)
        for entity in sorted(entities, key=lambda each: each.kind.name != "vehicle"):
            if field := next((each for each in entity.kind.fields.values() if each.type.present == PLACE), None):
                name = spaced(field.name) if entity.kind.name == "game" else self._teller.name(entity)
                name = name.removeprefix("the ")
                taken.add(label := next(each for each in _labels(name) if each not in taken))
                found[entity] = field, name, label
        return found

    @cached_property
    def _passing(self) -> set[Field]:
        return FieldUse(self.game.program, self.game.scenario.steps).passing

    def _state_of(self, entity: Entity, state: State, facing: Field | None) -> list[str]:
        """Less its heading, which is drawn, and what will be cleared by the end of the turn."""
        untold = [each for each in entity.kind.fields.values() if each is facing or each in self._passing]
        said = {self._teller.field(each, self.world.read(state, entity, each), Names(self.world)) for each in untold}
        told = (each for each in self._teller.state(entity, state) if each not in said)
        return [each if len(each) <= _LONGEST_VALUE else f"{each[:_LONGEST_VALUE]}…" for each in told]

    def _is_crossed_out(self, state: State, entity: Entity, notes: list[str]) -> bool:
        kind = entity.kind.name
        if not (value := self.world.rulebook.routines.get(CROSSED_OUT + kind)):
            return False
        if not self._is_a_test(value, kind):
            notes.append(f"`{value.name}` crosses nothing out: it has to take one {kind}, and give true or false.")
            return False
        if kind not in self._tests:
            self._tests[kind] = self._machine.formula(value.parameters, _call_of(value))
        self._machine.refuel()
        try:
            return bool(self._tests[kind](state, 0, self.world.places[entity]))
        except Failure as failure:
            notes.append(f"`{value.name}({entity.full_name})` has no value: {failure.diagnostics[0].summary}.")
            return False

    def _is_a_test(self, value: Routine, kind: str) -> bool:
        takes = [each.type.present.name for each in value.parameters]
        is_pure = value.sort == "value" and not self.game.program.effects.of_routine(value).rolls
        return is_pure and takes == [kind] and value.result == BOOL

    @cached_property
    def _machine(self) -> Machine:
        return self.game.machine("given", steps_only=False)


def _fact(world: World, field: Field, value: Any) -> str:
    label = world.rulebook.words.label(field)
    if field.type.form == "bool":
        return label if value else f"not {label}"
    words = Names(world).value(value, field.type)
    return f"{label} {words if len(words) <= _LONGEST_VALUE else words[:_LONGEST_VALUE] + '…'}"


def _call_of(value: Routine) -> typed.Expression:
    assert value.span
    (parameter,) = value.parameters
    return typed.Call(value.span, BOOL, value, (typed.LocalRead(value.span, parameter.type, parameter),), (0,))


def _labels(name: str) -> Iterator[str]:
    """Best first. None looks like a place's name, and each letter is one column wide in a terminal."""
    letters = [each for each in name.lower() if each.isalpha() and unicodedata.east_asian_width(each) not in "WF"]
    first, *rest = letters or ["u"]
    number = re.search(r"[0-9]+$", name)
    initials = [word[0] for word in name.lower().split()[1:] if word[0] in rest]
    if number:
        wanted = [first + number[0], *(first + each + number[0] for each in (*initials, *rest))]
    else:
        wanted = [first.upper() + each for each in (*initials[-1:], *rest)] or [first.upper()]
    return chain((each for each in wanted if len(each) <= _LONGEST_LABEL), map(str, count(1)))
