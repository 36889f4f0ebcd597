"""A sample that takes only a moment, to show while the exact odds are worked out."""

from collections import Counter
from copy import copy
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from cupola.game.setup import Game
from cupola.game.watches import has_best_play
from cupola.runtime.dice import BatchedDice
from cupola.runtime.failure import Failure
from cupola.solve.result import Result
from cupola.solve.simulate import as_sample
from cupola.solve.trials import Scripted

_MOST_TRIALS = 10_000


def rough(game: Game, seconds: float) -> Result | None:
    """None if a play fails, or none ends as `given` says: the exact odds will tell of that."""
    until, notes = perf_counter() + seconds, set[str]()
    if has_best_play(game):
        game, notes = _without_thought(game)
    trials, counts = Scripted(game), Counter[tuple[Any, ...]]()
    try:
        for trial in range(_MOST_TRIALS):
            if trial % trials.chunk == 0:
                trials.use(BatchedDice(f"0/{trial // trials.chunk}"))
            counts[trials.play()] += 1
            if perf_counter() > until:
                break
        return as_sample(game, 0, counts, trials.leaning, notes.union(trials.notes))
    except Failure:
        return None


def _without_thought(game: Game) -> tuple[Game, set[str]]:
    tactic = next(reversed(game.program.rulebook.tactics.values()), None)
    world, way = copy(game.world), f"by the tactic `{tactic.name}`" if tactic else "at random"
    world.seat(
        [replace(each, plays=tactic or "random") if each.plays == "best" else each for each in game.scenario.players]
    )
    note = f"For speed, whoever should play best here plays {way}. The exact odds may be far from these."
    return replace(game, world=world), {note}
