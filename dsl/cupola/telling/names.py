"""Entities, players and values as a player would name them."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from cupola.check.model import Entity, Player
from cupola.check.types import TEXT, Type
from cupola.check.words import InGame, capitalized
from cupola.diagnostics.wording import series
from cupola.runtime.world import World

_ARTICLE = re.compile(r"^(the|an?) ", re.I)
_NUMBERED = re.compile(r" (\d+|[A-Za-z])$")
_ARGUMENTS = re.compile(r"(?<=\w)\(([^()]*)\)")
_TO_BE_TYPED = re.compile(r"(`(?:--[^`]*|\w+\([^`]*\))`)")  # an option or a call, which must stay as it is spelt
_WRITTEN_NAME = re.compile(r"\b[^\W\d]\w*(?:\.[^\W\d]\w*)+|\b\w+_\w+")


class Names:
    """For one sentence or passage: once a vehicle is named, its crew and weapons go without it until another is."""

    def __init__(self, world: World, spoken_of: Entity | None = None) -> None:
        self.world, self.words = world, world.rulebook.words
        self.spoken_of = spoken_of and (spoken_of.vehicle or spoken_of)

    def name(self, who: Entity | Player) -> str:
        if isinstance(who, Player):
            label = self.words.label(who)
            return label if self.words.has_label(who) else "the " * is_plural(label) + capitalized(label)
        label = self._label(who)
        is_common = not (self.world.cast.is_place(who) or label[:1].isupper())
        if who.vehicle and who.vehicle is not self.spoken_of and (is_common or self._is_shared(who)):
            return f"{self.name(who.vehicle)}'s {_without_article(label)}"
        if who.kind.name == "vehicle":
            self.spoken_of = who
        takes_article = (is_common or who.kind.name == "vehicle") and not _NUMBERED.search(label)
        return f"the {label}" if takes_article and not _ARTICLE.match(label) and "'s " not in label else label

    def title(self, who: Entity | Player) -> str:
        return capitalized(_without_article(self.words.label(who) if isinstance(who, Player) else self._label(who)))

    def value(self, value: Any, type: Type) -> str:
        type = type.present
        if value is None:
            return "none"
        if type.is_collection:
            side = self._whole_side(value) if type.item.present.form == "kind" else None
            return self.name(side) if side else series([self.value(each, type.item) for each in value] or ["nothing"])
        if type.key:
            members = self.world.rulebook.enums[type.key].members
            figures = self.world.by_member(value, type)
            return ", ".join(
                f"{self.words.label(members[name])} {self.value(each, type.item)}" for name, each in figures
            )
        if type.form == "enum":
            enum = self.world.rulebook.enums[type.name]
            return self.words.label(enum.members[enum.names[int(value)]])
        if type.form in ("kind", "player"):
            return self.name(self.world.at[value] if type.form == "kind" else self.world.players[value])
        if type.form == "bool":
            return "yes" if value else "no"
        return self.retold(value) if type == TEXT else self.world.show(value, type)

    def retold(self, text: str) -> str:
        """A text that a script has made, with what it filled in told in words."""
        types, values = self.world.texts_made.get(text, ((), ()))
        if not values or text in values:
            return text
        return self.joined(types, values)

    def joined(self, types: Sequence[Type], values: Sequence[Any]) -> str:
        text = ""
        for type, value in zip(types, values, strict=True):
            told = self.value(value, type)
            has_own_article = type != TEXT and re.search(r"\b(the|an?|its|their) $", text, re.I)
            text += told.removeprefix("the ") if has_own_article else told
        return text

    def plain(self, text: str) -> str:
        """A note of Cupola's own, with labels for the names in it that no player would know."""
        return reworded(text, self._without_script)

    def _without_script(self, text: str) -> str:
        text = _ARGUMENTS.sub(lambda given: f" ({given[1].replace('=', ': ')})", text)
        return _WRITTEN_NAME.sub(lambda name: self._in_words(name[0]), text)

    def _in_words(self, written: str) -> str:
        if entity := self._by_full_name.get(written):
            return Names(self.world).name(entity)
        owner, _, name = written.rpartition(".")
        is_known = not owner or owner in self._by_full_name or owner in self.world.rulebook.kinds
        if not is_known:
            return written
        label = self.words.label(written if self.words.has_label(written) else name)
        return f"{self._in_words(owner)}'s {label}" if owner in self._by_full_name else label

    @cached_property
    def _by_full_name(self) -> dict[str, Entity]:
        return {each.full_name: each for each in self.world.cast.entities}

    def _label(self, entity: Entity) -> str:
        """A proper name starts with a capital."""
        words = self.words
        if self.world.cast.is_place(entity) and not words.has_label(entity):
            return entity.name
        label = words.label(entity)
        if not words.has_label(entity):
            return label if self._is_common(entity) else capitalized(label)
        has_its_own = any(words.has_label(InGame(each)) for each in (entity.full_name, entity.name))
        return f"{label} {entity.name.rpartition('_')[2]}" if entity.copy_of and not has_its_own else label

    def _is_common(self, entity: Entity) -> bool:
        """`gunner` and `cannon` are, and `ann` and `sherman` are not."""
        rulebook, noun = self.world.rulebook, entity.entry.rpartition("_")[2]
        if entity.kind.name == "vehicle":
            return False
        is_a_term = any(entity.entry in each.members or noun in each.members for each in rulebook.enums.values())
        is_a_thing = entity.kind.name == "weapon" or noun in rulebook.kinds
        return is_a_term or is_a_thing or (entity.vehicle is not None and self._is_shared(entity))

    def _is_shared(self, entity: Entity) -> bool:
        return self.world.cast.named[entity.name] != [entity]

    def _whole_side(self, entities: Sequence[int]) -> Player | None:
        side = self.world.players.get(entities[0]) if entities[1:] else None
        vehicles = [each for each in self.world.every["vehicle"] if self.world.players.get(each) is side]
        return side if sorted(filter(None, entities)) == vehicles else None


def reworded(note: str, reword: Callable[[str], str]) -> str:
    """All but the options and calls that it quotes."""
    parts = _TO_BE_TYPED.split(note)
    parts[::2] = map(reword, parts[::2])
    return "".join(parts)


def is_plural(name: str) -> bool:
    """`Allies` is, and `Axis` is not."""
    return bool(re.search(r"[^isu]s$", name))


def _without_article(label: str) -> str:
    return _ARTICLE.sub("", label)
