"""Checks dice: those that are rolled, and those that are kept as a figure."""

from msgspec.structs import replace

from cupola.check import names, typed
from cupola.check.conversions import convert, mismatch, present
from cupola.check.dice_styles import Style
from cupola.check.grid import PLACE
from cupola.check.operands import require
from cupola.check.scope import Scope
from cupola.check.types import DICE, ERROR, INT, Type, list_of
from cupola.diagnostics import Diagnostic, Span, limits
from cupola.syntax import tree
from cupola.syntax.builder import die_of
from cupola.syntax.dice_words import DIE
from cupola.syntax.foreign_dice import foreign_dice
from cupola.syntax.scanner import too_many_digits


def as_dice(node: tree.Expression, scope: Scope, expected: Type | None) -> tree.Dice | None:
    """`d6` and `d(66)` are dice unless the designer has given those names a meaning of their own."""
    if isinstance(node, tree.Call) and node.name.name in ("d", "D") and len(node.arguments) == 1:
        is_free = node.name.name not in scope.context.rulebook.routines
        return tree.Dice(node.span, "", None, node.arguments[0].value) if is_free else None
    if not isinstance(node, tree.Name) or not (die := DIE.fullmatch(node.name)) or too_many_digits(f"0{_digits(node)}"):
        return None
    meant = ["place" if value.type == PLACE else value.type.form for _, value in names.meanings(node, scope)]
    is_taken = bool(set(meant) - {"enum", "place"} if expected and expected.present == DICE else meant)
    if (
        is_taken
        or (expected and (expected.present.form == "enum" or expected.present == PLACE))
        or node.name in scope.context.unreadable
    ):
        return None
    return tree.Dice(node.span, "", None, *die_of(die[1], node.span), False, (die[2] or "").lower())


def _digits(name: tree.Name) -> str:
    return "".join(filter(str.isdecimal, name.name))


def check_dice(node: tree.Dice, scope: Scope, expected: Type | None) -> typed.Expression:
    count = require(node.count, INT, scope, "a number of dice is") if node.count else typed.Literal(node.span, INT, 1)
    sides = require(node.sides, INT, scope, "a number of sides is")
    keeps = int(node.keep[2:] or 1) * (-1 if node.keep[:2] == "kl" else 1) if node.keep else 0
    digits = len(node.die) - 1 if node.die in ("d66", "d666") else 1
    style = Style(digits, -1 if node.die == "df" else 1, node.explodes, keeps)
    sides = typed.Literal(sides.span, INT, 6) if digits > 1 else sides
    if _is_impossible(node, _written(count), _written(sides), style, scope) or _has_a_namesake(node, scope):
        return typed.Invalid(node.span, ERROR)
    scope.context.rulebook.dice_styles.add(style)
    if not node.word:
        if (expected and expected.present == DICE) or (not expected and scope.may_keep_dice):
            return typed.Unrolled(node.span, DICE, count, sides, style)
        if not scope.implies_roll:
            return _unrolled(node.span, scope, expected)
    if not scope.effect(node.span, "rolls dice"):
        return typed.Invalid(node.span, ERROR)
    if node.word != "pool":
        return typed.Dice(node.span, INT, False, count, sides, style)
    pool: typed.Expression = typed.Dice(node.span, list_of(INT), True, count, sides, replace(style, keeps=0))
    for end in () if not keeps else ("highest",) if keeps > 0 else ("lowest", "highest"):
        pool = typed.Operation(node.span, pool.type, end, (pool, typed.Literal(node.span, INT, abs(keeps))))
    return pool


def _written(number: typed.Expression) -> int | None:
    return number.value if isinstance(number, typed.Literal) and isinstance(number.value, int) else None


