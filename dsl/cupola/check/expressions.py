"""Checks expressions. An expected type settles names, and is not enforced."""

import re

from cupola.check import calls, names, typed
from cupola.check.board import places_in
from cupola.check.conversions import all_present, convert, mismatch, present
from cupola.check.dice import as_dice, check_dice, check_roll, figure_sum
from cupola.check.grid import DIRECTION, PLACE, square_named
from cupola.check.model import Local
from cupola.check.operands import collection, condition, numeric, require
from cupola.check.scope import Scope
from cupola.check.types import ANY, BOOL, DICE, ERROR, INT, NONE, NUMBER, TEXT, VOID, Type, join, kind_type, list_of
from cupola.diagnostics import Span, limits
from cupola.ruleset.nodes import Scalar
from cupola.syntax import tree
from cupola.syntax.scanner import DASHES

# A chain such as a + b + c nests in the tree but not on the page, so a link counts for less than a level.
_LEVEL = limits.CHAIN // limits.NESTING
_AS_IN_A_ROW = re.compile(rf"(\d{{1,9}})[{DASHES}](\d{{1,9}})")
_DEEPEST = limits.CHAIN + 2 * _LEVEL


def check(node: tree.Expression, scope: Scope, expected: Type | None = None, weight: int = _LEVEL) -> typed.Expression:
    if scope.depth > _DEEPEST and scope.is_too_deep:
        return typed.Invalid(node.span, ERROR)
    if scope.depth > _DEEPEST:
        scope.is_too_deep = True
        summary = f"this is past the limit of nesting {limits.NESTING} deep, or {limits.CHAIN} operators in a row"
        return scope.error("limit", node.span, summary, "work out a part of it first, with `let`")
    errors = scope.diagnostics.error_count
    scope.depth += weight
    value = _check(node, scope, expected)
    scope.depth -= weight
    if value.type == VOID and errors == scope.diagnostics.error_count:
        fix = "call it on a line of its own, or give the event a result with `->`"
        return scope.error("wrong-type", node.span, f"`{node.span.words}` gives no result to use", fix)
    return typed.Invalid(node.span, ERROR) if value.type == VOID else value


def _check(node: tree.Expression, scope: Scope, expected: Type | None) -> typed.Expression:
    span = node.span
    match node:
        case tree.Name() | tree.Call() if dice := as_dice(node, scope, expected):
            return check_dice(dice, scope, expected)
        case tree.Name():
            return names.check_name(node, scope, expected)
        case tree.Attribute():
            return names.enum_member(node, scope) or names.check_attribute(node, _owner(node, scope), scope, expected)
        case tree.Call():
            return calls.check_call(node, scope, expected)
        case tree.Literal(value=value):
            return typed.Literal(span, _type_of_literal(value), value)
        case tree.Logic():
            return typed.Logic(span, BOOL, node.operator, tuple(condition(each, scope) for each in node.operands))
        case tree.Comparison():
            return _comparison(node, scope)
        case tree.Unary(operator="not"):
            return typed.Operation(span, BOOL, "not", (condition(node.operand, scope),))
        case tree.Unary():
            return _signed(node, scope)
        case tree.Binary(operator="..") if (rectangle := _rectangle(node, scope)) is not None:
            return rectangle
        case tree.Binary(operator=".."):
            ends = tuple(require(end, INT, scope, "`..` needs") for end in (node.left, node.right))
            return typed.Operation(span, list_of(INT), "..", ends)
        case tree.Binary():
            left = present(check(node.left, scope, expected, weight=1))
            return arithmetic(span, node.operator, left, node.right, scope, expected)
        case tree.Text():
            return _text(node, scope)
        case tree.Conditional():
            return _conditional(node, scope, expected)
        case tree.ListDisplay():
            return _list(node, scope, expected)
        case tree.Comprehension():
            return _comprehension(node, scope, expected)
        case tree.Index():
            return _index(node, scope)
        case tree.Dice():
            return check_dice(node, scope, expected)
        case tree.Roll():
            return check_roll(node, scope)
        case tree.Can():
            call = calls.action_call(node.call, scope, "`can`")
            return typed.Can(span, BOOL, call) if call else typed.Invalid(span, ERROR)
        case tree.Every():
            return _every(node, scope)
    return typed.Invalid(span, ERROR)


