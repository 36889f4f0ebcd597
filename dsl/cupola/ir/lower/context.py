"""What is known while one function is being lowered."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Entity, Field, Invariant, Local, Rule
from cupola.diagnostics import Span
from cupola.ir import build, ops
from cupola.runtime.trace import EventKind, Probe
from cupola.runtime.world import World

if TYPE_CHECKING:
    from cupola.ir.lower.module import Module

_NODES_PER_OPERATION = 24


def weight(*roots: Any) -> int:
    """How many operations it counts as to run these nodes once."""
    nodes = list(typed.walk(*roots))
    return 1 + len(nodes) // _NODES_PER_OPERATION + sum(isinstance(node, typed.Chance) for node in nodes)


class Steps(Struct, frozen=True):
    """What is tested in a game's own steps."""

    assigned: set[Field]  # by the steps themselves
    has_expects: bool  # False where they are set aside with the game's dice
    lasting: Collection[Invariant]  # known to hold


class Context:
    def __init__(self, module: Module, pauses: bool, rule: Rule | None, world: World | None) -> None:
        self.module = module
        self.program = module.program
        self.options = module.options
        self.layout = module.program.layout
        self.effects = module.program.effects
        self.pauses = pauses
        self.is_stepwise = pauses and module.options.small_steps
        self.rule = rule
        self.world = world  # only for a game's own steps, watches and moves
        self.variables: dict[Local, ops.Variable] = {}
        self.steps: Steps | None = None
        self.loops = 0  # around the statement being lowered
        self.secret: Span | None = None  # of the `secretly` around it
        self.loops_around_secret = 0
        self.usual: Sequence[ops.Expression] = ()  # in an `instead`: the rivals still to run, and the arguments
        self.lifted: ops.Variable | None = None  # in an `instead` that may set modifiers aside: their places

    def variable(self, local: Local) -> ops.Variable:
        if local not in self.variables:
            self.variables[local] = ops.Variable(local.type, local.name)
        return self.variables[local]

    def slot_of(self, entity: Entity) -> int:
        world = self.world or self.program.own_world
        assert world
        return world.places[entity]

    def parameters(self, locals: Iterable[Local]) -> list[ops.Variable]:
        return [self.variable(each) for each in locals]

    def probe(
        self, kind: EventKind, subject: Any = None, span: Span | None = None, rule: Rule | None = None
    ) -> Probe | None:
        return Probe(kind, subject, rule or self.rule, span) if kind in self.options.probes else None

    def emit(self, probe: Probe | None, *values: ops.Expression, deeper: int = 0) -> ops.Block:
        return [build.effect("emit", build.given(probe), build.depth(deeper), *values)] if probe else []

    def make_way(self, span: Span) -> ops.Block:
        """In small steps, what has been read so far need not be known together with what is read next."""
        return [ops.Yield(span)] if self.is_stepwise else []
