"""What the exact policy and the search share: each looks ahead from the position that a play has come to."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import limits
from cupola.exact.outlooks import Outlook
from cupola.exact.solver import without_collector
from cupola.exact.verdicts import never_ends
from cupola.graph.positions import Position, Positions
from cupola.policies.cursor import Cursor
from cupola.policies.policy import certainly
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import fail
from cupola.runtime.world import State


class Advice(Struct):
    """What each option is worth to the player who decides: the mean of their `wants`, less the other's."""

    worths: Sequence[Fraction | float | None]  # None where a search gave up, or a turn may never end
    best: int
    is_exact: bool
    is_estimate: bool  # if neither, it is as near as an endless roll allows
    never_ends: bool = False  # if play is best from here on
    work: int = 0  # of a search
    notes: tuple[str, ...] = ()
    outlooks: Sequence[Outlook | None] = ()  # only in advice for a person, and where the game can be won
    plays: int = 0  # of each option, if those are sampled
    mix: Sequence[Fraction | float] = ()  # in a `secretly` block, how often to take each option

    def ranking(self) -> list[int]:
        worths, mix = self.worths, self.mix or [0] * len(self.worths)
        return sorted(
            range(len(worths)), key=lambda at: (at != self.best, -mix[at], worths[at] is None, -(worths[at] or 0))
        )

    def weights(self) -> list[int]:
        """The mix, in whole numbers."""
        mix = [Fraction(each) for each in self.mix]
        total = lcm(*(each.denominator for each in mix))
        return [each.numerator * (total // each.denominator) for each in mix]


class PlanningPolicy:
    """It decides for the play that its `cursor` follows."""

    cursor: Cursor

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self.notes: dict[str, None] = {}
        self.work = 0  # in all the searches behind its advice, as if none had been remembered

    def weigh(self, position: Position) -> Advice:
        """It rests on nothing but the game and the position."""
        raise NotImplementedError

    def advice(self, position: Position) -> Advice:
        if position.advice is None:
            with without_collector():
                position.advice = self.weigh(position)
        advice: Advice = position.advice
        self.work += advice.work
        self.notes.update(dict.fromkeys(advice.notes))
        return advice

    def advice_now(self) -> Advice:
        """An estimate may favour a circle of moves. So once the play has come back too often, each is taken in turn."""
        cursor = self.cursor
        advice = self.advice(self.positions.same_as(cursor.position))
        if advice.is_estimate and cursor.decisions > limits.DECISIONS:
            summary = f"this play is past the limit of {limits.DECISIONS:,} decisions, for a game too large to solve"
            fix = "give the game a turn limit, such as `repeat 10:`"
            fail("limit", cursor.position.place.request[0].span, summary, fix)
        if advice.is_estimate and cursor.overdue:
            return replace(advice, best=advice.ranking()[cursor.overdue % len(advice.worths)])
        return advice

    def advice_for_a_person(self) -> Advice:
        """With the outlooks, which the computer's own moves do not need."""
        return self.advice_now()

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        advice = self.advice_now()
        if advice.never_ends:
            raise never_ends(decision.span, is_by_choice=True)
        return advice.weights() if advice.mix else certainly(advice.best, decision)
