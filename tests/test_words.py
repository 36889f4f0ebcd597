"""What `words:` may say, how it is layered, and how it is checked."""

from contextlib import suppress

import pytest

import random_games
from cupola import CupolaError, MemoryStore
from cupola.game.session import Session
from cupola.host.disk import DiskStore
from cupola.project.project import Project
from cupola.runtime.dice import Purpose
from cupola.telling.passages import passages
from cupola.telling.rolls import AskedRoll, asked_roll
from cupola.telling.teller import Teller

BASE = """
    ruleset: carts
    enums: {Load: [hay, wet_sand]}
    constants: {save_on: 5}
    kinds:
      vehicle: {wheel_count: int = 4, load: Load = wet_sand, jolts: int = 0, driver: "occupant?"}
    rules:
      ramming:
        script: |
          action ram(v: vehicle, target: vehicle):
            v.jolts += 1
            if roll d6 > target.wheel_count - 2: lose_wheel(target)
          event lose_wheel(v: vehicle): v.wheel_count -= 1
          event play_round():
            for v in every vehicle: act(v)
"""
WORDS = """
    words:
      wheel_count: {label: wheels, help: "A {save_on} saves one."}
      jolts: {bookkeeping: yes}
      ram:
        order: ram {target}
        told: "{v} rams {target}"
        roll: to strike
        outcome: {a crunch: rolled > target.wheel_count - 2, a graze: rolled <= target.wheel_count - 2}
      lose_wheel: {told: "{v} is down to {v.wheel_count - 1} wheels"}
"""
GAME = """
    game: Race
    rulesets: [./carts.yaml]
    vehicles: {red: {}, old_blue: {}}
    steps: ram(red, old_blue)
"""


@pytest.fixture
def race(desk):
    desk.write("carts.yaml", BASE + WORDS)
    desk.write("race.yaml", GAME)
    return desk


def told(desk, options="--dice 6"):
    outcome = desk.cupola(f"run race.yaml --report {options}")
    assert outcome.status == 0, outcome.text
    return outcome.out.split("\n\n")[1]


def house_rule(desk, body, name="mine"):
    desk.write(f"{name}.yaml", f"ruleset: {name}\nextends: [./carts.yaml]\n{body}\n")


def game_in(desk, name, **given):
    return Project(DiskStore(desk.folder)).game(name, **given)


def test_with_no_words_a_play_is_told_from_its_names(race):
    race.write("carts.yaml", BASE)
    assert told(race) == (
        "The Red: ram, the Old blue. The Red's jolts: up from 0 to 1. Rolls 6 for ram, needing 3+."
        " The Old blue's wheel count: down from 4 to 3."
    )
    assert "ram(red, old_blue)" in race.cupola("run race.yaml --dice 6").out


def test_sentences_take_the_place_of_names_and_changes(race):
    assert told(race) == (
        "The Red rams the Old blue. Rolls 6 to strike, needing 3+: a crunch. The Old blue is down to 3 wheels."
    )
    assert "ram(" not in race.cupola("run race.yaml --dice 6").out
    assert "old_blue.wheel_count: 4 -> 3" in race.cupola("run race.yaml --dice 6 --full").out


def test_words_change_no_result_and_no_trace(race):
    commands = ["run race.yaml --seed 4 --format json", "odds race.yaml --watch old_blue.wheel_count --format json"]
    with_words = [race.cupola(each).json for each in commands]
    race.write("carts.yaml", BASE)
    assert [race.cupola(each).json for each in commands] == with_words


def test_a_three_line_house_rule_reads_well_under_a_bases_sentences(race):
    script = "instead of lose_wheel(v):\n        if roll d6 >= save_on: v.load = hay\n        else: usual()"
    house_rule(race, f"rules:\n  soft_landing:\n    script: |\n      {script}")
    ending = "The Old blue rolls 5 for soft landing, needing 5+. The Old blue's load: now hay."
    assert told(race, "--dice 6,5 --with mine.yaml").endswith(f"a crunch. {ending}")
    ending = "The Old blue rolls 2 for soft landing, needing 5+. The Old blue is down to 3 wheels."
    assert told(race, "--dice 6,2 --with mine.yaml").endswith(f"a crunch. {ending}")


def test_a_house_rule_overrides_key_by_key_and_rivals_do_not_conflict(race):
    house_rule(race, "words: {ram: {roll: to barge}, wheel_count: rims}")
    house_rule(race, "words: {ram: {roll: to shunt}}", "other")
    assert "rams the Old blue. Rolls 6 to barge," in told(race, "--dice 6 --with mine.yaml")
    assert "Rolls 6 to shunt," in told(race, "--dice 6 --with other.yaml --with mine.yaml")
    rulebook = game_in(race, "race.yaml", extra=["mine.yaml"], overrides={"save_on": "6"}).program.rulebook
    wheels, jolts = (rulebook.kinds["vehicle"].fields[name] for name in ("wheel_count", "jolts"))
    assert (rulebook.words.heading(wheels), rulebook.words.help(wheels)) == ("Rims", "A 6 saves one.")
    assert rulebook.words.is_bookkeeping(jolts) and not rulebook.words.is_bookkeeping(wheels)


