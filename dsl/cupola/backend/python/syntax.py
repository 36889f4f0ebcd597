"""Short ways to build Python's own syntax tree. No text of a designer's ever becomes a name in it."""

import ast
from collections.abc import Sequence
from typing import Any

Expr = ast.expr
Stmt = ast.stmt

AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD, _STORE = ast.Load(), ast.Store()
_OPERATORS = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "%": ast.Mod()}
_COMPARATORS = {
    "==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE(),
    "in": ast.In(), "not in": ast.NotIn(), "is": ast.Is(), "is not": ast.IsNot(),
}  # fmt: skip


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD, **AT)


def stored(identifier: str) -> ast.Name:
    return ast.Name(identifier, _STORE, **AT)


def constant(value: Any) -> ast.Constant:
    return ast.Constant(value, **AT)


STATE, DEPTH, NONE = name("S"), name("D"), constant(None)


def call(function: str, *arguments: Expr) -> Expr:
    return ast.Call(name(function), list(arguments), [], **AT)


def method(owner: Expr, identifier: str, *arguments: Expr) -> Expr:
    return ast.Call(ast.Attribute(owner, identifier, _LOAD, **AT), list(arguments), [], **AT)


def group(items: Sequence[Expr]) -> Expr:
    return ast.Tuple(list(items), _LOAD, **AT)


def empty_list() -> Expr:
    return ast.List([], _LOAD, **AT)


def item(items: Expr, index: Expr) -> Expr:
    return ast.Subscript(items, index, _LOAD, **AT)


def binary(left: Expr, operator: str, right: Expr) -> Expr:
    return ast.BinOp(left, _OPERATORS[operator], right, **AT)


def plus(left: Expr, offset: int) -> Expr:
    if isinstance(left, ast.Constant) and isinstance(left.value, int):
        return constant(left.value + offset)
    return binary(left, "+", constant(offset)) if offset else left


def compare(left: Expr, operator: str, right: Expr) -> Expr:
    return chain([operator], [left, right])


def chain(operators: Sequence[str], operands: Sequence[Expr]) -> Expr:
    return ast.Compare(operands[0], [_COMPARATORS[each] for each in operators], list(operands[1:]), **AT)


def logic(operator: str, operands: Sequence[Expr]) -> Expr:
    if len(operands) == 1:
        return operands[0]
    return ast.BoolOp(ast.And() if operator == "and" else ast.Or(), list(operands), **AT)


def negated(operand: Expr) -> Expr:
    return ast.UnaryOp(ast.Not(), operand, **AT)


def choice(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    return ast.IfExp(test, then, otherwise, **AT)


def naming(identifier: str, value: Expr) -> Expr:
    return ast.NamedExpr(stored(identifier), value, **AT)


def assign(identifier: str, value: Expr) -> Stmt:
    return ast.Assign([stored(identifier)], value, **AT)


def unpack(identifiers: Sequence[str], value: Expr) -> Stmt:
    return ast.Assign([ast.Tuple([stored(each) for each in identifiers], _STORE, **AT)], value, **AT)


def store(slot: Expr, value: Expr) -> Stmt:
    return ast.Assign([ast.Subscript(STATE, slot, _STORE, **AT)], value, **AT)


def of_machine(attribute: str) -> Expr:
    return ast.Attribute(name("M"), attribute, _LOAD, **AT)


def burn(operations: Expr) -> tuple[Stmt, Expr]:
    """A statement that uses up operations, and the test of whether they have run out."""
    spend = ast.AugAssign(ast.Attribute(name("M"), "fuel", _STORE, **AT), ast.Sub(), operations, **AT)
    return spend, compare(of_machine("fuel"), "<", constant(0))


def do(value: Expr) -> Stmt:
    return ast.Expr(value, **AT)


def give(value: Expr | None = None) -> Stmt:
    return ast.Return(value, **AT)


def jump(word: str) -> Stmt:
    return ast.Break(**AT) if word == "break" else ast.Continue(**AT)


def block(statements: list[Stmt]) -> list[Stmt]:
    return statements or [ast.Pass(**AT)]


def branch(test: Expr, then: list[Stmt], otherwise: list[Stmt] | None = None) -> Stmt:
    return ast.If(test, block(then), otherwise or [], **AT)


def attempt(body: list[Stmt], handler: Stmt) -> Stmt:
    """The handler sees the Failure as `failure`."""
    return ast.Try(body, [ast.ExceptHandler(name("Failure"), "failure", [handler], **AT)], [], [], **AT)


def forever(body: list[Stmt]) -> Stmt:
    return ast.While(constant(True), body, [], **AT)


def each(variable: str, items: Expr, body: list[Stmt]) -> Stmt:
    return ast.For(stored(variable), items, block(body), [], **AT)


def listed(value: Expr, sources: Sequence[tuple[str, Expr, list[Expr]]]) -> Expr:
    return ast.ListComp(value, [ast.comprehension(stored(v), items, tests, 0) for v, items, tests in sources], **AT)


def function(identifier: str, parameters: Sequence[str], body: list[Stmt]) -> Stmt:
    taken = [ast.arg(each, **AT) for each in ("S", "D", *parameters)]
    arguments = ast.arguments([], taken, None, [], [], None, [])
    return ast.FunctionDef(identifier, arguments, block(body), [], **AT)


def formula(parameter: str, value: Expr) -> Expr:
    return ast.Lambda(ast.arguments([], [ast.arg(parameter, **AT)], None, [], [], None, []), value, **AT)


def is_settled(value: Expr) -> bool:
    """Whether working out other expressions first could make no difference to this one."""
    return isinstance(value, ast.Constant | ast.Name)


def is_among(value: Expr, names: Sequence[str]) -> bool:
    return isinstance(value, ast.Name) and value.id in names
