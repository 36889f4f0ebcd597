"""The limits on states, work and memory, and what to say on reaching one."""

import gc
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

from cupola.check.model import Local
from cupola.diagnostics import Diagnostic, Span, limits
from cupola.diagnostics.wording import series
from cupola.game.setup import Game
from cupola.game.tuning import Tuning
from cupola.graph.packing import Packing
from cupola.graph.tails import Tails
from cupola.runtime.failure import Failure
from cupola.runtime.requests import Request, Site
from cupola.runtime.world import World

Progress = Callable[[int], object]
_STATES_PER_ROLL = 50
_OPERATIONS_PER_STATE = 40
_ITEMS_PER_STATE = 20
_MANY_VALUES = 24
# Memory is reckoned, and not measured, so that a game is refused alike on every machine.
_BYTES_ALLOWED_A_STATE, _BYTES_A_STATE = 1_200, 850
_SHORT_STATE, _BITS_A_BYTE = 1_500, 4  # what is remembered of a longer one takes a byte for so many bits more
_WORTH_COLLECTING = 200_000_000  # bytes
_COMBINED = "It is these together that are too many. Smaller numbers, or fewer turns, vehicles, moves or watches, help."


class TooManyStates(Failure):
    pass


class Outgrown(Exception):
    """A try that was given only a little has used it up."""


