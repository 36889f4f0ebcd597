"""What a solver is asked, and how a failure that it finds is played again for the dice and choices behind it."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, Literal

from msgspec import Struct

from cupola.backend.python.rehearsals import WORK_FOR_MANY_PLAYS
from cupola.check import typed
from cupola.game.setup import Game
from cupola.game.watches import has_best_play, own_choices
from cupola.graph.answers import Taken
from cupola.graph.tails import MOST_SLACK
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Dice, ListedDice, Purpose, SeededDice
from cupola.runtime.failure import Failure, fail
from cupola.runtime.trace import EventKind, Listener
from cupola.runtime.world import State

_TRIES, _OPERATIONS_TO_TRY = 2_000, 3_000_000
_PLAYS_FOR_SECRETS = 20


class Question(Struct):
    """How each group of results comes out after a game's steps."""

    game: Game
    groups: list[tuple[typed.Expression, ...]]
    # Who decides: the game's players, its own `choices:`, or anyone, so that every option is tried.
    decisions: Literal["players", "listed", "any"] = "players"
    has_expects: bool = True
    probes: frozenset[EventKind] = frozenset()
    listener: Listener | None = None
    most_slack: Fraction = MOST_SLACK
    chosen: set[str] | None = None  # is given the names of the actions that best play takes
    has_invariants: bool = True  # or else no `always` is tested
    may_round_mixes: bool = False  # where they are only to be played by
    beside_the_worth: tuple[typed.Expression, ...] = ()  # kept at each end of best play. It reads only what that does.

    @property
    def has_best_play(self) -> bool:
        return self.decisions == "players" and has_best_play(self.game)

    @property
    def results(self) -> list[typed.Expression]:
        return [each for group in self.groups for each in group]


class Outcomes(Struct):
    """For each group, the weight of each tuple of values, out of that group's total."""

    weights: list[dict[tuple[Any, ...], int]]
    totals: list[int]
    slack: Fraction  # the chance of the plays that were cut short
    notes: list[str]


class Replay:
    """Plays a question's game once. Decisions that nothing else settles come from `taken`, if any, or by lot."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.machine = machine = question.game.machine("given")
        machine.dice = machine.decider = self
        scenario = question.game.scenario
        self.script = machine.script(scenario.steps, question.results, scenario.assigned, question.has_expects)
        self.random = Random(0)

    def failure(self, dice: Dice, taken: Sequence[Taken] | None) -> Failure | None:
        self.dice, self.listed = dice, own_choices(self.question.game)
        self.taken = None if taken is None else iter(taken)
        self.faces: list[int] = []
        self.choices: list[str] = []
        self.machine.refuel()
        try:
            self.script(list(self.question.game.state), 0)
            if self.question.decisions == "listed":
                self.listed.require_all_used(self.listed.used)
        except Failure as failure:
            return Failure(failure.diagnostics, self.faces, self.choices)
        return None

    def along(self, faces: list[int], taken: Sequence[Taken]) -> Failure | None:
        return self.failure(ListedDice(faces), taken)

    def by_luck(self, tries: int = _TRIES) -> Failure | None:
        dice, left = SeededDice(0), _OPERATIONS_TO_TRY
        for _ in range(tries):
            self.machine.refuel()
            left -= self.machine.fuel
            failure = self.failure(dice, None)
            left += self.machine.fuel
            if failure or left < 0:
                return failure
        return None

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        faces = self.dice.roll(count, sides, purpose)
        self.faces += faces
        return faces

    def decide(self, decision: Decision, state: State, /) -> int:
        at = self._option(decision, state)
        self.choices.append(decision.written(decision.options[at], self.machine.world))
        return at

    def _option(self, decision: Decision, state: State) -> int:
        if self.question.decisions == "listed":
            return self.listed.decide(decision, state)
        if self.question.decisions == "players" and self.machine.has_no_say(decision.who):
            return self.machine.option_by_tactic(decision, state)
        if self.taken is None:
            return self.random.randrange(len(decision.options))
        taken = next(self.taken, None)
        if taken is None or taken.option >= len(decision.options):
            fail("wrong-choices", decision.span, "the way that was found ends before this")
        return taken.option


def require_kept_secrets(game: Game) -> list[str]:
    """Sampled plays do not rehearse a `secretly` block, so a few that do are made first. Gives their notes on it.
    Raises Failure."""
    if game.secret_blocks:
        replay = Replay(Question(game, [], has_expects=False))
        replay.machine.rehearsals.work_left = WORK_FOR_MANY_PLAYS
        if (failure := replay.by_luck(_PLAYS_FOR_SECRETS)) and failure.code == "broken-secret":
            raise failure
        return list(replay.machine.rehearsals.notes)
    return []
