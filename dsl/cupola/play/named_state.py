"""A state written in names, which outlive the slots and positions of any one set of rules."""

import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

from cupola.backend.python.machine import calculator
from cupola.check.expressions import check
from cupola.check.model import Entity, Field, Rulebook
from cupola.check.operands import require
from cupola.check.scope import Context, Scope
from cupola.check.types import DICE, Type
from cupola.diagnostics import Diagnostics, limits
from cupola.diagnostics.wording import nearest
from cupola.game.setup import Game
from cupola.ruleset.nodes import Scalar
from cupola.runtime.failure import Failure
from cupola.runtime.world import State, World
from cupola.syntax.parser import parse_expression

NamedState = dict[str, dict[str, Any]]

_FRACTION = re.compile(r"-?\d{1,1300}(/0*[1-9]\d{0,1300}|\.\d{1,1300})?")


class Misfit(Struct):
    """A saved value, or some items of one, that the rules in force have no place for."""

    entity: str
    field: str
    reason: str
    meant: str | None = None  # the name that it may be a slip for
    items: list[Any] = []  # where the rest of a list or set does fit

    @property
    def key(self) -> str:
        return f"{self.entity}.{self.field}"


class _NoPlace(Exception):
    def __init__(self, reason: str, name: str = "", choices: Iterable[str] = ()) -> None:
        self.reason = reason
        self.meant = nearest(name, choices)


def stored_fields(world: World) -> Iterator[tuple[Entity, Field]]:
    return ((each, field) for each in world.entities for field in each.kind.fields.values() if not field.is_derived)


def to_names(world: World, slots: State, since: State | None = None) -> NamedState:
    """With `since`, a board's places have only the fields that differ from that state."""
    named: NamedState = {}
    for entity in world.entities if since is None else world.entities_that_matter(slots, since):
        fields = [each for each in entity.kind.fields.values() if not each.is_derived]
        if since is not None and world.cast.is_place(entity):
            fields = [each for each in fields if world.read(slots, entity, each) != world.read(since, entity, each)]
        named[entity.full_name] = {it.name: _named(world.read(slots, entity, it), it.type, world) for it in fields}
    return named


def as_set_up(game: Game) -> NamedState:
    """Less the board, which a save holds only where it has changed."""
    return to_names(game.world, game.state, game.state)


def value_at_set_up(game: Game, key: str) -> Any:
    """Of a field of a place, by a key such as `C3.smoke`. `...` for any other key."""
    (name, _, field_name), world = key.rpartition("."), game.world
    place = next(filter(world.cast.is_place, world.cast.named.get(name, ())), None)
    field = place.kind.fields.get(field_name) if place else None
    return _named(world.read(game.state, place, field), field.type, world) if place and field else ...


def changed(state: NamedState, values: dict[str, Any]) -> NamedState:
    """`values` are by keys such as `tank.hull`."""
    result = dict(state)
    for key, value in values.items():
        name, _, field = key.rpartition(".")
        result[name] = {**result.get(name, {}), field: value}
    return result


def advanced(state: NamedState, values: dict[str, Any], game: Game) -> NamedState:
    """As `changed`, but a place that is again as it was set up drops out."""
    result = changed(state, values)
    for key in (key for key, value in values.items() if value == value_at_set_up(game, key)):
        name, _, field = key.rpartition(".")
        del result[name][field]
        if not result[name]:
            del result[name]
    return result


def laid_over(state: NamedState, beneath: NamedState) -> NamedState:
    return {name: beneath.get(name, {}) | state.get(name, {}) for name in beneath | state}


def figures(state: NamedState) -> Iterator[tuple[str, Any]]:
    """By keys such as `tank.hull` and `tank.armor[front]`."""
    for name, fields in state.items():
        for field, value in fields.items():
            if isinstance(value, dict):
                yield from ((f"{name}.{field}[{member}]", each) for member, each in value.items())
            else:
                yield f"{name}.{field}", value


def shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def _named(value: Any, type: Type, world: World) -> Any:
    if value is not None and type.present.is_collection:
        return [_named(item, type.present.item, world) for item in value]
    if value is not None and type.present.key:
        return {name: _named(each, type.present.item, world) for name, each in world.by_member(value, type)}
    return world.plain(value, type)


