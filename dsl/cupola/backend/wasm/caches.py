"""Keeps what a costly pure function has given, until a field that it reads changes: if none can, for every play.

An entry holds when it was made, the result, the operations that it took, and any arguments that its place does not
tell. The operations are spent again at each use.
"""

from collections.abc import Callable, Collection, Sequence
from math import prod
from typing import Any, NamedTuple

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.image import Image
from cupola.backend.wasm.library import lists
from cupola.backend.wasm.library.words import LOW_BITS, NOT_KEPT
from cupola.backend.wasm.subset import GLOBALS
from cupola.check.model import Field
from cupola.check.types import Type
from cupola.ir import ops
from cupola.ir.analysis import Summary

DEEPEST_CACHED = 30  # calls within calls
_MOST_ENTRIES, _MOST_LASTING_ENTRIES, _MOST_BYTES = 1 << 14, 1 << 17, 1 << 26
_NUMBERS_TOLD_APART = 8
_WHEN, _RESULT, _OPERATIONS, _ARGUMENTS = range(0, 32, 8)
_SLOW = {"line", "within", "Search"}  # primitives
_FAIRLY_SLOW = _SLOW | {"toward", "distance", "angle", "divide"}
_FUEL, _CLOCK = GLOBALS["fuel"], GLOBALS["clock"]
_EQUAL, _PLUS, _TIMES = wasm.COMPARISONS["=="], wasm.OPERATORS["+"], wasm.OPERATORS["*"]


class Cache(NamedTuple):
    types: list[Type]  # of the parameters
    table: int
    places: int | None  # a power of two, if some calls have to share a place
    compared: list[int]  # the positions of the arguments that an entry holds
    epoch: int | None  # the address of the time when anything that it reads last changed

    @property
    def now(self) -> bytes:
        return wasm.constant_32(0) + wasm.load(self.epoch) if self.epoch else wasm.constant(1)


