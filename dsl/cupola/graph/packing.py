"""A state as one integer.

Each slot that is read has a cell: a flag bit, then the number of its value. Number 0 is the value at set-up, so the
first state is 0. In a state, the flag says that the current call has overwritten the cell, so that its earlier value
no longer counts as read. A set of flags also stands for the cells that something read.

What is only ever written makes no difference to any outcome, and is dropped. With hiding, a cell that is read starts
hidden too: its number is 0, for "unknown", except while a call is being tried with each value that it may have.
"""

from collections.abc import Hashable, Iterable
from typing import Any, Literal

from cupola.game.tuning import Tuning
from cupola.runtime.bounds import amount_added
from cupola.runtime.requests import Unfollowed, Unsettled
from cupola.runtime.world import State, World

Sums = tuple[tuple["Cell", Any], ...]
# Which slots are followed: all; those that are read; those of each field that is read; those that turn out to matter.
Mode = Literal["all", "read", "fields", "relevant"]
UNKNOWN = object()
MOST_TRIED_AT_ONCE = 6  # hidden cells
_MIDDLING, _WIDE, _LOW_BITS = 13, 30, 270
_MOST_HIDDEN_VALUES = 10
_MOST_NOTED_VALUES = 64


class Stale(Exception):
    """Work has rested on something that is no longer so, and has to start again. If `flags` is given, only what
    read those cells is void."""

    def __init__(self, flags: int = -1) -> None:
        self.flags = flags


class Unknown(Unfollowed):
    """What happens may depend on a hidden cell."""

    def __init__(self, cell: "Cell") -> None:
        self.cell = cell
        self.calls = 0  # how many have turned out to depend on it


class Cell(dict[Any, int]):
    """Maps each value that the slot has held to its bits."""

    __slots__ = (
        "bits", "flag", "forks", "is_added_to", "is_hidden", "is_read", "others", "packing", "seen", "shift", "slot",
    )  # fmt: skip
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, packing: "Packing", slot: int, is_hidden: bool) -> None:
        width = _MOST_HIDDEN_VALUES.bit_length() if is_hidden else packing.widths[slot]
        self.packing = packing
        self.slot = slot
        self.is_hidden = is_hidden
        self.is_read = False
        self.is_added_to = False  # without being read, so it may have values that were never worked out
        self.forks = 0
        self.flag = 1 << packing.reserve(1)
        self.shift = packing.reserve(width, is_low=not is_hidden)
        self.bits = ((1 << width) - 1) << self.shift
        self.others = ~self.bits
        self.seen = [UNKNOWN if is_hidden else packing.first[slot]]
        self[self.seen[0]] = 0

    def __missing__(self, value: Any) -> int:
        if self.slot in self.packing.inert:
            return 0
        if (bits := len(self.seen) << self.shift) & self.others:
            raise self.packing.widen(self)
        self[value] = bits
        self.seen.append(value)
        if isinstance(value, Unsettled):
            self.packing.with_pools[self] = None
        elif isinstance(value, tuple | str):
            self.packing.held += len(value)
        return bits

    def value(self, state: int) -> Any:
        return self.seen[(state & self.bits) >> self.shift]


