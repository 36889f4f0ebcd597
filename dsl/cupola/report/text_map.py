"""A board in characters, for a terminal. The lines hold colour codes, and say as much without them."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate

from cupola.check.grid import DIRECTIONS, name_of, square_named
from cupola.diagnostics.wording import listing
from cupola.report.colour import style, unstyle
from cupola.report.looks import HUES, Ground, KeyEntry, grounds_and_key, side_hues
from cupola.report.text import safe
from cupola.sheet.picture import Counter, Picture

_ARROWS = dict(zip(DIRECTIONS, "↑↗→↘↓↙←↖", strict=True))
_BRACKETS = "[]", "()", "{}", "<>"  # of each side
_NO_SIDE = "||"
_AREA_MARKS = "*'!$`_"
_MOST_LINES = 40
_MARGIN = 4  # for the numbers of the rows


def map_lines(picture: Picture, width: int | None, around: str = "") -> Iterator[str]:
    """As much as fits `width`, around that place or else the counters; with no width, all of it."""
    grounds, key = grounds_and_key(picture)
    texts = _cell_texts(picture, grounds)
    pitches = _pitches(picture, texts)
    room = None if width is None else width - _MARGIN - 1 - (pitches[0] if picture.is_hex else 0)
    sought = [square for each in picture.counters if (square := square_named(each.at))]
    sought = [centre] if (centre := square_named(around)) else sought or [(1, 1)]
    columns = _window([column for column, _ in sought], pitches, room)
    rows = _window([row for _, row in sought], [1 + picture.is_hex] * picture.rows, width and _MOST_LINES)
    edges = dict(zip(columns, accumulate((pitches[each - 1] for each in columns), initial=0), strict=False))

    def line(label: object, cells: dict[int, str]) -> str:
        text, length = style(f"{label:>{_MARGIN - 1}} ", dim=True) if label else " " * _MARGIN, 0
        for column, cell in cells.items():
            size, pitch = len(unstyle(cell)), pitches[column - 1]
            start = edges[column] + (pitch if picture.is_hex else pitch // 2) - size // 2
            text, length = text + " " * (start - length) + cell, max(start, length) + size
        return text.rstrip()

    yield line("", {column: style(name_of((column, 1))[:-1], dim=True) for column in columns})
    for row in rows:
        cells = {column: texts[column, row] for column in columns if (column, row) in texts}
        yield line(row, {column: cell for column, cell in cells.items() if column % 2 or not picture.is_hex})
        if picture.is_hex:
            yield line("", {column: cell for column, cell in cells.items() if not column % 2})
    sentences = [_key(key), *_areas(picture), *picture.notes]
    if len(columns) < picture.columns or len(rows) < picture.rows:
        shown = f"{name_of((columns[0], rows[0]))}..{name_of((columns[-1], rows[-1]))}"
        sentences.insert(0, f"This is {shown}, of a board that ends at {name_of((picture.columns, picture.rows))}.")
    for sentence in sentences:
        wrapped = textwrap.wrap(safe(sentence), (width or 100) - 1, initial_indent="  ", subsequent_indent="    ")
        yield from (each.replace("\xa0", " ") for each in wrapped)
    yield from _roster(picture, (width or 100) - 1)


def _pitches(picture: Picture, texts: dict[tuple[int, int], str]) -> list[int]:
    """The width of each column. Hexes that stand side by side are on different lines, so each has the room of two."""
    longest = [2] * picture.columns
    for (column, _), text in texts.items():
        longest[column - 1] = max(longest[column - 1], len(unstyle(text)))
    return [max(max(longest) // 2 + 1, 4)] * picture.columns if picture.is_hex else [each + 1 for each in longest]


def _window(sought: Sequence[int], sizes: Sequence[int], room: int | None) -> range:
    """The columns or rows that fit, around all that is sought; or if that is too far apart, around the first."""

    def fits(first: int, last: int) -> bool:
        return first >= 1 and last <= len(sizes) and (room is None or sum(sizes[first - 1 : last]) <= room)

    first, last = (min(sought), max(sought)) if fits(min(sought), max(sought)) else (sought[0], sought[0])
    while fits(first - 1, last) or fits(first, last + 1):
        first -= fits(first - 1, last)
        last += fits(first, last + 1)
    return range(first, last + 1)


def _cell_texts(picture: Picture, grounds: list[Ground]) -> dict[tuple[int, int], str]:
    areas: dict[str, str] = {}
    for mark, places in zip(_AREA_MARKS, picture.areas.values(), strict=False):
        areas |= {each: areas.get(each, "") + mark for each in places}
    stacks, hues = picture.stacks, side_hues(picture)
    terrains = [style(each.look.symbol, fg=each.look.ink) + safe(each.marks) for each in grounds]
    return {
        (cell.column, cell.row): _token(hues, *stacks[cell.name])
        if cell.name in stacks
        else terrains[cell.terrain] + areas.get(cell.name, "")
        for cell in picture.cells
    }


def _token(hues: list[str], top: Counter, *beneath: Counter) -> str:
    brackets = _NO_SIDE if top.side is None else _BRACKETS[top.side % len(_BRACKETS)]
    ink = None if top.side is None else HUES[hues[top.side]]
    text = f"{brackets[0]}{top.label}{'×' if top.is_crossed_out else _ARROWS.get(top.heading, '')}{brackets[1]}"
    text += f"+{len(beneath)}" if beneath else ""
    return style(text, fg=ink, bold=not top.is_crossed_out, dim=top.is_crossed_out)


def _key(key: list[KeyEntry]) -> str:
    entries = (f"{each.look.symbol if each.look else each.mark} {each.name}" for each in key)
    return "   ".join(each.replace(" ", "\xa0") for each in dict.fromkeys(entries))


def _areas(picture: Picture) -> Iterator[str]:
    """Those that there is no mark left for are listed."""
    marked = zip(_AREA_MARKS, picture.areas, strict=False)
    yield "   ".join(f"{mark} {name}".replace(" ", "\xa0") for mark, name in marked)
    for name, places in list(picture.areas.items())[len(_AREA_MARKS) :]:
        yield f"{name}: {listing(places)}"


def _roster(picture: Picture, width: int) -> Iterator[str]:
    hues = side_hues(picture)
    for side, counters in picture.forces:
        yield from [f"  {style(safe(side), bold=True)}"] if side else []
        for each in counters:
            token = _token(hues, each)
            first, *rest = textwrap.wrap(safe(f"{each.name}: {picture.told(each)}"), max(width - 12, 20))
            yield f"    {token}{' ' * (7 - len(unstyle(token)))}{first}"
            yield from (" " * 13 + line for line in rest)
