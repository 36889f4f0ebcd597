"""A tactic's lots, in every way of playing, against plain enumeration on seeded random games."""

import shlex
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

GAME = """
game: Lots
kinds: {{game: {{taken: list of int}}, vehicle: {{}}}}
constants: {{worth: {worth}}}
vehicles: {{a: {{}}, b: {{}}}}
rules:
  r:
    script: |
      action take(v: vehicle, n: int in 1..5):
        if roll d2 == 1: game.taken += [n]
      forbid take(v, n) when n in game.taken because "it is gone"
players:
  first: {{controls: [a], plays: ["take when n != {barred} preferring worth[n]"]}}
  second: {{controls: [b], plays: ["take preferring -worth[n] / 2"]}}
steps: act(a); act(b); act(a)
watch: {{taken: game.taken}}
"""


def enumerated(worth, barred, turns="aba", taken=()):
    if not turns:
        return {", ".join(map(str, taken)): Fraction(1)}
    sign, found = (1 if turns[0] == "a" else -1), Counter()
    scores = {n: sign * worth[n - 1] for n in range(1, 6) if n not in taken and (sign < 0 or n != barred)}
    equals = [n for n in scores if scores[n] == max(scores.values())]
    for after in (each for n in equals for each in (taken, (*taken, n))):
        for outcome, chance in enumerated(worth, barred, turns[1:], after).items():
            found[outcome] += chance / (2 * len(equals))
    return found


def chances(outcome):
    assert outcome.status == 0, outcome.text
    return {name: Fraction(chance) for name, chance in outcome.json["watch"]["taken"].items()}


@pytest.mark.parametrize("seed", range(4))
def test_lots_are_fair_and_replay(desk, seed):
    random = Random(seed)
    worth, barred = [random.randint(0, 2) for _ in range(5)], random.randint(1, 5)
    desk.write("g.yaml", GAME.format(worth=worth, barred=barred))
    wanted = enumerated(worth, barred)
    assert chances(desk.cupola("odds g.yaml --format json")) == wanted
    sampled = chances(desk.cupola("simulate g.yaml --trials 4000 --seed 1 --jobs 1 --format json"))
    assert sampled.keys() <= wanted.keys()
    assert all(abs(sampled.get(name, 0) / sum(sampled.values()) - chance) < 0.03 for name, chance in wanted.items())
    for dice in range(3):
        story, _, replay = desk.cupola(f"run g.yaml --seed {dice}").out.partition("Replay with")
        again = desk.cupola("run g.yaml " + shlex.join(shlex.split(replay.partition("or with")[2])))
        assert again.status == 0 and again.out.startswith(story.rstrip()), again.text


def test_with_no_equals_nothing_is_rolled(desk):
    desk.write("g.yaml", GAME.format(worth=[1, 2, 3, 4, 5], barred=5))
    assert desk.cupola("run g.yaml --dice 1,1,1 --format json").json["watch"] == {"taken": "4, 1, 3"}


@pytest.mark.parametrize(
    ("typed", "turns", "taken"),
    [("2\n1\n1\n1\n", "a", (2, 4)), ("3\n2\n", "ba", ())],
    ids=["after two lots", "at a lot"],
)
def test_odds_carry_on_from_a_fight_in_which_lots_were_drawn(desk, typed, turns, taken):
    worth = [1, 1, 1, 0, 0]
    desk.write("g.yaml", GAME.format(worth=worth, barred=5))
    played = desk.cupola("play g.yaml --computer first --computer second --typed-dice --save s.save.json", input=typed)
    assert "d3 to pick among equally good moves" in played.text
    assert chances(desk.cupola("odds s.save.json --format json")) == enumerated(worth, 5, turns, taken)


@pytest.mark.parametrize("plays", ["", "--plays second=random"])
def test_odds_carry_on_from_a_fight_in_which_a_person_took_a_tactics_side(desk, plays):
    worth = [1, 1, 1, 0, 0]
    desk.write("g.yaml", GAME.format(worth=worth, barred=5))
    desk.cupola("play g.yaml --computer second --typed-dice --save s.save.json", input="take 2\n1\n1\n1\n")
    assert chances(desk.cupola(f"odds s.save.json {plays} --format json")) == enumerated(worth, 5, "a", (2, 4))
