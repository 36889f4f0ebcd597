"""Samples that take only a moment, to show while the exact odds are worked out."""

from collections.abc import Sequence
from copy import copy
from time import perf_counter

from msgspec.structs import replace

from cupola.game.setup import Game
from cupola.game.watches import AssumptionListener, has_best_play
from cupola.graph.budget import Progress
from cupola.results.result import Result
from cupola.runtime.failure import Failure
from cupola.sampling.simulate import Sampler, as_sample

FEWEST_PLAYS = 100  # that are counted; a figure from fewer misleads more than it tells
SECONDS_OF_GRACE = 3.0  # to get that many
_MOST_TRIALS = 10_000
_GROWTH = 10


def estimates(games: Sequence[Game], seconds: float, progress: Progress) -> list[Result] | None:
    """None if any game has too few plays in time, or a play that fails: the exact odds will tell of that."""
    deadline, found = perf_counter() + seconds + SECONDS_OF_GRACE, []
    for game in games:
        try:
            estimate = _estimate(game, seconds / len(games), deadline, progress)
        except Failure:
            return None
        if estimate is None:
            return None
        found.append(estimate)
    return found


def _estimate(game: Game, seconds: float, deadline: float, progress: Progress) -> Result | None:
    """Each round starts afresh with more trials, as many as the pace of the last allows."""
    played, notes = _without_thought(game) if has_best_play(game) else (game, set())
    sampler, trials = Sampler(played, progress=progress), 1
    sampler.tally(0, range(1))  # the first play compiles what it needs, and so says nothing of the pace
    until = perf_counter() + seconds
    while True:
        tally = sampler.tally(0, range(trials))
        progress(trials)
        if tally.failed is not None:
            return None
        counted = sum(count for results, count in tally.counts.items() if not game.scenario.given or results[-1])
        now, pace = perf_counter(), max(tally.seconds, 1e-9) / trials
        wanted = int((until - now) / pace)
        if counted < FEWEST_PLAYS:
            needed = FEWEST_PLAYS if counted == trials else 2 * FEWEST_PLAYS * trials // max(counted, 1)
            affordable = int((deadline - now) / pace)
            wanted = min(max(wanted, needed), affordable, _MOST_TRIALS)
            if wanted <= trials or (trials >= _GROWTH and affordable < FEWEST_PLAYS):
                return None
        elif wanted < 2 * trials or trials == _MOST_TRIALS:
            assumed_listener = AssumptionListener()
            assumed_listener.names = tally.assumed
            return as_sample(game, 0, tally.counts, assumed_listener, notes.union(tally.notes))
        trials = min(wanted, trials * _GROWTH, _MOST_TRIALS)


def _without_thought(game: Game) -> tuple[Game, set[str]]:
    tactic = next(reversed(game.program.rulebook.tactics.values()), None)
    world, way = copy(game.world), f"by the tactic `{tactic.name}`" if tactic else "at random"
    cast = copy(game.scenario.set_up.cast)
    cast.players = {
        name: replace(each, plays=tactic or "random") if each.plays_best else each
        for name, each in cast.players.items()
    }
    scenario = replace(game.scenario, set_up=replace(game.scenario.set_up, cast=cast))
    world.seat(scenario.players)
    note = f"For speed, whoever should play best here plays {way}. The exact odds may be far from these."
    return replace(game, world=world, scenario=scenario), {note}
