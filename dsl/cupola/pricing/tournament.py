"""Decides which matches to fight: first for each preset's rough price, and then for the pairs at equal points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import ceil, exp, floor, inf, log

from cupola.pricing.balance import Balance, Score, Series, Slope, balance_of, bracket, slope_of
from cupola.pricing.fights import Fights, Pairing
from cupola.pricing.fit import Fit, Pair, fit, residual
from cupola.pricing.price_list import Force

_OPPONENTS = 7  # with more presets than this besides itself, each meets only some
_MATCHES_A_PRESET, _SLOW_MATCHES_A_PRESET = 20, 5  # past these, only those that are needed are fought
_REMATCHES = 3  # rounds of them
_WORTH_A_REMATCH = 0.03  # in ratio
_CLOSE = 1.0  # in lead
_FLAW_TO_BISECT = 0.3
_CLEARLY_UNFAIR = 0.35  # in ratio
_SMALLEST_STEP, _USUAL_STEP, _LARGEST_STEP = 0.15, 0.6, 1.4
_USUAL_SLOPE = 0.2


def ratio_of(pairing: Pairing) -> float:
    return log(pairing[0].copies / pairing[1].copies)


class Tournament:
    """`size` is the budget in anchors, and `room` the numbers of copies that a side may have."""

    def __init__(self, presets: Sequence[str], anchor: str, size: float, room: range, fights: Fights) -> None:
        self.presets, self.anchor, self.size, self.room, self.fights = presets, anchor, size, room, fights
        self.series: dict[Pair, list[tuple[Pairing, Score]]] = {}
        self.slope: Slope | None = None
        self.balances: dict[Pair, Balance] = {}
        self.fit: Fit = fit(presets, anchor, {})

    @property
    def likely_matches(self) -> int:
        others = len(self.presets) - 1
        return round(len(self.presets) * min(others, _OPPONENTS + 1) / 2 + 2 * others)

    def play(self) -> None:
        self.fights.expected = self.likely_matches
        scouted = [self._pair(self.anchor, each) for each in self.presets if each != self.anchor]
        self._fight(self._at_equal_points(each) for each in scouted)
        self._pursue(scouted, lambda pair: True)
        pairs = list(dict.fromkeys([*scouted, *self._pairs()]))
        self._fight(self._at_equal_points(each) for each in pairs if each not in self.series)
        for _ in range(_REMATCHES):
            self._pursue(pairs, self._is_in_doubt)
            self._fight([*self._rematches(), *self._bisections()][: self._spare])
        self._pursue(pairs, self._is_in_doubt)

    def _pair(self, one: str, other: str) -> Pair:
        return (one, other) if self.presets.index(one) < self.presets.index(other) else (other, one)

    def _pairs(self) -> Iterator[Pair]:
        """All of them; or of many presets in order of price, each with its neighbours and with some further off."""
        count = len(self.presets)
        if count <= _OPPONENTS + 1:
            yield from combinations(self.presets, 2)
            return
        ranked = sorted(self.presets, key=self.fit.prices.__getitem__)
        for step in dict.fromkeys([1, 2, max(count // 3, 3)]):
            yield from (self._pair(each, ranked[(at + step) % count]) for at, each in enumerate(ranked))

    def _fight(self, pairings: Iterable[Pairing]) -> None:
        self.fights.fight(list(pairings))
        self.series = {}
        for (red, blue), score in self.fights.scores.items():
            self.series.setdefault((red.preset, blue.preset), []).append(((red, blue), score))
        self.slope = slope_of(map(self._by_ratio, self.series))
        balances = ((pair, balance_of(self._by_ratio(pair), self.slope)) for pair in self.series)
        self.balances = {pair: each for pair, each in balances if each}
        self.fit = fit(self.presets, self.anchor, self.balances)

    def _by_ratio(self, pair: Pair) -> Series:
        return [(ratio_of(pairing), score) for pairing, score in self.series[pair]]

    # Finding where a pair is even

    def _pursue(self, pairs: list[Pair], is_wanted: Callable[[Pair], bool]) -> None:
        """Gives the side that is behind more and more, until it is ahead or there is no room."""
        while onward := [each for pair in pairs if is_wanted(pair) and (each := self._onward(pair))]:
            self._fight(onward)

    def _is_in_doubt(self, pair: Pair) -> bool:
        balance = self.balances.get(pair)
        is_priced = all(each in self.fit.fitted for each in pair)
        if balance is None:  # nothing but draws, which other numbers are unlikely to change
            return not is_priced or len(self.series[pair]) < 3
        is_known_unfair = is_priced and abs(residual(balance, self.fit.ratio(pair))) > _CLEARLY_UNFAIR
        return balance.sort != "at" and not (is_known_unfair and not self._spare)

    @property
    def _spare(self) -> int:
        """How many more matches may be fought to refine what is known."""
        each = _SLOW_MATCHES_A_PRESET if self.fights.is_slow else _MATCHES_A_PRESET
        return max(each * len(self.presets) - len(self.fights.scores), 0)

    def _onward(self, pair: Pair) -> Pairing | None:
        series = self._by_ratio(pair)
        behind, ahead = bracket(series, self.slope)
        lowest, highest = min(series, key=lambda each: each[0]), max(series, key=lambda each: each[0])
        ways = [(1, *highest)] if ahead == inf else []
        ways += [(-1, *lowest)] if behind == -inf else []
        for way, ratio, score in sorted(ways, key=lambda each: abs(each[1] - series[0][0])):
            slope = self.slope.mean if self.slope else _USUAL_SLOPE
            step = _USUAL_STEP * len(series) if score.lead is None else 1.2 * slope * abs(score.lead)
            step = min(max(step, _SMALLEST_STEP * 2 ** (len(series) - 1)), _LARGEST_STEP)
            beyond = (ratio + _SMALLEST_STEP / 3, inf) if way > 0 else (-inf, ratio - _SMALLEST_STEP / 3)
            if found := self._nearest(pair, ratio + way * step, *beyond):
                return found
        return None

    def _rematches(self) -> list[Pairing]:
        """Of the pairs that have not met at what are now equal points, those that are furthest off first."""
        gains: dict[Pairing, float] = {}
        for pair in (each for each in self.series if set(each) <= set(self.fit.fitted)):
            wanted, ratio = self._at_equal_points(pair), self.fit.ratio(pair)
            gains[wanted] = self._flaw(self.fairest(pair)[0], ratio) - self._flaw(wanted, ratio)
        least = _WORTH_A_REMATCH if self.fights.is_slow else 1e-9
        return sorted((each for each in gains if gains[each] > least), key=lambda each: -gains[each])

    def _bisections(self) -> Iterator[Pairing]:
        """Where every result so far was lopsided, only closer numbers can tell where it turns."""
        for pair, balance in self.balances.items():
            series = self._by_ratio(pair)
            behind, ahead = bracket(series, self.slope)
            is_close = self.slope and any(abs(each.lead) < _CLOSE for _, each in series if each.lead is not None)
            if balance.sort == "at" and -inf < behind < ahead < inf and not is_close:
                level = sorted(ratio for ratio, _ in series if behind < ratio < ahead)
                for low, high in [(behind, level[0]), (level[-1], ahead)] if level else [(behind, ahead)]:
                    found = self._nearest(pair, middle := (low + high) / 2, low + 1e-9, high - 1e-9)
                    if found and self._flaw(found, middle) < _FLAW_TO_BISECT:
                        yield found

    # Whole numbers of copies

    def fairest(self, pair: Pair) -> tuple[Pairing, Score]:
        """The pair's match that is nearest to equal points, and to the budget."""
        return min(self.series[pair], key=lambda each: self._flaw(each[0], self.fit.ratio(pair)))

    def _at_equal_points(self, pair: Pair) -> Pairing:
        found = self._nearest(pair, self.fit.ratio(pair))
        assert found
        return found

    def _nearest(self, pair: Pair, ratio: float, low: float = -inf, high: float = inf) -> Pairing | None:
        """Of the forces whose own ratio is between `low` and `high`."""
        fewest, most = self.room[0], self.room[-1]
        ratio = min(max(ratio, log(fewest / most)), log(most / fewest))
        pairings = [
            (Force(pair[0], red), Force(pair[1], min(max(blue, fewest), most)))
            for red in self.room
            for blue in (floor(red / exp(ratio)), ceil(red / exp(ratio)))
        ]
        within = (each for each in pairings if low < ratio_of(each) < high)
        return min(within, key=lambda each: self._flaw(each, ratio), default=None)

    def _flaw(self, pairing: Pairing, ratio: float) -> float:
        """How far the forces are from that ratio, and from the size that is wanted."""
        red, blue = pairing
        size = log(red.copies * blue.copies) / 2
        return abs(ratio_of(pairing) - ratio) + 1.5 * (size - self._size((red.preset, blue.preset), ratio)) ** 2

    def _size(self, pair: Pair, ratio: float) -> float:
        """The mean log of the two sides' copies that the budget buys at that ratio, as far as the room allows."""
        red, blue = (self.fit.prices[each] for each in pair)
        if pair[0] == self.anchor or (pair[1] != self.anchor and pair[1] not in self.fit.fitted):
            blue = red + ratio
        else:
            red = blue - ratio
        wanted, half = log(self.size) - (red + blue) / 2, abs(ratio) / 2
        return max(min(wanted, log(self.room[-1]) - half), log(self.room[0]) + half)

    @property
    def cramped(self) -> list[str]:
        """The presets of which the budget buys clearly more than a side has room for."""
        return [each for each in self.fit.fitted if self.size / exp(self.fit.prices[each]) > 1.15 * self.room[-1]]
