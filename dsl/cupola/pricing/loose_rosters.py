"""A roster that `--for` names, though no ruleset of the game lists it."""

import json
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cupola.asking.front_end import Misuse
from cupola.asking.subject import Subject
from cupola.experiments.sweeps import ROSTER
from cupola.game.setup import Game
from cupola.load.loader import Loader
from cupola.ruleset import bundled
from cupola.ruleset.files import Files
from cupola.ruleset.loose_names import as_name
from cupola.ruleset.store import Overlay
from cupola.syntax.entries import entries_in


def entries_of(asked: str | Sequence[str]) -> list[str]:
    texts = [asked] if isinstance(asked, str) else asked
    return [each.strip() for text in texts for each in entries_in(text) if each.strip()]


def with_rosters(subject: Subject, game: Game, entries: list[str]) -> tuple[Subject, list[str]]:
    """The subject, with a house rule in its store for each such file; and their names. None is written to disk."""
    files = subject.loader.files
    if not (texts := dict(_house_rules(entries, game, files))):
        return subject, []
    return replace(subject, loader=Loader(Files(Overlay(files.store, texts), dict(files.kept)))), list(texts)


def _house_rules(entries: list[str], game: Game, files: Files) -> Iterator[tuple[str, str]]:
    rulebook = game.program.rulebook
    listed = {each.path for layer in rulebook.layers for each in layer.documents}
    for found in filter(None, map(ROSTER.fullmatch, entries)):
        path = files.resolve(found[1])
        if path in listed or not files.exists(path):
            continue
        if any(key in game.scenario.body for key in ("kinds", "enums", "presets", "rosters")):
            raise Misuse(
                f"the game has rules of its own, so add {path.name} to its `rosters:`, as in `rosters: [{found[0]}]`"
            )
        bases = [bundled.id_of(each.path) or str(each.path) for each in rulebook.rulesets]
        sheet = f"{path.name}#{found[2]}" if found[2] else path.name
        ruleset = {"ruleset": as_name(sheet).replace("_", "-"), "extends": bases, "rosters": [sheet]}
        yield f"{path}{found[2] or ''}.yaml", json.dumps(ruleset, ensure_ascii=False)
