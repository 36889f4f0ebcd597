"""Which fields a piece of script may read and write, and whether it may roll or decide, through all that it calls."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.harmless import only_changes_a_field
from cupola.check.model import Field, Hook, Routine, Rulebook
from cupola.check.types import kind_type
from cupola.ruleset.schema import CARRIED


class Footprint(Struct):
    reads: set[Field] = field(default_factory=set)  # not counting a read that only feeds the same field
    consults: set[Field] = field(default_factory=set)  # nor one that keeps a tally there, of whatever amounts
    writes: set[Field] = field(default_factory=set)
    rolls: bool = False
    loops: int = 0  # written in any one routine, with its hooks
    goes_through_all: bool = False  # it loops over many vehicles, or over every entity of a kind
    calls: set[Routine] = field(default_factory=set)
    choices: set[typed.Choice] = field(default_factory=set)
    actions_called: set[Routine] = field(default_factory=set)  # by name, where `calls` has all that an `act` offers

    @property
    def decides(self) -> bool:
        return bool(self.choices)

    @property
    def branches(self) -> bool:
        return self.rolls or self.decides

    def absorb(self, other: "Footprint") -> bool:
        """Take in what a callee does. True if that added anything."""
        before = self._extent()
        self.reads |= other.reads
        self.consults |= other.consults
        self.writes |= other.writes
        self.rolls |= other.rolls
        self.choices |= other.choices
        self.actions_called |= other.actions_called
        self.loops = max(self.loops, other.loops)
        self.goes_through_all |= other.goes_through_all
        return before != self._extent()

    def _extent(self) -> tuple[int, ...]:
        sizes = len(self.reads), len(self.consults), len(self.writes), len(self.choices), len(self.actions_called)
        return *sizes, self.rolls, self.loops, self.goes_through_all


class Effects:
    """Worked out for a routine when it is first asked about."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._routines: dict[Routine, Footprint] = {}
        self._hooks: dict[Hook, Footprint] = {}

    def of(self, *roots: Any) -> Footprint:
        """The footprint of expressions or blocks."""
        footprint = self._own(roots)
        for routine in footprint.calls:
            footprint.absorb(self.of_routine(routine))
        return footprint

    def of_routine(self, routine: Routine) -> Footprint:
        if routine not in self._routines:
            self._settle(routine)
        return self._routines[routine]

    def moved_with(self, written: Iterable[Field]) -> set[Field]:
        """The fields, and the derived ones that change when they do."""
        fields = set(written)
        for group, kind in CARRIED.items():
            if self.rulebook.kinds[kind].fields["vehicle"] in fields:
                fields.add(self.rulebook.kinds["vehicle"].fields[group])
        return fields

    def _settle(self, start: Routine) -> None:
        found = [start]
        callers: dict[Routine, list[Routine]] = {}
        self._routines[start] = self._own_of_routine(start)
        for routine in found:
            for callee in self._routines[routine].calls:
                callers.setdefault(callee, []).append(routine)
                if callee not in self._routines:
                    self._routines[callee] = self._own_of_routine(callee)
                    found.append(callee)
        changed = list(callers)
        while changed:
            callee = changed.pop()
            changed += (each for each in callers.get(callee, ()) if self._routines[each].absorb(self._routines[callee]))

    def _own_of_routine(self, routine: Routine) -> Footprint:
        roots: list[Any] = [routine.body, *routine.value_lists, *((cost.amount, cost.source) for cost in routine.costs)]
        if table := routine.table:
            roots += [table.column, *(cell.body for row in table.rows for cell in row.cells)]
        footprint = self._own(roots)
        footprint.writes |= {cost.source.field for cost in routine.costs}
        footprint.calls.update(table.parts if table else ())
        for hook in (*routine.hooks, *routine.cost_modifiers):
            if hook not in self._hooks:
                self._hooks[hook] = self._own([hook.when, hook.value, hook.body])
            loops = footprint.loops + self._hooks[hook].loops
            footprint.absorb(self._hooks[hook])
            footprint.loops = loops
            footprint.calls |= self._hooks[hook].calls
        return footprint

    def _own(self, roots: Iterable[Any]) -> Footprint:
        footprint = Footprint()
        nodes = list(typed.walk(*roots))
        asked: set[typed.Call] = set()
        own_feed: set[typed.Node] = set()
        tallies: set[typed.Node] = set()
        judged: set[Routine] = set()
        for node in nodes:
            if isinstance(node, typed.FieldRead):
                footprint.reads.update(() if node in own_feed else [node.field])
                footprint.consults.update(() if node in own_feed or node in tallies else [node.field])
            elif isinstance(node, typed.Can | typed.ExpectRefused):
                asked.add(node.call)
                nodes += () if node.call.routine in judged else typed.walk(*_guards(node.call.routine))
                judged.add(node.call.routine)
            elif isinstance(node, typed.Call | typed.Usual) and node not in asked:
                footprint.calls.add(node.routine)
                if isinstance(node, typed.Call) and node.routine.sort == "action":
                    footprint.actions_called.add(node.routine)
            elif isinstance(node, typed.Assign) and isinstance(node.target, typed.FieldRead):
                footprint.writes |= self.moved_with([node.target.field])
                if node.operator != "-" or node.target.type.form != "list":  # that may fail, by what the list holds
                    tallies.update([node.target], _tallied(node.target, node.value))
                if fed := only_changes_a_field(node):
                    own_feed.update(
                        each for each in typed.walk(node) if isinstance(each, typed.FieldRead) and each.field is fed
                    )
            elif isinstance(node, typed.AssignItem) and isinstance(node.target, typed.FieldRead):
                footprint.writes.add(node.target.field)
            elif isinstance(node, typed.Chance):
                footprint.rolls = True
            elif isinstance(node, typed.Choice):
                footprint.choices.add(node)
                if isinstance(node, typed.Act):
                    footprint.calls.update(self.rulebook.actions)
                    footprint.reads.update(self.rulebook.kinds[kind].fields["vehicle"] for kind in CARRIED.values())
            elif isinstance(node, typed.Search):
                footprint.loops += 1
            elif isinstance(node, typed.ItemSource | typed.For):
                footprint.loops += 1
                footprint.goes_through_all |= isinstance(node, typed.ItemSource) and is_many(node.items)
        return footprint


def _tallied(target: typed.FieldRead, value: typed.Expression) -> list[typed.Expression]:
    """The reads of a field's old value in such as `x = 1 + x + n` or `x = max(x, n)`."""
    match value:
        case typed.Operation(name="+" | "-" | "min" | "max" | "text", operands=[_, _, *_]):
            return [old for each in value.operands for old in _tallied(target, each)]
    return [value] if isinstance(value, typed.FieldRead) and value.field is target.field else []


def is_many(items: typed.Expression) -> bool:
    """Whether these entities may belong to parts of a game that have nothing to do with one another."""
    is_written_out = isinstance(items, typed.Operation) and items.name == "list" and items.type.item.form == "kind"
    if items.type.item == PLACE:
        return False
    return is_written_out or isinstance(items, typed.Every | typed.Entities) or items.type.item == kind_type("vehicle")


def _guards(action: Routine) -> list[Any]:
    """What is worked out to tell whether an action may be taken."""
    hooks = [*action.hooked("forbid"), *action.hooked("allow"), *action.cost_modifiers]
    costs = [(cost.amount, cost.source) for cost in action.costs]
    return [*action.value_lists, *((hook.when, hook.value) for hook in hooks), *costs]
