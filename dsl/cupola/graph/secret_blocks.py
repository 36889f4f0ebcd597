"""A `secretly` block as one step of a tree.

A player learns nothing in the block but their own answers. So all that they can do is a list of answers, a *plan*,
and the block is a matrix game of plan against plan.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import TYPE_CHECKING, Any, NoReturn

from msgspec import Struct

from cupola.check.model import Player
from cupola.diagnostics import Diagnostic, limits
from cupola.graph.budget import TooManyStates
from cupola.graph.frames import Found, Stop
from cupola.graph.markov import NeverEnds, Number, absorb, mean_totals, row_of
from cupola.graph.packing import with_sums
from cupola.graph.places import Place
from cupola.graph.steps import Edge, Step
from cupola.runtime.decisions import Decision
from cupola.runtime.requests import DONE
from cupola.runtime.secrets import is_asked_alike, leak

if TYPE_CHECKING:
    from cupola.graph.tree import Tree

_FEW_PLANS = 1_000

Answers = tuple[int, ...]  # a player's own so far, at the decisions with more than one option
Behaviour = dict[tuple[Player, Answers], Sequence[Number]]  # the chance of each option, wherever a mix leads


class InformationSet(Struct, eq=False):
    """All that a player knows. Answers that come to the same, whatever the others do, share one: the shortest."""

    answers: Answers
    decision: Decision | None = None  # None once the plan is complete
    after: list[InformationSet] = []  # each option


class Cell(Struct):
    """How the block ends under one plan of each player's."""

    chances: dict[int, Number] = {}  # by the place of an edge
    decisions: Number = 0  # on average


class NormalForm(Struct, eq=False):
    """Of those who play best, and have a decision in the block."""

    first: dict[Player, InformationSet]
    plans: dict[Player, list[Answers]]  # the shortest first, and then in the order of the options
    cells: dict[tuple[Answers, ...], Cell]


class _Node(Struct, eq=False):
    place: Place
    state: int
    keep: int  # the bits that are as the block began
    parent: _Node | None
    edge: int
    fuel: int
    is_end: bool
    step: Any = None  # with `targets`, once it has been opened
    targets: list[_Node] = []
    onward: Any = None


class _Vertex(Struct, eq=False):
    node: _Node
    targets: list[_Vertex] = []
    weights: Sequence[int] = ()
    total: int = 0
    waits: int = 0


