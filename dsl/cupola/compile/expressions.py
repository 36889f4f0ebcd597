"""Compiles expressions. What rolls, or is a step, is written out as statements ahead of the value."""

import ast
from collections.abc import Sequence
from itertools import groupby

from cupola.check import typed
from cupola.check.harmless import is_harmless, is_small
from cupola.check.model import Field, Routine
from cupola.check.types import INT
from cupola.compile import python as py
from cupola.compile.shapes import free_locals, only_rolls
from cupola.compile.steps import Steps

_FEW_HOOKS, _FEW_LOOPS = 2, 1
_LIBRARY_NAMES = {"/": "divide", "%": "remainder"}


class Expressions(Steps):
    usual: Sequence[py.Expr] = ()  # in an `instead`: the rivals still to run, and the call's arguments
    lifted = ""  # in an `instead` that may set modifiers aside: the variable that holds their places

    def value(self, node: typed.Expression) -> py.Expr:
        match node:
            case typed.LocalRead():
                return py.name(self.local(node.local))
            case typed.Literal():
                return self.keep(node.value)
            case typed.FieldRead():
                owner, *member = self.values([node.owner, *filter(None, [node.member])])
                return self.read(node, self.slot(node.field, py.binary(owner, "+", member[0]) if member else owner))
            case typed.Operation():
                return self.operation(node)
            case typed.Comparison():
                return self.comparison(node)
            case typed.Call():
                return self.call(node)
            case typed.Logic():
                return self.logic(node)
            case typed.Kept():
                self.add(py.assign(self.local(node.local), self.value(node.value)))
                return py.name(self.local(node.local))
            case typed.Again():
                return py.name(self.local(node.local))
            case typed.EntityRead():
                assert self.world
                return py.constant(self.world.places[node.entity])
            case typed.GameRead():
                return py.constant(0)
            case typed.ConstantRead():
                return self.constant(node)
            case typed.Every():
                return py.item(py.name("EVERY"), self.keep(node.kind.name))
            case typed.Conditional():
                return self.conditional(node)
            case typed.Comprehension():
                if pool := self.picks(node) or self.mapped(node):
                    return pool
                return self.bounded(py.call("kept", self.comprehension(node), self.keep(node.span)), node)
            case typed.Dice():
                return self.dice(node)
            case typed.Unrolled():
                return self.unrolled(node)
            case typed.Roll():
                return self.roll(node)
            case typed.Pick():
                return self.pick(node)
            case typed.Draw():
                self.block(node.steps)
                return self.value(node.card)
            case typed.Choose():
                return self.choose(node)
            case typed.Act():
                return self.act(node)
            case typed.Can():
                return self.ask("may", node.call)
            case typed.Usual():
                return self.as_usual(node)
        raise AssertionError(f"unchecked expression: {node}")

    # Fields and constants

    def slot(self, field: Field, owner: py.Expr) -> py.Expr:
        slot = py.plus(owner, self.layout.offsets.get(field, 0))
        if field in self.options.doubtful:
            return py.call("leaning_slot", self.keep(self.probe("assumed")), py.DEPTH, slot)
        return slot

    def holder(self, field: Field) -> py.Expr:
        """A field that nothing changes is read from the set-up, where reading is not noted."""
        return py.name("K") if field in self.options.frozen else py.STATE

    def read(self, node: typed.FieldRead, slot: py.Expr) -> py.Expr:
        field = node.field
        if field in self.layout.maps and not node.member:
            return self.bounded(
                py.call("figures", self.holder(field), slot, py.constant(self.layout.maps[field])), node
            )
        if field in self.layout.flags:
            return py.call("members", self.holder(field), slot, py.constant(self.layout.flags[field]))
        return py.item(self.holder(field), slot)

    def constant(self, node: typed.ConstantRead) -> py.Expr:
        program = self.program
        value = self.keep(program.constants[node.constant])
        if probe := self.probe("constant", node.constant, node.span):
            value = py.call("noted", self.keep(probe), py.DEPTH, value)
        if (probe := self.probe("assumed")) and (assumptions := program.assumptions_in(node)):
            value = py.call("leaning", self.keep(probe), py.DEPTH, self.keep(assumptions), value)
        return value

    # Conditions

    def logic(self, node: typed.Logic) -> py.Expr:
        operands: list[tuple[list[py.Stmt], py.Expr]] = []
        for operand in self.steady_first(node.operands):
            with self.apart() as lead_up:
                if operands:
                    self.make_way_for(operand)
                operands.append((lead_up, self.value(operand)))
        self.add(*operands[0][0])
        if not any(lead_up for lead_up, _ in operands[1:]):
            return py.logic(node.operator, [value for _, value in operands])
        # A later link of a chain may not be reached, but what it would keep has to have a value to be passed on.
        unsure = {each.local for each in typed.walk(node.operands[1:]) if isinstance(each, typed.Kept)}
        self.add(*(py.assign(self.local(each), py.NONE) for each in unsure))
        result = self.fresh()
        undecided = py.name(result) if node.operator == "and" else py.negated(py.name(result))
        self.add(py.assign(result, operands[0][1]))
        self.add(*(py.branch(undecided, [*lead_up, py.assign(result, value)]) for lead_up, value in operands[1:]))
        return py.name(result)

    def steady_first(self, operands: Sequence[typed.Expression]) -> list[typed.Expression]:
        """Among neighbours that can neither fail nor roll, order makes no difference to the result.
        Those that never change go first, so that fewer fields are read and more states merge."""
        if not self.options.frozen:
            return list(operands)

        def may_change(operand: typed.Expression) -> bool:
            reads = (node.field for node in typed.walk(operand) if isinstance(node, typed.FieldRead))
            return not self.options.frozen.issuperset(reads)

        runs = groupby(operands, key=is_harmless)
        return [each for is_harmless, run in runs for each in (sorted(run, key=may_change) if is_harmless else run)]

    def comparison(self, node: typed.Comparison) -> py.Expr:
        left, right = node.operands
        if node.operator in ("==", "!=", "in", "not in") and any(map(self.may_be_bounds, node.operands)):
            holds = self.bounded_match(left, right, is_search="in" in node.operator)
            return holds if node.operator in ("==", "in") else py.negated(holds)
        if node.operator in ("in", "not in") and (found := self.membership(left, right)):
            return found if node.operator == "in" else py.negated(found)
        one, other = map(self.searched, self.values(node.operands), node.operands)
        return py.compare(one, node.operator, other)

    def bounded_match(self, left: typed.Expression, right: typed.Expression, is_search: bool) -> py.Expr:
        if is_search and isinstance(right, typed.Operation) and right.name == ".." and left.type == INT:
            number, low, high = map(self.settle, self.values([left, *right.operands]))
            return py.chain(["<=", "<="], [low, number, high])
        one, other = self.values([left, right])
        if is_search and self.may_be_pool(right):
            return py.call("among_pool", one, other, self.keep(right.span))
        return py.call("among" if is_search else "same", self.searched(one, left), self.searched(other, right))

    def searched(self, value: py.Expr, node: typed.Expression) -> py.Expr:
        is_written_out = isinstance(node, typed.Operation) and node.name == "list"
        if node.type.present.is_collection and not is_written_out:
            return py.call("bulk", value, self.keep(node.span))
        return value

    def membership(self, member: typed.Expression, items: typed.Expression) -> py.Expr | None:
        if isinstance(items, typed.FieldRead) and items.field in self.layout.flags and member.type.form == "enum":
            flag, owner = self.values([member, items.owner])
            return py.item(self.holder(items.field), py.binary(flag, "+", self.slot(items.field, owner)))
        if isinstance(items, typed.Operation) and items.name == ".." and member.type == INT:
            number, low, high = self.values([member, *items.operands])
            return py.compare(number, "in", py.call("range", low, py.plus(high, 1)))
        if self.may_be_pool(items) and (isinstance(member, typed.Literal | typed.LocalRead | typed.ConstantRead)):
            wanted, pool = self.values([member, items])
            return py.compare(wanted, "in", self.searched(self.asked(items, pool, "holds", wanted), items))
        return None

    def conditional(self, node: typed.Conditional) -> py.Expr:
        test, ways = self.value(node.condition), [self.later(node.then), self.later(node.otherwise)]
        if not any(lead_up for lead_up, _ in ways):
            return py.choice(test, ways[0][1], ways[1][1])
        result = self.fresh()
        self.add(py.branch(test, *([*lead_up, py.assign(result, value)] for lead_up, value in ways)))
        return py.name(result)

    # Operations

    def operation(self, node: typed.Operation) -> py.Expr:
        name, operands = node.name, node.operands
        if name in ("count", "sum", "any", "all", "first", "as_set") or (name in ("min", "max") and len(operands) == 1):
            return self.summed_up(node, operands[0])
        if name in ("min", "max") and self.has_bounds and only_rolls(operands):
            return self.extreme_apart(node)
        if name == "..":
            return py.call("kept", self.sequence(node), self.keep(node.span))
        values = self.values(operands)
        if name in ("highest", "lowest", "index") and self.may_be_pool(operands[0]):
            items, how_many = map(self.settle, values)
            values = [
                self.settle(self.asked(operands[0], items, "first" if name == "index" else name, how_many)),
                how_many,
            ]
        if name in ("text", "minus", "less_one", "union"):
            values = list(map(self.exact, values, operands))
        if name.startswith("dice "):
            return py.call("figure", values[0], py.constant(name[-1]), values[1], self.keep(node.span))
        if name == "figures":
            return values[0]
        if name == "member":
            return py.item(*values)
        if name == "each_member":
            return self.bounded(py.binary(py.group(values[:1]), "*", values[1]), node)
        if name == "minus":
            values.append(self.keep(node.type))
        if name in ("+", "-", "*"):
            result = py.binary(values[0], name, values[1])
            is_small_step = name != "*" and any(is_small(each) for each in operands)
            return result if is_small_step else py.call("fit", result, self.keep(node.span))
        if name == "%" and is_small(operands[1]) and isinstance(values[1], ast.Constant) and values[1].value:
            return py.binary(values[0], name, values[1])
        if name in ("min", "max"):
            return self.extreme(name, values)
        if name == "index" and all(isinstance(each, ast.Name) for each in values):
            items_there, position = values
            is_there = py.chain(["<", "<="], [py.constant(0), position, py.call("len", items_there)])
            return py.choice(
                is_there, py.item(items_there, py.plus(position, -1)), py.call(name, *values, self.keep(node.span))
            )
        if name in ("floor", "ceil", "abs"):
            return py.call(name, *values)
        if name == "not":
            return py.negated(values[0])
        if name == "negate":
            return py.binary(py.constant(0), "-", values[0])
        if name == "list":
            return self.bounded(py.group(values), node)
        if name == "text":
            return py.call(
                name, py.group(values), self.keep(tuple(each.type for each in operands)), self.keep(node.span)
            )
        result = py.call(_LIBRARY_NAMES.get(name, name), *values, self.keep(node.span))
        return self.bounded(result, node) if name in ("join", "union", "replace") else result

    def extreme(self, name: str, values: list[py.Expr]) -> py.Expr:
        """Python's own `min` and `max` are slow for two or three numbers."""
        if self.has_bounds:
            return py.call("extreme", py.name(name), py.group(values))
        if len(values) > 3 or not self.may_name:
            return py.call(name, *values)
        if len(values) == 3:
            values = [self.extreme(name, values[:2]), values[2]]
        names = [self.program.fresh("w") for _ in values]
        first, second = (each if py.is_settled(each) else py.name(n) for n, each in zip(names, values, strict=True))
        named = [each if py.is_settled(each) else py.naming(n, each) for n, each in zip(names, values, strict=True)]
        return py.choice(py.compare(named[0], "<" if name == "min" else ">", named[1]), first, second)

    def extreme_apart(self, node: typed.Operation) -> py.Expr:
        """The best of some exploding dice, in a call of its own: their many totals are then combined only once."""
        parameters = free_locals(node)

        def write(writer: Expressions) -> list[py.Stmt]:
            names = writer.parameters(parameters)
            best = writer.settle(writer.value(node.operands[0]))
            for operand in node.operands[1:]:
                best = writer.settle(writer.extreme(node.name, [best, writer.value(operand)]))
            writer.add(py.give(best))
            return writer.finish(names, node.span)

        name = self.named(self.compiler.unit(write, True, self.rule, self.world))
        return self.invoke_later(py.constant(name), [py.name(self.local(each)) for each in parameters], node.span)

    def bounded(self, items: py.Expr, node: typed.Expression) -> py.Expr:
        return py.call("nested", items, self.keep(node.span)) if node.type.item.present.inner else items

    # Calls

    def arguments(self, node: typed.Call) -> list[py.Expr]:
        values = self.values(node.arguments)
        if list(node.positions) != sorted(node.positions):
            values = [self.settle(value) for value in values]
        return [value for _, value in sorted(zip(node.positions, values, strict=True), key=lambda each: each[0])]

    def call(self, node: typed.Call) -> py.Expr:
        routine = node.routine
        arguments = [*([self.keep(node.span)] if routine.sort == "action" else []), *self.arguments(node)]
        unit = self.compiler.routine(routine)
        if self.is_worth_remembering(routine):
            result = py.call("recall", py.name(self.named(unit)), py.STATE, py.plus(py.DEPTH, 1), *arguments)
        else:
            result = self.invoke(unit, arguments, node.span, deeper=1)
        if self.set_by_steps is not None and routine.sort != "value":
            result = self.settle(result)
            self.end_step(self.effects.of_routine(routine).writes)
        return result

    def is_worth_remembering(self, routine: Routine) -> bool:
        if self.options.dice != "sampled" or not self.options.remembers:
            return False
        footprint = self.effects.of_routine(routine)
        is_long = routine.sort == "action" or footprint.loops > _FEW_LOOPS or len(routine.hooks) > _FEW_HOOKS
        return is_long and not footprint.branches

    def as_usual(self, node: typed.Usual) -> py.Expr:
        self.charge(1, node.span)
        result = self.invoke(self.compiler.rivals(node.routine), self.usual, node.span)
        if not self.lifted:
            return result
        pair = self.settle(result)
        self.add(py.assign(self.lifted, py.binary(py.name(self.lifted), "|", py.item(pair, py.constant(1)))))
        return py.item(pair, py.constant(0))

    def act(self, node: typed.Act) -> py.Expr:
        who = self.settle(self.value(node.who))
        with self.apart() as once:
            self.charge(1, node.span, is_call=True)
            call = self.chosen_action(node, who)
            has_acted = self.settle(py.compare(call, "is not", py.NONE))
            with self.apart() as taking:
                self.take(call, node)
                if self.set_by_steps is not None:
                    self.end_step(self.effects.of(node).writes)
            self.add(py.branch(has_acted, taking, [py.jump("break")] if node.repeats else None))
        self.add(*([py.forever(once)] if node.repeats else once))
        return py.NONE if node.repeats else has_acted

    def ask(self, function: str, node: typed.Call) -> py.Expr:
        probe = self.keep(self.probe("ask", node.routine, node.span))
        arguments = py.group(self.arguments(node))
        return py.call(function, self.permit(node.routine), py.STATE, py.plus(py.DEPTH, 1), arguments, probe)

    def permit(self, action: Routine) -> py.Expr:
        permit, pieces = self.compiler.permit(action)
        self.unit.needs += pieces
        return self.keep(permit)
