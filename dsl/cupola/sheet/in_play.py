"""Which rules a play can use, told without playing it. Whatever is left out certainly has no effect.

It is an abstract interpretation that ignores order and callers: each field, local and result has the set of values
that it may ever hold, and a script counts only where its conditions can be met by those.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from cupola.check import typed
from cupola.check.model import Constant, Field, Hook, Local, Routine, Rule
from cupola.check.rules import SET_UP
from cupola.check.types import Type
from cupola.game.setup import Game
from cupola.ir.program import Program

# For a list, set or map these are its items. None stands for any value.
Values = frozenset[Any] | None
Used = Routine | Hook | Constant | Field
_Holder = Field | Local | Routine | tuple[Routine, int]  # a routine's result, and the arguments that it is given

NOTHING: Values = frozenset()
_MOST_VALUES = 32
_TESTS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_KEEP_ITEMS = ("present", "all_present", "as_set", "list", "union", "join")


class InPlay(Struct):
    used: set[Used]
    rules: set[Rule]  # those with a clause among the used, or an `always` that play could break
    changing: set[Field]  # those that a used script gives another value


def in_play(program: Program, game: Game | None) -> InPlay:
    """Players may take any action. With no players there is a referee, who may also call any event."""
    rulebook, roots = program.rulebook, list[typed.Node]()
    called = [each for each in rulebook.routines.values() if each.sort == "action"]
    if not (game and game.scenario.players and game.scenario.steps):
        called += (each for each in rulebook.routines.values() if each.sort == "event" and each.name != SET_UP)
    if game:
        roots += [*game.scenario.steps, *(part for each in game.scenario.watches for part in each.parts)]
        roots += filter(None, (each.wants for each in game.scenario.players))
    else:
        called += [rulebook.routines[SET_UP], *_for_games_to_ask(program)]
        roots += (each.condition for each in rulebook.invariants)
    analysis = _Analysis(program, game)
    used = analysis.run(called, roots)
    clauses = (each for each in used if isinstance(each, Routine | Hook) and not analysis.is_never_so(each))
    rules = {each.rule for each in clauses if each.rule}
    changing = program.effects.moved_with(analysis.changing)
    at_risk = program.reading(changing) if game else rulebook.invariants
    return InPlay(used, rules | {each.rule for each in at_risk}, changing)


def _for_games_to_ask(program: Program) -> Iterator[Routine]:
    """The values that no script and no tactic calls."""
    rulebook, effects = program.rulebook, program.effects
    moves = [(move.when, move.preferring, *move.fixed.values()) for t in rulebook.tactics.values() for move in t.moves]
    called = effects.of(*moves).calls.union(*(effects.of_routine(each).calls for each in rulebook.hookable))
    return (each for each in rulebook.routines.values() if each.sort == "value" and each not in called)


def _union(parts: Iterable[Values]) -> Values:
    whole: set[Any] = set()
    for part in list(parts):
        if part is None:
            return None
        whole |= part
    return frozenset(whole) if len(whole) <= _MOST_VALUES else None


def _items(value: Any) -> Values:
    return _union(map(_items, value)) if type(value) is tuple else frozenset([value])


def _may(values: Values, answer: bool) -> bool:
    return values is None or answer in values


def _answers(may_hold: bool, may_fail: bool) -> Values:
    return frozenset([True] * may_hold + [False] * may_fail)


class _Analysis:
    def __init__(self, program: Program, game: Game | None) -> None:
        self.program, self.game = program, game
        self.held: dict[_Holder, Values] = {}
        self.fixed: dict[Local, Values] = {}
        self.changing: set[Field] = set()
        self.called: dict[Routine, None] = {}
        self.uses: list[Used] = []  # of the routine in hand
        self.within: Routine | None = None
        self.deeds = 0  # statements met so far, other than those that only hold others
        self.has_grown = True
        for field in (each for kind in program.rulebook.kinds.values() for each in kind.fields.values()):
            self.held[field] = None
            if game and field.span:
                owners = (game.world.at[place] for place in game.world.every[field.kind])
                self.held[field] = _union(_items(game.world.read(game.state, each, field)) for each in owners)

    def run(self, called: list[Routine], roots: list[typed.Node]) -> set[Used]:
        uses: dict[Routine, list[Used]] = {}
        for routine in called:
            self.called[routine] = None
            for at, parameter in enumerate(routine.parameters):
                self.widen((routine, at), self.every(parameter.type))
        while self.has_grown:
            self.has_grown, self.within = False, None
            waiting = self.uses = [*called]
            for root in roots:
                self.statement(root) if isinstance(root, typed.Statement) else self.value(root)
            for routine in list(self.called):
                self.within, self.uses = routine, []
                uses[routine] = self.uses if self.routine(routine) else []
        used: set[Used] = set()
        for each in waiting:
            if each not in used and (not isinstance(each, Routine) or uses[each]):
                used.add(each)
                waiting += uses[each] if isinstance(each, Routine) else ()
        return used

    def is_never_so(self, clause: Routine | Hook) -> bool:
        """Whether it is a term that is true of nothing, or a list that is always empty."""
        if not isinstance(clause, Routine) or clause.sort != "value" or clause.table:
            return False
        held = self.held.get(clause, NOTHING)
        return held == NOTHING or (clause.result.form == "bool" and not _may(held, True))

    def widen(self, holder: _Holder, values: Values) -> None:
        old = self.held.get(holder, NOTHING)
        self.held[holder] = _union([old, values])
        self.has_grown |= self.held[holder] != old

    def every(self, type: Type) -> Values:
        if self.game and type.present.form == "kind" and not self.game.world.every[type.present.name]:
            return frozenset([None] if type.form == "?" else [])
        return None

    def routine(self, routine: Routine) -> bool:
        """False for an action that is always refused."""
        given = [self.held.get((routine, at), NOTHING) for at in range(len(routine.parameters))]
        if any(it == NOTHING and each.type.form == "kind" for it, each in zip(given, routine.parameters, strict=True)):
            return False
        guards = [*routine.hooked("forbid"), *routine.hooked("allow")]
        for hook in guards:
            self.bind(hook, given)
        if self.is_refused(routine):
            return False
        for at in (at for at, each in enumerate(routine.parameters) if guards and each.type.form == "bool"):
            permitted = (it for it in (True, False) if _may(given[at], it) and not self.is_refused(routine, {at: it}))
            given[at] = frozenset(permitted)
        self.bind(routine, given)
        for hook in (*routine.hooks, *routine.cost_modifiers):
            self.bind(hook, given)
        self.uses.append(routine)
        self.operands(routine.value_lists)
        for cost in routine.costs:
            self.operands([cost.amount])
            self.assign(cost.source, None)
        for hook in (*routine.hooks, *routine.cost_modifiers):
            if _may(self.guard(hook.when), True):
                deeds = self.deeds
                self.block(hook.body)
                if hook.word not in ("before", "after") or self.deeds > deeds:
                    self.uses.append(hook)
                if hook.word == "modify" and hook.value:
                    self.value(hook.value)
                    self.widen(routine, None)
        insteads = routine.hooked("instead")
        has_usual = any(isinstance(node, typed.Usual) for each in insteads for node in typed.walk(each.body))
        if has_usual or all(each.when for each in insteads):
            self.block(routine.body)
            self.table(routine)
        return True

    def bind(self, clause: Routine | Hook, given: list[Values]) -> None:
        for parameter, values in zip(clause.parameters, given, strict=False):
            self.widen(parameter, values)

    def is_refused(self, action: Routine, fixed: dict[int, bool] | None = None) -> bool:
        """Whatever the arguments, but for those that are `fixed`."""
        so_far = len(self.uses)
        self.fixed = {
            hook.parameters[at]: frozenset([value])
            for hook in action.hooks
            for at, value in (fixed or {}).items()
            if at < len(hook.parameters)
        }
        allows = [each for each in action.hooked("allow") if _may(self.guard(each.when), True)]
        firm = [each for each in action.hooked("forbid") if not any(allow.names(each) for allow in allows)]
        is_refused = not all(_may(self.guard(each.when), False) for each in firm)
        del self.uses[so_far:]
        self.fixed = {}
        return is_refused

    def table(self, routine: Routine) -> None:
        if table := routine.table:
            for part in table.parts:
                self.call(part, ((at, self.held.get(each, NOTHING)) for at, each in enumerate(routine.parameters)))
            self.operands([table.column] if table.column else [])
            for cell in (cell for row in table.rows if row.keys for cell in row.cells):
                self.block(cell.body)

    def call(self, routine: Routine, arguments: Iterable[tuple[int, Values]]) -> Values:
        for at, values in list(arguments):
            self.widen((routine, at), values)
        self.has_grown |= routine not in self.called
        self.called[routine] = None
        self.uses.append(routine)
        return self.held.get(routine, NOTHING)

    def guard(self, condition: typed.Expression | None) -> Values:
        """What a condition that never holds asks about is not used."""
        so_far = len(self.uses)
        values = self.value(condition) if condition else _answers(True, False)
        if not _may(values, True):
            del self.uses[so_far:]
        return values

    def block(self, block: typed.Block) -> bool:
        """Whether play may get to its end."""
        return all(map(self.statement, block))

    def statement(self, node: typed.Statement) -> bool:
        self.deeds += not isinstance(node, typed.If | typed.For | typed.While)
        match node:
            case typed.Assign():
                values = self.value(node.value)
                self.assign(node.target, values if node.operator == "=" or node.target.type.is_collection else None)
                if node.operator == "-" and isinstance(node.target, typed.FieldRead):
                    self.changing.add(node.target.field)
            case typed.AssignItem():
                if node.old:
                    self.widen(node.old, None)
                self.operands([node.position, node.value])
                self.assign(node.target, None)
            case typed.If():
                goes_on = False
                for condition, body in node.branches:
                    values = self.guard(condition)
                    goes_on |= _may(values, True) and self.block(body)
                    if not _may(values, False):
                        return goes_on
                return self.block(node.otherwise) or goes_on
            case typed.For():
                self.widen(node.variable, items := self.value(node.items))
                if items != NOTHING:
                    self.block(node.body)
            case typed.While():
                if _may(self.guard(node.condition), True):
                    self.block(node.body)
            case typed.Return():
                if node.value and self.within:
                    self.widen(self.within, self.value(node.value))
                return False
            case typed.Jump():
                return False
            case _:
                self.parts(node)
        return True

    def assign(self, target: typed.LocalRead | typed.FieldRead, values: Values) -> None:
        if isinstance(target, typed.LocalRead):
            return self.widen(target.local, values)
        self.value(target)
        self.widen(target.field, values)
        held = self.held[target.field]
        if held is None or len(held) > 1 or target.field.type.present.is_collection:
            self.changing.add(target.field)

    def operands(self, nodes: Iterable[typed.Expression]) -> list[Values]:
        return [self.value(each) for each in nodes]

    def parts(self, node: typed.Node) -> None:
        """For whatever gives nothing that is followed here."""
        for field in astuple(node):
            for part in field if type(field) is tuple else [field]:
                if isinstance(part, typed.Node):
                    self.statement(part) if isinstance(part, typed.Statement) else self.value(part)

    def value(self, node: typed.Node) -> Values:
        match node:
            case typed.Literal():
                return _items(node.value)
            case typed.ConstantRead():
                self.uses.append(node.constant)
                return _items(self.program.constants[node.constant])
            case typed.LocalRead() | typed.Again():
                return self.fixed.get(node.local) or self.held.get(node.local, NOTHING)
            case typed.Kept():
                self.widen(node.local, values := self.value(node.value))
                return values
            case typed.FieldRead():
                self.parts(node)
                self.uses.append(node.field)
                return self.held[node.field]
            case typed.Every():
                return self.every(node.type.item)
            case typed.Call():
                return self.call(node.routine, zip(node.positions, self.operands(node.arguments), strict=True))
            case typed.Usual():
                return self.held.get(node.routine, NOTHING)
            case typed.Logic():
                return self.logic(node)
            case typed.Conditional():
                test = self.guard(node.condition)
                return _union(self.operands([node.then] * _may(test, True) + [node.otherwise] * _may(test, False)))
            case typed.Comparison():
                return self.comparison(node)
            case typed.Comprehension():
                return self.comprehension(node)
            case typed.Operation():
                return self.operation(node)
            case typed.Search():
                self.widen(node.left, None)
                self.widen(node.entered, None)
        self.parts(node)
        return None

    def logic(self, node: typed.Logic) -> Values:
        decisive, is_decided = node.operator == "or", False
        for operand in node.operands:
            values = self.guard(operand) if decisive else self.value(operand)
            is_decided |= _may(values, decisive)
            if not _may(values, not decisive):
                return frozenset([decisive] * is_decided)
        return frozenset([decisive] * is_decided + [not decisive])

    def comparison(self, node: typed.Comparison) -> Values:
        left, right = self.operands(node.operands)
        if any(each.type.present.inner for each in node.operands[: 1 if node.operator.endswith("in") else 2]):
            return None
        if node.operator.endswith("in"):
            may_be_in = right != NOTHING and (left is None or right is None or bool(left & right))
            return None if may_be_in else frozenset([node.operator != "in"])
        if left is None or right is None or (node.operator not in ("==", "!=") and None in left | right):
            return None
        return frozenset(_TESTS[node.operator](one, other) for one, other in product(left, right))

    def comprehension(self, node: typed.Comprehension) -> Values:
        for source in node.sources:
            self.widen(source.variable, items := self.value(source.items))
            if items == NOTHING or not all(_may(self.guard(each), True) for each in source.conditions):
                return NOTHING
        return self.value(node.item)

    def operation(self, node: typed.Operation) -> Values:
        operands = self.operands(node.operands)
        if node.name in _KEEP_ITEMS and node.type.innermost.form != "text":
            return _union(operands)
        match node.name, operands:
            case "not", [values]:
                return _answers(_may(values, False), _may(values, True))
            case "any", [values]:
                return _answers(_may(values, True), True)
            case "all", [values]:
                return _answers(True, _may(values, False))
            case "count", [values] if values == NOTHING:
                return frozenset([0])
            case "first", [values]:
                return _union([values, frozenset([None])])
        return None
