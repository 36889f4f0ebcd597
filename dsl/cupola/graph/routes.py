"""Routes through a tree that has been grown, for showing how a failure comes about."""

from collections.abc import Callable

from cupola.graph.tree import Position


class Routes:
    """The positions that are reached as the players play, nearest first. None is left unless it `is_open`."""

    def __init__(self, first: Position, is_open: Callable[[Position], bool] = lambda _: True) -> None:
        self.parents: dict[Position, tuple[Position, int] | None] = {first: None}
        self.reached = [first]
        for position in filter(is_open, self.reached):
            for target in (each for each in position.targets if each not in self.parents):
                self.parents[target] = position, (position.options or position.targets).index(target)
                self.reached.append(target)

    def to(self, position: Position) -> list[tuple[Position, int]]:
        edges = []
        while edge := self.parents[position]:
            edges.append(edge)
            position = edge[0]
        return edges[::-1]


def longest_play(first: Position) -> list[tuple[Position, int]]:
    """By operations. Within a loop it takes the shortest way to where the longest play leaves."""
    edges: list[tuple[Position, int]] = []
    position = first
    while position.step:
        ways: dict[Position, list[tuple[Position, int]]] = {position: []}
        reached = [position]
        for each in reached:
            onward = list(enumerate(zip(each.step.edges if each.step else (), each.targets, strict=True)))
            leaving = (
                at
                for at, (edge, to) in onward
                if edge.fuel + to.fuel == position.fuel and not (to.loop and to.loop == each.loop)
            )
            if (at := next(leaving, None)) is not None:
                edges += [*ways[each], (each, at)]
                position = each.targets[at]
                break
            for at, (_, target) in onward:
                if each.loop and target.loop == each.loop and target not in ways:
                    ways[target] = [*ways[each], (each, at)]
                    reached.append(target)
        else:
            break
    return edges
