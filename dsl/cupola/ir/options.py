"""All that varies in lowering."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.model import Field
from cupola.runtime.passes import ALL_PASSES, Pass
from cupola.runtime.trace import EventKind


class Secrets(Struct, frozen=True):
    """What is done in `secretly` blocks."""

    fields: tuple[Field, ...] = ()  # their changes are logged, so that they can be hidden
    logs_choices: bool = False
    are_rehearsed: bool = False


class Options(Struct, frozen=True):
    dice: Literal["given", "sampled", "every"] = "given"  # for one play, for many, or for a solver
    probes: frozenset[EventKind] = frozenset()  # the events that someone listens for
    frozen: frozenset[Field] = frozenset()  # fields that nothing changes
    unread: frozenset[Field] = frozenset()  # fields that no outcome depends on, so they need not be changed
    doubtful: frozenset[Field] = frozenset()  # fields that may start from an assumed figure
    passes: frozenset[Pass] = ALL_PASSES
    small_steps: bool = False  # each call, and each statement that can stand alone, is a request of its own
    explodes: bool = False  # some die may, so a solver may know a number only by its bounds
    notes_payments: bool = False  # some `take_turn` limits the actions that pay nothing
    has_preferences: bool = False  # some player's tactic has a `preferring`
    answers: tuple[Any, ...] = ()  # what the first rolls and decisions of every play give
    counts_activity: bool = False  # the plays of a sample log what the players do
    secrets: Secrets | None = None  # None if there is no such block

    @property
    def is_for_solvers(self) -> bool:
        return self.dice == "every"

    @property
    def for_rehearsals(self) -> "Options":
        assert self.secrets
        secrets = replace(self.secrets, logs_choices=True, are_rehearsed=False)
        passes = self.passes - {"caching"} if self.is_for_solvers else self.passes  # which would read all that it might
        quiet = replace(self, dice="given", probes=frozenset(), doubtful=frozenset(), small_steps=False, answers=())
        return replace(quiet, counts_activity=False, passes=passes, secrets=secrets)

    @property
    def memoizes(self) -> bool:
        """Not where anyone listens for more than which assumed figures are ever leaned on."""
        return self.is_for_solvers and "memory" in self.passes and self.probes <= {"assumed"}
