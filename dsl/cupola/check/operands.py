"""Checks an expression whose place calls for a certain sort of value."""

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.conversions import mismatch, present
from cupola.check.grid import DIRECTION, NOT_ON_HEXES
from cupola.check.maps import member_named, members_of, spread
from cupola.check.scope import Scope
from cupola.check.types import BOOL, ERROR, INT, NUMBER, Type
from cupola.diagnostics.wording import series
from cupola.syntax import tree


def require(node: tree.Expression, wanted: Type, scope: Scope, place: str) -> typed.Expression:
    if isinstance(node, tree.Members):
        return _members(node, wanted.present, scope)
    value = scope.context.check_expression(node, scope, wanted.present.per_member if wanted.present.key else wanted)
    return spread(_on_this_grid(value, scope) if wanted.present == DIRECTION else value, wanted, scope, place)


def _on_this_grid(value: typed.Expression, scope: Scope) -> typed.Expression:
    """A ruleset does not know the grid, so play has to refuse an `east` that is kept or passed on. `rotate` does."""
    enum = scope.context.rulebook.enums.get(DIRECTION.name)
    if scope.constant or not enum or enum.span:
        return value
    if isinstance(value, typed.Conditional):
        return replace(value, then=_on_this_grid(value.then, scope), otherwise=_on_this_grid(value.otherwise, scope))
    is_east = isinstance(value, typed.Literal) and value.value in NOT_ON_HEXES
    is_unsure = isinstance(value, typed.ConstantRead) or (isinstance(value, typed.Operation) and value.name == "shift")
    if value.type == DIRECTION and (is_east or is_unsure):
        return typed.Geometry(value.span, DIRECTION, "rotate", (value, typed.Literal(value.span, INT, 0)))
    return value


def _members(node: tree.Members, wanted: Type, scope: Scope) -> typed.Expression:
    if wanted == ERROR:
        return typed.Invalid(node.span, ERROR)
    if not wanted.key:
        summary = f"only a map names its members, and this is {wanted.described}"
        return scope.error("wrong-type", node.span, summary, "give one value, or a type like `map of Facing to int`")
    figures: dict[str, typed.Expression] = {}
    for name, figure in ((each.name, each.value) for each in node.figures if each.name):
        if name.name in figures:
            return scope.error("duplicate-key", name.span, f"`{name.name}` is given twice", "keep one")
        if not member_named(name, wanted, scope):
            return typed.Invalid(node.span, ERROR)
        figures[name.name] = require(figure, wanted.item, scope, f"`{name.name}` holds")
    members = members_of(wanted, scope.context.rulebook)
    if missing := [f"`{each}`" for each in members if each not in figures]:
        return scope.error("missing-field", node.span, f"this has no {series(missing, 'or')}", "name every member")
    return typed.Operation(node.span, wanted, "list", tuple(figures[each] for each in members))


def condition(node: tree.Expression, scope: Scope) -> typed.Expression:
    return require(node, BOOL, scope, "a condition has to be")


def numeric(node: tree.Expression, scope: Scope, place: str) -> typed.Expression:
    return require(node, NUMBER, scope, place)


def collection(
    node: tree.Expression, scope: Scope, place: str, item: Type | None = None, or_map: bool = False
) -> typed.Expression:
    if scope.implies_roll and isinstance(node, tree.Dice) and not node.word:
        node = replace(node, word="pool")
    items = present(scope.context.check_expression(node, scope, item and Type("list", inner=item)))
    if items.type.is_collection or (or_map and items.type.key):
        return items
    fix = f"go through `every {items.type.key}`, and ask for each member's figure" if items.type.key else ""
    return mismatch(items, "a list or a set", scope, place, fix)
