"""Finds what a script asks of a pool, so that exact odds can treat rolls that answer alike as one.

This only groups rolls. The script still runs, unchanged, on one real roll from each group.
"""

from typing import Literal

from msgspec import Struct

from cupola.check import typed
from cupola.check.effects import Effects, Footprint
from cupola.check.model import Local

FoldKind = Literal["each", "highest", "lowest", "sum of highest", "sum of lowest"]


class Fold(Struct):
    """One question: a sum over each die (of `over`'s items, or of the faces), or about the `kept` best."""

    kind: FoldKind
    kept: typed.Expression | int = 0
    over: typed.Comprehension | None = None
    summary: str = ""  # what is made of `over`: count, sum, any or all


def question(node: typed.Node) -> tuple[typed.Expression, Fold | None] | None:
    """If `node` sums up a list, that list and what is asked of it. Its length is known without asking."""
    if not isinstance(node, typed.Operation) or not node.operands:
        return None
    name, (items, *others) = node.name, node.operands
    if name in ("count", "sum", "any", "all") and isinstance(items, typed.Comprehension):
        if len(items.sources) == 1:
            return items.sources[0].items, Fold("each", over=items, summary=name)
    elif name == "sum" and isinstance(items, typed.Operation) and items.name in ("highest", "lowest"):
        kind: FoldKind = "sum of highest" if items.name == "highest" else "sum of lowest"
        return items.operands[0], Fold(kind, items.operands[1])
    elif name in ("count", "sum"):
        return items, Fold("each") if name == "sum" else None
    elif name in ("highest", "lowest"):
        return items, Fold("highest" if name == "highest" else "lowest", others[0])
    elif name == "index":
        return items, Fold("highest", others[0])
    elif name in ("max", "min", "first") and not others:
        return items, Fold("lowest" if name == "min" else "highest", 1)
    return None


def is_steady(fold: Fold | None, changed: set[Local], written: Footprint, effects: Effects) -> bool:
    """Whether the question is already known when the pool is rolled."""
    if fold is None:
        return True
    roots = (fold.over.item, fold.over.sources[0].conditions) if fold.over else (fold.kept,)
    own = {node.variable for node in typed.walk(fold.over) if isinstance(node, typed.ItemSource)}
    for node in typed.walk(*roots):
        if isinstance(node, typed.Dice | typed.Pick | typed.Usual):
            return False
        if isinstance(node, typed.Call) and node.routine.sort != "value":
            return False
        if isinstance(node, typed.LocalRead) and node.local in changed - own:
            return False
    return not effects.of(*roots).reads & written.writes


def folds_of_local(pool: Local, rest: typed.Block, effects: Effects) -> list[Fold] | None:
    """All that is asked of a pool kept by `let`, or None if it is used in any other way."""
    changed, uses = set(), set()
    asked: dict[int, Fold | None] = {}
    for node in typed.walk(rest):
        if isinstance(node, typed.Assign) and isinstance(node.target, typed.LocalRead):
            changed.add(node.target.local)
        elif isinstance(node, typed.For | typed.ItemSource):
            changed.add(node.variable)
        elif isinstance(node, typed.LocalRead) and node.local is pool:
            uses.add(id(node))
        elif found := question(node):
            asked.setdefault(id(found[0]), found[1])
    written = effects.of(rest)
    if all(use in asked and is_steady(asked[use], changed | {pool}, written, effects) for use in uses):
        return [fold for use, fold in asked.items() if use in uses and fold]
    return None
