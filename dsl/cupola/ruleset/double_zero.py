"""Whether a row's `00` is 100. Rows are merged before scripts are checked, so this reads the key as typed."""

from collections.abc import Mapping
from itertools import product
from operator import add, mul, sub

from msgspec.structs import replace

from cupola.diagnostics import Diagnostics
from cupola.ruleset.nodes import Node, Scalar
from cupola.ruleset.versions import Version
from cupola.syntax import tree
from cupola.syntax.parser import parse_expression
from cupola.syntax.rows import Heading

Reach = tuple[int, int]  # the least and the most
_OPERATORS = {"+": add, "-": sub, "*": mul}
_DEEPEST = 8


def as_meant(headings: list[Heading], key: Node | None, constants: Mapping[str, Version]) -> list[Heading]:
    """For the rows that one ruleset writes."""
    if not any(each.with_hundred for each in headings) or any(each.holds(100) for each in headings):
        return headings
    reach = _reach_of(key, constants, 0)
    if reach and 0 < reach[0] <= 100 <= reach[1]:
        return [each.with_hundred or each for each in headings]
    # Where the roll is made elsewhere, `00` serves for whichever of the two comes up.
    if not reach and any(each.holds(99) for each in headings) and not any(each.is_else for each in headings):
        return [_with_both(each) for each in headings]
    return headings


def _with_both(heading: Heading) -> Heading:
    if not (other := heading.with_hundred):
        return heading
    return replace(heading, keys=heading.keys.union([heading.keys, other.keys]), ranges=heading.ranges + other.ranges)


def _reach_of(node: Node | None, constants: Mapping[str, Version], depth: int) -> Reach | None:
    if not isinstance(node, Scalar):
        return None
    return _reach(node.parsed(parse_expression, Diagnostics(is_heard=False)), constants, depth)


def _reach(node: tree.Expression | None, constants: Mapping[str, Version], depth: int) -> Reach | None:
    """What is added to a roll, but cannot be known before play, is left out."""

    def of(part: tree.Expression | None) -> Reach | None:
        return _reach(part, constants, depth + 1) if depth < _DEEPEST else None

    match node:
        case tree.Literal(value=int(number)):
            return number, number
        case tree.Name(name=name) if name in constants and depth < _DEEPEST:
            return _reach_of(constants[name].node, constants, depth + 1)
        case tree.Name(name="d100" | "D100"):
            return 1, 100
        case tree.Roll():
            return of(node.figure) or (1, 100)
        case tree.Dice() if (count := of(node.count) if node.count else (1, 1)) and (sides := of(node.sides)):
            kept = min(count[0], int(node.keep[2:] or 1)) if node.keep else count[0]
            return kept, count[1] * sides[1]
        case tree.Binary(operator=operator) if operator in _OPERATORS:
            left, right = of(node.left), of(node.right)
            if left and right:
                ends = [_OPERATORS[operator](*pair) for pair in product(left, right)]
                return min(ends), max(ends)
            roll = left or (right if operator == "+" else None)
            return roll if roll and roll[0] < roll[1] and operator != "*" else None
        case tree.Call(name=tree.Name(name="min" | "max" as name), arguments=(first, second)):
            left, right, pick = of(first.value), of(second.value), min if name == "min" else max
            return (pick(left[0], right[0]), pick(left[1], right[1])) if left and right else None
    return None
