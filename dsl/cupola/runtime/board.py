"""A board's geometry, all in whole numbers.

A place lies at a point. On hexes, a point's y counts half hexes, and its x counts for the root of 3 times as much.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from cupola.check.grid import DIRECTIONS, Grid, Square
from cupola.check.model import Entity

Point = tuple[int, int]
_HEX_STEPS = (0, -2), (1, -1), None, (1, 1), (0, 2), (-1, 1), None, (-1, -1)  # in the order of DIRECTIONS
_SQUARE_STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
EVERY_DIRECTION = tuple(range(len(DIRECTIONS)))


class Board:
    """A place is the index of its first slot, so board order is rising order."""

    def __init__(self, grid: Grid, slots: dict[Entity, int]) -> None:
        self.grid = grid
        self.is_hex = grid.is_hex
        self.squares: dict[int, Square] = {slots[place]: square for square, place in grid.places.items()}
        self.points = {place: self.point_of(square) for place, square in self.squares.items()}
        self.at = {point: place for place, point in self.points.items()}
        self.steps = {at: step for at, step in enumerate(_HEX_STEPS if grid.is_hex else _SQUARE_STEPS) if step}
        self.directions = tuple(self.steps)
        self.sides = [step for step in self.steps.values() if grid.is_hex or 0 in step]  # that a line can leave by
        self.stretch = 3 if grid.is_hex else 1
        self.between = lru_cache(1 << 15)(self._between)

    def point_of(self, square: Square) -> Point:
        column, row = square
        return column, 2 * row + 1 - column % 2 if self.is_hex else row

    @cached_property
    def neighbours(self) -> dict[int, tuple[int, ...]]:
        steps = sorted(self.steps.values())
        return {
            place: tuple([each for dx, dy in steps if (each := self.at.get((x + dx, y + dy))) is not None])
            for place, (x, y) in self.points.items()
        }

    def _line(self, start: int, end: int) -> Point:
        (x, y), (other_x, other_y) = self.points[start], self.points[end]
        return other_x - x, other_y - y

    def _along(self, one: Point, other: Point) -> int:
        """Their dot product."""
        return self.stretch * one[0] * other[0] + one[1] * other[1]

    def distance(self, start: int, end: int) -> int:
        across, down = map(abs, self._line(start, end))
        return max(across, (across + down) // 2 if self.is_hex else down)

    def around(self, place: int, steps: int) -> list[int]:
        """The places of the smallest rectangle that holds all within so many steps."""
        (column, row), grid = self.squares[place], self.grid
        columns = range(max(column - steps, 1), min(column + steps, grid.columns) + 1)
        rows = range(max(row - steps, 1), min(row + steps, grid.rows) + 1)
        found = (self.at.get(self.point_of((column, row))) for column in columns for row in rows)
        return [each for each in found if each is not None]

    def ahead(self, place: int, direction: int) -> int | None:
        (x, y), (dx, dy) = self.points[place], self.steps[direction]
        return self.at.get((x + dx, y + dy))

    def toward(self, start: int, end: int) -> tuple[int, ...]:
        """The nearest direction has the greatest cosine, which is compared by its square."""
        line = self._line(start, end)
        scores = {
            direction: along * along * (4 // self._along(step, step))
            for direction, step in self.steps.items()
            if (along := self._along(line, step)) > 0
        }
        best = max(scores.values(), default=0)
        return tuple([direction for direction, score in scores.items() if score == best])

    def _between(self, start: int, end: int) -> tuple[tuple[int, ...], ...]:
        x, y = self.points[start]
        steps = ([self.at.get((x + dx, y + dy)) for dx, dy in step] for step in self._crossed(self._line(start, end)))
        return tuple(filter(None, (tuple(sorted(each for each in step if each is not None)) for step in steps)))

    def _crossed(self, line: Point) -> Iterator[list[Point]]:
        """From the centre of one cell, each next is the one beyond the side that the line leaves by first."""
        exits = [(side, rate) for side in self.sides if (rate := self._along(line, side)) > 0]
        here = 0, 0
        while here != line:
            # The line comes to a side after `room / rate`, which is compared with no division.
            rooms = [(side, rate, self._along(side, side) + 2 * self._along(here, side)) for side, rate in exits]
            first = [
                (side, rate) for side, rate, room in rooms if all(room * r <= other * rate for _, r, other in rooms)
            ]
            if self.is_hex:  # past a corner, it enters the hex that it heads into more steeply
                first = [(side, rate) for side, rate in first if rate == max(each for _, each in first)]
            if len(first) == 2:
                yield [(here[0] + dx, here[1] + dy) for (dx, dy), _ in first]
            here = here[0] + sum(dx for (dx, _), _ in first), here[1] + sum(dy for (_, dy), _ in first)
            if here != line:
                yield [here]
