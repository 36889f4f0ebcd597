"""The checked tree: expressions with their types, and statements, with every name resolved."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from cupola.check.model import Constant, Entity, Field, Kind, Local, Routine
from cupola.check.types import Type
from cupola.diagnostics import Span


class Node(Struct, frozen=True, eq=False):
    span: Span


class Expression(Node, frozen=True):
    type: Type


class Invalid(Expression, frozen=True):
    """Stands where an error has been reported."""


class Literal(Expression, frozen=True):
    value: int | Fraction | bool | str | None  # an enum member is its index


class LocalRead(Expression, frozen=True):
    local: Local


class ConstantRead(Expression, frozen=True):
    constant: Constant


class EntityRead(Expression, frozen=True):
    entity: Entity


class GameRead(Expression, frozen=True):
    pass


class FieldRead(Expression, frozen=True):
    owner: Expression
    field: Field


class Every(Expression, frozen=True):
    kind: Kind


class Logic(Expression, frozen=True):
    operator: str
    operands: tuple[Expression, ...]


class Conditional(Expression, frozen=True):
    condition: Expression
    then: Expression
    otherwise: Expression


class Comparison(Expression, frozen=True):
    operators: tuple[str, ...]
    operands: tuple[Expression, ...]


class Operation(Expression, frozen=True):
    """Works out all its operands, left to right: an operator, a built-in function or a conversion."""

    name: str
    operands: tuple[Expression, ...]


class ItemSource(Node, frozen=True):
    variable: Local
    items: Expression
    conditions: tuple[Expression, ...]


class Comprehension(Expression, frozen=True):
    item: Expression
    sources: tuple[ItemSource, ...]


class Dice(Expression, frozen=True):
    pooled: bool
    count: Expression
    sides: Expression


class Pick(Expression, frozen=True):
    items: Expression


class Call(Expression, frozen=True):
    routine: Routine
    arguments: tuple[Expression, ...]  # as written, which is the order they are worked out in; then defaults
    positions: tuple[int, ...]


class Can(Expression, frozen=True):
    call: Call


class Usual(Expression, frozen=True):
    routine: Routine


class Statement(Node, frozen=True):
    pass


Block = tuple[Statement, ...]


class Assign(Statement, frozen=True):
    target: LocalRead | FieldRead
    operator: str  # =, + or -
    value: Expression
    introduces: bool = False  # a `let`


class Evaluate(Statement, frozen=True):
    value: Expression


class If(Statement, frozen=True):
    branches: tuple[tuple[Expression, Block], ...]
    otherwise: Block


class For(Statement, frozen=True):
    variable: Local
    items: Expression
    body: Block


class While(Statement, frozen=True):
    condition: Expression
    body: Block


class Repeat(Statement, frozen=True):
    times: Expression
    body: Block


class Return(Statement, frozen=True):
    value: Expression | None


class Jump(Statement, frozen=True):
    word: str  # break or continue


class Announce(Statement, frozen=True):
    word: str  # say or fail
    text: Expression


class Expect(Statement, frozen=True):
    condition: Expression


class ExpectRefused(Statement, frozen=True):
    call: Call
    rule: str | None


def walk(*roots: Any) -> Iterator[Node]:
    """Every node in the given nodes, blocks or Nones. It does not follow calls."""
    waiting = list(roots)
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
            waiting += astuple(part)[:0:-1]
        elif type(part) is tuple:
            waiting += part[::-1]
