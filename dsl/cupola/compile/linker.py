"""A machine that compiles what it is asked to run."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from cupola.check import typed
from cupola.check.model import Field, Invariant, Local, Routine
from cupola.compile import python as py
from cupola.compile.compiler import compiler_for
from cupola.compile.program import Program
from cupola.compile.routines import Routines
from cupola.compile.shapes import free_locals
from cupola.compile.units import Options
from cupola.runtime.machine import Function, Machine
from cupola.runtime.moves import Moves
from cupola.runtime.permits import Permit
from cupola.runtime.world import State, World


class Linker(Machine):
    __slots__ = ("compiler", "listers")

    def __init__(self, program: Program, options: Options, world: World, first_state: State) -> None:
        super().__init__(world, first_state)
        self.compiler = compiler_for(program, options)
        self.listers: dict[Routine, Moves] = {}
        self.remembers = options.remembers

    def script(
        self,
        steps: typed.Block = (),
        results: Sequence[typed.Expression] = (),
        set_by_steps: Iterable[Field] = (),
        has_expects: bool = True,
        parameters: Sequence[Local] = (),
        lasting: Collection[Invariant] = (),
        gives_bounds: bool = False,
    ) -> Function:
        """Plays steps, checking each `always` that is not `lasting` after each and at the end; then gives a tuple of
        results. Those of exploding dice have to be exact, unless it `gives_bounds`."""

        def write(writer: Routines) -> list[py.Stmt]:
            names = writer.parameters(parameters)
            writer.begin_steps(writer.effects.moved_with(set_by_steps), has_expects, lasting)
            block, asked = writer.streamed(steps, results)
            writer.given_out = free_locals(*asked)
            writer.block(block)
            writer.end_step(())
            values = writer.values(asked)
            values = values if gives_bounds else list(map(writer.exact, values, asked))
            writer.add(py.give(py.group([writer.searched(*each) for each in zip(values, asked, strict=True)])))
            return writer.finish(names, next((each.span for each in (*steps, *results)), None))

        return self.link(self.compiler.unit(write, True, None, self.world))

    def step(self, routine: Routine, invariants: Sequence[Invariant]) -> Function:
        """One step: a call of an action or event with any arguments, and then a check of `invariants`."""
        span = routine.span

        def write(writer: Routines) -> list[py.Stmt]:
            names = writer.parameters(routine.parameters)
            called_at = [writer.keep(span)] if routine.sort == "action" else []
            writer.settle(writer.invoke(self.compiler.routine(routine), [*called_at, *map(py.name, names)], span, 1))
            writer.hold(invariants)
            return writer.finish(names, span)

        return self.link(self.compiler.shared((routine, "step", *invariants), None, write, lambda: True))

    def action(self, action: Routine) -> str:
        def write(writer: Routines) -> list[py.Stmt]:
            given = writer.fresh()
            arguments = [py.item(py.name(given), py.constant(at)) for at in range(len(action.parameters))]
            writer.settle(
                writer.invoke(self.compiler.routine(action), [writer.keep(action.span), *arguments], action.span, 1)
            )
            return writer.finish([given], action.span)

        unit = self.compiler.shared((action, "taken"), None, write, lambda: True)
        self.link(unit)
        return unit.name

    def all_choices_used(self, lets: Sequence[Local]) -> Function:
        """A result that fails if some of the listed choices are left over."""

        def write(writer: Routines) -> list[py.Stmt]:
            used = py.item(py.STATE, py.constant(self.world.size))
            writer.add(py.do(py.method(writer.keep(self.listed), "require_all_used", used)), py.give(py.group([])))
            return writer.finish(writer.parameters(lets), None)

        return self.link(self.compiler.unit(write, True))

    def unmet_expectation(self, lets: Sequence[Local]) -> Function:
        """A result that is the Diagnostic of an `expect` that was deferred, or 0."""

        def write(writer: Routines) -> list[py.Stmt]:
            writer.add(py.give(py.group([py.item(py.STATE, py.constant(self.world.size))])))
            return writer.finish(writer.parameters(lets), None)

        return self.link(self.compiler.unit(write, True))

    def formula(self, parameters: Sequence[Local], value: typed.Expression) -> Function:
        return self.link(
            self.compiler.whole.unit(lambda writer: writer.piece(parameters, value), False, None, self.world)
        )

    def permit(self, action: Routine) -> Permit:
        permit, pieces = self.compiler.permit(action)
        for piece in pieces:
            self.link(piece)
        return permit

    def moves(self, action: Routine) -> Moves:
        if action not in self.listers:
            self.world.defaults |= {each: self.evaluate(each.default, []) for each in action.parameters if each.default}
            self.listers[action] = Moves(self, self.permit(action))
        return self.listers[action]

    def evaluate(self, value: typed.Expression, state: State) -> Any:
        """A pure expression, for when dice are given or sampled."""
        if isinstance(value, typed.Literal):
            return value.value
        if isinstance(value, typed.EntityRead):
            return self.world.places[value.entity]
        if isinstance(value, typed.Operation) and value.name == "list" and not value.type.item.present.is_collection:
            return tuple([self.evaluate(item, state) for item in value.operands])
        if isinstance(value, typed.Operation) and value.name == "as_set":
            return self.as_set(self.evaluate(value.operands[0], state), value.span)
        if isinstance(value, typed.ConstantRead) and not self.compiler.options.probes:
            return self.compiler.program.constants[value.constant]
        return self.formula((), value)(state, 0)


def calculator(program: Program) -> Linker:
    """For expressions that need no game."""
    return Linker(program, Options(), program.empty_world, [])


def spare_linker(program: Program, options: Options, world: World, first_state: State) -> Linker:
    """For a job that is over before the next starts, such as setting a game up."""
    if options not in program.spare_linkers:
        program.spare_linkers[options] = Linker(program, options, world, first_state)
    linker: Linker = program.spare_linkers[options]
    linker.go_to(world, first_state)
    return linker
