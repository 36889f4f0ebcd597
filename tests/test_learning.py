"""Players who teach themselves, with the exact solver off or out of its depth."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

import cupola
from cupola.game.learning import LEARNING, Learning
from cupola.learning.agent.luck import set_curves
from cupola.learning.lessons import taught
from cupola.policies.best import exact_policy
from cupola.report.learnt import verdict
from cupola.results.learnt import Learnt, Standing
from cupola.results.statistics import Estimate
from cupola.runtime.passes import ALL_PASSES
from cupola.sampling.simulate import Sampler

GAMES = Path(__file__).parents[1] / "benchmarks" / "games"
EFFORT = 0.15
QUICKLY = f"--max-states 1 --effort {EFFORT} --seed 1"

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
DRILL = "tactics: {drill: [fire, load]}\n"


def duel(desk, more="", wants="(1 if blue.hull == 0 else 0) - (1 if red.hull == 0 else 0)", tactics="", **overrides):
    desk.write("drill.yaml", RULES.replace("MORE", more.replace("\n", "\n      ")) + tactics)
    desk.write("duel.yaml", DUEL.replace("WANTS", wants))
    return cupola.load_game("duel.yaml", overrides=overrides)


def sample(game, trials=2_000, **options):
    return cupola.simulate(game, trials, seed=1, max_states=1, **{"jobs": 1, "effort": EFFORT} | options)


def story(game, **options):
    return cupola.run(game, max_states=1, effort=EFFORT, **(options or {"seed": 1}))


def alone(desk, fields, script, wants, steps):
    text = f"""
        game: Alone
        rulesets: [core]
        kinds: {{vehicle: {{{fields}}}}}
        vehicles: {{cart: {{}}}}
        rules: {{all: {{script: "{script}"}}}}
        players: {{driver: {{controls: [cart], wants: "{wants}"}}}}
        steps: "{steps}"
        watch: {{got: "{wants}"}}
    """
    return cupola.load_game(desk.write("alone.yaml", text))


# How well it plays


@pytest.mark.parametrize("tactics", ["", "tactics: {timid: [load], drill: [fire, load]}\n"])
@pytest.mark.parametrize("blues", ["[fire, load]", "random", "best"])
def test_it_plays_nearly_as_well_as_can_be(desk, tactics, blues):
    game = duel(desk, tactics=tactics, **{"blues.plays": blues})
    exactly = cupola.odds(game).watch["won"].chance("true")
    assert sample(game).watch["won"].chance("true") == pytest.approx(exactly, abs=0.03)


def test_it_reads_the_locals_of_the_rules():
    """In Pig, what has been gathered in a turn is only a `let`."""
    game = cupola.load_game(GAMES / "pig-solo.yaml", overrides={"goal": 60})
    (name, exactly), *_ = cupola.odds(game).watch.items()
    assert sample(game, 4_000).watch[name].chance("true") == pytest.approx(exactly.chance("true"), abs=0.04)


def test_it_reads_each_item_of_a_list():
    """The board is one list, and the first player can force a win."""
    game = cupola.load_game(GAMES / "three-in-a-row.yaml")
    assert sample(game, 50).watch["winner"].chance("white") == 1 == cupola.odds(game).watch["winner"].chance("white")


def test_it_sees_a_small_gain_through_the_luck_of_the_dice(desk):
    script = "event turn(n: int):\\n  if choose(cart, [0, 1]) == n % 3 % 2: cart.right += 1\\n  cart.luck += roll d6"
    alone(desk, "right: int = 0, luck: int = 0", script, "cart.right + 20 * cart.luck", "for n in 1..10: turn(n)")
    game = cupola.load_game("alone.yaml", watch=["cart.right"])
    assert sample(game, 200, effort=0.03).watch["cart.right"].mean > 9


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 20, 100])
def test_what_is_taken_off_for_luck_averages_nothing(sides):
    dice = [SimpleNamespace() for _ in range(sides)]
    for face, die in enumerate(dice):
        set_curves(die, face, sides)
    for curve in "linear", "quadratic", "cubic":
        assert sum(getattr(die, curve) for die in dice) == pytest.approx(0, abs=1e-9)


NIGHT = "modify needed(v) by 10 when v.steps < {}\n"


@pytest.mark.parametrize(
    "rule",
    [
        NIGHT.format(2) + "action search(v: vehicle) costs 1 from v.actions: v.steps = min(v.steps + 1, 2)",
        NIGHT.format(1) + "action light(v: vehicle) costs 1 from v.actions: v.lamp = true\n"
        "action search(v: vehicle) costs 1 from v.actions:\n  if v.lamp: v.steps = 1",
    ],
    ids=["twice", "after another"],
)
def test_it_finds_an_action_that_no_tactic_knows(desk, rule):
    assert sample(duel(desk, rule, tactics=DRILL)).watch["won"].chance("true") > 0.7


@pytest.mark.parametrize(
    ("dig", "effort"),
    [
        ("dig(v: vehicle): v.depth += 1", 1),
        ("dig(v: vehicle, way: int in 0..3): v.depth = v.depth + 1 if way == v.depth * v.depth % 7 % 4 else 0", 0.25),
    ],
    ids=["one action", "a combination"],
)
def test_it_finds_a_plan_whose_first_eight_steps_gain_nothing(desk, dig, effort):
    script = f"action beg(v: vehicle): v.coins += 1\\naction rest(v: vehicle): v.depth = 0\\naction {dig}"
    wants = "cart.coins + (30 if cart.depth >= 9 else 0)"
    game = alone(desk, "coins: int = 0, depth: int = 0", script, wants, "repeat 10: act(cart)")
    assert sample(game, 20, effort=effort).watch["got"].mean >= 30


def test_it_copes_with_hundreds_of_options(desk):
    more = "action aim(v: vehicle, angle: int in 1..600) costs 1 from v.actions: v.steps = angle\n"
    told = story(duel(desk, more + "modify needed(v) by 2 when v.steps > 0"))
    assert told.choices[0] == "fire(red, blue)" and not told.failure


@pytest.mark.parametrize("scale", ["* 100000000", "/ 10000000", "+ 100000000"])
def test_wants_may_be_large_or_small(desk, scale):
    assert sample(duel(desk, wants=f"(3 - blue.hull) {scale}")).watch["won"].chance("true") > 0.5


@pytest.mark.parametrize(
    "idle",
    [
        "action wave(v: vehicle): pass",
        "action wave(v: vehicle) costs 1 from v.steps: pass\nafter set_up():\n  for v in every vehicle: v.steps = 9",
        "action wave(v: vehicle): v.lamp = not v.lamp\nforbid scuttle(v) when v.lamp and v.hull == 9 because 'no'",
        "action wave(v: vehicle): v.steps += 1\nforbid scuttle(v) when v.steps < 0 because 'no'",
        "action wave(v: vehicle): v.lamp = roll d6 > 3\nforbid scuttle(v) when v.lamp and v.hull == 9 because 'no'",
    ],
    ids=["nothing", "a cost", "a switch", "a count", "a roll"],
)
def test_it_takes_no_pointless_action(desk, idle):
    times = {
        each.name: each.times
        for each in sample(duel(desk, idle, tactics=DRILL), 500, effort=0.12).activity.players["reds"].actions
    }
    assert times["wave"] <= 10 and times["fire"] > 1_000


def test_it_repeats_a_free_action_that_pays_in_the_end(desk):
    script = "action dig(v: vehicle): v.depth = min(v.depth + 1, 30)"
    game = alone(desk, "depth: int = 0", script, "cart.depth == 5", "take_turn(cart)")
    assert sample(game, 20).watch["got"].chance("true") == 1


def test_it_gets_on_where_nothing_hurries_it(desk):
    script = "action go(v: vehicle, step: int in [-1, 1]): v.far = max(v.far + step, 0)"
    game = alone(desk, "far: int = 0", script, "cart.far", "while cart.far != 6: act(cart)")
    assert story(game).watch == {"got": 6} and sample(game, 20).watch["got"].mean == 6


def test_it_mixes_its_secret_choices(desk):
    text = """
        game: Left or right
        rulesets: [core]
        kinds: {game: {gain: int = 0}}
        vehicles: {red: {}, blue: {}}
        players: {reds: {controls: [red], wants: game.gain}, blues: {controls: [blue]}}
        steps: |
          let way = 0
          let guess = 0
          secretly:
            way = choose(red, [1, 2])
            guess = choose(blue, [1, 2])
          game.gain = 0 if way == guess else way
        watch: {way: way, guess: guess}
    """
    found = sample(game := cupola.load_game(desk.write("g.yaml", text)), 4_000, effort=0.5)
    assert found.watch["way"].chance("1") == pytest.approx(2 / 3, abs=0.06)
    assert found.watch["guess"].chance("1") == pytest.approx(1 / 3, abs=0.06)
    assert found.learnt.own.margin == pytest.approx(2 / 3, abs=0.05)
    assert len({tuple(cupola.run(game, seed, max_states=1, effort=0.5).choices) for seed in range(12)}) > 2


def test_it_does_not_see_the_rolls_to_come(desk):
    stories = [story(duel(desk), dice=[1, 1, face] + [face] * 40) for face in (1, 6)]
    assert stories[0].choices[:5] == stories[1].choices[:5]


# What goes wrong


def test_it_steers_round_a_play_that_fails_and_says_so(desk):
    told = story(duel(desk, "action jam(v: vehicle): v.actions = floor(1 / v.steps)"))
    assert not told.failure and any("could not be finished" in note for note in told.notes)


def test_a_fault_in_every_play_is_reported(desk):
    game = alone(
        desk,
        "far: int = 0",
        "action go(v: vehicle): v.far = 0",
        "cart.far",
        "act(cart); cart.far = floor(1 / cart.far)",
    )
    with pytest.raises(cupola.CupolaError, match="zero"):
        sample(game)


def test_an_endless_game_stops_at_a_limit(desk):
    game = alone(desk, "far: int = 0", "action go(v: vehicle): v.far = 1", "cart.far", "while cart.far < 2: act(cart)")
    for failure in cupola.run(game, 1, max_states=1, effort=0.002).failure, _raised(sample, game, effort=0.002):
        assert failure.diagnostics[0].code == "limit" and "turn limit" in failure.diagnostics[0].fix


def _raised(function, *arguments, **options):
    with pytest.raises(cupola.CupolaError) as raised:
        function(*arguments, **options)
    return raised.value


def test_numbers_that_it_cannot_hold_are_refused(desk):
    game = duel(desk, wants="(1 if blue.hull == 0 else 0) * 1000000000000")
    for failure in story(game).failure, _raised(sample, game):
        assert failure.diagnostics[0].code == "too-many-states" and "tactic" in failure.diagnostics[0].fix


@pytest.mark.parametrize("effort", ["0", "-1", "nan", "1e9"])
def test_an_effort_out_of_range_is_refused(desk, effort):
    duel(desk)
    outcome = desk.cupola(f"simulate duel.yaml --max-states 1 --effort {effort}")
    assert outcome.status == 2 and "effort" in outcome.err


def test_a_game_that_is_far_too_large_is_given_up_early():
    states, game = [], cupola.load_game(GAMES / "open-duel.yaml")
    assert exact_policy(game, 1_000_000, states.append) is None
    assert max(states) < 2 * game.tuning.before_giving_way_to_learning


# One player, wherever it plays


@pytest.mark.parametrize("blues", ["best", "random", "[fire preferring 1, load]"])
def test_a_trial_goes_the_same_way_in_python(desk, blues):
    more = "after load(v): v.steps = roll d6! + roll d66 + pick([1, 2]) + choose(v, [0, 1])"
    game = taught(replace(duel(desk, more, **{"blues.plays": blues}), learning=Learning(0.02)))
    compiled, in_python = (Sampler(replace(game, passes=each)) for each in (ALL_PASSES, ALL_PASSES - {"webassembly"}))
    for trial in range(15):
        ours, theirs = (each.tally(3, range(trial, trial + 1)) for each in (compiled, in_python))
        assert (ours.counts, ours.scores, ours.notes) == (theirs.counts, theirs.scores, theirs.notes)
    assert compiled.compiled.played == 15


def test_the_figures_are_the_same_for_any_number_of_workers(desk, monkeypatch):
    monkeypatch.setattr("cupola.experiments.scheduler.SECONDS_TO_START_WORKERS", 0)
    game, project = duel(desk, **{"blues.plays": "best"}), cupola.Project(cupola.DiskStore("."))
    with ThreadPoolExecutor(2) as threads:
        shared = sample(game, 300, jobs=2, executor=threads, learning_seed=5)
    assert project.simulate(game, 300, 1, 1, 1, EFFORT, 5) == shared
    assert [each.name for each in shared.assumptions] == ["to_hit"]  # scuttling was only thought of


def test_the_module_does_not_hang_on_the_order_of_sets():
    code = "import cupola, zlib; from cupola.learning.practice import assembled as a; "
    code += (
        "binary, blueprint = a(cupola.load_game('armor-duel')); print(zlib.crc32(binary + repr(blueprint).encode()))"
    )
    runs = (
        subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    )
    assert len({int(each.stdout) for each in runs}) == 1


class Learner:
    """A project that counts how often it has had to learn."""

    def __init__(self):
        self.project, self.told = cupola.Project(cupola.DiskStore(".")), []
        self.project.progress = lambda done, total, unit: self.told.append(unit)

    def learns(self, effort=0.05, learning_seed=1, **asked):
        self.told.clear()
        self.result = self.project.simulate(self.project.game("duel.yaml", **asked), 50, 1, 1, 1, effort, learning_seed)
        return any(each.startswith(LEARNING) for each in self.told)


def test_what_is_learnt_is_kept_until_something_that_it_rests_on_changes(desk):
    learner = Learner()
    duel(desk)
    assert learner.learns() and any("so far, the Reds" in each for each in learner.told)
    first = learner.result
    assert not learner.learns() and learner.result == first
    assert not learner.learns(watch=["red.hull", "count(v for v in every vehicle if v.loaded)"])
    assert learner.result.learnt.own == first.learnt.own
    duel(desk, "# a comment")
    assert not learner.learns()
    assert learner.learns(effort=0.06) and learner.learns(learning_seed=2)
    assert learner.learns(overrides={"to_hit": 5}) and learner.learns(overrides={"blue.hull": 2})
    learner.project.learnt.update(dict.fromkeys(learner.project.learnt, b"damaged"))
    assert learner.learns() and learner.result == first


def test_learning_that_is_stopped_carries_on_to_the_same_end(desk):
    whole, stopped = Learner(), Learner()
    duel(desk)
    whole.learns()

    def stop(done, total, unit):
        if "so far" in unit:
            raise KeyboardInterrupt

    listen, stopped.project.progress = stopped.project.progress, stop
    with pytest.raises(KeyboardInterrupt):
        stopped.learns()
    stopped.project.progress = listen
    assert stopped.learns() and len(stopped.told) < len(whole.told) and stopped.result == whole.result
    assert len(stopped.project.learnt) == 1


# The verdict


def test_the_verdict_comes_with_its_doubt(desk):
    duel(desk, tactics="tactics: {timid: [load], drill: [fire, load]}\n")
    command = f"simulate duel.yaml --plays blues=best --trials 1000 {QUICKLY}"
    learnt = desk.cupola(f"{command} --format json").json["learnt"]
    assert learnt["games"] > 1_000 and learnt["low"] <= learnt["margin"] <= learnt["high"] < learnt["low"] + 0.15
    assert learnt["tactics"]["reds"]["timid"] < -0.8 and learnt["tactics"]["blues"]["timid"] > 0.8
    assert learnt["tactics"]["reds"]["drill"] == pytest.approx(learnt["margin"], abs=0.12)
    assert "The Reds score about 0." in desk.cupola(command).out
    assert desk.cupola(f"run duel.yaml --plays blues=best {QUICKLY} --format json").json["learnt"] == {
        "games": learnt["games"]
    }


def test_a_side_that_follows_a_tactic_is_not_replaced(desk):
    duel(desk, tactics=DRILL)
    learnt = desk.cupola(f"simulate duel.yaml --trials 500 {QUICKLY} --format json").json["learnt"]
    assert list(learnt["tactics"]) == ["reds"] and learnt["low"] == learnt["margin"]


def test_a_solved_game_is_not_learnt(desk):
    duel(desk)
    assert "learnt" not in desk.cupola("simulate duel.yaml --trials 50 --format json").json


def test_each_column_of_a_comparison_is_learnt(desk):
    duel(desk, wants="blue.hull == 0")
    out = desk.cupola(f"compare duel.yaml --sweep red.hull=1,3 --trials 1000 {QUICKLY} --jobs 1").out
    assert "With red.hull=1: The Reds win about" in out and "With red.hull=3: The Reds win about" in out
    assert "(luck?)" not in out


@pytest.mark.parametrize(
    ("runs", "may_be_luck"), [((38, 39, 41, 42), False), ((31, 36, 43, 51), True)], ids=["clear", "wide"]
)
def test_a_change_has_to_stand_clear_of_the_spread_between_runs(runs, may_be_luck):
    was = Estimate(Fraction(40), (39.0, 41.0), tuple(map(Fraction, runs)))
    assert Estimate(Fraction(50), (49.0, 51.0), tuple(map(Fraction, (48, 50, 50, 52)))).may_be_luck(was) == may_be_luck


def test_weigh_keeps_the_players_of_the_game_as_it_is(desk):
    duel(desk)
    learner = Learner()
    weighing = learner.project.weigh("duel.yaml", trials=1_000, seed=1, max_states=1, effort=EFFORT)
    shifts = {(each.name, each.change): each.shift for each in weighing.variants}
    assert shifts["fire", "reds"] < -0.5 and shifts["to_hit", "higher"] < -0.1 and len(learner.project.learnt) == 1


def test_advice_plays_the_options_out(desk):
    duel(desk, wants="blue.hull == 0")
    out = desk.cupola(f"play duel.yaml --computer blues --no-save {QUICKLY} --format json", "advise\n").out
    assert out.index("fire(red, blue)", out.index("advice")) < out.index("scuttle(red)", out.index("advice"))


def standings(own, rivals, runs, learners=(0, 1), is_settled=True):
    own, low, high, *runs = (Standing(2 * each - 1, each, 1 - each) for each in (own, *rivals, *runs))
    return Learnt(1, ["reds", "blues"], list(learners), True, False, own, low, high, {}, is_settled, 1, runs)


@pytest.mark.parametrize(
    ("learnt", "doubt"),
    [
        (standings(0.6, (0.55, 0.62), [0.6] * 4), (0.55, 0.62)),
        (standings(0.6, (0.59, 0.61), [0.54, 0.6, 0.6, 0.66]), (0.461, 0.739)),
        (standings(0.98, (0.98, 0.98), [0.92, 0.98, 0.98, 0.98]), (0.895, 1)),
        (standings(0.5, (0.5, 0.51), [0.5] * 4, is_settled=False), (0.436, 0.564)),
        (standings(1, (1, 1), [1] * 4, is_settled=False), (1, 1)),
        (standings(0.6, (0.6, 0.62), [0.1, 0.6, 0.6, 0.6], learners=[0]), (0.6, 0.62)),
        (standings(0.6, (0.6, 0.62), [0.1, 0.5, 0.5, 0.6], learners=[0], is_settled=False), (0.6, 0.7)),
        (standings(0.4, (0.39, 0.4), [0.5] * 4, learners=[1], is_settled=False), (0.3, 0.4)),
        (standings(0.6, (0.59, 0.6), [0.5] * 4, learners=[1], is_settled=False), (0.59, 0.6)),
    ],
)
def test_a_verdict_doubts_runs_that_disagree_though_no_rival_gains(learnt, doubt):
    assert learnt.doubt("wins") == pytest.approx(doubt, abs=0.001)


def test_where_a_battle_may_be_drawn_each_side_has_its_range():
    own, low = Standing(-0.1, 0.35, 0.45), Standing(-0.2, 0.3, 0.5)
    learnt = Learnt(1, ["the Allies", "the Axis"], [0, 1], True, False, own, low, own, {}, True, 1)
    assert verdict(learnt) == (
        "The Allies win about 35%, and the Axis 45%; "
        "better play by one side could make the first 30% to 35%, and the second 45% to 50%."
    )
