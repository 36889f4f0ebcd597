"""Compiles the functions of `library/`, which keep to a small subset of Python.

Every value is an i64, and arithmetic wraps round. `//` and `%` round toward zero. There are locals, `if`, `while`,
`for` over a `range`, calls, the constants of the function's module, and the fields of `machine`.
"""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import Any

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.library import words

Function = Callable[..., Any]
GLOBALS = {name: index for index, name in enumerate(words.Globals.__annotations__)}

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%",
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
}


def compiled(function: Function, index_of: Callable[[Function], int]) -> Code:
    code = Code(function.__code__.co_argcount)
    _Compiler(function, code, range(code.parameters), index_of)
    return code


def call(code: Code, function: Function, index_of: Callable[[Function], int]) -> None:
    """Its arguments are on the stack."""
    if function in words.INLINED:
        _Compiler(function, code, [code.kept() for _ in range(function.__code__.co_argcount)][::-1], index_of)
    else:
        code(wasm.call(index_of(function)))


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    package, _, name = module.rpartition(".")
    tree = ast.parse(resources.files(package).joinpath(f"{name}.py").read_bytes())
    return {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}


class _Compiler:
    """Writes a function's body, which leaves its result."""

    def __init__(
        self, function: Function, code: Code, arguments: Sequence[int], index_of: Callable[[Function], int]
    ) -> None:
        definition = _definitions(function.__module__)[function.__name__]
        self.locals = {each.arg: local for each, local in zip(definition.args.args, arguments, strict=True)}
        self.code = code
        self.names = function.__globals__
        self.index_of = index_of
        with code.block(gives=True) as self.done:
            self.block(definition.body)
            code(_NOTHING)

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
                self.value(value)
                self.assign(target)
            case ast.AugAssign(target, operator, value):
                self.value(ast.BinOp(target, operator, value))
                self.assign(target)
            case ast.Return(value):
                self.value(value or ast.Constant(0))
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

    def assign(self, target: ast.expr) -> None:
        if isinstance(target, ast.Attribute):
            self.code(wasm.put_global(GLOBALS[target.attr]))
            return
        assert isinstance(target, ast.Name)
        if target.id not in self.locals:
            self.locals[target.id] = self.code.local()
        self.code(wasm.put(self.locals[target.id]))

    def value(self, node: ast.expr) -> None:
        code = self.code
        match node:
            case ast.Constant(int(number)):
                code(wasm.constant(int(number)))
            case ast.Name(name):
                code(wasm.get(self.locals[name]) if name in self.locals else wasm.constant(self.names[name]))
            case ast.Attribute(ast.Name("machine"), name):
                code(wasm.get_global(GLOBALS[name]))
            case ast.BinOp(left, operator, right):
                self.value(left)
                self.value(right)
                code(wasm.OPERATORS[_OPERATORS[type(operator)]])
            case ast.UnaryOp(ast.USub(), operand):
                self.value(ast.BinOp(ast.Constant(0), ast.Sub(), operand))
            case ast.UnaryOp(ast.Invert(), operand):
                self.value(ast.BinOp(ast.Constant(-1), ast.BitXor(), operand))
            case ast.IfExp(test, then, otherwise):
                self.test(test)
                with code.when("value"):
                    self.value(then)
                    code.otherwise()
                    self.value(otherwise)
            case ast.Call(ast.Name(name), arguments):
                self.call(self.names[name], arguments)
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                self.test(node)
                code(wasm.WIDEN)
            case _:
                raise SyntaxError(f"not in the subset: {ast.unparse(node)}")

    def call(self, function: Function, arguments: list[ast.expr]) -> None:
        if function is words.trap:
            self.code(wasm.UNREACHABLE)
            return
        for argument, following in zip(arguments, _INSTRUCTIONS.get(function, [b""] * len(arguments)), strict=True):
            self.value(argument)
            self.code(following)
        if function not in _INSTRUCTIONS:
            call(self.code, function, self.index_of)

    def test(self, node: ast.expr) -> None:
        code = self.code
        match node:
            case ast.Compare(left, [operator], [right]):
                self.value(left)
                self.value(right)
                code(wasm.COMPARISONS[_COMPARISONS[type(operator)]])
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
                self.value(node)
                code(wasm.IS_ZERO, wasm.NOT)
