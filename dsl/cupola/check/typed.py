"""The checked tree: expressions with their types, and statements, with every name resolved."""

from __future__ import annotations

from fractions import Fraction

from cupola.check.dice_styles import PLAIN, Style
from cupola.check.model import Constant, Entity, Kind, Local, Routine
from cupola.check.model import FieldRead as FieldRead
from cupola.check.nodes import Block as Block
from cupola.check.nodes import Expression as Expression
from cupola.check.nodes import Node as Node
from cupola.check.nodes import Statement as Statement
from cupola.check.nodes import walk as walk
from cupola.diagnostics import Span


class Invalid(Expression, frozen=True):
    """Stands where an error has been reported."""


class Literal(Expression, frozen=True):
    value: int | Fraction | bool | str | None  # an enum member is its index


class LocalRead(Expression, frozen=True):
    local: Local


class ConstantRead(Expression, frozen=True):
    constant: Constant


class OfThisGame(Expression, frozen=True):
    """Anything that has a value only in a game that is set up."""


class EntityRead(OfThisGame, frozen=True):
    entity: Entity


class Entities(OfThisGame, frozen=True):
    """An area, or the copies of one entry of a set-up."""

    entities: list[Entity]


class GameRead(Expression, frozen=True):
    pass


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
    operator: str
    operands: tuple[Expression, Expression]


class Kept(Expression, frozen=True):
    """The middle of a chain of comparisons, which the next link uses `Again`."""

    local: Local
    value: Expression


class Again(Expression, frozen=True):
    local: Local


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


class Chance(Expression, frozen=True):
    """Anything that rolls."""


class Dice(Chance, frozen=True):
    pooled: bool
    count: Expression
    sides: Expression
    style: Style = PLAIN


class Unrolled(Expression, frozen=True):
    """Dice as a figure."""

    count: Expression
    sides: Expression
    style: Style


class Roll(Chance, frozen=True):
    figure: Expression


class Pick(Chance, frozen=True):
    items: Expression
    is_draw: bool = False


class Draw(Expression, frozen=True):
    steps: Block
    card: LocalRead


class Choice(Expression, frozen=True):
    """Anything that a player decides. `who` is a player or an entity."""

    who: Expression


class Choose(Choice, frozen=True):
    options: Expression
    question: Expression | None


class Act(Choice, frozen=True):
    repeats: bool  # a `take_turn`
    free_actions: Expression | None = None  # how many in it may pay nothing


class Call(Expression, frozen=True):
    routine: Routine
    arguments: tuple[Expression, ...]  # as written, which is the order they are worked out in; then defaults
    positions: tuple[int, ...]


class Geometry(OfThisGame, frozen=True):
    """A question about the board that no field bears on."""

    name: str
    operands: tuple[Expression, ...]


class Search(Geometry, frozen=True):
    """`cost` is a call whose last two arguments are `left` and `entered`."""

    cost: Call
    left: Local
    entered: Local


class Can(Expression, frozen=True):
    call: Call


class Usual(Expression, frozen=True):
    routine: Routine


class Assign(Statement, frozen=True):
    target: LocalRead | FieldRead
    operator: str  # =, + or -
    value: Expression
    introduces: bool = False  # a `let`


class AssignItem(Statement, frozen=True):
    """`xs[i] = x`. `old` stands in `value` for the item as it was, where that is `+=` or `-=`."""

    target: LocalRead | FieldRead
    position: Expression
    value: Expression
    old: Local | None
    item_span: Span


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


class Secretly(Statement, frozen=True):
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
