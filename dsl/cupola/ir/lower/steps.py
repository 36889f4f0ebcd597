"""Lowers a game's steps, at the end of each of which every `always` is tested."""

from collections.abc import Iterable, Sequence
from math import prod

from cupola.check import typed
from cupola.check.model import Field, Invariant, Local, Routine
from cupola.check.types import ANY, BOOL, TEXT, VOID, list_of
from cupola.ir import build, ops
from cupola.ir.build import given
from cupola.ir.lower import expressions, statements
from cupola.ir.lower.context import Context, Steps


def script(
    context: Context,
    parameters: Sequence[Local],
    nodes: typed.Block,
    results: Sequence[typed.Expression],
    tested: Steps,
    gives_bounds: bool = False,
) -> ops.Definition:
    """Plays steps, and gives a list of results. Those of exploding dice have to be exact, unless it `gives_bounds`."""
    context.steps = tested
    nodes, results = statements.streamed(context, nodes, results)
    body = statements.as_written(context, nodes) + end_step(context, ())
    found = expressions.values(context, results)
    if context.options.explodes and not gives_bounds:
        found = [build.op(each.type, "exact", each) for each in found]
    body.append(ops.Return(build.listed(map(expressions.searched, found, results))))
    return ops.Definition(context.parameters(parameters), body)


def step(context: Context, routine: Routine, invariants: Sequence[Invariant]) -> ops.Definition:
    """One call of an action or event with any arguments, and then a test of `invariants`."""
    parameters = context.parameters(routine.parameters)
    return ops.Definition(parameters, [_called(context, routine, parameters), *_hold(context, invariants)])


def taken(context: Context, action: Routine) -> ops.Definition:
    """A call of an action with the list of arguments that a player has picked."""
    arguments = ops.Variable(ANY)
    passed = [build.item(arguments, at) for at in range(len(action.parameters))]
    # A solver goes deeper where the action is picked, since it keeps no record of a tail call such as this.
    return ops.Definition([arguments], [_called(context, action, passed, int(not context.options.is_for_solvers))])


def _called(context: Context, routine: Routine, arguments: Sequence[ops.Expression], deeper: int = 1) -> ops.Statement:
    passed = [*([given(routine.span)] if routine.sort == "action" else []), *arguments]
    return ops.Evaluate(ops.Call(VOID, context.module.routine(routine), passed, routine.span, deeper=deeper))


def end_step(context: Context, written: Iterable[Field]) -> ops.Block:
    assert context.steps
    due, lasting = context.program.reading(context.steps.assigned.union(written)), context.steps.lasting
    body = _hold(context, [each for each in due if each not in lasting])
    if context.world and (untested := [each for each in due if each in lasting]):
        tests = (prod(len(context.world.every[each.type.name]) for each in one.parameters) for one in untested)
        body.append(ops.Charge(sum(tests), untested[0].span))
    return body


def _hold(context: Context, invariants: Sequence[Invariant]) -> ops.Block:
    apart, together = ops.Block(), ops.Block()
    for each in invariants:
        if context.is_stepwise and context.world and len(each.parameters) == 1:
            # Each entity in a call of its own, so that the test does not tie their states together.
            entity = ops.Variable(each.parameters[0].type)
            test = ops.Call(VOID, context.module.always_apart(each), [entity], each.span, manner="deferred")
            apart.append(ops.For(entity, _every(entity), [ops.Evaluate(test)]))
        else:
            together.append(ops.Evaluate(ops.Call(VOID, context.module.always(each, True), [], manner="unheard")))
    return apart + together


def always(context: Context, invariant: Invariant, is_for_all: bool) -> ops.Definition:
    entities = context.parameters(invariant.parameters)

    def part(value: typed.Expression) -> ops.Function:
        return context.module.formula(invariant.parameters, value, invariant.rule)

    holds = ops.Call(BOOL, part(invariant.condition), list(entities), deeper=1)
    reason = ops.Call(TEXT, part(invariant.reason), list(entities), deeper=1)
    body: ops.Block = [
        ops.Charge(1, invariant.span),
        *context.emit(context.probe("always", invariant, invariant.span), *entities, deeper=1),
        ops.If(build.negated(holds), [build.effect("broken_always", given(invariant), reason, build.listed(entities))]),
    ]
    for entity in reversed(entities) if is_for_all else ():
        body = [ops.For(entity, _every(entity), body)]
    return ops.Definition([] if is_for_all else entities, body)


def always_apart(context: Context, invariant: Invariant) -> ops.Definition:
    entities = context.parameters(invariant.parameters)
    test = ops.Call(VOID, context.module.always(invariant, False), list(entities), manner="unheard")
    return ops.Definition(entities, [ops.Evaluate(test)])


def _every(entity: ops.Variable) -> ops.Expression:
    return build.op(list_of(entity.type), "every", given(entity.type.name))
