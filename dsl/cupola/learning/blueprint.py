"""What the agent's tables are filled from. It is plain data, so a worker can learn without loading the game."""

from typing import NamedTuple

from msgspec import Struct

from cupola.learning.agent.memory import LEARNT


class Subject(NamedTuple):
    entity: int
    group: int
    likeness: int  # those that have the same share their rows


class FeaturePlan(Struct):
    name: str
    function: int
    rank: int
    categories: int
    reads: int
    needs: int
    subjects: list[Subject]  # none for a feature of roles
    is_by_side: bool
    is_substance: bool


class MovePlan(Struct):
    """An action, or a `choose`."""

    number: int  # of the action, or of the site
    roles: list[int]
    filled: int  # the bits of roles
    known: int  # those that are filled before an option is looked at
    gates: int
    has_actor: bool = False
    first_call: int = 0
    calls: int = 0


class TurnPlan(Struct):
    every_call: int
    moves: list[MovePlan]
    tactics: list[int]


class EntityPlan(Struct):
    group: int
    role: int
    carrier: int
    filled: int
    seat: int | None
    turn: int | None


class SeatPlan(Struct):
    player: str
    side: int
    way: int


class Blueprint(Struct):
    features: list[FeaturePlan]
    entities: dict[int, EntityPlan]  # and players
    turns: list[TurnPlan]
    chooses: list[MovePlan | None]  # by site
    actions: dict[str, int]  # how many parameters each has
    seats: list[SeatPlan]
    sides: list[int]  # by group
    tactics: list[str]
    epochs: list[int]
    noted_count: int
    operations: int
    most_decisions: int
    has_secrets: bool
    arena: int = 0  # the address of the room for the tables

    @property
    def learnt_seats(self) -> list[SeatPlan]:
        return [each for each in self.seats if each.way == LEARNT]

    @property
    def learnt_sides(self) -> list[int]:
        return sorted({each.side for each in self.learnt_seats})


class Encoding(Struct, frozen=True):
    """How a feature that is in use becomes rows."""

    usual_row: int = -1
    lowest: float = 0
    buckets_a_unit: float = 1
    usual: float = 0
    slope_a_unit: float = 0


class Calibration(Struct):
    encodings: dict[str, Encoding]  # by the name of the feature
    margin_scale: float = 1
    usual_margin: float = 0
