"""Collects the Python statements of one function, as expressions and statements are compiled into it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cupola.check import typed
from cupola.check.model import Local, Rule
from cupola.compile import python as py
from cupola.compile.orders import Orders
from cupola.compile.pauses import Cutter, Pause, must_cut
from cupola.compile.shapes import draws
from cupola.compile.units import Unit, Units
from cupola.diagnostics import Span
from cupola.runtime.requests import ENTER, Site
from cupola.runtime.trace import EventKind, Probe
from cupola.runtime.world import World

_NODES_PER_OPERATION = 24


def weight(*roots: Any) -> int:
    """How many operations it counts as to run these nodes once."""
    nodes = list(typed.walk(*roots))
    return 1 + len(nodes) // _NODES_PER_OPERATION + sum(isinstance(node, typed.Chance) for node in nodes)


class Writer:
    def __init__(self, compiler: Units, unit: Unit, rule: Rule | None, world: World | None = None) -> None:
        self.compiler = compiler
        self.program = compiler.program
        self.options = compiler.options
        self.layout = compiler.program.layout
        self.effects = compiler.program.effects
        self.unit = unit
        self.rule = rule
        self.world = world  # only a game's own scripts name entities
        self.statements: list[py.Stmt] = []
        self.names: dict[Local, str] = {}
        self.variables: set[str] = set()
        self.outermost: typed.Block = ()  # the block that is being written
        self.given_out: Sequence[Local] = ()  # the locals that are read after it
        self.orders: Orders | None = None
        self.may_name = True  # Python forbids `:=` in what a comprehension goes through
        self.may_grow = False  # inside a `while` that keeps a count
        # A solver may know the total of an exploding die only by its bounds.
        self.has_bounds = self.options.dice == "every" and self.options.explodes
        self.is_stepwise = self.options.small_steps and unit.pauses

    def value(self, node: typed.Expression) -> py.Expr:
        raise NotImplementedError

    def block(self, block: typed.Block) -> None:
        raise NotImplementedError

    def is_orderless(self, node: typed.Node) -> bool:
        if not (self.unit.pauses and "sorted-lists" in self.options.passes):
            return False
        self.orders = self.orders or Orders(self.outermost, self.given_out, self.effects)
        return node in self.orders.needless

    def later(self, node: typed.Expression) -> tuple[list[py.Stmt], py.Expr]:
        """A value that may not be needed, with the statements that lead up to it."""
        with self.apart() as lead_up:
            return lead_up, self.value(node)

    def values(self, nodes: Sequence[typed.Expression]) -> list[py.Expr]:
        """Left to right: those before one that needs statements are worked out before them."""
        values: list[py.Expr] = []
        settled = 0
        for node in nodes:
            with self.apart() as lead_up:
                if values:
                    self.make_way_for(node)
                value = self.value(node)
            if lead_up and draws(node):
                values = list(map(self.copied, values))  # it may change a local that has been read
            if lead_up:
                values[settled:] = map(self.settle, values[settled:])
                settled = len(values)
                self.add(*lead_up)
            values.append(value)
        return values

    def sequence(self, node: typed.Expression) -> py.Expr:
        """A collection that is only gone through, so it need not be made a tuple."""
        if isinstance(node, typed.Operation) and node.name == "..":
            return py.call("between", *self.values(node.operands), self.keep(node.span))
        return self.value(node)

    def may_be_bounds(self, node: typed.Expression) -> bool:
        is_plain = isinstance(node, typed.Literal | typed.ConstantRead)
        return self.has_bounds and not is_plain and node.type.innermost.form in ("int", "number", "dice")

    def exact(self, value: py.Expr, node: typed.Expression) -> py.Expr:
        """For a use that Python would make of bounds as though they were one number."""
        return py.call("known", value) if self.may_be_bounds(node) else value

    def local(self, local: Local) -> str:
        if local not in self.names:
            self.names[local] = self.fresh()
        return self.names[local]

    def parameters(self, locals: Sequence[Local]) -> list[str]:
        return [self.local(each) for each in locals]

    def fresh(self) -> str:
        """A new local variable."""
        self.variables.add(name := self.program.fresh("v"))
        return name

    def keep(self, value: Any) -> py.Expr:
        """Any object, as an expression."""
        if value is None or type(value) in (int, bool, str):
            return py.constant(value)
        name = self.program.fresh("k")
        self.unit.objects[name] = value
        return py.name(name)

    def add(self, *statements: py.Stmt) -> None:
        self.statements += statements

    @contextmanager
    def apart(self) -> Iterator[list[py.Stmt]]:
        """Gathers what is written meanwhile in a list of its own."""
        outer, self.statements = self.statements, []
        yield self.statements
        self.statements = outer

    @contextmanager
    def unnamed(self) -> Iterator[None]:
        outer, self.may_name = self.may_name, False
        yield
        self.may_name = outer

    def settle(self, value: py.Expr) -> py.Expr:
        """Work a value out now, for use later."""
        return value if py.is_settled(value) else self.copied(value)

    def copied(self, value: py.Expr) -> py.Expr:
        name = self.fresh()
        self.add(py.assign(name, value))
        return py.name(name)

    def probe(
        self, kind: EventKind, subject: Any = None, span: Span | None = None, rule: Rule | None = None
    ) -> Probe | None:
        return Probe(kind, subject, rule or self.rule, span) if kind in self.options.probes else None

    def emit(self, probe: Probe | None, *values: py.Expr) -> None:
        if probe:
            self.add(py.do(py.call("emit", self.keep(probe), py.DEPTH, *values)))

    def charge(self, operations: int | py.Expr, span: Span | None, is_call: bool = False) -> None:
        spend, is_spent = py.burn(py.constant(operations) if isinstance(operations, int) else operations)
        tests = [is_spent, py.compare(py.DEPTH, ">", py.of_machine("deepest"))] if is_call else [is_spent]
        self.add(spend, py.branch(py.logic("or", tests), [py.do(py.call("metered", self.keep(span), py.DEPTH))]))

    # Requests

    def pause(self, site: Site, operand: py.Expr) -> py.Expr:
        target, site.may_grow = self.fresh(), self.may_grow
        self.add(Pause(target, site, operand))
        return py.name(target)

    def make_way(self, span: Span) -> None:
        """In small steps, what has been read so far need not be known together with what is read next."""
        if self.is_stepwise:
            self.pause(Site("loop", span), py.NONE)

    def make_way_for(self, operand: typed.Expression) -> None:
        """A game may add up its vehicles one by one, by name."""
        if not (self.is_stepwise and self.world) or operand.type.present.form == "kind":
            return
        if any(isinstance(node, typed.EntityRead) for node in typed.walk(operand)):
            self.make_way(operand.span)

    def invoke(self, unit: Unit, arguments: Sequence[py.Expr], span: Span | None, deeper: int = 0) -> py.Expr:
        self.unit.needs.append(unit)
        if unit.pauses and self.is_stepwise and deeper:
            return self.invoke_later(py.constant(unit.name), arguments, span, deeper)
        call = py.call(unit.name, py.STATE, py.plus(py.DEPTH, deeper), *arguments)
        return self.pause(Site("call", span, deeper), call) if unit.pauses else call

    def invoke_later(self, name: py.Expr, arguments: Sequence[py.Expr], span: Span | None, deeper: int = 0) -> py.Expr:
        """A call of which nothing has run when the request for it is made."""
        return self.pause(
            Site("call", span, deeper), py.group([self.keep(ENTER), py.NONE, py.group([name, *arguments])])
        )

    def named(self, unit: Unit) -> str:
        """The name of a piece that is called by the machine, rather than from this function."""
        self.unit.needs.append(unit)
        return unit.name

    def finish(self, parameters: Sequence[str], span: Span | None, ignores_more: bool = False) -> list[py.Stmt]:
        name, body = self.unit.name, self.statements
        if not self.unit.pauses and not must_cut(body):
            return [py.function(name, parameters, body, ignores_more)]
        names = {name: local.name for local, name in self.names.items()}
        cutter = Cutter(self.program.fresh, self.keep, self.variables, names, span)
        if self.unit.pauses:
            return cutter.cut(name, list(parameters), body, "idle-counts" in self.options.passes)
        inner = self.program.fresh("part")
        start = py.call(inner, py.STATE, py.DEPTH, *map(py.name, parameters))
        whole = py.function(name, parameters, [py.give(py.call("to_the_end", start, py.STATE, py.DEPTH))], ignores_more)
        return [whole, *cutter.cut(inner, list(parameters), body, False)]
