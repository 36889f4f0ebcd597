"""Lowers statements."""

from collections.abc import Callable

from cupola.check import typed
from cupola.check.effects import is_many
from cupola.check.harmless import is_harmless, only_changes_a_field
from cupola.check.types import ANY
from cupola.ir import build, ops
from cupola.ir.build import effect, given
from cupola.ir.lower import expressions, fields, pools, secrets
from cupola.ir.lower.context import Context, weight
from cupola.ir.rewrites.sizes import with_early_sizes
from cupola.ir.rewrites.streams import Results, Streams
from cupola.ir.shapes import free_locals, keeps_count, stands_alone

_UNSEEN_GROWTH = 800  # operations
_MAY_BE_STEPS = typed.If, typed.While, typed.Assign, typed.AssignItem, typed.Expect, typed.ExpectRefused


def block(context: Context, nodes: typed.Block) -> ops.Block:
    return as_written(context, streamed(context, nodes, ())[0])


def streamed(context: Context, nodes: typed.Block, results: Results) -> tuple[typed.Block, Results]:
    """`results` are worked out after the block."""
    options = context.options
    if not (context.pauses and "streams" in options.passes and options.probes <= {"assumed"}):
        return nodes, results

    def leans(value: typed.Expression) -> bool:
        return bool(context.program.assumptions_in(value) or context.effects.of(value).reads & options.doubtful)

    return Streams(context.effects, leans).rewritten(nodes, results)


def as_written(context: Context, nodes: typed.Block) -> ops.Block:
    body: ops.Block = []
    for node in with_early_sizes(nodes) if context.pauses and "early-sizes" in context.options.passes else nodes:
        if context.options.unread and only_changes_a_field(node) in context.options.unread:
            body += _passed_over(node)
        elif context.is_stepwise and _is_step_by_itself(context, node):
            body += _apart(context, (node,), lambda inner, nodes: statement(inner, nodes[0]))
        else:
            body += statement(context, node)
    return body


def _passed_over(change: typed.Statement) -> ops.Block:
    """Adding to a list costs more as it grows. A solver pays the most that it could, and looks again if that is too
    much."""
    grows = isinstance(change, typed.Assign) and change.operator == "+" and change.target.type.form == "list"
    return [ops.Charge(_UNSEEN_GROWTH, change.span)] if grows else []


def _is_step_by_itself(context: Context, node: typed.Statement) -> bool:
    if not isinstance(node, _MAY_BE_STEPS):
        return False
    footprint = context.effects.of(node)
    has_effect = footprint.rolls or (context.world is not None and bool(footprint.reads or footprint.writes))
    return has_effect and not footprint.decides and stands_alone((node,), in_loop=False)


def _apart(context: Context, nodes: typed.Block, lower: Callable[[Context, typed.Block], ops.Block]) -> ops.Block:
    """As a call of their own, so that a solver can sum them up by what they read."""
    captured, span = free_locals(nodes), nodes[0].span

    def define(inner: Context) -> ops.Definition:
        inner.steps = context.steps
        return ops.Definition(inner.parameters(captured), lower(inner, nodes))

    function = context.module.function(define, span, True, context.rule, context.world)
    return [ops.Evaluate(ops.Call(ANY, function, list(context.parameters(captured)), span, manner="deferred"))]


def statement(context: Context, node: typed.Statement) -> ops.Block:
    has_expects = not context.steps or context.steps.has_expects
    match node:
        case typed.Evaluate():
            return [ops.Evaluate(expressions.value(context, node.value))]
        case typed.Assign(target=typed.FieldRead() as target):
            return fields.assign(context, node, target)
        case typed.Assign(target=typed.LocalRead() as target):
            value = expressions.value(context, fields.new_value(node, target))
            return [ops.Assign(context.variable(target.local), value)]
        case typed.AssignItem():
            return fields.assign_item(context, node)
        case typed.If():
            branches = [(expressions.value(context, test), block(context, body)) for test, body in node.branches]
            rest = block(context, node.otherwise)
            for test, body in reversed(branches):
                rest = [ops.If(test, body, rest)]
            return rest
        case typed.Return():
            result = expressions.value(context, node.value) if node.value else build.NOTHING
            leaving: ops.Block = []
            result = build.kept(result, leaving) if context.secret else result
            leaving += secrets.revealing(context)
            return [*leaving, ops.Return(build.listed([result, context.lifted]) if context.lifted else result)]
        case typed.Secretly():
            return secrets.block(context, node)
        case typed.For() | typed.Repeat() | typed.While():
            return [_loop(context, node)]
        case typed.Jump():  # outside a loop, this is the body of one that has been set apart
            leaving = secrets.revealing(context) if context.loops == context.loops_around_secret else []
            return [*leaving, ops.Jump(node.word) if context.loops else ops.Return(build.NOTHING)]
        case typed.Announce(word="fail"):
            return [effect("give_up", expressions.value(context, node.text), given(context.rule), span=node.span)]
        case typed.Announce():
            if probe := context.probe("say", span=node.span):
                return context.emit(probe, expressions.value(context, node.text))
            return unheard(context, node.text)
        case typed.Expect() if has_expects:
            return _expect(context, node.condition) + context.emit(context.probe("expect", span=node.span))
        case typed.ExpectRefused() if has_expects:
            return _expect_refused(context, node) + context.emit(context.probe("expect", span=node.span))
    return []


