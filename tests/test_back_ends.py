"""With one seed, WebAssembly plays just as Python does, and leaves to it only what it has to."""

import os
from collections import Counter
from pathlib import Path
from textwrap import indent

import pytest
from msgspec.structs import replace

import cupola
import random_games
import random_values
from back_ends import compare
from cupola.backend.wasm.caches import DEEPEST_CACHED
from cupola.game.history import History
from cupola.game.session import Session
from cupola.ir.analysis import Summaries
from cupola.verification.coverage import Coverage
from test_cases import CASES, MARK, files_of

FIRST = int(os.environ.get("FIRST_RANDOM_GAME", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("RANDOM_GAMES", "64")))
PASSES = ["inlining", "caching", "early-conditions"]
DESK = {path.name: path.read_bytes() for path in (Path(__file__).parent / "fixtures/desk").glob("*.yaml")}
VILLAGE = Path(__file__).parents[1] / "benchmarks/games/village.yaml"


def loaded(files):
    return cupola.Project(cupola.MemoryStore(files)).game("game.yaml")


def game_of(steps, script="", watch="game.n"):
    rules = "ruleset: rules\nkinds: {game: {n: int = 0, xs: list of int, word: text = 'a', flag: bool = false}}\n"
    rules += f"rules:\n  all:\n    script: |\n{indent(script, ' ' * 6)}\n" if script else ""
    game = f"game: A game\nrulesets: [./rules.yaml]\nsteps: |\n{indent(steps, '  ')}\nwatch: {{it: '{watch}'}}\n"
    return loaded({"rules.yaml": rules, "game.yaml": game})


def varied(seed):
    """Each set of passes comes round, with and without the probes that tell which rules took part."""
    without = [name for bit, name in enumerate(PASSES) if seed >> bit & 1]
    return {"without": without} | ({"probes": Coverage.PROBES | {"ask", "assumed"}} if seed % 3 == 0 else {})


def test_the_conformance_cases():
    verdicts, given_up = Counter(), set()
    for name, case in CASES.items():
        try:
            game = loaded(DESK | {path: MARK.sub("", text) for path, text in files_of(case).items()})
        except cupola.CupolaError:  # it has no game, or is about a slip in one
            continue
        try:
            verdicts += (found := compare(game, 4))
        except AssertionError as error:
            raise AssertionError(name) from error
        given_up |= {name} if found["given up"] else set()
    # These have huge numbers, compare texts that are made in play, or expect a refusal by a certain rule.
    assert len(given_up) < verdicts["same"] / 4 / 20, given_up
    assert verdicts["same"] > 500 and verdicts["failed"] > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game(seed):
    features = {"loops": seed % 5 < 2, "risks": seed % 7 < 2, "choices": seed % 11 > 1, "crowd": seed % 13 < 3}
    assert not compare(loaded(random_games.random_files(seed, **features)), 8, **varied(seed))["given up"]


def test_random_values():
    verdicts = Counter()
    for seed in SEEDS:
        verdicts += compare(loaded(random_values.random_files(seed)), 8, **varied(seed))
    assert verdicts["failed"] and verdicts["same"] > 20 * verdicts["given up"]


@pytest.mark.parametrize("seed", SEEDS[:16])
def test_a_game_that_is_resumed(seed):
    game = loaded(random_games.random_files(seed, choices=True))
    session = Session(game, seed=seed)
    session.play_steps()
    resumed = game.resumed(History(tuple(session.faces), tuple(at for _, at in session.taken)[: seed % 3]))
    assert not compare(resumed, 8, **varied(seed))["given up"]


@pytest.mark.parametrize("plays", ["stock", "random"])
@pytest.mark.parametrize("name", ["armor-skirmish", "armor-duel", "hex-duel", "car-duel"])
def test_a_bundled_battle(name, plays):
    sides = [each.name for each in cupola.load_game(name).scenario.players]
    game = cupola.load_game(name, overrides={f"{side}.plays": plays for side in sides})
    trials = 2 if name == "armor-skirmish" else 10
    assert compare(game, trials) == {"same": trials}


