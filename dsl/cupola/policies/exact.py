"""Best play in a game that can be solved."""

from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.attempt import MayRunOut, Start
from cupola.exact.outlooks import outlooks
from cupola.exact.question import Question
from cupola.exact.scripts import Scripts, first_state
from cupola.exact.solution import Solution
from cupola.exact.solver import best_play, without_collector
from cupola.game.setup import Game
from cupola.game.victory import verdict
from cupola.game.watches import margin
from cupola.graph.budget import Budget, Progress
from cupola.graph.frames import Found
from cupola.graph.positions import Position, Positions
from cupola.graph.tails import Tails
from cupola.policies.planning import Advice, PlanningPolicy
from cupola.policies.search.policy import SearchPolicy
from cupola.policies.search.size import options_in
from cupola.runtime.failure import Failure

_HUGE = 10**100
_FAR = 2  # times the limit. The solver merges positions, so it may need fewer states than the game has
_WITH_FRESH_STARTS = 3  # times the limit, which is for any one start


class Unsolved(Exception):
    """The game is too large, or has a fault, which shows when a play comes to it."""


_STOPS = Unsolved, Failure, Found, MayRunOut


class ExactPolicy(PlanningPolicy):
    """Raises Unsolved. Where a person leads the game beyond what can be solved, it searches."""

    def __init__(
        self, game: Game, max_states: int = limits.STATES_TO_PLAY_BY, progress: Progress | None = None
    ) -> None:
        self.game = game
        self.max_states = max_states
        self.progress = progress
        verdicts = tuple(filter(None, [verdict(game)]))
        question = Question(game, [], has_expects=False, has_invariants=False, beside_the_worth=verdicts)
        self.scripts = scripts = Scripts(question)
        try:
            with without_collector():
                self.solution = self._solved(None)
        except _STOPS:
            raise Unsolved from None
        with_counts = replace(game, state=first_state(game))
        super().__init__(Positions(with_counts, scripts.machine, scripts.steps, [margin(game)]))

    def weigh(self, position: Position) -> Advice:
        player = self.positions.decision(position).player
        if player and player.plays_best:
            with suppress(*_STOPS):
                return self._looked_up(position)
        return self._search.weigh(position)

    def advice_for_a_person(self) -> Advice:
        if (advice := self.advice_now()).is_estimate:
            self._search.cursor = self.cursor
            return self._search.advice_for_a_person()
        if self.scripts.question.beside_the_worth:
            with suppress(*_STOPS), without_collector():
                return self._looked_up(self.positions.same_as(self.cursor.position), with_outlooks=True)
        return advice

    def _looked_up(self, position: Position, with_outlooks: bool = False) -> Advice:
        callers, request, solution = position.place.stack.callers, position.place.request, self.solution
        choice = solution.choice(callers, request, list(enumerate(position.state)))
        if not choice:  # the play has come near the horizon
            solution = self._solved(Start(callers, request, list(position.state)))
            choice = solution.grown.first
        best, worths = solution.best, solution.best.worths(choice)
        is_exact = not any(map(best.doubts.affects_worth, choice.options))
        shown = worths if is_exact else [each if each is None or abs(each) > _HUGE else float(each) for each in worths]
        advice = Advice(shown, best.taken(choice), is_exact, False, best.never_ends(choice))
        return replace(advice, outlooks=outlooks(best, choice, self.game)) if with_outlooks else advice

    @cached_property
    def _search(self) -> SearchPolicy:
        return SearchPolicy(self.positions, self.progress)

    def _solved(self, start: Start | None) -> Solution:
        budget = Budget(self.game.world, self.game.tuning, self.max_states, self._solving)
        budget.tails = Tails(self.game.tuning, starts_shallow=True)
        solution = best_play(self.scripts.question, budget, self.scripts, start)
        solution.grown.tree.budget.progress = None
        return solution

    def _solving(self, states: int) -> None:
        if self.progress:
            self.progress(states)
        is_wasteful = states > _WITH_FRESH_STARTS * max(self.max_states, limits.STATES_TO_PLAY_BY)
        if is_wasteful or (states > self.game.tuning.before_giving_way_to_search and self._is_far_too_large):
            raise Unsolved

    @cached_property
    def _is_far_too_large(self) -> bool:
        return options_in(Positions.for_results(self.game, [margin(self.game)])) > _FAR * self.max_states
