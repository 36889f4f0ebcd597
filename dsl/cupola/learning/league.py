"""Learns a game, and finds how far to trust what it has learnt.

Several runs learn by self-play, each from a seed of its own. They play one another and every tactic, and the strongest
for each side are kept as its *team*: all that are not clearly weaker than the best. One of a team is drawn for each
play, so that no one run's habits make the verdict. A rival is then trained against each team. Its gain is the doubt.
Where only one side learns there is no other side to suit, so the strongest run is given most of the work to itself.

A game whose plays are quick is first tried in short rounds, and learning stops once the runs agree and no rival gains.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from math import ceil, inf, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cupola.game.learning import Job, Learning
from cupola.learning.arena import Network, Score, Team, Way
from cupola.learning.blueprint import Calibration
from cupola.learning.practice import Practice, Trained
from cupola.learning.recipe import RIVALS, Recipe, suited
from cupola.learning.tables import RUNS, Tables
from cupola.results.learnt import Standing

WORK = 90_000_000_000  # at an effort of 1
_STAGE_TO_GO_ON_FROM = 0.1
_FOR_A_PILOT, _FOR_ADVISERS = 0.005, 0.015  # of all the work
_PILOT_PLAYS, _MOST_GIVEN_UP = 200, 0.2
_STAGES = 0, 0.4, 0.7, 1  # of a run. After the first, it also plays the others as they then stand.
_WITHOUT_LEARNING = 0.7  # of the work of a play
# Plays in each run. A game that the first leaves unsettled is subtle: with a few more, all could miss the same thing.
_SHORT_ROUNDS = 6_000, 96_000, 384_000
_FEWEST_TO_SETTLE = 3_000
_TIMES_THE_LAST = 5  # the least of a round that is cut short for want of work
_MOST_PLAYS = 2_000_000
_FEWEST_IN_A_MATCH = 30
_ENOUGH_WITHOUT_HINTS = 20_000  # plays in a run, for each run that takes none. One that does seldom gets far from them.
_CLEARLY = 2  # standard errors
# In spreads of the margin. A rival can turn any error in a mix to account.
_AS_STRONG, _NEAR, _NEAR_FOR_A_MIX = 0.012, 0.02, 0.08
_LUCK_ALLOWED = 1.5  # standard errors, between matches that have the same dice

Tell = Callable[[float, Standing | None], object]  # the share that is done, and the latest verdict
Keep = Callable[
    [str, Any, Callable[[], Any]], Any
]  # gives a stage's result, of that type, if need be by working it out
Match = tuple[Sequence[Way], Mapping[str, int]]  # each side's way, and any player who follows a tactic instead


class Shares(NamedTuple):
    """Of the work of a round."""

    runs: float = 0.72
    selection: float = 0.06
    the_strongest: float = 0.0
    each_rival: float = 0.055
    challenges: float = 0.05
    verdict: float = 0.06


_USUAL = Shares()
_FOR_ONE_SIDE = Shares(runs=0.16, selection=0.025, the_strongest=0.7, each_rival=0.03, challenges=0.02, verdict=0.04)


class Challenger(NamedTuple):
    """By default, the rival that was trained for a side."""

    side: int
    who: str = ""
    tactic: int | None = None


class GivenUp(Exception):
    """The module cannot finish enough plays to learn from."""


class Lessons(Struct):
    calibration: Calibration
    rows: dict[str, tuple[int, int]]  # as in `Tables`
    runs: list[Network]  # any after the first RUNS is one of those that has learnt on
    teams: list[list[int]]  # for each side, the runs that play it, strongest first
    games: int
    failures: int
    own: Score
    rivals: tuple[Score, Score]  # the best for each side that was found, which may be the team itself
    tactics: dict[str, dict[str, float]]
    is_settled: bool  # by a short round

    def teams_of(self, run: int | None = None, strongest_only: bool = False) -> list[Team]:
        """With `run`, that one alone plays each side."""
        teams = ([run] if run is not None else team[:1] if strongest_only else team for team in self.teams)
        return [[self.runs[each] for each in team] for team in teams]


class League:
    def __init__(self, practice: Practice, learning: Learning, tell: Tell, kept: Keep) -> None:
        self.practice, self.learning, self.tell, self.kept = practice, learning, tell, kept
        self.blueprint = practice.blueprint
        self.sides, self.tactics = self.blueprint.learnt_sides, range(len(self.blueprint.tactics))
        self.work = ceil(WORK * learning.effort)
        self.spent = self.games = self.failures = self.stages = 0
        self.round = self.work, _MOST_PLAYS  # its work, and the most plays in a run
        self.work_a_play = self.told = 0.0
        self.so_far: Standing | None = None

    def learn(self) -> Lessons:
        new = Network(b"", (len(self.tactics) - 1, len(self.tactics) - 1))
        (pilot,) = self._train(
            _FOR_A_PILOT, _PILOT_PLAYS, [partial(self.practice.self_play, Recipe(), new, (), (0, 1))]
        )
        if pilot.traps > _MOST_GIVEN_UP * pilot.plays:
            raise GivenUp
        advisers = self._advisers()
        fewest = inf  # the first round is never cut short
        for wanted in sorted({max(ceil(each * self.learning.effort), _FEWEST_TO_SETTLE) for each in _SHORT_ROUNDS}):
            for_each_play = RUNS * self.work_a_play / _USUAL.runs
            plays = min(wanted, int((self.work - self.spent) / 4 / for_each_play))
            if plays < min(wanted, fewest):
                break
            lessons = self._round(2 * ceil(plays * for_each_play), plays, advisers)
            if lessons.is_settled:
                return replace(lessons, is_settled=plays == wanted)  # one that is cut short keeps the usual doubt
            fewest = _TIMES_THE_LAST * plays
        return self._round(self.work - self.spent, ceil(_MOST_PLAYS * self.learning.effort), advisers, is_last=True)

    def _advisers(self) -> list[list[int]]:
        """For each side, the tactics, with the best against all the others first."""
        if len(self.tactics) < 2:
            return [list(self.tactics)] * 2
        self.round = self.work, _SHORT_ROUNDS[0] // 10
        played = self._tournament(_FOR_ADVISERS, self._pairs(self.tactics))
        return [[each for each, _ in _ranked(self.tactics, side, played)] for side in (0, 1)]

    def _round(self, work: int, plays: int, advisers: list[list[int]], is_last: bool = False) -> Lessons:
        self.round, practice = (work, plays), self.practice
        shares = _FOR_ONE_SIDE if is_last and not self.sides[1:] else _USUAL
        hinted = max(RUNS - int(_USUAL.runs * WORK / RUNS / self.work_a_play / _ENOUGH_WITHOUT_HINTS), 1)
        runs = [Network(b"", _hints(advisers, run) if run < hinted else (-1, -1)) for run in range(RUNS)]
        affordable = min(plays, max(shares.runs / RUNS, shares.the_strongest) * work / self.work_a_play)
        recipe, for_rivals = (suited(each, affordable) for each in (Recipe(), RIVALS))
        for first, last in pairwise(_STAGES):
            partners = [[other for other in runs if other is not each and other.weights] for each in runs]
            ways = [
                partial(practice.self_play, recipe, *each, (first, last)) for each in zip(runs, partners, strict=True)
            ]
            trained = self._train(shares.runs * (last - first), ceil(plays * (last - first)), ways)
            runs = [each.network for each in trained]
        teams, selves = self._select(runs, shares.selection)
        if shares.the_strongest:
            going_on = partial(practice.self_play, recipe, teams[0][0], (), (_STAGE_TO_GO_ON_FROM, 1))
            runs += [each.network for each in self._train(shares.the_strongest, plays, [going_on])]
            teams, _ = self._select([teams[0][0], runs[-1]], shares.selection)
            teams = [[runs[-1]] if runs[-1] in team else team for team in teams]  # unless it is clearly weaker
        replies = [partial(practice.reply, for_rivals, teams, side) for side in self.sides]
        rivals = dict(
            zip(self.sides, self._train(shares.each_rival * len(replies), ceil(plays / 2), replies), strict=True)
        )
        own, best, tactics = self._verdict(teams, {side: each.network for side, each in rivals.items()}, shares)
        places = [list(map(runs.index, team)) for team in teams]
        rows = Tables(self.blueprint, practice.calibration.encodings).rows
        is_agreed = self._agree(selves) and self._agree([own, *best])
        is_settled = not is_last and is_agreed and not any(each.is_still_finding for each in trained)
        return Lessons(
            practice.calibration, rows, runs, places, self.games, self.failures, own, best, tactics, is_settled
        )

    def _select(self, runs: list[Network], share: float) -> tuple[list[Team], list[Score]]:
        """Each side's team, and how each run fared against itself."""
        alone = [(each,) for each in runs]
        pairs = self._pairs(alone)
        if self.sides[1:]:
            pairs += [*product(alone, self.tactics), *product(self.tactics, alone)]
        played, teams = self._tournament(share, pairs), list[Team]()
        for side in (each if each in self.sides else 1 - each for each in (0, 1)):
            ranked = _ranked(alone, side, played)
            own = [score for pair, score in played.items() if pair[side] == ranked[0][0]]
            luck = _CLEARLY * fmean(each.error for each in own) * sqrt(2 / len(own))
            least = ranked[0][1] - luck - _AS_STRONG * self.practice.calibration.margin_scale
            teams.append([network for (network,), strength in ranked if strength >= least])
        among = [played[pair] for pair in product(*([(each,) for each in team] for team in teams)) if pair in played]
        self.so_far = Standing(*map(fmean, zip(*(each.standing for each in among), strict=True)))
        return teams, [played[each, each] for each in alone]

    def _pairs(self, ways: Sequence[Way]) -> list[tuple[Way, Way]]:
        return list(product(ways, ways)) if self.sides[1:] else [(each, each) for each in ways]

    def _tournament(self, share: float, pairs: list[tuple[Way, Way]]) -> dict[tuple[Any, ...], Score]:
        return dict(zip(pairs, self._matches(share, [(each, {}) for each in pairs]), strict=True))

    def _verdict(
        self, teams: list[Team], rivals: dict[int, Network], shares: Shares
    ) -> tuple[Score, tuple[Score, Score], dict[str, dict[str, float]]]:
        """Each rival is measured closely, and so is any other challenger that does better in a few plays."""

        def alone(side: int, network: Network) -> Match:
            return ([teams[0], [network]] if side else [[network], teams[1]]), {}

        challenges: dict[Challenger, Match] = {}
        for side, rival in rivals.items():
            challenges |= {Challenger(side): alone(side, rival), Challenger(side, "run"): alone(side, teams[side][0])}
        for seat, tactic in product(self.blueprint.learnt_seats, self.tactics):
            challenges[Challenger(seat.side, seat.player, tactic)] = teams, {seat.player: tactic}
        scores = dict(zip(challenges, self._matches(shares.challenges, list(challenges.values())), strict=True))
        best = [
            max((each for each in scores if each.side == side), key=lambda it: scores[it].worth(side))
            for side in rivals
        ]
        closely = list(dict.fromkeys([*map(Challenger, rivals), *best]))
        own, *found = self._matches(shares.verdict, [(teams, {}), *map(challenges.__getitem__, closely)])
        scores |= zip(closely, found, strict=True)
        first, second = (
            max([own, *(scores[each] for each in closely if each.side == side)], key=lambda it: it.worth(side))
            for side in (0, 1)
        )
        tactics: dict[str, dict[str, float]] = {seat.player: {} for seat in self.blueprint.learnt_seats}
        for each in (each for each in scores if each.tactic is not None):
            tactics[each.who][self.blueprint.tactics[each.tactic or 0]] = scores[each].margin
        self.so_far = own.standing
        return own, (first, second), tactics

    def _agree(self, scores: Sequence[Score]) -> bool:
        scale = max(self.practice.calibration.margin_scale, *(each.spread for each in scores))
        luck = _LUCK_ALLOWED / sqrt(max(min(each.plays for each in scores), 1))
        near = _NEAR_FOR_A_MIX if self.blueprint.has_secrets else _NEAR
        figures = zip(*((each.margin / scale, 2 * each.wins, 2 * each.losses) for each in scores), strict=True)
        return all(max(each) - min(each) <= max(near, luck) for each in figures)

    # Jobs

    def _seed(self, number: int = 0) -> int:
        return (self.learning.seed << 16) + (self.stages << 8) + number

    def _train(self, share: float, plays: int, ways: Sequence[Callable[..., Trained]]) -> list[Trained]:
        budget = ceil(share * self.round[0] / len(ways))
        jobs = [(partial(each, self._seed(at), plays, budget), budget) for at, each in enumerate(ways)]
        trained: list[Trained] = self._done(jobs, list[Trained])
        self.games += sum(each.plays for each in trained)
        self.work_a_play = sum(each.work for each in trained) / sum(each.plays for each in trained)
        self.failures += sum(each.failures for each in trained)
        return trained

    def _matches(self, share: float, matches: Sequence[Match]) -> list[Score]:
        """They all have the same dice, so that equal play gives equal scores."""
        budget = ceil(share * self.round[0] / len(matches))
        affordable = round(budget / (_WITHOUT_LEARNING * self.work_a_play))
        plays = max(min(affordable, self.round[1] // 5), _FEWEST_IN_A_MATCH)
        jobs = [(partial(self.practice.match, *each, self._seed(), plays, 2 * budget), 2 * budget) for each in matches]
        return self._done(jobs, list[Score])

    def _done(self, jobs: Sequence[Job], result: Any) -> list[Any]:
        def poll(so_far: int) -> None:
            self.told = max(self.told, min((self.spent + so_far) / self.work, 0.99))
            self.tell(self.told, self.so_far)

        found: list[Any] = self.kept(str(self.stages), result, lambda: list(self.learning.spread(jobs, poll)))
        self.stages += 1
        self.spent += sum(each.work for each in found)
        return found


def _hints(advisers: list[list[int]], run: int) -> tuple[int, int]:
    """The runs take hints from different tactics, so that they differ."""
    first, second = (each[run % min(len(each), 2)] if each else -1 for each in advisers)
    return first, second


def _ranked(ways: Sequence[Any], side: int, played: Mapping[tuple[Any, ...], Score]) -> list[tuple[Any, float]]:
    """Each with the mean of its results on that side, from the best."""

    def strength(way: Any) -> float:
        return fmean(score.worth(side) for pair, score in played.items() if pair[side] == way)

    return sorted(((each, strength(each)) for each in ways), key=lambda each: -each[1])
