"""The one place where rule files are found and read."""

import os
from collections.abc import Mapping as Lookup
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from cupola.diagnostics import CupolaError, Diagnostic, Diagnostics, Source, Span, limits
from cupola.diagnostics.wording import listing, nearest
from cupola.ruleset import bundled
from cupola.ruleset.composer import compose, decode
from cupola.ruleset.nodes import Mapping
from cupola.ruleset.schema import Role, conform

SUFFIXES = (".yaml", ".yml")
FORMAT = "1"


class Document(Struct):
    """A file that fits its schema. `lost` holds the words in any part that did not, and was dropped."""

    path: Path
    source: Source
    root: Mapping
    lost: set[str]


class Files:
    """Reads each file once. `unsaved` holds an editor's text, by resolved path, in place of the disk's."""

    def __init__(self, unsaved: Lookup[Path, str] | None = None) -> None:
        self.unsaved = unsaved or {}
        self._composed: dict[Path, tuple[Mapping | None, Diagnostics]] = {}
        self._documents: dict[tuple[Path, Role], tuple[Document | None, Diagnostics]] = {}

    def read(self, path: Path, role: Role, diagnostics: Diagnostics) -> Document | None:
        """The file at a resolved path, or None once the reason has been reported."""
        if (path, role) not in self._documents:
            found = Diagnostics()
            self._documents[path, role] = self._conform(path, role, found), found
        document, found = self._documents[path, role]
        diagnostics.extend(found.found)
        return document

    def outline(self, path: Path, diagnostics: Diagnostics) -> Mapping | None:
        """The file's top-level entries, before it is known what kind of file it is."""
        if path not in self._composed:
            found = Diagnostics()
            try:
                self._composed[path] = self._compose(path, found), found
            except CupolaError as error:
                found.extend(error.diagnostics)
                self._composed[path] = None, found
        root, found = self._composed[path]
        diagnostics.extend(found.found)
        return root

    def source(self, path: Path) -> Source:
        """The file's text. Raises CupolaError if it cannot be had."""
        name = shown_path(path)
        try:
            if path in self.unsaved:
                data = self.unsaved[path].encode(errors="replace")
            else:
                with path.open("rb") as file:
                    data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            summary = f"this file cannot be read: {error.strerror}"
            raise CupolaError([Diagnostic("unreadable-file", start_of(name), summary)]) from None
        if len(data) > limits.FILE_BYTES:
            summary, fix = "this file is past the limit of 1 MiB", "split it with `include:`"
            raise CupolaError([Diagnostic("limit", start_of(name), summary, fix)])
        return decode(name, data)

    def glimpse(self, path: Path, size: int) -> str:
        """The start of a file that cannot be read properly: enough to tell whose it is."""
        with suppress(OSError), path.open(encoding="ascii", errors="ignore") as file:
            return file.read(size).replace("\0", "")
        return ""

    def _compose(self, path: Path, diagnostics: Diagnostics) -> Mapping:
        source = self.source(path)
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
                summary = f"this file is a {other}, but it is used as {'an' if role[0] == 'i' else 'a'} {role}"
                fix = "to build on a ruleset, list it under `extends:`" if role == "included file" else ""
                fix = "write a game that lists it under `rulesets:`, and give that" if role == "game" else fix
                diagnostics.add("wrong-shape", root.key(other).span, summary, fix)
                return None
        lost = conform(root, role, diagnostics)
        if role != "included file" and not root.scalar(role):
            return None
        assert isinstance(root.span.within, Source)
        return Document(path, root.span.within, root, lost)

    def exists(self, path: Path) -> bool:
        return path in self.unsaved or os.path.isfile(path)  # noqa: PTH113 - this one never raises

    def locate(
        self, name: str, folder: Path, ids: Lookup[str, Path], span: Span | None, diagnostics: Diagnostics
    ) -> Path | None:
        """The file that `name` stands for: one of `ids`, a file, or a folder with a `ruleset.yaml`."""
        if name in ids:
            return ids[name]
        path = resolved(folder / name.replace("\\", "/"))
        main_files = [resolved(path / f"ruleset{suffix}") for suffix in SUFFIXES]
        found = next(filter(self.exists, [path, *main_files]), None)
        if found and found.suffix.lower() in SUFFIXES:
            return found
        if found:
            summary = f"Cupola reads only `.yaml` and `.yml` files, so it does not open `{name}`"
            diagnostics.add("unreadable-file", span, summary, "rename it if it is a rule file")
            return None
        is_folder = os.path.isdir(path)  # noqa: PTH112
        summary = (
            f"the folder `{name}` has no `ruleset.yaml`"
            if is_folder
            else f"there is no file{' or bundled id' * bool(ids)} called `{name}`"
        )
        meant = None if is_folder else nearest(name, [*ids, *_neighbours(name, path, span)], 0.6)
        notes = (f"Bundled: {listing(ids)}.",) if ids and not name.endswith(SUFFIXES) else ()
        fix = f"did you mean `{meant}`?" if meant else "a path starts from the folder of the file that gives it"
        diagnostics.extend(
            [Diagnostic("unknown-ruleset", span, summary, fix if span or meant else "", notes, (), meant, ids)]
        )
        return None

    def locate_ruleset(self, name: str, folder: Path, span: Span | None, diagnostics: Diagnostics) -> Path | None:
        return self.locate(name, folder, bundled.rulesets(), span, diagnostics)


def resolved(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # no file can have this name: it holds a NUL, or a letter that the system's encoding lacks
        return Path(os.path.realpath(ascii(str(path))[1:-1]))


def reference_to(path: Path, folder: Path, ids: Lookup[str, Path]) -> str:
    """What a file in `folder` writes for `path`, so that `Files.locate` finds it and both can move together."""
    if name := next((name for name, own in ids.items() if own == path), None):
        return name
    if path.anchor != folder.anchor:  # another drive
        return path.as_posix()
    relative = Path(os.path.relpath(path, folder)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def shown_path(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def start_of(name: str) -> Span:
    """A place for what concerns a whole file."""
    return Span(Source(name, ""), 0, 0)


def _neighbours(name: str, path: Path, asked_at: Span | None) -> list[str]:
    prefix = name[: name.replace("\\", "/").rfind("/") + 1]
    asker = asked_at.place.source.name if asked_at else ""
    try:
        return [
            prefix + each.name
            for each in path.parent.iterdir()
            if each.suffix in SUFFIXES and shown_path(each) != asker
        ]
    except OSError:
        return []
