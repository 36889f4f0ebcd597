"""Exact chances of a game's results: tries that go on until one is sure of its answer, or of a failure."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.attempt import Attempt, Grown, MayRunOut, Start, Suspected
from cupola.exact.best_play import actions_taken
from cupola.exact.question import Outcomes, Question, Replay
from cupola.exact.refinement import refined
from cupola.exact.scripts import Scripts
from cupola.exact.size import SizeCheck
from cupola.exact.solution import Solution
from cupola.exact.strategies import as_one_call, trees
from cupola.exact.verdicts import StandOff, require_an_end
from cupola.graph.budget import Budget, Progress, TooManyStates
from cupola.graph.frames import SLACK, Found
from cupola.graph.horizon import Horizon
from cupola.graph.markov import absorb
from cupola.graph.pools import answers_on
from cupola.graph.tails import Tails
from cupola.runtime.failure import Failure
from cupola.runtime.passes import Pass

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
    """Raises Failure, with dice and choices that replay it, if any play is refused, fails or never ends.

    A failure is believed only once a single play has shown it. If none can be found, fewer passes are used.
    """
    game = question.game
    tails = Tails(game.tuning, starts_shallow=True, most_slack=question.most_slack)
    passes, suspected = game.passes - _WITHOUT_PATHS, None

    def outcomes(passes: frozenset[Pass]) -> Outcomes:
        with without_collector():
            return _outcomes(replace(question, game=replace(game, passes=passes)), max_states, progress, tails)

    try:
        return outcomes(game.passes)
    except MayRunOut:
        passes -= {"summaries"}
    except Found as found:
        if found.path is not None and (failure := _replayed(found, question)):
            raise failure from None
        suspected = None if isinstance(found, Suspected) or found.failure.code == "limit" else found.failure
    except Failure as refusal:
        if refusal.code != "no-exact-odds":
            raise
        suspected = refusal  # perhaps only in a state that a shortcut tried, and that no play reaches
    if not (suspected and suspected.code in ("never-ends", "no-exact-odds")):
        _fail_by_luck(question)
    while True:
        try:
            return outcomes(passes)
        except MayRunOut:
            passes -= {"summaries"}
        except Found as found:
            raise _replayed(found, question) or found.failure from None
        except TooManyStates as refusal:
            raise suspected or refusal from None


def best_play(
    question: Question, budget: Budget, scripts: Scripts | None = None, start: Start | None = None
) -> Solution:
    def attempt(budget: Budget, horizon: Horizon) -> tuple[Solution, Fraction]:
        solution = Solution(Attempt(question, budget, horizon, scripts, start=start))
        return solution, solution.doubt

    return refined(attempt, budget)


def _outcomes(question: Question, max_states: int, progress: Progress | None, tails: Tails) -> Outcomes:
    """Best play is solved first, so that it owes nothing to what is watched."""
    game, solution = question.game, None
    budget = Budget(game.world, game.tuning, max_states, SizeCheck(question, max_states, progress))
    budget.tails = tails
    if question.has_best_play:
        solution = best_play(question, budget)
        solution.best.decide_all(solution.grown.first)
        require_an_end(solution.grown, game.scenario.span, solution.is_known)
        if question.chosen is not None:
            question.chosen.update(actions_taken(solution.grown.first, solution.best))
        if solution.has_every_result:
            return _gathered(question, solution.scripts, *_weighed(solution.grown, budget))
        budget = budget.another()

    def attempt(budget: Budget, horizon: Horizon) -> tuple[Outcomes, Fraction]:
        following = (solution.scripts, solution.chooser) if solution else (None, None)
        tried = Attempt(question, budget, horizon, *following)
        found = as_one_call(tried) or _from_trees(tried, go_together=bool(horizon.reach))
        return found, found.slack

    return refined(attempt, budget)


_Weights = dict[int, tuple[dict[tuple[Any, ...], int], int]]  # by the number of a result, with their total


def _from_trees(attempt: Attempt, go_together: bool) -> Outcomes:
    scripts, weights, slack = attempt.scripts, _Weights(), Fraction(0)
    results = range(int(attempt.question.has_best_play), len(scripts.results)) or range(1)
    for grown in trees(attempt, results, go_together):
        require_an_end(grown, attempt.game.scenario.span)
        own, slack = _weighed(grown, attempt.budget)
        if slack and len(own) < len(results):  # each tree would be cut differently
            return _from_trees(attempt, go_together=True)
        weights |= own
        del grown
    return _gathered(attempt.question, scripts, weights, slack)


def _weighed(grown: Grown, budget: Budget) -> tuple[_Weights, Fraction]:
    found = absorb(grown.first, budget)
    weights: list[dict[tuple[Any, ...], int]] = [{} for _ in grown.results]
    for end, weight in found.weights.items():
        if weight and end.result is not SLACK:
            weights[end.result[0]][end.result[1]] = weight * len(weights)
    # One result may need an exploding die's very total where another does not, but all share one slack.
    lost = [found.total - sum(each.values()) for each in weights]
    slack = max(lost, default=0)
    for own, missing in zip(weights, lost, strict=True):
        excess = slack - missing
        for values in sorted(own, key=own.__getitem__, reverse=True) if excess else ():
            own[values], excess = max(own[values] - excess, 0), max(excess - own[values], 0)
    by_result = {at: (own, found.total) for at, own in zip(grown.results, weights, strict=True)}
    return by_result, Fraction(slack, found.total)


def _gathered(question: Question, scripts: Scripts, weights: _Weights, slack: Fraction) -> Outcomes:
    own = [weights[at + question.has_best_play] for at in range(len(question.groups))]
    return Outcomes([each for each, _ in own], [total for _, total in own], slack, list(scripts.machine.notes))


def _fail_by_luck(question: Question) -> None:
    """Any option may make the rules fail. But a watch, an `expect` or a limit holds only of those that are taken."""
    if question.has_best_play:
        question = replace(question, groups=[], has_expects=False)
    failure = Replay(question).by_luck()
    if failure and not (question.has_best_play and failure.code == "limit"):
        raise failure


def _replayed(found: Found, question: Question) -> Failure | None:
    faces, taken = answers_on(found.path or ())
    if isinstance(found, StandOff) and not any(each.plays_at_random for each in question.game.scenario.players):
        return Failure(found.failure.diagnostics, faces)  # with these dice, the players come to it by themselves
    failure = Replay(question).along(faces, taken)
    if failure and found.failure.code == "never-ends":
        return Failure(found.failure.diagnostics, faces, failure.choices[:_MOST_CHOICES_TOLD])
    if failure and failure.code == "limit" and failure.dice:
        note = "If only very unlikely rolls come this far, `cupola simulate` can still estimate the odds."
        failure.diagnostics = tuple(replace(each, notes=(*each.notes, note)) for each in failure.diagnostics)
    has_strayed = failure and failure.code in ("wrong-dice", "wrong-choices") and failure.code != found.failure.code
    return None if has_strayed else failure
