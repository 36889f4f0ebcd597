"""Translates a Fold: into a comprehension if that can hold it, and otherwise into loops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cupola.backend.python import operators
from cupola.backend.python import syntax as py
from cupola.check.types import NUMBER
from cupola.ir import ops

if TYPE_CHECKING:
    from cupola.backend.python.writer import Writer


def fold(writer: Writer, node: ops.Fold) -> py.Expr:
    sources = []
    for source in node.sources:
        may_name, writer.may_name = writer.may_name, False
        before, items = writer.later(source.items)
        writer.may_name = may_name
        if source.cost:
            items = py.call("walk", items, py.constant(source.cost), writer.keep(source.span))
        sources.append((writer.name(source.variable), before, items, list(map(writer.later, source.conditions))))
    lead_up, item = writer.later(node.item)
    writer.add(*sources[0][1])
    sources[0][1].clear()
    if not (lead_up or any(before or any(lead for lead, _ in tests) for _, before, _, tests in sources)):
        listed = py.listed(item, [(name, items, [test for _, test in tests]) for name, _, items, tests in sources])
        return _of_list(writer, node, listed)
    # Only the running total is carried from one roll to the next, so that more states merge.
    result = writer.fresh()
    start, step = _accumulation(writer, node, py.name(result), item)
    body = [*lead_up, *([py.do(item)] if node.kind == "count" else []), py.assign(result, step)]
    for name, before, items, tests in reversed(sources):
        for lead, test in reversed(tests):
            body = [*lead, py.branch(test, body)]
        body = [*before, py.each(name, items, body)]
    writer.add(py.assign(result, start), *body)
    return _of_list(writer, node, py.name(result)) if node.kind in ("first", "min", "max") else py.name(result)


def _of_list(writer: Writer, node: ops.Fold, items: py.Expr) -> py.Expr:
    if node.kind == "sum":
        span = writer.keep(node.span)
        return py.call("added_up", items, span) if node.type == NUMBER else py.call("fit", py.call("sum", items), span)
    if node.kind in ("min", "max"):
        return operators.extreme_of(writer, node.kind, py.call("one_of", items, writer.keep(node.span)))
    return py.call({"list": "tuple", "count": "len"}.get(node.kind, node.kind), items)


def _accumulation(writer: Writer, node: ops.Fold, so_far: py.Expr, item: py.Expr) -> tuple[py.Expr, py.Expr]:
    kind, span = node.kind, writer.keep(node.span)
    if kind == "count":
        return py.constant(0), py.plus(so_far, 1)
    if kind == "sum":
        return py.constant(0), py.call("fit", py.binary(so_far, "+", item), span)
    if kind in ("any", "all"):
        return py.constant(kind == "all"), py.logic("or" if kind == "any" else "and", [item, so_far])
    items = py.call("appended", so_far, item, span)
    if kind == "list":
        return py.group([]), items
    # A list of the one item that is wanted, if there has been any.
    return py.group([]), py.group(
        [py.call("first", items) if kind == "first" else py.call("extreme", py.name(kind), items)]
    )
