"""Compiles statements."""

import ast
from collections.abc import Callable

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.conversions import present
from cupola.check.effects import is_many
from cupola.check.harmless import is_harmless, is_small, only_changes_a_field
from cupola.check.model import Local
from cupola.check.types import DICE, TEXT
from cupola.compile import python as py
from cupola.compile.expressions import Expressions
from cupola.compile.rewrites import parts_of, with_early_sizes, without_needless_reads
from cupola.compile.shapes import free_locals, keeps_count, stands_alone
from cupola.compile.streams import Results, Streams
from cupola.compile.writer import weight
from cupola.ruleset.schema import CARRIED_UNDER

_UNSEEN_GROWTH = 800  # operations


class Statements(Expressions):
    loops = 0  # around the statement being written, within this function

    def block(self, block: typed.Block) -> None:
        is_for_solvers, passes, outer = self.options.dice == "every", self.options.passes, self.outermost
        if outer or not self.given_out:  # steps that give results have been streamed along with those
            block, _ = self.streamed(block, ())
        if not outer:
            self.outermost, self.orders = block, None
        for statement in with_early_sizes(block) if is_for_solvers and "early-sizes" in passes else block:
            if is_for_solvers and "needless-reads" in passes and not self.options.probes & {"say", "change"}:
                statement = without_needless_reads(statement)
            if self.options.unread and only_changes_a_field(statement) in self.options.unread:
                self.pass_over(statement)
            elif self.is_stepwise and self.is_step_by_itself(statement):
                self.set_apart((statement,), lambda writer, statement=statement: writer.statement(statement))  # type: ignore[misc]
            else:
                self.statement(statement)
        self.outermost = outer

    def streamed(self, block: typed.Block, results: Results) -> tuple[typed.Block, Results]:
        if not (self.unit.pauses and "streams" in self.options.passes and self.options.probes <= {"assumed"}):
            return block, results
        return Streams(self.effects, self.leans).rewritten(block, results)

    def leans(self, value: typed.Expression) -> bool:
        return bool(self.program.assumptions_in(value) or self.effects.of(value).reads & self.options.doubtful)

    def pass_over(self, change: typed.Statement) -> None:
        """Adding to a list costs more as it grows. A solver pays the most that it could, and looks again if that
        is too much; a sample cannot look again."""
        if isinstance(change, typed.Assign) and change.operator == "+" and change.target.type.form == "list":
            if self.options.dice == "every":
                self.add(py.do(py.call("spend", py.constant(_UNSEEN_GROWTH), self.keep(change.span))))
            else:
                self.statement(change)

    def is_step_by_itself(self, statement: typed.Statement) -> bool:
        if not isinstance(
            statement, typed.If | typed.While | typed.Assign | typed.AssignItem | typed.Expect | typed.ExpectRefused
        ):
            return False
        footprint = self.effects.of(statement)
        has_effect = footprint.rolls or (self.world is not None and bool(footprint.reads or footprint.writes))
        return has_effect and not footprint.decides and stands_alone((statement,), in_loop=False)

    def set_apart(self, block: typed.Block, write: Callable[["Statements"], None]) -> None:
        """Compiles statements as a call of their own, so that a solver can sum them up by what they read."""
        parameters = free_locals(block)

        def write_unit(writer: Statements) -> list[py.Stmt]:
            names = writer.parameters(parameters)
            writer.outermost = block
            writer.set_by_steps, writer.has_expects, writer.lasting = self.set_by_steps, self.has_expects, self.lasting
            write(writer)
            return writer.finish(names, block[0].span)

        name = self.named(self.compiler.unit(write_unit, True, self.rule, self.world))
        self.invoke_later(py.constant(name), [py.name(self.local(each)) for each in parameters], block[0].span)

    def nested(self, block: typed.Block) -> list[py.Stmt]:
        with self.apart() as statements:
            self.block(block)
        return statements

    def statement(self, node: typed.Statement) -> None:
        match node:
            case typed.Evaluate():
                if not py.is_settled(value := self.value(node.value)):
                    self.add(py.do(value))
            case typed.Assign(target=typed.FieldRead() as target):
                self.assign_field(node, target)
            case typed.Assign(target=typed.LocalRead() as target):
                value = self.value(_new_value(node, target))
                is_sorted = node.operator == "+" and target.type.form == "list" and self.is_orderless(node)
                self.add(py.assign(self.local(target.local), py.call("in_any_order", value) if is_sorted else value))
            case typed.AssignItem():
                self.assign_item(node)
            case typed.If():
                self.branches(node)
            case typed.Return():
                result = self.value(node.value) if node.value else None
                self.add(py.give(py.group([result or py.NONE, py.name(self.lifted)]) if self.lifted else result))
            case typed.For() | typed.Repeat() | typed.While():
                self.loop(node)
            case typed.Jump():
                self.add(py.jump(node.word) if self.loops else py.give())
            case typed.Announce(word="fail"):
                self.add(py.do(py.call("give_up", self.value(node.text), self.keep(self.rule), self.keep(node.span))))
            case typed.Announce():
                self.say(node)
            case typed.Expect() if self.has_expects:
                self.expect(node.condition)
                self.emit(self.probe("expect", span=node.span))
            case typed.ExpectRefused() if self.has_expects:
                reasons = self.ask("refusals", node.call)
                self.add(
                    py.do(py.call("expect_refusal", py.STATE, reasons, self.keep(node.rule), self.keep(node.call.span)))
                )
                self.emit(self.probe("expect", span=node.span))

    def branches(self, node: typed.If) -> None:
        branches = [(*self.later(test), self.nested(body)) for test, body in node.branches]
        rest = self.nested(node.otherwise)
        for lead_up, test, body in reversed(branches):
            rest = [*lead_up, py.branch(test, body, rest)]
        self.add(*rest)

    def loop(self, node: typed.For | typed.Repeat | typed.While) -> None:
        span, turn = node.span, weight(node.condition if isinstance(node, typed.While) else None, node.body)
        may_stop = any(isinstance(each, typed.Jump | typed.Return) for each in typed.walk(node.body))
        may_grow, self.loops = self.may_grow, self.loops + 1
        with self.apart() as body:
            if may_stop or isinstance(node, typed.While):
                self.charge(turn, span)
            if isinstance(node, typed.While):
                self.may_grow |= self.unit.pauses and keeps_count(node, self.effects)
                self.add(py.branch(py.negated(self.value(node.condition)), [py.jump("break")]))
            if self.is_stepwise and isinstance(node, typed.For) and node.variable.type.present.form == "kind":
                self.turn_for_an_entity(node)
            else:
                self.block(node.body)
        self.may_grow, self.loops = may_grow, self.loops - 1
        if isinstance(node, typed.While):
            self.add(py.forever(body))
            return
        if isinstance(node, typed.For):
            variable, items = self.local(node.variable), self.in_turn(node.items, node.variable, node.body)
        elif is_small(node.times):
            variable, items = self.fresh(), py.call("range", self.value(node.times))
        else:
            turns = py.call("min", self.value(node.times), py.constant(1 << 32))
            variable, items = self.fresh(), py.call("range", turns)
        if not may_stop:
            items = self.settle(items)
            self.charge(py.binary(py.call("len", items), "*", py.constant(turn)), span)
        self.add(py.each(variable, items, body))

    def turn_for_an_entity(self, loop: typed.For) -> None:
        if loop.body and stands_alone(loop.body, in_loop=True) and not self.effects.of(loop.body).decides:
            self.set_apart(loop.body, lambda writer: writer.block(loop.body))
            return
        if is_many(loop.items):
            self.make_way(loop.span)
        self.block(loop.body)

    def say(self, node: typed.Announce) -> None:
        if probe := self.probe("say", span=node.span):
            self.emit(probe, self.value(node.text))
            return
        # Unheard, the text is not made; but a part of it that rolls or fails still has to.
        for part in parts_of(node.text):
            if not is_harmless(part):
                self.statement(typed.Evaluate(part.span, part))
        if isinstance(node.text, typed.Operation):
            self.charge(len(node.text.operands), node.span)

    def expect(self, condition: typed.Expression) -> None:
        """Each part of an `and` is tested by itself, so that a failure can show the values that matter."""
        if isinstance(condition, typed.Logic) and condition.operator == "and":
            for operand in condition.operands:
                self.expect(operand)
            return
        sides: tuple[typed.Expression, ...] = ()
        match condition:
            case typed.Comparison() | typed.Operation(name="not"):
                sides = condition.operands
        shown = [side for side in sides if not all(map(_is_written_out, typed.walk(side)))]
        holds = self.value(condition)
        with self.apart() as report:
            values = py.group(self.values(shown))
            spans, types = tuple(side.span for side in shown), tuple(side.type for side in shown)
            self.add(
                py.do(py.call("unmet", py.STATE, self.keep(condition.span), self.keep(spans), values, self.keep(types)))
            )
        self.add(py.branch(py.negated(holds), report))

    def assign_field(self, node: typed.Assign, target: typed.FieldRead) -> None:
        field, probe = target.field, self.probe("change", target.field, node.span)
        value: py.Expr | None
        place = owner = self.settle(self.value(target.owner))
        member = self.settle(self.value(target.member)) if target.member else py.NONE
        if target.member:
            place = self.settle(py.binary(owner, "+", member))
        if node.operator == "=":
            value = self.value(node.value)
        else:
            value = None if self.is_blind(node, target) else self.updated(node, target, place)
        slot = py.plus(place, self.layout.offsets.get(field, 0))
        change = self.value(node.value) if value is None else value
        if probe:
            change, old = self.settle(change), self.settle(self.read(target, slot))
        if value is None:
            self.change_in_place(node, target, slot, change)
        elif field in self.layout.flags:
            members = self.settle(change)
            self.add(
                py.do(
                    py.call(
                        "set_members", py.STATE, slot, self.keep(range(self.layout.flags[field])), py.constant(False)
                    )
                )
            )
            self.add(py.do(py.call("set_members", py.STATE, slot, members, py.constant(True))))
        elif field in self.layout.maps and not target.member:
            self.add(py.do(py.call("set_figures", py.STATE, slot, change)))
        elif field.span is None:
            group = CARRIED_UNDER[field.kind]
            carried = self.layout.offsets[self.program.rulebook.kinds["vehicle"].fields[group]]
            places = py.constant(self.layout.offsets[field]), py.constant(carried)
            self.add(py.do(py.call("move", py.STATE, owner, change, *places, self.keep(node.span))))
        else:
            self.add(py.store(slot, change))
        if probe:
            self.emit(probe, owner, old, self.read(target, slot), member)

    def assign_item(self, node: typed.AssignItem) -> None:
        """In reading order: whose list, which place, the new item. Only then is the list read, and changed."""
        target, span = node.target, node.item_span
        if isinstance(target, typed.FieldRead):
            owner = self.kept_as_local(target.owner)
            target = replace(target, owner=owner, member=target.member and self.kept_as_local(target.member))
        items, position = present(target), self.kept_as_local(node.position)
        if node.old:
            self.add(
                py.assign(
                    self.local(node.old), self.value(typed.Operation(span, node.old.type, "index", (items, position)))
                )
            )
        changed = typed.Operation(span, items.type, "replace", (items, position, self.kept_as_local(node.value)))
        self.statement(typed.Assign(node.span, target, "=", changed))

    def kept_as_local(self, value: typed.Expression) -> typed.LocalRead:
        local = Local("", None, value.type)
        self.add(py.assign(self.local(local), self.value(value)))
        return typed.LocalRead(value.span, value.type, local)

    def is_blind(self, node: typed.Assign, target: typed.FieldRead) -> bool:
        """Whether `+=` or `-=` can be done without reading the field, so that a call's result holds for any value."""
        is_additive = target.type.is_numeric or target.field in self.layout.flags
        return is_additive and target.field not in self.effects.of(node.value).writes

    def change_in_place(self, node: typed.Assign, target: typed.FieldRead, slot: py.Expr, change: py.Expr) -> None:
        if target.field in self.layout.flags:
            is_in = py.constant(node.operator == "+")
            if isinstance(change, ast.Tuple) and len(change.elts) == 1:
                self.add(py.store(py.binary(slot, "+", change.elts[0]), is_in))
            else:
                self.add(py.do(py.call("set_members", py.STATE, slot, change, is_in)))
        elif self.options.dice == "every" and is_small(node.value):
            self.add(py.do(py.method(py.STATE, "add", slot, py.binary(py.constant(0), node.operator, change))))
        elif is_small(node.value):
            slot = self.settle(slot)
            self.add(py.store(slot, py.binary(py.item(py.STATE, slot), node.operator, change)))
        else:
            amount = change if node.operator == "+" else py.binary(py.constant(0), "-", change)
            self.add(py.do(py.call("add", py.STATE, slot, amount, self.keep(node.span))))

    def updated(self, node: typed.Assign, target: typed.FieldRead, owner: py.Expr) -> py.Expr:
        old = Local("", None, target.type)
        self.add(py.assign(self.local(old), self.read(target, self.slot(target.field, owner))))
        return self.value(_new_value(node, typed.LocalRead(target.span, target.type, old)))


def _new_value(node: typed.Assign, old: typed.Expression) -> typed.Expression:
    """`x += y` as the expression `x + y`."""
    if node.operator == "=":
        return node.value
    type, name = old.type.present, node.operator
    if old.type.form == "?":
        old = typed.Operation(old.span, type, "present", (old,))
    if type == DICE:
        name = f"dice {name}"
    if type.is_collection:
        name = "minus" if name == "-" else "union" if type.form == "set" else "join"
    return typed.Operation(node.span, type, "text" if type == TEXT else name, (old, node.value))


def _is_written_out(node: typed.Node) -> bool:
    return isinstance(node, typed.Literal | typed.EntityRead) or (
        isinstance(node, typed.Operation) and node.name in ("list", "as_set")
    )
