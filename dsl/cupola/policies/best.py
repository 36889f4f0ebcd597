"""How a player who plays `best` decides: exactly if the game can be solved, and otherwise as it has learnt to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING

from cupola.exact.verdicts import never_ends
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.game.watches import side_of
from cupola.graph.budget import Progress
from cupola.policies.advice import Advice
from cupola.policies.cursor import SessionCursor
from cupola.policies.exact import ExactPolicy, Unsolved
from cupola.policies.policy import DeterministicPolicy
from cupola.policies.seating import Seating
from cupola.release import VERSION
from cupola.runtime import secrets
from cupola.runtime.decisions import Decision
from cupola.runtime.world import State

if TYPE_CHECKING:
    from cupola.policies.learnt import LearntPolicy


def exact_policy(game: Game, max_states: int, progress: Progress | None = None) -> ExactPolicy | None:
    """None if the game has to be learnt. That takes seconds to find out, so it is kept with the learning."""
    if max_states <= 1 or game.learning.lessons:
        return None
    key, kept = _key_if_unsolved(game, max_states), game.learning.kept
    if key and key in kept:
        return None
    with suppress(Unsolved):
        return ExactPolicy(game, max_states, progress)
    if key:
        kept[key] = b"unsolved"
    return None


def _key_if_unsolved(game: Game, max_states: int) -> str:
    """All that solving rests on, which no watch is. Empty for a game that is not just as its files have it."""
    if not (recipe := game.recipe):
        return ""
    settings = sorted(each for each in recipe.overrides if not (each[0].endswith(".plays") and each[1] == "best"))
    seats = [each.plays_best for each in game.scenario.players]
    terms = VERSION, recipe.asked.steps, game.state, game.answers, sorted(game.passes), game.tuning, max_states
    return sha256(repr(([text for _, text in recipe.texts], settings, seats, terms)).encode()).hexdigest()


def picks_in(taken: Iterable[tuple[Decision, int]]) -> list[int]:
    return [at for decision, at in taken if decision.player and not decision.player.tactic]


class BestInSession:
    """For a session that plays the steps of `game`. Nothing is worked out until it is first asked.

    Where a person leads a solved game beyond what can be solved, the learnt player takes over.
    """

    def __init__(self, game: Game, session: Session, max_states: int, progress: Progress | None = None) -> None:
        self.game = game
        self.session = session
        self.max_states = max_states
        self.progress = progress
        self.learnt: LearntPolicy | None = None
        self._cursor: SessionCursor | None = None

    @cached_property
    def _exact(self) -> ExactPolicy | None:
        return exact_policy(self.game, self.max_states, self.progress)

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        advice = self.advice(decision, state)
        if advice.never_ends:
            raise never_ends(decision.span, is_by_choice=True)
        return advice.weights()

    def advice(self, decision: Decision, state: State, for_a_person: bool = False) -> Advice:
        """At the decision that the session has come to."""
        if self._exact:
            with suppress(Unsolved):
                return self._exact.advice(self._caught_up(self._exact), for_a_person)
        if not side_of(decision.player, self.game):
            return Advice([None] * len(decision.options), 0, False, False)
        from cupola.learning.consulting import SoFar  # slow to import, and most games need none
        from cupola.policies.learnt import LearntPolicy

        self.learnt = self.learnt or LearntPolicy(self.game, self.progress, strongest_only=True)
        so_far, is_secret = (
            SoFar(self.session.rolled, picks_in(self.session.taken)),
            secrets.is_open(self.game.world, state),
        )
        return (self.learnt.advice_for_a_person if for_a_person else self.learnt.advice)(decision, so_far, is_secret)

    def _caught_up(self, policy: ExactPolicy) -> SessionCursor:
        cursor, faces, taken = self._cursor, self.session.rolled, self.session.taken
        # Each script that a session plays has a new list of faces.
        if not (cursor and (cursor.dice.faces is faces or cursor.leads_to(faces, [at for _, at in taken]))):
            cursor = self._cursor = SessionCursor(policy.positions)
        cursor.catch_up(faces, [at for _, at in taken[len(cursor.taken) :]])
        return cursor


def tactics_in(session: Session) -> DeterministicPolicy:
    return DeterministicPolicy(lambda decision, state: session.by_tactic(decision, state) or 0)


def seating_for(best: BestInSession, seed: int) -> Seating:
    return Seating(Random(f"{seed} decides").randrange, tactics_in(best.session), best, best.session.tell_mix)
