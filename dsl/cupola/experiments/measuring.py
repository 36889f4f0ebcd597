"""Measures games, exactly or by sampling: one game's trials, or many games, as a scheduler's tasks."""

import gc
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Workers
from cupola.asking.subject import rebuild
from cupola.check import typed
from cupola.check.copies import COPIES
from cupola.diagnostics import CupolaError, limits
from cupola.diagnostics.headroom import headroom
from cupola.exact.odds import odds
from cupola.exact.question import require_kept_secrets
from cupola.experiments.scheduler import Scheduler, Task, spread
from cupola.game.learning import Learning
from cupola.game.session import new_seed
from cupola.game.setup import Game, Recipe
from cupola.game.watches import has_best_play
from cupola.graph.budget import Progress
from cupola.load.loader import loader_for
from cupola.policies.best import exact_policy
from cupola.policies.exact import ExactPolicy, Unsolved
from cupola.results.result import Result
from cupola.ruleset.files import Kept
from cupola.sampling.simulate import Sampler, Tally, simulate

T = TypeVar("T")
Work = Callable[[Game, Progress], T]  # it, and what it gives, have to bear pickling

_SHARE_OF_EACH_RUN = 4  # it plays one trial in so many
_cache = threading.local()  # parsed files and a sampler. A forked worker starts with what its parent had.


class Method(Struct):
    """How every game of one question is measured: exactly, or by trials that all start from one seed."""

    trials: int | None
    seed: int
    max_states: int
    workers: Workers | None = None  # for the trials of one game
    counts_activity: bool = False
    batch: int | None = None  # as for `simulate`
    learning: Learning = field(default_factory=Learning)  # it is spread among `workers`
    tries_each_run: bool = True  # of any learning, to see how far they differ

    def measure(self, game: Game, progress: Progress, chosen: set[str] | None = None) -> Result:
        if self.trials is None:
            return odds(game, self.max_states, progress, chosen)
        game = with_activity(game) if self.counts_activity else game
        game = replace(game, learning=self.learning)
        return sample(
            game, self.trials, self.seed, self.workers, progress, self.max_states, None, self.batch, self.tries_each_run
        )


def method_of(trials: int | None, seed: int | None, max_states: int | None, learning: Learning | None = None) -> Method:
    if trials is None and seed is not None:
        raise Misuse("--seed goes with --trials")
    most = max_states or limits.STATES
    return Method(trials, new_seed() if seed is None else seed, most, learning=learning or Learning())


def with_activity(game: Game) -> Game:
    """The same game, whose samples tell what the players did, if they can act or there is a board to move on."""
    acts = any(isinstance(each, typed.Act) for each in game.program.effects.of(game.scenario.steps).choices)
    return replace(game, counts_activity=bool(game.scenario.players and (acts or game.world.board)))


def sample(
    game: Game,
    trials: int,
    seed: int,
    workers: Workers | None,
    progress: Progress | None,
    max_states: int,
    fewer: Callable[[int], object] | None = None,
    batch: int | None = None,
    tries_each_run: bool = True,
) -> Result:
    """With `fewer`, the trials of slow learnt players are cut to what a few seconds hold, and it is told how many."""
    if trials < 1:
        raise ValueError("simulate needs at least one trial")
    sampling = _Sampling(seed, workers, progress, max_states, batch, require_kept_secrets(game))
    if not has_best_play(game):
        return sampling.of(game, [(None, trials)])[0][0]
    with suppress(Unsolved):
        if exact := exact_policy(game, max_states, progress and (lambda _: progress(0))):
            return sampling.of(game, [(None, trials)], exact)[0][0]
    return _of_learnt_play(game, trials, sampling, fewer, tries_each_run)


def _of_learnt_play(
    game: Game, trials: int, sampling: "_Sampling", fewer: Callable[[int], object] | None, tries_each_run: bool
) -> Result:
    from cupola.learning.lessons import lessons_in, taught  # slow to import, and most games need none
    from cupola.learning.tables import RUNS
    from cupola.sampling.learnt_trials import affordable, learnt_in, standing_in

    if sampling.workers:
        game = replace(game, learning=replace(game.learning, spread=partial(spread, sampling.workers)))
    game = taught(game, sampling.progress)
    lessons = lessons_in(game)
    if fewer:
        fewer(trials := min(trials, affordable(lessons)))
    each_run = [(run, ceil(trials / _SHARE_OF_EACH_RUN)) for run in range(RUNS) if tries_each_run]
    (result, scores), *others = sampling.of(game, [(None, trials), *each_run])
    result.learnt = learnt_in(game, lessons, standing_in(scores))
    result.learnt.runs = [standing_in(scores) for _, scores in others]
    result.learnt.watches = [each.watch for each, _ in others]
    return result


