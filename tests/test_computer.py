"""The computer player, with the exact solver off or out of its depth."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

import cupola
from cupola.game.tuning import Tuning
from cupola.policies.best import best_policy
from cupola.policies.exact import ExactPolicy
from cupola.policies.search.policy import ESTIMATE
from cupola.runtime.dice import SeededDice
from cupola.sampling import simulate

GAMES = Path(__file__).parents[1] / "benchmarks" / "games"

RULES = """
ruleset: drill
constants: {to_hit: 4, repairs: 1}
assumed: {to_hit: A guess., repairs: Another.}
kinds:
  vehicle: {hull: int = 3, actions: int = 0, loaded: bool = true, lamp: bool = false, steps: int = 0}
rules:
  fighting:
    script: |
      action fire(v: vehicle, target: vehicle) costs 1 from v.actions:
        v.loaded = false
        if roll d6 >= needed(v): target.hull = max(target.hull - 1, 0)
      value needed(v: vehicle) = to_hit
      forbid fire(v, target) when v == target or not v.loaded because "no"
      action load(v: vehicle) costs 1 from v.actions: v.loaded = true
      action scuttle(v: vehicle) costs 1 from v.actions: v.hull = repairs - 1
      MORE
"""
DUEL = """
game: A duel
rulesets: [./drill.yaml]
vehicles: {red: {}, blue: {}}
players:
  reds: {controls: [red], wants: "WANTS"}
  blues: {controls: [blue], plays: [fire, load]}
steps: |
  repeat 8:
    for v in [red, blue]:
      v.actions = 2 if v.hull > 0 else 0
      take_turn(v)
