"""Translates primitives. Most are calls of runtime/library.py; those here are Python's own operators."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from cupola.backend.python import syntax as py
from cupola.ir import ops

if TYPE_CHECKING:
    from cupola.backend.python.writer import Writer

_OF_PYTHON = {"count": "len", "finished": "tuple", "call": "Call"}
_NEED_EXACT_NUMBERS = ("minus", "less_one", "union", "as_set", "rollable")


def may_be_bounds(writer: Writer, node: ops.Expression) -> bool:
    """A solver may know the total of an exploding die only by its bounds."""
    if not writer.options.explodes or isinstance(node, ops.Constant):
        return False
    return node.type.innermost.form in ("int", "number", "dice")


def exact(writer: Writer, value: py.Expr, node: ops.Expression) -> py.Expr:
    """For a use that Python would make of bounds as though they were one number."""
    return py.call("known", value) if may_be_bounds(writer, node) else value


def primitive(writer: Writer, node: ops.Op) -> py.Expr:
    name, values = node.name, writer.values(node.operands)
    match name:
        case "offset":
            is_fixed = isinstance(values[1], ast.Constant)
            return py.plus(values[0], values[1].value) if is_fixed else py.binary(values[0], "+", values[1])  # type: ignore[attr-defined]
        case "not":
            return py.negated(values[0])
        case "item":
            return py.item(*values)
        case "list":
            return py.group(values)
        case "is_none":
            return py.compare(values[0], "is", py.NONE)
        case "is_true":
            return values[0]
        case "==" | "!=" | "in":
            if not any(may_be_bounds(writer, each) for each in node.operands):
                return py.compare(values[0], name, values[1])
            holds = py.call("among" if name == "in" else "same", *values)
            return py.negated(holds) if name == "!=" else holds
        case "<" | "<=" | ">" | ">=":
            return py.compare(values[0], name, values[1])
        case "+" | "-" | "*":
            result = py.binary(values[0], name, values[1])
            return py.call("fit", result, writer.keep(node.span)) if node.span else result
        case "present" if isinstance(values[0], ast.Name):
            is_there = py.compare(values[0], "is not", py.NONE)
            return py.choice(is_there, values[0], py.call(name, values[0], writer.keep(node.span)))
        case "negate":
            return py.binary(py.constant(0), "-", values[0])
        case "state":
            return py.STATE
        case "depth":
            return py.plus(py.DEPTH, values[0].value)  # type: ignore[attr-defined]
        case "every":
            return py.item(py.name("EVERY"), values[0])
        case "exact":
            return exact(writer, values[0], node.operands[0])
        case "find":
            return py.item(*values)
        case "buffer":
            return py.empty_list()
        case "each_member":
            return py.binary(py.group(values[:1]), "*", values[1])
        case "turns":
            is_written = isinstance(values[0], ast.Constant) and abs(values[0].value) < 1 << 32  # type: ignore[arg-type]
            return py.call("range", values[0] if is_written else py.call("min", values[0], py.constant(1 << 32)))
        case "in_range":
            if any(may_be_bounds(writer, each) for each in node.operands):
                number, low, high = map(writer.settle, values)
                return py.chain(["<=", "<="], [low, number, high])
            return py.compare(values[0], "in", py.call("range", values[1], py.plus(values[2], 1)))
        case "remainder" if isinstance(values[1], ast.Constant) and type(values[1].value) is int and values[1].value:
            return py.binary(values[0], "%", values[1])
        case "min" | "max":
            return _extreme(writer, name, values)
        case "min_of" | "max_of":
            return extreme_of(writer, name[:3], values[0])
        case "index" if all(isinstance(each, ast.Name) for each in values):
            items, position = values
            is_there = py.chain(["<", "<="], [py.constant(0), position, py.call("len", items)])
            found = py.item(items, py.plus(position, -1))
            return py.choice(is_there, found, py.call(name, *values, writer.keep(node.span)))
        case "asked" if all(map(py.is_settled, values)):  # most lists are real ones, which need no call
            is_real = py.compare(py.call("type", values[0]), "is", py.name("tuple"))
            return py.choice(is_real, values[0], py.call(name, *values))
    if name in _NEED_EXACT_NUMBERS:
        values = [exact(writer, *each) for each in zip(values, node.operands, strict=True)]
    return py.call(_OF_PYTHON.get(name, name), *values, *([writer.keep(node.span)] if node.span else []))


def extreme_of(writer: Writer, name: str, numbers: py.Expr) -> py.Expr:
    return py.call("extreme", py.name(name), numbers) if writer.options.explodes else py.call(name, numbers)


def _extreme(writer: Writer, name: str, values: list[py.Expr]) -> py.Expr:
    """Python's own `min` and `max` are slow for two or three numbers."""
    if writer.options.explodes or len(values) > 3 or not writer.may_name:
        return extreme_of(writer, name, py.group(values))
    if len(values) == 3:
        values = [_extreme(writer, name, values[:2]), values[2]]
    names = [writer.program.fresh("w") for _ in values]
    first, second = (each if py.is_settled(each) else py.name(n) for n, each in zip(names, values, strict=True))
    named = [each if py.is_settled(each) else py.naming(n, each) for n, each in zip(names, values, strict=True)]
    return py.choice(py.compare(named[0], "<" if name == "min" else ">", named[1]), first, second)
