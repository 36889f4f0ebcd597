"""A play on a board, a line of its report at a time: how things stood, who moved, and who attacked whom."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from cupola.check.model import Entity, Routine
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.replay import Frame, advance, frames_of
from cupola.telling.teller import Teller


class Moment(Struct):
    state: State
    moves: list[tuple[str, str]]  # from one place to another
    attacks: list[tuple[str, str]]


def moment(teller: Teller, events: Sequence[Event], state: State, start: int, end: int) -> Moment:
    """What the events from `start` to `end` did. `state` is as it was before them all."""
    world, now, told = teller.world, list(state), events[start:end]
    advance(world, now, events[:start])
    vehicles = [world.at[each] for each in world.every["vehicle"]]
    before, attacks, reached = [place_of(teller, each, now) for each in vehicles], [], 0
    for at, one, other in _attacks(teller, frames_of(told)[0], told):
        advance(world, now, told[reached:at])
        attacks.append((place_of(teller, one, now), place_of(teller, other, now)))
        reached = at
    advance(world, now, told[reached:])
    moves = zip(before, (place_of(teller, each, now) for each in vehicles), strict=True)
    return Moment(now, _distinct(moves), _distinct(attacks))


def _distinct(ways: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(start, end) for start, end in dict.fromkeys(ways) if start and end and start != end]


def place_of(teller: Teller, entity: Entity, state: State) -> str:
    """Its own, or that of the vehicle that it is in or came from. Empty if it has none."""
    if teller.world.cast.is_place(entity):
        return entity.name
    field = entity.kind.fields.get("vehicle")
    aboard = teller.world.at.get(teller.world.read(state, entity, field)) if field and not field.span else None
    places = (teller.position(each, state) for each in (aboard, entity, entity.vehicle) if each)
    return next((each.name for each in places if each), "")


def entities_in(teller: Teller, routine: Routine, arguments: Sequence[object]) -> list[Entity]:
    pairs = zip(routine.parameters, arguments, strict=False)
    return [teller.world.at[it] for each, it in pairs if each.type.present.form == "kind" and isinstance(it, int)]


def _attacks(teller: Teller, frame: Frame, events: Sequence[Event]) -> Iterator[tuple[int, Entity, Entity]]:
    """The outermost calls that are given someone of each side, and in which dice are rolled; with their starts."""
    given = entities_in(teller, frame.routine, frame.arguments) if frame.routine else []
    sided = [each for each in given if teller.side(each)]
    enemy = next((each for each in sided if teller.side(each) is not teller.side(sided[0])), None)
    if enemy and any(each.probe.kind == "roll" for each in events[frame.start : frame.end]):
        yield frame.start, sided[0], enemy
    else:
        yield from (it for each in frame.inside if isinstance(each, Frame) for it in _attacks(teller, each, events))
