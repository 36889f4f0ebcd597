"""Counts the activity in a game that is solved exactly, by making its first plays again on an ordinary machine."""

from collections.abc import Iterator, Sequence
from typing import Any

from cupola.game.setup import Game
from cupola.graph.answers import Taken
from cupola.runtime.decisions import Decision
from cupola.runtime.deeds import SURVEYED_TRIALS
from cupola.runtime.dice import ListedDice, TrialDice
from cupola.runtime.world import State
from cupola.sampling.trials import PythonTrials


class Recount:
    """A solver's machine remembers what a call gives, and so cannot log what happens in it."""

    def __init__(self, game: Game) -> None:
        self.trials = PythonTrials(game)
        self.trials.machine.decider = self
        self._options: Iterator[Any] = iter(())

    def play_again(self, dice: TrialDice, taken: Sequence[Taken]) -> None:
        if self.trials.log and dice.trial < SURVEYED_TRIALS:
            machine, self.trials.log.trial = self.trials.machine, dice.trial
            self._options = (each.decision.options[each.option] for each in taken if each.decision.options[1:])
            machine.dice = ListedDice(dice.faces)
            machine.refuel()
            self.trials.script(self.trials.first_state.copy(), 0)

    def decide(self, decision: Decision, state: State, /) -> int:
        return decision.options.index(next(self._options))
