"""The workloads in Cupola. Loading is left out of the time; compiling the rules is not."""

from functools import partial
from pathlib import Path

import cupola
import peers

GAMES = Path(__file__).parent / "games"


def _shown(distribution):
    return " ".join(f"{outcome}:{distribution.chance(outcome)}" for outcome in distribution.amounts)


def load(name, plays=None):
    """One of the benchmark's games, or else a bundled one. `plays` is for every side."""
    path = GAMES / f"{name}.yaml"
    game = cupola.load_game(name := path if path.exists() else name)
    ways = {f"{player.name}.plays": plays for player in game.scenario.players}
    return cupola.load_game(name, overrides=ways) if plays else game


def won(name):
    game, odds = load(name), cupola.odds
    return peers.timed(lambda: odds(game).watch["won"][True])


def odds(name):
    game, odds = load(name), cupola.odds
    return peers.timed(lambda: " ".join(map(_shown, odds(game).watch.values())))


def mean(name):
    game, odds = load(name), cupola.odds
    return peers.timed(lambda: odds(game).watch["margin"].mean)


def duel():
    game, odds = load("armor-duel"), cupola.odds
    return peers.timed(lambda: _shown(odds(game).watch["winner"]))


def simulate(name, trials, plays=None):
    game, simulate = load(name, plays), cupola.simulate
    return peers.timed(lambda: " ".join(map(_shown, simulate(game, trials, seed=1, jobs=1).watch.values())))


def guard():
    game = cupola.load_game(GAMES / "guard-rows.yaml")
    machine = game.machine("given", steps_only=False)
    ready = machine.link(machine.module.routine(game.program.rulebook.routines["ready"]))
    return peers.guard(partial(ready, game.state, 1), list(game.world.every["occupant"]))
