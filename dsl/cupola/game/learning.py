"""The terms on which a game that is too large to solve is learnt."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any

from msgspec import Struct, field

LEARNING = "parts learnt"

Poll = Callable[[int], object]  # is told the work so far, and may stop it by raising
Job = tuple[Callable[[Poll], Any], int]  # with the most work that it takes. It and its result bear pickling.


def one_by_one(jobs: Sequence[Job], poll: Poll) -> Iterator[Any]:
    done = 0
    for job, size in jobs:
        yield job(lambda so_far: poll(done + so_far))  # noqa: B023
        done += size


class Learning(Struct):
    effort: float = 1
    seed: int = 1
    kept: MutableMapping[str, bytes] = field(default_factory=dict)  # by all that each thing learnt rests on
    spread: Callable[[Sequence[Job], Poll], Iterator[Any]] = one_by_one  # gives the jobs' results, in order
    lessons: bytes = b""  # if given, these are played by, though they come from a slightly different game


class LearningProgress(int):
    """It passes through a `Progress` as 0, and tells whoever shows it how the learning goes."""

    told: tuple[int, int, str]  # as an Observer is

    def __new__(cls, percent: int, so_far: str) -> "LearningProgress":
        """`so_far` is a provisional verdict, if there is one."""
        made = super().__new__(cls, 0)
        made.told = percent, 100, LEARNING + (f"; so far, {so_far}" if so_far else "")
        return made
