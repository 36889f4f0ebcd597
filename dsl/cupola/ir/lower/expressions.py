"""Lowers expressions."""

from collections.abc import Sequence
from itertools import groupby

from cupola.check import typed
from cupola.check.harmless import is_harmless, is_small
from cupola.check.types import ANY, BOOL, INT
from cupola.ir import build, ops
from cupola.ir.build import after, given, kept, op
from cupola.ir.lower import chances, decisions, fields, lists, pools, searches, statements, steps
from cupola.ir.lower.context import Context
from cupola.ir.shapes import only_rolls

_SUMMARIES = ("count", "sum", "any", "all", "first", "as_set")
_CANNOT_FAIL = ("not", "negate", "floor", "ceil", "abs", "min", "max", "allied")
_RENAMED = {"/": "divide", "%": "remainder"}


def value(context: Context, node: typed.Expression) -> ops.Expression:
    match node:
        case typed.LocalRead() | typed.Again():
            return context.variable(node.local)
        case typed.Literal():
            return ops.Constant(node.type, node.value)
        case typed.FieldRead():
            owner, *member = values(context, [node.owner, *filter(None, [node.member])])
            place = build.offset(owner, member[0]) if member else owner
            return fields.read(context, node, fields.slot_to_read(context, node.field, place))
        case typed.Operation():
            return _operation(context, node)
        case typed.Comparison():
            return _comparison(context, node)
        case typed.Call():
            return _call(context, node)
        case typed.Logic():
            return _logic(context, node)
        case typed.Kept():
            variable = context.variable(node.local)
            return after([ops.Assign(variable, value(context, node.value))], variable)
        case typed.EntityRead():
            return ops.Constant(node.type, context.slot_of(node.entity))
        case typed.Entities():
            return ops.Constant(node.type, tuple(map(context.slot_of, node.entities)))
        case typed.Search():
            return searches.call(context, node)
        case typed.Geometry():
            operands = [op(each.type, "exact", each) for each in values(context, node.operands)]
            return ops.Op(node.type, "line" if node.name == "between" else node.name, operands, node.span)
        case typed.GameRead():
            return ops.Constant(node.type, 0)
        case typed.ConstantRead():
            return _constant(context, node)
        case typed.Every():
            return op(node.type, "every", given(node.kind.name))
        case typed.Conditional():
            parts = (value(context, each) for each in (node.condition, node.then, node.otherwise))
            return ops.Conditional(node.type, *parts)
        case typed.Comprehension():
            return lists.comprehension(context, node)
        case typed.Dice():
            return chances.dice(context, node)
        case typed.Unrolled():
            return op(node.type, "unrolled", chances.throw(context, node))
        case typed.Roll():
            return chances.figure(context, node)
        case typed.Pick():
            return chances.pick(context, node)
        case typed.Draw():
            return after(statements.block(context, node.steps), value(context, node.card))
        case typed.Choose():
            return decisions.choose(context, node)
        case typed.Act():
            return decisions.act(context, node)
        case typed.Can():
            body: ops.Block = []
            is_allowed = can(context, node.call, arguments(context, node.call, body), body)
            return after(body, is_allowed)
        case typed.Usual():
            return _usual(context, node)
    raise AssertionError(f"unchecked expression: {node}")


def values(context: Context, nodes: Sequence[typed.Expression]) -> list[ops.Expression]:
    if not (context.is_stepwise and context.world):
        return [value(context, node) for node in nodes]
    # A game may add up its vehicles one by one, by name.
    return [
        after(context.make_way(node.span) if at and _names_a_figure(node) else [], value(context, node))
        for at, node in enumerate(nodes)
    ]


def _names_a_figure(node: typed.Expression) -> bool:
    return node.type.present.form != "kind" and any(isinstance(each, typed.EntityRead) for each in typed.walk(node))


def _constant(context: Context, node: typed.ConstantRead) -> ops.Expression:
    result: ops.Expression = ops.Constant(node.type, context.program.constants[node.constant])
    if probe := context.probe("constant", node.constant, node.span):
        result = op(node.type, "noted", given(probe), build.depth(), result)
    if (probe := context.probe("assumed")) and (assumptions := context.program.assumptions_in(node)):
        result = op(node.type, "note_assumed", given(probe), build.depth(), given(assumptions), result)
    return result


# Conditions


def _logic(context: Context, node: typed.Logic) -> ops.Expression:
    operands = _steady_first(context, node.operands)
    # A later link of a chain may not be reached, but what it would keep has to have a value to be passed on.
    is_chain = any(
        isinstance(each, typed.Comparison) and isinstance(each.operands[0], typed.Again) for each in operands
    )
    unsure = [each.local for each in typed.walk(node.operands[1:]) if isinstance(each, typed.Kept)] if is_chain else []
    start: ops.Block = [ops.Assign(context.variable(each), build.NOTHING) for each in unsure]
    return after(start, ops.Logic(BOOL, node.operator, values(context, operands)))


def _steady_first(context: Context, operands: Sequence[typed.Expression]) -> list[typed.Expression]:
    """Among neighbours that can neither fail nor roll, order makes no difference to the result.
    Those that never change go first, so that fewer fields are read and more states merge."""
    frozen = context.options.frozen
    if not frozen:
        return list(operands)

    def may_change(operand: typed.Expression) -> bool:
        return not frozen.issuperset(node.field for node in typed.walk(operand) if isinstance(node, typed.FieldRead))

    runs = groupby(operands, key=is_harmless)
    return [each for is_free, run in runs for each in (sorted(run, key=may_change) if is_free else run)]


