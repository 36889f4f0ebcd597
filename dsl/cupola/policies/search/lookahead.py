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
        self._outcomes: dict[Position, Any] = {}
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
        if not self.is_whole or self._outcome(self.root) is None:
            return None
        return [self._outcomes[each][0] for each in self.evaluator.successors(self.root).targets]

    def best(self) -> int:
        """Once there are `margins`. A tie goes by the choices to come, as it does in a game that is solved."""
        return self._best([self._outcomes[each] for each in self.evaluator.successors(self.root).targets], self.sign)

    def _outcome(self, position: Position) -> tuple[Fraction, Fraction] | None:
        """The worth, and the mean number of choices to come."""
        known = self._outcomes
        if position not in known:
            known[position] = None
            targets, weights, sign, _ = self.evaluator.successors(position)
            onward: list[Any] = [self._outcome(each) for each in targets]
            if not targets and (margin := self.evaluator.margin(position)) is not None:
                known[position] = Fraction(margin), Fraction(0)
            elif targets and None not in onward:
                means = (Fraction(sum(map(mul, weights, each)), sum(weights)) for each in zip(*onward, strict=True))
                worth, length = means if weights else onward[self._best(onward, sign)]
                known[position] = worth, length + (position.place.kind == "choice")
        outcome: tuple[Fraction, Fraction] | None = known[position]
        return outcome

    def _best(self, outcomes: list[tuple[Fraction, Fraction]], sign: int) -> int:
        ranks = [(-worth * sign, length if worth * sign >= 0 else 0) for worth, length in outcomes]
        return ranks.index(min(ranks))
