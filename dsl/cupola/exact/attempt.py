"""One try at a question, with one set of passes and one horizon: what its strategies share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple, TypeVar

from cupola.backend.python.machine import Machine
from cupola.exact.question import Question
from cupola.exact.scripts import Scripts, first_state, passes_for
from cupola.graph.branches import branches
from cupola.graph.budget import Budget, Outgrown
from cupola.graph.explorer import Explorer
from cupola.graph.factors import Divergence, Factoriser, Product
from cupola.graph.frames import Found
from cupola.graph.horizon import Horizon
from cupola.graph.packing import Mode, Packing, Stale, Unknown
from cupola.graph.places import Caller
from cupola.graph.routes import longest_play
from cupola.graph.tree import Chooser, Position, Tree
from cupola.ir.shapes import free_locals
from cupola.runtime.library import out_of_operations
from cupola.runtime.requests import DONE, ENTER, Request
from cupola.runtime.world import State

T = TypeVar("T")
_MORE_FOR_RESULTS = 4  # times


class Start(NamedTuple):
    """A place in the scripts, and the state there."""

    callers: Sequence[Caller]
    request: Request
    state: State


class Grown(NamedTuple):
    tree: Tree
    first: Position
    results: Sequence[int]  # the numbers of those in the tree
    is_whole: bool  # nothing came before the first position


class MayRunOut(Exception):
    """A bound on the operations in one play is past the limit, though perhaps no play is."""


class Suspected(Found):
    """A failure that a shortcut may have made up."""


class Attempt:
    """With a `policy`, only the options that it takes are followed, in the `scripts` that it was made for."""

    def __init__(
        self,
        question: Question,
        budget: Budget,
        horizon: Horizon,
        scripts: Scripts | None = None,
        policy: Callable[[Packing], Chooser] | None = None,
        start: Start | None = None,
    ) -> None:
        self.question = question
        self.game = question.game
        self.tuning = question.game.tuning
        self.budget = budget
        self.horizon = horizon
        self.policy = policy
        self.start = start
        self.passes = passes_for(question)
        self.packing: Packing | None = None  # the latest, which the next learns from
        self.hiding: Packing | None = None  # the latest that hid cells, if its work was left unfinished
        self._scripts = scripts
        self._earlier = budget.states
        self._to_scout, self._random = 0, Random(0)
        self._allowance = 0

    @property
    def scripts(self) -> Scripts:
        self._scripts = self._scripts or Scripts(self.question, self.packing)
        return self._scripts

    @property
    def states(self) -> int:
        return self.budget.states - self._earlier

    def explorer(self, machine: Machine, mode: Mode, enough: int | None = None, at_least: int = 0) -> Explorer:
        """With `enough`, it raises Outgrown after that much, unless few cells change. It gets `at_least` states."""
        packing = Packing(
            self.game.world, self.start.state if self.start else first_state(self.game), mode, self.tuning
        )
        if self.packing:
            packing.learn_from(self.packing)
        self._allowance = at_least

        def is_enough(states: int) -> bool:
            cells = packing.varying()
            if enough is None or cells <= self.tuning.few_cells:
                return True
            return states <= min(max(enough // max(cells, 1), self._allowance), self.budget.most)

        explorer = self._explorer_on(machine, packing)
        self.budget.is_enough = None if enough is None else is_enough
        return explorer

    def tree_explorer(self, mode: Mode, enough: int | None = None, at_least: int = 0) -> Explorer:
        scripts = self.scripts
        self.budget.start_again()
        self.budget.collect(with_memos=True)
        if mode == "relevant" and self.hiding:
            explorer = self._explorer_on(scripts.machine, self.hiding)
        else:
            explorer = self.explorer(scripts.machine, mode, enough, at_least)
            if self.policy or not self.question.has_best_play:  # each count will be read at the end
                for slot in scripts.counts.values():
                    explorer.packing.follow(explorer.packing.for_reading(slot))
            else:
                scripts.set_aside_the_rest(explorer.packing)
        explorer.opens_large_calls = True
        self.budget.counts = scripts.counts
        self._to_scout = self.tuning.scouted if self.question.has_best_play and not self.policy else 0
        return explorer

    def _explorer_on(self, machine: Machine, packing: Packing) -> Explorer:
        self.packing, self.budget.is_enough = packing, None
        self.budget.start_again()
        explorer = Explorer(machine, packing, self.budget, self.passes, self.horizon)
        if self.question.has_best_play:
            explorer.is_players_own = lambda decision: bool(decision.player and decision.player.plays_best)
            explorer.counts_decisions = not self.policy
        return explorer

    def settled(self, explorer: Explorer, work: Callable[[], T], until: float = inf) -> T:
        """Does `work` until it has rested on nothing that turned out to be wrong. Raises Outgrown if it has to start
        again when the attempt has taken more states than `until`."""
        while True:
            self.budget.collect()
            explorer.budget.requests = explorer.requests
            try:
                try:
                    return work()
                except Unknown as unknown:
                    raise explorer.packing.follow(unknown.cell) from None
            except Stale as stale:
                spent, scouted = self.budget.spent, self.tuning.scouted
                if spent > self.tuning.worth_scouting:
                    self._to_scout = max(self._to_scout, min(2 * spent, 5 * scouted), scouted)
                explorer.forget(stale)
                self.budget.start_again()
                if self.states > until:
                    raise Outgrown from None

    # Results that can share a tree

    def together(self, explorer: Explorer, left: Sequence[int], until: float) -> list[int]:
        """The first result, and the others that seem to need no more cells to be followed."""
        chosen = [left[0]]
        self.look_at_results(explorer, chosen, until)
        if len(left) == 1:
            return chosen
        self.settled(explorer, lambda: self._scout(explorer, chosen), until)
        self.budget.is_enough = lambda states: states < self.tuning.for_a_first_look
        try:
            self.settled(explorer, lambda: self._grown(explorer, chosen), until)
        except Outgrown:
            explorer.forget(Stale(0))
        self.budget.is_enough = None
        for at in left[1:]:
            if self._needs_no_more(explorer.packing, at):
                self.look_at_results(explorer, [at], until)
                chosen.append(at)
        return chosen

    def look_at_results(self, explorer: Explorer, results: Sequence[int], until: float) -> None:
        for at in results:
            self.settled(explorer, partial(self._look_at_result, explorer, at), until)

    def _needs_no_more(self, packing: Packing, at: int) -> bool:
        trial = self.explorer(self.scripts.machine, "relevant")
        trial.opens_large_calls = True

        def is_within() -> bool:
            if not trial.packing.followed <= packing.followed:
                return False
            self._look_at_result(trial, at)
            return True

        found = self.settled(trial, is_within)
        self.packing = self.budget.packing = packing
        return found

    def _look_at_result(self, explorer: Explorer, at: int) -> None:
        """Only for the cells that it needs. At the set-up it may fail, or lean on what no end does."""
        scripts = self.scripts
        if at < len(scripts.groups) and not free_locals(scripts.groups[at]):
            aside = Explorer(scripts.machine, explorer.packing, self.budget, self.passes, self.horizon)
            aside.opens_large_calls = True
            request = ENTER, None, (scripts.results[at], *[None] * len(self.game.scenario.lets))
            with suppress(Found), scripts.machine.unheard():
                Tree(aside, []).position((), request, 0)

    # Growing a tree

    def grown(self, explorer: Explorer, results: Sequence[int], until: float = inf) -> Grown:
        grown, fuel = self.settled(explorer, lambda: self._grown(explorer, results), until)
        self.budget.is_enough = None
        if fuel + grown.first.fuel > (most := self.game.world.operations):
            if "summaries" in self.passes:
                raise MayRunOut
            raise Found(
                out_of_operations(self.game.scenario.span, most), grown.tree.path_along(longest_play(grown.first))
            )
        return grown

    def _tree(self, explorer: Explorer, results: Sequence[int], starts: Sequence[Divergence] = ()) -> Tree:
        factors = [factor for each in starts for factor in each.product.factors]
        chooser = self.policy(explorer.packing) if self.policy else None
        return Tree(explorer, [self.scripts.results[at] for at in results], factors, self.scripts.turns, chooser)

    def _scout(self, explorer: Explorer, results: Sequence[int]) -> None:
        if explorer.packing.mode == "relevant" and self._to_scout:
            callers, request = self.start[:2] if self.start else ((), self.scripts.start)
            self._tree(explorer, results).scout(callers, request, self._random, self._to_scout)
            self._confirm_invariants(explorer)
            self._to_scout = 0
            self.budget.start_again()

    def _confirm_invariants(self, explorer: Explorer) -> None:
        if not self.policy:  # whose own tree held every play
            self.scripts.confirm_invariants(explorer.packing)

    def _grown(self, explorer: Explorer, results: Sequence[int]) -> tuple[Grown, int]:
        """With the operations before the first position."""
        self._scout(explorer, results)
        world, start = self.game.world, Divergence(self.start.request if self.start else self.scripts.start, Product(0))
        start.callers = list(self.start.callers) if self.start else []
        starts, factors = (
            [(Fraction(1), start)],
            Factoriser(explorer, {at for at, _, it in world.slots() if it.kind == "game"}),
        )
        is_whole = False
        try:
            if self.passes >= {"independence", "summaries"} and not self.question.has_best_play:
                starts = branches(factors, start, len(world.every["vehicle"]))
            if all(divergence.request[0] is DONE for _, divergence in starts) and explorer.packing.mode == "fields":
                self.budget.start_again()  # only the results are left, so it would be a pity to give up now
                self._allowance *= _MORE_FOR_RESULTS * len(starts)
            is_whole = starts[0][1].request is start.request
            tree = self._tree(explorer, results, [divergence for _, divergence in starts])
            first = tree.first_of(starts)
        except Found as found:
            sort = Suspected if factors.lanes else Found
            raise sort(found.failure, found.path if is_whole else None) from None
        self._confirm_invariants(explorer)
        return Grown(tree, first, results, is_whole), max(divergence.product.fuel for _, divergence in starts)