def _comparison(context: Context, node: typed.Comparison) -> ops.Expression:
    operator, (left, right) = node.operator, node.operands
    if operator in ("in", "not in"):
        found = _membership(context, left, right)
        return found if operator == "in" else build.negated(found)
    for one, other in (left, right), (right, left):
        if operator in ("==", "!=") and isinstance(other, typed.Literal) and other.value is None:
            return (build.is_none if operator == "==" else build.is_some)(value(context, one))
    sides = [
        searched(each, written) for each, written in zip(values(context, node.operands), node.operands, strict=True)
    ]
    return ops.Op(BOOL, operator, sides)


def searched(items: ops.Expression, node: typed.Expression) -> ops.Expression:
    """Going through a list costs operations."""
    is_written_out = isinstance(node, typed.Operation) and node.name == "list"
    return (
        op(items.type, "bulk", items, span=node.span)
        if node.type.present.is_collection and not is_written_out
        else items
    )


def _membership(context: Context, member: typed.Expression, items: typed.Expression) -> ops.Expression:
    if isinstance(items, typed.FieldRead) and items.field in context.layout.flags and member.type.form == "enum":
        flag, owner = values(context, [member, items.owner])
        slot = build.offset(flag, fields.slot_to_read(context, items.field, owner))
        return fields.load(context, BOOL, items.field, slot)
    if isinstance(items, typed.Operation) and items.name == ".." and member.type == INT:
        return op(BOOL, "in_range", *values(context, [member, *items.operands]))
    wanted, among = values(context, [member, items])
    if pools.may_be_pool(context, items):
        if context.options.explodes and items.type.innermost.is_numeric:
            return op(BOOL, "among_pool", wanted, among, span=items.span)
        if isinstance(member, typed.Literal | typed.LocalRead | typed.ConstantRead):
            among = pools.asked(context, items, among, "holds", wanted)
    return op(BOOL, "in", searched(wanted, member), searched(among, items))


# Operations


def _operation(context: Context, node: typed.Operation) -> ops.Expression:
    name, type, span = node.name, node.type, node.span
    if name in _SUMMARIES or (name in ("min", "max") and len(node.operands) == 1):
        return lists.summary(context, node)
    if name in ("min", "max") and context.options.explodes and context.pauses and only_rolls(node.operands):
        return chances.extreme_apart(context, node)
    if name == "..":
        return op(type, "kept", lists.sequence(context, node), span=span)
    operands = values(context, node.operands)
    if name in ("+", "-"):
        return ops.Op(type, name, operands, None if any(map(is_small, node.operands)) else span)
    if name in _CANNOT_FAIL:
        return ops.Op(type, name, operands)
    if name in ("highest", "lowest", "index") and pools.may_be_pool(context, node.operands[0]):
        body: ops.Block = []
        items, how_many = (kept(each, body) for each in operands)
        items = pools.asked(context, node.operands[0], items, "first" if name == "index" else name, how_many)
        return after(body, op(type, name, items, how_many, span=span))
    if name.startswith("dice "):
        return op(type, "figure", operands[0], given(name[-1]), operands[1], span=span)
    match name:
        case "figures":
            return operands[0]
        case "member":
            return build.item(operands[0], operands[1], type)
        case "list" | "each_member":
            return lists.bounded(ops.Op(type, name, operands), node)
        case "minus":
            operands.append(given(type))
        case "text":
            operands = [
                given(tuple(each.type for each in node.operands)),
                build.listed(op(each.type, "exact", each) for each in operands),
            ]
    result = ops.Op(type, _RENAMED.get(name, name), operands, span)
    return lists.bounded(result, node) if name in ("join", "union", "replace") else result


# Calls


def arguments(context: Context, node: typed.Call, body: ops.Block) -> list[ops.Expression]:
    """In the order of the parameters. If they were written in another, `body` works them out."""
    written = values(context, node.arguments)
    if list(node.positions) != sorted(node.positions):
        written = [build.started(each.type, each, body) for each in written]
    return [each for _, each in sorted(zip(node.positions, written, strict=True), key=lambda each: each[0])]


def _call(context: Context, node: typed.Call) -> ops.Expression:
    routine, body = node.routine, ops.Block()
    passed = [*([given(node.span)] if routine.sort == "action" else []), *arguments(context, node, body)]
    result: ops.Expression = ops.Call(node.type, context.module.routine(routine), passed, node.span, deeper=1)
    if context.steps and routine.sort != "value":
        result = kept(result, body)
        body += steps.end_step(context, context.effects.of_routine(routine).writes)
    return after(body, result)


def can(context: Context, node: typed.Call, passed: list[ops.Expression], body: ops.Block) -> ops.Expression:
    if probe := context.probe("ask", node.routine, node.span):
        passed = [kept(each, body) for each in passed]
        body += context.emit(probe, *passed, deeper=1)
    return build.is_some(ops.Call(ANY, context.module.permit(node.routine), passed, node.span, 1, "memoized"))


def _usual(context: Context, node: typed.Usual) -> ops.Expression:
    body: ops.Block = [ops.Charge(1, node.span)]
    result = ops.Call(node.type, context.module.rivals(node.routine), list(context.usual), node.span)
    if not context.lifted:
        return after(body, result)
    pair = build.started(ANY, result, body)
    body.append(ops.Assign(context.lifted, op(ANY, "union", context.lifted, build.item(pair, 1), span=node.span)))
    return after(body, build.item(pair, 0, node.type))
