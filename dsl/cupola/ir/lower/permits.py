"""Lowers whether an action may be taken: its parameters' lists, its `forbid`s and `allow`s, and its costs.

A refusal wins over a failure in another condition. So the first failure waits in a variable, `fault`, until the end.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from cupola.check import typed
from cupola.check.model import Cost, Hook, Local, Routine
from cupola.check.types import ANY, BOOL, TEXT, list_of, optional
from cupola.ir import build, ops
from cupola.ir.build import all_of, compare, given, is_none, is_some, item, kept, op, whole
from cupola.ir.lower import decisions, expressions, fields, hooks, lists, modifiers
from cupola.ir.lower.context import Context

Arguments = Sequence[ops.Expression]
_PAYER, _AMOUNT, _MEMBER = range(3)  # of what `cost` gives


def permit(context: Context, action: Routine) -> ops.Definition:
    """Gives what is due for each cost, or none if the action is refused."""
    arguments, forbidding = context.parameters(action.parameters), action.hooked("forbid")
    steps: ops.Block = [ops.Charge(1 + len(forbidding) // 4, action.span, is_call=True)]
    fault, refuse = build.started(ANY, build.NOTHING, steps), [ops.Return(build.NOTHING)]
    for position in listed_positions(action):
        steps.append(ops.If(_is_unlisted(context, action, position, arguments, fault), list(refuse)))
    # Whoever listens hears of every reason.
    explain = [ops.Evaluate(_explained(context, action, arguments))] if "forbid" in context.options.probes else []
    for forbid in forbidding:
        steps.append(ops.If(_stands(context, action, forbid, arguments, fault), [*explain, *refuse]))
    dues = costs_due(context, action, arguments, fault, steps)
    steps += (ops.If(is_short, list(refuse)) for is_short, _ in shortfalls(context, action, dues))
    steps.append(ops.If(is_some(fault), [build.effect("throw", fault)]))
    return ops.Definition(arguments, [*steps, ops.Return(build.listed(dues) if dues else build.EMPTY)])


def reasons(context: Context, action: Routine) -> ops.Definition:
    """Gives every reason to refuse an action."""
    arguments, steps = context.parameters(action.parameters), ops.Block()
    found, all_given = build.new_buffer(steps), build.listed(arguments)
    for position in listed_positions(action):
        values = ops.Call(ANY, context.module.value_list(action, position), list(arguments[:position]))
        reason = op(ANY, "unlisted_reason", given(action), given(position), all_given, values)
        steps.append(ops.If(_is_unlisted(context, action, position, arguments, None), [build.push(found, reason)]))
    for forbid in action.hooked("forbid"):
        assert forbid.value
        text = ops.Attempt(optional(TEXT), hooks.part_of(context, forbid, forbid.value, arguments))
        reason = op(ANY, "forbid_reason", given(forbid), text)
        steps.append(ops.If(_stands(context, action, forbid, arguments, None), [build.push(found, reason)]))
    dues = costs_due(context, action, arguments, None, steps)
    for each, due, (is_short, owed) in zip(action.costs, dues, shortfalls(context, action, dues), strict=True):
        reason = op(ANY, "cost_reason", given(action), given(each), due, owed, _purse(context, each, due))
        steps.append(ops.If(is_short, [build.push(found, reason)]))
    return ops.Definition(arguments, [*steps, ops.Return(build.finished(found))])


def _explained(context: Context, action: Routine, arguments: Arguments) -> ops.Expression:
    return ops.Call(ANY, context.module.reasons(action), list(arguments), manner="explaining")


def pay(context: Context, action: Routine, arguments: Arguments, called_at: ops.Expression) -> ops.Block:
    """Fails if the action is refused."""
    steps: ops.Block = []
    dues = kept(ops.Call(ANY, context.module.permit(action), list(arguments), manner="memoized"), steps)
    why = _explained(context, action, arguments)
    steps.append(
        ops.If(is_none(dues), [build.effect("refuse", given(action), build.listed(arguments), why, called_at)])
    )
    for at, each in enumerate(action.costs):
        due, field, paying = kept(item(dues, at), steps), each.source.field, ops.Block()
        amount, old = _amount(each, due), kept(_purse(context, each, due), paying)
        new = kept(op(old.type, "-", old, amount), paying)
        paying.append(ops.Store(field, _slot(context, each, due), new))
        paying += context.emit(
            context.probe("change", field, each.span), item(due, _PAYER), old, new, item(due, _MEMBER)
        )
        steps.append(ops.If(compare(amount, ">", whole(0)), paying + decisions.note_payment(context)))
    return steps


# Lists of values


def listed_positions(action: Routine) -> list[int]:
    return [position for position, parameter in enumerate(action.parameters) if parameter.among]


def takes_none(parameter: Local) -> bool:
    """A default of `none` need not be listed."""
    return isinstance(parameter.default, typed.Literal) and parameter.default.value is None


def value_list(context: Context, action: Routine, position: int) -> ops.Definition:
    among = action.parameters[position].among
    assert among
    values = op(among.type, "exact", lists.sequence(context, among))
    return ops.Definition(context.parameters(action.parameters[:position]), [ops.Return(values)])


def _is_unlisted(
    context: Context, action: Routine, position: int, arguments: Arguments, fault: ops.Variable | None
) -> ops.Expression:
    parameter, steps = action.parameters[position], ops.Block()
    argument = kept(op(parameter.type, "exact", arguments[position]), steps)
    listing = ops.Call(list_of(parameter.type), context.module.value_list(action, position), list(arguments[:position]))
    values = kept(ops.Attempt(listing.type, listing, fault), steps)
    is_missing = build.after(steps, all_of([is_some(values), build.negated(compare(argument, "in", values))]))
    return all_of([is_some(arguments[position]) if takes_none(parameter) else build.TRUE, is_missing])


# Forbids


def lifting(action: Routine, forbid: Hook) -> list[Hook]:
    return [allow for allow in action.hooked("allow") if allow.names(forbid)]


def forbids(context: Context, action: Routine, forbid: Hook) -> ops.Definition:
    """Whether one `forbid` stands. It does not if its condition fails."""
    arguments = context.parameters(action.parameters)
    return ops.Definition(arguments, [ops.Return(_stands(context, action, forbid, arguments, None))])


def _stands(
    context: Context, action: Routine, forbid: Hook, arguments: Arguments, fault: ops.Variable | None
) -> ops.Expression:
    """Whether a `forbid` applies, and no `allow` lifts it."""

    def attempt(hook: Hook, noted_in: ops.Variable | None) -> ops.Expression:
        test = hooks.applies(context, hook, arguments)
        return op(BOOL, "is_true", ops.Attempt(optional(BOOL), test, noted_in)) if isinstance(test, ops.Call) else test

    allows, probe = lifting(action, forbid), context.probe("forbid", forbid, forbid.span, forbid.rule)
    if not (allows or probe):
        return attempt(forbid, fault)
    steps, judging = ops.Block(), ops.Block()
    own_fault = build.started(ANY, build.NOTHING, steps)
    stands = build.started(BOOL, attempt(forbid, own_fault), steps)
    lifts = [kept(attempt(each, fault), judging) for each in allows]
    is_lifted = build.any_of(lifts)
    if fault:
        judging.append(ops.If(all_of([is_none(fault), build.negated(is_lifted)]), [ops.Assign(fault, own_fault)]))
    if probe:
        told = context.emit(probe, is_lifted)
        for allow, does_lift in zip(allows, lifts, strict=True):
            told += build.when(
                does_lift, context.emit(context.probe("allow", allow, allow.span, allow.rule) or probe, given(forbid))
            )
        judging.append(ops.If(stands, told))
    judging.append(ops.If(is_lifted, [ops.Assign(stands, build.FALSE)]))
    return build.after([*steps, ops.If(build.any_of([stands, is_some(own_fault)]), judging)], stands)


# Costs


def cost(context: Context, action: Routine, cost: Cost) -> ops.Definition:
    """Gives who pays, how much, and from which member of a map."""
    arguments, steps = context.parameters(action.parameters), ops.Block()
    amount, payer = (kept(each, steps) for each in expressions.values(context, [cost.amount, cost.source.owner]))
    member = kept(expressions.value(context, cost.source.member), steps) if cost.source.member else whole(0)
    changes = action.cost_modifiers if cost is action.costs[0] else []
    amount = modifiers.modified(context, amount, changes, arguments, f"{action.name}.cost", steps)
    if cost.source.field in context.options.doubtful:
        steps.append(ops.Evaluate(fields.slot_to_read(context, cost.source.field, build.offset(payer, member))))
    is_free_of_sign = isinstance(amount, ops.Constant) and amount.value >= 0
    amount = amount if is_free_of_sign else op(cost.source.type, "max", amount, whole(0))
    return ops.Definition(arguments, [*steps, ops.Return(build.listed([payer, amount, member]))])


def costs_due(
    context: Context, action: Routine, arguments: Arguments, fault: ops.Variable | None, steps: ops.Block
) -> list[ops.Expression]:
    """Each is none if it cannot be worked out."""
    calls = (ops.Call(ANY, context.module.cost(action, each), list(arguments)) for each in action.costs)
    return [kept(ops.Attempt(ANY, call, fault), steps) for call in calls]


def shortfalls(
    context: Context, action: Routine, dues: Sequence[ops.Expression]
) -> Iterator[tuple[ops.Expression, ops.Expression]]:
    """For each cost: whether it is the first from a slot that cannot meet all that is owed from it, and that sum."""
    costs = list(zip(action.costs, dues, strict=True))
    for at, (each, due) in enumerate(costs):
        owed, is_first = _amount(each, due), []
        for other_at, (other, other_due) in enumerate(costs):
            if other_at != at and other.source.field is each.source.field:
                is_same = compare(_slot(context, other, other_due), "==", _slot(context, each, due))
                is_shared = all_of([is_some(other_due), is_same])
                is_first += [build.negated(is_shared)] if other_at < at else []
                owed = op(
                    owed.type, "+", owed, ops.Conditional(owed.type, is_shared, _amount(other, other_due), whole(0))
                )
        is_over = [compare(owed, ">", whole(0)), compare(owed, ">", _purse(context, each, due))]
        yield all_of([is_some(due), *is_first, *is_over]), owed


def pays_something(action: Routine, dues: Sequence[ops.Expression]) -> ops.Expression:
    pairs = zip(action.costs, dues, strict=True)
    return build.any_of(build.any_of([is_none(due), compare(_amount(each, due), ">", whole(0))]) for each, due in pairs)


def _amount(cost: Cost, due: ops.Expression) -> ops.Expression:
    return item(due, _AMOUNT, cost.source.type)


def _slot(context: Context, cost: Cost, due: ops.Expression) -> ops.Expression:
    place = build.offset(item(due, _PAYER), item(due, _MEMBER)) if cost.source.member else item(due, _PAYER)
    return fields.slot_of(context, cost.source.field, place)


def _purse(context: Context, cost: Cost, due: ops.Expression) -> ops.Expression:
    return ops.Load(cost.source.type, cost.source.field, _slot(context, cost, due))


# What each condition looks at


def positions_read(parameters: Sequence[Local], *roots: Any) -> frozenset[int]:
    read = {node.local for node in typed.walk(*roots) if isinstance(node, typed.LocalRead)}
    return frozenset(position for position, parameter in enumerate(parameters) if parameter in read)


def read_by_forbid(action: Routine, forbid: Hook) -> frozenset[int]:
    judged = forbid, *lifting(action, forbid)
    return frozenset().union(*(positions_read(each.parameters, each.when) for each in judged))


def read_by_costs(action: Routine) -> frozenset[int]:
    return positions_read(action.parameters, *((each.amount, each.source) for each in action.costs)).union(
        *(positions_read(hook.parameters, hook.when, hook.value) for hook in action.cost_modifiers)
    )
