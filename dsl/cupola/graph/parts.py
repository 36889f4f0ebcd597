"""Runs one part of a script, from one request to the next, on a packed state."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, TypeVar, cast

from msgspec import Struct

from cupola.backend.python.machine import Function, Machine
from cupola.diagnostics import limits
from cupola.graph.budget import Budget, TooManyStates
from cupola.graph.memo import Memo
from cupola.graph.packing import MOST_TRIED_AT_ONCE, UNKNOWN, Cell, Packing, Sums, Unknown, with_sums
from cupola.runtime.failure import Failure
from cupola.runtime.requests import View

T = TypeVar("T")
_NEAR = 3  # calls this little deeper than a part are taken as made, which saves noting them
# What a part returns, or the Failure that it raises; the state afterwards; the cells that it read; the operations
# that it took; and how much deeper than itself its calls went.
Ran = tuple[Any, int, int, int, int]


class Window(View):
    """Stands in for the state while a part runs, and notes which slots it reads."""

    __slots__ = ("packing", "parts", "read", "recalled", "state", "sums")
    parts: "Parts"
    recalled: int  # the flags of the cells behind what it has recalled
    packing: Packing
    state: int
    read: dict[int, Any]
    sums: dict[int, Any]

    def __missing__(self, slot: int) -> Any:
        cell = self.packing.cells.get(slot) or self.packing.for_reading(slot)
        value = cell.seen[(self.state & cell.bits) >> cell.shift]
        if value is UNKNOWN:
            value = self.packing.hidden_value(cell)
        self.read[slot] = value
        if slot in self.sums:
            value += self.sums.pop(slot)
        self[slot] = value
        return value

    def add(self, slot: int, amount: Any) -> None:
        if slot in self:
            self[slot] += amount
        else:
            self.sums[slot] = self.sums.get(slot, 0) + amount

    def recall(self, work: Callable[..., T], depth: int, *arguments: Any) -> T:
        machine, state = self.parts.machine, self.close()[0] if self or self.sums else self.state
        fuel, deepest = machine.fuel, machine.deepest
        try:
            result, _, reads, spent, height = self.parts.whatever_is_hidden(work, state, depth, arguments)
        finally:
            machine.fuel, machine.deepest = fuel, deepest
        self.recalled |= reads & ~state
        machine.fuel, machine.deepest = fuel - spent, max(deepest, depth + height)
        if isinstance(result, Failure):
            raise result
        return cast(T, result)

    def close(self) -> tuple[int, int]:
        """The state afterwards, and the flags of the cells that were read."""
        state, reads, read, packing = self.state, self.recalled, self.read, self.packing
        for slot, value in self.items():
            if (cell := packing.cells.get(slot) or packing.for_writing(slot, value)) is None:
                continue
            if cell.is_hidden:
                reads |= cell.flag
                if slot not in read or value is not read[slot]:
                    state = self._hide(cell, value, state)
            elif slot not in read:
                state = state & cell.others | cell[value] | cell.flag
            else:
                reads |= cell.flag
                if value is not read[slot]:
                    state = state & cell.others | cell[value]
        for slot, amount in self.sums.items():
            if slot in self or (cell := packing.cells.get(slot) or packing.for_writing(slot, UNKNOWN)) is None:
                continue
            if cell.is_hidden:
                reads |= cell.flag
                state = self._hide(cell, UNKNOWN, state)
            else:
                cell.is_added_to = True
                state = state & cell.others | cell[cell.seen[(state & cell.bits) >> cell.shift] + amount]
        return state, reads

    def _hide(self, cell: Cell, value: Any, state: int) -> int:
        """A hidden cell keeps a value only while one is being tried for it."""
        self.packing.note(cell.slot, value)
        return state & cell.others | cell[value] if state & cell.bits else state


class _Known(Struct):
    result: Any
    reads: int
    fuel: int
    height: int
    keep: int
    put: int
    sums: Sums


class Parts:
    def __init__(self, machine: Machine, packing: Packing, budget: Budget, remembers: bool) -> None:
        self.machine = machine
        self.packing = packing
        self.budget = budget
        self.remembers = remembers
        self.known: dict[Any, Memo[_Known]] = {}
        self.read_everything: dict[Function, int] = {}  # so there is nothing to gain by remembering them

    def run(self, part: Function, state: int, depth: int, arguments: tuple[Any, ...]) -> Ran:
        window, machine = Window(), self.machine
        window.packing, window.state, window.read, window.sums = self.packing, state, {}, {}
        window.parts, window.recalled = self, 0
        machine.fuel = machine.world.operations
        machine.deepest = depth + _NEAR if depth < limits.CALL_DEPTH - _NEAR else depth - 1
        try:
            result = part(window, depth, *arguments)
        except TooManyStates:  # from a call within this one, and no failure of the play's
            raise
        except Failure as failure:
            result = failure.with_traceback(None)
        fuel = machine.world.operations - machine.fuel
        if fuel > 16:
            self.budget.work(fuel, result)
        state, reads = window.close() if window or window.sums else (state, window.recalled)
        return result, state, reads, fuel, machine.deepest - depth

    def recall(self, part: Function, state: int, depth: int, arguments: tuple[Any, ...]) -> Ran:
        """As `run`, but only once for the same values of what the part reads."""
        memo = self.known.get((part, arguments))
        if memo and (known := memo.find(state)) and depth + known.height <= limits.CALL_DEPTH:
            after = (
                with_sums(state & known.keep | known.put, known.sums) if known.sums else state & known.keep | known.put
            )
            return known.result, after, known.reads, known.fuel, known.height
        packing = self.packing
        flags = state & packing.flags
        result, after, reads, fuel, height = self.run(part, state ^ flags, depth, arguments)
        if reads == packing.flags:
            self.read_everything[part] = reads
        elif self.remembers and not isinstance(result, Failure):
            if memo is None:
                memo = self.known[part, arguments] = Memo()
            effect = packing.effect(state ^ flags, after, reads)
            memo.file(
                state, packing.bits(reads), _Known(result, reads, fuel, height, *effect), packing.tuning.most_masks
            )
        return result, after | flags, reads, fuel, height

    def whatever_is_hidden(
        self, work: Function, state: int, depth: int, arguments: tuple[Any, ...], tried: int = 0
    ) -> Ran:
        """As `recall`, for work that changes nothing. A hidden cell is tried with each value that it may have."""
        try:
            return self.recall(work, state, depth, arguments)
        except Unknown as unknown:
            if tried == MOST_TRIED_AT_ONCE:
                raise
            cell, tries = unknown.cell, []
            for value in self.packing.values(cell.slot) or ():
                tries.append(self.whatever_is_hidden(work, state | cell[value], depth, arguments, tried + 1))
                if tries[-1][0] != tries[0][0] or isinstance(tries[-1][0], Failure):
                    raise
        results, _, read, fuels, heights = zip(*tries, strict=True)
        known = _Known(results[0], reduce(or_, read), max(fuels), max(heights), -1, 0, ())
        if self.remembers:
            memo = self.known.setdefault((work, arguments), Memo())
            memo.file(state, self.packing.bits(known.reads), known, self.packing.tuning.most_masks)
        return known.result, state, known.reads, known.fuel, known.height

    def forget(self, flags: int) -> None:
        for memo in self.known.values():
            memo.keep_only(lambda known: not known.reads & flags)
