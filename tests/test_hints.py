"""Hints lead somewhere, and a crowd of house rules makes few messages."""

import json
import re
from fractions import Fraction
from random import Random

import pytest

from cupola import MemoryStore, Project
from cupola.diagnostics.wording import nearest, percent

HOUSE = """ruleset: house
extends: [./jeeps.yaml]
enums: {Mood: [calm, wild]}
constants: {luck: 1}
kinds: {vehicle: {mood: Mood = calm}}
tables:
  moods: {takes: {v: vehicle}, key: v.mood, gives: int, rows: {calm: luck, wild: 2}}
rules:
  mine_own:
    script: |
      after dent(v) when can stand(first(v.occupants)): v.armor = moods(v)
"""


def project_of(desk, files):
    return Project(MemoryStore({"jeeps.yaml": (desk.folder / "jeeps.yaml").read_text(), **files}))


def test_a_word_that_is_known_is_not_taken_for_a_slip():
    assert nearest("tank", ["tank", "tanks"]) is None
    assert nearest("Tank", ["Tank", "tank"]) == "tank"
    assert nearest("get in", ["get_in", "get_it"], 0.9) == "get_in"


def test_no_hint_is_the_word_that_was_typed(desk):
    project, random, words = project_of(desk, {}), Random(1), list(re.finditer(r"\w+", HOUSE))
    swaps = [(word, other) for word in words for other in ("Mood", "first", random.choice(words)[0])]
    hinted = 0
    for word, other in swaps:
        project.store.write("house.yaml", HOUSE[: word.start()] + other + HOUSE[word.end() :])
        for found in (each for each in project.check("house.yaml").diagnostics if each.replacement):
            assert found.replacement != found.span.words
            hinted += 1
    assert hinted > 5


def test_an_entity_is_not_offered_in_place_of_itself(desk):
    assert "name its field" in desk.cupola("odds one-hit --set tank=1").text


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("rules: {rN: {script: 'after dent(v): pass'}}", "shared-target"),
        ("rules: {rN: {script: 'instead of dent(v) when v.armor == N: pass'}}", "shared-target"),
        ('rules: {rN: {script: "action aN(): pass\\nbefore any action(): pass"}}', "shared-target"),
        ("change: {tables: {mine: {rows: {3: pass}}}}", "conflict"),
        ("change: {tables: {mine: {key: roll d6}}}", "conflict"),
        ("change: {constants: {moves_per_turn: N}}", "conflict"),
    ],
)
def test_a_hundred_house_rules_on_one_thing_make_one_message(desk, body, code):
    files = {f"h{n}.yaml": f"ruleset: h{n}\nextends: [./jeeps.yaml]\n{body}".replace("N", str(n)) for n in range(100)}
    game = f"game: g\nrulesets: [{', '.join(files)}]"
    [found] = project_of(desk, {"g.yaml": game, **files}).check("g.yaml").diagnostics
    assert found.code == code
    assert len(found.message) < 3000
    assert all(name in found.message for name in files) if code == "conflict" else "100 house rules" in found.summary


@pytest.mark.parametrize(
    ("values", "words"), [("all", "every weapon"), ("every tank", "they are: "), ("tanks.csv", "no roster called")]
)
def test_a_sweep_over_everything_is_told_how_to_say_so(desk, values, words):
    outcome = desk.cupola(f"compare one-hit --sweep 'tank={values}'")
    assert outcome.status == 2 and words in outcome.text


def test_one_in_ten_thousand_is_not_called_less():
    chances = [Fraction(1, 10_000), Fraction(1, 10**400), Fraction(9_999, 10_000), 1 - Fraction(1, 10**400)]
    assert list(map(percent, chances)) == ["0.01%", "<0.01%", "99.99%", ">99.99%"]


@pytest.mark.parametrize(
    ("script", "hint"),
    [
        ("let n = [3 calm]", "`3 * calm`"),
        ("let n = [wild, 2 x calm]", "`2 * calm`"),
        ("if v.mood == very wild: pass", "`very_wild`"),
        ("until v.ablaze: pass", "while not"),
        ("if v.weapons is empty: pass", "`== []`"),
        ("if v.weapons == empty: pass", "`[]`"),
        ("for w in vehicles: pass", "`every vehicle`"),
        ("let m = moods", "`moods(...)`"),
        ("v.mood -= 1", "`v.mood = shift(v.mood, -1)`"),
        ("v.mood = v.mood + 1", "`shift(v.mood, 1)`"),
        ("v.mood = next(v.mood)", "`shift("),
        ("shuffle(v.weapons)", "`draw`"),
        ("n = 1; v.armor = n + n", "`let n = ...`"),
    ],
)
def test_plain_english_makes_one_error_that_says_what_to_write(desk, script, hint):
    house = f"{HOUSE}      event e(v: vehicle):\n        {script}\n"
    assert [hint in each.fix for each in project_of(desk, {"house.yaml": house}).check("house.yaml").errors] == [True]


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("wild: 2", "wild: left arm", "`left_arm`"),
        ("key: v.mood", "key: 'v.armor : 2'", "with `/`"),
        ("key: v.mood", "key: v.armor = 2", "`==`"),
        ("calm: luck", "2-1: luck", "`2:1`"),
        ("after dent(v) when", "modify moods.key by 1 when", "`modify moods.key(...)`"),
        ("rules:", "presets: {truck: jeep}\nrules:", "`{like: jeep}`"),
    ],
)
def test_a_hint_suits_its_place(desk, old, new, hint):
    errors = project_of(desk, {"house.yaml": HOUSE.replace(old, new)}).check("house.yaml").errors
    assert hint in errors[0].fix


def test_assumed_figures_are_counted_and_listed_on_request(desk):
    names = [f"guess_{each}" for each in "abcdef"]
    rules = {"ruleset": "r", "constants": dict.fromkeys(names, 1), "assumed": dict.fromkeys(names, "unknown")}
    desk.write("r.yaml", json.dumps(rules))
    desk.write("g.yaml", f"game: g\nrulesets: [r.yaml]\nwatch: {{n: {' + '.join(names)}}}")
    assert desk.cupola("odds g.yaml").out.endswith("This leans on 6 assumed figures. `--assumed` lists them.\n")
    for command in ("odds", "run"):
        assert desk.cupola(f"{command} g.yaml --assumed").out.count("\n  guess_") == 6
    assert desk.cupola("odds g.yaml --format json").json["assumed"] == names
