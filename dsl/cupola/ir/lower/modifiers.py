"""Lowers `modify`: amounts add up, but of those with one label only the largest counts."""

from collections.abc import Sequence

from cupola.check.model import Hook
from cupola.check.types import ANY, BOOL, DICE, INT, NUMBER, optional
from cupola.ir import build, ops
from cupola.ir.build import compare, given, is_some, op
from cupola.ir.lower import hooks
from cupola.ir.lower.context import Context


def modified(
    context: Context,
    number: ops.Expression,
    modifiers: Sequence[Hook],
    arguments: Sequence[ops.Expression],
    target: str,
    steps: ops.Block,
    lifted: ops.Expression | None = None,
) -> ops.Expression:
    """The number after its modifiers, which `steps` work out. `lifted` holds the places of those set aside."""
    if not modifiers:
        return number
    is_whole = all(hook.value and hook.value.type == INT for hook in modifiers)
    type, span = INT if is_whole else NUMBER, modifiers[0].span
    result, amounts = build.started(number.type, number, steps), []
    for at, hook in enumerate(modifiers):
        assert hook.value
        stands = build.negated(compare(given(at), "in", lifted)) if lifted else build.TRUE
        test = build.all_of([stands, hooks.applies(context, hook, arguments)])
        amount = hooks.part_of(context, hook, hook.value, arguments)
        amounts.append(build.started(type, ops.Conditional(optional(type), test, amount, build.NOTHING), steps))
    adding: ops.Block = []
    if number.type.form == "?":
        adding.append(ops.If(build.is_none(result), [build.effect("none_modified", given(target), span=span)]))
    counts = _counting(modifiers, amounts, adding)
    change = build.started(type, build.whole(0), adding)
    for hook, amount, does_count in zip(modifiers, amounts, counts, strict=True):
        told = context.emit(context.probe("modifier", hook, hook.span, hook.rule), amount, does_count, given(target))
        adding.append(
            ops.If(is_some(amount), told + build.when(does_count, [ops.Assign(change, op(type, "+", change, amount))]))
        )
    if number.type.present == DICE:
        total = op(DICE, "figure", result, given("+"), change, span=span)
    else:
        total = op(INT if is_whole and number.type.present != NUMBER else NUMBER, "+", result, change, span=span)
    steps.append(ops.If(build.any_of(map(is_some, amounts)), [*adding, ops.Assign(result, total)]))
    return result


def _counting(modifiers: Sequence[Hook], amounts: Sequence[ops.Variable], steps: ops.Block) -> list[ops.Expression]:
    """Whether each counts, if it applies. A tie goes to the positive one, and then to the first."""
    counts: list[ops.Expression] = [build.TRUE] * len(modifiers)
    labelled: dict[str, list[int]] = {}
    for at, hook in enumerate(modifiers):
        labelled.setdefault(hook.label, []).append(at)
    for rivals in (places for label, places in labelled.items() if label and len(places) > 1):
        type = amounts[rivals[0]].type
        best, place = build.started(type, build.NOTHING, steps), build.started(ANY, given(-1), steps)
        for at in rivals:
            amount = amounts[at]
            size, to_beat = op(type, "abs", amount), op(type, "abs", best)
            is_no_smaller = ops.Logic(BOOL, "and", [compare(size, ">=", to_beat), compare(amount, ">", best)])
            is_best = build.any_of([build.is_none(best), compare(size, ">", to_beat), is_no_smaller])
            steps.append(
                ops.If(
                    build.all_of([is_some(amount), is_best]), [ops.Assign(best, amount), ops.Assign(place, given(at))]
                )
            )
            counts[at] = compare(place, "==", given(at))
    return counts
