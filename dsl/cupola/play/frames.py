"""The calls that are under way at a point in a story."""

from collections.abc import Iterable

from cupola.runtime.trace import OPENERS, Event


def from_last_answer(events: list[Event]) -> list[Event]:
    """The last roll or decision and what follows it, within the calls that it is in."""
    for at in reversed(range(len(events))):
        kind = events[at].probe.kind
        if kind in ("roll", "pick", "lot") or (kind == "choice" and len(events[at].values[0].options) > 1):
            return [*(frame[0] for frame in open_frames(events[: at + 1])[1:]), *events[at:]]
    return events


def open_frames(events: Iterable[Event]) -> list[list[Event]]:
    """At the last event: the step itself, then each call or hook that it is inside, outermost first.

    A frame has the event that opened it, if any, and then its own events, with the results of the calls that it made.
    """
    frames: list[tuple[int, list[Event]]] = [(0, [])]
    for event in events:
        kind = event.probe.kind
        while frames[-1][0] > event.depth - (kind in OPENERS):
            frames.pop()
        if kind == "leave":
            frames.pop()
        elif kind in OPENERS or kind == "hook":
            frames.append((event.depth, [event]))
        else:
            frames[-2 if kind == "return" and frames[1:] else -1][1].append(event)
    return [own for _, own in frames]
