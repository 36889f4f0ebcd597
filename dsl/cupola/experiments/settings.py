"""What a question sets or sweeps to less effect than a designer would think."""

from collections.abc import Iterator

from cupola.asking.subject import fields_named, is_overridden
from cupola.check.copies import COPIES
from cupola.check.model import Entity
from cupola.check.offers import considers
from cupola.diagnostics.wording import series
from cupola.experiments.reach import reach
from cupola.game.setup import Game
from cupola.ruleset.schema import CARRIED_UNDER

_MOST_NAMED = 4


def notes_on_settings(*games: Game) -> list[str]:
    notes = [f"Setting `{name}` changes nothing: {why}." for name, why in idle_settings(*games).items()]
    return list(dict.fromkeys([*notes, *(note for game in games for note in _notes_on_copies(game))]))


def idle_settings(*games: Game) -> dict[str, str]:
    """The constants and fields that can have no effect in any of the games that sets them, each with why."""
    idle: dict[str, str] = {}
    used: set[str] = set()
    for game in games:
        for name, why in _why_idle(game, [name for name in _settings(game) if name not in used]):
            if why:
                idle[name] = why
            else:
                used.add(name)
    return {name: why for name, why in idle.items() if name not in used}


def _settings(game: Game) -> list[str]:
    return [name for name, _ in game.recipe.overrides] if game.recipe else []


def _why_idle(game: Game, names: list[str]) -> Iterator[tuple[str, str]]:
    """Empty for one that may matter."""
    if not names:
        return
    rulebook, players = game.program.rulebook, game.scenario.players
    banned = [each.name for each in rulebook.actions if players and not any(considers(who, each) for who in players)]
    within_reach = reach(game, banned)
    for name in names:
        why = ""
        if name in rulebook.constants and rulebook.constants[name] not in within_reach:
            why = "this game has no use for it, or gives figures of its own in its place"
        for entity, key, _ in fields_named(game, [name]):
            field = entity.kind.fields[key]
            # The engine itself reads who is in which vehicle.
            if field not in within_reach and field.type.innermost.form != "kind":
                why = "no rule that can come into play here reads it"
        yield name, why


def _notes_on_copies(game: Game) -> Iterator[str]:
    """A copy takes its model's figures as they are written, and not as a question sets them."""
    likes, names = game.scenario.set_up.likes, _settings(game)
    entries: dict[str, Entity] = {}  # the first of some `copies` speaks for the rest
    for each in (each for each in game.world.entities if not game.world.cast.is_place(each)):
        entries.setdefault(each.full_entry, each)
    changes = [(name, entity, field) for name in names for entity, field, _ in fields_named(game, [name])]
    changes += ((entity.full_entry, entity, "like") for entity, like in likes.items() if is_overridden(like.span))
    counts = ((f"{entry}.{COPIES}", entity, COPIES) for entry, entity in entries.items() if entity.copy_of)
    changes += (each for each in counts if each[0] in names)
    changed = {(entity, key) for _, entity, key in changes}
    for name, model, key in (each for each in changes if entries.get(each[1].full_entry) is each[1]):
        others = (each for each in entries.values() if (each, key) not in changed)
        copies = [each for each in others if _takes(each, key, model, game)]
        if copies:
            named = [f"`{each.full_entry}`" for each in copies]
            named[_MOST_NAMED:] = [f"{len(named) - _MOST_NAMED} more"] if named[_MOST_NAMED:] else []
            are, them = ("are copies", "those") if copies[1:] else ("is a copy", "that")
            fix = f"Set {them} too" + ("." if key == "like" else ", or give the field a constant and set that.")
            which = f"which {are} of `{model.full_entry}` by `like`"
            yield f"Setting `{name}` does not change {series(named)}, {which}. {fix}"


def _takes(copy: Entity, key: str, model: Entity, game: Game) -> bool:
    """Whether it has what the model has under this key, by way of any number of `like`s."""
    seen: set[Entity] = set()
    entity: Entity | None = copy
    while entity and entity not in seen and (key == "like" or key not in _own_keys(entity, game)):
        seen.add(entity)
        if (entity := _model_of(entity, game)) is model:
            return copy is not model
    return False


def _model_of(entity: Entity, game: Game) -> Entity | None:
    """The entity that it is a copy of, by its own `like` or by its vehicle's."""
    if entity.vehicle and "like" not in _own_keys(entity, game):
        vehicle = _model_of(entity.vehicle, game)
        return vehicle.carried.get(entity.name) if vehicle else None
    like = game.scenario.set_up.likes.get(entity)
    if like is None:
        return None
    others = (each for each in game.world.entities if each.kind is entity.kind and each.full_entry != entity.full_entry)
    named = [each for each in others if like.text in (each.entry, each.full_entry)]
    if like.text in game.program.rulebook.merged.presets:  # one that is named after its preset does not hide it
        named = [each for each in named if _own_keys(each, game).get("like") != like.text]
    return min(named, key=lambda each: (each.vehicle is not entity.vehicle, bool(each.vehicle)), default=None)


def _own_keys(entity: Entity, game: Game) -> dict[str, str]:
    """What the game writes under the entity's own name."""
    top = entity.vehicle or entity
    sections = (game.scenario.body.mapping(each) for each in ("vehicles", "occupants", "entities"))
    for body in (each.mapping(top.entry) for each in sections if top.entry in each):
        own = body.mapping(CARRIED_UNDER[entity.kind.name]).mapping(entity.entry) if entity.vehicle else body
        return {key: own.text(key) for key in own.entries}
    return {}
