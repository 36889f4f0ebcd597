"""The game that a question is about: a file, a save, or none at all, with whatever is asked in place of its parts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import TypedDict

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names
from cupola.check.asked import Asked
from cupola.check.model import Entity
from cupola.diagnostics import CupolaError, Span
from cupola.diagnostics.wording import plural
from cupola.game.setup import Game, Recipe
from cupola.load import loader as loading
from cupola.load.loader import OVERRIDE, Loader
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, Kept, Name
from cupola.ruleset.store import MemoryStore, Overlay

_NO_FILE = "<no file>.yaml"


class Asking(TypedDict, total=False):
    """What any question about chances may put in place of the game's own."""

    watch: str | Sequence[str]
    given: str | None
    steps: str | None


class Subject(Struct):
    """`listed` stands in for the game's own list of rulesets, if a save has added to that."""

    loader: Loader
    path: Path
    asked: Asked
    listed: Names = ()

    def game(self, rules: Names, extra: Names, overrides: Mapping[str, object]) -> Game:
        loaded = self.loader.game(self.path, rules or self.listed, extra, overrides, self.asked)[1]
        return _resumed(self.loader.sure(loaded))

    def names_of(self, paths: Sequence[Path]) -> list[str]:
        return [bundled.id_of(path) or self.loader.files.shown(path) for path in paths]


def subject(
    files: Files,
    name: Name | None,
    rules: Names = (),
    watch: str | Sequence[str] = (),
    given: str | None = None,
    steps: str | None = None,
    expressions: str | Sequence[str] = (),
) -> Subject:
    """`rules` matters only to a save, whose own rulesets may be gone."""
    watches, rolled = ((each,) if isinstance(each, str) else tuple(each) for each in (watch, expressions))
    asked = Asked(watches, given, steps, rolled)
    if name is None:
        if not rolled and steps is None:
            raise Misuse("give a game or a save; or for dice alone, -e and an expression such as 2d6")
        files = Files(Overlay(files.store, {_NO_FILE: "game: Dice"}), dict(files.kept))
        return Subject(Loader(files), files.resolve(_NO_FILE), asked)
    loader = Loader(files)
    if str(name).lower().endswith(".json"):
        return _saved(loader, str(name), rules, asked)
    return Subject(loader, loader.sure(loader.locate(name, bundled.games())), asked)


def _saved(loader: Loader, name: str, rules: Names, asked: Asked) -> Subject:
    from cupola.play.named_state import to_names
    from cupola.play.opening import Terms, open_game
    from cupola.play.replies import Asked as Waiting
    from cupola.play.save_file import MemorySaver

    match = open_game(loader, MemorySaver(MemoryStore()), name, Terms(rules=rules, no_save=True)).match
    save, recipe = match.save, match.game.recipe
    assert recipe
    notes = [f"This starts from {Path(name).name}, after {plural(len(save.history), 'step')}.", *match.news]
    state = save.state
    # A fight with the computer is all one step, so it is nearly always saved in the middle of that.
    if save.pending and save.pending.has_own_choices and isinstance(match.play(save.pending), Waiting):
        state = to_names(match.game.world, match.session.slots)
        notes[0] = f"This starts from {Path(name).name}, as things stand in the middle of `{save.pending.typed}`."
        notes.append("What is left of that step is not played.")
    elif save.pending:
        notes.append(f"The step in progress, `{save.pending.typed}`, is not counted.")
    if asked.steps is None and not asked.expressions:
        notes.append("The game's own steps are played from there. `--steps` says what happens in their place.")
    steps = "" if asked.expressions and asked.steps is None else asked.steps
    found = Subject(loader, recipe.game, replace(asked, steps=steps, state=state, notes=tuple(notes)))
    found.listed = found.names_of(recipe.rulesets) if save.rules or save.extra else ()
    return found


def rebuild(recipe: Recipe, kept: dict[Path, Kept]) -> Game:
    return _resumed(loading.rebuild(recipe, kept))


def is_overridden(span: Span) -> bool:
    return span.place.source.name == OVERRIDE


def fields_named(game: Game, names: Iterable[str]) -> Iterator[tuple[Entity, str, str]]:
    """What each name such as `tank.hull` or `tank.armor[front]` stands for: an entity, a field, and any member."""
    owners = {name: each for each in game.world.entities for name in (each.full_name, game.world.name_of(each))}
    for name in names:
        steps = name.replace("[", ".").removesuffix("]").split(".")
        for cut in (2, 1):
            entity = owners.get(".".join(steps[:cut]))
            if entity and steps[cut:] and steps[cut] in entity.kind.fields:
                yield entity, steps[cut], "".join(steps[cut + 1 :])
                break


def _resumed(game: Game) -> Game:
    """The save's state wins over the set-up, as in `play`, and what the question sets wins over the save."""
    assert game.recipe
    asked, scenario = game.recipe.asked, game.scenario
    if asked.state is None:
        return game
    from cupola.game.session import Session
    from cupola.play.named_state import from_names
    from cupola.play.news import misfit_notes

    swapped = [entity.full_name for entity, like in scenario.set_up.likes.items() if is_overridden(like.span)]
    named = {
        name: deepcopy(fields)
        for name, fields in asked.state.items()
        if name not in swapped and name.partition(".")[0] not in swapped
    }
    for entity, field, member in fields_named(game, dict(game.recipe.overrides)):
        saved = named.get(entity.full_name, {})
        (saved[field] if member and isinstance(saved.get(field), dict) else saved).pop(member or field, None)
    state, misfits = from_names(game, named)
    notes = [*(each for each in misfit_notes(misfits) if each not in scenario.notes)]
    notes += (f"`{name}` is made like another, so it starts afresh." for name in swapped)
    scenario.is_resumed = asked.steps is None and scenario.has_expects and state != game.state
    scenario.notes += [*notes, "Play has begun, so the `expect`s are set aside."] if scenario.is_resumed else notes
    game.state = state
    try:
        Session(game, probes=frozenset()).require_invariants()
    except CupolaError as error:
        note = "The saved game does not fit these rules."
        raise CupolaError(replace(each, notes=(*each.notes, note)) for each in error.diagnostics) from None
    return game
