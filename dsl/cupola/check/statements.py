"""Checks statements."""

import re
from contextlib import nullcontext
from functools import lru_cache

from cupola.check import calls, names, typed
from cupola.check.conversions import convert, present
from cupola.check.expressions import arithmetic, check
from cupola.check.model import Local
from cupola.check.operands import collection, condition, require
from cupola.check.scope import Scope
from cupola.check.secrets import misplaced_in
from cupola.check.types import BOOL, DICE, ERROR, INT, TEXT, VOID, Type
from cupola.diagnostics import Span, limits
from cupola.syntax import tree


def check_block(block: tree.Block, scope: Scope) -> typed.Block:
    with scope.block():
        return check_statements(block, scope)


def check_statements(block: tree.Block, scope: Scope) -> typed.Block:
    """The names that they introduce stay in the scope."""
    checked: list[typed.Statement] = []
    for previous, statement in zip((None, *block), block, strict=False):
        if isinstance(previous, tree.Return | tree.Jump | tree.Announce) and _leaves(previous):
            summary = f"this never runs, since it follows `{previous.span.words.split()[0]}`"
            scope.diagnostics.add("unreachable-statement", statement.span, summary, "move it up, or remove it")
        if result := _statement(statement, scope):
            checked.append(result)
    return tuple(checked)


def check_body(block: tree.Block, scope: Scope, heading: Span, name: str) -> typed.Block:
    """A block that has to give `scope.result` on every path."""
    body = check_block(block, scope)
    if scope.result not in (VOID, ERROR) and scope.result and _may_fall_through(block):
        summary = f"`{name}` gives {scope.result.described}, but this block can end without a `return`"
        scope.error("missing-return", heading, summary, "add a `return` for the remaining case")
    return body


def _leaves(statement: tree.Return | tree.Jump | tree.Announce) -> bool:
    return isinstance(statement, tree.Return) or statement.word not in ("pass", "say")


def _may_fall_through(block: tree.Block) -> bool:
    for statement in block:
        match statement:
            case tree.Return() | tree.Announce(word="fail"):
                return False
            case tree.If() if not any(map(_may_fall_through, _blocks(statement))):
                return False
            case tree.Secretly() if not _may_fall_through(statement.body):
                return False
            case tree.While(condition=tree.Literal(value=True)) if not _breaks(statement.body):
                return False
    return True


def _blocks(statement: tree.If) -> list[tree.Block]:
    return [*(body for _, body in statement.branches), statement.otherwise]


def _breaks(block: tree.Block) -> bool:
    return any(
        (isinstance(each, tree.Jump) and each.word == "break")
        or (isinstance(each, tree.Secretly) and _breaks(each.body))
        or (isinstance(each, tree.If) and any(map(_breaks, _blocks(each))))
        for each in block
    )


def _statement(node: tree.Statement, scope: Scope) -> typed.Statement | None:
    span = node.span
    match node:
        case tree.Evaluate():
            return _evaluate(node, scope)
        case tree.Assign():
            return _assign(node, scope)
        case tree.Expect() | tree.ExpectRefused():
            return _expect(node, scope)
        case tree.Let():
            return _let(node, scope)
        case tree.If():
            return _if(node, scope)
        case tree.For():
            items = collection(node.items, scope, "`for` goes through")
            with scope.block():
                variable = scope.introduce(node.variable, items.type.item)
                return typed.For(span, variable, items, _loop(node.body, scope))
        case tree.While():
            return typed.While(span, condition(node.condition, scope), _loop(node.body, scope))
        case tree.Repeat():
            return typed.Repeat(span, require(node.times, INT, scope, "`repeat` needs"), _loop(node.body, scope))
        case tree.Secretly():
            return _secretly(node, scope)
        case tree.Return():
            return _return(node, scope)
        case tree.Jump(word="break" | "continue"):
            if not scope.loops:
                scope.error("misplaced", span, f"`{node.word}` has a meaning only inside a loop")
            return typed.Jump(span, node.word)
        case tree.Announce():
            if node.word == "say":
                scope.effect(span, "says something")
            return typed.Announce(span, node.word, require(node.text, TEXT, scope, f"`{node.word}` takes"))
        case tree.Broken():
            scope.unreadable.update(node.names)
    return None


def _if(node: tree.If, scope: Scope) -> typed.Statement | None:
    if scope.depth + len(node.branches) > limits.CHAIN:
        scope.error("limit", node.span, f"this is past the limit of {limits.CHAIN} `elif`s in a row", "use a table")
        return None
    branches = []
    for index, (test, body) in enumerate(node.branches):
        checked = condition(test, scope)
        scope.depth += index
        branches.append((checked, check_block(body, scope)))
        scope.depth -= index
    scope.depth += len(branches) - 1
    otherwise = check_block(node.otherwise, scope)
    scope.depth -= len(branches) - 1
    return typed.If(node.span, tuple(branches), otherwise)


