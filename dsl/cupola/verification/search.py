"""Searches every sequence of actions and dice, breadth first, for something that goes wrong."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cupola.backend.python.machine import Function
from cupola.backend.python.moves import Arguments, Moves
from cupola.check import typed
from cupola.check.model import Routine
from cupola.diagnostics import Diagnostic, limits
from cupola.exact.question import Question
from cupola.exact.solver import solve, without_collector
from cupola.exact.verdicts import never_ends
from cupola.game.setup import Game
from cupola.game.watches import notes_on_dice
from cupola.graph.budget import Budget, Progress, TooManyStates
from cupola.graph.explorer import Explorer
from cupola.graph.frames import SLACK, Node, Stop, path_to
from cupola.graph.horizon import Horizon
from cupola.graph.packing import Packing, Stale
from cupola.graph.pools import answers_on
from cupola.graph.tails import MOST_SLACK, Tails
from cupola.runtime.bounds import Undecided
from cupola.runtime.failure import Failure
from cupola.runtime.requests import DONE
from cupola.runtime.world import State

_ADVICE_ON_STEPS = "the search starts from every end of the game's `steps:`, so shorten them or raise `--max-states`"
_ADVICE = "stop sooner with `--depth N`, make the game smaller, or raise `--max-states`"
_CUT_SHORT = "An exploding die has no last total. Those with less than 10^-12 of its chance were not all tried."


class Counterexample(Struct):
    steps: list[str]  # after the game's own
    dice: list[int]  # for the game's own steps too
    diagnostics: tuple[Diagnostic, ...]
    never: str = ""  # the condition that came about, as written
    choices: list[str] = []


class Verdict(Struct):
    states: int
    complete: bool  # no state was left unexplored
    depth: int  # every sequence of up to this many steps was tried
    counterexample: Counterexample | None
    never_possible: list[str]  # actions, and calls under `explore`
    skipped: list[str]  # actions that take a number, a text or a list, with nothing to say which
    stopped_by: tuple[Diagnostic, ...]  # the limit on states, if it was reached, and each action that was skipped
    notes: list[str]

    @property
    def is_sound(self) -> bool:
        return self.counterexample is None and not self.stopped_by


class _Move(Struct, eq=False):
    name: str
    play: Function
    text: Callable[[Arguments], str]
    steps: Callable[[Arguments], typed.Block]
    call: typed.Call | None = None  # if it is listed under `explore`


class _Path(Struct):
    dice: int
    before: "_Path | None"
    move: _Move
    arguments: Arguments
    end: Node | None  # None if the step rolls nothing
    answers: tuple[list[int], list[str]] | None = None  # the dice and choices, if they are not those of an end


def verify(
    game: Game, depth: int | None = None, max_states: int = limits.STATES, progress: Progress | None = None
) -> Verdict:
    tails = Tails(game.tuning, starts_shallow=True)
    with without_collector():
        while True:
            verdict = _Search(game, max_states, progress, tails).verdict(depth)
            if verdict.counterexample or not tails.deepen(MOST_SLACK / 2):
                return verdict


class _Search:
    def __init__(self, game: Game, max_states: int, progress: Progress | None, tails: Tails) -> None:
        self.game = game
        self.max_states = max_states
        self.progress = progress
        self.machine = machine = game.machine("every")
        if game.secret_blocks:
            machine.rehearsals.work_left = inf
        self.budget = Budget(game.world, game.tuning, max(max_states, limits.STATES), advice=_ADVICE_ON_STEPS)
        self.budget.tails = tails
        packing = Packing(game.world, game.state, "all", game.tuning)
        self.explorer = Explorer(machine, packing, self.budget, game.passes, Horizon(self.budget), searching=True)
        self.seen: dict[int, _Path] = {}
        self.taken: set[str] = set()
        self.worst: tuple[_Path, Failure, str] | None = None
        self.nevers = [(each, machine.script(results=[each])) for each in game.scenario.never]
        self.explored = [
            _Move(
                call.span.words,
                machine.script(_calling(call)),
                partial(_as_written, call),
                partial(_calling, call),
                call,
            )
            for call in game.scenario.explore
        ]
        self.actions: list[tuple[_Move, Function, list[Arguments]]] = []
        self.uncovered: list[Moves] = []
        for action in game.program.rulebook.actions:
            moves = Moves(machine, action)
            if moves.unlisted and all(call.routine is not action for call in game.scenario.explore):
                self.uncovered.append(moves)
            if not moves.needed:
                step = machine.step(action, game.program.reading(game.program.effects.of_routine(action).writes))
                move = _Move(
                    action.name, step, partial(game.world.call_text, action, in_full=True), partial(_taking, action)
                )
                firsts = moves.domains[0] if moves.domains and 0 not in moves.lists else None
                self.actions.append((move, partial(_listed, moves), [(each,) for each in firsts] if firsts else [()]))

    def verdict(self, most_steps: int | None) -> Verdict:
        """A packed state means nothing once the packing has changed, so the search then starts again."""
        while True:
            try:
                return self.search(most_steps)
            except Stale as stale:
                self.explorer.forget(stale)
                self.seen, self.taken, self.worst, self.budget.advice = {}, set(), None, _ADVICE_ON_STEPS

    def search(self, most_steps: int | None) -> Verdict:
        scenario = self.game.scenario
        steps = self.machine.script(scenario.steps, (), scenario.assigned, not scenario.is_fixed)
        depth = 0
        frontier: dict[int, _Path] = {}
        stopped_by: tuple[Diagnostic, ...] = ()
        try:
            self.follow(None, 0, _Move("", steps, str, lambda _: scenario.steps), (), frontier)
            self.admit(frontier)
            self.budget.advice = _ADVICE
            while frontier and not self.worst and depth != most_steps:
                following: dict[int, _Path] = {}
                for state, path in frontier.items():
                    for move, arguments in self.moves(state, path):
                        self.follow(path, state, move, arguments, following)
                    if self.progress:
                        self.progress(len(self.seen) + len(following))
                self.admit(following)
                depth, frontier = depth + 1, following
        except TooManyStates as limit:
            stopped_by = limit.diagnostics
        stopped_by += tuple(map(_not_covered, self.uncovered)) if most_steps != 0 else ()
        moves = [*(move for move, _, _ in self.actions), *self.explored]
        is_cut_short = bool(self.budget.tails.short_by)
        return Verdict(
            states=len(self.seen),
            complete=not (frontier or self.worst or stopped_by or is_cut_short),
            depth=depth,
            counterexample=self.worst and self.counterexample(*self.worst),
            never_possible=[move.name for move in moves if move.name not in self.taken],
            skipped=[each.action.name for each in self.uncovered],
            stopped_by=stopped_by,
            notes=[*notes_on_dice(self.game), *([_CUT_SHORT] if is_cut_short else [])],
        )

    def moves(self, state: int, path: _Path) -> Iterator[tuple[_Move, Arguments]]:
        for move, permitted, firsts in self.actions:
            for first in firsts:
                calls = self.explorer.parts.recall(permitted, state, 1, first)[0]
                if isinstance(calls, Failure):
                    self.note_failure(path, calls)
                else:
                    yield from ((move, arguments) for arguments in calls)
        for move in self.explored:
            yield move, ()

    def follow(
        self, before: _Path | None, state: int, move: _Move, arguments: Arguments, found: dict[int, _Path]
    ) -> None:
        seen, dice = self.seen, before.dice if before else 0
        for result, after, end in self.outcomes(before, state, move, arguments):
            more = end.dice if end else 0
            if result is SLACK:
                continue
            if type(result) is Stop:
                failure = result.failure or never_ends(result.span or self.game.scenario.span)
                if move.call and failure.code == "refused" and failure.diagnostics[0].span == move.call.span:
                    continue
                self.note_failure(_Path(dice + more, before, move, arguments, end), failure)
            else:
                after &= ~self.explorer.packing.flags
                if after not in seen and (after not in found or found[after].dice > dice + more):
                    found[after] = _Path(dice + more, before, move, arguments, end)
            self.taken.add(move.name)
        if len(seen) + len(found) > self.max_states:
            self.admit(dict(islice(found.items(), self.max_states - len(seen))))
            self.budget.refuse(f"this is past the limit of {self.max_states:,} states", self.game.scenario.span)

    def outcomes(
        self, before: _Path | None, state: int, move: _Move, arguments: Arguments
    ) -> list[tuple[Any, int, Node | None]]:
        """Each result, with the state afterwards and the end that has the dice."""
        explorer = self.explorer
        self.budget.start_again()
        request, after, _, fuel, _ = explorer.parts.recall(move.play, state, 0, arguments)
        if isinstance(request, Failure) or request[0] is DONE:
            return [(Stop(failure=request) if isinstance(request, Failure) else None, after, None)]
        frame = explorer.summary(request, after, 0)
        if explorer.are_pools_lazy and explorer.packing.with_pools:  # in a field, a pool is part of a state
            explorer.are_pools_lazy = False
            raise Stale
        if fuel + frame.fuel > self.game.world.operations:
            self.mind_the_limit(before, state, move, arguments)
        ends = zip(frame.effects, frame.ends, strict=True)
        return [(effect.result, effect.on(after), end) for effect, end in ends]

    def mind_the_limit(self, before: _Path | None, state: int, move: _Move, arguments: Arguments) -> None:
        """The search has only a bound on a step's operations. The solver can tell whether a play goes past it."""
        game, cells = self.game, self.explorer.packing.cells
        values = [cells[slot].value(state) if slot in cells else first for slot, first in enumerate(game.state)]
        step = replace(game, state=values, scenario=replace(game.scenario, steps=move.steps(arguments), lets=[]))
        try:
            solve(Question(step, [], "any", has_expects=False), self.budget.most)
        except Failure as failure:
            if failure.code == "limit":
                answers = list(failure.dice or ()), list(failure.choices)
                self.note_failure(
                    _Path((before.dice if before else 0) + len(answers[0]), before, move, arguments, None, answers),
                    failure,
                )
            elif isinstance(failure, TooManyStates):
                raise

    def counterexample(self, last: _Path, failure: Failure, never: str) -> Counterexample:
        paths = [last]
        while before := paths[-1].before:
            paths.append(before)
        paths.reverse()
        found = Counterexample([path.move.text(path.arguments) for path in paths[1:]], [], failure.diagnostics, never)
        for path in paths:
            faces, taken = answers_on(path_to(path.end))
            choices = [decision.written(decision.options[at], self.game.world) for decision, at in taken]
            found.dice += path.answers[0] if path.answers else faces
            found.choices += path.answers[1] if path.answers else choices
        return found

    def admit(self, found: dict[int, _Path]) -> None:
        self.seen.update(found)
        for never, holds in self.nevers:
            for state, path in found.items():
                result = self.explorer.parts.recall(holds, state, 0, ())[0]
                if isinstance(result, Failure):
                    self.note_failure(path, result, never.span.words)
                elif result[1][0]:
                    broken = Diagnostic("broken-never", never.span, f"`{never.span.words}` can come about")
                    self.note_failure(path, Failure([broken]), never.span.words)

    def note_failure(self, path: _Path, failure: Failure, never: str = "") -> None:
        if isinstance(failure, Undecided):
            self.budget.tails.note(failure.short_by)
        elif self.worst is None or path.dice < self.worst[0].dice:
            self.worst = path, failure, never


