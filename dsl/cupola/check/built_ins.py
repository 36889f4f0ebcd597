"""Checks calls of the built-in functions."""

from msgspec.structs import replace

from cupola.check import operands, typed
from cupola.check.conversions import all_present, convert, mismatch, present
from cupola.check.geometry import GEOMETRY, check_geometry
from cupola.check.model import Local, Routine
from cupola.check.scope import Scope
from cupola.check.types import ANY, BOOL, ERROR, INT, NUMBER, PLAYER, TEXT, VOID, Type, join, list_of, optional
from cupola.diagnostics.wording import plural
from cupola.syntax import tree

BUILT_INS = {
    "count": "count(items)",
    "sum": "sum(numbers)",
    "min": "min(numbers)` or `min(a, b, ...)",
    "max": "max(numbers)` or `max(a, b, ...)",
    "any": "any(conditions)",
    "all": "all(conditions)",
    "first": "first(items)",
    "floor": "floor(number)",
    "ceil": "ceil(number)",
    "abs": "abs(number)",
    "highest": "highest(numbers, how_many)",
    "lowest": "lowest(numbers, how_many)",
    "pick": "pick(items)",
    "draw": "draw(deck)",
    "round": "round(number)",
    "without": "without(items, item)",
    "shift": "shift(member, steps)",
    "choose": 'choose(who, options)` or `choose(who, options, "question")',
    "act": "act(who)",
    "take_turn": "take_turn(who)` or `take_turn(who, free_actions)",
    "allied": "allied(a, b)",
    "usual": "usual()",
    **GEOMETRY,
}
_ARGUMENTS = {"usual": 0, "highest": 2, "lowest": 2, "without": 2, "shift": 2, "choose": 2, "allied": 2}
_WITH_AN_EXTRA = {"choose": 3, "take_turn": 2}
_OF_FIGURES = ("sum", "min", "max", "any", "all", "highest", "lowest")  # these take a map too


def calling(routine: Routine) -> str:
    return (
        f"uses the table `{routine.name}`, which does"
        if routine.table
        else f"calls the {routine.sort} `{routine.name}`"
    )


def check_only(node: tree.Call, scope: Scope) -> None:
    """The call is wrong, but its arguments may hold slips of their own."""
    for argument in node.arguments:
        scope.context.check_expression(argument.value, scope, ERROR)


def check_built_in(node: tree.Call, scope: Scope, expected: Type | None) -> typed.Expression:
    name, span = node.name.name, node.span
    if name in GEOMETRY:
        return check_geometry(node, scope)
    arguments = [argument.value for argument in node.arguments]
    wanted = len(arguments) if len(arguments) == _WITH_AN_EXTRA.get(name) else _ARGUMENTS.get(name, 1)
    is_several = name in ("min", "max") and len(arguments) > 1
    if (len(arguments) != wanted and not is_several) or any(argument.name for argument in node.arguments):
        check_only(node, scope)
        summary = f"`{name}` takes {plural(wanted, 'argument')}" + (", with no names" if wanted else "")
        return scope.error("wrong-arguments", span, summary, f"it is called as `{BUILT_INS[name]}`")
    place = f"`{name}` takes"
    if name == "usual":
        if scope.usual is None:
            return scope.error("misplaced", span, "`usual()` has a meaning only in the block of an `instead`")
        if scope.usual.sort != "value" and not scope.effect(span, calling(scope.usual)):
            return typed.Invalid(span, ERROR)
        return typed.Usual(span, scope.usual.result, scope.usual)
    if name in ("choose", "act", "take_turn", "allied"):
        return _of_players(node, arguments, scope, expected)
    if name == "shift":
        member = present(scope.context.check_expression(arguments[0], scope, expected))
        steps = operands.require(arguments[1], INT, scope, "how far to shift is")
        if member.type.form != "enum":
            return mismatch(member, "an enum member", scope, place)
        last = typed.Literal(span, INT, len(scope.context.rulebook.enums[member.type.name].members) - 1)
        return typed.Operation(span, member.type, name, (member, steps, last))
    if is_several or name in ("floor", "ceil", "round", "abs"):
        numbers = tuple(operands.numeric(argument, scope, place) for argument in arguments)
        is_whole = name in ("floor", "ceil", "round") or all(number.type != NUMBER for number in numbers)
        return typed.Operation(span, INT if is_whole else NUMBER, name, numbers)
    items = operands.collection(
        arguments[0], scope, place, expected if name in ("first", "pick", "draw") else None, name in _OF_FIGURES
    )
    if items.type.key:
        items = typed.Operation(items.span, list_of(items.type.item), "figures", (items,))
    if name == "draw":
        return _draw(node, items, scope)
    if name == "without":
        item = scope.context.check_expression(arguments[1], scope, items.type.item)
        if join(items.type.item, item.type) is None:
            return mismatch(item, str(items.type.item), scope, f"`{items.span.words}` holds only")
        return typed.Operation(
            span, items.type, "less_one", (items, convert(item, optional(items.type.item), scope, place))
        )
    if name == "count":
        return _count(node, items, scope)
    if name == "first":
        return typed.Operation(span, optional(items.type.item), name, (items,))
    if name == "pick":
        if items.type.item == ANY:
            return scope.error("bad-value", span, "there is nothing to pick from")
        return (
            typed.Pick(span, items.type.item, items)
            if scope.effect(span, "picks at random")
            else typed.Invalid(span, ERROR)
        )
    if name in ("any", "all"):
        return typed.Operation(span, BOOL, name, (convert(items, list_of(BOOL), scope, place),))
    items = convert(all_present(items), list_of(NUMBER), scope, place)
    number = NUMBER if items.type.item == NUMBER else INT
    if name in ("highest", "lowest"):
        kept = operands.require(arguments[1], INT, scope, "how many to keep is")
        return typed.Operation(span, list_of(number), name, (items, kept))
    return typed.Operation(span, number, name, (items,))


