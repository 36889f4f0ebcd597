"""The one way in which a game is put into words, for the terminal, the sheets and the workbench alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from cupola.backend.python.machine import Function, Machine
from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Entity, Field, Kind, Local, Player, Routine
from cupola.check.types import Type
from cupola.check.words import Phrase, Sentence
from cupola.game.setup import Game
from cupola.ir.shapes import free_locals
from cupola.ruleset.layers import Layer
from cupola.runtime.decisions import PASS, Decision
from cupola.runtime.failure import Failure
from cupola.runtime.world import State
from cupola.telling.names import Names, is_plural
from cupola.telling.replay import UNKNOWN

Values = dict[Local, Any]


class Teller:
    """Nothing that it is asked can fail or change a state: a sentence that cannot be worked out is left unsaid."""

    def __init__(self, game: Game) -> None:
        self.game, self.world, self.words = game, game.world, game.program.rulebook.words
        self.failures: dict[typed.Expression, Failure] = {}
        self._states: dict[Kind, tuple[list[tuple[Local, Phrase]], list[Field]]] = {}
        self._formulas: dict[typed.Expression, tuple[list[Local], Function]] = {}

    # Names

    def name(self, who: Entity | Player) -> str:
        """As in `the Sherman's commander`."""
        return Names(self.world).name(who)

    def title(self, who: Entity | Player) -> str:
        """As in `Commander`."""
        return Names(self.world).title(who)

    def value(self, value: Any, type: Type) -> str:
        return Names(self.world).value(value, type)

    def retold(self, text: str) -> str:
        """What a `say`, a `because` or a question has made."""
        return Names(self.world).retold(text)

    def plain(self, text: str) -> str:
        """A note of Cupola's own, with labels in place of names such as `get_out` and `tank.hull`."""
        return Names(self.world).plain(text)

    def are_several(self, who: Entity | Player) -> bool:
        """Whether a verb is plural after its name, as after `Allies` but not `Axis`."""
        return isinstance(who, Player) and is_plural(self.name(who))

    def side(self, entity: Entity) -> Player | None:
        players, places = self.world.players, self.world.places
        return players.get(places[entity]) or (players.get(places[entity.vehicle]) if entity.vehicle else None)

    # Actions

    def order(self, action: Routine, arguments: Sequence[Any], state: State) -> str:
        """As it is given to whoever takes it, who is not named."""
        names = Names(self.world, self.actor(action, arguments))
        sentence = self.words.sentence(action, "order")
        said = sentence and self.say(sentence, arguments, state, names)
        return said or self.by_default(action, arguments, names)

    def option(self, decision: Decision, option: Any, state: State) -> str:
        if decision.type is not None:
            return self.value(option, decision.type)
        return self.order(option.action, option.arguments, state) if option else PASS

    def actor(self, routine: Routine, arguments: Sequence[Any]) -> Entity | None:
        return self.world.at.get(arguments[0]) if routine.actor_kind else None

    def by_default(self, routine: Routine, arguments: Sequence[Any], names: Names) -> str:
        """Its label, and then what it is given, less its actor and any defaults."""
        given = [
            (parameter, value)
            for parameter, value in list(zip(routine.parameters, arguments, strict=False))[bool(routine.actor_kind) :]
            if value is not None
            and not (isinstance(parameter.default, typed.Literal) and parameter.default.value == value)
        ]
        parts = [self._argument(parameter, value, names, len(given) == 1) for parameter, value in given]
        return ", ".join([self.words.label(routine), *parts])

    def _argument(self, parameter: Local, value: Any, names: Names, is_alone: bool) -> str:
        if parameter.type.present.form == "bool":
            return f"{'' if value else 'not '}{self.words.label(parameter)}"
        speaks_for_itself = len(parameter.name) == 1 or (is_alone and not parameter.type.present.is_numeric)
        told = names.value(value, parameter.type)
        return told if speaks_for_itself else f"{self.words.label(parameter)} {told}"

    # How things stand

    def state(self, entity: Entity, state: State) -> list[str]:
        """What its kind's `state` says, and then each field that has changed and that those words know nothing of."""
        if entity.kind not in self._states:
            sentences = self.words.every_sentence(entity.kind, "state")
            latest = {text: (each.parameters[0], phrase) for each in sentences for text, phrase in each.phrases.items()}
            self._states[entity.kind] = list(latest.values()), list(self._unspoken(entity, sentences))
        (phrases, unspoken), place = self._states[entity.kind], self.world.places[entity]
        told = [self._phrase(phrase, {it: place}, state, Names(self.world, entity)) for it, phrase in phrases]
        for field in unspoken:
            if (value := self.world.read(state, entity, field)) != self.world.read(self.game.state, entity, field):
                told.append(self.field(field, value, Names(self.world, entity)))
        return [each for each in told if each]

    def position(self, entity: Entity, state: State) -> Entity | None:
        """The place of a board on which it is drawn."""
        field = self._place_field(entity)
        return self.world.at.get(self.world.read(state, entity, field)) if field else None

    def field(self, field: Field, value: Any, names: Names) -> str:
        label = self.words.label(field)
        if field.type.form == "bool":
            return label if value else f"not {label}"
        return f"no {label}" if value in (None, ()) else f"{label} {names.value(value, field.type)}"

    def change(self, entity: Entity, field: Field, old: Any, new: Any, member: int | None) -> str:
        names, label, type = Names(self.world), self.words.label(field), field.type
        if type.key and member is not None:
            label, type = (f"{label} ({names.value(member, Type('enum', type.key))})", type.item)
        who = "" if entity.kind.name == "game" else names.name(entity)
        if type.form == "bool" and who:
            return f"{who}: {'now' if new else 'no longer'} {label}"
        what = f"{who}'s {label}" if who else label
        if type.is_collection and Counter(new) < Counter(old):
            return f"{what}: less {names.value(tuple((Counter(old) - Counter(new)).elements()), type)}"
        if type.is_numeric:
            return f"{what}: {'up' if new > old else 'down'} from {old} to {new}"
        return f"{what}: now {names.value(new, type)}"

    def _place_field(self, entity: Entity) -> Field | None:
        fields = entity.kind.fields.values() if self.world.board else ()
        return next((each for each in fields if each.type.present == PLACE), None)

    def _unspoken(self, entity: Entity, sentences: list[Sentence]) -> Iterator[Field]:
        read = typed.walk(*((each.text, each.when) for sentence in sentences for each in sentence.phrases.values()))
        spoken = {self._place_field(entity), *(each.field for each in read if isinstance(each, typed.FieldRead))}
        for field in entity.kind.fields.values():
            is_known = any(speaks_for(each.author, field.set_by) for each in sentences)
            if not (is_known or field in spoken or field.is_derived or self.words.is_bookkeeping(field)):
                yield field

    # Sentences

    def say(
        self,
        sentence: Sentence,
        arguments: Sequence[Any],
        state: State,
        names: Names,
        result: Any = UNKNOWN,
        rolled: Any = UNKNOWN,
    ) -> str:
        values = dict(zip(sentence.parameters, arguments, strict=False))
        values |= {name: value for name, value in ((sentence.result, result), (sentence.rolled, rolled)) if name}
        return ", ".join(filter(None, [self._phrase(each, values, state, names) for each in sentence.phrases.values()]))

    def _phrase(self, phrase: Phrase, values: Values, state: State, names: Names) -> str:
        if phrase.when and (holds := self.work_out(phrase.when, values, state)) is UNKNOWN:
            return ""
        if phrase.when and not holds:
            return ""
        text = phrase.text
        parts = text.operands if isinstance(text, typed.Operation) and text.name == "text" else (text,)
        filled = [self.work_out(each, values, state) for each in parts]
        if any(each is UNKNOWN for each in filled):
            return ""
        return " ".join(names.joined([each.type for each in parts], filled).split())

    def work_out(self, expression: typed.Expression, values: Values, state: State) -> Any:
        """UNKNOWN if it fails, or needs what is not known yet."""
        if isinstance(expression, typed.Literal):
            return expression.value
        if isinstance(expression, typed.LocalRead):
            return values.get(expression.local, UNKNOWN)
        if expression not in self._formulas:
            needed = list(free_locals(expression))
            self._formulas[expression] = needed, self._machine.formula(needed, expression)
        needed, formula = self._formulas[expression]
        given = [values.get(each, UNKNOWN) for each in needed]
        if any(each is UNKNOWN for each in given):
            return UNKNOWN
        try:
            self._machine.refuel()
            return formula(state, 0, *given)
        except Failure as failure:
            self.failures.setdefault(expression, failure)
            return UNKNOWN

    @cached_property
    def _machine(self) -> Machine:
        return self.game.machine("given", steps_only=False)


def speaks_for(author: Layer, layer: Layer | None) -> bool:
    """Whether one ruleset's words cover what another does. What a later house rule adds has to be told as well."""
    if layer is None or layer is author or author.extends(layer):
        return True
    return bool(layer.bases) and not (layer.is_house_rule or layer.is_game)  # a bundled add-on
