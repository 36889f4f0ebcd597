"""The ways to solve a question, simplest first. Each is given so much, and then the next takes over."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import inf
from typing import Any

from cupola.exact.attempt import Attempt, Grown, MayRunOut
from cupola.exact.question import Outcomes
from cupola.exact.scripts import machine_for
from cupola.exact.verdicts import never_ends
from cupola.graph.budget import Outgrown
from cupola.graph.frames import SLACK, Found, Stop, path_to
from cupola.runtime.requests import ENTER

# Grows a tree for the first of some results, and perhaps for others; for all, if they have to go together.
Strategy = Callable[[Attempt, Sequence[int], bool], Grown]


def all_fields(attempt: Attempt, results: Sequence[int], _: bool) -> Grown:
    """Follows every field that is read."""
    return _all_fields(
        attempt, results, 0 if attempt.question.has_best_play else attempt.tuning.for_factors_of_all_fields
    )


def relevant_fields(attempt: Attempt, results: Sequence[int], go_together: bool) -> Grown:
    """Follows a field only once it turns out to matter, which means starting again."""
    return _relevant_fields(attempt, results, go_together, attempt.states + attempt.tuning.for_restarts)


def all_fields_for_longer(attempt: Attempt, results: Sequence[int], _: bool) -> Grown:
    return _all_fields(attempt, results, attempt.states // 2)


def relevant_fields_for_longer(attempt: Attempt, results: Sequence[int], go_together: bool) -> Grown:
    return _relevant_fields(attempt, results, go_together, 3 * attempt.states)


def relevant_fields_to_the_end(attempt: Attempt, results: Sequence[int], go_together: bool) -> Grown:
    return _relevant_fields(attempt, results, go_together, inf)


STRATEGIES: list[Strategy] = [
    all_fields,
    relevant_fields,
    all_fields_for_longer,
    relevant_fields_for_longer,
    all_fields_for_longer,
    relevant_fields_to_the_end,
]


def trees(attempt: Attempt, results: Sequence[int], go_together: bool) -> Iterator[Grown]:
    """Between them they hold each result once."""
    for strategy in STRATEGIES:
        while results and (grown := _within_its_allowance(strategy, attempt, results, go_together)):
            results = [each for each in results if each not in grown.results]
            yield grown
            del grown  # or it would be kept while the next grows


def _within_its_allowance(strategy: Strategy, attempt: Attempt, results: Sequence[int], together: bool) -> Grown | None:
    try:
        return strategy(attempt, results, together)
    except Outgrown:
        return None


def _all_fields(attempt: Attempt, results: Sequence[int], states: int) -> Grown:
    enough = attempt.tuning.for_all_fields if "hiding" in attempt.passes else None
    return attempt.grown(attempt.tree_explorer("fields", enough, states), results)


def _relevant_fields(attempt: Attempt, results: Sequence[int], go_together: bool, until: float) -> Grown:
    explorer = attempt.tree_explorer("relevant")
    attempt.hiding = explorer.packing
    if go_together:
        attempt.look_at_results(explorer, results, until)
    grown = attempt.grown(explorer, results if go_together else attempt.together(explorer, results, until), until)
    attempt.hiding = None
    return grown


def as_one_call(attempt: Attempt) -> Outcomes | None:
    """A small game in which nobody plays best needs no tree. None if it is not small."""
    question, game = attempt.question, attempt.game
    if question.has_best_play or question.decisions == "listed" or "summaries" not in attempt.passes:
        return None
    machine, scenario, results = machine_for(question, small_steps=False), game.scenario, question.results
    script = machine.script(scenario.steps, results, scenario.assigned, question.has_expects)
    can_do_better = attempt.passes & {"liveness", "independence", "hiding"}
    explorer = attempt.explorer(machine, "read", attempt.tuning.for_one_call if can_do_better else None)
    try:
        # What the results read will matter in the end; knowing that now saves starting again.
        fields = game.program.effects.of(*results).reads - machine.options.frozen
        if fields and not scenario.lets and len(game.world.entities) > 1:
            with machine.unheard():
                explorer.parts.run(machine.script(results=results), 0, 0, ())
        frame = attempt.settled(explorer, lambda: explorer.summary((ENTER, None, (script.__name__,)), 0, 0, "root"))
    except Outgrown:
        return None
    if frame.fuel > game.world.operations:
        raise MayRunOut
    weights: list[dict[tuple[Any, ...], int]] = [{} for _ in question.groups]
    slack = 0
    for effect, weight, end in zip(frame.effects, frame.weights, frame.ends, strict=True):
        if effect.result is SLACK:
            slack += weight
        elif type(effect.result) is Stop:
            raise Found(never_ends(effect.result.span or scenario.span), path_to(end))
        else:
            values = iter(effect.result)
            for group, own in zip(question.groups, weights, strict=True):
                key = tuple([next(values) for _ in group])
                own[key] = own.get(key, 0) + weight
    return Outcomes(weights, [frame.total] * len(weights), Fraction(slack, frame.total), list(machine.notes))
