"""The same workloads in other libraries and in plain Python, each tuned by hand. run.py times them."""

import random
import time
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

Result = tuple[float, str]
REPETITIONS = 100_000


def timed(work: Callable[[], object], scale: float = 1) -> Result:
    start = time.process_time()
    answer = work()
    return (time.process_time() - start) * scale, str(answer)


def show(weights: Mapping[int, int]) -> str:
    """Format integer weights as `outcome:n/d` pairs."""
    total = sum(weights.values())
    return " ".join(f"{int(k)}:{Fraction(w, total)}" for k, w in sorted(weights.items()))


# risk-N: the chance that N attackers beat N defenders, fighting to the end.


def risk_icepool(armies: int) -> Result:
    from icepool import Die, d6

    @cache
    def clash(a: int, d: int) -> Any:
        # Trim both pools: icepool 2.1.3's sort_pair miscounts one die against two.
        attack, defence = (d6.pool(n).highest(min(a, d)) for n in (a, d))
        return attack.sort_pair(">", defence).size()

    # Memoised recursion is far faster than map(repeat="inf") on an acyclic chain.
    @cache
    def win(a: int, d: int) -> Any:
        if not a or not d:
            return Die([a > 0])
        odds, pairs = clash(min(a, 3), min(d, 2)), min(a, d, 2)
        return odds.map(lambda k: win(a - pairs + k, d - k), star=False)

    return timed(lambda: win(armies, armies).probability(True))


# tank-K: the number of survivors after K penetrating hits. The full state is
# packed into one integer. "Roll part damage again" applies even at hull 0.

HULL, COOKED, TRACK, TURRET, GUN = 7, 8, 16, 32, 64
SEATS = (128, 0, 256, 512, 1024, 2048)  # by crew-kill roll; no machinegunner
CREW = sum(SEATS)
FRESH = 4 | CREW


def fighting(s: int) -> bool:
    return bool(s & HULL and not s & COOKED)


def dent(s: int) -> int:
    return s - 1 if s & HULL else s


def cook(s: int) -> int:
    return s & ~CREW | COOKED


def survivors(s: int) -> int:
    return (s & CREW).bit_count()


def tank_icepool(hits: int) -> Result:
    from icepool import Die, Reroll

    @cache
    def kill(s: int) -> Any:
        return Die([s & ~seat for seat in SEATS])

    @cache
    def part(s: int) -> Any:
        again = part(dent(s)) if s & HULL else Reroll
        return Die([dent(s), s | TRACK, s | TURRET, s | GUN, again, cook(s)])

    @cache
    def hit(s: int) -> Any:
        if not fighting(s):
            return s
        return Die([s, dent(s), kill(s), kill(dent(s)), part(s), cook(s)])

    return timed(lambda: show(Die([FRESH]).map(hit, star=False, repeat=hits).map(survivors)))


# simulate: sampled trials of tank-6.


def trial(d6: Callable[[], int]) -> int:
    hull, cooked, broken = 4, False, [False] * 3
    alive = [True, False, True, True, True, True]
    for _ in range(6):
        if cooked or not hull:
            break
        damage = d6()
        if damage in (2, 4):
            hull -= 1
        if damage in (3, 4):
            alive[d6() - 1] = False
        while damage == 5:
            damage = d6()  # part damage, where a 6 also cooks off
            if damage in (1, 5):
                hull = max(hull - 1, 0)
            elif damage != 6:
                broken[damage - 2] = True
        if damage == 6:
            cooked, alive = True, [False] * 6
    return sum(alive)


def simulate_python(trials: int) -> Result:
    uniform = random.Random(1).random

    def d6() -> int:
        return int(uniform() * 6) + 1

    return timed(lambda: show(Counter(trial(d6) for _ in range(trials))))


# guard: a pre-compiled condition. The result is the share of rows that pass.

GUARD = 'alive and actions >= 2 and role == "gunner" and (caliber > 50 or not loaded)'
ROWS: list[dict[str, Any]] = [
    {"alive": True, "actions": 2, "role": "gunner", "caliber": 75, "loaded": True},
    {"alive": True, "actions": 3, "role": "gunner", "caliber": 37, "loaded": False},
    {"alive": True, "actions": 2, "role": "gunner", "caliber": 37, "loaded": True},
    {"alive": True, "actions": 2, "role": "driver", "caliber": 75, "loaded": True},
    {"alive": False, "actions": 0, "role": "loader", "caliber": 75, "loaded": False},
]


def guard(test: Callable[[Any], Any], rows: list[Any] = ROWS, runs: int = REPETITIONS) -> Result:
    batch = rows * (runs // len(rows))
    return timed(lambda: Fraction(sum(1 for row in batch if test(row)), runs), REPETITIONS / runs)


def guard_python() -> Result:
    return guard(
        lambda m: m["alive"] and m["actions"] >= 2 and m["role"] == "gunner" and (m["caliber"] > 50 or not m["loaded"])
    )


def guard_simpleeval() -> Result:
    from simpleeval import SimpleEval

    evaluator = SimpleEval()
    tree = evaluator.parse(GUARD)

    def test(row: dict[str, Any]) -> Any:
        evaluator.names = row
        return evaluator.eval(GUARD, previously_parsed=tree)

    return guard(test)


def guard_rule_engine() -> Result:
    from rule_engine import Rule

    return guard(Rule(GUARD).matches)


def guard_cel() -> Result:
    import celpy
    from celpy.adapter import json_to_cel

    source = GUARD.replace(" and ", " && ").replace(" or ", " || ").replace("not ", "!")
    environment = celpy.Environment(runner_class=celpy.CompiledRunner)
    program = environment.program(environment.compile(source))
    rows = [{k: json_to_cel(v) for k, v in row.items()} for row in ROWS]
    return guard(program.evaluate, rows, runs=10_000)


def guard_zen() -> Result:
    import zen

    return guard(zen.compile_expression(GUARD).evaluate)
