"""Compiles the subset's arithmetic on vectors. A vector is several SIMD values, and each is worked out in turn."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.binary import LANE_OPERATORS, V128, Code
from cupola.backend.wasm.library.records import WIDTH, Vector

if TYPE_CHECKING:
    from cupola.backend.wasm.subset import Compiler

_LANES, _PART_BYTES = 4, 16
_PARTS = range(WIDTH // _LANES)
_OPERATORS = {ast.Add: LANE_OPERATORS["+"], ast.Sub: LANE_OPERATORS["-"], ast.Mult: LANE_OPERATORS["*"]}
Parts = Callable[[int], bytes]  # gives the code for one


def new_local(code: Code) -> int:
    """The first of its locals."""
    return min(code.local(V128) for _ in _PARTS)


def assign(compiler: Compiler, target: ast.expr, value: ast.expr) -> None:
    parts, code = _parts(compiler, value), compiler.code
    if isinstance(target, ast.Name):
        code(*(parts(at) + wasm.put(compiler.locals[target.id] + at) for at in _PARTS))
    else:
        address, offset = _address(compiler, target)
        code(*(address + parts(at) + wasm.store(offset + _PART_BYTES * at, V128) for at in _PARTS))


def summed(compiler: Compiler, value: ast.expr) -> None:
    """In pairs, so that no addition waits for many others."""
    code = compiler.code
    code(_in_pairs(list(map(_parts(compiler, value), _PARTS)), LANE_OPERATORS["+"]))
    total = wasm.get(code.kept(V128))
    code(_in_pairs([total + wasm.lane(at) for at in range(_LANES)], wasm.FLOAT_OPERATORS["+"]))


def _in_pairs(terms: list[bytes], plus: bytes) -> bytes:
    half = len(terms) // 2
    return _in_pairs(terms[:half], plus) + _in_pairs(terms[half:], plus) + plus if half else terms[0]


def _address(compiler: Compiler, node: ast.expr) -> tuple[bytes, int]:
    offset = compiler.address(node)
    return wasm.get(compiler.code.kept()) + wasm.WRAP, offset


def _parts(compiler: Compiler, node: ast.expr) -> Parts:
    """Numbers and addresses are worked out here, once."""
    match node:
        case _ if compiler.type_of(node) is not Vector:
            compiler.value_as(node, float)
            compiler.code(wasm.TO_LANES)
            number = wasm.get(compiler.code.kept(V128))
            return lambda at: number
        case ast.Name(name):
            return lambda at: wasm.get(compiler.locals[name] + at)
        case ast.Attribute() | ast.Subscript():
            address, offset = _address(compiler, node)
            return lambda at: address + wasm.load(offset + _PART_BYTES * at, V128)
        case ast.BinOp(left, operator, right):
            one, other = _parts(compiler, left), _parts(compiler, right)
            return lambda at: one(at) + other(at) + _OPERATORS[type(operator)]
        case ast.Call(ast.Name("all_of"), [argument]):
            return _parts(compiler, argument)
        case ast.Call(ast.Name("rectified"), [argument]):  # the bits of a negative float are a negative number
            one = _parts(compiler, argument)
            return lambda at: one(at) + wasm.ZERO_LANES + LANE_OPERATORS["max of bits"]
        case ast.Call(ast.Name("where_positive"), [test, argument]):
            one, other = _parts(compiler, test), _parts(compiler, argument)
            return lambda at: one(at) + wasm.ZERO_LANES + LANE_OPERATORS[">"] + other(at) + LANE_OPERATORS["&"]
    raise SyntaxError(f"not in the subset: {ast.unparse(node)}")
