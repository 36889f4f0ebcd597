"""What a board is made of: its grid, the names of its places, and the directions between them."""

import re

from msgspec import Struct

from cupola.check.model import Entity
from cupola.check.types import Type, kind_type

PLACE, DIRECTION = kind_type("place"), Type("enum", "Direction")
DIRECTIONS = "north north_east east south_east south south_west west north_west".split()
COORDINATES = "column", "row"
NOT_ON_HEXES = DIRECTIONS.index("east"), DIRECTIONS.index("west")
NO_EAST = "on hexes, write " + ", ".join(f"`{each}`" for at, each in enumerate(DIRECTIONS) if at not in NOT_ON_HEXES)

_NAME = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")

Square = tuple[int, int]  # a column and a row, from 1


class Grid(Struct):
    is_hex: bool
    columns: int
    rows: int
    places: dict[Square, Entity]  # in board order
    areas: dict[str, list[Entity]] = {}

    def rectangle(self, one: Square, other: Square) -> list[Entity]:
        (left, right), (top, bottom) = (sorted(each) for each in zip(one, other, strict=True))
        squares = ((column, row) for column in range(left, right + 1) for row in range(top, bottom + 1))
        return [self.places[each] for each in squares if each in self.places]

    def why_missing(self, name: str) -> str:
        column, row = square_named(name) or (0, 0)
        if column <= self.columns and row <= self.rows:
            return f"`{name}` is a hole in the board"
        return f"`{name}` is off the board, which ends at {name_of((self.columns, self.rows))}"


def name_of(square: Square) -> str:
    letters, left = "", square[0]
    while left:
        left, letter = divmod(left - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{square[1]}"


def square_named(name: str) -> Square | None:
    if not (match := _NAME.fullmatch(name)):
        return None
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return column, int(match[2])
