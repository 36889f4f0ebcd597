"""Where a player can make sure, with chance 1, of winning a parity game with dice.

The player wins an endless play if the highest priority that comes up again and again is even. This is Zielonka's
algorithm, as Hahn, Schewe, Turrini and Zhang extend it to chance (CAV 2016).
"""

from collections.abc import Hashable, Iterable
from typing import Generic, Literal, TypeVar

K = TypeVar("K", bound=Hashable)
Owner = Literal["player", "opponent", "chance"]
Region = dict[K, None]  # a set with an order, so that nothing depends on addresses


class ParityGame(Generic[K]):
    """To go to a node that is not in `onward` is to lose."""

    def __init__(self, onward: dict[K, list[K]], owners: dict[K, Owner], priorities: dict[K, int]) -> None:
        self.onward = onward
        self.owners = owners
        self.priorities = priorities
        self.sources: dict[K, list[K]] = {}
        for node, targets in onward.items():
            for target in targets:
                self.sources.setdefault(target, []).append(node)
        self.moves: dict[K, K] = {}

    def winning_moves(self) -> dict[K, K]:
        """Where the player goes from each of their own nodes that they win from."""
        outside = [each for each in self.sources if each not in self.onward]
        whole = dict.fromkeys([*self.onward, *outside])
        won = self._won(self._without(whole, "opponent", outside))
        return {node: self.moves[node] for node in won if self.owners[node] == "player"}

    def _won(self, region: Region[K]) -> Region[K]:
        """Chance cannot leave the region, and both sides can stay in it."""
        while region:
            top = max(map(self.priorities.__getitem__, region))
            goal = [node for node in region if self.priorities[node] == top]
            if top % 2:
                goal = list(self._won(self._without(region, "opponent", goal)))
                if not goal:
                    return {}
            else:
                self.moves.update((node, next(to for to in self.onward[node] if to in region)) for node in goal)
            rest = self._without(region, "player", goal)
            won = self._won(rest)
            if len(won) == len(rest):
                break
            region = self._without(region, "opponent", [node for node in rest if node not in won])
        return region

    def _without(self, region: Region[K], side: Owner, goal: Iterable[K]) -> Region[K]:
        """Less the attractor: the nodes from which `side` has some chance of forcing a way to the goal."""
        attracted, rest = list(goal), dict(region)
        for node in attracted:
            del rest[node]
        ways_left: dict[K, int] = {}
        for target in attracted:
            for node in self.sources.get(target, ()):
                if node not in rest:
                    continue
                if self.owners[node] not in (side, "chance"):
                    ways_left[node] = (ways_left.get(node) or sum(to in region for to in self.onward[node])) - 1
                    if ways_left[node]:
                        continue
                if side == "player":
                    self.moves[node] = target
                del rest[node]
                attracted.append(node)
        return rest
