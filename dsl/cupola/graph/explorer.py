"""Runs a call down every branch. Equal states merge, and the call is summed up once for what it reads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from math import gcd
from typing import Any, Literal, get_args

from cupola.backend.python.machine import Function, Machine
from cupola.diagnostics import limits
from cupola.graph import answers
from cupola.graph.budget import Budget
from cupola.graph.closing import bound_fuel, seal_traps, summarise, weigh
from cupola.graph.forks import fork
from cupola.graph.frames import SLACK, Found, Frame, Node, Stop, path_between, path_to
from cupola.graph.horizon import Horizon
from cupola.graph.memo import Memo
from cupola.graph.packing import Packing, Stale, Unknown, with_sums
from cupola.graph.parts import Parts
from cupola.graph.pools import Ask, Pools, narrowing, retagging
from cupola.graph.shortest import find_shortest
from cupola.runtime.bounds import Undecided
from cupola.runtime.decisions import Decision
from cupola.runtime.passes import Pass
from cupola.runtime.requests import DONE, Request, Site

# A root keeps only its results, a step stops at the next requests, and a large call is summed up whatever its size.
Reach = Literal["call", "root", "step", "large"]
_SPLIT = Site("loop")  # its operand is what was asked of a pool; its locals are the part to run again


class Open(Exception):
    """A call holds a player's choice, or too many states, so it is not summed up. Its caller has to go inside."""

    def __init__(self, is_for_choice: bool) -> None:
        self.is_for_choice = is_for_choice


