"""Who may take each action, read from the `forbid`s that test an enum field of its first parameter."""

from collections.abc import Iterable

from msgspec import Struct

from cupola.backend.python.machine import Machine
from cupola.check import typed
from cupola.check.entities import SetUp
from cupola.check.model import Entity, Field, Hook, Kind, Local, Routine
from cupola.check.scope import Cast
from cupola.check.types import BOOL, kind_type
from cupola.ir.options import Options
from cupola.ir.program import Program
from cupola.runtime.failure import Failure
from cupola.runtime.world import World

Verdict = bool | None  # None where it depends on more than the role
Verdicts = tuple[Verdict, ...]  # one for each member of the enum


class Group(Struct):
    """Actions that are open to the same roles, exceptions by `allow` aside."""

    kind: Kind | None  # of the first parameter
    field: Field | None  # None if no role is barred
    roles: tuple[str, ...]
    barred: tuple[str, ...]
    actions: list[Routine]


def actions_by_role(program: Program) -> list[Group]:
    """For each kind that acts, the actions open to all come first."""
    rulebook = program.rulebook
    by_kind: dict[Kind | None, list[Routine]] = {}
    for action in rulebook.actions:
        actor = action.parameters[0].type.present.name if action.parameters else ""
        by_kind.setdefault(rulebook.kinds.get(actor), []).append(action)
    return [group for kind, actions in by_kind.items() for group in _groups(kind, actions, program)]


def _groups(kind: Kind | None, actions: list[Routine], program: Program) -> list[Group]:
    rulebook = program.rulebook
    fields = [each for each in kind.fields.values() if each.type.present.form == "enum"] if kind else []
    fields = [each for each in fields if rulebook.enums[each.type.present.name].span]  # a heading is no role
    barring: dict[Field, dict[Routine, tuple[str, ...]]] = {}
    for field in fields:
        judge = _Judge(field, program)
        found = {action: barred for action in actions if (barred := judge.barred(action))}
        is_same_for_all = len(found) == len(actions) and len(set(found.values())) == 1
        if found and not (is_same_for_all and field in rulebook.assigned):
            barring[field] = found
    if not barring:
        return [Group(kind, None, (), (), actions)]

    def is_role_like(field: Field) -> tuple[bool, int]:
        """One that changes in play is more likely a passing state, unless it is the first that the kind has."""
        return field not in rulebook.assigned or field is fields[0], len(barring[field])

    field = max(barring, key=is_role_like)
    members = rulebook.enums[field.type.present.name].names
    groups: dict[tuple[str, ...], Group] = {}
    for action in actions:
        barred = barring[field].get(action, ())
        roles = tuple(each for each in members if each not in barred)
        groups.setdefault(barred, Group(kind, field if barred else None, roles, barred, [])).actions.append(action)
    return sorted(groups.values(), key=lambda each: (bool(each.barred), [members.index(role) for role in each.roles]))


