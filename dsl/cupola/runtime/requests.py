"""The one interface between compiled scripts and every solver: chances, choices and ends.

Compiled for solvers, a function is cut into parts. A part runs until it needs something, and returns a request,
`(site, operand, live locals)`. The solver answers by calling the part that `site.resume` names, with the state, the
depth of calls, the answer and the live locals. It may do so once for each possible answer.

kind    operand                   answer
roll    (count, sides, style)     the total
pool    (count, sides, style)     the faces, highest first
picks   (count, items)            so many of the items, in the order rolled
choice  a Decision                one of its options
call    the callee's own request  the callee's result
loop    None                      None; the script only makes way, so that equal states can merge
done    the result
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from msgspec import Struct

from cupola.diagnostics import Span

T = TypeVar("T")


class Site(Struct, eq=False):
    kind: Literal["roll", "pool", "picks", "choice", "call", "loop", "done"]
    span: Span | None = None
    deeper: int = 0
    resume: str = ""
    may_recur: bool = False  # it is inside a `while`, so a state here may come round again
    may_grow: bool = False  # that `while` keeps a count, so it may have new states without end
    is_tail: bool = False  # the caller has nothing left to do but pass on the result
    ends_turn: bool = False  # a `take_turn` is over, though nobody declined
    secret: Literal["", "opens", "closes"] = ""  # what it does to a `secretly` block
    locals: tuple[str, ...] = ()  # the designer's name for each live local, or ""


Request = tuple[Site, Any, tuple[Any, ...]]
DONE = Site("done")
# A call that has not begun. Its live locals are the function's name, and then its arguments.
ENTER = Site("loop", resume="enter")


class Unsettled:
    """A pool whose faces a solver has not settled. Any use of it that is not a question below settles it."""

    __slots__ = ()

    def mapped(self, each: Any) -> "Unsettled | tuple[Any, ...]":
        """`each` takes an item, and gives a tuple of one item or none."""
        raise NotImplementedError

    def asked(self, question: str, detail: Any) -> tuple[Any, ...]:
        """Real items, which answer the question as every roll that this stands for does."""
        raise NotImplementedError

    def settle(self) -> Any:
        """Never returns: the solver runs the part again for each list that this may be."""
        raise NotImplementedError

    def most(self) -> int:
        raise NotImplementedError


class Unfollowed(Exception):
    """A solver is not following a slot that has been read, and the slot may have several values."""


class View(dict[int, Any]):
    """A solver's stand-in for a state."""

    __slots__ = ()

    def recall(self, work: Callable[..., T], depth: int, *arguments: Any) -> T:
        """`work(state, depth, *arguments)`, which changes nothing. A slot is Unfollowed only if the result needs it."""
        raise NotImplementedError
