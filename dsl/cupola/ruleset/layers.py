"""Follows `extends` and `include` to gather rulesets, and puts them in their one order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cupola.diagnostics import Diagnostics, Span, limits
from cupola.ruleset import bundled
from cupola.ruleset.files import Document, Files, names_a_sheet
from cupola.ruleset.nodes import Mapping, Node, Scalar

OWN_RULES = (
    "constants",
    "enums",
    "kinds",
    "presets",
    "rosters",
    "tables",
    "rules",
    "tactics",
    "change",
    "words",
)  # what a game may hold too


class Layer:
    """One ruleset as written: its main file first, then those it includes. Or a game's own rules, over all others."""

    def __init__(self, documents: list[Document], bases: list[Layer]) -> None:
        self.documents = documents
        self.bases = bases
        self.is_game = "game" in documents[0].root
        self.id = "this game" if self.is_game else documents[0].root.text("ruleset")
        self.title = "This game" if self.is_game else documents[0].root.text("title") or self.id
        self.text = documents[0].root.text("text")
        self.path = documents[0].path
        self.ancestors: frozenset[Layer] = frozenset(bases).union(*(base.ancestors for base in bases))

    def __repr__(self) -> str:
        return f"<ruleset {self.id}>"

    @property
    def is_house_rule(self) -> bool:
        return bool(self.bases) and not self.is_game and self.path not in bundled.base_rulesets().values()

    @property
    def no_base(self) -> str:
        """The start of a message about what it cannot change."""
        return "none of this game's rulesets" if self.is_game else f"nothing that `{self.id}` extends"

    def extends(self, other: Layer) -> bool:
        return other in self.ancestors

    def is_unrelated_to(self, other: Layer) -> bool:
        return other is not self and not self.extends(other) and not other.extends(self)

    def entries(self, section: str, changes: bool = False) -> Iterator[tuple[Scalar, Node]]:
        for document in self.documents:
            yield from (document.root.mapping("change") if changes else document.root).mapping(section)

    def mappings(self, section: str, changes: bool = False) -> Iterator[tuple[Scalar, Mapping]]:
        for document in self.documents:
            yield from (document.root.mapping("change") if changes else document.root).mappings(section)


def layer_of(documents: list[Document], bases: list[Layer], files: Files, diagnostics: Diagnostics) -> Layer | None:
    """With the spreadsheets that the documents name. None if one could not be read."""
    layer = Layer(documents, bases)
    if not any(names_a_sheet(document.root) for document in documents):
        return layer
    from cupola.ruleset.spreadsheets.reading import with_sheets

    inherited = [each for base in _in_order(list(layer.ancestors)) for each in base.documents]
    whole = with_sheets(documents, inherited, files, diagnostics)
    return Layer(whole, bases) if whole else None


def gather(paths: Iterable[Path], files: Files, diagnostics: Diagnostics) -> list[Layer] | None:
    """The rulesets at `paths` and all they extend, in ruleset order. None if any could not be read."""
    gatherer = _Gatherer(files, diagnostics)
    for path in paths:
        gatherer.layer(path, None)
    if gatherer.failed:
        return None
    return _in_order([layer for layer in gatherer.layers.values() if layer])


def _in_order(layers: list[Layer]) -> list[Layer]:
    """Always the smallest id whose bases are placed, so that the order of listing never matters."""
    placed: dict[Layer, None] = {}
    waiting = sorted(layers, key=lambda layer: layer.id)
    while waiting:
        ready = next(layer for layer in waiting if all(base in placed for base in layer.bases))
        placed[ready] = None
        waiting.remove(ready)
    return list(placed)


class _Gatherer:
    def __init__(self, files: Files, diagnostics: Diagnostics) -> None:
        self.files = files
        self.diagnostics = diagnostics
        self.layers: dict[Path, Layer | None] = {}
        self.ids: dict[str, Span] = {}
        self.underway: dict[Path, str] = {}
        self.files_read = 0
        self.failed = False

    def layer(self, path: Path | None, asked_at: Span | None) -> Layer | None:
        if path in self.underway:
            ids = list(self.underway.values())[list(self.underway).index(path) :]
            summary = f"rulesets extend each other in a circle: {' extends '.join([*ids, ids[0]])}"
            self.diagnostics.add("circular", asked_at, summary, "move what they share to a base of both")
        elif path is not None and path not in self.layers:
            self.layers[path] = self.load(path, asked_at)
        layer = self.layers.get(path) if path else None
        self.failed |= layer is None
        return layer

    def load(self, path: Path, asked_at: Span | None) -> Layer | None:
        main = self.files.read(path, "ruleset", self.diagnostics) if self.may_read(asked_at) else None
        if main is None:
            return None
        self.claim_id(main)
        self.underway[path] = main.root.text("ruleset")
        bases = [
            self.layer(self.files.locate_ruleset(name.path, path.parent, name.span, self.diagnostics), name.span)
            for name in main.root.scalars("extends")
        ]
        del self.underway[path]
        documents = {path: main}
        self.include(main, path.parent, documents)
        known = [base for base in bases if base]
        # With a part missing, a sheet's headings would only seem unknown.
        return None if self.failed else layer_of(list(documents.values()), known, self.files, self.diagnostics)

    def may_read(self, asked_at: Span | None) -> bool:
        self.files_read += 1
        if self.files_read == limits.FILES + 1:
            self.diagnostics.add("limit", asked_at, f"this is past the limit of {limits.FILES} files")
        return self.files_read <= limits.FILES

    def claim_id(self, main: Document) -> None:
        name = main.root.scalar("ruleset")
        assert name
        if not re.fullmatch(r"[^,/\\\u00ad\u200b\u2060\ufeff]+", name.text):
            summary = "an id has no comma, slash or invisible character"
            self.diagnostics.add("bad-name", name.span, summary, "write it like `my-rule`")
        elif (first := self.ids.setdefault(name.text.strip(), name.span)) is not name.span:
            summary = f"two different files are both the ruleset `{name.text}`"
            related = [(first, "the other one is here")]
            self.diagnostics.add("already-defined", name.span, summary, "rename one", related=related)
            self.failed = True

    def include(self, document: Document, folder: Path, documents: dict[Path, Document]) -> None:
        for name in document.root.scalars("include"):
            included = self.included(name, document, folder, documents)
            if included is None:
                self.failed = True
            else:
                documents[included.path] = included
                self.include(included, folder, documents)

    def included(self, name: Scalar, by: Document, folder: Path, taken: dict[Path, Document]) -> Document | None:
        path: Path | None = self.files.resolve_link(by.path.parent, name.path)
        if path and path.is_relative_to(folder):  # a folder's `ruleset.yaml` may still be a link that leads out
            path = self.files.locate(name.path, by.path.parent, {}, name.span, self.diagnostics)
        if path and not path.is_relative_to(folder):
            summary = f"`{name.text}` is outside this ruleset's folder"
            self.diagnostics.add("outside-folder", name.span, summary, "move it in, or use `extends:`")
            return None
        if path in taken:
            summary = f"`{name.text}` is already part of this ruleset"
            self.diagnostics.add("already-defined", name.span, summary, "include it once")
        elif path and self.may_read(name.span):
            return self.files.read(path, "included file", self.diagnostics)
        return None


def in_force(layers: list[Layer]) -> str:
    """The rulesets in force, without those that a bundled game brings with it."""
    rulesets = [layer for layer in layers if not layer.is_game]
    implied = {base for layer in rulesets if not layer.is_house_rule for base in layer.ancestors}
    named = " + ".join(layer.id for layer in rulesets if layer not in implied)
    return named or ("its own rules" if layers else "no rules")
