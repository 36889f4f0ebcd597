"""Compiles comprehensions, and the functions that sum a list up."""

from cupola.check import typed
from cupola.check.effects import is_many
from cupola.check.types import NUMBER
from cupola.compile import python as py
from cupola.compile.pools import Pools
from cupola.compile.writer import weight
from cupola.diagnostics import Span


class Comprehensions(Pools):
    def summed_up(self, node: typed.Operation, items: typed.Expression) -> py.Expr:
        name, pool = node.name, None
        if name in ("count", "sum", "any", "all") and isinstance(items, typed.Comprehension):
            pool = self.picks(items) or self.mapped(items)
            if pool is None:
                return self.comprehension(items, node)
            return self.summary(node, py.call("asked", pool, py.constant(name)))
        match items:
            case typed.Operation(name="highest" | "lowest" as end) if name == "sum" and self.may_be_pool(
                items.operands[0]
            ):
                pool, how_many = map(self.settle, self.values(items.operands))
                pool = self.asked(items.operands[0], pool, f"sum of {end}", how_many)
                return self.summary(node, py.call(end, pool, how_many, self.keep(items.span)))
        if name in ("min", "max", "first") and isinstance(items, typed.Comprehension) and self.options.dice == "every":
            pool = self.picks(items) or self.mapped(items)
            if pool is None:
                return self.comprehension(items, node)
        question = {"min": "lowest", "max": "highest"}.get(name, name)
        value = pool or self.sequence(items)
        return self.summary(
            node, self.exact(value, items) if name == "as_set" else self.asked(items, value, question, py.constant(1))
        )

    def summary(self, node: typed.Operation, items: py.Expr) -> py.Expr:
        if node.name == "count":
            return py.call("len", items)
        span = self.keep(node.span)
        if node.name == "sum":
            return py.call("total_of_fractions" if node.type == NUMBER else "total", items, span)
        if node.name in ("first", "as_set"):
            return py.call(node.name, items, span)
        if node.name in ("min", "max") and self.has_bounds:
            return py.call("extreme", py.name(node.name), py.call("filled", items, span))
        return py.call(node.name, py.call("filled" if node.name in ("min", "max") else "bulk", items, span))

    def comprehension(self, node: typed.Comprehension, summed: typed.Operation | None = None) -> py.Expr:
        """Its items, or else what `summed` makes of them."""
        sources: list[tuple[str, list[py.Stmt], py.Expr, list[tuple[list[py.Stmt], py.Expr]]]] = []
        for source in node.sources:
            is_counted = summed and summed.name == "count" and isinstance(node.item, typed.LocalRead)
            uses = node.sources[len(sources) + 1 :], source.conditions, None if is_counted else node.item
            with self.unnamed(), self.apart() as lead_up:
                each = py.constant(weight(source.conditions, node.item))
                items = py.call("walk", self.in_turn(source.items, source.variable, uses), each, self.keep(source.span))
            sources.append((self.local(source.variable), lead_up, items, [self.later(c) for c in source.conditions]))
        lead_up, item = self.later(node.item)
        self.add(*sources[0][1])
        sources[0][1].clear()
        with self.apart() as each_turn:
            if is_many(node.sources[0].items):
                self.make_way(node.span)
        if not (
            each_turn or lead_up or any(before or any(lead for lead, _ in tests) for _, before, _, tests in sources)
        ):
            listed = py.listed(item, [(name, items, [test for _, test in tests]) for name, _, items, tests in sources])
            return self.summary(summed, listed) if summed else listed
        # Only the running total is carried from one roll to the next, so that more states merge.
        result = self.fresh()
        start, step = self.accumulation(py.name(result), item, summed.name if summed else "", node.span)
        if not summed and self.is_orderless(node):
            step = py.call("in_any_order", step)
        body = [*lead_up, *([py.do(item)] if summed and summed.name == "count" else []), py.assign(result, step)]
        for name, before, items, tests in reversed(sources):
            for lead, test in reversed(tests):
                body = [*lead, py.branch(test, body)]
            body = [*before, py.each(name, items, [*each_turn, *body] if name == sources[0][0] else body)]
        self.add(py.assign(result, start), *body)
        is_an_item = summed and summed.name in ("min", "max", "first")
        return self.summary(summed, py.name(result)) if summed and is_an_item else py.name(result)

    def accumulation(self, so_far: py.Expr, item: py.Expr, name: str, span: Span) -> tuple[py.Expr, py.Expr]:
        if name == "count":
            return py.constant(0), py.plus(so_far, 1)
        if name == "sum":
            return py.constant(0), py.call("fit", py.binary(so_far, "+", item), self.keep(span))
        if name in ("any", "all"):
            return py.constant(name == "all"), py.logic("or" if name == "any" else "and", [item, so_far])
        items = py.call("appended", so_far, item, self.keep(span))
        if name:  # a list of the one item that is wanted, if there has been any
            best = py.call("first", items, py.NONE) if name == "first" else py.call("extreme", py.name(name), items)
            return py.group([]), py.group([best])
        return py.group([]), items
