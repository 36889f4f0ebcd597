"""What a question puts in place of parts of a game's file."""

from typing import Any

from msgspec import Struct


class Asked(Struct, frozen=True):
    watch: tuple[str, ...] = ()
    given: str | None = None
    steps: str | None = None
    expressions: tuple[str, ...] = ()  # watches that may roll, worked out after the steps
    state: dict[str, dict[str, Any]] | None = None  # to start from, as a save holds it
    notes: tuple[str, ...] = ()  # on that save
    first_state: dict[str, dict[str, Any]] = {}  # as its game was set up
    past: Any = None  # of its step in progress, if the steps are to carry on from there


AS_WRITTEN = Asked()
