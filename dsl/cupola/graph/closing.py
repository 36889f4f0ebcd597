"""Sums up calls whose states have all been found. Calls that come back to one another are closed together."""

from fractions import Fraction
from math import gcd, lcm
from operator import attrgetter

from cupola.diagnostics import Diagnostic
from cupola.graph import linear
from cupola.graph.answers import ONE_ANSWER
from cupola.graph.budget import Budget
from cupola.graph.frames import Effect, Frame, Node, Stop
from cupola.graph.markov import NeverEnds, absorb, cannot_reach, in_layers, mean_totals, row_of, trapped
from cupola.graph.packing import Packing
from cupola.runtime.failure import Failure
from cupola.runtime.requests import DONE

Weighed = dict[Frame, tuple[dict[Node, int], int]]  # the weight of each end, and their total
_FUEL, _INNER_FUEL, _ROLLS = attrgetter("fuel"), attrgetter("inner_fuel"), attrgetter("rolls")


def seal_traps(frames: list[Frame], searching: bool = False) -> bool:
    """Gives each state from which a call can never end a Stop to end in. False if there is none.

    A call that waits on a trapped one is not to blame, so it goes last: the Stop may yet reach it.
    """
    traps = {frame: found for frame in frames if (found := trapped(frame.nodes.values(), frame.ends))}
    blamed = {frame: [node for node in nodes if node.targets] for frame, nodes in traps.items()}
    for frame, nodes in (blamed if any(blamed.values()) else traps).items():
        looping = [node for node in nodes if node.request[0].may_recur] or nodes
        if looping:
            first = min(looping, key=_ROLLS)
            end = Node((DONE, Stop(first.request[0].span), ()), first.state, first.parent, first.edge, first.rolls)
            frame.nodes[end.request, end.state] = end
            frame.ends.append(end)
            first.targets, first.weights, first.total = [end], [1], 1
            first.answers = ONE_ANSWER if searching else first.answers  # a search finds its paths afresh
            if first in frame.waiting:
                frame.waiting.remove(first)
    return bool(traps)


def weigh(frames: list[Frame], budget: Budget) -> Weighed:
    """Also adds to each frame's `fuel`, which is a bound on its operations, and to its `decisions`."""
    if not any(frame.decides for frame in frames):
        return _weigh(frames, budget)
    first = frames[0]
    if first.is_one_step:
        first.decisions = _asked_at(first.start)
        return _weigh(frames, budget)
    # Weighing rewrites the edges of loops, and only then are the chances of a recursion known.
    nodes = [node for frame in frames for node in frame.nodes.values()]
    rows = {node: row_of(node) for node in nodes if node.total}
    totals = {node: node.total for node in rows}
    weighed = _weigh(frames, budget)
    for node in (node for frame in frames for node in frame.waiting):
        assert isinstance(node.answers, Frame)
        weights, totals[node] = weighed[node.answers]
        row = rows[node] = {node.answers.start: totals[node]}
        for end, resumed in zip(node.answers.ends, node.targets, strict=True):
            row[resumed] = row.get(resumed, 0) + weights[end]
    for node in (node for frame in frames for node in _endless_in(frame, rows)):
        del rows[node]
    means = mean_totals(rows, totals, lambda _: 0, budget, {node: _asked_at(node) for node in rows})
    for frame in frames:
        frame.decisions += means.get(frame.start, 0)
    return weighed


def _endless_in(frame: Frame, rows: dict[Node, dict[Node, int]]) -> list[Node]:
    nodes = frame.nodes.values()
    return cannot_reach(nodes, (node for node in nodes if node not in rows), lambda node: rows.get(node, ()))


def _asked_at(node: Node) -> Fraction | int:
    """A call that is still open counts by way of its own nodes, and a start that was let go has been counted."""
    if isinstance(node.answers, Frame):
        return node.answers.decisions if node.answers.number < 0 else 0
    return int(node.request[0].kind == "choice" and node.answers is not None)


def _weigh(frames: list[Frame], budget: Budget) -> Weighed:
    first = frames[0]
    if len(frames) > 1 or first.waiting:
        return _weigh_recursion(frames, budget)
    if len(first.nodes) == len(first.ends) + 1 and first.start not in first.start.targets:
        weights = dict.fromkeys(first.ends, 0)
        for target, weight in zip(first.start.targets, first.start.weights, strict=True):
            weights[target] += weight
        first.fuel += first.start.inner_fuel + max(map(_FUEL, first.ends))
        return {first: (weights, first.start.total)}
    try:
        found = absorb(first.start, budget)
    except NeverEnds:
        while seal_traps(frames):
            pass
        found = absorb(first.start, budget)
    first.fuel += _most_fuel(found.layers, found.loops)
    return {first: (found.weights, found.total)}


