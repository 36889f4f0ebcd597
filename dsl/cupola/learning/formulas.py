"""Applies the rules' own values to whatever is at hand. A designer's `to_hit` says more than the fields behind it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Field, Local, Routine
from cupola.check.types import BOOL, INT, Type, kind_type, list_of
from cupola.ir import build, ops
from cupola.ir.build import op
from cupola.ir.lower.module import Module
from cupola.learning.readings import Reading, Readings, looked_up
from cupola.runtime.failure import Failure

VEHICLE = kind_type("vehicle")
_MOST_PARAMETERS, _MOST_BINDINGS, _MOST_TRIED = 3, 10, 500
_ENEMY = "enemy"
_PLAIN = "int", "number", "bool", "enum"


class Formula(Struct):
    name: str
    parameters: Sequence[Local]
    result: Type
    reads: frozenset[Field]
    applied: Callable[[list[ops.Expression]], ops.Expression]
    looks_around: bool = False  # at other vehicles


class Formulas:
    def __init__(self, readings: Readings, module: Module) -> None:
        self.readings, self.module, self.world = readings, module, readings.world
        values = [each for each in self.world.rulebook.routines.values() if each.sort == "value" and not each.table]
        self.values, steps = values, self._about_single_steps(values)
        plain = (each for each in values if each.result.present.form in _PLAIN and each not in steps)
        self.formulas = [*self._of_the_board(), *map(self._of, plain)]

    def _of(self, value: Routine) -> Formula:
        def applied(arguments: list[ops.Expression]) -> ops.Expression:
            return ops.Call(value.result, self.module.routine(value), arguments, manner="apart")

        footprint = self.module.effects.of_routine(value)
        reads = frozenset(footprint.reads)
        return Formula(value.name, value.parameters, value.result, reads, applied, footprint.goes_through_all)

    def _about_single_steps(self, values: list[Routine]) -> set[Routine]:
        """What a route's cost works out for two places is meant only for neighbours."""
        routines, effects = self.world.rulebook.routines.values(), self.module.effects
        nodes = typed.walk(*((each.body, *each.value_lists) for each in routines))
        called = [each.cost.routine for each in nodes if isinstance(each, typed.Search)]
        for routine in called:
            called += effects.of_routine(routine).calls.difference(called)
        return {each for each in called if sum(one.type == PLACE for one in each.parameters) > 1}

    def _of_the_board(self) -> Iterator[Formula]:
        if not (board := self.world.board):
            return
        place = Local("", None, PLACE)
        yield Formula("distance", [place, place], INT, frozenset(), lambda both: op(INT, "distance", *both))
        for name, area in self.world.cast.lists.items():
            if area.entities and self.world.cast.is_place(area.entities[0]):
                inside = [self.world.places[each] for each in area.entities]
                table = {each: min(map(partial(board.distance, each), inside)) for each in board.points}
                yield Formula(f"to {name}", [place], INT, frozenset(), partial(_from_table, table))

    def of(self, at_hand: Sequence[Reading], own: Reading | None = None) -> Iterator[Reading]:
        """Every way to fill each. With `own`, a vehicle, some also go through its enemies."""
        enemy = Reading(_ENEMY, VEHICLE, ops.Variable(VEHICLE), owner=_ENEMY)
        atoms = self._with_places([*at_hand, *([enemy] if own else [])])
        for formula in self.formulas:
            for arguments in islice(self._bindings(formula, atoms, own), _MOST_BINDINGS):
                reading = _applied(formula, arguments)
                if own and any(each.owner == _ENEMY for each in arguments):
                    yield from self._over_enemies(reading, enemy, own)
                else:
                    yield reading

    def _with_places(self, atoms: Sequence[Reading]) -> list[Reading]:
        places = (self.readings.place_of(each) for each in atoms if each.type.form == "kind")
        return [*atoms, *filter(None, places)]

    def _bindings(self, formula: Formula, atoms: list[Reading], own: Reading | None) -> Iterator[tuple[Reading, ...]]:
        choices = [self._fitting(each, atoms, own) for each in formula.parameters]
        for arguments in islice(product(*choices), _MOST_TRIED):
            if _is_sound(formula, [each for each in arguments if each.owner], own):
                yield arguments

    def _fitting(self, parameter: Local, atoms: list[Reading], own: Reading | None) -> list[Reading]:
        """One that has no owner stands in for what is not at hand."""
        type = parameter.type.present
        if isinstance(parameter.default, typed.Literal):
            return [Reading("default", type, ops.Constant(parameter.type, parameter.default.value))]
        namesake = self.world.rulebook.kinds["vehicle"].fields.get(parameter.name)
        if type == BOOL and own and namesake and namesake.type == BOOL:
            return [replace(self.readings.field(own, namesake), owner="")]
        fitting = [each for each in atoms if each.type.present == type or (each.type == INT and type.is_numeric)]
        if fitting or not (type == BOOL or parameter.type.form == "?"):
            return fitting
        return [Reading("no", type, build.FALSE if type == BOOL else build.NOTHING)]

    def _over_enemies(self, reading: Reading, enemy: Reading, own: Reading) -> Iterator[Reading]:
        assert isinstance(enemy.expression, ops.Variable)
        enemies, held = self._enemies_of(own), reading.type.present
        is_ranked = held.is_numeric or held.form == "enum"
        type = held if held.is_numeric else INT
        for kind in ("min", "max") if is_ranked else ("sum",) if held == BOOL else ():
            fold = ops.Fold(type, kind, reading.present, [ops.Source(enemy.expression, enemies.expression, [], 1)])
            yield Reading(
                f"{kind} {reading.name}", type, fold, reading.reads | enemies.reads, reading.needs | own.needs
            )

    def _enemies_of(self, own: Reading) -> Reading:
        if self._enemies_left:
            return _applied(self._of(self._enemies_left), [own])
        table = {each: self._opposed(each) for each in self.world.every["vehicle"]}
        return Reading("enemies", list_of(VEHICLE), looked_up(table, own.expression, list_of(VEHICLE)))

    def _opposed(self, vehicle: int) -> tuple[int, ...]:
        side = self.readings.groups.side
        return tuple(each for each in self.world.every["vehicle"] if side.get(each) != side.get(vehicle))

    @cached_property
    def _enemies_left(self) -> Routine | None:
        """A value that starts as the list of a vehicle's enemies, and can change, is taken to leave out the wrecks."""
        game, vehicles = self.readings.groups.game, self.world.every["vehicle"]
        machine = game.machine("given")
        for value in self.values:
            has_the_form = [each.type for each in value.parameters] == [VEHICLE] and value.result == list_of(VEHICLE)
            if has_the_form and self._of(value).reads & self.readings.groups.changing:
                listed = machine.link(machine.module.routine(value))
                with suppress(Failure):
                    if vehicles and listed(list(game.state), 0, vehicles[0]) == self._opposed(vehicles[0]):
                        return value
        return None


