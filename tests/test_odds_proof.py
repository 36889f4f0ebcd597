"""On seeded random games: the slow solver against single plays, and `odds`, with passes on and off, against that."""

import os
from collections import Counter
from fractions import Fraction
from itertools import count
from textwrap import dedent

import pytest
from msgspec.structs import replace

import cupola
from brute_force import every_play, split_by_watch
from cupola.check.games import Watch
from cupola.game.watches import margin, outcome_text, watched
from cupola.results.statistics import wilson
from cupola.runtime.failure import Failure
from random_games import random_files, variants
from slow_solver import CUT, Graph, TooLarge

FIRST = int(os.environ.get("FIRST_RANDOM_GAME", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("RANDOM_GAMES", "100")))
SORTS = [
    "", "loops", "risks", "loops risks", "crowd", "crowd loops risks", "choices", "choices loops", "choices loops",
    "choices risks crowd",
]  # fmt: skip


def game_for(seed):
    """The first from this seed that the slow solver can manage."""
    features = dict.fromkeys(SORTS[seed % len(SORTS)].split(), True)
    for again in count():
        files = random_files(f"{seed}/{again}", **features)
        game = cupola.Project(cupola.MemoryStore(files)).game("game.yaml")
        try:
            slow = Graph(game)
        except TooLarge:
            continue
        if not (slow.signs and CUT in slow.ends):
            print(*files.values(), sep="\n")  # noqa: T201 - shown if the test fails
            return game, slow


def by_watch(game, chances):
    found = Counter()
    for end, chance in chances.items():
        for watch, values in split_by_watch(game, end[1:]) if isinstance(end, tuple) else ():
            found[watch.name, outcome_text(watch, values, game.world)] += chance
    return found


def require_single_plays_to_agree(game, slow):
    """Plays go by way of `run`'s code, which is not cut into parts."""
    machine = replace(game, passes=frozenset()).machine("given", steps_only=False)
    script = machine.script(game.scenario.steps, [margin(game), *watched(game)], game.scenario.assigned)
    walked, chances = Counter(), slow.chances()
    for _, chance, results, _ in every_play(machine, script, game.state, most_plays=400):
        walked[results.code if isinstance(results, Failure) else results] += chance
    assert all(chance <= chances.get(end, 0) + chances.get(CUT, 0) for end, chance in walked.items())


def require_a_true_failure(game, error, possible):
    code = error.diagnostics[0].code
    if code in ("never-ends", "no-exact-odds", "too-many-states", "limit"):
        assert code in possible, error
    else:  # where two results fail in one play, the slow solver knows only of the first
        assert possible
        assert cupola.run(game, dice=error.dice, choices=error.choices).failure.code == code


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_equal_the_slow_solvers_with_any_passes(seed):
    game, slow = game_for(seed)
    if not game.scenario.players:
        require_single_plays_to_agree(game, slow)
    failures = {end for end in slow.ends if isinstance(end, str) and end != CUT}
    worth, taken = slow.best_play() if slow.signs and not failures else (None, {})
    chances = slow.chances(taken)
    expected, unseen, is_endless = by_watch(game, chances), chances.get(CUT, 0), None in chances
    possible = failures | ({"never-ends", "limit"} if is_endless else set())
    possible |= {"no-exact-odds", "too-many-states", "limit"} if unseen else set()
    game.scenario.watches.append(Watch("margin", (margin(game),), False))
    for variant in variants(game, seed):
        try:
            odds = cupola.odds(variant, max_states=3_000 if unseen else 200_000)
        except cupola.CupolaError as error:
            require_a_true_failure(game, error, possible)
            continue
        assert not failures
        assert unseen or not odds.slack
        assert all(sum(found.amounts.values()) + odds.slack == 1 for found in odds.watch.values())
        if worth is not None:
            assert abs(odds.watch["margin"].mean - worth[0]) < Fraction(1, 10**20)
        assert not is_endless
        del odds.watch["margin"]
        exact = {(name, each): chance for name, found in odds.watch.items() for each, chance in found.amounts.items()}
        for outcome in {*exact, *expected}:
            assert expected[outcome] - odds.slack <= exact.get(outcome, 0) <= expected[outcome] + unseen


def test_a_recursion_that_no_play_reaches_is_no_reason_to_refuse():
    text = """
        game: Unreached
        kinds: {game: {n: int = 0}}
        rules:
          spreading:
            script: |
              event spread():
                if roll d6 == 6: spread(); spread()
              event maybe():
                if roll d2 + game.n < 2: spread()
        steps: game.n += roll d2; maybe()
        watch: {n: game.n}
    """
    game = cupola.Project(cupola.MemoryStore({"game.yaml": dedent(text)})).game("game.yaml")
    for variant in variants(game, 0):
        assert cupola.odds(variant).watch["n"].mean == Fraction(3, 2)


@pytest.mark.parametrize("seed", [each for each in SEEDS[: len(SEEDS) // 3] if "risks" not in SORTS[each % len(SORTS)]])
def test_simulate_agrees_with_odds_and_with_itself_without_passes(seed):
    game, slow = game_for(seed)
    try:
        odds = cupola.odds(game, max_states=100_000)
    except cupola.CupolaError:
        assert CUT in slow.ends or slow.signs or None in slow.chances()
        return
    sample = cupola.simulate(game, trials=1500, seed=seed, jobs=1)
    assert cupola.simulate(replace(game, passes=frozenset()), trials=1500, seed=seed, jobs=1).watch == sample.watch
    chances = {(name, each): chance for name, found in odds.watch.items() for each, chance in found.amounts.items()}
    require_within_luck(sample, chances)


def require_within_luck(sample, chances):
    assert {(name, each) for name, found in sample.watch.items() for each in found.amounts} <= chances.keys()
    for (name, outcome), chance in chances.items():
        low, high = wilson(sample.watch[name][outcome], sample.trials)
        # One 95% interval in twenty misses; one three times as wide almost never does.
        assert low - (high - low) <= chance <= high + (high - low)
