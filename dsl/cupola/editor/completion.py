"""What may be typed at a cursor: the checker's own choices for an unknown name there, best first."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from pathlib import Path

from msgspec import Struct

from cupola.check.model import Routine, Rule
from cupola.editor.cursor import PROSE, Cursor, Spot, spots
from cupola.editor.hover import outline
from cupola.editor.mending import PLACEHOLDER, closers, mended, yaml_lines
from cupola.editor.moves import in_choice, in_move
from cupola.editor.suggestions import Suggestion, entities_at, suggest
from cupola.editor.terms import Term
from cupola.lint.whole_files import check_file
from cupola.load.loader import Loader
from cupola.ruleset import bundled
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import LINKS, Files, Name
from cupola.ruleset.nodes import Mapping, Scalar, Sequence
from cupola.ruleset.store import Overlay

_LINKING_WORDS = "when because despite by as costs from of and or in if else for".split()


class Completion(Struct):
    text: str
    sort: str  # keyword, key, built-in, file or folder; or what a name stands for, such as field
    outline: str = ""
    words: str = ""  # the text of its rule


class Completions(Struct):
    """Each item replaces the cursor's line from the column `start` up to the cursor."""

    start: int
    items: list[Completion]


def complete(cursor: Cursor, files: Files, extra: Iterable[Name] = ()) -> Completions:
    main, data = Finder(files).main_file(cursor.path), files.data(cursor.path)
    lines = re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace")) if isinstance(data, bytes) else []
    if main is None or not 0 < cursor.line <= len(lines):
        return Completions(cursor.column, [])
    line = lines[cursor.line - 1]
    before = line[: cursor.column - 1 - _name_length(line[: cursor.column - 1][::-1])]
    after = line[cursor.column - 1 + _name_length(line[cursor.column - 1 :]) :]
    others = {path: kept for path, kept in files.kept.items() if path != cursor.path}
    for attempt, as_key in yaml_lines(before, after):
        lines[cursor.line - 1] = attempt
        trial = Files(Overlay(files.store, {cursor.path: "\n".join(lines)}), dict(others))
        root = trial.outline(cursor.path)
        spot = next((each for each in spots(root) if PLACEHOLDER in each.scalar.text), None) if root else None
        if spot and (spot.is_key or not (as_key or spot.under == "odds")):
            lead, suggestions = _at(spot, cursor.path, main, trial, list(extra))
            return Completions(len(before) + 1 - len(lead), list(map(_completion, suggestions)))
    return Completions(cursor.column, [])


def _completion(suggestion: Suggestion) -> Completion:
    named = suggestion.named
    if named is None:
        return Completion(suggestion.text, suggestion.sort)
    if isinstance(named, Term):
        return Completion(suggestion.text, suggestion.sort, named.outline, named.meaning)
    rule = named.rule if isinstance(named, Routine) else named
    words = rule.text if isinstance(rule, Rule) else ""
    return Completion(suggestion.text, type(named).__name__.lower(), outline(named), words)


def _name_length(text: str) -> int:
    return next((at for at, character in enumerate(text) if not f"a{character}".isidentifier()), len(text))


def _at(spot: Spot, path: Path, main: Path, trial: Files, extra: list[Name]) -> tuple[str, list[Suggestion]]:
    """The suggestions, and what else they replace before the placeholder, as the `wet-` of an id."""
    scalar, keys, typed = spot.scalar, spot.keys, spot.scalar.text
    lead = typed.partition(PLACEHOLDER)[0]
    if len(keys) == 1 and spot.under in LINKS:
        return lead, list(_links(spot.under, lead, path, trial))
    if spot.under in PROSE and not spot.is_key and keys[-2:-1] != ("watch",):
        return "", []
    if spot.is_key and spot.under == "players" and "under" in keys:
        return "", [Suggestion(name.text) for name, _ in spot.game.mapping("players")]
    is_script = (not spot.is_key or spot.under == "odds") and "board" not in keys[:3:2]
    script = mended(typed, keys[-3:-2] == ("rules",)) if is_script else None
    if spot.is_move:
        script = lead + PLACEHOLDER + closers(lead)
    if script and script != typed:
        # Mended in the tree, since `: pass` or a quote might mean something else to YAML.
        scalar.snippet = Scalar.typed("", script).snippet
    if spot.is_key and (spot.under in ("constants", "assumed", "odds") or keys[:-1] == ("change", "kinds")):
        # With nothing after its colon, the entry would be dropped before its name is looked up.
        reduce(Mapping.mapping, keys, spot.root).entries[typed] = scalar, Scalar.typed("", "0")
    elif spot.is_key and keys == ("change", "tactics"):
        reduce(Mapping.mapping, keys, spot.root).entries[typed] = scalar, Sequence(scalar.span, [])
    loader = Loader(trial)
    rules = check_file(main, loader, (), extra).rules
    if rules and spot.is_choice:
        return "", list(in_choice(lead, rules.rulebook, entities_at(spot, rules.context)))
    if (
        rules
        and spot.is_move
        and (offered := in_move(lead, rules.rulebook, spot.players_key in ("", "plays"))) is not None
    ):
        return "", offered
    for found in loader.diagnostics.found:
        if found.choices and found.span and PLACEHOLDER in found.span.text:
            is_id = found.span.text == typed and found.code not in ("bad-row", "bad-cell")
            return lead if is_id else "", suggest(found, spot, rules.context if rules else None)
    if script is None and spot.under in ("script", "steps"):
        return "", [Suggestion(word, "keyword") for word in _LINKING_WORDS]
    return "", []


def _links(key: str, typed: str, path: Path, files: Files) -> Iterator[Suggestion]:
    """The fitting files in the folder typed so far, its folders, and the bundled rulesets."""
    folder = typed[: typed.rfind("/") + 1]
    prefix = folder or ("" if key == "include" else "./")
    inside, wanted = files.resolve(path.parent / folder), "part" if key == "include" else "ruleset"
    for name, is_folder in (files.names_in(inside) or {}).items():
        if not name.startswith(".") and inside / name != path:
            if is_folder:
                yield Suggestion(prefix + name, "folder")
            elif Finder(files).sort_of(inside / name) == wanted:
                yield Suggestion(prefix + name, "file")
    if key != "include" and not folder:
        yield from (Suggestion(name, "file") for name in bundled.rulesets())
