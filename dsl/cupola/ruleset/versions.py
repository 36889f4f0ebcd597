"""What each ruleset says of one thing."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Node, Scalar


class Version(Struct, eq=False):
    """One ruleset's word on one thing. `node` is None where it is removed."""

    layer: Layer
    name: Scalar
    node: Node | None
    previous: Version | None = None  # what it changed; None where it defines or removes
    place: int = 0

    @property
    def first(self) -> Version:
        return self.previous.first if self.previous else self


def latest(versions: Iterable[Version]) -> list[Version]:
    """The versions that no ruleset over them has replaced."""
    kept: list[Version] = []
    for version in versions:
        kept = [other for other in kept if version.layer.is_unrelated_to(other.layer)] + [version]
    return kept