@pytest.mark.parametrize("plays", ["late_rush", "random"])
def test_a_battle_on_a_board(plays):
    game = cupola.load_game(VILLAGE, overrides={"attackers.plays": plays, "defenders.plays": "stand_off"})
    assert compare(game, 6) == {"same": 6}


@pytest.mark.parametrize("without", PASSES)
def test_a_battle_without_a_pass(without):
    assert compare(cupola.load_game("armor-skirmish"), 2, [without]) == {"same": 2}


def test_a_value_is_cached_through_usual_but_not_through_a_recursion():
    game = game_of(
        "game.n = total() + down(2)",
        "value total() = sum(x for x in game.xs)\ninstead of total() when game.flag: return usual() + 1\n"
        "value down(n: int) -> int = total() if n == 0 else down(n - 1)",
    )
    module, summaries = game.machine("sampled", steps_only=False).module, Summaries()
    down, total = (summaries[module.routine(game.program.rulebook.routines[name])] for name in ("down", "total"))
    assert total.is_pure and total.loops and {each.name for each in total.reads} == {"xs", "flag"}
    assert total.depth <= DEEPEST_CACHED < down.depth and down.reads == total.reads


CHAIN = "value v0() = count(x for x in 1..2)\n" + "".join(f"value v{n + 1}() = v{n}() + 0\n" for n in range(210))
DOWN = "event down(n: int):\n  if n > 0: down(n - 1)\n  game.n += 1"
EDGES = {
    "an endless loop": ("while true: game.flag = not game.flag", "", "failed"),
    "an endless recursion": ("down(1000000)", DOWN, "failed"),
    "a recursion within the limit": ("down(150)", DOWN, "same"),
    "a recursion at the limit": ("down(199)", DOWN, "given up"),
    "a recursion past the limit": ("down(200)", DOWN, "failed"),
    "deep calls of values that are known": ("\n".join(f"game.n = v{n}()" for n in range(0, 211, 10)), CHAIN, "failed"),
    "a long list": ("game.xs = 1..100000", "", "same"),
    "a list that doubles": ("game.xs = [1]\nrepeat 40: game.xs += game.xs", "", "failed"),
    "a list of long lists": ("game.xs = 1..60000\ngame.n = count([game.xs, game.xs])", "", "failed"),
    "a range past the limit": ("game.n = count(game.n..100000)", "", "failed"),
    "a text that doubles": ("repeat 40: game.word += game.word", "", "failed"),
    "a text that grows": ("repeat 300: game.word += 'b'", "", "same"),
    "the largest whole number": ("game.n = 2147483646\ngame.n += 1", "", "same"),
    "one more": ("game.n = 2147483647\ngame.n += 1", "", "given up"),
    "a number that is squared": ("game.n = 3\nrepeat 20: game.n = game.n * game.n", "", "failed"),
    "a fine fraction": ("let x = 1/3\nrepeat 20: x = x / 3\ngame.n = ceil(x)", "", "given up"),
    "too many dice": ("game.n = roll (game.n + 1001)d6", "", "failed"),
    "too many dice in a figure": ("let d: dice = 600d6\nd += d", "", "failed"),
}


@pytest.mark.parametrize("name", EDGES)
def test_at_a_limit(name):
    steps, script, verdict = EDGES[name]
    game = game_of(steps, script, "[game.n, count(game.xs)]" if "word" not in steps else "game.word")
    assert compare(game, 1) == {verdict: 1}


def test_a_sample_with_huge_numbers_and_many_outcomes_is_as_in_python():
    game = game_of("game.n = roll d100000\nif roll d500 == 1: game.n = game.n * 10000000000")
    in_python = cupola.simulate(replace(game, passes=game.passes - {"webassembly"}), 20_000, seed=3, jobs=1)
    assert cupola.simulate(game, 20_000, seed=3, jobs=1).watch["it"].amounts == in_python.watch["it"].amounts
