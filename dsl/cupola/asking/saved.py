"""Which rules, state and steps a save stands for, when a question is asked of it."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from cupola.asking.front_end import Names
from cupola.check.asked import Asked
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.wording import plural, series
from cupola.game.setup import Recipe
from cupola.load.loader import Loader
from cupola.play.match import Match
from cupola.play.named_state import from_names, to_names
from cupola.play.opening import Terms, open_game
from cupola.play.retracing import past_of
from cupola.play.save_file import MemorySaver
from cupola.play.saves import Pending
from cupola.play.snapshots import loader_of
from cupola.ruleset.store import MemoryStore


def asked_of_a_save(loader: Loader, name: str, rules: Names, asked: Asked) -> tuple[Loader, Recipe, Asked, bool]:
    """With what loads the game, and whether its rulesets are other than those that it lists."""
    match = open_game(loader, MemorySaver(MemoryStore()), name, Terms(rules=rules, no_save=True)).match
    save, step, game, file = match.save, match.save.pending, match.latest, Path(name).name
    assert match.opened
    if match.opened.has_lost_its_rules:
        summary = f"`{file}` is in the middle of a step, and its files have been edited since Cupola 0.2.0 saved it"
        fix = "undo the edit; or take the step up in `play`, see that it stands as it should, and `save`"
        raise CupolaError([Diagnostic("bad-save", None, summary, fix, ("That release kept no copy of them.",))])
    steps = "" if asked.expressions and asked.steps is None else asked.steps
    asked = replace(asked, steps=steps, state=save.state, first_state=match.opened.save.first_state)
    notes = [f"This starts from {file}, after {plural(len(save.history), 'step')}.", *match.news]
    if step:
        begun = match.game_of(step)
        begun = replace(begun, state=from_names(begun, save.state)[0])
        past = past_of(begun, step)
        if steps is not None and (not step.script or step.has_own_choices):  # a fight, which would leave them nothing
            match.play(step)
            asked = replace(asked, state=match.reached)
            notes[0] = f"This starts from {file}, as things stand in the middle of `{step.typed}`."
            notes.append("What is left of that step is not played.")
        else:
            game, loader = begun, loader_of(save, step.snapshot, loader.files)
            steps = f"{step.script}\n{steps or ''}".rstrip() if step.script else None
            asked = replace(
                asked, steps=steps, state=to_names(game.world, game.state, match.game_of(step).state), past=past
            )
            notes = [f"This carries on from {file}, where `{step.typed}` is waiting for {past.question}."]
            notes += _notes_on(step, match)
    elif steps is None:
        notes.append("The game's own steps are played from there. `--steps` says what happens in their place.")
    assert game.recipe
    return loader, game.recipe, replace(asked, notes=tuple(notes)), bool(save.rules or save.extra)


def _notes_on(step: Pending, match: Match) -> Iterator[str]:
    assert match.opened
    if match.opened.is_edited:
        yield "This save has been edited by hand."
    if step.sealed is not UNSET:
        yield "Nothing has been revealed of that `secretly` block, so it is played from its start."
    if match.game_of(step) is not match.latest or match.fault:
        yield "The files have changed since that step began, and this is under the rules that it began with."
    if ways := [f"--plays {player}={way}" for player, way in match.save.computer.items() if way]:
        yield f"The players are the game file's. To have the computer play as it does in that save: {series(ways)}"
