"""Lists, sets and texts. They lie in a heap that is emptied before each play."""

from cupola.backend.wasm.binary import PAGE
from cupola.backend.wasm.library.numbers import add, difference, larger, smaller
from cupola.backend.wasm.library.words import (
    EMPTY,
    FAILED,
    LARGEST,
    LIST,
    LOW_BITS,
    MADE_TEXT,
    MOST_PAGES,
    NONE,
    NOT_KEPT,
    TEXT,
    copy,
    grow,
    inlined,
    item,
    load,
    low,
    machine,
    set_item,
    store,
    trap,
)
from cupola.diagnostics.limits import ITEMS

_MOST_WORK = 10_000_000_000  # in one call from the host, which goes on even if the host is interrupted
_FEW = 64
_MOST_COMPARED = 500  # items, where each is set against every other


@inlined
def spend(operations: int) -> None:
    machine.fuel -= operations
    if machine.fuel < 0:
        trap()


@inlined
def labour(operations: int) -> None:
    """For work that takes time, and no operations of the play."""
    machine.work += operations
    if machine.work > _MOST_WORK:
        trap()


@inlined
def new_list(length: int) -> int:
    address = machine.free
    machine.free = address + 8 + 8 * length
    if machine.free > machine.end:
        make_room()
    store(address, length)
    return LIST | address


def make_room() -> None:
    pages = 16 + (machine.free - machine.end) // PAGE + machine.end // (4 * PAGE)
    if grow(pages) > MOST_PAGES:
        trap()
    machine.end += pages * PAGE


def lasting(word: int) -> int:
    """A copy that outlasts the play, or NOT_KEPT."""
    if word >= MADE_TEXT or is_figure(word):
        return NOT_KEPT
    if not is_list(word) or word & LOW_BITS < machine.heap:
        return word
    made = LIST | machine.lasting
    if machine.lasting + 8 + 8 * load(word) > machine.heap:
        return NOT_KEPT
    machine.lasting += 8 + 8 * load(word)
    store(made, load(word))
    for at in range(load(word)):
        set_item(made, at, lasting(item(word, at)))
        if item(made, at) == NOT_KEPT:
            return NOT_KEPT
    return made


@inlined
def push(buffer: int, word: int) -> int:
    """A buffer has room up to the next power of two, from 8."""
    length = load(buffer)
    if length & (length - 1 | 7) == 0:
        buffer = roomier(buffer)
    set_item(buffer, length, word)
    store(buffer, length + 1)
    return buffer


def roomier(buffer: int) -> int:
    made = new_list(2 * load(buffer) if load(buffer) else 8)
    for at in range(load(buffer)):
        set_item(made, at, item(buffer, at))
    return made


def extend(buffer: int, items: int) -> int:
    for at in range(load(items)):
        buffer = push(buffer, item(items, at))
    return buffer


@inlined
def bulk(items: int) -> int:
    if items != NONE:
        spend(load(items) >> 2)
    return items


@inlined
def kept(items: int) -> int:
    if load(items) > ITEMS:
        trap()
    spend(load(items) >> 2)
    return items


@inlined
def is_list(word: int) -> bool:
    return word & ~LOW_BITS == LIST


@inlined
def is_figure(word: int) -> bool:
    return word < -LARGEST - 1 and word != NONE


def deep_size(items: int) -> int:
    size = load(items)
    for at in range(load(items)):
        if is_list(item(items, at)):
            size += deep_size(item(items, at))
        if size > ITEMS:
            trap()
    return size


def nested(items: int) -> int:
    spend(deep_size(items) >> 2)
    return items


def equal(one: int, other: int) -> bool:
    if one == other:
        return True
    if is_figure(one) and is_figure(other):
        return low(one) == low(other) and equal(LIST | -(one >> 32), LIST | -(other >> 32))
    if one < LIST or other < LIST:
        return False
    if one >= MADE_TEXT or other >= MADE_TEXT:
        trap()
    if one >= TEXT or other >= TEXT or load(one) != load(other):
        return False
    labour(load(one) >> 2)
    for at in range(load(one)):  # noqa: SIM110
        if not equal(item(one, at), item(other, at)):
            return False
    return True


def place_of(word: int, items: int) -> int:
    """From 0, or -1."""
    if load(items) > _FEW:
        labour(load(items) >> 3)
    is_simple = word < LIST and word >= -LARGEST
    for at in range(load(items)):
        if item(items, at) == word or (not is_simple and equal(word, item(items, at))):
            return at
    return -1


@inlined
def among(word: int, items: int) -> bool:
    return place_of(word, items) >= 0


def all_present(items: int) -> int:
    return FAILED if among(NONE, bulk(items)) else items


@inlined
def filled(items: int) -> int:
    return bulk(items) if load(items) else FAILED


@inlined
def first(items: int) -> int:
    return item(items, 0) if load(items) else NONE


def index(items: int, position: int) -> int:
    return item(items, position - 1) if position > 0 and position <= load(items) else FAILED


def any_of(items: int) -> bool:
    return among(1, items)


def all_of(items: int) -> bool:
    return not among(0, items)


def total(numbers: int) -> int:
    spend(load(numbers))
    so_far = 0
    for at in range(load(numbers)):
        so_far = add(so_far, item(numbers, at))
    return so_far


def min_of(numbers: int) -> int:
    best = item(numbers, 0)
    for at in range(load(numbers)):
        best = smaller(best, item(numbers, at))
    return best


def max_of(numbers: int) -> int:
    best = item(numbers, 0)
    for at in range(load(numbers)):
        best = larger(best, item(numbers, at))
    return best


@inlined
def range_size(low: int, high: int) -> int:
    if high - low >= ITEMS:
        trap()
    return turns(low, high)


