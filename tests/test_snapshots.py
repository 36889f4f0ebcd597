"""A step finishes under the rules that it began with, whatever becomes of the files, and opening never writes."""

import json
import os
import shutil
from pathlib import Path

import pytest

from cupola.play import saves, sides
from cupola.play.save_text import Encoder
from cupola.runtime.dice import SeededDice

RELEASED = Path(__file__).parent / "fixtures" / "saves-0.2.0"
STOOD = json.loads((RELEASED / "as-they-stood.json").read_bytes())
SAVE = Path("range.save.json")
ARCHERY = """
    ruleset: archery
    constants: {needed: 5}
    kinds: {vehicle: {marks: int = 0, eye: int = 0}}
    rosters: [carts.csv]
    rules:
      loosing:
        script: |
          action loose(v: vehicle):
            if roll d6 + v.eye >= needed: v.marks += 1
"""
RANGE = """
    game: The range
    rulesets: [./club.yaml]
    vehicles: {cart: {like: hay_cart}}
    players: {ivy: {controls: [cart], wants: cart.marks}}
    steps: |
      repeat 3: act(ivy)
    watch: {marks: cart.marks}
"""


@pytest.fixture
def desk(desk):
    desk.write("archery.yaml", ARCHERY)
    desk.write("carts.csv", "Name,Eye\nHay cart,0\n")
    desk.write("club.yaml", "ruleset: club\nextends: [./archery.yaml]\n")
    desk.write("range.yaml", RANGE)
    return desk


def play(desk, lines="", game=SAVE):
    return desk.cupola(f"play {game} --typed-dice --format json", lines).json


def miss_then_hit(desk):
    return play(desk, "steps\nloose\n4\nloose\n5\nquit\n", "range.yaml")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def easier():
    edit("archery.yaml", "needed: 5", "needed: 4")


EDITS = {
    "a constant": easier,
    "the dice": lambda: edit("archery.yaml", "d6", "2d4"),
    "a field's name": lambda: edit("archery.yaml", "eye", "sight"),
    "a spreadsheet": lambda: edit("carts.csv", ",0", ",2"),
    "the steps": lambda: edit("range.yaml", "repeat 3", "repeat 1"),
    "the cast": lambda: [edit("range.yaml", *each) for each in (("ivy", "joe"), ("{cart:", "{van: {}, cart:"))],
    "a slip": lambda: edit("archery.yaml", "v.marks", "v.mrks"),
    "broken YAML": lambda: edit("range.yaml", "vehicles: {", "vehicles: {{["),
    "a ruleset gone": lambda: Path("archery.yaml").unlink(),
    "all gone": lambda: [path.unlink() for path in Path().iterdir() if path != SAVE],
}


@pytest.mark.parametrize("name", EDITS)
def test_a_fight_opens_where_it_stood_after_any_edit(desk, name):
    left, before = miss_then_hit(desk), SAVE.read_bytes()
    EDITS[name]()
    opened = play(desk, "state\nquit\n")
    assert (opened["so_far"], opened["question"], SAVE.read_bytes()) == (left["so_far"], left["question"], before)
    assert "will finish under the rules that it began with" in " ".join(opened["notes"])
    play(desk, "loose\nquit\n")
    ended = play(desk, "4\n")
    assert (ended["result"]["watch"], ended["diagnostics"]) == ({"marks": 1}, [])


def test_the_next_step_is_under_the_new_rules_and_undo_goes_back_to_the_old(desk):
    miss_then_hit(desk)
    easier()
    assert play(desk, "pass\nloose cart\n4\n")["watch"] == {"marks": 2}
    back = play(desk, "undo\nundo\nloose\n4\n")
    assert (back["history"], back["watch"]) == (["steps"], {"marks": 1})


def test_a_cancelled_step_starts_again_under_the_new_rules(desk):
    miss_then_hit(desk)
    easier()
    assert play(desk, "cancel\nredo\npass\n")["watch"] == {"marks": 1}
    assert play(desk, "undo\ncancel\nsteps\nloose\n4\nloose\n4\npass\n")["watch"] == {"marks": 2}
    assert len(json.loads(SAVE.read_bytes())["snapshots"]) == 1


def test_a_house_rule_that_joins_waits_for_the_next_step(desk):
    miss_then_hit(desk)
    before = SAVE.read_bytes()
    desk.write("kind.yaml", "ruleset: kind\nextends: [./archery.yaml]\nchange: {constants: {needed: 2}}\n")
    assert play(desk, game=f"{SAVE} --with kind.yaml")["so_far"]["state"]["cart"]["marks"] == 1
    assert SAVE.read_bytes() == before
    assert play(desk, "loose\n2\nloose cart\n2\n", f"{SAVE} --with kind.yaml")["watch"] == {"marks": 2}


