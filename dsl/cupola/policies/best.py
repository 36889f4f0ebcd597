"""How a player who plays `best` decides: exactly if the game can be solved, and otherwise by search."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random

from cupola.diagnostics import limits
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.game.watches import margin
from cupola.graph.budget import Progress
from cupola.graph.positions import Positions
from cupola.policies.cursor import SessionCursor
from cupola.policies.exact import ExactPolicy, Unsolved
from cupola.policies.planning import PlanningPolicy
from cupola.policies.policy import DeterministicPolicy
from cupola.policies.search.policy import SearchPolicy
from cupola.policies.seating import Seating
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import fail
from cupola.runtime.world import State


def best_policy(
    game: Game, max_states: int = limits.STATES_TO_PLAY_BY, progress: Progress | None = None
) -> PlanningPolicy:
    if max_states > 1:
        with suppress(Unsolved):
            return ExactPolicy(game, max_states, progress)
    for block in game.secret_blocks:
        fail(
            "too-many-states",
            block.span,
            "this game cannot be solved, and a search cannot keep secrets",
            "give each side a tactic",
        )
    return SearchPolicy(Positions.for_results(game, [margin(game)]), progress)


class BestInSession:
    """For a session that plays the steps of `game`. Nothing is worked out until it is first asked."""

    def __init__(self, game: Game, session: Session, max_states: int, progress: Progress | None = None) -> None:
        self.game = game
        self.session = session
        self.max_states = max_states
        self.progress = progress
        self._cursor: SessionCursor | None = None

    @cached_property
    def _policy(self) -> PlanningPolicy:
        return best_policy(self.game, self.max_states, self.progress)

    @property
    def notes(self) -> list[str]:
        return list(self._policy.notes) if self._cursor else []

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        return self.caught_up().chances(decision, state)

    def caught_up(self) -> PlanningPolicy:
        """The policy, at the decision that the session has come to."""
        policy, cursor, faces, taken = self._policy, self._cursor, self.session.rolled, self.session.taken
        # Each script that a session plays has a new list of faces.
        if not (cursor and (cursor.dice.faces is faces or cursor.leads_to(faces, [at for _, at in taken]))):
            cursor = SessionCursor(policy.positions)
        cursor.catch_up(faces, [at for _, at in taken[len(cursor.taken) :]])
        policy.cursor = self._cursor = cursor
        return policy


def tactics_in(session: Session) -> DeterministicPolicy:
    return DeterministicPolicy(lambda decision, state: session.by_tactic(decision, state) or 0)


def seating_for(best: BestInSession, seed: int) -> Seating:
    return Seating(Random(f"{seed} decides").randrange, tactics_in(best.session), best, best.session.tell_mix)
