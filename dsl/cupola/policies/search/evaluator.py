"""What every part of the search asks about a position: where it leads, and how things stand there."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from cupola.check.dice_styles import PLAIN
from cupola.game.watches import side_of
from cupola.graph.positions import Position, Positions
from cupola.runtime.dice import ListedDice, SeededDice
from cupola.runtime.failure import Failure

LONGEST = 2_000  # steps in a play that is only thought of; it is then judged as it stands
_MOST_ROLLS, _MOST_DICE = 1_296, 6_000
_HUGE = 10**100


class Roll(NamedTuple):
    answers: list[Any]  # equally likely, and in order
    is_whole: bool  # or else they are a sample


class Successors(NamedTuple):
    """An end has no targets. A player who plays best has a target for each option, and no weights."""

    targets: list[Position]
    weights: list[int]
    sign: int = 0  # as from `side_of`
    is_whole: bool = True


class Evaluator:
    """The first result of `positions` is the margin. A score is a margin as a float, less `origin`, in `unit`s."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        game = positions.game
        self.players = game.world.players
        self.signs = {who: side_of(player, game) for who, player in self.players.items()}
        self.origin: Fraction | int = 0
        self.unit: Fraction | int = 1
        self.has_met_failure = False  # in the search for one decision
        self._rolls: dict[Any, Roll] = {}

    def roll(self, chance: Position) -> Roll:
        site, operand, _ = chance.place.request
        if (roll := self._rolls.get((site.kind, operand))) is None:
            count, sides, style = (operand[0], len(operand[1]) or 1, PLAIN) if site.kind == "picks" else operand
            dice = [range(style.first, style.first + sides)] * (count * style.digits)
            is_whole = not (style.explodes and count) and prod(map(len, dice)) <= _MOST_ROLLS
            if is_whole:
                answers = [self.positions.roll(chance, ListedDice(faces)) for faces in product(*dice)]
            else:
                seeded = SeededDice(0)
                answers = [self.positions.roll(chance, seeded) for _ in range(min(_MOST_DICE // count, _MOST_ROLLS))]
            roll = Roll(answers if site.kind == "picks" else sorted(answers), is_whole)
            self._rolls[site.kind, operand] = roll
        return roll

    def options(self, choice: Position) -> tuple[Any, ...]:
        """There are none if the rules fail to list them."""
        try:
            return self.positions.decision(choice).options
        except Failure:
            self.has_met_failure = True
            return ()

    def successors(self, position: Position) -> Successors:
        """Work is counted only the first time, so nothing but the first study of a game may rest on that count."""
        successors: Successors | None = position.successors
        if successors is None:
            edge, place = self.positions.edge, position.place
            if place.kind == "chance":
                answers, is_whole = self.roll(position)
                weights: Counter[Position] = Counter()
                for answer, weight in Counter(answers).items():
                    weights[edge(position, answer).result] += weight
                successors = Successors(list(weights), list(weights.values()), 0, is_whole)
            elif place.kind == "choice" and (options := self.options(position)):
                who, targets = place.request[1].who, [edge(position, option).result for option in options]
                if self.players[who].plays_at_random:
                    successors = Successors(targets, [1] * len(targets))
                else:
                    successors = Successors(targets, [], self.signs[who])
            else:
                return Successors([], [], 0, place.kind == "end" and not place.failure)
            position.successors = successors
        return successors

    def margin(self, position: Position) -> Fraction | int | None:
        """As things stand, if `wants` can be read there."""
        self.has_met_failure |= bool(position.place.failure)
        try:
            results = self.positions.results(position)
        except Failure:
            if position.place.kind == "end":
                self.has_met_failure = True
            return None
        return results[0] if results else None

    def score(self, position: Position) -> float:
        margin = self.margin(position)
        if margin is None:
            return 0.0
        above = margin - self.origin
        return float(min(max(above, -_HUGE * self.unit), _HUGE * self.unit) / self.unit)

    def scale_to(self, ends: list[Position]) -> None:
        """Makes the scores of these ends go from 0 to 1, so that `wants` may be of any size."""
        margins = [margin for margin in map(self.margin, ends) if margin is not None] or [0]
        self.origin, self.unit = min(margins), max(margins) - min(margins) or 1

    def as_margin(self, score: float) -> Fraction | float:
        margin = self.origin + Fraction(score) * self.unit
        return float(margin) if abs(margin) < _HUGE else margin
