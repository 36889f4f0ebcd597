"""The board's geometry, as in `runtime/board.py`. Each function takes the board first: the list that `board.py` of the
back end lays out."""

from cupola.backend.wasm.library.lists import each_member, labour, place_of, push, sort, spend
from cupola.backend.wasm.library.numbers import add, difference
from cupola.backend.wasm.library.words import EMPTY, NONE, inlined, item, load, low, machine, set_item, store, trap

(
    IS_HEX, COLUMNS, ROWS, CELLS, XS, YS, NEIGHBOURS, DIRECTIONS, STEP_XS, STEP_YS, ORDINALS, SEARCHES, SEARCH_BYTES,
) = range(13)  # fmt: skip
MOST_SEARCHES = 3  # under way at once
_WORK_OF_A_PLACE = 20  # in a search, as operations

# A search is a list of these, and then a record for each place.
_BOARD, _ROUND, _START, _POINTS, _GOAL, _HERE, _ITS_RECORD, _WAITING, _FOUND, SEARCH_WORDS = range(10)
_SEEN_IN, _COST, _STEPS, _BEFORE, _FOLLOWING, _IS_LEFT, RECORD_WORDS = range(7)


@inlined
def at(board: int, x: int, y: int) -> int:
    down = y >> item(board, IS_HEX)
    if x < 1 or x > item(board, COLUMNS) or down < 1 or down > item(board, ROWS):
        return NONE
    return item(item(board, CELLS), (x - 1) * item(board, ROWS) + down - 1)


@inlined
def column(board: int, place: int) -> int:
    return item(item(board, XS), place)


@inlined
def row(board: int, place: int) -> int:
    return item(item(board, YS), place) >> item(board, IS_HEX)


def directions(board: int) -> int:
    return item(board, DIRECTIONS)


@inlined
def next_to(board: int, place: int) -> int:
    return item(item(board, NEIGHBOURS), place)


def distance(board: int, start: int, end: int) -> int:
    across = item(item(board, XS), end) - item(item(board, XS), start)
    down = item(item(board, YS), end) - item(item(board, YS), start)
    across = -across if across < 0 else across
    down = -down if down < 0 else down
    down = across + down >> 1 if item(board, IS_HEX) else down
    return across if across > down else down


def within(board: int, place: int, steps: int) -> int:
    found = EMPTY
    x = column(board, place)
    y = row(board, place)
    for across in range(
        x - steps if x > steps else 1, 1 + (x + steps if x + steps < item(board, COLUMNS) else item(board, COLUMNS))
    ):
        for down in range(
            y - steps if y > steps else 1, 1 + (y + steps if y + steps < item(board, ROWS) else item(board, ROWS))
        ):
            spend(1)
            other = at(board, across, down << item(board, IS_HEX))
            if other != NONE and distance(board, place, other) <= steps:
                found = push(found, other)
    return found


def turns_from_north(board: int, direction: int) -> int:
    turns = place_of(direction, item(board, DIRECTIONS))
    if turns < 0:
        trap()
    return turns


def ahead(board: int, place: int, direction: int) -> int:
    turns = turns_from_north(board, direction)
    x = item(item(board, XS), place) + item(item(board, STEP_XS), turns)
    return at(board, x, item(item(board, YS), place) + item(item(board, STEP_YS), turns))


def rotate(board: int, direction: int, turns: int) -> int:
    count = load(item(board, DIRECTIONS))
    return item(item(board, DIRECTIONS), (turns_from_north(board, direction) + turns % count + count) % count)


def angle(board: int, one: int, other: int) -> int:
    count = load(item(board, DIRECTIONS))
    turns = turns_from_north(board, one) - turns_from_north(board, other)
    turns = -turns if turns < 0 else turns
    return (turns if 2 * turns < count else count - turns) * (60 if item(board, IS_HEX) else 45)


@inlined
def along(board: int, x: int, y: int, turns: int) -> int:
    """The dot product with the step in one direction."""
    return (1 + 2 * item(board, IS_HEX)) * x * item(item(board, STEP_XS), turns) + y * item(item(board, STEP_YS), turns)


