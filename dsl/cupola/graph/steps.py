"""The ways out of a position in a tree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from cupola.graph.factors import Touch
from cupola.graph.packing import Sums
from cupola.graph.places import Stack
from cupola.runtime.decisions import Decision
from cupola.runtime.requests import Request


class Edge(Struct):
    request: Request
    keep: int
    put: int
    sums: Sums
    fuel: int
    stack: Stack | None = None  # if not the position's own
    came_from: Stack | None = None  # with `place`, where it last led; looking that up takes long
    place: Any = None


class Step(Struct, eq=False):
    """Where a position leads."""

    edges: Sequence[Edge]
    weights: Sequence[int]
    total: int
    reads: int  # bits
    path: Any = None  # gives the answers on the edge at a place; None if they are not known
    decision: Decision | None = None
    touch: Touch | None = None
    decisions: Fraction | int = 0  # in the step, on average, if they are counted
    secret: Any = None  # the NormalForm of a `secretly` block, until it is solved