@inlined
def turns(first: int, last: int) -> int:
    return last - first + 1 if last >= first else 0


def between(low: int, high: int) -> int:
    numbers = new_list(range_size(low, high))
    for at in range(load(numbers)):
        set_item(numbers, at, low + at)
    return numbers


@inlined
def each_member(word: int, count: int) -> int:
    figures = new_list(count)
    for at in range(count):
        set_item(figures, at, word)
    return figures


def joined(left: int, right: int) -> int:
    """Always a new list."""
    both = new_list(load(left) + load(right))
    for at in range(load(left)):
        set_item(both, at, item(left, at))
    for at in range(load(right)):
        set_item(both, load(left) + at, item(right, at))
    return both


def join(left: int, right: int) -> int:
    return kept(joined(left, right))


def appended(items: int, word: int) -> int:
    return joined(items, each_member(word, 1))


def replace(items: int, position: int, word: int) -> int:
    if index(items, position) == FAILED:
        return FAILED
    changed = kept(joined(items, EMPTY))
    set_item(changed, position - 1, word)
    return changed


def less_one(items: int, word: int) -> int:
    at = place_of(word, bulk(items))
    if at < 0:
        return items
    rest = joined(items, EMPTY)
    copy(rest + 8 + 8 * at, rest + 16 + 8 * at, 8 * (load(items) - at - 1))
    store(rest, load(items) - 1)
    return rest


def minus(left: int, right: int) -> int:
    """Python has to judge an item that goes twice."""
    rest = EMPTY
    if load(bulk(left)) * load(bulk(right)) > _MOST_COMPARED * _MOST_COMPARED:
        trap()
    for at in range(load(left)):
        if not among(item(left, at), right):
            rest = push(rest, item(left, at))
        elif place_of(item(left, at), left) != at:
            trap()
    return rest


def distinct(items: int) -> int:
    is_rising = True
    for at in range(load(items)):
        is_rising &= item(items, at) < LIST and item(items, at) > (item(items, at - 1) if at else -LARGEST)
    if is_rising:
        return items
    if load(items) > _MOST_COMPARED * 4:
        trap()
    found = EMPTY
    for at in range(load(items)):
        if not among(item(items, at), found):
            found = push(found, item(items, at))
    return found


def default_first(values: int, default: int, is_sure: int) -> int:
    at = place_of(default, values)
    if at < 0 and not is_sure:
        return values
    ordered = push(EMPTY, default)
    for other in range(load(values)):
        if other != at:
            ordered = push(ordered, item(values, other))
    return ordered


def sort(numbers: int, sign: int) -> int:
    """In place, by Shell's method: rising if `sign` is 1, and falling if it is -1."""
    gap = load(numbers)
    while gap > 1:
        gap = gap // 3 if gap > 8 else 1
        for start in range(gap, load(numbers)):
            number = item(numbers, start)
            at = start
            while at >= gap and sign * difference(item(numbers, at - gap), number) > 0:
                set_item(numbers, at, item(numbers, at - gap))
                at -= gap
            set_item(numbers, at, number)
    return numbers


def end_of(numbers: int, how_many: int, sign: int) -> int:
    spend(load(numbers))
    if how_many < 0:
        return FAILED
    ordered = sort(joined(numbers, EMPTY), sign)
    store(ordered, how_many if how_many < load(numbers) else load(numbers))
    return ordered


def highest(numbers: int, how_many: int) -> int:
    return end_of(numbers, how_many, -1)


def lowest(numbers: int, how_many: int) -> int:
    return end_of(numbers, how_many, 1)


def texts_in_order(items: int) -> int:
    for at in range(load(items)):
        if item(items, at) >= MADE_TEXT:
            trap()
    found = EMPTY
    for at in range(load(machine.texts)):
        if among(item(machine.texts, at), items):
            found = push(found, item(machine.texts, at))
    return kept(found)


def union(left: int, right: int) -> int:
    """Only written texts, numbers, and what is held as one, have an order here."""
    items = joined(left, right)
    if load(items) and item(items, 0) >= TEXT:
        return texts_in_order(items)
    for at in range(load(items)):
        if item(items, at) >= LIST or item(items, at) < -LARGEST:
            trap()
    sort(items, 1)
    size = 0
    for at in range(load(items)):
        if size == 0 or item(items, at) != item(items, size - 1):
            set_item(items, size, item(items, at))
            size += 1
    store(items, size)
    return kept(items)


def as_set(items: int) -> int:
    return union(items, EMPTY)


def find_number(ends: int, stretches: int, key: int) -> int:
    """As a Finder does."""
    below = 0
    above = load(ends)
    while below < above:
        middle = (below + above) >> 1
        order = difference(item(ends, middle), key)
        if order == 0:
            return item(stretches, 2 * middle + 1)
        if order < 0:
            below = middle + 1
        else:
            above = middle
    return item(stretches, 2 * below)


def find_text(names: int, places: int, key: int) -> int:
    """The first of `places` is for a key that is not among the names."""
    return item(places, place_of(key, names) + 1)


def simple_values(word: int) -> int:
    if word >= MADE_TEXT:
        return item(word, 2)
    if is_figure(word):  # there is no telling how long it is
        trap()
    count = 1
    if is_list(word):
        for at in range(load(word)):
            count += simple_values(item(word, at))
    return count


def text(template: int, values: int) -> int:
    """The host makes the text itself, if it is ever a result."""
    count = simple_values(values)
    if count * machine.text_width > ITEMS:
        trap()
    spend(count * (1 + machine.text_width // 64))
    made = each_member(template, 3)
    set_item(made, 1, values)
    set_item(made, 2, count)
    return MADE_TEXT | made & LOW_BITS
