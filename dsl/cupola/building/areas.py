"""Changes to a board's named areas."""

import re
from collections.abc import Collection, Iterator

from cupola.asking.front_end import Misuse
from cupola.building import forces
from cupola.building.sketch import Sketch
from cupola.check.grid import name_of, square_named
from cupola.editor.rewriting import Rewriter
from cupola.load.texts import spaced
from cupola.ruleset.yaml_text import plain


def add(sketch: Sketch, file: Rewriter, typed: str) -> None:
    name = "_".join(re.findall(r"\w+", typed.lower()))
    if not name[:1].isalpha():
        raise Misuse("start the name of an area with a letter")
    if sketch.free_name(name) != name:
        raise Misuse(f"something is called {spaced(name)} already")
    file.put(["board", "areas", name], [])


def mark(sketch: Sketch, file: Rewriter, name: str, places: Collection[str], is_on: bool) -> None:
    if name not in sketch.grid.areas:
        raise Misuse(f"there is no area called {spaced(name)}")
    inside = {each.name for each in sketch.grid.areas[name]}
    write(sketch, file, name, marked(sketch, inside, places, is_on))


def marked(sketch: Sketch, inside: set[str], places: Collection[str], is_on: bool) -> set[str]:
    named = {each for each in places if sketch.square(each) in sketch.grid.places}
    return inside | named if is_on else inside - named


def write(sketch: Sketch, file: Rewriter, name: str, places: set[str]) -> None:
    if name not in sketch.grid.areas or places != {each.name for each in sketch.grid.areas[name]}:
        _pin_vehicles(sketch, file, name)
        parts = list(_rectangles(places))
        file.put(["board", "areas", name], parts[0] if len(parts) == 1 else parts)


def remove(sketch: Sketch, file: Rewriter, name: str) -> None:
    _pin_vehicles(sketch, file, name)
    file.drop(["board", "areas", name], 2)
    for setting, _ in sketch.root.mapping("state"):
        if sketch.root.mapping("state").text(setting.text) == name:
            file.drop(["state", setting.text], 1)


def _pin_vehicles(sketch: Sketch, file: Rewriter, area: str) -> None:
    """Those that were dealt the area's places stay where they are."""
    for unit in sketch.units.values():
        node = unit.body.get(sketch.at.name) if sketch.at else None
        if node and area in re.findall(r"\w+", str(plain(node))):
            forces.write_places(sketch, file, unit, [sketch.written(each, sketch.at) for each in unit.copies])


def _rectangles(places: Collection[str]) -> Iterator[str]:
    """Each is as tall as it can be, and then as wide."""
    left = set(filter(None, map(square_named, places)))
    while left:
        west, north = east, south = min(left)
        while (west, south + 1) in left:
            south += 1
        rows = range(north, south + 1)
        while all((east + 1, row) in left for row in rows):
            east += 1
        left -= {(column, row) for column in range(west, east + 1) for row in rows}
        yield "..".join(dict.fromkeys([name_of((west, north)), name_of((east, south))]))
