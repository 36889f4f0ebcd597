"""A play on a board, a line of its report at a time: how things stood, who moved, and who attacked whom."""

from collections.abc import Iterator, Sequence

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
    before = list(state)
    advance(teller.world, before, events[:start])
    advance(teller.world, after := list(before), events[start:end])
    vehicles = (teller.world.at[each] for each in teller.world.every["vehicle"])
    moves = [(place_of(teller, each, before), place_of(teller, each, after)) for each in vehicles]
    pairs = _attacks(teller, frames_of(events[start:end])[0], events[start:end])
    attacks = [(place_of(teller, one, after), place_of(teller, other, after)) for one, other in pairs]
    return Moment(
        after, *([it for it in dict.fromkeys(each) if all(it) and it[0] != it[1]] for each in (moves, attacks))
    )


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


def _attacks(teller: Teller, frame: Frame, events: Sequence[Event]) -> Iterator[tuple[Entity, Entity]]:
    """The outermost calls that are given someone of each side, and in which dice are rolled."""
    given = entities_in(teller, frame.routine, frame.arguments) if frame.routine else []
    sided = [each for each in given if teller.side(each)]
    enemy = next((each for each in sided if teller.side(each) is not teller.side(sided[0])), None)
    if enemy and any(each.probe.kind == "roll" for each in events[frame.start : frame.end]):
        yield sided[0], enemy
    else:
        yield from (it for each in frame.inside if isinstance(each, Frame) for it in _attacks(teller, each, events))