def _loop(context: Context, node: typed.For | typed.Repeat | typed.While) -> ops.Statement:
    span, turn = node.span, weight(node.condition if isinstance(node, typed.While) else None, node.body)
    may_stop = any(isinstance(each, typed.Jump | typed.Return) for each in typed.walk(node.body))
    body: ops.Block = [ops.Charge(turn, span)] if may_stop or isinstance(node, typed.While) else []
    body += secrets.next_turn(context, node.body)
    context.loops += 1
    if isinstance(node, typed.While):
        body.append(ops.If(build.negated(expressions.value(context, node.condition)), [ops.Jump("break")]))
    if context.is_stepwise and isinstance(node, typed.For) and node.variable.type.present.form == "kind":
        body += _turn_for_an_entity(context, node)
    else:
        body += block(context, node.body)
    context.loops -= 1
    if isinstance(node, typed.While):
        return ops.Loop(body, context.pauses and keeps_count(node, context.effects))
    if isinstance(node, typed.For):
        variable, items = context.variable(node.variable), pools.in_turn(context, node.items, node.variable, node.body)
    else:
        variable, items = ops.Variable(ANY), build.op(ANY, "turns", expressions.value(context, node.times))
    return ops.For(variable, items, body, 0 if may_stop else turn, span)


def _turn_for_an_entity(context: Context, loop: typed.For) -> ops.Block:
    if loop.body and stands_alone(loop.body, in_loop=True) and not context.effects.of(loop.body).decides:
        return _apart(context, loop.body, block)
    return (context.make_way(loop.span) if is_many(loop.items) else []) + block(context, loop.body)


def unheard(context: Context, text: typed.Expression) -> ops.Block:
    """A text that nobody reads is not made; but a part of it that rolls or fails still has to."""
    parts = text.operands if isinstance(text, typed.Operation) and text.name == "text" else (text,)
    body: ops.Block = [ops.Evaluate(expressions.value(context, each)) for each in parts if not is_harmless(each)]
    return [*body, ops.Charge(len(text.operands), text.span)] if isinstance(text, typed.Operation) else body


def _expect(context: Context, condition: typed.Expression) -> ops.Block:
    """Each part of an `and` is tested by itself, so that a failure can show the values that matter."""
    if isinstance(condition, typed.Logic) and condition.operator == "and":
        return [each for operand in condition.operands for each in _expect(context, operand)]
    sides: tuple[typed.Expression, ...] = ()
    match condition:
        case typed.Comparison() | typed.Operation(name="not"):
            sides = condition.operands
    shown = [side for side in sides if not all(map(_is_written_out, typed.walk(side)))]
    holds, found = expressions.value(context, condition), build.listed(expressions.values(context, shown))
    return [ops.If(build.negated(holds), [effect("unmet", build.STATE, given(shown), found, span=condition.span)])]


def _is_written_out(node: typed.Node) -> bool:
    return isinstance(node, typed.Literal | typed.EntityRead) or (
        isinstance(node, typed.Operation) and node.name in ("list", "as_set")
    )


def _expect_refused(context: Context, node: typed.ExpectRefused) -> ops.Block:
    call, body = node.call, ops.Block()
    passed = [build.kept(each, body) for each in expressions.arguments(context, call, body)]
    is_allowed = expressions.can(context, call, passed, body)
    reasons = ops.Call(ANY, context.module.reasons(call.routine), passed, call.span, 1, "explaining")
    verdict = [
        effect("expect_refusal", build.STATE, each, given(node.rule), span=call.span) for each in (build.EMPTY, reasons)
    ]
    is_explained = node.rule or "forbid" in context.options.probes
    return [*body, ops.If(is_allowed, verdict[:1], verdict[1:] if is_explained else [])]
