"""The solver of parity games with dice, against trying every pair of strategies."""

from itertools import product
from random import Random

import pytest

from cupola.exact.parity import ParityGame


def reachable(first, onward):
    found = [first]
    for node in found:
        found += (each for each in onward.get(node, ()) if each not in found)
    return set(found)


def surely_won(onward, priorities):
    """With every choice fixed: the nodes from which each closed loop that can be reached has an even top."""
    reach = {node: reachable(node, onward) for node in onward}
    closed = (node for node in onward if all(node in reach.get(each, ()) for each in reach[node]))
    lost = {node for node in closed if max(priorities[each] for each in reach[node]) % 2}
    return {node for node in onward if reach[node] <= onward.keys() - lost}


@pytest.mark.parametrize("seed", range(10))
def test_its_moves_win_wherever_any_can(seed):
    lot = Random(seed)
    for _ in range(60):
        nodes = range(6)
        onward = {node: lot.sample([*nodes, *nodes, 9], lot.randint(1, 2)) for node in nodes}
        owners = {node: lot.choice(["player", "opponent", "chance"]) for node in nodes}
        priorities = {node: -lot.randrange(5) for node in nodes}

        def strategies(side, onward=onward, owners=owners):
            own = [node for node in onward if owners[node] == side]
            return [dict(zip(own, ([it] for it in each), strict=True)) for each in product(*map(onward.get, own))]

        def won_by(ours, onward=onward, priorities=priorities):
            return set.intersection(*(surely_won(onward | ours | it, priorities) for it in strategies("opponent")))

        best = {node for ours in strategies("player") for node in won_by(ours) if owners[node] == "player"}
        moves = ParityGame(onward, owners, priorities).winning_moves()
        assert moves.keys() == best <= won_by({node: [to] for node, to in moves.items()})
