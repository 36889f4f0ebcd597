"""Checks calls: of a designer's values, events, actions and tables."""

from collections.abc import Sequence

from cupola.check import operands, typed
from cupola.check.built_ins import BUILT_INS, calling, check_built_in, check_only
from cupola.check.foreign_calls import in_place_of
from cupola.check.geometry import GEOMETRY
from cupola.check.model import Routine
from cupola.check.scope import Scope
from cupola.check.types import ERROR, Type
from cupola.diagnostics.wording import an, nearest, plural, series
from cupola.syntax import tree


def signature(routine: Routine) -> str:
    parameters = (
        f"{each.name}: {each.type}"
        + (f" in {each.among.span.words}" if each.among else "")
        + (f" = {each.default.span.words}" if each.default else "")
        for each in routine.parameters
    )
    return f"{routine.name}({', '.join(parameters)})"


def check_call(node: tree.Call, scope: Scope, expected: Type | None) -> typed.Expression:
    if node.name.name in BUILT_INS:
        own = scope.context.rulebook.routines.get(node.name.name)
        if own is None or scope.context.hidden_in(own, node.span):
            return check_built_in(node, scope, expected)
    call = _routine_call(node, scope)
    if call is None:
        return typed.Invalid(node.span, ERROR)
    routine = call.routine
    if routine.table and scope.pure and not scope.context.tables_are_sorted:
        scope.context.pure_table_uses.append((routine, node.span, scope.pure))
    elif routine.sort != "value" and not scope.effect(node.span, calling(routine)):
        return typed.Invalid(node.span, ERROR)
    return call


def action_call(node: tree.Call, scope: Scope, asker: str) -> typed.Call | None:
    """A call that is asked about rather than made."""
    call = _routine_call(node, scope)
    if call and call.routine.sort != "action":
        summary = f"{asker} is for actions, and `{node.name.name}` is {an(call.routine.sort)}"
        scope.error("wrong-type", node.name.span, summary, "only an action can be refused")
        return None
    return call


def find_routine(
    name: tree.Name, scope: Scope, or_built_in: bool = True, arguments: Sequence[str] = ()
) -> Routine | None:
    context = scope.context
    if routine := context.rulebook.routines.get(name.name):
        if owner := context.hidden_in(routine, name.span):
            scope.out_of_sight("unknown-call", name, owner)
            return None
        scope.refer(name.span, routine)
        return routine
    retired = context.rulebook.merged.retired.get(name.name)
    if retired and name.name not in context.unreadable:
        did = f"`{retired.layer.id}` {'changes' if retired.node else 'removes'} `{retired.name.text}`"
        summary, fix = (
            f"`{name.name}` is still needed, but is gone since {did}",
            f"keep `{name.name}`, or change what uses it",
        )
        if scope.rule is None or scope.rule.set_by is retired.layer or scope.rule.set_by.extends(retired.layer):
            scope.diagnostics.add(
                "unknown-call", name.span, summary, fix, related=[(retired.name.span, "that is here")]
            )
        else:
            related = [(name.span, f"`{scope.rule.name}` uses it here")]
            scope.diagnostics.add("unknown-call", retired.name.span, summary, fix, related=related)
        return None
    if name.name in BUILT_INS and name.name not in context.unreadable:
        summary = f"`{name.name}` is built in, and only what a rule defines can be named here"
        scope.error("unknown-call", name.span, summary, "`cupola list` shows the values, events and actions")
        return None
    summary = f"there is no value, event, action or table called `{name.name}`"
    fix = "define it in a rule, or extend the ruleset that has it"
    if not scope.diagnostics.wants_suggestions:
        context.unknown("unknown-call", name, summary, (), fix)
        return None
    if not context.rulebook.rulesets and not nearest(name.name, context.rulebook.routines):
        fix, or_built_in = "this game lists no `rulesets:`", False
    elif scope.rule and len(context.rulebook.layers) == 1 and not nearest(name.name, context.rulebook.routines):
        fix = "define it in a rule, or name the ruleset that has it under `extends:`"
        or_built_in = bool(nearest(name.name, BUILT_INS, 0.88))
    if name.name in context.rulebook.rules:
        defined = [
            f"`{each.name}`" for each in context.rulebook.routines.values() if each.rule and each.rule.name == name.name
        ]
        fix = "that is a rule's id; " + (
            f"its script defines {series(defined)}" if defined else "`cupola list` shows what can be hooked"
        )
        context.unknown("unknown-call", name, summary, (), fix)
        return None
    elif name.name in context.rulebook.constants:
        fix = "that is a constant: use it without brackets, and change it under `change:`"
    elif (own_way := in_place_of(name.name, arguments)) and not nearest(name.name, context.rulebook.routines, 0.85):
        context.unknown("unknown-call", name, summary, (), own_way)
        return None
    built_in = [each for each in BUILT_INS if or_built_in and (each not in GEOMETRY or scope.uses_the_board)]
    context.unknown("unknown-call", name, summary, [*context.rulebook.routines, *built_in], fix)
    return None


