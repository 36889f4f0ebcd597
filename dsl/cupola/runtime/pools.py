"""Finds what a script asks of a pool, so that exact odds can treat rolls that answer alike as one.

This only groups rolls. The script still runs, unchanged, on one real roll from each group.
"""

from typing import Literal

from msgspec import Struct

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.model import Field, Local

FoldKind = Literal["each", "in turn", "highest", "lowest", "sum of highest", "sum of lowest"]

_MOST_CALLS_FOLLOWED = 3


class Fold(Struct):
    """One question: a sum over each die, how each in turn meets some tests, or about the `kept` best."""

    kind: FoldKind
    kept: typed.Expression | int = 0
    die: Local | None = None  # stands for each die in `tests` and `item`
    tests: tuple[typed.Expression, ...] = ()
    item: typed.Expression | None = None
    summary: str = ""  # what is made of the items: count, sum, any or all
    given: tuple[tuple[Local, typed.Expression], ...] = ()  # if a callee asks: its parameters, and what they are given

    @property
    def roots(self) -> tuple[object, ...]:
        return self.kept, self.tests, self.item, tuple(argument for _, argument in self.given)


def question(node: typed.Node) -> tuple[typed.Expression, Fold | None] | None:
    """If `node` sums up a list, that list and what is asked of it. Its length is known without asking."""
    if isinstance(node, typed.For):
        return _in_turn(node.items, node.variable, node.body)
    if not isinstance(node, typed.Operation) or not node.operands:
        return None
    name, (items, *others) = node.name, node.operands
    if name in ("count", "sum", "any", "all") and isinstance(items, typed.Comprehension):
        source, *more = items.sources
        if any(map(_is_chancy, typed.walk(source.conditions, items.item, *more))):
            return _in_turn(source.items, source.variable, source.conditions, items.item, *more)
        return None if more else (source.items, Fold("each", 0, source.variable, source.conditions, items.item, name))
    if name == "sum" and isinstance(items, typed.Operation) and items.name in ("highest", "lowest"):
        kind: FoldKind = "sum of highest" if items.name == "highest" else "sum of lowest"
        return items.operands[0], Fold(kind, items.operands[1])
    if name in ("count", "sum"):
        return items, Fold("each") if name == "sum" else None
    if name in ("highest", "lowest", "index"):
        return items, Fold("lowest" if name == "lowest" else "highest", others[0])
    if name in ("max", "min", "first") and not others:
        return items, Fold("lowest" if name == "min" else "highest", 1)
    return None


def _in_turn(items: typed.Expression, die: Local, *body: object) -> tuple[typed.Expression, Fold] | None:
    """A loop that does nothing with each die but compare it."""

    def uses(*roots: typed.Node) -> int:
        return sum(isinstance(node, typed.LocalRead) and node.local is die for node in roots)

    nodes = list(typed.walk(*body))
    tests = tuple(node for node in nodes if isinstance(node, typed.Comparison) and uses(*node.operands))
    is_only_compared = uses(*nodes) == sum(uses(*test.operands) for test in tests)
    return (items, Fold("in turn", 0, die, tests)) if is_only_compared else None


def _is_chancy(node: typed.Node) -> bool:
    is_event = isinstance(node, typed.Call) and node.routine.sort != "value"
    return is_event or isinstance(node, typed.Dice | typed.Pick | typed.Usual)


def _is_steady(fold: Fold, changed: set[Local], written: set[Field], effects: Effects) -> bool:
    """Whether the question is already known when the pool is rolled."""
    roots = fold.roots
    own = {fold.die, *(node.variable for node in typed.walk(roots) if isinstance(node, typed.ItemSource))}
    for node in typed.walk(roots):
        if _is_chancy(node):
            return False
        if isinstance(node, typed.LocalRead) and node.local in changed and node.local not in own:
            return False
    return not effects.of(roots).reads & written


def folds_in(block: object, pool: Local | typed.Dice, effects: Effects, calls: int = 0) -> list[Fold] | None:
    """All that some nodes ask of a pool, or None if they use it in any other way."""
    changed, uses = {pool} if isinstance(pool, Local) else set(), set()
    asked: dict[int, list[Fold] | None] = {}
    for node in typed.walk(block):
        if isinstance(node, typed.Assign) and isinstance(node.target, typed.LocalRead):
            changed.add(node.target.local)
        elif isinstance(node, typed.For | typed.ItemSource):
            changed.add(node.variable)
        elif _is_the_pool(node, pool):
            uses.add(id(node))
        elif isinstance(node, typed.Call) and calls < _MOST_CALLS_FOLLOWED:
            passed = (
                (at, each) for at, each in zip(node.positions, node.arguments, strict=True) if _is_the_pool(each, pool)
            )
            asked.update({id(argument): _folds_of_callee(node, at, effects, calls + 1) for at, argument in passed})
        if found := question(node):
            asked.setdefault(id(found[0]), [found[1]] if found[1] else [])
    if any(asked.get(use) is None for use in uses):
        return None
    folds = [fold for use, each in asked.items() if use in uses for fold in each or ()]
    written = effects.of(block).writes
    return folds if all(_is_steady(fold, changed, written, effects) for fold in folds) else None


def _is_the_pool(node: typed.Node, pool: Local | typed.Dice) -> bool:
    return node is pool or (isinstance(node, typed.LocalRead) and node.local is pool)


def _folds_of_callee(call: typed.Call, position: int, effects: Effects, calls: int) -> list[Fold] | None:
    routine = call.routine
    is_seen_by_hooks = any(len(hook.parameters) > position for hook in (*routine.hooks, *routine.cost_modifiers))
    passed = (node.local for node in typed.walk(call.arguments) if isinstance(node, typed.LocalRead))
    is_recursive = not set(routine.parameters).isdisjoint(passed)
    if is_seen_by_hooks or is_recursive or routine.table or routine.costs:
        return None
    folds = folds_in(routine.body, routine.parameters[position], effects, calls)
    given = dict(zip((routine.parameters[at] for at in call.positions), call.arguments, strict=True))
    for fold in folds or ():
        read = {node.local for node in typed.walk(*fold.roots) if isinstance(node, typed.LocalRead)}
        fold.given = (
            *((parameter, argument) for parameter, argument in given.items() if parameter in read),
            *fold.given,
        )
    return folds
