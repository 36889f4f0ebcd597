"""Plays a game's trials as WebAssembly, and reads back how they ended."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cupola.backend.wasm.assembler import Assembler
from cupola.backend.wasm.image import Reader, TooLarge, with_bools
from cupola.backend.wasm.instance import Trap, Unavailable, instantiate
from cupola.backend.wasm.library import words
from cupola.check.types import Type
from cupola.ir import ops
from cupola.ir.lower.offers import Offers
from cupola.runtime.decisions import uncontrolled_note
from cupola.runtime.world import State


class Runner:
    """`script` gives a list of results, of these `types`. Raises Unavailable if the game cannot be run like this."""

    def __init__(self, offers: Offers, script: ops.Function, state: State, types: Sequence[Type]) -> None:
        try:
            assembler = Assembler(offers, script, state)
            self.instance = instantiate(assembler.assembled())
        except TooLarge as error:
            raise Unavailable from error
        self.image, self.reader, self.types = assembler.image, Reader(assembler.image), types

    def play(self, key: int, trials: range, counts: Counter[tuple[Any, ...]]) -> tuple[int, bool]:
        """Adds a moment's trials to `counts`. Gives the first that is left, and whether it has given that one up."""
        self.instance.write(words.KEY, array("Q", [key, trials.start, trials.stop]).tobytes())
        try:
            self.instance.call("run")
            has_trapped = False
        except Trap:
            has_trapped = True
        _, following, _, size = array("q", self.instance.read(words.KEY, 32))
        if size:
            written = iter(array("q", self.instance.read(words.TALLY, size)))
            for count in written:
                next(written)
                counts[tuple(map(with_bools, self.reader.value(written), self.types))] += count
            self.instance.call("empty_tally")
        return following, has_trapped

    def findings(self) -> tuple[set[str], list[str]]:
        """The assumed figures that its plays have leaned on, and their notes."""
        image, world = self.image, self.image.world
        marks = self.instance.read(image.marks, image.marks_size)
        meanings = [meaning for meaning, at in image.marked.items() if marks[2 * world.size + at]]
        assumed = [names for slot, names in world.assumed.items() if marks[slot]]
        notes = [uncontrolled_note(entity) for place, entity in world.at.items() if marks[world.size + place]]
        names = set().union(*assumed, *(each for each in meanings if isinstance(each, frozenset)))
        return names, [*notes, *(each for each in meanings if isinstance(each, str))]