def _loop(body: tree.Block, scope: Scope) -> typed.Block:
    scope.loops += 1
    checked = check_block(body, scope)
    scope.loops -= 1
    return checked


def _secretly(node: tree.Secretly, scope: Scope) -> typed.Statement | None:
    """Its `let`s are revealed with the rest, so they can be read after it."""
    outer = set(scope.locals.values())
    errors = len(scope.diagnostics.found)
    block = typed.Secretly(node.span, check_statements(node.body, scope))
    scope.revealed.update(set(scope.locals.values()) - outer)
    if (scope.pure and len(scope.diagnostics.found) > errors) or not scope.effect(node.span, "has players decide"):
        return None
    scope.diagnostics.extend(misplaced_in(block.body))
    if scope.rule:
        scope.context.rulebook.secret_blocks += (block,)
    return block


def _evaluate(node: tree.Evaluate, scope: Scope) -> typed.Statement | None:
    is_call = isinstance(node.value, tree.Call)
    value = calls.check_call(node.value, scope, None) if isinstance(node.value, tree.Call) else check(node.value, scope)
    if is_call and isinstance(value, typed.Call | typed.Usual) and value.routine.sort != "value":
        return typed.Evaluate(node.span, value)
    if isinstance(value, typed.Act | typed.Draw):
        return typed.Evaluate(node.span, value)
    if not isinstance(value, typed.Invalid):
        fix = "keep its result with `let`, or `return` it"
        if isinstance(value, typed.Comparison):
            fix = "to set something, write one `=`" + ("; to test it, write `expect` in front" if scope.cast else "")
        elif isinstance(node.value, tree.Binary | tree.Unary) and node.value.operator in ("+", "-"):
            fix = f"to change a field, write `{node.value.operator}=`; to go on from the line above, use brackets"
        scope.error("no-effect", node.span, "this works something out, and does nothing with it", fix)
    return None


def _let(node: tree.Let, scope: Scope) -> typed.Statement:
    if node.type:
        type = scope.context.type_named(node.type)
        value = require(node.value, type, scope, f"`{node.name.name}` is")
    else:
        # `let n = 2d6` is a slip for a roll, unless the script goes on to roll it.
        is_rolled = node.name.name in _rolled_names(node.span.within.text)
        value = check(node.value, scope, DICE if is_rolled else None)
        type = value.type
    if type.is_vague:
        example = "occupant?" if type.form == "none" else "list of occupant"
        fix = f"give its type, as in `let {node.name.name}: {example} = {value.span.words}`"
        type = scope.error("wrong-type", value.span, f"this does not say what `{node.name.name}` will hold", fix).type
    local = scope.introduce(node.name, type)
    return typed.Assign(node.span, typed.LocalRead(node.name.span, type, local), "=", value, introduces=True)


@lru_cache(maxsize=1)
def _rolled_names(script: str) -> set[str]:
    return set(re.findall(r"\broll[ (]+(\w+)\b(?!\)?[dD.(\[])", script))


def assignable(node: tree.Expression, scope: Scope) -> typed.LocalRead | typed.FieldRead | None:
    is_new = isinstance(node, tree.Name) and node.name not in scope.locals
    if isinstance(node, tree.Name) and not names.meanings(node, scope):
        names.report_unknown_name(node, scope, None, f"a new name starts with `let`, as in `let {node.name} = ...`")
        scope.unreadable.add(node.name)
        return None
    target = check(node, scope, None if isinstance(node, tree.Name) else Type("void"))
    if isinstance(target, typed.LocalRead):
        return target
    if isinstance(target, typed.FieldRead) and not target.field.is_derived:
        scope.assigned.add(target.field)
        return target
    if target.type != ERROR:
        fix = "to introduce a name, write `let` in front" if is_new else "only a field or a `let` name can"
        if isinstance(target, typed.FieldRead):
            fix = "set the `vehicle` of the one who moves"
        elif isinstance(target, typed.ConstantRead):
            fix = "a house rule changes a constant under `change:`; for what changes in play, use a field"
        scope.error("not-assignable", node.span, f"`{node.span.words}` cannot be changed", fix)
    return None


