"""How things are told: what the rulesets in force say under `words:`, and defaults made from the names."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from msgspec import Struct, field

from cupola.check.nodes import Expression
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Scalar

if TYPE_CHECKING:
    from cupola.check.model import Local

SentenceKey = Literal["order", "told", "step", "roll", "whose", "needs", "outcome", "state"]


class Named(Protocol):
    @property
    def name(self) -> str: ...


class InGame(NamedTuple):
    """The key of an entity, a player or an area, which are made anew for each game."""

    name: str


class Note(Struct, eq=False):
    """A label or a line of help. Its `text` has the constants filled in, once they are known."""

    text: str
    typed: Scalar
    author: Layer


class Phrase(Struct):
    text: Expression
    when: Expression | None


class Sentence(Struct, eq=False):
    """Those of its phrases are told whose conditions hold."""

    author: Layer
    parameters: tuple[Local, ...]  # of what it is about
    phrases: dict[str, Phrase]  # by what was typed
    result: Local | None = None
    rolled: Local | None = None


class Entry(Struct):
    notes: dict[str, Note] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)
    # Base first. Each is checked when it is first needed, and gives None if a house rule has left it no meaning.
    sentences: dict[SentenceKey, list[Callable[[], Sentence | None]]] = field(default_factory=dict)


_NOTHING = Entry()


class Words:
    """A `thing` is any part of the model that has a name, or just a name."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, Entry] = {}

    def label(self, thing: Named | str) -> str:
        """As it stands in the middle of a sentence."""
        return self._note(thing, "label") or spaced(thing if isinstance(thing, str) else thing.name)

    def heading(self, thing: Named | str) -> str:
        return capitalized(self.label(thing))

    def has_label(self, thing: Named | str) -> bool:
        return bool(self._note(thing, "label"))

    def help(self, thing: Named | str) -> str:
        return self._note(thing, "help")

    def is_bookkeeping(self, thing: Named | str) -> bool:
        return self._flag(thing, "bookkeeping")

    def is_quiet(self, thing: Named) -> bool:
        return self._flag(thing, "quiet")

    def is_turn(self, thing: Named) -> bool:
        return self._flag(thing, "turn")

    def sentence(self, thing: Hashable, key: SentenceKey) -> Sentence | None:
        written = self.entries.get(thing, _NOTHING).sentences.get(key)
        return written[-1]() if written else None

    def every_sentence(self, thing: Hashable, key: SentenceKey) -> list[Sentence]:
        written = self.entries.get(thing, _NOTHING).sentences.get(key, ())
        return [sentence for each in written if (sentence := each())]

    def _note(self, thing: Named | str, key: str) -> str:
        notes = (each.notes[key].text for each in self._entries_of(thing) if key in each.notes)
        return next(notes, "")

    def _flag(self, thing: Named | str, key: str) -> bool:
        return next((each.flags[key] for each in self._entries_of(thing) if key in each.flags), False)

    def _entries_of(self, thing: Named | str) -> list[Entry]:
        """The most particular first."""
        keys = [thing, *map(InGame, getattr(thing, "known_as", ()))]
        return [self.entries[key] for key in keys if key in self.entries]


def spaced(name: str) -> str:
    return name.replace("_", " ").strip() or name


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
