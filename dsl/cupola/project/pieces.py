"""A scenario's own vehicles, beside the presets that they are like and the bundled game that they came from."""

from collections.abc import Iterator

from cupola.browse.settings import Part, Setting
from cupola.diagnostics.wording import series
from cupola.editor.slots import leaves, node_at
from cupola.game.setup import Game
from cupola.project.house_rule import HouseRule
from cupola.ruleset import bundled
from cupola.ruleset.nodes import Node
from cupola.ruleset.yaml_text import dump, plain

_SECTIONS = ("vehicles", "occupants", "entities")
_MOST_NAMED = 3


def piece(house: HouseRule, name: str) -> list[Part]:
    """In a copy of a bundled game, what is the designer's own is what differs from that, and can be put back."""
    game = house.loaded[1]
    if not (game and _has(game, name)):
        return []
    parts = house.settings.piece(game, name)
    if house.game_path in bundled.games().values():
        for setting in (each for part in parts for each in part.settings):
            setting.is_own = False
    elif house.original and (first := HouseRule(house.files, house.house, house.original.stem)).works:
        original = first.loaded[1]
        earlier = first.settings.piece(original, name) if original and _has(original, name) else []
        was = {(part.label, each.label): each for part in earlier for each in part.settings}
        for part in parts:
            for setting in part.settings:
                if original and (part.label, setting.label) in was:
                    _set_beside(setting, was[part.label, setting.label], original)
    return parts


def _has(game: Game, name: str) -> bool:
    return any(each.full_entry == name for each in game.world.entities)


def _set_beside(setting: Setting, was: Setting, original: Game) -> None:
    slot, body = setting.slot, original.scenario.body
    assert slot
    setting.is_own = setting.value != was.value
    slot.kept = max(at for at in range(len(slot.keys)) if node_at(body, slot.keys[:at]) is not None)
    if entry := node_at(body, slot.keys):
        slot.restored = plain(entry)
    else:
        slot.base = was.value
    if setting.is_own:
        setting.was = next((each.words for each in setting.options if each.value == was.value), was.value)


def preset(house: HouseRule, name: str) -> list[Part]:
    """Each setting says which of the scenario's vehicles would not follow it."""
    settings, game = house.settings, house.loaded[1]
    parts = settings.preset(name) if name in settings.merged.presets else []
    if not (game and parts):
        return parts
    likes, words = game.scenario.set_up.likes, settings.labels
    users = {each.full_entry: each for each in likes if name in _models(house, likes[each].text)}
    own: dict[tuple[str, str], list[str]] = {}
    for entity in users.values():
        top = entity.vehicle or entity
        name = " ".join(words.heading(each) for each in dict.fromkeys((top, entity)))
        for part in settings.piece(game, top.full_entry):
            if not entity.vehicle or part.entry == entity.entry:
                for each in (each for each in part.settings if each.is_own):
                    own.setdefault(("" if entity.vehicle else part.entry, each.label), []).append(
                        f"{name} has {each.value}"
                    )
    for part in parts:
        for setting in part.settings:
            if found := own.get((part.entry, setting.label)):
                setting.caveat = f"The scenario overrides this: {_some(found)}. Change that under “In this scenario”."
    return parts


def _models(house: HouseRule, name: str) -> Iterator[str]:
    """A preset, and those that it is like in turn."""
    yield name
    blueprint = house.settings.describer.context.presets.get(name)
    if blueprint and blueprint.like and blueprint.like.text != name:
        yield from _models(house, blueprint.like.text)


def departures(house: HouseRule) -> str:
    """How the vehicles in a copy of a bundled game differ from that game's. Empty if they do not."""
    now, was = (house.files.outline(each) if each else None for each in (house.game_path, house.original))
    if not (now and was):
        return ""
    found, rulebook = [], house.loaded[0].rulebook
    words, fields = rulebook.words, {name: it for kind in rulebook.kinds.values() for name, it in kind.fields.items()}
    for keys in (keys for keys in leaves(now) if keys[0] in _SECTIONS and node_at(was, keys[:2]) and keys[2:]):
        new, old = _written(node_at(now, keys)), _written(node_at(was, keys))
        if new != old:
            carried = [words.label(each) for each in keys[3:4] if keys[2] in ("occupants", "weapons")]
            what = f"{' '.join([words.heading(keys[1]), *carried])}’s {words.label(fields.get(keys[-1], keys[-1]))}"
            found.append(f"{what} is {new}" + (f", not {old}" if old else ""))
    return _some(found) if found else ""


def _written(node: Node | None) -> str:
    value = plain(node) if node else ""
    return value if isinstance(value, str) else dump(value, flow=True).strip()


def _some(facts: list[str]) -> str:
    more = [f"{len(facts) - _MOST_NAMED} more"] if facts[_MOST_NAMED:] else []
    return series([*facts[:_MOST_NAMED], *more])
