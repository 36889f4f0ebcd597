"""The odds of dice, decks and maps, against a walk over lists of faces, with each pass on and off."""

import os
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

import cupola
from brute_force import every_play, split_by_watch
from cupola.game.tuning import Tuning
from cupola.game.watches import outcome_text, watched
from cupola.graph import tails
from cupola.runtime.failure import Failure
from cupola.runtime.passes import ALL_PASSES

SEEDS = range(int(os.environ.get("RANDOM_GAMES", "20")))
RULES = """
enums: {Side: [fore, mid, aft]}
kinds:
  game:
    n: int = 0
    deck: list of int = [1, 2, 1, 3]
    sides: set of Side = [fore, aft]
    kept: list of int
  vehicle:
    armor: map of Side to int = 3
    piles: map of Side to list of int = [1, 2]
    gun: dice = d2 + 1
vehicles: {a: {armor: {aft: 1}}, b: {gun: "2d2kh1 - d2"}}
tables:
  chart:
    takes: {k: int}
    gives: int
    key: k
    column: (abs(game.n) + 1) / 2
    columns: [1:2, 3:2, 3:1]
    rows: {2 or less: [1, 2, 3], 3 to 5: [4, 5, 6], 6 or more: [7, 8, 9]}
rules:
  all:
    script: |
      modify chart.key() by a_bonus()
      modify chart.column(k) by -1 when k == 3
      value a_bonus() = game.n - 1
      event tally(k: int): game.n += k
      event nudge(): game.n += 1
      action pay(v: vehicle, s: Side) costs 1 from v.armor[s]: game.n -= 1
"""
ENDING = ["d2", "3d2kh2", "3d2kl1", "2dF", "2dFkh1", "a.gun", "b.gun", "(a.gun * 2 - d2)", "(min(abs(x), 2))d2kh1"]
EXPLODING = ["d2!", "d3!", "2d2!", "2d2!kh1", "2d3!kl1", "(d2! + 1)", "(0 - d2!)"]


class Writer:
    def __init__(self, seed, explodes):
        self.random, self.explodes, self.rolls = Random(seed), explodes, 2 if explodes else 4

    def one(self, *forms):
        parts = {"N": self.number, "K": lambda: str(self.random.randint(0, 7)), "C": self.condition}
        parts |= {"S": lambda: self.random.choice(["fore", "mid", "aft"]), "V": lambda: self.random.choice("ab")}
        parts |= {"R": self.roll, "P": self.pool}
        form = self.random.choice(forms)
        return "".join(parts[each]() if at % 2 else each for at, each in enumerate(form.split("$")))

    def roll(self):
        self.rolls -= 1
        if self.rolls < 0:
            return "x"
        if self.explodes:
            return f"roll {self.random.choice(EXPLODING)}"
        draws = ["draw(game.deck)", "draw(hand)", "draw($V$.piles[$S$])", "a.armor[draw(game.sides)]"]
        return self.one(*draws, *(f"roll {each}" for each in ENDING))

    def pool(self):
        self.rolls -= 2
        if self.rolls < 0:
            return "[x, y]"
        return (
            self.one("pool 2d2!", "pool 2d3!", "pool 3d2!kh2") if self.explodes else self.one("pool 3dF", "pool 3d3kl2")
        )

    def number(self):
        if self.random.random() < 0.6:
            return self.one("$R$", "$R$", "x", "y", "game.n", "$V$.armor[$S$]", "$K$")
        return self.one(
            "($N$ + $N$)", "($N$ - $N$)", "($N$ * -2)", "min($N$, $K$)", "max($N$, $N$)", "floor(($N$) / 2)",
            "round(($N$) / 3)", "($N$ % 2)", "chart($N$)", "sum($V$.armor)", "($N$ if $C$ else $K$)", "sum($P$)",
            "count(d for d in $P$ if d >= $K$)", "sum(lowest($P$, 1))", "count(without([$N$, $N$], $N$))",
            "sum(hand + [$R$] + hand)", "max($P$)", "abs($N$)",
        )  # fmt: skip

    def condition(self):
        return self.one(
            "$N$ >= $K$", "$N$ < $N$", "$N$ == $N$", "$N$ != $K$", "$N$ in 2..$K$", "$K$ in $P$", "[x] == [y]"
        )

    def statement(self):
        return self.one(
            "x = $N$", "y = $N$", "game.n = $N$", "game.n += $N$", "tally($N$)", "nudge()", "$V$.armor[$S$] -= $N$",
            "$V$.armor[$S$] = $V$.armor[$S$] + 1", "a.armor = b.armor", "$V$.armor = $N$", "if $C$: nudge()",
            "if can pay($V$, $S$): tally(1)", "if can pay(a, aft): pay(a, aft)", "game.kept = $P$; y = sum(game.kept)",
            "a.gun += d2", "repeat 2: nudge()",
        )  # fmt: skip

    def game(self):
        steps = ["let x = 1", "let y = 2", "let hand = [2, 1, 2]", self.one("x = $R$")]
        steps += [self.statement() for _ in range(4)]
        self.rolls = 0
        watches = [
            self.condition(),
            self.one("min(max($N$, -3), 9)"),
            *([] if self.explodes else ["a.armor", "game.deck"]),
        ]
        lines = [f"  {each}\n" for each in steps], [f'  w{at}: "{each}"\n' for at, each in enumerate(watches)]
        return f"game: Random{RULES}steps: |\n{''.join(lines[0])}watch:\n{''.join(lines[1])}"


