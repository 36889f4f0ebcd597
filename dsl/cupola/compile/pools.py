"""Tells a solver what a script asks of a list that may be a pool, so that it settles no more than that.

The script itself then runs unchanged, on one real roll.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.harmless import is_harmless
from cupola.check.model import Field, Local
from cupola.compile import python as py
from cupola.compile.rolls import Rolls
from cupola.compile.shapes import changed_locals
from cupola.compile.writer import weight

_MOST_FOLLOWED = 3  # calls through which a die is traced


class Pools(Rolls):
    def may_be_pool(self, items: typed.Expression) -> bool:
        if self.options.dice != "every" or "lazy-pools" not in self.options.passes or items.type.form != "list":
            return False
        if isinstance(items, typed.Comprehension):
            return isinstance(items.item, typed.Chance) or self.may_be_pool(items.sources[0].items)
        is_settled = isinstance(items, typed.ConstantRead) or (
            isinstance(items, typed.Operation) and items.name != "present"
        )
        return not is_settled and items.type.item.present.form in ("int", "number", "bool", "enum", "text")

    def asked(self, items: typed.Expression, value: py.Expr, question: str, detail: py.Expr = py.NONE) -> py.Expr:
        if not self.may_be_pool(items):
            return value
        asked = py.call("asked", value, py.constant(question), detail)
        if py.is_settled(value) and py.is_settled(detail):  # most lists are real ones, which need no call
            return py.choice(py.compare(py.call("type", value), "is", py.name("tuple")), value, asked)
        return asked

    def mapped(self, node: typed.Comprehension) -> py.Expr | None:
        """A comprehension that makes another pool of a pool."""
        source, *more = node.sources
        if more or node.type.item.present.is_collection or not self.may_be_pool(source.items):
            return None
        footprint = self.effects.of(source.conditions, node.item)
        inner = sum(isinstance(each, typed.ItemSource) for each in typed.walk(source.conditions, node.item))
        if footprint.branches or footprint.writes or inner > _MOST_FOLLOWED:  # each is written twice if this gives up
            return None
        with self.unnamed():
            parts = [self.later(each) for each in (*source.conditions, node.item)]
        if any(lead_up for lead_up, _ in parts):
            return None
        *tests, item = (value for _, value in parts)
        made = py.choice(py.logic("and", tests), py.group([item]), py.group([])) if tests else py.group([item])
        each, cost = py.formula(self.local(source.variable), made), py.constant(weight(source.conditions, node.item))
        return py.call("mapped", self.value(source.items), each, cost, self.keep(source.span))

    def in_turn(self, items: typed.Expression, die: Local, *body: Any) -> py.Expr:
        """What a loop goes through. If it only compares each die, rolls that compare alike are one."""
        value = self.sequence(items)
        if not self.may_be_pool(items):
            return value
        tests = _comparisons(die, die, body, self.effects.of(body).writes, self.effects, None)
        if tests is None:
            return value
        with self.unnamed():
            parts = [self.later(test) for test in tests]
        if any(lead_up for lead_up, _ in parts):
            return value
        return self.asked(items, value, "in turn", py.formula(self.local(die), py.group([test for _, test in parts])))


def _comparisons(
    die: Local,
    name: Local,
    body: Any,
    written: set[Field],
    effects: Effects,
    given: Mapping[Local, typed.Expression] | None,
    depth: int = 0,
) -> list[typed.Expression] | None:
    """Each comparison of `die` with something that is the same all through the loop, in the loop's own terms.
    None if it has any other use. In a callee it goes by `name`, and `given` has the steady arguments."""
    nodes = list(typed.walk(body))
    changing = changed_locals(body) | {
        node.variable for node in nodes if isinstance(node, typed.For | typed.ItemSource)
    }

    def is_die(node: typed.Node) -> bool:
        return isinstance(node, typed.LocalRead) and node.local is name

    def steady(value: typed.Expression) -> typed.Expression | None:
        if given is not None and isinstance(value, typed.LocalRead):
            return None if value.local in changing else given.get(value.local)
        for node in typed.walk(value):
            if isinstance(node, typed.LocalRead) and (given is not None or node.local in (name, *changing)):
                return None
            if isinstance(node, typed.FieldRead) and node.field in written:
                return None
        return value if is_harmless(value) else None

    tests: list[typed.Expression] = []
    understood: set[typed.Node] = set()
    for node in nodes:
        if isinstance(node, typed.Comparison) and any(map(is_die, node.operands)):
            sides = [
                typed.LocalRead(each.span, each.type, die) if is_die(each) else steady(each) for each in node.operands
            ]
            if None not in sides:
                tests.append(replace(node, operands=tuple(sides)))
                understood.update(node.operands)
        elif isinstance(node, typed.Call) and any(map(is_die, node.arguments)):
            routine = node.routine
            if routine.hooks or routine.table or routine.sort == "action" or depth == _MOST_FOLLOWED:
                return None
            passed = {routine.parameters[at]: each for at, each in zip(node.positions, node.arguments, strict=True)}
            known = {parameter: value for parameter, each in passed.items() if (value := steady(each))}
            for parameter in (parameter for parameter, each in passed.items() if is_die(each)):
                if (inner := _comparisons(die, parameter, routine.body, written, effects, known, depth + 1)) is None:
                    return None
                tests += inner
                understood.add(passed[parameter])
    return tests if understood.issuperset(node for node in nodes if is_die(node)) else None
