"""Finds out whether a call depends on a hidden cell, by trying it with each value that the cell may have."""

from collections.abc import Callable
from copy import copy
from math import gcd
from typing import Any

from cupola.graph.frames import Effect, Found, Frame, Node
from cupola.graph.packing import MOST_TRIED_AT_ONCE, Packing, Unknown

_MOST_CALLS = 4  # that depend on a cell, one around the other, before it is taken to matter


def fork(unknown: Unknown, state: int, packing: Packing, work_out: Callable[[int], Frame]) -> Frame:
    """The one summary that holds whatever the cell's value is. Raises `unknown` again if there is none."""
    cell = unknown.cell
    if unknown.calls >= _MOST_CALLS or packing.being_tried(state) >= MOST_TRIED_AT_ONCE:
        raise unknown
    unknown.calls += 1
    cell.forks += 1
    if cell.forks > packing.tuning.most_forks:
        raise unknown
    tries: list[Frame] = []
    reads, agreed = 0, None
    for value in packing.values(cell.slot) or ():
        try:
            tried = work_out(state | cell[value])
        except Found:  # perhaps with a value that it never has here
            raise unknown from None
        if tried.number >= 0:
            raise unknown
        tries.append(tried)
        reads |= tried.reads
        agreed = _agreed(tries, state, cell.others, reads)
        if agreed is None:
            # To overwrite a cell with the value that it has is to leave it alone, in this state at least.
            for effect in (effect for each in tries for effect in each.effects):
                reads |= effect.put & packing.flags
            agreed = _agreed(tries, state, cell.others, reads)
        if agreed is None:
            raise unknown
    assert agreed
    merged = copy(tries[0])
    merged.entry, merged.reads, merged.edges = state, reads, None
    merged.fuel, merged.height = max(each.fuel for each in tries), max(each.height for each in tries)
    merged.effects = [Effect(result, *packing.effect(state, after, reads)) for _, result, after in agreed]
    merged.weights = [weight for weight, _ in agreed.values()]
    merged.total = sum(merged.weights)
    merged.ends = [Node(end.request, end.state, None, 0, end.rolls, merged.fuel) for _, end in agreed.values()]
    return merged


def _agreed(tries: list[Frame], state: int, others: int, reads: int) -> dict[Any, tuple[int, Node]] | None:
    first, *rest = (_outcomes(each, state, others, reads) for each in tries)
    weights = {key: weight for key, (weight, _) in first.items()}
    is_alike = all({key: weight for key, (weight, _) in each.items()} == weights for each in rest)
    return first if is_alike and len({(each.decision, each.decisions) for each in tries}) == 1 else None


def _outcomes(frame: Frame, state: int, others: int, reads: int) -> dict[Any, tuple[int, Node]]:
    found: dict[Any, tuple[int, Node]] = {}
    for at, (effect, weight, end) in enumerate(zip(frame.effects, frame.weights, frame.ends, strict=True)):
        after = effect.on(state) & others & ~reads
        key = at if frame.decision else 0, effect.result, after
        found[key] = found.get(key, (0, end))[0] + weight, end
    common = gcd(*(weight for weight, _ in found.values()))
    return {key: (weight // common, end) for key, (weight, end) in found.items()}