def toward(board: int, start: int, end: int) -> int:
    x = item(item(board, XS), end) - item(item(board, XS), start)
    y = item(item(board, YS), end) - item(item(board, YS), start)
    best = 0
    first = NONE
    second = NONE
    for turns in range(load(item(board, DIRECTIONS))):
        rate = along(board, x, y, turns)
        score = 0 if rate <= 0 else rate * rate if item(board, IS_HEX) or turns & 1 else 2 * rate * rate
        if score > best:
            best = score
            first = item(item(board, DIRECTIONS), turns)
            second = NONE
        elif score == best and best > 0:
            second = item(item(board, DIRECTIONS), turns)
    return one_or_two(first, second)


def one_or_two(one: int, other: int) -> int:
    """In rising order, and without `none`."""
    if one == NONE or other == NONE:
        return EMPTY if one == other else each_member(other if one == NONE else one, 1)
    both = each_member(one if one < other else other, 2)
    set_item(both, 1, other if one < other else one)
    return both


def line(board: int, start: int, end: int) -> int:
    spend(distance(board, start, end))
    is_hex = item(board, IS_HEX)
    start_x = item(item(board, XS), start)
    start_y = item(item(board, YS), start)
    end_x = item(item(board, XS), end) - start_x
    end_y = item(item(board, YS), end) - start_y
    steps = EMPTY
    x = 0
    y = 0
    while x != end_x or y != end_y:
        first = -1
        second = -1
        best_room = 1
        best_rate = 0
        for side in range(6 if is_hex else 4):
            turns = side if is_hex else 2 * side
            rate = along(board, end_x, end_y, turns)
            room = 1 + 3 * is_hex + 2 * along(board, x, y, turns)
            order = room * best_rate - best_room * rate
            if rate > 0 and (order < 0 or (order == 0 and is_hex and rate > best_rate)):
                first = turns
                second = -1
                best_room = room
                best_rate = rate
            elif rate > 0 and order == 0 and (rate == best_rate or not is_hex):
                second = turns
        next_x = x + item(item(board, STEP_XS), first)
        next_y = y + item(item(board, STEP_YS), first)
        if second >= 0:
            other_x = item(item(board, STEP_XS), second)
            other_y = item(item(board, STEP_YS), second)
            beside = at(board, start_x + x + other_x, start_y + y + other_y)
            steps = with_step(steps, one_or_two(at(board, start_x + next_x, start_y + next_y), beside))
            next_x += other_x
            next_y += other_y
        x = next_x
        y = next_y
        if x != end_x or y != end_y:
            steps = with_step(steps, one_or_two(at(board, start_x + x, start_y + y), NONE))
    return steps


def with_step(steps: int, step: int) -> int:
    return push(steps, step) if load(step) else steps


# Searches. Their room lies outside the heap, and a record counts only if it was seen in the round under way.


def new_search(board: int, start: int, points: int, goal: int) -> int:
    """One that a failure ends keeps its room for the rest of the play."""
    room = item(board, SEARCHES)
    store(room, load(room) + 1)
    if machine.searches == MOST_SEARCHES:
        trap()
    search = room + 8 + machine.searches * item(board, SEARCH_BYTES)
    machine.searches += 1
    set_item(search, _BOARD, board)
    set_item(search, _ROUND, load(room))
    set_item(search, _START, start)
    set_item(search, _POINTS, points)
    set_item(search, _GOAL, goal)
    set_item(search, _FOUND, EMPTY)
    set_item(search, _WAITING, EMPTY)
    label(search, start, 0, 0, EMPTY)
    if points != NONE and low(points) < 0:
        set_item(search, _WAITING, EMPTY)
    return search


@inlined
def record_of(search: int, place: int) -> int:
    return search + 8 * (SEARCH_WORDS + RECORD_WORDS * item(item(item(search, _BOARD), ORDINALS), place))


@inlined
def is_ahead(one: int, other: int) -> bool:
    """Of two entries of the queue, each a cost, its steps and its place."""
    order = difference(item(one, 0), item(other, 0))
    order = item(one, 1) - item(other, 1) if order == 0 else order
    return order < 0 or (order == 0 and item(one, 2) < item(other, 2))


