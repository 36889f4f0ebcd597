"""Prices the eight tanks of `tank-roster`, and tries the prices on forces that they were not fitted to.

    python benchmarks/points.py [--lists 40] [--trials 200] [--seed 1] [--known 30]

The fit sees only forces of one preset. Here each side is a list of several, drawn by lot, within 3% of the budget.
It also counts how often an interval holds the true price, in a sampled game where that is known.
"""

import argparse
import gc
import time
from random import Random

from cupola import MemoryStore, Project

GAME, ROSTER = "armor-meeting", ["tank-roster"]

# Everybody fires once, so a preset is worth its gun.
VOLLEY = """
game: Volley
kinds: {vehicle: {gun: int = 1}}
presets: {g5: {kind: vehicle, gun: 5}, g2: {kind: vehicle, gun: 2}, g7: {kind: vehicle, gun: 7},
  g11: {kind: vehicle, gun: 11}}
vehicles: {red: {copies: 3}, blue: {copies: 3}}
players: {reds: {controls: [red], wants: ours}, blues: {controls: [blue], wants: theirs}}
steps: |
  let ours = count(v for v in red if roll d12 <= v.gun)
  let theirs = count(v for v in blue if roll d12 <= v.gun)
"""


def mixed_list(points, budget, lots):
    while True:
        chosen = []
        while (spent := sum(map(points.get, chosen))) < 0.97 * budget:
            chosen.append(lots.choice(list(points)))
        if spent <= 1.03 * budget and len(set(chosen)) > 1:
            return chosen


def share_won(project, ours, theirs, trials, seed):
    """Of the decided games, over both sides of the table."""
    won = lost = 0
    for (red, blue), we, they in (((ours, theirs), "reds", "blues"), ((theirs, ours), "blues", "reds")):
        forces = {"red.copies": len(red), "blue.copies": len(blue)}
        for side, presets in (("red", red), ("blue", blue)):
            forces |= {f"{side}_{at}": each for at, each in enumerate(presets, 1)}
        game = project.game(GAME, extra=ROSTER, overrides=forces, watch="winner")
        winners = project.simulate(game, trials, 2 * seed + (we == "reds")).watch["winner"]
        won, lost = won + winners[we], lost + winners[they]
        gc.collect()
    return won / (won + lost)


def on_mixed_lists(lists, trials, seed):
    project, started = Project(MemoryStore()), time.process_time()
    found = project.points(GAME, anchor="sherman=80", extra=ROSTER, seed=seed)
    print(f"{found.fought} matches in {time.process_time() - started:.0f} s of CPU: {found.points}", flush=True)
    lots, shares = Random(seed), []
    for at in range(lists):
        ours, theirs = (mixed_list(found.points, found.budget, lots) for _ in range(2))
        shares.append(share_won(project, ours, theirs, trials, seed * lists + at))
        print(f"{shares[-1]:4.0%}  {', '.join(ours)}  against  {', '.join(theirs)}", flush=True)
    even = sum(0.35 <= each <= 0.65 for each in shares)
    print(f"{even} of {lists} win 35% to 65% of the decided games; all, {min(shares):.0%} to {max(shares):.0%}.")


def on_intervals(seeds):
    project, held = Project(MemoryStore({"volley.yaml": VOLLEY})), []
    for seed in range(seeds):
        prices = project.points("volley.yaml", anchor="g5=5000", trials=200, seed=seed).prices
        held += (each.low <= 1000 * int(each.preset[1:]) <= each.high for each in prices[1:])
    print(f"{sum(held)} of {len(held)} intervals hold the true price.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for option, default in (("--lists", 40), ("--trials", 200), ("--seed", 1), ("--known", 30)):
        parser.add_argument(option, type=int, default=default)
    asked = parser.parse_args()
    if asked.known:
        on_intervals(asked.known)
    if asked.lists:
        on_mixed_lists(asked.lists, asked.trials, asked.seed)
