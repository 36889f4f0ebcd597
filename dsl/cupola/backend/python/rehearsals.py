"""Tries a `secretly` block with other decisions before it is played, to see that it gives no secret away.

What a player is asked, and what their tactic answers, has to follow from their own earlier answers in the block.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from cupola.check.model import Player
from cupola.ir import ops
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Purpose
from cupola.runtime.failure import Failure, fail
from cupola.runtime.secrets import is_asked_alike, leak
from cupola.runtime.world import State

if TYPE_CHECKING:
    from cupola.backend.python.machine import Machine

_WORK_FOR_A_BLOCK = 10_000  # a small one is tried with every combination, and a larger with a sample
_WORK_OF_A_DECISION = 10  # and one for each option
_MOST_DECISIONS = 60
_BLOCKS_FOR_A_SOLVER = 100


class _Asked(NamedTuple):
    decision: Decision | None  # None if the block ends first
    by_tactic: Any = None


class _TooLong(Exception):
    pass


class _Overlay(dict[int, Any]):
    """A state that reads through to another, and never changes it."""

    def __init__(self, under: State) -> None:
        self.under = under

    def __missing__(self, slot: int) -> Any:
        return self.under[slot]

    def add(self, slot: int, amount: Any) -> None:
        self[slot] += amount


class Rehearsals:
    """`machine` is its own, and decides nothing by itself."""

    def __init__(self, machine: Machine, is_for_a_solver: bool) -> None:
        self.machine = machine
        self.left = _BLOCKS_FOR_A_SOLVER if is_for_a_solver else inf
        self.done: set[Hashable] = set()

    def rehearse(self, block: ops.Function, state: State, depth: int, arguments: tuple[Any, ...]) -> None:
        """Raises Failure. Any other failure is left for the play that comes to it."""
        key = (block, arguments, *state) if type(state) is list else None
        if self.left > 0 and key not in self.done:
            play = self.machine.link(block)
            _Rehearsal(self.machine).run(
                lambda: play(_Overlay(state) if key is None else list(state), depth, *arguments)
            )
            self.done.update([key] if key else [])
            self.left -= 1


class _Rehearsal:
    """Each try repeats the start of an earlier one, takes another option there, and first options from then on."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        machine.decider = machine.dice = self
        self.waiting: list[tuple[int, ...]] = [()]
        self.asked: dict[tuple[Player, tuple[int, ...]], _Asked] = {}  # after these answers of their own
        self.work = 0

    def run(self, play: Callable[[], object]) -> None:
        machine, random = self.machine, Random(0)
        while self.waiting and self.work < _WORK_FOR_A_BLOCK:
            self.start = self.waiting.pop(random.randrange(len(self.waiting)))
            self.taken: tuple[int, ...] = ()
            self.own = dict.fromkeys(machine.world.cast.players.values(), tuple[int, ...]())
            self.met: list[tuple[Player, tuple[int, ...], _Asked]] = []
            machine.refuel()
            try:
                play()
                self.met += ((player, own, _Asked(None)) for player, own in self.own.items())
            except (Failure, _TooLong):
                pass
            self.work += (machine.world.operations - machine.fuel) // 100
            for player, own, asked in self.met:
                _require_alike(self.asked.setdefault((player, own), asked), asked, machine)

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


def _require_alike(one: _Asked, other: _Asked, machine: Machine) -> None:
    if not is_asked_alike(one.decision, other.decision):
        raise leak(one.decision, other.decision, machine.world)
    if one.decision and one.by_tactic != other.by_tactic:
        summary = f"here the tactic of {one.decision.asked(machine.world)} could tell another player's secret decision"
        fix = "let the block only record the decisions, and work out what follows from them after it"
        fail("broken-secret", one.decision.span, summary, fix)
