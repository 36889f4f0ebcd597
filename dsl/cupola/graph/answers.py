"""Every way that a roll or a choice can come out, with whole-number weights and real answers for each."""

from collections.abc import Callable, Sequence
from itertools import accumulate, product
from math import comb
from typing import Any, NamedTuple

from msgspec import Struct

from cupola.check.dice_styles import PLAIN, Style, Throw
from cupola.graph.tails import Tails
from cupola.runtime.bounds import Bounds, ends_of
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import as_rolled, number_on

Afford = Callable[[int], None]  # told of work before it is done, so that it can refuse


class Answers(Struct, eq=False):
    values: Sequence[Any]
    weights: Sequence[int]
    total: int
    dice: int
    path: Callable[[int], Sequence[Any]]  # the faces, or other answers, behind the value at a place


class Taken(NamedTuple):
    """An answer in a path."""

    decision: Decision
    option: int


ONE_ANSWER = Answers([None], [1], 1, 0, lambda _: ())


def options(decision: Decision) -> Answers:
    count = len(decision.options)
    return Answers(decision.options, [1] * count, count, 0, lambda at: [Taken(decision, at)] if count > 1 else [])


class Side(NamedTuple):
    """One thing that a die can count as."""

    value: Any
    weight: int
    faces: Sequence[int]


def one_die(sides: int, style: Style, tails: Tails, afford: Afford) -> list[Side]:
    """In rising order."""
    if style.explodes:
        ways = _exploding(1, sides, tails, afford)
        afford(len(ways.values) * len(ways.path(len(ways.values) - 1)) // 64)
        return [Side(value, ways.weights[at], ways.path(at)) for at, value in enumerate(ways.values)]
    afford(sides // 8)
    throws = product(range(style.first, style.first + sides), repeat=style.digits)
    return [Side(number_on(faces, style), 1, faces) for faces in throws]


def totals(throw: Throw, tails: Tails, afford: Afford) -> Answers:
    count, sides, style = throw
    if 0 < abs(style.keeps) < count:
        return _kept(count, one_die(sides, style, tails, afford), style, afford)
    if style.digits > 1:
        return _uneven(count, one_die(sides, style, tails, afford), style, afford)
    if style.explodes and count:
        return _exploding(count, sides, tails, afford)
    afford(count * (sides - 1) + count * count * sides // 64)
    weights, least = [1], count * style.first
    for _ in range(count):
        running = [0] * sides + list(accumulate(weights + [0] * (sides - 1)))
        weights = [high - low for low, high in zip(running, running[sides:], strict=False)]

    def faces(at: int) -> list[int]:
        return [(least + at + die) // count for die in range(count)]

    return Answers(range(least, least + len(weights)), weights, sides**count, count, faces)


def _exploding(count: int, sides: int, tails: Tails, afford: Afford) -> Answers:
    """Each die ends on a face below its top. So a total is that of smaller dice, plus `sides` for each explosion."""
    ends = totals((count, sides - 1, PLAIN), tails, afford)
    # So many explosions come about in `comb(explosions + count - 1, explosions)` orders.
    most, within = 0, ends.total
    while (sides ** (count + most) - within) * 10**tails.digits >= sides ** (count + most):
        most += 1
        within = within * sides + comb(most + count - 1, most) * ends.total
    beyond = ends.values[-1] + sides * most + tails.further + 1
    most = (beyond - 1 - count) // sides
    afford((most + 1) * len(ends.values) // 16)
    weights: dict[int, int] = {}
    examples: dict[int, tuple[int, int]] = {}
    for explosions in range(most + 1):
        share = comb(explosions + count - 1, explosions) * sides ** (most - explosions)
        for at, total in enumerate(range(count + sides * explosions, beyond)[: len(ends.values)]):
            weights[total] = weights.get(total, 0) + share * ends.weights[at]
            examples.setdefault(total, (explosions, at))
    values, whole = sorted(weights), sides ** (count + most)

    def faces(at: int) -> list[int]:
        explosions, end = examples[values[at]] if at < len(values) else (most + 1, 0)
        return [sides] * explosions + list(ends.path(end))

    shares = [*(weights[each] for each in values), whole - sum(weights.values())]
    return Answers([*values, Bounds(beyond)], shares, whole, count, faces)


def _kept(count: int, die: list[Side], style: Style, afford: Afford) -> Answers:
    """Settles how many dice show each side in turn, from the end that is kept, until enough have been."""
    enough, left = abs(style.keeps), sum(side.weight for side in die)
    whole = left**count
    # By the dice settled and their total: the weight, and one such roll.
    underway: dict[tuple[int, Any], tuple[int, Any]] = {(0, 0): (1, ())}
    finished: dict[Any, tuple[int, Any]] = {}
    for side in die[::-1] if style.keeps > 0 else die:
        afford(len(underway) * enough // 8)
        left -= side.weight
        orders = [[comb(count - used, n) * side.weight**n for n in range(enough - used)] for used in range(enough)]
        closing = [
            (left + side.weight) ** (count - used)
            - sum(each * left ** (count - used - n) for n, each in enumerate(ways))
            for used, ways in enumerate(orders)
        ]
        before, underway = underway, {}
        for (used, total), (weight, roll) in before.items():
            for dice, ways in enumerate(orders[used]):
                _count(underway, (used + dice, total + side.value * dice), weight * ways, (side, dice, roll))
            _count(finished, total + side.value * (enough - used), weight * closing[used], (side, count - used, roll))
    return _as_answers(finished, whole, count, style)


def _uneven(count: int, die: list[Side], style: Style, afford: Afford) -> Answers:
    found: dict[Any, tuple[int, Any]] = {0: (1, ())}
    for _ in range(count):
        afford(len(found) * len(die) // 8)
        before, found = found, {}
        for (total, (weight, roll)), side in product(before.items(), die):
            _count(found, total + side.value, weight, (side, 1, roll))
    return _as_answers(found, len(die) ** count, count, style)


def _count(found: dict[Any, tuple[int, Any]], key: Any, weight: int, roll: Any) -> None:
    """A roll is a side, how many dice show it, and the roll before those."""
    earlier, example = found.get(key, (0, roll))
    found[key] = earlier + weight, example


def _as_answers(found: dict[Any, tuple[int, Any]], whole: int, count: int, style: Style) -> Answers:
    values = sorted(found, key=ends_of)

    def faces(at: int) -> list[int]:
        dice, roll = [], found[values[at]][1]
        while roll:
            side, many, roll = roll
            dice += [side.faces] * many
        return as_rolled(dice, style)

    return Answers(values, [found[each][0] for each in values], whole, count * style.digits, faces)
