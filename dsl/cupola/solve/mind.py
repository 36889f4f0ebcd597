"""How a player who plays best decides in one play: exactly if the game can be solved, and otherwise by search."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from cupola.diagnostics import limits
from cupola.explore.budget import Budget, Outgrown, Progress
from cupola.explore.graph import Found
from cupola.explore.horizon import Endless, Horizon
from cupola.explore.packing import Stale, Unknown
from cupola.explore.tree import Tree
from cupola.game.positions import Position, Positions, unchecked_steps
from cupola.game.setup import Game
from cupola.game.watches import margin, side_of
from cupola.runtime.failure import Failure
from cupola.solve import best
from cupola.solve.attempt import Attempt
from cupola.solve.exact import without_collector
from cupola.solve.question import Question
from cupola.solve.search.computer import Computer
from cupola.solve.search.size import ways_in

ESTIMATE = "This game is too large to solve, so `best` is played by a search. Its play is an estimate of the best."
_FAILS = "The search came upon plays that fail, and judged each as it stood. `cupola verify` can show one."
_BEFORE_MEASURING = 15_000  # states
_FAR = 2  # times the limit. The solver merges positions, so it may need fewer states than the game has
_WITH_FRESH_STARTS = 3  # times the limit, which is for any one start


class _FarTooLarge(Exception):
    pass


_UNSOLVED = _FarTooLarge, Failure, Found, Endless  # a fault in the rules shows when a play comes to it


class Advice(Struct):
    """What each option is worth to the player who decides: the mean of their `wants`, less the other's."""

    worths: Sequence[Fraction | float | None]  # None for one that a search gave up on before it could say
    best: int
    is_exact: bool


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
        budget = Budget(game.world, max_states, self._solving)
        self.attempt = attempt = Attempt(Question(game, [], has_expects=False), budget, Horizon(budget))
        attempt.has_best_play, attempt.groups = True, [(margin(game),)]
        attempt.passes -= {"lasting-invariants"}
        self.tree: Tree | None = None
        if max_states > 1:
            attempt.prepare()
            attempt.steps = unchecked_steps(game, attempt.machine)
            with without_collector(), suppress(*_UNSOLVED):
                self.tree = self._whole_game()
        if self.tree:
            self.positions = Positions(game, attempt.machine, attempt.steps, [margin(game)])
        else:
            del self.attempt
            self.positions = self._lean

    @property
    def is_exact(self) -> bool:
        return self.tree is not None

    @cached_property
    def _lean(self) -> Positions:
        return Positions.lean(self.game, [margin(self.game)])

    @cached_property
    def _is_far_too_large(self) -> bool:
        return ways_in(self._lean) > _FAR * self.max_states

    def _solving(self, states: int) -> None:
        if self.progress:
            self.progress(states)
        is_wasteful = states > _WITH_FRESH_STARTS * max(self.max_states, limits.STATES_TO_PLAY_BY)
        if is_wasteful or (states > _BEFORE_MEASURING and self._is_far_too_large):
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
        place = position.place
        while tree := self.tree:
            explorer = tree.explorer
            try:
                try:
                    solved = tree.position(place.callers, place.request, explorer.packing.pack([*position.state, 0]))
                except (Stale, Unknown) as stale:  # a person has led the game where the players would not
                    explorer.forget(stale if isinstance(stale, Stale) else explorer.packing.follow(stale.cell))
                    self.tree = Tree(explorer, self.attempt.results)
                    continue
                best.solve(tree, lambda decision: side_of(decision.player, self.game))
            except _UNSOLVED:
                self.tree = None
                break
            if not solved.options:
                break
            sign = side_of(self.positions.decision(position).player, self.game) or 1
            worths = [Fraction(*each.worth) * sign for each in solved.options]
            return Advice(worths, solved.options.index(solved.targets[0]), True), 0, {}
        return None

    def _whole_game(self) -> Tree:
        attempt = self.attempt
        try:
            explorer = attempt.tree_explorer("fields", attempt.for_all_fields)
            return attempt.settled(explorer, lambda: attempt.grown(explorer, [0]))[0]
        except Outgrown:
            explorer = attempt.tree_explorer("relevant", None)
            return attempt.settled(explorer, lambda: attempt.grown(explorer, [0]))[0]
