"""Runs tasks in this process, and in worker processes too once the work proves worth starting them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from time import perf_counter
from typing import Any, Generic, TypeVar

from msgspec import Struct

from cupola.asking.front_end import Workers
from cupola.game.learning import Job, Poll

T = TypeVar("T")

SECONDS_TO_START_WORKERS = 0.4  # about what a new process needs to load a game
_SECONDS_BETWEEN_POLLS = 0.02


class Task(Struct, Generic[T]):
    """Two ways to the same result."""

    here: Callable[[], T]
    in_worker: Callable[[], T]  # it and its result have to bear pickling
    size: int = 1  # its share of the work


class Scheduler(ExitStack, Generic[T]):
    """Its workers live as long as its `with` block, and an exception stops them at once.

    This process works too, and no thread of its own sees to the others. So a long task calls `poll` as it goes.
    `progress` hears the size of the finished tasks, and how far the one here has got. It cancels the work by raising.
    """

    def __init__(self, workers: Workers | None, progress: Callable[[int, int], object]) -> None:
        super().__init__()
        self._workers, self._progress = workers, progress
        self._helpers = workers.cores - 1 if workers else 0
        self._executor: Any = None
        self._waiting: Iterator[tuple[int, Task[T]]] = iter(())
        self._underway: dict[int, tuple[Any, int]] = {}  # each future, with its task's size
        self._results: dict[int, T] = {}
        self._size_waiting = self._size_done = 0
        self._size_in_hand = 1
        self._seconds_a_unit = 0.0  # in the last task that was finished here
        self._created = self._began = self._task_began = perf_counter()

    def run(self, tasks: Iterable[Task[T]], total_size: int) -> Iterator[T]:
        """The results, in the order of the tasks. A task is drawn only when something is ready to run it.

        The time since the scheduler was made counts as preparation, which each worker would have to repeat.
        """
        self._waiting, self._size_waiting, self._began = enumerate(tasks), total_size, perf_counter()
        for place in count():
            while place not in self._results:
                if drawn := self._draw():
                    self._run_here(*drawn)
                elif place in self._underway:
                    with suppress(TimeoutError):
                        self._underway[place][0].exception(_SECONDS_BETWEEN_POLLS)
                else:
                    return
                self._report(0)
            yield self._results.pop(place)

    def poll(self, so_far: int) -> None:
        self._report(so_far)
        self._feed_workers()

    def _report(self, so_far: int) -> None:
        for place, (future, size) in list(self._underway.items()):
            if future.done():
                self._finish(place, size, self._underway.pop(place)[0].result())
        self._progress(self._size_done, so_far)

    def _draw(self) -> tuple[int, Task[T]] | None:
        if drawn := next(self._waiting, None):
            self._size_waiting -= drawn[1].size
        return drawn

    def _finish(self, place: int, size: int, result: T) -> None:
        self._results[place] = result
        self._size_done += size

    def _run_here(self, place: int, task: Task[T]) -> None:
        self._size_in_hand, self._task_began = task.size, perf_counter()
        self._feed_workers()
        self._finish(place, task.size, task.here())
        self._seconds_a_unit = (perf_counter() - self._task_began) / task.size

    def _are_workers_worth_it(self) -> bool:
        now = perf_counter()
        seconds_a_unit = max(self._seconds_a_unit, (now - self._task_began) / self._size_in_hand)
        cost = SECONDS_TO_START_WORKERS + self._began - self._created
        return now - self._began >= SECONDS_TO_START_WORKERS and seconds_a_unit * self._size_waiting >= cost

    def _feed_workers(self) -> None:
        if not (self._workers and self._helpers and self._size_waiting):
            return
        if self._executor is None:
            if not self._are_workers_worth_it():
                return
            self._helpers = min(self._helpers, self._size_waiting)
            self._executor = self.enter_context(self._workers.start(self._helpers))
            self.callback(self._cancel)
        # While plenty is left, each worker has another task to go on with.
        while len(self._underway) < self._helpers * (2 if self._size_waiting > 2 * self._helpers else 1):
            if not (drawn := self._draw()):
                break
            self._underway[drawn[0]] = self._executor.submit(drawn[1].in_worker), drawn[1].size

    def _cancel(self) -> None:
        for future, _ in self._underway.values():
            future.cancel()


def spread(workers: Workers, jobs: Sequence[Job], poll: Poll) -> Iterator[Any]:
    """As `one_by_one` does. A job needs nothing but what it is sent with."""
    with Scheduler[Any](workers, lambda done, so_far: poll(done + so_far)) as scheduler:
        tasks = [Task(partial(job, scheduler.poll), partial(job, _unheard), size) for job, size in jobs]
        yield from scheduler.run(tasks, sum(size for _, size in jobs))


def _unheard(work: int) -> None:
    pass
