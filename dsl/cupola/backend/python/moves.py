"""One action's legal moves and refusals, for whoever asks outside a script."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cupola.backend.python.machine import Machine
from cupola.check.model import Cost, Routine
from cupola.ir.lower import permits
from cupola.ir.lower.moves import Pattern, every_value
from cupola.runtime.decisions import OPEN
from cupola.runtime.failure import Failure
from cupola.runtime.faults import Reason
from cupola.runtime.library import Number
from cupola.runtime.world import State

Arguments = tuple[Any, ...]


class Payment(NamedTuple):
    cost: Cost
    payer: int
    amount: Number
    member: int  # of a map


class Moves:
    """Listing spends the machine's operations, so it stays within the limits."""

    def __init__(self, machine: Machine, action: Routine) -> None:
        self.machine = machine
        self.action = action
        parameters = action.parameters
        self.lists = permits.listed_positions(action)
        self.domains = [every_value(parameter, machine.world) for parameter in parameters]
        # Numbers, texts and lists whose values are not listed.
        self.unlisted = frozenset(at for at, each in enumerate(self.domains) if each is None and at not in self.lists)
        # Those of them that somebody has to give.
        self.needed = frozenset(at for at in self.unlisted if not parameters[at].default)
        self.priced = permits.read_by_costs(action)
        self.judged = self.priced.union(
            *(permits.read_by_forbid(action, each) for each in action.hooked("forbid")),
            permits.positions_read(parameters, *action.value_lists),
            self.lists,
        )

    def calls(self, state: State, depth: int, fixed: Mapping[int, Any], is_first: bool = False) -> list[Arguments]:
        """`fixed` holds arguments by position. Any may be OPEN: conditions that look at it are then left out."""
        given = {position: value for position, value in sorted(fixed.items()) if value is not OPEN}
        pattern = Pattern(self.action, frozenset(given), frozenset(fixed.keys() - given.keys()), is_first)
        found = self.machine.link(self.machine.offers.of_action(pattern))(state, depth, *given.values())
        return [call.arguments for call in ([found] if is_first else found) if call]

    def payments(self, state: State, arguments: Arguments) -> list[Payment]:
        """Less any that cannot be worked out."""
        machine, payments = self.machine, []
        for cost in self.action.costs:
            try:
                payments.append(
                    Payment(cost, *machine.link(machine.module.cost(self.action, cost))(state, 1, *arguments))
                )
            except Failure as failure:
                machine.caught(failure)
        return payments

    def refusals(self, state: State, arguments: Arguments) -> Sequence[Reason]:
        machine = self.machine
        if machine.link(machine.module.permit(self.action))(state, 1, *arguments) is not None:
            return ()
        reasons: Sequence[Reason] = machine.explaining(
            machine.link(machine.module.reasons(self.action)), state, 1, *arguments
        )
        return reasons
