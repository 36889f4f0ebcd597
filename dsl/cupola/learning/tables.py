"""Lays the agent's tables out in memory, and gives each feature and move its rows."""

from array import array
from collections.abc import Iterable, Mapping
from functools import cache
from math import sqrt

from cupola.backend.wasm.layout import Values, packed, size_in_an_array
from cupola.backend.wasm.library.records import Record, Vector
from cupola.learning.agent import memory
from cupola.learning.agent.decisions import REMEMBERED
from cupola.learning.agent.memory import BUCKETS, LONGEST_PLAN, MOST_OPTIONS, MOST_POSITIONS, SAMPLES
from cupola.learning.agent.options import ARGUMENT_ROWS, POSITIONS_TOLD_APART
from cupola.learning.blueprint import Blueprint, Encoding, EntityPlan, FeaturePlan, MovePlan, TurnPlan

ROW_BYTES = size_in_an_array(Vector)
RUNS = 4
NETWORKS = 2 * RUNS
_ALIGNMENT = 64


def room_for(blueprint: Blueprint) -> int:
    """Enough for every feature."""
    return Tables(blueprint, {each.name: Encoding() for each in blueprint.features}).end + _ALIGNMENT


class Tables:
    """Only the features that have an encoding are in use. `writes` holds all that is not zero, by address."""

    def __init__(self, blueprint: Blueprint, encodings: Mapping[str, Encoding]) -> None:
        self.blueprint, self.encodings = blueprint, encodings
        self.end = blueprint.arena
        self.writes: dict[int, bytes] = {}
        self.row_count = memory.FIRST_FREE_ROW
        self.heads: list[int] = []  # rows
        self.rows = {"": (0, self.row_count)}  # the first and the count, by what they are for
        self.hint_rows, self.pass_rows = self._rows("hints", 2), self._rows("pass", 4, heads=2)
        actions, choose_size = blueprint.actions.items(), ARGUMENT_ROWS + 2 + POSITIONS_TOLD_APART
        self.action_rows = [self._rows(f"{name}()", ARGUMENT_ROWS + 2 * size, heads=6) for name, size in actions]
        self.choose_rows = [self._rows(f"site {at}", choose_size, heads=6) for at in range(len(blueprint.chooses))]
        self.features = sorted((each for each in blueprint.features if each.name in encodings), key=_state_first)
        self.feature_table = self._records(memory.Feature, [self._feature(each) for each in self.features])
        self.weights = [self._room(self.row_count * ROW_BYTES) for _ in range(NETWORKS)]
        self.advisers = [self._room(16) for _ in range(NETWORKS)]
        self.networks = [self._records(memory.Network, [self._network(each)]) for each in range(NETWORKS)]
        self.seats = [self._room(0) + at * size_in_an_array(memory.Seat) for at in range(len(blueprint.seats))]
        self._room(len(self.seats) * size_in_an_array(memory.Seat))
        self.trails = [self._room(8 * LONGEST_PLAN) for _ in self.seats]
        self.teams = [self._room(8 * NETWORKS) for _ in self.seats]
        self.partners = self._room(8 * NETWORKS)
        self.records = [self._records(memory.Plan, [{"keys": self._room(8 * LONGEST_PLAN)}]) for _ in self.seats]
        self.picks, self.faces = self._room(8 * memory.MOST_PICKS), self._room(8 * memory.MOST_FACES + 8)
        self.tally, self.margins = self._room(8 * MOST_OPTIONS), self._room(8 * SAMPLES)
        self.writes[memory.tables] = packed(memory.Tables, [self._tables()])
        self.writes[memory.play] = packed(memory.Play, [self._play()])
        self.writes[memory.trainer] = packed(memory.Trainer, [self._trainer()])

    def _room(self, size: int) -> int:
        address = self.end + -self.end % _ALIGNMENT
        self.end = address + size
        return address

    def _written(self, contents: bytes) -> int:
        self.writes[address := self._room(max(len(contents), 8))] = contents
        return address

    def _records(self, record: type[Record], each: Iterable[Values]) -> int:
        return self._written(packed(record, each))

    def _empty(self, record: type[Record], count: int) -> int:
        return self._room(count * size_in_an_array(record))

    def _words(self, words: Iterable[int]) -> int:
        return self._written(array("q", words).tobytes())

    def _rows(self, purpose: str, count: int, heads: int = 0) -> int:
        self.rows[purpose] = self.row_count, count
        self.heads += range(self.row_count, self.row_count + 2 * heads, 2)
        self.row_count += count
        return self.row_count - count

    def _feature(self, plan: FeaturePlan) -> Values:
        encoding, width = self.encodings[plan.name], plan.categories + 1 if plan.categories else BUCKETS + 2
        classes = dict.fromkeys(each.likeness for each in plan.subjects)
        rows = {likeness: self._rows(f"{plan.name} {likeness}", width) for likeness in classes}
        inputs = [
            {"subject": entity, "group": group, "first_row": rows[likeness], "key": rows[likeness] << 32 | entity}
            for entity, group, likeness in plan.subjects
        ]
        return {
            **{name: getattr(plan, name) for name in ("function", "reads", "needs", "categories", "is_substance")},
            **{name: getattr(encoding, name) for name in Encoding.__struct_fields__},
            "first_row": 0 if inputs else self._rows(plan.name, width * (1 + plan.is_by_side)),
            "rows_for_a_side": width * plan.is_by_side,
            "inputs": self._records(memory.Input, inputs),
            "input_count": len(inputs),
            "samples": self._room(8 * SAMPLES),
        }

    def _network(self, number: int) -> Values:
        totals = self._room(len(self.blueprint.sides) * ROW_BYTES)
        return {
            "rows": self.weights[number],
            "advisers": self.advisers[number],
            "totals": totals,
            "scratch": MOST_POSITIONS + number,
        }

    def _tables(self) -> Values:
        blueprint = self.blueprint

        @cache
        def describing(filled: int, known: int) -> int:
            """The features that these roles allow, and that those which are known do not."""
            fitting = (at for at, each in enumerate(self.features) if each.needs & ~known and not each.needs & ~filled)
            return self._words([*(self.feature_table + at * size_in_an_array(memory.Feature) for at in fitting), 0])

        def move(plan: MovePlan, rows: int) -> Values:
            own = {name: getattr(plan, name) for name in ("first_call", "calls", "has_actor", "gates")}
            features = describing(plan.filled, plan.known)
            return own | {"action": plan.number, "rows": rows, "roles": self._words(plan.roles), "features": features}

        def turn(plan: TurnPlan) -> int:
            moves = self._records(memory.Move, [move(each, self.action_rows[each.number]) for each in plan.moves])
            own = {"every_call": plan.every_call, "moves": moves, "move_count": len(plan.moves)}
            return self._records(memory.Turn, [own | {"tactics": self._words(plan.tactics)}])

        def entity(plan: EntityPlan | None) -> Values:
            if plan is None:
                return {}
            own = {"group": plan.group, "role": plan.role, "carrier": plan.carrier}
            own |= {"context": describing(plan.filled, 0), "seat": 0 if plan.seat is None else self.seats[plan.seat]}
            return own | {"turn": 0 if plan.turn is None else turns[plan.turn]}

        turns, lowest = list(map(turn, blueprint.turns)), min(blueprint.entities)
        entities = [entity(blueprint.entities.get(each)) for each in range(lowest, max(blueprint.entities) + 1)]
        chooses = [move(each, self.choose_rows[each.number]) if each else {} for each in blueprint.chooses]
        return {
            "features": self.feature_table,
            "feature_count": sum(bool(each.subjects) for each in self.features),
            "entities": self._records(memory.Entity, entities) - lowest * size_in_an_array(memory.Entity),
            "chooses": self._records(memory.Move, chooses),
            "seats": self.seats[0],
            "seat_count": len(self.seats),
            "sides": self._words(blueprint.sides),
            "group_count": len(blueprint.sides),
            "epochs": self._words(blueprint.epochs),
            "field_count": len(blueprint.epochs),
            "noted": self._room(8 * blueprint.noted_count),
            "noted_count": blueprint.noted_count,
            "hint_rows": self.hint_rows,
            "pass_rows": self.pass_rows,
            "most_decisions": blueprint.most_decisions,
            "tactic_count": len(blueprint.tactics),
            "pool_scale": 1 / sqrt(max(len(blueprint.sides) // 2, 1)),
        }

    def _play(self) -> Values:
        return {
            "past_substance": self._room(8 * REMEMBERED),
            "past_inputs": self._room(8 * REMEMBERED),
            "visits": self._empty(memory.Visit, memory.VISITS),
            "changes": self._empty(memory.Term, memory.MOST_CHANGES),
            "terms": self._empty(memory.Term, memory.MOST_TERMS),
            "positions": self._empty(memory.Position, MOST_POSITIONS + NETWORKS),
            "hidden": self._room((MOST_POSITIONS + NETWORKS) * len(self.blueprint.sides) * ROW_BYTES),
            "dice": self._empty(memory.Die, memory.MOST_DICE),
            "steps": self._empty(memory.Step, memory.MOST_STEPS),
            "options": self._empty(memory.Option, MOST_OPTIONS + 2 * memory.MOST_CALLS),
        }

    def _trainer(self) -> Values:
        plans = [{"keys": self._room(8 * LONGEST_PLAN)} for _ in range(memory.PLANS)]
        return {
            "rows": self._empty(memory.Row, self.row_count),
            "touched": self._room(8 * self.row_count),
            "pending": self._room(len(self.blueprint.sides) * ROW_BYTES),
            "hidden_gradients": self._room(len(self.blueprint.sides) * ROW_BYTES),
            "plans": self._records(memory.Plan, plans),
        }


def _state_first(feature: FeaturePlan) -> tuple[bool, str]:
    return not feature.subjects, feature.name
