"""The syntax tree: what was typed, before any name is looked up."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal as OneOf

from msgspec import Struct

from cupola.diagnostics import Span


class Node(Struct, frozen=True):
    span: Span


class Expression(Node, frozen=True):
    pass


class Name(Expression, frozen=True):
    name: str


class Literal(Expression, frozen=True):
    value: int | Fraction | bool | None


class Text(Expression, frozen=True):
    parts: tuple[str | Expression, ...]


class Attribute(Expression, frozen=True):
    owner: Expression
    field: Name


class Index(Expression, frozen=True):
    items: Expression
    position: Expression


class Unary(Expression, frozen=True):
    operator: str
    operand: Expression


class Binary(Expression, frozen=True):
    operator: str
    left: Expression
    right: Expression


class Logic(Expression, frozen=True):
    operator: str
    operands: tuple[Expression, ...]


class Comparison(Expression, frozen=True):
    operators: tuple[str, ...]
    operands: tuple[Expression, ...]


class Conditional(Expression, frozen=True):
    then: Expression
    condition: Expression
    otherwise: Expression


class ListDisplay(Expression, frozen=True):
    items: tuple[Expression, ...]


class ItemSource(Node, frozen=True):
    variable: Name
    items: Expression
    conditions: tuple[Expression, ...]


class Comprehension(Expression, frozen=True):
    item: Expression
    sources: tuple[ItemSource, ...]


class Argument(Node, frozen=True):
    name: Name | None
    value: Expression


class Call(Expression, frozen=True):
    name: Name
    arguments: tuple[Argument, ...]


class Can(Expression, frozen=True):
    call: Call


class Every(Expression, frozen=True):
    kind: Name


class Dice(Expression, frozen=True):
    word: str  # roll or pool; or empty, for dice that are not rolled yet
    count: Expression | None
    sides: Expression
    die: str = ""  # such as `d6` or `df`; empty for `d(n)`
    explodes: bool = False
    keep: str = ""  # such as `kh3`


class Roll(Expression, frozen=True):
    figure: Expression


class Unreadable(Expression, frozen=True):
    """Stands where a syntax error has been reported."""


class Move(Node, frozen=True):
    call: Call
    when: Expression | None
    preferring: Expression | None


class TypeName(Node, frozen=True):
    """`name` is `?`, `list`, `set` or `map` when there is an `item`."""

    name: str
    item: TypeName | None = None
    key: TypeName | None = None


class Members(Expression, frozen=True):
    """A map's default, member by member."""

    figures: tuple[Argument, ...]


class FieldDeclaration(Node, frozen=True):
    type: TypeName
    default: Expression | None


class Statement(Node, frozen=True):
    pass


Block = tuple[Statement, ...]


class Let(Statement, frozen=True):
    name: Name
    type: TypeName | None
    value: Expression


class Assign(Statement, frozen=True):
    target: Expression
    operator: str
    value: Expression


class Evaluate(Statement, frozen=True):
    value: Expression


class If(Statement, frozen=True):
    branches: tuple[tuple[Expression, Block], ...]
    otherwise: Block


class For(Statement, frozen=True):
    variable: Name
    items: Expression
    body: Block


class While(Statement, frozen=True):
    condition: Expression
    body: Block


class Repeat(Statement, frozen=True):
    times: Expression
    body: Block


class Secretly(Statement, frozen=True):
    body: Block


class Return(Statement, frozen=True):
    value: Expression | None


class Jump(Statement, frozen=True):
    word: str  # pass, break or continue


class Announce(Statement, frozen=True):
    word: str  # say or fail
    text: Expression


class Expect(Statement, frozen=True):
    condition: Expression


class ExpectRefused(Statement, frozen=True):
    call: Call
    rule: Name | None


class Parameter(Node, frozen=True):
    name: Name
    type: TypeName | None
    default: Expression | None
    among: Expression | None = None  # the values that it may take


class Cost(Node, frozen=True):
    amount: Expression
    source: Expression


class Clause(Node, frozen=True):
    """A clause's span is its heading."""


class Definition(Clause, frozen=True):
    word: OneOf["value", "event", "action"]
    name: Name
    parameters: tuple[Parameter, ...]
    result: TypeName | None
    body: Block | Expression
    costs: tuple[Cost, ...] = ()


class Target(Node, frozen=True):
    name: Name
    part: Name | None
    parameters: tuple[Parameter, ...]
    wildcard: Name | None = None  # the `any` of `any action`


HookWord = OneOf["modify", "instead", "before", "after", "forbid", "allow"]


class Hook(Clause, frozen=True):
    word: HookWord
    targets: tuple[Target, ...]
    when: Expression | None
    label: Name | None = None
    despite: tuple[Name, ...] = ()
    value: Expression | None = None  # a modifier's amount, or a forbid's reason
    body: Block = ()


class Always(Clause, frozen=True):
    parameters: tuple[Parameter, ...]
    condition: Expression
    reason: Expression


class Broken(Statement, Clause, frozen=True):
    """A clause or statement with a syntax error. Uses of the names it seems to define are not errors."""

    names: tuple[str, ...]
