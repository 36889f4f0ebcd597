"""The workloads in Cupola. Loading is left out of the time; compiling the rules is not."""

from functools import partial
from pathlib import Path

import cupola
import peers

GAMES = Path(__file__).parent / "games"


def _shown(distribution):
    return " ".join(f"{outcome}:{distribution.chance(outcome)}" for outcome in distribution.amounts)


def won(name):
    game, odds = cupola.load_game(GAMES / f"{name}.yaml"), cupola.odds
    return peers.timed(lambda: odds(game).watch["won"][True])


def odds(name):
    game, odds = cupola.load_game(GAMES / f"{name}.yaml"), cupola.odds
    return peers.timed(lambda: " ".join(map(_shown, odds(game).watch.values())))


def mean(name):
    game, odds = cupola.load_game(GAMES / f"{name}.yaml"), cupola.odds
    return peers.timed(lambda: odds(game).watch["margin"].mean)


def duel():
    game, odds = cupola.load_game("armor-duel"), cupola.odds
    return peers.timed(lambda: _shown(odds(game).watch["winner"]))


def fights():
    game, simulate = cupola.load_game(GAMES / "fight-6.yaml"), cupola.simulate
    return peers.timed(lambda: " ".join(map(_shown, simulate(game, 10_000, seed=1, jobs=1).watch.values())))


def simulate():
    game, simulate = cupola.load_game(GAMES / "tank-6.yaml"), cupola.simulate
    return peers.timed(lambda: _shown(simulate(game, peers.REPETITIONS, seed=1, jobs=1).watch["survivors"]))


def guard():
    game = cupola.load_game(GAMES / "guard-rows.yaml")
    machine = game.machine("given", steps_only=False)
    ready = machine.link(machine.module.routine(game.program.rulebook.routines["ready"]))
    return peers.guard(partial(ready, game.state, 1), list(game.world.every["occupant"]))
