"""Saves: nothing that was played is lost, and nothing else is overwritten."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from cupola import Session, load_game
from cupola.host.folder import open_folder
from cupola.host.saves import DiskSaver
from cupola.play import saves
from cupola.play.match import Match
from cupola.play.save_text import Encoder
from cupola.ruleset.schema import load_schema

STORED = Path(__file__).parent / "fixtures" / "saves"
SAVE = Path("patrol.save.json")


def start(desk, lines="stand ann\nmine jeep\n", flags="--dice 5,4,2"):
    outcome = desk.cupola(f"play patrol.yaml {flags} --format json", lines)
    assert outcome.status == 0, outcome.text
    return outcome.json


def resume(desk, lines="", flags="", save=SAVE):
    return desk.cupola(f"play {save} {flags} --format json", lines).json


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), encoding="utf-8")


def news(result):
    return "\n".join(result["notes"])


def test_resuming_restores_the_state_and_the_history(desk):
    fresh, left = start(desk, "", ""), start(desk)
    resumed = resume(desk)
    assert (resumed["state"], resumed["history"]) == (left["state"], ["stand(ann)", "mine(jeep)"])
    assert "changed" not in news(resumed) and "edited" not in news(resumed)
    assert resume(desk, "undo\nundo\n")["state"] == fresh["state"]
    assert resume(desk)["history"] == []


def test_a_save_fits_its_schema_and_holds_names(desk):
    start(desk, "jeep.broken = [winch]\n", "")
    schema, contents = load_schema("save.schema.json"), json.loads(SAVE.read_bytes())
    Draft7Validator.check_schema(schema)
    Draft7Validator(schema).validate(contents)
    assert (contents["state"]["jeep"]["broken"], contents["state"]["jeep.ann"]["vehicle"]) == (["winch"], "jeep")


def test_every_key_of_the_schema_is_described():
    parts = [load_schema("save.schema.json")]
    for part in parts:
        assert part["description"]
        inner = [*part.get("properties", {}).values(), part.get("items"), part.get("additionalProperties")]
        parts += filter(None, inner)


def test_a_stored_save_opens_whole(desk):
    shutil.copytree(STORED, "old")
    result = resume(desk, "truck.petrol + 1/3\nvan.occupants\n", save="old/format-1.save.json")
    assert result["notes"][1:] == ["Each step is saved to old/format-1.save.json.".replace("/", os.sep)]
    assert [reply["value"] for reply in result["replies"]] == [1, "truck.ann"]
    assert result["state"]["game"] == {"day": 2}
    assert result["state"]["truck"] == {
        "occupants": "truck.zoë",
        "weapons": "",
        "petrol": "2/3",
        "call_sign": "Élan: #1",
        "load": "fuel, mail",
        "priority": "mail",
        "towing": "van",
        "log": "[5, 2]",
    }
    assert result["state"]["truck.ann"] == {"vehicle": "van", "awake": True, "friends": "truck.zoë"}
    undone = resume(desk, "undo\n" * 4, save="old/format-1.save.json")
    assert undone["state"] == desk.cupola("play old/depot.yaml --no-save --format json", "").json["state"]


def test_any_game_survives_a_save_and_can_be_undone_to_its_start():
    game = load_game(STORED / "depot.yaml")
    lines = [
        "drive(truck, 1)", "board(ann, van)", "zoë.vehicle = none", "van.load += [pick([fuel, rations, mail])]",
        "van.towing = truck", "van.petrol -= 1/7", 'van.call_sign = "1/2"', "ann.friends += [zoë, ann]",
        "van.priority = first(van.load)", "game.day = game.day * 1000000000000",
    ]  # fmt: skip

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(lines), max_size=8))
    def survives(script):
        match = Match(game, None, 1)
        plain = Session(game, seed=1)
        for line in script:
            match.start(line, line)
            plain.play(line)
            match = _reopened(match)
            assert (match.session.slots, match.news) == (plain.slots, [])
        while match.save.history:
            match.undo()
        assert match.session.slots == game.state

    survives()


def _reopened(match):
    reopened = Match(match.game, saves.decode("save", Encoder().encode(match.save)), 1)
    reopened.rolled = match.rolled
    return reopened


def test_a_killed_process_loses_no_step_that_was_shown(desk):
    command = [sys.executable, "-m", "cupola", "play", "patrol.yaml", "--typed-dice", "--full"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("stand ann\nmine jeep\n5\n")
        process.stdin.flush()
        next(line for line in process.stdout if "jeep.armor: 3 -> 2" in line)
        process.kill()
    result = resume(desk)
    assert (result["history"], result["state"]["jeep"]["armor"]) == (["stand(ann)"], 3)
    assert resume(desk, "6\n")["dice"] == [5, 6]


def test_a_full_disk_leaves_the_last_save_whole(desk, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    start(desk)
    before, files = SAVE.read_bytes(), set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", full)
    outcome = desk.cupola(f"play {SAVE}", "dent jeep\n")
    assert outcome.status == 1
    assert "not saved to `patrol.save.json`: No space left on device" in outcome.err
    assert "To carry on" not in outcome.out
    assert (SAVE.read_bytes(), set(Path().iterdir())) == (before, files)


def test_steps_that_could_not_be_saved_can_be_saved_elsewhere(desk):
    desk.cupola("play patrol.yaml --save nowhere/game", "stand ann\nsave friday\ndent jeep\n")
    assert resume(desk, save="friday.save.json")["history"] == ["stand(ann)", "dent(jeep)"]


def test_nothing_is_written_until_there_is_something_to_lose(desk):
    start(desk, "state\nodds mine jeep\n", "")
    start(desk, "stand ann\n", "--no-save")
    assert not list(Path().glob("*.json"))


def test_a_new_game_leaves_an_earlier_save_alone_and_says_so(desk):
    start(desk)
    before = SAVE.read_bytes()
    second = start(desk, "dent jeep\n", "")
    assert (second["save"], second["history"], SAVE.read_bytes()) == ("patrol-2.save.json", ["dent(jeep)"], before)
    assert "To carry on with it: cupola play patrol.save.json" in news(second)


def test_naming_this_games_save_carries_on_from_it(desk):
    start(desk, "dent jeep\n", "--save friday")
    assert start(desk, "dent jeep\n", "--save friday")["state"]["jeep"]["armor"] == 1


@pytest.mark.parametrize("name", ["notes.json", "empty.json", "jeeps.yaml", "other.save.json"])
@pytest.mark.parametrize(("flags", "lines"), [("--save {}", "dent jeep\n"), ("", "dent jeep\nsave {}\n")])
def test_no_other_file_is_overwritten(desk, name, flags, lines):
    desk.write("notes.json", '{"dear": "diary"}')
    desk.write("empty.json", "")
    shutil.copy("patrol.yaml", "other.yaml")
    desk.cupola("play other.yaml", "stand ann\n")
    before = Path(name).read_bytes()
    outcome = desk.cupola(f"play patrol.yaml {flags.format(name)}", lines.format(name))
    assert (outcome.status, Path(name).read_bytes()) == (1, before)
    assert name in outcome.err


def test_a_save_that_another_sitting_has_moved_on_is_not_overwritten(desk):
    start(desk)
    stale = open_folder().play(SAVE.name, DiskSaver())
    resume(desk, "dent jeep\n")
    stale.answer("jeep.armor = 9")
    assert "something else has written to it" in str(stale.file.failure)
    assert resume(desk)["history"][-1] == "dent(jeep)"


def _at_the_same_moment(name):
    referees = [open_folder().play(name, DiskSaver()) for _ in range(4)]
    together = Barrier(len(referees))

    def step(number):
        together.wait()
        referees[number].answer(f"jeep.armor = {10 + number}")

    with ThreadPoolExecutor(len(referees)) as pool:
        list(pool.map(step, range(len(referees))))
    return {f"jeep.armor = {10 + at}": each.file.name for at, each in enumerate(referees) if not each.file.failure}


def test_of_plays_that_write_one_save_at_the_same_moment_all_but_one_are_told(desk):
    start(desk)
    files = set(Path().iterdir())
    assert list(_at_the_same_moment(SAVE.name)) == resume(desk)["history"][2:] != []
    assert set(Path().iterdir()) == files


def test_new_games_that_start_at_the_same_moment_each_get_a_save(desk):
    saved = _at_the_same_moment("patrol.yaml")
    assert [resume(desk, save=name)["history"] for name in saved.values()] == [[step] for step in saved]
    assert len(saved) == 4


def test_a_read_only_save_is_not_replaced(desk):
    start(desk)
    SAVE.chmod(0o444)
    before, outcome = SAVE.read_bytes(), desk.cupola(f"play {SAVE}", "dent jeep\n")
    assert (outcome.status, "it is read-only" in outcome.err, SAVE.read_bytes()) == (1, True, before)


def test_a_save_opens_from_another_folder_and_moves_with_its_game(desk, monkeypatch):
    Path("club/saves").mkdir(parents=True)
    for path in Path().glob("*.yaml"):
        shutil.move(path, "club")
    left = desk.cupola("play club/patrol.yaml --with club/sandbags.yaml --save club/saves/a --format json", "stand ann")
    shutil.move("club", "moved")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert resume(desk, save="../moved/saves/a.save.json")["state"] == left.json["state"]


def test_a_game_that_has_moved_can_be_found_again(desk):
    left = start(desk)
    shutil.move("patrol.yaml", "renamed.yaml")
    assert "cupola play GAME --save patrol.save.json" in resume(desk)["diagnostics"][0]["message"]
    assert resume(desk, "save\n", flags=f"--save {SAVE}", save="renamed.yaml")["state"] == left["state"]
    assert resume(desk)["state"] == left["state"]


def test_changed_rules_are_noticed_by_content_and_old_dice_stand(desk):
    left = start(desk)
    Path("jeeps.yaml").write_bytes(Path("jeeps.yaml").read_bytes().replace(b"\n", b"\r\n"))
    assert "changed" not in news(resume(desk))
    edit("jeeps.yaml", "4: shrapnel(v)", "4: pass")
    edit("jeeps.yaml", "armor: int = 3", "armor: int = 9")
    resumed = resume(desk)
    assert "`jeeps` has been edited" in news(resumed)
    assert resumed["state"] == left["state"]


def test_a_seed_does_not_repeat_its_rolls_after_a_resume(desk):
    first = start(desk, "roll 20d6\nundo\n", "--seed 7")["dice"]
    assert resume(desk, "roll 20d6\n", "--seed 7")["dice"] != first


def test_a_house_rule_joins_in_the_middle_and_stays(desk):
    start(desk)
    before = SAVE.read_bytes()
    assert "with the next step" in news(resume(desk, flags="--with sandbags.yaml"))
    assert SAVE.read_bytes() == before
    joined = resume(desk, "save\n", "--with sandbags.yaml")
    assert "`sandbags` is added" in news(joined) and "sandbagged" in news(joined)
    assert (joined["state"]["jeep"]["sandbagged"], joined["state"]["jeep.ann"]["moves"]) == (True, 1)
    assert resume(desk, "mine jeep\n", "--dice 3")["state"]["jeep"]["armor"] == 2
    assert "From here on, under jeeps + sandbags" in desk.cupola(f"play {SAVE}", "history\n").out


def test_a_house_rule_that_the_game_already_breaks(desk):
    start(desk)
    before = SAVE.read_bytes()
    script = 'always(v: vehicle): v.armor > 2 because "thin"'
    desk.write("tough.yaml", f"ruleset: tough\nextends: [./jeeps.yaml]\nrules: {{thick: {{script: '{script}'}}}}")
    assert resume(desk, flags="--with tough.yaml")["diagnostics"][0]["code"] == "broken-always"
    assert SAVE.read_bytes() == before
    edit("patrol.yaml", "./jeeps.yaml", "./tough.yaml")
    mended = resume(desk, "jeep.armor = 3\n")
    assert "an `always` is broken: thin" in news(mended)
    assert mended["diagnostics"] == []


def test_a_field_that_is_gone_is_named_and_kept(desk):
    start(desk, "jeep.sandbagged = false\n", "--with sandbags.yaml")
    assert "no field `sandbagged`: jeep.sandbagged" in news(resume(desk, "dent jeep\n", "--rules jeeps.yaml"))
    back = resume(desk, flags="--with sandbags.yaml")["state"]["jeep"]
    assert (back["sandbagged"], back["armor"]) == (False, 2)


def test_an_entity_that_is_gone_is_named_and_kept(desk):
    start(desk)
    edit("patrol.yaml", "bob:", "cyd:")
    assert "the game has no `jeep.bob`" in news(result := resume(desk, "dent jeep\n"))
    assert "starting as set up: jeep.cyd" in news(result)
    edit("patrol.yaml", "cyd:", "bob:")
    assert resume(desk)["state"]["jeep.bob"]["alive"] is False


def test_a_member_that_is_gone_is_named_and_kept_while_its_set_changes(desk):
    start(desk, "jeep.broken = [radio, winch]\n", "")
    edit("jeeps.yaml", "[wheel, radio, winch]", "[winch, wheel]")
    result = resume(desk, "jeep.broken += [wheel]\n")
    assert "`Part` has no member `radio`: jeep.broken" in news(result)
    assert result["state"]["jeep"]["broken"] == "winch, wheel"
    edit("jeeps.yaml", "[winch, wheel]", "[radio, winch, wheel]")
    assert resume(desk)["state"]["jeep"]["broken"] == "radio, winch, wheel"


def test_a_sound_edit_by_hand_is_noted(desk):
    start(desk)
    edit(SAVE, '"armor": 2', '"armor": 1')
    result = resume(desk)
    assert "edited by hand" in news(result)
    assert result["state"]["jeep"]["armor"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_only_saved_again(desk, encoding):
    left = start(desk)
    SAVE.write_text(SAVE.read_text(), encoding=encoding, newline="\r\n")
    result = resume(desk)
    assert result["state"] == left["state"]
    assert "edited" not in news(result)


@pytest.mark.parametrize(
    ("old", "new", "code", "message"),
    [
        ('"format": 1', '"format": 2', "newer-format", "upgrade Cupola"),
        ('"format": 1', '"format": "x"', "bad-save", "`format`"),
        ('"armor": 2', '"armour": 2', "bad-save", "did you mean `armor`?"),
        ('"armor": 2', '"armor": "two"', "bad-save", "does not fit the rules"),
        ('"armor": 2', '"armor": true', "bad-save", "does not fit the rules"),
        ('"armor": 2', '"armor": 2.5', "bad-save", "does not fit the rules"),
        ('"armor": 2', '"armor": 2, "armor": 3', "bad-save", "given twice"),
        ('"armor": 2', '"armor": two', "bad-save", "JSON is broken"),
        ('"broken": []', '"broken": ["weel"]', "bad-save", "did you mean `wheel`?"),
        ('"vehicle": "jeep"', '"vehicle": "jeep.bob"', "bad-save", "is not a vehicle"),
        ('"with": []', '"whith": []', "bad-save", "did you mean `with`?"),
        ('"with": []', '"with": ["./gone.yaml"]', "bad-save", "`./gone.yaml` is not there"),
        ('"dice": [5, 4, 2]', '"dice": "5"', "bad-save", "history.1.dice"),
    ],
)
def test_a_spoilt_save_is_refused_at_its_line_and_left_alone(desk, old, new, code, message):
    start(desk)
    line = SAVE.read_text().partition(old)[0].count("\n") + 1
    edit(SAVE, old, new)
    before = SAVE.read_bytes()
    (found,) = resume(desk, "dent jeep\n")["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == (code, SAVE.name, line)
    assert message in found["message"]
    assert SAVE.read_bytes() == before


@pytest.mark.parametrize("data", [b"", b'{"save": "Pat', b"\xff\x00\xfe\x80\x80", b"[1]", b'{"save": "x"}'])
def test_what_is_no_save(desk, data):
    desk.write(SAVE.name, data)
    assert [each["code"] for each in resume(desk)["diagnostics"]] == ["bad-save"]


@pytest.mark.parametrize(("text", "cause"), [('{"save": "Pat', "stops short"), ("```\n{}\n```", "JSON is broken")])
def test_a_save_that_is_cut_short_is_told_from_one_that_is_broken(desk, text, cause):
    desk.write(SAVE.name, text)
    assert cause in resume(desk)["diagnostics"][0]["message"]


def test_check_and_test_pass_over_a_save(desk):
    before = [desk.cupola(f"{command} . --format json").json for command in ("check", "test")]
    start(desk)
    assert [desk.cupola(f"{command} . --format json").json for command in ("check", "test")] == before


def test_maps_dice_and_fate_faces_outlast_a_house_rule_that_adds_a_member(desk):
    desk.write(
        "base.yaml",
        """
        ruleset: base
        enums: {Face: [nose, tail]}
        kinds: {vehicle: {armor: map of Face to int = 4, gun: dice = d6}}
        """,
    )
    desk.write("roofs.yaml", "ruleset: roofs\nextends: [./base.yaml]\nenums: {Face: [roof]}\n")
    desk.write("fight.yaml", "game: Fight\nrulesets: [./base.yaml, ./roofs.yaml]\nvehicles: {a: {}}\n")
    typed = "a.armor[roof] += roll 2dF + roll d%\n- 0\n00\na.gun = (2d4!kh1 + d(66)) * -2\n"
    assert desk.cupola("play fight.yaml --typed-dice", typed).status == 0
    edit("fight.yaml", ", ./roofs.yaml", "")
    assert resume(desk, "a.armor[tail] = 1\n", save="fight.save.json")["state"]["a"]["armor"] == "{nose: 4, tail: 1}"
    edit("fight.yaml", "./base.yaml", "./roofs.yaml")
    state = resume(desk, save="fight.save.json")["state"]["a"]
    assert (state["armor"], state["gun"]) == ("{nose: 4, tail: 1, roof: 103}", "0 - 2d4!kh1 * 2 - d(66) * 2")
    saved = json.loads(Path("fight.save.json").read_text(encoding="utf-8"))
    assert saved["history"][0]["dice"] == [-1, 0, 100] and Draft7Validator(load_schema("save.schema.json")).is_valid(
        saved
    )
