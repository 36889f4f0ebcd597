"""Compiles the end of a game's step, where each `always` is tested."""

from collections.abc import Collection, Iterable
from math import prod

from cupola.check.model import Field, Invariant
from cupola.compile import python as py
from cupola.compile.comprehensions import Comprehensions
from cupola.runtime.clauses import Always
from cupola.runtime.world import World


class Steps(Comprehensions):
    set_by_steps: set[Field] | None = None  # None outside a game's steps
    has_expects = True  # False where a game's `expect`s are set aside with its dice
    lasting: Collection[Invariant] = ()

    def begin_steps(self, set_by_steps: set[Field], has_expects: bool, lasting: Collection[Invariant]) -> None:
        self.set_by_steps, self.has_expects, self.lasting = set_by_steps, has_expects, lasting

    def end_step(self, written: Iterable[Field]) -> None:
        assert self.set_by_steps is not None
        due = self.program.reading(self.set_by_steps.union(written))
        self.hold(each for each in due if each not in self.lasting)
        if self.world and (untested := [each for each in due if each in self.lasting]):
            tests = (prod(len(self.world.every[each.type.name]) for each in one.parameters) for one in untested)
            self.charge(sum(tests), untested[0].span)

    def hold(self, invariants: Iterable[Invariant]) -> None:
        together = []
        for invariant in invariants:
            if self.is_stepwise and self.world and len(invariant.parameters) == 1:
                self.hold_each(invariant, self.world)
            else:
                together.append(self.always(invariant))
        if together and self.options.dice == "sampled":
            self.add(py.do(py.call("recall", py.name("hold"), py.STATE, py.DEPTH, *together)))
        elif together:
            self.add(py.do(py.call("hold", py.STATE, py.DEPTH, *together)))

    def always(self, invariant: Invariant) -> py.Expr:
        condition, reason = map(self.named, self.compiler.invariant(invariant))
        probe = self.probe("always", invariant, invariant.span, invariant.rule)
        return self.keep(Always(invariant, condition, reason, probe))

    def hold_each(self, invariant: Invariant, world: World) -> None:
        """Each entity in a call of its own, so that the test does not tie their states together."""
        entity = self.fresh()
        with self.apart() as body:
            self.invoke_later(
                py.constant(self.named(self.compiler.test_of(invariant))), [py.name(entity)], invariant.span
            )
        self.add(py.each(entity, self.keep(tuple(world.combinations(invariant.parameters))), body))

    def hold_one(self, invariant: Invariant) -> list[py.Stmt]:
        entities = self.fresh()
        self.add(py.do(py.call("holds_for", py.STATE, self.always(invariant), py.group([py.name(entities)]))))
        return self.finish([entities], invariant.span)
