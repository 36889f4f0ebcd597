"""Measures games, exactly or by sampling: one game's trials, or many games, as a scheduler's tasks."""

import gc
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Workers
from cupola.asking.subject import rebuild
from cupola.check import typed
from cupola.check.copies import COPIES
from cupola.diagnostics import CupolaError, limits
from cupola.diagnostics.headroom import headroom
from cupola.exact.odds import odds
from cupola.experiments.scheduler import Scheduler, Task
from cupola.game.session import new_seed
from cupola.game.setup import Game, Recipe
from cupola.graph.budget import Progress
from cupola.load.loader import loader_for
from cupola.results.result import Result
from cupola.ruleset.files import Kept
from cupola.sampling.simulate import Sampler, Tally, simulate

T = TypeVar("T")
Work = Callable[[Game, Progress], T]  # it, and what it gives, have to bear pickling

_cache = threading.local()  # parsed files and a sampler. A forked worker starts with what its parent had.


class Method(Struct):
    """How every game of one question is measured: exactly, or by trials that all start from one seed."""

    trials: int | None
    seed: int
    max_states: int
    workers: Workers | None = None  # for the trials of one game
    counts_activity: bool = False
    batch: int | None = None  # as for `simulate`

    def measure(self, game: Game, progress: Progress, chosen: set[str] | None = None) -> Result:
        if self.trials is None:
            return odds(game, self.max_states, progress, chosen)
        game = with_activity(game) if self.counts_activity else game
        return sample(game, self.trials, self.seed, self.workers, progress, self.max_states, batch=self.batch)


def method_of(trials: int | None, seed: int | None, max_states: int | None) -> Method:
    if trials is None and seed is not None:
        raise Misuse("--seed goes with --trials")
    most = max_states or (limits.STATES if trials is None else limits.STATES_TO_PLAY_BY)
    return Method(trials, new_seed() if seed is None else seed, most)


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
) -> Result:
    """A game that came from no file cannot be sent to workers, so it is played here.

    `fewer` and `batch` are as for `simulate`.
    """
    workers = workers if game.recipe else None

    def tell(trials_done: int, so_far: int) -> None:
        if progress:
            progress(trials_done)

    def tallies(batches: Iterator[range]) -> Iterator[Tally]:
        sampler = Sampler(game, max_states, scheduler.poll)

        def task(batch: range) -> Task[Tally]:
            in_worker = partial(_tally_in_worker, game.recipe, max_states, game.counts_activity, seed, batch)
            return Task(partial(sampler.tally, seed, batch), in_worker, len(batch))

        return scheduler.run(map(task, batches), trials)

    with Scheduler[Tally](workers, tell) as scheduler:
        return simulate(game, trials, seed, tallies, workers.cores if workers else 1, max_states, fewer, batch)


@headroom
def _tally_in_worker(recipe: Recipe | None, max_states: int, counts: bool, seed: int, trials: range) -> Tally:
    assert recipe
    if getattr(_cache, "made_from", None) != (recipe, max_states, counts):
        game = replace(_rebuilt(recipe), counts_activity=counts)
        _cache.sampler, _cache.made_from = Sampler(game, max_states), (recipe, max_states, counts)
    sampler: Sampler = _cache.sampler
    return sampler.tally(seed, trials)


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
