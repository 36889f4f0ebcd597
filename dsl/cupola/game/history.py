"""What has been rolled and decided in a play that is not over, so that other plays can carry on from there."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from cupola.backend.python.machine import Machine
from cupola.check.dice_styles import Throw
from cupola.check.games import Scenario
from cupola.ir.options import Options, Secrets
from cupola.ir.program import Program
from cupola.runtime.decisions import Asking, Decision
from cupola.runtime.dice import ListedDice, Purpose
from cupola.runtime.failure import fail
from cupola.runtime.trace import Probe
from cupola.runtime.world import State, World


class History(Struct, frozen=True):
    """Since the game's steps began."""

    faces: tuple[int, ...] = ()
    options: tuple[int, ...] = ()  # the place of the one taken, at each decision that had more than one


class _Reached(Exception):
    """The history has come to its end."""


class _Recorder(Machine):
    """Plays a history, and notes what each roll and decision gives the script."""

    __slots__ = ("answers", "faces", "public", "taken")

    def follow(self, history: History, scenario: Scenario, state: State) -> tuple[Any, ...]:
        self.answers: list[Any] = []
        self.dice = self.faces = ListedDice(history.faces)
        self.taken = list(history.options[::-1])
        self.public: int | None = None  # how many came before a `secretly` block that is under way
        self.listener = self._hear_of_secrets
        with suppress(_Reached):
            self.script(scenario.steps, (), scenario.assigned, has_expects=False)(list(state), 0)
        return tuple(self.answers[: self.public])  # or else a player would be answering what they have not seen

    def _hear_of_secrets(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        self.public = len(self.answers) if values[0] else None

    def roll_total(self, throw: Throw, purpose: Purpose, probe: Probe | None, depth: int) -> int:
        """A tactic's lot is no answer of its own, since the decision that follows stands for both."""
        total = sum(self._numbers(throw, purpose))
        self.answers += [] if purpose.is_lot else [total]
        return total

    def roll_pool(self, throw: Throw, purpose: Purpose, probe: Probe | None, depth: int) -> tuple[int, ...]:
        self.answers.append(pool := tuple(sorted(self._numbers(throw, purpose), reverse=True)))
        return pool

    def _numbers(self, throw: Throw, purpose: Purpose) -> list[int]:
        left = self.faces.faces[self.faces.used :]
        if throw[0] and not left:
            raise _Reached
        if throw[2].explodes and len(left) - left.count(throw[1]) < throw[0]:
            summary = "the save stops in the middle of a roll whose dice have exploded"
            fail("bad-save", purpose.span, summary, "open it with `cupola play`, and finish that roll first")
        return self.roll(throw, purpose, None, 0)

    def decide(self, asking: Asking, state: State, depth: int, decision: Decision) -> Any:
        if len(decision.options) > 1 and not self.taken:
            raise _Reached
        self.answers.append(decision.options[self.taken.pop() if len(decision.options) > 1 else 0])
        return self.answers[-1]


def answers_in(
    history: History, scenario: Scenario, program: Program, world: World, state: State, secrets: Secrets | None
) -> tuple[Any, ...]:
    has_preferences = any(each.has_preferences for each in scenario.players)
    limits_turns = program.rulebook.limits_turns
    options = Options(
        probes=frozenset({"secret"}), notes_payments=limits_turns, has_preferences=has_preferences, secrets=secrets
    )
    return _Recorder(program, options, world, state).follow(history, scenario, state)
