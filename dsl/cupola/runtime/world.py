"""Where each field of each entity lives in a state, and how values are shown.

A state is a flat list. An entity is the index of its first slot, an enum member is its position, and
lists and sets are tuples, so states are cheap to copy, hash and compare.
"""

import json
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from cupola.check.entities import SetUp
from cupola.check.model import ENGINE_FIELDS, Entity, Field, Kind, Local, Player, Routine, Rulebook
from cupola.check.scope import Cast
from cupola.check.types import Type
from cupola.diagnostics import limits
from cupola.runtime.board import Board

State = list[Any]
Plain = bool | int | str | None

_MOST_FLAGS = 64
_LIKE_MORE = re.compile(r'^"|[][,]')


def _stored(kind: Kind) -> list[Field]:
    return [*kind.fields.values(), *(ENGINE_FIELDS if kind.name == "game" else ())]


class Layout:
    """Each field's place within its entity. A map, or a set of a small enum, takes one slot for each member, so
    that asking about one member reads nothing about the others."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.offsets: dict[Field, int] = {}
        self.flags: dict[Field, int] = {}
        self.maps: dict[Field, int] = {}
        self.sizes: dict[str, int] = {}
        self.defaults: dict[Local, Any] = {}  # of the parameters of actions
        for kind in rulebook.kinds.values():
            size = 0
            for field in _stored(kind):
                enum = rulebook.enums.get(field.type.item.name) if field.type.form == "set" else None
                if enum and 0 < len(enum.members) <= _MOST_FLAGS:
                    self.flags[field] = len(enum.members)
                if field.type.key:
                    self.maps[field] = len(rulebook.enums[field.type.key].members)
                self.offsets[field] = size
                size += self.width(field)
            self.sizes[kind.name] = max(size, 1)

    def width(self, field: Field) -> int:
        return self.flags.get(field) or self.maps.get(field, 1)


class World:
    """The entities of one game."""

    def __init__(self, rulebook: Rulebook, layout: Layout, set_up: SetUp | None = None) -> None:
        self.rulebook = rulebook
        self.layout = layout
        self.cast = set_up.cast if set_up else Cast([])
        self.entities = [set_up.game, *set_up.cast.entities] if set_up else []
        self.places: dict[Entity, int] = {}
        self.size = 0
        every: dict[str, list[int]] = {kind: [] for kind in rulebook.kinds}
        for entity in self.entities:
            self.places[entity] = self.size
            every[entity.kind.name].append(self.size)
            self.size += layout.sizes[entity.kind.name]
        self.every = {kind: tuple(places) for kind, places in every.items()}
        self.at = {place: entity for entity, place in self.places.items()}
        # The player behind each entity that has one, and behind each value that stands for a player.
        self.players: dict[int, Player] = {}
        self.seat(list(self.cast.players.values()))
        self.board = Board(self.cast.grid, self.places) if self.cast.grid else None
        vehicles = len(self.every["vehicle"]) if self.players else 0
        self.operations = limits.operations_for(vehicles, len(self.board.points) if self.board else 0)
        self.defaults = layout.defaults
        self.calls_written: dict[Any, str] = {}  # the same options come up at decision after decision
        self.texts_made: dict[str, tuple[tuple[Type, ...], tuple[Any, ...]]] = {}  # their parts, for retelling
        self.assumed: dict[int, frozenset[str]] = {}  # the assumptions behind a slot's first value

    def seat(self, players: Sequence[Player]) -> None:
        self.players = {player.value: player for player in players}
        self.players |= {self.places[entity]: player for player in players for entity in player.controls}

    def slot(self, entity: Entity, field: Field) -> int:
        return self.places[entity] + self.layout.offsets[field]

    def slots(self) -> Iterator[tuple[int, Entity, Field]]:
        for entity in self.entities:
            for field in _stored(entity.kind):
                for member in range(self.layout.width(field)):
                    yield self.slot(entity, field) + member, entity, field

    def entities_that_matter(self, state: State, since: State) -> Iterator[Entity]:
        """All but the places of a board that are the same in both states."""
        for entity, first in self.places.items():
            own = slice(first, first + self.layout.sizes[entity.kind.name])
            if not self.cast.is_place(entity) or state[own] != since[own]:
                yield entity

    def read(self, state: Sequence[Any], entity: Entity, field: Field) -> Any:
        slot = self.slot(entity, field)
        if field in self.layout.flags:
            return tuple(member for member in range(self.layout.flags[field]) if state[slot + member])
        return tuple(state[slot : slot + self.layout.maps[field]]) if field in self.layout.maps else state[slot]

    def write(self, state: State, entity: Entity, field: Field, value: Any) -> None:
        """Set a stored field. Call `derive` once a `vehicle` has been set."""
        slot = self.slot(entity, field)
        if field in self.layout.flags:
            flags = self.layout.flags[field]
            state[slot : slot + flags] = [member in value for member in range(flags)]
        elif field in self.layout.maps:
            state[slot : slot + len(value)] = value
        else:
            state[slot] = value

    def derive(self, state: State) -> None:
        """Work out each vehicle's `occupants` and `weapons`."""
        for field in self.rulebook.kinds["vehicle"].fields.values():
            if field.is_derived:
                kind = field.type.item.name
                offset = self.layout.offsets[self.rulebook.kinds[kind].fields["vehicle"]]
                carried: dict[int | None, list[int]] = {}
                for each in self.every[kind]:
                    carried.setdefault(state[each + offset], []).append(each)
                for vehicle in self.every["vehicle"]:
                    state[vehicle + self.layout.offsets[field]] = tuple(carried.get(vehicle, ()))

    def combinations(self, parameters: Sequence[Local]) -> Iterator[tuple[int, ...]]:
        return product(*(self.every[each.type.name] for each in parameters))

    def name_of(self, entity: Entity) -> str:
        return self.cast.short_name(entity) if entity.vehicle else entity.name

    def show(self, value: Any, type: Type, in_full: bool = False) -> str:
        """A value as a designer would write it. `in_full` writes `tank.ann` even where `ann` is unique."""
        type = type.present
        if value is None:
            return "none"
        if type.is_collection:
            return f"[{', '.join(self.show(item, type.item, in_full) for item in value)}]"
        if type.key:
            figures = (f"{name}: {self.show(each, type.item, in_full)}" for name, each in self.by_member(value, type))
            return f"{{{', '.join(figures)}}}"
        if type.form == "enum":
            return self.rulebook.enums[type.name].names[int(value)]
        if type.form == "player":
            return self.players[value].name
        if type.form == "kind":
            return self.at[value].full_name if in_full else self.name_of(self.at[value])
        return str(value).lower() if type.form == "bool" else str(value)

    def by_member(self, figures: Sequence[Any], type: Type) -> Iterator[tuple[str, Any]]:
        return zip(self.rulebook.enums[type.present.key].names, figures, strict=True)

    def field_text(self, entity: int, field: Field, member: int | None = None) -> str:
        """Such as `tank.hull`, or `tank.armor[rear]`."""
        part = f"[{self.rulebook.enums[field.type.key].names[member]}]" if field.type.key and member is not None else ""
        return f"{self.name_of(self.at[entity])}.{field.name}{part}"

    def call_text(self, routine: Routine, arguments: Sequence[Any], in_full: bool = False) -> str:
        shown = (self.show(a, p.type, in_full) for a, p in zip(arguments, routine.parameters, strict=False))
        return f"{routine.name}({', '.join(shown)})"

    def outcome(self, value: Any, type: Type) -> str:
        """A watched value as text. A list is written without its brackets."""
        if isinstance(value, str) and not (value == "none" and type.form == "?") and not value.startswith('"'):
            return value
        shown = self.item(value, type)
        is_none_alone = shown == "[none]" and type.form == "?"
        return shown[1:-1] if isinstance(value, tuple) and not (is_none_alone or type.present.key) else shown

    def item(self, value: Any, type: Type) -> str:
        """A part of an outcome. A text that could be taken for something else stands in quotes."""
        if isinstance(value, tuple) and type.present.key:
            figures = (f"{name}: {self.item(each, type.present.item)}" for name, each in self.by_member(value, type))
            return f"{{{', '.join(figures)}}}"
        if isinstance(value, tuple):
            return f"[{', '.join(self.item(item, type.present.item) for item in value)}]"
        if isinstance(value, str) and (not value or _LIKE_MORE.search(value) or (value == "none" and type.form == "?")):
            return quoted(value)
        return self.show(value, type, in_full=True)

    def plain(self, value: Any, type: Type) -> Plain:
        """A value for JSON: fractions, lists, members and entities are texts."""
        if value is None or type.present.form == "bool":
            return None if value is None else bool(value)
        if (
            isinstance(value, int | Fraction)
            and type.present.form in ("int", "number", "dice")
            and value.denominator == 1
        ):
            return int(value)
        return value if isinstance(value, str) else self.outcome(value, type)


def rank(value: Any) -> tuple[int, Any]:
    """Sorts the values of any one type, with `none` first."""
    if isinstance(value, tuple):
        return 3, tuple(map(rank, value))
    return (0, 0) if value is None else (2 if isinstance(value, str) else 1, value)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
