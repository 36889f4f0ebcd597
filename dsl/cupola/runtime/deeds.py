"""What is counted of the players' activity in sampled plays, and the names by which rules put things on its map."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct, field

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Field, Hook, Routine, Rulebook
from cupola.check.types import BOOL

SURVEYED_TRIALS = 200  # in the first so many, it is also noted which actions were open. That takes longer than playing.
MAP_EVENT = "map_where_"  # and a verb: an event that puts a mark on the map
DROVE, LOST = "drove", "lost"


class Deed(NamedTuple):
    sort: Literal["taken", "open", "place"]
    name: str  # of an action, or of a layer of the map


class Entry(NamedTuple):
    deed: Deed
    player: int
    place: int | None


class Deeds(Struct):
    """The logs of some plays, added up."""

    plays: int = 0
    surveyed: int = 0  # of those
    times: Counter[Entry] = field(default_factory=Counter)
    plays_with: Counter[Entry] = field(default_factory=Counter)
    squares: Counter[Entry] = field(default_factory=Counter)  # of the times in each play

    def add(self, other: "Deeds") -> None:
        self.plays += other.plays
        self.surveyed += other.surveyed
        self.times.update(other.times)
        self.plays_with.update(other.plays_with)
        self.squares.update(other.squares)

    def add_play(self, log: Iterable[Entry], is_surveyed: bool) -> None:
        own = Counter(log)
        squares = Counter({entry: times**2 for entry, times in own.items()})
        self.add(Deeds(1, is_surveyed, own, Counter(own.keys()), squares))


def position_field(rulebook: Rulebook) -> Field | None:
    """The one on which a vehicle is drawn."""
    return next((each for each in rulebook.kinds["vehicle"].fields.values() if each.type.present == PLACE), None)


def wreck_test(rulebook: Rulebook) -> Routine | None:
    test = rulebook.routines.get("crossed_out_vehicle")
    if not test or test.sort != "value" or test.result != BOOL:
        return None
    return test if [each.type.present.name for each in test.parameters] == ["vehicle"] else None


def layer_marked_by(routine: Routine) -> str | None:
    """`fired`, for an `event map_where_fired(v: vehicle, p: place)`. Whose side it is comes first."""
    if routine.sort != "event" or not routine.name.startswith(MAP_EVENT):
        return None
    types = [each.type for each in routine.parameters]
    fits = len(types) == 2 and types[0].form in ("kind", "player") and types[1] == PLACE
    return routine.name.removeprefix(MAP_EVENT) if fits else None


def only_marks_the_map(subject: object) -> bool:
    """Whether it is such an event, or a hook that does nothing but call them. A story leaves those out."""
    if isinstance(subject, Hook) and subject.word in ("before", "after"):
        calls = [each.value if isinstance(each, typed.Evaluate) else each for each in subject.body]
        return bool(calls) and all(isinstance(each, typed.Call) and layer_marked_by(each.routine) for each in calls)
    return isinstance(subject, Routine) and layer_marked_by(subject) is not None


def map_layers(rulebook: Rulebook) -> list[str]:
    declared = filter(None, map(layer_marked_by, rulebook.routines.values()))
    drives = [DROVE] if position_field(rulebook) else []
    return list(dict.fromkeys([*drives, *declared, *([LOST] if drives and wreck_test(rulebook) else [])]))
