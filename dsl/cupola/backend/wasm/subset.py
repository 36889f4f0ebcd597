"""Compiles the functions of `library/`, which keep to a small subset of Python.

An `int` is an i64, whose arithmetic wraps round; `//` and `%` round toward zero. `library/records.py` has the other
types. A local has the type of its first value. There are `if`, `while`, `for` over a `range`, calls, `min`, `max` and
`abs`, the constants of the function's module, and the fields of `machine`.
"""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import Any

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import vectors
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.layout import fields_of, is_record, size_in_an_array
from cupola.backend.wasm.library import records, words
from cupola.backend.wasm.library.records import Vector
from cupola.backend.wasm.subset_types import item_of, signature_of, type_of

Function = Callable[..., Any]
GLOBALS = {name: index for index, name in enumerate(words.Globals.__annotations__)}

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
}  # fmt: skip
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_NOTHING, _INDEXED = wasm.constant(0), wasm.WRAP + wasm.TIMES_8 + wasm.ADD_32
# What follows each argument of an instruction.
_INSTRUCTIONS: dict[Function, list[bytes]] = {
    words.load: [wasm.WRAP + wasm.load()],
    words.store: [wasm.WRAP, wasm.store() + _NOTHING],
    words.item: [wasm.WRAP, _INDEXED + wasm.load(8)],
    words.set_item: [wasm.WRAP, _INDEXED, wasm.store(8) + _NOTHING],
    words.low: [wasm.LOW_HALF],
    words.unsigned_shift: [b"", wasm.OPERATORS["unsigned >>"]],
    words.unsigned_remainder: [b"", wasm.OPERATORS["unsigned %"]],
    words.copy: [wasm.WRAP, wasm.WRAP, wasm.WRAP + wasm.COPY + _NOTHING],
    words.fill: [wasm.WRAP, wasm.WRAP, wasm.WRAP + wasm.FILL + _NOTHING],
    words.grow: [wasm.WRAP + wasm.GROW + wasm.WIDEN],
    records.square_root: [wasm.FLOAT_OPERATORS["root"]],
    records.bits_of: [wasm.TO_BITS],
    records.from_bits: [wasm.FROM_BITS],
}


def compiled(function: Function, index_of: Callable[[Function], int]) -> Code:
    code = Code(function.__code__.co_argcount)
    Compiler(function, code, range(code.parameters), index_of)
    return code


def call(code: Code, function: Function, index_of: Callable[[Function], int]) -> None:
    """Its arguments are on the stack."""
    if function in words.INLINED:
        Compiler(function, code, [code.kept() for _ in range(function.__code__.co_argcount)][::-1], index_of)
    else:
        code(wasm.call(index_of(function)))


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    package, _, name = module.rpartition(".")
    tree = ast.parse(resources.files(package).joinpath(f"{name}.py").read_bytes())
    return {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}


