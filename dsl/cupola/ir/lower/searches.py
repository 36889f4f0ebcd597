"""Lowers `reach`, `route` and `route_cost`: one search of the board, which asks the rules what each step costs."""

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.types import ANY, list_of
from cupola.ir import build, ops
from cupola.ir.build import op
from cupola.ir.lower import expressions
from cupola.ir.lower.context import Context


def call(context: Context, node: typed.Search) -> ops.Expression:
    body: ops.Block = []
    own = [
        build.started(each.type, op(each.type, "exact", each), body)
        for each in expressions.values(context, node.operands)
    ]
    given = [(at, each) for at, each in zip(node.cost.positions, node.cost.arguments, strict=True)]
    leading = {at: build.kept(expressions.value(context, each), body) for at, each in given if at < len(given) - 2}
    passed = [*own, *(leading[at] for at in sorted(leading))]
    return build.after(body, ops.Call(node.type, context.module.search(node), passed, node.span, manner="searching"))


def search(context: Context, node: typed.Search) -> ops.Definition:
    """Takes the start, the points or the goal, and the cost's own arguments."""
    start, bound = (ops.Variable(each.type) for each in node.operands)
    leading, steps = context.parameters(node.cost.routine.parameters[:-2]), ops.Block()
    points, goal = (bound, build.NOTHING) if node.name == "reach" else (build.NOTHING, bound)
    state = build.started(ANY, op(ANY, "Search", start, points, goal, span=node.span), steps)
    here, there = ops.Variable(PLACE), ops.Variable(PLACE)
    cost = ops.Call(node.cost.type, context.module.routine(node.cost.routine), [*leading, here, there], node.span, 1)
    stepping = build.effect("step_to", state, there, op(cost.type, "exact", cost))
    turn: ops.Block = [
        ops.Assign(here, op(ANY, "next_place", state)),
        ops.If(build.is_none(here), [ops.Jump("break")]),
        ops.For(there, op(list_of(PLACE), "next_to", here, span=node.span), [stepping], 1, node.span),
    ]
    return ops.Definition(
        [start, bound, *leading], [*steps, ops.Loop(turn), ops.Return(op(node.type, node.name, state))]
    )
