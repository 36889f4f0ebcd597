"""Parts of a game that have not met, as separate distributions.

While every play takes the same path through the script, what is uncertain is kept as a product of factors, each a
distribution over some cells. A step joins only the factors that it touches. What a factor has added to a count that
nothing has read, such as the losses so far, is kept in a lane of its own keys, so that a shared count joins nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from functools import reduce
from math import gcd, lcm
from operator import and_, or_
from typing import Any, NamedTuple

from msgspec import Struct

from cupola.graph.explorer import Explorer, Open, Reach
from cupola.graph.frames import Frame, Stop
from cupola.graph.packing import Cell, Packing, Sums, with_sums
from cupola.runtime.requests import DONE, ENTER, Request, Site

_LANE = 96  # bits for what is added, and as many for what is taken away
_FEW_LARGE_CALLS = 4


class Touch(NamedTuple):
    """The bits of the cells that a frame uses."""

    needs: int  # read, or overwritten on only some paths
    adds: int
    wipes: int  # overwritten on every path, and not read


def touch_of(frame: Frame, packing: Packing) -> Touch:
    reads, known = packing.bits(frame.reads), [~effect.keep for effect in frame.effects]
    wipes = reduce(and_, known) & ~reads
    adds = reduce(or_, (cell.bits for effect in frame.effects for cell, _ in effect.sums), 0)
    return Touch(reduce(or_, known) & ~wipes, adds, wipes)


class Factor(Struct, eq=False):
    weights: dict[int, int]
    total: int
    mask: int  # the bits of its cells
    lanes: dict[Cell, int]  # where its keys hold what it has added to a cell

    def is_touched(self, touch: Touch, may_wipe: bool = False) -> bool:
        settles = touch.needs | touch.wipes
        return bool(self.mask & (touch.needs | touch.adds | (0 if may_wipe else touch.wipes))) or any(
            cell.bits & settles for cell in self.lanes
        )

    def draws(self) -> Iterator[tuple[int, Sums]]:
        for key in self.weights:
            yield key & self.mask, tuple((cell, _in_lane(key, shift)) for cell, shift in self.lanes.items())


def _in_lane(key: int, shift: int) -> int:
    return (key >> shift) % (1 << _LANE) - (key >> shift + _LANE) % (1 << _LANE)


class Product(Struct, frozen=True):
    certain: int  # the cells that are in no factor
    factors: tuple[Factor, ...] = ()
    fuel: int = 0

    def sample(self, besides: tuple[Factor, ...] = ()) -> int:
        return self.certain + sum(next(iter(each.weights)) & each.mask for each in self.factors if each not in besides)


class Divergence(Exception):
    """Plays diverge here, or the factors have grown too large to be of use."""

    def __init__(self, request: Request, product: Product, is_final: bool = False) -> None:
        self.callers: list[tuple[Site, tuple[Any, ...]]] = []
        self.request = request
        self.product = product
        self.is_final = is_final

    @property
    def depth(self) -> int:
        return sum(site.deeper for site, _ in self.callers)

    def at(self, request: Request, product: Product) -> Divergence:
        """Within the same calls."""
        onward = Divergence(request, product)
        onward.callers = list(self.callers)
        return onward


class _TooLarge(Exception):
    pass


class Factoriser:
    def __init__(self, explorer: Explorer, shared: Collection[int]) -> None:
        self.explorer = explorer
        self.packing = explorer.packing
        self.budget = explorer.budget
        self.tuning = explorer.budget.tuning
        self.lanes: dict[Cell, int] = {}
        self.touches: dict[Frame, Touch] = {}
        self.turns: Counter[Site] = Counter()
        self.shared = shared  # the slots that belong to no vehicle
        self.room = 0  # for more branches

    def follow(self, start: Divergence, room: int) -> Divergence:
        """Goes on for as long as every play takes the same path, and not past a product that `is_all_shared`."""
        self.room = room
        self.turns.clear()
        while True:
            try:
                result, product = self._run(start.request, start.product, start.depth)
            except Divergence as divergence:
                divergence.callers[:0] = start.callers
                return divergence
            start = start.at((DONE, result, ()), product)
            if not start.callers:
                return start
            site, live = start.callers.pop()
            start.request = ENTER, None, (site.resume, result, *live)

    def is_all_shared(self, product: Product) -> bool:
        """Whether all that is uncertain lies in the shared slots, and falls few enough ways."""
        if len(product.factors) != 1 or (factor := product.factors[0]).lanes or len(factor.weights) > self.room:
            return False
        return all(slot in self.shared for slot, cell in self.packing.cells.items() if cell.bits & factor.mask)

    def _run(self, request: Request, product: Product, depth: int) -> tuple[Any, Product]:
        while request[0] is not DONE:
            site, _, live = request
            self.turns[site] += site.may_recur
            if (
                self.turns[site] > self.tuning.most_turns
                or product.fuel > self.budget.world.operations
                or depth > self.explorer.horizon.near
            ):
                raise Divergence(request, product)
            if self.is_all_shared(product):
                raise Divergence(request, product, is_final=True)
            if site.kind == "call":
                result, product = self._call(request, product, depth + site.deeper)
                request = ENTER, None, (site.resume, result, *live)
                continue
            try:
                outcome = self._step(request, product, depth, "step")
            except _TooLarge:
                raise Divergence(request, product, is_final=True) from None
            if outcome is None:
                raise Divergence(request, product)
            request, product = outcome
        return request[1], product

    def _call(self, request: Request, product: Product, depth: int) -> tuple[Any, Product]:
        """Step by step if that can be done, since it joins the least. With one factor, nothing is kept apart."""
        site, inner, live = request
        is_joined = len(product.factors) == 1 and len(product.factors[0].weights) > self.tuning.worth_whole_calls
        try:
            if (
                is_joined
                and inner[0] is not DONE
                and (outcome := self._whole(inner, product, depth, may_be_large=False))
            ):
                return outcome
            try:
                return self._run(inner, product, depth)
            except Divergence as divergence:
                if not divergence.is_final and (outcome := self._whole(inner, product, depth, may_be_large=True)):
                    return outcome
                divergence.callers.insert(0, (site, live))
                raise
        except _TooLarge:
            raise Divergence(request, product, is_final=True) from None

    def _whole(self, call: Request, product: Product, depth: int, may_be_large: bool) -> tuple[Any, Product] | None:
        explorer = self.explorer
        try:
            if call not in explorer.opened:
                return self._step(call, product, depth, "call")
        except Open:
            pass
        if not may_be_large or explorer.opened.get(call):
            return None
        # A long fight that nothing so far bears on may be one of several.
        try:
            return self._step(call, product, depth, "large")
        except Open:
            raise _TooLarge from None

    def _step(self, request: Request, product: Product, depth: int, reach: Reach) -> tuple[Any, Product] | None:
        """The one result, and the product afterwards. None if the result is not certain."""
        joined: tuple[Factor, ...] = ()
        settled = 0  # the cells whose lanes have to be added up
        while True:
            factor = self._joined(joined, settled, product)
            rest = product.sample(besides=joined) & ~factor.mask
            frames: dict[Frame, list[int]] = {}
            missing: list[Factor] = []
            for key in factor.weights:
                frame = self.explorer.summary(request, rest | key & factor.mask, depth, reach)
                if frame in frames:
                    frames[frame].append(key)
                    continue
                frames[frame] = [key]
                result = next(iter(frames)).effects[0].result
                if frame.has_pools or any(each.result != result for each in frame.effects) or _is_stop(result, reach):
                    return None
                if reach == "large" and len(frames) > _FEW_LARGE_CALLS:
                    raise _TooLarge
                touch = self.touches[frame] = self.touches.get(frame) or touch_of(frame, self.packing)
                missing = [each for each in product.factors if each not in joined and each.is_touched(touch, True)]
                is_unsettled = any(cell.bits & (touch.needs | touch.wipes) for cell in factor.lanes)
                settled |= touch.needs | touch.wipes
                if missing or is_unsettled:
                    break
            else:
                wipes = [self.touches[frame].wipes for frame in frames]
                unsure = reduce(or_, wipes) & ~reduce(and_, wipes)
                missing = [each for each in product.factors if each not in joined and each.mask & unsure]
                if not missing:
                    return result, self._after(product, joined, factor, frames, reduce(and_, wipes))
            joined += tuple(missing)

    def _joined(self, factors: tuple[Factor, ...], settled: int, product: Product) -> Factor:
        joint = factors[0] if factors else Factor({0: 1}, 1, 0, {})
        for other in factors[1:]:
            if len(joint.weights) * len(other.weights) > self.tuning.most_joined:
                raise _TooLarge
            weights: dict[int, int] = {}
            for key, weight in joint.weights.items():
                for theirs, their_weight in other.weights.items():
                    weights[key + theirs] = weights.get(key + theirs, 0) + weight * their_weight
            joint = Factor(weights, joint.total * other.total, joint.mask | other.mask, joint.lanes | other.lanes)
        for cell, shift in [each for each in joint.lanes.items() if each[0].bits & settled]:
            others, start, weights = ~(((1 << 2 * _LANE) - 1) << shift), cell.value(product.certain), {}
            for key, weight in joint.weights.items():
                added = key & others | cell[start + _in_lane(key, shift)]
                weights[added] = weights.get(added, 0) + weight
            lanes = {each: at for each, at in joint.lanes.items() if each is not cell}
            joint = Factor(weights, joint.total, joint.mask | cell.bits, lanes)
        return joint

    def _after(
        self, product: Product, joined: tuple[Factor, ...], factor: Factor, frames: dict[Frame, list[int]], wiped: int
    ) -> Product:
        fuel, certain, unflagged = (
            product.fuel + max(frame.fuel for frame in frames),
            product.certain,
            ~self.packing.flags,
        )
        self.budget.afford(1 + len(factor.weights) // 32)
        changed, lanes = wiped, dict(factor.lanes)
        for frame, keys in frames.items():
            state = certain & ~factor.mask | keys[0]
            for effect in frame.effects:
                changed |= ~effect.keep & ((state ^ effect.put) & unflagged | ~self.packing.bits(frame.reads))
                changed |= sum(cell.bits for cell, _ in effect.sums)
        if not changed:
            return Product(certain, product.factors, fuel)
        mask = factor.mask
        for cell in (each for each in self.packing.cells.values() if each.bits & changed & ~factor.mask):
            is_only_added_to = not any(
                cell.bits & (self.touches[each].needs | self.touches[each].wipes) for each in frames
            )
            if is_only_added_to:
                lanes[cell] = self.lanes[cell] = self.lanes.get(cell) or self.packing.reserve(2 * _LANE)
            else:
                mask |= cell.bits
        weights = self._stepped(factor, frames, certain & mask & ~factor.mask, mask, lanes)
        total = factor.total * lcm(*(frame.total for frame in frames))
        certain, after = _without_the_certain(certain & ~mask, Factor(weights, total, mask, lanes), self.packing)
        if after and len(factor.weights) > self.tuning.large_factor and after.mask & ~factor.mask:
            raise _TooLarge
        others = [_less(each, wiped) for each in product.factors if each not in joined]
        return Product(certain, tuple(each for each in (*others, after) if each and (each.mask or each.lanes)), fuel)

    def _stepped(
        self, factor: Factor, frames: dict[Frame, list[int]], taken_on: int, mask: int, lanes: dict[Cell, int]
    ) -> dict[int, int]:
        common, old, weights = lcm(*(frame.total for frame in frames)), factor.weights, {}  # type: ignore[var-annotated]
        get = weights.get
        for frame, keys in frames.items():
            self.budget.afford(len(keys) * len(frame.effects) // 32)
            members = [(key | taken_on, old[key]) for key in keys]
            for effect, weight in zip(frame.effects, frame.weights, strict=True):
                share, keep, put, sums = weight * (common // frame.total), effect.keep, effect.put & mask, effect.sums
                added = sum(abs(n) << lanes[cell] + (_LANE if n < 0 else 0) for cell, n in sums if cell in lanes)
                sums = tuple(each for each in sums if each[0] not in lanes)
                for key, before in members:
                    key = key & keep | put
                    if sums or added:
                        key = with_sums(key, sums) + added
                    weights[key] = get(key, 0) + before * share
        if len(weights) > self.budget.most:
            self.budget.afford(len(weights))
        return weights


def _is_stop(result: Any, reach: Reach) -> bool:
    return type(result[1] if reach == "step" else result) is Stop


def _without_the_certain(certain: int, factor: Factor, packing: Packing) -> tuple[int, Factor | None]:
    first = next(iter(factor.weights))
    varying = reduce(or_, factor.weights) ^ reduce(and_, factor.weights)
    mask = sum(cell.bits for cell in packing.cells.values() if cell.bits & varying)
    lanes = {cell: shift for cell, shift in factor.lanes.items() if (varying >> shift) % (1 << 2 * _LANE)}
    sure = tuple((cell, _in_lane(first, shift)) for cell, shift in factor.lanes.items() if cell not in lanes)
    certain = with_sums(certain | first & factor.mask & ~mask, sure)
    if not varying:
        return certain, None
    kept = mask + sum(((1 << 2 * _LANE) - 1) << shift for shift in lanes.values())
    weights, common = factor.weights, gcd(*factor.weights.values())
    if first & ~kept or common > 1:
        weights = {key & kept: weight // common for key, weight in weights.items()}
    return certain, Factor(weights, factor.total // common, mask, lanes)


def _less(factor: Factor, wiped: int) -> Factor:
    if not factor.mask & wiped:
        return factor
    weights: dict[int, int] = {}
    for key, weight in factor.weights.items():
        weights[key & ~wiped] = weights.get(key & ~wiped, 0) + weight
    return Factor(weights, factor.total, factor.mask & ~wiped, factor.lanes)
