"""A trace as a tree of calls, and the state at each moment of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct, field

from cupola.check.model import Hook, Routine
from cupola.runtime.trace import OPENERS, Event
from cupola.runtime.world import State, World

UNKNOWN = object()  # the result of a call that has not ended


class Frame(Struct, eq=False):
    """One call, or one run of a hook. `start` and `end` are places in the trace."""

    owner: Routine | Hook | None  # None for the steps themselves
    arguments: tuple[Any, ...] = ()
    parent: Frame | None = None
    start: int = 0
    end: int = 0
    inside: list[Frame | int] = field(default_factory=list)  # an event is there by its place
    result: Any = UNKNOWN
    is_chosen: bool = False  # an action that a player picked
    went_as_usual: bool = False  # it has an `instead`, and its own script ran all the same
    has_decisions: bool = False  # someone is asked to act within it

    @property
    def routine(self) -> Routine | None:
        return self.owner if isinstance(self.owner, Routine) else None

    @property
    def is_action(self) -> bool:
        return self.routine is not None and self.routine.sort == "action"

    @property
    def is_instead(self) -> bool:
        return isinstance(self.owner, Hook) and self.owner.word == "instead"

    @property
    def is_intercepted(self) -> bool:
        """Whether an `instead` runs in the place of this event's own script, which it may go on to."""
        return not self.is_action and any(isinstance(each, Frame) and each.is_instead for each in self.inside)

    @property
    def call(self) -> Frame:
        """Of an `instead`, the call that it hooks."""
        return next((each for each in self.outwards() if not each.is_instead), self)

    def outwards(self) -> Iterator[Frame]:
        """It, and then each that it is within."""
        frame: Frame | None = self
        while frame and frame.owner:
            yield frame
            frame = frame.parent


def frames_of(events: Sequence[Event]) -> tuple[Frame, list[tuple[int, Frame]]]:
    """The whole, and those that the last event was within, with their depths. Questions and checks are left out."""
    root = Frame(None, end=len(events))
    opened, is_chosen = [(0, root)], False
    for at, event in enumerate(events):
        kind = event.probe.kind
        while opened[-1][0] > event.depth - (kind in OPENERS) and opened[1:]:
            opened.pop()
        parent = opened[-1][1]
        if kind in OPENERS or kind == "hook":
            arguments = parent.arguments if kind == "hook" else event.values
            owner = event.probe.subject if kind in ("call", "hook") else None
            frame = Frame(owner, arguments, parent, at)
            if frame.is_action:
                frame.is_chosen, is_chosen = is_chosen, False
            parent.inside += [frame] if owner else []
            opened.append((event.depth, frame))
        elif kind == "return":
            parent.result = event.values[0]
        elif kind != "leave":
            parent.inside.append(at)
        if kind == "usual":
            parent.call.went_as_usual = True
        if kind == "choice" and event.values[0].type is None:
            decision, taken = event.values
            is_chosen = decision.options[taken] is not None
            for each in parent.outwards():
                each.has_decisions = True
        for _, each in opened[1:]:
            each.end = at + 1
        if kind == "leave" and opened[1:]:
            opened.pop()
    return root, opened


def advance(world: World, state: State, events: Iterable[Event]) -> None:
    """Makes the changes that the events report."""
    has_moved = False
    for event in (each for each in events if each.probe.kind == "change"):
        (entity, _, new, member), changed = event.values, event.probe.subject
        if changed.type.key and member is not None:
            state[world.slot(world.at[entity], changed) + member] = new
        else:
            world.write(state, world.at[entity], changed, new)
        has_moved |= changed.name == "vehicle"
    if has_moved:
        world.derive(state)
