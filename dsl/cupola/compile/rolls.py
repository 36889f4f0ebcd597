"""Compiles dice and decisions: the one place where a single play, sampling and solving differ."""

import ast

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.harmless import is_harmless
from cupola.compile import python as py
from cupola.compile.writer import Writer, weight
from cupola.runtime.dice import BatchedDice, Purpose
from cupola.runtime.players import Asking
from cupola.runtime.requests import Site

_FEW_DICE = 4


class Rolls(Writer):
    def dice(self, node: typed.Dice) -> py.Expr:
        count, sides = map(self.exact, self.values([node.count, node.sides]), [node.count, node.sides])
        few, faces = _up_to(count, _FEW_DICE), _up_to(sides, BatchedDice.MOST_SIDES)
        if few and faces and self.options.dice == "sampled" and not node.pooled and node.style == PLAIN:
            self.unit.streams.add(faces)
            total = die = py.call(f"d{faces}")
            for _ in range(few - 1):
                total = py.binary(total, "+", die)
            return total
        if few and faces and not node.style.explodes:
            throw = self.keep((few, faces, node.style))
        else:
            throw = py.call("rollable", count, sides, self.keep(node.style), self.keep(node.span))
        return self.thrown(throw, node, node.pooled)

    def thrown(self, throw: py.Expr, node: typed.Chance, pooled: bool) -> py.Expr:
        if self.options.dice == "every":
            return self.pause(Site("pool" if pooled else "roll", node.span), throw)
        purpose, probe = self.keep(Purpose(node.span, self.rule)), self.keep(self.probe("roll", node, node.span))
        return py.call("roll_pool" if pooled else "roll_total", throw, purpose, probe, py.DEPTH)

    def unrolled(self, node: typed.Unrolled) -> py.Expr:
        count, sides = map(self.exact, self.values([node.count, node.sides]), [node.count, node.sides])
        return py.call("unrolled", py.call("rollable", count, sides, self.keep(node.style), self.keep(node.span)))

    def roll(self, node: typed.Roll) -> py.Expr:
        figure, span = self.settle(self.value(node.figure)), self.keep(node.span)
        terms, total, term = self.fresh(), self.fresh(), self.fresh()
        self.add(py.unpack([terms, total], py.call("to_roll", figure, span)))
        with self.apart() as body:
            times, throw = (py.item(py.name(term), py.constant(at)) for at in (0, 1))
            rolled = py.binary(times, "*", self.thrown(throw, node, False))
            self.add(py.assign(total, py.call("fit", py.binary(py.name(total), "+", rolled), span)))
        self.add(py.each(term, py.name(terms), body))
        self.emit(self.probe("figure", node, node.span), figure, py.name(total))
        return py.name(total)

    def pick(self, node: typed.Pick) -> py.Expr:
        items = self.settle(
            py.call("stocked" if node.is_draw else "filled", self.sequence(node.items), self.keep(node.span))
        )
        throw = py.group([py.constant(1), py.call("len", items), self.keep(PLAIN)])
        if self.options.dice == "every":
            face = self.pause(Site("roll", node.span), throw)
        else:
            purpose = self.keep(Purpose(node.span, self.rule))
            if self.options.dice == "given":
                purpose = py.call("choosing", purpose, items, self.keep(node.type))
            face = self.settle(py.call("roll_total", throw, purpose, py.NONE, py.DEPTH))
        self.emit(self.probe("pick", node, node.span), items, face)
        return py.item(items, py.plus(face, -1))

    def picks(self, node: typed.Comprehension) -> py.Expr | None:
        """`[pick(faces) for i in 1..20]` as one request, if it is the same die each time."""
        (source, *more), item = node.sources, node.item
        if self.options.dice != "every" or "lazy-pools" not in self.options.passes or more or source.conditions:
            return None
        if isinstance(item, typed.Pick) and item.type.present.form in ("int", "number", "bool", "enum", "text"):
            faces = item.items
        elif isinstance(item, typed.Dice) and 1 in plain_totals(item):
            faces = typed.Operation(item.span, node.type, "..", (item.count, item.sides))
        else:
            return None
        varies = any(isinstance(each, typed.LocalRead) and each.local is source.variable for each in typed.walk(faces))
        if varies or not (isinstance(item, typed.Dice) or is_harmless(faces)):
            return None
        turns = py.call("walk", self.sequence(source.items), py.constant(weight(item)), self.keep(source.span))
        count = self.settle(py.call("len", turns))
        site = Site("picks", item.span, is_orderless=self.is_orderless(node))
        return self.pause(site, py.call("picks", count, self.sequence(faces), self.keep(item.span)))

    def choose(self, node: typed.Choose) -> py.Expr:
        asking = self.keep(Asking(node.span, self.rule, node.type, self.probe("choice", span=node.span)))
        who, options, *question = self.values([node.who, node.options, *filter(None, [node.question])])
        decision = py.call(
            "to_choose", asking, py.STATE, who, self.exact(options, node.options), *(question or [py.constant("")])
        )
        return self.decided(asking, decision, node)

    def chosen_action(self, node: typed.Act, who: py.Expr) -> py.Expr:
        """The Call that `who` decides on, or None."""
        asking = self.keep(Asking(node.span, self.rule, None, self.probe("choice", span=node.span)))
        return self.decided(asking, py.call("to_act", asking, py.STATE, py.DEPTH, who), node)

    def decided(self, asking: py.Expr, decision: py.Expr, node: typed.Choice) -> py.Expr:
        if self.options.dice == "every":
            return self.pause(Site("choice", node.span), decision)
        return self.settle(py.call("decide", asking, py.STATE, py.DEPTH, decision))

    def take(self, call: py.Expr, node: typed.Act) -> None:
        """Which action it is cannot be known yet, so the machine links it when it is first taken."""
        name, arguments = py.call("action", py.item(call, py.constant(0))), py.item(call, py.constant(1))
        if self.options.dice == "every":
            self.invoke_later(name, [arguments], node.span)
        else:
            self.add(py.do(py.call("enter", py.STATE, py.DEPTH, py.NONE, name, arguments)))


def plain_totals(roll: typed.Expression) -> range:
    """What a few small dice that are written out can come to. Empty for anything else."""
    match roll:
        case typed.Dice(pooled=False, count=typed.Literal(value=int(count)), sides=typed.Literal(value=int(sides))):
            if roll.style == PLAIN and 0 < count <= _FEW_DICE and 0 < sides <= BatchedDice.MOST_SIDES:
                return range(count, count * sides + 1)
    return range(0)


def _up_to(value: py.Expr, most: int) -> int:
    """The number, if it is written out and from 1 to `most`; otherwise 0."""
    is_written = isinstance(value, ast.Constant) and type(value.value) is int and 0 < value.value <= most
    return value.value if is_written else 0  # type: ignore[attr-defined]
