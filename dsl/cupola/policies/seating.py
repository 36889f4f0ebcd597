"""Gives each player a policy, and makes every decision of a play by drawing from it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from cupola.check.model import Player
from cupola.policies.policy import Policy, RandomPolicy
from cupola.runtime.decisions import Decision
from cupola.runtime.world import State

_RANDOM = RandomPolicy()


class Seating:
    """`tactic` also decides where there is no player. `below` draws a whole number from 0 up to the one given.
    `tell_mix` is given the weights that best play is about to draw from."""

    def __init__(
        self,
        below: Callable[[int], int],
        tactic: Policy = _RANDOM,
        best: Policy = _RANDOM,
        tell_mix: Callable[[Sequence[int]], None] | None = None,
    ) -> None:
        self.tell_mix = tell_mix
        self.below = below
        self.tactic = tactic
        self.best = best

    def policy_of(self, player: Player | None) -> Policy:
        return self.tactic if player is None or player.tactic else self.best if player.plays_best else _RANDOM

    def decide(self, decision: Decision, state: State, /) -> int:
        weights = self.policy_of(decision.player).chances(decision, state)
        totals = list(accumulate(weights))
        if totals[-1] in weights:  # a sure option uses up no luck
            return weights.index(totals[-1])
        if self.tell_mix and decision.player and decision.player.plays_best:
            self.tell_mix(weights)
        return bisect_right(totals, self.below(totals[-1]))
