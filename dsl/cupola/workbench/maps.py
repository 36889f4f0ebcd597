"""A board that the page can point at: the engine's drawing, and where each place and counter is in it."""

from cupola.report.looks import side_hues
from cupola.report.pages.board_drawing import layout_of
from cupola.report.pages.rendering import render
from cupola.report.text import safe
from cupola.sheet.picture import Picture
from cupola.sheet.prose import heading
from cupola.workbench.problems import Json


def map_of(picture: Picture) -> Json:
    """A hole's `terrain` is None."""
    cell, centres = layout_of(picture)
    terrains = {each.name: each.terrain for each in picture.cells}
    return {
        "html": render("board.html", picture=picture, caption=""),
        "cell": cell,
        "rows": picture.rows,
        "columns": picture.columns,
        "is_hex": picture.is_hex,
        "places": [{"name": name, "x": x, "y": y, "terrain": terrains.get(name)} for name, (x, y) in centres.items()],
        "terrains": [safe(", ".join(map(str, each))) for each in picture.terrains],
        "hues": side_hues(picture),
        "counters": [
            {
                "id": each.id,
                "name": safe(heading(each.name)),
                "at": each.at,
                "side": each.side,
                "is_out": each.is_crossed_out,
                "told": safe(picture.told(each)),
            }
            for each in picture.counters
        ],
    }
