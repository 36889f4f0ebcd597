"""What each position of a strongly connected component is worth, where one side wants that high and the other low.

Endless play is worth 0, unless it stays within one `take_turn`: then it is worse than any end for whoever's turn it is.
Each side improves its choices against the other's best answer until neither can, by an option that is worth more or by
a way to go on for ever that is. This is the strategy iteration of Chatterjee and Henzinger (STACS 2006).
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from cupola.exact.parity import Owner, ParityGame
from cupola.graph.budget import Budget
from cupola.graph.markov import Number, loops_among, mean_totals, row_of, trapped
from cupola.graph.tree import Position

FORFEIT = 10**40  # so much that no gain anywhere in the game makes up for a chance of it


class TurnStep(NamedTuple):
    """What a position does to the `take_turn` that it is in."""

    depth: int  # how many are under way
    sign: int  # of the side whose turn it is, if that side decides here; or else 0
    may_end_it: bool  # the first option, or the only way on, ends the turn


class _Verdict(NamedTuple):
    """On a play in which something comes up again and again. The least of them holds."""

    order: int
    loser: int  # a sign, or 0


_NO_VERDICT = _Verdict(1 << 20, 0)


class Component:
    """`signs` has the choices that are free, with 1 or -1. Their `targets` are left at an option that is best."""

    def __init__(
        self,
        positions: list[Position],
        signs: Mapping[Position, int],
        worth_of_exit: Callable[[Position], Number],
        turns: Mapping[Position, TurnStep],
        budget: Budget,
    ) -> None:
        self.positions = positions
        self.signs = signs
        self.turns = turns
        self.budget = budget
        members = set(positions)
        onward = (target for each in positions for target in (each.options if each in signs else each.targets))
        self.exits = [each for each in dict.fromkeys(onward) if each not in members]
        self.worth = {each: worth_of_exit(each) for each in self.exits}
        self.beyond_exits = furthest_from_zero(self.worth.values()) + 1
        self.forfeit = max(self.beyond_exits, FORFEIT)

    def worths(self) -> dict[Position, Number]:
        self._guess()
        self._evaluate()
        while self._improve(-1) or self._improve(1):
            self._evaluate()
        return {each: self.worth[each] for each in self.positions}

    def _guess(self) -> None:
        """A start near the answer, found with floats, saves most of the exact rounds."""
        if not self.signs or self.forfeit > 1e100:
            return
        near = dict.fromkeys(self.positions, 0.0) | {each: float(worth) for each, worth in self.worth.items()}
        for choice, turn in self.turns.items():
            near[choice] = -turn.sign * float(self.beyond_exits)
        for _ in range(min(self.budget.tuning.sweeps, 2 * len(self.positions))):
            self.budget.work(4 * len(self.positions))
            for each in self.positions:
                if each in self.signs:
                    each.targets = [max(each.options, key=lambda option: near[option] * self.signs[each])]
                near[each] = sum(
                    weight / each.total * near[to] for to, weight in zip(each.targets, each.weights, strict=True)
                )

    def _evaluate(self) -> None:
        """The worth of each position, if the choices stay as they are."""
        endless: dict[Position, Number] = {}
        for loop in loops_among(trapped(self.positions, self.exits)):
            members = set(loop)
            if all(target in members for each in loop for target in each.targets):
                verdict = min(self._verdict(each, each.targets[0]) for each in loop)
                endless.update(dict.fromkeys(loop, -verdict.loser * self.forfeit))
        self.worth |= endless
        rows = {each: row_of(each) for each in self.positions if each not in endless}
        self.worth |= mean_totals(rows, {each: each.total for each in rows}, self.worth.__getitem__, self.budget)

    def _verdict(self, position: Position, target: Position | None) -> _Verdict:
        turn = self.turns.get(position)
        if turn and turn.may_end_it and target is (position.options or position.targets)[0]:
            return _Verdict(2 * turn.depth - 1, 0)
        return _Verdict(2 * turn.depth, turn.sign) if turn and turn.sign else _NO_VERDICT

    def _best(self, choice: Position) -> list[Position]:
        worth = (max if self.signs[choice] > 0 else min)(self.worth[each] for each in choice.options)
        return [each for each in choice.options if self.worth[each] == worth]

    def _improve(self, sign: int) -> bool:
        own = [choice for choice, side in self.signs.items() if side == sign]
        better = {choice: best[0] for choice in own if choice.targets[0] not in (best := self._best(choice))}
        better = better or (self._better_endless_play(sign) if own else {})
        for choice, option in better.items():
            choice.targets = [option]
        return bool(better)

    def _better_endless_play(self, sign: int) -> dict[Position, Position]:
        """The options by which a side can make sure of an endless play that is worth more to it than what it has."""
        worth, may_force_a_forfeit = self.worth, any(turn.sign == -sign for turn in self.turns.values())
        onward: dict[Any, list[Any]] = {}
        owners: dict[Any, Owner] = {}
        priorities: dict[Any, int] = {}

        def add(node: Any, targets: list[Any], owner: Owner, verdict: _Verdict, now: Number) -> None:
            is_gain = -verdict.loser * self.forfeit * sign > now * sign
            onward[node], owners[node], priorities[node] = targets, owner, -2 * verdict.order + (not is_gain)

        for each in self.positions:
            if worth[each] * sign >= 0 and not may_force_a_forfeit:
                continue
            # The side that is answering holds the other's choices fixed. The other must allow for every answer.
            side = self.signs.get(each)
            is_free = side == sign or (sign > 0 and side == -1)
            targets: list[Any] = self._best(each) if is_free else list(each.targets)
            if any(worth[target] != worth[each] for target in targets):
                continue
            if (declined := self._verdict(each, targets[0])) != self._verdict(each, None):
                add((each, targets[0]), targets[:1], "chance", declined, worth[each])
                targets[0] = each, targets[0]
            owner: Owner = "player" if side == sign else "opponent" if is_free else "chance"
            add(each, targets, owner, self._verdict(each, None), worth[each])
        moves = ParityGame(onward, owners, priorities).winning_moves()
        options = {choice: to[1] if type(to) is tuple else to for choice, to in moves.items()}
        return {choice: option for choice, option in options.items() if option is not choice.targets[0]}


def furthest_from_zero(numbers: Iterable[Number]) -> Number:
    return max((each if each > 0 else -each for each in numbers), default=0)


def exact_worth(position: Position) -> Fraction:
    return Fraction(*position.worth)
