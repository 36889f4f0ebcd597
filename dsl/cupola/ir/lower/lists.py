"""Lowers comprehensions, and the functions that sum a list up."""

from cupola.check import typed
from cupola.check.effects import is_many
from cupola.check.types import NUMBER
from cupola.ir import build, ops
from cupola.ir.build import op
from cupola.ir.lower import expressions, pools
from cupola.ir.lower.context import Context, weight

_ENDS = {"min": "lowest", "max": "highest"}


def sequence(context: Context, node: typed.Expression) -> ops.Expression:
    """A collection that is only gone through, so a range need not be made a list."""
    if isinstance(node, typed.Operation) and node.name == "..":
        return op(node.type, "between", *expressions.values(context, node.operands), span=node.span)
    return expressions.value(context, node)


def bounded(items: ops.Expression, node: typed.Expression) -> ops.Expression:
    """A list of lists is held to the limit as a whole."""
    return op(node.type, "nested", items, span=node.span) if node.type.item.present.inner else items


def comprehension(context: Context, node: typed.Comprehension) -> ops.Expression:
    if pool := pools.as_pool(context, node):
        return pool
    return bounded(op(node.type, "kept", _fold(context, node, None), span=node.span), node)


def summary(context: Context, node: typed.Operation) -> ops.Expression:
    name, items, pool = node.name, node.operands[0], None
    if isinstance(items, typed.Comprehension) and name != "as_set" and not (pool := pools.as_pool(context, items)):
        return _fold(context, items, node)
    match items:
        case typed.Operation(name="highest" | "lowest" as end) if name == "sum" and pools.may_be_pool(
            context, items.operands[0]
        ):
            body: ops.Block = []
            pool, how_many = (build.kept(each, body) for each in expressions.values(context, items.operands))
            pool = pools.asked(context, items.operands[0], pool, f"sum of {end}", how_many)
            return build.after(body, _of_list(node, op(items.type, end, pool, how_many, span=items.span)))
    if pool:
        return _of_list(node, pools.question(pool, _ENDS.get(name, name), build.whole(1)))
    value = sequence(context, items)
    if name != "as_set":
        value = pools.asked(context, items, value, _ENDS.get(name, name), build.whole(1))
    return _of_list(node, value)


def _of_list(node: typed.Operation, items: ops.Expression) -> ops.Expression:
    name, type, span = node.name, node.type, node.span
    if name in ("count", "first"):
        return op(type, name, items)
    if name == "sum":
        return op(type, "total_of_fractions" if type == NUMBER else "total", items, span=span)
    if name == "as_set":
        return op(type, name, items, span=span)
    if name in _ENDS:
        return op(type, f"{name}_of", op(items.type, "filled", items, span=span))
    return op(type, name, op(items.type, "bulk", items, span=span))


def _fold(context: Context, node: typed.Comprehension, summed: typed.Operation | None) -> ops.Expression:
    is_counted = summed and summed.name == "count" and isinstance(node.item, typed.LocalRead)
    sources = []
    for at, source in enumerate(node.sources):
        uses = node.sources[at + 1 :], source.conditions, None if is_counted else node.item
        items = pools.in_turn(context, source.items, source.variable, uses)
        conditions = [expressions.value(context, each) for each in source.conditions]
        if not at and context.is_stepwise and is_many(source.items):
            conditions.insert(0, build.after(context.make_way(node.span), build.TRUE))
        cost = weight(source.conditions, node.item)
        sources.append(ops.Source(context.variable(source.variable), items, conditions, cost, source.span))
    whole = summed or node
    return ops.Fold(
        whole.type, summed.name if summed else "list", expressions.value(context, node.item), sources, whole.span
    )
