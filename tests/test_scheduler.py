"""When workers start, and what comes back from them. The clock moves only as the tasks say."""

from concurrent.futures import Future
from contextlib import contextmanager

import pytest

from cupola.asking.front_end import Workers
from cupola.experiments import scheduler as scheduling
from cupola.experiments.scheduler import Scheduler, Task


class Machine:
    """Its workers finish at once, or never."""

    def __init__(self):
        self.now, self.started, self.futures, self.is_stuck, self.ended_by = 0.0, [], [], False, None
        self.workers = Workers(4, self.start)

    @contextmanager
    def start(self, count):
        self.started.append(count)
        try:
            yield self
        except BaseException as error:
            self.ended_by = error
            raise

    def submit(self, work):
        self.futures.append(future := Future())
        if not self.is_stuck:
            future.set_result(work())
        return future

    def tasks(self, scheduler, seconds):
        def here(at):
            self.now += seconds[at]
            scheduler.poll(0)
            return at

        return (Task(lambda at=at: here(at), lambda at=at: at) for at in range(len(seconds)))


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(scheduling, "perf_counter", lambda: machine.now)
    return machine


@pytest.mark.parametrize(
    ("preparation", "seconds", "started"),
    [
        (0, [0.01] * 30, []),
        (0, [0.01] * 60, []),  # by the time it has taken a while, little is left
        (0, [0.01] * 500, [3]),
        (9, [0.01] * 500, []),  # each worker would have to prepare too
        (0, [5, 5], [1]),
        (0, [5], []),
    ],
)
def test_workers_start_only_if_enough_work_is_left(machine, preparation, seconds, started):
    with Scheduler(machine.workers, lambda done, so_far: None) as scheduler:
        machine.now += preparation
        assert list(scheduler.run(machine.tasks(scheduler, seconds), len(seconds))) == list(range(len(seconds)))
    assert machine.started == started
    assert bool(machine.futures) == bool(started)


def test_tasks_are_drawn_only_as_they_are_needed(machine):
    with Scheduler(machine.workers, lambda done, so_far: None) as scheduler:
        tasks = machine.tasks(scheduler, [1] * 1000)
        assert next(scheduler.run(tasks, 1000)) == 0
        assert len(list(tasks)) > 990


def test_progress_can_cancel_while_only_workers_are_busy(machine):
    machine.is_stuck, heard = True, []

    def cancel(done, so_far):
        heard.append(done)
        if len(heard) > 4:
            raise InterruptedError

    with pytest.raises(InterruptedError), Scheduler(machine.workers, cancel) as scheduler:
        list(scheduler.run(machine.tasks(scheduler, [5, 5]), 2))
    assert heard == [0, 1, 1, 1, 1]
    assert isinstance(machine.ended_by, InterruptedError) and machine.futures[0].cancelled()
