"""What the players did, as `activity.html` shows it: tables of actions, and heat maps on the drawing of the board."""

from collections.abc import Iterator, Sequence
from math import sqrt

from msgspec import Struct

from cupola.experiments.comparison import Comparison
from cupola.report import activity as said
from cupola.report.activity import ActionTable, Counted
from cupola.report.pages.board_drawing import Drawing, centre_of, drawing_of
from cupola.sheet.picture import Picture

_MOST_COLUMNS, _MOST_MAPPED = 8, 3
_MOST_CELLS = 4_000  # on all the boards that are mapped; the first always is
_LARGEST, _SMALLEST = 15, 1.5  # the radius of a spot


class Spot(Struct):
    x: float
    y: float
    radius: float
    words: str


class HeatMap(Struct):
    title: str
    summary: str
    hue: str
    layer: str
    spots: list[Spot]


class HeatMaps(Struct):
    """Those of one column."""

    heading: str
    drawing: Drawing
    maps: list[HeatMap]


class ActivitySection(Struct):
    findings: list[str]
    tables: list[ActionTable]
    boards: list[HeatMaps]
    notes: list[str]


def activity_section(comparison: Comparison, pictures: Sequence[Picture | None]) -> ActivitySection | None:
    """`pictures` has the board of each list of rulesets; if it is short, the last stands for the rest."""
    if not (columns := said.counted(comparison)):
        return None
    shown = columns[:_MOST_COLUMNS]
    boards = [(each, pictures[min(each.group, len(pictures) - 1)]) for each in columns if pictures]
    drawn = [(column, picture) for column, picture in boards if picture and column.activity.board]
    mapped = drawn[: min(_MOST_MAPPED, max(_MOST_CELLS // len(drawn[0][1].cells), 1))] if drawn else []
    tables = list(said.tables(shown))
    notes = [said.how_counted(shown)] if tables else []
    notes += ["A spot's area is how often it happened there, on one scale for all maps of a sort."] if mapped else []
    if len(shown) < len(columns) or len(mapped) < len(drawn):
        notes.append("Only the first columns are shown here. `--format json` has them all.")
    return ActivitySection(said.findings(comparison, in_full=True), tables, list(_boards(mapped)), notes)


def _boards(mapped: list[tuple[Counted, Picture]]) -> Iterator[HeatMaps]:
    most: dict[str, float] = {}
    for column, _ in mapped:
        for layer, places in (each for player in column.activity.players.values() for each in player.places.items()):
            most[layer] = max(most.get(layer, 0), max(places.values(), default=0) / column.activity.plays)
    for column, picture in mapped:
        drawing, plays, maps = drawing_of(picture), column.activity.plays, []
        for hue, (name, player) in zip(drawing.hues, column.activity.players.items(), strict=False):
            for layer, places in player.places.items():
                spots = list(_spots(picture, places, plays, most[layer]))
                title = said.layer_title(column.activity, name, layer)
                maps.append(HeatMap(title, said.busiest(layer, places, plays), hue, layer, spots))
        yield HeatMaps(column.heading, drawing, maps)


def _spots(picture: Picture, places: dict[str, int], plays: int, most: float) -> Iterator[Spot]:
    for cell in (each for each in picture.cells if each.name in places):
        times = places[cell.name] / plays
        radius = round(max(_LARGEST * sqrt(times / most), _SMALLEST), 1)
        yield Spot(*centre_of(picture, cell.column, cell.row), radius, f"{cell.name}: {said.rate(times)} a play")
