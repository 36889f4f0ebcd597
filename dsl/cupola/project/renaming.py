"""Gives a file another name, in every file and save that names it too."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from cupola.asking.front_end import Misuse
from cupola.diagnostics import CupolaError
from cupola.editor.rewriting import Keys, Rewriter
from cupola.play import saves
from cupola.play.save_file import is_save_name
from cupola.play.save_text import Encoder
from cupola.project.house_rule import Altered, HouseRule
from cupola.ruleset import bundled
from cupola.ruleset.files import SUFFIXES, Files, reference_to, sheet_parts
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.ruleset.store import Overlay


def renamed(house: HouseRule, names: Iterable[str], old: str, new: str) -> Altered:
    """`names` are all the project's files."""
    files, endings = house.files, {Path(each).suffix.lower() for each in (old, new)}
    if len(endings) > 1 and endings != set(SUFFIXES):
        raise Misuse(f"a new name does not change what sort of file this is, so end it in `{Path(old).suffix}`")
    moves = {files.resolve(old): files.resolve(new)}
    written: dict[str, bytes | None] = {old: None}
    for name in names:
        path = files.resolve(name)
        if isinstance(data := files.data(path), bytes):
            mend = _save_mended if is_save_name(name) else _links_mended
            if (mended := mend(files, path, data, moves)) != data or name == old:
                written[new if name == old else name] = mended
    there = Files(Overlay(files.store, {name: data for name, data in written.items() if data is not None}))
    moved = HouseRule(there, new if house.house == old else house.house, new if house.game == old else house.game)
    if Path(old).parent != Path(new).parent and house.works:  # a ruleset's own files have to stay in its folder
        moved.tried()
    return Altered(written, moved.house, moved.game)


def _links_mended(files: Files, path: Path, data: bytes, moves: dict[Path, Path]) -> bytes:
    root, folder = files.outline(path), moves.get(path, path).parent
    if root is None:
        return data
    file, places = Rewriter(data), {id(node): keys for keys, node in _nodes(root, [])}

    def name_of(target: Path) -> str | None:
        is_moved = target in moves or (folder != path.parent and not target.is_relative_to(bundled.FOLDER))
        return reference_to(moves.get(target, target), folder, {}) if is_moved else None

    for link, target in files.links(path):
        if name := name_of(target):
            sheet = sheet_parts(link)[1]
            file.put(places[id(link)], f"{name}#{sheet}" if sheet else name)
    for keys, node in _nodes(root, []):
        for key, _ in node if keys[-1:] == ["under"] and isinstance(node, Mapping) else ():
            if (named := files.find(key.path, path.parent, bundled.rulesets())) and (name := name_of(named)):
                file.rename([*keys, key.text], name)
    return file.data


def _nodes(node: Node, keys: list[str | int]) -> Iterator[tuple[Keys, Node]]:
    yield keys, node
    if not isinstance(node, Scalar):
        inner = enumerate(node.items) if isinstance(node, Sequence) else ((key.text, each) for key, each in node)
        for key, each in inner:
            yield from _nodes(each, [*keys, key])


def _save_mended(files: Files, path: Path, data: bytes, moves: dict[Path, Path]) -> bytes:
    try:
        opened = saves.decode(files.shown(path), data)
    except CupolaError:
        return data

    def name_of(name: str) -> str:
        target = files.find(name, path.parent, bundled.rulesets() | bundled.games())
        return reference_to(moves[target], path.parent, {}) if target in moves else name

    was = opened.save
    now = replace(was, game=name_of(was.game), rules=[*map(name_of, was.rules)], extra=[*map(name_of, was.extra)])
    if now == was:
        return data
    if opened.is_edited:  # a fresh checksum would hide that
        return json.dumps(json.loads(data) | {"game": now.game, "rules": now.rules, "with": now.extra}).encode()
    return Encoder().encode(now)
