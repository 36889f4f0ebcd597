"""Makes the decisions of one play, each as its player plays."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from msgspec.structs import replace

from cupola.exact.verdicts import never_ends
from cupola.game.session import Session
from cupola.graph.budget import Progress
from cupola.graph.positions import Position, Positions
from cupola.policies.cursor import Patience
from cupola.policies.exact import Advice, Mind
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import ListedDice
from cupola.runtime.world import State


class Seats:
    """For a session that plays its game's own steps from the set-up."""

    def __init__(self, session: Session, seed: int, max_states: int, progress: Progress | None = None) -> None:
        self.session = session
        self.random = Random(f"{seed} decides")
        self.max_states = max_states
        self.progress = progress
        self._play: _Play | None = None

    @cached_property
    def mind(self) -> Mind:
        return Mind(self.session.game, self.max_states, self.progress)

    @property
    def notes(self) -> list[str]:
        return list(self.mind.notes) if "mind" in vars(self) else []

    def decide(self, decision: Decision, state: State, /) -> int:
        if (taken := self.session.by_tactic(decision, state)) is not None:
            return taken
        if decision.player and decision.player.plays == "random":
            return self.random.randrange(len(decision.options))
        session = self.session
        if not (self._play and self._play.dice.faces is session.rolled):  # each script that it plays has a new list
            self._play = _Play(self.mind.positions)
        advice = self._advice(self._play, session.rolled, [at for _, at in session.taken[len(self._play.taken) :]])
        if advice.never_ends:
            raise never_ends(decision.span, is_by_choice=True)
        return advice.best

    def advice(self, faces: list[int], taken: Iterable[int]) -> Advice:
        """At the choice that a play has come to, given its dice and every decision so far: a tactic's too."""
        taken = list(taken)
        if not (self._play and self._play.leads_to(faces, taken)):
            self._play = _Play(self.mind.positions)
        return self._advice(self._play, list(faces), taken[len(self._play.taken) :])

    def _advice(self, play: "_Play", faces: list[int], further: list[int]) -> Advice:
        position = self.mind.positions.same_as(play.follow(faces, further))
        advice = self.mind.advice(position)
        return replace(advice, best=play.patience.option(advice, position))


class _Play:
    """Follows a session's play through positions in which every decision is a choice, as it is in a session."""

    def __init__(self, thought_of: Positions) -> None:
        self.positions = Positions(thought_of.game, thought_of.machine, thought_of.steps, ())
        self.positions.follows_players = False
        self.patience = Patience()
        self.dice = ListedDice([])
        self.taken: list[int] = []
        self._go_to(self.positions.start())

    def leads_to(self, faces: list[int], taken: list[int]) -> bool:
        return faces[: len(self.dice.faces)] == self.dice.faces and taken[: len(self.taken)] == self.taken

    def follow(self, faces: list[int], further: list[int]) -> Position:
        """Takes all the faces, and the decisions that it has not had yet."""
        self.dice.faces, options = faces, iter(further)
        while (is_chance := self.position.place.kind == "chance") or (option := next(options, None)) is not None:
            answer = self.positions.roll(self.position, self.dice) if is_chance else option
            self._go_to(self.positions.after(self.position, answer))
        self.taken += further
        return self.position

    def _go_to(self, position: Position) -> None:
        self.position = position
        self.patience.note(position)
