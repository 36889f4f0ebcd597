"""Tries a `secretly` block with other decisions before it is played, to see that it gives no secret away.

What a player is asked, and what their tactic answers, has to follow from their own earlier answers in the block. If
what their actions do does not, the order of the lines matters, and a note says so.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from cupola.check.model import ENGINE_FIELDS, SECRECY, Player
from cupola.ir import ops
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Purpose
from cupola.runtime.failure import Failure, fail
from cupola.runtime.secrets import BY_OWNERS, is_asked_alike, leak
from cupola.runtime.world import State, World

if TYPE_CHECKING:
    from cupola.backend.python.machine import Machine

_WORK_FOR_A_BLOCK = 10_000  # a small one is tried with every combination, and a larger with a sample
_WORK_OF_A_DECISION = 10  # and one for each option
_MOST_DECISIONS = 60
WORK_FOR_MANY_PLAYS = 50_000  # in all their blocks
_ORDER_MATTERS = (
    "What an action does in a `secretly` block depends here on another side's action before it, so the order of the"
    " lines matters. To have both happen at once, let each action only record an order, and carry those out after the"
    " block."
)

Changes = dict[int, tuple[Any, Any]]  # by slot, its old value and its new one


class _Asked(NamedTuple):
    decision: Decision | None  # None if the block ends first
    by_tactic: Any = None


class _TooLong(Exception):
    pass


class _Overlay(dict[int, Any]):
    """A state that reads through to another, and never changes it. It notes what each player's actions change."""

    def __init__(self, under: State, world: World) -> None:
        self.under = under
        self.secrecy = world.layout.offsets[SECRECY]
        self.engines = {world.layout.offsets[each] for each in ENGINE_FIELDS}
        self.changes: dict[int, Changes] = defaultdict(dict)  # by the player's value

    def __missing__(self, slot: int) -> Any:
        return self.under[slot]

    def __setitem__(self, slot: int, value: Any) -> None:
        if slot not in self.engines and (secrecy := self[self.secrecy]) > BY_OWNERS:
            own = self.changes[BY_OWNERS - secrecy]
            # What is overwritten unread is left unread, or a solver would have to follow it.
            own[slot] = own[slot][0] if slot in own else self.get(slot), value
        super().__setitem__(slot, value)

    def add(self, slot: int, amount: Any) -> None:
        self[slot] += amount


class Rehearsals:
    """`machine` is its own, and decides nothing by itself."""

    def __init__(self, machine: Machine, is_for_a_solver: bool) -> None:
        self.machine = machine
        self.work_left = WORK_FOR_MANY_PLAYS if is_for_a_solver else inf
        self.notes: set[str] = set()
        self.done: set[Hashable] = set()

    def rehearse(self, block: ops.Function, state: State, depth: int, arguments: tuple[Any, ...]) -> Iterable[str]:
        """Gives the notes so far. Raises Failure if a secret gets out; any other is left for a play to come to."""
        key = (block, arguments, *state) if type(state) is list else None
        if self.work_left > 0 and key not in self.done:
            play, rehearsal = self.machine.link(block), _Rehearsal(self.machine)
            rehearsal.run(lambda overlay: play(overlay, depth, *arguments), state)
            self.notes.update([_ORDER_MATTERS] if rehearsal.order_matters else [])
            self.done.update([key] if key else [])
            self.work_left -= rehearsal.work
        return self.notes


class _Rehearsal:
    """Each try repeats the start of an earlier one, takes another option there, and first options from then on."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        machine.decider = machine.dice = self
        self.waiting: list[tuple[int, ...]] = [()]
        # After these answers of a player's own:
        self.asked: dict[tuple[Player, tuple[int, ...]], _Asked] = {}
        self.changes: dict[tuple[Player, tuple[int, ...]], Changes] = {}
        self.order_matters = False
        self.work = 0

    def run(self, play: Callable[[_Overlay], object], state: State) -> None:
        machine, random = self.machine, Random(0)
        while self.waiting and self.work < _WORK_FOR_A_BLOCK:
            self.start = self.waiting.pop(random.randrange(len(self.waiting)))
            self.taken: tuple[int, ...] = ()
            self.own = dict.fromkeys(machine.world.cast.players.values(), tuple[int, ...]())
            self.met: list[tuple[Player, tuple[int, ...], _Asked]] = []
            machine.refuel()
            try:
                play(overlay := _Overlay(state, machine.world))
            except (Failure, _TooLong):
                pass
            else:
                for player, own in self.own.items():
                    self.met.append((player, own, _Asked(None)))
                    changes = overlay.changes[player.value]
                    self.order_matters |= not _are_alike(
                        self.changes.setdefault((player, own), changes), changes, state
                    )
            self.work += (machine.world.operations - machine.fuel) // 100
            for player, own, asked in self.met:
                _require_alike(self.asked.setdefault((player, own), asked), asked, machine.world)

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        return [1] * count  # a tactic's lot

    def decide(self, decision: Decision, state: State, /) -> int:
        if not (player := decision.player):
            return 0
        if len(self.taken) == _MOST_DECISIONS:
            raise _TooLong
        self.work += _WORK_OF_A_DECISION + len(decision.options)
        by_tactic = self.machine.option_by_tactic(decision, state) if player.tactic else None
        self.met.append((player, self.own[player], _Asked(decision, by_tactic)))
        is_new = len(self.taken) >= len(self.start)
        self.waiting += ((*self.taken, at) for at in range(1, len(decision.options) if is_new else 0))
        at = 0 if is_new else self.start[len(self.taken)]
        self.taken += (at,)
        self.own[player] += (at,)
        return at


def _require_alike(one: _Asked, other: _Asked, world: World) -> None:
    if not is_asked_alike(one.decision, other.decision):
        raise leak(one.decision, other.decision, world)
    if one.decision and one.by_tactic != other.by_tactic:
        summary = "a tactic could tell another player's secret decision here"
        fix = "let the block only record the decisions, and work out what follows from them after it"
        fail("broken-secret", one.decision.span, summary, fix)


def _are_alike(one: Changes, other: Changes, first: State) -> bool:
    """Both sides may add to one count, or to one list."""

    def added(changes: Changes, slot: int) -> Any:
        old, new = changes[slot]
        old = first[slot] if old is None else old
        if type(old) is type(new) is tuple:
            return new[len(old) :]
        return new - old if {type(old), type(new)} <= {int, Fraction} else new

    return one.keys() == other.keys() and all(
        one[slot][1] == other[slot][1] or added(one, slot) == added(other, slot) for slot in one
    )
