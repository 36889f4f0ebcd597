"""Best play in a game, solved for its `wants` alone. Odds, advice and the computer all take their decisions from it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from cupola.check import typed
from cupola.exact.attempt import Attempt, Grown, MayRunOut
from cupola.exact.best_play import BestPlay
from cupola.exact.scripts import Scripts
from cupola.exact.strategies import trees
from cupola.graph.budget import TooManyStates
from cupola.graph.frames import SLACK, Found
from cupola.graph.horizon import Endless
from cupola.graph.packing import Packing, Stale, Unknown
from cupola.graph.places import Caller, Place
from cupola.graph.secret_blocks import Behaviour
from cupola.graph.tree import Chooser, Position, Tree
from cupola.ir.shapes import free_locals
from cupola.runtime.requests import Request


class Solution:
    """Results that need nothing but what the `wants` read are in the same tree, which saves growing another."""

    def __init__(self, attempt: Attempt) -> None:
        self.scripts = attempt.scripts
        self.grown = _with_every_result(attempt) or next(trees(attempt, [0], go_together=True))
        self.best = BestPlay(self.grown.tree, attempt.game, attempt.question.may_round_mixes)
        self.best.solve()
        self.doubt: Fraction = self.best.doubts.of_game(self.grown.first)

    @property
    def has_every_result(self) -> bool:
        scripts, grown = self.scripts, self.grown
        return len(grown.results) == len(scripts.results) and not (scripts.has_expects or SLACK in grown.tree.ends)

    @property
    def packing(self) -> Packing:
        return self.grown.tree.explorer.packing

    def is_known(self, position: Position) -> bool:
        return not self.best.doubts.is_decided(position) or self.best.doubts.is_trusted(position)

    def choice(self, callers: Sequence[Caller], request: Request, slots: Sequence[tuple[int, Any]]) -> Position | None:
        """The position of a decision, where the slots have these values. The tree grows if it does not hold that yet.
        None if too much that can follow is beyond the horizon."""
        while True:
            tree = self.best.tree
            explorer = tree.explorer
            explorer.budget.start_again()
            try:
                position = tree.position(callers, request, explorer.packing.pack(slots))
            except (Stale, Unknown) as stale:
                self._start_again(stale if isinstance(stale, Stale) else explorer.packing.follow(stale.cell))
                continue
            except BaseException as stopped:
                self._start_again(Stale(0))
                if isinstance(stopped, Endless | TooManyStates):
                    return None
                raise
            if tree.order:
                self.best.solve()
            return position if self.is_known(position) else None

    def _start_again(self, stale: Stale) -> None:
        explorer = self.best.tree.explorer
        explorer.forget(stale)
        names = [self.scripts.results[0]]
        self.best = BestPlay(Tree(explorer, names, turns=self.scripts.turns), self.scripts.game, self.best.may_round)

    def chooser(self, packing: Packing) -> Chooser:
        """For a tree with another packing, which has to follow all that this one does."""
        if stale := _follow(packing, self.packing.followed):
            raise stale
        return partial(self._choose, packing, sorted(self.packing.followed), {})

    def _choose(
        self, packing: Packing, followed: list[int], bits: dict[int, int], place: Place, state: int
    ) -> tuple[int | Behaviour | None, int]:
        best, cells, width = self.best, packing.cells, self.packing.width
        choice = self.choice(place.stack.callers, place.request, [(at, cells[at].value(state)) for at in followed])
        if self.best is not best or self.packing.width != width:
            if stale := _follow(packing, self.packing.followed):
                raise stale
            bits.clear()
        if choice is None:
            return None, sum(cells[slot].bits for slot in followed)
        if choice.live not in bits:
            bits[choice.live] = sum(cells[at].bits for at in followed if self.packing.cells[at].bits & choice.live)
        if place.request[0].secret:
            found = self.best.equilibria.get(choice)
            return found.behaviour if found else {}, bits[choice.live]
        return self.best.taken(choice), bits[choice.live]


def _follow(packing: Packing, slots: Iterable[int]) -> Stale | None:
    """What is void, if any of them was not followed."""
    missing = sorted(set(slots) - packing.followed)
    packing.dropped.difference_update(missing)
    for slot in missing:
        if (cell := packing.cells.get(slot) or packing.for_reading(slot)).is_hidden:
            packing.follow(cell)
    return Stale() if missing else None


def _with_every_result(attempt: Attempt) -> Grown | None:
    """A watch needs a value only where best play ends. So if anything fails, it is left for a tree of its own."""
    results = range(len(attempt.scripts.results))
    if len(results) > 1 and _read_only_what_is_wanted(attempt.scripts):
        with suppress(Found, MayRunOut):
            return next(trees(attempt, results, go_together=True))
    return None


def _read_only_what_is_wanted(scripts: Scripts) -> bool:
    def named(groups: Sequence[tuple[typed.Expression, ...]]) -> set[object]:
        nodes = list(typed.walk(*groups))
        entities = (each.entity for each in nodes if isinstance(each, typed.EntityRead))
        kinds = (each.kind for each in nodes if isinstance(each, typed.Every))
        return {*scripts.game.program.effects.of(*groups).reads, *free_locals(*groups), *entities, *kinds}

    return not scripts.has_expects and named(scripts.groups[1:]) <= named(scripts.groups[:1])
