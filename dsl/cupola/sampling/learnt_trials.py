"""Plays the trials of a game whose players have learnt it, and tells how far to trust them."""

from collections import Counter
from typing import Any

from cupola.backend.wasm.policies import Policies
from cupola.backend.wasm.runner import Runner
from cupola.game.setup import Game
from cupola.game.victory import is_condition, verdict
from cupola.graph.answers import Taken
from cupola.learning.arena import Arena
from cupola.learning.consulting import SoFar
from cupola.learning.league import Lessons
from cupola.learning.lessons import sides_of
from cupola.learning.practice import scored_by
from cupola.learning.recipe import Recipe
from cupola.learning.seats import AgentPolicies
from cupola.policies.learnt import LearntPolicy
from cupola.results.learnt import Learnt, Standing
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import TrialDice
from cupola.runtime.world import State
from cupola.sampling.trials import PythonTrials

_WORK_OF_A_SAMPLE, _FEWEST_TRIALS = 5_000_000_000, 200


class LearntTrials(PythonTrials):
    """Its results begin with the margin, and who has won."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, leading=scored_by(game))
        self.game, self.policy = game, LearntPolicy(game)
        self.arena: Arena | None = None

    @property
    def notes(self) -> list[str]:
        return [*super().notes, *self.policy.notes]

    def decide(self, decision: Decision, state: State, /) -> int:
        dice = self.machine.dice
        assert isinstance(dice, TrialDice)
        at = self.policy.option(decision, SoFar(dice.faces, [each.option for each in self.taken], dice.key, dice.trial))
        self.taken.append(Taken(decision, at))
        return at

    def policies(self) -> Policies:
        self._policies = AgentPolicies(self.game, self.machine.offers)
        return self._policies

    def prepare(self, runner: Runner) -> None:
        self.arena = Arena(runner.instance, self._policies.blueprint, self.policy.lessons.calibration, Recipe())
        self.seat(self.policy.run)

    def seat(self, run: int | None) -> None:
        """As for a LearntPolicy."""
        self.policy.seat(run)
        if self.arena:
            self.arena.seat_learnt(self.policy.lessons.rows, self.policy.teams)


def standing_in(scores: Counter[tuple[Any, ...]]) -> Standing:
    """From the counts of each margin and verdict."""
    plays = scores.total()
    won, lost = (sum(count for (_, it), count in scores.items() if it == each) / plays for each in (1, -1))
    return Standing(float(sum(margin * count for (margin, _), count in scores.items()) / plays), won, lost)


def learnt_in(game: Game, lessons: Lessons, own: Standing) -> Learnt:
    """A side whose best rival is its own team has only the luck of the sample against it."""
    first, second = (own if each == lessons.own else each.standing for each in lessons.rivals)
    return Learnt(
        games=lessons.games,
        sides=sides_of(game),
        learners=[side for side, each in enumerate(it for it in game.scenario.players if it.wants) if each.plays_best],
        can_be_won=verdict(game) is not None,
        is_on_points=not all(is_condition(each.wants) for each in game.scenario.players if each.wants),
        own=own,
        low=min(own, second, key=lambda each: each.margin),
        high=max(own, first, key=lambda each: each.margin),
        tactics=lessons.tactics,
        is_settled=lessons.is_settled,
        margin_spread=lessons.own.spread,
    )


def affordable(lessons: Lessons) -> int:
    """A round number of trials that takes a few seconds."""
    most = max(_WORK_OF_A_SAMPLE * lessons.own.plays // max(lessons.own.work, 1), _FEWEST_TRIALS)
    power: int = 10 ** (len(str(most)) - 1)
    return max(each * power for each in (1, 2, 5) if each * power <= most)
