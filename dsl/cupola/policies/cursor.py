"""Where one play has got to."""

from collections.abc import Sequence
from typing import Any

from cupola.check.model import Player
from cupola.graph.positions import Position, Positions
from cupola.runtime.dice import ListedDice


class Cursor:
    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self.position = positions.start()
        self.secret: Position | None = None  # where the `secretly` block that is under way began
        self.answers: dict[Player | None, tuple[int, ...]] = {}  # each player's, in that block

    def advance(self, answer: Any) -> None:
        if secret := self.position.place.request[0].secret:
            self.secret, self.answers = self.position if secret == "opens" else None, {}
        elif self.secret and self.position.place.kind == "choice":
            player = self.positions.decision(self.position).player
            self.answers[player] = (*self.answers.get(player, ()), answer)
        self.position = self.positions.after(self.position, answer)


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
