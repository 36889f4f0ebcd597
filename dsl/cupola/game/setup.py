"""Works out constants and defaults, and sets a game up: all on the one interpreter."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cupola.backend.python.machine import Machine, calculator, spare_machine
from cupola.check import typed
from cupola.check.asked import Asked
from cupola.check.effects import Footprint
from cupola.check.entities import Given
from cupola.check.games import Scenario
from cupola.check.grid import DIRECTION, DIRECTIONS, NO_EAST, NOT_ON_HEXES
from cupola.check.maps import when_not_given
from cupola.check.model import ENGINE_FIELDS, Field, Tactic
from cupola.check.rules import SET_UP
from cupola.check.scope import Context
from cupola.diagnostics import Diagnostic, Diagnostics, limits
from cupola.game.history import History as History
from cupola.game.history import answers_in
from cupola.game.learning import Learning
from cupola.game.tuning import Tuning
from cupola.ir.options import Options, Secrets
from cupola.ir.program import Program
from cupola.runtime.failure import BrokenAlways, Failure, fail
from cupola.runtime.passes import ALL_PASSES, Pass
from cupola.runtime.trace import EventKind, Listener
from cupola.runtime.world import State, World

_ENTITIES_PER_ALLOWANCE, _MOST_ALLOWANCES = 100, 20


class Recipe(Struct, frozen=True):
    """All that a game was loaded from, so that another process can load the very same."""

    game: Path
    rulesets: tuple[Path, ...]
    overrides: tuple[tuple[str, str], ...]
    texts: tuple[tuple[Path, str | bytes], ...]
    folder: Path
    links: tuple[tuple[Path, Path], ...]  # where each path led
    asked: Asked


class Game(Struct, eq=False):
    """A checked game or example, set up and ready to play. `state` is never changed."""

    scenario: Scenario
    program: Program
    context: Context
    world: World
    state: State
    recipe: Recipe | None = None  # an example has none
    is_broken: bool = False  # an example's set-up breaks the `always` that it is meant to
    passes: frozenset[Pass] = ALL_PASSES
    tuning: Tuning = Tuning()
    answers: tuple[Any, ...] = ()  # what the first rolls and decisions of every play give
    counts_activity: bool = False  # a sample of it also tells what the players did
    learning: Learning = msgspec.field(default_factory=Learning)

    @property
    def name(self) -> str:
        return self.scenario.name

    def resumed(self, history: History) -> "Game":
        """The game in which every play begins as this one did."""
        secrets = self._secrets("sampled", logs_all=False)
        return replace(self, answers=answers_in(history, self.scenario, self.program, self.world, self.state, secrets))

    def machine(
        self,
        dice: Literal["given", "sampled", "every"],
        probes: frozenset[EventKind] = frozenset(),
        steps_only: bool = True,
        results: Sequence[typed.Expression] | None = None,
        small_steps: bool = False,
        counts_activity: bool = False,
        logs_secrets: bool = False,
    ) -> Machine:
        """With `steps_only`, nothing but the game's own steps and the rules will change the state.
        With `results`, nothing but those will look at it afterwards.
        A solver's machine keeps only what tactics need of a `secretly` block, unless it `logs_secrets`.
        """
        rulebook = self.program.rulebook
        unread = self.unread(results) if results is not None and "unread-fields" in self.passes else frozenset()
        frozen = self._frozen() if steps_only and "steady-fields" in self.passes else frozenset()
        doubtful: frozenset[Field] = frozenset()
        if "assumed" in probes:
            _mark_assumed(self.scenario, self.program, self.world)
            doubtful = frozenset(field for slot, _, field in self.world.slots() if slot in self.world.assumed)
        explodes = dice == "every" and any(each.explodes for each in rulebook.dice_styles)
        # With lists streamed, given dice no longer lead to the same position. Only the odds can bear that.
        may_stream = results is not None and not (self.answers or self.program.effects.of(self.scenario.steps).decides)
        passes = self.passes if may_stream else self.passes - {"streams"}
        options = Options(
            dice,
            probes,
            frozen,
            unread,
            doubtful,
            passes,
            small_steps,
            explodes,
            rulebook.limits_turns,
            any(each.has_preferences for each in self.scenario.players),
            self.answers,
            counts_activity,
            self._secrets(dice, logs_secrets or dice != "every"),
        )
        return Machine(self.program, options, self.world, self.state)

    @property
    def secret_blocks(self) -> typed.Block:
        own = (each for each in typed.walk(self.scenario.steps) if isinstance(each, typed.Secretly))
        return *self.program.rulebook.secret_blocks, *own

    def _secrets(self, dice: str, logs_all: bool) -> Secrets | None:
        if not (blocks := self.secret_blocks):
            return None
        effects = self.program.effects
        logged = effects.moved_with(effects.of(blocks).writes)
        if dice == "sampled":
            logged &= effects.moved_with(effects.of(self.scenario.steps).writes)
        elif not logs_all:
            logged &= effects.of(*self._conditions_of_moves()).reads
        fields = tuple(each for each in self.program.layout.offsets if each in logged)
        return Secrets(fields, logs_choices=logs_all, are_rehearsed=dice != "sampled")

    def footprint(self, steps: typed.Block, results: Sequence[typed.Expression]) -> Footprint:
        """With that of the players and of every `always`."""
        conditions = [(each.condition, each.reason) for each in self.program.rulebook.invariants]
        moves = self._conditions_of_moves(*self.program.rulebook.tactics.values()) if self.scenario.players else []
        return self.program.effects.of(steps, *results, *conditions, *moves)

    def _conditions_of_moves(self, *others: Tactic) -> list[tuple[typed.Expression | None, ...]]:
        """Of the players' own moves, and of any other tactics."""
        players = self.scenario.players
        tactics = [*others, *filter(None, (each.tactic for each in players))]
        lists = [
            *(each.moves for each in tactics),
            *(each.may or [] for each in players),
            *(each.may_not for each in players),
        ]
        return [(move.when, move.preferring, *move.fixed.values()) for each in lists for move in each]

    def unread(self, results: Sequence[typed.Expression]) -> frozenset[Field]:
        """The fields that neither the steps, the players, the results nor any `always` depend on."""
        read = self.footprint(self.scenario.steps, results).reads
        # A list that starts long may reach the limit on items, which has to be seen.
        long = {
            field
            for slot, _, field in self.world.slots()
            if type(self.state[slot]) is tuple and len(self.state[slot]) > 100
        }
        return frozenset(self.program.layout.offsets.keys() - read - long)

    def _frozen(self) -> frozenset[Field]:
        """The fields that nothing changes. Off a board, steps that change one get none, so examples share code."""
        program = self.program
        frozen = (
            program.layout.offsets.keys() - program.effects.moved_with(program.rulebook.assigned) - {*ENGINE_FIELDS}
        )
        by_steps = frozen & program.effects.moved_with(self.scenario.assigned)
        return frozenset(() if by_steps and not self.world.board else frozen - by_steps)


