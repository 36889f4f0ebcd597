"""Weighs every roll and every option for as many steps ahead as there is room for."""

from collections.abc import Callable
from fractions import Fraction
from math import fsum
from operator import mul
from typing import Any

from cupola.graph.positions import Position
from cupola.policies.search.evaluator import Evaluator

_DEEPEST = 60  # decisions
_HASTE = 1e-6  # of two ways to the same score, the shorter is better


class Lookahead:
    """`room` is in edges from one position to another. `is_whole` says that every play was followed to its end."""

    def __init__(self, evaluator: Evaluator, root: Position, room: int) -> None:
        self.evaluator = evaluator
        self.sign = evaluator.signs[root.place.request[1].who]
        self.root = root
        self.opened: dict[Position, None] = {}
        self.edges = 0
        choices = [root]
        for _ in range(_DEEPEST):
            choices = self._open(choices, room)
        self.is_whole = not choices and all(evaluator.successors(each).is_whole for each in self.opened)

    def _open(self, choices: list[Position], room: int) -> list[Position]:
        """All of these choices, with the rolls that follow, or none of them. Gives the choices that are then next."""
        if self.edges > room:
            return choices
        layer, waiting = dict.fromkeys(choices), list(choices)
        following: dict[Position, None] = {}
        for position in waiting:
            targets = self.evaluator.successors(position).targets
            self.edges += len(targets)
            if self.edges > room and self.opened:
                return choices
            for target in targets:
                if target in self.opened or target in layer:
                    continue
                if target.place.kind == "choice" or (self.edges > 20 * room and target.place.kind == "chance"):
                    following[target] = None
                else:
                    layer[target] = None
                    waiting.append(target)
        self.opened |= layer
        return list(following)

    def scores(self, guess: Callable[[Position], float]) -> list[float]:
        """For each option. `guess` judges the positions that were not opened, and those that a play comes back to."""
        evaluator, haste = self.evaluator, _HASTE * self.sign
        known: dict[Position, float] = {}
        path = {self.root: 0}  # with the rolls before each

        def score(position: Position, rolls: int) -> float:
            if position in known:
                return known[position]
            if position in path or position not in self.opened:
                return guess(position)
            targets, weights, sign, _ = evaluator.successors(position)
            path[position] = rolls
            if weights:
                found = fsum(map(mul, weights, [score(each, rolls + 1) for each in targets])) / sum(weights)
            elif onward := [score(each, rolls) for each in targets if path.get(each) != rolls]:
                found = (max(onward) if sign > 0 else min(onward) if sign else onward[0]) - haste
            else:
                found = guess(position) if targets else evaluator.score(position)
            del path[position]
            known[position] = found
            return found

        return [score(each, 0) for each in evaluator.successors(self.root).targets]

    def margins(self) -> list[Fraction] | None:
        """The exact worth of each option, if no play comes back to a position or fails."""
        known: dict[Position, Any] = {}

        def worth(position: Position) -> Any:
            if position not in known:
                known[position] = None
                targets, weights, sign, _ = self.evaluator.successors(position)
                worths = [worth(each) for each in targets] or [self.evaluator.margin(position)]
                if None not in worths and weights:
                    known[position] = Fraction(sum(map(mul, weights, worths)), sum(weights))
                elif None not in worths:
                    known[position] = Fraction(max(worths, key=lambda each: each * sign))
            return known[position]

        if not self.is_whole or worth(self.root) is None:
            return None
        return [known[each] for each in self.evaluator.successors(self.root).targets]
