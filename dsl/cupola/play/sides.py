"""The players of a game at the table: what the computer decides, what it advises, and how a fight came out."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.model import Player
from cupola.exact.outlooks import Outlook
from cupola.exact.verdicts import never_ends
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.game.victory import is_condition
from cupola.game.watches import side_of
from cupola.graph.budget import Progress
from cupola.play.choices import Choice
from cupola.policies.best import BestInSession, tactics_in
from cupola.policies.policy import FunctionPolicy
from cupola.policies.seating import Seating
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import fail
from cupola.runtime.world import State


class Wish(Struct):
    """A player's `wants`."""

    player: str
    wants: str
    is_condition: bool


class Ranked(Struct):
    place: int  # among the options
    option: str
    line: str  # what to type to take it
    worth: Fraction | float | None
    outlook: Outlook | None
    share: Fraction | float | None = None  # of a mix, in a `secretly` block


class Advised(Struct):
    ranking: list[Ranked]  # the best first
    is_exact: bool
    is_estimate: bool  # if neither, it is as near as an endless roll allows
    gains: Wish | None  # a worth is the mean of this,
    loses: Wish | None  # less the mean of this
    plays: int  # of each option, if the outlooks are sampled


class Sides:
    """The computer looks ahead to the end of the step that is being played, and takes a person to play best."""

    def __init__(
        self, game: Game, computer: Collection[str], seed: int | str, max_states: int, progress: Progress | None
    ) -> None:
        self.game, self.computer, self.max_states, self.progress = game, computer, max_states, progress
        self.random = Random(f"{seed} decides")
        self.has_estimated = False
        self.forget()

    def forget(self) -> None:
        self._step: tuple[str, State] = ("", [])
        self._best: BestInSession | None = None

    def begin(self, script: str, start: State) -> None:
        """What has been worked out for a step is kept for as long as it is the same step."""
        if (script, start) != self._step:
            self._step, self._best = (script, start), None

    def is_computers(self, decision: Decision) -> bool:
        return decision.player is not None and decision.player.name in self.computer

    def decide(self, session: Session, decision: Decision, state: State) -> int:
        def best(decision: Decision, state: State) -> Sequence[int]:
            advice = self._player(session).advice(decision, state)
            self.has_estimated |= advice.is_estimate
            # A person may yet end a stand-off.
            if advice.never_ends and all(each.name in self.computer for each in self.game.scenario.players):
                raise never_ends(decision.span, is_by_choice=True)
            return advice.weights()

        seating = Seating(self.random.randrange, tactics_in(session), FunctionPolicy(best), session.tell_mix)
        return seating.decide(decision, state)

    def advise(self, session: Session, choice: Choice) -> Advised:
        """`session` has stopped at the choice."""
        player, players = choice.decision.player, self.game.scenario.players
        if not (player and side_of(player, self.game)):
            summary = f"there is no advice for {choice.side}, since nothing says what it wants"
            fail("nothing-found", None, summary, "under `players:` in the game, give its side a `wants`")
        advice, options = self._player(session).advice(choice.decision, session.reached, True), choice.options
        lines = [str(at + 1) for at in range(len(options))] if choice.is_numbered else options
        worths, outlooks = advice.worths, advice.outlooks or [None] * len(options)
        shares: Sequence[Fraction | float | None] = advice.mix or [None] * len(options)
        ranking = [
            Ranked(at, options[at], lines[at], worths[at], None if worths[at] is None else outlooks[at], shares[at])
            for at in advice.ranking()
        ]
        rivals = (_wish(each) for each in players if each.wants and each is not player)
        gains, loses = _wish(player) if player.wants else None, next(rivals, None)
        return Advised(ranking, advice.is_exact, advice.is_estimate, gains, loses, advice.plays)

    def _player(self, session: Session) -> BestInSession:
        self._best = self._best or BestInSession(self._game_of_the_step(), session, self.max_states, self.progress)
        self._best.session = session
        return self._best

    def _game_of_the_step(self) -> Game:
        (script, start), game = self._step, self.game
        if not script:  # having `choices` sets its `expect`s aside, which were not written for a person's play
            return replace(game, state=start, scenario=replace(game.scenario, choices=[]))
        return replace(Session(game).what_if(script), state=start)


def _wish(player: Player) -> Wish:
    wants = player.wants
    assert wants
    return Wish(player.name, wants.span.words, is_condition(wants))
