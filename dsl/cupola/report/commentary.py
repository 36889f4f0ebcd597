"""A step told in words as it is played. A long fight is not gone through again for each piece of news."""

from msgspec.structs import replace

from cupola.play.frames import open_frames
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.passages import Passage, passages
from cupola.telling.replay import advance
from cupola.telling.teller import Teller


class Commentary:
    """It keeps only the events from the last decision to act, within the calls that that is in."""

    def __init__(self, teller: Teller, start: State) -> None:
        self.teller = teller
        self.state = list(start)  # before those events
        self.kept: list[Event] = []
        self.heard = 0
        self.turns_over = 0  # whose beginning is not among them

    def news(self, events: list[Event], is_over: bool) -> list[Passage]:
        """`events` are all of the step's so far, and start with those that it was given before."""
        since, recent = len(self.kept), [*self.kept, *events[self.heard :]]
        told = [self._renumbered(each) for each in passages(self.teller, recent, self.state, True, since, is_over)]
        acts = (at for at in reversed(range(len(recent))) if _is_an_act(recent[at]))
        cut = next(acts, 0)
        openers = [frame[0] for frame in open_frames(recent[: cut + 1])[1:]] if cut else []
        advance(self.teller.world, self.state, recent[:cut])
        self.turns_over += self._turns_in(recent[:cut]) - self._turns_in(openers)
        self.kept, self.heard = [*openers, *recent[cut:]], len(events)
        return told

    def _renumbered(self, passage: Passage) -> Passage:
        turn = passage.turn + self.turns_over
        return replace(passage, turn=turn, text=f"Turn {turn}" if passage.kind == "turn" else passage.text)

    def _turns_in(self, events: list[Event]) -> int:
        return sum(each.probe.kind == "call" and self.teller.words.is_turn(each.probe.subject) for each in events)


def _is_an_act(event: Event) -> bool:
    return event.probe.kind == "choice" and event.values[0].type is None
