"""The whole game as one graph of chances, choices and ends.

Calls are taken whole where the explorer can sum them up. The others are entered, so a position has a stack. The graph
is grown depth first, so that each position knows which cells its future reads: states that agree on those are one.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import lcm
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.model import Player
from cupola.diagnostics import Span
from cupola.graph.branches import Branches
from cupola.graph.explorer import Explorer, Open
from cupola.graph.factors import Factor, touch_of
from cupola.graph.frames import SLACK, Found, Frame, Stop, path_to
from cupola.graph.packing import Stale, Sums, with_sums
from cupola.graph.places import Caller, Place, Stack
from cupola.graph.pools import Ask, narrowing, retagging
from cupola.graph.secret_blocks import Behaviour, SecretBlock
from cupola.graph.steps import Edge, Step
from cupola.runtime.requests import DONE, ENTER, Request, Site

_LONGEST_SCOUTED = 400  # steps
_VISITS_PER_LOOK = 256


class Position(Struct, eq=False):
    """An end has a `result`: a Stop, or the number of a result and its values. A choice has a step with a decision.
    Once it is solved it has `options`, and its `targets` hold only one of those."""

    place: Place
    step: Step | None
    targets: list[Position]
    weights: Sequence[int]
    total: int
    live: int = 0
    fuel: int = 0  # on the longest play from here
    low: int = -1  # for finding loops; -1 once its future is all known
    loop: int = 0  # the same for positions that lead to one another
    result: Any = None
    options: Sequence[Position] = ()
    worth: tuple[int, int] = (0, 1)  # a numerator and a denominator
    waits: int = 0


# The option that is taken at a place in a state, or how a `secretly` block is played from there, or None if that is
# not known; and the bits that it rests on.
Chooser = Callable[[Place, int], tuple[int | Behaviour | None, int]]


class Tree:
    """`results` name the functions that are called, each by itself, with what the steps return. `turns` are the places
    of `take_turn` in the scripts. With a `chooser`, only the options that it takes are followed."""

    def __init__(
        self,
        explorer: Explorer,
        results: Sequence[str],
        factors: Sequence[Factor] = (),
        turns: Collection[Span] = (),
        chooser: Chooser | None = None,
    ) -> None:
        self.explorer = explorer
        self.turns = turns
        self.chooser = chooser
        self.turn_calls: dict[Caller, Player | None] = {}  # the calls of actions in a `take_turn`, and whose it is
        self.budget = explorer.budget
        self.most_masks = explorer.tuning.most_masks
        self.results = [(name, Stack(number=at)) for at, name in enumerate(results)]
        self.root = Stack()
        self._nowhere = Place(self.root, (DONE, None, ()))
        self.ends: dict[Any, Position] = {}
        self.order: list[Position | list[Position]] = []  # each after all that it leads to; a list is a loop
        self.loops = 0
        self.pending = {
            factor: 1 << explorer.packing.reserve(1, is_low=True) for factor in factors
        }  # bits that say it is not drawn yet
        self._draws: dict[Factor, list[tuple[int, Sums]]] = {}
        self._path: list[tuple[Position, Place, int, Iterator[Edge], int]] = []
        self._visits: dict[Site, int] = {}  # how often each site is on the path

    def requests(self) -> Iterator[Request]:
        stacks = [self.root]
        for stack in stacks:
            stacks += stack.inner.values()
            yield from stack.places
            yield from ((site, None, live) for site, live in stack.inner)

    def first_of(self, branches: Branches) -> Position:
        """Chance takes one of them."""
        targets = []
        for _, divergence in branches:
            undrawn = sum(self.pending[factor] for factor in divergence.product.factors)
            targets.append(self.position(divergence.callers, divergence.request, divergence.product.sample() | undrawn))
        if len(targets) == 1:
            return targets[0]
        total = lcm(*(chance.denominator for chance, _ in branches))
        weights = [int(chance * total) for chance, _ in branches]
        fuel = max(each.fuel for each in targets)
        return Position(self._nowhere, Step([], weights, total, 0), targets, weights, total, fuel=fuel)

    def position(self, callers: Sequence[Caller], request: Request, state: int) -> Position:
        """The position, with all that can follow it."""
        place = self.place(self.root.within(callers), request)
        self.budget.requests = self.requests
        try:
            return place.find(state) or self._grow(place, state)
        except Found as found:
            earlier = self.path_along([(each, len(each.targets) - 1) for each, *_ in self._path])
            found.path = None if earlier is None else found.path
            found.after(earlier or [])
            raise

    def scout(self, callers: Sequence[Caller], request: Request, random: Random, steps: int) -> None:
        """Plays at random. This soon meets most of what would make the tree start again, and wastes far less."""
        while steps > 0:
            place, state, is_fair = self.place(self.root.within(callers), request), 0, random.random() < 0.5
            is_secret = False
            for _ in range(_LONGEST_SCOUTED):
                steps -= 1
                is_secret = secret == "opens" if (secret := place.request[0].secret) else is_secret
                if self._is_end(place):
                    break
                try:
                    step = self.single_step(place, state) if is_secret else self._step(place, state)
                except Found:  # growing the tree finds it again, with the way there
                    return
                # Playing every way as often meets the rare ones, but may seldom get far.
                weights = [each / step.total for each in step.weights] if is_fair else None
                (edge,) = random.choices(step.edges, weights)
                state = with_sums(state & edge.keep | edge.put, edge.sums)
                place = self.place(edge.stack or place.stack, edge.request)

    def _is_end(self, place: Place) -> bool:
        site, operand, _ = place.request
        return site is DONE and (place.stack.number >= 0 or type(operand) is Stop or not self.results)

    def is_turn(self, place: Place) -> bool:
        site, decision, _ = place.request
        return site.kind == "choice" and decision.span in self.turns

    def turns_at(self, place: Place) -> list[Player | None]:
        """Whose `take_turn`s are under way, the outermost first."""
        around = [self.turn_calls[each] for each in place.stack.callers if each in self.turn_calls]
        return [*around, place.request[1].player] if self.is_turn(place) else around

    def path_along(self, edges: Sequence[tuple[Position, int]]) -> list[Any] | None:
        steps = [(position.step, at) for position, at in edges if position.step and at >= 0]
        if self.pending or any(step.path is None for step, _ in steps):
            return None
        return [answer for step, at in steps for answer in step.path(at)]

    def place(self, stack: Stack, request: Request) -> Place:
        """Returns and entries into calls are no steps of their own."""
        if place := stack.places.get(request):
            return place
        site, operand, live = request
        is_open = "summaries" not in self.explorer.passes or (site.kind == "call" and operand in self.explorer.opened)
        if site.kind == "call" and is_open:
            self._mind_recursion(stack, site)
            place = self.place(stack.entering((site, live)), operand)
        elif site is DONE and stack.outer and type(operand) is not Stop:
            caller, theirs = stack.callers[-1]
            place = self.place(stack.outer, (ENTER, None, (caller.resume, operand, *theirs)))
        else:
            place = Place(stack, request)
        stack.places[request] = place
        return place

    def _mind_recursion(self, stack: Stack, site: Site) -> None:
        """A summary solves a recursion exactly, where entering it might go on without end."""
        explorer = self.explorer
        if explorer.opens_large_calls and not site.is_tail and any(site is each for each, _ in stack.callers):
            explorer.opens_large_calls = False
            explorer.opened = {request: True for request, is_for_choice in explorer.opened.items() if is_for_choice}
            raise Stale(0)

    def _grow(self, place: Place, state: int) -> Position:
        path = self._path = []
        unfinished: list[tuple[Position, Place, int]] = []
        self._visits.clear()
        first = self._enter(place, state, unfinished)
        while path:
            position, place, state, edges, _ = path[-1]
            targets, stack = position.targets, place.stack
            for edge in edges:
                after = (
                    with_sums(state & edge.keep | edge.put, edge.sums) if edge.sums else state & edge.keep | edge.put
                )
                if edge.came_from is not stack:
                    edge.came_from, edge.place = stack, self.place(edge.stack or stack, edge.request)
                    if targets and edge.request[0].kind == "call" and self.is_turn(place):
                        self.turn_calls[edge.request[0], edge.request[2]] = place.request[1].player
                there = edge.place
                for mask, table in there.tables:
                    if target := table.get(after & mask):
                        break
                else:
                    target = there.open.get(after)
                    if target is None:
                        targets.append(position)  # it holds the place, for the path to a failure
                        targets[-1] = self._enter(there, after, unfinished)
                        break
                targets.append(target)
            else:
                self._leave(unfinished)
        return first

    def _enter(self, place: Place, state: int, unfinished: list[tuple[Position, Place, int]]) -> Position:
        (site, operand, _), stack, budget, horizon = place.request, place.stack, self.budget, self.explorer.horizon
        if site is DONE and self._is_end(place):
            end = self._end(operand if type(operand) is Stop else (stack.number, operand))
            place.file(0, 0, end, self.most_masks)
            return end
        visits = self._visits.get(site, 0)
        if visits > horizon.near and site.may_recur and horizon.cuts(site, self._growth(place, visits)):
            return self._beyond_the_horizon()
        if stack.depth > horizon.near and horizon.cuts_calls(stack.depth):
            return self._beyond_the_horizon()
        budget.site = site if site.span else budget.site
        step = self._step(place, state)
        budget.spent += 1 + len(step.edges) // 16
        if budget.spent > budget.next_look:
            budget.look()
        position = place.open[state] = Position(place, step, [], step.weights, step.total, low=len(unfinished))
        self._path.append((position, place, state, iter(step.edges), len(unfinished)))
        self._visits[site] = visits + 1
        unfinished.append((position, place, state))
        return position

    def _growth(self, place: Place, visits: int) -> int:
        """A path through a large loop is long, depth first. It has no end only if one number keeps changing."""
        if visits % _VISITS_PER_LOOK:
            return 0
        values = (len(cell.seen) for cell in self.explorer.packing.cells.values())
        return min(visits, max(len(place.stack.places) // 4, *values, 0))

    def _beyond_the_horizon(self) -> Position:
        """What is not followed may read anything, so the positions before it stand for no others."""
        end = self._end(SLACK)
        end.live = -1
        return end

    def _end(self, result: Any) -> Position:
        if result not in self.ends:
            self.ends[result] = Position(self._nowhere, None, [], (), 0, result=result)
            self.order.append(self.ends[result])
        return self.ends[result]

    def _leave(self, unfinished: list[tuple[Position, Place, int]]) -> None:
        position, place, state, _, number = self._path.pop()
        self._visits[place.request[0]] -= 1
        step = position.step
        assert step
        live, fuel, low, is_in_loop = step.reads, 0, number, False
        for target, edge in zip(position.targets, step.edges):  # noqa: B905 - a hot loop
            live |= target.live & edge.keep
            if edge.fuel + target.fuel > fuel:
                fuel = edge.fuel + target.fuel
            if target.low >= 0:
                low, is_in_loop = min(low, target.low), True
        if "liveness" not in self.explorer.passes:
            live = -1
        if not is_in_loop:
            position.live, position.fuel, position.low = live, fuel, -1
            del place.open[state], unfinished[-1]
            place.file(state, live, position, self.most_masks)
            self.order.append(position)
            return
        leaving = (
            edge.fuel + target.fuel for target, edge in zip(position.targets, step.edges, strict=True) if target.low < 0
        )
        position.live, position.fuel, position.low = live, max(leaving, default=0), low
        if low == number:
            self._close_loop(unfinished[number:])
            del unfinished[number:]

    def _close_loop(self, members: list[tuple[Position, Place, int]]) -> None:
        """Going round a loop is not held against the limit on operations."""
        self.loops += 1
        live, fuel = 0, max(position.fuel for position, _, _ in members)
        for position, _, _ in members:
            live |= position.live
        for position, place, state in members:
            position.live, position.fuel, position.low, position.loop = live, fuel, -1, self.loops
            del place.open[state]
            place.file(state, live, position, self.most_masks)
        self.order.append([position for position, _, _ in reversed(members)])

    # Where a position leads

    def _step(self, place: Place, state: int) -> Step:
        explorer, request = self.explorer, place.request
        if request[0].secret != "opens" or not (self.chooser or explorer.counts_decisions):  # so somebody plays best
            step = self.single_step(place, state)
            return _chosen(step, *self.chooser(place, state)) if self.chooser and step.decision else step
        try:
            self._settle_pools(place, state)
        except Ask as ask:
            return self._split(ask, place, state)
        if not self.chooser:
            return SecretBlock(self, place, state).undecided()
        behaviour, reads = self.chooser(place, state)
        if not isinstance(behaviour, dict):
            return _not_known(reads)
        step = SecretBlock(self, place, state).decided(behaviour)
        return replace(step, reads=step.reads | reads)

    def _settle_pools(self, place: Place, state: int) -> None:
        """Players see the whole state."""
        if self.explorer.pools.are_about:
            for pool in self.explorer.pools.held((place.stack.callers, place.request), state):
                pool.settle()

    def single_step(self, place: Place, state: int) -> Step:
        explorer, stack, request = self.explorer, place.stack, place.request
        if request[0] is DONE:
            calls = [Edge((ENTER, None, (name, *request[1])), -1, 0, (), 0, own) for name, own in self.results]
            return Step(calls, [1] * len(calls), len(calls), 0, lambda _: ())
        try:
            if explorer.pools.are_about and request[0].kind == "choice" and explorer.is_players_own(request[1]):
                self._settle_pools(place, state)
            frame = explorer.summary(request, state, stack.depth, "step")
        except Open:
            stack.places.pop(request, None)
            return Step([Edge(request, -1, 0, (), 0)], [1], 1, 0, lambda _: ())
        except Ask as ask:
            return self._split(ask, place, state)
        step: Step = frame.edges or self._step_of(frame)
        if frame.has_pools:
            step = self._with_own_tags(step, frame, place, state)
        return self._minding_factors(step, frame, place, state) if self.pending else step

    def _step_of(self, frame: Frame) -> Step:
        unflagged, inner = ~self.explorer.packing.flags, frame.start.inner_fuel
        hidden = self.explorer.packing.hidden  # no position holds any, and so the numbers stay short
        is_plain = all(end.parent is frame.start for end in frame.ends)
        edges = [
            Edge(it.result, it.keep | hidden, it.put & unflagged, it.sums, inner + end.fuel if is_plain else frame.fuel)
            for it, end in zip(frame.effects, frame.ends, strict=True)
        ]
        path = partial(path_to, frame.start) if frame.decision else lambda at: path_to(frame.ends[at])
        known = path if self.explorer.packing.mode != "relevant" else None
        reads, total = self.explorer.packing.bits(frame.reads) & ~hidden, len(edges) if frame.decision else frame.total
        frame.edges = step = Step(edges, frame.weights, total, reads, known, frame.decision, None, frame.decisions)
        return step

    def _with_own_tags(self, step: Step, frame: Frame, place: Place, state: int) -> Step:
        pools, edges = self.explorer.pools, []
        passed, taken = (
            self.explorer.passed_to(frame, read_only=True),
            pools.tags((place.stack.callers, place.request), state),
        )
        for edge in step.edges:
            request, put = pools.replaced(edge.request, edge.put, retagging(passed, taken))
            edges.append(Edge(request, edge.keep, put, edge.sums, edge.fuel))
        return replace(step, edges=edges, reads=step.reads | self._pool_bits())

    def _split(self, ask: Ask, place: Place, state: int) -> Step:
        pools, bits, edges = self.explorer.pools, self._pool_bits(), []
        pieces = pools.pieces(ask.pool, ask.question)
        for piece in pieces.values:
            held = place.stack.callers, place.request
            (callers, request), after = pools.replaced(held, state, narrowing(ask.pool, ask.settles, piece))
            root = self.root if place.stack.number < 0 else self.results[place.stack.number][1]
            edges.append(Edge(request, ~bits, after & bits, (), 0, root.within(callers)))
        return Step(edges, pieces.weights, pieces.total, bits, pieces.path)

    def _pool_bits(self) -> int:
        return sum(cell.bits for cell in self.explorer.packing.with_pools)

    def _minding_factors(self, step: Step, frame: Frame, place: Place, state: int) -> Step:
        """A factor is drawn from when a step first touches it. Till then, the state holds a sample of it."""
        touch = step.touch = step.touch or touch_of(frame, self.explorer.packing)
        minded = 0
        for factor, bit in self.pending.items():
            if factor.is_touched(touch):
                if state & bit:
                    if factor not in self._draws:
                        self._draws[factor] = list(factor.draws())
                    edges = [
                        Edge(place.request, ~(factor.mask | bit), put, sums, 0) for put, sums in self._draws[factor]
                    ]
                    return Step(edges, list(factor.weights.values()), factor.total, bit)
                minded |= bit
        return replace(step, reads=step.reads | minded, path=None) if minded else step


def _not_known(reads: int) -> Step:
    return Step([Edge((DONE, SLACK, ()), -1, 0, (), 0)], [1], 1, reads, lambda _: ())


def _chosen(step: Step, option: int | Behaviour | None, reads: int) -> Step:
    if not isinstance(option, int):
        return _not_known(step.reads | reads)
    path = step.path and (lambda _: step.path(option))
    return Step([step.edges[option]], [1], 1, step.reads | reads, path)