class Budget:
    """A state is a place in a script, its live locals, and the fields that matter. Work and memory are allowed in
    proportion to states, so that one option raises all three."""

    def __init__(
        self, world: World, tuning: Tuning, most: int, progress: Progress | None = None, advice: str = ""
    ) -> None:
        self.world = world
        self.tuning = tuning
        self.most = most
        # A single line of play this long is a number that grows without end, and gets there sooner.
        self.most_rolls = max(most, limits.STATES) // _STATES_PER_ROLL
        self.progress = progress
        self.advice = advice or "raise `--max-states`, or estimate it with `cupola simulate` or `compare --trials`"
        self.packing: Packing | None = None
        self.counts: dict[Local, int] = {}  # the slots of the locals that are kept in the state
        self.requests: Callable[[], Iterable[Request]] = tuple  # some of those under way, to say what is large
        self.is_enough: Callable[[int], bool] | None = None  # told of the states so far, by a try that may give up
        self.site: Site | None = None
        self.is_endless = False
        self.tails = Tails(tuning)
        self.earlier = 0  # states in tries that are over
        self.spent = self.released = 0
        self.bytes_kept = 0  # by earlier work that is still in use
        self.bytes_in_memos = self.bytes_abandoned = self._reckoned = 0
        self.start_again()

    @classmethod
    def unlimited(cls, game: Game) -> "Budget":
        return cls(game.world, game.tuning, 1 << 60)

    @property
    def states(self) -> int:
        return self.earlier + self.spent + self.released

    def another(self) -> "Budget":
        """For work that comes after this, while what this paid for is still in use."""
        budget = Budget(self.world, self.tuning, self.most, self.progress, self.advice)
        budget.tails, budget.earlier, budget.bytes_kept = self.tails, self.states, self.bytes
        budget._reckoned = budget.states
        return budget

    @property
    def bytes(self) -> int:
        return self.bytes_kept + self.bytes_in_memos + self.spent * _BYTES_A_STATE

    def collect(self, with_memos: bool = False) -> None:
        """Frees the tries that are over. A graph is full of cycles, and Python's collector is off."""
        if with_memos:
            self.bytes_abandoned, self.bytes_in_memos, self.requests = (
                self.bytes_abandoned + self.bytes_in_memos,
                0,
                tuple,
            )
        if self.bytes_abandoned > _WORTH_COLLECTING:
            self.bytes_abandoned, self.requests = 0, tuple
            gc.collect()

    def start_again(self) -> None:
        self.bytes_abandoned += self.spent * _BYTES_A_STATE
        self.earlier += self.spent + self.released
        self.spent = self.released = self.operations = self.items = 0
        self.next_look = min(self.most, self.tuning.states_per_look // 10)

    def release(self, states: int) -> None:
        """States that are let go still took time, so they count for a part."""
        states = states * 4 // 5
        self.spent -= states
        self.released += states
        self.next_look -= states

    def afford(self, states: int) -> None:
        self.spent += states
        if self.spent > self.next_look:
            self.look()

    def work(self, operations: int, result: Any = None) -> None:
        """Long lists take operations to make, so only then is a request looked through for them."""
        self.operations += operations
        if type(result) is tuple and operations > _OPERATIONS_PER_STATE:
            self.items += _size(result)
        most = max(self.most, limits.STATES)
        if self.items + (self.packing.held if self.packing else 0) > most * _ITEMS_PER_STATE:
            self.refuse(f"its lists and texts are past the limit of {most * _ITEMS_PER_STATE:,} items in all")
        if self.operations > most * _OPERATIONS_PER_STATE:
            cause = "What made it slow: a long loop, list or comprehension, or very long fractions, met in many states."
            self.refuse(f"this is past the limit of {most * _OPERATIONS_PER_STATE:,} operations in all", cause=cause)
        if self.progress and operations > self.tuning.states_per_look:
            self.progress(self.states)

    def look(self) -> None:
        if self.is_enough and not self.is_enough(self.spent + self.released):
            raise Outgrown
        if self.spent > self.most:
            self.refuse(f"this is past the limit of {self.most:,} states")
        excess = max(self.packing.width - _SHORT_STATE, 0) if self.packing else 0
        self.bytes_in_memos += (self.states - self._reckoned) * excess // _BITS_A_BYTE
        self._reckoned = self.states
        if self.bytes > (most := max(self.most, limits.STATES)) * _BYTES_ALLOWED_A_STATE:
            self.refuse(f"this needs more memory than goes with the limit of {most:,} states")
        self.next_look = min(self.most, self.spent + min(self.spent, self.tuning.states_per_look))
        if self.progress:
            self.progress(self.states)

    def refuse_the_endless(self, span: Span | None) -> NoReturn:
        self.is_endless = True
        self.refuse(
            f"this has new states without end, or at least past the limit of {self.most_rolls:,} rolls in a row", span
        )

    def refuse(self, summary: str, span: Span | None = None, cause: str = "") -> NoReturn:
        largest = [each for each in sorted(self._sizes(), key=lambda size: -size[1])[:4] if each[1] > 1]
        sizes = [size for _, size in largest]
        stands_out = bool(sizes) and sizes[0] > max(_MANY_VALUES, 3 * max(sizes[2:], default=0))
        is_one_growing = stands_out and largest[0][0] not in self._bounded()
        notes = [cause] if cause else []
        if is_one_growing or (largest and not cause):
            notes.append(f"What made it large: {series(f'{name} ({size:,} values)' for name, size in largest)}.")
        if is_one_growing:
            notes.append("A cap, such as `min(n, 20)`, keeps a growing number or list from making new states.")
        elif not cause:
            notes.append(_COMBINED if largest else "What made it large is the roll itself.")
        span = span or (self.site.span if self.site else None)
        raise TooManyStates([Diagnostic("too-many-states", span, summary, self.advice, tuple(notes))])

    def _bounded(self) -> Iterator[str]:
        """The fields that hold only entities, members or bools, so that no cap would help."""
        for _, entity, field in self.world.slots():
            is_own_list = field.span and field.type.present.form == "list"
            if field.type.innermost.form in ("kind", "enum", "bool") and not is_own_list:
                yield f"`{entity.full_name}.{field.name}`"

    def _sizes(self) -> Iterator[tuple[str, int]]:
        fields: dict[str, int] = {}
        cells = self.packing.cells if self.packing else {}
        for slot, entity, field in self.world.slots():
            if slot in cells and not cells[slot].is_hidden:
                name = f"`{entity.full_name}.{field.name}`"
                fields[name] = fields.get(name, 1) * len(cells[slot].seen)
        yield from fields.items()
        yield from ((f"`{each.name}`", len(cells[slot].seen)) for each, slot in self.counts.items() if slot in cells)
        values: dict[str, set[object]] = {}
        for site, result, live in self.requests():
            for name, value in zip(site.locals, live, strict=False):
                values.setdefault(name and f"`{name}`", set()).add(value)
            if site.kind == "done":
                values.setdefault("the result of a call", set()).add(result)
        yield from ((name, len(seen)) for name, seen in values.items() if name)


def _size(value: Any) -> int:
    if type(value) is str or (type(value) is tuple and len(value) > _ITEMS_PER_STATE):
        return len(value)
    return sum(map(_size, value)) if type(value) is tuple else 0
