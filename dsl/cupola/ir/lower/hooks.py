"""Lowers a call: refusal and costs, every `before`, the winning `instead` or the body, every `after`, and then the
modifiers."""

from collections.abc import Sequence

from cupola.check import typed
from cupola.check.model import Hook, Local, Routine
from cupola.check.types import ANY, BOOL, VOID, list_of
from cupola.ir import build, ops
from cupola.ir.build import compare, given, item, kept, op
from cupola.ir.lower import activity, expressions, modifiers, permits, statements, tables
from cupola.ir.lower.context import Context, weight
from cupola.syntax.tree import HookWord

_UNMETERED_WEIGHT = 4
_PLACES = list_of(ANY)
Arguments = Sequence[ops.Expression]


def routine(context: Context, routine: Routine) -> ops.Definition:
    """An action takes the place that it is called from, before its own parameters."""
    arguments, steps = context.parameters(routine.parameters), ops.Block()
    called_at = [ops.Variable(ANY)] if routine.sort == "action" else []
    if _is_metered(routine):
        hooked = [(hook.when, hook.value, hook.body) for hook in routine.hooks]
        steps.append(ops.Charge(weight(routine.body, *hooked), routine.span, is_call=True))
    steps += context.emit(context.probe("call", routine, routine.span), *arguments)
    steps += activity.on_call(context, routine, arguments)
    steps += permits.pay(context, routine, arguments, called_at[0]) if called_at else []
    steps += _reactions(context, routine, "before", arguments)
    changes = [] if routine.is_key else routine.hooked("modify")
    returns = context.probe("return", routine) if routine.result != VOID else None
    if insteads := routine.hooked("instead"):
        applying = build.started(_PLACES, build.EMPTY, steps)
        for at, hook in enumerate(insteads):
            with_it = ops.Assign(applying, op(_PLACES, "appended", applying, given(at), span=hook.span))
            steps += build.when(applies(context, hook, arguments), [with_it])
        call = ops.Call(routine.result, context.module.rivals(routine), [applying, *arguments], routine.span)
    elif changes or returns or routine.hooked("after"):
        call = ops.Call(routine.result, context.module.body(routine), list(arguments), routine.span)
    else:
        return ops.Definition([*called_at, *arguments], steps + _own_part(context, routine))
    result, lifted = with_lifted(routine, call, steps)
    steps += _reactions(context, routine, "after", arguments)
    result = modifiers.modified(context, result, changes, arguments, routine.name, steps, lifted)
    steps += context.emit(returns, result)
    steps.append(ops.Return(build.listed([result, lifted]) if routine.is_key and lifted else result))
    return ops.Definition([*called_at, *arguments], steps)


def with_lifted(
    routine: Routine, call: ops.Expression, steps: ops.Block
) -> tuple[ops.Expression, ops.Expression | None]:
    """Where an `instead` can set modifiers aside, a result comes with the places of those that it did."""
    result = kept(call, steps)
    if not routine.has_lifted_modifiers:
        return result, None
    return kept(item(result, 0, routine.result), steps), kept(item(result, 1, _PLACES), steps)


def body(context: Context, routine: Routine) -> ops.Definition:
    return ops.Definition(context.parameters(routine.parameters), _own_part(context, routine))


def _own_part(context: Context, routine: Routine) -> ops.Block:
    return tables.look_up(context, routine, routine.table) if routine.table else statements.block(context, routine.body)


def formula(context: Context, parameters: Sequence[Local], value: typed.Expression) -> ops.Definition:
    return ops.Definition(context.parameters(parameters), [ops.Return(expressions.value(context, value))])


def applies(context: Context, hook: Hook, arguments: Arguments) -> ops.Expression:
    return part_of(context, hook, hook.when, arguments) if hook.when else build.TRUE


def part_of(context: Context, hook: Hook, value: typed.Expression, arguments: Arguments) -> ops.Expression:
    """A hook's condition, amount or reason, for a call with these arguments."""
    if isinstance(value, typed.Literal):
        return ops.Constant(value.type, value.value)
    function = context.module.formula(hook.parameters, value, hook.rule)
    return ops.Call(value.type, function, list(arguments[: len(hook.parameters)]), hook.span)


