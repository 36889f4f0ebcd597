"""One try at solving a game exactly, with one set of passes and one horizon."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import count
from math import inf
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cupola.backend.python.machine import Machine
from cupola.check.model import Invariant
from cupola.diagnostics import Diagnostic, limits
from cupola.explore.branches import branches
from cupola.explore.budget import Budget, Outgrown
from cupola.explore.clouds import Clouds, Parted, Product
from cupola.explore.explorer import Explorer
from cupola.explore.graph import SLACK, Found, Stop, path_to
from cupola.explore.horizon import Horizon
from cupola.explore.packing import Mode, Packing, Stale, Unknown
from cupola.explore.routes import Routes, longest_play
from cupola.explore.tree import Position, Tree
from cupola.explore.weights import absorb, trapped
from cupola.game.watches import has_best_play, margin, own_choices, reads_of, side_of
from cupola.ir.rewrites.counts import counts_among, in_its_slot, with_counts_in_slots
from cupola.ir.shapes import free_locals
from cupola.runtime.failure import Failure
from cupola.runtime.library import out_of_operations
from cupola.runtime.requests import DONE, ENTER
from cupola.solve import best
from cupola.solve.lasting import lasting
from cupola.solve.question import Question
from cupola.solve.reach import actions_taken

T = TypeVar("T")
# What a simpler way of solving is given before a cleverer one takes over, in states times the cells that change.
_FOR_A_WHOLE_CALL, _FOR_ALL_FIELDS = 50_000, 50_000
_FOR_CLOUDS_OF_ALL_FIELDS, _WASTED_ON_HIDING = 22_000, 40_000  # states
_FOR_A_FIRST_LOOK, _WORTH_SCOUTING = 2_000, 2_000  # states
_SCOUTED = 10_000  # steps
_MORE_FOR_RESULTS = 4  # times
_LOW_STAKES = 100
_FEW_MORE_CELLS = 2
_FEW_CELLS = 3  # with no more than these changing, there is nothing to be clever about


class Outcomes(Struct):
    """For each group, the weight of each tuple of values, out of that group's total."""

    weights: list[dict[tuple[Any, ...], int]]
    totals: list[int]
    slack: Fraction
    notes: list[str]
    unseen: Fraction = Fraction(0)  # the most slack that any way of playing would leave

    @property
    def doubt(self) -> Fraction:
        """Best play may shun an option only because it was not followed far enough."""
        return max(self.slack, self.unseen)


class MayRunOut(Exception):
    """A bound on the operations in one play is past the limit, though perhaps no play is."""


class _Wasteful(Exception):
    """Finding out which slots matter has taken many starts. It may be cheaper to follow them all."""


