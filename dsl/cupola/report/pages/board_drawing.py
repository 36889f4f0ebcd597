"""A board as SVG, with its key: the shapes that board.html draws, for sheets, reports and the workbench.

All the cells of one look are one path, which keeps the largest board light. Nothing has an id, so a page may hold
any number of drawings.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import pi, tan

from msgspec import Struct

from cupola.check.grid import DIRECTIONS, name_of
from cupola.report.looks import PLAIN, KeyEntry, Look, grounds_and_key, side_hues
from cupola.sheet.picture import Cell, Counter, Picture

Point = tuple[float, float]

# Clockwise from the top left, so that side 0 is the northern one.
_HEX = (-10, -17), (10, -17), (20, 0), (10, 17), (-10, 17), (-20, 0)
_SQUARE = (-17, -17), (17, -17), (17, 17), (-17, 17)
_HEX_HEADINGS = {"north_east": 60, "south_east": 120, "south_west": 240, "north_west": 300}
_STACKS: dict[int, tuple[float, list[Point]]] = {  # the scale, and where each stands
    1: (1, [(0, 0)]),
    2: (0.7, [(-7, -6), (7, 6)]),
    3: (0.62, [(0, -8), (-8, 6), (8, 6)]),
    4: (0.58, [(-7, -7), (7, -7), (-7, 7), (7, 7)]),
}
_MOST_NAMED_CELLS = 1200
_NAMED_EVERY = 3  # columns and rows, on a board of more
_LONGEST_TO_SCALE = 32  # cells; on a longer board, counters and words are drawn larger than life,
_CELLS_IN_SIGHT = 20  # as they would be on a board of this many
_MARGIN = 16
_AREA_STYLES = 4


class Fill(Struct):
    look: Look
    cells: str
    glyphs: str
    letters: list[Point]  # where the look has no glyph


class Words(Struct):
    text: str
    x: float
    y: float
    is_minor: bool = False  # so it is left out while a large board is seen whole
    rise: float = 0  # which grows with the words, to keep them clear of a counter


class Area(Struct):
    label: Words
    anchor: str
    outline: str
    style: int


class Token(Struct):
    counter: Counter
    x: float
    y: float
    offset: Point
    scale: float
    degrees: int | None


class Drawing(Struct):
    picture: Picture
    box: tuple[float, float, float, float]
    growth: float
    cell: str  # the path of one, around the origin
    fills: list[Fill]
    heights: dict[float, str]
    names: list[Words]
    marks: list[Words]
    rulers: list[Words]
    areas: list[Area]
    tokens: list[Token]
    hidden: list[Words]  # how many more there are in a stack
    key: list[KeyEntry]
    hues: list[str]


def drawing_of(picture: Picture) -> Drawing:
    corners = _HEX if picture.is_hex else _SQUARE
    centres = {cell.name: centre_of(picture, cell.column, cell.row) for cell in picture.cells}
    shape = _shape(corners)
    grounds, key = grounds_and_key(picture)
    by_look: dict[Look, list[Cell]] = {}
    by_height: dict[float, list[Cell]] = {}
    for cell in picture.cells:
        by_look.setdefault(grounds[cell.terrain].look, []).append(cell)
        by_height.setdefault(round(grounds[cell.terrain].height, 2), []).append(cell)

    def repeated(path: str, cells: Iterable[Cell]) -> str:
        return "".join("M{} {}".format(*centres[each.name]) + path for each in cells) if path else ""

    def fill(look: Look, cells: list[Cell]) -> Fill:
        has_letter = not look.glyph and look.symbol != PLAIN.symbol
        letters = [centres[each.name] for each in cells] if has_letter else []
        return Fill(look, repeated(shape, cells), repeated(look.glyph, cells), letters)

    longest = max(picture.columns, picture.rows)
    growth = 1 if longest <= _LONGEST_TO_SCALE else longest / _CELLS_IN_SIGHT
    right, bottom = (
        centre_of(picture, picture.columns, 1)[0],
        centre_of(picture, min(picture.columns, 2), picture.rows)[1],
    )
    margin, slack = _MARGIN * growth + 4, 17 * growth + 5
    left, top = corners[-1][0] - margin, -17 - margin
    stacks, every = picture.stacks, 1 if len(picture.cells) <= _MOST_NAMED_CELLS else _NAMED_EVERY
    named = (each.name for each in picture.cells if not ((each.column - 1) % every or (each.row - 1) % every))
    return Drawing(
        picture,
        (round(left), round(top), round(right + slack - left), round(bottom + slack - top)),
        growth,
        f"M0 0{shape}",
        [fill(*each) for each in by_look.items()],
        {height: repeated(shape, cells) for height, cells in by_height.items() if height},
        [Words(name, centres[name][0], centres[name][1] - 12) for name in named],
        [
            Words(marks, centres[cell.name][0], centres[cell.name][1] + 12)
            for cell in picture.cells
            if (marks := grounds[cell.terrain].marks)
        ],
        list(_rulers(picture, growth, left + margin / 2, top + margin / 2)),
        list(_areas(picture, centres, right)),
        [token for place, stack in stacks.items() for token in _tokens(picture, stack, centres[place])],
        [
            Words(f"+{len(stack) - len(_STACKS) + 1}", centres[place][0] + 7, centres[place][1] + 7)
            for place, stack in stacks.items()
            if len(stack) > len(_STACKS)
        ],
        key,
        side_hues(picture),
    )


def centre_of(picture: Picture, column: int, row: int) -> Point:
    if picture.is_hex:
        return 30 * (column - 1), 34 * (row - 1) + 17 * (1 - column % 2)
    return 34 * (column - 1), 34 * (row - 1)


def _shape(corners: tuple[Point, ...]) -> str:
    steps = (f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(corners))
    return f"m{corners[0][0]} {corners[0][1]}l{' '.join(steps)}z"


def _rulers(picture: Picture, growth: float, left: float, top: float) -> Iterator[Words]:
    every = round(growth)
    for column in range(1, picture.columns + 1):
        yield Words(name_of((column, 1))[:-1], centre_of(picture, column, 1)[0], round(top), (column - 1) % every > 0)
    for row in range(1, picture.rows + 1):
        yield Words(str(row), round(left), centre_of(picture, 1, row)[1], (row - 1) % every > 0)


def _areas(picture: Picture, centres: dict[str, Point], right: float) -> Iterator[Area]:
    labelled: set[Point] = set()
    for number, (name, places) in enumerate(picture.areas.items()):
        inside = {centres[each] for each in places}
        middle = sum(x for x, _ in inside) / len(inside)
        x, y = spot = min(inside, key=lambda each: (each in labelled, each[1], abs(each[0] - middle), each[0]))
        anchor, shift = ("start", -14) if x < 30 else ("end", 14) if x > right - 30 else ("middle", 0)
        label = Words(name, x + shift, y, rise=-15 if spot in labelled else 20)
        labelled.add(spot)
        outline = _outline(inside, _HEX if picture.is_hex else _SQUARE, 1.2 + 1.4 * (number % 2))
        yield Area(label, anchor, outline, number % _AREA_STYLES)


def _outline(inside: set[Point], corners: tuple[Point, ...], inset: float) -> str:
    """Just within the area's edge, so that one next to it has an edge of its own."""
    sides = list(zip(corners, (*corners[1:], corners[0]), strict=True))
    half_turn = pi / len(sides)
    parts = []
    for x, y in sorted(inside):
        is_edge = [(x + ax + bx, y + ay + by) not in inside for (ax, ay), (bx, by) in sides]
        for at, ((ax, ay), (bx, by)) in enumerate(sides):
            if is_edge[at]:
                length = ((bx - ax) ** 2 + (by - ay) ** 2) ** 0.5
                dx, dy = inset * (bx - ax) / length, inset * (by - ay) / length
                # It stops short where the edge turns into this cell, and runs on where it turns away.
                first, last = (tan(half_turn) * (1 if is_edge[(at + way) % len(sides)] else -1) for way in (-1, 1))
                start = f"{x + ax - dy + dx * first:.1f} {y + ay + dx + dy * first:.1f}"
                parts.append(f"M{start}L{x + bx - dy - dx * last:.1f} {y + by + dx - dy * last:.1f}")
    return "".join(parts)


def _tokens(picture: Picture, stack: list[Counter], centre: Point) -> Iterator[Token]:
    scale, offsets = _STACKS[min(len(stack), len(_STACKS))]
    shown = stack if len(stack) <= len(_STACKS) else stack[: len(_STACKS) - 1]
    for counter, offset in zip(shown, offsets, strict=False):
        degrees = 45 * DIRECTIONS.index(counter.heading) if counter.heading else None
        degrees = _HEX_HEADINGS.get(counter.heading, degrees) if picture.is_hex else degrees
        yield Token(counter, *centre, offset, scale if counter.is_vehicle else min(scale, 0.75), degrees)


def layout_of(picture: Picture) -> tuple[str, dict[str, Point]]:
    """For whoever draws over a drawing: the path of one cell around the origin, and every centre, holes included."""
    squares = ((column + 1, row + 1) for column in range(picture.columns) for row in range(picture.rows))
    centres = {name_of(each): centre_of(picture, *each) for each in squares}
    return f"M0 0{_shape(_HEX if picture.is_hex else _SQUARE)}", centres
