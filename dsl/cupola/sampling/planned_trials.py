"""Plays the trials of a game in which somebody plays best."""

from typing import Any, cast

from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, margin, reads_of, watched
from cupola.graph.answers import Taken
from cupola.graph.budget import Progress
from cupola.graph.positions import Positions
from cupola.policies.best import best_policy
from cupola.policies.cursor import Cursor
from cupola.policies.search.policy import ESTIMATE, SearchPolicy
from cupola.policies.seating import Seating
from cupola.runtime.dice import TrialDice
from cupola.runtime.world import State
from cupola.sampling.recount import Recount

_ONLY_LUCK = "The intervals allow for luck, but not for the search's mistakes. A higher `--max-states` may avoid those."


class PlannedTrials:
    """The trials are played on a machine of their own, in step with the policy's. So assumed figures and notes come
    from the trials alone, and not from whatever a worker happened to think about."""

    def __init__(self, game: Game, max_states: int, progress: Progress | None = None) -> None:
        self.best = best_policy(game, max_states, progress)
        self.taken: list[Taken] = []
        scenario, results = game.scenario, [margin(game), *watched(game)]
        machine = game.machine("every", AssumptionListener.PROBES, results=results)
        machine.listener = self.assumed_listener = AssumptionListener()
        steps = machine.script(scenario.steps, reads_of(scenario.lets), scenario.assigned, not scenario.is_fixed)
        self.positions = Positions(game, machine, steps, results)
        self.recount = Recount(game) if game.counts_activity else None
        self.log = self.recount.trials.log if self.recount else None

    @property
    def notes(self) -> list[str]:
        return [*self.positions.machine.notes, *self.best.notes, *([_ONLY_LUCK] if ESTIMATE in self.best.notes else [])]

    def work(self) -> int:
        """That of the searches since this was last asked."""
        work, self.best.work = self.best.work, 0
        return work

    def play(self, dice: TrialDice) -> Any:
        positions, best, self.taken = self.positions, self.best, []
        position, seating = positions.start(), Seating(dice.below, best=best)
        cursor = best.cursor = Cursor(best.positions, counts_returns=isinstance(best, SearchPolicy))
        while position.place.kind != "end":
            if position.place.kind == "chance":
                answer = positions.roll(position, dice)
            else:
                decision = positions.decision(position)
                answer = seating.decide(decision, cast(State, position.state))
                self.taken.append(Taken(decision, answer))
            position = positions.after(position, answer)
            cursor.advance(answer)
        results = positions.results(position)[1:]
        if self.recount:
            self.recount.play_again(dice, self.taken)
        return results
