"""What a sample asks of the computer, and how large a battle it can play."""

import json
import signal
import subprocess
import sys

import pytest

import cupola
from cupola.sampling.trials import PythonTrials

# Each play is a minute's work in one call of the module, with few operations.
ENDLESS = """
    game: Endless
    rulesets: [./jeeps.yaml]
    steps: |
      let one = [1..40000, 1..40000]
      let other = [1..40000, 1..40000]
      let same = 0
      repeat 400000: same += 1 if one == other else 0
    watch: {same: same}
"""
RARE = """
    ruleset: rare
    extends: [./jeeps.yaml]
    rules:
      seldom: {script: "after dent(v) when v.armor == 0 and v.ablaze == false: v.broken += [radio]"}
      never: {script: "forbid stand(o) when o.moves > 5 because 'too fresh'"}
      lifted: {script: "forbid stand(o) when o.alive because 'no'"}
      lifting: {script: "allow stand(o) despite lifted"}
"""
JEEP = """
    game: A jeep
    rulesets: [./jeeps.yaml]
    vehicles: {jeep: {occupants: {ann: {}}}}
    steps: |
      stand(ann)
      mine(jeep)
      if can stand(ann): fail "she stands already"
    watch: {armor: jeep.armor}
"""


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


def battle(a_side, steps="fight_battle()"):
    sides = {side: [f"{side}{number}" for number in range(a_side)] for side in ("ally", "foe")}
    tanks = ["medium_tank", "light_tank"]
    game = {
        "game": "A battle",
        "rulesets": ["armor-battle"],
        "state": {"battle_turns_left": 6},
        "vehicles": {name: {"like": tanks[at % 2]} for names in sides.values() for at, name in enumerate(names)},
        "players": {f"{side}_side": {"controls": names, "plays": "stock"} for side, names in sides.items()},
        "steps": steps,
        "watch": {"won": "battle_won_by(ally0)"},
    }
    return cupola.Project(cupola.MemoryStore({"game.yaml": json.dumps(game)})).game("game.yaml")


@pytest.fixture
def without_python(monkeypatch):
    monkeypatch.setattr(PythonTrials, "play", lambda *_: pytest.fail("a trial was left to Python"))


def test_twenty_a_side_play_through_with_operations_to_spare(without_python):
    game = battle(20)
    game.world.operations //= 3
    assert sum(cupola.simulate(game, 40, seed=1, jobs=1).watch["won"].amounts.values()) == 40


def test_a_single_play_of_twenty_a_side_has_the_same_limit():
    steps = "repeat 1100000: pass\ntake_turn(ally0)"
    assert not cupola.run(battle(20, steps), seed=1).failure
    assert cupola.run(battle(2, steps), seed=1).failure.code == "limit"


def test_a_rule_that_takes_no_part_in_a_sample_is_found_without_python(desk, without_python):
    desk.write("rare.yaml", RARE)
    desk.write("game.yaml", JEEP)
    notes = desk.cupola("compare game.yaml --with rare.yaml --trials 20000 --seed 1 --jobs 1").text
    assert [name for name in ("seldom", "never", "lifted", "lifting") if f"`{name}`" in notes] == ["never"]


def test_only_a_sample_imports_wasmtime():
    code = (
        "import sys; from cupola.cli import cupola; cupola({}, standalone_mode=False); print('wasmtime' in sys.modules)"
    )
    commands = {"check armor-skirmish": "False", "odds one-hit": "False", "simulate one-hit": "True"}
    assert {each: python(code.format(each.split())).split()[-1] for each in commands} == commands


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this")
def test_a_sample_needs_little_address_space():
    code = """if True:
        import resource, cupola, cupola.sampling.trials
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        del cupola.sampling.trials.PythonTrials.play
        print(cupola.simulate(cupola.load_game("one-hit"), 1000, 1, jobs=1).trials)
    """
    assert python(code) == "1000\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_is_heard_in_the_middle_of_a_play(desk):
    desk.write("game.yaml", ENDLESS)
    code = f"""if True:
        import signal, threading, cupola
        from cupola.backend.wasm.runner import Runner

        def play(*arguments, usual=Runner.play):
            threading.Timer(0.1, signal.pthread_kill, [threading.main_thread().ident, {signal.SIGINT:d}]).start()
            return usual(*arguments)

        Runner.play = play
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            cupola.simulate(cupola.load_game("game.yaml"), 1, 1, jobs=1)
        except KeyboardInterrupt:
            print("still playing:", any(each.daemon for each in threading.enumerate()))
    """
    assert python(code) == "still playing: True\n"
