"""A decision as a person meets it: numbered options, which may be typed in part, and grouped where they are many."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cupola.check.grid import PLACE
from cupola.check.model import Local
from cupola.play.calls import as_a_place
from cupola.play.saves import Answer
from cupola.runtime.decisions import Call, Decision
from cupola.runtime.world import World
from cupola.syntax.entries import entries_in

_MOST_ROWS = 20
_MOST_VALUES = 3
_CALL_SO_FAR = re.compile(r"(\w+)(?:\s*\((.*?)\)?|\s+(.*))?", re.S)


class Row(Struct):
    """One option, or several that start alike."""

    text: str
    count: int
    line: str  # what to type, to take the one or to list the several
    places: list[int]  # among the options


class Choice(Struct):
    decision: Decision
    world: World
    is_secret: bool = False

    @property
    def options(self) -> list[str]:
        return self.decision.all_written(self.world)

    @property
    def who(self) -> str:
        return self.decision.asked(self.world)

    @property
    def side(self) -> str:
        """The player, or else the entity that has none."""
        return self.decision.player.name if self.decision.player else self.who

    @property
    def key(self) -> str:
        """As for a roll."""
        return f"{self.who}: {self.decision.question}" if self.decision.question else self.who

    @property
    def is_numbered(self) -> bool:
        """Not where `2` could be either the second option or the option 2."""
        return not ((type := self.decision.type) and (type.present.is_numeric or any(map(str.isdecimal, self.options))))

    def answer(self, at: int, is_asked: bool = True) -> Answer:
        return Answer(self.key, choice=self.options[at], asked=is_asked)

    def place_of(self, answer: Answer) -> int | None:
        if answer.to != self.key or answer.choice is None:
            return None
        if answer.choice in self.options:
            return self.options.index(answer.choice)
        return self.decision.find(answer.choice, self.world)

    def named_by(self, line: str) -> int | None:
        """The option with this number, or that is written so."""
        if self.is_numbered and (number := re.fullmatch(r"(\d{1,9})\.?", line)):
            return int(number[1]) - 1 if 0 < int(number[1]) <= len(self.options) else None
        return self.decision.find(line, self.world) if line else None

    def meant_by(self, line: str) -> list[int]:
        """The options that a part of a call fits. It leaves the rest at their defaults, if that makes a whole call."""
        fitting = self._fitting(line)
        return [at for at in fitting if fitting[at]] or list(fitting)

    def matching(self, line: str) -> list[int]:
        """Those that a part of a call fits, or else that someone of this name would take."""
        calls = ((at, each) for at, each in enumerate(self.decision.options) if isinstance(each, Call))
        return list(self._fitting(line)) or [
            at for at, call in calls if call.arguments and self._is(line, call.arguments[0], call.action.parameters[0])
        ]

    def _fitting(self, line: str) -> dict[int, bool]:
        """Each with whether the line says all that is not a default."""
        if self.decision.type:
            return {at: True for at, each in enumerate(self.options) if line in (each.casefold(), each.split(".")[-1])}
        if not (typed := _CALL_SO_FAR.fullmatch(line)):
            return {}
        given = list(entries_in(typed[2])) if typed[2] else re.findall(r"[^\s,]+", typed[3] or "")
        calls = {at: call for at, call in enumerate(self.decision.options) if call and call.action.name == typed[1]}
        fitting = {at: is_whole for at, call in calls.items() if (is_whole := self._fits(given, call)) is not None}
        if fitting or typed[2] or len({call.arguments[:1] for call in calls.values()}) != 1:
            return fitting
        # Where only one can take the action, `fire main` need not say who.
        action, actor = next((call.action, call.arguments[:1]) for call in calls.values())
        given = [*(self.world.show(each, action.parameters[0].type, in_full=True) for each in actor), *given]
        return {at: is_whole for at, call in calls.items() if (is_whole := self._fits(given, call)) is not None}

    def _fits(self, given: list[str], call: Call) -> bool | None:
        parameters = call.action.parameters
        unsaid = {each.name: (value, each) for value, each in zip(call.arguments, parameters, strict=True)}
        for position, argument in enumerate(given[: len(parameters) + 1]):
            name, _, written = (each.strip() for each in argument.rpartition("="))
            name = name or (parameters[position].name if position < len(parameters) else "")
            if name not in unsaid or not self._is(written, *unsaid.pop(name)):
                return None
        return all(self._is_default(*each) for each in unsaid.values())

    def _is(self, written: str, value: Any, parameter: Local) -> bool:
        """Among the options, `main` is enough for `red.main`."""
        shown = self.world.show(value, parameter.type, in_full=True)
        written = as_a_place(written, self.world) if parameter.type.present == PLACE else written
        return written == shown or (parameter.type.present.form == "kind" and written == shown.split(".")[-1])

    def _is_default(self, value: Any, parameter: Local) -> bool:
        return parameter in self.world.defaults and self.world.defaults[parameter] == value

    def rows(self, places: Sequence[int] = ()) -> list[Row]:
        """Of these options, or of all. As many as there is room for have a row to themselves."""
        places, numbered = places or range(len(self.options)), self.is_numbered
        groups = [[at] for at in places] if self.decision.type else self._where_they_part(places)
        rows, largest = [], 1
        for size in sorted(set(map(len, groups))):
            if sum(len(each) if len(each) <= size else 1 for each in groups) <= _MOST_ROWS:
                largest = size
        for group in groups:
            if len(group) > largest:
                rows.append(self._summed_up(group))
            else:
                rows += (Row(self.options[at], 1, str(at + 1) if numbered else self.options[at], [at]) for at in group)
        return rows

    def _where_they_part(self, places: Sequence[int]) -> list[list[int]]:
        """By action, or by the first argument that is not the same in all."""
        calls = [self.decision.options[at] for at in places]
        paths = [(call.action, *call.arguments) if call else (None,) for call in calls]
        depth = next((depth for depth, each in enumerate(zip(*paths, strict=False)) if len(set(each)) > 1), 0)
        groups: dict[Any, list[int]] = {}
        for at, path in zip(places, paths, strict=True):
            groups.setdefault(path[depth], []).append(at)
        return list(groups.values())

    def _summed_up(self, places: list[int]) -> Row:
        """Tells the arguments as far as the first that is not the same in all."""
        calls: list[Call] = [self.decision.options[at] for at in places]
        action, shared, told = calls[0].action, list[str](), list[str]()
        for position, parameter in enumerate(action.parameters):
            values = list(dict.fromkeys(call.arguments[position] for call in calls))
            shown = [self.world.show(value, parameter.type) for value in values[: _MOST_VALUES + 1]]
            if len(values) > len(shown):
                shown[-1] = f"{len(values) - _MOST_VALUES:,} more"
            if len(values) > 1 or not self._is_default(values[0], parameter):
                is_named = parameter.default or len(told) < position
                told.append(f"{parameter.name}={'|'.join(shown)}" if is_named else "|".join(shown))
            if len(values) > 1:
                told += ["..."] if len(values) < len(calls) else []
                break
            shared += shown
        start = f"{action.name}({', '.join(shared)})" if shared else action.name
        return Row(f"{action.name}({', '.join(told)})", len(calls), f"actions {start}", places)
