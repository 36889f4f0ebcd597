"""Where a game stands: a place in its scripts, and a packed state. A place is a chance, a choice or an end.

Everything that looks ahead moves from one to the next by `Parts`, which remembers each move under what it read.
`Positions` takes one answer at a time, for plays. `Explorer` takes every answer and sums calls up, for
`verify` and for the `Tree` in which odds and best play are worked out.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from cupola.graph.frames import Stop
from cupola.graph.memo import Memo
from cupola.runtime.requests import DONE, Request, Site

Caller = tuple[Site, tuple[Any, ...]]  # where a call was made, and the caller's live locals


class Stack:
    """The calls that have been entered. Equal stacks are one object. That of a result has its `number`."""

    __slots__ = ("callers", "depth", "inner", "number", "outer", "places")

    def __init__(self, outer: Stack | None = None, callers: tuple[Caller, ...] = (), number: int = -1) -> None:
        self.outer = outer
        self.callers = callers
        self.depth: int = outer.depth + callers[-1][0].deeper if outer else 0
        self.number: int = outer.number if outer else number
        self.inner: dict[Caller, Stack] = {}
        self.places: dict[Request, Place] = {}

    def entering(self, caller: Caller) -> Stack:
        if caller[0].is_tail and self.outer:  # so that "roll again" comes back to where it was
            return self
        if caller not in self.inner:
            self.inner[caller] = Stack(self, (*self.callers, caller))
        return self.inner[caller]

    def within(self, callers: Iterable[Caller]) -> Stack:
        stack = self
        for caller in callers:
            stack = stack.entering(caller)
        return stack


class Place(Memo[Any]):
    """A stack and a request, with the positions there: in the memo by what their futures read, or else in `open` by
    their whole state."""

    __slots__ = ("failure", "kind", "open", "request", "stack")

    def __init__(self, stack: Stack, request: Request) -> None:
        site, operand, _ = request
        self.tables = []
        self.stack = stack
        self.request = request
        self.open: dict[int, Any] = {}
        self.kind: Literal["chance", "choice", "end"]
        self.kind = "end" if site is DONE else "choice" if site.kind == "choice" else "chance"
        self.failure = operand.failure if type(operand) is Stop else None
