"""Odds by sampling. Each trial has dice of its own, so the result depends on the seed alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from cupola.diagnostics.wording import plural
from cupola.exact.odds import impossible
from cupola.exact.question import Question, Replay
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, watched
from cupola.graph.budget import Progress
from cupola.policies.exact import ExactPolicy
from cupola.results.activity import activity_of, notes_on_the_map
from cupola.results.distribution import Distribution, distribution
from cupola.results.result import Result, assumed_figures, notes_on
from cupola.results.tactics import fixed_tactics
from cupola.runtime.deeds import Deeds
from cupola.runtime.dice import TrialDice, key_of
from cupola.runtime.failure import Failure
from cupola.sampling.planned_trials import PlannedTrials
from cupola.sampling.trials import CompiledTrials, PythonTrials

if TYPE_CHECKING:
    from cupola.sampling.learnt_trials import LearntTrials

_SECONDS_A_BATCH, _GROWTH = 0.1, 16


class Tally(Struct):
    counts: Counter[tuple[Any, ...]]
    assumed: set[str]
    notes: list[str]
    seconds: float
    failed: int | None  # the trial
    deeds: Deeds | None = None
    scores: Counter[tuple[Any, ...]] | None = None  # of learnt play: each margin, with who won


class Sampler:
    """`best` is played by `exact` if that is given, or else by the game's lessons if it has those."""

    def __init__(self, game: Game, exact: ExactPolicy | None = None, progress: Progress | None = None) -> None:
        self.game = game
        self.progress, self.next_report = progress, 0.0
        self.learnt = _learnt_trials(game) if game.learning.lessons else None
        self.trials = PlannedTrials(game, exact) if exact else self.learnt or PythonTrials(game)
        self.compiled = CompiledTrials(game, self.trials) if isinstance(self.trials, PythonTrials) else None

    def tally(self, seed: int, trials: range, run: int | None = None) -> Tally:
        """With `run`, the trials are played by that run of the learning."""
        if self.learnt and run != self.learnt.policy.run:
            self.learnt.seat(run)
        counts: Counter[tuple[Any, ...]] = Counter()
        started = perf_counter()
        failed = self._first_failure(key_of(seed), trials, counts)
        assumed, notes = set(self.trials.assumed_listener.names), self.trials.notes
        deeds = self.trials.log.handed_over() if self.trials.log else None
        tally = Tally(counts, assumed, notes, perf_counter() - started, failed, deeds)
        if self.learnt:
            tally.counts, tally.scores = Counter(), Counter()
            for results, count in counts.items():
                tally.scores[results[:2]] += count
                tally.counts[results[2:]] += count
        return tally

    def _first_failure(self, key: int, trials: range, counts: Counter[tuple[Any, ...]]) -> int | None:
        for left in self.compiled.play(key, trials, counts) if self.compiled else [trials]:
            self._report()
            for trial in left:
                try:
                    counts[self.trials.play(TrialDice(key, trial))] += 1
                except Failure:
                    return trial
                self._report()
        return None

    def _report(self) -> None:
        if self.progress and perf_counter() > self.next_report:
            self.progress(0)
            self.next_report = perf_counter() + _SECONDS_A_BATCH

    def failure(self, seed: int, trial: int) -> Failure:
        """With the dice and the decisions that lead to it."""
        dice = TrialDice(key_of(seed), trial)
        try:
            self.trials.play(dice)
        except Failure as failure:
            question = Question(self.game, [tuple(watched(self.game))], has_expects=not self.game.scenario.is_fixed)
            replayed = Replay(question).along(dice.faces, self.trials.taken)
            return replayed if replayed and replayed.code == failure.code else Failure(failure.diagnostics, dice.faces)
        raise AssertionError("a seeded trial did not repeat")


def _learnt_trials(game: Game) -> LearntTrials:
    from cupola.sampling.learnt_trials import LearntTrials  # slow to import, and most games need none

    return LearntTrials(game)


def simulate(
    sampler: Sampler,
    trials: int,
    seed: int,
    tallied: Callable[[Iterator[range]], Iterator[Tally]],
    jobs: int = 1,
    batch: int | None = None,
    notes: Iterable[str] = (),
) -> tuple[Result, Counter[tuple[Any, ...]]]:
    """`tallied` has `jobs` workers tally batches of trials, and gives the tallies in order.
    With `batch`, each batch has so many trials, and the result keeps their tallies. It comes with all their `scores`.

    Raises CupolaError, with dice that replay it, for the first trial that is refused or fails.
    """
    game, batches = sampler.game, _Batches(trials, jobs, batch)
    counts, scores = Counter[tuple[Any, ...]](), Counter[tuple[Any, ...]]()
    assumed_listener, found_notes = AssumptionListener(), set(notes)
    deeds, kept = Deeds(), []
    for tally in tallied(iter(batches)):
        if tally.failed is not None:
            raise sampler.failure(seed, tally.failed)
        counts.update(tally.counts)
        scores.update(tally.scores)
        kept += [tally.counts] if batch else []
        deeds.add(tally.deeds or Deeds())
        assumed_listener.names |= tally.assumed
        found_notes.update(tally.notes)
        batches.pace(tally)
    result = as_sample(game, seed, counts, assumed_listener, found_notes)
    result.activity, result.batches = activity_of(game, deeds), kept
    result.notes += notes_on_the_map(game)
    return result, scores


def as_sample(
    game: Game, seed: int, counts: Counter[tuple[Any, ...]], assumed_listener: AssumptionListener, found: set[str]
) -> Result:
    trials = counts.total()
    if game.scenario.given:
        counts = Counter({results: count for results, count in counts.items() if results[-1]})
        if not counts:
            impossible(game, f"no play in {plural(trials, 'trial')} ends", "if it is only rare, take more trials")
    notes, given = [*notes_on(game), *sorted(found)], counts.total() if game.scenario.given else None
    watches, assumed = _distributions(game, counts), assumed_figures(game, assumed_listener.names)
    return Result(
        watch=watches,
        assumptions=assumed,
        notes=notes,
        given=given,
        trials=trials,
        seed=seed,
        tactics=fixed_tactics(game),
    )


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
    """Runs of trials, each a moment's work, so that progress shows and an interruption is quick."""

    def __init__(self, trials: int, jobs: int, fixed: int | None) -> None:
        self.trials = trials
        self.fixed = fixed
        self.jobs = jobs
        self.size = 1

    def pace(self, last: Tally) -> None:
        """A few quick trials say little of the rest, so batches grow by steps."""
        played = last.counts.total()
        self.size = min(int(_SECONDS_A_BATCH * played / max(last.seconds, 1e-6)), _GROWTH * played)

    def __iter__(self) -> Iterator[range]:
        start = 0
        while (left := self.trials - start) > 0:
            size = min(self.fixed, left) if self.fixed else max(min(self.size, -(-left // self.jobs)), 1)
            yield range(start, start + size)
            start += size
