"""A rulebook made ready to run: its layout, its constants, and what has been lowered of it."""

from itertools import count
from typing import Any

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.model import ENGINE_FIELDS, Constant, Field, Invariant, Kind, Move, Routine, Rulebook
from cupola.runtime.world import Layout, State, World


class Program:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.layout = Layout(rulebook)
        self.effects = Effects(rulebook)
        self.empty_world = World(rulebook, self.layout)
        # A game's own rules may name its entities, so they are lowered for that game alone.
        self.own_world = World(rulebook, self.layout, rulebook.own_set_up) if rulebook.own_set_up else None
        self.constants: dict[Constant, Any] = {}
        self.defaults: dict[Field, Any] = {}
        self.modules: dict[Any, Any] = {}  # by their options
        self.spare_machines: dict[Any, Any] = {}
        self._any_calls: dict[Routine, Move] = {}
        self._numbers = count()
        self._blanks: dict[Kind, State] = {}
        self._read_by: dict[Invariant, set[Field]] = {}
        self._behind: dict[Constant, frozenset[str]] = {}
        self.trace_assumptions()

    def trace_assumptions(self) -> None:
        for constant in self.rulebook.constants.values():
            own = [constant.assumed.name] if constant.assumed else []
            self._behind[constant] = self.assumptions_in(constant.value).union(own)

    def fresh(self, prefix: str) -> str:
        """A name that no compiled code has yet."""
        return f"{prefix}{next(self._numbers)}"

    def blank(self, kind: Kind) -> State:
        """An entity's slots, with every field at its default."""
        if kind not in self._blanks:
            slots: State = []
            for field in kind.fields.values():
                default, flags = self.defaults[field], self.layout.flags.get(field)
                if field in self.layout.maps:
                    slots += default or [None] * self.layout.maps[field]
                else:
                    slots += [member in default for member in range(flags)] if flags else [default]
            slots += [() if each.type.is_collection else 0 for each in ENGINE_FIELDS if kind.name == "game"]
            self._blanks[kind] = slots or [None]
        return self._blanks[kind]

    def any_call_of(self, action: Routine) -> Move:
        assert action.span
        return self._any_calls.setdefault(action, Move(action.span, action, {}, None))

    def reading(self, changed: set[Field]) -> list[Invariant]:
        """Each `always` that a change to these fields could break. The others held before, so they still do."""
        if changed and not self._read_by:
            self._read_by = {each: self.effects.of(each.condition).reads for each in self.rulebook.invariants}
        return [invariant for invariant, fields in self._read_by.items() if fields & changed]

    def assumptions_in(self, value: typed.Expression | None) -> frozenset[str]:
        """The assumed constants that a constant expression rests on."""
        if value is None or isinstance(value, typed.Literal):
            return frozenset()
        reads = (node.constant for node in typed.walk(value) if isinstance(node, typed.ConstantRead))
        return frozenset().union(*(self._behind.get(constant, ()) for constant in reads))