def _routine_call(node: tree.Call, scope: Scope) -> typed.Call | None:
    routine = find_routine(node.name, scope, arguments=[each.span.words for each in node.arguments])
    if routine and routine.span is None:
        scope.error(
            "misplaced",
            node.span,
            "`set_up()` runs by itself, once, before the steps",
            "hook it with `after set_up():`",
        )
        return None
    positions = _positions(node, routine, scope) if routine else None
    if routine is None or positions is None or not scope.read_game(node.span, f"calls `{routine.name}`"):
        check_only(node, scope)
        return None
    arguments = [
        operands.require(argument.value, parameter.type, scope, f"`{parameter.name}` of `{routine.name}` is")
        for argument, parameter in zip(node.arguments, (routine.parameters[at] for at in positions), strict=True)
    ]
    for position, parameter in enumerate(routine.parameters):
        if position not in positions and parameter.default:
            positions.append(position)
            arguments.append(parameter.default)
    result = scope.context.result_of(routine, node.span)
    return typed.Call(node.span, result, routine, tuple(arguments), tuple(positions))


def _positions(node: tree.Call, routine: Routine, scope: Scope) -> list[int] | None:
    """Which parameter each argument is for."""
    given, parameters = len(node.arguments), routine.parameters
    is_in_order = given <= len(parameters) and not any(argument.name for argument in node.arguments)
    if is_in_order and all(parameter.default for parameter in parameters[given:]):
        return list(range(given))
    names = [parameter.name for parameter in routine.parameters]
    usage = f"it is called as `{signature(routine)}`"
    positions: list[int] = []
    for index, argument in enumerate(node.arguments):
        if argument.name and argument.name.name not in names:
            summary = f"`{routine.name}` has no parameter called `{argument.name.name}`"
            scope.diagnostics.unknown("wrong-arguments", argument.name.span, summary, argument.name.name, names, usage)
            return None
        position = names.index(argument.name.name) if argument.name else index
        if position >= len(names):
            problem = f"`{routine.name}` takes {plural(len(names), 'argument')}, not {len(node.arguments)}"
        elif position in positions:
            problem = f"`{names[position]}` is given twice"
        elif not argument.name and index and node.arguments[index - 1].name:
            problem = "an argument with no name cannot follow one with a name"
        else:
            positions.append(position)
            if argument.name:
                scope.refer(argument.name.span, routine.parameters[position])
            continue
        scope.error("wrong-arguments", argument.span, problem, usage)
        return None
    if missing := [f"`{p.name}`" for at, p in enumerate(routine.parameters) if at not in positions and not p.default]:
        scope.error("wrong-arguments", node.span, f"`{routine.name}` also needs {series(missing)}", usage)
        return None
    return positions
