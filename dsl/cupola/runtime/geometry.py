"""The primitives that ask about the board. Each takes the running Library first."""

from heapq import heappop, heappush

from cupola.check.grid import DIRECTIONS, NO_EAST
from cupola.diagnostics import Span
from cupola.runtime.board import EVERY_DIRECTION, Board
from cupola.runtime.failure import fail
from cupola.runtime.library import Library, Number

Places = tuple[int, ...]


def _board(library: Library, span: Span) -> Board:
    if library.world.board is None:
        fail("bad-value", span, f"`{span.words}` needs a board, and this game has none", "give it a `board:`")
    return library.world.board


def directions(library: Library, span: Span) -> tuple[int, ...]:
    return library.world.board.directions if library.world.board else EVERY_DIRECTION


def _turns_from_north(library: Library, direction: int, span: Span) -> int:
    if direction not in directions(library, span):
        fail("bad-value", span, f"hexes have no `{DIRECTIONS[direction]}`", NO_EAST)
    return directions(library, span).index(direction)


def column(library: Library, place: int, span: Span) -> int:
    return _board(library, span).squares[place][0]


def row(library: Library, place: int, span: Span) -> int:
    return _board(library, span).squares[place][1]


def distance(library: Library, start: int, end: int, span: Span) -> int:
    return _board(library, span).distance(start, end)


def next_to(library: Library, place: int, span: Span) -> Places:
    return _board(library, span).neighbours[place]


def within(library: Library, place: int, steps: int, span: Span) -> Places:
    board = _board(library, span)
    near = library.walk(board.around(place, steps), 1, span)
    return tuple([each for each in near if board.distance(place, each) <= steps])


def ahead(library: Library, place: int, direction: int, span: Span) -> int | None:
    _turns_from_north(library, direction, span)
    return _board(library, span).ahead(place, direction)


def toward(library: Library, start: int, end: int, span: Span) -> tuple[int, ...]:
    return _board(library, span).toward(start, end)


def rotate(library: Library, direction: int, turns: int, span: Span) -> int:
    compass = directions(library, span)
    return compass[(_turns_from_north(library, direction, span) + turns) % len(compass)]


def angle(library: Library, one: int, other: int, span: Span) -> int:
    count = len(directions(library, span))
    turns = abs(_turns_from_north(library, one, span) - _turns_from_north(library, other, span))
    return min(turns, count - turns) * 360 // count


def line(library: Library, start: int, end: int, span: Span) -> tuple[Places, ...]:
    board = _board(library, span)
    library.spend(board.distance(start, end), span)
    return board.between(start, end)


class Search:
    """Dijkstra's method. A place's label is what it costs to get there, and then how many steps that takes."""

    def __init__(self, library: Library, start: int, points: Number | None, goal: int | None, span: Span) -> None:
        _board(library, span)
        self.library, self.span = library, span
        self.start, self.points, self.goal = start, points, goal
        self.labels: dict[int, tuple[Number, int]] = {start: (0, 0)}
        self.before: dict[int, list[int]] = {}  # each place that a best way comes from
        self.waiting: list[tuple[Number, int, int]] = [] if points is not None and points < 0 else [(0, 0, start)]
        self.here = start


def next_place(library: Library, search: Search) -> int | None:
    """The cheapest that has not been left yet. None if there is none, or it is the goal."""
    while search.waiting:
        cost, steps, search.here = heappop(search.waiting)
        if search.labels[search.here] == (cost, steps):
            return None if search.here == search.goal else search.here
    return None


def step_to(library: Library, search: Search, place: int, cost: Number | None) -> None:
    if cost is None:
        return
    if cost < 0:
        one, other = (library.world.at[each].name for each in (search.here, place))
        summary = f"the step from {one} to {other} costs {cost}, and a cost cannot be below 0"
        fail("bad-value", search.span, summary, "use `max(cost, 0)`, or `none` for a step that cannot be taken")
    so_far, steps = search.labels[search.here]
    label, known = (library.fit(so_far + cost, search.span), steps + 1), search.labels.get(place)
    if search.points is not None and label[0] > search.points:
        return
    if known is None or label < known:
        search.labels[place], search.before[place] = label, [search.here]
        heappush(search.waiting, (*label, place))
    elif label == known:
        search.before[place].append(search.here)


def reach(library: Library, search: Search) -> Places:
    return tuple(sorted(search.labels))


def route_cost(library: Library, search: Search) -> Number | None:
    return search.labels[search.goal][0] if search.goal in search.labels else None


def route(library: Library, search: Search) -> Places:
    """Goes back along every best way, to find each place's first step along any of them."""
    following: dict[int, int] = {}
    found = [] if search.goal is None else [search.goal]
    for place in found:
        for earlier in search.before.get(place, ()):
            found += [] if earlier in following else [earlier]
            following[earlier] = min(following.get(earlier, place), place)
    way = [search.start]
    while way[-1] in following:
        way.append(following[way[-1]])
    return tuple(way[1:])


PRIMITIVES = (
    directions, column, row, distance, next_to, within, ahead, toward, rotate, angle, line,
    Search, next_place, step_to, reach, route_cost, route,
)  # fmt: skip
