"""The board's geometry against slow, obvious code in exact arithmetic, on seeded random boards.

A hex's corners have whole coordinates once the plane is stretched, which changes nothing of what a line crosses.
"""

from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random

import pytest

from cupola.check.grid import DIRECTIONS, name_of

HEX = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
SQUARE = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
COMPASS = {
    "hex": {"north": (0, -2), "north_east": (3, -1), "south_east": (3, 1), "south": (0, 2), "south_west": (-3, 1),
            "north_west": (-3, -1)},
    "square": dict(zip(DIRECTIONS, AROUND, strict=True)),
}  # fmt: skip
TOLLS = {".": 1, "f": 0, "t": Fraction(1, 3), "d": 2, "x": None}
RULES = """
kinds: {place: {toll: "number? = 1"}}
rules:
  r: {script: "value cost(a: place, b: place) = none if b.toll == none else b.toll + (1 if b.row < a.row else 0)"}
"""


class Board:
    def __init__(self, grid, seed, columns, rows):
        self.grid, self.random = grid, Random(seed)
        squares = product(range(1, columns + 1), range(1, rows + 1))
        self.cells = {each: self.random.choice("....ftdx-") for each in squares}
        self.places = [each for each, cell in self.cells.items() if cell != "-"]
        self.rows = ["".join(self.cells[c, r] for c in range(1, columns + 1)) for r in range(1, rows + 1)]

    def centre(self, square):
        column, row = square
        return (3 * column, 2 * row + (column + 1) % 2) if self.grid == "hex" else (2 * column, 2 * row)

    def corners(self, square):
        x, y = self.centre(square)
        return [(x + dx, y + dy) for dx, dy in (HEX if self.grid == "hex" else SQUARE)]

    def touches(self, one, other):
        return one != other and bool(set(self.corners(one)) & set(self.corners(other)))

    def clipped(self, square, start, end):
        """The stretch of the line, from 0 to 1, that is in a cell or on its edge."""
        (x, y), (to_x, to_y), corners = self.centre(start), self.centre(end), self.corners(square)
        low, high = Fraction(0), Fraction(1)
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
            inside = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            rate = (bx - ax) * (to_y - y) - (by - ay) * (to_x - x)
            if rate > 0:
                low = max(low, Fraction(-inside, rate))
            elif rate < 0:
                high = min(high, Fraction(-inside, rate))
            elif inside < 0:
                return None
        return (low, high) if low <= high else None

    def between(self, start, end):
        steps = {}
        for square in (each for each in self.places if each not in (start, end) and start != end):
            stretch = self.clipped(square, start, end)
            if stretch and (stretch[0] < stretch[1] or self.grid == "square"):
                steps.setdefault(stretch, []).append(square)
        return [steps[each] for each in sorted(steps)]

    def distance(self, start, end):
        ring, steps = {start}, 0
        while end not in ring:
            ring, steps = ring | {each for each in self.cells for at in ring if self.touches(at, each)}, steps + 1
        return steps

    def toward(self, start, end):
        (x, y), (to_x, to_y), stretch = self.centre(start), self.centre(end), 3 if self.grid == "hex" else 1
        cosines = {}  # squared, with their signs
        for name, (dx, dy) in COMPASS[self.grid].items() if start != end else ():
            along = (to_x - x) * dx + stretch * (to_y - y) * dy
            cosines[name] = Fraction(along * abs(along), dx * dx + stretch * dy * dy)
        return [name for name, each in cosines.items() if each == max(cosines.values())]

    def best_ways(self, start):
        """To each place: the cost, length and steps of the best of all ways that never double back."""
        best = {}
        onward = {at: [each for each in self.places if self.touches(at, each)] for at in self.places}

        def walk(here, cost, way):
            best[here] = min(best.get(here, (cost, len(way), way)), (cost, len(way), way))
            for there in onward[here]:
                if there != start and there not in way and (toll := TOLLS[self.cells[there]]) is not None:
                    walk(there, cost + toll + (there[1] < here[1]), [*way, there])

        walk(start, 0, [])
        return best


def written(value):
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return name_of(value) if isinstance(value, tuple) else "none" if value is None else str(value)


def require(desk, board, claims):
    """`test` plays them in Python, and `simulate` in WebAssembly."""
    key = "{f: {toll: 0}, t: {toll: 1/3}, d: {toll: 2}, x: {toll: none}}"
    rows = "".join(f"    {row}\n" for row in board.rows)
    steps = "".join(f"  expect {question} == {written(answer)}\n" for question, answer in claims)
    desk.write(
        "g.yaml", f"game: g{RULES}board:\n  grid: {board.grid}\n  key: {key}\n  rows: |\n{rows}steps: |\n{steps}"
    )
    for command in ("test g.yaml", "simulate g.yaml --trials 2 --jobs 1 --watch true"):
        outcome = desk.cupola(command)
        assert outcome.status == 0, outcome.text


@pytest.mark.parametrize(("grid", "seed"), list(product(COMPASS, range(2))))
def test_lines_distances_and_directions(desk, grid, seed):
    board, claims = Board(grid, seed, 12, 9), []
    for at, (a, b) in enumerate(board.random.sample(list(combinations(board.places, 2)), 60)):
        for start, end in ((a, b), (b, a)):
            ends = f"{name_of(start)}, {name_of(end)}"
            claims += [(f"between({ends})", board.between(start, end)), (f"toward({ends})", board.toward(start, end))]
        if at < 6:
            claims.append((f"distance({name_of(a)}, {name_of(b)})", board.distance(a, b)))
            near = [each for each in board.places if board.touches(a, each)]
            ring = {a, *(each for each in board.cells if board.touches(a, each))}
            close = [each for each in board.places if any(board.touches(each, other) for other in ring)]
            claims += [(f"next_to({name_of(a)})", near), (f"within({name_of(a)}, 2)", close)]
    require(desk, board, claims)


@pytest.mark.parametrize(("grid", "seed"), list(product(COMPASS, range(4))))
def test_routes(desk, grid, seed):
    board, claims = Board(grid, seed, 4 if grid == "hex" else 3, 3), []
    for start in board.random.sample(board.places, 3):
        best = board.best_ways(start)
        for end in board.places:
            cost, _, way = best.get(end, (None, 0, []))
            ends = f"{name_of(start)}, {name_of(end)}, cost()"
            claims += [(f"route({ends})", way), (f"route_cost({ends})", cost)]
        for points in (0, Fraction(4, 3), 3):
            reached = sorted(each for each in best if best[each][0] <= points)
            claims.append((f"reach({name_of(start)}, {points}, cost())", reached))
    require(desk, board, claims)
