"""The one place where rule files are found and read."""

import re
from collections.abc import Callable, Hashable, Iterator
from collections.abc import Mapping as Lookup
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

from msgspec import Struct

from cupola.diagnostics import CupolaError, Diagnostic, Diagnostics, Source, Span, limits
from cupola.diagnostics.wording import an, listing, nearest
from cupola.ruleset import bundled
from cupola.ruleset.composer import compose, decode
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.ruleset.schema import Role, conform
from cupola.ruleset.store import Store

T = TypeVar("T")
Name = str | Path  # a path from the store's folder, or a bundled id

SUFFIXES = (".yaml", ".yml")
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
FORMAT = "1"
LINKS = ("extends", "include", "rulesets")
SHEET_LINKS = ("rosters", "rows")
# With sorts that Cupola cannot read, so that it says so and does not take the letters for cells.
_FILE_NAME = re.compile(r"(?i).*\S\.(csv|tsv|xls[xmb]?|ods|numbers|txt|ya?ml)( *#.*)?")

_HOW_TO_USE = {
    "included file": "to build on a ruleset, list it under `extends:`",
    "game": "write a game that lists it under `rulesets:`, and give that",
}


class Document(Struct):
    """A file that fits its schema. `lost` holds the words in any part that did not, and was dropped."""

    path: Path
    source: Source
    root: Mapping
    lost: set[str]
    data: bytes = b""  # of a spreadsheet, which its text would not give back
    passed_over: list[tuple[Span, str]] = []  # a roster's rows that a sweep leaves out, and what each is


class Kept(Struct):
    """A file's bytes, and each thing that has been parsed from them, with what was wrong."""

    stamp: Hashable
    data: bytes | OSError
    parsed: dict[str, tuple[Any, list[Diagnostic]]] = {}


