"""Does the same work on many games, on every core once it proves worth starting more processes."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from cupola.asking.front_end import Workers
from cupola.asking.subject import rebuild
from cupola.diagnostics import CupolaError
from cupola.diagnostics.headroom import headroom
from cupola.explore.budget import Progress
from cupola.game.setup import Game, Recipe
from cupola.ruleset.files import Kept

T = TypeVar("T")
Work = Callable[[Game, Progress], T]  # it, and what it gives, have to bear pickling

SECONDS_ALONE = 0.4
_SECONDS_A_LOOK = 0.02
_parsed = threading.local()  # a forked worker starts with what its parent had


def rebuilt(recipe: Recipe) -> Game:
    return rebuild(recipe, vars(_parsed).setdefault("files", {}))


def share_out(
    tasks: Sequence[tuple[Game | Recipe, Work[T]]],
    workers: Workers | None,
    jobs: int | None,
    kept: dict[Path, Kept],
    progress: Callable[[int, int], object],
    check: Callable[[int, CupolaError], object] = lambda at, error: None,
) -> list[T | CupolaError]:
    """`progress` hears how many tasks are done, and how far the one that is being done here has got.

    `check` hears of each failure in the order of the tasks, and may raise to stop the rest.
    """
    _parsed.files = dict(kept)
    with ExitStack() as stack:
        stack.callback(delattr, _parsed, "files")
        sharing = _Sharing(tasks, workers, (jobs or workers.cores) - 1 if workers else 0, stack, progress)
        for at in range(len(tasks)):
            while at not in sharing.results:
                sharing.go_on()
            if isinstance(result := sharing.results[at], CupolaError):
                check(at, result)
        return [sharing.results[at] for at in range(len(tasks))]


class _Sharing(Generic[T]):
    """This process works too, and sees to the others whenever its own work reports progress."""

    def __init__(
        self,
        tasks: Sequence[tuple[Game | Recipe, Work[T]]],
        workers: Workers | None,
        others: int,
        stack: ExitStack,
        progress: Callable[[int, int], object],
    ) -> None:
        self.tasks, self.workers, self.others, self.stack, self.progress = tasks, workers, others, stack, progress
        self.waiting = deque(range(len(tasks)))
        self.underway: dict[int, Any] = {}  # futures
        self.results: dict[int, T | CupolaError] = {}
        self.executor: Any = None
        self.started = perf_counter()

    def go_on(self) -> None:
        if self.waiting:
            at = self.waiting.popleft()
            self.look(0)
            self.results[at] = _done(*self.tasks[at], self.look)
        else:
            with suppress(TimeoutError):
                next(iter(self.underway.values())).exception(_SECONDS_A_LOOK)
            self.look(0)

    def look(self, so_far: int) -> None:
        self.progress(len(self.results), so_far)
        for at in [at for at, future in self.underway.items() if future.done()]:
            self.results[at] = self.underway.pop(at).result()
        if not (self.workers and self.others and self.waiting) or perf_counter() - self.started < SECONDS_ALONE:
            return
        if self.executor is None:
            self.others = min(self.others, len(self.waiting))
            self.executor = self.stack.enter_context(self.workers.start(self.others))
        # While there is plenty left, each has another to go on with.
        while self.waiting and len(self.underway) < self.others * (2 if len(self.waiting) > 2 * self.others else 1):
            game, work = self.tasks[at := self.waiting.popleft()]
            self.underway[at] = self.executor.submit(_in_worker, game.recipe if isinstance(game, Game) else game, work)


def _done(game: Game | Recipe, work: Work[T], progress: Progress) -> T | CupolaError:
    try:
        return work(game if isinstance(game, Game) else rebuilt(game), progress)
    except CupolaError as error:
        return CupolaError([replace(each, choices=()) for each in error.diagnostics], error.dice, error.choices)


@headroom
def _in_worker(recipe: Recipe, work: Work[T]) -> T | CupolaError:
    return _done(recipe, work, lambda so_far: None)
