"""One play of a game, a step at a time, with a trace of all that happens."""

import secrets
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cupola.backend.python.machine import Function, Machine
from cupola.backend.python.moves import Moves
from cupola.check import typed
from cupola.check.calls import action_call
from cupola.check.expressions import check
from cupola.check.games import Scenario, Watch, check_watch
from cupola.check.model import Assumption, Entity, Local
from cupola.check.scope import Scope
from cupola.check.statements import check_block
from cupola.diagnostics import Diagnostics
from cupola.diagnostics.headroom import with_headroom
from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, has_best_play, margin, outcome_text, reads_of
from cupola.ir.shapes import free_locals
from cupola.ruleset.nodes import Scalar
from cupola.runtime.decisions import Asking, Call, Decider, Decision, ListedChoices
from cupola.runtime.deeds import only_marks_the_map
from cupola.runtime.dice import Dice, ListedDice, Purpose, SeededDice
from cupola.runtime.failure import Failure, fail
from cupola.runtime.faults import Reason
from cupola.runtime.trace import EVERYTHING, Event, EventKind, Probe
from cupola.runtime.world import Plain, State
from cupola.syntax import tree
from cupola.syntax.parser import parse_expression, parse_statements

T = TypeVar("T")

TYPED = "<typed>"
_LONGEST_TRACE = 200_000
_MIX = Probe("mix", None, None, None)


class Option(Struct):
    """An action that can be taken now."""

    action: str
    arguments: list[str]
    costs: list[str]  # such as "1 from ann.actions"

    def __str__(self) -> str:
        return f"{self.action}({', '.join(self.arguments)})"


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


