"""What every way of playing is, and those that need no thought."""

from collections.abc import Callable, Sequence
from typing import Protocol

from cupola.runtime.decisions import Decision
from cupola.runtime.world import State


class Policy(Protocol):
    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        """A weight for each option. It is asked only where there is more than one."""


def certainly(option: int, decision: Decision) -> list[int]:
    return [int(at == option) for at in range(len(decision.options))]


class RandomPolicy:
    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        return [1] * len(decision.options)


class FunctionPolicy:
    def __init__(self, chances: Callable[[Decision, State], Sequence[int]]) -> None:
        self._chances = chances

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        return self._chances(decision, state)


class DeterministicPolicy:
    """One that settles on a single option, as a tactic does."""

    def __init__(self, option: Callable[[Decision, State], int]) -> None:
        self.option = option

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        return certainly(self.option(decision, state), decision)
