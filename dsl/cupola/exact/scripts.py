"""A question, compiled: the game's steps, and a function for each group of results."""

from collections.abc import Sequence

from cupola.backend.python.machine import Machine
from cupola.check import typed
from cupola.check.model import Invariant, Local
from cupola.check.types import INT, Type
from cupola.exact.lasting import lasting
from cupola.exact.question import Question
from cupola.game.setup import Game
from cupola.game.watches import margin, own_choices, reads_of
from cupola.graph.packing import Packing, Stale
from cupola.ir.rewrites.counts import (
    counts_among,
    fetches,
    with_counts_in_slots,
    with_optional_expects,
    without_expects,
    without_idle_talk,
)
from cupola.ir.shapes import free_locals
from cupola.runtime.passes import Pass
from cupola.runtime.requests import ENTER, Request
from cupola.runtime.world import State


def first_state(game: Game) -> State:
    """After the game's slots comes the machine's own, and then one for each `let` that may be kept as a count."""
    return [*game.state, 0, *[() if each.type.form == "list" else 0 for each in _outer_lets(game)]]


def _outer_lets(game: Game) -> list[Local]:
    """Those that are read at the end, or by an `expect`."""
    steps = game.scenario.steps
    expects = [each for each in typed.walk(steps) if isinstance(each, typed.Expect | typed.ExpectRefused)]
    outer = free_locals(*(each.target for each in steps if isinstance(each, typed.Assign) and each.introduces))
    return list(dict.fromkeys([*game.scenario.lets, *(each for each in free_locals(*expects) if each in outer)]))


def _is_tally(held: Type) -> bool:
    return (held.item if held.form == "map" else held).form in ("int", "number", "list", "text")


def passes_for(question: Question) -> frozenset[Pass]:
    """Hiding tries values that a slot may never have there, which only a list of assumed figures can bear."""
    passes = question.game.passes
    return passes if question.probes <= {"assumed"} else passes - {"hiding", "lasting-invariants"}


def machine_for(question: Question, small_steps: bool) -> Machine:
    game = question.game
    results = [margin(game), *question.results] if question.has_best_play else question.results
    machine = game.machine("every", question.probes, results=results, small_steps=small_steps)
    machine.listener = question.listener or machine.listener
    machine.follows_players = question.decisions == "players"
    machine.listed = own_choices(game) if question.decisions == "listed" else None
    return machine


class Scripts:
    """In small steps, for a tree. With best play, the first result is the margin. The last may be one that tests the
    listed choices. `seen` has the values that an earlier try met with."""

    def __init__(self, question: Question, seen: Packing | None = None) -> None:
        self.question = question
        self.game = game = question.game
        self.machine = machine = machine_for(question, small_steps=True)
        scenario, passes = game.scenario, passes_for(question)
        worth = margin(game), *question.beside_the_worth
        self.groups = [worth, *question.groups] if question.has_best_play else question.groups or [()]
        choices = game.program.effects.of(scenario.steps).choices
        self.turns = {each.span for each in choices if isinstance(each, typed.Act) and each.repeats}
        self.block, lets = scenario.steps, _outer_lets(game)
        counts: list[Local] = []
        if question.has_best_play:  # it is solved with no regard to what is only watched, said or expected
            self.block = self.block if "say" in question.probes else without_idle_talk(self.block)
            wanted = free_locals(margin(game))
            counts = [each for each in counts_among(lets, without_expects(self.block)) if each not in wanted]
        elif "independence" in passes:
            counts = [each for each in counts_among(scenario.lets, self.block) if each.type == INT]
        # The slots of the `let`s that the steps only add to.
        self.counts = {each: game.world.size + 1 + lets.index(each) for each in counts}
        self.block = with_counts_in_slots(self.block, self.counts)
        self.has_expects = question.has_expects and scenario.has_expects
        if question.has_best_play and self.has_expects:
            self.block = with_optional_expects(self.block, game.world.size, self.counts)
        elif question.has_best_play:
            self.block = without_expects(self.block)
        self.results = [self._result(group) for group in self.groups]
        if machine.listed:
            self.results.append(machine.all_choices_used(scenario.lets).__name__)
        invariants = game.program.rulebook.invariants
        self.untested: set[Invariant] = set() if question.has_invariants else set(invariants)
        if question.has_invariants and "lasting-invariants" in passes:
            seen = seen or Packing(game.world, first_state(game), "read", game.tuning)
            self.untested = lasting(invariants, machine, seen)
        self._compile_steps()

    @property
    def start(self) -> Request:
        return ENTER, None, (self.steps.__name__,)

    def set_aside_the_rest(self, packing: Packing) -> None:
        """For solving best play: the `expect`s, and the tallies that decide nothing."""
        game = self.game
        used = game.footprint(without_expects(without_idle_talk(game.scenario.steps)), [margin(game)])
        tallies = {it for it in used.writes - used.consults if it.span and _is_tally(it.type)}
        slots, switch = (slot for slot, _, field in game.world.slots() if field in tallies), game.world.size
        packing.first[switch], packing.inert = self.has_expects, {switch, *self.counts.values(), *slots}

    def confirm_invariants(self, packing: Packing) -> None:
        """Each `always` that is left untested has to hold for all the values that were met with."""
        if self.question.has_invariants and (still := lasting(self.untested, self.machine, packing)) != self.untested:
            self.untested = still
            self._compile_steps()
            raise Stale(0)

    def _compile_steps(self) -> None:
        scenario = self.game.scenario
        lets = zip(scenario.lets, reads_of(scenario.lets), strict=True)
        self.steps = self.machine.script(
            self.block,
            [typed.Literal(read.span, INT, 0) if each in self.counts else read for each, read in lets],
            scenario.assigned,
            self.question.has_expects,
            lasting=self.untested,
            gives_bounds=True,
        )

    def _result(self, group: Sequence[typed.Expression]) -> str:
        """A count is read from its slot only by the results that need it."""
        return self.machine.script(fetches(group, self.counts), group, parameters=self.game.scenario.lets).__name__
