"""Best play in a game that is too large to solve: by players that have taught themselves."""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot

from cupola.exact.outlooks import Outlook
from cupola.game.setup import Game
from cupola.game.victory import verdict
from cupola.game.watches import side_of
from cupola.graph.budget import Progress
from cupola.learning.arena import Score, Team
from cupola.learning.consulting import Consultant, SoFar
from cupola.learning.lessons import lessons_for, lessons_in
from cupola.learning.practice import Practice
from cupola.policies.advice import Advice
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import fail

_FAILED = (
    "{:,} of its practice games could not be finished, and it learnt to avoid those that the rules stop with an error. "
    "`cupola verify`, or a sample with `plays: random`, can show one."
)
_LOST_TRACK = "Some play went beyond what the learnt players can follow, such as huge numbers. There they declined."
_DRAWS, _DRAWS_OF_A_MIX = 100, 1_000
_WORK_OF_ADVICE = 700_000_000
_MOST_PLAYS, _FEWEST_PLAYS, _FEWEST_OPTIONS = 2_000, 100, 3
_CLEARLY = 2.5  # standard errors


class LearntPolicy:
    def __init__(self, game: Game, progress: Progress | None = None, strongest_only: bool = False) -> None:
        self.strongest_only = strongest_only
        self.game = game
        self.run: int | None = None
        self._practice: Practice | None
        self._practice, self.lessons = (
            (None, lessons_in(game)) if game.learning.lessons else lessons_for(game, progress)
        )
        self.has_lost_track = False
        self._consultant: Consultant | None = None

    def seat(self, run: int | None) -> None:
        """That run of the learning plays every side, in place of the teams."""
        self.run, self._consultant = run, None

    @property
    def teams(self) -> list[Team]:
        return self.lessons.teams_of(self.run, self.strongest_only)

    @property
    def consultant(self) -> Consultant:
        self._practice = self._practice or lessons_for(self.game)[0]  # a sample seldom needs it
        self._consultant = self._consultant or Consultant(self._practice, self.lessons, self.teams)
        return self._consultant

    @property
    def notes(self) -> list[str]:
        failed = [_FAILED.format(self.lessons.failures)] if self.lessons.failures else []
        return [*failed, *([_LOST_TRACK] if self.has_lost_track else [])]

    def option(self, decision: Decision, so_far: SoFar) -> int:
        """As the module would have decided in that trial."""
        return self._answer(decision, so_far, 0)[0]

    def advice(self, decision: Decision, so_far: SoFar, is_secret: bool) -> Advice:
        option, draws = self._answer(decision, so_far, _DRAWS_OF_A_MIX if is_secret else 0)
        mix = [Fraction(each, sum(draws)) for each in draws] if any(draws) else []
        return Advice([None] * len(decision.options), mix.index(max(mix)) if mix else option, False, True, mix=mix)

    def advice_for_a_person(self, decision: Decision, so_far: SoFar, is_secret: bool) -> Advice:
        """Plays out the options that it thinks most of. It keeps to its own unless another proves clearly better.
        Playing a secret decision out would tell of the other side's."""
        advice = self.advice(decision, so_far, is_secret)
        if is_secret:
            return advice
        draws, own = self._answer(decision, so_far, _DRAWS)[1], self.lessons.own
        affordable = _WORK_OF_ADVICE * own.plays // max(own.work, 1)
        ranked = sorted(range(len(draws)), key=lambda at: (at != advice.best, -draws[at]))
        ranked = ranked[: max(affordable // _FEWEST_PLAYS, _FEWEST_OPTIONS)]
        advice.plays = min(max(affordable // len(ranked), _FEWEST_PLAYS // 4), _MOST_PLAYS)
        scores = {at: score for at in ranked if (score := self.consultant.played_out(so_far, at, advice.plays)).plays}
        sign, places = side_of(decision.player, self.game), range(len(decision.options))
        advice.worths = [sign * scores[at].margin if at in scores else None for at in places]
        if verdict(self.game):
            advice.outlooks = [_outlook(scores[at], sign) if at in scores else None for at in places]
        if usual := scores.get(advice.best):
            top = max(scores, key=lambda at: sign * scores[at].margin)
            if sign * (scores[top].margin - usual.margin) > _CLEARLY * hypot(scores[top].error, usual.error):
                advice.best = top
        return advice

    def _answer(self, decision: Decision, so_far: SoFar, draws: int) -> tuple[int, Sequence[int]]:
        if answer := self.consultant.answer(so_far, len(decision.options), draws):
            return answer
        if self.consultant.is_endless:
            summary = "this play has had too many decisions, in a game too large to solve, and may never end"
            fail("limit", decision.span, summary, "give the game a turn limit, such as `repeat 10:`")
        self.has_lost_track = True
        return 0, [0] * len(decision.options)


def _outlook(score: Score, sign: int) -> Outlook:
    wins, losses = (score.wins, score.losses)[::sign]
    return Outlook(wins, max(1 - wins - losses, 0), losses)
