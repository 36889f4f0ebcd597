"""What the players did, for the terminal: a few lines, or on request every action and a map of each side's doings."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len

from cupola.check.grid import name_of, square_named
from cupola.experiments.comparison import Comparison
from cupola.report import activity as said
from cupola.report.activity import Counted
from cupola.report.terminal import WIDTH, Parts, sentences, tables, text
from cupola.results.activity import Outline

_MOST_LINES, _MOST_MAPPED = 60, 4
_MARGIN, _GAP = 4, 3
_KEY = "On a map, 9 is its busiest place, 1 has up to a ninth of that, and a dot has nothing."


def in_short(comparison: Comparison) -> Parts:
    if not (columns := said.counted(comparison)):
        return
    lines = [] if comparison.columns[1:] else list(said.most_taken(columns[0].activity))
    if lines:
        yield from ("", text("Actions in an average play", "bold") + text(f", of {columns[0].activity.plays:,}", "dim"))
        width = max(cell_len(name) for name, _ in lines)
        yield from (text(f"  {name}{' ' * (width - cell_len(name))}  {told}") for name, told in lines)
    yield from sentences(said.findings(comparison, in_full=False))


def hints(comparison: Comparison) -> list[str]:
    columns = said.counted(comparison)
    maps = ", and maps of the battle" if any(each.activity.board for each in columns) else ""
    return [f"`--activity` shows how often each action was open and taken{maps}."] if columns else []


def in_full(comparison: Comparison) -> Parts:
    if not (columns := said.counted(comparison)):
        yield from sentences([said.NOTHING_DONE])
        return
    found = list(said.tables(columns))
    for each in found:
        rows = ([f"  {row.name}" + (f" ({row.house_rule})" if row.house_rule else ""), *row.cells] for row in each.rows)
        yield from ("", text(f"What {each.player} did", "bold"), *tables(["", *each.headings], list(rows)))
    yield from sentences([*said.findings(comparison, in_full=True), *([said.how_counted(columns)] if found else [])])
    mapped = [each for each in columns if each.activity.board]
    for column in mapped[:_MOST_MAPPED]:
        yield from ("", text(column.heading, "bold")) if column.heading else ()
        yield from map(text, _maps(column))
    more = [f"Only the first {_MOST_MAPPED} columns are mapped. JSON has them all."] if mapped[_MOST_MAPPED:] else []
    yield from sentences([_KEY, *more] if mapped else [])


def _maps(column: Counted) -> Iterator[str]:
    """They all show the same part of the board: that in which anything happened."""
    activity, board = column.activity, column.activity.board
    names = (name for player in activity.players.values() for places in player.places.values() for name in places)
    squares = [each for each in map(square_named, names) if each] or [(1, 1)]
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*squares, strict=True))
    assert board
    pitch = 2 if columns[-1] <= 26 else 3
    fits = _MARGIN + pitch * len(columns) <= WIDTH and len(rows) * (1 + board.is_hex) <= _MOST_LINES
    for name, player in activity.players.items():
        blocks = [
            [
                said.layer_title(activity, name, layer),
                *said.busiest(layer, places, activity.plays).split("; "),
                *(_map(places, board, columns, rows, pitch) if places and fits else []),
            ]
            for layer, places in player.places.items()
        ]
        yield from _side_by_side(blocks)
    yield from [] if fits else ["", "The battle is too wide to map here. `-o FILE.html` draws it."]


def _map(places: dict[str, int], board: Outline, columns: range, rows: range, pitch: int) -> Iterator[str]:
    most, missing = max(places.values()), set(board.missing)

    def mark(name: str) -> str:
        return " " if name in missing else str(ceil(9 * places[name] / most)) if name in places else "."

    yield " " * _MARGIN + "".join(name_of((each, 1))[:-1].ljust(pitch) for each in columns)
    for row in rows:
        for is_lower in (False, True) if board.is_hex else (False,):
            is_shown = (not board.is_hex or (each % 2 == 0) == is_lower for each in columns)
            marks = (mark(name_of((each, row))) if it else "" for each, it in zip(columns, is_shown, strict=True))
            yield f"{'' if is_lower else row:>{_MARGIN - 1}} " + "".join(each.ljust(pitch) for each in marks)


def _side_by_side(blocks: list[list[str]]) -> Iterator[str]:
    width = max((cell_len(line) for block in blocks for line in block), default=0) + _GAP
    across = max((WIDTH + _GAP) // width, 1)
    for start in range(0, len(blocks), across):
        yield ""
        for lines in zip_longest(*blocks[start : start + across], fillvalue=""):
            yield "".join(each + " " * (width - cell_len(each)) for each in lines).rstrip()
