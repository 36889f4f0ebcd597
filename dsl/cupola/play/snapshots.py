"""The files that a step began under, kept in its save, so that no later edit changes what has happened in it."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from importlib.resources import files as package_files
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.game.setup import Game
from cupola.load.loader import Loader, reloader
from cupola.play.saves import MOST_BYTES, Save, Snapshot, digest
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, reference_to
from cupola.ruleset.store import MemoryStore, Overlay, Store

_BUNDLED = "bundled:"
_RELEASED = "bundled-0.2.0.tar.xz"  # that release's `rulesets` folder; its saves hold only their answers


def digests_of(game: Game) -> tuple[str, dict[str, str]]:
    """Of the game's file with its spreadsheets, and of each ruleset by id."""
    assert game.recipe
    rulebook = game.program.rulebook
    sheets = [each for layer in rulebook.layers if layer.is_game for each in layer.documents[1:]]
    own = digest(str(dict(game.recipe.texts)[game.recipe.game]), *(each.source.text for each in sheets))
    return own, {layer.id: digest(*(each.source.text for each in layer.documents)) for layer in rulebook.rulesets}


def key_of(game: Game) -> str:
    own, rulesets = digests_of(game)
    return digest(own, *rulesets.values())[:16]


def with_snapshot(save: Save, game: Game) -> Save:
    """The bundled files are packed apart, since they are large and many snapshots share them."""
    recipe = game.recipe
    assert recipe
    texts = {path: text.encode(errors="replace") if isinstance(text, str) else text for path, text in recipe.texts}
    packs, names = {}, {}
    for is_bundled in (False, True):
        if paths := [path for path in texts if path.is_relative_to(bundled.FOLDER) == is_bundled]:
            pack = b64encode(zlib.compress(msgspec.msgpack.encode([texts[path] for path in paths]))).decode()
            packs[key := digest(pack)[:16]] = pack
            names[key] = list(map(str, paths))
    plain, used = MemoryStore().resolve, {*texts, *(path.parent for path in texts)}
    links = {str(plain(name)): str(path) for name, path in recipe.links if path in used and plain(name) != path}
    snapshot = Snapshot(str(recipe.game), list(map(str, recipe.rulesets)), *digests_of(game), names, links)
    return replace(save, snapshots=save.snapshots | {key_of(game): snapshot}, packs=save.packs | packs)


def as_written(save: Save, folder: Path) -> Save:
    """With only the snapshots that are in use, and their paths as a save in `folder` gives them."""

    def name_of(name: str) -> str:
        if (path := Path(name)).is_relative_to(bundled.FOLDER):
            return _BUNDLED + path.relative_to(bundled.FOLDER).as_posix()
        return reference_to(path, folder, {})

    used = {each.snapshot for each in save.courses}
    snapshots = {key: _renamed(each, name_of) for key, each in save.snapshots.items() if key in used}
    packs = {key: pack for key, pack in save.packs.items() if any(key in each.files for each in snapshots.values())}
    return replace(save, snapshots=snapshots, packs=packs)


def as_read(save: Save, folder: Path) -> Save:
    """With whole paths."""
    plain = MemoryStore(folder=folder).resolve

    def path_of(name: str) -> str:
        return str(plain(bundled.FOLDER / name.removeprefix(_BUNDLED) if name.startswith(_BUNDLED) else name))

    return replace(save, snapshots={key: _renamed(each, path_of) for key, each in save.snapshots.items()})


def _renamed(snapshot: Snapshot, rename: Callable[[str], str]) -> Snapshot:
    return replace(
        snapshot,
        game=rename(snapshot.game),
        rulesets=list(map(rename, snapshot.rulesets)),
        files={key: list(map(rename, names)) for key, names in snapshot.files.items()},
        links={rename(name): rename(path) for name, path in snapshot.links.items()},
    )


def loader_of(save: Save, key: str, files: Files) -> Loader:
    """One that sees a snapshot's files in place of those that are there now. Raises CupolaError if it is damaged."""
    try:
        snapshot, texts = save.snapshots[key], dict[Path, bytes]()
        for pack, names in snapshot.files.items():
            data = zlib.decompressobj().decompress(b64decode(save.packs[pack]), MOST_BYTES)
            texts.update(zip(map(Path, names), msgspec.msgpack.decode(data, type=list[bytes]), strict=True))
    except (KeyError, ValueError, zlib.error, msgspec.DecodeError):
        summary = "this save's copy of the rules that its step began under is damaged"
        raise CupolaError([Diagnostic("bad-save", None, summary, "go back to a copy of the save")]) from None
    links = {Path(name): Path(path) for name, path in snapshot.links.items()}
    return reloader(Files(_Restored(files.store, texts, links), dict(files.kept)))


def released_loader(files: Files) -> Loader:
    """One that sees the bundled files of 0.2.0."""
    import tarfile

    with package_files("cupola.play").joinpath(_RELEASED).open("rb") as file, tarfile.open(fileobj=file) as pack:
        texts = {bundled.FOLDER / each.name: member.read() for each in pack if (member := pack.extractfile(each))}
    return reloader(Files(_Restored(files.store, texts, {}), dict(files.kept)))


class _Restored(Overlay):
    """Files where they once were, whatever has since become of the links that led to them."""

    def __init__(self, base: Store, texts: dict[Path, bytes], links: Mapping[Path, Path]) -> None:
        super().__init__(base)
        self.files = texts
        self.known = {each: each for path in texts for each in (path, path.parent)} | dict(links)
        self.plain = MemoryStore(folder=self.folder).resolve

    def resolve(self, path: str | Path) -> Path:
        return self.known.get(self.plain(path)) or self.base.resolve(path)
