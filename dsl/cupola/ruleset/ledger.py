"""Who defined, changed or removed each thing, and whether two rulesets are at odds over it."""

from __future__ import annotations

from collections.abc import Iterator

from cupola.diagnostics import Diagnostics
from cupola.ruleset.conflicts import Conflicts
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Node, Scalar
from cupola.ruleset.versions import Version, latest


class Ledger:
    """The versions of all things of one sort, such as constants, in ruleset order."""

    def __init__(self, noun: str, section: str, diagnostics: Diagnostics, conflicts: Conflicts) -> None:
        self.conflicts = conflicts
        self.noun = noun
        self.section = section
        self.diagnostics = diagnostics
        self.versions: dict[str, list[Version]] = {}
        self.places = 0

    def inherited(self, name: str, layer: Layer) -> list[Version]:
        """The versions in force in what `layer` extends."""
        return latest(version for version in self.versions.get(name, ()) if layer.extends(version.layer))

    def current(self, name: str, layer: Layer) -> Version | None:
        return next((version for version in reversed(self.inherited(name, layer)) if version.node), None)

    def names_in_bases(self, layer: Layer) -> list[str]:
        return [name for name in self.versions if self.current(name, layer)]

    def own(self, name: str, layer: Layer) -> Version | None:
        versions = self.versions.get(name)
        return versions[-1] if versions and versions[-1].layer is layer else None

    def define(self, layer: Layer, name: Scalar, node: Node) -> None:
        own = self.own(name.text, layer)
        if own and own.node:
            self.twice(name, own)
        elif not own and (base := self.current(name.text, layer)):
            summary = f"`{base.layer.id}` already has the {self.noun} `{name.text}`"
            fix = f"to change it, move it under `change:`, in `{self.section}:`; or give this one another name"
            related = [(base.name.span, "it is here")]
            self.diagnostics.add("already-defined", name.span, summary, fix, related=related)
        else:
            self.places += 1
            self.record(Version(layer, name, node, place=self.places))

    def to_change(self, layer: Layer, name: Scalar) -> Version | None:
        """The version that `layer` asks to change, or None once the reason has been reported."""
        if own := self.own(name.text, layer):
            self.twice(name, own)
            return None
        if base := self.current(name.text, layer):
            return base
        summary = f"{layer.no_base} has a {self.noun} called `{name.text}`"
        fix = f"if it is new, move it out of `change:` to `{self.section}:`"
        if not layer.bases:
            fix = f"name the ruleset to change under `{'rulesets' if layer.is_game else 'extends'}:`"
        elif removed := self.inherited(name.text, layer):
            summary = f"the {self.noun} `{name.text}` is removed by `{removed[0].layer.id}`"
        self.diagnostics.unknown("not-in-base", name.span, summary, name.text, self.names_in_bases(layer), fix)
        return None

    def change(self, layer: Layer, name: Scalar, node: Node) -> None:
        if base := self.to_change(layer, name):
            self.record(Version(layer, name, node, base, base.place))

    def record(self, version: Version, under: str = "") -> None:
        self.versions.setdefault(under or version.name.text, []).append(version)

    def twice(self, name: Scalar, first: Version) -> None:
        summary = f"`{first.layer.id}` speaks of the {self.noun} `{name.text}` twice"
        related = [(first.name.span, "the other place is here")]
        self.diagnostics.add("already-defined", name.span, summary, "keep one of them", related=related)

    def settled(self) -> Iterator[tuple[str, Version]]:
        """The last word on each thing that still exists, once conflicts have been noted."""
        for name, versions in self.versions.items():
            *rivals, last = latest(versions)
            for rival in rivals:
                self.conflicts.add(f"the {self.noun} `{name}`", rival, last, [self.section, *name.split(".")])
            if kept := next((version for version in (last, *rivals) if version.node), None):
                yield name, kept
