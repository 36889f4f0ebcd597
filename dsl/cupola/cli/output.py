"""Printing. Colour and progress appear only on a terminal."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.report.diagnostics import as_text, failure_json, replay_line

_SECONDS_A_FRAME = 0.2


def echo(lines: Iterable[str], err: bool = False) -> None:
    if text := "\n".join(lines):
        click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def echo_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data, indent=2 if sys.stdout.isatty() else None))


def echo_failure(error: CupolaError, form: str) -> None:
    if form == "json":
        echo_json(failure_json(error.diagnostics, error.dice))
    else:
        echo([*map(as_text, error.diagnostics), *replay_line(error.dice)], err=True)


@contextmanager
def failures_reported(form: str) -> Iterator[None]:
    try:
        yield
    except CupolaError as error:
        echo_failure(error, form)
        raise click.exceptions.Exit(1) from None


def write_file(path: Path, text: str, overwrite: bool = True) -> None:
    """Raises CupolaError if it cannot be written."""
    try:
        with path.open("w" if overwrite else "x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        raise CupolaError(
            [Diagnostic("unwritable-file", None, f"`{path}` cannot be written: {error.strerror}")]
        ) from None


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], object] | None]:
    """Gives a function to call with how much is done, or None if nobody is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

    of_all = f" of {total:,}" if total else ""
    columns = (
        BarColumn(),
        TextColumn(f"{{task.completed:,}}{of_all} {unit}"),
        TimeRemainingColumn() if total else TimeElapsedColumn(),
    )
    # Refreshed by hand: a thread of its own would not be safe to fork workers from.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("", total=total, visible=False)
        shown_at = time.monotonic()

        def show(done: int) -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at > _SECONDS_A_FRAME:
                bar.update(task, completed=done, visible=True, refresh=True)
                shown_at = time.monotonic()

        yield show
