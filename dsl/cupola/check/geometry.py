"""Checks calls of the functions that ask about the board."""

from msgspec.structs import replace

from cupola.check import operands, typed
from cupola.check.conversions import convert
from cupola.check.grid import DIRECTION, PLACE
from cupola.check.model import Local
from cupola.check.scope import Scope
from cupola.check.types import ERROR, INT, NUMBER, Type, list_of, optional
from cupola.diagnostics.wording import plural
from cupola.syntax import tree

_PLACES = list_of(PLACE)
_COST = "step_cost(v)"
# How each is called, what it takes, and what it gives. The last three also take a cost.
_FUNCTIONS: dict[str, tuple[str, tuple[Type, ...], Type]] = {
    "distance": ("a, b", (PLACE, PLACE), INT),
    "next_to": ("place", (PLACE,), _PLACES),
    "within": ("place, steps", (PLACE, INT), _PLACES),
    "ahead": ("place, direction", (PLACE, DIRECTION), optional(PLACE)),
    "toward": ("a, b", (PLACE, PLACE), list_of(DIRECTION)),
    "rotate": ("direction, turns", (DIRECTION, INT), DIRECTION),
    "angle": ("direction, other", (DIRECTION, DIRECTION), INT),
    "between": ("a, b", (PLACE, PLACE), list_of(_PLACES)),
    "reach": (f"place, points, {_COST}", (PLACE, NUMBER), _PLACES),
    "route": (f"a, b, {_COST}", (PLACE, PLACE), _PLACES),
    "route_cost": (f"a, b, {_COST}", (PLACE, PLACE), optional(NUMBER)),
}
GEOMETRY = {name: f"{name}({usage})" for name, (usage, _, _) in _FUNCTIONS.items()}


def check_geometry(node: tree.Call, scope: Scope) -> typed.Expression:
    name, span, rulebook = node.name.name, node.span, scope.context.rulebook
    usage, takes, gives = _FUNCTIONS[name]
    is_search = usage.endswith(_COST)
    if len(node.arguments) != len(takes) + is_search or any(argument.name for argument in node.arguments):
        summary = f"`{name}` takes {plural(len(takes) + is_search, 'argument')}, with no names"
        return scope.error("wrong-arguments", span, summary, f"it is called as `{GEOMETRY[name]}`")
    own = rulebook.enums.get(DIRECTION.name) or rulebook.kinds[DIRECTION.name]
    if own.span and DIRECTION in (*takes, gives.item):
        summary = f"`{name}` works with the board's directions, and these rules have a `Direction` of their own"
        scope.diagnostics.add("already-defined", span, summary, "rename that one", related=[(own.span, "it is here")])
        return typed.Invalid(span, ERROR)
    if not scope.read_game(span, "asks about the board"):
        return typed.Invalid(span, ERROR)
    given = tuple(
        _argument(argument.value, type, name, scope) for argument, type in zip(node.arguments, takes, strict=False)
    )
    if not is_search:
        return typed.Geometry(span, gives, name, given)
    left, entered = Local("", None, PLACE), Local("", None, PLACE)
    cost = _cost(node.arguments[-1].value, left, entered, scope)
    if cost is None:
        return typed.Invalid(span, ERROR)
    is_whole = name == "route_cost" and cost.type.present == INT
    return typed.Search(span, optional(INT) if is_whole else gives, name, given, cost, left, entered)


def _argument(node: tree.Expression, wanted: Type, name: str, scope: Scope) -> typed.Expression:
    return convert(scope.context.check_expression(node, scope, wanted), wanted, scope, f"`{name}` takes")


def _cost(node: tree.Expression, left: Local, entered: Local, scope: Scope) -> typed.Call | None:
    """A call of a value, whose last two arguments are filled with the place left and the place entered."""
    named = node.name if isinstance(node, tree.Call) else node if isinstance(node, tree.Name) else None
    routine = scope.context.rulebook.routines.get(named.name) if named else None
    fix = "define `value step_cost(a: place, b: place) = 1`, and write `step_cost()` here"
    if not isinstance(node, tree.Call) or (routine is None and node.name.name in GEOMETRY):
        fix = f"write `{routine.name}(...)`, and leave off its last two arguments" if routine else fix
        scope.error("wrong-type", node.span, "the cost of a step is given as a call of a value", fix)
        return None
    last = routine.parameters[-2:] if routine else ()
    if routine and (len(last) < 2 or any(each.type.present != PLACE for each in last)):
        summary = f"the last two parameters of `{routine.name}` have to be the place left and the place entered"
        scope.error("wrong-arguments", node.span, summary, fix)
        return None
    if routine and sum(not each.name for each in node.arguments) > len(routine.parameters) - 2:
        summary = f"the last two arguments of `{routine.name}` are filled in for each step"
        scope.error("wrong-arguments", node.span, summary, "leave them off")
        return None
    hidden = {f"the place {word}": each for word, each in (("left", left), ("entered", entered))}
    filled = (
        tree.Argument(node.span, tree.Name(node.span, parameter.name), tree.Name(node.span, name))
        for parameter, name in zip(last, hidden, strict=False)
    )
    with scope.block(), scope.purely("the cost of a step"):
        scope.locals |= hidden
        call = operands.require(
            replace(node, arguments=(*node.arguments, *filled)), optional(NUMBER), scope, "a step costs"
        )
    if not isinstance(call, typed.Call | typed.Invalid):
        scope.error("wrong-type", node.span, "the cost of a step is given as a call of a value", fix)
    return call if isinstance(call, typed.Call) else None
