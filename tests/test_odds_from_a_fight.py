"""Questions about a save from the middle of a step carry on from there, and never change its past."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest

SAVE = Path("darts.save.json")
DARTS = """
    ruleset: darts
    constants: {needed: 4, prize: 1}
    kinds: {vehicle: {score: int = 0, eye: int = 0, luck: int = 0}}
    tactics: {timid: [lob]}
    rules:
      throwing:
        script: |
          action lob(v: vehicle):
            if roll d6 + v.eye >= needed: v.score += prize
          action hurl(v: vehicle):
            let is_near = roll d6 + v.luck >= needed
            if roll d6 >= 3 and is_near: v.score += 3
"""
GAME = """
    game: Darts
    rulesets: [./rules.yaml]
    vehicles: {van: {}}
    players: {ivy: {controls: [van], wants: van.score}}
    steps: |
      repeat 3: act(ivy)
      expect van.score == 0
    dice: [1, 1, 1]
    choices: [lob(van), lob(van), lob(van)]
    watch: {score: van.score}
"""
HIT, MISS = "steps\nlob\n6\n", "steps\nlob\n3\n"


@pytest.fixture
def desk(desk):
    desk.write("rules.yaml", DARTS)
    desk.write("darts.yaml", GAME)
    desk.write("kind.yaml", "ruleset: kind\nextends: [./rules.yaml]\nchange: {constants: {needed: 3}}\n")
    return desk


def asked(desk, lines, command):
    desk.cupola("play darts.yaml --typed-dice", f"{lines}quit\n")
    before = SAVE.read_bytes()
    found = desk.cupola(f"{command.replace('SAVE', SAVE.name)} --format json").json
    assert SAVE.read_bytes() == before
    return found


def mean(result):
    amounts = {int(score): Fraction(chance) for score, chance in result["watch"]["score"].items()}
    return sum(score * amount for score, amount in amounts.items()) / sum(amounts.values())


# A lob is worth 1/2, and a hurl 1.
@pytest.mark.parametrize(
    ("lines", "options", "worth"),
    [
        ("steps\n", "", "3"),
        (HIT, "", "3"),
        (MISS, "", "2"),
        (HIT, "--plays ivy=timid", "2"),
        (HIT + "lob\n", "", "5/2"),
        (HIT + "hurl\n4\n", "", "4"),
        (HIT + "hurl\n3\n", "", "2"),
        (HIT + "hurl\n4\n", "--plays ivy=timid", "7/2"),
        (HIT, "--with kind.yaml", "11/3"),
        (MISS, "--set prize=4", "4"),
        (MISS + "lob\n", "--set needed=5", "1"),
        (HIT, "--set van.eye=3 --plays ivy=timid", "3"),
        ("hurl van\n4\n", "", "2"),
        ("hurl van\n4\n", "--steps 'lob(van)'", "5/2"),
        (HIT, "--steps 'lob(van)' --set needed=1", "2"),
    ],
)
def test_odds_carry_on_from_the_very_decision_or_roll(desk, lines, options, worth):
    assert mean(asked(desk, lines, f"odds SAVE {options}")) == Fraction(worth)


def test_so_do_the_other_commands(desk):
    lines = HIT + "pass\nhurl\n4\n"
    sampled = asked(desk, lines, "simulate SAVE --trials 3000 --seed 1 --jobs 2")
    assert (set(sampled["watch"]["score"]), abs(mean(sampled) - 3) < 0.15) == ({"1", "4"}, True)
    assert [asked(desk, "", f"run SAVE --dice {face}")["watch"]["score"] for face in (2, 3)] == [1, 4]


def test_columns_carry_on_from_one_past(desk):
    columns = asked(desk, HIT, "compare SAVE --sweep needed=3,4,5 --jobs 2")["columns"]
    assert list(map(mean, columns)) == [Fraction(11, 3), 3, Fraction(7, 3)]


@pytest.mark.parametrize(
    ("lines", "options", "reason"),
    [
        (MISS, "--with kind.yaml", "`van.score` has stayed at 0 in it, and would have gone from 0 to 1"),
        (HIT, "--set prize=2", "`van.score` has gone from 0 to 1"),
        (HIT, "--set van.score=5", "`van.score` has gone from 0 to 1"),
        ("steps\nhurl\n3\n", "--with kind.yaml", "already used `needed`"),
        ("steps\nhurl\n3\n", "--set van.luck=1", "already used `van.luck`"),
        ("steps\nhurl\n3\n", "--rules other.yaml", "half way through"),
        (HIT, "--set ivy.may_not=lob", "ivy could not have chosen lob(van)"),
    ],
)
def test_what_would_change_the_past_is_refused(desk, lines, options, reason):
    desk.write("other.yaml", DARTS.replace("v.luck >=", "1 >="))
    (found,) = asked(desk, lines, f"odds SAVE {options}")["diagnostics"]
    assert (found["code"], reason in found["message"]) == ("bad-save", True)


@pytest.mark.parametrize("edited", [DARTS.replace("needed: 4", "needed: 3"), "ruleset: ["])
def test_after_an_edit_they_are_under_the_rules_that_the_step_began_with(desk, edited):
    asked(desk, MISS, "odds SAVE")
    desk.write("rules.yaml", edited)
    found = desk.cupola(f"odds {SAVE} --format json").json
    assert (mean(found), "under the rules that it began with" in " ".join(found["notes"])) == (2, True)


def test_a_duel_that_0_2_0_saved(desk):
    shutil.copy(Path(__file__).parent / "fixtures" / "saves-0.2.0" / "car-duel-alone-typed.save.json", SAVE)
    found = desk.cupola(f"run {SAVE} --seed 1 --max-states 100 --format json").json
    assert "waiting for a roll of d6 for damage_roll" in found["notes"][0]


def test_a_result_says_when_the_save_hides_a_new_default(desk):
    desk.write("keen.yaml", "ruleset: keen\nextends: [./rules.yaml]\nchange: {kinds: {vehicle: {eye: 2}}}\n")
    question = "odds SAVE --steps 'lob(van)'"
    assert "van.eye is 0 (not 2)" in " ".join(asked(desk, "van.luck = 1\n", f"{question} --with keen.yaml")["notes"])
    for options in ("", "--with keen.yaml --set van.eye=1"):
        assert "hides" not in " ".join(asked(desk, "", f"{question} {options}")["notes"])
    desk.write("rules.yaml", DARTS.replace("eye: int = 0", "eye: int = 1"))
    for command in (question, "play SAVE"):
        assert "van.eye is 0 (not 1)" in " ".join(asked(desk, "", command)["notes"])
