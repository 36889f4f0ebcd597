"""Plays positions out by rollout policy, with dice of the search's own."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Struct

from cupola.check.model import Player, Tactic
from cupola.graph.positions import Position
from cupola.policies.search.evaluator import LONGEST, Evaluator
from cupola.runtime.decisions import Call
from cupola.runtime.failure import Failure

_STRATA = 8  # so many rollouts in a row share out the good and the bad luck of each roll
_DECLINING = 0.2  # how likely it is beside each action, for a player with no tactic


class RolloutPolicy(Struct, frozen=True):
    """How a player gets through a rollout: by a tactic, or else at random. `extras` are actions that come before
    the tactic's moves, with any of their arguments."""

    tactic: Tactic | None = None
    extras: tuple[Tactic, ...] = ()


RolloutPolicies = Mapping[Player, RolloutPolicy]


class _Luck(Struct):
    """For one purpose: what its first draw comes to in each numbered rollout, what its second does, and so on."""

    draws: list[list[float]] = []
    used: int = 0
    rollout: int = 0


class Rollouts:
    """In rollouts with the same number, a gunner's second shot rolls the same dice, whatever else has happened. So the
    difference between two of them is mostly the difference that was made on purpose."""

    def __init__(self, evaluator: Evaluator, seed: str) -> None:
        self.evaluator = evaluator
        self.random = Random(seed)
        self.luck: dict[Any, _Luck] = {}
        self.taken: list[Tactic] = []  # extras, since a tactic was last followed
        self.played = self.number = 0
        self.decisions = 0  # in the last rollout

    def score(self, position: Position, policies: RolloutPolicies, number: int, *first: Any) -> float:
        """`first` may hold the option to begin with."""
        return self.evaluator.score(self.end(position, policies, number, *first))

    def end(self, position: Position, policies: RolloutPolicies, number: int, *first: Any) -> Position:
        evaluator, positions, draw = self.evaluator, self.evaluator.positions, self._draw
        self.played, self.number, self.decisions = self.played + 1, number, 0
        self.taken.clear()
        doer: Any = None
        for _ in range(LONGEST):
            place = position.place
            site, asked, _ = place.request
            if place.kind == "chance":
                answers = evaluator.roll(position).answers
                answer = answers[int(draw((site, doer)) * len(answers))]
            elif place.kind == "choice":
                if first:
                    answer, first = first[0], ()
                else:
                    try:
                        answer = self._move(position, policies)
                    except Failure:
                        evaluator.has_met_failure = True
                        break
                    self.decisions += 1
                doer = (answer.action, answer.arguments[:1]) if type(answer) is Call else asked.who
            else:
                break
            edge = position.edges.get(answer)
            position = (edge if edge and edge.count == positions.count else positions.edge(position, answer)).result
            positions.work += 3
        return position

    def _move(self, choice: Position, policies: RolloutPolicies) -> Any:
        positions, who = self.evaluator.positions, choice.place.request[1].who
        player = self.evaluator.players[who]
        policy = policies.get(player)
        if player.plays_best and not self.evaluator.signs[who]:  # it wants nothing
            return None if choice.is_act else positions.decision(choice).options[0]
        if policy and policy.tactic and choice.is_act:
            if policy.extras and (call := self._extra(choice, policy)):
                return call
            self.taken.clear()
            return positions.by_tactic(choice, policy.tactic)
        options = positions.decision(choice).options
        if policy and policy.tactic and policy.tactic.moves:
            return options[0]
        reluctance = 1 - _DECLINING if policy and choice.is_act else 0
        return options[int(self._draw(who) * (len(options) - reluctance) + reluctance) % len(options)]

    def _extra(self, choice: Position, policy: RolloutPolicy) -> Call | None:
        """None is taken twice before the tactic has had its say, so a free one cannot hold the play up."""
        for extra in policy.extras:
            if extra not in self.taken and (calls := self.evaluator.positions.permitted(choice, extra)):
                call = calls[int(self._draw((choice.place.request[1].who, extra)) * len(calls))]
                if self.evaluator.positions.does_something(choice, call):
                    self.taken.append(extra)
                    return call
        return None

    def _draw(self, purpose: Any) -> float:
        luck = self.luck.get(purpose) or self.luck.setdefault(purpose, _Luck())
        if luck.rollout != self.played:
            luck.rollout, luck.used = self.played, 0
        if luck.used == len(luck.draws):
            luck.draws.append([])
        draws, luck.used = luck.draws[luck.used], luck.used + 1
        while len(draws) <= self.number:
            random = self.random.random
            draws += sorted([(part + random()) / _STRATA % 1 for part in range(_STRATA)], key=lambda _: random())
        return draws[self.number]
