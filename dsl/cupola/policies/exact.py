"""How a player who plays best decides in one play: exactly if the game can be solved, and otherwise by search."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.attempt import MayRunOut, Start
from cupola.exact.question import Question
from cupola.exact.scripts import Scripts, first_state
from cupola.exact.solution import Solution
from cupola.exact.solver import best_play, without_collector
from cupola.game.setup import Game
from cupola.game.watches import margin, side_of
from cupola.graph.budget import Budget, Progress
from cupola.graph.frames import Found
from cupola.graph.positions import Position, Positions
from cupola.graph.tails import Tails
from cupola.policies.search.policy import Computer
from cupola.policies.search.size import options_in
from cupola.runtime.failure import Failure

ESTIMATE = "This game is too large to solve, so `best` is played by a search. Its play is an estimate of the best."
_FAILS = "The search came upon plays that fail, and judged each as it stood. `cupola verify` can show one."
_HUGE = 10**100
_FAR = 2  # times the limit. The solver merges positions, so it may need fewer states than the game has
_WITH_FRESH_STARTS = 3  # times the limit, which is for any one start


class _FarTooLarge(Exception):
    pass


_UNSOLVED = _FarTooLarge, Failure, Found, MayRunOut  # a fault in the rules shows when a play comes to it


class Advice(Struct):
    """What each option is worth to the player who decides: the mean of their `wants`, less the other's."""

    worths: Sequence[Fraction | float | None]  # None for one that a search gave up on before it could say
    best: int
    is_exact: bool
    is_solved: bool = False  # the worths are exact, or as near as an endless roll allows
    never_ends: bool = False  # if play is best from here on


_Advised = tuple[Advice, int, dict[str, None]]  # with its work and its notes


class Mind:
    def __init__(
        self, game: Game, max_states: int = limits.STATES_TO_PLAY_BY, progress: Progress | None = None
    ) -> None:
        self.game = game
        self.progress = progress
        self.max_states = max_states
        self.notes: dict[str, None] = {}
        self.work = 0  # in all the searches behind its advice, as if none had been remembered
        self.solution: Solution | None = None
        if max_states > 1:
            self.scripts = Scripts(Question(game, [], has_expects=False, has_invariants=False))
            with without_collector():
                self.solution = self._solve(None)
        if self.solution:
            with_counts = replace(game, state=first_state(game))
            self.positions = Positions(with_counts, self.scripts.machine, self.scripts.steps, [margin(game)])
        else:
            self.positions = self._lean

    @property
    def is_exact(self) -> bool:
        return self.solution is not None

    @cached_property
    def _lean(self) -> Positions:
        return Positions.lean(self.game, [margin(self.game)])

    @cached_property
    def _is_far_too_large(self) -> bool:
        return options_in(self._lean) > _FAR * self.max_states

    def _solving(self, states: int) -> None:
        if self.progress:
            self.progress(states)
        is_wasteful = states > _WITH_FRESH_STARTS * max(self.max_states, limits.STATES_TO_PLAY_BY)
        if is_wasteful or (states > self.game.tuning.before_sizing_up and self._is_far_too_large):
            raise _FarTooLarge

    @cached_property
    def computer(self) -> Computer:
        return Computer(self.positions)

    def advice(self, position: Position) -> Advice:
        """The same position always gets the same advice."""
        if position.advice is None:
            with without_collector():
                position.advice = self._solved(position) or self._searched(position)
        advised: _Advised = position.advice
        advice, work, notes = advised
        self.work += work
        self.notes.update(notes)
        return advice

    def _searched(self, position: Position) -> _Advised:
        decision = self.positions.decision(position)
        if not side_of(decision.player, self.game):
            return Advice([None] * len(decision.options), 0, False), 0, {}
        if self.progress:
            self.progress(self.positions.made)
        worths, best, is_exact, work, has_met_failure = self.computer.weigh(position)
        notes = {} if is_exact else {ESTIMATE: None}
        if has_met_failure:
            notes[_FAILS] = None
        return Advice(worths, best, is_exact), work, notes

    def _solved(self, position: Position) -> _Advised | None:
        place, solution = position.place, self.solution
        player = self.positions.decision(position).player
        if not (solution and player and player.plays == "best"):
            return None
        choice = None
        with suppress(*_UNSOLVED):
            choice = solution.choice(place.callers, place.request, list(enumerate(position.state)))
        if not choice:  # the play has come near the horizon
            solution = self._solve(Start(place.callers, place.request, list(position.state)))
            if not solution:
                return None
            choice = solution.grown.first
        best, worths = solution.best, solution.best.worths(choice)
        is_exact = not any(map(best.doubts.affects_worth, choice.options))
        shown = worths if is_exact else [float(each) if abs(each) < _HUGE else each for each in worths]
        return Advice(shown, best.taken(choice), is_exact, True, best.never_ends(choice)), 0, {}

    def _solve(self, start: Start | None) -> Solution | None:
        budget = Budget(self.game.world, self.game.tuning, self.max_states, self._solving)
        budget.tails = Tails(self.game.tuning, starts_shallow=True)
        with suppress(*_UNSOLVED):
            solution = best_play(self.scripts.question, budget, self.scripts, start)
            solution.grown.tree.budget.progress = None
            return solution
        return None
