"""Measures the learnt player with the exact solver off, and prints a Markdown table.

    python benchmarks/computer.py [WORD]

With a word, only the rows whose names hold it are run. Everything but the times is the same on every run.
"""

import sys
from pathlib import Path
from time import process_time

import cupola

GAMES = Path(__file__).parent / "games"
seconds = []


def learnt(name, trials, extra=(), learning_seed=1, **ways):
    """Nothing is kept from one call to the next. Whoever is given no way plays best."""
    project, started = cupola.Project(cupola.DiskStore(".")), process_time()
    players = [each.name for each in project.game(name).scenario.players]
    game = project.game(name, extra=extra, overrides={f"{each}.plays": ways.get(each, "best") for each in players})
    project.simulate(game, 1, 1, max_states=1, learning_seed=learning_seed)
    seconds.append(process_time() - started)
    return project.simulate(game, trials, 1, max_states=1, learning_seed=learning_seed)


def beside_exact(name, watch, extra=()):
    exact, found = cupola.odds(cupola.load_game(name, extra=extra)), learnt(name, 40_000, extra)
    pairs = ((found.watch[watch].chance(each), chance) for each, chance in exact.watch[watch].amounts.items())
    return ", ".join(f"{float(ours):.1%} for {float(theirs):.1%}" for ours, theirs in pairs)


def verdicts(name, seeds):
    """With the most that any tactic gains over a learnt side. Every margin here is a win or a loss."""

    def chance(margin):
        return f"{(1 + margin) / 2:.0%}"

    def one(seed):
        found = learnt(name, 3_000, learning_seed=seed).learnt
        first, second = (each.values() for each in found.tactics.values())
        told = "{:.0%} ({:.0%} to {:.0%})".format(found.own.wins, *found.doubt("wins"))
        rivals = f"rivals {chance(found.low.margin)} and {chance(found.high.margin)}"
        return f"{told}; {rivals}; tactics {chance(min(second))} and {chance(max(first))}"

    return "<br>".join(map(one, seeds))


def skirmish():
    stock = cupola.simulate(cupola.load_game("armor-skirmish", watch=[MARGIN]), 10_000, 1).watch[MARGIN].mean
    allies, axis = (learnt("armor-skirmish", 4_000, **{each: "stock"}).learnt.own.margin for each in ("axis", "allies"))
    return f"{allies - stock:.2f} and {stock - axis:.2f} tanks better than `stock`"


MARGIN = "sum(1 if allied(v, sherman) else -1 for v in every vehicle if in_the_battle(v))"
ROWS = {
    "`gunnery-8`: loss, draw, win": lambda: beside_exact(GAMES / "gunnery-8.yaml", "margin"),
    "`armor-duel`: draw, Sherman, Panzer": lambda: beside_exact("armor-duel", "winner"),
    "`armor-duel` with the autoloader": lambda: beside_exact("armor-duel", "winner", ["autoloader"]),
    "`hex-duel`": lambda: beside_exact("hex-duel", "winner"),
    "`car-duel`": lambda: beside_exact("car-duel", "winner"),
    "`three-in-a-row`: the first player wins": lambda: beside_exact(GAMES / "three-in-a-row.yaml", "winner"),
    "`pig-habit`": lambda: f"wins {learnt(GAMES / 'pig-habit.yaml', 40_000).learnt.own.margin:.1%}",
    "`vault`": lambda: f"takes {learnt(GAMES / 'vault.yaml', 100).learnt.own.margin:.0f}, of a possible 31",
    "`village`": lambda: verdicts(GAMES / "village.yaml", (1, 2, 3)),
    "`bridge`": lambda: verdicts(GAMES / "bridge.yaml", (1, 2, 3)),
    "`armor-skirmish`, each side against `stock`": skirmish,
    "`armor-village`": lambda: verdicts("armor-village", (1,)),
    "`hex-crossroads`": lambda: verdicts("hex-crossroads", (1,)),
    "`car-chase`": lambda: verdicts("car-chase", (1,)),
}

if __name__ == "__main__":
    print("| Game | Learnt play | Learning |\n|---|---|---|")
    for name, row in ROWS.items():
        if all(word in name for word in sys.argv[1:]):
            seconds.clear()
            print(f"| {name} | {row()} | {max(seconds):.0f} s |", flush=True)
