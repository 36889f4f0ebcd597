"""Plays positions out by habit, with dice of the search's own."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Struct

from cupola.check.model import Player, Tactic
from cupola.game.positions import Position
from cupola.runtime.decisions import Call
from cupola.runtime.failure import Failure
from cupola.solve.search.board import LONGEST, Board

_STRATA = 8  # so many playouts in a row share out the good and the bad luck of each roll
_DECLINING = 0.2  # how likely it is beside each action, for a player with no tactic


class Habit(Struct, frozen=True):
    """How a player gets through a playout: by a tactic, or else at random. `extras` are actions that come before
    the tactic's moves, with any of their arguments."""

    tactic: Tactic | None = None
    extras: tuple[Tactic, ...] = ()


Habits = Mapping[Player, Habit]


class _Luck(Struct):
    """For one purpose: what its first draw comes to in each numbered playout, what its second does, and so on."""

    draws: list[list[float]] = []
    used: int = 0
    playout: int = 0


class Playouts:
    """In playouts with the same number, a gunner's second shot rolls the same dice, whatever else has happened. So the
    difference between two of them is mostly the difference that was made on purpose."""

    def __init__(self, board: Board, seed: str) -> None:
        self.board = board
        self.random = Random(seed)
        self.luck: dict[Any, _Luck] = {}
        self.taken: list[Tactic] = []  # extras, since a tactic was last followed
        self.played = self.number = 0
        self.decisions = 0  # in the last playout

    def score(self, position: Position, habits: Habits, number: int, *first: Any) -> float:
        """`first` may hold the option to begin with."""
        return self.board.score(self.end(position, habits, number, *first))

    def end(self, position: Position, habits: Habits, number: int, *first: Any) -> Position:
        board, positions, draw = self.board, self.board.positions, self._draw
        self.played, self.number, self.decisions = self.played + 1, number, 0
        self.taken.clear()
        doer: Any = None
        for _ in range(LONGEST):
            place = position.place
            site, asked, _ = place.request
            if place.kind == "chance":
                answers = place.rolls = place.rolls or board.roll(position).answers
                answer = answers[int(draw((site, doer)) * len(answers))]
            elif place.kind == "choice":
                if first:
                    answer, first = first[0], ()
                else:
                    try:
                        answer = self._move(position, habits)
                    except Failure:
                        board.has_met_failure = True
                        break
                    self.decisions += 1
                doer = (answer.action, answer.arguments[:1]) if type(answer) is Call else asked.who
            else:
                break
            edge = position.edges.get(answer)
            position = (edge if edge and edge.count == positions.count else positions.edge(position, answer)).result
            positions.work += 3
        return position

    def _move(self, choice: Position, habits: Habits) -> Any:
        positions, who = self.board.positions, choice.place.request[1].who
        player = self.board.players[who]
        habit = habits.get(player)
        if player.plays == "best" and not self.board.signs[who]:  # it wants nothing
            return None if choice.place.is_act else positions.decision(choice).options[0]
        if habit and habit.tactic and choice.place.is_act:
            if habit.extras and (call := self._extra(choice, habit)):
                return call
            self.taken.clear()
            return positions.by_tactic(choice, habit.tactic)
        options = positions.decision(choice).options
        if habit and habit.tactic and habit.tactic.moves:
            return options[0]
        reluctance = 1 - _DECLINING if habit and choice.place.is_act else 0
        return options[int(self._draw(who) * (len(options) - reluctance) + reluctance) % len(options)]

    def _extra(self, choice: Position, habit: Habit) -> Call | None:
        """None is taken twice before the tactic has had its say, so a free one cannot hold the play up."""
        for extra in habit.extras:
            if extra not in self.taken and (calls := self.board.positions.permitted(choice, extra)):
                call = calls[int(self._draw((choice.place.request[1].who, extra)) * len(calls))]
                if self.board.positions.does_something(choice, call):
                    self.taken.append(extra)
                    return call
        return None

    def _draw(self, purpose: Any) -> float:
        luck = self.luck.get(purpose) or self.luck.setdefault(purpose, _Luck())
        if luck.playout != self.played:
            luck.playout, luck.used = self.played, 0
        if luck.used == len(luck.draws):
            luck.draws.append([])
        draws, luck.used = luck.draws[luck.used], luck.used + 1
        while len(draws) <= self.number:
            random = self.random.random
            draws += sorted([(part + random()) / _STRATA % 1 for part in range(_STRATA)], key=lambda _: random())
        return draws[self.number]
