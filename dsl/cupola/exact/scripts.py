"""A question, compiled: the game's steps, and a function for each group of results."""

from collections.abc import Sequence

from cupola.backend.python.machine import Machine
from cupola.check import typed
from cupola.check.model import Invariant, Local
from cupola.check.types import INT
from cupola.exact.lasting import lasting
from cupola.exact.question import Question
from cupola.game.setup import Game
from cupola.game.watches import margin, own_choices, reads_of
from cupola.graph.packing import Packing, Stale
from cupola.ir.rewrites.counts import counts_among, in_its_slot, with_counts_in_slots
from cupola.ir.shapes import free_locals
from cupola.runtime.passes import Pass
from cupola.runtime.requests import ENTER, Request
from cupola.runtime.world import State


def first_state(game: Game) -> State:
    """After the game's slots comes the machine's own, and then one for each `let` that may be kept as a count."""
    return [*game.state, 0, *[() if each.type.form == "list" else 0 for each in game.scenario.lets]]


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
    machine.defers_expects = question.has_best_play and question.has_expects and game.scenario.has_expects
    machine.listed = own_choices(game) if question.decisions == "listed" else None
    return machine


class Scripts:
    """In small steps, for a tree. With best play, the first result is the margin. The last may be one that tests the
    listed choices, or the `expect`s. `seen` has the values that an earlier try met with."""

    def __init__(self, question: Question, seen: Packing | None = None) -> None:
        self.question = question
        self.game = game = question.game
        self.machine = machine = machine_for(question, small_steps=True)
        scenario, passes = game.scenario, passes_for(question)
        self.groups = [(margin(game),), *question.groups] if question.has_best_play else question.groups or [()]
        choices = game.program.effects.of(scenario.steps).choices
        self.turns = {each.span for each in choices if isinstance(each, typed.Act) and each.repeats}
        self.counts: dict[Local, int] = {}  # the slots of the `let`s that the steps only add to
        if question.has_best_play or "independence" in passes:
            wanted = free_locals(margin(game)) if question.has_best_play else ()
            for each in counts_among(scenario.lets, scenario.steps):
                if each not in wanted and (question.has_best_play or each.type == INT):
                    self.counts[each] = game.world.size + 1 + scenario.lets.index(each)
        self.results = [self._result(group) for group in self.groups]
        if machine.listed:
            self.results.append(machine.all_choices_used(scenario.lets).__name__)
        if machine.defers_expects:
            self.results.append(machine.unmet_expectation(scenario.lets).__name__)
        invariants = game.program.rulebook.invariants
        self.untested: set[Invariant] = set() if question.has_invariants else set(invariants)
        if question.has_invariants and "lasting-invariants" in passes:
            seen = seen or Packing(game.world, first_state(game), "read", game.tuning)
            self.untested = lasting(invariants, machine, seen)
        self._compile_steps()

    @property
    def start(self) -> Request:
        return ENTER, None, (self.steps.__name__,)

    def only_watched(self) -> set[int]:
        """The slots that the steps do no more than add to, and that no `wants` reads."""
        unread = self.game.unread([margin(self.game)]) if "unread-fields" in self.game.passes else frozenset()
        lists = {field for field in unread if field.span and field.type.form in ("list", "number")}
        return {*self.counts.values(), *(slot for slot, _, field in self.game.world.slots() if field in lists)}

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
            with_counts_in_slots(scenario.steps, self.counts),
            [typed.Literal(read.span, INT, 0) if each in self.counts else read for each, read in lets],
            scenario.assigned,
            self.question.has_expects,
            lasting=self.untested,
            gives_bounds=True,
        )

    def _result(self, group: Sequence[typed.Expression]) -> str:
        """A count is read from its slot only by the results that need it."""
        reads = [typed.LocalRead(it.span, it.type, it) for it in free_locals(*group) if it in self.counts and it.span]
        fetches = tuple(typed.Assign(each.span, each, "=", in_its_slot(each, self.counts)) for each in reads)
        return self.machine.script(fetches, group, parameters=self.game.scenario.lets).__name__