def is_computable(value: typed.Expression, program: Program) -> bool:
    """Whether an expression is free of errors, and needs nothing but constants that have been worked out."""
    for node in typed.walk(value):
        if isinstance(node, typed.Invalid | typed.Call | typed.Can | typed.FieldRead | typed.Every | typed.OfThisGame):
            return False
        if isinstance(node, typed.ConstantRead) and node.constant not in program.constants:
            return False
        if isinstance(node, typed.Expression) and node.type.form == "error":
            return False
    return True


def work_out_constants(program: Program, diagnostics: Diagnostics) -> None:
    machine, rulebook = calculator(program), program.rulebook

    def work_out(values: dict[Any, Any], key: Any, value: typed.Expression | None) -> None:
        try:
            if value is not None and machine.fuel >= 0 and is_computable(value, program):
                values[key] = machine.evaluate(value, [])
        except Failure as failure:
            diagnostics.extend(failure.diagnostics)

    for constant in rulebook.constants.values():
        work_out(program.constants, constant, constant.value)
    for kind in rulebook.kinds.values():
        for field in kind.fields.values():
            program.defaults[field] = None if field.type.form == "?" else ()
            is_empty_map = field.type.key and not field.default
            empty = when_not_given(field.type, field.span, rulebook) if is_empty_map and field.span else None
            work_out(program.defaults, field, field.default or empty)
    for parameter in (each for action in rulebook.actions for each in action.parameters if each.default):
        work_out(program.layout.defaults, parameter, parameter.default)


