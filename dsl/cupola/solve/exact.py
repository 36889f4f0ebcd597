"""Exact chances of a game's results: tries that go on until one is sure of its answer, or of a failure."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.explore.budget import Budget, Progress, TooManyStates
from cupola.explore.graph import Found
from cupola.explore.horizon import Endless, Horizon
from cupola.explore.pools import answers_on
from cupola.explore.tails import Tails
from cupola.runtime.failure import Failure
from cupola.runtime.passes import Pass
from cupola.solve.attempt import Attempt, MayRunOut, Outcomes
from cupola.solve.question import Question, Replay

_FIRST_REACH, _LONG_REACH = 6, 384
_MOST_CHOICES_TOLD = 40
_WITHOUT_PATHS: frozenset[Pass] = frozenset(
    {"independence", "hiding", "lasting-invariants", "lazy-pools", "streams", "unread-fields"}
)


@contextmanager
def without_collector() -> Iterator[None]:
    """Python's cycle collector would go through the growing graph again and again, and find nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def solve(question: Question, max_states: int = limits.STATES, progress: Progress | None = None) -> Outcomes:
    """Raises Failure, with dice and choices that replay it, if any play is refused, fails or never ends."""
    budget = Budget(question.game.world, max_states, progress)
    budget.tails = Tails(starts_shallow=True, most_slack=question.most_slack)
    with without_collector():
        horizon = Horizon(budget, gives_up_early=True)
        try:
            return _surely(question, budget, horizon)
        except Endless:
            return _within_a_horizon(question, budget, None)
        except TooManyStates as refusal:
            if not budget.is_endless:
                raise
            return _within_a_horizon(question, budget, refusal)


def _within_a_horizon(question: Question, budget: Budget, refusal: Failure | None) -> Outcomes:
    """Looks further and further, until next to no chance is left beyond."""
    reach, slack = _FIRST_REACH, Fraction(1)
    while True:
        before = budget.states
        found = _surely(question, budget, Horizon(budget, reach))
        if found.doubt < question.most_slack:
            break
        if reach > budget.most_rolls // 4 or (reach > _LONG_REACH and found.doubt == slack):
            if refusal:
                raise refusal
            return _surely(question, budget, Horizon(budget))
        reach, slack = reach * 2, found.doubt
    if not found.doubt or refusal:
        return found
    # The states may have an end after all, a little further on.
    brief = Budget(budget.world, min(budget.most, max(4 * (budget.states - before), 20_000)), budget.progress)
    brief.most_rolls, brief.tails = max(8 * reach, 1_100), budget.tails
    try:
        return _surely(question, brief, Horizon(brief))
    except (TooManyStates, Endless):
        return found
    except Failure as failure:
        if failure.code in ("limit", "no-exact-odds"):
            return found
        raise


def _surely(question: Question, budget: Budget, horizon: Horizon) -> Outcomes:
    """Follows exploding dice further and further, while that leaves less slack."""
    found = _tried(question, budget, horizon)
    while budget.tails.deepen(found.doubt):
        found = _tried(question, budget, horizon)
    if found.doubt >= question.most_slack and not horizon.reach:
        budget.refuse("too much here depends on the very highest totals of an exploding die")
    return found


def _tried(question: Question, budget: Budget, horizon: Horizon) -> Outcomes:
    """A failure is believed only once a single play has shown it. If none can be found, fewer passes are used."""
    attempt = Attempt(question, budget, horizon)
    passes, suspected = question.game.passes - _WITHOUT_PATHS, None
    try:
        return attempt.outcomes()
    except MayRunOut:
        passes -= {"summaries"}
    except Found as found:
        if found.path is not None and (failure := _replayed(found, question)):
            raise failure from None
        suspected = None if attempt.has_used_lanes or found.failure.code == "limit" else found.failure
    except Failure as refusal:
        if refusal.code != "no-exact-odds":
            raise
        suspected = refusal  # perhaps only in a state that a shortcut tried, and that no play reaches
    beyond_one_play = ("never-ends", "no-exact-odds", *(["unmet-expectation"] if attempt.has_best_play else []))
    failure = None if suspected and suspected.code in beyond_one_play else Replay(question).by_luck()
    if failure and not (
        attempt.has_best_play and failure.code in ("limit", "unmet-expectation")
    ):  # the play was random
        raise failure
    while True:
        try:
            return Attempt(replace(question, game=replace(question.game, passes=passes)), budget, horizon).outcomes()
        except MayRunOut:
            passes -= {"summaries"}
        except Found as found:
            raise _replayed(found, question) or found.failure from None
        except TooManyStates as refusal:
            raise suspected or refusal from None


def _replayed(found: Found, question: Question) -> Failure | None:
    faces, taken = answers_on(found.path or ())
    failure = Replay(question).along(faces, taken)
    if failure and found.failure.code == "never-ends":
        return Failure(found.failure.diagnostics, faces, failure.choices[:_MOST_CHOICES_TOLD])
    if failure and failure.code == "limit" and failure.dice:
        note = "If only very unlikely rolls come this far, `cupola simulate` can still estimate the odds."
        failure.diagnostics = tuple(replace(each, notes=(*each.notes, note)) for each in failure.diagnostics)
    return failure if failure and failure.code != "wrong-dice" else None