def _listed(moves: Moves, state: State, depth: int, *first: Any) -> tuple[Arguments, ...]:
    return tuple(moves.calls(state, depth, dict(enumerate(first))))


def _not_covered(moves: Moves) -> Diagnostic:
    action, parameter = moves.action, moves.action.parameters[min(moves.unlisted)]
    tried = "is not tried" if moves.needed else "is tried only with its default"
    summary = f"`{action.name}` {tried}, since nothing says what `{parameter.name}` may be"
    example = "1..6" if parameter.type.present.is_numeric else "[...]"
    fix = (
        f"list its values, as in `{parameter.name}: {parameter.type} in {example}`, "
        f"or give the game calls of `{action.name}` under `explore:`"
    )
    return Diagnostic("not-covered", parameter.span, summary, fix)


def _as_written(call: typed.Call, arguments: Arguments) -> str:
    return call.span.words


def _calling(call: typed.Call, arguments: Arguments = ()) -> typed.Block:
    return (typed.Evaluate(call.span, call),)


def _taking(action: Routine, arguments: Arguments) -> typed.Block:
    assert action.span
    given = tuple(
        typed.Literal(action.span, each.type, value) for each, value in zip(action.parameters, arguments, strict=True)
    )
    return _calling(typed.Call(action.span, action.result, action, given, tuple(range(len(given)))))
