"""Odds by sampling. Trials run in seeded chunks, so the result depends on the seed alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from msgspec import Struct

from cupola.diagnostics import limits
from cupola.diagnostics.wording import plural
from cupola.explore.budget import Progress
from cupola.game.setup import Game
from cupola.game.watches import Leaning, has_best_play, watched
from cupola.runtime.dice import BatchedDice
from cupola.runtime.failure import Failure
from cupola.solve.distribution import Distribution, distribution
from cupola.solve.odds import impossible
from cupola.solve.question import Question, Replay
from cupola.solve.result import Result, assumed_figures, notes_on
from cupola.solve.thought_out import ThoughtOut
from cupola.solve.trials import Scripted

_SECONDS_A_BATCH = 0.1
_WORK_BY_DEFAULT = 1_000_000_000  # of searches: several minutes on one core
_CHUNKS_TO_JUDGE_BY, _FEWEST_TRIALS = 4, 10
_FEWER = "Searching is slow here, so {:,} trials were played in place of {:,}. `--trials` sets the number."


class Tally(Struct):
    counts: Counter[tuple[Any, ...]]
    assumed: set[str]
    notes: list[str]
    seconds: float
    failed: tuple[int, int] | None  # the chunk, and the trial in it
    work: int  # of searches


class Sampler:
    def __init__(
        self, game: Game, max_states: int = limits.STATES_TO_PLAY_BY, progress: Progress | None = None
    ) -> None:
        self.game = game
        self.trials = ThoughtOut(game, max_states, progress) if has_best_play(game) else Scripted(game)

    def tally(self, seed: int, chunks: range, trials: int) -> Tally:
        counts: Counter[tuple[Any, ...]] = Counter()
        started, failed, play = perf_counter(), None, self.trials.play
        for chunk in chunks:
            self.trials.use(BatchedDice(f"{seed}/{chunk}"))
            results = []
            try:
                for _ in range(min(self.trials.chunk, trials - chunk * self.trials.chunk)):
                    results.append(play())
            except Failure:
                failed = chunk, len(results)
                break
            counts.update(results)
        work = self.trials.work() if isinstance(self.trials, ThoughtOut) else 0
        return Tally(counts, set(self.trials.leaning.names), self.trials.notes, perf_counter() - started, failed, work)

    def failure(self, seed: int, chunk: int, trial: int) -> Failure:
        """Plays a chunk again as far as its failure, this time noting the dice and the decisions."""
        dice = BatchedDice(f"{seed}/{chunk}", is_noting=True)
        self.trials.use(dice)
        try:
            for _ in range(trial + 1):
                dice.noted.clear()
                self.trials.taken.clear()
                self.trials.play()
        except Failure as failure:
            question = Question(self.game, [tuple(watched(self.game))], has_expects=not self.game.scenario.is_fixed)
            replayed = Replay(question).along(dice.noted, self.trials.taken)
            return replayed if replayed and replayed.code != "wrong-dice" else Failure(failure.diagnostics, dice.noted)
        raise AssertionError("a seeded trial did not repeat")


def chunks_in(game: Game, trials: int) -> int:
    return -(-trials // (ThoughtOut if has_best_play(game) else Scripted).chunk)


def simulate(
    game: Game,
    trials: int,
    seed: int,
    progress: Progress | None = None,
    elsewhere: Callable[[Iterator[range]], Iterator[Tally | None]] | None = None,
    jobs: int = 1,
    max_states: int = limits.STATES_TO_PLAY_BY,
    fewer: Callable[[int], object] | None = None,
) -> Result:
    """`elsewhere` has `jobs` workers tally batches of chunks, and gives the tallies in order, and None while it waits.
    With `fewer`, trials that need long searches are cut to what a few minutes hold, and it is told how many that is.

    Raises CupolaError, with dice that replay it, for the first trial that is refused or fails.
    """
    if trials < 1:
        raise ValueError("simulate needs at least one trial")
    batches, is_thought_out = _Batches(chunks_in(game, trials), jobs), has_best_play(game)
    counts: Counter[tuple[Any, ...]] = Counter()

    def report(_: int = 0) -> None:
        if progress:
            progress(counts.total())

    if elsewhere:
        tallies = elsewhere(iter(batches))
    else:
        sampler = Sampler(game, max_states, report)
        tallies = (sampler.tally(seed, batch, trials) for batch in batches)
    leaning, found_notes = Leaning(), set[str]()
    works: list[int] = []  # the first batches are single chunks, for any number of jobs
    for tally in tallies:
        if tally and tally.failed:
            raise Sampler(game, max_states).failure(seed, *tally.failed)
        if tally:
            counts.update(tally.counts)
            leaning.names |= tally.assumed
            found_notes.update(tally.notes)
            works.append(tally.work)
            if len(works) == _CHUNKS_TO_JUDGE_BY and fewer and (most := _affordable(works)) < trials:
                found_notes.add(_FEWER.format(most, trials))
                trials = batches.chunks = most
                fewer(most)
            if len(works) >= _CHUNKS_TO_JUDGE_BY or not is_thought_out:
                batches.seconds_a_chunk = tally.seconds / chunks_in(game, tally.counts.total())
        report()
        if counts.total() == trials:
            break
    return as_sample(game, seed, counts, leaning, found_notes)


def as_sample(game: Game, seed: int, counts: Counter[tuple[Any, ...]], leaning: Leaning, found: set[str]) -> Result:
    trials = counts.total()
    if game.scenario.given:
        counts = Counter({results: count for results, count in counts.items() if results[-1]})
        if not counts:
            impossible(game, f"no play in {plural(trials, 'trial')} ends", "if it is only rare, take more trials")
    notes, given = [*notes_on(game), *sorted(found)], counts.total() if game.scenario.given else None
    watches, assumed = _distributions(game, counts), assumed_figures(game, leaning.names)
    return Result(watch=watches, assumptions=assumed, notes=notes, given=given, trials=trials, seed=seed)


def _affordable(works: list[int]) -> int:
    """A round number of trials, given the work of the first few."""
    most = max(_WORK_BY_DEFAULT * len(works) // max(sum(works), 1), _FEWEST_TRIALS)
    power: int = 10 ** (len(str(most)) - 1)
    return max(each * power for each in (1, 2, 5) if each * power <= most)


def _distributions(game: Game, counts: Counter[tuple[Any, ...]]) -> dict[str, Distribution[int]]:
    """Each watch by itself, from the counts of all the watches together."""
    found, start = {}, 0
    for watch in game.scenario.watches:
        own: Counter[tuple[Any, ...]] = Counter()
        end = start + len(watch.parts)
        for results, count in counts.items():
            own[results[start:end]] += count
        found[watch.name], start = distribution(watch, own, counts.total(), game.world), end
    return found


class _Batches:
    """Runs of chunks, each a moment's work, so that progress shows and an interruption is quick."""

    def __init__(self, chunks: int, jobs: int) -> None:
        self.chunks = chunks
        self.jobs = jobs
        self.seconds_a_chunk = 1.0

    def __iter__(self) -> Iterator[range]:
        start = 0
        while (left := self.chunks - start) > 0:
            timely = int(_SECONDS_A_BATCH / max(self.seconds_a_chunk, 1e-4))
            size = max(min(timely, left // self.jobs), 1)
            yield range(start, start + size)
            start += size
