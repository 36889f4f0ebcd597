"""Plays the trials of a game that has not been solved: as WebAssembly, and in Python those that it gives up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cupola.backend.wasm.instance import Unavailable
from cupola.check import typed
from cupola.check.model import ENGINE_FIELDS
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, watched
from cupola.graph.answers import Taken
from cupola.ir.lower.counted_play import counted
from cupola.policies.seating import Seating
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import TrialDice
from cupola.runtime.trace import EventKind
from cupola.runtime.world import State
from cupola.sampling.activity_log import ActivityLog

if TYPE_CHECKING:
    from cupola.backend.wasm.policies import Policies
    from cupola.backend.wasm.runner import Runner

_FEW_REPLAYS = 50


class PythonTrials:
    """Anyone who should play best plays at random."""

    def __init__(
        self,
        game: Game,
        probes: frozenset[EventKind] = AssumptionListener.PROBES,
        leading: Sequence[typed.Expression] = (),
    ) -> None:
        """The `leading` results come before those that are watched."""
        self.results = [*leading, *watched(game)]
        self.machine = machine = game.machine("sampled", probes, counts_activity=game.counts_activity)
        machine.listener = self.assumed_listener = AssumptionListener()
        machine.decider, machine.follows_players = self, True
        scenario = game.scenario
        steps = machine.module.script(
            game.world, scenario.steps, self.results, scenario.assigned, not scenario.is_fixed
        )
        self.log = ActivityLog(machine, game.machine("sampled", counts_activity=True)) if game.counts_activity else None
        self.function = counted(machine.offers, steps, bool(scenario.given)) if self.log else steps
        self.script = machine.link(self.function)
        self.first_state = game.state
        self.taken: list[Taken] = []

    @property
    def notes(self) -> list[str]:
        return list(self.machine.notes)

    def policies(self) -> Policies:
        """By which a module decides as this does."""
        from cupola.backend.wasm.policies import Policies

        return Policies(self.machine.offers)

    def prepare(self, runner: Runner) -> None:
        """Once that module is made."""

    def decide(self, decision: Decision, state: State, /) -> int:
        self.taken.append(Taken(decision, at := self.seating.decide(decision, state)))
        return at

    def play(self, dice: TrialDice) -> Any:
        self.machine.dice, self.seating, self.taken = dice, Seating(dice.below), []
        self.machine.refuel()
        if self.log:
            self.log.trial = dice.trial
        return self.script(self.first_state.copy(), 0)


class CompiledTrials:
    """Gives the same plays as `python` does, some hundreds of times as fast. Its machine hears what they report."""

    def __init__(self, game: Game, python: PythonTrials) -> None:
        from cupola.backend.wasm.runner import Runner  # slow to import, and only a sample needs it

        self.machine, scenario, results = python.machine, game.scenario, python.results
        self.runner: Runner | None = None
        self.log = python.log
        self.played = self.given_up = 0
        if "webassembly" in game.passes:
            module, script = self.machine.module, python.function
            changing = module.effects.moved_with(module.effects.of(scenario.steps).writes) | {*ENGINE_FIELDS}
            with suppress(Unavailable):
                self.runner = Runner(python.policies(), script, game.state, changing, [each.type for each in results])
                python.prepare(self.runner)

    def play(self, key: int, trials: range, counts: Counter[tuple[Any, ...]]) -> Iterator[range]:
        """Adds to `counts`. After each moment's work, it yields the trials that it leaves to Python."""
        start = trials.start
        while start < trials.stop:
            # A trap takes longer than a short play in Python.
            if not self.runner or self.given_up > max(_FEW_REPLAYS, self.played):
                yield range(start, trials.stop)
                return
            following, has_trapped = self.runner.play(key, range(start, trials.stop), counts)
            self.runner.report(self.machine)
            if self.log and self.runner.counters:
                self.runner.counters.move_to(self.log.deeds, self.runner.instance)
            self.played += following - start
            self.given_up += has_trapped
            start = following + has_trapped
            yield range(following, start)
