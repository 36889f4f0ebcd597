"""Decides by search. Effort is counted in work, and a decision rests on nothing but the game and the position.

A game is studied once, from its start. If it is light enough to be played many times over with every option tried, the
computer learns a value function, and then looks ahead. Otherwise it finds each player a rollout policy, and races the
options by playing them out. It rolls its own dice, and is never shown the game's.

Floats are added with `fsum`, since `sum` rounds differently from one version of Python to the next.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain, zip_longest
from random import Random
from typing import Any

from cupola.graph.budget import Progress
from cupola.graph.positions import Position, Positions
from cupola.policies.planning import Advice, PlanningPolicy
from cupola.policies.search import rollout_policies
from cupola.policies.search.evaluator import LONGEST, Evaluator
from cupola.policies.search.lookahead import Lookahead
from cupola.policies.search.race import Race
from cupola.policies.search.rollouts import RolloutPolicy, Rollouts
from cupola.policies.search.value_function import ValueFunction
from cupola.runtime.decisions import Call
from cupola.runtime.failure import Failure

_FEW_FEATURES = 50  # with more to learn about than this, racing by a tactic plays better
_TRIAL_GAMES = 100
_EDGES_TO_THE_END, _WORK_AN_EDGE = 200, 4
_PROOF = 2.0  # standard errors, before a rollout policy is broken
_TO_SHOW_IDLE = 24  # rollouts
ESTIMATE = "This game is too large to solve, so `best` is played by a search. Its play is an estimate of the best."
_FAILS = "The search came upon plays that fail, and judged each as it stood. `cupola verify` can show one."


class SearchPolicy(PlanningPolicy):
    def __init__(self, positions: Positions, progress: Progress | None = None) -> None:
        super().__init__(positions)
        self.progress = progress
        self.tuning = positions.game.tuning
        self.evaluator = Evaluator(positions)
        self.value_function: ValueFunction | None = None
        self.policies = {each: RolloutPolicy() for each in positions.game.scenario.players if each.plays_best}
        self.has_studied = False

    def study(self) -> None:
        positions, tuning = self.positions, self.tuning
        positions.count_afresh()
        first, has_tactics = positions.first(), bool(positions.game.program.rulebook.tactics)
        light = tuning.light_beside_a_tactic if has_tactics else tuning.light
        choices = self._trial_games(first, light)
        if choices and positions.work < light:
            value_function = ValueFunction(self.evaluator, choices)
            if positions.work < light and not (has_tactics and len(value_function.numbers) > _FEW_FEATURES):
                self.value_function = value_function
                value_function.learn(first, tuning.to_learn)
        if not self.value_function:
            self.policies = rollout_policies.learn(Rollouts(self.evaluator, ""), first, tuning.for_a_rollout_policy)
        self.has_studied = True

    def _trial_games(self, first: Position, work: int) -> list[Position]:
        """Plays at random, trying every option on the way. Sets the scale of scores, and gives the choices met."""
        positions, evaluator, random = self.positions, self.evaluator, Random(0)
        choices: list[Position] = []
        ends: list[Position] = []
        while len(ends) < _TRIAL_GAMES and positions.work < work:
            position = first
            for _ in range(LONGEST):
                targets, weights, _, _ = evaluator.successors(position)
                if not targets or positions.work >= work:
                    break
                if position.place.kind == "choice":
                    choices.append(position)
                positions.work += 10
                position = random.choices(targets, weights or None)[0]
            ends.append(position)
        evaluator.scale_to(ends)
        return choices

    def weigh(self, position: Position) -> Advice:
        sign = self.evaluator.signs.get(position.place.request[1].who)
        if not sign:  # the player wants nothing
            return Advice([None] * len(self.positions.decision(position).options), 0, False, True)
        if self.progress:
            self.progress(self.positions.made)
        if not self.has_studied:
            self.study()
        positions, evaluator = self.positions, self.evaluator
        position = positions.with_room(position)
        evaluator.has_met_failure = False
        ahead = Lookahead(evaluator, position, self.tuning.edges_ahead if self.value_function else _EDGES_TO_THE_END)
        work = ahead.edges * _WORK_AN_EDGE
        if margins := ahead.margins():
            worths = [each * sign for each in margins]
            return Advice(worths, ahead.best(), True, False, work=work)
        positions.count_afresh()
        rollouts = Rollouts(evaluator, repr(position.state))
        scores: Sequence[float | None]
        if self.value_function:
            scores = judged = ahead.scores(self.value_function.guess)
            best = self._best_of(position, rollouts, [each * sign for each in judged])
        else:
            scores, best = self._raced(position, rollouts, sign)
            work += positions.work
        guesses = [None if each is None else evaluator.as_margin(each) * sign for each in scores]
        notes = (ESTIMATE, _FAILS) if evaluator.has_met_failure else (ESTIMATE,)
        return Advice(guesses, best, False, True, work=work, notes=notes)

    def _best_of(self, position: Position, rollouts: Rollouts, scores: list[float]) -> int:
        """An option that fails, or that changes nothing, is taken only for want of any other."""
        options, targets = self.evaluator.options(position), self.evaluator.successors(position).targets

        def is_idle(option: Any, number: int) -> bool:
            without = rollouts.score(position, self.policies, number), rollouts.decisions
            return without == (rollouts.score(position, self.policies, number, option), rollouts.decisions)

        ranked = sorted(range(len(scores)), key=lambda at: -scores[at])
        sound = [at for at in ranked if not targets[at].place.failure] or ranked
        busy = (at for at in sound if not all(is_idle(options[at], each) for each in range(_TO_SHOW_IDLE)))
        return next(busy, sound[0])

    def _raced(self, position: Position, rollouts: Rollouts, sign: int) -> tuple[list[float | None], int]:
        positions, options = self.positions, self.evaluator.options(position)
        failures = [positions.edge(position, each).result.place.failure for each in options]
        self.evaluator.has_met_failure |= any(failures)
        sound = [each for each, failure in zip(options, failures, strict=True) if not failure] or list(options)
        trusted = [each for each in self._by_rollout_policy(position) if each in sound] or sound[:1]
        entered = list(dict.fromkeys([*trusted, *_in_turns(sound, rollouts.random)]))

        def score(option: Any, number: int) -> float:
            return sign * rollouts.score(position, self.policies, number, option)

        race = Race([partial(score, each) for each in entered], len(trusted), _PROOF)
        winner = race.winner(positions, self.tuning.for_a_race)
        worths = {each: race.worth(at, winner) for at, each in enumerate(entered)}
        scores = [None if (worth := worths.get(each)) is None else worth * sign for each in options]
        return scores, options.index(entered[winner])

    def _by_rollout_policy(self, position: Position) -> list[Any]:
        """The tactic's move comes first, and so wins a tie."""
        policy = self.policies.get(self.evaluator.players[position.place.request[1].who])
        if not (policy and policy.tactic and position.is_act):
            return []
        try:
            by_tactic = self.positions.by_tactic(position, policy.tactic)
            firsts = (call for each in policy.extras for call in self.positions.permitted(position, each)[:1])
            extras = [call for call in firsts if self.positions.does_something(position, call)]
        except Failure:
            return []
        return list(dict.fromkeys([by_tactic, *extras]))


def _in_turns(options: list[Any], random: Random) -> list[Any]:
    """One call of each action, the latest first, and then another of each: in case there is no time for all."""
    groups: dict[Any, list[Any]] = {}
    for option in reversed(options):
        groups.setdefault(option.action if type(option) is Call else None, []).append(option)
    turns = zip_longest(*(random.sample(group, len(group)) for group in groups.values()), fillvalue=groups)
    return [each for each in chain.from_iterable(turns) if each is not groups]
