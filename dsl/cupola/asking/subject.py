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
from cupola.check.overrides import target_of
from cupola.diagnostics import CupolaError, Span
from cupola.game.setup import Game, Recipe
from cupola.load import loader as loading
from cupola.load.loader import OVERRIDE, Loader
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, Kept, Name
from cupola.ruleset.store import Overlay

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
    from cupola.asking.saved import asked_of_a_save

    loader, recipe, asked, has_own_rulesets = asked_of_a_save(loader, name, rules, asked)
    found = Subject(loader, recipe.game, asked)
    found.listed = found.names_of(recipe.rulesets) if has_own_rulesets else ()
    return found


def rebuild(recipe: Recipe, kept: dict[Path, Kept], loader: Loader | None = None) -> Game:
    return _resumed(loading.rebuild(recipe, kept, loader))


def is_overridden(span: Span) -> bool:
    return span.place.source.name == OVERRIDE


def fields_named(game: Game, names: Iterable[str]) -> Iterator[tuple[Entity, str, str]]:
    """What each name such as `tank.hull` or `tank.armor[front]` stands for: each entity, a field, and any member."""
    for name in names:
        target = target_of(name, game.scenario.set_up.game, game.scenario.set_up.cast)
        for entity in target.entities if target else ():
            if target and target.field in entity.kind.fields:
                yield entity, target.field, target.member


def _resumed(game: Game) -> Game:
    """The save's state wins over the set-up, as in `play`, and what the question sets wins over the save."""
    assert game.recipe
    asked, scenario = game.recipe.asked, game.scenario
    if asked.state is None:
        return game
    from cupola.game.session import Session
    from cupola.play.named_state import as_set_up, from_names
    from cupola.play.news import hidden_defaults, misfit_notes
    from cupola.play.retracing import history_in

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
    notes += hidden_defaults(named, asked.first_state, as_set_up(game))
    notes += (f"`{name}` is made like another, so it starts afresh." for name in swapped)
    scenario.is_resumed = asked.steps is None and scenario.has_expects and (state != game.state or bool(asked.past))
    scenario.notes += [*notes, "Play has begun, so the `expect`s are set aside."] if scenario.is_resumed else notes
    game.state = state
    try:
        Session(game, probes=frozenset()).require_invariants()
    except CupolaError as error:
        note = "The saved game does not fit these rules."
        raise CupolaError(replace(each, notes=(*each.notes, note)) for each in error.diagnostics) from None
    if not asked.past:
        return game
    scenario.dice = scenario.choices = None  # those were written for a play from the start
    return game.resumed(history_in(game, asked.past))
