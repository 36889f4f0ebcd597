"""Short ways to write the intermediate form."""

from collections.abc import Iterable
from typing import Any

from cupola.check.types import ANY, BOOL, INT, NONE, VOID, Type, list_of
from cupola.diagnostics import Span
from cupola.ir import ops
from cupola.ir.ops import Block, Expression

NOTHING = ops.Constant(NONE, None)
TRUE, FALSE = ops.Constant(BOOL, True), ops.Constant(BOOL, False)
EMPTY = ops.Constant(list_of(ANY), ())
STATE = ops.Op(ANY, "state", [])


def whole(number: int) -> Expression:
    return ops.Constant(INT, number)


def given(value: Any) -> Expression:
    """Something that a primitive is handed and no script sees, such as a probe."""
    return ops.Constant(ANY, value)


def depth(deeper: int = 0) -> Expression:
    return ops.Op(ANY, "depth", [whole(deeper)])


def op(type: Type, name: str, *operands: Expression, span: Span | None = None) -> Expression:
    return ops.Op(type, name, list(operands), span)


def effect(name: str, *operands: Expression, span: Span | None = None) -> ops.Statement:
    return ops.Evaluate(op(VOID, name, *operands, span=span))


def compare(left: Expression, operator: str, right: Expression) -> Expression:
    return ops.Op(BOOL, operator, [left, right])


def negated(test: Expression) -> Expression:
    return ops.Op(BOOL, "not", [test])


def is_none(value: Expression) -> Expression:
    return ops.Op(BOOL, "is_none", [value])


def is_some(value: Expression) -> Expression:
    return negated(is_none(value))


def all_of(tests: Iterable[Expression]) -> Expression:
    needed = [each for each in tests if each is not TRUE] or [TRUE]
    return needed[0] if len(needed) == 1 else ops.Logic(BOOL, "and", needed)


def any_of(tests: Iterable[Expression]) -> Expression:
    needed = [each for each in tests if each is not FALSE] or [FALSE]
    return needed[0] if len(needed) == 1 else ops.Logic(BOOL, "or", needed)


def when(test: Expression, body: Block) -> Block:
    return body if test is TRUE else [] if test is FALSE else [ops.If(test, body)]


def listed(items: Iterable[Expression]) -> Expression:
    return ops.Op(list_of(ANY), "list", list(items))


def item(items: Expression, index: Expression | int, type: Type = ANY) -> Expression:
    """Counting from 0. It is sure to be there."""
    return ops.Op(type, "item", [items, whole(index) if isinstance(index, int) else index])


def offset(base: Expression, by: Expression | int) -> Expression:
    """A sum of places, which needs no limit."""
    if isinstance(by, int) and isinstance(base, ops.Constant):
        return given(base.value + by)
    return base if by == 0 else ops.Op(ANY, "offset", [base, given(by) if isinstance(by, int) else by])


def after(body: Block, value: Expression) -> Expression:
    return ops.Do(value.type, body, value) if body else value


def kept(value: Expression, body: Block) -> Expression:
    """Works a value out at the end of `body`, for use later."""
    if isinstance(value, ops.Constant | ops.Variable):
        return value
    body.append(ops.Assign(variable := ops.Variable(value.type), value))
    return variable


def started(type: Type, value: Expression, body: Block) -> ops.Variable:
    """A new variable, with its first value."""
    body.append(ops.Assign(variable := ops.Variable(type), value))
    return variable


def new_buffer(body: Block) -> ops.Variable:
    """A list that is being made. Only `push`, `extend` and `finished` use it, and nothing pauses meanwhile."""
    return started(ANY, op(ANY, "buffer"), body)


def push(buffer: ops.Variable, value: Expression, how: str = "push") -> ops.Statement:
    return ops.Assign(buffer, op(ANY, how, buffer, value))


def finished(buffer: ops.Variable) -> Expression:
    return op(list_of(ANY), "finished", buffer)
