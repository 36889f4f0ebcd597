"""What can be seen of a position without knowing the game: the values of its fields, their items, and its locals."""

from collections.abc import Hashable, Iterator
from typing import Any

from cupola.graph.positions import Position

_KNOTS = 4  # a number with many values is told by where it lies between so many, less one
_MOST_ITEMS = 200


class Features:
    """The samples tell what is usual, which is no feature, and how far each number goes."""

    def __init__(self, samples: list[Position]) -> None:
        self.first = samples[0].state
        values: dict[Hashable, dict[Any, None]] = {}
        for position in dict.fromkeys(samples):
            for key, value in self._facts(position):
                values.setdefault(key, {})[value] = None
        self.usual = {key: next(iter(seen)) for key, seen in values.items() if type(key) is tuple}
        self.ranges = {
            key: (min(seen), max(seen) - min(seen))
            for key, seen in values.items()
            if len(seen) > _KNOTS + 2 and all(type(each) is int for each in seen)
        }

    def of(self, position: Position) -> Iterator[tuple[Hashable, float]]:
        """Each with how strongly it shows."""
        for key, value in self._facts(position):
            if key in self.ranges and type(value) is int:
                lowest, spread = self.ranges[key]
                knot = min(max((value - lowest) * _KNOTS // spread, 0), _KNOTS - 1)
                beyond = min(max((value - lowest) * _KNOTS - knot * spread, -spread), 3 * spread) / spread
                yield (key, "near", knot), 1 - beyond
                yield (key, "near", knot + 1), beyond
            elif key not in self.usual or self.usual[key] != value:
                yield (key, value), 1.0

    def _facts(self, position: Position) -> Iterator[tuple[Hashable, Any]]:
        place, first = position.place, self.first
        facts: list[tuple[Hashable, Any]] = [each for each in enumerate(position.state) if each[1] != first[each[0]]]
        for depth, (site, live) in enumerate((*place.stack.callers, place.request[::2])):
            facts += ((("site", depth), site), *(((site, at), value) for at, value in enumerate(live)))
        facts.append((("who",), place.request[1].who if place.kind == "choice" else None))
        for key, value in facts:
            if type(value) is tuple:
                facts += (((key, at), item) for at, item in enumerate(value[:_MOST_ITEMS]))
            yield key, len(value) if type(value) in (tuple, range) else value
