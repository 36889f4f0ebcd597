"""Where a game is saved. A save is replaced only if nobody else has written to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.play import saves
from cupola.play.save_text import Encoder
from cupola.play.saves import Save
from cupola.play.snapshots import as_written
from cupola.ruleset import bundled
from cupola.ruleset.files import SUFFIXES, Files, reference_to
from cupola.ruleset.store import Overlay

SUFFIX = ".save.json"


class Saver(Protocol):
    """What a front end supplies to write saves and exports. They are read through the store."""

    def write(self, path: Path, data: bytes, expected: Sequence[bytes]) -> None:
        """Whole or not at all. Raises OSError: FileExistsError if a file is there that holds none of `expected`."""

    def written_at(self, path: Path) -> float:
        """Larger for a later write."""


class MemorySaver(Struct):
    store: Overlay

    def write(self, path: Path, data: bytes, expected: Sequence[bytes]) -> None:
        if self.store.stamp(path) is not None and self.store.read(path, saves.MOST_BYTES) not in expected:
            raise FileExistsError
        self.store.remove(path)  # so that the files stay in the order of their writing
        self.store.write(path, data)

    def written_at(self, path: Path) -> float:
        return list(self.store.files).index(path) if path in self.store.files else -1


class Sources(Struct):
    """The files that a game is played from."""

    game: Path
    rules: list[Path]
    extra: list[Path]


def is_save_name(name: str) -> bool:
    return name.lower().endswith(".json")


def typed_path(name: str, files: Files) -> Path:
    with suppress(RuntimeError):  # `~old` is just a name
        return files.resolve(Path(name).expanduser())
    return files.resolve(name)


def save_path(name: str, files: Files) -> Path:
    """Raises CupolaError for a name that would be taken for a rule file."""
    path = typed_path(name if is_save_name(name) or name.lower().endswith(SUFFIXES) else name + SUFFIX, files)
    if path.suffix.lower() in SUFFIXES:
        summary = f"`{name}` would be taken for a rule file, so a game cannot be saved there"
        raise CupolaError([Diagnostic("unwritable-file", None, summary, f"end the name in `{SUFFIX}`")])
    return path


class SaveFile:
    def __init__(self, files: Files, saver: Saver, sources: Sources, path: Path | None, is_on: bool) -> None:
        """With no `path` it takes a free name, and another if that is gone before the first write."""
        self.files, self.saver, self.sources, self.is_on = files, saver, sources, is_on
        self.encoder = Encoder()
        self.may_move = path is None
        self.path = path or next(self._free_paths())
        self.ours: list[bytes] = []  # what the file may hold without being someone else's
        self.written: Save | None = None  # what there is no need to write again
        self.failure: CupolaError | None = None  # of the last try, until whoever reports it clears it

    @property
    def name(self) -> str:
        return self.files.shown(self.path)

    def is_behind(self, save: Save) -> bool:
        return self.is_on and self.written is not save

    def holds(self, save: Save) -> bool:
        return self.is_on and bool(self.ours) and self.written is save

    def keep(self, save: Save) -> None:
        """A failure is not raised, since the game itself can go on."""
        try:
            if self.is_behind(save):
                self.save_as("", save)
        except CupolaError as error:
            self.failure = error

    def save_as(self, name: str, save: Save) -> None:
        """From now on; with no name, where it was. Raises CupolaError, and changes nothing, if that fails."""
        path = save_path(name, self.files) if name else self.path
        ours, may_move = self.ours if path == self.path else [], self.may_move and not name
        for each in self._free_paths() if may_move else [path]:
            try:
                self._write(each, save, ours)
                self.path, self.ours, self.written, self.is_on, self.may_move = each, ours[-1:], save, True, False
                return
            except FileExistsError:
                reason = "something else has written to it" if ours else "there is such a file already"
            except OSError as error:
                path, reason = each, error.strerror or str(error)
                break
        summary = f"the game is not saved to `{self.files.shown(path)}`: {reason}"
        fix = "`save FILE` saves somewhere else; any earlier save is left whole"
        raise CupolaError([Diagnostic("unwritable-file", None, summary, fix)])

    def _write(self, path: Path, save: Save, ours: list[bytes]) -> None:
        game = reference_to(self.sources.game, path.parent, bundled.games())
        rules, extra = (
            [reference_to(each, path.parent, bundled.rulesets()) for each in paths]
            for paths in (self.sources.rules, self.sources.extra)
        )
        data = self.encoder.encode(replace(as_written(save, path.parent), game=game, rules=rules, extra=extra))
        if len(data) > saves.MOST_BYTES:
            raise OSError("it would be past the limit of 64 MiB")
        ours.append(data)  # beforehand, in case the write is interrupted when it has already happened
        try:
            self.saver.write(path, data, ours[:-1])
        except OSError:
            ours.pop()
            raise

    def _free_paths(self) -> Iterator[Path]:
        """Of `patrol.save.json`, `patrol-2.save.json` and so on, those that were free when play began."""
        folder, stem = self.files.store.folder, self.sources.game.stem
        names = (stem + SUFFIX if number == 1 else f"{stem}-{number}{SUFFIX}" for number in count(1))
        return (folder / name for name in names if name not in (self.files.names_in(folder) or ()))
