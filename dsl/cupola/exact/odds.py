"""Exact odds: the distribution of each watch over every roll of the dice."""

from fractions import Fraction
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.question import Question
from cupola.exact.solver import solve
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener
from cupola.graph.budget import Progress
from cupola.graph.tails import MOST_SLACK
from cupola.results.distribution import distribution
from cupola.results.fraction import LongFraction
from cupola.results.result import Result, assumed_figures, notes_on
from cupola.results.tactics import fixed_tactics
from cupola.runtime.failure import fail

_RAREST_GIVEN = Fraction(1, 10**100)  # where rolls have no end, a `given` is not looked for beyond this


class Kept(Struct):
    """The chance of each group's values, among the plays that end as the game's `given` says."""

    chances: list[dict[tuple[Any, ...], Fraction]]
    given: Fraction
    slack: Fraction
    notes: list[str]


def odds(
    game: Game, max_states: int = limits.STATES, progress: Progress | None = None, chosen: set[str] | None = None
) -> Result:
    """Raises CupolaError, with dice that replay it, if any roll is refused, fails or never ends.

    `chosen` is as in a Question.
    """
    scenario, assumed_listener = game.scenario, AssumptionListener()
    groups = [watch.parts for watch in scenario.watches]
    question = Question(
        game, groups, "players", not scenario.is_fixed, AssumptionListener.PROBES, assumed_listener, chosen=chosen
    )
    kept = solve_given(question, max_states, progress)
    watches = {
        watch.name: distribution(watch, chances, Fraction(1), game.world)
        for watch, chances in zip(scenario.watches, kept.chances, strict=False)
    }
    notes = [*notes_on(game), *kept.notes]
    if kept.slack:
        notes.append("Rolls here can make new states without end. Less than 10^-12 of the chance is left out.")
    given = LongFraction(kept.given) if scenario.given else None
    assumed = assumed_figures(game, assumed_listener.names)
    return Result(
        watch=watches,
        assumptions=assumed,
        notes=notes,
        given=given,
        slack=LongFraction(kept.slack),
        tactics=fixed_tactics(game),
    )


def solve_given(question: Question, max_states: int, progress: Progress | None) -> Kept:
    """What is left out may all end as `given` says, so the rarer that is, the less may be left out."""
    scenario = question.game.scenario
    if scenario.given is None:
        found = solve(question, max_states, progress)
        chances = [_shares(weights, total) for weights, total in zip(found.weights, found.totals, strict=True)]
        return Kept(chances, Fraction(1), found.slack, found.notes)
    question = replace(question, groups=[scenario.if_given(*group) for group in question.groups or [()]])
    while True:
        found = solve(question, max_states, progress)
        kept = [{values[:-1]: weight for values, weight in each.items() if values[-1]} for each in found.weights]
        given = Fraction(sum(kept[0].values()), found.totals[0])
        if found.slack < given * MOST_SLACK:
            break
        if found.slack < _RAREST_GIVEN and not given:
            impossible(question.game, "less than 10^-100 of the plays end" if found.slack else "no play ends")
        question = replace(question, most_slack=given * MOST_SLACK or found.slack**2)
    at_most = given + found.slack
    chances = [_shares(weights, total * at_most) for weights, total in zip(kept, found.totals, strict=True)]
    return Kept(chances, given, found.slack / at_most, found.notes)


def _shares(weights: dict[tuple[Any, ...], int], total: Fraction | int) -> dict[tuple[Any, ...], Fraction]:
    return {values: LongFraction(weight * total.denominator, total.numerator) for values, weight in weights.items()}


def impossible(game: Game, how_few: str, fix: str = "watch its parts, to see how plays do end") -> NoReturn:
    given = game.scenario.given
    assert given
    fail("impossible-given", given.span, f"{how_few} with `{given.span.words}`, so there are no odds to give", fix)
