"""Lowers all that rolls."""

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.model import ANSWERS_USED
from cupola.check.types import ANY, INT
from cupola.ir import build, ops
from cupola.ir.build import after, given, item, kept, op
from cupola.ir.lower import expressions, fields, lists, secrets
from cupola.ir.lower.context import Context
from cupola.ir.shapes import FEW_DICE, FEW_SIDES, free_locals
from cupola.runtime.dice import Purpose


def dice(context: Context, node: typed.Dice) -> ops.Expression:
    return _thrown(context, node, throw(context, node), node.pooled)


def throw(context: Context, node: typed.Dice | typed.Unrolled) -> ops.Expression:
    count, sides = expressions.values(context, [node.count, node.sides])
    match count, sides:
        case ops.Constant(value=few), ops.Constant(value=faces) if not node.style.explodes:
            if 0 < few <= FEW_DICE and 0 < faces <= FEW_SIDES:
                return given((few, faces, node.style))
    return op(ANY, "rollable", count, sides, given(node.style), span=node.span)


def _thrown(context: Context, node: typed.Chance, throw: ops.Expression, is_pool: bool) -> ops.Expression:
    body: ops.Block = []
    throw = kept(throw, body) if context.options.answers else throw
    purpose, probe = Purpose(node.span, context.rule), context.probe("roll", node, node.span)
    roll = ops.Roll(node.type, "pool" if is_pool else "roll", throw, purpose, probe)
    return after(body, unless_answered(context, secrets.not_in_secret(context, roll)))


def unless_answered(context: Context, request: ops.Expression) -> ops.Expression:
    """A game that is resumed takes its first rolls and decisions from its history."""
    answers = context.options.answers
    if not answers:
        return request
    slot, body = fields.slot_of(context, ANSWERS_USED, given(0)), ops.Block()
    used = kept(ops.Load(ANY, ANSWERS_USED, slot), body)
    answer = after([ops.Store(ANSWERS_USED, slot, build.offset(used, 1))], item(given(answers), used, request.type))
    return after(body, ops.Conditional(request.type, build.compare(used, "<", given(len(answers))), answer, request))


def figure(context: Context, node: typed.Roll) -> ops.Expression:
    body, term = ops.Block(), ops.Variable(ANY)
    held = build.started(node.figure.type, expressions.value(context, node.figure), body)
    terms = kept(op(ANY, "terms", held, span=node.span), body)
    total = build.started(INT, op(INT, "bonus", held), body)
    rolled = op(INT, "*", item(term, 0, INT), _thrown(context, node, item(term, 1), False))
    body.append(ops.For(term, terms, [ops.Assign(total, op(INT, "+", total, rolled, span=node.span))]))
    return after(body + context.emit(context.probe("figure", node, node.span), held, total), total)


def pick(context: Context, node: typed.Pick) -> ops.Expression:
    body: ops.Block = []
    stock = lists.sequence(context, node.items)
    items = kept(op(node.items.type, "stocked" if node.is_draw else "filled", stock, span=node.span), body)
    die = build.listed([build.whole(1), op(ANY, "count", items), given(PLAIN)])
    roll = ops.Roll(ANY, "roll", die, Purpose(node.span, context.rule), None, items)
    face = kept(unless_answered(context, secrets.not_in_secret(context, roll)), body)
    body += context.emit(context.probe("pick", node, node.span), items, face)
    return after(body, item(items, build.offset(face, -1), node.type))


def extreme_apart(context: Context, node: typed.Operation) -> ops.Expression:
    """The best of some exploding dice, in a call of its own: their many totals are then combined only once."""
    captured = free_locals(node)

    def define(inner: Context) -> ops.Definition:
        body: ops.Block = []
        best = build.started(node.type, expressions.value(inner, node.operands[0]), body)
        body += (
            ops.Assign(best, op(node.type, node.name, best, expressions.value(inner, each)))
            for each in node.operands[1:]
        )
        return ops.Definition(inner.parameters(captured), [*body, ops.Return(best)])

    function = context.module.function(define, node.span, True, context.rule, context.world)
    return ops.Call(node.type, function, list(context.parameters(captured)), node.span, manner="deferred")