class Files:
    """The store as one question sees it: a file is looked at once. `kept` carries parsing over to the next question."""

    def __init__(self, store: Store, kept: dict[Path, Kept] | None = None) -> None:
        self.store = store
        self.kept = {} if kept is None else kept
        self.resolved: dict[Path, Path] = {}
        self._stamps: dict[Path, Hashable] = {}
        self._listings: dict[Path, dict[str, bool] | None] = {}
        self._opened: dict[Path, Kept] = {}

    def is_current(self) -> bool:
        """Whether all that has been looked at or looked for is still as it was."""
        now = Files(self.store)
        return all(now.stamp(path) == stamp for path, stamp in self._stamps.items()) and all(
            now.names_in(folder) == names for folder, names in self._listings.items()
        )

    # Finding

    def resolve(self, name: Name) -> Path:
        whole = self.store.folder / name
        if whole not in self.resolved:
            self.resolved[whole] = self.store.resolve(whole)
        return self.resolved[whole]

    def resolve_link(self, folder: Path, name: str) -> Path:
        """Where a name in a file leads. An accent may be one character there and two on the disk, or the reverse."""
        spellings = [name] if name.isascii() else [name, normalize("NFC", name), normalize("NFD", name)]
        paths = [self.resolve(folder / each.replace("\\", "/")) for each in dict.fromkeys(spellings)]
        there = (path for path in paths if not paths[1:] or self.exists(path) or self.names_in(path) is not None)
        return next(there, paths[0])

    def shown(self, path: Path) -> str:
        """What messages call a file."""
        return str(path.relative_to(self.store.folder) if path.is_relative_to(self.store.folder) else path)

    def path_of(self, span: Span) -> Path:
        return self.resolve(span.place.source.name)

    def stamp(self, path: Path) -> Hashable:
        if path not in self._stamps:
            self._stamps[path] = self.store.stamp(path)
        return self._stamps[path]

    def exists(self, path: Path) -> bool:
        return self.stamp(path) is not None

    def names_in(self, folder: Path) -> dict[str, bool] | None:
        """In order, each with whether it is a folder. None if this is no folder that can be read."""
        if folder not in self._listings:
            self._listings[folder] = None
            with suppress(OSError):
                self._listings[folder] = dict(sorted(self.store.list(folder).items()))
        return self._listings[folder]

    def yaml_in(self, folder: Path) -> list[Path]:
        names = (name for name in self.names_in(folder) or () if name.lower().endswith(SUFFIXES) and name[0] != ".")
        paths = (self.resolve(folder / name) for name in names)
        return [path for path in paths if path.suffix.lower() in SUFFIXES and self.exists(path)]

    def find(self, name: str, folder: Path, ids: Lookup[str, Path] = {}) -> Path | None:
        """The file that `name` stands for: one of `ids`, a file, or a folder with a `ruleset.yaml`."""
        if name in ids:
            return ids[name]
        path = self.resolve_link(folder, name)
        if self.exists(path):
            return path
        return next(filter(self.exists, (self.resolve(path / f"ruleset{suffix}") for suffix in SUFFIXES)), None)

    def locate(
        self, name: str, folder: Path, ids: Lookup[str, Path], span: Span | None, diagnostics: Diagnostics
    ) -> Path | None:
        """As `find`, for a rule file that has to be there."""
        found = self.find(name, folder, ids)
        if found and found.suffix.lower() in SUFFIXES:
            return found
        if found:
            summary = f"Cupola reads only `.yaml` and `.yml` files, so it does not open `{name}`"
            fix = "name a spreadsheet under `rosters:`, or as the `rows:` of a table or a board"
            diagnostics.add(
                "unreadable-file", span, summary, fix if is_sheet(found) else "rename it if it is a rule file"
            )
            return None
        head, slash, _ = name.replace("\\", "/").rpartition("/")
        path, meant = self.resolve(folder / name.replace("\\", "/")), None
        summary = f"the folder `{name}` has no `ruleset.yaml`"
        if self.names_in(path) is None:
            summary = f"there is no {'file or bundled id' if ids else 'file'} called `{name}`"
            others = (each for each in self.yaml_in(path.parent) if not span or each != self.path_of(span))
            meant = nearest(name, [*ids, *(head + slash + each.name for each in others)], 0.6)
        notes = (f"Bundled: {listing(ids)}.",) if ids and not name.endswith(SUFFIXES) else ()
        fix = f"did you mean `{meant}`?" if meant else "a path starts from the folder of the file that gives it"
        diagnostics.extend(
            [Diagnostic("unknown-ruleset", span, summary, fix if span or meant else "", notes, (), meant, ids)]
        )
        return None

    def locate_ruleset(self, name: str, folder: Path, span: Span | None, diagnostics: Diagnostics) -> Path | None:
        return self.locate(name, folder, bundled.rulesets(), span, diagnostics)

    def links(self, path: Path, keys: tuple[str, ...] = LINKS + SHEET_LINKS) -> Iterator[tuple[Scalar, Path]]:
        """Each name under one of these keys that leads to a rule file or a spreadsheet."""
        root = self.outline(path)
        named = [(key, name) for key in keys for name in _names_under(key, root)] if root else []
        for key, name in named:
            if key in SHEET_LINKS:
                linked, suffixes = self.find(sheet_parts(name)[0], path.parent), list(SHEET_SUFFIXES)
            else:
                ids = {} if key == "include" else bundled.rulesets()
                linked, suffixes = self.find(name.path, path.parent, ids), list(SUFFIXES)
            if linked and linked.suffix.lower() in suffixes:
                yield name, linked

    def reach(self, path: Path, keys: tuple[str, ...] = LINKS + SHEET_LINKS) -> list[Path]:
        """A file, and all that its links lead to in the end."""
        reached = [path]
        for each in reached:
            onward = dict.fromkeys(linked for _, linked in self.links(each, keys) if linked not in reached)
            reached += list(onward)[: limits.FILES + 1 - len(reached)]
        return reached

    # Reading

    def data(self, path: Path) -> bytes | OSError:
        """A file's bytes, as far as one past the limit."""
        return self._open(path).data

    def parsed(self, path: Path, way: str, parse: Callable[[Diagnostics], T], diagnostics: Diagnostics) -> T | None:
        """What `parse` makes of a file, worked out once for each `way` until the file changes. None if it raises."""
        results = self._open(path).parsed
        if way not in results:
            found = Diagnostics()
            try:
                results[way] = parse(found), found.found
            except CupolaError as error:
                results[way] = None, [*found.found, *error.diagnostics]
        result: T | None = results[way][0]
        diagnostics.extend(results[way][1])
        return result

    def outline(self, path: Path, diagnostics: Diagnostics | None = None) -> Mapping | None:
        """The file's entries as typed, before it is known what sort of file it is."""
        if is_sheet(path):
            return None
        return self.parsed(path, "yaml", lambda found: self._compose(path, found), diagnostics or Diagnostics())

    def read(self, path: Path, role: Role, diagnostics: Diagnostics) -> Document | None:
        """None once the reason has been reported."""
        return self.parsed(path, role, lambda found: self._conform(path, role, found), diagnostics)

    def _open(self, path: Path) -> Kept:
        if path not in self._opened:
            stamp, kept = self.stamp(path), self.kept.get(path)
            if kept is None or kept.stamp != stamp or isinstance(kept.data, OSError):
                try:
                    most = limits.SHEET_BYTES if is_sheet(path) else limits.FILE_BYTES
                    data: bytes | OSError = self.store.read(path, most + 1)
                except OSError as error:
                    data = error
                self.kept[path] = Kept(stamp, data, kept.parsed if kept and kept.data == data else {})
            self._opened[path] = self.kept[path]
        return self._opened[path]

    def _compose(self, path: Path, diagnostics: Diagnostics) -> Mapping:
        name, data = self.shown(path), self.data(path)
        if isinstance(data, OSError):
            summary = f"this file cannot be read: {data.strerror}"
            raise CupolaError([Diagnostic("unreadable-file", start_of(name), summary)])
        if len(data) > limits.FILE_BYTES:
            summary, fix = "this file is past the limit of 1 MiB", "split it with `include:`"
            raise CupolaError([Diagnostic("limit", start_of(name), summary, fix)])
        source = decode(name, data)
        root = compose(source, diagnostics)
        if not isinstance(root, Mapping):
            summary = "this file is empty" if root is None else "this file holds no `key: value` lines"
            fix = "start it with `ruleset: NAME` or `game: NAME`"
            raise CupolaError([Diagnostic("wrong-shape", Span(source, 0, 0), summary, fix)])
        version = root.scalar("format")
        if version and version.text != FORMAT:
            summary = f"this file is in format `{version.text}`, and this Cupola reads format {FORMAT}"
            raise CupolaError([Diagnostic("newer-format", version.span, summary, "upgrade Cupola")])
        return root

    def _conform(self, path: Path, role: Role, diagnostics: Diagnostics) -> Document | None:
        root = self.outline(path, diagnostics)
        if root is None:
            return None
        for other in ("ruleset", "game"):
            if other in root and role not in root:
                summary = f"this file is a {other}, but it is used as {an(role)}"
                diagnostics.add("wrong-shape", root.key(other).span, summary, _HOW_TO_USE.get(role, ""))
                return None
        root, lost = conform(root, role, diagnostics)
        if role != "included file" and not root.scalar(role):
            return None
        assert isinstance(root.span.within, Source)
        return Document(path, root.span.within, root, lost)


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def sheet_parts(name: Scalar) -> tuple[str, str]:
    """The file and the sheet in `guns.xlsx#Sheet2`."""
    parts = re.fullmatch(r"(?i)(.*?\.xlsx)\s*#(.*)", name.path)
    return (parts[1], parts[2].strip()) if parts else (name.path, "")


