"""Translates one function of the intermediate form into Python's syntax tree.

What needs statements is written out ahead of the expression that it is part of.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from cupola.backend.python import folds, operators
from cupola.backend.python import syntax as py
from cupola.backend.python.pauses import Cutter, Pause, must_cut
from cupola.diagnostics import Span
from cupola.ir import build, ops
from cupola.ir.options import Options
from cupola.ir.program import Program
from cupola.runtime.requests import ENTER, Site


class Writer:
    def __init__(self, function: ops.Function, program: Program, options: Options) -> None:
        self.function = function
        self.program = program
        self.options = options
        self.objects: dict[str, Any] = {}  # by the names that the code has for them
        self.callees: list[ops.Function] = []
        self.statements: list[py.Stmt] = []
        self.names: dict[ops.Variable, str] = {}
        self.variables: set[str] = set()
        self.assigned: list[str] = []
        self.may_name = True  # Python forbids `:=` in what a comprehension goes through
        self.may_grow = False

    def definitions(self) -> list[py.Stmt]:
        """The function, or all the parts that it is cut into."""
        function, definition = self.function, self.function.definition
        parameters, body = list(map(self.name, definition.parameters)), self.block(definition.body)
        if not function.pauses and not must_cut(body):
            return [py.function(function.name, parameters, body)]
        names = {name: variable.name for variable, name in self.names.items()}
        cutter = Cutter(self.program.fresh, self.keep, self.variables, names, function.span)
        if function.pauses:
            return cutter.cut(function.name, parameters, body, "idle-counts" in self.options.passes)
        inner = self.program.fresh("part")
        start = py.call(inner, py.STATE, py.DEPTH, *map(py.name, parameters))
        whole = py.function(function.name, parameters, [py.give(py.call("to_the_end", start, py.STATE, py.DEPTH))])
        return [whole, *cutter.cut(inner, parameters, body, False)]

    # Names

    def fresh(self) -> str:
        self.variables.add(name := self.program.fresh("v"))
        return name

    def name(self, variable: ops.Variable) -> str:
        if variable not in self.names:
            self.names[variable] = self.fresh()
        return self.names[variable]

    def keep(self, value: Any) -> py.Expr:
        """Any object, as an expression."""
        if value is None or type(value) in (int, bool, str):
            return py.constant(value)
        self.objects[name := self.program.fresh("k")] = value
        return py.name(name)

    # Order

    def add(self, *statements: py.Stmt) -> None:
        self.statements += statements

    @contextmanager
    def apart(self) -> Iterator[list[py.Stmt]]:
        """Gathers what is written meanwhile in a list of its own."""
        outer, self.statements = self.statements, []
        yield self.statements
        self.statements = outer

    def settle(self, value: py.Expr) -> py.Expr:
        """Work a value out now, for use later."""
        return value if py.is_settled(value) else self.copied(value)

    def copied(self, value: py.Expr) -> py.Expr:
        self.add(py.assign(name := self.fresh(), value))
        return py.name(name)

    def later(self, node: ops.Expression) -> tuple[list[py.Stmt], py.Expr]:
        """A value that may not be needed, with the statements that lead up to it."""
        outer, self.statements = self.statements, []
        value = self.value(node)
        lead_up, self.statements = self.statements, outer
        return lead_up, value

    def values(self, nodes: Sequence[ops.Expression]) -> list[py.Expr]:
        """Left to right: those before one that needs statements are worked out before them."""
        values: list[py.Expr] = []
        for node in nodes:
            start = len(self.assigned)
            lead_up, value = self.later(node)
            if lead_up:
                changed = self.assigned[start:]
                values = [self.copied(each) if py.is_among(each, changed) else self.settle(each) for each in values]
                self.add(*lead_up)
            values.append(value)
        return values

    # Expressions

    def value(self, node: ops.Expression) -> py.Expr:
        match node:
            case ops.Variable():
                return py.name(self.name(node))
            case ops.Constant():
                return self.keep(node.value)
            case ops.Op():
                return operators.primitive(self, node)
            case ops.Load():  # a steady field is read from the set-up, where reading is not noted
                return py.item(py.name("K") if node.is_steady else py.STATE, self.value(node.slot))
            case ops.Call():
                return self._call(node)
            case ops.Do():
                self.add(*self.block(node.body))
                return self.value(node.value)
            case ops.Logic():
                return self._logic(node)
            case ops.Conditional():
                return self._conditional(node)
            case ops.Fold():
                return folds.fold(self, node)
            case ops.Attempt():
                return self._attempt(node)
            case ops.Roll():
                return self._roll(node)
            case ops.Closure():
                self.callees.append(node.function)
                last, captured = self.program.fresh("w"), self.values(node.arguments)
                return py.formula(last, py.call(node.function.name, py.STATE, py.DEPTH, *captured, py.name(last)))
            case ops.Choose():
                who, options, question = self.values([node.who, node.options, node.question])
                options = operators.exact(self, options, node.options)
                return self._decided(
                    node, py.call("to_choose", self.keep(node.asking), py.STATE, who, options, question)
                )
            case ops.Act() | ops.Favourites():
                return self._act(node)
            case ops.Take():
                call = self.settle(self.value(node.call))
                name, arguments = py.call("action", py.item(call, py.constant(0))), py.item(call, py.constant(1))
                if self.options.is_for_solvers:
                    return self._deferred(name, [arguments], node.span, deeper=1)
                return py.call("enter", py.STATE, py.DEPTH, py.NONE, name, arguments)
        raise AssertionError(f"not an expression: {node}")

    def _logic(self, node: ops.Logic) -> py.Expr:
        first, rest = self.value(node.operands[0]), list(map(self.later, node.operands[1:]))
        if not any(lead_up for lead_up, _ in rest):
            return py.logic(node.operator, [first, *(value for _, value in rest)])
        self.add(py.assign(result := self.fresh(), first))
        undecided = py.name(result) if node.operator == "and" else py.negated(py.name(result))
        self.add(*(py.branch(undecided, [*lead_up, py.assign(result, value)]) for lead_up, value in rest))
        return py.name(result)

    def _conditional(self, node: ops.Conditional) -> py.Expr:
        test, ways = self.value(node.test), [self.later(node.then), self.later(node.otherwise)]
        if not any(lead_up for lead_up, _ in ways):
            return py.choice(test, ways[0][1], ways[1][1])
        result = self.fresh()
        self.add(py.branch(test, *([*lead_up, py.assign(result, value)] for lead_up, value in ways)))
        return py.name(result)

    def _attempt(self, node: ops.Attempt) -> py.Expr:
        (lead_up, value), result, failure = self.later(node.value), self.fresh(), py.name("failure")
        handler = py.do(py.call("caught", failure))
        if node.fault:
            self.assigned.append(fault := self.name(node.fault))
            handler = py.assign(fault, py.call("caught", failure, py.name(fault)))
        self.add(py.assign(result, py.NONE), py.attempt([*lead_up, py.assign(result, value)], handler))
        return py.name(result)

    def _call(self, node: ops.Call) -> py.Expr:
        function, arguments, manner = node.function, self.values(node.arguments), node.manner
        self.callees.append(function)
        if function.pauses and (manner == "deferred" or (self.options.small_steps and node.deeper)):
            return self._deferred(py.constant(function.name), arguments, node.span, node.deeper)
        arguments = [py.STATE, py.plus(py.DEPTH, node.deeper), *arguments]
        if manner == "searching" and not self.options.is_for_solvers:
            return py.call("searching", self.keep(function), *arguments)
        manner = "memoized" if manner == "searching" else manner
        is_needed = {
            "memoized": self.options.memoizes,
            "isolated": self.options.is_for_solvers,
            "unheard": bool(self.options.probes) or self.options.is_for_solvers,
            "explaining": True,
        }
        if is_needed.get(manner):
            return py.call(
                "without_noting_assumptions" if manner == "unheard" else manner, py.name(function.name), *arguments
            )
        call = py.call(function.name, *arguments)
        return self._pause(Site("call", node.span, node.deeper), call) if function.pauses else call

    def _roll(self, node: ops.Roll) -> py.Expr:
        throw = self.value(node.throw)
        if self.options.is_for_solvers:
            return self._pause(Site(node.kind, node.purpose.span), throw)
        purpose = self.keep(node.purpose)
        if node.items and self.options.dice == "given":
            purpose = py.call("choosing", purpose, self.value(node.items), self.keep(node.items.type.item))
        return py.call(
            "roll_pool" if node.kind == "pool" else "roll_total", throw, purpose, self.keep(node.probe), py.DEPTH
        )

    def _act(self, node: ops.Act | ops.Favourites) -> py.Expr:
        who, must_pay = self.values([node.who, node.must_pay])
        asking = self.keep(node.asking)
        if node.must_pay is not build.FALSE:
            asking = py.choice(must_pay, self.keep(replace(node.asking, must_pay=True)), asking)
        asked = asking, py.STATE, py.DEPTH, who
        if isinstance(node, ops.Favourites):
            return py.call("favourites", *asked)
        if node.favourite:
            return self._decided(node, py.call("to_follow", *asked, self.value(node.favourite)))
        return self._decided(node, py.call("to_act", *asked))

    def _decided(self, node: ops.Choose | ops.Act, decision: py.Expr) -> py.Expr:
        if self.options.is_for_solvers:
            return self._pause(Site("choice", node.asking.span), decision)
        return self.settle(py.call("decide", self.keep(node.asking), py.STATE, py.DEPTH, decision))

    # Requests

    def _pause(self, site: Site, operand: py.Expr) -> py.Expr:
        target, site.may_grow = self.fresh(), self.may_grow
        self.add(Pause(target, site, operand))
        return py.name(target)

    def _deferred(self, name: py.Expr, arguments: Sequence[py.Expr], span: Span | None, deeper: int = 0) -> py.Expr:
        """A call of which nothing has run when the request for it is made."""
        return self._pause(
            Site("call", span, deeper), py.group([self.keep(ENTER), py.NONE, py.group([name, *arguments])])
        )

    # Statements

    def block(self, body: ops.Block) -> list[py.Stmt]:
        outer, self.statements = self.statements, []
        for node in body:
            self._statement(node)
        written, self.statements = self.statements, outer
        return written

    def _statement(self, node: ops.Statement) -> None:
        match node:
            case ops.Assign():
                self._assign(node)
            case ops.If():
                test = self.value(node.test)
                self.add(py.branch(test, self.block(node.then), self.block(node.otherwise)))
            case ops.Evaluate():
                if not py.is_settled(value := self.value(node.value)):
                    self.add(py.do(value))
            case ops.Return():
                self.add(py.give(None if node.value is build.NOTHING else self.value(node.value)))
            case ops.Charge():
                self._charge(py.constant(node.operations), node.span, node.is_call)
            case ops.Store():  # Python works the value out first
                slot, value = self.values([node.slot, node.value])
                self.add(py.store(slot, value))
            case ops.Add():
                self._add_to_slot(node)
            case ops.For():
                items = self.value(node.items)
                if node.cost:
                    items = self.settle(items)
                    self._charge(py.binary(py.call("len", items), "*", py.constant(node.cost)), node.span)
                self.add(py.each(self.name(node.variable), items, self.block(node.body)))
            case ops.Loop():
                outer, self.may_grow = self.may_grow, self.may_grow or node.may_grow
                self.add(py.forever(self.block(node.body)))
                self.may_grow = outer
            case ops.Switch():
                self.add(*self._switch(self.settle(self.value(node.index)), node.cases, 0, len(node.cases)))
            case ops.Jump():
                self.add(py.jump(node.word))
            case ops.Yield():
                self._pause(Site("loop", node.span, ends_turn=node.ends_turn, secret=node.secret), py.NONE)

    def _assign(self, node: ops.Assign) -> None:
        name, value = self.name(node.variable), node.value
        if isinstance(value, ops.Op) and value.name in ("push", "extend"):
            how = "append" if value.name == "push" else "extend"
            self.add(py.do(py.method(py.name(name), how, self.value(value.operands[1]))))
            return
        written = self.value(value)
        self.assigned.append(name)
        last = self.statements[-1] if self.statements and isinstance(value, ops.Call) else None
        if isinstance(last, Pause) and py.is_among(written, [last.target]):
            last.target = name  # with no copy between, a solver can tell that a result is only passed on
        else:
            self.add(py.assign(name, written))

    def _charge(self, operations: py.Expr, span: Span | None, is_call: bool = False) -> None:
        spend, is_spent = py.burn(operations)
        tests = [is_spent, py.compare(py.DEPTH, ">", py.of_machine("deepest"))] if is_call else [is_spent]
        self.add(spend, py.branch(py.logic("or", tests), [py.do(py.call("metered", self.keep(span), py.DEPTH))]))

    def _add_to_slot(self, node: ops.Add) -> None:
        slot, amount = self.values([node.slot, node.amount])
        if node.span:
            self.add(py.do(py.call("add", py.STATE, slot, amount, self.keep(node.span))))
        elif self.options.is_for_solvers:
            self.add(py.do(py.method(py.STATE, "add", slot, amount)))
        else:
            slot = self.settle(slot)
            self.add(py.store(slot, py.binary(py.item(py.STATE, slot), "+", amount)))

    def _switch(self, index: py.Expr, cases: Sequence[ops.Block], low: int, high: int) -> list[py.Stmt]:
        """A search by halves."""
        if high - low == 1:
            return self.block(cases[low])
        middle = (low + high) // 2
        halves = self._switch(index, cases, low, middle), self._switch(index, cases, middle, high)
        return [py.branch(py.compare(index, "<", py.constant(middle)), *halves)]
