"""Tells a solver what a script asks of a list that may be a pool, so that it settles no more than that.

The script itself then runs unchanged, on one real roll.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.harmless import is_harmless
from cupola.check.model import Field, Local
from cupola.check.types import ANY
from cupola.ir import build, ops
from cupola.ir.build import op
from cupola.ir.lower import expressions, lists, secrets
from cupola.ir.lower.context import Context, weight
from cupola.ir.shapes import changed_locals, free_locals, plain_totals
from cupola.runtime.dice import Purpose

_MOST_FOLLOWED = 3  # calls through which a die is traced
_FACES = ("int", "number", "bool", "enum", "text")


def _has_lazy_pools(context: Context) -> bool:
    return context.options.is_for_solvers and "lazy-pools" in context.options.passes


def may_be_pool(context: Context, items: typed.Expression) -> bool:
    if not _has_lazy_pools(context) or items.type.form != "list":
        return False
    if isinstance(items, typed.Comprehension):
        return isinstance(items.item, typed.Chance) or may_be_pool(context, items.sources[0].items)
    is_settled = isinstance(items, typed.ConstantRead) or (
        isinstance(items, typed.Operation) and items.name != "present"
    )
    return not is_settled and items.type.item.present.form in _FACES


def question(pool: ops.Expression, name: str, detail: ops.Expression) -> ops.Expression:
    return op(pool.type, "asked", pool, build.given(name), detail)


def asked(
    context: Context, items: typed.Expression, value: ops.Expression, name: str, detail: ops.Expression
) -> ops.Expression:
    return question(value, name, detail) if may_be_pool(context, items) else value


def as_pool(context: Context, node: typed.Comprehension) -> ops.Expression | None:
    return (_picks(context, node) or _mapped(context, node)) if _has_lazy_pools(context) else None


def _picks(context: Context, node: typed.Comprehension) -> ops.Expression | None:
    """`[pick(faces) for i in 1..20]` as one request, if it is the same die each time."""
    (source, *more), item = node.sources, node.item
    if more or source.conditions or context.options.answers:  # a history may end among those dice
        return None
    if isinstance(item, typed.Pick) and item.type.present.form in _FACES:
        faces = item.items
    elif isinstance(item, typed.Dice) and 1 in plain_totals(item):
        faces = typed.Operation(item.span, node.type, "..", (item.count, item.sides))
    else:
        return None
    varies = any(isinstance(each, typed.LocalRead) and each.local is source.variable for each in typed.walk(faces))
    if varies or not (isinstance(item, typed.Dice) or is_harmless(faces)):
        return None
    turns = op(ANY, "walk", lists.sequence(context, source.items), build.whole(weight(item)), span=source.span)
    throw = op(ANY, "picks", op(ANY, "count", turns), lists.sequence(context, faces), span=item.span)
    return secrets.not_in_secret(context, ops.Roll(node.type, "picks", throw, Purpose(item.span, context.rule)))


def _mapped(context: Context, node: typed.Comprehension) -> ops.Expression | None:
    """A comprehension that makes another pool of a pool."""
    source, *more = node.sources
    if more or node.type.item.present.is_collection or not may_be_pool(context, source.items):
        return None
    parts = *source.conditions, node.item
    footprint = context.effects.of(parts)
    if footprint.branches or footprint.writes or any(isinstance(each, typed.Usual) for each in typed.walk(parts)):
        return None

    def one_or_none(inner: Context) -> ops.Expression:
        *tests, item = (expressions.value(inner, each) for each in parts)
        return ops.Conditional(ANY, build.all_of(tests), build.listed([item]), build.EMPTY)

    each, cost = _closure(context, source.variable, parts, one_or_none), build.whole(weight(*parts))
    return op(node.type, "mapped", expressions.value(context, source.items), each, cost, span=source.span)


def in_turn(context: Context, items: typed.Expression, die: Local, *body: Any) -> ops.Expression:
    """What a loop goes through. If it only compares each die, rolls that compare alike are one."""
    value = lists.sequence(context, items)
    if not may_be_pool(context, items):
        return value
    tests = _comparisons(die, die, body, context.effects.of(body).writes, context.effects, None)
    if tests is None:
        return value
    results = _closure(context, die, tuple(tests), lambda inner: build.listed(expressions.values(inner, tests)))
    return question(value, "in turn", results)


def _closure(
    context: Context, die: Local, parts: tuple[typed.Expression, ...], lower: Callable[[Context], ops.Expression]
) -> ops.Expression:
    captured = [each for each in free_locals(parts) if each is not die]

    def define(inner: Context) -> ops.Definition:
        return ops.Definition(inner.parameters([*captured, die]), [ops.Return(lower(inner))])

    function = context.module.function(define, die.span, False, context.rule, context.world)
    return ops.Closure(ANY, function, list(context.parameters(captured)))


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