def names_a_sheet(root: Mapping) -> bool:
    return any(_names_under(key, root) for key in SHEET_LINKS)


def _names_under(key: str, root: Mapping) -> list[Scalar]:
    if key != "rows":
        return root.scalars(key)
    tables = (*root.mappings("tables"), *root.mapping("change").mappings("tables"))
    games = (root, *(body for _, body in root.mappings("examples")))
    return [name for _, table in tables if (name := table.scalar("rows"))] + list(filter(None, map(board_sheet, games)))


def board_sheet(game: Mapping) -> Scalar | None:
    """The name of the spreadsheet that holds the board of a game or an example, if one does."""
    name = game.mapping("board").scalar("rows")
    return name if name and _FILE_NAME.fullmatch(name.text) else None


def reference_to(path: Path, folder: Path, ids: Lookup[str, Path]) -> str:
    """What a file in `folder` writes for `path`, so that `Files.locate` finds it and both can move together."""
    if name := next((name for name, own in ids.items() if own == path), None):
        return name
    for ups, above in enumerate([folder, *folder.parents]):
        if path.is_relative_to(above):
            return ("../" * ups or "./") + path.relative_to(above).as_posix()
    return path.as_posix()  # on another drive


def start_of(name: str) -> Span:
    """A place for what concerns a whole file."""
    return Span(Source(name, ""), 0, 0)
