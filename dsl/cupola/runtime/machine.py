"""The machine that compiled scripts run on, for one world."""

import math
from collections.abc import Callable
from types import CodeType
from typing import Any, Protocol

from cupola.check.model import Routine
from cupola.diagnostics import limits
from cupola.runtime.bounds import among, extreme, known, same
from cupola.runtime.dice import BatchedDice
from cupola.runtime.players import Players
from cupola.runtime.requests import DONE, Request
from cupola.runtime.world import State, World

Function = Callable[..., Any]

# All that compiled code can reach, by the names that it uses.
_OF_PYTHON: dict[str, Any] = {
    "abs": abs, "all": all, "any": any, "ceil": math.ceil, "floor": math.floor, "len": len, "max": max, "min": min,
    "range": range, "sum": sum, "tuple": tuple, "type": type,
    "known": known, "same": same, "among": among, "extreme": extreme,
}  # fmt: skip
_OF_THE_MACHINE = """
    metered spend walk bulk fit kept nested present all_present divide remainder round total total_of_fractions filled
    first highest lowest times between onward index replace appended join minus less_one as_set union text add members
    shift in_any_order
    set_members move rollable roll roll_total roll_pool choosing picks mapped asked emit noted leaning leaning_slot
    may pay refusals modified winner no_row hold holds_for give_up unmet expect_refusal
    unrolled figure to_roll among_pool figures set_figures stocked
    allied to_choose to_act decide recall action enter to_the_end
""".split()


class Linkable(Protocol):
    """A compiled function, with what it refers to."""

    name: str
    objects: dict[str, Any]
    streams: set[int]

    @property
    def needs(self) -> "list[Any]": ...

    def code(self) -> CodeType: ...


class Machine(Players):
    """A function that it hands out takes a state and a depth, and then its arguments."""

    __slots__ = ("linked", "streams")

    def __init__(self, world: World, first_state: State) -> None:
        super().__init__(world)
        self.linked: set[Linkable] = set()
        self.streams: set[int] = set()
        self.code = {name: getattr(self, name) for name in _OF_THE_MACHINE}
        self.code.update(_OF_PYTHON, M=self, __builtins__={})
        self.go_to(world, first_state)

    def go_to(self, world: World, first_state: State) -> None:
        """Go on to another game under the same rules. What has been linked of those is kept."""
        self.world = world
        self.forget()
        self.code.update(K=first_state, EVERY=world.every)
        self.refuel()

    def link(self, unit: Linkable) -> Function:
        if unit not in self.linked:
            found = {unit: None}
            waiting = [unit]
            for each in waiting:
                exec(each.code(), self.code)
                self.code.update(each.objects)
                self.streams |= each.streams
                fresh = [
                    needed for needed in dict.fromkeys(each.needs) if needed not in self.linked and needed not in found
                ]
                found.update(dict.fromkeys(fresh))
                waiting += fresh
            self.linked.update(found)  # only now, so that an interruption leaves nothing half linked
            if isinstance(self.dice, BatchedDice):
                self.sample_with(self.dice)
        function: Function = self.code[unit.name]
        return function

    def refuel(self) -> None:
        self.fuel = limits.OPERATIONS

    def sample_with(self, dice: BatchedDice) -> None:
        self.dice = dice
        self.code.update({f"d{sides}": dice.stream(sides) for sides in self.streams})

    def action(self, action: Routine) -> str:
        """The name of the function that takes an action which a player has picked."""
        raise NotImplementedError

    def enter(self, state: State, depth: int, _: None, name: str, *arguments: Any) -> Any:
        return self.code[name](state, depth, *arguments)

    def to_the_end(self, request: Request, state: State, depth: int) -> Any:
        """Runs a function that was cut up only because its loops nest so deep."""
        while request[0] is not DONE:
            request = self.code[request[0].resume](state, depth, None, *request[2])
        return request[1]
