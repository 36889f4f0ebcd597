"""Plays a game again and again, where somebody has to think."""

from typing import Any

from cupola.exact.verdicts import never_ends
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, margin, reads_of, watched
from cupola.graph.answers import Taken
from cupola.graph.budget import Progress
from cupola.graph.positions import Positions
from cupola.policies.cursor import Patience
from cupola.policies.exact import ESTIMATE, Mind
from cupola.runtime.dice import TrialDice

_ONLY_LUCK = "The intervals allow for luck, but not for the search's mistakes. A higher `--max-states` may avoid those."


class ThoughtOut:
    """For a game in which somebody plays best.

    The trials are played on a machine of their own, in step with the mind's. So assumed figures and notes come from
    the trials alone, and not from whatever a worker happened to think about.
    """

    def __init__(self, game: Game, max_states: int, progress: Progress | None = None) -> None:
        self.mind = Mind(game, max_states, progress)
        self.taken: list[Taken] = []
        scenario, results = game.scenario, [margin(game), *watched(game)]
        machine = game.machine("every", AssumptionListener.PROBES, results=results)
        machine.listener = self.leaning = AssumptionListener()
        steps = machine.script(scenario.steps, reads_of(scenario.lets), scenario.assigned, not scenario.is_fixed)
        self.positions = Positions(game, machine, steps, results)

    @property
    def notes(self) -> list[str]:
        return [*self.positions.machine.notes, *self.mind.notes, *([_ONLY_LUCK] if ESTIMATE in self.mind.notes else [])]

    def work(self) -> int:
        """That of the searches since this was last asked."""
        work, self.mind.work = self.mind.work, 0
        return work

    def play(self, dice: TrialDice) -> Any:
        positions, mind, self.taken = self.positions, self.mind, []
        patience = None if mind.is_exact else Patience()
        position, thought = positions.start(), mind.positions.start()
        while position.place.kind != "end":
            if patience:
                patience.note(thought)
            if position.place.kind == "chance":
                answer = positions.roll(position, dice)
            else:
                decision = positions.decision(position)
                if decision.player and decision.player.plays == "best":
                    advice = mind.advice(thought)
                    if advice.never_ends:
                        raise never_ends(decision.span, is_by_choice=True)
                    answer = patience.option(advice, thought) if patience else advice.best
                else:
                    answer = dice.below(len(decision.options))
                self.taken.append(Taken(decision, answer))
            position, thought = positions.after(position, answer), mind.positions.after(thought, answer)
        return positions.results(position)[1:]
