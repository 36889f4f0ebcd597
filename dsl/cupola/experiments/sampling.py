"""Shares a sample out among workers, if the front end has any."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct

from cupola.asking.front_end import Misuse, Workers
from cupola.diagnostics import limits
from cupola.diagnostics.headroom import headroom
from cupola.experiments.sharing_out import rebuilt
from cupola.explore.budget import Progress
from cupola.game.session import new_seed
from cupola.game.setup import Game, Recipe
from cupola.solve.odds import odds
from cupola.solve.result import Result
from cupola.solve.simulate import Sampler, Tally, chunks_in, simulate

_SECONDS_TO_WAIT = 0.5  # before progress is shown again
_worker = threading.local()


class Way(Struct):
    """How every game of one question is measured: exactly, or by trials that all start from one seed."""

    trials: int | None
    seed: int
    max_states: int
    jobs: int | None
    workers: Workers | None = None  # for the trials of one game

    def measure(self, game: Game, progress: Progress, chosen: set[str] | None = None) -> Result:
        if self.trials is None:
            return odds(game, self.max_states, progress, chosen)
        return sample(game, self.trials, self.seed, self.jobs, self.workers, progress, self.max_states)


def way(trials: int | None, seed: int | None, jobs: int | None, max_states: int | None) -> Way:
    if trials is None and seed is not None:
        raise Misuse("--seed goes with --trials")
    most = max_states or (limits.STATES if trials is None else limits.STATES_TO_PLAY_BY)
    return Way(trials, new_seed() if seed is None else seed, most, jobs)


def sample(
    game: Game,
    trials: int,
    seed: int,
    jobs: int | None,
    workers: Workers | None,
    progress: Progress | None,
    max_states: int,
    fewer: Callable[[int], object] | None = None,
) -> Result:
    """A game that came from no file cannot be sent to workers, so it is played here."""
    recipe = game.recipe
    jobs = min(jobs or workers.cores, chunks_in(game, trials)) if workers else 1
    if not (workers and recipe and jobs > 1):
        return simulate(game, trials, seed, progress, max_states=max_states, fewer=fewer)
    ahead = 2 * jobs
    with workers.start(jobs) as executor:

        def tallies(batches: Iterator[range]) -> Iterator[Tally | None]:
            """Keeps only so many under way, so that any number of trials takes little memory."""
            futures = (executor.submit(_tally_in_worker, recipe, max_states, seed, batch, trials) for batch in batches)
            underway = deque(islice(futures, ahead))
            while underway:
                try:
                    tally = underway[0].result(_SECONDS_TO_WAIT)
                except TimeoutError:
                    yield None
                else:
                    underway.popleft()
                    yield tally
                    underway.extend(islice(futures, 1))

        return simulate(game, trials, seed, progress, tallies, jobs, max_states, fewer)


@headroom
def _tally_in_worker(recipe: Recipe, max_states: int, seed: int, chunks: range, trials: int) -> Tally:
    if getattr(_worker, "made_from", None) != (recipe, max_states):
        _worker.sampler, _worker.made_from = Sampler(rebuilt(recipe), max_states), (recipe, max_states)
    sampler: Sampler = _worker.sampler
    return sampler.tally(seed, chunks, trials)
