"""Puts a game together as one WebAssembly module: its rules, its players, the library, and its first state."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import board, subset
from cupola.backend.wasm.activity import Counters
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.caches import Cache, Caches
from cupola.backend.wasm.emitter import Emitter
from cupola.backend.wasm.image import Image, TooLarge
from cupola.backend.wasm.library import trials, words
from cupola.backend.wasm.policies import Policies
from cupola.check.model import Field
from cupola.check.types import ANY, VOID
from cupola.ir import build, ops
from cupola.ir.analysis import Summaries
from cupola.runtime.world import State

_LARGEST_INLINED = 300  # nodes, with those of whatever is inlined into it
_LASTING_BYTES, _FIRST_HEAP = 1 << 23, 1 << 20


class Assembler:
    """A play changes no fields but those that are `changing`. Raises TooLarge if the first state cannot be held."""

    def __init__(self, policies: Policies, script: ops.Function, state: State, changing: set[Field]) -> None:
        self.policies, offers = policies, policies.offers
        self.module, self.world = offers.module, offers.world
        self.passes = self.module.options.passes
        self.image = Image(self.world, state)
        self.board = board.laid_out(self.image)
        self.counters = Counters(self.image, offers) if self.module.options.counts_activity else None
        self.summaries = Summaries()
        self.caches = Caches(self.image, changing, self.summaries.__getitem__)
        self.state_bytes = 8 * max((slot + 1 for slot, _, field in self.world.slots() if field in changing), default=0)
        lowest = min([0, *self.world.players])
        seated = (self.world.players.get(who) for who in range(lowest, self.world.size))
        self.players = build.given(tuple(each and each.value for each in seated)), lowest  # with the first's place
        self._indices: dict[Hashable, int] = {}
        self._writers: list[Callable[[], Code]] = []
        self._inlined_sizes: dict[ops.Function, int] = {}
        self.taking = self._index("taking", lambda: Code(2))  # written last, when all that is offered is known
        self._index(words.play, partial(self._play, policies.begin(script, self.caches)))
        self._index(words.apply, self._apply)

    def assembled(self, run: Callable[[], None] = trials.run) -> bytes:
        exports = {"run": self.of_library(run)}
        functions: list[Code] = []
        offered = -1
        while len(functions) < len(self._writers) or offered < len(self.image.offered):
            while len(functions) < len(self._writers):
                functions.append(self._writers[len(functions)]())
            offered = len(self.image.offered)
            functions[self.taking] = self._taking()
        texts = self.image.word(tuple(sorted(self.image.texts)))
        self.policies.finish(self.image)
        heap = self.image.end + _LASTING_BYTES
        pages = (heap + _FIRST_HEAP) // wasm.PAGE + 1
        if pages > words.MOST_PAGES // 2:
            raise TooLarge
        first = {
            "end": pages * wasm.PAGE, "lasting": self.image.end, "heap": heap, "first_state": self.image.first_state,
            "state_bytes": self.state_bytes, "real_marks": self.image.marks, "texts": texts,
            "text_width": self.image.text_width(), "activity": self.counters.address if self.counters else 0,
        }  # fmt: skip
        first_globals = [first.get(name, 0) for name in subset.GLOBALS]
        return wasm.module(functions, first_globals, (pages, words.MOST_PAGES), self.image.segments, exports)

    def _index(self, key: Hashable, write: Callable[[], Code]) -> int:
        if key not in self._indices:
            self._indices[key] = len(self._writers)
            self._writers.append(write)
        return self._indices[key]

    def of_library(self, function: Callable[..., Any]) -> int:
        return self._index(function, lambda: subset.compiled(function, self.of_library))

    def of_rules(self, function: ops.Function) -> int:
        return self._index(function, lambda: Emitter(self, function.definition).code)

    def cache_of(self, function: ops.Function) -> Cache | None:
        return self.caches[function] if "caching" in self.passes else None

    def filling(self, function: ops.Function, cache: Cache) -> int:
        return self._index(
            (function, "filling"), partial(self.caches.filling, cache, self.of_rules(function), self.of_library)
        )

    def is_inlined(self, function: ops.Function) -> bool:
        return "inlining" in self.passes and self._inlined_size(function) <= _LARGEST_INLINED

    def _inlined_size(self, function: ops.Function) -> int:
        if function not in self._inlined_sizes:
            summary, self._inlined_sizes[function] = self.summaries[function], _LARGEST_INLINED + 1
            if summary.size <= _LARGEST_INLINED and not self.cache_of(function):
                inner = [self._inlined_size(each.function) for each in summary.calls]
                self._inlined_sizes[function] = summary.size + sum(each for each in inner if each <= _LARGEST_INLINED)
        return self._inlined_sizes[function]

    def _play(self, script: ops.Function) -> Code:
        code = Code(0)
        code(self.caches.on_new_play, wasm.constant(0), wasm.call(self.of_rules(script)))
        return code

    def _apply(self) -> Code:
        code = Code(3)

        def case(function: ops.Function) -> None:
            passed = (wasm.get(1 + at) for at in range(len(function.definition.parameters)))
            code(wasm.constant(0), *passed, wasm.call(self.of_rules(function)), wasm.RETURN)

        if self.policies.applied:
            code(wasm.get(0))
            code.switch([partial(case, each) for each in self.policies.applied])
        code(wasm.UNREACHABLE)
        return code

    def _taking(self) -> Code:
        call, offered = ops.Variable(ANY), self.image.offered
        arguments = [build.item(call, 1)]
        cases: list[ops.Block] = [
            [ops.Evaluate(ops.Call(VOID, self.module.taken(action), arguments))] if action in offered else []
            for action in self.image.actions
        ]
        body: ops.Block = [ops.Switch(build.item(call, 0), cases)] if cases else []
        return Emitter(self, ops.Definition([call], body)).code