def set_up(
    scenario: Scenario,
    program: Program,
    context: Context,
    listener: Listener | None = None,
    probes: frozenset[EventKind] = frozenset(),
) -> Game:
    """Raises Failure if a value cannot be worked out, `set_up()` fails, or an `always` does not hold."""
    world = World(program.rulebook, program.layout, scenario.set_up)
    state: State = []
    machine = spare_machine(program, Options(probes=probes), world, state)
    machine.listener = listener or machine.listener
    state += _blank_state(world, program)
    _give(scenario.set_up.given, machine, state)
    try:
        # The more there is to set up, the more it may take.
        machine.fuel = limits.OPERATIONS * min(1 + len(world.entities) // _ENTITIES_PER_ALLOWANCE, _MOST_ALLOWANCES)
        invariants = [] if scenario.set_up.afterwards else scenario.breaks or program.rulebook.invariants
        machine.step(program.rulebook.routines[SET_UP], invariants)(state, 0)
        if scenario.set_up.afterwards:
            _give(scenario.set_up.afterwards, machine, state)
            machine.script(set_by_steps=program.layout.offsets)(state, 0)
    except Failure as failure:
        if scenario.breaks and isinstance(failure, BrokenAlways):
            return Game(scenario, program, context, world, state, is_broken=True)
        raise Failure([_at_the_set_up(failure, scenario, world)]) from None
    _require_hex_directions(world, state, scenario)
    return Game(scenario, program, context, world, state)


def as_given(scenario: Scenario, program: Program, context: Context) -> Game:
    """With the values that are written, and no rule heeded: fit to be drawn, but not to be played."""
    world = World(program.rulebook, program.layout, scenario.set_up)
    state = _blank_state(world, program)
    _give(scenario.set_up.all_given, spare_machine(program, Options(), world, state), state)
    return Game(scenario, program, context, world, state, is_broken=True)


def _blank_state(world: World, program: Program) -> State:
    state: State = []
    for entity in world.entities:
        state += program.blank(entity.kind)
        if entity.vehicle:
            world.write(state, entity, entity.kind.fields["vehicle"], world.places[entity.vehicle])
    return state


def _give(values: Sequence[Given], machine: Machine, state: State) -> None:
    for given in values:
        machine.world.write(state, given.entity, given.field, machine.evaluate(given.value, state))
    machine.world.derive(state)


def _require_hex_directions(world: World, state: State, scenario: Scenario) -> None:
    if not (world.board and world.board.is_hex) or world.rulebook.enums.get(DIRECTION.name, scenario).span:
        return
    for entity in world.entities:
        for field in (each for each in entity.kind.fields.values() if each.type.present == DIRECTION):
            if (direction := world.read(state, entity, field)) in NOT_ON_HEXES:
                summary = f"`{entity.full_name}.{field.name}` is `{DIRECTIONS[direction]}`, which hexes do not have"
                fail("bad-value", entity.span or scenario.span, summary, NO_EAST)


def _mark_assumed(scenario: Scenario, program: Program, world: World) -> None:
    if world.assumed or not program.rulebook.assumptions:
        return
    sources = {(given.entity, given.field): given for given in (*scenario.set_up.given, *scenario.set_up.afterwards)}
    for entity in world.entities:
        for field in entity.kind.fields.values():
            given = sources.get((entity, field))
            value, setter = (given.value, given.layer) if given else (field.default, field.set_by)
            names = program.assumptions_in(value)
            if field.assumed and field.assumed.covers(setter):
                names |= {field.assumed.name}
            if names:
                first = world.slot(entity, field)
                world.assumed |= dict.fromkeys(range(first, first + world.layout.maps.get(field, 1)), names)
    for change in typed.walk(*(hook.body for hook in program.rulebook.routines[SET_UP].hooks)):
        if isinstance(change, typed.Assign) and isinstance(change.target, typed.FieldRead):
            _pass_on_assumed(change.value, change.target.field, program, world)


def _pass_on_assumed(value: typed.Expression, to: Field, program: Program, world: World) -> None:
    """What `set_up()` works out from a guess is a guess too."""
    read = program.effects.of(value).reads
    behind = (world.assumed.get(slot, ()) for slot, _, field in (world.slots() if read else ()) if field in read)
    if names := program.assumptions_in(value).union(*behind):
        for slot in (slot for slot, _, field in world.slots() if field is to):
            world.assumed[slot] = names.union(world.assumed.get(slot, ()))


def _at_the_set_up(failure: Failure, scenario: Scenario, world: World) -> Diagnostic:
    """A set-up that breaks an `always` is the game's slip, so point at the entity rather than the rule."""
    found = failure.diagnostics[0]
    if not isinstance(failure, BrokenAlways) or found.span is None:
        return replace(found, related=(*found.related, (scenario.span, "this is being set up")))
    entities = [world.at[place] for place in failure.entities]
    span = next((entity.span for entity in entities if entity.span), scenario.span)
    summary = found.summary.replace("an `always` is broken", "the set-up breaks an `always`", 1)
    return replace(found, span=span, summary=summary, related=((found.span, "the `always` is here"),))
