"""How far an exploding die is followed. All its totals from there on are one outcome, known only by its bounds."""

from fractions import Fraction
from math import ceil, log10
from typing import Any

from cupola.game.tuning import Tuning

MOST_SLACK = Fraction(1, 10**12)
_SPARE_DIGITS = 2
_TRIES = 4
_FURTHEST_CAP = 500


class Tails:
    def __init__(self, tuning: Tuning, starts_shallow: bool = False, most_slack: Fraction = MOST_SLACK) -> None:
        """A shallow try is quick, and is exact if the game caps its rolls."""
        self.most_slack = most_slack
        self.deep = _SPARE_DIGITS + round(log10(most_slack.denominator) - log10(most_slack.numerator))
        # Less than 10^-digits of the chance is in a tail.
        self.digits = tuning.shallow_digits if starts_shallow else self.deep
        self.further = 0  # more totals than that, to reach a cap
        self.short_by: Any = 0  # the most that a play has needed since the last try
        self.tries = _TRIES if starts_shallow else 0
        self.slack = Fraction(2)

    def note(self, short_by: Any) -> None:
        self.short_by = max(self.short_by, short_by)

    def deepen(self, slack: Fraction) -> bool:
        """After a try that left this slack: whether another, going further, is worth making."""
        short_by, self.short_by = self.short_by, 0
        if not (short_by and slack):
            return False
        if self.tries and short_by + self.further <= _FURTHEST_CAP:
            self.further += self.further + ceil(short_by)
            self.tries -= 1
        elif self.digits < self.deep:
            self.digits, self.further, self.tries = self.deep, 0, 0
        elif self.most_slack <= slack < self.slack / 2:
            self.digits, self.slack = self.digits + 3, slack
        else:
            return False
        return True