class _Judge:
    """Follows `and`, `or`, `not` and plain values down to the tests of one field.

    The interpreter works each such test out, for a lone entity whose other fields are at their defaults.
    """

    def __init__(self, field: Field, program: Program) -> None:
        kinds = program.rulebook.kinds
        self.field = field
        self.program = program
        self.members = program.rulebook.enums[field.type.present.name].names
        self.unknown: Verdicts = (None,) * len(self.members)
        game = Entity("game", None, kinds["game"])
        self.entity = game if field.kind == "game" else Entity(field.kind, None, kinds[field.kind])
        self.world = World(program.rulebook, program.layout, SetUp(game, Cast(list({self.entity} - {game})), []))
        self.state = [slot for entity in self.world.entities for slot in program.blank(entity.kind)]
        self.machine = Machine(program, Options(), self.world, self.state)
        self.values: dict[tuple[Routine, frozenset[Local]], Verdicts] = {}
        self.actions: dict[Routine, tuple[str, ...]] = {}

    def barred(self, action: Routine) -> tuple[str, ...]:
        if action in self.actions:
            return self.actions[action]
        self.actions[action] = ()  # for an action that leads back to itself
        barred = [False] * len(self.members)
        for forbid in action.hooked("forbid"):
            applies = self.when(forbid)
            if len(set(applies)) > 1:
                allows = [self.when(allow) for allow in action.hooked("allow") if allow.names(forbid)]
                for at, verdict in enumerate(applies):
                    barred[at] |= bool(verdict) and not any(lifts[at] for lifts in allows)
        actor = frozenset(action.parameters[:1])
        for step in action.body:  # whoever may not take a part of it may not take the whole
            if isinstance(step, typed.Evaluate) and isinstance(step.value, typed.Call):
                barred = [one or other is False for one, other in zip(barred, self.can(step.value, actor), strict=True)]
            elif any(isinstance(each, typed.Return) for each in typed.walk(step)):
                break
        self.actions[action] = tuple(name for name, is_barred in zip(self.members, barred, strict=True) if is_barred)
        return self.actions[action]

    def can(self, call: typed.Call, actor: frozenset[Local]) -> Verdicts:
        if call.routine.sort != "action" or not call.routine.parameters:
            return self.unknown
        barred = self.barred(call.routine) if call.routine.parameters[0] in passed_on(call, actor) else ()
        return tuple(False if name in barred else None for name in self.members)

    def when(self, hook: Hook) -> Verdicts:
        return self.test(hook.when, frozenset(hook.parameters[:1])) if hook.when else (True,) * len(self.members)

    def test(self, condition: typed.Expression, actor: frozenset[Local]) -> Verdicts:
        """`actor` holds the locals that stand for whoever acts."""
        match condition:
            case typed.Logic(operator=operator, operands=operands):
                parts = zip(*(self.test(each, actor) for each in operands), strict=True)
                return tuple(_joined(each, decisive=operator == "or") for each in parts)
            case typed.Operation(name="not", operands=(operand,)):
                return tuple(None if each is None else not each for each in self.test(operand, actor))
            case typed.Can(call=call):
                return self.can(call, actor)
            case typed.Call(routine=Routine(hooks=[], table=None, body=(typed.Return(value=value),))) if value:
                routine, inner = condition.routine, passed_on(condition, actor)
                if (routine, inner) not in self.values:
                    self.values[routine, inner] = self.unknown  # for a value that leads back to itself
                    self.values[routine, inner] = self.test(value, inner)
                is_about_actor_alone = len(inner) == len(routine.parameters)
                if is_about_actor_alone or self.values[routine, inner] != self.unknown:
                    return self.values[routine, inner]
        return self.work_out(condition, actor)

    def needs_a_game(self, test: typed.Expression) -> bool:
        """Whether it asks about the board, or names an entity."""
        called = self.program.effects.of(test).calls
        scripts = [(each.body, [(hook.when, hook.value, hook.body) for hook in each.hooks]) for each in called]
        return any(isinstance(node, typed.OfThisGame) for node in typed.walk(test, scripts))

    def work_out(self, test: typed.Expression, actor: frozenset[Local]) -> Verdicts:
        nodes = list(typed.walk(test))
        own = {node.variable for node in nodes if isinstance(node, typed.ItemSource)}
        free = tuple({node.local for node in nodes if isinstance(node, typed.LocalRead)} - own)
        reads = self.program.effects.of(test).reads
        is_unset = any(each.is_required for each in reads - {self.field})
        if self.field not in reads or is_unset or not actor.issuperset(free) or self.needs_a_game(test):
            return self.unknown
        value = Routine("test", test.span, "value", None, free, BOOL, (typed.Return(test.span, test),))
        entity = typed.EntityRead(test.span, kind_type(self.field.kind), self.entity)
        call = typed.Call(test.span, BOOL, value, (entity,) * len(free), tuple(range(len(free))))
        script = self.machine.script(results=[call])
        verdicts: list[Verdict] = []
        for member in range(len(self.members)):
            self.world.write(self.state, self.entity, self.field, member)
            self.machine.refuel()
            try:
                verdicts.append(bool(script(self.state, 0)[0]))
            except Failure:
                verdicts.append(None)
        # The same answer for every role says something of the lone entity, and nothing of roles.
        return tuple(verdicts) if {True, False} <= set(verdicts) else self.unknown


def passed_on(call: typed.Call, actor: frozenset[Local]) -> frozenset[Local]:
    """The parameters of what is called that stand for whoever acts."""
    passed = zip(call.positions, call.arguments, strict=True)
    return frozenset(call.routine.parameters[at] for at, each in passed if _local(each) in actor)


def actions_within(action: Routine) -> list[Routine]:
    """Those that its script has the same actor take, itself or through what it calls."""
    reached = [(action, frozenset(action.parameters[:1]))]
    for routine, actor in reached:
        nodes = list(typed.walk(routine.body))
        asked = {each.call for each in nodes if isinstance(each, typed.Can)}
        for call in (each for each in nodes if isinstance(each, typed.Call) and each not in asked):
            if (inner := passed_on(call, actor)) and (call.routine, inner) not in reached:
                reached.append((call.routine, inner))
    taken = (each for each, actor in reached[1:] if each.sort == "action" and each.parameters[0] in actor)
    return list(dict.fromkeys(each for each in taken if each is not action))


def _local(value: typed.Expression) -> Local | None:
    if isinstance(value, typed.Operation) and value.name == "present":
        value = value.operands[0]
    return value.local if isinstance(value, typed.LocalRead) else None


def _joined(parts: Iterable[Verdict], decisive: bool) -> Verdict:
    seen = set(parts)
    return decisive if decisive in seen else None if None in seen else not decisive
