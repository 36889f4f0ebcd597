"""Tells from a few plays at random that a game is far too large to solve.

Plays are laid side by side. Where they take different paths through a call, all that the call reads and changes has
to be followed together. Among such fields, those that differ, that are read later, and that were each set after a
roll or a decision of their own, can come about in nearly any mix: each doubles the states.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import inf
from random import Random
from shlex import quote
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import Diagnostic, limits
from cupola.exact.question import Question
from cupola.exact.scripts import Scripts, first_state
from cupola.game.setup import Game
from cupola.graph.budget import Budget, Progress, TooManyStates
from cupola.graph.packing import Cell, Packing
from cupola.graph.parts import Parts
from cupola.graph.places import Caller
from cupola.graph.positions import rolled
from cupola.ruleset import bundled
from cupola.runtime.dice import SeededDice
from cupola.runtime.failure import Failure
from cupola.runtime.requests import DONE, ENTER, Request

_FAR_TOO_MANY = 17  # doublings. A game has many moments, and most fields have more than two values
_PLAYS = 6
SLOTS_OF_A_DUEL = 300
_SHARED_LUCK = 12  # answers: the solver follows early luck, such as the weather, one way at a time
_MOST_WORK, _MOST_WORK_IN_ALL = 3_000_000, 7_000_000  # in operations, for one play and for all
_LOOKS = 8  # into one call


class _Step(NamedTuple):
    state: int  # afterwards
    reads: int  # bits
    writes: int  # the bits of the cells that it overwrites unread
    answers: int  # so far


class _Call(Struct):
    start: int
    end: int = 0
    path: list[Hashable] = []
    inner: list[_Call] = []


class _Play:
    def __init__(self, scripts: Scripts, parts: Parts, seed: int) -> None:
        self.scripts = scripts
        self.parts = parts
        self.seed = seed
        self.steps = [_Step(0, 0, 0, 0)]
        self.work = self.answers = 0
        self.whole = self._run(scripts.start)
        # After each step, the bits that are read before they are overwritten. What was left unplayed is like the rest.
        self.live = [self.used(self.whole)[0] if self.work >= _MOST_WORK else 0]
        lets = self.result if type(self.result) is tuple else [None] * len(scripts.game.scenario.lets)
        for name in scripts.results[:1] if self.result is not None else ():
            self._run((ENTER, None, (name, *lets)))
        for step in reversed(self.steps[1:]):
            self.live.append(_shared(step.reads | self.live[-1] & ~step.writes, self.live[-1]))
        self.live.reverse()
        pairs = enumerate(pairwise(each.state for each in self.steps), 1)
        self.changes = [(number, before ^ after) for number, (before, after) in pairs if before != after]

    def _run(self, request: Request | Failure) -> _Call:
        packing, calls = self.parts.packing, [_Call(len(self.steps) - 1)]
        callers: list[Caller] = []
        self.result = None
        while not isinstance(request, Failure) and self.work < _MOST_WORK:
            site, answer, live = request
            if site.kind == "call":
                calls[-1].path.append((site, live))
                calls[-1].inner.append(call := _Call(len(self.steps) - 1))
                calls.append(call)
                callers.append((site, live))
                request = answer
                continue
            if site is DONE and not callers:
                self.result = answer
                break
            if site is DONE:
                calls.pop().end, (site, live) = len(self.steps) - 1, callers.pop()
            else:
                calls[-1].path.append(request)
                answer = None if site.kind == "loop" else self._answer(request)
            part, state = self.scripts.machine.code[site.resume], self.steps[-1].state
            request, after, reads, fuel, _ = self.parts.recall(part, state, 0, (answer, *live))
            written = packing.bits(after & packing.flags)
            after = _shared(after & ~packing.flags, state)
            self.steps.append(_Step(after, packing.bits(reads), written, self.answers))
            self.work += 10 + fuel + 4 * reads.bit_count()
        for call in calls:
            call.end = len(self.steps) - 1
        return calls[0]

    def _answer(self, request: Request) -> object:
        if request[0].kind == "choice" and len(request[1].options) == 1:
            return request[1].options[0]
        self.answers += 1
        seed = _PLAYS * self.answers + (self.seed if self.answers > _SHARED_LUCK else 0)
        if request[0].kind == "choice":
            return Random(seed).choice(request[1].options)
        return rolled(request, SeededDice(seed), self.scripts.game)

    def used(self, call: _Call) -> tuple[int, int]:
        """The bits that a call reads before it overwrites them, and those that it overwrites."""
        reads = writes = 0
        for step in self.steps[call.start + 1 : call.end + 1]:
            reads, writes = reads | step.reads & ~writes, writes | step.writes
        return reads, writes

    def source_of(self, cell: Cell, at: int) -> Hashable:
        """The number of the last answer before the cell got the value that it has; or itself, if it is as set up."""
        for number, changed in reversed(self.changes):
            if number <= at and changed & cell.bits:
                return self.steps[number].answers
        return cell


class SizeCheck:
    """Is told of the states so far. Once they are many, it sizes the game up. A raised limit is always tried."""

    def __init__(self, question: Question, max_states: int, progress: Progress | None) -> None:
        game = question.game
        self.question = question
        self.max_states = max_states
        self.progress = progress
        self.due: float = game.tuning.before_sizing_up if max_states <= limits.STATES else inf
        if game.program.effects.of(game.scenario.steps).decides:  # the states of a large battle are slow to make
            self.due /= max(len(game.state) // SLOTS_OF_A_DUEL, 1)

    def __call__(self, states: int) -> None:
        if self.progress:
            self.progress(states)
        if states > self.due:
            self.due = inf
            if doublings(self.question) >= _FAR_TOO_MANY:
                raise _refusal(self.question.game, self.max_states)


def _refusal(game: Game, max_states: int) -> TooManyStates:
    summary = f"this is far past the limit of {max_states:,} states"
    cause = "A few plays show that too much can turn out differently at once. A higher `--max-states` tries anyway."
    fix = "estimate it with `cupola simulate`"
    if recipe := game.recipe:
        is_bundled, is_near = recipe.game in bundled.games().values(), recipe.game.is_relative_to(recipe.folder)
        name = recipe.game.stem if is_bundled else recipe.game.relative_to(recipe.folder) if is_near else recipe.game
        fix = f"estimate it with `cupola simulate {quote(str(name))}`, adding any `--with` or `--set`"
    return TooManyStates([Diagnostic("too-many-states", game.scenario.span, summary, fix, (cause,))])


def doublings(question: Question) -> int:
    """Roughly, the fewest binary digits in the number of states at one moment; or enough to be far too many."""
    game = question.game
    scripts = Scripts(replace(question, has_expects=False, has_invariants=False, probes=frozenset(), listener=None))
    packing = Packing(game.world, first_state(game), "all", game.tuning, is_roomy=True)
    parts = Parts(scripts.machine, packing, Budget.unlimited(game), remembers=True)
    first, most = _Play(scripts, parts, 0), 0
    work, varying = first.work, defaultdict[tuple[int, int], set[Cell]](set)
    for seed in range(1, _PLAYS):
        other = _Play(scripts, parts, seed)
        for moment, cells in _differences(first, other, packing):
            varying[moment].update(cells)
            most = max(most, len({first.source_of(cell, moment[1]) for cell in varying[moment]}))
        work += other.work
        if most >= _FAR_TOO_MANY or work > _MOST_WORK_IN_ALL or most < _FAR_TOO_MANY * seed // (2 * _PLAYS):
            break
    return most


def _differences(one: _Play, other: _Play, packing: Packing) -> Iterator[tuple[tuple[int, int], list[Cell]]]:
    """At some steps of the first play, each after the start of its call: a cell for each source of a difference."""
    groups: list[int] = []  # the bits of cells that go together
    is_all_one = one.scripts.question.has_best_play
    for ours, theirs in [(one.whole, other.whole)] if is_all_one else _divergences(one.whole, other.whole):
        (our_reads, our_writes), (their_reads, their_writes) = one.used(ours), other.used(theirs)
        reads = our_reads | their_reads
        joined, used = sum(each for each in groups if each & reads), reads | our_writes | their_writes
        looks = _LOOKS if ours.end - ours.start > len(one.steps) // _LOOKS else 1
        for look in range(1, looks + 1):
            at, their_at = (each.start + (each.end - each.start) * look // looks for each in (ours, theirs))
            changed = one.steps[at].state ^ one.steps[ours.start].state
            changed |= other.steps[their_at].state ^ other.steps[theirs.start].state
            joined |= sum(cell.bits for cell in packing.cells.values() if cell.bits & changed & used)
            differing = (one.steps[at].state ^ other.steps[their_at].state) & (one.live[at] | other.live[their_at])
            cells = (cell for cell in packing.cells.values() if cell.bits & differing & joined)
            yield (ours.start, at), list({other.source_of(cell, their_at): cell for cell in cells}.values())
        groups = [joined, *(each & ~joined for each in groups if each & ~joined)]


def _shared(bits: int, earlier: int) -> int:
    """These numbers are long, and most steps leave them as they were."""
    return earlier if bits == earlier else bits


def _divergences(ours: _Call, theirs: _Call) -> Iterator[tuple[_Call, _Call]]:
    """The outermost calls through which two plays take different paths."""
    if ours.path != theirs.path:
        yield ours, theirs
    else:
        for pair in zip(ours.inner, theirs.inner, strict=True):
            yield from _divergences(*pair)
