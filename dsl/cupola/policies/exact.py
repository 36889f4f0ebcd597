"""Best play in a game that can be solved."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.attempt import MayRunOut, Start
from cupola.exact.best_play import BestPlay
from cupola.exact.outlooks import Outlook, outlooks
from cupola.exact.question import Question
from cupola.exact.scripts import Scripts, first_state
from cupola.exact.size import SLOTS_OF_A_DUEL
from cupola.exact.solution import Solution
from cupola.exact.solver import best_play, without_collector
from cupola.game.setup import Game
from cupola.game.victory import verdict
from cupola.game.watches import margin
from cupola.graph import tree
from cupola.graph.budget import Budget, Progress
from cupola.graph.frames import Found
from cupola.graph.positions import Position, Positions
from cupola.graph.tails import Tails
from cupola.policies.advice import Advice
from cupola.policies.cursor import Cursor
from cupola.policies.size import has_more_options_than
from cupola.runtime.failure import Failure

_HUGE = 10**100
_FAR = 2  # times the limit. The solver merges positions, so it may need fewer states than the game has
_WITH_FRESH_STARTS = 3  # times the limit, which is for any one start


class Unsolved(Exception):
    """The game is too large, or has a fault, which shows when a play comes to it."""


_STOPS = Unsolved, Failure, Found, MayRunOut


def _shown(worths: Sequence[Fraction | None], is_exact: bool) -> Sequence[Fraction | float | None]:
    return worths if is_exact else [each if each is None or abs(each) > _HUGE else float(each) for each in worths]


class ExactPolicy:
    """Raises Unsolved: when it is made, or where a person leads the game beyond what can be solved."""

    def __init__(self, game: Game, max_states: int = limits.STATES, progress: Progress | None = None) -> None:
        self.game = game
        self.max_states = max_states
        self.progress = progress
        verdicts = tuple(filter(None, [verdict(game)]))
        question = Question(
            game, [], has_expects=False, has_invariants=False, may_round_mixes=True, beside_the_worth=verdicts
        )
        self.scripts = scripts = Scripts(question)
        try:
            with without_collector():
                self.solution = self._solved(None)
        except _STOPS:
            raise Unsolved from None
        with_counts = replace(game, state=first_state(game))
        self.positions = Positions(with_counts, scripts.machine, scripts.steps, [margin(game)])

    def advice(self, cursor: Cursor, for_a_person: bool = False) -> Advice:
        """For a person it has the outlooks, which the computer's own moves do not need."""
        player = self.positions.decision(self.positions.same_as(cursor.position)).player
        if not (player and player.plays_best):
            raise Unsolved
        if for_a_person:
            return self._worked_out(cursor, bool(self.scripts.question.beside_the_worth))
        position = self.positions.same_as(cursor.secret or cursor.position)
        position.advice, known = position.advice or {}, (player, cursor.answers.get(player, ()))
        if known not in position.advice:
            position.advice[known] = self._worked_out(cursor, False)
        advice: Advice = position.advice[known]
        return advice

    def _worked_out(self, cursor: Cursor, with_outlooks: bool) -> Advice:
        try:
            with without_collector():
                if cursor.secret:
                    return self._in_secret(cursor, with_outlooks)
                return self._looked_up(self.positions.same_as(cursor.position), with_outlooks)
        except _STOPS:
            raise Unsolved from None

    def _in_secret(self, cursor: Cursor, with_outlooks: bool) -> Advice:
        """It rests on how the block began and on the player's own answers, and so on no one else's."""
        decision = self.positions.decision(cursor.position)
        assert cursor.secret and decision.player
        best, block = self._in_the_tree(cursor.secret)
        found, player = best.equilibria[block], decision.player
        replies, mix = found.advice(player, cursor.answers.get(player, ()))
        is_exact = best.are_exact(found.ends)
        worths = _shown([each and each.worth for each in replies], is_exact)
        advice = Advice(worths, mix.index(max(mix)), is_exact, False, best.never_ends(block), mix=mix)
        if with_outlooks:
            after = dict(zip(found.ends, outlooks(best, found.ends, best.signs[player], self.game), strict=True))
            shares = [found.of_plans(player, {end: after[end][at] for end in after}.__getitem__) for at in range(3)]
            advice.outlooks = [each and Outlook(*(share[each.plan] for share in shares)) for each in replies]
        return advice

    def _looked_up(self, position: Position, with_outlooks: bool) -> Advice:
        best, choice = self._in_the_tree(position)
        is_exact = best.are_exact(choice.options)
        advice = Advice(
            _shown(best.worths(choice), is_exact), best.taken(choice), is_exact, False, best.never_ends(choice)
        )
        advice.outlooks = outlooks(best, choice.options, best.sign(choice), self.game) if with_outlooks else ()
        return advice

    def _in_the_tree(self, position: Position) -> tuple[BestPlay, tree.Position]:
        callers, request, solution = position.place.stack.callers, position.place.request, self.solution
        choice = solution.choice(callers, request, list(enumerate(position.state)))
        if not choice:  # the play has come near the horizon
            solution = self._solved(Start(callers, request, list(position.state)))
            choice = solution.grown.first
        return solution.best, choice

    def _solved(self, start: Start | None) -> Solution:
        budget = Budget(self.game.world, self.game.tuning, self.max_states, self._solving)
        budget.tails = Tails(self.game.tuning, starts_shallow=True)
        solution = best_play(self.scripts.question, budget, self.scripts, start)
        solution.grown.tree.budget.progress = None
        return solution

    def _solving(self, states: int) -> None:
        if self.progress:
            self.progress(states)
        is_wasteful = states > _WITH_FRESH_STARTS * max(self.max_states, limits.STATES)
        due = self.game.tuning.before_giving_way_to_learning // max(len(self.game.state) // SLOTS_OF_A_DUEL, 1) ** 2
        if is_wasteful or (states > due and self._is_far_too_large):
            raise Unsolved

    @cached_property
    def _is_far_too_large(self) -> bool:
        return has_more_options_than(_FAR * self.max_states, Positions.untested(self.game))
