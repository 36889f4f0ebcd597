"""Exact chances from a graph of states, in whole numbers. Loops are solved as linear systems."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm, prod
from operator import attrgetter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from cupola.graph import linear
from cupola.graph.answers import Afford
from cupola.graph.budget import Budget


class Vertex(Protocol):
    """With no `total` it is an end. Otherwise it leads to each target with the chance `weight / total`."""

    targets: Any
    weights: Sequence[int]
    total: int
    waits: int  # for `in_layers`, which leaves it at 0

    def __hash__(self) -> int: ...


V = TypeVar("V", bound=Vertex)
K = TypeVar("K", bound=Hashable)
Number = Fraction | int
_REWARD = object()


class NeverEnds(Exception):
    pass


class Absorbed(NamedTuple, Generic[V]):
    weights: dict[V, int]  # of each end that is reached
    total: int
    layers: list[list[V]]  # a path that meets no state twice meets each at most once, but for those of loops
    loops: list[list[V]]


def absorb(start: V, budget: Budget) -> Absorbed[V]:
    """Raises NeverEnds if a loop that can be reached has no way out. Loops' edges are rewritten."""
    layers, stuck = in_layers(start, {})
    loops = list(loops_among(stuck))
    cores: dict[V, list[V]] = {}  # by each of their nodes
    if stuck:
        for loop in loops:
            core = _open_up(loop, budget)
            cores.update(dict.fromkeys(core, core))
        layers, _ = in_layers(start, cores)
    # Any path meets a layer at most once, so this total can be shared out exactly all the way down.
    shares = [lcm(*{node.total or 1 for node in layer if node not in cores}) for layer in layers]
    to_share = total = prod(shares)
    budget.afford(sum(map(len, layers)) * (total.bit_length() // 20_000))
    weights = {start: total}
    get = weights.get
    for layer, layer_share in zip(layers, shares, strict=True):
        for node in layer:
            if node in cores:
                total *= _pass_through(cores[node], weights, to_share, budget.afford)
            elif node.total and node in weights:
                share = weights.pop(node) // node.total
                for target, weight in zip(node.targets, node.weights):  # noqa: B905 - a hot loop
                    weights[target] = get(target, 0) + share * weight
        to_share //= layer_share if cores else 1
    return Absorbed(weights, total, layers, loops)


def in_layers(start: V, cores: dict[V, list[V]]) -> tuple[list[list[V]], list[V]]:
    """Nodes in layers, each after all that lead to it; and those that a loop keeps out of that order.
    The first node of a core stands for all of it."""
    onward = {
        core[0]: {each for node in core for each in node.targets}.difference(core)
        for node, core in cores.items()
        if node is core[0]
    }

    def targets(node: V) -> Iterable[V]:
        return [cores[each][0] if each in cores else each for each in onward.get(node, node.targets)]

    start = cores[start][0] if start in cores else start
    found, start.waits = [start], 1
    for node in found:
        if node.total:
            for target in targets(node) if cores else node.targets:
                if not target.waits:
                    found.append(target)
                target.waits += 1
    start.waits -= 1
    layers, layer = [], [] if start.waits else [start]
    while layer:
        layers.append(layer)
        layer = []
        for node in layers[-1]:
            if node.total:
                for target in targets(node) if cores else node.targets:
                    target.waits -= 1
                    if not target.waits:
                        layer.append(target)
    stuck = [node for node in found if node.waits]
    for node in stuck:
        node.waits = 0
    return layers, stuck


def loops_among(nodes: Iterable[V]) -> Iterator[list[V]]:
    """Tarjan's strongly connected components, leaving out single nodes that do not lead to themselves."""
    low: dict[V, float] = {}
    path: list[V] = []
    for root in nodes:
        stack = [] if root in low else [(root, len(low), len(path), iter(root.targets if root.total else ()))]
        if stack:
            low[root] = len(low)
            path.append(root)
        while stack:
            node, number, height, targets = stack[-1]
            for target in targets:
                if target not in low:
                    stack.append((target, len(low), len(path), iter(target.targets if target.total else ())))
                    low[target] = len(low)
                    path.append(target)
                    break
                low[node] = min(low[node], low[target])
            else:
                stack.pop()
                if low[node] < number:
                    low[stack[-1][0]] = min(low[stack[-1][0]], low[node])
                    continue
                component, path[height:] = path[height:], []
                low.update(dict.fromkeys(component, float("inf")))
                if len(component) > 1 or (node.total and node in node.targets):
                    yield component


def row_of(node: V) -> dict[V, int]:
    row: dict[V, int] = {}
    for target, weight in zip(node.targets, node.weights, strict=True):
        row[target] = row.get(target, 0) + weight
    return row


def _open_up(loop: list[V], budget: Budget) -> list[V]:
    """Rewrites a loop's edges so that each node still ends the same ways, but only those of a core lead back."""
    rows, totals = {node: row_of(node) for node in loop}, {node: node.total for node in loop}
    try:
        _, core = linear.eliminate(rows, totals, budget)
    except linear.Closed:
        raise NeverEnds from None
    for node, row in rows.items():
        node.targets, node.weights, node.total = list(row), list(row.values()), totals[node]
    return core


def _pass_through(core: list[V], weights: dict[V, int], to_share: int, afford: Afford) -> int:
    """Moves the weight that has entered a core to where it leaves. Gives the factor by which all were scaled."""
    places = {node: at for at, node in enumerate(core)}
    matrix = {at: {at: node.total} for node, at in places.items()}
    for node, at in places.items():
        for target, weight in zip(node.targets, node.weights, strict=True):
            if target in places:
                matrix[places[target]][at] = matrix[places[target]].get(at, 0) - weight
    entering = [weights.pop(node, 0) // to_share for node in core]
    common = gcd(*entering) or 1
    visits, scale = linear.solve(matrix, [each // common for each in entering], afford)
    for node in weights:
        weights[node] *= scale
    for node, times in zip(core, visits, strict=True):
        share = times * common * to_share
        for target, weight in zip(node.targets, node.weights, strict=True):
            if target not in places and share:
                weights[target] = weights.get(target, 0) + share * weight
    return scale


def trapped(nodes: Iterable[V], ends: Iterable[V]) -> list[V]:
    """Those from which nothing leads to an end."""
    return cannot_reach(nodes, ends, attrgetter("targets"))


def cannot_reach(nodes: Iterable[K], goals: Iterable[K], onward: Callable[[K], Iterable[K]]) -> list[K]:
    nodes = list(nodes)
    sources: dict[K, list[K]] = {}
    for node in nodes:
        for target in onward(node):
            sources.setdefault(target, []).append(node)
    free = list(goals)
    for node in free:
        free += sources.pop(node, ())
    can_end = set(free)
    return [node for node in nodes if node not in can_end]


def mean_totals(
    rows: linear.Rows[K],
    totals: dict[K, int],
    final: Callable[[K], Number],
    budget: Budget,
    rewards: Mapping[K, Number] | None = None,
) -> dict[K, Number]:
    """For each node with a row: the mean of the rewards on the way from it, plus the `final` value of the first node
    with no row. Every way has to come to one. The rows and totals are used up."""
    known: dict[Any, Number] = {to: final(to) for row in rows.values() for to in row if to not in rows}
    for node, reward in rewards.items() if rewards else ():
        if reward:  # it stands in the row as one more known value
            known[_REWARD, reward] = reward
            cast(dict[Any, int], rows[node])[_REWARD, reward] = totals[node]
    order, core = linear.eliminate(rows, totals, budget)
    if core:
        places = {each: at for at, each in enumerate(core)}
        matrix = {
            at: {places[to]: -weight for to, weight in rows[each].items() if to in places}
            for each, at in places.items()
        }
        for each, at in places.items():
            matrix[at][at] = matrix[at].get(at, 0) + totals[each]
        sums = [sum(known[to] * weight for to, weight in rows[each].items() if to not in places) for each in core]
        over = lcm(*(each.denominator for each in sums))
        found, scale = linear.solve(matrix, [int(each * over) for each in sums], budget.afford)
        known.update((each, Fraction(number, scale * over)) for each, number in zip(core, found, strict=True))
    for each in reversed(order):
        parts = [(known[to], weight) for to, weight in rows[each].items()]
        over = lcm(*(part.denominator for part, _ in parts))
        budget.work(len(parts) * (2 + (over.bit_length() // 256) ** 2))
        total = sum(part.numerator * weight * (over // part.denominator) for part, weight in parts)
        known[each] = Fraction(total, over * totals[each])
    return {each: known[each] for each in rows}
