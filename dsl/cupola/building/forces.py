"""Changes to the vehicles of a scenario: which, how many, where, and facing which way."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from cupola.asking.front_end import Misuse
from cupola.building.kit import Body
from cupola.building.sketch import Sketch, Unit
from cupola.check.copies import COPIES
from cupola.check.grid import COORDINATES, PLACE, Square, name_of
from cupola.check.model import Entity, Field
from cupola.check.words import capitalized, spaced
from cupola.editor.rewriting import Rewriter

_LATER = "after_set_up"
_MOST_COPIES = 50
AS_LISTED = "_as_listed"  # ends the second name of a preset


def add(sketch: Sketch, file: Rewriter, side: str, preset: str) -> None:
    """If the side has some already, it gets one more of those."""
    blueprint, players = sketch.game.context.presets.get(preset), sketch.root.mapping("players")
    if not blueprint or blueprint.kind != "vehicle" or side not in players:
        raise Misuse(f"there is no vehicle called {spaced(preset)}, or no side called {spaced(side)}")
    like = _name_for(sketch, file, preset)
    if unit := next((it for it in sketch.units.values() if (it.side, it.body.text("like")) == (side, like)), None):
        return count(sketch, file, unit.name, 1)
    name, body = sketch.free_name(preset, f"{side}_{preset}"), {"like": like} | as_a_newcomer(sketch, side)
    file.put(["vehicles", name], body | ({} if blueprint.carried else sketch.kit.crew))
    file.put(["players", side, "controls", len(players.mapping(side).scalars("controls"))], name)
    label = sketch.words.label(preset)
    if name != preset or (label != spaced(preset) and name not in sketch.root.mapping("words")):
        file.put(["words", name], label if name == preset else f"{capitalized(label)} ({spaced(side)})")


def as_a_newcomer(sketch: Sketch, side: str) -> Body:
    """The fields that put one more vehicle beside a side's own."""
    body, friend = Body(), next(_vehicles_of(sketch, side), None)
    if sketch.at:
        body[sketch.at.name] = next(free_places(sketch, side, places_of(sketch, side)))
    if sketch.heading:
        body[sketch.heading.name] = sketch.written(friend, sketch.heading) if friend else _inward(sketch, side)
    return body | _marks(sketch, side)


def places_of(sketch: Sketch, side: str) -> list[str]:
    return [place for each in _vehicles_of(sketch, side) if (place := sketch.written(each, sketch.at))]


def _vehicles_of(sketch: Sketch, side: str) -> Iterator[Entity]:
    return (each for unit in sketch.units.values() if unit.side == side for each in unit.copies)


def count(sketch: Sketch, file: Rewriter, name: str, by: int) -> None:
    """If that leaves none, the entry goes."""
    unit = sketch.unit(name)
    number = max(len(unit.copies) + by, 0)
    if by > 0 and number > _MOST_COPIES:
        raise Misuse(f"the builder sets up at most {_MOST_COPIES} of one vehicle")
    if not number:
        return _remove(sketch, file, unit)
    places = [sketch.written(each, sketch.at) for each in unit.copies[:number]]
    headings = [sketch.written(each, sketch.heading) for each in unit.copies[:number]]
    free = free_places(sketch, unit.side, list(places))
    file.put(["vehicles", unit.name, COPIES], str(number))
    for gone in unit.copies[number:]:
        _forget(sketch, file, unit, gone.name)
    if sketch.at:
        write_places(sketch, file, unit, places + [next(free) for _ in range(number - len(places))])
    if len(set(headings)) > 1:
        write_headings(sketch, file, unit, headings + headings[-1:] * (number - len(headings)))


def place(sketch: Sketch, file: Rewriter, vehicle: str, at: str) -> None:
    unit = sketch.unit(vehicle)
    if sketch.square(at) not in sketch.grid.places:
        raise Misuse(f"{at} is off the board")
    was = [sketch.written(each, sketch.at) for each in unit.copies]
    now = [at if each.name == vehicle else own for each, own in zip(unit.copies, was, strict=True)]
    if now != was:
        write_places(sketch, file, unit, now)


def turn(sketch: Sketch, file: Rewriter, vehicle: str, heading: str) -> None:
    unit = sketch.unit(vehicle)
    if not sketch.heading or heading not in sketch.headings:
        raise Misuse(f"nothing can face {spaced(heading)} here")
    was = [sketch.written(each, sketch.heading) for each in unit.copies]
    now = [heading if each.name == vehicle else own for each, own in zip(unit.copies, was, strict=True)]
    if now != was:
        write_headings(sketch, file, unit, now)