def test_a_rewritten_rule_is_no_error_and_loses_the_words_that_no_longer_hold(race):
    script = "action ram(me: vehicle, target: vehicle):\n          if roll d6 == 1: target.wheel_count = 0"
    house_rule(race, f"change:\n  rules:\n    ramming:\n      script: |\n        {script}")
    assert race.cupola("check mine.yaml").status == 0
    assert told(race, "--dice 6 --with mine.yaml") == "The Red: ram the Old blue. Rolls 6 to strike."


def test_a_game_names_its_entities_and_copies(race):
    vehicles = "vehicles: {red: {copies: 2}, old_blue: {occupants: {ann: {}}}}"
    race.write("race.yaml", f"game: Race\nrulesets: [./carts.yaml]\n{vehicles}\nsteps: ram(red_2, old_blue)\n"
               "words: {red: Rocket, old_blue: milk float, ann: Lt Hale}")  # fmt: skip
    assert told(race, "--dice 1").startswith("Rocket 2 rams the milk float.")
    game = game_in(race, "race.yaml")
    assert Teller(game).name(game.world.cast.named["ann"][0]) == "Lt Hale"


def test_turns_end_with_how_each_side_stands(race):
    state = '{"{it.wheel_count} wheels": true, limping: it.wheel_count < 4}'
    house_rule(race, f"words: {{play_round: {{turn: yes}}, vehicle: {{state: {state}}}}}")
    players = (
        "players: {reds: {controls: [red], plays: [ram(target=old_blue)]}, blue: {controls: [old_blue], plays: []}}"
    )
    race.write("race.yaml", GAME.replace("ram(red, old_blue)", f"play_round()\n    {players}"))
    out = race.cupola("run race.yaml --dice 6 --with mine.yaml").out
    assert "Turn 1\n  The Red rams" in out
    assert "\n  = Reds: Red (4 wheels).\n  = Blue: Old blue (3 wheels, limping).\n" in out


def test_a_sentence_that_fails_is_left_out_with_a_note(race):
    house_rule(race, 'words: {ram: {told: "{v.driver.vehicle} rams"}}')
    outcome = race.cupola("run race.yaml --dice 1 --with mine.yaml")
    assert outcome.status == 0
    assert "The Red: ram the Old blue. Rolls 1" in outcome.out
    assert "A sentence is left out" in outcome.out and "mine.yaml:3" in outcome.out


def test_a_sentence_cannot_reach_the_terminal(race):
    house_rule(race, 'words: {ram: {told: "{v} \\e[31m rams\\nhard"}}')
    assert told(race, "--dice 1 --with mine.yaml").startswith("The Red \ufffd[31m rams hard.")


def test_a_roll_is_asked_for_with_whose_it_is_and_what_it_needs(desk):
    game = game_in(desk, "two-tanks")
    asked = []

    class Asking:
        def roll(self, count: int, sides: int, purpose: Purpose) -> list[int]:
            asked.append(asked_roll(Teller(game), purpose, session.attempt, session.reached))
            return [5 if len(asked) < 3 else 1]

    session = Session(game, Asking())
    session.play("fire_cannon(sherman.gunner, sherman.main, panzer)")
    assert asked == [
        AskedRoll("the Sherman's gunner", "to hit", "4+"),
        AskedRoll("the Sherman's gunner", "to get through the armor", "3+"),
        AskedRoll("the Sherman's gunner", "for the damage", ""),
    ]


@pytest.mark.parametrize(
    ("words", "code", "says"),
    [
        ("wheel_cuont: wheels", "unknown-name", "did you mean `wheel_count`?"),
        ("ram: {tld: rams}", "unknown-key", "did you mean `told`?"),
        ('ram: {told: "{v} rams {targte}"}', "unknown-name", "did you mean `target`?"),
        ('ram: {told: "{v} rams {target"}', "syntax", "never closed"),
        ("ram: {told: {v} rams}", "needs-quotes", "quote"),
        ("ram: {told: {a crunch: }}", "wrong-shape", "quotes"),
        ('ram: {told: "{roll d6}"}', "impure", "may not roll"),
        ("ram: {outcome: {a crunch: rolled}}", "wrong-type", "a condition"),
        ("ram: {whose: save_on}", "wrong-type", "`actor`"),
        ("ram: {bookkeeping: yes}", "misplaced", "`quiet: yes`"),
        ("ram: {quiet: sometimes}", "wrong-type", "`yes` or `no`"),
        ("lose_wheel: {needs: 4+}", "misplaced", "whose script has the `roll`"),
        ("wheel_count: {order: turn}", "misplaced", "is for an action"),
    ],
)
def test_a_slip_is_one_error_with_a_hint(race, words, code, says):
    house_rule(race, f"words:\n  {words}")
    (found,) = race.cupola("check mine.yaml --format json").json["diagnostics"]
    assert (found["code"], found["line"]) == (code, 4)
    assert says in race.cupola("check mine.yaml").text


@pytest.mark.parametrize("seed", range(24))
def test_any_play_can_be_told_and_leaves_out_no_roll(seed):
    game = Project(MemoryStore(random_games.random_files(seed))).game("game.yaml")
    session = Session(game, seed=seed)
    with suppress(CupolaError):
        session.play_steps()
    text = " ".join(each.text for each in passages(Teller(game), session.attempt, game.state, every_action=True))
    rolls = [each for each in session.attempt if each.probe.kind in ("roll", "pick")]
    assert ("olls " in text) == bool(rolls)
    assert "_" not in text
