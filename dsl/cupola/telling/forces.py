"""How each side stands."""

from collections.abc import Iterator

from cupola.check.model import Entity, Player
from cupola.check.words import capitalized
from cupola.runtime.world import State
from cupola.telling.teller import Teller


def forces(teller: Teller, state: State) -> Iterator[str]:
    """A line for each side, and one for the game itself if there is anything to say of it."""
    world = teller.world
    sides: dict[Player | None, list[str]] = {player: [] for player in teller.game.scenario.players}
    for entity in world.cast.entities:
        if told := _standing(teller, entity, state):
            sides.setdefault(teller.side(entity), []).append(told)
    for side, members in sides.items():
        if members:
            yield f"{teller.title(side)}: {'; '.join(members)}." if side else f"{'; '.join(members)}."
    if whole := teller.state(world.entities[0], state):
        yield f"{capitalized('; '.join(whole))}."


def _standing(teller: Teller, entity: Entity, state: State) -> str:
    """Every vehicle is listed, and anything else of which there is something to say."""
    is_place = teller.world.cast.is_place(entity)
    if is_place and not teller.words.sentence(entity.kind, "state"):
        return ""
    phrases, place = teller.state(entity, state), teller.position(entity, state)
    is_apart = place is not None and not (is_place or entity.vehicle or entity.kind.name == "weapon")
    if not (phrases or is_apart or entity.kind.name == "vehicle"):
        return ""
    name = capitalized(teller.name(entity).removeprefix("the "))
    where = f" in {teller.name(place)}" if place and not is_place else ""
    return name + where + (f" ({', '.join(phrases)})" if phrases else "")
