"""A game at the table in its own words, and what is typed in those words as a script would spell it."""

import re
from functools import cached_property

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Entity, Field, Kind, Local, Rule
from cupola.check.types import TEXT
from cupola.check.words import capitalized
from cupola.diagnostics import Diagnostic
from cupola.game.session import TYPED
from cupola.game.setup import Game
from cupola.load.spelling import Spelling
from cupola.play.first_rolls import FirstRolls
from cupola.runtime.faults import Reason
from cupola.runtime.world import Plain
from cupola.telling.names import reworded
from cupola.telling.teller import Teller

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_CALL = re.compile(r"\b([^\W\d]\w*)\(([^()]*)\)")
_REASON = re.compile(r"(.*) \(rule `(\w+)`.*\)", re.S)
_WRITTEN = re.compile(r"\b[^\W\d]\w+(?:\.[^\W\d]\w+)+|\b\w+_\w+")  # as only a script would
_IN_WORDS = {"true": "yes", "false": "no"}


class Voice:
    """What a save or a message holds is written as a script is, so it is put into words name by name."""

    def __init__(self, game: Game) -> None:
        self.game, self.world, self.teller = game, game.world, Teller(game)
        self.words = self.teller.words
        self.first_rolls = FirstRolls(self.teller)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling([self.game])

    @cached_property
    def entities(self) -> dict[str, Entity]:
        world = self.world
        return {name: each for each in world.entities for name in (each.full_name, world.name_of(each))}

    def heading(self, entity: Entity) -> str:
        """As in `Sherman's gunner`, which stands alone."""
        return capitalized(self.teller.name(entity).removeprefix("the "))

    def player(self, name: str) -> str:
        player = self.world.cast.players.get(name)
        return self.teller.title(player) if player else name

    def script(self, text: str) -> str:
        """A line that was played, or a value: `hit(van, rear)` is `hit (the Van, rear)`."""
        text = re.sub(rf'"[^"]*"|(?<![\w.]){_NAME}(?![\w(])', lambda name: self._name(name[0]), text)
        text = re.sub(r"\b([^\W\d]\w*)\((\))?", lambda call: self.routine(call[1]) + ("" if call[2] else " ("), text)
        return re.sub(r"(?<=\w)=(?!=)", " ", text)

    def note(self, text: str) -> str:
        """A sentence of Cupola's own, with the calls in it told as `script` tells them."""
        return reworded(text, lambda part: self.teller.plain(_CALL.sub(lambda call: self.script(call[0]), part)))

    def watches(self, values: dict[str, Plain]) -> dict[str, str]:
        """A value that is a text is the designer's own wording."""
        texts = {each.name for each in self.game.scenario.watches if each.parts[0].type.present == TEXT}
        told = {}
        for name, value in values.items():
            written = str(value).lower() if isinstance(value, bool | None) else str(value)
            words = self.teller.retold(written) if name in texts else self.script(written)
            told[self.note(name)] = words or "nothing"
        return told

    def reason(self, reason: Reason) -> str:
        return self._because(reason.text, reason.rule)

    def refusal(self, found: Diagnostic) -> Diagnostic:
        """A typed action's refusal is part of the game. Any other error is left as it is."""
        if found.code != "refused" or found.position[0] != TYPED:
            return found

        def reason(text: str) -> str:
            parts = _REASON.fullmatch(text)
            rule = self.world.rulebook.rules.get(parts[2]) if parts else None
            return self._because(parts[1], rule) if parts and rule else text

        call, is_refused, why = found.summary.partition(" is refused")
        why = f": {reason(why[2:])}" if why.startswith(": ") else why
        related = tuple((span, reason(text)) for span, text in found.related) if found.related[1:] else ()
        return replace(
            found, summary=f"“{capitalized(self.routine(call.partition('(')[0]))}”{is_refused}{why}", related=related
        )

    def _because(self, text: str, rule: Rule) -> str:
        told = _WRITTEN.sub(lambda name: self._name(name[0]), self.teller.retold(text))
        return f"{told} ({rule.cite or self.words.label(rule)})"

    def field(self, key: str) -> str | None:
        """For one such as `tank.hull`. None if it is only bookkeeping."""
        owner, _, name = key.rpartition(".")
        entity = self.entities.get(owner)
        if not (entity and (field := entity.kind.fields.get(name))):
            return self.teller.plain(key)
        if self.words.is_bookkeeping(field):
            return None
        if field.type.form == "bool" and owner != "game":
            return f"{self.teller.name(entity)}, {self.words.label(field)}"
        return self.words.label(field) if owner == "game" else f"{self.teller.name(entity)}'s {self.words.label(field)}"

    def saved(self, key: str, value: str) -> str:
        """What a field such as `tank.hull` holds, as a save writes that."""
        owner, _, name = key.rpartition(".")
        field = self.entities[owner].kind.fields.get(name) if owner in self.entities else None
        return value if field and field.type.innermost == TEXT else "nothing" if value == "[]" else self.script(value)

    def parameter(self, parameter: Local) -> str:
        """A name such as `v` says less than its type does."""
        is_telling = len(parameter.name) > 2 or not parameter.type.present.name
        return self.words.label(parameter if is_telling else parameter.type.present.name.lower())

    def in_its_state(self, kind: Kind) -> set[Field]:
        """The fields that the words for its state already speak of."""
        phrases = (each for sentence in self.words.every_sentence(kind, "state") for each in sentence.phrases.values())
        nodes = typed.walk(*((each.text, each.when) for each in phrases))
        return {each.field for each in nodes if isinstance(each, typed.FieldRead) and each.field.kind == kind.name}

    def routine(self, name: str) -> str:
        return self.words.label(self.world.rulebook.routines.get(name) or name)

    def _name(self, name: str) -> str:
        rulebook = self.world.rulebook
        if name.startswith('"') or name in _IN_WORDS:
            return _IN_WORDS.get(name, name)
        if name != "game" and (entity := self.entities.get(name)):
            return self.teller.name(entity)
        if "." in name:
            return self.field(name) or self.teller.plain(name)
        members = (each.members[name] for each in rulebook.enums.values() if name in each.members)
        thing = rulebook.constants.get(name) or self.world.cast.players.get(name) or next(members, None)
        return self.words.label(thing or rulebook.routines.get(name) or name)
