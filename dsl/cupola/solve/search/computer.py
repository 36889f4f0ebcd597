"""Decides by search. Effort is counted in work, and a decision rests on nothing but the game and the position.

A game is studied once, from its start. If it is light enough to be played many times over with every option tried, the
computer learns to judge its positions, and then looks ahead. Otherwise it finds each player a habit, and races the
options by playing them out. It rolls its own dice, and is never shown the game's.

Floats are added with `fsum`, since `sum` rounds differently from one version of Python to the next.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, zip_longest
from random import Random
from typing import Any, NamedTuple

from cupola.game.positions import Position, Positions
from cupola.runtime.decisions import Call
from cupola.runtime.failure import Failure
from cupola.solve.search import habits
from cupola.solve.search.board import LONGEST, Board
from cupola.solve.search.judgement import Judgement
from cupola.solve.search.lookahead import Lookahead
from cupola.solve.search.playouts import Habit, Playouts
from cupola.solve.search.race import Race

_FEW_SIGNS = 50  # with more to learn about than this, racing by a tactic plays better
_TRIAL_GAMES = 100
_WAYS_TO_THE_END, _WORK_A_WAY = 200, 4
_PROOF = 2.0  # standard errors, before a habit is broken
_TO_SHOW_IDLE = 24  # playouts


class Verdict(NamedTuple):
    worths: Sequence[Fraction | float | None]
    best: int
    is_exact: bool
    work: int
    has_met_failure: bool


class Computer:
    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        self.tuning = tuning = positions.game.tuning
        self.board = Board(positions)
        self.judgement: Judgement | None = None
        self.habits = {each: Habit() for each in positions.game.scenario.players if each.plays == "best"}
        positions.count_afresh()
        first, has_tactics = positions.first(), bool(positions.game.program.rulebook.tactics)
        light = tuning.light_beside_a_tactic if has_tactics else tuning.light
        choices = self._trial_games(first, light)
        if choices and positions.work < light:
            judgement = Judgement(self.board, choices)
            if positions.work < light and not (has_tactics and len(judgement.numbers) > _FEW_SIGNS):
                self.judgement = judgement
                judgement.learn(first, tuning.to_learn)
                return
        self.habits = habits.learn(Playouts(self.board, ""), first, tuning.for_a_rollout_policy)

    def _trial_games(self, first: Position, work: int) -> list[Position]:
        """Plays at random, trying every option on the way. Sets the scale of scores, and gives the choices met."""
        positions, board, random = self.positions, self.board, Random(0)
        choices: list[Position] = []
        ends: list[Position] = []
        while len(ends) < _TRIAL_GAMES and positions.work < work:
            position = first
            for _ in range(LONGEST):
                targets, weights, _, _ = board.ways(position)
                if not targets or positions.work >= work:
                    break
                if position.place.kind == "choice":
                    choices.append(position)
                positions.work += 10
                position = random.choices(targets, weights or None)[0]
            ends.append(position)
        board.scale_to(ends)
        return choices

    def weigh(self, position: Position) -> Verdict:
        """For a player who wants the margin high or low."""
        positions, board = self.positions, self.board
        position = positions.with_room(position)
        board.has_met_failure = False
        sign = board.signs[position.place.request[1].who]
        ahead = Lookahead(board, position, self.tuning.edges_ahead if self.judgement else _WAYS_TO_THE_END)
        work = ahead.ways * _WORK_A_WAY
        if margins := ahead.margins():
            worths = [each * sign for each in margins]
            return Verdict(worths, worths.index(max(worths)), True, work, False)
        positions.count_afresh()
        playouts = Playouts(board, repr(position.state))
        scores: Sequence[float | None]
        if self.judgement:
            scores = judged = ahead.scores(self.judgement.guess)
            best = self._best_of(position, playouts, [each * sign for each in judged])
        else:
            scores, best = self._raced(position, playouts, sign)
            work += positions.work
        guesses = [None if each is None else board.as_margin(each) * sign for each in scores]
        return Verdict(guesses, best, False, work, board.has_met_failure)

    def _best_of(self, position: Position, playouts: Playouts, scores: list[float]) -> int:
        """An option that fails, or that changes nothing, is taken only for want of any other."""
        options, targets = self.board.options(position), self.board.ways(position).targets

        def is_idle(option: Any, number: int) -> bool:
            without = playouts.score(position, self.habits, number), playouts.decisions
            return without == (playouts.score(position, self.habits, number, option), playouts.decisions)

        ranked = sorted(range(len(scores)), key=lambda at: -scores[at])
        sound = [at for at in ranked if not targets[at].place.failure] or ranked
        busy = (at for at in sound if not all(is_idle(options[at], each) for each in range(_TO_SHOW_IDLE)))
        return next(busy, sound[0])

    def _raced(self, position: Position, playouts: Playouts, sign: int) -> tuple[list[float | None], int]:
        positions, options = self.positions, self.board.options(position)
        failures = [positions.edge(position, each).result.place.failure for each in options]
        self.board.has_met_failure |= any(failures)
        sound = [each for each, failure in zip(options, failures, strict=True) if not failure] or list(options)
        trusted = [each for each in self._habitual(position) if each in sound] or sound[:1]
        entered = list(dict.fromkeys([*trusted, *_in_turns(sound, playouts.random)]))

        def score(option: Any, number: int) -> float:
            return sign * playouts.score(position, self.habits, number, option)

        race = Race([partial(score, each) for each in entered], len(trusted), _PROOF)
        winner = race.winner(positions, self.tuning.for_a_race)
        worths = {each: race.worth(at, winner) for at, each in enumerate(entered)}
        scores = [None if (worth := worths.get(each)) is None else worth * sign for each in options]
        return scores, options.index(entered[winner])

    def _habitual(self, position: Position) -> list[Any]:
        """The tactic's move comes first, and so wins a tie."""
        habit = self.habits.get(self.board.players[position.place.request[1].who])
        if not (habit and habit.tactic and position.place.is_act):
            return []
        try:
            by_tactic = self.positions.by_tactic(position, habit.tactic)
            firsts = (call for each in habit.extras for call in self.positions.permitted(position, each)[:1])
            extras = [call for call in firsts if self.positions.does_something(position, call)]
        except Failure:
            return []
        return list(dict.fromkeys([by_tactic, *extras]))


def _in_turns(options: list[Any], random: Random) -> list[Any]:
    """One call of each action, the latest first, and then another of each: in case there is no time for all."""
    groups: dict[Any, list[Any]] = {}
    for option in reversed(options):
        groups.setdefault(option.action if type(option) is Call else None, []).append(option)
    turns = zip_longest(*(random.sample(group, len(group)) for group in groups.values()), fillvalue=groups)
    return [each for each in chain.from_iterable(turns) if each is not groups]
