"""The primitives of the intermediate form, in Python. What they do here is what they mean."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import inf
from typing import Any, NoReturn, TypeVar, cast

from cupola.check.dice_styles import Style, Throw
from cupola.check.types import Type
from cupola.diagnostics import Diagnostic, Span, limits
from cupola.diagnostics.wording import plural
from cupola.runtime.bounds import Bounds, Undecided, among, in_order, known, same
from cupola.runtime.dice import Dice, ListedDice, Purpose, kept, number_on, numbers_rolled, thrown
from cupola.runtime.failure import Failure, fail
from cupola.runtime.figures import Figure, Term, added, multiplied, parts_of
from cupola.runtime.requests import Unfollowed, Unsettled, View
from cupola.runtime.trace import Listener, Probe
from cupola.runtime.world import World, quoted

T = TypeVar("T")
Items = TypeVar("Items", bound=Collection[Any])
Number = int | Fraction

MOST_FOR_A_LISTING = 200  # operations that count against the play
_WORD = 1 << 62
_ITEMS_PER_OPERATION = 4  # going through a collection in one go is that much cheaper than a loop


def _ignore(probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
    pass


class Library:
    __slots__ = ("deepest", "dice", "fuel", "leans", "listener", "notes", "world")

    def __init__(self, world: World) -> None:
        self.world = world
        self.fuel = world.operations
        self.deepest = 0  # the most calls within calls so far
        self.dice: Dice = ListedDice(())
        self.listener: Listener = _ignore
        self.leans = True  # False inside an `always`, which decides no outcome
        self.notes: dict[str, None] = {}

    # Limits

    def metered(self, span: Span | None, depth: int) -> None:
        """Called when the operations have run out, or a call is deeper than any before it."""
        if depth > limits.CALL_DEPTH:
            summary = f"this is past the limit of calls {limits.CALL_DEPTH} deep"
            fail("limit", span, summary, "look for something that calls itself with no way to stop")
        self.deepest = max(depth, self.deepest)
        if self.fuel < 0:
            raise out_of_operations(span, self.world.operations)

    def spend(self, operations: int, span: Span | None) -> None:
        self.fuel -= operations
        if self.fuel < 0:
            raise out_of_operations(span, self.world.operations)

    def walk(self, items: Items, each: int, span: Span) -> Items:
        self.fuel -= len(items) * each
        if self.fuel < 0:
            raise out_of_operations(span, self.world.operations)
        return items

    def bulk(self, items: Items, span: Span | None) -> Items:
        if items and len(items) > _ITEMS_PER_OPERATION:
            self.spend(len(items) // _ITEMS_PER_OPERATION, span)
        return items

    def fit(self, number: Number, span: Span) -> Number:
        if type(number) is int and -_WORD < number < _WORD:
            return number
        if not (-_WORD < number.numerator < _WORD and number.denominator < _WORD):
            bits = max(number.numerator.bit_length(), number.denominator.bit_length())
            if bits > limits.NUMBER_BITS:
                fail("limit", span, f"this number is past the limit of {limits.NUMBER_BITS:,} bits")
            self.spend(bits // (128 if number.denominator == 1 else 4), span)
        return number

    def kept(self, items: Sequence[T], span: Span | None) -> tuple[T, ...]:
        if len(items) > limits.ITEMS:
            _too_many_items(span)
        return tuple(self.bulk(items, span))

    def nested(self, items: tuple[Any, ...], span: Span) -> tuple[Any, ...]:
        """A list of lists is held to the limit as a whole."""
        waiting, size = [items], len(items)
        for inner in waiting:
            for item in inner:
                if isinstance(item, tuple):
                    waiting.append(item)
                    size += len(item)
                elif isinstance(item, Unsettled):
                    item.settle()
            if size > limits.ITEMS:
                _too_many_items(span)
        self.spend(size // _ITEMS_PER_OPERATION, span)
        return items

    # Values

    def present(self, value: T | None, span: Span) -> T:
        if value is None:
            fail("none-used", span, f"`{span.words}` is `none` here", f"test `{span.words} != none` first")
        return value

    def all_present(self, items: tuple[T | None, ...], span: Span) -> tuple[T | None, ...]:
        if None in self.bulk(items, span):
            fail("none-used", span, f"`{span.words}` holds `none` here", "leave it out with `if x != none`")
        return items

    def divide(self, left: Number, right: Number, span: Span) -> Number:
        if type(left) is Bounds or type(right) is Bounds:  # type: ignore[comparison-overlap]
            return left * Fraction(1, _not_zero(known(right), span))
        quotient = Fraction(left, _not_zero(right, span))
        return self.fit(quotient.numerator if quotient.denominator == 1 else quotient, span)

    def remainder(self, left: Number, right: Number, span: Span) -> Number:
        return self.fit(left % _not_zero(right, span), span)

    def round(self, number: Number | Bounds, span: Span) -> Any:
        """Halves go away from zero."""
        if isinstance(number, Bounds):
            return number.through(lambda end: self.round(end, span))
        nearest = (2 * max(number, -number) + 1) // 2
        return nearest if number >= 0 else -nearest

    def shift(self, member: int, steps: int, last: int, span: Span) -> int:
        """The far end of an exploding die settles the comparisons; as an index it would be rolled further."""
        return last if steps >= last - member else 0 if steps <= -member else range(last)[member + steps]

    def total(self, numbers: Sequence[Number], span: Span) -> Number:
        return self.fit(sum(self.bulk(numbers, span)), span)

    def total_of_fractions(self, numbers: Sequence[Number], span: Span) -> Number:
        return self.added_up(self.walk(numbers, 1, span), span)

    def added_up(self, numbers: Sequence[Number], span: Span) -> Number:
        """Fractions can grow at every step."""
        total: Number = 0
        for number in numbers:
            total = self.fit(total + number, span)
        return total

    def filled(self, items: Items, span: Span) -> Items:
        if not items:
            fail("bad-value", span, f"`{span.words}` has nothing to choose from here", "test `count(...) > 0` first")
        return self.bulk(items, span)

    def one_of(self, items: Items, span: Span) -> Items:
        """As `filled`, for items that have been paid for."""
        return items or self.filled(items, span)

    def stocked(self, deck: Items, span: Span) -> Items:
        if not deck:
            fail("bad-value", span, f"`{span.words}` has nothing left to draw", "refill it first, `if count(...) == 0`")
        return self.bulk(deck, span)

    def first(self, items: Sequence[T]) -> T | None:
        return items[0] if items else None

    def highest(self, numbers: Sequence[Number], how_many: int, span: Span) -> tuple[Number, ...]:
        return tuple(in_order(self.walk(numbers, 1, span), reverse=True)[: self.times(how_many, span)])

    def lowest(self, numbers: Sequence[Number], how_many: int, span: Span) -> tuple[Number, ...]:
        return tuple(in_order(self.walk(numbers, 1, span), reverse=False)[: self.times(how_many, span)])

    def times(self, count: int, span: Span) -> int:
        if count < 0:
            fail("bad-value", span, f"`{span.words}` is given {count}, and needs 0 or more", "use `max(n, 0)`")
        return min(count, limits.OPERATIONS + 1)

    def between(self, low: int, high: int, span: Span) -> range:
        if high - low >= limits.ITEMS:
            _too_many_items(span)
        return range(low, high + 1)

    def onward(self, items: Sequence[T], index: int) -> tuple[Sequence[T], int]:
        """A loop's place after one more turn. Forgetting the items behind lets more states merge."""
        return (items[1:], 0) if len(items) <= limits.DICE else (items, index + 1)

    def index(self, items: Sequence[T], position: int, span: Span) -> T:
        if not 0 < position <= len(items):
            summary = f"`{span.words}` asks for item {position} of a list of {plural(len(items), 'item')}"
            fail("bad-value", span, summary, "lists count from 1" if position < 1 else "test `count(...)` first")
        return items[position - 1]

    def replace(self, items: tuple[T, ...], position: int, item: T, span: Span) -> tuple[T, ...]:
        self.index(items, position, span)
        return self.kept((*items[: position - 1], item, *items[position:]), span)

    def appended(self, items: tuple[T, ...], item: T, span: Span) -> tuple[T, ...]:
        if len(items) == limits.ITEMS:
            _too_many_items(span)
        return (*items, item)

    def distinct(self, items: Iterable[T]) -> tuple[T, ...]:
        return tuple(dict.fromkeys(items))

    def default_first(self, values: Sequence[T], default: T, is_sure: bool) -> Sequence[T]:
        """`is_sure` if the default need not be among the values."""
        return (default, *[each for each in values if each != default]) if is_sure or default in values else values

    def join(self, left: tuple[T, ...], right: tuple[T, ...], span: Span | None = None) -> tuple[T, ...]:
        return self.kept(left + right, span)

    def minus(self, left: tuple[T, ...], right: tuple[T, ...], type: Type, span: Span) -> tuple[T, ...]:
        gone = set(self.bulk(right, span))
        kept = tuple([item for item in self.bulk(left, span) if item not in gone])
        if type.form == "list" and len(left) - len(kept) > len(gone.intersection(left)):
            twin = next(item for item, copies in Counter(left).items() if copies > 1 and item in gone)
            shown = self.world.item(twin, type.item) if not isinstance(twin, str) else quoted(twin)
            summary = f"the list holds {shown} more than once, so it is unclear whether this takes one or all"
            fix = f"for one, write `without(LIST, {shown})`; for all, `[x for x in LIST if x != {shown}]`"
            fail("bad-value", span, summary, fix)
        return kept

    def less_one(self, items: tuple[T, ...], item: T, span: Span) -> tuple[T, ...]:
        if isinstance(item, Unsettled):
            item.settle()
        at = items.index(item) if item in self.bulk(items, span) else len(items)
        return items[:at] + items[at + 1 :]

    def as_set(self, items: Iterable[Any], span: Span | None) -> tuple[Any, ...]:
        return self.kept(sorted(set(items)), span)

    def union(self, left: tuple[T, ...], right: tuple[T, ...], span: Span | None = None) -> tuple[T, ...]:
        return self.as_set(left + right, span)

    def text(self, types: tuple[Type, ...], values: tuple[Any, ...], span: Span | None) -> str:
        text = ""
        for value, type in zip(values, types, strict=True):
            if isinstance(value, Unsettled):
                value.settle()
            if isinstance(value, tuple) and not type.present.key:
                text += ", ".join(self._shown(item, type.present.item, span) for item in value) or "nothing"
            else:
                text += self._shown(value, type, span)
            if len(text) > limits.ITEMS:
                fail("limit", span, f"this text is past the limit of {limits.ITEMS:,} characters")
        return text

    def _shown(self, value: Any, type: Type, span: Span | None) -> str:
        if isinstance(value, tuple) and not type.present.key:
            return f"[{', '.join(self._shown(item, type.present.item, span) for item in value)}]"
        shown = self.world.show(value, type)
        self.spend(1 + len(shown) // 64, span)
        return shown

    # Fields

    def add(self, state: Any, slot: int, amount: Number, span: Span) -> None:
        """Add to a field. A state that notes what is read can add a small amount without reading it."""
        if type(amount) is not int or not -_WORD < amount < _WORD:
            state[slot] = self.fit(state[slot] + amount, span)
        elif type(state) is list or slot in state:
            state[slot] += amount
        else:
            state.add(slot, amount)

    # Dice

    def rollable(self, count: int, sides: int, style: Style, span: Span) -> Throw:
        if count * style.digits > limits.DICE:
            fail(
                "limit", span, f"this rolls {count * style.digits:,} dice, past the limit of {limits.DICE:,} in a roll"
            )
        if count < 0 or sides < 1:
            fail("bad-value", span, f"{count} dice of {sides} sides cannot be rolled", "use `max(n, 0)` for the count")
        if style.explodes and sides == 1:
            fail("bad-value", span, "a die with one side would explode for ever", "use `max(n, 2)` for the sides")
        self.fuel -= count
        if self.fuel < 0:
            raise out_of_operations(span, self.world.operations)
        return count, sides, style

    def unrolled(self, throw: Throw) -> Figure | int:
        return Figure(((1, throw),), 0) if throw[0] else 0

    def figure(self, left: Figure | int, operator: str, right: Figure | int, span: Span) -> Figure | int:
        left, right = known(left), known(right)
        if operator == "*":
            result = multiplied(left, right) if isinstance(right, int) else multiplied(right, left)
        else:
            result = added(left, right if operator == "+" else multiplied(right, -1))
        terms, bonus = parts_of(result)
        if sum(count * style.digits for _, (count, _, style) in terms) > limits.DICE:
            fail("limit", span, f"this is past the limit of {limits.DICE:,} dice in a roll")
        for number in self.walk([bonus, *(times for times, _ in terms)], 1, span):
            self.fit(number, span)
        return result

    def terms(self, figure: Figure | int, span: Span) -> tuple[Term, ...]:
        terms = parts_of(figure)[0]
        self.spend(sum(throw[0] for _, throw in terms), span)
        return terms

    def bonus(self, figure: Figure | int) -> int:
        return parts_of(figure)[1]

    def roll(self, throw: Throw, purpose: Purpose, probe: Probe | None, depth: int) -> list[int]:
        if not probe:
            return numbers_rolled(self.dice, throw, purpose)
        dice, style = thrown(self.dice, throw, purpose), throw[2]
        self.listener(probe, depth, (*throw, dice))
        return kept([number_on(die, style) for die in dice], style)

    def roll_total(self, throw: Throw, purpose: Purpose, probe: Probe | None, depth: int) -> int:
        return sum(self.roll(throw, purpose, probe, depth))

    def roll_pool(self, throw: Throw, purpose: Purpose, probe: Probe | None, depth: int) -> tuple[int, ...]:
        return tuple(sorted(self.roll(throw, purpose, probe, depth), reverse=True))

    def choosing(self, purpose: Purpose, items: Sequence[Any], type: Type) -> Purpose:
        return Purpose(purpose.span, purpose.rule, tuple(self.world.show(item, type) for item in items))

    # Pools, which a solver may not have settled

    def picks(self, count: int, items: Sequence[T], span: Span) -> tuple[int, tuple[T, ...]]:
        return count, tuple(self.filled(items, span) if count else ())

    def mapped(self, items: Any, each: Callable[[Any], tuple[T, ...]], weight: int, span: Span) -> Any:
        """A comprehension. `each` gives the item that it makes of one, or none."""
        if not isinstance(items, Unsettled):
            return tuple([made for item in self.walk(items, weight, span) for made in each(item)])
        fuel, most = self.fuel, 0

        def metered(item: Any) -> tuple[T, ...]:
            nonlocal most
            self.fuel = fuel
            made = each(item)
            most = max(most, fuel - self.fuel)
            return made

        try:
            made = items.mapped(metered)
        except Failure as failure:  # perhaps on a face that is never rolled
            if isinstance(failure, Undecided) and failure.short_by < inf:
                raise
            items.settle()
        self.fuel = fuel
        self.spend(items.most() * (weight + most), span)
        return made

    def among_pool(self, item: Any, items: Any, span: Span) -> bool:
        if isinstance(items, Unsettled):
            return any(self.bulk(self.asked(items.mapped(lambda each: (same(item, each),)), "any"), span))
        return among(item, self.bulk(items, span))

    def asked(self, items: Any, question: str, detail: Any = None) -> Any:
        return items.asked(question, detail) if isinstance(items, Unsettled) else items

    # Players

    def player_of(self, who: int) -> int | None:
        player = self.world.players.get(who)
        return player.value if player else None

    def allied(self, one: int, other: int) -> bool:
        player = self.world.players.get(one)
        return player is not None and player is self.world.players.get(other)

    def note(self, text: str) -> None:
        self.notes[text] = None

    # Calls, in each manner that needs more than a call. `work` takes a state and a depth, and then the arguments.

    def memoized(self, work: Callable[..., T], state: Any, depth: int, *arguments: Any) -> T:
        if self.leans and type(state) is not list and isinstance(state, View):
            return state.recall(work, depth, *arguments)
        return work(state, depth, *arguments)

    def isolated(self, work: Callable[..., T], state: Any, depth: int, *arguments: Any) -> T:
        try:
            return work(state, depth, *arguments)
        except Unfollowed:  # asked by itself, it may not depend on that slot after all
            return cast(View, state).recall(work, depth, *arguments)

    def without_noting_assumptions(self, work: Callable[..., T], state: Any, depth: int, *arguments: Any) -> T:
        leans, self.leans = self.leans, False
        try:
            return work(state, depth, *arguments)
        finally:
            self.leans = leans

    def explaining(self, work: Callable[..., T], state: Any, depth: int, *arguments: Any) -> T:
        fuel = self.fuel
        try:
            return self.without_noting_assumptions(work, state, depth, *arguments)
        finally:
            self.fuel = fuel

    def caught(self, failure: Failure, earlier: Failure | None = None) -> Failure:
        """Nothing gets round a limit."""
        if failure.code == "limit":
            raise failure
        return earlier or failure

    # Tracing

    @contextmanager
    def unheard(self) -> Iterator[None]:
        """For work that is no part of any play. Nothing of it is remembered, since then it would never be heard."""
        listener, leans, self.listener, self.leans = self.listener, self.leans, _ignore, False
        try:
            yield
        finally:
            self.listener, self.leans = listener, leans

    def emit(self, probe: Probe, depth: int, *values: Any) -> None:
        self.listener(probe, depth, values)

    def noted(self, probe: Probe, depth: int, value: T) -> T:
        self.listener(probe, depth, (value,))
        return value

    def note_assumed(self, probe: Probe, depth: int, assumptions: frozenset[str], value: T) -> T:
        if self.leans:
            self.listener(probe, depth, (assumptions,))
        return value

    def note_assumed_slot(self, probe: Probe, depth: int, slot: int) -> int:
        if self.leans and slot in self.world.assumed:
            self.listener(probe, depth, (self.world.assumed[slot],))
        return slot


def out_of_operations(span: Span | None, most: int = limits.OPERATIONS) -> Failure:
    summary = f"this play is past the limit of {most:,} operations"
    return Failure([Diagnostic("limit", span, summary, "look for a loop with no way to stop")])


def _not_zero(divisor: Number, span: Span) -> Number:
    if not divisor:
        fail("bad-value", span, f"`{span.words}` divides by zero here", "test for 0 first")
    return divisor


def _too_many_items(span: Span | None) -> NoReturn:
    fail("limit", span, f"this is past the limit of {limits.ITEMS:,} items in a collection")