def _assign(node: tree.Assign, scope: Scope) -> typed.Statement | None:
    if isinstance(node.target, tree.Index) and not isinstance(check(node.target, scope), typed.FieldRead):
        return _assign_item(node, node.target, scope)
    target = assignable(node.target, scope)
    if target is None:
        check(node.value, scope, ERROR)
        return None
    if isinstance(target, typed.FieldRead) and not scope.effect(target.span, f"changes `{target.span.words}`"):
        return None
    place = f"`{target.span.words}` holds"
    if node.operator == "=":
        return typed.Assign(node.span, target, "=", require(node.value, target.type, scope, place))
    operator, held = node.operator[0], target.type.present
    if not (held.is_numeric or held.is_collection or held in (DICE, ERROR) or (held == TEXT and operator == "+")):
        summary = f"`{target.span.words}` holds {held.described}, so `{node.operator}` means nothing for it"
        fix = f"name a member of `{held.key}`, as in `{target.span.words}[...]`" if held.key else "write `=`"
        if held.form == "enum":
            steps = node.value.span.words if operator == "+" else f"-{node.value.span.words}"
            fix = f"write `{target.span.words} = shift({target.span.words}, {steps})`"
        scope.error("wrong-type", node.span, summary, fix)
        return None
    wanted = Type("list", inner=held.item) if held.is_collection else held
    return typed.Assign(
        node.span, target, operator, require(node.value, wanted, scope, f"`{node.operator}` here needs")
    )


def _assign_item(node: tree.Assign, item: tree.Index, scope: Scope) -> typed.Statement | None:
    target = assignable(item.items, scope)
    with nullcontext() if target and target.type.present.key else scope.purely("the list and place to change"):
        old = check(item, scope)
    if target is None or target.type == ERROR or not isinstance(old, typed.Operation):
        return None
    if target.type.present.form not in ("list", "map"):
        scope.error("not-assignable", item.span, "only a list's items can be replaced", "use `+=` or `-=`")
        return None
    if isinstance(target, typed.FieldRead):
        scope.effect(target.span, f"changes `{target.span.words}`")
    before = None if node.operator == "=" else Local("", None, old.type)
    if before:
        read = present(typed.LocalRead(item.span, old.type, before))
        new = arithmetic(node.span, node.operator[0], read, node.value, scope, old.type)
    else:
        new = check(node.value, scope, old.type)
    new = convert(new, old.type, scope, f"`{item.span.words}` holds")
    position = old.operands[1]
    if old.name == "member":
        position = typed.Operation(position.span, INT, "+", (position, typed.Literal(position.span, INT, 1)))
    return typed.AssignItem(node.span, target, position, new, before, item.span)


def _return(node: tree.Return, scope: Scope) -> typed.Statement | None:
    if scope.result is None:
        scope.error("misplaced", node.span, "`return` has no meaning among a game's steps", "use `if`")
    elif node.value and scope.result == VOID:
        fix = "write `return` alone; only a value, or an event with `-> TYPE`, gives a result"
        scope.error("wrong-type", node.value.span, "this block gives no result", fix)
    elif node.value:
        return typed.Return(node.span, require(node.value, scope.result, scope, "the result has to be"))
    elif scope.result not in (VOID, ERROR):
        scope.error("missing-return", node.span, f"this `return` has to give {scope.result.described}")
    return typed.Return(node.span, None)


def _expect(node: tree.Expect | tree.ExpectRefused, scope: Scope) -> typed.Statement | None:
    if scope.cast is None:
        fix = 'in a rule, write `if ...: fail "..."` or an `always`'
        scope.error("misplaced", node.span, "`expect` belongs in the steps of an example or a game", fix)
        return None
    with scope.purely("an `expect`"):
        if isinstance(node, tree.Expect):
            return typed.Expect(node.span, require(node.condition, BOOL, scope, "`expect` needs"))
        call = calls.action_call(node.call, scope, "`expect refused`")
    if node.rule:
        rule_or_label(node.rule, scope)
    return typed.ExpectRefused(node.span, call, node.rule.name if node.rule else None) if call else None


def rule_or_label(name: tree.Name, scope: Scope) -> bool:
    context = scope.context
    if rule := context.rulebook.rules.get(name.name):
        scope.refer(name.span, rule)
    elif name.name not in context.labels:
        removed = context.rulebook.merged.removed.get(name.name)
        if removed and scope.rule and removed.layer.extends(scope.rule.set_by):
            summary = f"the rule `{scope.rule.name}` is an exception to `{name.name}`, which this removes"
            related = [(name.span, "it is named here")]
            scope.diagnostics.add(
                "unknown-rule", removed.name.span, summary, f"remove `{scope.rule.name}` too", (), related
            )
        elif removed and scope.rule and removed.layer.is_unrelated_to(scope.rule.set_by):
            summary = f"this exception has nothing to lift, since `{removed.layer.id}` removes `{name.name}`"
            scope.diagnostics.add("hook-never-applies", name.span, summary)
        else:
            fix = f"`{removed.layer.id}` removes it" if removed else "give a rule's id, or a label that follows `as`"
            choices = [*context.rulebook.rules, *context.labels]
            context.unknown("unknown-rule", name, f"there is no rule or label called `{name.name}`", choices, fix)
        return False
    return True