def walk(game):
    machine = game.machine("given", steps_only=False)
    script = machine.script(game.scenario.steps, watched(game), game.scenario.assigned)
    chances, left, failed = Counter(), Fraction(1), False
    for _, chance, results, _ in every_play(machine, script, game.state, most_plays=3000, most_dice=16):
        left -= chance
        failed |= isinstance(results, Failure)
        for watch, values in [] if isinstance(results, Failure) else split_by_watch(game, results):
            chances[watch.name, outcome_text(watch, values, game.world)] += chance
    return chances, left, failed


@pytest.mark.parametrize("explodes", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_odds_equal_a_walk_over_lists_of_faces(desk, seed, explodes):
    # The very first explosion is then known only by its bounds, and the smallest pool is left unsettled.
    game = cupola.load_game(desk.write("game.yaml", Writer(seed, explodes).game()))
    walked, left, failed = walk(game)
    assert left < Fraction(1, 2)
    lone = sorted(ALL_PASSES)[seed % len(ALL_PASSES)]
    for passes in (ALL_PASSES, ALL_PASSES - {lone}, frozenset({lone}), frozenset()):
        try:
            odds = cupola.odds(replace(game, passes=passes, tuning=Tuning(shallow_digits=0, few_rolls=1)))
        except cupola.CupolaError as error:
            assert failed and cupola.run(game, dice=error.dice).failure.code == error.diagnostics[0].code
            continue
        assert not failed and odds.slack < tails.MOST_SLACK
        exact = {(name, key): chance for name, found in odds.watch.items() for key, chance in found.amounts.items()}
        assert all(sum(found.amounts.values()) + odds.slack == 1 for found in odds.watch.values())
        for outcome in {*exact, *walked}:
            assert walked[outcome] - odds.slack <= exact.get(outcome, 0) <= walked[outcome] + left


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("4d6kh3", 17),
        ("3d6kl2", 11),
        ("4dF", -3),
        ("2d66kh1", 23),
        ("2d66", 37),
        ("3d4!", 22),
        ("3d4!kh2", 19),
        ("d6!", 121),
    ],
)
def test_the_dice_that_are_named_for_a_failure_replay_it(desk, dice, total):
    game = cupola.load_game(desk.write("game.yaml", f'game: g\nsteps: |\n  if roll {dice} == {total}: fail "found"\n'))
    with pytest.raises(cupola.CupolaError) as raised:
        cupola.odds(game)
    for faces in (raised.value.dice, cupola.verify(game).counterexample.dice):
        assert cupola.run(game, dice=faces).failure.code == "failed"


@pytest.mark.parametrize("dice", ["4d6kh3", "4dF", "3d6!", "3d4!kl2", "d%", "(2d6 * 2 - dF + 1)"])
def test_a_sample_has_the_exact_mean(desk, dice):
    game = cupola.load_game(desk.write("game.yaml", f"game: g\nsteps: let x = roll {dice}\nwatch: {{x: x}}\n"))
    exact, sample = cupola.odds(game).watch["x"], cupola.simulate(game, trials=4000, seed=1, jobs=1).watch["x"]
    spread = sum(chance * (int(each) - exact.mean) ** 2 for each, chance in exact.amounts.items())
    assert (sample.mean - exact.mean) ** 2 < 16 * spread / 4000
