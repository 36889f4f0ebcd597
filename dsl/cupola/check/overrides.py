"""Works out which fields a question sets, from names such as `tank.hull`, `red.gun` and `tank.armor[front]`."""

import re
from typing import NamedTuple

from cupola.check.blueprints import Setting
from cupola.check.model import Entity
from cupola.check.scope import Cast
from cupola.ruleset.nodes import Mapping, Scalar


class Target(NamedTuple):
    entities: list[Entity]  # all the copies of an entry, or all the places of an area
    field: str
    member: str = ""


class Override(NamedTuple):
    field: str
    member: str
    value: Scalar


def called(name: str, game: Entity, cast: Cast) -> list[Entity] | None:
    """All that a name such as `tank`, `tank.main`, `red` or `red.main` stands for. None if it is no such name."""
    top, _, inner = name.partition(".")
    if top in cast.lists:
        found = cast.lists[top].entities
    elif len(found := [game] if top == "game" else cast.named.get(top, [])) != 1:
        return None
    if not (inner and found):
        return found
    holders = [each for each in found if inner in each.copies or inner in each.carried]
    aboard = [own for each in holders for own in each.carried.values() if inner in (own.name, own.copy_of)]
    return aboard if holders else None


def target_of(path: str, game: Entity, cast: Cast) -> Target | None:
    """The field may be one that its entities do not have."""
    owner, _, name = re.sub(r"\[(\w+)\]$", r".\1", path).rpartition(".")
    holder, _, within = owner.rpartition(".")
    holders = called(holder, game, cast)
    if holders and (field := holders[0].kind.fields.get(within)) and field.type.present.key:
        return Target(holders, within, name)
    owners = called(owner, game, cast)
    return None if owners is None else Target(owners, name)


def by_entity(overrides: dict[str, Scalar], game: Entity, cast: Cast) -> dict[Entity, list[Override]]:
    """Those that are used are taken out. What is said of one copy comes after what is said of them all."""
    found: dict[Entity, list[Override]] = {}
    for path in sorted(overrides, key=lambda path: path.partition(".")[0] not in cast.lists):
        if target := target_of(path, game, cast):
            override = Override(target.field, target.member, overrides.pop(path))
            for entity in target.entities:
                found.setdefault(entity, []).append(override)
    return found


def overridden(settings: dict[str, Setting], overrides: list[Override]) -> dict[str, Setting]:
    settings = dict(settings)
    for name, member, value in overrides:
        field, key = (Scalar.typed(value.snippet.source.name, each) for each in (name, member))
        node = Mapping(value.span, {member: (key, value)}) if member else value
        settings[name] = Setting(field, node, None, "", settings.get(name))
    return settings
