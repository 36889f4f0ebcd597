"""Keeps what a pure function that loops has given, until a field that it reads changes.

An entry holds when it was made, the result, and the operations that it took. Those are spent again at each use.
"""

from math import prod

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.image import Image
from cupola.backend.wasm.subset import GLOBALS
from cupola.check.model import Field
from cupola.check.types import Type
from cupola.ir import ops
from cupola.ir.analysis import Summary

DEEPEST_CACHED = 30  # calls within calls
_MOST_ENTRIES, _ENTRY_BYTES = 1 << 14, 24
_FUEL, _CLOCK = GLOBALS["fuel"], GLOBALS["clock"]


class Caches:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.world = world = image.world
        self.epochs: dict[frozenset[Field], int] = {}  # the address of the time when any of these last changed
        self._ordinals = {place: at for places in world.every.values() for at, place in enumerate(places)}

    def suits(self, function: ops.Function, summary: Summary) -> bool:
        sizes = [self._size(each.type) for each in function.definition.parameters]
        return (
            summary.is_pure and summary.loops and summary.depth <= DEEPEST_CACHED and 0 < prod(sizes) <= _MOST_ENTRIES
        )

    def _size(self, type: Type) -> int:
        """How many values it has, or 0 if there is no telling."""
        held = type.present
        if held.form == "kind":
            size = len(self.world.every[held.name])
        elif held.form == "enum":
            size = len(self.world.rulebook.enums[held.name].members)
        else:
            size = 2 if held.form == "bool" else 0
        return size and size + 1  # an argument that is not known yet is `none`, whatever its type

    def wrapper(self, function: ops.Function, summary: Summary, uncached: int) -> Code:
        parameters, reads = function.definition.parameters, frozenset(summary.reads)
        if reads not in self.epochs:
            self.epochs[reads] = self.image.reserve(8)
        code, now = Code(1 + len(parameters)), wasm.constant_32(0) + wasm.load(self.epochs[reads])
        table = self.image.reserve(_ENTRY_BYTES * prod(self._size(each.type) for each in parameters))
        code(wasm.constant(0))
        for at, parameter in enumerate(parameters, 1):
            code(wasm.constant(size := self._size(parameter.type)), wasm.OPERATORS["*"], wasm.constant(size - 1))
            if parameter.type.present.form == "kind":  # as an i32, `none` is 0
                code(
                    wasm.get(at), wasm.WRAP, wasm.TIMES_8, wasm.load(8 + (self.image.word(self._ordinals) & 0xFFFFFFFF))
                )
            else:
                code(wasm.get(at))
            code(wasm.get(at), wasm.constant(0), wasm.COMPARISONS["<"], wasm.SELECT, wasm.OPERATORS["+"])
        code(wasm.constant(_ENTRY_BYTES), wasm.OPERATORS["*"])
        entry = wasm.get(code.kept()) + wasm.WRAP
        code(entry, wasm.load(table), now, wasm.COMPARISONS["=="])
        with code.when():
            code(wasm.get_global(_FUEL), entry, wasm.load(table + 16), wasm.OPERATORS["-"], wasm.put_global(_FUEL))
            code(entry, wasm.load(table + 8), wasm.RETURN)
        code(wasm.get_global(_FUEL))
        before = wasm.get(code.kept())
        code(*map(wasm.get, range(1 + len(parameters))), wasm.call(uncached))
        result = wasm.get(code.kept())
        # What is worked out unheard has not marked the assumed figures that it leans on.
        code(wasm.get_global(GLOBALS["marks"]), wasm.constant(self.image.marks), wasm.COMPARISONS["=="])
        with code.when():
            code(entry, now, wasm.store(table), entry, result, wasm.store(table + 8))
            code(entry, before, wasm.get_global(_FUEL), wasm.OPERATORS["-"], wasm.store(table + 16))
        code(result)
        return code

    def on_change(self, field: Field, old: bytes, new: bytes) -> bytes:
        stale = [address for reads, address in self.epochs.items() if field in reads]
        return old + new + wasm.COMPARISONS["!="] + wasm.only_if(_renewed(stale)) if stale else b""

    def on_new_play(self) -> bytes:
        return _renewed(list(self.epochs.values()))


def _renewed(epochs: list[int]) -> bytes:
    tick = wasm.get_global(_CLOCK) + wasm.constant(1) + wasm.OPERATORS["+"] + wasm.put_global(_CLOCK)
    return tick + b"".join(wasm.constant_32(0) + wasm.get_global(_CLOCK) + wasm.store(each) for each in epochs)
