"""All that the referee can reply. report/replies.py puts each into words and into JSON."""

from typing import Any, Literal

from msgspec import Struct

from cupola.check.model import Assumption, Entity, Routine, Rule
from cupola.diagnostics import CupolaError
from cupola.play.choices import Choice
from cupola.play.endings import Ending
from cupola.play.forecast import Forecast
from cupola.play.menu import Offer
from cupola.play.questions import Question, Roll
from cupola.play.saves import Answer, Pending, Step
from cupola.play.sides import Advised
from cupola.runtime.faults import Reason
from cupola.runtime.trace import Event
from cupola.runtime.world import State


class Story(Struct):
    """A step from its start, as far as it has got."""

    number: int
    typed: str
    events: list[Event]
    notes: list[str]  # to be read first
    taken_back: list[Answer]
    start: State  # before the events


class Asked(Struct):
    story: Story
    question: Question


class Played(Struct):
    story: Story
    step: Step | None  # None if it left nothing to record
    assumed: list[Assumption]  # all that this sitting has leaned on
    notes: list[str]  # to be read last
    ending: Ending | None  # after the own steps of a game with players


class Failed(Struct):
    error: CupolaError
    story: Story | None = None
    then: Asked | None = None  # the question that play has gone back to


class Misheard(Struct):
    question: Roll


class Options(Struct):
    choice: Choice
    places: list[int] = []  # of those that were asked about, if not all


class History(Struct):
    steps: list[Step]
    pending: Pending | None


class Undone(Struct):
    number: int
    step: Step
    notes: list[str]


class Redone(Struct):
    number: int
    step: Step


class Board(Struct):
    slots: State
    only: Entity | None
    state: dict[str, Any]
    watch: dict[str, Any]
    notes: list[str]


class Map(Struct):
    slots: State
    around: Entity | None


class Offers(Struct):
    slots: State
    offers: list[Offer]
    of: Entity | Routine | None


class Judged(Struct):
    call: str
    reasons: list[Reason]  # why it would be refused


class Shown(Struct):
    """The answer to a simple command, under its key in JSON."""

    key: Literal[
        "value", "events", "rules", "typed_dice", "save", "commands", "cancelled", "note", "export", "exported_to",
        "assumed", "explain",
    ]  # fmt: skip
    value: Any
    note: str = ""


Outcome = Asked | Played | Failed  # of a step
Information = Board | Map | Offers | Options | Advised | Judged | History | Shown | Forecast | Rule
Reply = Outcome | Misheard | Undone | Redone | Information | None
