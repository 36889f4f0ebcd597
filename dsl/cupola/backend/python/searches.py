"""Keeps what each search of the board has found, for as long as the fields that it can read stay as they are."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from cupola.ir import ops
from cupola.ir.analysis import Summaries
from cupola.runtime.library import Library
from cupola.runtime.world import State

_MOST_KEPT = 20_000


class SearchCache:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.summaries = Summaries()
        self.readers: dict[ops.Function, Callable[[State], Any]] = {}
        self.found: dict[ops.Function, tuple[Any, dict[tuple[Any, ...], tuple[Any, int]]]] = {}

    def result(self, function: ops.Function, search: Callable[..., Any], state: State, *arguments: Any) -> Any:
        """`arguments` start with the depth. It takes as many operations, whether or not it is kept."""
        library, summary = self.library, self.summaries[function]
        if not library.leans:
            return search(state, *arguments)
        if function not in self.readers:
            slots = [slot for slot, _, field in library.world.slots() if field in summary.reads]
            self.readers[function] = itemgetter(*slots) if slots else lambda state: ()
        read = self.readers[function](state)
        if function not in self.found or self.found[function][0] != read or len(self.found[function][1]) > _MOST_KEPT:
            self.found[function] = read, {}
        known, fuel = self.found[function][1], library.fuel
        if arguments in known and known[arguments][1] <= fuel:
            library.fuel -= known[arguments][1]
        else:
            known[arguments] = search(state, *arguments), fuel - library.fuel
        return known[arguments][0]
