"""Runs examples, and games that assert."""

from collections.abc import Sequence
from fractions import Fraction
from time import perf_counter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.types import BOOL
from cupola.diagnostics import Diagnostic, Span, limits
from cupola.exact.odds import solve_given
from cupola.exact.question import Outcomes, Question
from cupola.exact.solver import solve
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.game.watches import own_choices, watched
from cupola.graph.budget import Progress
from cupola.policies.best import BestInSession, seating_for
from cupola.results.fraction import LongFraction
from cupola.runtime.failure import Failure, fail
from cupola.runtime.trace import EventKind, Probe
from cupola.sampling.run import require_all_used
from cupola.verification.coverage import Coverage


class Result(Struct):
    name: str
    span: Span
    seconds: float
    diagnostics: tuple[Diagnostic, ...] = ()  # none if it passed
    dice: list[int] | None = None  # that replay the failure
    choices: Sequence[str] = ()


def asserts(game: Game) -> bool:
    return game.scenario.has_expects or bool(game.scenario.claims)


class _Heard:
    """The probes that reported in one go through an example."""

    def __init__(self) -> None:
        self.probes: set[Probe] = set()

    def __call__(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        self.probes.add(probe)


def run_example(
    game: Game, coverage: Coverage | None = None, max_states: int = limits.STATES, progress: Progress | None = None
) -> Result:
    scenario, started, heard = game.scenario, perf_counter(), _Heard()
    # Listening keeps a solver from its best methods, so it is done only where that may tell something.
    is_plain = any(isinstance(each, typed.Expect | typed.ExpectRefused) for each in scenario.steps)
    surely_asserts = bool(is_plain or scenario.claims or scenario.breaks)
    kinds: frozenset[EventKind] = frozenset(() if surely_asserts else ["expect"])
    kinds = Coverage.PROBES | {"expect"} if coverage else kinds
    try:
        if scenario.breaks and not game.is_broken:
            summary = f"expected this set-up to break an `always` of `{scenario.breaks[0].rule.name}`, but it holds"
            fail("unmet-expectation", scenario.body.key("breaks").span, summary)
        if scenario.dice is not None:
            _one_play(game, kinds, heard, max_states)
        for question in _questions(game, kinds, heard):
            _judge(question, solve(question, max_states, progress), progress)
        if scenario.given and scenario.claims:
            _judge_given(game, kinds, heard, max_states, progress)
        if not surely_asserts and not any(probe.kind == "expect" for probe in heard.probes):
            summary = "no `expect` is ever reached" if scenario.has_expects else "this asserts nothing"
            fail("asserts-nothing", scenario.span, summary, "add an `expect` to its steps, or `odds:`")
    except Failure as failure:
        dice = list(failure.dice) if failure.dice else None
        return Result(game.name, scenario.span, perf_counter() - started, failure.diagnostics, dice, failure.choices)
    if coverage:
        coverage.add(game, heard.probes)
    return Result(game.name, scenario.span, perf_counter() - started)


def _one_play(game: Game, kinds: frozenset[EventKind], heard: _Heard, max_states: int) -> None:
    scenario = game.scenario
    assert scenario.dice is not None
    session = Session(game, scenario.dice, probes=kinds)
    seating = seating_for(BestInSession(game, session, max_states), 0)
    session.decider = own_choices(game) if scenario.choices is not None else seating
    try:
        session.play_steps()
        session.values(watched(game))
        require_all_used(session)
        for never, holds in zip(scenario.never, session.values(scenario.never), strict=True):
            if holds:
                raise Failure([_broken(never)], session.faces, session.choices)
    except Failure as failure:
        if failure.code in ("wrong-dice", "wrong-choices"):
            failure.dice, failure.choices = None, ()
        raise
    heard.probes |= session.heard


def _questions(game: Game, kinds: frozenset[EventKind], heard: _Heard) -> list[Question]:
    """With no players, an `expect` must hold whatever is chosen, while `odds` takes each first option."""
    scenario = game.scenario
    watches = [scenario.if_given(*watch.parts) for watch in scenario.watches]
    claims = [] if scenario.given else [(claim.condition,) for claim in scenario.claims]
    if scenario.dice is not None:
        return [Question(game, [*claims, *watches], "players", False, kinds, heard)] if claims else []
    nevers = [(each,) for each in scenario.never]
    if scenario.choices is None and not scenario.players and game.program.effects.of(scenario.steps).decides:
        firsts = [Question(game, [*claims, *watches], "players", False, kinds, heard)] if claims else []
        return [Question(game, [*nevers, *watches], "any", True, kinds, heard), *firsts]
    decisions: Literal["players", "listed"] = "players" if scenario.choices is None else "listed"
    return [Question(game, [*claims, *nevers, *watches], decisions, True, kinds, heard)]


def _judge(question: Question, found: Outcomes, progress: Progress | None) -> None:
    scenario = question.game.scenario
    chances = {
        group[0]: Fraction(weights.get((True,), 0), total)
        for group, weights, total in zip(question.groups, found.weights, found.totals, strict=True)
        if group[0].type == BOOL
    }
    for never in (each for each in scenario.never if chances.get(each)):
        raise _how_it_comes_about(never, question, progress)
    _require_odds(question.game, chances, found.slack)


def _judge_given(
    game: Game, kinds: frozenset[EventKind], heard: _Heard, max_states: int, progress: Progress | None
) -> None:
    scenario = game.scenario
    decisions: Literal["players", "listed"] = (
        "listed" if scenario.choices is not None and scenario.dice is None else "players"
    )
    question = Question(game, [(claim.condition,) for claim in scenario.claims], decisions, False, kinds, heard)
    kept = solve_given(question, max_states, progress)
    chances = {
        group[0]: own.get((True,), Fraction(0)) for group, own in zip(question.groups, kept.chances, strict=True)
    }
    _require_odds(game, chances, kept.slack)


def _require_odds(game: Game, chances: dict[typed.Expression, Fraction], slack: Fraction) -> None:
    wrong = []
    for claim in (each for each in game.scenario.claims if each.condition in chances):
        chance = chances[claim.condition]
        if not chance <= claim.chance <= chance + slack:
            shown = f"about {float(chance):.10g}" if slack else str(LongFraction(chance))
            about = f" (about {float(chance):.2%})" if "/" not in claim.span.words and not slack else ""
            summary = f"the chance of `{claim.condition.span.words}` is {shown}{about}, not {claim.span.words}"
            wrong.append(Diagnostic("wrong-odds", claim.span, summary))
    if wrong:
        raise Failure(wrong)


def _how_it_comes_about(never: typed.Expression, question: Question, progress: Progress | None) -> Failure:
    """Expects the opposite at the end of the steps, for the dice that lead there."""
    game, opposite = question.game, typed.Operation(never.span, BOOL, "not", (never,))
    scenario = replace(game.scenario, steps=(*game.scenario.steps, typed.Expect(never.span, opposite)))
    try:
        solve(replace(question, game=replace(game, scenario=scenario)), progress=progress)
    except Failure as failure:
        return Failure([_broken(never)], failure.dice, failure.choices)
    return Failure([_broken(never)])


def _broken(never: typed.Expression) -> Diagnostic:
    return Diagnostic("broken-never", never.span, f"`{never.span.words}` can come about")
