"""What a Project and its front end agree on."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from msgspec import Struct

from cupola.ruleset.files import Name

Names = Sequence[Name]
# Told how much is done, of how much if that is known, and of what. It cancels the work by raising.
Observer = Callable[[int, int | None, str], object]


class Workers(Struct):
    cores: int
    start: Callable[[int], AbstractContextManager[Any]]  # gives an Executor with so many workers


def limited(workers: Workers | None, jobs: int | None) -> Workers | None:
    """To so many processes at once, counting this one."""
    return Workers(jobs, workers.start) if workers and jobs else workers


class Misuse(ValueError):
    """The question itself makes no sense, whatever the files hold."""
