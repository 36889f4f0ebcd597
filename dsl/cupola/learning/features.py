"""All that the network could be told about a game: of its state, of who decides, and of each option.

These are only candidates. A survey finds which of them vary, differ from one another, and are worth their cost.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.grid import PLACE
from cupola.check.model import Field
from cupola.check.types import ANY, BOOL, INT, Type, kind_type, optional
from cupola.game.watches import margin
from cupola.ir import build, ops
from cupola.ir.build import compare, given, op
from cupola.ir.lower.module import Module
from cupola.ir.shapes import free_locals
from cupola.learning.agent import inputs
from cupola.learning.agent.memory import DECIDER, OWN_SECRETS, SECRETS_TOLD_APART, SITE, VEHICLE_ROLE
from cupola.learning.formulas import VEHICLE, Formulas
from cupola.learning.groups import Groups
from cupola.learning.readings import Reading, Readings, looked_up
from cupola.learning.roles import Roles

_MOST_PLACES_FOLLOWED, _MOST_VALUES = 400, 400
_MOST_PARTS = 400  # of one reading, such as a list of lists


class Rank(IntEnum):
    ESSENTIAL = 0  # the game could not be told from another without it
    PLAIN = 1
    SPECULATIVE = 2  # it is about all of a crew, or all of the enemy


class Candidate(Struct):
    reading: Reading
    rank: Rank
    subjects: Sequence[int] = ()  # of a feature of the state; none for one of roles
    note: int | None = None  # the index of what it reads among the things noted
    is_substance: bool = False


def noted(index: int, type: Type) -> ops.Expression:
    return op(type, "library", given(inputs.noted), given(index))


class Features:
    """A feature of the state reads `subject`."""

    def __init__(self, groups: Groups, module: Module) -> None:
        self.groups, self.world, self.module = groups, groups.world, module
        self.readings = Readings(groups)
        self.formulas = Formulas(self.readings, module)
        self.subject = ops.Variable(ANY)
        self.purses = {cost.source.field for action in self.world.rulebook.actions for cost in action.costs}

    def _flat(self, readings: Iterable[Reading], rank: Rank, subjects: Sequence[int] = ()) -> Iterator[Candidate]:
        for reading in readings:
            own_rank = Rank.SPECULATIVE if isinstance(reading.expression, ops.Fold) and rank else rank
            parts = islice(self.readings.flattened(reading), _MOST_PARTS)
            yield from (Candidate(each, own_rank, subjects) for each in parts)

    def _fields(self, entity: Reading) -> list[Field]:
        return list(self.world.rulebook.kinds[entity.type.name].fields.values())

    # The state

    def of_the_state(self) -> Iterator[Candidate]:
        for kind, subjects in self.world.every.items():
            entity = Reading(kind, kind_type(kind), self.subject, owner=kind)
            is_place = bool(self.world.board) and entity.type == PLACE
            if subjects and not (is_place and len(subjects) > _MOST_PLACES_FOLLOWED):
                for field in filter(self.groups.matters, self._fields(entity)):
                    own = self._flat(self.readings.slots(entity, field), Rank.ESSENTIAL, subjects)
                    yield from (replace(each, is_substance=field not in self.purses) for each in own)
            if subjects and not is_place:
                yield from self._about(entity, subjects)
        yield from self._changing(self._wants(), [0])

    def _about(self, entity: Reading, subjects: Sequence[int]) -> Iterator[Candidate]:
        if roots := [each for each in subjects if each in self.groups.roots]:
            entries = {place: each.entry for place, each in self.world.at.items()}
            which = replace(self.readings.identity(entity, entries), name=f"which {entity.name}")
            yield Candidate(which, Rank.ESSENTIAL, roots)
        if place := self.readings.place_of(entity):
            yield from self._flat(self._of_a_place(place), Rank.PLAIN, subjects)
        found = self.formulas.of([entity], entity if entity.type == VEHICLE else None)
        is_game = entity.type.name == "game"
        about_it = self._changing((each for each in found if is_game or entity.name in each.name), subjects)
        is_carried = all(each in self.groups.carrier for each in subjects)
        yield from (replace(each, rank=Rank.SPECULATIVE) if is_carried else each for each in about_it)

    def _changing(self, readings: Iterable[Reading], subjects: Sequence[int]) -> Iterator[Candidate]:
        changing = [each for each in readings if each.reads & self.groups.changing]
        return self._flat(changing[:_MOST_VALUES], Rank.PLAIN, subjects)

    def _of_a_place(self, place: Reading) -> Iterator[Reading]:
        for field in self._fields(place):
            yield from self.readings.slots(place, field)
        for axis in ("column", "row") if self.world.board else ():
            yield place.derived(f" {axis}", INT, op(INT, axis, place.expression))

    def _wants(self) -> Iterator[Reading]:
        wanted = margin(self.groups.game)
        if not free_locals(wanted):
            call = ops.Call(wanted.type, self.module.question(self.world, (), wanted), [], manner="apart")
            yield Reading("margin", wanted.type, call, frozenset(self.module.effects.of(wanted).reads))

    def of_what_is_noted(self, variables: Mapping[str, tuple[int, Type]], sites: int) -> Iterator[Candidate]:
        """Where in the rules the play is, who decides, and the locals of the calls under way."""
        lowest = min(self.world.players)
        sides = tuple(self.groups.side.get(who, 2) for who in range(lowest, self.world.size))
        side = build.item(given(sides), build.offset(noted(DECIDER, ANY), -lowest))
        yield Candidate(Reading("site", ANY, noted(SITE, ANY), categories=sites), Rank.ESSENTIAL, [0], SITE)
        yield Candidate(Reading("deciding side", ANY, side, categories=3), Rank.ESSENTIAL, [0], DECIDER)
        if self.module.options.secrets:
            own = Reading("own secrets", ANY, noted(OWN_SECRETS, ANY), categories=SECRETS_TOLD_APART)
            yield Candidate(own, Rank.ESSENTIAL, [0], OWN_SECRETS)
        yield from (replace(each, note=DECIDER) for each in self._marking("who", noted(DECIDER, ANY), Rank.ESSENTIAL))
        for name, (index, type) in variables.items():
            local, held = Reading(name, optional(type), noted(index, type)), type.present
            if held.form == "kind" and all(self.groups.group[each] for each in self.world.every[held.name]):
                found = self._marking(name, local.expression, Rank.PLAIN)
            else:
                found = self._flat([local], Rank.PLAIN if held.innermost.form == "kind" else Rank.ESSENTIAL, [0])
            yield from (replace(each, note=index) for each in found)

    def _marking(self, name: str, entity: ops.Expression, rank: Rank) -> Iterator[Candidate]:
        """Tells each group whether that entity is one of its own."""
        is_own = compare(looked_up(self.groups.root, entity), "==", self.subject)
        test = build.all_of([compare(entity, ">", given(0)), is_own])
        if self.groups.roots:
            yield Candidate(Reading(f"has {name}", BOOL, test, categories=2), rank, self.groups.roots)

    # Who decides, and their options

    def of_roles(self, roles: Roles) -> Iterator[Candidate]:
        atoms = {
            index: Reading(role.name, role.type, noted(index, role.type), needs=1 << index, owner=role.name)
            for role, index in roles.indices.items()
        }
        for atom in atoms.values():
            yield from self._of_a_role(atom)
        own, firsts = atoms[VEHICLE_ROLE], [atoms[at] for role, at in roles.indices.items() if not role.ordinal]
        named: set[str] = set()
        for filled in roles.fillings:
            at_hand = [each for each in firsts if each.needs & filled]
            found = self.formulas.of(at_hand, own if own in at_hand else None)
            new = [each for each in found if self._is_news(each, atoms) and each.name not in named]
            named.update(each.name for each in new)
            yield from self._flat(new[: max(2 * _MOST_VALUES - len(named), 0)], Rank.PLAIN)

    def _is_news(self, reading: Reading, atoms: dict[int, Reading]) -> bool:
        """The state tells of each vehicle by itself, and what never changes of an entity goes with its identity."""
        alone = atoms.get(reading.needs.bit_length() - 1) if reading.needs.bit_count() == 1 else None
        if alone and alone.type.form == "kind" and alone.type != PLACE:
            return alone.type != VEHICLE and bool(reading.reads & self.groups.changing)
        return bool(reading.needs)

    def _of_a_role(self, atom: Reading) -> Iterator[Candidate]:
        if atom.type.form != "kind":
            yield from self._flat([atom], Rank.ESSENTIAL)
        elif self.world.board and atom.type == PLACE:
            yield from self._flat([atom], Rank.ESSENTIAL)
            yield from self._flat(self._of_a_place(atom), Rank.PLAIN)
        else:
            groups = self.groups
            marks = {each: groups.class_of[each] if each in groups.carrier else -each for each in self.world.at}
            yield Candidate(self.readings.identity(atom, marks), Rank.ESSENTIAL)
            for field in filter(groups.matters, self._fields(atom)):
                yield from self._flat(self.readings.slots(atom, field), Rank.PLAIN) if field.type != PLACE else ()
