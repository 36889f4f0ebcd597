"""Early luck that all vehicles share, such as the weather, would join them all. So each way that it can fall is
followed by itself, with clouds of its own."""

from collections import Counter
from fractions import Fraction

from cupola.explore.clouds import Clouds, Parted, Product
from cupola.explore.explorer import Explorer, Open
from cupola.explore.graph import Stop
from cupola.explore.pools import Ask
from cupola.runtime.requests import DONE, Request

Branches = list[tuple[Fraction, Parted]]
_FEW_VEHICLES = 2  # so few are as well followed together


def branches(clouds: Clouds, start: Parted, vehicles: int) -> Branches:
    """Where each ceases to be a product of clouds."""
    done: Branches = []
    waiting: Branches = [(Fraction(1), start)]
    while waiting:
        chance, earlier = waiting.pop()
        room = clouds.budget.tuning.most_branches - len(done) - len(waiting) if vehicles > _FEW_VEHICLES else 0
        parted = clouds.follow(earlier, room)
        if room > 1 and (ways := _ways_on(parted, clouds, room)):
            waiting += [(chance * share, each) for share, each in ways]
        else:
            done.append((chance, parted))
    return done


def _ways_on(parted: Parted, clouds: Clouds, room: int) -> Branches:
    product = parted.product
    if parted.request[0] is DONE:
        return []
    if not product.clouds:
        return _outcomes(parted, clouds.explorer, room)
    if not clouds.is_all_shared(product):
        return []
    (cloud,) = product.clouds
    products = (Product(product.certain | key & cloud.mask, (), product.fuel) for key in cloud.weights)
    return [
        (Fraction(weight, cloud.total), parted.at(parted.request, each))
        for each, weight in zip(products, cloud.weights.values(), strict=True)
    ]


def _outcomes(parted: Parted, explorer: Explorer, room: int) -> Branches:
    state = parted.product.certain
    try:
        frame = explorer.summary(parted.request, state, parted.depth, "step")
    except (Open, Ask):
        return []
    if frame.has_pools or any(type(effect.result[1]) is Stop for effect in frame.effects):
        return []
    weights = Counter[tuple[Request, int]]()
    for effect, weight in zip(frame.effects, frame.weights, strict=True):
        weights[effect.result, effect.on(state) & ~explorer.packing.flags] += weight
    fuel = parted.product.fuel + frame.fuel
    ways = [
        (Fraction(weight, frame.total), parted.at(request, Product(after, (), fuel)))
        for (request, after), weight in weights.items()
    ]
    return ways if 1 < len(ways) <= room else []
