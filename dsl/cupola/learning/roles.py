"""The parts that things play in a decision, such as "the first vehicle among the arguments".

Features are about roles, so that all the actions with a target share what is learnt of targets.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cupola.check.model import Routine
from cupola.check.types import Type, kind_type
from cupola.learning.agent.memory import VEHICLE_ROLE

MOST_ROLES = 62


class Role(NamedTuple):
    type: Type
    is_actor: bool
    ordinal: int = 0  # among the arguments of its type

    @property
    def name(self) -> str:
        return f"own {self.type}" if self.is_actor else f"{self.type} {self.ordinal + 1}"


class Roles:
    """A set of roles is given by their bits."""

    def __init__(self, carried_kinds: Iterable[str]) -> None:
        self.carried_kinds = set(carried_kinds)
        self.indices = {Role(kind_type("vehicle"), True): VEHICLE_ROLE}
        self.fillings: dict[int, None] = {}  # each set that some decision or option fills

    def _index(self, role: Role) -> int:
        """0 once there are too many."""
        if role not in self.indices and VEHICLE_ROLE + len(self.indices) < MOST_ROLES:
            self.indices[role] = VEHICLE_ROLE + len(self.indices)
        return self.indices.get(role, 0)

    def of_actor(self, kind: str) -> int:
        return self._index(Role(kind_type(kind), True)) if kind else 0

    def of_arguments(self, types: Sequence[Type]) -> list[int]:
        earlier: Counter[Type] = Counter()
        found = []
        for type in (each.present for each in types):
            found.append(self._index(Role(type, False, earlier[type])))
            earlier[type] += 1
        return found

    def of_call(self, action: Routine) -> list[int]:
        """The actor fills its roles by itself."""
        skipped = int(bool(action.actor_kind))
        return [0] * skipped + self.of_arguments([each.type for each in action.parameters[skipped:]])

    def filled(self, actor_kinds: Iterable[str], arguments: Iterable[int] = ()) -> int:
        kinds = [*actor_kinds]
        indices = {*map(self.of_actor, kinds), *arguments, *(VEHICLE_ROLE for each in self.carried_kinds & {*kinds})}
        bits = sum(1 << each for each in indices - {0})
        self.fillings[bits] = None
        return bits
