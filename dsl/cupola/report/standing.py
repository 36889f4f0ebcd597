"""How each vehicle and all that is in it stands. The lines hold colour codes."""

from collections.abc import Iterator
from typing import Any

from cupola.check.model import Entity, Field
from cupola.diagnostics.wording import listing
from cupola.play.voice import Voice
from cupola.report.board import filled
from cupola.runtime.world import State
from cupola.sheet.picture import changed_places
from cupola.telling.names import Names

_FEWEST_SHARING = 3  # for what they have in common to be said once
_GROUPS = {"occupant": ("Crew", "All the crew"), "weapon": ("Weapons", "Every weapon")}


def standing_lines(voice: Voice, state: State, width: int, only: Entity | None = None) -> Iterator[str]:
    """For one entity, every figure; otherwise what is news. Bookkeeping is left out."""
    world, teller = voice.world, voice.teller

    def carrier(entity: Entity) -> Entity | None:
        field = entity.kind.fields.get("vehicle") if entity.kind.name in _GROUPS else None
        return world.at.get(world.read(state, entity, field)) if field else None

    def lines(head: str, told: list[str], depth: int = 0) -> Iterator[str]:
        return filled(f"{'  ' * depth}{head}{':' if told else ''}", told, width, 2 * depth + 4)

    def whose(entity: Entity) -> str:
        side, is_on_foot = teller.side(entity), entity.kind.name == "occupant" and not carrier(entity)
        remarks = ", ".join([*([teller.title(side)] if side else []), *["on foot"] * is_on_foot])
        return voice.heading(entity) + (f" ({remarks})" if remarks and entity.kind.name != "game" else "")

    if only:
        yield from lines(whose(only), facts(voice, state, only, is_whole=True))
        return
    inside: dict[Entity | None, list[Entity]] = {}
    for entity in (each for each in world.entities if not world.cast.is_place(each)):
        inside.setdefault(carrier(entity), []).append(entity)
    for entity in inside[None]:
        if (own := facts(voice, state, entity)) or entity.kind.name != "game":
            yield from lines(whose(entity), own)
        for kind, (group, everyone) in _GROUPS.items():
            aboard = (each for each in inside.get(entity, ()) if each.kind.name == kind)
            told = [
                (teller.title(it) if it.vehicle is entity else voice.heading(it), facts(voice, state, it))
                for it in aboard
            ]
            first = told[0][1] if len(told) >= _FEWEST_SHARING else []
            shared = [fact for fact in first if all(fact in each for _, each in told)]
            rest = [(name, [fact for fact in each if fact not in shared]) for name, each in told]
            if any(each for _, each in rest):
                yield from (line for name, each in rest for line in lines(name, each, 1))
            elif rest:
                yield from lines(group, [name for name, _ in rest], 1)
            yield from lines(everyone, shared, 1) if shared else ()
    for fact, places in changed_places(voice.game, state).items():
        yield from lines(fact, [listing(places)])


def facts(voice: Voice, state: State, entity: Entity, is_whole: bool = False) -> list[str]:
    """Its state as the rules tell it, and then the fields that that does not speak of."""
    world, teller, spoken = voice.world, voice.teller, voice.in_its_state(entity.kind)
    fields = [each for each in entity.kind.fields.values() if not (each.is_derived or voice.words.is_bookkeeping(each))]
    if not is_whole:
        fields = [each for each in fields if each not in spoken and _is_news(voice, state, entity, each, bool(spoken))]
    names, own = Names(world, entity), teller.state(entity, state)
    values = ((each, world.read(state, entity, each)) for each in fields)
    told = (_fact(voice, each, value, names) for each, value in values if teller.field(each, value, names) not in own)
    return [*own, *told]


def _fact(voice: Voice, field: Field, value: Any, names: Names) -> str:
    label, words = voice.words.label(field), names.value(value, field.type)
    if field.type.form == "bool" or (field.type.is_numeric and value is not None):
        return voice.teller.field(field, value, names)
    return words if label in words.split() else f"{label}: {words}"  # "light cover" needs no "cover:"


def _is_news(voice: Voice, state: State, entity: Entity, field: Field, must_change: bool) -> bool:
    """Not at its default, and neither a fixed figure of the set-up nor plain from the entity's name and place."""
    game, world, value = voice.game, voice.world, voice.world.read(state, entity, field)
    if field.span is None or (not field.is_required and value == game.program.defaults[field]):
        return False
    if (has_changed := value != world.read(game.state, entity, field)) or must_change:
        return bool(has_changed)
    form = field.type.present.form
    if form == "enum":
        return world.show(value, field.type) != entity.name
    is_own_vehicle = entity.vehicle and form == "kind" and value == world.places[entity.vehicle]
    return field in world.rulebook.assigned and not is_own_vehicle