def _from_table(table: dict[int, int], arguments: list[ops.Expression]) -> ops.Expression:
    return looked_up(table, arguments[0])


def _applied(formula: Formula, arguments: Sequence[Reading]) -> Reading:
    name = f"{formula.name}({', '.join(each.name for each in arguments)})"
    reads, needs = formula.reads.union(*(each.reads for each in arguments)), 0
    for each in arguments:
        needs |= each.needs
    return Reading(name, formula.result, formula.applied([each.present for each in arguments]), reads, needs)


def _is_sound(formula: Formula, arguments: list[Reading], own: Reading | None) -> bool:
    """Whether a designer might mean it. Values mostly take whoever acts first, and set that against one other."""
    kinds = [each for each in arguments if each.type.form == "kind"]
    places, others = [each for each in kinds if each.type == PLACE], [each for each in kinds if _is_other(each)]
    if len(set(arguments)) < len(arguments) or len(arguments) > _MOST_PARAMETERS or len(places) > 2 or others[1:]:
        return False
    if places[1:] and own and formula.name != "distance" and not others:
        return False
    has_own = any(each not in others and (each.owner != "own occupant" or not others) for each in kinds)
    if others and others[0].owner == _ENEMY and not has_own:
        return False
    first = kinds[0] if kinds else None
    if first in others and first.type != PLACE:
        return not (formula.looks_around and kinds[1:]) and all(each.type == PLACE for each in kinds[1:])
    # A value of a vehicle and a place is about where that vehicle might stand.
    return not (first is own and others and others[0].type == PLACE) and not (
        first and first.type == PLACE and own in kinds and not others
    )


def _is_other(reading: Reading) -> bool:
    """It is somebody else, or where they stand."""
    return reading.owner in (_ENEMY, "vehicle 1", "occupant 1")
