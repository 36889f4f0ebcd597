"""Makes a checked expression fit the type that its place calls for, or says why it cannot."""

from cupola.check import typed
from cupola.check.grid import DIRECTION, PLACE
from cupola.check.scope import Scope
from cupola.check.types import BOOL, DICE, ERROR, INT, NUMBER, TEXT, Type, fits, is_a


def present(value: typed.Expression) -> typed.Expression:
    """A `T?` used as a `T`: if it is `none` then, that is an error at this place."""
    if value.type.form != "?":
        return value
    return typed.Operation(value.span, value.type.item, "present", (value,))


def all_present(items: typed.Expression) -> typed.Expression:
    if items.type.item.form != "?":
        return items
    return typed.Operation(items.span, Type("list", inner=items.type.item.present), "all_present", (items,))


def convert(value: typed.Expression, wanted: Type, scope: Scope, place: str) -> typed.Expression:
    """`place` finishes "..., but PLACE an int", as in "`hull` holds"."""
    if is_a(value.type, wanted):
        return value
    if not fits(value.type, wanted):
        return mismatch(value, wanted.described, scope, place, _fix(value, wanted, scope))
    value, wanted = present(value), wanted.present
    if wanted.is_collection:
        value = value if wanted.item.form == "?" else all_present(value)
        if wanted.form == "set" and value.type.form == "list":
            return typed.Operation(value.span, wanted, "as_set", (value,))
    return value


def mismatch(value: typed.Expression, wanted: str, scope: Scope, place: str, fix: str = "") -> typed.Invalid:
    if value.type != ERROR and not blame_changed_constant(value, scope):
        verb = "gives" if isinstance(value, typed.Call | typed.Usual) else "is"
        found = "may be a fraction" if value.type == NUMBER and "`int`" in wanted else f"{verb} {value.type.described}"
        summary = f"`{_brief(value)}` {found}, but {place} {wanted}"
        scope.error("wrong-type", value.span, summary, fix)
    return typed.Invalid(value.span, ERROR)


def blame_changed_constant(value: typed.Expression, scope: Scope) -> bool:
    """When a house rule's fraction does not suit its base, the slip is the house rule's."""
    for node in typed.walk(value) if value.type in (NUMBER, DICE) else ():
        if isinstance(node, typed.ConstantRead) and node.constant in scope.context.widened:
            constant = node.constant
            summary = f"`{constant.name}` has to be a whole number"
            related = [(node.span, "it is used as one here")]
            scope.diagnostics.add("wrong-type", constant.value.span, summary, related=related)
            return True
    return False


def _brief(value: typed.Expression) -> str:
    words = value.span.words
    return words if len(words) <= 60 else words[:57] + "..."


def _fix(value: typed.Expression, wanted: Type, scope: Scope) -> str:
    actual, words = value.type, _brief(value)
    if wanted.present in (PLACE, DIRECTION) and (kind := scope.context.rulebook.kinds.get(actual.present.name)):
        for field in kind.fields.values():
            if field.type.present == wanted.present:
                return f"write `{words}.{field.name}`"
    if wanted.present == PLACE and actual.is_collection and actual.item == PLACE:
        return f"go through its places: the nearest is `min(distance(a, p) for p in {words})` away from `a`"
    if actual.present == DICE and wanted.present.is_numeric:
        return f"write `roll ({words})`" if " " in words else f"write `roll {words}`"
    if actual.key and not wanted.present.key:
        return f"name a member of `{actual.key}`, as in `{words}[...]`"
    if wanted == BOOL and actual.form == "?":
        return f"write `{words} != none`"
    if wanted == BOOL and actual.is_collection:
        return f"write `count({words}) > 0`"
    if wanted == BOOL and actual.is_numeric:
        if isinstance(value, typed.Literal):
            return "write `true` or `false`, or a whole comparison"
        return f"compare it, as in `{words} > 0`"
    if wanted.present == INT and actual.present == NUMBER:
        return "round it with `floor(...)` or `ceil(...)`"
    if wanted.is_numeric and actual.present.form == "enum":
        return f"for the next member, write `shift({words}, 1)`; for a figure that goes with each, use a table"
    if wanted.is_numeric and actual == BOOL:
        return f"write `1 if {words} else 0`"
    if wanted.present.is_collection and fits(actual, wanted.present.item):
        return f"write `[{words}]`"
    if actual.is_collection and fits(actual.item, wanted):
        return "take one item, with `first(...)` or `[1]`"
    if wanted == TEXT:
        return f'write `"{{{words}}}"`'
    if "enum" in (wanted.present.form, wanted.item.form) and TEXT in (actual, actual.item):
        return "an enum member is written without quotes"
    return ""
