"""Plays the trials of a game that has been solved."""

from collections.abc import Sequence
from typing import Any, cast

from cupola.exact.verdicts import never_ends
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, margin, reads_of, watched
from cupola.graph.answers import Taken
from cupola.graph.positions import Positions
from cupola.policies.cursor import Cursor
from cupola.policies.exact import ExactPolicy
from cupola.policies.seating import Seating
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import TrialDice
from cupola.runtime.world import State
from cupola.sampling.recount import Recount


class PlannedTrials:
    """The trials are played on a machine of their own, in step with the policy's. So assumed figures and notes come
    from the trials alone, and not from whatever a worker happened to think about."""

    def __init__(self, game: Game, best: ExactPolicy) -> None:
        self.best = best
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
        return list(self.positions.machine.notes)

    def chances(self, decision: Decision, state: State, /) -> Sequence[int]:
        if (advice := self.best.advice(self.cursor)).never_ends:
            raise never_ends(decision.span, is_by_choice=True)
        return advice.weights()

    def play(self, dice: TrialDice) -> Any:
        """Raises Unsolved if the play goes beyond what can be solved."""
        positions, self.taken = self.positions, []
        position, seating = positions.start(), Seating(dice.below, best=self)
        cursor = self.cursor = Cursor(self.best.positions)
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
