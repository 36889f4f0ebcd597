"""What a play reports as it goes. The story, the JSON trace and coverage all read these events.

kind      subject               values
call      Routine               its arguments; opens a level
ask       Routine               its arguments; a `can` or `expect refused`; opens a level
always    Invariant             its arguments; opens a level
return    Routine               the result
roll      typed.Dice or Roll    how many, sides, the style, the faces of each die
figure    typed.Roll            the dice that it holds, and their total
pick      typed.Pick            the items, the face
lot       None                  the calls that a tactic likes equally, the face
choice    None                  the Decision, the place of the option taken
mix       None                  the Decision that follows, and the weight of each option; only a session adds it
secret    None                  whether a `secretly` block begins, or else ends
row       (Routine, Row, Cell)  the natural key, the modified key, the column, its place before any shift
modifier  Hook                  the amount, whether it counted, what it modifies
hook      Hook                  none; a `before`, `after` or `instead` starts
leave     Hook                  none; it has ended
usual     Routine               none; no `instead` is left to run, so its own script does
forbid    Hook                  whether it was lifted
allow     Hook                  the forbid that it lifts
change    Field                 the entity, the old value, the new one, the member of a map or None
say       None                  the text
constant  Constant              its value
assumed   None                  the names of the assumed figures leaned on
expect    None                  none; an `expect` held
"""

from collections.abc import Callable
from typing import Any, Literal, get_args

from msgspec import Struct

from cupola.check.model import Rule
from cupola.diagnostics import Span

EventKind = Literal[
    "call", "ask", "always", "return", "roll", "pick", "choice", "row", "modifier", "hook", "leave", "forbid", "allow",
    "change", "say", "constant", "assumed", "expect", "figure", "lot", "secret", "mix", "usual",
]  # fmt: skip

EVERYTHING: frozenset[EventKind] = frozenset(get_args(EventKind))
OPENERS: frozenset[EventKind] = frozenset({"call", "ask", "always"})


class Probe(Struct, frozen=True, eq=False):
    """A place in the rules that reports. Kinds that nobody listens for are left out of the program."""

    kind: EventKind
    subject: Any
    rule: Rule | None
    span: Span | None


class Event(Struct, frozen=True):
    probe: Probe
    depth: int  # of calls; the steps are at 0
    values: tuple[Any, ...]


Listener = Callable[[Probe, int, tuple[Any, ...]], object]