def _reactions(context: Context, routine: Routine, word: HookWord, arguments: Arguments) -> ops.Block:
    steps: ops.Block = []
    for hook in routine.hooked(word):
        call = ops.Call(VOID, context.module.reaction(hook), list(arguments[: len(hook.parameters)]), hook.span)
        reacting = [ops.Evaluate(call), *context.emit(context.probe("leave", hook))]
        steps += build.when(applies(context, hook, arguments), reacting)
    return steps


def reaction(context: Context, hook: Hook) -> ops.Definition:
    steps = context.emit(context.probe("hook", hook, hook.span)) + statements.block(context, hook.body)
    return ops.Definition(context.parameters(hook.parameters), steps)


def instead(context: Context, routine: Routine, hook: Hook) -> ops.Definition:
    """Takes the rivals that it has beaten, which `usual()` goes on to, and the call's arguments."""
    context.usual = taken = [ops.Variable(_PLACES), *(ops.Variable(each.type) for each in routine.parameters)]
    own = zip(context.parameters(hook.parameters), taken[1:], strict=False)
    steps: ops.Block = [ops.Assign(parameter, argument) for parameter, argument in own]
    if routine.has_lifted_modifiers:
        places = tuple(at for at, other in enumerate(routine.hooked("modify")) if hook.names(other))
        context.lifted = build.started(_PLACES, given(places), steps)
    steps += context.emit(context.probe("hook", hook, hook.span)) + statements.block(context, hook.body)
    return ops.Definition(taken, steps)


def rivals(context: Context, routine: Routine) -> ops.Definition:
    """Runs the winner among the `instead`s that apply and have not yet run, or else the body."""
    applying, arguments = ops.Variable(_PLACES), context.parameters(routine.parameters)
    usual = ops.Call(routine.result, context.module.body(routine), list(arguments), routine.span)
    usually = ops.Return(build.listed([usual, build.EMPTY]) if routine.has_lifted_modifiers else usual)
    noted = context.emit(context.probe("usual", routine)) if routine.sort == "event" else []
    steps: ops.Block = [ops.If(compare(op(ANY, "count", applying), "==", given(0)), [*noted, usually])]
    winner, beaten = build.started(ANY, item(applying, 0), steps), build.started(_PLACES, build.EMPTY, steps)
    insteads, cases = routine.hooked("instead"), []
    if len(insteads) > 1:
        steps.append(
            ops.If(compare(op(ANY, "count", applying), ">", given(1)), _contest(routine, applying, winner, beaten))
        )
    for hook in insteads:
        case: ops.Block = []
        result = kept(ops.Call(ANY, context.module.instead(routine, hook), [beaten, *arguments], hook.span), case)
        cases.append([*case, *context.emit(context.probe("leave", hook)), ops.Return(result)])
    return ops.Definition([applying, *arguments], [*steps, ops.Switch(winner, cases)])


def _contest(routine: Routine, applying: ops.Variable, winner: ops.Variable, beaten: ops.Variable) -> ops.Block:
    """Finds the one `instead` that no other beats."""
    insteads, beats, steps = routine.hooked("instead"), routine.beats, ops.Block()
    wins = given(tuple(tuple((a, b) in beats and (b, a) not in beats for b in insteads) for a in insteads))
    one, other = ops.Variable(ANY), ops.Variable(ANY)
    is_beaten = ops.Fold(BOOL, "any", item(item(wins, other), one, BOOL), [ops.Source(other, applying, [])])
    source = ops.Source(one, applying, [build.negated(is_beaten)], 1 + len(insteads) // 4, routine.span)
    unbeaten = kept(ops.Fold(_PLACES, "list", one, [source]), steps)
    clash = build.effect("clash", given(routine), unbeaten, applying)
    return [
        *steps,
        ops.If(compare(op(ANY, "count", unbeaten), "!=", given(1)), [clash]),
        ops.Assign(winner, item(unbeaten, 0)),
        ops.Assign(beaten, op(_PLACES, "less_one", applying, winner, span=routine.span or insteads[0].span)),
    ]


def _is_metered(routine: Routine) -> bool:
    """A short routine that calls nothing needs no limit of its own: its caller's covers it."""
    table = routine.table
    own = [
        routine.body,
        *([table.key.body, table.column, *(c.body for row in table.rows for c in row.cells)] if table else []),
    ]
    is_hooked = routine.hooks or (table and any(part.hooks for part in table.parts))
    calls = any(isinstance(node, typed.Call | typed.Act) for node in typed.walk(*own))
    return bool(is_hooked or calls or weight(*own) > _UNMETERED_WEIGHT)
