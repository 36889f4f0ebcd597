"""The difference between two samples that had the same dice, trial for trial.

Plays that a change leaves alone cancel out, so this is sharper than comparing two intervals. It is worked out from
batch means: each sample's trials are tallied in the same batches.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import erfc, sqrt
from typing import Any

from msgspec import Struct

from cupola.results.distribution import Z_95

BATCHES = 100
_FALSE_DISCOVERIES = 0.05
_LARGEST = Fraction(10**100)  # whose square a float still holds


class Batches(Struct):
    """One watch in each batch of trials: the total of its values, and how many plays gave one."""

    totals: list[Fraction]
    plays: list[int]
    squares: Fraction  # of all its values
    is_yes_or_no: bool

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.totals), sum(self.plays))

    @property
    def variance(self) -> Fraction:
        return self.squares / sum(self.plays) - self.mean**2

    def errors(self) -> list[Fraction]:
        """Each batch's part in the error of the mean."""
        mean, plays = self.mean, sum(self.plays)
        return [(total - mean * own) / plays for total, own in zip(self.totals, self.plays, strict=True)]


class Difference(Struct):
    value: Fraction
    standard_error: float

    @property
    def reach(self) -> float:
        return Z_95 * self.standard_error

    @property
    def p_value(self) -> float:
        if not (self.value and self.standard_error):
            return float(not self.value)
        return erfc(float(min(abs(self.value), _LARGEST)) / self.standard_error / sqrt(2))


def batches_of(tallies: Sequence[Counter[tuple[Any, ...]]], has_given: bool, is_yes_or_no: bool) -> Batches:
    """Of the first watch."""
    found = Batches([], [], Fraction(0), is_yes_or_no)
    for tally in tallies:
        kept = [
            (each[0], count) for each, count in tally.items() if each[0] is not None and (each[-1] or not has_given)
        ]
        found.totals.append(Fraction(sum(value * count for value, count in kept)))
        found.plays.append(sum(count for _, count in kept))
        found.squares += sum(value * value * count for value, count in kept)
    return found


def difference(was: Batches, now: Batches) -> Difference:
    """Two more plays that differ are allowed for, so that a few differences, or none, do not look like certainty."""
    count, plays = len(was.plays), min(sum(was.plays), sum(now.plays))
    squares = sum((after - before) ** 2 for before, after in zip(was.errors(), now.errors(), strict=True))
    one_more = Fraction(1) if was.is_yes_or_no or plays == 1 else was.variance + now.variance
    variance = squares * Fraction(count, max(count - 1, 1)) + 2 * one_more / plays**2
    return Difference(now.mean - was.mean, sqrt(min(variance, _LARGEST**2)))


def clear_of_luck(differences: Sequence[Difference]) -> list[bool]:
    """Among many, some look real by luck. By Benjamini and Hochberg's rule, about one in twenty that pass is such."""
    ranked = enumerate(sorted(each.p_value for each in differences), 1)
    limit = max((p for rank, p in ranked if p <= _FALSE_DISCOVERIES * rank / len(differences)), default=-1.0)
    return [each.p_value <= limit for each in differences]
