"""What a half-typed line of play could go on to say."""

import re
from collections.abc import Iterator

from cupola.check.calls import signature
from cupola.check.model import Routine
from cupola.ir.lower.moves import every_value
from cupola.play.choices import Choice
from cupola.play.questions import Roll
from cupola.play.referee import Referee

Suggestions = Iterator[tuple[str, str]]  # the text to insert, and a hint

_MOST_OPTIONS = 200
_OPEN_CALL = re.compile(r"(\w+)\(([^()]*)$")
_SPACED_CALL = re.compile(r"(?:(?:why|odds)\s+)?(\w+)\s+([\w.=\s]*)$")


def completions(referee: Referee, text: str) -> tuple[str, dict[str, str]]:
    """The word that is being typed, and what could stand in its place, each with a hint."""
    if isinstance(choice := referee.match.question, Choice):
        start, orders = _unbracketed(text), referee.match.orders
        options = [(orders.words[at], at) for at in orders.starting(text)] if "(" not in text else []
        options = options or [(each, at) for at, each in enumerate(choice.options) if _starts(each, start)]
        commands = {name: summary for name, (_, summary) in referee.commands.items() if name.startswith(start)}
        if options or start.isidentifier() or commands:
            hints = {each: str(at + 1) if choice.is_numbered else "" for each, at in options[:_MOST_OPTIONS]}
            return text, hints | commands
    word = re.split(r"[^\w.]", text)[-1]
    found = _Suggester(referee).suggestions(text.removesuffix(word).lstrip(), word)
    return word, {
        each: hint
        for each, hint in found
        if each.startswith(word) or ("." not in word and each.partition(".")[2].startswith(word))
    }


def _unbracketed(call: str) -> str:
    return re.sub(r"[\s(,]+", " ", call.lstrip())


def _starts(option: str, start: str) -> bool:
    """`load loader m` is a start of `load(red.loader, red.main)`."""
    spaced = _unbracketed(option)
    return spaced.startswith(start) or re.sub(r"\w+\.", "", spaced).startswith(start)


class _Suggester:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.game, self.commands = referee.game, referee.commands
        self.routines = self.game.program.rulebook.routines

    def suggestions(self, before: str, word: str) -> Suggestions:
        command = before.strip()
        if not command and isinstance(question := self.referee.match.question, Roll):
            yield from ((each, "") for each in question.purpose.choices)
            yield from ((name, summary) for name, (_, summary) in self.commands.items() if name != "steps")
        elif (call := _OPEN_CALL.search(before)) and call[1] in self.routines:
            yield from self._arguments(self.routines[call[1]], [each.strip() for each in call[2].split(",")])
        elif (call := _SPACED_CALL.match(before)) and call[1] in self.routines and call[1] not in self.commands:
            yield from self._arguments(self.routines[call[1]], re.split(r"\s+", call[2]))
        elif command in ("rule", "rules"):
            yield from ((name, rule.text[:60]) for name, rule in self.game.program.rulebook.rules.items())
            yield from ((name, "table") for name, routine in self.routines.items() if routine.table)
        elif command == "dice":
            yield from [("typed", "type in each roll"), ("rolled", "have them rolled for you")]
        elif command in ("state", "map", "actions"):
            yield from self._entities(word.partition(".")[0])
            yield from ((each.name, "") for each in self.game.program.rulebook.actions if command == "actions")
        elif command in ("why", "why not"):
            yield from self._calls("action")
        elif command == "odds":
            yield from self._calls("action", "event")
        else:
            yield from ((name, summary) for name, (_, summary) in self.commands.items() if not command)
            yield from self._calls("action", "event", "value")
            yield from self._entities(word)

    def _calls(self, *sorts: str) -> Suggestions:
        for sort in sorts:
            for each in self.routines.values():
                if each.sort == sort and each.span:
                    yield each.name + ("(" if each.parameters else "()"), signature(each).removeprefix(each.name)

    def _entities(self, word: str) -> Suggestions:
        world = self.game.world
        offered = (each for each in world.entities if word[-1:].isdigit() or not world.cast.is_place(each))
        yield from ((world.name_of(each), each.kind.name) for each in offered)
        yield from ((name, str(each.type)) for name, each in world.cast.lists.items())
        owner = word.rpartition(".")[0]
        if entity := self.referee.entities.get(owner):
            yield from ((f"{owner}.{name}", str(field.type)) for name, field in entity.kind.fields.items())

    def _arguments(self, routine: Routine, given: list[str]) -> Suggestions:
        """For an action, the arguments that are permitted now; if none is, all that have the right type."""
        names, world = [each.name for each in routine.parameters], self.game.world
        named = given[-1].removesuffix("=").strip()
        position = names.index(named) if named in names else len(given) - 1
        if position >= len(names):
            return
        parameter = routine.parameters[position]
        if (every := every_value(parameter, world)) is not None or parameter.among:
            actor = self.referee.entities.get(given[0]) if position else None
            offers = self.referee.offers(actor, routine) if routine.sort == "action" else []
            values = [value for offer in offers for value in offer.values[position] or ()]
            for value in values or every or ():
                yield world.show(value, parameter.type), parameter.name
        if parameter.default and named not in names:
            yield from ((f"{each.name}=", str(each.type)) for each in routine.parameters[position:] if each.default)