def _rectangle(node: tree.Binary, scope: Scope) -> typed.Expression | None:
    """`A1..B8`."""
    cast, corners = scope.cast_at(node.span), [each for each in (node.left, node.right) if isinstance(each, tree.Name)]
    if not (cast and cast.grid) or len(corners) < 2:
        return None
    if not all(square_named(each.name) and each.name not in scope.locals for each in corners):
        return None
    places = places_in(Scalar(node.span, Scalar.typed("", node.span.text).snippet), cast.grid, scope.context)
    return typed.Entities(node.span, list_of(PLACE), places)


def _owner(node: tree.Attribute, scope: Scope) -> typed.Expression:
    """Where the name before the dot could be two things, the one with fields is meant."""
    hint = None
    if isinstance(node.owner, tree.Name) and len(found := names.meanings(node.owner, scope)) > 1:
        hint = next((each.type for _, each in found if each.type.present.form == "kind"), None)
    elif isinstance(node.owner, tree.Name) and not found and square_named(node.owner.name) and scope.uses_the_board:
        hint = PLACE  # a `D9` that is off the board is no die
    return present(check(node.owner, scope, hint))


def _index(node: tree.Index, scope: Scope) -> typed.Expression:
    items = collection(node.items, scope, "`[...]` picks from", or_map=True)
    if not items.type.key:
        position = require(node.position, ERROR if items.type == ERROR else INT, scope, "a place in a list is")
        return typed.Operation(node.span, items.type.item, "index", (items, position))
    member = require(node.position, Type("enum", items.type.key), scope, f"`{items.span.words}` goes by")
    if isinstance(items, typed.FieldRead) and not items.member:
        return typed.FieldRead(node.span, items.type.item, items.owner, items.field, member)
    return typed.Operation(node.span, items.type.item, "member", (items, member))


def _signed(node: tree.Unary, scope: Scope) -> typed.Expression:
    operand = numeric(node.operand, scope, f"`{node.operator}` needs")
    if isinstance(operand, typed.Literal) and not isinstance(operand.value, str | None):
        return typed.Literal(node.span, operand.type, -operand.value if node.operator == "-" else operand.value)
    return typed.Operation(node.span, operand.type, "negate", (operand,)) if node.operator == "-" else operand


def arithmetic(
    span: Span,
    operator: str,
    left: typed.Expression,
    other: tree.Expression,
    scope: Scope,
    expected: Type | None = None,
) -> typed.Expression:
    """`left + other` and the like, for numbers, dice, collections and texts."""
    if left.type == ERROR:
        check(other, scope, ERROR)
        return left
    if left.type.is_collection and operator in "+-":
        return _combined(span, operator, left, other, scope)
    if left.type == TEXT and operator == "+":
        return typed.Operation(span, TEXT, "text", (left, require(other, TEXT, scope, "a text is joined to")))
    if left.type != DICE:
        left = convert(left, NUMBER, scope, f"`{operator}` needs")
    is_named = isinstance(other, tree.Name) and names.meanings(other, scope)
    is_figure = DICE in (left.type, expected and expected.present) or (
        not (expected or is_named) and scope.may_keep_dice
    )
    right = check(other, scope, ERROR if left.type == ERROR else DICE if is_figure else NUMBER)
    # Beside a roll, as in `roll d6 + w.attacks`, dice that are not rolled are a slip.
    if left.type == DICE or (
        right.type.present == DICE and not any(isinstance(n, typed.Chance) for n in typed.walk(left))
    ):
        return figure_sum(span, operator, left, present(right), scope)
    right = convert(right, NUMBER, scope, f"`{operator}` needs") if left.type != ERROR else right
    if ERROR in (left.type, right.type):
        return typed.Invalid(span, ERROR)
    is_whole = operator != "/" and NUMBER not in (left.type, right.type)
    return typed.Operation(span, INT if is_whole else NUMBER, operator, (left, right))


def _combined(
    span: Span, operator: str, left: typed.Expression, other: tree.Expression, scope: Scope
) -> typed.Expression:
    wanted = Type("list", inner=left.type.item)
    right = present(check(other, scope, wanted))
    item = join(left.type.item, right.type.item) if right.type.is_collection else None
    may_hide_none = right.type.item == NONE or "?" in str(item and item.present)  # beyond `all_present`'s reach
    if item is None or (may_hide_none and left.type.form == "set" and operator == "+"):
        return convert(right, wanted, scope, f"`{operator}` on `{left.span.words}` needs")
    if operator == "-":
        return typed.Operation(span, left.type, "minus", (left, right))
    if left.type.form == "set":
        return typed.Operation(span, Type("set", inner=item.present), "union", (left, all_present(right)))
    return typed.Operation(span, list_of(item), "join", (left, right))


