"""A module's memory as it starts: where each thing lies, and Python's values as words and back."""

from array import array
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import astuple

from cupola.backend.wasm.library import words
from cupola.check.dice_styles import Style
from cupola.check.model import Routine
from cupola.check.types import Type
from cupola.runtime.figures import Figure
from cupola.runtime.library import Library
from cupola.runtime.trace import Probe
from cupola.runtime.world import State, World

_MOST_MARKS = 1 << 14


class TooLarge(Exception):
    """No word can hold this value."""


class Image:
    """After the state and its first copy come the marks: a byte for each slot that is leaned on, for each entity that
    has no player, and for each probe, note or set of assumed figures. A second set of marks is never read."""

    def __init__(self, world: World, state: State) -> None:
        self.world = world
        self.first_state = words.STATE + 8 * len(state)
        self.marks = words.STATE + 16 * len(state)
        self.marks_size = 2 * world.size + _MOST_MARKS
        self.end = self.marks
        self.segments: list[tuple[int, bytearray]] = []
        self.marked: dict[Probe | frozenset[str] | str, int] = {}
        self.texts: dict[str, int] = {}
        self.templates: dict[tuple[Type, ...], int] = {}
        self.actions = {action: number for number, action in enumerate(world.rulebook.actions)}
        self.offered: dict[Routine, None] = {}
        self._lists: dict[bytes, int] = {b"": words.EMPTY}
        self.reserve(2 * self.marks_size)
        first = array("q", map(self.word, state)).tobytes()
        self.segments.insert(0, (words.STATE, bytearray(first * 2)))

    def reserve(self, size: int) -> int:
        """So many bytes of zeros."""
        address, self.end = self.end, self.end + size + -size % 8
        return address

    def mark(self, meaning: Probe | frozenset[str] | str) -> int:
        if len(self.marked) == _MOST_MARKS and meaning not in self.marked:
            raise TooLarge
        return 2 * self.world.size + self.marked.setdefault(meaning, len(self.marked))

    def word(self, value: Any) -> int:
        match value:
            case None:
                return words.NONE
            case int():
                if not -words.LARGEST - 1 <= value <= words.LARGEST:
                    raise TooLarge
                return int(value)
            case Fraction():
                if value.denominator > words.LARGEST_DENOMINATOR:
                    raise TooLarge
                over = self.word(value.numerator)
                return over if value.denominator == 1 else value.denominator << 32 | over & words.LOW_BITS
            case str():
                return words.TEXT | self.texts.setdefault(value, len(self.texts))
            case tuple():
                return self._list(array("q", map(self.word, value)).tobytes())
            case dict():  # by entity
                return self.word(tuple(map(value.get, range(max(value, default=-1) + 1))))
            case Style():
                return self.word(astuple(value))
            case Figure():
                return -(self.word(value.terms) & words.LOW_BITS) << 32 | self.word(value.bonus) & words.LOW_BITS
            case Probe():
                return self.mark(value)
            case Routine():
                self.offered[value] = None
                return self.actions[value]
        return 0  # only messages look at anything else

    def _list(self, items: bytes) -> int:
        if items not in self._lists:
            address = self.reserve(8 + len(items))
            if not self.segments or self.segments[-1][0] + len(self.segments[-1][1]) != address:
                self.segments.append((address, bytearray()))
            self.segments[-1][1].extend(array("q", [len(items) // 8]).tobytes() + items)
            self._lists[items] = words.LIST | address
        return self._lists[items]

    def text_width(self) -> int:
        """With room for a separator, and the name of a map's member."""
        enums = self.world.rulebook.enums.values()
        names = [*(each.full_name for each in self.world.entities), *(name for enum in enums for name in enum.names)]
        names += (each.name for each in self.world.players.values())
        return 2 * max(map(len, [*self.texts, *names])) + 30


class Reader:
    """Reads the values that the tally holds."""

    def __init__(self, image: Image) -> None:
        self.library = Library(image.world)
        self.texts = list(image.texts)
        self.templates = list(image.templates)

    def value(self, written: Iterator[int]) -> Any:
        word = next(written)
        sort, rest = word & ~words.LOW_BITS, word & words.LOW_BITS
        low = rest - (rest >> 31 << 32)
        if word < words.LIST:
            return None if word == words.NONE else Fraction(low, word >> 32) if word > words.LARGEST else word
        if sort == words.FIGURE:
            terms = self.value(written)
            return Figure(tuple((times, (count, sides, Style(*style))) for times, (count, sides, style) in terms), low)
        if sort == words.TEXT:
            return self.texts[rest]
        items = tuple([self.value(written) for _ in range(rest)])
        if sort == words.LIST:
            return items
        types, self.library.fuel = self.templates[items[0]], self.library.world.operations
        return self.library.text(types, tuple(map(with_bools, items[1], types)), None)


def with_bools(value: Any, type: Type) -> Any:
    """A word does not tell a bool from a number."""
    if value is None or type.innermost.form != "bool":
        return value
    return tuple(with_bools(each, type.present.item) for each in value) if isinstance(value, tuple) else bool(value)
