"""Printing. Colour and progress appear only on a terminal."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from cupola.asking.front_end import Misuse, Observer
from cupola.check.model import Assumption
from cupola.diagnostics import CupolaError
from cupola.game.learning import LEARNING
from cupola.host.folder import open_folder
from cupola.project.project import Project
from cupola.report.messages import as_text, failure_json, replay_line
from cupola.report.text import assumed_list, safe

if TYPE_CHECKING:
    from cupola.results.result import AssumedFigure

_SECONDS_A_FRAME = 0.2


def echo(lines: Iterable[str], err: bool = False) -> None:
    if text := "\n".join(lines):
        click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def echo_assumed(assumptions: "Sequence[Assumption | AssumedFigure]", err: bool = False) -> None:
    """If `--assumed` asks for them."""
    if click.get_current_context().meta.get("lists_assumed"):
        echo(assumed_list(assumptions) or ["This leans on no assumed figure."], err)


def echo_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data, indent=2 if sys.stdout.isatty() else None))


@contextmanager
def failures_reported(form: str) -> Iterator[None]:
    try:
        yield
    except CupolaError as error:
        if form == "json":
            echo_json(failure_json(error.diagnostics, error.dice, error.choices))
        else:
            echo([*map(as_text, error.diagnostics), *replay_line(error.dice, error.choices)], err=True)
        raise click.exceptions.Exit(1) from None
    except Misuse as error:
        raise click.UsageError(str(error)) from None


@contextmanager
def opened(form: str) -> Iterator[Project]:
    """The current folder's project, with its progress shown and its failures reported."""
    project = open_folder()
    with failures_reported(form), progress() as project.progress:
        yield project


@contextmanager
def progress() -> Iterator[Observer]:
    bar = _Bar(ExitStack())
    try:
        with bar.stack:
            yield bar
    except KeyboardInterrupt:
        if not bar.unit.startswith(LEARNING):
            raise
        so_far = bar.unit.removeprefix(LEARNING)
        echo(
            [safe(f"Stopped while learning{so_far}. The same command carries on from the last finished stage.")],
            err=True,
        )
        raise click.exceptions.Exit(130) from None


def wipe(observer: Observer) -> None:
    """Makes way for other output. The bar comes back when there is more progress."""
    if isinstance(observer, _Bar):
        observer.stack.close()
        observer.shown = None


class _Bar:
    """Appears once the work has taken a while, and is wiped when `stack` closes."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.shown_at = time.monotonic() + _SECONDS_A_FRAME
        self.shown: tuple[int | None, str] | None = None
        self.unit = ""

    def __call__(self, done: int, total: int | None, unit: str) -> None:
        self.unit = unit
        if time.monotonic() - self.shown_at < _SECONDS_A_FRAME or not sys.stderr.isatty():
            return
        if self.shown != (total, unit) or done < self.bar.tasks[0].completed:
            self._start(total, unit)
        self.bar.update(self.bar.task_ids[0], completed=done, refresh=True)
        self.shown_at = time.monotonic()

    def _start(self, total: int | None, unit: str) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

        self.stack.close()
        words = TextColumn(
            f"{{task.completed:,}}{f' of {total:,}' if total else ''} {{task.description}}", markup=False
        )
        columns = BarColumn(), words, TimeRemainingColumn() if total else TimeElapsedColumn()
        # Refreshed by hand: a thread of its own would not be safe to fork workers from.
        self.bar: Progress = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
        self.stack.enter_context(self.bar).add_task(safe(unit), total=total)
        self.shown = total, unit