def _draw(node: tree.Call, items: typed.Expression, scope: Scope) -> typed.Expression:
    """A `pick`, and then the deck `without` it. Which of two equal cards goes makes no difference to the deck."""
    span = node.span
    deck = items.operands[0] if isinstance(items, typed.Operation) and items.name == "present" else items
    if deck.type == ERROR:
        return typed.Invalid(span, ERROR)
    if not isinstance(deck, typed.LocalRead | typed.FieldRead) or (
        isinstance(deck, typed.FieldRead) and deck.field.is_derived
    ):
        summary = f"`draw` takes an item out, and `{deck.span.words}` cannot be changed"
        return scope.error("not-assignable", deck.span, summary, "keep the deck in a field or a `let`, or use `pick`")
    if not scope.effect(span, "draws at random"):
        return typed.Invalid(span, ERROR)
    steps: list[typed.Statement] = []

    def kept(value: typed.Expression) -> typed.LocalRead:
        name = typed.LocalRead(value.span, value.type, Local("", None, value.type))
        steps.append(typed.Assign(value.span, name, "=", value, introduces=True))
        return name

    if isinstance(deck, typed.FieldRead):
        scope.assigned.add(deck.field)
        deck = replace(deck, owner=kept(deck.owner), member=deck.member and kept(deck.member))
    card = kept(typed.Pick(span, items.type.item, present(deck), is_draw=True))
    steps.append(typed.Assign(span, deck, "=", typed.Operation(span, items.type, "less_one", (present(deck), card))))
    return typed.Draw(span, card.type, tuple(steps), card)


def _count(node: tree.Call, items: typed.Expression, scope: Scope) -> typed.Expression:
    if isinstance(items, typed.Comprehension) and items.item.type.present == BOOL:
        last = items.sources[-1]
        if not any(source.conditions for source in items.sources):
            fix = f"write `count({last.variable.name} {last.span.words} if {items.item.span.words})`"
            scope.error("counts-bools", node.span, "this would count the false ones too", fix)
    return typed.Operation(node.span, INT, "count", (items,))


def _of_players(
    node: tree.Call, arguments: list[tree.Expression], scope: Scope, expected: Type | None
) -> typed.Expression:
    name, span = node.name.name, node.span
    who = _who(arguments[0], name, scope)
    if name == "allied":
        other = _who(arguments[1], name, scope)
        if not scope.read_game(span, "asks about the players"):
            return typed.Invalid(span, ERROR)
        return typed.Operation(span, BOOL, name, (who, other))
    choice: typed.Expression = typed.Act(span, BOOL if name == "act" else VOID, who, name == "take_turn")
    if name == "take_turn" and arguments[1:]:
        free = operands.require(arguments[1], INT, scope, "how many actions may be free is")
        choice, scope.context.rulebook.limits_turns = typed.Act(span, BOOL, who, True, free), True
    if name == "choose":
        options = operands.collection(arguments[1], scope, "the options of `choose` are", expected)
        question = operands.require(arguments[2], TEXT, scope, "the question is") if arguments[2:] else None
        if options.type.item == ANY:
            return scope.error("bad-value", span, "there is nothing to choose from")
        choice = typed.Choose(span, options.type.item, who, options, question)
    return choice if scope.effect(span, "has a player decide") else typed.Invalid(span, ERROR)


def _who(node: tree.Expression, function: str, scope: Scope) -> typed.Expression:
    who = present(scope.context.check_expression(node, scope, PLAYER))
    if who.type.form in ("kind", "player"):
        return who
    return mismatch(who, "a player or an entity", scope, f"`{function}` takes")
