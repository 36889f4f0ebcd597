"""Finds the rulesets and games in a folder, and passes over other people's YAML."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from cupola.diagnostics import CupolaError, Diagnostics
from cupola.diagnostics.wording import nearest
from cupola.ruleset.files import SUFFIXES, Files, resolved
from cupola.ruleset.schema import load_schema

Sort = Literal["ruleset", "game", "part"]

_VENDORED = frozenset({"node_modules", "vendor", "vendored", "third_party", "site-packages", "venv", "__pycache__"})
# Read from the text, since a file whose YAML is broken has to be recognised too.
_TOP_LEVEL_KEY = re.compile(r"""^(?:\{\s*)?["']?(\w[\w -]*?)["']?[ \t]*(?::|$)""", re.M)
_TELLING = {
    "ruleset": {"enums", "constants", "kinds", "presets", "tables", "change", "assumed", "prefer"},
    "game": {"rulesets", "vehicles", "occupants", "explore"},
}
_ORDINARY_WORDS = ("name", "rules", "rule", "games", "rulesets", "frame", "image")
_SNIFFED_BYTES = 64 * 1024


def keys_of(sort: str) -> set[str]:
    return set(load_schema(f"{sort}.schema.json")["properties"])


def sort_of(path: Path, files: Files) -> Sort | None:
    """What a file is, or is meant to be. A `part` has a ruleset's keys and no id. None if it is not Cupola's."""
    text = _text_of(path, files)
    indent = min((len(blanks) for blanks in re.findall(r"^( *)[^\s#-]", text, re.M)), default=0)
    text = re.sub(rf"(?m)^ {{{indent}}}", "", text)
    keys = [key for key in _TOP_LEVEL_KEY.findall(text) if key != "format" and not key.startswith("x-")]
    if text.lstrip().startswith("{"):
        keys += re.findall(r"""["']?\b(ruleset|game)["']?\s*:""", text)[:1]
    if not keys:
        return None
    sorts: tuple[Sort, Sort] = ("ruleset", "game")
    for sort in sorts:
        has_more = not (keys_of(sort) - {sort}).isdisjoint(keys)
        names_one_thing = re.search(rf"""{sort}["']?[ \t]*:[ \t]*[^\s{{[#]""", text)
        if sort in keys and (has_more or (keys[0] == sort and names_one_thing)):
            return sort
    for sort in sorts:
        strangers = set(keys[1:]) - keys_of(sort)
        is_telling = not _TELLING[sort].isdisjoint(keys) or (sort == "ruleset" and _has_cupola_rules(keys, text))
        is_slip = keys[0] not in _ORDINARY_WORDS and nearest(keys[0].split()[0], [sort], 0.75)
        if is_slip or (is_telling and not strangers):
            return "part" if sort == "ruleset" and keys[0] in keys_of(sort) else sort
    return None


def _has_cupola_rules(keys: list[str], text: str) -> bool:
    return ("rules" in keys or "examples" in keys) and bool(re.search(r"^\s+.*\b(script|steps):", text, re.M))


def _text_of(path: Path, files: Files) -> str:
    try:
        return files.source(path).text
    except CupolaError:
        return files.glimpse(path, _SNIFFED_BYTES)


def discover(folder: Path, files: Files) -> Iterator[Path]:
    """The rulesets and games below a folder, and any part that no ruleset includes."""
    sorts = {path: sort_of(path, files) for path in _yaml_files(folder)}
    for path, sort in sorts.items():
        if sort == "part":
            yield owner_of(path, files) or path
        elif sort or (path.stem == "ruleset" and not _text_of(path, files).strip()):
            yield path


def _yaml_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_passed_over(Path(parent, name)))
        for name in sorted(names):
            path = resolved(Path(parent, name))
            if not name.startswith(".") and path.suffix.lower() in SUFFIXES and path.is_file():
                yield path


def _is_passed_over(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name in _VENDORED or os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110


def owner_of(part: Path, files: Files) -> Path | None:
    """The ruleset that includes a file. Failing that, one beside or above it that is too broken to tell."""
    broken = None
    for folder in part.parents:
        try:
            neighbours = sorted(each for each in folder.iterdir() if each.suffix.lower() in SUFFIXES and each != part)
        except OSError:
            break
        for main in (
            each for each in map(resolved, neighbours) if files.exists(each) and sort_of(each, files) == "ruleset"
        ):
            included = _included_by(main, files)
            if included is None:
                broken = broken or main
            elif part in included:
                return main
        if (folder / ".git").exists():
            break
    return broken


def _included_by(main: Path, files: Files) -> list[Path] | None:
    if files.outline(main, Diagnostics()) is None:
        return None
    found = [main]
    for path in found:
        root = files.outline(path, Diagnostics())
        for name in root.scalars("include") if root else ():
            part = resolved(path.parent / name.text.replace("\\", "/"))
            if (
                part not in found
                and part.suffix.lower() in SUFFIXES
                and part.is_relative_to(main.parent)
                and files.exists(part)
            ):
                found.append(part)
    return found