class Attempt:
    def __init__(self, question: Question, budget: Budget, horizon: Horizon) -> None:
        self.question = question
        self.game = game = question.game
        self.budget = budget
        self.horizon = horizon
        self.has_used_lanes = False
        self.has_best_play = question.decisions == "players" and has_best_play(game)
        self.groups = [(margin(game),), *question.groups] if self.has_best_play else question.groups or [()]
        # After the game's slots comes the machine's own, and then one for each `let` that may be kept as a count.
        self.first = [*game.state, 0, *[0 for _ in game.scenario.lets]]
        # Hiding tries values that a slot may never have there, which only a list of assumed figures can bear.
        self.passes = game.passes if question.probes <= {"assumed"} else game.passes - {"hiding", "lasting-invariants"}
        self.for_all_fields = _FOR_ALL_FIELDS if "hiding" in self.passes else None
        self.lasting: set[Invariant] = set()
        self.packing: Packing | None = None
        self.to_scout, self.random = 0, Random(0)
        self.allowance = 0
        self.patience = inf  # the states after which hiding counts as wasteful

    def outcomes(self) -> Outcomes:
        if not self.has_best_play and "summaries" in self.passes and self.question.decisions != "listed":
            try:
                return self.as_one_call()
            except Outgrown:
                pass
        self.prepare()
        found = self.in_small_steps()
        own = slice(int(self.has_best_play), int(self.has_best_play) + len(self.question.groups))
        return replace(found, weights=found.weights[own], totals=found.totals[own])

    def machine_for(self, small_steps: bool) -> Machine:
        question = self.question
        results = [each for group in self.groups for each in group]
        machine = self.game.machine("every", question.probes, results=results, small_steps=small_steps)
        machine.listener = question.listener or machine.listener
        machine.follows_players = question.decisions == "players"
        machine.defers_expects = self.has_best_play and question.has_expects and self.game.scenario.has_expects
        machine.listed = own_choices(self.game) if question.decisions == "listed" else None
        return machine

    def explorer_for(self, machine: Machine, mode: Mode, enough: int | None, at_least: int = 0) -> Explorer:
        """With `enough`, it gives up after that much, unless few cells change. It is allowed `at_least` states."""
        packing = Packing(self.game.world, self.first, mode)
        if self.packing:
            packing.learn_from(self.packing)
        self.packing, self.allowance = packing, at_least
        self.budget.start_again()
        explorer = Explorer(machine, packing, self.budget, self.passes, self.horizon)
        if self.has_best_play:
            explorer.is_players_own = lambda decision: bool(decision.player and decision.player.plays == "best")

        def is_enough(states: int) -> bool:
            cells = packing.varying()
            if enough is None or cells <= _FEW_CELLS:
                return True
            return states <= min(max(enough // max(cells, 1), self.allowance), self.budget.most)

        self.budget.is_enough = None if enough is None else is_enough
        return explorer

    def settled(self, explorer: Explorer, work: Callable[[], T]) -> T:
        """Does `work` until it has rested on nothing that turned out to be wrong."""
        while True:
            try:
                try:
                    return work()
                except Unknown as unknown:
                    raise explorer.packing.follow(unknown.cell) from None
            except Stale as stale:
                if self.budget.spent > _WORTH_SCOUTING:
                    self.to_scout = max(self.to_scout, min(2 * self.budget.spent, 5 * _SCOUTED), _SCOUTED)
                explorer.forget(stale)
                self.budget.start_again()
                if explorer.packing.mode == "relevant" and self.budget.states > self.patience:
                    raise _Wasteful from None

    # A small game is one call

    def as_one_call(self) -> Outcomes:
        machine, scenario, results = self.machine_for(small_steps=False), self.game.scenario, self.question.results
        script = machine.script(scenario.steps, results, scenario.assigned, self.question.has_expects)
        can_do_better = self.passes & {"liveness", "independence", "hiding"}
        explorer = self.explorer_for(machine, "read", _FOR_A_WHOLE_CALL if can_do_better else None)
        # What the results read will matter in the end; knowing that now saves starting again.
        fields = self.game.program.effects.of(*results).reads - machine.options.frozen
        if fields and not scenario.lets and len(self.game.world.entities) > 1:
            with machine.unheard():
                explorer.parts.run(machine.script(results=results), 0, 0, ())
        frame = self.settled(explorer, lambda: explorer.summary((ENTER, None, (script.__name__,)), 0, 0, "root"))
        if frame.fuel > limits.OPERATIONS:
            raise MayRunOut
        weights: list[dict[tuple[Any, ...], int]] = [{} for _ in self.question.groups]
        slack = 0
        for effect, weight, end in zip(frame.effects, frame.weights, frame.ends, strict=True):
            if effect.result is SLACK:
                slack += weight
            elif type(effect.result) is Stop:
                raise Found(never_ends(effect.result, False), path_to(end))
            else:
                values = iter(effect.result)
                for group, own in zip(self.question.groups, weights, strict=True):
                    key = tuple([next(values) for _ in group])
                    own[key] = own.get(key, 0) + weight
        return Outcomes(weights, [frame.total] * len(weights), Fraction(slack, frame.total), list(machine.notes))

    # Any other is a tree

    def prepare(self) -> None:
        self.machine = machine = self.machine_for(small_steps=True)
        lets = self.game.scenario.lets
        self.results = [machine.script(results=group, parameters=lets).__name__ for group in self.groups]
        if machine.listed:
            self.results.append(machine.all_choices_used(lets).__name__)
        if machine.defers_expects:
            self.results.append(machine.unmet_expectation(lets).__name__)
        if "lasting-invariants" in self.passes:
            seen = self.packing or Packing(self.game.world, self.first, "read")
            self.lasting = lasting(self.game.program.rulebook.invariants, machine, seen)
        self.compile_steps()

    def compile_steps(self) -> None:
        scenario, slots = self.game.scenario, self.budget.counts
        if "independence" in self.passes and not self.has_best_play:
            slots.update(zip(counts_among(scenario.lets, scenario.steps), count(self.game.world.size + 1)))
        self.steps = self.machine.script(
            with_counts_in_slots(scenario.steps, slots),
            [in_its_slot(each, slots) for each in reads_of(scenario.lets)],
            scenario.assigned,
            self.question.has_expects,
            lasting=self.lasting,
            gives_bounds=True,
        )

    def confirm_invariants(self) -> None:
        """Each `always` that is left untested has to hold for all the values that were met with."""
        assert self.packing
        still = lasting(self.lasting, self.machine, self.packing)
        if still != self.lasting:
            self.lasting = still
            self.compile_steps()
            raise Stale(0)

    def in_small_steps(self) -> Outcomes:
        every = list(range(len(self.results)))
        with suppress(Outgrown):
            return self.with_all_fields(0 if self.has_best_play else _FOR_CLOUDS_OF_ALL_FIELDS)
        explorer, since, self.patience = None, self.budget.states, self.budget.states + _WASTED_ON_HIDING
        found = Outcomes([{} for _ in every], [1 for _ in every], Fraction(0), [])
        shared = every[: int(self.has_best_play)]
        left = every[len(shared) :] or shared
        while left:
            explorer = explorer or self.tree_explorer("relevant", None)
            try:
                together = self.together(explorer, shared, left)
                part = self.weighed(explorer, together)
            except _Wasteful:
                wasted = self.budget.states - since
                with suppress(Outgrown):
                    return self.with_all_fields(wasted // 2)
                self.packing = self.budget.packing = explorer.packing
                self.budget.is_enough, self.patience = None, self.budget.states + 3 * wasted
                self.budget.start_again()
                continue
            for at, weights, total in zip(together, part.weights, part.totals, strict=True):
                found.weights[at], found.totals[at] = weights, total
            if part.doubt:  # a horizon cuts each of these differently, so they go together after all
                self.patience = inf
                return part if len(together) == len(every) else self.weighed(explorer, every)
            left, found.notes, explorer = [each for each in left if each not in together], part.notes, None
        return found

    def with_all_fields(self, states: int) -> Outcomes:
        return self.weighed(self.tree_explorer("fields", self.for_all_fields, states), range(len(self.results)))

    def tree_explorer(self, mode: Mode, enough: int | None, at_least: int = 0) -> Explorer:
        explorer = self.explorer_for(self.machine, mode, enough, at_least)
        explorer.opens_large_calls = True
        for slot in self.budget.counts.values():  # each is read at the end
            explorer.packing.follow(explorer.packing.for_reading(slot))
        self.to_scout = _SCOUTED if self.has_best_play else 0
        return explorer

    def together(self, explorer: Explorer, shared: list[int], left: list[int]) -> list[int]:
        """The first result that is left, and the others that seem to need little more to be followed."""
        chosen = list(dict.fromkeys([*shared, left[0]]))
        for at in chosen:
            self.settled(explorer, partial(self.look_at_result, explorer, at))
        if len(left) == 1:
            return chosen
        self.settled(explorer, lambda: self.scout(explorer, chosen))
        self.budget.is_enough = lambda states: states < _FOR_A_FIRST_LOOK
        try:
            self.settled(explorer, lambda: self.grown(explorer, chosen))
        except Outgrown:
            explorer.forget(Stale(0))
        self.budget.is_enough = None

        for at in left[1:]:
            if self.needs_little_more(explorer.packing, at):
                self.settled(explorer, partial(self.look_at_result, explorer, at))
                chosen.append(at)
        return chosen

    def needs_little_more(self, packing: Packing, at: int) -> bool:
        """Best play has to be worked out afresh for each tree, so with it a few more cells are worth following."""
        trial, most = self.explorer_for(self.machine, "relevant", None), _FEW_MORE_CELLS if self.has_best_play else 0
        trial.opens_large_calls = True

        def is_little() -> bool:
            if len(trial.packing.followed - packing.followed) > most:
                return False
            self.look_at_result(trial, at)
            return True

        found = self.settled(trial, is_little)
        self.packing = self.budget.packing = packing
        return found

    def look_at_result(self, explorer: Explorer, at: int) -> None:
        """Only for the cells that it needs. At the set-up it may fail, or lean on what no end does."""
        if at < len(self.groups) and not free_locals(self.groups[at]):
            aside = Explorer(self.machine, explorer.packing, self.budget, self.passes, self.horizon)
            aside.opens_large_calls = True
            request = ENTER, None, (self.results[at], *[None] * len(self.game.scenario.lets))
            with suppress(Found), self.machine.unheard():
                Tree(aside, []).position((), request, 0)

    def scout(self, explorer: Explorer, results: Sequence[int]) -> None:
        if explorer.packing.mode == "relevant" and self.to_scout:
            tree = Tree(explorer, [self.results[at] for at in results])
            tree.scout((ENTER, None, (self.steps.__name__,)), self.random, self.to_scout)
            self.confirm_invariants()
            self.to_scout = 0
            self.budget.start_again()

    def grown(self, explorer: Explorer, results: Sequence[int]) -> tuple[Tree, Position, int]:
        """With the first position, and the operations before it."""
        self.scout(explorer, results)
        world, start = self.game.world, Parted((ENTER, None, (self.steps.__name__,)), Product(0))
        ways = [(Fraction(1), start)]
        if self.passes >= {"independence", "summaries"} and not self.has_best_play:
            clouds = Clouds(explorer, {slot for slot, _, field in world.slots() if field.kind == "game"})
            try:
                ways = branches(clouds, start, len(world.every["vehicle"]))
            except Found as found:
                raise Found(found.failure, None) from None
            finally:
                self.has_used_lanes |= bool(clouds.lanes)
        if all(parted.request[0] is DONE for _, parted in ways) and explorer.packing.mode == "fields":
            self.budget.start_again()  # only the results are left, so it would be a pity to give up now
            self.allowance *= _MORE_FOR_RESULTS * len(ways)
        products = [parted.product for _, parted in ways]
        tree = Tree(explorer, [self.results[at] for at in results], [it for each in products for it in each.clouds])
        try:
            first = tree.first_of(ways)
        except Found as found:
            raise found if ways[0][1].request is start.request else Found(found.failure, None) from None
        self.confirm_invariants()
        return tree, first, max(each.fuel for each in products)

    def weighed(self, explorer: Explorer, results: Sequence[int]) -> Outcomes:
        tree, first, fuel = self.settled(explorer, lambda: self.grown(explorer, results))
        if fuel + first.fuel > limits.OPERATIONS:
            if "summaries" in self.passes:
                raise MayRunOut
            raise Found(out_of_operations(self.game.scenario.span), tree.path_along(longest_play(first)))
        if self.has_best_play:
            best.solve(tree, lambda decision: side_of(decision.player, self.game))
        # The higher the stakes, the less chance it takes to hide which option is better.
        stakes = max(tree.most_worth / _LOW_STAKES, Fraction(1))
        unseen = min(Fraction(tree.doubts.get(first, 0)) * stakes, Fraction(1))
        self.require_an_end(tree, first, is_start=not fuel)
        if self.machine.defers_expects:
            self.require_expectations(tree, first)
        if self.question.chosen is not None:
            self.question.chosen.update(actions_taken(first))
        found = absorb(first, self.budget.afford)
        weights: list[dict[tuple[Any, ...], int]] = [{} for _ in results]
        for end, weight in found.weights.items():
            if weight and end.result is not SLACK:
                weights[end.result[0]][end.result[1]] = weight * len(results)
        # One result may need an exploding die's very total where another does not, but all share one slack.
        lost = [found.total - sum(each.values()) for each in weights]
        slack = max(lost, default=0)
        for own, missing in zip(weights, lost, strict=True):
            if missing < slack:
                own[max(own, key=own.__getitem__)] -= slack - missing
        return Outcomes(
            weights, [found.total] * len(results), Fraction(slack, found.total), list(self.machine.notes), unseen
        )

    def require_an_end(self, tree: Tree, first: Position, is_start: bool) -> None:
        endless = [end for end in tree.ends.values() if type(end.result) is Stop and end.result is not SLACK]
        if not (endless or tree.loops):
            return
        ways = Routes(first)
        if stuck := trapped(ways.reached, (each for each in ways.reached if not each.total and each not in endless)):
            stops = [each.result for each in stuck if each.result]
            spans = (each.step.span for each in reversed(stuck) if each.step)
            stop = stops[0] if stops else Stop(next(filter(None, spans), self.game.scenario.span))
            path = tree.path_along(ways.to(stuck[0])) if is_start else None
            raise Found(never_ends(stop, any(each.options and each.loop for each in stuck)), path)

    def require_expectations(self, tree: Tree, first: Position) -> None:
        ways = Routes(first)
        for end in ways.reached:
            if type(end.result) is tuple and end.result[1] and isinstance(unmet := end.result[1][0], Diagnostic):
                raise Found(Failure([unmet]), tree.path_along(ways.to(end)))


def never_ends(stop: Stop, is_by_choice: bool) -> Failure:
    if is_by_choice:
        summary = "from here best play never ends, since neither side gains by ending it"
        fix = "give the game a turn limit, such as `repeat 10:`"
    else:
        summary, fix = "from here the game never ends, whatever is rolled", "give the loop a way to stop"
    return Failure([Diagnostic("never-ends", stop.span, summary, fix)])
