"""Runs a game's rules in Python. Each function is compiled when it is first called."""

import ast
import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from types import CodeType, MethodType
from typing import Any
from warnings import catch_warnings

from cupola.backend.python.rehearsals import Rehearsals
from cupola.backend.python.searches import SearchCache
from cupola.backend.python.writer import Writer
from cupola.check import typed
from cupola.check.model import Field, Invariant, Local, Routine, Tactic
from cupola.check.types import ANY, Type
from cupola.diagnostics import Span
from cupola.ir import build, ops
from cupola.ir.lower.module import module_for
from cupola.ir.lower.offers import SIDE, Offers, Turn
from cupola.ir.options import Options
from cupola.ir.program import Program
from cupola.runtime import faults, geometry
from cupola.runtime.bounds import among, extreme, known, same
from cupola.runtime.decisions import Asking, Call, Decider, Decision, ListedChoices, uncontrolled_note
from cupola.runtime.failure import Failure, fail
from cupola.runtime.library import MOST_FOR_A_LISTING, Library
from cupola.runtime.requests import DONE, Request
from cupola.runtime.world import State, World

Function = Callable[..., Any]
_MOST_KEPT = 200_000
_LONGEST_RETOLD = 400  # characters

# With the primitives, this is all that compiled code can reach.
_OF_PYTHON: dict[str, Any] = {
    "abs": abs, "all": all, "any": any, "ceil": math.ceil, "floor": math.floor, "len": len, "max": max, "min": min,
    "range": range, "sum": sum, "tuple": tuple, "type": type,
    "known": known, "same": same, "among": among, "extreme": extreme, "Call": Call, "Failure": Failure,
}  # fmt: skip
_METHODS = [name for name, each in vars(Library).items() if callable(each) and not name.startswith("_")]
_METHODS += "searching to_choose to_act favourites to_follow decide action enter to_the_end rehearse".split()


