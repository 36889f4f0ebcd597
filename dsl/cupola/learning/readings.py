"""Expressions that could tell the network something, and how one of any type becomes categories and numbers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Field
from cupola.check.types import ANY, BOOL, INT, TEXT, Type
from cupola.ir import build, ops
from cupola.ir.build import compare, given, op
from cupola.learning.groups import Groups
from cupola.ruleset.schema import CARRIED_UNDER

_MOST_TEXTS = 24
_FEWEST_ITEMS_READ, _MOST_ITEMS_READ = 6, 100  # of a list, by their places or by what they are


class Reading(Struct, eq=False):
    name: str
    type: Type
    expression: ops.Expression
    reads: frozenset[Field] = frozenset()
    needs: int = 0  # the bits of the roles that it looks at
    owner: str = ""  # the name of the entity whose place it is, or else its own
    categories: int = 0  # once it is flattened; 0 for a number
    example: Any = None  # of a list, as it was set up

    def derived(self, suffix: str, type: Type, expression: ops.Expression, categories: int = 0) -> "Reading":
        return replace(self, name=self.name + suffix, type=type, expression=expression, categories=categories)

    @property
    def present(self) -> ops.Expression:
        """It fails on `none`, which the network is then told."""
        return op(self.type.present, "present", self.expression) if self.type.form == "?" else self.expression


def looked_up(table: Mapping[int, object], entity: ops.Expression, type: Type = INT) -> ops.Expression:
    return build.item(given(dict(table)), entity, type)


class Readings:
    def __init__(self, groups: Groups) -> None:
        self.groups, self.world = groups, groups.world

    def field(self, entity: Reading, field: Field, member: int = 0, type: Type | None = None) -> Reading:
        slot = build.offset(entity.present, self.world.layout.offsets[field] + member)
        type, suffix = (type, f".{field.name}[{member}]") if type else (field.type, f".{field.name}")
        return replace(entity.derived(suffix, type, ops.Load(type, field, slot)), reads=entity.reads | {field})

    def slots(self, entity: Reading, field: Field) -> Iterator[Reading]:
        layout = self.world.layout
        if field in layout.flags or field in layout.maps:
            type = BOOL if field in layout.flags else field.type.present.item
            yield from (self.field(entity, field, member, type) for member in range(layout.width(field)))
        elif field.type.present.form == "kind" and field.type.present != PLACE:
            yield self._own_or_which(entity, self.field(entity, field))
        elif field.type.present.is_collection and field.type.present.item.name not in CARRIED_UNDER:
            owners, state = self.world.every[entity.type.present.name], self.groups.game.state
            lists = (self.world.read(state, self.world.at[each], field) or () for each in owners)
            yield replace(self.field(entity, field), example=max(lists, key=len, default=()))
        else:
            yield self.field(entity, field)

    def _own_or_which(self, entity: Reading, other: Reading) -> Reading:
        """To be in one's own vehicle is the same thing for everybody."""
        which = next(self.flattened(other))
        is_own = compare(other.present, "==", looked_up(self.groups.root, entity.present))
        either = ops.Conditional(INT, is_own, given(which.categories), which.expression)
        return other.derived("", ANY, either, which.categories + 1)

    def place_of(self, entity: Reading) -> Reading | None:
        fields = self.world.rulebook.kinds[entity.type.present.name].fields.values()
        return next((self.field(entity, each) for each in fields if each.type == PLACE), None)

    def identity(self, entity: Reading, told_apart: Mapping[int, object]) -> Reading:
        every = self.world.every[entity.type.present.name]
        numbers = {mark: at for at, mark in enumerate(dict.fromkeys(told_apart[each] for each in every))}
        table = {each: numbers[told_apart[each]] for each in every}
        return entity.derived("", entity.type.present, looked_up(table, entity.present), max(len(numbers), 1))

    def flattened(self, reading: Reading) -> Iterator[Reading]:
        held = reading.type.present
        if reading.categories or held.is_numeric:
            yield reading
        elif held.form in ("bool", "enum"):
            yield replace(reading, categories=2 if held == BOOL else len(self.world.rulebook.enums[held.name].members))
        elif held.form == "kind":
            yield self.identity(reading, self.world.at)
        elif held == TEXT:
            tests = (compare(reading.expression, "==", ops.Constant(TEXT, each)) for each in self._texts)
            yield from (reading.derived(f" is {at}", BOOL, each, 2) for at, each in enumerate(tests))
        elif held.is_collection:
            yield from self._of_a_list(reading, reading.present, held.item)

    def _of_a_list(self, reading: Reading, items: ops.Expression, item: Type) -> Iterator[Reading]:
        yield reading.derived(" count", INT, op(INT, "count", items))
        if item.is_numeric:
            yield reading.derived(" total", item, op(item, "total", items))
        example = reading.example or ()
        fewest = _FEWEST_ITEMS_READ if item.present.is_numeric or item.present.form in ("bool", "enum") else 0
        for at in range(min(max(len(example), fewest), _MOST_ITEMS_READ)):
            one = reading.derived(f"[{at + 1}]", item, op(item, "index", items, given(at + 1)))
            yield from self.flattened(replace(one, example=example[at] if example[at:] else None))
        members = self._members(item)
        for at, member in enumerate(members if len(members) <= _MOST_ITEMS_READ else ()):
            each = ops.Variable(item)
            source = ops.Source(each, items, [compare(each, "==", given(member))])
            yield reading.derived(f" has {at}", INT, ops.Fold(INT, "count", each, [source]))

    def _members(self, item: Type) -> Sequence[int]:
        """Those who are carried tell for themselves where they are."""
        if item.form == "enum":
            return range(len(self.world.rulebook.enums[item.name].members))
        return self.world.every[item.name] if item.form == "kind" and item.name not in CARRIED_UNDER else ()

    @cached_property
    def _texts(self) -> list[str]:
        """Those that the rules compare something with."""
        routines = self.world.rulebook.routines.values()
        hooks = [(hook.when, hook.value, hook.body) for each in routines for hook in each.hooks]
        nodes = typed.walk(self.groups.game.scenario.steps, *(each.body for each in routines), *hooks)
        sides = typed.walk(*(each.operands for each in nodes if isinstance(each, typed.Comparison)))
        texts = {each.value for each in sides if isinstance(each, typed.Literal) and isinstance(each.value, str)}
        return sorted(texts)[:_MOST_TEXTS]