def _comparison(node: tree.Comparison, scope: Scope) -> typed.Expression:
    first, second = node.operands[:2]
    is_membership = node.operators[0] in ("in", "not in")
    if (run := _AS_IN_A_ROW.fullmatch(second.span.text)) and int(run[1]) < int(run[2]):
        summary, whole = (
            f"here `{run[0]}` is a subtraction",
            f"{first.span.words} {'not in' if node.operators[0] in ('!=', 'not in') else 'in'}",
        )
        fix = f"for a range, write `{whole} {run[1]}..{run[2]}`"
        if is_membership:
            return scope.error("wrong-type", second.span, summary, fix)
        scope.diagnostics.add("looks-like-a-range", second.span, summary, fix)
    if names.needs_hint(first, scope) and not names.needs_hint(second, scope):
        right = check(second, scope)
        operands = [check(first, scope, (is_membership and right.type.present.inner) or right.type), right]
    else:
        operands = [check(first, scope)]
    for operator, operand in list(zip(node.operators, node.operands[1:], strict=True))[len(operands) - 1 :]:
        hint = operands[-1].type
        operands.append(check(operand, scope, list_of(hint) if operator in ("in", "not in") else hint))
    # Each link converts its own two sides, so what stands between two links is worked out once and kept.
    kept = [_kept(each) for each in operands[1:-1]]
    lefts = [operands[0], *(typed.Again(k.span, k.type, k.local) if isinstance(k, typed.Kept) else k for k in kept)]
    links: list[typed.Expression] = []
    for operator, left, right in zip(node.operators, lefts, [*kept, operands[-1]], strict=True):
        left, right = _compared(operator, left, right, scope)
        if ERROR in (left.type, right.type):
            return typed.Invalid(node.span, BOOL)
        links.append(typed.Comparison(node.span, BOOL, operator, (left, right)))
    return typed.Logic(node.span, BOOL, "and", tuple(links)) if kept else links[0]


def _kept(value: typed.Expression) -> typed.Expression:
    if isinstance(value, typed.Literal | typed.LocalRead | typed.ConstantRead):
        return value
    return typed.Kept(value.span, value.type, Local("", None, value.type), value)


def _compared(operator: str, left: typed.Expression, right: typed.Expression, scope: Scope) -> list[typed.Expression]:
    if ERROR in (left.type, right.type):
        return [left, right]
    if operator in ("in", "not in"):
        right = present(right)
        if not right.type.is_collection:
            return [left, mismatch(right, "a list or a set", scope, f"`{operator}` looks in")]
        if join(left.type, right.type.item) is None:
            return [mismatch(left, str(right.type.item), scope, f"`{right.span.words}` holds only"), right]
    elif operator not in ("==", "!=") and "enum" in (left.type.present.form, right.type.present.form):
        enum = left.type.present if left.type.present.form == "enum" else right.type.present
        return [convert(side, enum, scope, f"`{operator}` compares it with") for side in (left, right)]
    elif operator not in ("==", "!="):
        left = convert(left, NUMBER, scope, f"`{operator}` compares only")
        return [left, right if left.type == ERROR else convert(right, NUMBER, scope, f"`{operator}` compares only")]
    elif join(left.type, right.type) is None:
        left, right = (right, left) if left.type.key else (left, right)
        return [left, convert(right, left.type, scope, f"it is compared with `{left.span.words}`, which is")]
    elif {left.type.present.form, right.type.present.form} == {"set", "list"}:
        as_set = left.type if left.type.present.form == "set" else right.type
        return [convert(side, as_set, scope, "it is compared with") for side in (left, right)]
    return [left, right]


def _text(node: tree.Text, scope: Scope) -> typed.Expression:
    parts = [
        typed.Literal(node.span, TEXT, each) if isinstance(each, str) else check(each, scope) for each in node.parts
    ]
    if all(isinstance(part, str) for part in node.parts):
        return typed.Literal(node.span, TEXT, "".join(map(str, node.parts)))
    return typed.Operation(node.span, TEXT, "text", tuple(parts))