@with_headroom
class Session:
    """Starts from a game's set-up. Whatever is refused, fails or is interrupted changes nothing.

    Methods that take a script raise CupolaError if it has a slip, is refused or fails.
    """

    def __init__(
        self,
        game: Game,
        dice: Dice | Sequence[int] | None = None,
        seed: int | None = None,
        choices: Decider | Sequence[str] | None = None,
        probes: frozenset[EventKind] = EVERYTHING,
    ) -> None:
        """`dice` is a list of faces or a source of them; without it they are rolled from `seed`. `choices` is a list of
        decisions or a maker of them; without it tactics are followed, and anyone else takes the first option."""
        self.game = game
        self.seed = None if dice is not None else new_seed() if seed is None else seed
        self.dice = (
            SeededDice(self.seed or 0) if dice is None else ListedDice(dice) if isinstance(dice, Sequence) else dice
        )
        self.decider = ListedChoices(choices, game.world) if isinstance(choices, Sequence) else choices
        self.choices: list[str] = []  # as `choices` takes them
        self.taken: list[tuple[Decision, int]] = []  # in the last script played, even if it failed
        self.lets: dict[Local, Any] = {}  # what the game's own steps left in theirs
        self.slots = list(game.state)
        self.faces: list[int] = []
        self.trace: list[Event] = []
        self.attempt: list[Event] = []  # the events of the last script played, even if it failed
        self.reached = self.slots  # and the state as far as it got
        self.heard: set[Probe] = set()  # in questions too
        self.assumed_listener = AssumptionListener()
        self.rolled: list[int] = []  # in the last script played
        self.secret_since: int | None = None  # how many events came before the `secretly` block that it is in
        self.mix: Sequence[float] = ()  # of the secret decision that is being made
        self._use_machine(game, probes)

    def _use_machine(self, game: Game, probes: frozenset[EventKind]) -> None:
        self._machine = game.machine("given", probes, steps_only=False)
        self._lister: Machine | None = None
        self._compiled_for = game
        self._machine.dice = self._machine.decider = self
        self._scripts: dict[str, Function] = {}
        self._own_steps: dict[bool, Function] = {}
        self._offered: dict[tuple[Any, ...], tuple[Any, int]] = {}  # with the operations that it took to list
        if probes == EVERYTHING:
            self._machine.code |= {name: partial(self._listed, name) for name in ("to_act", "favourites", "to_follow")}

    # Playing

    def play(self, script: str) -> list[Event]:
        """Play statements, such as `turn_out(ann)`, and give what happened."""
        if script not in self._scripts:
            steps, scope = self.check(script)
            if any(isinstance(each, typed.Secretly) for each in typed.walk(steps)):  # the machine has to allow for it
                known = replace(self.game.scenario, steps=(*self._compiled_for.scenario.steps, *steps))
                self._use_machine(replace(self.game, scenario=known), self._machine.options.probes)
            self._scripts[script] = self._machine.script(steps, (), scope.assigned)
        return self._play(self._scripts[script])

    def call(self, name: str, *arguments: object, **named: object) -> list[Event]:
        """Call an action or event. Arguments are written as in a script: `call("hit", "tank", facing="rear")`."""
        written = [*map(_written, arguments), *(f"{key}={_written(value)}" for key, value in named.items())]
        return self.play(f"{name}({', '.join(written)})")

    def take(self, call: Call) -> list[Event]:
        """Play an action that is among a decision's options."""
        taken = self._machine.code[self._machine.action(call.action)]
        return self._play(lambda slots, depth: taken(slots, depth, call.arguments) or ())

    def play_steps(self, has_expects: bool = True) -> list[Event]:
        """Play the game's own steps."""
        scenario = self.game.scenario
        self.lets = {}
        if has_expects not in self._own_steps:
            lets = reads_of(scenario.lets)
            self._own_steps[has_expects] = self._machine.script(scenario.steps, lets, scenario.assigned, has_expects)
        return self._play(self._own_steps[has_expects], scenario.lets)

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        faces = self.dice.roll(count, sides, purpose)
        self.rolled += faces
        return faces

    def decide(self, decision: Decision, state: State, /) -> int:
        taken = self.decider.decide(decision, state) if self.decider else self.by_tactic(decision, state) or 0
        self.taken.append((decision, taken))
        return taken

    def tell_mix(self, weights: Sequence[float]) -> None:
        """For the trace."""
        self.mix = () if self.secret_since is None else weights

    def by_tactic(self, decision: Decision, state: State) -> int | None:
        """The option that a tactic takes, or that is taken for want of a player. None for any other player."""
        machine = self._machine
        if not machine.has_no_say(decision.who):
            return None
        listener, machine.listener, fuel = machine.listener, self._hear, machine.fuel
        try:
            return machine.option_by_tactic(decision, state)
        finally:
            machine.listener, machine.fuel = listener, fuel

    def _listed(self, how: str, asking: Asking, state: State, depth: int, *who: Any) -> Any:
        """What is only looked into is no part of the story. A script that is played again lists nothing twice."""
        key, lister = (how, asking, who, *state), self._lister or self._new_lister()
        if key not in self._offered:
            lister.refuel()
            self._offered[key] = lister.code[how](asking, state, depth, *who), lister.world.operations - lister.fuel
        decision, operations = self._offered[key]
        self._machine.spend(operations, asking.span)
        return decision

    def _new_lister(self) -> Machine:
        self._lister = lister = self._compiled_for.machine("given", AssumptionListener.PROBES, steps_only=False)
        lister.listener, lister.notes = self._hear, self._machine.notes
        return lister

    def refuel(self) -> None:
        """Starts the count of operations afresh, as when a person has answered."""
        self._machine.refuel()

    @property
    def notes(self) -> list[str]:
        return list(self._machine.notes)

    def _play(self, script: Function, lets: Sequence[Local] = ()) -> list[Event]:
        slots, self.attempt, self.rolled, self.taken = list(self.slots), [], [], []
        self.reached, self.secret_since, self.mix = slots, None, ()
        rewind = _bookmark(self.dice, self.decider)
        self._machine.listener = self._record
        self._machine.refuel()
        try:
            values = script(slots, 0)
        except Failure as failure:
            failure.dice, failure.choices = self.faces + self.rolled, self.choices + self._written()
            rewind()
            raise
        except BaseException:
            rewind()
            raise
        finally:
            self._machine.listener = self._hear
        self.slots, self._offered = slots, {}
        self.lets |= dict(zip(lets, values, strict=False))
        self.faces += self.rolled
        self.choices += self._written()
        self.trace += self.attempt
        return self.attempt

    def _written(self) -> list[str]:
        return [decision.written(decision.options[at], self.game.world) for decision, at in self.taken]

    def _record(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        self._hear(probe, depth, values)
        if probe.kind == "assumed" or self._machine.searches_under_way or only_marks_the_map(probe.subject):
            return
        if probe.kind == "secret":
            self.secret_since = len(self.attempt) if values[0] else None
        elif self.mix and probe.kind == "choice":
            mix, self.mix = self.mix, ()
            self._record(_MIX, depth, (values[0], mix))
        last = self.attempt[-1] if self.attempt else None
        # Checks and values in which nothing happens are never told, and would soon fill the trace.
        if last and depth == last.depth:
            if probe.kind == last.probe.kind == "always":
                self.attempt.pop()
            elif (last.probe.kind, probe.kind) == ("call", "return") and last.probe.subject.sort == "value":
                self.attempt.pop()
                return
        if len(self.attempt) < _LONGEST_TRACE:
            self.attempt.append(Event(probe, depth, values))
        elif len(self.attempt) == _LONGEST_TRACE:
            self.attempt.append(Event(Probe("say", None, None, None), 0, ("(too much happens after this to tell)",)))

    def _hear(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        self.heard.add(probe)
        if probe.kind == "assumed":
            self.assumed_listener(probe, depth, values)

    # Asking

    def why_not(self, call: str) -> list[Reason]:
        """Every reason why an action, such as `fire(ann, main)`, would be refused; none if it is allowed."""

        def checked(typed_in: Scalar, scope: Scope) -> typed.Call | None:
            written = parse_expression(typed_in.snippet, scope.diagnostics)
            if isinstance(written, tree.Call):
                return action_call(written, scope, "asking why")
            if not isinstance(written, tree.Unreadable):
                scope.error(
                    "syntax", written.span, "this is not a call of an action", "write it like `fire(ann, main)`"
                )
            return None

        action, _ = self._checked(call, checked, "a question")
        assert action
        given = dict(zip(action.positions, self.values(action.arguments), strict=True))
        arguments = tuple(given[position] for position in sorted(given))
        return list(Moves(self._machine, action.routine).refusals(self.slots, arguments))

    def can(self, call: str) -> bool:
        return not self.why_not(call)

    @cached_property
    def _moves(self) -> list[Moves]:
        machine = self.game.machine("given", steps_only=False)
        return [Moves(machine, action) for action in self.game.program.rulebook.actions]

    def calls_of(self, actor: Entity, state: State) -> list[Call]:
        """Those that the rules permit it, less any that need a number, a text or a list to be given."""
        calls = []
        for moves in (each for each in self._moves if each.action.actor_kind == actor.kind.name):
            moves.machine.refuel()
            calls += [Call(moves.action, each) for each in moves.calls(state, 1, {0: self.game.world.places[actor]})]
        return calls

    def options(self) -> list[Option]:
        """Every action that can be taken now, but for those that need a number, a text or a list to be given."""
        world, options = self.game.world, []
        for moves in self._moves:
            moves.machine.refuel()
            for arguments in moves.calls(self.slots, 1, {}):
                paid = moves.payments(self.slots, arguments)
                purses = (world.field_text(each.payer, each.cost.source.field, each.member) for each in paid)
                costs = [f"{each.amount} from {purse}" for each, purse in zip(paid, purses, strict=True) if each.amount]
                typed_values = zip(arguments, moves.action.parameters, strict=True)
                options.append(Option(moves.action.name, [world.show(a, p.type) for a, p in typed_values], costs))
        return options

    def value(self, expression: str) -> Plain:
        """A pure expression, such as `tank.hull`, as in JSON output."""
        value, _ = self._checked(
            expression,
            lambda text, scope: check(parse_expression(text.snippet, scope.diagnostics), scope),
            "a question",
        )
        return self.game.world.plain(self.values([value])[0], value.type)

    def watches(self) -> dict[str, Plain]:
        return {watch.name: self.watched(watch) for watch in self.game.scenario.watches}

    def watched(self, watch: Watch) -> Plain:
        world, values = self.game.world, self.values(watch.parts)
        return outcome_text(watch, values, world) if watch.is_joint else world.plain(values[0], watch.parts[0].type)

    def state(self, only: Entity | None = None) -> dict[str, dict[str, Plain]]:
        """Every field of every entity, by full name, as in JSON output. A place is there only if it has changed."""
        world = self.game.world
        return {
            entity.full_name: {
                name: world.plain(world.read(self.slots, entity, field), field.type)
                for name, field in entity.kind.fields.items()
            }
            for entity in ([only] if only else world.entities_that_matter(self.slots, self.game.state))
        }

    def require_invariants(self) -> None:
        """Check every `always`, as is needed of a state that no step led to."""
        self._machine.refuel()
        self._machine.script(set_by_steps=self.game.world.layout.offsets)(self.slots, 0)

    def nevers(self) -> list[str]:
        """The game's `never` conditions that hold now, as written."""
        never = self.game.scenario.never
        return [each.span.words for each, holds in zip(never, self.values(never), strict=True) if holds]

    @property
    def assumptions(self) -> list[Assumption]:
        return self.assumed_listener.assumptions(self.game)

    def what_if(self, script: str, watch: dict[str, str] | None = None) -> Game:
        """A game that starts from the state now, with these steps and, if given, these watches; for `odds`."""
        steps, scope = self.check(script)
        watches: list[Watch] = [
            self._checked(text, partial(check_watch, name), "a `watch`")[0] for name, text in (watch or {}).items()
        ]
        scenario: Scenario = replace(self.game.scenario, steps=steps, assigned=scope.assigned, dice=None, claims=[])
        scenario.choices, scenario.lets, scenario.given, scenario.is_resumed = None, [], None, False
        # What the game's own steps leave in a `let` has no value after other steps.
        kept = [each for each in scenario.watches if not free_locals(each.parts)]
        scenario.watches = kept if watch is None else watches
        game = replace(self.game, scenario=scenario, state=list(self.slots), recipe=None, answers=())
        for each in free_locals(margin(game)) if has_best_play(game) else ():
            summary = f"a `wants` reads `{each.name}`, so options have a worth only in the game's own steps"
            fail("unknown-name", each.span, summary, "keep that value in a field of `game`")
        return game

    def check(self, script: str) -> tuple[typed.Block, Scope]:
        return self._checked(
            script, lambda text, scope: check_block(parse_statements(text.snippet, scope.diagnostics), scope)
        )

    def _checked(self, text: str, read: Callable[[Scalar, Scope], T], pure: str = "") -> tuple[T, Scope]:
        context = self.game.context
        context.diagnostics, context.references = Diagnostics(), []
        scope = Scope(context, pure=pure, result=None, cast=self.game.world.cast)
        checked = read(Scalar.typed(TYPED, text), scope)
        context.diagnostics.raise_errors()
        return checked, scope

    def values(self, expressions: Sequence[typed.Expression]) -> tuple[Any, ...]:
        self._machine.listener = self._hear
        self._machine.refuel()
        try:
            lets = free_locals(*expressions)
            for each in (each for each in lets if each not in self.lets):
                fail("unknown-name", each.span, f"`{each.name}` has a value only once the game's own steps are played")
            script = self._machine.script(results=expressions, parameters=lets)
            values: tuple[Any, ...] = script(self.slots, 0, *(self.lets[each] for each in lets))
        except Failure as failure:
            failure.dice = self.faces
            raise
        return values


def _bookmark(*sources: object) -> Callable[[], None]:
    """Gives a function that takes back whatever has been rolled or decided since."""
    listed = [(each, each.used) for each in sources if isinstance(each, ListedDice | ListedChoices)]
    seeded = [(each, each.random.getstate()) for each in sources if isinstance(each, SeededDice)]

    def rewind() -> None:
        for source, used in listed:
            source.used = used
        for dice, state in seeded:
            dice.random.setstate(state)

    return rewind


def _written(argument: object) -> str:
    if isinstance(argument, list | tuple):
        return f"[{', '.join(map(_written, argument))}]"
    return str(argument).lower() if isinstance(argument, bool | None) else str(argument)