class SecretBlock:
    """The positions inside one are its own, since what is best there depends on how it began."""

    def __init__(self, tree: Tree, place: Place, state: int) -> None:
        self.tree = tree
        self.budget = tree.budget
        self.span = place.request[0].span
        self.players = [each for each in self.budget.world.cast.players.values() if each.plays_best]
        self.start = _Node(place, state, -1, None, 0, 0, False)
        self.nodes: dict[tuple[Place, int, int], _Node] = {}
        self.ends: dict[_Node, int] = {}
        self.reads = 0
        self.most = max(self.budget.most, limits.STATES) * limits.SECRET_COMBINATIONS // limits.STATES

    def undecided(self) -> Step:
        """Its edges are all the ways in which it can end."""
        for most in (_FEW_PLANS, self.most):  # a sketch takes as long as the plans' sum, and not their product
            counts = {each: len(self._information_sets(each, most, is_sketch=True)[1]) for each in self.players}
            self._require_few(counts, most)
            if max(counts.values()) <= most:
                break
        form = NormalForm({}, {}, {})
        known: dict[tuple[Player, Answers], InformationSet] = {}
        for player in self.players:
            sets, plans = self._information_sets(player, self.most, is_sketch=False)
            if sets[0].decision:
                form.first[player], form.plans[player] = sets[0], plans
                known |= {(player, each.answers): each for each in sets}
        self._require_few({player: len(plans) for player, plans in form.plans.items()}, self.most)
        if not all(form.plans.values()):
            return self._step_to(Cell({self._end_number(self._endless()): 1}))

        def options(player: Player, own: Answers) -> Iterable[tuple[int, Number]]:
            return [(at, 1) for at in range(len(known[player, own].after)) if (player, (*own, at)) in known]

        form.cells = self._played(list(form.first), options)
        self._spread_stops(form)
        if len(form.cells) == 1 and not form.first:
            return self._step_to(form.cells[()])
        step = self._step_to(Cell(dict.fromkeys(self.ends.values(), Fraction(1, len(self.ends)))))
        step.secret = form
        return step

    def decided(self, behaviour: Behaviour) -> Step:
        def options(player: Player, own: Answers) -> Iterable[tuple[int, Number]]:
            return [(at, chance) for at, chance in enumerate(behaviour[player, own]) if chance]

        return self._step_to(added_up((cell, 1) for cell in self._played(self.players, options).values()))

    def _step_to(self, cell: Cell) -> Step:
        self.budget.release(len(self.nodes))
        ends = list(self.ends)
        edges = [Edge(it.place.request, it.keep, it.state & ~it.keep, (), it.fuel, it.place.stack) for it in ends]
        is_known = self.tree.explorer.packing.mode != "relevant"
        return narrowed(Step(edges, (), 0, self.reads, (lambda at: _path_to(ends[at])) if is_known else None), cell)

    # The positions

    def _opened(self, node: _Node) -> _Node:
        if node.step or node.is_end:
            return node
        try:
            node.step = step = self.tree.single_step(node.place, node.state)
        except Found as found:
            found.path = found.path if node.parent is None or node.parent.step.path else None
            found.after(_path_to(node) if found.path is not None else [])
            raise
        self.reads |= step.reads & node.keep
        for at, edge in enumerate(step.edges):
            state, keep = node.state & edge.keep | edge.put, node.keep & edge.keep
            for cell, _ in edge.sums:
                self.reads, keep = self.reads | cell.bits & keep, keep & cell.others
            place, state = self.tree.place(edge.stack or node.place.stack, edge.request), with_sums(state, edge.sums)
            if (target := self.nodes.get((place, state, keep))) is None:
                is_end = place.request[0] is DONE or place.request[0].secret == "closes"
                target = self.nodes[place, state, keep] = _Node(place, state, keep, node, at, 0, is_end)
                self.budget.afford(1)
            target.fuel = max(target.fuel, node.fuel + edge.fuel)
            node.targets.append(target)
        return node

    def _decision(self, node: _Node) -> Decision | None:
        return None if node.is_end else self._opened(node).step.decision

    def _onward(self, node: _Node) -> tuple[dict[_Node, Number], Number]:
        """The chance of each choice or end that comes next, and the mean number of decisions on the way."""
        if node.onward is None:
            last, decisions, passed = node, 0, set()
            while not (last.is_end or self._decision(last) or len(last.targets) > 1 or last in passed):
                passed.add(last)
                last, decisions = last.targets[0], decisions + last.step.decisions
            chances, more = ({last: 1}, 0) if last.is_end or last.step.decision else self._by_chance(last)
            node.onward = chances, decisions + more
        return node.onward  # type: ignore[no-any-return]

    def _by_chance(self, first: _Node) -> tuple[dict[_Node, Number], Number]:
        """Where a tactic draws its lot, or somebody plays at random."""
        vertices = {first: _Vertex(first)}
        found = [vertices[first]]
        for vertex in (each for each in found if not (each.node.is_end or self._decision(each.node))):
            found += (vertices.setdefault(to, _Vertex(to)) for to in vertex.node.targets if to not in vertices)
            vertex.targets = [vertices[to] for to in vertex.node.targets]
            vertex.weights, vertex.total = vertex.node.step.weights, vertex.node.step.total
        rows = {each: row_of(each) for each in found if each.total}
        totals, rewards = {each: each.total for each in rows}, {each: each.node.step.decisions for each in rows}
        try:
            ends = absorb(found[0], self.budget)
        except NeverEnds:
            return {self._endless(): 1}, 0
        decisions = mean_totals(rows, totals, lambda _: 0, self.budget, rewards)[found[0]]
        return {end.node: Fraction(weight, ends.total) for end, weight in ends.weights.items() if weight}, decisions

    def _endless(self) -> _Node:
        place = self.tree.place(self.start.place.stack, (DONE, Stop(self.span), ()))
        return _Node(place, self.start.state, -1, None, 0, 0, True)

    def _end_number(self, end: _Node) -> int:
        return self.ends.setdefault(end, len(self.ends))

    # The plans

    def _information_sets(
        self, player: Player, most: int, is_sketch: bool
    ) -> tuple[list[InformationSet], list[Answers]]:
        """With the plans, or just over `most` of them. In a sketch nobody else has a say, so it may find too few.

        A set stands for a tuple of nodes, one for each thing that the others may have done. Two tuples can be compared
        only if the others have done nothing since, which is what an `epoch` tells.
        """
        found: list[tuple[InformationSet, object, tuple[_Node, ...]]] = [(InformationSet(()), None, (self.start,))]
        sets: dict[tuple[object, tuple[_Node, ...]], InformationSet] = {}
        plans: list[Answers] = []
        for known, epoch, before in found:
            nodes = self._next_asked(player, before, is_sketch)
            if nodes != before:
                epoch = known
                sets[epoch, nodes] = known
            asked = [self._decision(each) for each in nodes if each.place.request[0] is not DONE]
            for other in asked[1:]:
                if not is_asked_alike(asked[0], other):
                    raise leak(asked[0], other, self.budget.world)
            known.decision = asked[0] if asked else None
            for at in range(len(known.decision.options)) if known.decision else ():
                after = tuple([each if each.is_end else self._settled(each.targets[at]) for each in nodes])
                if (epoch, after) not in sets:
                    sets[epoch, after] = InformationSet((*known.answers, at))
                    found.append((sets[epoch, after], epoch, after))
                known.after.append(sets[epoch, after])
            plans += [] if known.decision else [known.answers]
            if len(plans) > most:
                break
            if len(found) > 2 * self.most or len(known.answers) > limits.SECRET_DECISIONS:
                self._refuse(f"`{player.name}` has too many ways to decide, or no end of them")
        return [each for each, *_ in found], plans

    def _settled(self, node: _Node) -> _Node:
        chances = self._onward(node)[0]
        return next(iter(chances)) if len(chances) == 1 else node

    def _next_asked(self, player: Player, nodes: tuple[_Node, ...], is_sketch: bool) -> tuple[_Node, ...]:
        """The player's next choices and the ends, however the others decide."""

        def is_there(node: _Node) -> bool:
            decision = self._decision(node)
            return node.is_end or (decision is not None and decision.player is player)

        if all(map(is_there, nodes)):
            return nodes
        found, seen = list(dict.fromkeys(nodes)), set(nodes)
        for node in (each for each in found if not is_there(each)):
            onward = node.targets if node.step.decision else list(self._onward(node)[0])
            for target in onward[: 1 if is_sketch else None]:
                if target not in seen:
                    seen.add(target)
                    found.append(target)
        return tuple(filter(is_there, found))

    def _played(
        self, players: list[Player], options: Callable[[Player, Answers], Iterable[tuple[int, Number]]]
    ) -> dict[tuple[Answers, ...], Cell]:
        """Follows the options that are given, each with its chance, and sorts the ends by the players' answers."""
        cells: dict[tuple[Answers, ...], Cell] = {}
        layer: dict[tuple[_Node, tuple[Answers, ...]], tuple[Number, Number]]  # a chance, and its share of decisions
        layer = {(self.start, ((),) * len(players)): (1, 0)}
        while layer:
            last, layer = layer, {}
            self.budget.work(4 * len(last))
            for (node, answers), (chance, before) in last.items():
                chances, more = self._onward(node)
                for to, share in chances.items():
                    reached, decisions = chance * share, (before + chance * more) * share
                    if to.is_end:
                        cell, number = cells.get(answers) or cells.setdefault(answers, Cell()), self._end_number(to)
                        cell.chances[number] = cell.chances.get(number, 0) + reached
                        cell.decisions += decisions
                        continue
                    whose = players.index(player := to.step.decision.player)
                    for at, part in options(player, answers[whose]):
                        key = to.targets[at], (*answers[:whose], (*answers[whose], at), *answers[whose + 1 :])
                        so_far = layer.get(key, (0, 0))
                        layer[key] = so_far[0] + reached * part, so_far[1] + (decisions + reached) * part
        return cells

    def _spread_stops(self, form: NormalForm) -> None:
        """A play that stops in the middle of the block does so under every plan that begins as it did."""
        stops = {at for end, at in self.ends.items() if end.place.request[0] is DONE}
        for begun in [key for key, cell in form.cells.items() if not stops.isdisjoint(cell.chances)] if stops else ():
            keys: list[tuple[Answers, ...]] = [()]
            for own, plans in zip(begun, form.plans.values(), strict=True):
                keys = [(*key, plan) for key in keys for plan in plans if plan[: len(own)] == own]
            cell = form.cells.pop(begun)
            form.cells |= {key: added_up([(cell, 1), (form.cells.get(key, Cell()), 1)]) for key in keys}

    def _require_few(self, plans: dict[Player, int], counted_to: int) -> None:
        if prod(plans.values()) > self.most:
            told = {it: f"{n:,}" if n <= counted_to else f"over {counted_to:,}" for it, n in plans.items() if n > 1}
            self._refuse(" against ".join(f"{count} for `{player.name}`" for player, count in told.items()))

    def _refuse(self, cause: str) -> NoReturn:
        summary = f"this is past the limit of {self.most:,} combinations of secret decisions: {cause}"
        fix = "narrow the options, as with `may:`; raise `--max-states`; or estimate it with `cupola simulate`"
        raise TooManyStates([Diagnostic("too-many-states", self.span, summary, fix)])


def added_up(cells: Iterable[tuple[Cell, Number]]) -> Cell:
    """Each with its chance."""
    whole = Cell()
    for cell, share in cells:
        whole.decisions += cell.decisions * share
        for at, chance in cell.chances.items():
            whole.chances[at] = whole.chances.get(at, 0) + chance * share
    return whole


def narrowed(step: Step, cell: Cell) -> Step:
    """To the edges that the cell has, with its chances."""
    kept, total, path = list(cell.chances), lcm(*(each.denominator for each in cell.chances.values())), step.path
    weights = [each.numerator * (total // each.denominator) for each in cell.chances.values()]
    edges = [step.edges[at] for at in kept]
    return Step(edges, weights, total, step.reads, path and (lambda at: path(kept[at])), decisions=cell.decisions)


def _path_to(node: _Node) -> list[Any]:
    path: list[Any] = []
    while node.parent:
        path[:0], node = node.parent.step.path(node.edge), node.parent
    return path
