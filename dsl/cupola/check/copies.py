"""Works out `copies`: one entry of a set-up that stands for several entities."""

import operator
import re
from collections.abc import Callable

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Setting
from cupola.check.board import places_in
from cupola.check.grid import PLACE, Grid
from cupola.check.model import Group, Kind
from cupola.check.scope import Cast, Context, Scope
from cupola.check.scripts import value_in
from cupola.check.types import INT
from cupola.diagnostics import limits
from cupola.diagnostics.wording import plural
from cupola.ruleset.nodes import Node, Scalar, Sequence

COPIES = "copies"
_SEVERAL = re.compile(r"\.\.|…|\[|\d *(?:[-–:,]|to\b)")  # with what people write for a rectangle or a list
_ARITHMETIC: dict[str, Callable[..., int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg,
}  # fmt: skip


def copies_of(
    blueprint: Blueprint, context: Context, overrides: dict[str, Scalar], within: str = ""
) -> list[Blueprint] | None:
    """None if it has no `copies`. `within` is what stands before its name among `overrides`."""
    kind, name = context.rulebook.kinds.get(blueprint.kind), blueprint.name
    if kind is None or COPIES in kind.fields:
        return None
    setting = blueprint.settings.get(COPIES)
    node = overrides.pop(f"{within}{name.text}.{COPIES}", None) or (setting and setting.value)
    if not node:
        return None
    plain, names = without_copies(blueprint), (f"{name.text}_{each + 1}" for each in range(_count(node, context)))
    return [replace(plain, name=Scalar(name.span, Scalar.typed("", each).snippet)) for each in names]


def without_copies(blueprint: Blueprint) -> Blueprint:
    return replace(blueprint, settings={key: each for key, each in blueprint.settings.items() if key != COPIES})


def _count(node: Node, context: Context) -> int:
    scope = Scope(context, constant="a set-up")
    value = value_in(node, INT, scope, "`copies` is")
    count = _worked_out(value)
    if count is not None and 0 <= count <= limits.COPIES:
        return count
    if count is not None and count > 0:
        scope.error("limit", node.span, f"{count:,} copies is past the limit of {limits.COPIES:,}", "ask for fewer")
    elif count is not None:
        scope.error("bad-value", node.span, f"there cannot be {count:,} copies", "for none, write 0")
    elif not any(isinstance(each, typed.Invalid) for each in typed.walk(value)):
        summary = "`copies` is worked out from whole numbers and constants, with only `+`, `-` and `*`"
        scope.error("not-constant", node.span, summary, "write the number out")
    context.unreadable.add(COPIES)
    return 1


def _worked_out(value: typed.Expression) -> int | None:
    """Who is in a game has to be known before any script can run."""
    match value:
        case typed.ConstantRead():
            return _worked_out(value.constant.value)
        case typed.Literal(value=int(number)):
            return number
        case typed.Operation(name=name) if name in _ARITHMETIC:
            operands = list(map(_worked_out, value.operands))
            is_known = all(each is not None and abs(each) <= limits.ITEMS for each in operands)
            return _ARITHMETIC[name](*operands) if is_known else None
    return None


def dealt(
    settings: dict[str, Setting], kind: Kind, turn: tuple[int, int], cast: Cast, context: Context
) -> dict[str, Setting]:
    """Gives each place field that names several places one of them. `turn` is which copy this is, of how many."""
    settings, grid = dict(settings), cast.grid
    for name, setting in settings.items():
        field, node = kind.fields.get(name), setting.value
        if grid and field and field.type.present == PLACE and _is_several(node, grid):
            errors, places = context.diagnostics.error_count, places_in(node, grid, context)
            value: typed.Expression = typed.Invalid(node.span, PLACE)
            if places and len(places) >= turn[1]:
                value = typed.EntityRead(node.span, PLACE, places[turn[0]])
            elif errors == context.diagnostics.error_count and turn[1] and not turn[0]:
                what = f"`{node.span.words}`" if isinstance(node, Scalar) else "this list"
                summary = f"{what} has {plural(len(places), 'place')}, which is too few for {turn[1]}"
                context.diagnostics.add("bad-value", node.span, summary, "give more places, or fewer `copies`")
            context.references.append((setting.name.span, field))
            if area := cast.lists.get(node.span.words):
                context.references.append((node.span, Group(node.span.words, area.span, area.entities)))
            settings[name] = replace(setting, checked=value)
    return settings


def _is_several(node: Node, grid: Grid) -> bool:
    if isinstance(node, Scalar):
        return node.text.strip() in grid.areas or bool(_SEVERAL.search(node.text))
    return isinstance(node, Sequence)
