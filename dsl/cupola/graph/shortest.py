"""The fewest dice to each state of a call, for a search that needs paths and no chances."""

import heapq
from itertools import count

from cupola.graph.frames import Frame, dice_on

_UNREACHED = 1 << 60


def find_shortest(frames: list[Frame]) -> None:
    """Leaves each node's `dice` at the fewest, and its `parent` on a path that needs no more."""
    for frame in frames:
        for node in frame.nodes.values():
            node.dice = 0 if node is frame.start else _UNREACHED
    is_recursive = any(frame.waiting for frame in frames)
    while sum(map(_relax, frames)) and is_recursive:
        pass


def _relax(frame: Frame) -> bool:
    order = count()
    nearest = [(node.dice, next(order), node) for node in frame.nodes.values() if node.dice < _UNREACHED]
    heapq.heapify(nearest)
    improved = False
    while nearest:
        dice, _, node = heapq.heappop(nearest)
        for edge, target in enumerate(node.targets if dice == node.dice else ()):
            if (further := dice + dice_on(node, edge)) < target.dice:
                target.dice, target.parent, target.edge, improved = further, node, edge, True
                heapq.heappush(nearest, (further, next(order), target))
    return improved
