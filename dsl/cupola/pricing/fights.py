"""Fights matches from both sides of the table: exactly where they are small, and otherwise by sampling."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import inf
from zlib import crc32

from msgspec.structs import replace

from cupola.asking.front_end import Observer, Workers
from cupola.check.games import Watch
from cupola.diagnostics import CupolaError, limits
from cupola.experiments.measuring import Method, for_each_game
from cupola.game.learning import Learning
from cupola.game.setup import Game
from cupola.game.watches import has_best_play, margin
from cupola.graph.budget import Progress
from cupola.pricing.balance import Score, score_of
from cupola.pricing.price_list import Force
from cupola.pricing.sides import Sides, refuse
from cupola.results.result import AssumedFigure, Result
from cupola.results.statistics import LARGEST_DRAWN

Pairing = tuple[Force, Force]

_MARGIN = "margin"
_TOO_LARGE = ("too-many-states", "no-exact-odds")
_STATES_OF_A_SMALL_MATCH = 20_000  # where nobody plays best; for more, a sample is quicker
_SLOTS_OF_A_BATTLE = 500  # a game with this much state is slow to compile, and slow even to fail at solving
_SLOTS_SAMPLED = 150_000  # in the trials of one side
_FEWEST_TRIALS, _MOST_TRIALS = 100, 5_000


class Fights:
    """`usual` is a match of the usual size. `before_learning` is called once, if `best` is likely to have to learn."""

    def __init__(
        self,
        sides: Sides,
        usual: Game,
        trials: int | None,
        seed: int,
        max_states: int | None,
        workers: Workers | None,
        progress: Observer,
        learning: Learning,
        before_learning: Callable[[], object],
    ) -> None:
        self.sides, self.seed, self.workers, self.progress = sides, seed, workers, progress
        self.learning, self.before_learning = learning, before_learning
        self.is_a_battle, self.has_best_play = len(usual.state) > _SLOTS_OF_A_BATTLE, has_best_play(usual)
        self.trials = trials or _usual_trials(len(usual.state))
        self.max_states = max_states or (limits.STATES if self.has_best_play else _STATES_OF_A_SMALL_MATCH)
        self.is_told_to_sample = trials is not None and not self.has_best_play
        # With this many copies on the table, or more, exact odds are no longer tried.
        self.too_many = (
            0 if self.is_told_to_sample or (self.is_a_battle and not (max_states or self.has_best_play)) else inf
        )
        self.scores: dict[Pairing, Score] = {}
        self.expected = 0  # how many matches there will be in all, for the progress bar
        self.results: dict[Pairing, Result] = {}  # by who sits on which side

    @property
    def sampled(self) -> int:
        """How many matches were, on one side or both."""
        return sum(any(self.results[each].trials for each in (pair, pair[::-1])) for pair in self.scores)

    @property
    def is_slow(self) -> bool:
        """Whether a match has to be compiled at length, or learnt."""
        return self.is_a_battle or (self.has_best_play and self.sampled > 0)

    @property
    def assumptions(self) -> list[AssumedFigure]:
        return list(dict.fromkeys(each for result in self.results.values() for each in result.assumptions))

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(each for result in self.results.values() for each in result.notes))

    def fight(self, pairings: Iterable[Pairing]) -> None:
        new = [each for each in dict.fromkeys(pairings) if each not in self.scores]
        seatings = [each for red, blue in new for each in ((red, blue), (blue, red))]
        self.expected = max(self.expected, len(self.scores) + len(new))
        if self.is_a_battle and new:  # it takes long even to find that one cannot be solved
            self._warn()
        # One alone goes first, so that a game that is too large is found out once and not in every match.
        for batch in (seatings[:1], seatings[1:]) if not self.results else (seatings,):
            self._measure([each for each in batch if _copies(each) < self.too_many], is_exact=True)
        if left := [each for each in seatings if each not in self.results]:
            self._warn()
        self._measure(left, is_exact=False)
        for red, blue in new:
            here, there = (self.results[each] for each in ((red, blue), (blue, red)))
            self.scores[red, blue] = score_of([(_chances(here, 1), _count(here)), (_chances(there, -1), _count(there))])

    def _warn(self) -> None:
        if self.has_best_play:
            self.before_learning()
            self.before_learning = lambda: None

    def _measure(self, seatings: Sequence[Pairing], is_exact: bool) -> None:
        def method(seating: Pairing) -> Method:
            if is_exact:
                return Method(None, self.seed, self.max_states)
            # Each fight has dice of its own, or their luck would not cancel out. Solving it has been ruled out.
            return Method(
                self.trials,
                self.seed << 32 | crc32(repr(seating).encode()),
                1,
                learning=self.learning,
                tries_each_run=False,
            )

        def tell(done: int, so_far: int) -> None:
            self.progress((len(self.results) + done) // 2, self.expected, "matches")

        def stop(at: int, error: CupolaError) -> None:
            if not (is_exact and error.diagnostics[0].code in _TOO_LARGE):
                raise self.sides.in_the_match(error, *seatings[at])

        works = []
        for each in seatings:
            tell(0, 0)
            works.append((self.sides.game(*each), partial(_margins, method(each))))
        found = for_each_game(works, self.workers, self.sides.subject.loader.files.kept, tell, stop)
        for seating, result in zip(seatings, found, strict=True):
            if isinstance(result, Result):
                self._require_a_workable_size(result)
                self.results[seating] = result
            else:
                self.too_many = min(self.too_many, _copies(seating))

    def _require_a_workable_size(self, result: Result) -> None:
        if any(abs(each) > LARGEST_DRAWN for each in _chances(result, 1)):
            wants = self.sides.players[0].wants
            summary = f"a margin here is over {LARGEST_DRAWN:,}, which is too large to fit prices to"
            refuse(wants.span if wants else None, summary, "have `wants` count in larger units")


def _usual_trials(slots: int) -> int:
    """A round number, which goes by the size of the game and never by the clock."""
    most = min(max(_SLOTS_SAMPLED // slots, _FEWEST_TRIALS), _MOST_TRIALS)
    return max(each for each in (100, 200, 500, 1_000, 2_000, 5_000) if each <= most)


def _copies(seating: Pairing) -> int:
    return sum(each.copies for each in seating)


def _margins(method: Method, game: Game, progress: Progress) -> Result:
    watches = [Watch(_MARGIN, (margin(game),), False)]
    if method.trials and method.trials <= _FEWEST_TRIALS and not has_best_play(game):
        game = replace(game, passes=game.passes - {"inlining"})  # it takes longer than so few plays gain by it
    return method.measure(replace(game, scenario=replace(game.scenario, watches=watches)), progress)


def _chances(result: Result, sign: int) -> dict[Fraction, Fraction]:
    found = result.watch[_MARGIN]
    return {sign * value: found.chance(outcome) for outcome, value in (found.numbers or {}).items()}


def _count(result: Result) -> int | None:
    return int(result.watch[_MARGIN].total) if result.trials else None
