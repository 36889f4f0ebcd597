"""A list of rolls that is only counted or summed is never made. Each item is tallied as it is rolled, so a solver
follows a few totals in place of every list."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeGuard

from msgspec.structs import astuple, replace

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.effects import Effects
from cupola.check.harmless import is_harmless
from cupola.check.model import Local
from cupola.check.types import DICE, INT
from cupola.diagnostics import limits
from cupola.ir.shapes import changed_locals, changes_nothing, free_locals, plain_totals

Results = Sequence[typed.Expression]
_REPEATING = typed.While, typed.Comprehension


class Streams:
    def __init__(self, effects: Effects, leans: Callable[[typed.Expression], bool]) -> None:
        """`leans` tells whether working something out would credit the result to an assumed figure."""
        self.effects = effects
        self.leans = leans

    def rewritten(self, block: typed.Block, results: Results) -> tuple[typed.Block, Results]:
        """`results` are worked out after the block."""
        at = len(block)
        while (at := at - 1) >= 0:
            if not (let := _list_let(block, at)) or not (_is_join(let[1]) or _rolls_each(let[1])):
                continue
            (local, items), rest = let, (block[at + 1 :], tuple(results))
            if not (tallies := self.tallies(local, rest)):
                continue
            start = at
            while (before := _list_let(block, start - 1)) and (taken := _taking_in(*before, items, rest)):
                if not self.is_orderless(taken):
                    break
                start, items = start - 1, taken
            if not self.can_be_streamed(items):
                continue
            at = start
            totals = {each: typed.LocalRead(each.span, each.type, Local("", None, each.type)) for each in tallies}
            zeros = (_let(total.local, typed.Literal(total.span, total.type, 0)) for total in totals.values())
            adding = tuple(typed.Assign(each.span, total, "+", each) for each, total in totals.items())
            later, results = _replaced(rest, totals)
            block = (*block[:at], *zeros, *_in_pieces(items, local, adding), *later)
        return block, results

    def can_be_streamed(self, items: typed.Expression) -> bool:
        """A join that is never made has to be one that could not pass the limit on items."""
        are_joins_short = all(_is_short(each) for each in typed.walk(items) if _is_join(each))
        return are_joins_short and self.effects.of(items).rolls and self.is_orderless(items)

    def is_orderless(self, items: typed.Expression) -> bool:
        return changes_nothing(items, self.effects) and not self.effects.of(items).decides

    def tallies(self, local: Local, rest: Any) -> list[typed.Operation]:
        """Every use of a list, if all are counts and sums, each made once, that would come to the same now."""
        nodes = list(typed.walk(rest))
        found = [node for node in nodes if isinstance(node, typed.Operation) and _is_tally_of(node, local)]
        loops = [node.body for node in nodes if isinstance(node, typed.For | typed.Repeat)]
        repeated = set(typed.walk(*loops, *(each for each in nodes if isinstance(each, _REPEATING))))
        if len(found) != _uses(local, rest) or not repeated.isdisjoint(found):
            return []
        steady, written = set(free_locals(rest)) - changed_locals(rest), self.effects.of(rest).writes
        is_steady = steady.issuperset(free_locals(*found)) and written.isdisjoint(self.effects.of(*found).reads)
        return found if is_steady and not any(map(self.leans, found)) else []


def _list_let(block: typed.Block, at: int) -> tuple[Local, typed.Expression] | None:
    match block[at] if at >= 0 else None:
        case typed.Assign(target=typed.LocalRead() as target, value=value, introduces=True):
            return (target.local, value) if target.type.form == "list" else None
    return None


def _is_read_of(node: typed.Node, local: Local) -> bool:
    return isinstance(node, typed.LocalRead) and node.local is local


def _uses(local: Local, *roots: Any) -> int:
    return sum(_is_read_of(node, local) for node in typed.walk(*roots))


def _is_join(node: typed.Node) -> TypeGuard[typed.Operation]:
    return isinstance(node, typed.Operation) and node.name == "join"


def _is_short(items: typed.Node) -> bool:
    match items:
        case typed.Operation(name="..", operands=(typed.Literal(value=int(low)), typed.Literal(value=int(high)))):
            return high - low < limits.DICE
        case typed.Operation(name="join"):
            return all(map(_is_short, items.operands))
        case typed.Comprehension(sources=(source,)):
            return _is_short(source.items)
    return isinstance(items, typed.Dice) or (isinstance(items, typed.Operation) and items.name == "list")


def _is_tally_of(node: typed.Operation, local: Local) -> bool:
    match node.operands if node.name in ("count", "sum") and node.type.is_numeric else ():
        case (typed.Comprehension(item=item, sources=(source,)),):
            return _is_read_of(source.items, local) and all(map(is_harmless, (item, *source.conditions)))
        case (items,):
            return _is_read_of(items, local)
    return False


def _rolls_each(items: typed.Expression) -> bool:
    """`[pick(faces) for i in 1..20]` is left alone, since a solver takes that as one pool."""
    if not (isinstance(items, typed.Comprehension) and len(items.sources) == 1):
        return False
    is_one_pool = isinstance(items.item, typed.Pick) or 1 in plain_totals(items.item)
    works_at_each = any(isinstance(each, typed.Chance | typed.Call) for each in typed.walk(items.item))
    return works_at_each and not is_one_pool


def _taking_in(local: Local, value: typed.Expression, items: typed.Expression, rest: Any) -> typed.Expression | None:
    """`items` with the value of an earlier list in its place, if that has no other use, and is used once only."""
    if _uses(local, items, rest) != 1:
        return None
    places = [items]
    for place in places:
        if _is_read_of(place, local):
            taken: typed.Expression = _replaced(items, {place: value})
            return taken
        if isinstance(place, typed.Comprehension):
            places.append(place.sources[0].items)
        elif _is_join(place):
            places += place.operands
    return None


def _in_pieces(items: typed.Expression, local: Local, adding: typed.Block) -> typed.Block:
    if _is_join(items):
        return tuple(each for part in items.operands for each in _in_pieces(part, local, adding))
    if not _rolls_each(items):
        return _let(local, items), *adding
    item = Local("", None, items.type.item)
    one = typed.Operation(items.span, items.type, "list", (typed.LocalRead(items.span, item.type, item),))
    return _for_each(items, item, (_let(local, one), *adding))


def _for_each(items: typed.Expression, variable: Local, body: typed.Block) -> typed.Block:
    """In any order."""
    span = items.span
    match items:
        case typed.Comprehension(item=item, sources=(source,)):
            body = _let(variable, item), *body
            for condition in reversed(source.conditions):
                body = (typed.If(span, ((condition, body),), ()),)
            return _for_each(source.items, source.variable, body)
        case typed.Operation(name="join"):
            return tuple(each for part in items.operands for each in _for_each(part, variable, body))
        case typed.Dice(sides=typed.Literal()) if items.style == PLAIN:
            count = typed.LocalRead(span, INT, Local("", None, INT))
            can_be_rolled = typed.Evaluate(span, typed.Unrolled(span, DICE, count, items.sides, PLAIN))
            die = replace(items, type=INT, pooled=False, count=typed.Literal(span, INT, 1))
            return (
                _let(count.local, items.count),
                can_be_rolled,
                typed.Repeat(span, count, (_let(variable, die), *body)),
            )
    return (typed.For(span, variable, items, body),)


def _let(local: Local, value: typed.Expression) -> typed.Assign:
    return typed.Assign(value.span, typed.LocalRead(value.span, local.type, local), "=", value, introduces=True)


def _replaced(part: Any, new: Mapping[Any, typed.Expression]) -> Any:
    """What holds nothing to replace stays the same object."""
    if isinstance(part, typed.Node) and part in new:
        return new[part]
    if not (isinstance(part, typed.Node) or type(part) is tuple):
        return part
    old = astuple(part) if isinstance(part, typed.Node) else part
    changed = [_replaced(each, new) for each in old]
    if all(one is other for one, other in zip(old, changed, strict=True)):
        return part
    return type(part)(*changed) if isinstance(part, typed.Node) else tuple(changed)
