"""A battle's board and objective, with its forces made into the one entry a side that `points` needs."""

from collections.abc import Sequence
from itertools import islice

from cupola.asking.front_end import Misuse
from cupola.building import forces
from cupola.building.sketch import Sketch
from cupola.check.copies import COPIES
from cupola.diagnostics.wording import series
from cupola.editor.rewriting import Rewriter

_MOST_PLACES = 20
_SHARE_OF_THE_BOARD = 4  # each side may start on one place in so many


def is_ready(sketch: Sketch) -> bool:
    """Each side is one entry, whose copies are dealt the places of an area."""
    units, at = sketch.units.values(), sketch.at.name if sketch.at else ""
    is_dealt = all(COPIES in each.body and each.body.text(at) in sketch.grid.areas for each in units)
    return is_dealt and len(units) == len({each.side for each in units}) == 2


def level_the_forces(sketch: Sketch, file: Rewriter, presets: Sequence[str]) -> None:
    """Each side's vehicles give way to copies of the first preset, which start where they stood and near there."""
    bare = [each for each in presets if sketch.kit.crew and not sketch.game.context.presets[each].carried]
    if bare and len(bare) < len(presets):
        names = series(sketch.words.heading(each) for each in bare)
        raise Misuse(f"there is no crew in {names}, and the others have one, so price those apart")
    room, used = min(_MOST_PLACES, len(sketch.grid.places) // _SHARE_OF_THE_BOARD), set[str]()
    for side in (each.name for each in sketch.game.scenario.players if each.wants):
        body = {"like": presets[0], COPIES: "1"} | forces.as_a_newcomer(sketch, side)
        if sketch.at:
            held = forces.places_of(sketch, side)
            near = (each for each in forces.free_places(sketch, side, held) if each not in used)
            used.update(places := [*held, *islice(near, max(room - len(held), 0))])
            body[sketch.at.name] = places
        name = sketch.free_name(f"{side}_force")
        file.put(["vehicles", name], body | (sketch.kit.crew if bare else {}))
        file.put(["players", side, "controls"], [name])
    for unit in sketch.units.values():
        forces.count(sketch, file, unit.name, -len(unit.copies))
