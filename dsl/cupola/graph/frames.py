"""The states of one call, as a graph whose edges are the outcomes of rolls, choices and other calls."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from cupola.diagnostics import Span
from cupola.graph.answers import Answers
from cupola.graph.packing import Sums, with_sums
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import Failure
from cupola.runtime.requests import Request


class Stop(Struct, frozen=True):
    """A result that ends the whole play: every caller passes it on."""

    span: Span | None = None  # of a loop that never ends
    failure: Failure | None = None  # in a search
    is_cut: bool = False


SLACK = Stop(is_cut=True)  # the play is too unlikely to follow any further


class Node(Struct, eq=False):
    """A script paused in a state. With no `total` it is an end, or waits on a call that is still open."""

    request: Request
    state: int
    parent: Node | None  # with `edge`, one path that leads here
    edge: int
    rolls: int  # on that path
    fuel: int = 0  # the most operations on any edge that leads here
    answers: Answers | Frame | None = None
    targets: Sequence[Node] = ()
    weights: Sequence[int] = ()
    total: int = 0
    inner_fuel: int = 0  # the most operations in the call that it makes
    dice: int = 0  # the fewest that lead here, once a search has worked them out
    waits: int = 0


class Effect(Struct, frozen=True):
    """One way for a call to end, in any state that agrees on what it read."""

    result: Any
    keep: int  # the bits of the state that stay
    put: int  # those that are set
    sums: Sums

    def on(self, state: int) -> int:
        return with_sums(state & self.keep | self.put, self.sums)


class Frame:
    """One call from one state. Once closed, it stands for every state that agrees on what it read.

    If it `is_one_step`, it goes only as far as the script's next requests, and those are its results.
    """

    __slots__ = (
        "arrivals", "decides", "decision", "decisions", "depth", "edges", "effects", "ends", "entry", "fuel",
        "has_pools", "height", "is_one_step", "is_root", "low", "may_be_large", "next_look", "nodes", "number",
        "queue", "reads", "runs", "start", "total", "waiting", "weights",
    )  # fmt: skip

    def __init__(self, request: Request, entry: int, depth: int, number: int, first_look: int) -> None:
        self.entry = entry
        self.depth = depth
        self.is_root = self.is_one_step = self.has_pools = self.may_be_large = False
        self.number = self.low = number  # for finding calls that come back to one another; -1 once closed
        self.reads = 0
        self.runs = 0
        self.next_look = first_look
        self.fuel = 0  # no play through it takes more operations
        self.height = 0  # how much deeper than itself its calls go
        self.start = Node(request, entry, None, 0, 0)
        self.nodes = {(request, entry): self.start}
        self.arrivals: dict[Any, dict[Any, Node]] = {}
        self.queue = [self.start]
        self.waiting: list[Node] = []
        self.ends: list[Node] = []
        self.effects: list[Effect] = []
        self.weights: Sequence[int] = ()
        self.total = 1
        self.decision: Decision | None = None  # if a player picks among the effects, which are then its options
        self.decides = False  # someone is asked in it, if only among one option, and that is being counted
        self.decisions: Fraction | int = 0  # how often, on average
        self.edges: Any = None  # the effects, made ready by whoever strings steps together


def path_to(node: Node | None, edge: int | None = None) -> list[Any]:
    """The answers that lead from the start of a call to `node`, and on by `edge` if that is given."""
    backwards: list[Any] = []
    steps = [(node, edge)]
    while steps:
        node, edge = steps.pop()
        if node is None:
            continue
        steps.append((node.parent, node.edge))
        if edge is not None and isinstance(node.answers, Frame):
            steps.append((node.answers.ends[edge], None))
        elif edge is not None and isinstance(node.answers, Answers):
            backwards += reversed(node.answers.path(edge))
    return backwards[::-1]


def path_between(frames: list[Frame], frame: Frame) -> list[Any]:
    """The answers that lead from the first of some open calls to the start of `frame`, which is among them."""
    path: list[Any] = []
    while frame is not frames[0]:
        frame, node = next((each, node) for each in frames for node in each.waiting if node.answers is frame)
        path[:0] = path_to(node)
    return path


def dice_on(node: Node, edge: int) -> int:
    if isinstance(node.answers, Frame):
        return node.answers.ends[edge].dice
    return node.answers.dice if node.answers else 0


class Found(Exception):
    """A failure, with the answers that lead to it. `path` is None if they are not known."""

    def __init__(self, failure: Failure, path: list[Any] | None) -> None:
        self.failure = failure
        self.path = path

    def after(self, earlier: list[Any]) -> None:
        self.path = None if self.path is None else earlier + self.path
