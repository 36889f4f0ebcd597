"""Lowers the one generator of legal moves: the calls of an action that may be made now.

The last argument varies fastest, starting from its default. Each condition is judged as soon as the arguments that it
looks at are known. A call whose conditions fail, where none refuses it, is listed: making it shows the fault.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from cupola.check import typed
from cupola.check.grid import DIRECTION
from cupola.check.model import Hook, Local, Routine
from cupola.check.types import ANY, BOOL, list_of
from cupola.ir import build, ops
from cupola.ir.build import all_of, any_of, compare, given, is_none, is_some, negated, op
from cupola.ir.lower import expressions, permits
from cupola.ir.lower.context import Context
from cupola.runtime.decisions import OPEN
from cupola.runtime.world import World


class Pattern(Struct, frozen=True):
    """Which calls of an action are wanted."""

    action: Routine
    fixed: frozenset[int] = frozenset()  # the positions of the arguments that are given
    left_open: frozenset[int] = frozenset()  # those that stay OPEN: conditions that look at them are left out
    is_first: bool = False  # only the first call, or none, in place of a list
    is_nameless: bool = False  # its calls will never be made, so they leave the action out


def every_value(parameter: Local, world: World) -> list[Any] | None:
    """In declared or set-up order, with `none` last. None for a number, a text or a list."""
    type = parameter.type.present
    values: list[Any]
    if type.form == "kind":
        values = list(world.every[type.name])
    elif type == DIRECTION and world.board and world.rulebook.enums[type.name].span is None:
        values = list(world.board.directions)
    elif type.form == "enum":
        values = list(range(len(world.rulebook.enums[type.name].members)))
    elif type.form == "bool":
        values = [False, True]
    else:
        return None
    return [*values, None] if parameter.type.form == "?" else values


def calls(context: Context, pattern: Pattern) -> ops.Definition:
    """Takes the fixed arguments."""
    fixed = [pattern.action.parameters[position] for position in sorted(pattern.fixed)]
    return ops.Definition(context.parameters(fixed), Listing(context, pattern).lowered())


class Listing:
    """The fixed arguments are already in the context's variables for the action's parameters.

    `tests` holds further conditions, by how many arguments have to be known first. Where `must_pay` holds, a call
    that has nothing to pay is left out.
    """

    def __init__(
        self,
        context: Context,
        pattern: Pattern,
        tests: Mapping[int, ops.Expression] | None = None,
        must_pay: ops.Expression | None = None,
    ) -> None:
        self.context = context
        self.pattern = pattern
        self.action = action = pattern.action
        self.must_pay = must_pay
        self.tests = tests or {}
        self.arguments = context.parameters(action.parameters)
        self.left_open = set(pattern.left_open)
        for position in permits.listed_positions(action):
            if permits.positions_read(action.parameters, action.parameters[position].among) & self.left_open:
                self.left_open.add(position)
        self.due: list[list[Hook]] = [[] for _ in range(len(self.arguments) + 1)]
        for forbid in sorted(action.hooked("forbid"), key=self._may_change):
            if (read := permits.read_by_forbid(action, forbid)).isdisjoint(self.left_open):
                self.due[max(read, default=-1) + 1].append(forbid)
        priced = permits.read_by_costs(action)
        self.priced_at = max(priced, default=-1) + 1 if action.costs and priced.isdisjoint(self.left_open) else None

    def lowered(self) -> ops.Block:
        steps: ops.Block = [ops.Charge(self._cost(0), self.action.span)]
        call = op(ANY, "call", given(None if self.pattern.is_nameless else self.action), build.listed(self.arguments))
        if self.pattern.is_first:
            return [*steps, *self._from(0, ops.Return(call)), ops.Return(build.NOTHING)]
        found = build.new_buffer(steps)
        return [*steps, *self._from(0, build.push(found, call)), ops.Return(build.finished(found))]

    def _may_change(self, forbid: Hook) -> bool:
        frozen, judged = self.context.options.frozen, (forbid, *permits.lifting(self.action, forbid))
        return not (frozen and self.context.effects.of(*(each.when for each in judged)).reads <= frozen)

    def _cost(self, known: int) -> int:
        return 1 + len(self.due[known]) // 4

    def _from(self, known: int, last: ops.Statement) -> ops.Block:
        """Judges what is due once so many arguments are known, and goes on to the next."""
        context, action = self.context, self.action
        so_far = [*self.arguments[:known], *[build.NOTHING] * (len(self.arguments) - known)]
        functions = (context.module.forbids(action, each) for each in self.due[known])
        tests = [negated(ops.Call(BOOL, each, list(so_far), manner="isolated")) for each in functions]
        if known == self.priced_at:
            steps: ops.Block = []
            dues = permits.costs_due(context, action, so_far, None, steps)
            is_affordable = negated(any_of(is_short for is_short, _ in permits.shortfalls(context, action, dues)))
            is_paid = (
                any_of([negated(self.must_pay), permits.pays_something(action, dues)]) if self.must_pay else build.TRUE
            )
            tests.append(build.after(steps, all_of([is_affordable, is_paid])))
        tests.append(self.tests.get(known, build.TRUE))
        if known == len(self.arguments):
            return build.when(all_of(tests), [last])
        return build.when(all_of(tests), self._each_value(known, self._from(known + 1, last)))

    def _each_value(self, position: int, inner: ops.Block) -> ops.Block:
        parameter, argument, steps = self.action.parameters[position], self.arguments[position], ops.Block()
        once = [ops.Charge(self._cost(position + 1), self.action.span), *inner]
        if position in self.left_open:
            return [ops.Assign(argument, given(OPEN)), *once]
        if position in self.pattern.fixed and not parameter.among:
            return once
        takes_none = permits.takes_none(parameter)
        default = expressions.value(self.context, parameter.default) if parameter.default else None
        if parameter.among:
            values = self._listed(position, steps)
            if position in self.pattern.fixed:
                is_listed = any_of([is_none(argument) if takes_none else build.FALSE, compare(argument, "in", values)])
                return [*steps, ops.If(is_listed, once)]
            is_range = isinstance(parameter.among, typed.Operation) and parameter.among.name == ".."
            if not (is_range or parameter.among.type.form == "set"):
                values = op(values.type, "distinct", values)
        else:
            assert self.context.world
            if (domain := every_value(parameter, self.context.world)) is None:
                return [ops.Assign(argument, default), *once] if default else []
            if isinstance(default, ops.Constant):
                domain.sort(key=lambda each, first=default.value: each != first)  # type: ignore[misc]
                default = None
            values = ops.Constant(list_of(parameter.type), tuple(domain))
        if default:
            values = op(values.type, "default_first", values, default, ops.Constant(BOOL, takes_none))
        return [*steps, ops.For(argument, values, inner, self._cost(position + 1), self.action.span)]

    def _listed(self, position: int, steps: ops.Block) -> ops.Expression:
        """A list that cannot be worked out is a fault only if nothing else refuses the action."""
        context, type = self.context, list_of(self.action.parameters[position].type)
        fault = build.started(ANY, build.NOTHING, steps)
        listing = ops.Call(type, context.module.value_list(self.action, position), list(self.arguments[:position]))
        values = build.started(type, ops.Attempt(type, listing, fault), steps)
        left_open = frozenset({position, *self.left_open})
        fixed = self.pattern.fixed.union(range(position)) - left_open
        rest = listed_by(context, lambda inner: calls(inner, Pattern(self.action, fixed, left_open, is_first=True)))
        first = ops.Call(ANY, rest, [self.arguments[at] for at in sorted(fixed)])
        raising: ops.Block = [ops.If(is_some(first), [build.effect("throw", fault)]), ops.Assign(values, build.EMPTY)]
        steps.append(ops.If(is_none(values), raising))
        return values


def listed_by(context: Context, lower: Callable[[Context], ops.Definition]) -> ops.Function:
    return context.module.function(lower, None, world=context.world)


def early_tests(context: Context, parameters: Sequence[Local], when: typed.Expression) -> dict[int, ops.Expression]:
    """The start of a move's `when` is tried as soon as its arguments are known, and rules out what it is false of."""
    is_chain = isinstance(when, typed.Logic) and any(
        isinstance(each, typed.Comparison) and isinstance(each.operands[0], typed.Again) for each in when.operands
    )
    parts = when.operands if isinstance(when, typed.Logic) and when.operator == "and" and not is_chain else (when,)
    tests = {}
    for count in range(1, len(parts) + 1):
        if (known := max(permits.positions_read(parameters, parts[:count]), default=-1) + 1) < len(parameters):
            is_false = negated(all_of(expressions.value(context, each) for each in parts[:count]))
            tests[known] = negated(op(BOOL, "is_true", ops.Attempt(BOOL, is_false)))
    return tests
