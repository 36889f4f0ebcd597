"""The game graph, one answer at a time. This is all that a play or a search needs to know of a game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, cast

from msgspec import Struct

from cupola.backend.python.machine import Function, Machine
from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.model import Tactic
from cupola.game.setup import Game
from cupola.game.watches import reads_of
from cupola.graph.budget import Budget
from cupola.graph.frames import Stop
from cupola.graph.packing import Packing
from cupola.graph.parts import Parts
from cupola.graph.places import Place, Stack
from cupola.ir.shapes import free_locals
from cupola.runtime.decisions import Asking, Call, Decision
from cupola.runtime.dice import Dice, Purpose, numbers_rolled
from cupola.runtime.failure import Failure
from cupola.runtime.library import out_of_operations
from cupola.runtime.requests import DONE, ENTER, Request

_WORDS_AN_EDGE = 60  # of memory, besides the state
_OPTIONS, _RESULTS, _ALONE = object(), object(), object()


class Turn(NamedTuple):
    """An `act` whose options are listed only if someone asks, since that is slow where there are many."""

    asking: Asking
    who: int


class Position(Struct, eq=False):
    """Where a play fails, its end is as things stood before the step that failed."""

    place: Place
    packed: int
    packing: Packing
    edges: dict[Hashable, Edge] = {}
    # Left here by whoever plays, who would otherwise work the same thing out again.
    advice: Any = None
    successors: Any = None
    guess: Any = None
    _state: tuple[Any, ...] | None = None

    @property
    def state(self) -> tuple[Any, ...]:
        if self._state is None:
            self._state = self.packing.unpack(self.packed)
        return self._state

    @property
    def name(self) -> Hashable:
        """It outlasts the position, which may be forgotten."""
        return self.place.stack.callers, self.place.request, self.state

    @property
    def is_act(self) -> bool:
        asked = self.place.request[1]
        return type(asked) is Turn or (type(asked) is Decision and asked.type is None)


class Edge(Struct, eq=False):
    result: Any
    after: int
    operations: int
    reads: int  # flags
    count: int = 0  # the last count of work that took it in


class Positions:
    """Equal positions are one object, for as long as there is room. `fuel` is what is left to the play under way.

    `work` is what the steps since `count_afresh` would have taken if none had been remembered from before it. So it
    never depends on what was played earlier. A unit is about one operation.
    """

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
        self.count = self.work = self.made = 0
        self._counted: set[Hashable] = set()
        self._forget()

    @classmethod
    def for_results(cls, game: Game, results: Sequence[typed.Expression]) -> Positions:
        """For thinking ahead: options are listed only when asked for, and no `always` or `expect` is tested."""
        machine, scenario = game.machine("every", results=results), game.scenario
        machine.code["to_act"] = lambda asking, state, depth, who: Turn(asking, who)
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
        position = self.same_as(position)  # a search may have forgotten it, to make room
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

    # Asking about a position. Each raises Failure if the rules cannot say.

    def decision(self, choice: Position) -> Decision:
        asked = choice.place.request[1]
        decision: Decision = self._asked(choice, _OPTIONS, self._options) if type(asked) is Turn else asked
        return decision

    def by_tactic(self, turn: Position, tactic: Tactic) -> Call | None:
        call: Call | None = self._asked(turn, tactic, self._by_tactic)
        return call

    def permitted(self, turn: Position, tactic: Tactic) -> tuple[Call, ...]:
        calls: tuple[Call, ...] = self._asked(turn, (tactic,), self._permitted)
        return calls

    def does_something(self, turn: Position, call: Call) -> bool:
        """Whether an action would roll, ask, or change more than what it is paid from."""
        turn = self.same_as(turn)
        is_over, edge = self._asked(turn, (_ALONE, call), self._alone), turn.edges[_ALONE, call]
        return not is_over or turn.packing.cells_among(turn.packed ^ edge.after) > len(call.action.costs)

    def results(self, position: Position) -> tuple[Any, ...]:
        """Before the end they are read as things stand. If they need a `let`, there are none till then."""
        if self.reads_lets and (position.place.kind != "end" or position.place.failure):
            return ()
        results: tuple[Any, ...] = self._asked(position, _RESULTS, self._results)
        return results

    def _options(self, state: Any, depth: int, place: Place, _: object) -> Decision:
        asking, who = place.request[1]
        self.machine.follows_players = False  # a tactic's turn is a position only when someone wants advice there
        return self.machine.to_act(asking, state, depth, who)

    def _by_tactic(self, state: Any, depth: int, place: Place, tactic: Tactic) -> Call | None:
        turn = place.request[1]
        return self.machine.by_tactic(state, depth, turn.who, tactic, _must_pay(turn))

    def _permitted(self, state: Any, depth: int, place: Place, tactic: tuple[Tactic]) -> tuple[Call, ...]:
        turn = place.request[1]
        return tuple(self.machine.allowed_by(state, depth, turn.who, *tactic, _must_pay(turn)))

    def _alone(self, state: Any, depth: int, place: Place, question: tuple[object, Call]) -> bool:
        action, arguments = question[1]
        request = ENTER, None, (self.machine.action(action), arguments)
        return self._run(state, self.root, request, None).kind == "end"

    def _results(self, state: Any, depth: int, place: Place, _: object) -> Any:
        lets = place.request[1] if self.reads_lets else [None] * len(self.game.scenario.lets)
        return self._run(state, self.root, (ENTER, None, (self.results_of.__name__, *lets)), None).request[1]

    def _asked(self, position: Position, question: Hashable, work: Callable[..., Any]) -> Any:
        position = self.same_as(position)
        edge = position.edges.get(question) or self._step(position, question, work)
        if edge.count != self.count:
            self._count(position, question, edge)
        if isinstance(edge.result, Failure):
            raise edge.result
        return edge.result

    # Thinking ahead

    def first(self) -> Position:
        position: Position = self.edge(self._before_all(), None).result
        return position

    def edge(self, position: Position, answer: Any) -> Edge:
        """One step. The answer to a choice is the option itself."""
        edge = position.edges.get(answer) or self._new_edge(position, answer)
        if edge.count != self.count:
            self._count(position, answer, edge)
        return edge

    def count_afresh(self) -> None:
        self.count += 1
        self.work = 0
        self._counted.clear()

    def _count(self, position: Position, key: Hashable, edge: Edge) -> None:
        """A step is run only once for the same values of what it reads."""
        edge.count = self.count
        self.work += 10 + len(self.game.state) // 25
        step = position.place, key, edge.reads, position.packed & position.packing.bits(edge.reads)
        if step not in self._counted:
            self._counted.add(step)
            self.work += 50 + edge.operations + 6 * edge.reads.bit_count()

    # What is remembered

    def with_room(self, position: Position) -> Position:
        """Forgets everything, if too much is remembered. The position that it gives is the one to go on from."""
        if self.words > self.game.tuning.words_remembered:
            stacks = [self.root]
            for stack in stacks:  # with the circles broken, memory is freed at once
                stacks += stack.inner.values()
                for place in stack.places.values():
                    for each in place.open.values():
                        each.edges, each.successors = {}, None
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
            self.made += 1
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
            result, after, reads, fuel, _ = self.parts.recall(work, position.packed, place.stack.depth, (place, key))
        finally:
            self.machine.follows_players = True
        self.words += _WORDS_AN_EDGE + self.packing.width // 16
        edge = position.edges[key] = Edge(result, after & ~self.packing.flags, fuel, reads)
        return edge

    def _resumed(self, state: Any, depth: int, place: Place, answer: Any) -> Place:
        return self._run(state, place.stack, place.request, answer)

    def _run(self, state: Any, stack: Stack, request: Request, answer: Any) -> Place:
        """As far as the next chance, choice or end."""
        machine, code = self.machine, self.machine.code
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
            elif type(operand) is Turn and machine.follows_players and machine.has_no_say(operand.who):
                answer = machine.by_tactic(state, stack.depth, operand.who, must_pay=operand.asking.must_pay)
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


def _must_pay(asked: Turn | Decision) -> bool:
    return asked.asking.must_pay if isinstance(asked, Turn) else asked.must_pay
