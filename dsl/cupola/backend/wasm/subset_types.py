"""The type of an expression in the subset: `int`, `float`, `Vector`, or a sort of record or array."""

import ast
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args, get_type_hints

from cupola.backend.wasm.layout import fields_of, is_record
from cupola.backend.wasm.library.records import Array, Record, Vector


@cache
def signature_of(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function)


def item_of(array: Any) -> Any:
    return get_args(array)[0]


def type_of(node: ast.expr, own: Mapping[str, Any], names: Mapping[str, Any]) -> Any:
    """`own` has the types of the locals, and `names` the values of the module."""

    def widest(*nodes: ast.expr) -> Any:
        types = [type_of(each, own, names) for each in nodes]
        return Vector if Vector in types else float if float in types else int

    match node:
        case ast.Name(name) if name in own:
            return own[name]
        case ast.Name(name):
            return type(names[name]) if isinstance(names[name], float | Record) else int
        case ast.Constant(float()):
            return float
        case ast.Attribute(ast.Name("machine")):
            return int
        case ast.Attribute(owner, name):
            return fields_of(type_of(owner, own, names))[name][1]
        case ast.Subscript(array):
            return item_of(type_of(array, own, names))
        case ast.BinOp(left, operator, right):
            return float if isinstance(operator, ast.Div) else widest(left, right)
        case ast.UnaryOp(ast.USub(), operand):
            return widest(operand)
        case ast.IfExp(_, then, otherwise):
            return float if widest(then, otherwise) is float else type_of(then, own, names)
        case ast.Call(ast.Name("min" | "max" | "abs"), arguments):
            return widest(*arguments)
        case ast.Call(ast.Name("int" | "float" as name)):
            return float if name == "float" else int
        case ast.Call(ast.Name(name)):
            result = names[name] if is_record(names[name]) else signature_of(names[name])["return"]
            is_special = result in (float, Vector) or is_record(result) or getattr(result, "__origin__", 0) is Array
            return result if is_special else int
    return int