def bound_fuel(frames: list[Frame]) -> None:
    """For a search, which has no weights to work out."""
    most = 0
    for frame in frames:
        layers, stuck = in_layers(frame.start, {})
        most += _most_fuel(layers, [stuck] if stuck else [])
    for frame in frames:
        frame.fuel = most


def _most_fuel(layers: list[list[Node]], loops: list[list[Node]]) -> int:
    """A loop that comes back to a state counts once round, since going on is not held against it."""
    most = 0
    for nodes in layers:
        most += max(map(_FUEL, nodes)) + max(map(_INNER_FUEL, nodes))
    for nodes in loops:
        across = max(map(_ROLLS, nodes)) - min(map(_ROLLS, nodes))
        most += (max(map(_FUEL, nodes)) + max(map(_INNER_FUEL, nodes))) * (across + 1)
    return most


def _weigh_recursion(frames: list[Frame], budget: Budget) -> Weighed:
    """An end's chance is that of reaching it directly, plus that of reaching an inner call, times each end of that
    call, times the way on from there."""
    terms: dict[Node | None, dict[Node | None, Fraction]] = {end: {} for frame in frames for end in frame.ends}
    onward: dict[Node, tuple[dict[Node, int], int]] = {}
    fuel = fuel_after = 0
    for frame in frames:
        found = absorb(frame.start, budget)
        reached, total, fuel = found.weights, found.total, fuel + _most_fuel(found.layers, found.loops)
        for node, weight in reached.items():
            if not isinstance(node.answers, Frame):
                terms[node][None] = Fraction(weight, total)
                continue
            for inner_end, resumed in zip(node.answers.ends, node.targets, strict=True):
                if resumed not in onward:
                    found = absorb(resumed, budget)
                    onward[resumed], fuel_after = found[:2], max(fuel_after, _most_fuel(found.layers, found.loops))
                ends, onward_total = onward[resumed]
                budget.afford(len(ends))
                for end, onward_weight in ends.items():
                    if end.answers:
                        summary = (
                            "this can come back to itself twice in one go, so its odds cannot be worked out exactly"
                        )
                        raise Failure(
                            [Diagnostic("no-exact-odds", end.request[0].span, summary, "use `cupola simulate`")]
                        )
                    chance = Fraction(weight * onward_weight, total * onward_total)
                    terms[end][inner_end] = terms[end].get(inner_end, 0) + chance
    totals = {end: lcm(*(chance.denominator for chance in row.values())) for end, row in terms.items()}
    rows = {end: {other: int(chance * totals[end]) for other, chance in row.items()} for end, row in terms.items()}
    chances: dict[Node | None, Fraction] = {None: Fraction(1)}
    for unknown in reversed(linear.eliminate(rows, totals, budget, wholly=True)[0]):
        reaching = sum((chances[other] * weight for other, weight in rows[unknown].items()), Fraction())
        chances[unknown] = reaching / totals[unknown]
    fuel += fuel_after * len(frames)
    solved = {}
    for frame in frames:
        total, frame.fuel = lcm(*(chances[end].denominator for end in frame.ends)), fuel
        solved[frame] = {end: int(chances[end] * total) for end in frame.ends}, total
    return solved


def summarise(frame: Frame, weights: dict[Node, int], total: int, packing: Packing, keeps_ends: bool) -> None:
    """Turns ends into effects. With `keeps_ends` they keep their places, as paths or options point at them."""
    merged: dict[Effect, int] = {}
    ends: list[Node] = []
    effects, shares = [], []
    for end in frame.ends if keeps_ends else sorted(frame.ends, key=lambda end: end.dice):
        result = end.request if frame.is_one_step else end.request[1]
        if frame.is_root:
            effect = Effect(result, -1, 0, ())
        else:
            effect = Effect(result, *packing.effect(frame.entry, end.state, frame.reads))
        if keeps_ends or merged.setdefault(effect, len(ends)) == len(ends):
            ends.append(end)
            effects.append(effect)
            shares.append(weights.get(end, 1))
        else:
            shares[merged[effect]] += weights.get(end, 1)
            ends[merged[effect]].fuel = max(ends[merged[effect]].fuel, end.fuel)
    common = gcd(total, *shares)
    frame.ends, frame.effects = ends, effects
    frame.weights, frame.total = [share // common for share in shares], total // common
