"""The intermediate form: typed functions of statements and expressions.

What always holds of it:

- Hooks, tables, refusals, legal moves and tactics are gone. They are calls, conditions and loops.
- Operands are worked out left to right. Only `Logic`, `Conditional` and `Fold` may skip one.
- Values never change. An entity is the index of its first slot, an enum member is its position, a list or set is a
  tuple, and a whole `number` is an int.
- Only `Store` and `Add` change the state, only `Roll` is random, and only `Choose` and `Act` ask a player.
- Every operation that counts toward the limit is a `Charge`, a loop's `cost`, or an `Op` with a span.
- An expression never jumps: the statements of a `Do` neither return nor leave a loop around it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

from cupola.check.model import Field
from cupola.check.types import Type
from cupola.diagnostics import Span
from cupola.runtime.decisions import Asking
from cupola.runtime.dice import Purpose
from cupola.runtime.trace import Probe


class Node(Struct, eq=False):
    pass


class Expression(Node):
    type: Type


class Statement(Node):
    pass


Block = list[Statement]


class Function:
    """It is lowered when first asked for. If it `pauses`, a solver may stop and resume it."""

    def __init__(self, name: str, pauses: bool, span: Span | None, lower: Callable[[], Definition]) -> None:
        self.name = name
        self.pauses = pauses
        self.span = span
        self.is_value = False  # the rules name it, so it may be asked for again and again
        self.compiled: Any = None  # left here by the Python back end, whose machines share it
        self._lower = lower

    @cached_property
    def definition(self) -> Definition:
        return self._lower()


class Definition(Struct):
    parameters: list[Variable]
    body: Block


# Expressions


class Constant(Expression):
    value: Any


class Variable(Expression):
    name: str = ""  # the designer's, if it has one


class Load(Expression):
    field: Field
    slot: Expression
    is_steady: bool = False  # nothing changes it, so the set-up's value will do


class Op(Expression):
    """A primitive. `runtime/library.py` defines all but the operators. With a span, it can fail or meet a limit."""

    name: str
    operands: list[Expression]
    span: Span | None = None


class Logic(Expression):
    operator: str  # and, or
    operands: list[Expression]


class Conditional(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


class Do(Expression):
    body: Block
    value: Expression


class Source(Node):
    variable: Variable
    items: Expression
    conditions: list[Expression]
    cost: int = 0  # operations for each item, charged at the start
    span: Span | None = None


class Fold(Expression):
    """Works out `item` for all that its sources let through, and gives their list, or one figure of it."""

    kind: str  # list, count, sum, any, all, first, min, max
    item: Expression
    sources: list[Source]
    span: Span | None = None


# How a call is made. None changes a result.
Manner = Literal[
    "plain",
    "memoized",  # it changes nothing, and a solver may remember its result by what it read
    "searching",  # the same; it is slow, so one play may remember it too, and its calls are no part of a story
    "isolated",  # as memoized, but only if it reads a slot that the solver is not following
    "apart",  # it is never written into its caller
    "deferred",  # a solver is asked for the call before any of it has run
    "unheard",  # the assumed figures that it reads decide no outcome
    "explaining",  # the same, and it costs no operations
]


class Call(Expression):
    function: Function
    arguments: list[Expression]
    span: Span | None = None
    deeper: int = 0  # toward the limit on calls within calls
    manner: Manner = "plain"


class Closure(Expression):
    """A function of its last parameter, which a solver applies to the faces of a pool."""

    function: Function
    arguments: list[Expression]


class Attempt(Expression):
    """Gives none if `value` fails, short of a limit. The failure goes in `fault`, unless one is there already."""

    value: Expression
    fault: Variable | None = None


class Roll(Expression):
    kind: Literal["roll", "pool", "picks"]  # as in runtime/requests.py
    throw: Expression
    purpose: Purpose
    probe: Probe | None = None
    items: Expression | None = None  # what the faces stand for, in a `pick`


class Choose(Expression):
    asking: Asking
    who: Expression
    options: Expression
    question: Expression


class Act(Expression):
    """The call that `who` decides on, or none."""

    asking: Asking
    who: Expression
    must_pay: Expression  # only actions that may pay a cost are offered
    favourite: Expression | None = None  # what their tactic takes, if that has been settled by lot


class Favourites(Expression):
    """The calls that the tactic of `who` likes best; or none, unless it has a `preferring`."""

    asking: Asking
    who: Expression
    must_pay: Expression


class Take(Expression):
    """Makes the call that an `Act` gave."""

    call: Expression
    span: Span


# Statements


class Assign(Statement):
    variable: Variable
    value: Expression


class Store(Statement):
    field: Field
    slot: Expression
    value: Expression


class Add(Statement):
    """Adds to a slot without reading it. A small amount has no span, since it cannot pass the limit."""

    field: Field
    slot: Expression
    amount: Expression
    span: Span | None = None


class Evaluate(Statement):
    value: Expression


class If(Statement):
    test: Expression
    then: Block
    otherwise: Block = []


class Switch(Statement):
    index: Expression
    cases: list[Block]


class For(Statement):
    variable: Variable
    items: Expression
    body: Block
    cost: int = 0  # as for a Source
    span: Span | None = None


class Loop(Statement):
    body: Block
    may_grow: bool = False  # it keeps a count, so it may have new states without end


class Jump(Statement):
    word: str  # break or continue


class Return(Statement):
    value: Expression


class Charge(Statement):
    operations: int
    span: Span | None
    is_call: bool = False  # the depth of calls is tested too


class Yield(Statement):
    """Does nothing, but lets a solver merge equal states here."""

    span: Span
    ends_turn: bool = False  # a `take_turn` is over, though nobody declined
    secret: Literal["", "opens", "closes"] = ""  # what it does to a `secretly` block


def walk(*roots: Any) -> Iterator[Node]:
    """Every node in the given nodes or lists of them. It does not follow calls."""
    waiting = list(roots)
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
            waiting += () if type(part) is Constant else astuple(part)
        elif type(part) is list:
            waiting += part
