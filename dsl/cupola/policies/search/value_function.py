"""Learns to guess what a position is worth, by playing a game against itself from the start, many times."""

from array import array
from collections.abc import Hashable
from math import exp, fsum
from operator import mul
from random import Random
from typing import NamedTuple

from cupola.graph.positions import Position
from cupola.policies.search.evaluator import LONGEST, Evaluator
from cupola.policies.search.features import Features

_MOST_FEATURES = 600
_PAIRED, _ITSELF = 0.5, 2.0  # how strongly a pair of features shows, and the very position, if one feature is 1
_RATE = 0.45  # the share of an error that is corrected, at first
_CARRIED = 0.85  # the share of a surprise that goes back to the decision before
_CURIOSITY = 1.0, 0.3  # the share of moves that are drawn by lot, at first and at last
_WARMTH, _LEAST_PULL = 0.03, 0.02  # those favour options that seem nearly as good, on the scale of what can be gained
_GAMES_A_POSITION = 10
_ROLLS_AHEAD = 8


class _Terms(NamedTuple):
    """Of the sum that is a position's guess."""

    score: float
    places: "array[int]"  # among the weights
    strengths: "array[float]"
    size: float


class ValueFunction:
    """A guess is the score as things stand, plus a weight for each feature that the position shows, for each pair of
    them, and for the position itself. The weights are found by temporal differences."""

    def __init__(self, evaluator: Evaluator, samples: list[Position]) -> None:
        self.evaluator = evaluator
        self.features = Features(samples)
        self.random = Random(0)
        self.numbers: dict[Hashable, int] = {}  # of features
        self.places: dict[Hashable, int] = {}  # of the weights of whole positions, by name
        self.weights = [0.0] * (_MOST_FEATURES * (_MOST_FEATURES + 1) // 2 + 1)
        self.least = self.most = 0.0  # that has been gained between any position and the end
        self.learning: dict[Position, _Terms] | None = {}
        for position in samples:
            self._terms(position)

    def guess(self, position: Position) -> float:
        """Once the learning is over."""
        if position.guess is None:
            position.guess = self._guess(self._terms(position))
        guess: float = position.guess
        return guess

    def learn(self, first: Position, work: int) -> None:
        """Stops sooner in a game with few positions."""
        positions, played = self.evaluator.positions, 0
        start = positions.work
        while (left := 1 - max(played / _GAMES_A_POSITION / len(self.places), (positions.work - start) / work)) > 0:
            self._play(first, _CURIOSITY[1] + left * (_CURIOSITY[0] - _CURIOSITY[1]), _RATE * left)
            played += 1
        self.learning = None

    def _play(self, position: Position, curiosity: float, rate: float) -> None:
        evaluator, random = self.evaluator, self.random
        known: dict[Position, float] = {}
        lessons = []
        for _ in range(LONGEST):
            targets, weights, sign, _ = evaluator.successors(position)
            if not targets:
                break
            evaluator.positions.work += 10
            if position.place.kind == "chance":
                position = random.choices(targets, weights)[0]
                continue
            worths = [self._worth(each, known, 0) for each in targets]
            best = worths.index(max(worths) if sign > 0 else min(worths)) if sign else 0
            taken = random.choice(targets) if weights else targets[best]
            if not weights and random.random() < curiosity:
                warmth = _WARMTH * (self.most - self.least) or 1
                pulls = [exp(-abs(each - worths[best]) / warmth) + _LEAST_PULL for each in worths]
                taken = random.choices(targets, pulls)[0]
            carried = _CARRIED if weights or taken is targets[best] else 0
            target = fsum(worths) / len(worths) if weights else worths[best]
            lessons.append((self._terms(position), self._worth(position, known, 0), target, carried))
            position = taken
        end, surprise, weight = evaluator.score(position), 0.0, self.weights
        for terms, guess, target, carried in reversed(lessons):
            self.least, self.most = min(self.least, end - terms.score), max(self.most, end - terms.score)
            target += carried * surprise
            surprise = target - guess
            step = rate * (target - terms.score - self._gain(terms)) / terms.size
            for place, strength in zip(terms.places, terms.strengths, strict=True):
                weight[place] += step * strength

    def _worth(self, position: Position, known: dict[Position, float], rolls: int) -> float:
        """Looks through a few rolls, to the choices beyond."""
        worth = known.get(position)
        if worth is None:
            if position.place.kind == "choice" or rolls > _ROLLS_AHEAD:
                worth = self._guess(self._terms(position))
            elif (successors := self.evaluator.successors(position)).targets:
                worths = [self._worth(each, known, rolls + 1) for each in successors.targets]
                worth = fsum(map(mul, successors.weights, worths)) / sum(successors.weights)
                self.evaluator.positions.work += 5 + len(worths)
            else:
                worth = self.evaluator.score(position)
            known[position] = worth
        return worth

    def _guess(self, terms: _Terms) -> float:
        return terms.score + min(max(self._gain(terms), self.least), self.most)

    def _gain(self, terms: _Terms) -> float:
        self.evaluator.positions.work += 6 + len(terms.places) // 6
        return fsum(map(mul, map(self.weights.__getitem__, terms.places), terms.strengths))

    def _terms(self, position: Position) -> _Terms:
        if self.learning and position in self.learning:
            return self.learning[position]
        shown, name = list(self.features.of(position)), position.name
        if self.learning is not None:
            for feature, _ in shown[: _MOST_FEATURES - len(self.numbers)]:
                self.numbers.setdefault(feature, len(self.numbers) + 1)
            self.places[name] = len(self.weights)
            self.weights.append(0.0)
        features = sorted(
            (self.numbers[feature], strength) for feature, strength in shown if strength and feature in self.numbers
        )
        places, strengths = array("l", [0]), array("d", [1])
        for at, (number, strength) in enumerate(features):
            row, paired = number * (number - 1) // 2 + 1, _PAIRED * strength
            places.extend([row, *[row + other for other, _ in features[:at]]])
            strengths.extend([strength, *[paired * other for _, other in features[:at]]])
        if name in self.places:
            places.append(self.places[name])
            strengths.append(_ITSELF)
        terms = _Terms(self.evaluator.score(position), places, strengths, fsum(map(mul, strengths, strengths)))
        self.evaluator.positions.work += 60 + len(places)
        if self.learning is not None:
            self.learning[position] = terms
        return terms