def write_places(sketch: Sketch, file: Rewriter, unit: Unit, places: list[str]) -> None:
    if not sketch.at:
        raise Misuse("under these rules, a vehicle has no place")
    _drop_later(file, unit, sketch.at)
    file.put(["vehicles", unit.name, sketch.at.name], places[0] if len(places) == 1 else places)


def write_headings(sketch: Sketch, file: Rewriter, unit: Unit, headings: list[str]) -> None:
    """Copies share their entry's heading, so those that face another way are turned after the set-up."""
    assert sketch.heading
    _drop_later(file, unit, sketch.heading)
    usual = Counter(headings).most_common(1)[0][0]
    file.put(["vehicles", unit.name, sketch.heading.name], usual)
    for number, heading in enumerate(headings, 1):
        if heading != usual:
            file.put([_LATER, f"{unit.name}_{number}", sketch.heading.name], heading)


def _drop_later(file: Rewriter, unit: Unit, field: Field) -> None:
    for name in dict.fromkeys([unit.name, *(each.name for each in unit.copies)]):
        file.drop([_LATER, name, field.name])


def _remove(sketch: Sketch, file: Rewriter, unit: Unit) -> None:
    file.drop(["vehicles", unit.name], 1)
    for name in dict.fromkeys([unit.name, *(each.name for each in unit.copies)]):
        _forget(sketch, file, unit, name)
    others = {it for each in sketch.world.entities if (each.vehicle or each) not in unit.copies for it in each.known_as}
    for name in {it for each in unit.copies for carried in each.carried.values() for it in carried.known_as} - others:
        _forget(sketch, file, unit, name)


def _forget(sketch: Sketch, file: Rewriter, unit: Unit, name: str) -> None:
    """Whatever else the file says of it, or of what it carries."""
    for section in (_LATER, "words"):
        for key in (each for each in sketch.root.mapping(section).entries if each.partition(".")[0] == name):
            file.drop([section, key])
    file.drop_item(["players", unit.side, "controls"], name)


def _name_for(sketch: Sketch, file: Rewriter, preset: str) -> str:
    """`like` takes a vehicle of the game before a preset of the same name, so that preset needs a second name."""
    namesake = sketch.units.get(preset)
    if not namesake or namesake.body.text("like") == preset:
        return preset
    alias = preset + AS_LISTED
    if alias not in sketch.rulebook.merged.presets:
        file.put(["presets", alias], {"like": preset})
    return alias


def _marks(sketch: Sketch, side: str) -> Body:
    """What the rules ask of a side's vehicles. If they do not say, each bool that this side alone has set."""
    wants = sketch.root.mapping("players").mapping(side).text("wants")
    if wants in sketch.kit.sides:
        return sketch.kit.sides[wants]
    ours, theirs = (
        [each.body for each in sketch.units.values() if (each.side == side) is own] for own in (True, False)
    )
    return {
        name: ours[0].text(name)
        for name, field in sketch.rulebook.kinds["vehicle"].fields.items()
        if field.type.form == "bool" and ours and ours[0].text(name)
        if all(each.text(name) == ours[0].text(name) for each in ours)
        if not any(each.text(name) == ours[0].text(name) for each in theirs)
    }


def _is_first(sketch: Sketch, side: str) -> bool:
    return side == next(iter(sketch.root.mapping("players").entries), "")


def _inward(sketch: Sketch, side: str) -> str:
    ways = ("south_east", "north_west") if sketch.grid.is_hex else ("east", "west")
    return ways[not _is_first(sketch, side)]


def free_places(sketch: Sketch, side: str, near: list[str]) -> Iterator[str]:
    """Plain ground that is no objective comes first: near those places, or else the first side's west edge, or east."""
    grid, defaults = sketch.grid, sketch.game.program.defaults
    home = 1 if _is_first(sketch, side) else grid.columns, (grid.rows + 1) // 2
    centre = next((sketch.square(each) for each in near if each), home)
    fields = [each for each in sketch.rulebook.kinds[PLACE.name].fields.values() if each.name not in COORDINATES]
    areas = (grid.areas.get(sketch.root.mapping("state").text(each), ()) for each in sketch.kit.settings)
    goals = {each.name for area in areas for each in area}

    def rank(square: Square) -> tuple[bool, float]:
        is_plain = all(sketch.value(grid.places[square], each) == defaults[each] for each in fields)
        return not is_plain or name_of(square) in goals, dist(square, centre) + abs(square[0] - home[0]) / 2

    yield from (name_of(each) for each in sorted(grid.places, key=rank) if name_of(each) not in sketch.taken)
    raise Misuse("there is no room on the board for another vehicle")
