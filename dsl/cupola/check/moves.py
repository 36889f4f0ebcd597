"""Checks the moves under `may`, `may_not`, `plays` and `tactics`."""

import re

from cupola.check import typed
from cupola.check.calls import find_routine, signature
from cupola.check.model import Move, Routine
from cupola.check.names import meanings
from cupola.check.operands import condition, numeric, require
from cupola.check.scope import Scope
from cupola.check.types import fits
from cupola.diagnostics import Diagnostic, Diagnostics, Span
from cupola.diagnostics.wording import an, listing, series
from cupola.ruleset.nodes import Node, Scalar, scalars_of
from cupola.syntax import tree
from cupola.syntax.parser import parse_move

WAYS = ("best", "random")

_HEAD = r"\w+\s*(?:\(.*?\))?\s*"
# What people write for a move that cannot be read: the words at fault, what is wrong, the fix, and any replacement.
_SLIPS: list[tuple[str, str, str, str | None]] = [
    (r"(pass)$", "declining needs no move", "remove it; a tactic declines when none of its moves is permitted", None),
    (r"(any|every|all) ", "a move names one action", "leave out `may`, and the player considers them all", None),
    (r"(not) ", "a move cannot be denied", "list it under `may_not`", None),
    (rf"{_HEAD}\b(if)\b", "a move's condition starts with `when`", "write `when`", "when"),
    (rf"{_HEAD}\b(unless)\b", "a move's condition starts with `when`", "write `when not`", "when not"),
    (rf"{_HEAD}(,|;|\b(?:or|and|then|else)\b)", "this is more than one move", "give each an entry of its own", None),
    (
        rf"{_HEAD}\b(prefer(?:s|ing)?)\b",
        "what a move goes by starts with `preferring`",
        "write `preferring`",
        "preferring",
    ),
    (r"\w+\s*\((?:[^()]*,)?\s*\w+(:)", "an argument is fixed with `=`", "write `=`", "="),
]


def check_moves(node: Node | None, scope: Scope, is_tactic: bool = False) -> list[Move]:
    written = (_parsed(each, scope.diagnostics) for each in scalars_of(node))
    moves = (_move(each, Scope(scope.context, pure="a move", cast=scope.cast), is_tactic) for each in written if each)
    return [move for move in moves if move]


def _parsed(node: Scalar, diagnostics: Diagnostics) -> tree.Move | None:
    """The parser's own hints are for scripts, so they stand only for what follows a `when`."""
    found, text = Diagnostics(), node.snippet.text
    move = parse_move(node.snippet, found)
    head = re.split(r"\b(?:when|preferring)\b", text)[0]
    if not move and (late := re.search(r"\bpreferring\b.*\b(when)\b", text)):
        summary, fix = "a move's `when` comes before its `preferring`", "write it like `fire when ... preferring ...`"
        diagnostics.add("syntax", Span(node.snippet, *late.span(1)), summary, fix)
        return None
    if move or any(each.span and each.span.start > len(head) for each in found.found):
        diagnostics.extend(found.found)
        return move
    for pattern, summary, fix, replacement in _SLIPS:
        if slip := re.match(pattern, head):
            span = Span(node.snippet, *slip.span(1))
            diagnostics.extend([Diagnostic("syntax", span, summary, fix, replacement=replacement)])
            return None
    summary = "a move is an action's name, perhaps with arguments and a condition"
    diagnostics.add("syntax", node.span, summary, "write it like `fire` or `fire(target=panzer) when w.loaded`")
    return None


def _move(written: tree.Move, scope: Scope, is_tactic: bool) -> Move | None:
    action = _action(written.call.name, scope)
    if action is None:
        return None
    fixed = _fixed(written.call, action, scope)
    scope.locals = {parameter.name: parameter for parameter in action.parameters}
    when = condition(written.when, scope) if written.when else None
    preferring = numeric(written.preferring, scope, "`preferring` takes") if written.preferring else None
    if preferring and not is_tactic:
        summary = "`preferring` is for a tactic, and this list only says what is considered"
        scope.error("misplaced", preferring.span, summary, "put the move under `plays:`, or leave `preferring` out")
    return None if fixed is None else Move(written.span, action, fixed, when, preferring)


def _action(name: tree.Name, scope: Scope) -> Routine | None:
    rulebook = scope.context.rulebook
    actions = [each.name for each in rulebook.actions]
    notes = [f"The actions are: {listing(actions)}." if actions else "These rules have no actions."]
    if name.name in rulebook.routines or name.name in rulebook.merged.retired:
        routine = find_routine(name, scope)
        if routine is None or routine.sort == "action":
            return routine
        summary = f"a move is an action, and `{routine.name}` is {an('table' if routine.table else routine.sort)}"
        scope.error("wrong-type", name.span, summary, "name an action", notes)
        return None
    fix = ""
    if name.name in WAYS or name.name in rulebook.merged.tactics:
        actions, fix = [], f"that is a way to play: write `plays: {name.name}`, with no brackets"
    elif name.name in ("all", "any", "anything", "everything"):
        fix = "leave out `may`, and the player considers them all"
    scope.context.unknown("unknown-call", name, f"there is no action called `{name.name}`", actions, fix, notes)
    return None


def _fixed(call: tree.Call, action: Routine, scope: Scope) -> dict[int, typed.Expression] | None:
    names, usage = [parameter.name for parameter in action.parameters], f"it is called as `{signature(action)}`"
    fixed = {}
    for at, argument in enumerate(call.arguments):
        if argument.name is None:
            ways = _named_ways(argument, at if call.arguments[1:] else None, action, scope)
            fix = f"write {series((f'`{each}`' for each in ways), 'or')}" if ways else usage
            summary, only = "a move fixes its arguments by name", ways[0] if len(ways) == 1 else None
            scope.diagnostics.extend([Diagnostic("wrong-arguments", argument.span, summary, fix, replacement=only)])
        elif argument.name.name not in names:
            summary = f"`{action.name}` has no parameter called `{argument.name.name}`"
            scope.diagnostics.unknown("wrong-arguments", argument.name.span, summary, argument.name.name, names, usage)
        elif (position := names.index(argument.name.name)) in fixed:
            scope.error("wrong-arguments", argument.span, f"`{names[position]}` is given twice", usage)
        else:
            parameter = action.parameters[position]
            scope.refer(argument.name.span, parameter)
            fixed[position] = require(
                argument.value, parameter.type, scope, f"`{parameter.name}` of `{action.name}` is"
            )
    return fixed if len(fixed) == len(call.arguments) else None


def _named_ways(argument: tree.Argument, position: int | None, action: Routine, scope: Scope) -> list[str]:
    """What an argument with no name may have meant: the parameter in its place, or else each that it would suit."""
    words, value = argument.span.words, argument.value
    if any(re.match(rf"{each.name} ?==", words) for each in action.parameters):
        return [re.sub(" ?== ?", "=", words, count=1)]
    types = [meant.type for _, meant in meanings(value, scope)] if isinstance(value, tree.Name) else []
    suited = [each for each in action.parameters if not types or any(fits(type, each.type) for type in types)]
    in_place = [each for at, each in enumerate(action.parameters) if at == position and each in suited]
    return [f"{each.name}={words}" for each in in_place or suited]