def _alike(
    nodes: tuple[tree.Expression, ...], scope: Scope, hint: Type | None, place: str
) -> tuple[Type, list[typed.Expression]]:
    """Check expressions that must share a type. Those that are clear by themselves settle the others."""
    shared, values = ANY, {}
    for position in sorted(range(len(nodes)), key=lambda each: not hint and names.needs_hint(nodes[each], scope)):
        value = check(nodes[position], scope, hint or (None if shared == ANY else shared))
        if hint and hint.form == "set" and value.type.form == "list":
            value = convert(value, hint, scope, place)
        if (joined := join(shared, value.type)) is None:
            value = mismatch(value, shared.described, scope, place)
        shared, values[position] = joined or shared, value
    is_lost = shared == ANY and any(value.type == ERROR for value in values.values())
    return ERROR if is_lost else shared, [values[position] for position in range(len(nodes))]


def _conditional(node: tree.Conditional, scope: Scope, expected: Type | None) -> typed.Expression:
    test = condition(node.condition, scope)
    hint = None if expected == ERROR else expected
    type, (then, otherwise) = _alike((node.then, node.otherwise), scope, hint, "the other choice is")
    return typed.Conditional(node.span, type, test, then, otherwise)


def _item_hint(expected: Type | None) -> Type | None:
    if expected == ERROR:
        return ERROR
    return expected.present.item if expected and expected.present.is_collection and not expected.is_vague else None


def _list(node: tree.ListDisplay, scope: Scope, expected: Type | None) -> typed.Expression:
    runs = [_copies(item, scope) for item in node.items]
    if sum(count for count, _ in runs) > limits.ITEMS:
        return scope.error("limit", node.span, f"this list is past the limit of {limits.ITEMS:,} items")
    written = tuple(item for _, item in runs)
    type, items = _alike(written, scope, _item_hint(expected), "the list's other items are each")
    copies = (item for (count, _), item in zip(runs, items, strict=True) for _ in range(count))
    return typed.Operation(node.span, list_of(type), "list", tuple(copies))


def _copies(item: tree.Expression, scope: Scope) -> tuple[int, tree.Expression]:
    """In a list, `3 * sparks` is three of that enum member."""
    match item:
        case tree.Binary(operator="*", left=tree.Literal(value=int(count)), right=tree.Name() as name):
            found = [each for each in names.meanings(name, scope) if not names.gives_way(each, scope)]
            if all(meant.type.form == "enum" for _, meant in found) and name.name in scope.context.members:
                return count, name
    return 1, item


def _comprehension(node: tree.Comprehension, scope: Scope, expected: Type | None) -> typed.Expression:
    if len(node.sources) > limits.NESTING:
        return scope.error("limit", node.span, f"this is past the limit on nesting, {limits.NESTING} deep")
    with scope.block():
        sources = []
        for source in node.sources:
            items = collection(source.items, scope, "`for` goes through")
            variable = scope.introduce(source.variable, items.type.item)
            conditions = tuple(condition(each, scope) for each in source.conditions)
            sources.append(typed.ItemSource(source.span, variable, items, conditions))
        item = check(node.item, scope, _item_hint(expected))
    return typed.Comprehension(node.span, list_of(item.type), item, tuple(sources))


def _every(node: tree.Every, scope: Scope) -> typed.Expression:
    kinds = scope.context.rulebook.kinds
    enums = scope.context.rulebook.enums
    if enum := enums.get(node.kind.name):
        scope.refer(node.kind.span, enum)
        if enum.span is None:  # hexes have fewer
            is_known = scope.read_game(node.span, "asks about the board")
            return (
                typed.Geometry(node.span, list_of(DIRECTION), "directions", ())
                if is_known
                else typed.Invalid(node.span, ERROR)
            )
        members = tuple(typed.Literal(node.span, each.type, each.index) for each in enum.members.values())
        return typed.Operation(node.span, list_of(Type("enum", enum.name)), "list", members)
    if node.kind.name not in kinds:
        summary = f"there is no kind or enum called `{node.kind.name}`"
        choices = sorted(scope.context.rulebook.type_names(node.kind.name), key=lambda name: name in enums)
        scope.context.unknown("unknown-type", node.kind, summary, choices)
    elif scope.read_game(node.span, "lists who is in the game"):
        scope.refer(node.kind.span, kinds[node.kind.name])
        return typed.Every(node.span, list_of(kind_type(node.kind.name)), kinds[node.kind.name])
    return typed.Invalid(node.span, ERROR)


def _type_of_literal(value: object) -> Type:
    if value is None:
        return NONE
    if isinstance(value, bool):
        return BOOL
    return INT if isinstance(value, int) else NUMBER