def _is_impossible(node: tree.Dice, count: int | None, sides: int | None, style: Style, scope: Scope) -> bool:
    if count is not None and count > limits.DICE:
        scope.error("limit", (node.count or node).span, f"this is past the limit of {limits.DICE:,} dice in a roll")
    elif sides is not None and sides < 1:
        fix = "for percentile dice, write `d%`" if node.die == "d00" else "write it like `d6`"
        scope.error("bad-value", node.sides.span, "a die needs at least one side", fix)
    elif style.explodes and sides == 1:
        scope.error("bad-value", node.span, "a die with one side would explode for ever", "leave out the `!`")
    elif style.explodes and (style.digits > 1 or style.first < 0):
        scope.error("bad-value", node.span, f"a `{node.sides.span.words}` cannot explode", "leave out the `!`")
    elif node.keep and not style.keeps:
        scope.error("bad-value", node.span, "this keeps no dice", f"keep at least one, as in `{node.keep[:2]}1`")
    elif count is not None and abs(style.keeps) > count:
        summary = f"this keeps {abs(style.keeps)} dice, but rolls only {count}"
        scope.error("bad-value", node.span, summary, "the number of dice comes first, as in `4d6kh3`")
    else:
        return False
    return True


def _has_a_namesake(node: tree.Dice, scope: Scope) -> bool:
    """`roll d1`, where `d1` is also a name for some dice."""
    name = tree.Name(node.sides.span, node.sides.span.text)
    if node.word != "roll" or node.count or all(each.type.present != DICE for _, each in names.meanings(name, scope)):
        return False
    fix = f"for what it holds, write `roll ({name.name})`; for the die, `roll 1{name.name}`"
    scope.error("ambiguous-name", name.span, f"`{name.name}` is both a die and a name here", fix)
    return True


def _unrolled(span: Span, scope: Scope, expected: Type | None) -> typed.Expression:
    if scope.constant and expected != ERROR:
        fix = "to keep dice for rolling later, make its type `dice`"
        scope.error("wrong-type", span, f"`{span.words}` is dice, but this is {(expected or INT).described}", fix)
    elif expected != ERROR:
        rolled = f"roll {span.words}"
        slip = Diagnostic("syntax", span, "dice need a word in front", f"write `{rolled}`", replacement=rolled)
        scope.diagnostics.extend([slip])
    return typed.Invalid(span, ERROR)


def check_roll(node: tree.Roll, scope: Scope) -> typed.Expression:
    """`roll w.attacks`."""
    written = node.figure
    name = written.items if isinstance(written, tree.Index) else written
    if isinstance(name, tree.Name) and not names.meanings(name, scope):
        if slip := foreign_dice(name.span):
            return scope.error("syntax", *slip)
        if name.name in ("d", "D"):
            return scope.error("syntax", name.span, "this die has no sides", "write it like `d6` or `d(n)`")
        if name.name == "again":
            return scope.error(
                "syntax", name.span, "`roll` needs dice", "to roll on a table again, call it by its name"
            )
    figure = present(scope.context.check_expression(written, scope, DICE))
    # A house rule may turn a constant's whole number into dice. Any other number here is likely to be a slip.
    if figure.type != DICE and not (figure.type == INT and isinstance(figure, typed.ConstantRead)):
        words = written.span.words
        fix = f"for so many dice, write `roll ({words})d6`; for so many sides, `roll d({words})`"
        return mismatch(figure, "dice", scope, "`roll` needs", fix if figure.type == INT else "")
    if not scope.effect(node.span, "rolls dice"):
        return typed.Invalid(node.span, ERROR)
    scope.context.rulebook.dice_styles.add(Style(first=-1, explodes=True))  # a save may hold any dice
    return typed.Roll(node.span, INT, figure)


def figure_sum(
    span: Span, operator: str, left: typed.Expression, right: typed.Expression, scope: Scope
) -> typed.Expression:
    """`2d6 + 1` and the like, before it is rolled."""
    if ERROR in (left.type, right.type):
        return typed.Invalid(span, ERROR)
    if operator in "/%" or (operator == "*" and left.type == right.type):
        figure = left if left.type == DICE else right
        return mismatch(figure, "a number", scope, f"`{operator}` needs", f"roll it first: `roll {figure.span.words}`")
    left, right = (convert(each, DICE, scope, "dice go with") for each in (left, right))
    return typed.Operation(span, DICE, f"dice {operator}", (left, right))
