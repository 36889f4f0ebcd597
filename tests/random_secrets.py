"""Small games of secret decisions made from a seed. Each is written twice: as a game file, and in plain Python for a
slow, obvious solver that owes nothing to the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from textwrap import indent
from typing import NamedTuple

from random_games import as_yaml

SIDES = "red", "blue"
RULES = """\
value foe(v: vehicle) = first(t for t in every vehicle if t != v)
action change(v: vehicle, to: int in 0..2): v.gear = to
forbid change(v, to) when to == v.gear because "it is in that gear"
event set_dial(v: vehicle) -> int: return choose(v, 0..v.fuel)
"""
LINES = {
    "dial": "{0}.dial = set_dial({0}); {0}.fuel -= {0}.dial",
    "gear": "let {0}_{1} = choose({0}, [2, 0]); {0}.gear = {0}_{1}",
    "act": "act({0})",
    "turn": "take_turn({0})",
    "if": "if {0}.gear != 1: {0}.dial = choose({0}, [1, 0])",
}
TACTICS = {
    "copies": ["change(to=FOE.gear)"],
    "peeks": ["change(to=2) when foe(v).dial == 0", "change(to=0) when v.dial == 1", "change"],
    "keeps off": ["change preferring abs(to - foe(v).gear)"],
}
LUCK = {
    "true": 1,
    "roll d3 > 1": Fraction(2, 3),
    "any(each == 3 for each in dice)": Fraction(19, 27),
    "roll d2! > roll d2!": Fraction(1, 3),
}


class Car(NamedTuple):
    dial: int = 0
    gear: int = 1
    fuel: int = 2


START = Car(), Car()


class SecretGame:
    def __init__(self, seed):
        self.lot = lot = Random(seed)
        self.plays = [lot.choice(["best"] * 6 + ["random", "random", *TACTICS]) for _ in SIDES]
        self.lines = [(side, self._line(side)) for side in (0, 1) for _ in range(lot.choice([1, 2, 2]))]
        lot.shuffle(self.lines)
        self.turns = lot.choice([1, 2, 2])
        self.gains = [lot.randint(-2, 2) for _ in range(25)]
        self.luck = lot.choice(list(LUCK))
        self.refuels = lot.choice([None, 0, 1])  # who may, in the open, after each turn
        self.worth = cache(self._worth)

    def _line(self, side):
        if self.plays[side] in TACTICS:  # it would never end a turn
            return self.lot.choice(["act", "act", "dial"])
        return self.lot.choice(list(LINES))

    def text(self):
        lot = Random(repr(self.gains))
        lines = [LINES[line].format(SIDES[side], at) for at, (side, line) in enumerate(self.lines)]
        way_out = lot.choice(["", "", "return", "break"])
        block = "secretly:\n" + indent("\n".join([*lines, way_out]), "  ").rstrip()
        block = f"while true:\n{indent(block, '  ')}" if way_out == "break" else block
        is_event = way_out == "return" or lot.random() < 0.3
        turn = ["plot()" if is_event else block, "let dice = pool 3d3" if "dice" in self.luck else "pass"]
        turn += [f"if {self.luck}: game.score += gains[1 + 5 * (red.dial + red.gear) + blue.dial + blue.gear]"]
        if self.refuels is not None:
            turn.append(f"if choose({SIDES[self.refuels]}, [false, true]): red.fuel = 2; blue.fuel = 1")
        players = [
            {
                "controls": [name],
                "plays": [it.replace("FOE", foe) for it in TACTICS.get(way, ())] or way,
                "wants": wants,
            }
            for name, foe, way, wants in zip(SIDES, SIDES[::-1], self.plays, ["game.score", "0"], strict=True)
        ]
        fields = {name: f"int = {value}" for name, value in Car._field_defaults.items()}
        game = {
            "game": "Secrets",
            "rulesets": [],
            "constants": {"gains": self.gains},
            "kinds": {"game": {"score": "int = 0"}, "vehicle": fields},
            "rules": {"dials": {"script": RULES + (f"event plot():\n{indent(block, '  ')}\n" if is_event else "")}},
            "vehicles": {name: {} for name in SIDES},
            "players": dict(zip(["reds", "blues"], players, strict=True)),
            "steps": f"repeat {self.turns}:\n" + indent("\n".join(turn), "  ") + "\n",
            "watch": {"score": "game.score", **{f"{it} {name}": f"{it}.{name}" for it in SIDES for name in fields}},
        }
        return as_yaml(game)

    def _worth(self, cars=START, turn=0):
        if turn == self.turns:
            return 0
        red, blue = (self.ways(side, cars, self.plays[side]) for side in (0, 1))
        return value_of([[self._mean(one, other, turn) for other in blue] for one in red])

    def _mean(self, one, other, turn):
        return sum(one[red] * other[blue] * self.revealed(red, blue, turn) for red, blue in product(one, other))

    def revealed(self, red, blue, turn):
        gain = LUCK[self.luck] * self.gains[5 * (red.dial + red.gear) + blue.dial + blue.gear]
        worths = [self.worth((red, blue), turn + 1)]
        if self.refuels is None or self.plays[self.refuels] in TACTICS:
            return gain + worths[0]
        worths.append(self.worth((red._replace(fuel=2), blue._replace(fuel=1)), turn + 1))
        if self.plays[self.refuels] == "random":
            return gain + Fraction(sum(worths), 2)
        return gain + (min if self.refuels else max)(worths)

    def ways(self, side, cars, plays):
        """Each thing that a side can do in a block, as the chances of how its car ends up."""
        chances = {cars[side]: Fraction(1)}
        for line in (line for whose, line in self.lines if whose == side):
            before, chances = chances, Counter()
            for car, chance in before.items():
                options = _options(line, car, cars[1 - side], plays)
                for each in options:
                    chances[each] += chance / len(options)
        return [{car: 1} for car in chances] if plays == "best" else [chances]


def _options(line, car, foe, plays):
    """Those that are as likely as one another. `foe` is as the block began."""
    others = [car._replace(gear=each) for each in range(3) if each != car.gear]
    if line == "act" and plays in TACTICS:
        return _by_tactic(plays, car, foe, others)
    options = {
        "dial": [car._replace(dial=each, fuel=car.fuel - each) for each in range(car.fuel + 1)],
        "gear": [car._replace(gear=each) for each in (2, 0)],
        "act": [car, *others],
        "turn": [car, car, *others],  # at random, it ends in the same gear half of the time
        "if": [car] if car.gear == 1 else [car._replace(dial=each) for each in (1, 0)],
    }[line]
    return options[:1] if plays in TACTICS else options


def _by_tactic(name, car, foe, others):
    if name == "copies":
        return [car._replace(gear=foe.gear)]
    if name == "peeks":
        wished = [gear for gear, holds in ((2, foe.dial == 0), (0, car.dial == 1)) if holds and gear != car.gear]
        return [car._replace(gear=wished[0])] if wished else others[:1]
    furthest = max(abs(each.gear - foe.gear) for each in others)
    return [each for each in others if abs(each.gear - foe.gear) == furthest]


def value_of(payoffs):
    """Of a matrix game, by the textbook simplex method. The two mixes that it ends with prove the answer."""
    height, width, shift = len(payoffs), len(payoffs[0]), 1 - min(map(min, payoffs))
    rows = [[*(each + shift for each in row), *(at == to for to in range(height)), 1] for at, row in enumerate(payoffs)]
    rows = [list(map(Fraction, row)) for row in (*rows, [-1] * width + [0] * (height + 1))]
    basis = list(range(width, width + height))
    while (column := next((at for at, each in enumerate(rows[-1][:-1]) if each < 0), None)) is not None:
        _, _, at = min((row[-1] / row[column], basis[at], at) for at, row in enumerate(rows[:-1]) if row[column] > 0)
        pivot, basis[at] = [each / rows[at][column] for each in rows[at]], column
        rows = [[each - row[column] * its for each, its in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    scale = 1 / rows[-1][-1]
    down = [each * scale for each in rows[-1][width:-1]]
    across = [rows[basis.index(at)][-1] * scale if at in basis else 0 for at in range(width)]
    assert is_equilibrium(payoffs, down, across)
    return scale - shift


def is_equilibrium(payoffs, down, across):
    def mean(line, mix):
        return sum(each * chance for each, chance in zip(line, mix, strict=True))

    are_mixes = sum(down) == sum(across) == 1 and min(*down, *across) >= 0
    most = max(mean(row, across) for row in payoffs)
    return are_mixes and most == min(mean(column, down) for column in zip(*payoffs, strict=True))
