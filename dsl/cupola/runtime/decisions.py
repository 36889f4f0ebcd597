"""What a player is asked, and how an answer is written."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Entity, Player, Routine, Rule
from cupola.check.types import PLAYER, TEXT, Type, kind_type
from cupola.diagnostics import Span
from cupola.diagnostics.wording import listing, nearest, plural
from cupola.runtime.failure import fail
from cupola.runtime.trace import Probe
from cupola.runtime.world import State, World, quoted
from cupola.syntax.entries import entries_in

PASS = "pass"
OPEN = object()  # stands for an argument that is left for someone to give


class Asking(Struct, eq=False):
    """A place in a script where someone decides."""

    span: Span
    rule: Rule | None
    type: Type | None  # of the options of a `choose`; None for an `act`
    probe: Probe | None
    must_pay: bool = False  # only actions that may pay a cost are offered
    repeats: bool = False  # it is asked again until they decline


class Call(NamedTuple):
    action: Routine
    arguments: tuple[Any, ...]


class Decision(Struct, eq=False):
    """The options of an `act` are None, which declines, and then Calls."""

    span: Span
    rule: Rule | None
    who: int  # a player or an entity
    player: Player | None
    options: tuple[Any, ...]
    type: Type | None  # of the options of a `choose`; None for an `act`
    question: str = ""
    must_pay: bool = False
    favourite: int | None = None  # the place of the option that a tactic has drawn by lot
    _texts: list[str] | None = None

    def asked(self, world: World) -> str:
        """Who decides, as in `allies, for sherman`."""
        name = world.show(self.who, PLAYER if self.who < 0 else kind_type(""))
        if not self.player:
            return name
        return f"{self.player.name}, for {name}" if self.who > 0 else self.player.name

    def written(self, option: Any, world: World) -> str:
        """As the story prints it, and as `choices` takes it."""
        if self.type is not None:
            return _written(option, self.type, world)
        if option not in world.calls_written:
            world.calls_written[option] = call_as_written(option.action, option.arguments, world) if option else PASS
        return world.calls_written[option]

    def all_written(self, world: World) -> list[str]:
        self._texts = self._texts or [self.written(option, world) for option in self.options]
        return self._texts

    def find(self, written: str, world: World) -> int | None:
        """The place of the option that someone wrote."""
        for at, option in enumerate(self.options):
            if self.type is not None:
                is_meant = _is_value(written, option, self.type, world)
            else:
                is_meant = written.strip() == PASS if option is None else _is_call(written, option, world)
            if is_meant:
                return at
        return None


class Decider(Protocol):
    def decide(self, decision: Decision, state: State, /) -> int:
        """The place of the option that is taken. It is asked only where there is more than one."""


class ListedChoices:
    """`places` are where each was written, if in a file."""

    def __init__(self, choices: Sequence[str], world: World, places: Sequence[Span] = ()) -> None:
        self.choices = choices
        self.world = world
        self.places = places
        self.used = 0

    def decide(self, decision: Decision, state: State, /) -> int:
        self.used += 1
        return self.entry(self.used - 1, decision)

    def entry(self, number: int, decision: Decision) -> int:
        options = decision.all_written(self.world)
        who = decision.asked(self.world)
        if number >= len(self.choices):
            summary = f"the choices ran out: {who} has to decide, after the {plural(len(self.choices), 'choice')} given"
            fail("wrong-choices", decision.span, summary, f"add one of: {listing(options)}")
        found = decision.find(self.choices[number], self.world)
        if found is None:
            summary = f"choice number {number + 1} is given as `{self.choices[number]}`, which {who} cannot take now"
            meant = nearest(self.choices[number], options, 0.85)
            notes = [f"The options are: {listing(options)}.", "A decision with only one option takes no entry."]
            span = self.places[number] if self.places else decision.span
            fail("wrong-choices", span, summary, f"did you mean `{meant}`?" if meant else "", notes)
        return found

    def require_all_used(self, used: int) -> None:
        if left := self.choices[used:]:
            summary = f"the play made {plural(used, 'decision')}, which leaves over: {listing(left)}"
            fix = "remove those; a decision with only one option takes no entry"
            fail("wrong-choices", self.places[used] if self.places else None, summary, fix)


def uncontrolled_note(entity: Entity) -> str:
    return f"No player controls `{entity.full_name}`, so it takes the first option of a `choose`, and never acts."


def call_as_written(routine: Routine, values: Sequence[Any], world: World) -> str:
    """Defaults are left out, so an argument that follows one goes by its name."""
    written: list[str] = []
    for position, (parameter, value) in enumerate(zip(routine.parameters, values, strict=True)):
        if not (isinstance(parameter.default, typed.Literal) and parameter.default.value == value):
            name = f"{parameter.name}=" if len(written) < position else ""
            written.append(name + _written(value, parameter.type, world))
    return f"{routine.name}({', '.join(written)})"


def _written(value: Any, type: Type, world: World) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_written(item, type.present.item, world) for item in value)}]"
    if isinstance(value, str) and (value == "none" or not re.fullmatch(r"\w+( \w+)*", value)):
        return quoted(value)
    return world.show(value, type)


def _is_value(written: str, value: Any, type: Type, world: World) -> bool:
    written, held = written.strip(), type.present
    if isinstance(value, tuple):
        items = list(entries_in(written[1:-1]))
        is_as_long = written[:1] + written[-1:] == "[]" and len(items) == len(value)
        return is_as_long and all(_is_value(*pair, held.item, world) for pair in zip(items, value, strict=True))
    if held == TEXT and value is not None:
        return written in (quoted(value), _written(value, type, world)) or (written == value != "none")
    if held.form == "bool":
        written = {"yes": "true", "no": "false"}.get(written.lower(), written.lower())
    if held.is_numeric and value is not None and re.fullmatch(r"[-+]?\d{1,300}(\.\d{1,300})?", written):
        return bool(Fraction(written) == value)
    shown = world.show(value, type)
    return written in (shown, world.show(value, type, in_full=True), f"{held.name}.{shown}")


def _is_call(written: str, call: Call, world: World) -> bool:
    match = re.fullmatch(r"\s*(\w+)\s*(?:\((.*)\))?\s*", written, re.S)
    if not match or match[1] != call.action.name:
        return False
    names = [parameter.name for parameter in call.action.parameters]
    given: dict[int, str] = {}
    for position, argument in enumerate(entries_in(match[2] or "")):
        name, _, value = argument.partition("=")
        is_named = bool(value) and name.strip() in names
        given[names.index(name.strip()) if is_named else position] = value if is_named else argument
    for position, (parameter, value) in enumerate(zip(call.action.parameters, call.arguments, strict=True)):
        if position in given:
            if not _is_value(given.pop(position), value, parameter.type, world):
                return False
        elif parameter not in world.defaults or world.defaults[parameter] != value:
            return False
    return not given
