"""An `always` that holds for every mix of the values that its slots ever have need not be tested at each step."""

from collections.abc import Iterable
from typing import Any

from cupola.backend.python.machine import Function, Machine
from cupola.check.model import Invariant
from cupola.graph.packing import Packing
from cupola.runtime.failure import Failure

_MOST_MIXES = 2_000  # for one entity
_MOST_ENTITIES = 2_000


class _Unset(Exception):
    pass


class _Mix(dict[int, Any]):
    def __missing__(self, slot: int) -> Any:
        raise _Unset(slot)


def lasting(invariants: Iterable[Invariant], machine: Machine, packing: Packing) -> set[Invariant]:
    found = set()
    with machine.unheard():
        for invariant in invariants:
            holds, entities = (
                machine.formula(invariant.parameters, invariant.condition),
                machine.world.combinations(invariant.parameters),
            )
            if all(at < _MOST_ENTITIES and _always(holds, each, machine, packing) for at, each in enumerate(entities)):
                found.add(invariant)
    return found


def _always(holds: Function, entities: tuple[int, ...], machine: Machine, packing: Packing) -> bool:
    mixes = [_Mix()]
    for mix in mixes:
        machine.refuel()
        try:
            if not holds(mix, 1, *entities):
                return False
        except Failure:
            return False
        except _Unset as unset:
            values = packing.values(unset.args[0])
            if values is None or len(mixes) + len(values) > _MOST_MIXES:
                return False
            mixes += (_Mix({**mix, unset.args[0]: value}) for value in values)
    return True