class Compiler:
    """Writes a function's body, which leaves its result. A float passes between functions as its bits."""

    def __init__(
        self, function: Function, code: Code, arguments: Sequence[int], index_of: Callable[[Function], int]
    ) -> None:
        definition = _definitions(function.__module__)[function.__name__]
        self.locals = {each.arg: local for each, local in zip(definition.args.args, arguments, strict=True)}
        self.types = dict(signature_of(function))
        self.code = code
        self.names = function.__globals__
        self.index_of = index_of
        for name in (each for each in self.locals if self.types[each] is float):
            code(wasm.get(self.locals[name]), wasm.FROM_BITS)
            self.locals[name] = code.kept(wasm.F32)
        with code.block(gives=True) as self.done:
            self.block(definition.body)
            code(_NOTHING)

    def type_of(self, node: ast.expr) -> Any:
        return type_of(node, self.types, self.names)

    def block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        code = self.code
        match node:
            case ast.Expr(ast.Constant()):  # a docstring
                pass
            case ast.Expr(value):
                self.value(value)
                code(wasm.DROP)
            case ast.Assign([target], value):
                self.assign(target, value)
            case ast.AugAssign(target, operator, value):
                self.assign(target, ast.BinOp(target, operator, value))
            case ast.Return(value):
                self.passed(value or ast.Constant(0), self.types["return"])
                code.jump(self.done)
            case ast.If(test, body, otherwise):
                self.test(test)
                with code.when():
                    self.block(body)
                    code.otherwise()
                    self.block(otherwise)
            case ast.While(test, body):
                with code.loop() as again:
                    self.test(test)
                    with code.when():
                        self.block(body)
                        code.jump(again)
            case ast.For(ast.Name() as counter, ast.Call(ast.Name("range"), [*start, stop]), body):
                end = ast.Name(f"end {code.locals}")
                self.block([ast.Assign([end], stop), ast.Assign([counter], start[0] if start else ast.Constant(0))])
                step = ast.AugAssign(counter, ast.Add(), ast.Constant(1))
                self.statement(ast.While(ast.Compare(counter, [ast.Lt()], [end]), [*body, step], []))
            case _:
                raise SyntaxError(f"not in the subset: {ast.unparse(node)}")

    def assign(self, target: ast.expr, value: ast.expr) -> None:
        code = self.code
        if isinstance(target, ast.Name) and target.id not in self.locals:
            self.types[target.id] = held = self.type_of(value)
            self.locals[target.id] = vectors.new_local(code) if held is Vector else code.local(_stored_as(held))
        held = self.type_of(target)
        match target:
            case _ if held is Vector:
                vectors.assign(self, target, value)
            case ast.Name(name):
                self.value_as(value, held)
                code(wasm.put(self.locals[name]))
            case ast.Attribute(ast.Name("machine"), name):
                self.value(value)
                code(wasm.put_global(GLOBALS[name]))
            case _:
                offset = self.address(target)
                code(wasm.WRAP)
                self.value_as(value, held)
                code(wasm.store(offset, _stored_as(held)))

    def address(self, node: ast.expr) -> int:
        """Of a field or an item. Part of it goes on the stack, and this gives the rest."""
        if isinstance(node, ast.Attribute):
            self.value(node.value)
            return fields_of(self.type_of(node.value))[node.attr][0]
        assert isinstance(node, ast.Subscript)
        stride = ast.Constant(size_in_an_array(item_of(self.type_of(node.value))))
        self.value(ast.BinOp(node.value, ast.Add(), ast.BinOp(node.slice, ast.Mult(), stride)))
        return 0

    def value_as(self, node: ast.expr, wanted: Any) -> None:
        self.value(node)
        if (is_float := self.type_of(node) is float) != (wanted is float):
            if is_float:
                raise SyntaxError(f"this needs `int`: {ast.unparse(node)}")
            self.code(wasm.TO_FLOAT)

    def passed(self, node: ast.expr, wanted: Any) -> None:
        self.value_as(node, wanted)
        self.code(wasm.TO_BITS * (wanted is float))

    def value(self, node: ast.expr) -> None:
        code, held = self.code, self.type_of(node)
        match node:
            case ast.Constant(int(number) | float(number)):
                code(_constant(number))
            case ast.Name(name):
                code(wasm.get(self.locals[name]) if name in self.locals else _constant(self.names[name]))
            case ast.Attribute(ast.Name("machine"), name):
                code(wasm.get_global(GLOBALS[name]))
            case ast.Subscript() if is_record(held):
                self.address(node)
            case ast.Attribute() | ast.Subscript():
                offset = self.address(node)
                code(wasm.WRAP, wasm.load(offset, _stored_as(held)))
            case ast.BinOp(left, operator, right):
                self.value_as(left, held)
                self.value_as(right, held)
                code((wasm.FLOAT_OPERATORS if held is float else wasm.OPERATORS)[_OPERATORS[type(operator)]])
            case ast.UnaryOp(ast.USub(), operand):
                self.value(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
            case ast.UnaryOp(ast.Invert(), operand):
                self.value(ast.BinOp(ast.Constant(-1), ast.BitXor(), operand))
            case ast.IfExp(test, then, otherwise):
                self.test(test)
                with code.when("float" if held is float else "value"):
                    self.value_as(then, held)
                    code.otherwise()
                    self.value_as(otherwise, held)
            case ast.Call(ast.Name("int" | "float" | "min" | "max" | "abs" as name), arguments):
                self.built_in(name, arguments, held)
            case ast.Call(ast.Name(name), arguments):
                self.call(self.names[name], arguments)
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                self.test(node)
                code(wasm.WIDEN)
            case _:
                raise SyntaxError(f"not in the subset: {ast.unparse(node)}")

    def built_in(self, name: str, arguments: list[ast.expr], held: Any) -> None:
        code = self.code
        for argument in arguments:
            self.value_as(argument, float if name == "int" else held)
        if name in ("int", "float"):
            code(wasm.TO_WHOLE * (name == "int"))
        elif held is float:
            code(wasm.FLOAT_OPERATORS[name])
        else:
            both = b"".join([wasm.get(code.kept()), wasm.get(code.kept())])
            code(both, both, wasm.COMPARISONS[{"min": "<", "max": ">"}[name]], wasm.SELECT)

    def call(self, function: Function, arguments: list[ast.expr]) -> None:
        code = self.code
        if function is words.trap:
            code(wasm.UNREACHABLE)
        elif function is records.summed:
            vectors.summed(self, arguments[0])
        elif function is records.floats:
            code(wasm.constant(self.address(arguments[0])), wasm.OPERATORS["+"])
        elif is_record(function):
            self.value(arguments[0])
        else:
            *parameters, result = signature_of(function).values()
            for at, (argument, wanted) in enumerate(zip(arguments, parameters, strict=True)):
                if function in _INSTRUCTIONS:
                    self.value_as(argument, wanted)
                    code(_INSTRUCTIONS[function][at])
                else:
                    self.passed(argument, wanted)
            if function not in _INSTRUCTIONS:
                call(code, function, self.index_of)
                code(wasm.FROM_BITS * (result is float))

    def test(self, node: ast.expr) -> None:
        code = self.code
        match node:
            case ast.Compare(left, [operator], [right]):
                held = self.type_of(ast.BinOp(left, ast.Sub(), right))
                self.value_as(left, held)
                self.value_as(right, held)
                code((wasm.FLOAT_COMPARISONS if held is float else wasm.COMPARISONS)[_COMPARISONS[type(operator)]])
            case ast.UnaryOp(ast.Not(), operand):
                self.test(operand)
                code(wasm.NOT)
            case ast.BoolOp(operator, [first, *rest]):
                self.test(first)
                is_and = isinstance(operator, ast.And)
                code(b"" if is_and else wasm.NOT)
                with code.when("test"):
                    self.test(ast.BoolOp(operator, rest) if rest[1:] else rest[0])
                    code.otherwise()
                    code(wasm.constant_32(not is_and))
            case ast.Compare():
                raise SyntaxError(f"not in the subset: {ast.unparse(node)}")
            case _:
                self.value_as(node, int)
                code(wasm.IS_ZERO, wasm.NOT)


def _stored_as(held: Any) -> bytes:
    return wasm.F32 if held is float else wasm.I64


def _constant(number: float) -> bytes:
    return wasm.constant(int(number)) if isinstance(number, int) else wasm.float_constant(number)