class Explorer:
    """For odds, the first failure is raised as Found, and ends have weights. When `searching`, a failure is one more
    Stop, and ends have their fewest dice."""

    def __init__(
        self,
        machine: Machine,
        packing: Packing,
        budget: Budget,
        passes: frozenset[Pass],
        horizon: Horizon,
        searching: bool = False,
    ) -> None:
        self.code = machine.code
        self.packing = packing
        self.budget = budget
        self.tuning = budget.tuning
        self.passes = passes
        self.searching = searching
        self.parts = Parts(machine, packing, budget, "summaries" in passes)
        self.pools = Pools(packing, budget.tails, budget.afford)
        self.horizon = horizon
        self.is_players_own: Callable[[Decision], bool] = lambda decision: False  # any other is left to chance
        self.counts_decisions = False
        self.are_pools_lazy = "lazy-pools" in passes
        self.opens_large_calls = False
        self.opened: dict[Request, bool] = {}  # whether each is so for a choice
        self.rolls: dict[Any, answers.Answers] = {}
        self.summaries: dict[Reach, dict[Request, Memo[Frame]]] = {reach: {} for reach in get_args(Reach)}
        self.open: dict[tuple[Request, int], Frame] = {}
        self.stack: list[Frame] = []
        budget.packing, budget.requests = packing, self.requests

    def requests(self) -> Iterator[Request]:
        for frame in self.stack:
            yield from (node.request for node in islice(frame.nodes.values(), 0, None, 1 + len(frame.nodes) // 20_000))

    def forget(self, stale: Stale) -> None:
        self.abandon(0)
        if stale.flags == -1:
            self.parts.known.clear()
        self.parts.forget(stale.flags)
        for memos in self.summaries.values():
            for memo in memos.values():
                memo.keep_only(lambda frame: stale.flags != -1 and not frame.reads & stale.flags)

    def abandon(self, number: int) -> None:
        for frame in self.stack[number:]:
            self.open.pop((frame.start.request, frame.entry), None)
        del self.stack[number:]

    def summary(self, request: Request, state: int, depth: int, reach: Reach = "call") -> Frame:
        """How a script goes on from a request that is not DONE. The frame is still open if this is inside it."""
        memo = self.summaries[reach].get(request)
        if memo and (frame := memo.find(state)) and depth + frame.height <= limits.CALL_DEPTH:
            return frame
        state &= ~self.packing.flags
        if reach == "call" and (frame := self.open.get((request, state))):
            return frame
        number = len(self.stack)
        try:
            return self.work_out(request, state, depth, reach)
        except Unknown as unknown:
            self.abandon(number)
            frame = fork(unknown, state, self.packing, lambda tried: self.summary(request, tried, depth, reach))
            self.file(frame, reach)
            return frame
        except Open as opening:
            self.abandon(number)
            if reach == "call":
                self.opened[request] = opening.is_for_choice
            raise
        except (Ask, Found):
            self.abandon(number)
            raise

    def work_out(self, request: Request, state: int, depth: int, reach: Reach) -> Frame:
        frame = Frame(request, state, depth, len(self.stack), self.tuning.first_look)
        frame.is_root, frame.is_one_step = reach == "root", reach == "step"
        frame.may_be_large = reach != "call"
        if frame.is_one_step:
            frame.nodes = {(request, -1): frame.start}  # so that a step which comes back to it has an end
        else:
            self.open[request, state] = frame
        self.stack.append(frame)
        self.explore(frame)
        if frame.low == frame.number and (frame.waiting or self.searching):
            is_growing = True
            while is_growing and frame.low == frame.number:
                is_growing = self.resume_waiting(frame) or (
                    frame.low == frame.number and seal_traps(self.stack[frame.number :], self.searching)
                )
        if frame.low == frame.number:
            self.close(self.stack[frame.number :], reach)
        return frame

    def explore(self, frame: Frame) -> None:
        near = self.horizon.near
        while frame.queue:
            if frame.runs > frame.next_look:
                self.look_at(frame)
            generation, frame.queue = frame.queue, []
            for node in generation:
                site = node.request[0]
                if site.span:
                    self.budget.site = site
                if frame.is_root:
                    frame.reads = self.packing.flags
                if node.rolls > near and self.horizon.cuts(site, node.rolls):
                    self.follow(frame, node, answers.ONE_ANSWER, _slack, ())
                elif site.kind == "call":
                    self.follow_call(frame, node)
                elif site is _SPLIT:
                    self.follow_split(frame, node)
                else:
                    self.follow(frame, node, self.answers_to(frame, node), self.code[site.resume], node.request[2])

    def look_at(self, frame: Frame) -> None:
        """A frame has grown."""
        frame.next_look = frame.runs * 2
        may_open = self.opens_large_calls and not (frame.may_be_large or any(each.waiting for each in self.stack))
        if may_open and len({node.state for node in frame.nodes.values()}) > self.tuning.most_states_summed_up:
            raise Open(is_for_choice=False)
        if frame.runs > self.tuning.runs_worth_letting_go:
            frame.next_look = self.tuning.runs_worth_letting_go
            if "letting-go" in self.passes and not (self.searching or frame.waiting or frame.is_one_step):
                self.let_go(frame)

    def let_go(self, frame: Frame) -> None:
        """Where no loop can lead back, the states so far are replaced by the chances of those they led to."""
        if any(node.request[0].may_recur or node.request[0] is _SPLIT for node in frame.queue):
            return
        ends = frame.ends
        frame.ends = [*ends, *frame.queue]
        weights, total = weigh([frame], self.budget)[frame]
        frame.ends = [end for end in weights if end.request[0] is DONE]
        common = gcd(total, *weights.values())
        for node in frame.nodes.values():
            node.targets, node.fuel, node.inner_fuel = (), 0, 0
        shares = [weight // common for weight in weights.values()]
        frame.start = Node(
            frame.start.request, frame.entry, None, 0, 0, 0, None, list(weights), shares, total // common
        )
        frame.nodes = {(frame.start.request, -1): frame.start} | {(node.request, node.state): node for node in weights}
        frame.arrivals = {}
        self.budget.release(frame.runs)
        frame.runs = 0

    def answers_to(self, frame: Frame, node: Node) -> answers.Answers:
        site, operand, live = node.request
        if site.kind == "loop":
            return answers.ONE_ANSWER
        if site.kind == "roll":
            if operand not in self.rolls:
                self.rolls[operand] = answers.totals(operand, self.budget.tails, self.budget.afford)
            return self.rolls[operand]
        if site.kind == "choice":
            frame.decides = self.counts_decisions
            if len(operand.options) > 1 and self.is_players_own(operand):
                if not frame.is_one_step:
                    raise Open(is_for_choice=True)
                frame.decision = operand
            return answers.options(operand)
        if self.are_pools_lazy and self.pools.has_more_lists_than(node.request, self.tuning.few_rolls):
            return self.pools.unsettled(node.request, self.pools.tags(live, node.state) | self.passed_to(frame))
        return self.pools.listed(node.request)

    def follow(self, frame: Frame, node: Node, found: answers.Answers, part: Function, live: tuple[Any, ...]) -> None:
        node.answers, node.weights, node.total = found, found.weights, found.total
        state, rolled = node.state, node.rolls + (found.total > 1)
        node.targets = [
            self.arrive(frame, node, edge, rolled, part, state, (value, *live))
            for edge, value in enumerate(found.values)
        ]

    def follow_call(self, frame: Frame, node: Node) -> None:
        site, inner, live = node.request
        state, part, depth = node.state, self.code[site.resume], frame.depth + site.deeper
        if inner[0] is DONE:
            node.answers, node.weights, node.total = answers.ONE_ANSWER, answers.ONE_ANSWER.weights, 1
            node.targets = [self.arrive(frame, node, 0, node.rolls, part, state, (inner[1], *live))]
            return
        if self.opened and inner in self.opened and (self.opened[inner] or self.opens_large_calls):
            raise Open(self.opened[inner])
        if depth > self.horizon.near and self.horizon.cuts_calls(depth):
            self.follow(frame, node, answers.ONE_ANSWER, _slack, ())
            return
        try:
            node.answers = callee = self.summary(inner, state, depth)
        except Found as found:
            found.after(path_to(node))
            raise
        except Ask as ask:
            node.answers, node.weights, node.total = answers.ONE_ANSWER, [1], 1
            node.targets = [self.split(frame, node, 0, ask, _again, state, (node.request,))]
            return
        if callee.number >= 0:
            self.require_no_pools(node.request, state)
            frame.low = min(frame.low, callee.low)
            frame.waiting.append(node)
            node.targets = []
            return
        frame.reads |= callee.reads & ~state
        if callee.decisions:
            frame.decides = True
        frame.height = max(frame.height, site.deeper + callee.height)
        node.weights, node.total = callee.weights, callee.total
        targets: list[Node] = []
        node.targets, node.inner_fuel, unflagged, has_pools = targets, callee.fuel, ~frame.reads, callee.has_pools
        arrivals = frame.arrivals.get((site, live))
        if arrivals is None:
            arrivals = frame.arrivals[site, live] = {}
        for effect in callee.effects:
            result, after = effect.result, (state & effect.keep | effect.put) & unflagged
            if effect.sums:
                after = with_sums(after, effect.sums)
            if has_pools:
                taken = self.pools.tags(node.request, state) | self.passed_to(frame)
                swap = retagging(self.passed_to(callee, read_only=True), taken)
                result, after = self.pools.replaced(result, after, swap, effect.keep)
            key = after if result is None else (result, after)
            target = arrivals.get(key)
            if target is None:
                edge = len(targets)
                rolled = node.rolls + callee.ends[edge].rolls
                resume = _stop if type(result) is Stop else part
                arrivals[key] = target = self.arrive(frame, node, edge, rolled, resume, after, (result, *live))
            targets.append(target)

    # Pools

    def passed_to(self, frame: Frame, read_only: bool = False) -> set[int]:
        """The tags of the pools that a call was given."""
        return self.pools.tags(
            frame.start.request, frame.entry & self.packing.bits(frame.reads) if read_only else frame.entry
        )

    def split(
        self, frame: Frame, parent: Node, edge: int, ask: Ask, part: Function, state: int, arguments: Any
    ) -> Node:
        """Only the call that rolled a pool knows everywhere that it is kept, so any other passes the question on."""
        if ask.pool.tag in self.passed_to(frame):
            if frame.waiting or frame.low != frame.number:
                self.require_no_pools(frame.start.request, frame.entry)
            raise ask
        request = _SPLIT, (ask.pool, ask.question, ask.settles), (part, arguments)
        if (node := frame.nodes.get((request, state))) is None:
            node = frame.nodes[request, state] = Node(request, state, parent, edge, parent.rolls)
            frame.queue.append(node)
        return node

    def follow_split(self, frame: Frame, node: Node) -> None:
        _, (pool, question, settles), (part, arguments) = node.request
        node.answers = pieces = self.pools.pieces(pool, question)
        node.weights, node.total = pieces.weights, pieces.total
        narrowed = (
            self.pools.replaced(arguments, node.state, narrowing(pool, settles, each)) for each in pieces.values
        )
        node.targets = [
            self.arrive(frame, node, edge, node.rolls + 1, part, state, given)
            for edge, (given, state) in enumerate(narrowed)
        ]

    def require_no_pools(self, values: Any, state: int) -> None:
        """Calls that come back to one another cannot say which of them rolled a pool."""
        if self.pools.tags(values, state):
            self.are_pools_lazy = False
            raise Stale

    # Recursion

    def resume_waiting(self, first: Frame) -> bool:
        """Carry on after each call that came back to an open one, with the ends found since. False if none."""
        resumed = False
        for frame in self.stack[first.number :]:
            for node in list(frame.waiting):
                (site, _, live), callee, targets = node.request, node.answers, node.targets
                assert isinstance(callee, Frame) and isinstance(targets, list)
                for edge in range(len(targets), len(callee.ends)):
                    end, resumed = callee.ends[edge], True
                    result, rolled = end.request[1], node.rolls + end.rolls
                    after, part = end.state | node.state & self.packing.flags, self.code[site.resume]
                    self.require_no_pools(result, after)
                    if type(result) is Stop:
                        part, after = _stop, frame.entry
                    elif rolled > self.horizon.near and self.horizon.cuts(site, rolled, is_recursion=True):
                        part, after = _slack, frame.entry
                    with self.under(first, frame):
                        targets.append(self.arrive(frame, node, edge, rolled, part, after, (result, *live)))
            with self.under(first, frame):
                self.explore(frame)
            first.low = min(first.low, frame.low)
        return resumed

    @contextmanager
    def under(self, first: Frame, frame: Frame) -> Iterator[None]:
        """A failure in `frame`, while `first` is the call being worked out, needs the answers between them."""
        try:
            yield
        except Found as found:
            found.after(path_between(self.stack[first.number :], frame))
            raise

    # One outcome, and the end of a call

    def arrive(
        self, frame: Frame, parent: Node, edge: int, rolled: int, part: Function, state: int, arguments: tuple[Any, ...]
    ) -> Node:
        """Run on from one outcome to the next request, and give the node there."""
        budget = self.budget
        budget.spent += 1
        frame.runs += 1
        if budget.spent > budget.next_look:
            budget.look()
        try:
            # At the entry, the frame itself is what is remembered.
            parts = self.parts
            if state == frame.entry or parts.read_everything.get(part) == self.packing.flags:
                request, after, reads, fuel, height = parts.run(part, state, frame.depth, arguments)
            else:
                request, after, reads, fuel, height = parts.recall(part, state, frame.depth, arguments)
        except Ask as ask:
            return self.split(frame, parent, edge, ask, part, state, arguments)
        if reads:
            frame.reads |= reads & ~state
        if height > frame.height:
            frame.height = height
        if type(request) is not tuple:
            if type(request) is Undecided:
                budget.tails.note(request.short_by)
                request = _slack()
            elif self.searching:
                request = DONE, Stop(failure=request), ()
            else:
                raise Found(request, path_to(parent, edge))
        is_end = request[0] is DONE or frame.is_one_step
        if is_end and (frame.is_root or type(request[1]) is Stop):
            after = frame.entry
        key = request, after & ~frame.reads
        node = frame.nodes.get(key)
        if node is None:
            node = frame.nodes[key] = Node(request, key[1], parent, edge, rolled, fuel)
            (frame.ends if is_end else frame.queue).append(node)
        elif fuel > node.fuel:
            node.fuel = fuel
        return node

    def close(self, frames: list[Frame], reach: Reach) -> None:
        first, reads = frames[0], 0
        for frame in frames:
            reads |= frame.reads
        is_recursive = bool(first.waiting) or len(frames) > 1
        if self.searching:
            find_shortest(frames)
            bound_fuel(frames)
        weighed = {frame: ({}, 1) for frame in frames} if self.searching else weigh(frames, self.budget)
        if first.decision:
            first.ends, weighed = list(first.start.targets), {first: ({}, 1)}
        for frame, (weights, total) in weighed.items():
            frame.reads, frame.number = reads, -1
            frame.ends = frame.ends if is_recursive or not weights else [end for end in frame.ends if end in weights]
            summarise(frame, weights, total, self.packing, keeps_ends=is_recursive or bool(frame.decision))
            frame.has_pools = self.pools.are_about and any(
                self.pools.tags(each.result, each.put) for each in frame.effects
            )
        self.abandon(len(self.stack) - len(frames))
        for frame in frames:
            self.file(frame, reach if frame is first else "call")
            self.budget.release(frame.runs)
            for node in frame.nodes.values():
                node.targets = ()
            frame.nodes, frame.arrivals, frame.waiting = {}, {}, []

    def file(self, frame: Frame, reach: Reach) -> None:
        if reach != "root" and "summaries" in self.passes:
            memo = self.summaries[reach].setdefault(frame.start.request, Memo())
            memo.file(frame.entry, self.packing.bits(frame.reads), frame, self.tuning.most_masks)


def _stop(state: Any, depth: int, stop: Stop, *_: Any) -> Request:
    return DONE, stop, ()


def _slack(*_: Any) -> Request:
    return DONE, SLACK, ()


def _again(state: Any, depth: int, request: Request) -> Request:
    return request
