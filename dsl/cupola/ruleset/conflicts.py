"""Rulesets at odds with each other, and the one file that would settle all their conflicts."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cupola.diagnostics import Diagnostic, Diagnostics
from cupola.ruleset import bundled
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Scalar
from cupola.ruleset.versions import Version

_FIX = "use only one of them, or add a ruleset over both that decides"


class Conflicts:
    def __init__(self) -> None:
        self.found: dict[str, Diagnostic] = {}  # one for each thing, however many are at odds over it
        self.layers: dict[Layer, None] = {}
        self.settlement: dict[str, Any] = {}

    def add(self, thing: str, one: Version, other: Version, path: list[str]) -> None:
        """`path` is where under `change:` a ruleset over both would settle it."""
        summary = f"`{other.layer.id}` {_verb(other)} {thing}, and `{one.layer.id}` {_verb(one)} it too"
        related = ((one.name.span, f"`{one.layer.id}` {_verb(one)} it here"),)
        self.layers |= {one.layer: None, other.layer: None}
        if thing in self.found:
            return
        self.found[thing] = Diagnostic("conflict", other.name.span, summary, _FIX, related=related)
        if not (one.node or other.node):
            self.settlement.setdefault("remove", []).append(other.name.text)
            return
        place = self.settlement
        for step in ("change", *path[:-1]):
            if not isinstance(place.get(step), dict):
                place[step] = {}
            place = place[step]
        place.setdefault(path[-1], _choice(one, other))

    def report(self, diagnostics: Diagnostics) -> None:
        if self.found:
            *others, last = sorted(self.found.values(), key=lambda found: found.position)
            lines = ["ruleset: both", f"extends: [{', '.join(map(_reference, self.layers))}]", *_lines(self.settlement)]
            how = (
                f"To settle {'all of these' if others else 'it'}, save this as both.yaml, and use that in their place:"
            )
            diagnostics.extend([*others, replace(last, notes=(how, *(f"  {line}" for line in lines)))])


def _choice(one: Version, other: Version) -> str:
    """One side's value, ready to use, if it fits on a line."""
    texts = [
        each.node.span.text for each in (other, one) if isinstance(each.node, Scalar) and not each.node.snippet.style
    ]
    if len(texts) == 2 and "\n" not in "".join(texts):
        return f"{texts[0]}  # as in {other.layer.id}; {one.layer.id} has {texts[1]}"
    return "...  # copy the one you want here"


def _lines(part: dict[str, Any]) -> Iterator[str]:
    for key, value in part.items():
        if isinstance(value, dict):
            yield f"{key}:"
            yield from (f"  {line}" for line in _lines(value))
        else:
            yield f"{key}: [{', '.join(value)}]" if isinstance(value, list) else f"{key}: {value}"


def _verb(version: Version) -> str:
    return "removes" if version.node is None else "changes" if version.previous else "defines"


def _reference(layer: Layer) -> str:
    """How a file in the current folder would name the ruleset."""
    name = layer.documents[0].source.name
    return bundled.id_of(layer.path) or (name if Path(name).is_absolute() else f"./{name}")
