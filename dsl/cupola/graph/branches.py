"""Early luck that all vehicles share, such as the weather, would join them all. So each way that it can fall is
followed by itself, with factors of its own."""

from collections import Counter
from fractions import Fraction

from cupola.graph.explorer import Explorer, Open
from cupola.graph.factors import Divergence, Factoriser, Product
from cupola.graph.frames import Stop
from cupola.graph.pools import Ask
from cupola.runtime.requests import DONE, Request

Branches = list[tuple[Fraction, Divergence]]
_FEW_VEHICLES = 2  # so few are as well followed together


def branches(factoriser: Factoriser, start: Divergence, vehicles: int) -> Branches:
    """Where each ceases to be a product of factors."""
    done: Branches = []
    waiting: Branches = [(Fraction(1), start)]
    while waiting:
        chance, earlier = waiting.pop()
        room = factoriser.budget.tuning.most_branches - len(done) - len(waiting) if vehicles > _FEW_VEHICLES else 0
        divergence = factoriser.follow(earlier, room)
        if room > 1 and (found := _branches_from(divergence, factoriser, room)):
            waiting += [(chance * share, each) for share, each in found]
        else:
            done.append((chance, divergence))
    return done


def _branches_from(divergence: Divergence, factoriser: Factoriser, room: int) -> Branches:
    product = divergence.product
    if divergence.request[0] is DONE:
        return []
    if not product.factors:
        return _outcomes(divergence, factoriser.explorer, room)
    if not factoriser.is_all_shared(product):
        return []
    (factor,) = product.factors
    products = (Product(product.certain | key & factor.mask, (), product.fuel) for key in factor.weights)
    return [
        (Fraction(weight, factor.total), divergence.at(divergence.request, each))
        for each, weight in zip(products, factor.weights.values(), strict=True)
    ]


def _outcomes(divergence: Divergence, explorer: Explorer, room: int) -> Branches:
    state = divergence.product.certain
    try:
        frame = explorer.summary(divergence.request, state, divergence.depth, "step")
    except (Open, Ask):
        return []
    if frame.has_pools or any(type(effect.result[1]) is Stop for effect in frame.effects):
        return []
    weights = Counter[tuple[Request, int]]()
    for effect, weight in zip(frame.effects, frame.weights, strict=True):
        weights[effect.result, effect.on(state) & ~explorer.packing.flags] += weight
    fuel = divergence.product.fuel + frame.fuel
    found = [
        (Fraction(weight, frame.total), divergence.at(request, Product(after, (), fuel)))
        for (request, after), weight in weights.items()
    ]
    return found if 1 < len(found) <= room else []