class _Sampling(Struct):
    """A game that came from no file cannot be sent to workers, so it is played here."""

    seed: int
    workers: Workers | None
    progress: Progress | None
    max_states: int
    batch: int | None
    notes: Sequence[str]

    def of(
        self, game: Game, samples: Sequence[tuple[int | None, int]], exact: ExactPolicy | None = None
    ) -> list[tuple[Result, Counter[tuple[Any, ...]]]]:
        """Each sample is so many trials, by the teams of any learning or else by one run of it."""
        workers, total = self.workers if game.recipe else None, sum(trials for _, trials in samples)
        terms = _Terms(game.recipe, self.max_states if exact else 0, game.counts_activity, game.learning.lessons)

        def tell(done: int, so_far: int) -> None:
            if self.progress:
                self.progress(done * samples[0][1] // total)

        def tallies(run: int | None, trials: int, batches: Iterator[range]) -> Iterator[Tally]:
            def task(batch: range) -> Task[Tally]:
                in_worker = partial(_tally_in_worker, terms, self.seed, batch, run)
                return Task(partial(sampler.tally, self.seed, batch, run), in_worker, len(batch))

            if sampler.learnt:
                sampler.learnt.seat(run)
            return scheduler.run(map(task, batches), trials)

        with Scheduler[Tally](workers, tell) as scheduler:
            sampler, jobs = Sampler(game, exact, scheduler.poll), workers.cores if workers else 1
            return [
                simulate(sampler, trials, self.seed, partial(tallies, run, trials), jobs, self.batch, self.notes)
                for run, trials in samples
            ]


class _Terms(NamedTuple):
    """All that a worker needs to make the same sampler."""

    recipe: Recipe | None
    max_states: int  # 0 unless it is to be solved
    counts_activity: bool
    lessons: bytes


@headroom
def _tally_in_worker(terms: _Terms, seed: int, trials: range, run: int | None) -> Tally:
    assert terms.recipe
    if getattr(_cache, "made_from", None) != terms:
        learning = Learning(lessons=terms.lessons)
        game = replace(_rebuilt(terms.recipe), counts_activity=terms.counts_activity, learning=learning)
        _cache.sampler, _cache.made_from = Sampler(game, exact_policy(game, terms.max_states)), terms
    sampler: Sampler = _cache.sampler
    return sampler.tally(seed, trials, run)


def for_each_game(
    works: Sequence[tuple[Game | Recipe, Work[T]]],
    workers: Workers | None,
    kept: dict[Path, Kept],
    progress: Callable[[int, int], object],
    check: Callable[[int, CupolaError], object] = lambda at, error: None,
) -> list[T | CupolaError]:
    """`progress` is as for a Scheduler. `check` hears of each failure in order, and may raise to stop the rest."""

    def task(game: Game | Recipe, work: Work[T]) -> Task[T | CupolaError]:
        recipe = game.recipe if isinstance(game, Game) else game
        return Task(partial(_outcome, game, work, scheduler.poll), partial(_outcome_in_worker, recipe, work))

    outcomes: list[T | CupolaError] = []
    with Scheduler[T | CupolaError](workers, progress) as scheduler:
        _cache.files = dict(kept)
        scheduler.callback(delattr, _cache, "files")
        scheduler.callback(vars(_cache).pop, "loaded", None)
        for outcome in scheduler.run((task(*each) for each in works), len(works)):
            if isinstance(outcome, CupolaError):
                check(len(outcomes), outcome)
            outcomes.append(outcome)
    return outcomes


def _outcome(game: Game | Recipe, work: Work[T], progress: Progress) -> T | CupolaError:
    try:
        return work(game if isinstance(game, Game) else _rebuilt(game), progress)
    except CupolaError as error:
        return CupolaError([replace(each, choices=()) for each in error.diagnostics], error.dice, error.choices)
    finally:
        gc.collect(1)  # a compiled game is few objects but megabytes, so the collector would come far too late


@headroom
def _outcome_in_worker(recipe: Recipe | None, work: Work[T]) -> T | CupolaError:
    assert recipe
    return _outcome(recipe, work, lambda so_far: None)


def _rebuilt(recipe: Recipe) -> Game:
    """Games that differ only in their forces share a loader, and so have their rules checked and lowered once."""
    files, (last, loader) = vars(_cache).setdefault("files", {}), vars(_cache).pop("loaded", (None, None))
    rules = replace(recipe, overrides=tuple(each for each in recipe.overrides if not _is_of_a_force(each[0], recipe)))
    loader = loader if last == rules else loader_for(recipe, files)
    game = rebuild(recipe, files, loader)
    _cache.loaded = rules, loader
    return game


def _is_of_a_force(name: str, recipe: Recipe) -> bool:
    return name.endswith(f".{COPIES}") or f"{name}.{COPIES}" in dict(recipe.overrides)
