"""What an action would roll first, what that needs, and the chance of making it."""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from operator import ge, gt, le, lt

from msgspec import Struct

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.sentences import own_rolls
from cupola.diagnostics import CupolaError
from cupola.game.session import Session
from cupola.runtime.decisions import Call, Decision
from cupola.runtime.dice import Purpose
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.replay import frames_of
from cupola.telling.rolls import asked_roll
from cupola.telling.teller import Teller

_NEEDS = {r"{}\+": ge, "{} or more": ge, "more than {}": gt, "{} or less": le, "less than {}": lt}
_MOST_TOTALS = 1_000


class Opening(Struct):
    """An action as far as its first roll, or its first decision."""

    events: list[Event] = []
    rolls: bool = False
    chance: str = ""
    decision: Decision | None = None


class _Stopped(Exception):
    def __init__(self, roll: tuple[int, int, Purpose] | None, decision: Decision | None = None) -> None:
        self.roll, self.decision = roll, decision


class _Stopper:
    """At the first roll. After someone's decision there is no telling what that would be."""

    option: int | None = None  # to take at the first decision

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        if sides == 1 or count == 0:
            return [1] * count
        raise _Stopped((count, sides, purpose))

    def decide(self, decision: Decision, state: State, /) -> int:
        option, self.option = self.option, None
        if option is None:
            raise _Stopped(None, decision)
        return option


class FirstRolls:
    def __init__(self, teller: Teller) -> None:
        self.teller, self._stopper = teller, _Stopper()

    @cached_property
    def _session(self) -> Session:
        return Session(self.teller.game, self._stopper, choices=self._stopper)

    def of(self, call: Call, state: State) -> str:
        """Such as `3+ to hit: 67%`. Empty unless the rules say what the roll needs."""
        return self.opening(call, state).chance

    def opening(self, call: Call, state: State, option: int | None = None) -> Opening:
        """With `option`, that is taken at the action's first decision."""
        if not self.teller.game.program.effects.of_routine(call.action).rolls:
            return Opening()
        session = self._session
        session.slots, session.trace, self._stopper.option = state, [], option
        try:
            with suppress(CupolaError):
                session.take(call)
        except _Stopped as stop:
            return Opening(session.attempt, bool(stop.roll), self._told(*stop.roll) if stop.roll else "", stop.decision)
        return Opening()

    def _told(self, count: int, sides: int, purpose: Purpose) -> str:
        events = self._session.attempt
        asked = asked_roll(self.teller, purpose, events, self._session.reached)
        told = f"{asked.needs} {asked.purpose}" if asked.needs else ""
        for words, is_made in _NEEDS.items():
            needs = re.fullmatch(words.format(r"(-?\d{1,9})"), asked.needs)
            if needs and count * sides <= _MOST_TOTALS and _is_a_plain_sum(purpose, events):
                ways = sum(ways for total, ways in _totals(count, sides).items() if is_made(total, int(needs[1])))
                return f"{told}: {roughly(Fraction(ways, sides**count))}"
        return told


def roughly(chance: Fraction | float, places: int = 0) -> str:
    """Never rounds to impossible or certain what is neither."""
    least = 10**-places / 100
    if 0 < chance < least or 1 - least < chance < 1:
        return f"<{least:.{places}%}" if chance < least else f">{1 - least:.{places}%}"
    return f"{float(chance):.{places if 0 < chance < 1 else 0}%}"


def _is_a_plain_sum(purpose: Purpose, events: list[Event]) -> bool:
    owners = (each.owner for each in frames_of(events)[1][-1][1].outwards())
    rolls = (each for owner in owners if owner for each in own_rolls(owner) if each.span == purpose.span)
    return isinstance(roll := next(rolls, None), typed.Dice) and not roll.pooled and roll.style == PLAIN


def _totals(count: int, sides: int) -> Counter[int]:
    """The ways to make each."""
    totals = Counter([0])
    for _ in range(count):
        before, totals = totals, Counter()
        for total, ways in before.items():
            totals.update(dict.fromkeys(range(total + 1, total + sides + 1), ways))
    return totals
