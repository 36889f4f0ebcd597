"""What a search found: in words, as JSON, and as a game file that replays it."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cupola.check import typed
from cupola.diagnostics.wording import plural
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.report.colour import style
from cupola.report.messages import as_text, failure_json
from cupola.report.story import Happening, happenings, story_lines
from cupola.report.text import rulesets_in, safe
from cupola.ruleset import bundled
from cupola.ruleset.files import reference_to
from cupola.ruleset.nodes import Scalar
from cupola.ruleset.yaml_text import dump, plain
from cupola.runtime.failure import Failure
from cupola.verification.search import Counterexample, Verdict


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    found = verdict.counterexample
    choices = {"choices": found.choices} if found and found.choices else {}
    return {
        "states": verdict.states,
        "complete": verdict.complete,
        "depth": verdict.depth,
        "counterexample": found and {"steps": found.steps, "dice": found.dice, **choices},
        "never_possible" if verdict.complete else "not_taken_so_far": verdict.never_possible,
        "skipped": verdict.skipped,
        "notes": verdict.notes,
        **(failure_json(found.diagnostics, found.dice, found.choices) if found else failure_json(verdict.stopped_by)),
    }


def verdict_lines(game: Game, verdict: Verdict) -> Iterator[str]:
    yield style(safe(f"{game.name}, under {rulesets_in(game.program.rulebook)}"), bold=True)
    yield ""
    states, steps = plural(verdict.states, "state"), plural(verdict.depth, "step")
    if found := verdict.counterexample:
        yield f"Something goes wrong {plural(len(found.steps), 'step')} after the game's own. No shorter way exists."
        yield from ("", *_story(game, found), "", *map(as_text, found.diagnostics))
        choices = safe(f" Choices: {', '.join(found.choices)}.") if found.choices else ""
        yield f"Dice: {', '.join(map(str, found.dice)) or 'none'}.{choices} Searched {states}."
        return
    yield from map(as_text, verdict.stopped_by)
    if verdict.complete:
        yield f"Nothing goes wrong in any of the {states} that the actions tried can reach."
    elif not verdict.depth and any(each.code == "too-many-states" for each in verdict.stopped_by):
        yield "The search stopped too soon to show anything."
        return
    elif verdict.skipped:
        yield f"Nothing goes wrong in the {states} searched, but not every action was tried."
    else:
        yield f"Nothing goes wrong within {steps} ({states}). Longer sequences were not all searched."
    if verdict.never_possible:
        yield safe(
            f"{'Never possible' if verdict.complete else 'Not taken so far'}: {', '.join(verdict.never_possible)}."
        )
    yield from verdict.notes


def retold(game: Game, found: Counterexample) -> tuple[list[Happening], list[Happening]]:
    """The game's own steps, and then those that go wrong."""
    session, own = Session(game, found.dice, choices=found.choices), None
    try:
        own = len(session.play_steps(has_expects=not game.scenario.is_fixed))
        for step in found.steps:
            session.play(step)
        events = session.trace
    except Failure:
        events = session.trace + session.attempt
    return happenings(events[:own], game.world), happenings(events[len(events[:own]) :], game.world)


def _story(game: Game, found: Counterexample) -> Iterator[str]:
    first, then = retold(game, found)
    if first:
        yield from ("The game's own steps:", *story_lines(first), *(["Then:"] if then else []))
    yield from story_lines(then)


def replay_file(game: Game, found: Counterexample, folder: Path) -> str:
    """A game, to be saved in `folder`, whose steps and dice are those of the counterexample."""
    scenario = game.scenario
    assert game.recipe
    body = {
        name: plain(node)
        for name, (_, node) in scenario.body.entries.items()
        if name not in ("odds", "dice", "choices", "steps") and not (isinstance(node, Scalar) and node.is_blank)
    }
    for block in (body.get("under") or {}).values():
        (block or {}).pop("steps", None)
    own = scenario.script.snippet.text if scenario.script else ""
    if scenario.is_fixed and scenario.has_expects:
        own = _without_expects(own, scenario.steps)
    lines = [*textwrap.dedent(own).splitlines(), *found.steps, *_expectation(game, found)]
    body["rulesets"] = [
        reference_to(path, folder, bundled.rulesets()).removeprefix("./") for path in game.recipe.rulesets
    ]
    body["game"] = f"{game.name}: a counterexample"
    body |= {"choices": found.choices} if found.choices else {}
    body |= {"dice": [str(face) for face in found.dice], "steps": "".join(f"{line.rstrip()}\n" for line in lines)}
    return dump(body, flow=None)


def _expectation(game: Game, found: Counterexample) -> list[str]:
    """`run` does not look at `never:`, so the replay says the same with an `expect`."""
    never = next((each for each in game.scenario.never if each.span.words == found.never), None)
    if isinstance(never, typed.Operation) and never.name == "not":
        return [f"expect {never.operands[0].span.words}"]
    return [f"expect not ({found.never})"] if never else []


def _without_expects(script: str, steps: typed.Block) -> str:
    """Those were written for the game's own dice."""
    expects = [node.span for node in typed.walk(steps) if isinstance(node, typed.Expect | typed.ExpectRefused)]
    for span in sorted(expects, key=lambda span: -span.start):
        script = f"{script[: span.start]}pass{script[span.end :]}"
    return script
