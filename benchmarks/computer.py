"""Measures the computer player with the exact solver off, and prints a Markdown table.

    python benchmarks/computer.py [WORD]

With a word, only the rows whose names hold it are run. Everything but the times is the same on every run.
"""

import sys
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

import cupola
from cupola.diagnostics.headroom import headroom
from cupola.policies.best import best_policy
from cupola.policies.exact import ExactPolicy
from cupola.policies.search.rollouts import RolloutPolicy, Rollouts
from cupola.runtime.dice import SeededDice

GAMES = Path(__file__).parent / "games"
PLAYOUTS = 400


class Searcher:
    """The computer, with a clock on it. A position that comes up again is not counted again."""

    def __init__(self, game):
        self.policy = best_policy(game, max_states=1)
        self.positions = self.policy.positions
        started = process_time()
        self.policy.study()
        self.evaluator = self.policy.evaluator
        self.study, self.seconds = process_time() - started, []

    def option(self, position):
        is_new, started = position.advice is None, process_time()
        best = self.policy.advice(position).best
        self.seconds += [process_time() - started] if is_new else []
        return best

    def times(self):
        return f"{self.study:.0f} s | {fmean(self.seconds) * 1000:.0f} ms"


def with_error(values):
    return f"{fmean(values):.3f} ± {stdev(values) / sqrt(len(values)):.3f}"


def against_best(name, plays, slips=0.0, **overrides):
    """What each side gives up: the sum, over its decisions in a play, of the best exact worth less that of the option
    taken. The other side plays best, but for a share of `slips`, which vary a game that has no dice."""
    game = cupola.load_game(name, overrides=overrides)
    exact, searcher = ExactPolicy(game, max_states=3_000_000), Searcher(game)

    def lost(player, seed):
        dice, random, total = SeededDice(seed), Random(f"{seed} slips"), 0
        known, guessed = exact.positions.start(), searcher.positions.start()
        while known.place.kind != "end":
            if known.place.kind == "chance":
                answer = exact.positions.roll(known, dice)
            else:
                advice = exact.advice(known)
                if exact.positions.decision(known).player is player:
                    answer = searcher.option(guessed)
                    total += advice.worths[advice.best] - advice.worths[answer]
                else:
                    answer = random.randrange(len(advice.worths)) if random.random() < slips else advice.best
            known, guessed = exact.positions.after(known, answer), searcher.positions.after(guessed, answer)
        return float(total)

    losses = [with_error([lost(player, seed) for seed in range(plays)]) for player in game.scenario.players]
    return f"gives up {' and '.join(losses)} | {plays:,} | {searcher.times()}"


def against_stock(name, plays, *extra):
    """What each side gains over the stock tactic, against that tactic: the sum, over its decisions in a play, of how
    much better the tactic does after the option taken than after its own. That is measured by fresh playouts."""
    gains = []
    for side, other in ("allies", "axis"), ("axis", "allies"):
        game = cupola.load_game(name, extra=extra, overrides={f"{other}.plays": "stock"})
        searcher, player = Searcher(game), next(each for each in game.scenario.players if each.name == side)
        gains.append(with_error([gained(searcher, player, seed) for seed in range(plays)]))
    return f"gains {' and '.join(gains)} | {plays:,} | {searcher.times()}"


def gained(searcher, player, seed):
    positions, evaluator, stock = (
        searcher.positions,
        searcher.evaluator,
        searcher.positions.game.program.rulebook.tactics["stock"],
    )
    dice, position, habits, total = SeededDice(seed), positions.start(), {player: RolloutPolicy(stock)}, 0
    while position.place.kind != "end":
        if position.place.kind == "chance":
            answer = positions.roll(position, dice)
        else:
            answer, options = searcher.option(position), positions.decision(position).options
            position = positions.same_as(position)
            taken, usual = (options[answer], positions.by_tactic(position, stock) if position.is_act else options[0])
            playouts = Rollouts(evaluator, f"{seed} {total}")
            for number in range(PLAYOUTS) if taken != usual else ():
                after = [playouts.score(position, habits, number, each) for each in (taken, usual)]
                total += (after[0] - after[1]) * evaluator.unit * evaluator.signs[player.value] / PLAYOUTS
        position = positions.after(position, answer)
    return total


def against_itself(name, trials):
    game, started = cupola.load_game(name), process_time()
    margin = cupola.simulate(game, trials, seed=1, jobs=1, max_states=1).watch["margin"]
    seconds, exactly = process_time() - started, cupola.odds(game).watch["margin"].mean
    margins = [int(outcome) for outcome, count in margin.amounts.items() for _ in range(count)]
    return f"a margin of {with_error(margins)}, for {float(exactly):.3f} | {trials:,} | {seconds:.0f} s in all |"


ROWS = {
    "`gunnery-8`, against best": lambda: against_best(GAMES / "gunnery-8.yaml", 1_000),
    "`gunnery-8`, against itself": lambda: against_itself(GAMES / "gunnery-8.yaml", 10_000),
    "Pig to 40, against best": lambda: against_best(GAMES / "pig-race.yaml", 1_000, goal=40),
    "`salvage`, alone": lambda: against_best(GAMES / "salvage.yaml", 1_000),
    "`three-in-a-row`, against best": lambda: against_best(GAMES / "three-in-a-row.yaml", 200, slips=0.5),
    "`armor-duel`, against best": lambda: against_best("armor-duel", 200),
    "`hex-duel`, against best": lambda: against_best("hex-duel", 100),
    "`car-duel`, against best": lambda: against_best("car-duel", 100),
    "`open-duel`, against stock": lambda: against_stock(GAMES / "open-duel.yaml", 40),
    "`open-duel` by night, against stock": lambda: against_stock(GAMES / "open-duel.yaml", 20, GAMES / "night.yaml"),
}

if __name__ == "__main__":
    print("| Game | The search | Plays | Study | A decision |\n|---|---|---|---|---|")
    with headroom:
        for name, row in ROWS.items():
            if all(word in name for word in sys.argv[1:]):
                print(f"| {name} | {row()} |", flush=True)
