"""Finds the rulesets and games in a folder, and passes over other people's YAML.

A file is judged by its text, since one whose YAML is broken has to be recognised too.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from cupola.diagnostics import CupolaError, Diagnostics
from cupola.diagnostics.wording import nearest
from cupola.ruleset import bundled
from cupola.ruleset.files import SUFFIXES, Files, resolved
from cupola.ruleset.schema import load_schema

Sort = Literal["ruleset", "game", "part"]

_VENDORED = frozenset(
    "node_modules bower_components vendor vendored _vendor third_party third-party thirdparty 3rdparty "
    "site-packages venv __pycache__".split()
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_SNIFFED_BYTES = 64 * 1024
_MOST_KEYS = 100

_KEY = re.compile(r"""[{\s]*["']?(\w[\w-]*)["']?[ \t]*(?::(.*)|(.*))""", re.S)
_ONE_NAME = re.compile(r"[ \t]*[^\s{\[#]|\s*\w[^:\n]*$")
_ORDINARY_WORDS = ("name", "rules", "rule", "games", "rulesets", "frame", "image")
_CLAUSE = r"\b(?:(?:value|event|action|modify|instead of|before|after|forbid|allow) [\w.]+|always)\("
# Other tools have keys of these names too. Only Cupola's have this under them.
_TELLTALES = {
    "ruleset": r"\bextends:",
    "rules": rf"(?s)\A(?>.*?\bscript:).*{_CLAUSE}",
    "kinds": r"\A[\s{]*(?:vehicle|occupant|weapon|game):",
    "presets": r"\bkind: *(?:vehicle|occupant|weapon)\b",
    "tables": r"\bkey:.{0,80}\b(?:roll|pool) |\btakes:",
    "change": r"\A[\s{]*(?:constants|tables|kinds|presets|rules):",
    "examples": r"\bexpect \w|\bodds:",
}
_RULESET_WORDS = {"enums", "constants", "kinds", "presets", "tables", "change", "remove", "assumed", "prefer"}
_MAIN_WORDS = {"ruleset", "title", "extends"}
_SET_UP_WORDS = {"vehicles", "occupants", "entities"}
_PLAY_WORDS = {"steps", "watch", "odds", "explore", "never"}


class _Guess(NamedTuple):
    sort: Sort | None
    is_sure: bool = False  # otherwise it might as well be another tool's


def keys_of(sort: str) -> set[str]:
    return set(load_schema(f"{sort}.schema.json")["properties"])


def sort_of(path: Path, files: Files) -> Sort | None:
    """What a file is, or is meant to be. A `part` has a ruleset's keys and no id. None if it is not Cupola's."""
    sort, is_sure = _guess(path, files)
    return sort if is_sure or sort == "game" else None  # a game that is named must not be read as a ruleset


def discover(folder: Path, files: Files) -> Iterator[Path]:
    """The rulesets and games below a folder, and any part that no ruleset includes."""
    guesses = {path: _guess(path, files) for path in _yaml_files(folder)}
    parts = {path: _parts_of(path, files) for path, guess in guesses.items() if guess.sort == "ruleset"}
    included = {part for found in parts.values() for part in found or ()}
    homes = {part.parent for part in included} | {main.parent for main in parts if main.stem == "ruleset"}
    for path, (sort, is_sure) in guesses.items():
        if sort == "part" and path not in included:
            if owner := owner_of(path, files):
                yield owner
            elif is_sure or path.parent in homes:
                yield path
        elif sort != "part" and is_sure:
            yield path


def owner_of(part: Path, files: Files) -> Path | None:
    """The ruleset that includes a file. Failing that, one beside or above it whose `include` cannot be read."""
    broken = None
    for folder in part.parents:
        try:
            neighbours = sorted(resolved(each) for each in folder.iterdir() if each.suffix.lower() in SUFFIXES)
        except OSError:
            break
        for main in filter(files.exists, neighbours):
            if main == part or "include" not in _text_of(main, files) or sort_of(main, files) != "ruleset":
                continue
            parts = _parts_of(main, files)
            if parts is None:
                broken = broken or main
            elif part in parts:
                return main
        if os.path.exists(folder / ".git"):  # noqa: PTH110 - never raises
            break
    return broken


def _guess(path: Path, files: Files) -> _Guess:
    entries = _entries(path, files)
    if not entries:
        return _Guess("ruleset", True) if path.stem == "ruleset" and not _text_of(path, files).strip() else _Guess(None)
    first, *others = entries
    sorts: tuple[Sort, Sort] = ("ruleset", "game")
    for sort in sorts:
        if sort in entries and _ONE_NAME.match(entries[sort]) and not (keys_of(sort) - {sort}).isdisjoint(entries):
            return _Guess(sort, True)
    if _is_a_game(entries):
        return _Guess("game", True)
    is_main = first not in keys_of("ruleset") or path.stem == "ruleset" or not _MAIN_WORDS.isdisjoint(entries)
    if _is_rules(entries):
        return _Guess("ruleset" if is_main else "part", True)
    for sort in sorts:
        ours = [key for key in others if nearest(key, keys_of(sort), 0.8)]
        is_shaped_so = _ONE_NAME.match(entries[first]) or (ours and ours == others)
        if first == sort and is_shaped_so:
            return _Guess(sort, sort == "ruleset" or bool(ours) or not others)
        if is_shaped_so and first not in _ORDINARY_WORDS and nearest(first, [sort], 0.75):
            is_scrambled = sorted(first.casefold()) == sorted(sort)
            return _Guess(sort, ours == others if others else sort == "ruleset" or is_scrambled)
    if keys_of("ruleset").issuperset(others) and (_RULESET_WORDS | {"include"}) & set(entries):
        is_sure = path.stem == "ruleset" or ("extends" in entries and not _RULESET_WORDS.isdisjoint(entries))
        return _Guess("ruleset" if is_main else "part", is_sure)
    if keys_of("game").issuperset(others) and (_SET_UP_WORDS | {"rulesets"}) & set(entries):
        return _Guess("game")
    return _Guess(None)


def _is_a_game(entries: dict[str, str]) -> bool:
    """Whatever its first key says."""
    is_set_up, is_played = (not words.isdisjoint(entries) for words in (_SET_UP_WORDS, _PLAY_WORDS))
    if "rulesets" in entries:
        return is_set_up or (is_played and ":" not in entries["rulesets"])
    return is_played and "vehicles" in entries and not entries["vehicles"].lstrip().startswith(("-", "["))


def _is_rules(entries: dict[str, str]) -> bool:
    """Whatever its first key says."""
    bases = set(re.findall(r"[\w./:@-]+", entries.get("extends", ""))) - {"core"}
    return not bases.isdisjoint(bundled.rulesets()) or any(
        re.search(telltale, entries.get(key, "")) for key, telltale in _TELLTALES.items()
    )


def _entries(path: Path, files: Files) -> dict[str, str]:
    """Each top-level key with the text after it, but for those that any file may have."""
    text = _text_of(path, files)
    lines = [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith(("#", "---", "%"))]
    if not lines or lines[0].lstrip().startswith(("- ", "[")):
        return {}
    if lines[0].lstrip().startswith("{") and (root := files.outline(path, Diagnostics())):
        starts = [key.span.start for key, _ in root]
        chunks = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
    else:
        margin = min(len(line) - len(line.lstrip()) for line in lines)
        chunks = re.split(r"""\n(?=["']?\w)""", "\n".join(line[margin:] for line in lines))
    matches = filter(None, map(_KEY.match, chunks[:_MOST_KEYS]))
    return {key[1]: key[2] or key[3] or "" for key in matches if key[1] != "format" and not key[1].startswith("x-")}


def _text_of(path: Path, files: Files) -> str:
    try:
        return files.source(path).text
    except CupolaError:
        return files.glimpse(path, _SNIFFED_BYTES)


def _yaml_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_passed_over(Path(parent, name)))
        for name in sorted(names):
            if not name.startswith(".") and name.lower().endswith(SUFFIXES):
                path = resolved(Path(parent, name))
                if path.suffix.lower() in SUFFIXES and os.path.isfile(path):  # noqa: PTH113 - never raises
                    yield path


def _is_passed_over(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)  # noqa: PTH110 - never raises
    return folder.name.startswith(".") or folder.name.lower() in _VENDORED or is_environment


def _parts_of(main: Path, files: Files) -> list[Path] | None:
    """The files that a ruleset includes, at any depth. None if it is too broken to tell."""
    if files.outline(main, Diagnostics()) is None:
        return None
    found = [main]
    for path in found:
        root = files.outline(path, Diagnostics())
        for name in root.scalars("include") if root else ():
            part = resolved(path.parent / name.path)
            if (
                part not in found
                and part.suffix.lower() in SUFFIXES
                and part.is_relative_to(main.parent)
                and files.exists(part)
            ):
                found.append(part)
    return found[1:]
