"""Keeps a play from going round for ever. An estimate may favour a circle of moves, where best play would not."""

from collections.abc import Hashable

from cupola.diagnostics import limits
from cupola.graph.positions import Position
from cupola.policies.exact import Advice
from cupola.runtime.failure import fail

_RETURNS, _RETURNS_BY_CHANCE = 2, 200


class Patience:
    """Is told each position of one play. It rests on nothing else, so a seed still repeats."""

    def __init__(self) -> None:
        self.visits: dict[Hashable, int] = {}
        self.visits_since_chance: dict[Hashable, int] = {}
        self.decisions = 0
        self.overdue = 0

    def note(self, position: Position) -> None:
        if position.place.kind == "chance":
            self.visits_since_chance.clear()
            return
        name = position.name
        self.visits[name] = visits = self.visits.get(name, 0) + 1
        self.visits_since_chance[name] = lately = self.visits_since_chance.get(name, 0) + 1
        self.decisions += 1
        self.overdue = max(lately - 1 - _RETURNS, visits - 1 - _RETURNS_BY_CHANCE, 0)

    def option(self, advice: Advice, position: Position) -> int:
        """For the position last noted: the best, until the play has come back too often, and then each in turn."""
        if advice.is_exact or advice.is_solved:
            return advice.best
        if self.decisions > limits.DECISIONS:
            summary = f"this play is past the limit of {limits.DECISIONS:,} decisions, for a game too large to solve"
            fail("limit", position.place.request[0].span, summary, "give the game a turn limit, such as `repeat 10:`")
        worths = advice.worths
        ranked = sorted(range(len(worths)), key=lambda at: (at != advice.best, worths[at] is None, -(worths[at] or 0)))
        return ranked[self.overdue % len(ranked)]
