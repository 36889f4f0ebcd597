"""A game as positions: each is a chance, a choice or an end. This is all that a search needs to know of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple, cast

from msgspec import Struct

from cupola.backend.python.machine import Function, Machine
from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.model import Tactic
from cupola.game.notebook import Notebook, Step, Steps
from cupola.game.setup import Game
from cupola.game.watches import reads_of
from cupola.ir.shapes import free_locals
from cupola.runtime.decisions import Asking, Call, Decision
from cupola.runtime.dice import Dice, Purpose, numbers_rolled
from cupola.runtime.failure import Failure
from cupola.runtime.library import out_of_operations
from cupola.runtime.requests import DONE, ENTER, Request, Site

Callers = tuple[tuple[Site, tuple[Any, ...]], ...]  # where each call under way was made, and the caller's live locals
_WORDS_A_POSITION = 120
_OPTIONS, _RESULTS, _ALONE = object(), object(), object()


class Turn(NamedTuple):
    """An `act` whose options are listed only if someone asks, since that is slow where there are many."""

    asking: Asking
    who: int


class Place(Struct, eq=False):
    """How far the scripts have got."""

    callers: Callers
    request: Request
    depth: int
    kind: Literal["chance", "choice", "end"]
    is_act: bool = False
    failure: Failure | None = None  # the play ends here, as it stood before the step that failed
    positions: dict[tuple[Any, ...], Position] = {}
    steps: Steps = {}  # by answer or question
    rolls: Any = None  # left here by a search


class Position(Struct, eq=False):
    place: Place
    state: tuple[Any, ...]
    edges: dict[Hashable, Edge] = {}
    # Left here by whoever plays, who would otherwise work the same thing out again.
    advice: Any = None
    successors: Any = None
    guess: Any = None

    @property
    def name(self) -> Hashable:
        """It outlasts the position, which may be forgotten."""
        return self.place.callers, self.place.request, self.state


class Edge(Struct, eq=False):
    result: Any
    step: Step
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
        self.places: dict[Hashable, Place] = {}
        self.notebook = Notebook(machine)
        self.fuel = self.game.world.operations
        self.count = self.work = self.made = 0

    @classmethod
    def lean(cls, game: Game, results: Sequence[typed.Expression]) -> Positions:
        """For thinking ahead: options are listed only when asked for."""
        machine = game.machine("every", results=results)
        machine.code["to_act"] = lambda asking, state, depth, who: Turn(asking, who)
        return cls(game, machine, unchecked_steps(game, machine), results)

    # Playing. Each raises Failure if the play fails, and goes past decisions that have only one option.

    def start(self) -> Position:
        self.fuel = self.game.world.operations
        return self._played(self.with_room(self._before_all()), None)

    def after(self, position: Position, answer: Any) -> Position:
        """The answer to a choice is the place of an option."""
        is_choice = position.place.kind == "choice"
        return self._played(position, self.decision(position).options[answer] if is_choice else answer)

    def _played(self, position: Position, answer: Any) -> Position:
        while True:
            edge = position.edges.get(answer) or self.edge(position, answer)
            self.fuel -= edge.step.operations
            if self.fuel < 0:
                raise out_of_operations(position.place.request[0].span, self.game.world.operations)
            position = cast(Position, edge.result)
            if position.place.failure:
                raise position.place.failure
            if position.place.kind != "choice" or len(options := self.decision(position).options) > 1:
                return position
            answer = options[0]

    def roll(self, position: Position, dice: Dice) -> Any:
        """The answer to a chance."""
        site, operand, _ = position.place.request
        throw = (operand[0], len(operand[1]) or 1, PLAIN) if site.kind == "picks" else operand
        numbers = numbers_rolled(dice, throw, Purpose(site.span or self.game.scenario.span, None))
        if site.kind == "roll":
            return sum(numbers)
        return tuple(
            sorted(numbers, reverse=True) if site.kind == "pool" else [operand[1][face - 1] for face in numbers]
        )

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
        is_over = self._asked(turn, (_ALONE, call), self._alone)
        changes = sum([turn.state[slot] != value for slot, value in turn.edges[_ALONE, call].step.writes])
        return changes > len(call.action.costs) or not is_over

    def results(self, position: Position) -> tuple[Any, ...]:
        """Before the end they are read as things stand. If they need a `let`, there are none till then."""
        if self.reads_lets and position.place.request[0] is not DONE:
            return ()
        results: tuple[Any, ...] = self._asked(position, _RESULTS, self._results)
        return results

    def _options(self, state: Any, place: Place, _: object) -> Decision:
        asking, who = place.request[1]
        self.machine.follows_players = False  # a tactic's turn is a position only when someone wants advice there
        return self.machine.to_act(asking, state, place.depth, who)

    def _by_tactic(self, state: Any, place: Place, tactic: Tactic) -> Call | None:
        asking, who = place.request[1]
        return self.machine.by_tactic(state, place.depth, who, tactic, asking.must_pay)

    def _permitted(self, state: Any, place: Place, tactic: tuple[Tactic]) -> tuple[Call, ...]:
        asking, who = place.request[1]
        return tuple(self.machine.allowed_by(state, place.depth, who, *tactic, asking.must_pay))

    def _alone(self, state: Any, place: Place, question: tuple[object, Call]) -> bool:
        action, arguments = question[1]
        return (
            self._run(state, (), (ENTER, None, (self.machine.action(action), arguments)), place.depth, None)[1][0]
            is DONE
        )

    def _results(self, state: Any, place: Place, _: object) -> Any:
        lets = place.request[1] if place.request[0] is DONE else [None] * len(self.game.scenario.lets)
        return self._run(state, (), (ENTER, None, (self.results_of.__name__, *lets)), 0, None)[1][1]

    def _asked(self, position: Position, question: Hashable, work: Callable[..., Any]) -> Any:
        edge = position.edges.get(question)
        if edge is None:
            step = self._step(position, question, work)
            edge = position.edges[question] = Edge(step.result, step)
        if edge.count != self.count:
            self._count(edge)
        if isinstance(edge.result, Failure):
            raise edge.result
        return edge.result

    # Thinking ahead

    def first(self) -> Position:
        position: Position = self.edge(self._before_all(), None).result
        return position

    def edge(self, position: Position, answer: Any) -> Edge:
        """One step. The answer to a choice is the option itself."""
        edge = position.edges.get(answer)
        if edge is None:
            step, state = self._step(position, answer, self._resumed), position.state
            place = step.result
            if isinstance(place, Failure):
                place = Place((), position.place.request, 0, "end", failure=place)
            elif step.writes:
                slots = list(state)
                for slot, value in step.writes:
                    slots[slot] = value
                state = tuple(slots)
            edge = position.edges[answer] = Edge(self.position(place, state), step)
        if edge.count != self.count:
            self._count(edge)
        return edge

    def count_afresh(self) -> None:
        self.count += 1
        self.work = 0

    def _count(self, edge: Edge) -> None:
        edge.count = self.count
        self.work += 8 + len(self.game.state) // 25
        if edge.step.count != self.count:
            self.work += edge.step.work(self.count)

    # What is remembered

    def position(self, place: Place, state: tuple[Any, ...]) -> Position:
        position = place.positions.get(state)
        if position is None:
            position = place.positions[state] = Position(place, state)
            self.made += 1
            self.notebook.words += _WORDS_A_POSITION + len(state)
        return position

    def with_room(self, position: Position) -> Position:
        """Forgets everything, if too much is remembered. The position that it gives is the one to go on from."""
        if self.notebook.words > self.game.tuning.words_remembered:
            for place in self.places.values():  # with the circles broken, memory is freed at once
                for each in place.positions.values():
                    each.edges, each.successors = {}, None
                place.positions, place.steps = {}, {}
            self.places, self.notebook = {}, Notebook(self.machine)
        return self.same_as(position)

    def same_as(self, position: Position) -> Position:
        """For one that has been forgotten, or that belongs to other Positions on the same machine."""
        place = position.place
        return self.position(self._place(place.callers, place.request, place.depth), position.state)

    def _before_all(self) -> Position:
        return self.position(self._place((), (ENTER, None, (self.steps.__name__,)), 0), tuple(self.game.state))

    def _place(self, callers: Callers, request: Request, depth: int) -> Place:
        place = self.places.get((callers, request))
        if place is None:
            site, asked, _ = request
            if site.kind == "choice":
                place = Place(callers, request, depth, "choice", type(asked) is Turn or asked.type is None)
            else:
                place = Place(callers, request, depth, "end" if site is DONE else "chance")
            self.places[callers, request] = place
            self.notebook.words += 2 * _WORDS_A_POSITION
        return place

    # Running the scripts

    def _step(self, position: Position, key: Hashable, work: Callable[..., Any]) -> Step:
        place, machine = position.place, self.machine
        machine.fuel, machine.follows_players = self.game.world.operations, self.follows_players
        try:
            return self.notebook.step(place.steps, key, work, position.state, place, key)
        finally:
            machine.follows_players = True

    def _resumed(self, state: Any, place: Place, answer: Any) -> Place:
        return self._place(*self._run(state, place.callers, place.request, place.depth, answer))

    def _run(
        self, state: Any, callers: Callers, request: Request, depth: int, answer: Any
    ) -> tuple[Callers, Request, int]:
        machine, code = self.machine, self.machine.code
        request = code[request[0].resume](state, depth, answer, *request[2])
        while True:
            site, operand, live = request
            kind = site.kind
            if kind == "call":
                callers, depth, request = (*callers, (site, live)), depth + site.deeper, operand
                continue
            if site is DONE and callers:
                (site, live), callers, answer = callers[-1], callers[:-1], operand
                depth -= site.deeper
            elif kind == "loop":
                answer = None
            elif type(operand) is Turn and machine.follows_players and machine.has_no_say(operand.who):
                answer = machine.by_tactic(state, depth, operand.who, must_pay=operand.asking.must_pay)
            elif type(operand) is Decision and len(operand.options) == 1:
                answer = operand.options[0]
            else:
                return callers, request, depth
            request = code[site.resume](state, depth, answer, *live)


def unchecked_steps(game: Game, machine: Machine) -> Function:
    """A player need not test each `always` and `expect`, since the play itself does."""
    scenario, untested = game.scenario, game.program.rulebook.invariants
    lets = reads_of(scenario.lets)
    return machine.script(scenario.steps, lets, scenario.assigned, False, lasting=untested, gives_bounds=True)