def from_names(game: Game, named: NamedState) -> tuple[State, list[Misfit]]:
    """What is not named, or does not fit, is left as the game's set-up has it."""
    reader, slots, misfits = _Reader(game), list(game.state), []
    for name, fields in named.items():
        for field, value in fields.items():
            try:
                misfits += reader.place(slots, name, field, value)
            except _NoPlace as fault:
                misfits.append(Misfit(name, field, fault.reason, fault.meant))
    game.world.derive(slots)
    return slots, misfits


class _Reader:
    def __init__(self, game: Game) -> None:
        self.program = game.program
        self.world = world = game.world
        self.entities = {entity.full_name: entity for entity in world.entities}

    def place(self, slots: State, name: str, field_name: str, saved: Any) -> list[Misfit]:
        entity = self.entity(name)
        field = entity.kind.fields.get(field_name)
        if field is None or field.is_derived:
            stored = [each.name for each in entity.kind.fields.values() if not each.is_derived]
            raise _NoPlace(f"there is no field `{field_name}`", field_name, stored)
        faults: list[tuple[Any, _NoPlace]] = []
        if isinstance(saved, list) and field.type.present.is_collection:
            kept = []
            for item in saved:
                try:
                    self.value(item, field.type.present.item)
                    kept.append(item)
                except _NoPlace as fault:
                    faults.append((item, fault))
            saved = kept
        before = self.world.read(slots, entity, field)
        if isinstance(saved, dict) and field.type.present.key and before is not None:
            # A house rule may have added members to the enum since, or taken its own away.
            figures = _named(before, field.type, self.world)
            strays = [each for each in saved if each not in figures]
            faults += (
                (each, _NoPlace(f"`{field.type.present.key}` has no member `{each}`", each, figures)) for each in strays
            )
            saved = {each: saved.get(each, figure) for each, figure in figures.items()}
        self.world.write(slots, entity, field, self.value(saved, field.type))
        if not faults:
            return []
        reasons = " and ".join(dict.fromkeys(fault.reason for _, fault in faults))
        return [Misfit(name, field_name, reasons, faults[0][1].meant, [item for item, _ in faults])]

    def entity(self, name: str) -> Entity:
        if name not in self.entities:
            known = (full for full, each in self.entities.items() if not self.world.cast.is_place(each))
            raise _NoPlace(f"the game has no `{name}`", name, known)
        return self.entities[name]

    def dice(self, text: str) -> Any:
        """As a script writes them, or None."""
        context = Context(Rulebook(self.world.rulebook.merged), Diagnostics(is_heard=False), check)
        written = parse_expression(Scalar.typed("", text).snippet, context.diagnostics)
        figure = require(written, DICE, Scope(context, constant="a save"), "")
        try:
            return None if context.diagnostics.error_count else calculator(self.program).evaluate(figure, [])
        except Failure:
            return None

    def value(self, saved: Any, wanted: Type) -> Any:
        held = wanted.present
        if saved is None and wanted.form == "?":
            return None
        if isinstance(saved, list) and held.is_collection:
            if len(saved) > limits.ITEMS:
                raise _NoPlace(f"it is past the limit of {limits.ITEMS:,} items")
            items = [self.value(item, held.item) for item in saved]
            return tuple(sorted(set(items)) if held.form == "set" else items)
        if isinstance(saved, dict) and held.key and saved.keys() == self.world.rulebook.enums[held.key].members.keys():
            return tuple(self.value(saved[name], held.item) for name in self.world.rulebook.enums[held.key].names)
        if (held.form, type(saved)) in (("bool", bool), ("text", str)):
            return saved
        if held.is_numeric and not isinstance(saved, bool) and _FRACTION.fullmatch(str(saved)):
            number = Fraction(str(saved))
            if number.denominator == 1 or held.form == "number":
                return int(number) if number.denominator == 1 else number
        if held.form == "dice" and type(saved) in (int, str) and (figure := self.dice(str(saved))) is not None:
            return figure
        if isinstance(saved, str) and held.form == "enum":
            members = self.world.rulebook.enums[held.name].members
            if saved not in members:
                raise _NoPlace(f"`{held.name}` has no member `{saved}`", saved, members)
            return members[saved].index
        if isinstance(saved, str) and held.form == "kind" and self.entity(saved).kind.name == held.name:
            return self.world.places[self.entities[saved]]
        raise _NoPlace(f"`{json.dumps(saved, ensure_ascii=False)[:60]}` is not {wanted.described}")
