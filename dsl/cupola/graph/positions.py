"""The game graph, one answer at a time. This is all that a play needs to know of a game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, cast

from msgspec import Struct

from cupola.backend.python.machine import Function, Machine
from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.game.setup import Game
from cupola.game.watches import margin, reads_of
from cupola.graph.budget import Budget
from cupola.graph.frames import Stop
from cupola.graph.packing import Packing
from cupola.graph.parts import Parts
from cupola.graph.places import Place, Stack
from cupola.ir.shapes import free_locals
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Dice, Purpose, numbers_rolled
from cupola.runtime.failure import Failure
from cupola.runtime.library import out_of_operations
from cupola.runtime.requests import DONE, ENTER, Request

_WORDS_AN_EDGE = 60  # of memory, besides the state
_RESULTS = object()


class Position(Struct, eq=False):
    """Where a play fails, its end is as things stood before the step that failed."""

    place: Place
    packed: int
    packing: Packing
    edges: dict[Hashable, Edge] = {}
    advice: Any = None  # left here by whoever plays, who would otherwise work it out again
    _state: tuple[Any, ...] | None = None

    @property
    def state(self) -> tuple[Any, ...]:
        if self._state is None:
            self._state = self.packing.unpack(self.packed)
        return self._state


class Edge(Struct, eq=False):
    result: Any
    after: int
    operations: int


class Positions:
    """Equal positions are one object, for as long as there is room. `fuel` is what is left to the play under way."""

    def __init__(self, game: Game, machine: Machine, steps: Function, results: Sequence[typed.Expression]) -> None:
        """`steps` is a script of the machine's, which gives the game's `lets`."""
        self.game = game
        self.machine = machine
        self.steps = steps
        self.results_of = machine.script(results=results, parameters=game.scenario.lets)
        self.reads_lets = bool(free_locals(*results))
        self.follows_players = True  # or else a tactic's decisions are choices too
        self.stops_at_secrets = True  # the start and the end of a `secretly` block are chances, with one answer
        self.fuel = game.world.operations
        self._forget()

    @classmethod
    def untested(cls, game: Game) -> Positions:
        """No `always` or `expect` is tested, and nothing is watched."""
        results = [margin(game)]
        machine, scenario = game.machine("every", results=results), game.scenario
        lets, untested = reads_of(scenario.lets), game.program.rulebook.invariants
        steps = machine.script(scenario.steps, lets, scenario.assigned, False, lasting=untested, gives_bounds=True)
        positions = cls(game, machine, steps, results)
        positions.stops_at_secrets = False
        return positions

    # Playing. Each raises Failure if the play fails, and goes past decisions that have only one option.

    def start(self) -> Position:
        self.fuel = self.game.world.operations
        return self._played(self.with_room(self._before_all()), None)

    def after(self, position: Position, answer: Any) -> Position:
        """The answer to a choice is the place of an option."""
        position = self.same_as(position)
        is_choice = position.place.kind == "choice"
        return self._played(position, self.decision(position).options[answer] if is_choice else answer)

    def _played(self, position: Position, answer: Any) -> Position:
        while True:
            edge = position.edges.get(answer) or self._new_edge(position, answer)
            self.fuel -= edge.operations
            if self.fuel < 0:
                raise out_of_operations(position.place.request[0].span, self.game.world.operations)
            position = cast(Position, edge.result)
            if position.place.failure:
                raise position.place.failure
            if position.place.kind != "choice" or len(options := self.decision(position).options) > 1:
                return position
            answer = options[0]

    def roll(self, position: Position, dice: Dice) -> Any:
        return rolled(position.place.request, dice, self.game)

    def decision(self, choice: Position) -> Decision:
        decision: Decision = choice.place.request[1]
        return decision

    def results(self, end: Position) -> tuple[Any, ...]:
        end = self.same_as(end)
        edge = end.edges.get(_RESULTS) or self._step(end, _RESULTS, self._results)
        if isinstance(edge.result, Failure):
            raise edge.result
        return cast(tuple[Any, ...], edge.result)

    def _results(self, state: Any, depth: int, place: Place, _: object) -> Any:
        lets = place.request[1] if self.reads_lets else [None] * len(self.game.scenario.lets)
        return self._run(state, self.root, (ENTER, None, (self.results_of.__name__, *lets)), None).request[1]

    # What is remembered

    def with_room(self, position: Position) -> Position:
        """Forgets everything, if too much is remembered. The position that it gives is the one to go on from."""
        if self.words > self.game.tuning.words_remembered:
            stacks = [self.root]
            for stack in stacks:  # with the circles broken, memory is freed at once
                stacks += stack.inner.values()
                for place in stack.places.values():
                    for each in place.open.values():
                        each.edges = {}
                    place.open = {}
                stack.inner, stack.places = {}, {}
            self._forget()
        return self.same_as(position)

    def same_as(self, position: Position) -> Position:
        """For one that has been forgotten, or that belongs to other Positions on the same machine."""
        if position.packing is self.packing:
            return position
        place = self._place(self.root.within(position.place.stack.callers), position.place.request)
        return self._position(place, self.packing.pack(enumerate(position.state)))

    def _forget(self) -> None:
        game = self.game
        self.root, self.words = Stack(), 0
        self.packing = Packing(game.world, game.state, "all", game.tuning, is_roomy=True)
        self.parts = Parts(self.machine, self.packing, Budget.unlimited(game), remembers=True)

    def _before_all(self) -> Position:
        return self._position(self._place(self.root, (ENTER, None, (self.steps.__name__,))), 0)

    def _position(self, place: Place, packed: int) -> Position:
        position: Position | None = place.open.get(packed)
        if position is None:
            position = place.open[packed] = Position(place, packed, self.packing)
            self.words += len(self.game.state)
        return position

    def _place(self, stack: Stack, request: Request) -> Place:
        if request not in stack.places:
            stack.places[request] = Place(stack, request)
            self.words += 3 * _WORDS_AN_EDGE
        return stack.places[request]

    # Running the scripts

    def _new_edge(self, position: Position, answer: Any) -> Edge:
        edge = self._step(position, answer, self._resumed)
        if isinstance(edge.result, Failure):
            edge.result, edge.after = Place(self.root, (DONE, Stop(failure=edge.result), ())), position.packed
        edge.result = self._position(edge.result, edge.after)
        return edge

    def _step(self, position: Position, key: Hashable, work: Callable[..., Any]) -> Edge:
        assert position.packing is self.packing
        place, self.machine.follows_players = position.place, self.follows_players
        try:
            result, after, _, fuel, _ = self.parts.recall(work, position.packed, place.stack.depth, (place, key))
        finally:
            self.machine.follows_players = True
        self.words += _WORDS_AN_EDGE + self.packing.width // 16
        edge = position.edges[key] = Edge(result, after & ~self.packing.flags, fuel)
        return edge

    def _resumed(self, state: Any, depth: int, place: Place, answer: Any) -> Place:
        return self._run(state, place.stack, place.request, answer)

    def _run(self, state: Any, stack: Stack, request: Request, answer: Any) -> Place:
        """As far as the next chance, choice or end."""
        code = self.machine.code
        request = code[request[0].resume](state, stack.depth, answer, *request[2])
        while True:
            site, operand, live = request
            if site.kind == "call":
                stack, request = stack.entering((site, live)), operand
                continue
            if site is DONE and stack.outer:
                (site, live), stack, answer = stack.callers[-1], stack.outer, operand
            elif site.kind == "loop" and not (site.secret and self.stops_at_secrets):
                answer = None
            elif type(operand) is Decision and len(operand.options) == 1:
                answer = operand.options[0]
            else:
                return self._place(stack, request)
            request = code[site.resume](state, stack.depth, answer, *live)


def rolled(request: Request, dice: Dice, game: Game) -> Any:
    """The answer to a chance."""
    site, operand, _ = request
    if site.secret:
        return None
    throw = (operand[0], len(operand[1]) or 1, PLAIN) if site.kind == "picks" else operand
    numbers = numbers_rolled(dice, throw, Purpose(site.span or game.scenario.span, None))
    if site.kind == "roll":
        return sum(numbers)
    return tuple(sorted(numbers, reverse=True) if site.kind == "pool" else [operand[1][face - 1] for face in numbers])
