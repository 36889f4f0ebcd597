"""Lays a board out for `library/board.py`."""

from collections.abc import Callable
from typing import Any

from cupola.backend.wasm.image import Image
from cupola.backend.wasm.library import board as library
from cupola.runtime.board import EVERY_DIRECTION

_OF_DIRECTIONS = library.directions, library.rotate, library.angle  # these need no board
_OF_PLACES = (
    library.column, library.row, library.distance, library.next_to, library.within, library.ahead, library.toward,
    library.line,
)  # fmt: skip
# These take the board first.
GEOMETRY: dict[str, Callable[..., Any]] = {each.__name__: each for each in (*_OF_DIRECTIONS, *_OF_PLACES)}
GEOMETRY["Search"] = library.new_search
SEARCHING: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (library.next_place, library.step_to, library.reach, library.route, library.route_cost)
}


def needs_places(name: str) -> bool:
    return GEOMETRY[name] not in _OF_DIRECTIONS


def laid_out(image: Image) -> int:
    board = image.world.board
    if board is None:
        return image.word((*[0] * library.DIRECTIONS, EVERY_DIRECTION))
    grid = board.grid
    squares = ((column + 1, row + 1) for column in range(grid.columns) for row in range(grid.rows))
    cells = tuple(board.at.get(board.point_of(each)) for each in squares)
    xs, ys = ({place: point[axis] for place, point in board.points.items()} for axis in (0, 1))
    search_bytes = 8 * (1 + library.SEARCH_WORDS + library.RECORD_WORDS * len(board.points))
    searches = image.reserve(8 + library.MOST_SEARCHES * search_bytes)
    ordinals = {place: ordinal for ordinal, place in enumerate(board.points)}
    steps = zip(*board.steps.values(), strict=True)
    return image.word(
        (
            board.is_hex,
            grid.columns,
            grid.rows,
            cells,
            xs,
            ys,
            board.neighbours,
            board.directions,
            *steps,
            ordinals,
            searches,
            search_bytes,
        )
    )