def test_a_save_moves_with_its_copy_and_names_no_folder_of_this_computer(desk, monkeypatch):
    Path("saves").mkdir()
    miss_then_hit(desk)
    play(desk, "save saves/copy\n")
    assert desk.folder.name not in Path("saves/copy.save.json").read_text(encoding="utf-8")
    Path("far/away").mkdir(parents=True)
    shutil.move("saves/copy.save.json", "far/away")
    monkeypatch.chdir("far")
    assert play(desk, "loose\n4\n", "away/copy.save.json")["watch"] == {"marks": 1}


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_that_now_leads_elsewhere(desk):
    shutil.move("archery.yaml", "first.yaml")
    Path("archery.yaml").symlink_to("first.yaml")
    miss_then_hit(desk)
    Path("archery.yaml").unlink()
    desk.write("archery.yaml", ARCHERY.replace("needed: 5", "needed: 4"))
    assert play(desk, "loose\n4\n")["watch"] == {"marks": 1}


def test_a_damaged_copy_is_refused_and_left_alone(desk):
    miss_then_hit(desk)
    easier()
    (pack,) = json.loads(SAVE.read_bytes())["packs"].values()
    edit(SAVE, pack, pack[:40])
    before = SAVE.read_bytes()
    assert [each["code"] for each in play(desk, "pass\n")["diagnostics"]] == ["bad-save"]
    assert SAVE.read_bytes() == before


def test_a_path_in_the_copy_that_no_file_can_have(desk):
    miss_then_hit(desk)
    easier()
    edit(SAVE, '      "game": "./range.yaml"', '      "game": "a\\u0000b"')
    assert [each["code"] for each in play(desk)["diagnostics"]] == ["unreadable-file"]


def test_a_fight_that_was_given_up_does_not_start_by_being_opened(desk):
    desk.cupola("play car-duel --computer gang --typed-dice --save range", "cancel\nsave\n")
    before = SAVE.read_bytes()
    assert desk.cupola(f"play {SAVE} --format json", "").json["question"] is None
    assert SAVE.read_bytes() == before


def test_an_export_is_under_the_files_as_they_are_now(desk):
    miss_then_hit(desk)
    easier()
    play(desk, "export next\nquit\n")
    found = desk.cupola("odds next.yaml --steps 'loose(cart)' --format json").json
    assert found["watch"] == {"marks": {"1": "1/2", "2": "1/2"}}


@pytest.mark.parametrize("name", STOOD)
def test_a_duel_that_0_2_0_saved_opens_where_it_stood(desk, monkeypatch, name):
    path = Path(shutil.copy(RELEASED / name, name))
    monkeypatch.delattr(sides.Sides, "decide")
    monkeypatch.delattr(SeededDice, "roll")
    opened = desk.cupola(f"play {name} --format json", "quit\n").json
    now = {
        f"{entity}.{field}": value for entity, own in opened["so_far"]["state"].items() for field, value in own.items()
    }
    assert STOOD[name]["question"].items() <= opened["question"].items()
    assert STOOD[name]["changed"].items() <= now.items()
    assert (opened["diagnostics"], path.read_bytes()) == ([], (RELEASED / name).read_bytes())
    assert "kept no copy" not in " ".join(opened["notes"])


@pytest.mark.parametrize("game", ["armor-duel", "hex-duel", "car-duel"])
def test_such_a_duel_is_played_to_its_end_and_can_be_undone(desk, game):
    shutil.copy(RELEASED / f"{game}-alone-seeded.save.json", SAVE)
    ended = desk.cupola(f"play {SAVE} --seed 1 --format json", "1\n" * 80).json
    assert (ended["history"], ended["question"]) == (["steps"], None)
    assert desk.cupola(f"play {SAVE} --format json", "undo\n").json["question"]["kind"] == "decision"


def as_0_2_0_wrote_it(desk):
    miss_then_hit(desk)
    contents = json.loads(SAVE.read_bytes())
    del contents["snapshots"], contents["packs"], contents["pending"]["snapshot"]
    SAVE.write_bytes(Encoder().encode(saves.decode("", json.dumps(contents).encode()).save))


def test_an_old_save_of_ones_own_rules_gains_its_copy_with_the_next_answer(desk):
    as_0_2_0_wrote_it(desk)
    play(desk, "loose\nquit\n")
    easier()
    assert play(desk, "4\n")["watch"] == {"marks": 1}


def test_an_old_save_whose_own_rules_were_edited_says_so_and_is_not_written(desk):
    as_0_2_0_wrote_it(desk)
    before = SAVE.read_bytes()
    edit("range.yaml", "repeat 3", "repeat 2")
    assert "kept no copy of your own files" in " ".join(play(desk, "quit\n")["notes"])
    assert SAVE.read_bytes() == before
