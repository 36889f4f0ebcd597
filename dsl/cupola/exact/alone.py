"""The chances of an expression that needs no game, such as a table's key."""

from fractions import Fraction
from typing import Any

from cupola.backend.python.machine import Machine
from cupola.check import typed
from cupola.game.tuning import Tuning
from cupola.graph.budget import Budget
from cupola.graph.explorer import Explorer
from cupola.graph.frames import Found, Stop
from cupola.graph.horizon import Horizon
from cupola.graph.packing import Packing, Stale
from cupola.ir.options import Options
from cupola.ir.program import Program
from cupola.runtime.passes import ALL_PASSES
from cupola.runtime.requests import ENTER

_MOST_STATES = 50_000


def chances_of(value: typed.Expression, program: Program) -> dict[Any, Fraction]:
    """Raises Failure if it can fail, or is too large to work out."""
    world, explodes = program.empty_world, any(each.explodes for each in program.rulebook.dice_styles)
    machine, budget = (
        Machine(program, Options("every", explodes=explodes), world, []),
        Budget(world, Tuning(), _MOST_STATES),
    )
    explorer = Explorer(machine, Packing(world, [], "read", budget.tuning), budget, ALL_PASSES, Horizon(budget))
    start = ENTER, None, (machine.script(results=[value], gives_bounds=True).__name__,)
    while True:
        try:
            frame = explorer.summary(start, 0, 0, "root")
        except Stale as stale:
            explorer.forget(stale)
        except Found as found:
            raise found.failure from None
        else:
            ends = zip(frame.effects, frame.weights, strict=True)
            return {
                end.result[0]: Fraction(weight, frame.total) for end, weight in ends if type(end.result) is not Stop
            }
