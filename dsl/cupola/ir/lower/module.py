"""The functions of a rulebook under one set of options. Each is made once, and lowered when it is first needed."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Cost, Field, Hook, Invariant, Local, Routine, Rule
from cupola.diagnostics import Span
from cupola.ir.lower import hooks, permits, searches, secrets, steps
from cupola.ir.lower.context import Context, Steps
from cupola.ir.ops import Definition, Function
from cupola.ir.options import Options
from cupola.ir.program import Program
from cupola.runtime.world import World


def module_for(program: Program, options: Options) -> "Module":
    if options not in program.modules:
        program.modules[options] = Module(program, options)
    module: Module = program.modules[options]
    return module


class Module:
    def __init__(self, program: Program, options: Options) -> None:
        self.program = program
        self.options = options
        self.effects = program.effects
        # A condition has to give its answer at once, so it is never taken in small steps.
        self.whole = module_for(program, replace(options, small_steps=False)) if options.small_steps else self
        self._shared: dict[Hashable, Function] = {}

    def function(
        self,
        lower: Callable[[Context], Definition],
        span: Span | None,
        pauses: bool = False,
        rule: Rule | None = None,
        world: World | None = None,
    ) -> Function:
        pauses &= self.options.is_for_solvers
        module = self if pauses else self.whole

        def define() -> Definition:
            return secrets.with_changes_logged(module, lower(Context(module, pauses, rule, world)))

        return Function(self.program.fresh("f"), pauses, span, define)

    @property
    def for_rehearsals(self) -> "Module":
        return module_for(self.program, self.options.for_rehearsals)

    def script(
        self,
        world: World,
        nodes: typed.Block,
        results: Sequence[typed.Expression],
        assigned: Iterable[Field],
        has_expects: bool,
        parameters: Sequence[Local] = (),
        lasting: Collection[Invariant] = (),
        gives_bounds: bool = False,
    ) -> Function:
        tested = Steps(self.effects.moved_with(assigned), has_expects, lasting)
        span = next((each.span for each in (*nodes, *results)), None)
        return self.function(
            lambda own: steps.script(own, parameters, nodes, results, tested, gives_bounds), span, True, None, world
        )

    def question(self, world: World, parameters: Sequence[Local], value: typed.Expression) -> Function:
        """A pure expression that may name a game's entities."""
        return self.function(lambda own: hooks.formula(own, parameters, value), value.span, world=world)

    def routine(self, routine: Routine) -> Function:
        function = self._part_of(routine, hooks.routine)
        function.is_value = routine.sort == "value"
        return function

    def body(self, routine: Routine) -> Function:
        return self._part_of(routine, hooks.body)

    def rivals(self, routine: Routine) -> Function:
        return self._part_of(routine, hooks.rivals)

    def instead(self, routine: Routine, hook: Hook) -> Function:
        return self._once(hooks.instead, (routine, hook), hook.span, hook.rule, lambda: self._pauses(routine))

    def reaction(self, hook: Hook) -> Function:
        def pauses() -> bool:
            footprint = self.effects.of(hook.body)
            return footprint.branches or (self.options.small_steps and bool(footprint.writes))

        return self._once(hooks.reaction, (hook,), hook.span, hook.rule, pauses)

    def formula(self, parameters: Sequence[Local], value: typed.Expression, rule: Rule) -> Function:
        return self._once(hooks.formula, (tuple(parameters), value), value.span, rule)

    def permit(self, action: Routine) -> Function:
        return self._once(permits.permit, (action,), action.span, action.rule)

    def reasons(self, action: Routine) -> Function:
        return self._once(permits.reasons, (action,), action.span, action.rule)

    def forbids(self, action: Routine, forbid: Hook) -> Function:
        return self._once(permits.forbids, (action, forbid), forbid.span, action.rule)

    def cost(self, action: Routine, cost: Cost) -> Function:
        return self._once(permits.cost, (action, cost), cost.span, action.rule)

    def value_list(self, action: Routine, position: int) -> Function:
        return self._once(permits.value_list, (action, position), action.span, action.rule)

    def search(self, node: typed.Search) -> Function:
        function = self._once(searches.search, (node,), node.span, None)
        function.is_value = True
        return function

    def taken(self, action: Routine) -> Function:
        return self._once(steps.taken, (action,), action.span, None, lambda: True)

    def step(self, routine: Routine, invariants: Sequence[Invariant]) -> Function:
        return self._once(steps.step, (routine, tuple(invariants)), routine.span, None, lambda: True)

    def always(self, invariant: Invariant, is_for_all: bool) -> Function:
        return self._once(steps.always, (invariant, is_for_all), invariant.span, invariant.rule)

    def always_apart(self, invariant: Invariant) -> Function:
        return self._once(steps.always_apart, (invariant,), invariant.span, invariant.rule, lambda: True)

    def log_change(self) -> Function:
        return self._once(secrets.log_change, (), None, None)

    def _pauses(self, routine: Routine) -> bool:
        footprint = self.effects.of_routine(routine)
        is_step = bool(footprint.writes) or footprint.goes_through_all
        return footprint.branches or (self.options.small_steps and is_step)

    def _part_of(self, routine: Routine, lower: Callable[[Context, Routine], Definition]) -> Function:
        return self._once(lower, (routine,), routine.span, routine.rule, lambda: self._pauses(routine))

    def _once(
        self,
        lower: Callable[..., Definition],
        subjects: tuple[Any, ...],
        span: Span | None,
        rule: Rule | None,
        pauses: Callable[[], bool] = bool,
    ) -> Function:
        key = lower, subjects
        if key not in self._shared:
            does_pause = self.options.is_for_solvers and pauses()
            if does_pause or self.whole is self:
                self._shared[key] = self.function(lambda context: lower(context, *subjects), span, does_pause, rule)
            else:
                self._shared[key] = self.whole._once(lower, subjects, span, rule)
        return self._shared[key]
