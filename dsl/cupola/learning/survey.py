"""Plays a game untrained, measuring every feature, to find which are worth having and what values they take."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from statistics import fmean, pstdev
from typing import Any

from cupola.backend.wasm.instance import instantiate
from cupola.backend.wasm.layout import size_in_an_array
from cupola.backend.wasm.library.words import FAILED, LARGEST, LOW_BITS
from cupola.game.learning import Poll
from cupola.learning.agent import memory
from cupola.learning.agent.memory import BUCKETS, SAMPLES
from cupola.learning.arena import Arena, Network
from cupola.learning.blueprint import Blueprint, Calibration, Encoding, FeaturePlan
from cupola.learning.features import Rank
from cupola.learning.recipe import Recipe
from cupola.learning.tables import ROW_BYTES

_PLAYS = 250
_BUCKETS_SEEN, _BUCKETS_BELOW = BUCKETS - 6, 2  # trained play goes further than this does
_SHARE_OF_VALUES = 0.4  # of the work of the rest of a play
_ALWAYS_AFFORDABLE = 10_000  # work in a play
_DOUBT = {Rank.PLAIN: 1, Rank.SPECULATIVE: 3}  # it counts as so much dearer


def survey(binary: bytes, blueprint: Blueprint, key: int, budget: int, poll: Poll) -> Calibration:
    """A feature that the module cannot work out is left out."""
    encodings = {each.name: Encoding() for each in blueprint.features}
    while True:
        arena = Arena(instantiate(binary), blueprint, Calibration(encodings), Recipe())
        adviser = len(blueprint.tactics) - 1
        arena.seat([[Network(bytes(arena.tables.row_count * ROW_BYTES), (adviser, adviser))]] * 2)
        try:
            return _calibration(arena, _played(arena, key, budget, poll))
        except _Unmeasurable as feature:
            del encodings[feature.args[0]]


class _Unmeasurable(Exception):
    pass


def _played(arena: Arena, key: int, budget: int, poll: Poll) -> dict[str, Any]:
    """The first plays fill the caches, and so say nothing of what a feature will cost."""
    for round_key in key, key + 1:
        for at in range(len(arena.tables.features)):
            arena.set(memory.Feature(arena.tables.feature_table + at * size_in_an_array(memory.Feature)), "work", 0)
        arena.order(key=round_key, budget=budget // 2, most_plays=_PLAYS // 2, is_surveying=True)
        orders = arena.run(poll, lambda: _blame(arena))
    return orders


def _blame(arena: Arena) -> None:
    if address := arena.read(memory.orders)[0]["measuring"]:
        place = (address - arena.tables.feature_table) // size_in_an_array(memory.Feature)
        raise _Unmeasurable(arena.tables.features[place].name)


def _calibration(arena: Arena, orders: dict[str, Any]) -> Calibration:
    plans = arena.tables.features
    records = arena.read(memory.Feature(arena.tables.feature_table), len(plans))
    found = {plan.name: record for plan, record in zip(plans, records, strict=True)}
    samples = {name: arena.words(each["samples"], min(each["sampled"], SAMPLES)) for name, each in found.items()}
    values = sum(found[each.name]["work"] for each in plans if each.rank)
    allowance = _SHARE_OF_VALUES * max(orders["work"] - values, 0) + _ALWAYS_AFFORDABLE * orders["plays"]
    kept = _worth_having(plans, found, samples, allowance)
    encodings = {each.name: _encoding(each, samples[each.name]) for each in kept}
    margins = list(map(_number, arena.words(arena.tables.margins, min(orders["finished"], SAMPLES)))) or [0]
    return Calibration(encodings, max(pstdev(margins), (max(margins) - min(margins)) / 4) or 1, fmean(margins))


def _worth_having(
    plans: list[FeaturePlan], found: dict[str, Any], samples: dict[str, list[int]], allowance: float
) -> Iterator[FeaturePlan]:
    """The cheapest first, of those that varied, and not just as another did."""
    digests = set()
    for plan in sorted(plans, key=lambda each: found[each.name]["work"] * _DOUBT.get(Rank(each.rank), 0)):
        work, digest = found[plan.name]["work"], found[plan.name]["digest"]
        is_news = len(set(samples[plan.name])) > 1 and digest not in digests
        if not plan.rank or (is_news and work <= allowance):
            allowance -= work if plan.rank else 0
            digests.add(digest)
            yield plan


def _number(word: int) -> float:
    low = (word + LARGEST + 1 & LOW_BITS) - LARGEST - 1
    return low / (word >> 32) if word > LARGEST else low


def _encoding(plan: FeaturePlan, words: list[int]) -> Encoding:
    """A value is usual only if it is most of those seen."""
    commonest, count = Counter(words).most_common(1)[0] if words else (0, 0)
    is_usual = 2 * count > len(words) and not plan.name.startswith("state: which")
    if plan.categories:
        return Encoding(-1 if not is_usual else plan.categories if commonest <= FAILED else commonest)
    numbers = [_number(each) for each in words if each > FAILED] or [0]
    step = (max(numbers) - min(numbers)) / _BUCKETS_SEEN
    step = max(ceil(step), 1) if all(each == int(each) for each in numbers) else step or 1
    lowest, usual = min(numbers) - (_BUCKETS_BELOW + 0.5) * step, fmean(numbers)
    usual_row = -1
    if is_usual:
        usual = usual if commonest <= FAILED else _number(commonest)
        usual_row = BUCKETS if commonest <= FAILED else int((usual - lowest) / step)
    return Encoding(
        usual_row, lowest, 1 / step, usual, 1 / max(pstdev(numbers), (max(numbers) - min(numbers)) / 3, step)
    )
