"""Works out `copies`: one entry of a set-up that stands for several entities."""

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Setting
from cupola.check.board import places_in
from cupola.check.grid import PLACE, Grid
from cupola.check.model import Kind
from cupola.check.scope import Context, Scope
from cupola.check.scripts import value_in
from cupola.check.types import INT
from cupola.diagnostics import limits
from cupola.diagnostics.wording import plural
from cupola.ruleset.nodes import Scalar, Sequence

COPIES = "copies"


def copies_of(blueprint: Blueprint, context: Context, overrides: dict[str, Scalar]) -> list[Blueprint] | None:
    """None if it has no `copies`. What `overrides` says of it is then said of each copy."""
    kind, name = context.rulebook.kinds.get(blueprint.kind), blueprint.name
    setting = blueprint.settings.get(COPIES)
    if setting is None or kind is None or COPIES in kind.fields:
        return None
    count = _count(overrides.pop(f"{name.text}.{COPIES}", None), setting, context)
    names = [f"{name.text}_{number}" for number in range(1, count + 1)]
    for path in [each for each in overrides if each.startswith(f"{name.text}.")]:
        value = overrides.pop(path)
        for each in names:
            overrides.setdefault(each + path.removeprefix(name.text), value)
    settings = {key: each for key, each in blueprint.settings.items() if key != COPIES}
    return [
        replace(blueprint, name=Scalar(name.span, Scalar.typed("", each).snippet), settings=settings) for each in names
    ]


def _count(asked: Scalar | None, setting: Setting, context: Context) -> int:
    node, scope = asked or setting.value, Scope(context, constant="a set-up")
    value = value_in(node, INT, scope, "`copies` is")
    while isinstance(value, typed.ConstantRead):
        value = value.constant.value
    if isinstance(value, typed.Literal) and isinstance(value.value, int):
        if 0 <= value.value <= limits.COPIES:
            return value.value
        code, why = ("limit", f"past the limit of {limits.COPIES:,}") if value.value > 0 else ("bad-value", "below 0")
        context.diagnostics.add(code, node.span, f"{value.value:,} copies is {why}")  # type: ignore[arg-type]
    elif not isinstance(value, typed.Invalid):
        scope.error("not-constant", node.span, "`copies` is a whole number, or a constant that is one", "write it out")
    context.unreadable.add(COPIES)
    return 1


def dealt(settings: dict[str, Setting], kind: Kind, turn: tuple[int, int], grid: Grid, context: Context) -> None:
    """Gives each place field that names several places one of them. `turn` is which copy this is, of how many."""
    for name, setting in settings.items():
        field, node = kind.fields.get(name), setting.value
        is_several = isinstance(node, Sequence) or (
            isinstance(node, Scalar) and (node.text.strip() in grid.areas or ".." in node.text)
        )
        if field and field.type.present == PLACE and is_several:
            errors, places = context.diagnostics.error_count, places_in(node, grid, context)
            value: typed.Expression = typed.Invalid(node.span, PLACE)
            if len(places) >= turn[1]:
                value = typed.EntityRead(node.span, PLACE, places[turn[0]])
            elif errors == context.diagnostics.error_count and not turn[0]:
                summary = f"`{node.span.words}` has {plural(len(places), 'place')}, which is too few for {turn[1]}"
                context.diagnostics.add("bad-value", node.span, summary, "give more places, or fewer `copies`")
            settings[name] = replace(setting, checked=value)