watch: {won: blue.hull == 0}
"""


LITTLE_EFFORT = Tuning(to_learn=1_000_000, for_a_rollout_policy=300_000, for_a_race=60_000)


@pytest.fixture(params=["judging", "racing"])
def method(request, desk):
    """Which of the two a game gets depends on its weight, so each is tried on the same light games."""
    if request.param == "racing":
        desk.tuning = replace(LITTLE_EFFORT, light=20_000, light_beside_a_tactic=20_000)


def load(desk, name, **options):
    return replace(cupola.load_game(name, **options), tuning=getattr(desk, "tuning", LITTLE_EFFORT))


def duel(
    desk,
    more="",
    wants="(1 if blue.hull == 0 else 0) - (1 if red.hull == 0 else 0)",
    tactics="tactics: {drill: [fire, load]}\n",
    **overrides,
):
    desk.write("drill.yaml", RULES.replace("MORE", more.replace("\n", "\n      ")) + tactics)
    desk.write("duel.yaml", DUEL.replace("WANTS", wants))
    return load(desk, "duel.yaml", overrides=overrides)


def play(player, seed, choose):
    """The choices of one play."""
    dice, position, met = SeededDice(seed), player.positions.start(), []
    while position.place.kind != "end":
        if position.place.kind == "chance":
            answer = player.positions.roll(position, dice)
        else:
            met.append(position)
            answer = choose(position)
        position = player.positions.after(position, answer)
    return met


def loss(game, plays=8):
    """The mean of what the search gives up in a play, by the exact worth of each option that it takes."""
    exact, search, lost = ExactPolicy(game), best_policy(game, 1), []
    for seed in range(plays):
        dice, known, guessed = SeededDice(seed), exact.positions.start(), search.positions.start()
        while known.place.kind != "end":
            if known.place.kind == "chance":
                answer = exact.positions.roll(known, dice)
            else:
                answer, worths = search.advice(guessed).best, exact.advice(known).worths
                lost.append(max(worths) - worths[answer])
            known, guessed = exact.positions.after(known, answer), search.positions.after(guessed, answer)
    return sum(lost) / plays


@pytest.mark.parametrize("tactics", ["", "tactics: {timid: [load], drill: [fire, load]}\n"])
def test_it_plays_nearly_as_well_as_can_be(desk, method, tactics):
    assert loss(duel(desk, tactics=tactics)) < 0.06


def test_it_knows_that_the_other_side_plays_at_random(desk, method):
    game = duel(desk, **{"blues.plays": "random"})
    exact, search = ExactPolicy(game), best_policy(game, 1)
    truth, guess = exact.advice(exact.positions.start()), search.advice(search.positions.start())
    assert not guess.is_exact and guess.worths[guess.best] == pytest.approx(max(truth.worths), abs=0.15)


@pytest.mark.parametrize(("name", "most"), [("salvage", 0.6), ("three-in-a-row", 0)])
def test_it_plays_games_of_other_sorts(desk, name, most):
    assert loss(load(desk, GAMES / f"{name}.yaml"), plays=4) <= most


@pytest.mark.parametrize(
    "scale", ["* 1000000000000", "/ 1000000000000", "+ 100000000000000000000", f"* {10**400}"], ids=len
)
def test_wants_may_be_of_any_size(desk, method, scale):
    game = duel(desk, wants=f"(1 if blue.hull == 0 else 0) {scale}")
    assert cupola.run(game, seed=1, max_states=1).choices[0] == "fire(red, blue)"


NIGHT = "modify needed(v) by 10 when v.steps < {}\n"


@pytest.mark.parametrize(
    "rule",
    [
        NIGHT.format(1) + "action search(v: vehicle) costs 1 from v.actions: v.steps = 1",
        NIGHT.format(2) + "action search(v: vehicle) costs 1 from v.actions: v.steps = min(v.steps + 1, 2)",
        NIGHT.format(1) + "action light(v: vehicle) costs 1 from v.actions: v.lamp = true\n"
        "action search(v: vehicle) costs 1 from v.actions:\n  if v.lamp: v.steps = 1",
    ],
    ids=["at once", "twice", "after another"],
)
def test_it_finds_an_action_that_no_tactic_knows(desk, method, rule):
    sample = cupola.simulate(duel(desk, rule), 20, seed=1, jobs=1, max_states=1)
    assert sample.watch["won"][True] >= 10


def test_it_finds_a_house_rules_action_in_a_battle(desk):
    desk.write("night.yaml", (GAMES / "night.yaml").read_text())
    story = cupola.run(load(desk, "armor-duel", extra=["./night.yaml"]), seed=1, max_states=1)
    assert any(each.startswith("search(") for each in story.choices) and ESTIMATE in story.notes


@pytest.mark.parametrize(
    "free",
    [
        "action wave(v: vehicle): pass",
        "action wave(v: vehicle): v.lamp = not v.lamp\nforbid scuttle(v) when v.lamp and v.hull == 9 because 'no'",
        "action wave(v: vehicle): v.steps += 1\nforbid scuttle(v) when v.steps < 0 because 'no'",
        "action wave(v: vehicle): v.lamp = roll d6 > 3\nforbid scuttle(v) when v.lamp and v.hull == 9 because 'no'",
    ],
    ids=["nothing", "a switch", "a count", "a roll"],
)
def test_it_leaves_free_actions_that_do_nothing(desk, method, free):
    story = cupola.run(duel(desk, free), seed=1, max_states=1)
    assert not story.failure and "fire(red, blue)" in story.choices and "wave(red)" not in story.choices


def walk(desk, goal, script="", wants="true"):
    game = f"""
    game: A walk
    rulesets: [core]
    kinds: {{vehicle: {{place: int = 0}}}}
    vehicles: {{cart: {{}}}}
    rules:
      walking:
        script: |
          action go(v: vehicle, step: int in [-1, 1]): v.place = max(v.place + step, 0)
          {script}
    players: {{driver: {{controls: [cart], wants: "{wants}"}}}}
    steps: |
      while cart.place != {goal}: act(cart)
    watch: {{place: cart.place}}
    """
    desk.write("walk.yaml", game)
    return load(desk, "walk.yaml")


def test_it_gets_on_where_nothing_hurries_it(desk, method):
    assert cupola.run(walk(desk, 12), seed=1, max_states=1).watch == {"place": 12}
    assert cupola.simulate(walk(desk, 12), 2, seed=1, jobs=1, max_states=1).trials == 2


def test_an_endless_game_stops_at_a_limit(desk, method, monkeypatch):
    monkeypatch.setattr(cupola.diagnostics.limits, "DECISIONS", 10)
    failure = cupola.run(walk(desk, -1, wants="cart.place"), seed=1, max_states=1).failure
    assert failure.code == "limit" and "turn limit" in failure.diagnostics[0].fix


def test_it_copes_with_hundreds_of_options(desk, method):
    more = "action aim(v: vehicle, angle: int in 1..300) costs 1 from v.actions: v.steps = angle\n"
    game = duel(desk, more + "modify needed(v) by 2 when v.steps > 0")
    story = cupola.run(game, seed=1, max_states=1)
    assert story.choices[0] == "fire(red, blue)" and not story.failure


def test_it_steers_round_a_play_that_fails_and_says_so(desk, method):
    story = cupola.run(duel(desk, "action jam(v: vehicle): v.actions = floor(1 / v.steps)"), seed=1, max_states=1)
    assert not story.failure and any("plays that fail" in note for note in story.notes)


def test_it_does_not_see_the_rolls_to_come(desk, method):
    game = duel(desk)
    stories = [cupola.run(game, dice=[1, 1, face] + [face] * 40, max_states=1) for face in (1, 6)]
    assert stories[0].choices[:5] == stories[1].choices[:5]


def test_nothing_that_is_remembered_changes_a_decision_or_its_work(desk, method):
    game = duel(desk, **{"blues.plays": "best"})
    first, second = best_policy(game, 1), best_policy(game, 1)
    met = play(first, 1, lambda position: first.advice(position).best)
    play(second, 2, lambda position: second.advice(position).best)
    taken = (first.advice(each).best for each in met)
    again = play(second, 1, lambda _: next(taken))
    verdicts = [first.weigh(each) for each in met]
    assert [second.weigh(each) for each in reversed(again)] == verdicts[::-1]
    assert any(each.best and not each.is_exact for each in verdicts)
    second.positions.game = replace(game, tuning=replace(game.tuning, words_remembered=0))
    assert [second.weigh(each) for each in again] == verdicts


def test_a_play_goes_on_after_the_search_has_forgotten_where_it_is(desk, method):
    game = duel(desk)
    forgetful = replace(game, tuning=replace(game.tuning, words_remembered=0))
    assert cupola.simulate(forgetful, 3, seed=3, jobs=1, max_states=1) == cupola.simulate(
        game, 3, seed=3, jobs=1, max_states=1
    )


def test_a_sample_is_the_same_for_any_number_of_workers(desk, method):
    game = duel(desk)
    alone = cupola.simulate(game, 12, seed=3, jobs=1, max_states=1)
    with ThreadPoolExecutor(2) as threads:
        shared = cupola.simulate(game, 12, seed=3, executor=threads, max_states=1)
    assert shared == alone and ESTIMATE in alone.notes
    assert [each.name for each in alone.assumptions] == ["to_hit"]  # scuttling was only thought of


def test_advice_is_exact_when_little_is_left(desk, method):
    search = best_policy(duel(desk), 1)
    last = search.advice(play(search, 1, lambda position: 0)[-1])
    assert last.is_exact and all(type(each) is Fraction for each in last.worths)


def test_a_slow_search_gets_fewer_trials_unless_they_are_asked_for(desk, monkeypatch):
    monkeypatch.setattr(simulate, "_WORK_BY_DEFAULT", 1)
    duel(desk)
    result = desk.cupola("simulate duel.yaml --max-states 1 --seed 1 --jobs 1")
    assert ": 10 trials" in result.out and "10 trials were played in place of 10,000" in result.out
    assert ": 12 trials" in desk.cupola("simulate duel.yaml --max-states 1 --seed 1 --jobs 1 --trials 12").out


def test_a_game_that_is_far_too_large_is_given_up_early():
    states = []
    game = cupola.load_game(GAMES / "open-duel.yaml")
    assert (
        not isinstance(best_policy(game, progress=states.append), ExactPolicy)
        and max(states) < 2 * game.tuning.before_giving_way_to_search
    )


def test_with_little_left_a_sure_thing_is_done_at_once(desk):
    text = """
        game: No hurry
        rulesets: []
        kinds: {game: {done: bool = false, gain: int = 0}}
        players: {me: {controls: [game], wants: game.done}}
        steps: |
          game.gain = roll (choose(me, [0, 0]))d6!
          repeat 5:
            if not game.done: game.done = choose(me, [false, true])
    """
    assert cupola.run(load(desk, desk.write("g.yaml", text)), seed=1, max_states=1).choices == ["0", "true"]
