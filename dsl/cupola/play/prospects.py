"""Every call that someone might make now, as a form to fill in, and why the rest are refused."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from msgspec import Struct

from cupola.check.model import Entity, Local, Routine
from cupola.check.words import capitalized
from cupola.diagnostics import CupolaError
from cupola.ir.lower.moves import every_value
from cupola.play.choices import Choice
from cupola.play.menu import Offer
from cupola.play.referee import Referee
from cupola.runtime.decisions import Call
from cupola.runtime.world import quoted
from cupola.telling.names import Names

_MOST_TRIED = 12
_LEFT_ASIDE = "the rules allow it, but it is not one of the options at this decision"


class Blank(Struct):
    name: str
    label: str
    values: list[str] | None  # as a script writes them. None if any may be typed.
    words: list[str]  # for each of those
    first: str  # what to start from. Empty if it has to be typed.


class Form(Struct):
    routine: Routine
    blanks: list[Blank]
    call: Call | None  # if there is nothing to fill in

    @property
    def settled(self) -> list[str]:
        """The arguments that leave no choice, but for who acts and for defaults."""
        parameters = self.routine.parameters
        pairs = list(zip(parameters, self.blanks, strict=True))[bool(self.routine.actor_kind) :]
        fixed = ((each, blank) for each, blank in pairs if blank.values and len(blank.values) == 1)
        return [it.words[0] for each, it in fixed if not (each.default and each.default.span.words == it.first)]

    @property
    def line(self) -> str | None:
        """What to play, if there is nothing to fill in."""
        return self.call and written(self.routine, {each.name: each.first for each in self.blanks})


def written(routine: Routine, arguments: Mapping[str, str]) -> str:
    """Those that may be left out go by name."""
    parts: list[str] = []
    for at, each in enumerate(routine.parameters):
        value = arguments.get(each.name, "").strip()
        if value and not (each.default and each.default.span.words == value):
            parts.append(f"{each.name}={value}" if len(parts) < at else value)
    return f"{routine.name}({', '.join(parts)})"


class Prospects:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.world = referee, referee.game.world
        self.voice = referee.match.voice

    def of_offer(self, offer: Offer) -> Form:
        """It starts from a call that is permitted, where one is soon found."""
        calls = self._candidates(offer.action, offer.values, offer.actor)
        first = next(calls)
        if not offer.is_exact and self._reasons(offer.action, first):
            first = next((each for each in calls if self._reasons(offer.action, each) == []), first)
        return self._form(offer.action, offer.values, first)

    def of_event(self, event: Routine) -> Form:
        values = [every_value(each, self.world) for each in event.parameters]
        return self._form(event, values, next(self._candidates(event, values, None), {}))

    def of_options(self, calls: Sequence[Call]) -> Form:
        """A decision's options that have one action and one actor."""
        action = calls[0].action
        values: list[list[Any] | None] = [
            list(dict.fromkeys(call.arguments[at] for call in calls)) for at in range(len(action.parameters))
        ]
        first = {each.name: self._shown(v, each) for each, v in zip(action.parameters, calls[0].arguments, strict=True)}
        return self._form(action, values, first)

    def refused(self, actor: Entity | None, offered: Sequence[Routine]) -> Iterator[tuple[Routine, list[str]]]:
        """This actor's other actions, each with what stands in the way of the call that comes nearest."""
        for action in self.referee.rulebook.actions:
            if action not in offered and action.actor_kind == (actor.kind.name if actor else ""):
                values = [every_value(each, self.world) for each in action.parameters]
                values[:1] = [[self.world.places[actor]]] if actor else values[:1]
                found = (self._reasons(action, each) for each in self._candidates(action, values, actor))
                nearest = min((each for each in found if each is not None), key=len, default=None)
                if nearest == [] and self.referee.match.question:
                    nearest = [_LEFT_ASIDE]
                yield action, nearest or ["there is nothing that it could be done with"]

    def judged(self, routine: Routine, arguments: Mapping[str, str]) -> tuple[str, list[str]]:
        """The line to play, and the reasons against it. Raises CupolaError if an argument does not fit."""
        line, question = written(routine, arguments), self.referee.match.question
        if isinstance(question, Choice) and question.named_by(line) is not None:
            return line, []
        if routine.sort != "action":
            self.referee.match.session.check(line)
            return line, []
        reasons = self._why_not(line)
        return line, reasons or ([_LEFT_ASIDE] if question else [])

    def _form(self, routine: Routine, values: Sequence[list[Any] | None], first: Mapping[str, str]) -> Form:
        actor = self.world.at.get(values[0][0]) if routine.actor_kind and values[0] and len(values[0]) == 1 else None
        blanks = [
            Blank(
                each.name,
                capitalized(self.voice.parameter(each)),
                own and [self._shown(value, each) for value in own],
                [Names(self.world, actor).value(value, each.type) for value in own or ()],
                first.get(each.name, ""),
            )
            for each, own in zip(routine.parameters, values, strict=True)
        ]
        only = [own[0] for own in values if own and len(own) == 1]
        return Form(routine, blanks, Call(routine, tuple(only)) if len(only) == len(values) else None)

    def _candidates(
        self, routine: Routine, values: Sequence[list[Any] | None], actor: Entity | None
    ) -> Iterator[dict[str, str]]:
        """Defaults come first, then the actor's own crew and weapons, and other vehicles before its own."""
        home = actor and (actor.vehicle or actor)

        def rank(value: Any, parameter: Local) -> int:
            if parameter.default and self._shown(value, parameter) == parameter.default.span.words:
                return 0
            if value is None or parameter.type.present.form != "kind":
                return 2
            entity = self.world.at[value]
            return 1 if (entity.vehicle is home if entity.vehicle else entity is not home) else 3

        ranked = [
            [self._shown(value, each) for value in sorted(own, key=lambda value: rank(value, each))]
            if own is not None
            else [each.default.span.words if each.default else "1" if each.type.is_numeric else ""]
            for each, own in zip(routine.parameters, values, strict=True)
        ]
        # The earlier arguments matter more, so they vary fastest.
        for call in islice(product(*reversed(ranked)), _MOST_TRIED):
            yield {each.name: value for each, value in zip(routine.parameters, reversed(call), strict=True)}

    def _reasons(self, action: Routine, arguments: Mapping[str, str]) -> list[str] | None:
        """None if the call cannot be judged."""
        try:
            return self._why_not(written(action, arguments))
        except CupolaError:
            return None

    def _why_not(self, line: str) -> list[str]:
        return list(map(self.voice.reason, self.referee.match.session.why_not(line)))

    def _shown(self, value: Any, parameter: Local) -> str:
        return quoted(value) if isinstance(value, str) else self.world.show(value, parameter.type)