def label(search: int, place: int, cost: int, steps: int, before: int) -> None:
    record = record_of(search, place)
    if item(record, _SEEN_IN) != item(search, _ROUND):
        set_item(record, _SEEN_IN, item(search, _ROUND))
        set_item(record, _FOLLOWING, NONE)
        set_item(record, _IS_LEFT, 0)
        set_item(search, _FOUND, push(item(search, _FOUND), place))
    set_item(record, _COST, cost)
    set_item(record, _STEPS, steps)
    set_item(record, _BEFORE, before)
    entry = each_member(cost, 3)
    set_item(entry, 1, steps)
    set_item(entry, 2, place)
    queue = push(item(search, _WAITING), entry)
    set_item(search, _WAITING, queue)
    hole = load(queue) - 1
    while hole > 0 and is_ahead(entry, item(queue, hole - 1 >> 1)):
        set_item(queue, hole, item(queue, hole - 1 >> 1))
        hole = hole - 1 >> 1
    set_item(queue, hole, entry)


def pop(queue: int) -> int:
    """Gives the place of the first entry."""
    place = item(item(queue, 0), 2)
    size = load(queue) - 1
    store(queue, size)
    last = item(queue, size)
    hole = 0
    child = 1
    while child < size:
        if child + 1 < size and is_ahead(item(queue, child + 1), item(queue, child)):
            child += 1
        if is_ahead(item(queue, child), last):
            set_item(queue, hole, item(queue, child))
            hole = child
            child = 2 * hole + 1
        else:
            child = size
    set_item(queue, hole, last)
    return place


def next_place(search: int) -> int:
    while load(item(search, _WAITING)):
        place = pop(item(search, _WAITING))
        labour(_WORK_OF_A_PLACE)
        record = record_of(search, place)
        if not item(record, _IS_LEFT):
            set_item(record, _IS_LEFT, 1)
            set_item(search, _HERE, place)
            set_item(search, _ITS_RECORD, record)
            if place != item(search, _GOAL):
                return place
            set_item(search, _WAITING, EMPTY)
    machine.searches -= 1
    return NONE


@inlined
def step_to(search: int, place: int, cost: int) -> None:
    if cost == NONE:
        return
    if low(cost) < 0:
        trap()
    record = record_of(search, place)
    is_known = item(record, _SEEN_IN) == item(search, _ROUND)
    if is_known and item(record, _IS_LEFT):
        return
    here = item(search, _ITS_RECORD)
    cost = add(item(here, _COST), cost)
    if item(search, _POINTS) != NONE and difference(cost, item(search, _POINTS)) > 0:
        return
    order = difference(cost, item(record, _COST)) if is_known else -1
    order = item(here, _STEPS) + 1 - item(record, _STEPS) if order == 0 else order
    is_routed = item(search, _GOAL) != NONE
    if order < 0:
        label(search, place, cost, item(here, _STEPS) + 1, push(EMPTY, item(search, _HERE)) if is_routed else EMPTY)
    elif order == 0 and is_routed:
        set_item(record, _BEFORE, push(item(record, _BEFORE), item(search, _HERE)))


def reach(search: int) -> int:
    return sort(item(search, _FOUND), 1)


def route_cost(search: int) -> int:
    record = record_of(search, item(search, _GOAL))
    return item(record, _COST) if item(record, _SEEN_IN) == item(search, _ROUND) else NONE


def route(search: int) -> int:
    found = EMPTY if route_cost(search) == NONE else push(EMPTY, item(search, _GOAL))
    done = 0
    while done < load(found):
        place = item(found, done)
        done += 1
        before = item(record_of(search, place), _BEFORE)
        for each in range(load(before)):
            earlier = record_of(search, item(before, each))
            if item(earlier, _FOLLOWING) == NONE:
                found = push(found, item(before, each))
            if item(earlier, _FOLLOWING) == NONE or place < item(earlier, _FOLLOWING):
                set_item(earlier, _FOLLOWING, place)
    way = EMPTY
    place = item(record_of(search, item(search, _START)), _FOLLOWING)
    while place != NONE:
        way = push(way, place)
        place = item(record_of(search, place), _FOLLOWING)
    return way