class Packing:
    def __init__(self, world: World, first: State, mode: Mode, tuning: Tuning, is_roomy: bool = False) -> None:
        """A roomy one never has to widen a cell, so its states stay valid."""
        self.tuning = tuning
        self.first = first
        self.mode = mode
        is_for_a_tree = mode in ("fields", "relevant")
        self.widths = [_WIDE if is_roomy else tuning.narrow_cell if is_for_a_tree else _MIDDLING] * len(first)
        # Values are noted for the same field of all entities together, so that each is met with sooner.
        self.sorts: list[Hashable] = list(range(len(first)))
        for slot, entity, field in world.slots():
            self.sorts[slot] = field, slot - world.slot(entity, field)
            if field.type.form == "bool" or field in world.layout.flags:
                self.widths[slot] = 1
            elif not (is_for_a_tree or field.type.present.form in ("int", "enum", "kind")):
                self.widths[slot] = _WIDE
        self.cells: dict[int, Cell] = {}
        self.with_pools: dict[Cell, None] = {}
        self.flags = 0
        self.hidden = 0  # the bits of the hidden cells
        # Short numbers are quicker, so what the states of a tree hold comes below the flags and the hidden cells.
        self.low, self.low_end = 0, _LOW_BITS if is_for_a_tree else 0
        self.width = self.low_end
        self.held = 0  # items and characters in all the values
        self.dropped: set[int] = set()
        self.inert: set[int] = set()  # these keep their first values, since no other would change what happens
        self.read_sorts: set[Hashable] = set()
        self.noted: dict[Hashable, dict[Any, None] | None] = {}  # written while not followed; None if countless
        self._bits: dict[int, int] = {0: 0}
        self._cells_among: dict[int, int] = {}

    def reserve(self, width: int, is_low: bool = False) -> int:
        if is_low and self.low + width <= self.low_end:
            shift, self.low = self.low, self.low + width
        else:
            shift, self.width = self.width, self.width + width
        return shift

    def widen(self, full: Cell) -> Stale:
        for slot in (slot for slot, sort in enumerate(self.sorts) if sort == self.sorts[full.slot]):
            self.widths[slot] = _WIDE
            if slot in self.cells:
                self._add(slot, self.cells[slot].is_hidden)
        return Stale()

    def learn_from(self, other: "Packing") -> None:
        """What an earlier try saw need not be found out again by starting over."""
        self.noted = {sort: None if values is None else dict(values) for sort, values in other.noted.items()}
        for slot in (slot for slot, cell in other.cells.items() if len(cell.seen) >> self.tuning.narrow_cell - 1):
            self.widths[slot] = _WIDE
        self.read_sorts = other.read_sorts | {other.sorts[slot] for slot in other.cells}
        for slot, cell in other.cells.items() if self.mode == "relevant" else ():
            for value in () if cell.is_hidden else cell.seen[1 : _MOST_NOTED_VALUES + 2]:
                self.note(slot, value)

    def for_reading(self, slot: int) -> Cell:
        """The cell for a slot that has had none."""
        if self.mode != "read" or slot in self.dropped:
            self.read_sorts.add(self.sorts[slot])
        return self._add(slot, self.mode == "relevant")

    def for_writing(self, slot: int, value: Any) -> Cell | None:
        """The same, for a slot that is written first. The value is UNKNOWN if something is added to it."""
        if self.mode == "all" or (self.mode != "read" and self.sorts[slot] in self.read_sorts):
            return self._add(slot, self.mode == "relevant")
        self.dropped.add(slot)
        self.note(slot, value)
        return None

    def follow(self, cell: Cell) -> Stale:
        self._add(cell.slot, is_hidden=False)
        return Stale(cell.flag)

    def _add(self, slot: int, is_hidden: bool) -> Cell:
        is_hidden = is_hidden and slot not in self.inert
        self.cells[slot] = cell = Cell(self, slot, is_hidden)
        self._cells_among.clear()
        self.flags |= cell.flag
        self.hidden |= cell.bits if is_hidden else 0
        if slot in self.dropped:
            self.dropped.clear()
            raise Stale
        return cell

    def note(self, slot: int, value: Any) -> None:
        """A slot that is not followed has been given a value."""
        sort = self.sorts[slot]
        values = self.noted.setdefault(sort, {})
        if values is None or value in values:
            return
        values[value] = None
        if len(values) > _MOST_NOTED_VALUES or value is UNKNOWN or isinstance(value, Unsettled):
            self.noted[sort] = None
        alike = (cell for cell in self.cells.values() if cell.is_hidden and self.sorts[cell.slot] == sort)
        misled = [cell for cell in alike if cell.is_read and value != self.first[cell.slot]]
        if misled:
            for cell in misled:
                cell.is_read = False
            raise Stale(sum(cell.flag for cell in misled))

    def values(self, slot: int) -> list[Any] | None:
        """All that a slot may have held, or None if that is not known."""
        if slot in self.inert:
            return None
        if (cell := self.cells.get(slot)) is not None and not cell.is_hidden:
            return None if cell.is_added_to or cell in self.with_pools else cell.seen
        noted = self.noted.get(self.sorts[slot], {})
        return None if noted is None else list({self.first[slot]: None, **noted})

    def hidden_value(self, cell: Cell) -> Any:
        """The value of an unknown cell, if it can have only one."""
        values = self.values(cell.slot)
        if values is None or len(values) > _MOST_HIDDEN_VALUES:
            raise self.follow(cell)
        cell.is_read = True
        if len(values) > 1:
            raise Unknown(cell)
        return values[0]

    def being_tried(self, state: int) -> int:
        """How many hidden cells have a value in it."""
        return self.cells_among(state & self.hidden)

    def cells_among(self, bits: int) -> int:
        if bits not in self._cells_among:
            self._cells_among[bits] = sum(bool(bits & cell.bits) for cell in self.cells.values())
        return self._cells_among[bits]

    def bits(self, flags: int) -> int:
        """The value bits of the flagged cells."""
        if flags not in self._bits:
            self._bits[flags] = sum([cell.bits for cell in self.cells.values() if cell.flag & flags])
        return self._bits[flags]

    def effect(self, before: int, after: int, reads: int) -> tuple[int, int, Sums]:
        """How to get from `before` to `after` in any state that agrees on the cells read:
        the bits to keep, the bits to set, and the amounts to add. `before` has no flags."""
        overwritten = after & self.flags & ~reads
        known = self.bits(reads) | self.bits(overwritten)
        sums: Sums = ()
        if added := (before ^ after) & ~known & ~self.flags:
            cells = (cell for cell in self.cells.values() if cell.bits & added)
            sums = tuple((cell, amount_added(cell.value(before), cell.value(after))) for cell in cells)
        return ~known, after & known | overwritten, sums

    @property
    def followed(self) -> set[int]:
        return {slot for slot, cell in self.cells.items() if not cell.is_hidden} - self.inert

    def varying(self) -> int:
        return sum(len(cell.seen) > 1 for cell in self.cells.values())

    def pack(self, values: Iterable[tuple[int, Any]]) -> int:
        """The first state with these slots written. Raises Stale if work has rested on their not having such values."""
        state = 0
        for slot, value in values:
            if value != self.first[slot] and (cell := self.cells.get(slot) or self.for_writing(slot, value)):
                if cell.is_hidden:
                    self.note(slot, value)
                else:
                    state |= cell[value]
        return state

    def unpack(self, state: int) -> tuple[Any, ...]:
        values = list(self.first)
        for slot, cell in self.cells.items():
            values[slot] = cell.seen[(state & cell.bits) >> cell.shift]
        return tuple(values)


def with_sums(state: int, sums: Sums) -> int:
    for cell, amount in sums:
        state = state & cell.others | cell[cell.seen[(state & cell.bits) >> cell.shift] + amount]
    return state
