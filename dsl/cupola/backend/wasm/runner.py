"""Plays a game's trials as WebAssembly, and reads back how they ended."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cupola.backend.wasm.assembler import Assembler
from cupola.backend.wasm.image import Reader, TooLarge, with_bools
from cupola.backend.wasm.instance import Trap, Unavailable, instantiate
from cupola.backend.wasm.library import words
from cupola.backend.wasm.policies import Policies
from cupola.check.model import Field
from cupola.check.types import Type
from cupola.ir import ops
from cupola.runtime.decisions import uncontrolled_note
from cupola.runtime.library import Library
from cupola.runtime.trace import Probe
from cupola.runtime.world import State

_ASSUMED = Probe("assumed", None, None, None)


class Runner:
    """`script` gives a list of results, of these `types`. Raises Unavailable if the game cannot be run like this."""

    def __init__(
        self, policies: Policies, script: ops.Function, state: State, changing: set[Field], types: Sequence[Type]
    ) -> None:
        try:
            assembler = Assembler(policies, script, state, changing)
            self.instance = instantiate(assembler.assembled())
        except TooLarge as error:
            raise Unavailable from error
        self.image, self.reader, self.types = assembler.image, Reader(assembler.image), types
        self.counters = assembler.counters
        self._marks = b""  # as last reported

    def play(self, key: int, trials: range, counts: Counter[tuple[Any, ...]]) -> tuple[int, bool]:
        """Adds a moment's trials to `counts`. Gives the first that is left, and whether it has given that one up."""
        order = array("Q", [key, self.image.world.operations, trials.start, trials.stop])
        self.instance.write(words.KEY, order.tobytes())
        try:
            self.instance.run()
            has_trapped = False
        except Trap:
            has_trapped = True
        following, _, size = array("q", self.instance.read(words.TRIAL, 24))
        if size:
            written = iter(array("q", self.instance.read(words.TALLY, size)))
            for count in written:
                next(written)
                counts[tuple(map(with_bools, self.reader.value(written), self.types))] += count
        return following, has_trapped

    def report(self, library: Library) -> None:
        """Passes on its plays' notes, assumed figures and probes. A probe comes with no depth and no values."""
        image, world = self.image, self.image.world
        known, self._marks = self._marks, (marks := self.instance.read(image.marks, image.marks_size))
        if marks == known:
            return
        meanings = [meaning for meaning, at in image.marked.items() if marks[2 * world.size + at]]
        meanings += (names for slot, names in world.assumed.items() if marks[slot])
        meanings += (uncontrolled_note(entity) for place, entity in world.at.items() if marks[world.size + place])
        for meaning in meanings:
            if isinstance(meaning, str):
                library.note(meaning)
            elif isinstance(meaning, Probe):
                library.emit(meaning, 0)
            else:
                library.emit(_ASSUMED, 0, meaning)
