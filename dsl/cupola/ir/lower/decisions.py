"""Lowers `choose`, `act` and `take_turn`."""

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.model import PAYMENT
from cupola.check.types import ANY, BOOL, INT, TEXT, VOID
from cupola.ir import build, ops
from cupola.ir.build import after, compare, given, kept, whole
from cupola.ir.lower import activity, chances, expressions, fields, secrets, statements, steps
from cupola.ir.lower.context import Context
from cupola.runtime.decisions import Asking
from cupola.runtime.dice import Purpose

# What the engine's own field `PAYMENT` holds.
_UNASKED, _UNPAID, _PAID = map(given, range(3))


def choose(context: Context, node: typed.Choose) -> ops.Expression:
    asking, body = Asking(node.span, context.rule, node.type, context.probe("choice", span=node.span)), ops.Block()
    is_heard = node.question and context.options.dice != "sampled"
    asked = [node.who, node.options, *filter(None, [node.question if is_heard else None])]
    who, options, *question = (build.started(each.type, each, body) for each in expressions.values(context, asked))
    body += statements.unheard(context, node.question) if node.question and not is_heard else []
    decision = ops.Choose(node.type, asking, who, options, question[0] if question else ops.Constant(TEXT, ""))
    return after(body, secrets.decided(context, who, chances.unless_answered(context, decision), node.span, False))


def act(context: Context, node: typed.Act) -> ops.Expression:
    body: ops.Block = []
    who = build.started(node.who.type, expressions.value(context, node.who), body)
    if node.free_actions:
        return _limited_turn(context, node, node.free_actions, who, body)
    once: ops.Block = []
    call = _decide(context, node, who, build.FALSE, once)
    has_acted = kept(build.is_some(call), once)
    once.append(ops.If(has_acted, _take(context, node, who, call), [ops.Jump("break")] if node.repeats else []))
    return after([*body, ops.Loop(once)], build.NOTHING) if node.repeats else after(body + once, has_acted)


def _decide(
    context: Context, node: typed.Act, who: ops.Expression, must_pay: ops.Expression, body: ops.Block
) -> ops.Expression:
    asking = Asking(node.span, context.rule, None, context.probe("choice", span=node.span), repeats=node.repeats)
    body.append(ops.Charge(1, node.span, is_call=True))
    body += activity.before_deciding(context, who, must_pay)
    call: ops.Expression = ops.Act(ANY, asking, who, must_pay)
    if context.options.has_preferences:
        listing, drawing = ops.Block(), ops.Block()
        equals = kept(ops.Favourites(ANY, asking, who, must_pay), listing)
        count = kept(build.op(ANY, "count", equals), drawing)
        purpose = Purpose(node.span, context.rule, is_lot=True)
        lot = ops.Roll(ANY, "roll", build.listed([whole(1), count, given(PLAIN)]), purpose)
        face = build.started(ANY, whole(1), drawing)
        told = context.emit(context.probe("lot", span=node.span), equals, face)
        drawing.append(ops.If(compare(count, ">", given(1)), [ops.Assign(face, lot), *told]))
        drawn = build.item(equals, build.offset(face, -1))
        favourite = kept(ops.Conditional(ANY, compare(count, ">", given(0)), drawn, build.NOTHING), drawing)
        followed = after(drawing, ops.Act(ANY, asking, who, must_pay, favourite))
        call = after(listing, ops.Conditional(ANY, build.is_none(equals), call, followed))
    return kept(secrets.decided(context, who, chances.unless_answered(context, call), node.span, True), body)


def _take(context: Context, node: typed.Act, who: ops.Expression, call: ops.Expression) -> ops.Block:
    taking: ops.Block = [*activity.on_taking(context, who, call), ops.Evaluate(ops.Take(VOID, call, node.span))]
    taking = secrets.in_action(context, who, taking)
    return taking + steps.end_step(context, context.effects.of(node).writes) if context.steps else taking


def _limited_turn(
    context: Context, node: typed.Act, limit: typed.Expression, who: ops.Expression, body: ops.Block
) -> ops.Expression:
    """Once the free actions are used up, only those that may pay are offered, and one that does not ends the turn."""
    left, once = build.started(INT, expressions.value(context, limit), body), ops.Block()
    slot = fields.slot_of(context, PAYMENT, given(0))
    payment, is_used_up = ops.Load(ANY, PAYMENT, slot), compare(left, "<=", whole(0))
    call = _decide(context, node, who, is_used_up, once)
    once.append(ops.If(build.is_none(call), [ops.Jump("break")]))
    outer = kept(payment, once)  # this turn may be inside an action of another
    once += [ops.Store(PAYMENT, slot, _UNPAID), *_take(context, node, who, call)]
    has_paid = kept(compare(payment, "==", _PAID), once)
    once.append(ops.Store(PAYMENT, slot, outer))
    ending: ops.Block = [ops.Yield(node.span, ends_turn=True)] if context.is_stepwise else []
    unpaid = [ops.If(is_used_up, [*ending, ops.Jump("break")]), ops.Assign(left, build.op(INT, "-", left, whole(1)))]
    once.append(ops.If(has_paid, note_payment(context), unpaid))
    return ops.Do(BOOL, [*body, ops.Loop(once)], is_used_up)


def note_payment(context: Context) -> ops.Block:
    if not context.options.notes_payments:
        return []
    slot = fields.slot_of(context, PAYMENT, given(0))
    return [ops.If(compare(ops.Load(ANY, PAYMENT, slot), "==", _UNPAID), [ops.Store(PAYMENT, slot, _PAID)])]
