"""Where one play has got to."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from cupola.check.model import Player
from cupola.graph.positions import Position, Positions
from cupola.runtime.dice import ListedDice

_RETURNS, _RETURNS_BY_CHANCE = 2, 200


class Cursor:
    """It also notes how often the play has been at each choice, for a policy that might go round in circles."""

    def __init__(self, positions: Positions, counts_returns: bool = True) -> None:
        self.positions = positions
        self.counts_returns = counts_returns
        self.decisions = 0
        self.overdue = 0  # how many times too often the play has come back to this position
        self.secret: Position | None = None  # where the `secretly` block that is under way began
        self.answers: dict[Player | None, tuple[int, ...]] = {}  # each player's, in that block
        self._visits: Counter[Hashable] = Counter()
        self._visits_since_chance: Counter[Hashable] = Counter()
        self._go_to(positions.start())

    def advance(self, answer: Any) -> None:
        if secret := self.position.place.request[0].secret:
            self.secret, self.answers = self.position if secret == "opens" else None, {}
        elif self.secret and self.position.place.kind == "choice":
            player = self.positions.decision(self.position).player
            self.answers[player] = (*self.answers.get(player, ()), answer)
        self._go_to(self.positions.after(self.position, answer))

    def _go_to(self, position: Position) -> None:
        self.position = position
        if position.place.kind == "chance":
            self._visits_since_chance.clear()
        elif self.counts_returns:
            name = position.name
            self._visits[name] += 1
            self._visits_since_chance[name] += 1
            self.decisions += 1
            lately, ever = self._visits_since_chance[name] - _RETURNS, self._visits[name] - _RETURNS_BY_CHANCE
            self.overdue = max(lately, ever, 1) - 1


class SessionCursor(Cursor):
    """Follows a session's play, in which every decision is a choice: a tactic's too."""

    def __init__(self, planned_in: Positions) -> None:
        positions = Positions(planned_in.game, planned_in.machine, planned_in.steps, ())
        positions.follows_players = False
        super().__init__(positions)
        self.dice = ListedDice([])
        self.taken: list[int] = []

    def leads_to(self, faces: list[int], taken: list[int]) -> bool:
        return faces[: len(self.dice.faces)] == self.dice.faces and taken[: len(self.taken)] == self.taken

    def catch_up(self, faces: list[int], further: Sequence[int]) -> None:
        """Takes all the faces, and the decisions that it has not had yet."""
        self.dice.faces, options = faces, iter(further)
        while (is_chance := self.position.place.kind == "chance") or (option := next(options, None)) is not None:
            self.advance(self.positions.roll(self.position, self.dice) if is_chance else option)
        self.taken += further
