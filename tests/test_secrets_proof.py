"""On seeded random games of secret decisions: every command against the slow solver, and the back ends together."""

import os
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import pytest

import cupola
from back_ends import compare
from cupola.exact.matrix_game import best_mixes
from cupola.graph.budget import Budget
from random_games import variants
from random_secrets import START, SecretGame, is_equilibrium
from test_best_play_proof import load, watching
from test_odds_proof import require_within_luck

FIRST = int(os.environ.get("FIRST_RANDOM_GAME", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("RANDOM_GAMES", "24")))


@cache
def _made(seed, is_wanted=bool):
    known = next(each for again in count() if is_wanted(each := SecretGame(f"{seed}/{again}")))
    return known, load(known.text())


def made(seed, is_wanted=bool):
    print(_made(seed, is_wanted)[0].text())  # noqa: T201 - shown if the test fails
    return _made(seed, is_wanted)


def both_play_best(known):
    return known.plays == ["best", "best"] and "!" not in known.luck


def neither_does(known):
    return "best" not in known.plays


@pytest.mark.parametrize("seed", SEEDS)
def test_the_margin_is_the_slow_solvers_and_no_pass_or_watch_changes_a_mix(seed):
    (known, game), lot = made(seed), Random(seed)
    first = cupola.odds(game)
    assert abs(first.watch["score"].mean - known.worth()) <= 100 * first.slack < 1e-9
    for variant in [] if first.slack else variants(game, seed):
        found = cupola.odds(watching(variant, lot.sample(game.scenario.watches, 2))).watch
        assert {name: each.amounts for name, each in found.items()} == {it: first.watch[it].amounts for it in found}


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_sample_agrees(seed):
    _, game = made(seed)
    odds = cupola.odds(game).watch
    chances = {(name, outcome): chance for name in odds for outcome, chance in odds[name].amounts.items()}
    require_within_luck(cupola.simulate(game, trials=300, seed=seed, jobs=1), chances)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_single_play_keeps_to_the_mixes_and_can_be_replayed(seed):
    _, game = made(seed, both_play_best)
    odds = cupola.odds(game).watch
    for again in range(3):
        story = cupola.run(game, seed=again)
        assert all(str(value) in odds[name].amounts for name, value in story.watch.items())
        assert cupola.run(game, dice=story.dice, choices=story.choices).watch == story.watch


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_advice_is_worth_the_margin_whatever_the_computer_has_drawn(seed, desk):
    known, _ = made(seed, both_play_best)
    desk.write("game.yaml", known.text())
    side, other, sign = ("reds", "blues", 1) if known.lines[0][0] else ("blues", "reds", -1)
    plays = [f"play game.yaml --no-save --computer {other} --seed {each} --format json" for each in range(2)]
    first, second = (desk.cupola(each, input="state\nadvise\n").json for each in plays)
    if first["question"] and first["question"]["secret"]:
        assert (first["question"]["player"], first["so_far"], first["replies"]) == (
            side,
            second["so_far"],
            second["replies"],
        )
        advice = first["replies"][1]["advice"]
        assert sum(Fraction(each["share"]) for each in advice) == 1
        assert {Fraction(each["worth"]) for each in advice if Fraction(each["share"])} == {sign * known.worth()}
        assert max(Fraction(each["worth"]) for each in advice) == sign * known.worth()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_back_ends_keep_the_same_secrets(seed):
    known, game = made(seed, neither_does)
    without = [name for bit, name in enumerate(["inlining", "caching", "early-conditions"]) if seed >> bit & 1]
    assert compare(game, 12, without) == Counter(same=12)
    odds = cupola.odds(game)
    assert abs(odds.watch["score"].mean - known.worth()) <= 100 * odds.slack
    chances = {("score", outcome): chance for outcome, chance in odds.watch["score"].amounts.items()}
    require_within_luck(
        cupola.simulate(watching(game, game.scenario.watches[:1]), trials=2000, seed=1, jobs=1), chances
    )


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_verify_tries_every_combination(seed):
    known = SecretGame(seed)
    known.turns, known.refuels = 1, None
    lot, ends = Random(seed), [{car for way in known.ways(it, START, "best") for car in way} for it in (0, 1)]
    for _ in range(3):
        red, blue = lot.randrange(3), lot.randrange(3)
        game = load(known.text() + f"\nnever: ['red.gear == {red} and blue.dial == {blue}']\n")
        can_happen = any(each.gear == red for each in ends[0]) and any(each.dial == blue for each in ends[1])
        assert bool(cupola.verify(game, depth=0).counterexample) == can_happen


@pytest.mark.parametrize("seed", SEEDS)
def test_matrix_games_that_floats_cannot_tell_apart(seed):
    lot, budget = Random(seed), Budget.unlimited(made(FIRST)[1])
    height, width, hair = lot.randint(2, 12), lot.randint(2, 12), lot.choice([0, Fraction(1, 10**30), Fraction(1, 7)])
    payoffs = [[lot.randint(-1, 1) + hair * lot.randint(0, 3) for _ in range(width)] for _ in range(height)]
    payoffs[0][:2] = -1, 1
    down, across = best_mixes(payoffs, budget)
    assert is_equilibrium(
        payoffs, [down.get(at, 0) for at in range(height)], [across.get(at, 0) for at in range(width)]
    )