class Machine(Library):
    """A function that it hands out takes a state and a depth, and then its arguments.

    With `follows_players`, a decision that needs no thought (a tactic's, or nobody's) has one option left.
    """

    __slots__ = (
        "code",
        "decider",
        "decisions",
        "follows_players",
        "linked",
        "listed",
        "module",
        "offers",
        "options",
        "rehearsals",
        "searches",
        "searches_under_way",
    )

    def __init__(self, program: Program, options: Options, world: World, first_state: State) -> None:
        super().__init__(world)
        self.options = options
        self.module = module_for(program, options)
        self.decider: Decider = ListedChoices((), world)
        self.follows_players = False
        self.listed: ListedChoices | None = None  # if given, the last slot of the state counts those used
        self.decisions: dict[tuple[Any, ...], Decision] = {}
        self.linked: set[ops.Function] = set()
        self.code: dict[str, Any] = {name: getattr(self, name) for name in _METHODS}
        self.code |= {each.__name__: MethodType(each, self) for each in (*faults.PRIMITIVES, *geometry.PRIMITIVES)}
        self.code.update(_OF_PYTHON, M=self, __builtins__={})
        self.go_to(world, first_state)

    def go_to(self, world: World, first_state: State) -> None:
        """Go on to another game under the same rules. What has been linked of those is kept."""
        self.world, self.offers = world, Offers(self.module, world)
        self.searches, self.searches_under_way = SearchCache(self), 0
        self.code.update(K=first_state, EVERY=world.every)
        if self.options.secrets and self.options.secrets.are_rehearsed:
            stand_in = Machine(self.module.program, self.options.for_rehearsals, world, first_state)
            self.rehearsals = Rehearsals(stand_in, self.options.is_for_solvers)
        self.refuel()

    def refuel(self) -> None:
        self.fuel = self.world.operations

    # Functions

    def link(self, function: ops.Function) -> Function:
        if function not in self.linked:
            code, objects, callees = self._compiled(function)
            self.code.update(objects)
            self.code.update(
                {each.name: partial(self._first_call, each) for each in callees if each.name not in self.code}
            )
            exec(code, self.code)
            self.linked.add(function)
        linked: Function = self.code[function.name]
        return linked

    def _compiled(self, function: ops.Function) -> tuple[CodeType, dict[str, Any], list[ops.Function]]:
        if function.compiled is None:
            writer = Writer(function, self.module.program, self.options)
            with catch_warnings(action="ignore", category=SyntaxWarning):  # as for `4 is None`
                code = compile(ast.Module(writer.definitions(), []), "<rules>", "exec")
            function.compiled = code, writer.objects, writer.callees
        return function.compiled  # type: ignore[no-any-return]

    def _first_call(self, function: ops.Function, *arguments: Any) -> Any:
        return self.link(function)(*arguments)

    def script(
        self,
        steps: typed.Block = (),
        results: Sequence[typed.Expression] = (),
        set_by_steps: Iterable[Field] = (),
        has_expects: bool = True,
        parameters: Sequence[Local] = (),
        lasting: Collection[Invariant] = (),
        gives_bounds: bool = False,
    ) -> Function:
        """Plays steps, checking each `always` that is not `lasting` after each and at the end; then gives a tuple of
        results. Those of exploding dice have to be exact, unless it `gives_bounds`."""
        return self.link(
            self.module.script(self.world, steps, results, set_by_steps, has_expects, parameters, lasting, gives_bounds)
        )

    def step(self, routine: Routine, invariants: Sequence[Invariant]) -> Function:
        """One step: a call of an action or event with any arguments, and then a check of `invariants`."""
        return self.link(self.module.step(routine, invariants))

    def formula(self, parameters: Sequence[Local], value: typed.Expression) -> Function:
        return self.link(self.module.question(self.world, parameters, value))

    def all_choices_used(self, lets: Sequence[Local]) -> Function:
        """A result that fails if some of the listed choices are left over."""
        self.code["require_all_used"] = self.listed and self.listed.require_all_used
        body = [
            build.effect("require_all_used", build.item(build.STATE, self.world.size, ANY)),
            ops.Return(build.EMPTY),
        ]
        return self.link(self.module.function(lambda own: ops.Definition(own.parameters(lets), body), None, True))

    def evaluate(self, value: typed.Expression, state: State) -> Any:
        """A pure expression."""
        if isinstance(value, typed.Literal):
            return value.value
        if isinstance(value, typed.EntityRead):
            return self.world.places[value.entity]
        if isinstance(value, typed.Operation) and value.name == "list" and not value.type.item.present.is_collection:
            return tuple([self.evaluate(item, state) for item in value.operands])
        if isinstance(value, typed.Operation) and value.name == "as_set":
            return self.as_set(self.evaluate(value.operands[0], state), value.span)
        if isinstance(value, typed.ConstantRead) and not self.options.probes:
            return self.module.program.constants[value.constant]
        return self.formula((), value)(state, 0)

    # What compiled code calls

    def text(self, types: tuple[Type, ...], values: tuple[Any, ...], span: Span | None) -> str:
        text, made = super().text(types, values, span), self.world.texts_made
        if self.options.dice == "given" and len(text) <= _LONGEST_RETOLD and len(made) < _MOST_KEPT:
            made[text] = types, values
        return text

    def action(self, action: Routine) -> str:
        """The name of the function that takes an action which a player has picked."""
        return self.link(self.module.taken(action)).__name__

    def searching(self, function: ops.Function, state: State, *arguments: Any) -> Any:
        search = self.link(function)
        self.searches_under_way += 1
        try:
            if "caching" in self.options.passes:
                return self.searches.result(function, search, state, *arguments)
            return search(state, *arguments)
        finally:
            self.searches_under_way -= 1

    def rehearse(self, block: ops.Function, state: State, depth: int, *arguments: Any) -> None:
        self.notes |= dict.fromkeys(self.rehearsals.rehearse(block, state, depth, arguments))

    def enter(self, state: State, depth: int, _: None, name: str, *arguments: Any) -> Any:
        return self.code[name](state, depth, *arguments)

    def to_the_end(self, request: Request, state: State, depth: int) -> Any:
        """Runs a function that was cut up only because its loops nest so deep."""
        while request[0] is not DONE:
            request = self.code[request[0].resume](state, depth, None, *request[2])
        return request[1]

    def to_choose(self, asking: Asking, state: State, who: int, items: Sequence[Any], question: str) -> Decision:
        options = tuple(self.bulk(items, asking.span))
        if not options:
            summary = f"`{asking.span.words}` has nothing to choose from here"
            fail("bad-value", asking.span, summary, "test `count(...) > 0` first")
        if self.follows_players and len(options) > 1 and self.has_no_say(who):
            options = options[:1]
        return self._decision(asking, state, who, options, question)

    def to_act(self, asking: Asking, state: State, depth: int, who: int) -> Decision:
        player, fuel = self.world.players.get(who), self._begin_listing()
        options: tuple[Call | None, ...]
        if self.follows_players and self.has_no_say(who):
            options = (self.by_tactic(state, depth, who, must_pay=asking.must_pay),)
        else:
            options = (None, *self._offered(state, depth, who, asking.must_pay, None, False))
            if player and player.tactic and any(move.fixed for move in player.tactic.moves):
                # It may fix a number that nothing lists.
                options = self.distinct((*options, self.by_tactic(state, depth, who, must_pay=asking.must_pay)))
        self._end_listing(fuel, asking)
        return self._decision(asking, state, who, options)

    def favourites(self, asking: Asking, state: State, depth: int, who: int) -> Sequence[Call] | None:
        player = self.world.players.get(who)
        if not (player and player.has_preferences):
            return None
        fuel = self._begin_listing()
        calls: Sequence[Call] = self._offered(state, depth, who, asking.must_pay, player.tactic, True)
        self._end_listing(fuel, asking)
        return calls

    def to_follow(self, asking: Asking, state: State, depth: int, who: int, favourite: Call | None) -> Decision:
        """The decision of a tactic that has drawn its lot."""
        if self.follows_players:
            return self._decision(asking, state, who, (favourite,))
        fuel = self._begin_listing()
        options = self.distinct((None, *self._offered(state, depth, who, asking.must_pay, None, False), favourite))
        self.fuel = fuel
        return self._decision(asking, state, who, options, favourite=options.index(favourite))

    def _begin_listing(self) -> int:
        """Listing has the limit on operations to itself. A turn with thousands of options at each decision is no
        runaway, so only a part of that work counts against the play."""
        fuel, self.fuel = self.fuel, self.world.operations
        return fuel

    def _end_listing(self, fuel: int, asking: Asking) -> None:
        listed, self.fuel = self.world.operations - self.fuel, fuel
        self.spend(min(listed, MOST_FOR_A_LISTING), asking.span)

    def decide(self, asking: Asking, state: State, depth: int, decision: Decision) -> Any:
        taken = self.decider.decide(decision, state) if len(decision.options) > 1 else 0
        if asking.probe:
            self.listener(asking.probe, depth, (decision, taken))
        return decision.options[taken]

    # Players

    def has_no_say(self, who: int) -> bool:
        """Whether the decision follows from a tactic, or from nobody being there to make it."""
        player = self.world.players.get(who)
        if player is None:
            self.note(uncontrolled_note(self.world.at[who]))
        return player is None or player.tactic is not None

    def by_tactic(
        self, state: State, depth: int, who: int, tactic: Tactic | None = None, must_pay: bool = False
    ) -> Call | None:
        """The first permitted move of the player's own tactic, or of the one given. It draws no lot."""
        player = self.world.players.get(who)
        tactic = (tactic or player.tactic) if player else None
        found = self._offered(state, depth, who, must_pay, tactic, True) if tactic else None
        call: Call | None = self.first(found) if found is not None and tactic and tactic.has_preferences else found
        return call

    def option_by_tactic(self, decision: Decision, state: State) -> int:
        if decision.type or decision.favourite is not None:
            return decision.favourite or 0
        return decision.options.index(self.by_tactic(state, 0, decision.who, must_pay=decision.must_pay))

    def _offered(
        self, state: State, depth: int, who: int, must_pay: bool, tactic: Tactic | None, is_first: bool
    ) -> Any:
        kind = SIDE if who < 0 else self.world.at[who].kind.name
        function = self.offers.of_turn(Turn(self.world.players.get(who), kind, tactic, is_first))
        return self.link(function)(state, depth, who, must_pay)

    def _decision(
        self,
        asking: Asking,
        state: State,
        who: int,
        options: tuple[Any, ...],
        question: str = "",
        favourite: int | None = None,
    ) -> Decision:
        """Equal decisions are one object, so that solvers can compare them at a glance."""
        key = asking, who, options, question, favourite
        if (decision := self.decisions.get(key)) is None:
            player = self.world.players.get(who)
            decision = Decision(
                asking.span, asking.rule, who, player, options, asking.type, question, asking.must_pay, favourite
            )
            if len(self.decisions) < _MOST_KEPT or self.options.is_for_solvers:
                self.decisions[key] = decision
        if self.listed and len(options) > 1:
            used = state[self.world.size]
            state[self.world.size] = used + 1
            return self._decision(asking, state, who, (options[self.listed.entry(used, decision)],))
        return decision


def calculator(program: Program) -> Machine:
    """For expressions that need no game."""
    return Machine(program, Options(), program.empty_world, [])


def spare_machine(program: Program, options: Options, world: World, first_state: State) -> Machine:
    """For a job that is over before the next starts, such as setting a game up."""
    if options not in program.spare_machines:
        program.spare_machines[options] = Machine(program, options, world, first_state)
    machine: Machine = program.spare_machines[options]
    machine.go_to(world, first_state)
    return machine
