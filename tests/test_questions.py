"""A step that stops for a roll: played in memory, saved at each answer, and taken back an answer at a time."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from cupola import Session
from cupola.play.completion import completions
from cupola.play.opening import Terms
from cupola.play.replies import Asked, Failed, Misheard, Played
from cupola.play.save_file import MemorySaver
from cupola.project.project import Project
from cupola.ruleset.schema import load_schema
from cupola.ruleset.store import MemoryStore

DESK = {path.name: path.read_text() for path in (Path(__file__).parent / "fixtures" / "desk").iterdir()}
SAVE = "patrol.save.json"


class Table:
    def __init__(self, *lines):
        self.store = MemoryStore(DESK)
        self.project = Project(self.store)
        self.open("patrol.yaml", typed_dice=True)
        self.type(*lines)

    def open(self, name=SAVE, **terms):
        self.referee = self.project.play(name, MemorySaver(self.store), Terms(seed=1, **terms))
        return self.referee.begin()

    def type(self, *lines):
        return [None, *map(self.referee.answer, lines)][-1]

    def edit(self, old, new):
        assert old in DESK["jeeps.yaml"]
        self.store.write("jeeps.yaml", DESK["jeeps.yaml"].replace(old, new))

    @property
    def saved(self):
        return json.loads(self.store.files[self.store.resolve(SAVE)])

    @property
    def answers(self):
        return [face for each in self.saved["pending"]["answers"] for face in each["dice"]]


def test_a_step_is_saved_at_each_answer_and_leaves_no_trace_of_that_once_whole():
    table = Table("mine jeep", "5")
    Draft7Validator(load_schema("save.schema.json")).validate(table.saved)
    assert table.saved["pending"]["answers"] == [{"to": "d6 for mine", "dice": [5]}]
    assert (table.saved["state"]["jeep"]["armor"], table.saved["history"]) == (3, [])
    assert isinstance(table.open(), Asked)
    assert table.type("4", "bob").step.dice == [5, 4, 2]
    assert "pending" not in table.saved


def test_commands_see_the_state_where_the_question_arose_and_no_other_step_can_start():
    table = Table("mine jeep", "5")
    assert table.type("state jeep").state["jeep"]["armor"] == 2
    assert all(isinstance(table.type(line), Misheard) for line in ("dent jeep", "steps", "7", "1 2", "0"))
    assert table.type("cancel", "jeep.armor").value == 3
    assert "pending" not in table.saved


def test_undo_takes_back_one_answer_and_then_the_step():
    table = Table("dent jeep", "mine jeep", "5", "4")
    assert [each.dice for each in table.type("undo").story.taken_back] == [[4]]
    assert table.answers == [5]
    table.type("undo", "undo")
    assert ("pending" in table.saved, len(table.saved["history"])) == (False, 1)
    table.type("redo", "redo")
    assert table.answers == [5, 4]


def test_redo_takes_up_a_cancelled_step_unless_play_has_gone_another_way():
    table = Table("mine jeep", "5", "4", "cancel", "redo")
    assert table.answers == [5, 4]
    assert isinstance(table.type("undo", "5", "redo"), Failed)
    assert table.answers == [5, 5]


def test_an_answer_that_makes_the_step_fail_does_not_cost_the_earlier_ones():
    table = Table("mine(jeep); jeep.armor = floor(6 / (roll d6 - 1))", "5", "6")
    assert table.type("1").error.dice == [5, 6, 1]
    assert table.type("redo", "2").step.dice == [5, 6, 2]


def test_the_rest_of_a_step_can_be_left_to_the_dice():
    assert Table("mine jeep", "5").type("dice rolled").step.dice[0] == 5


def test_the_answers_of_a_step_stand_whatever_is_edited():
    table = Table("stand(ann); mine(jeep)", "5", "4")
    for old, new in ("  mine:", "  mine:\n    x-note: edited"), ("roll d6", "roll 2d3"), ("costs 1", "costs 9"):
        table.edit(old, new)
        assert table.open().story.taken_back == []
        assert table.answers == [5, 4]


def test_an_interrupted_line_leaves_the_question_open():
    table = Table("mine jeep", "5")
    assert isinstance(table.referee.recover(), Asked)
    assert table.type("6").step.dice == [5, 6]


def test_a_pick_is_completed():
    assert list(completions(Table("mine jeep", "5", "4").referee, "b")[1]) == ["bob"]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["1", "2", "4", "5", "", "undo", "redo", "state", "reload"]), max_size=14))
def test_however_a_step_is_answered_it_ends_as_its_dice_would_have_it(lines):
    table = Table("steps")
    for line in [*lines, *["1"] * 20]:
        reply = table.open(typed_dice=True) if line == "reload" else table.type(line)
        if isinstance(reply, Played):
            break
        if not table.referee.match.question:
            table.type("steps")
    plain = Session(table.referee.game, reply.step.dice)
    plain.play_steps()
    assert (table.referee.board().state, plain.faces) == (plain.state(), reply.step.dice)


def test_a_piped_step_that_is_cut_short_says_what_it_waits_for_and_is_finished_later(desk):
    cut = desk.cupola("play patrol.yaml --typed-dice --format json", "mine jeep\n5\n4\n").json
    assert cut["question"].pop("prompt") == "Jeep, roll d2 for shrapnel"
    assert cut["question"] == {
        "kind": "roll",
        "text": "Roll d2 for casualties",
        "dice": 1,
        "sides": 2,
        "choices": ["ann", "bob"],
    }
    out = desk.cupola(f"play {SAVE} --full", "undo\n6\n").out
    assert out.count("jeep.armor: 3 -> 2") == 1
    assert "Taken back: 4, on d6 for mine\nJeep, roll d6 for mine: 6\n" in out


@pytest.mark.parametrize(("ending", "keys"), [("6", {"dice", "choices", "trace", "notes"}), ("cancel", {"cancelled"})])
def test_a_step_and_its_rolls_are_one_reply_in_json(desk, ending, keys):
    result = desk.cupola("play patrol.yaml --typed-dice --format json", f"mine jeep\n9\n5\n{ending}\n").json
    (reply,) = result["replies"]
    assert (reply.pop("typed"), set(reply)) == ("mine jeep", keys)


def test_an_instead_that_starts_with_a_roll_is_not_said_to_do_nothing(desk):
    script = "instead of dent(v): v.armor -= roll d2"
    desk.write("luck.yaml", f"ruleset: luck\nextends: [./jeeps.yaml]\nrules: {{lucky: {{script: '{script}'}}}}")
    out = desk.cupola("play patrol.yaml --with luck.yaml --typed-dice --full", "dent jeep\n2\n").out
    assert "nothing happens" not in out
    assert out.index("roll d2") < out.index("instead:") < out.index("d2 rolls 2")
