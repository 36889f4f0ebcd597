"""What best play makes of a decision."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from msgspec import Struct

from cupola.exact.outlooks import Outlook


class Advice(Struct):
    """What each option is worth to the player who decides: the mean of their `wants`, less the other's."""

    worths: Sequence[Fraction | float | None]  # None where it was not played out, or a turn may never end
    best: int
    is_exact: bool
    is_estimate: bool  # if neither, it is as near as an endless roll allows
    never_ends: bool = False  # if play is best from here on
    outlooks: Sequence[Outlook | None] = ()  # only in advice for a person, and where the game can be won
    plays: int = 0  # of each option, if those are sampled
    mix: Sequence[Fraction | float] = ()  # in a `secretly` block, how often to take each option

    def ranking(self) -> list[int]:
        worths, mix = self.worths, self.mix or [0] * len(self.worths)
        return sorted(
            range(len(worths)), key=lambda at: (at != self.best, -mix[at], worths[at] is None, -(worths[at] or 0))
        )

    def weights(self) -> list[int]:
        """How often to take each option, in whole numbers."""
        mix = [Fraction(each) for each in self.mix or [at == self.best for at in range(len(self.worths))]]
        total = lcm(*(each.denominator for each in mix))
        return [each.numerator * (total // each.denominator) for each in mix]