class Caches(dict[ops.Function, Cache | None]):
    def __init__(
        self, image: Image, changing: Collection[Field], summary_of: Callable[[ops.Function], Summary]
    ) -> None:
        self.image = image
        self.world = world = image.world
        self.changing = changing
        self.summary_of = summary_of
        self.epochs: dict[frozenset[Field], int] = {}
        ordinals = {place: at for places in world.every.values() for at, place in enumerate(places)}
        self._ordinals = 8 + (image.word(ordinals) & LOW_BITS)

    def __missing__(self, function: ops.Function) -> Cache | None:
        self[function] = self._made_for(function) if function.is_value else None
        return self[function]

    def _made_for(self, function: ops.Function) -> Cache | None:
        summary, types = self.summary_of(function), [each.type for each in function.definition.parameters]
        reads, calls = frozenset(summary.reads).intersection(self.changing), prod(map(self._size, types))
        if reads:  # what is seldom asked twice has to be slow to be worth keeping
            is_worth_it = summary.primitives & _SLOW or (summary.loops and calls <= _MOST_ENTRIES)
        else:
            is_worth_it = summary.primitives & _FAIRLY_SLOW or summary.loops
        is_possible = calls and summary.is_pure and summary.depth <= DEEPEST_CACHED and self.image.end < _MOST_BYTES
        if not (is_worth_it and is_possible):
            return None
        most = _MOST_ENTRIES if reads else _MOST_LASTING_ENTRIES
        compared = [at for at, each in enumerate(types) if calls > most or each.present.is_numeric]
        table = self.image.reserve((_ARGUMENTS + 8 * len(compared)) * min(calls, most))
        return Cache(types, table, most if calls > most else None, compared, self.epoch_of(reads) if reads else None)

    def epoch_of(self, fields: frozenset[Field]) -> int:
        if fields not in self.epochs:
            self.epochs[fields] = self.image.reserve(8)
        return self.epochs[fields]

    def _size(self, type: Type) -> int:
        """How many of its values have places of their own. 0 for one that may lie in the heap."""
        held = type.present
        if held.form == "kind":
            size = len(self.world.every[held.name])
        elif held.form == "enum":
            size = len(self.world.rulebook.enums[held.name].members)
        else:
            return _NUMBERS_TOLD_APART if held.is_numeric else 2 + (type.form == "?") if held.form == "bool" else 0
        return size + (type.form == "?")

    def look_up(self, code: Code, cache: Cache, arguments: Sequence[bytes], spent: int | None, missed: int) -> bytes:
        """Leaves the result, or jumps to `missed`. Gives the code that loads the entry's place."""
        code(wasm.constant(0))
        for argument, type in zip(arguments, cache.types, strict=True):
            size, is_optional = self._size(type), type.form == "?" and not type.present.is_numeric
            code(wasm.constant(size | bool(cache.places)), _TIMES, wasm.constant(size - 1) * is_optional, argument)
            if type.present.is_numeric:
                code(wasm.constant(size - 1), wasm.OPERATORS["&"])
            elif type.present.form == "kind":  # as an i32, `none` is 0
                code(wasm.WRAP, wasm.TIMES_8, wasm.load(self._ordinals))
            code((argument + wasm.constant(0) + wasm.COMPARISONS["<"] + wasm.SELECT) * is_optional, _PLUS)
        code(wasm.constant(cache.places - 1) + wasm.OPERATORS["&"] if cache.places else b"")
        code(wasm.constant(_ARGUMENTS + 8 * len(cache.compared)), _TIMES, wasm.constant(cache.table), _PLUS)
        place = wasm.get(code.kept())
        entry, wanted = place + wasm.WRAP, {_WHEN: cache.now}
        wanted |= {_ARGUMENTS + 8 * at: arguments[position] for at, position in enumerate(cache.compared)}
        for offset, word in wanted.items():
            code(entry, wasm.load(offset), word, wasm.COMPARISONS["!="])
            code.jump_if(missed)
        if spent is not None:
            code(wasm.get(spent), entry, wasm.load(_OPERATIONS), _PLUS, wasm.put(spent))
        code(entry, wasm.load(_RESULT))
        return place

    def filling(self, cache: Cache, uncached: int, index_of: Callable[[Callable[..., Any]], int]) -> Code:
        """Takes what the function does, and then the place of an entry."""
        code = Code(2 + len(cache.types))
        entry = wasm.get(code.parameters - 1) + wasm.WRAP
        code(wasm.get_global(_FUEL))
        before = wasm.get(code.kept())
        code(*map(wasm.get, range(code.parameters - 1)), wasm.call(uncached))
        result = kept = wasm.get(code.kept())
        # What is worked out unheard has not marked the assumed figures that it leans on.
        code(result, wasm.get_global(GLOBALS["marks"]), wasm.constant(self.image.marks), wasm.COMPARISONS["!="])
        code(wasm.only_if(result + wasm.RETURN))
        if not cache.epoch:
            code(result, wasm.call(index_of(lists.lasting)))
            kept = wasm.get(code.kept())
            code(kept, wasm.constant(NOT_KEPT), _EQUAL, wasm.only_if(result + wasm.RETURN))
        code(entry, cache.now, wasm.store(_WHEN), entry, kept, wasm.store(_RESULT))
        code(entry, before, wasm.get_global(_FUEL), wasm.OPERATORS["-"], wasm.store(_OPERATIONS))
        for at, position in enumerate(cache.compared):
            code(entry, wasm.get(1 + position), wasm.store(_ARGUMENTS + 8 * at))
        return code

    def on_change(self, field: Field, old: bytes, new: bytes) -> bytes:
        assert field in self.changing
        stale = [address for reads, address in self.epochs.items() if field in reads]
        return old + new + wasm.COMPARISONS["!="] + wasm.only_if(_renewed(stale)) if stale else b""

    def on_new_play(self) -> bytes:
        return _renewed(list(self.epochs.values()))


def _renewed(epochs: list[int]) -> bytes:
    tick = wasm.get_global(_CLOCK) + wasm.constant(1) + _PLUS + wasm.put_global(_CLOCK)
    return tick + b"".join(wasm.constant_32(0) + wasm.get_global(_CLOCK) + wasm.store(each) for each in epochs)
