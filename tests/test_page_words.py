"""An error in the workbench speaks of its controls."""

import ast
import json
import re
from pathlib import Path

import pytest

import cupola
from cupola.workbench.page_words import reworded
from test_workbench import Page

FOREIGN = re.compile(r"(?<![\w-])--[a-z]|`cupola |`under|prefer:")


@pytest.mark.parametrize(
    ("game", "question", "control"),
    [
        ("one-hit", {"sweeps": [["tank.hull", "1..2"]], "aim": "lots"}, "“At”"),
        ("one-hit", {"sweeps": [["tank.hull", "1..2"], ["tank.front_armor", "1..2"]], "aim": "50%"}, "And another"),
    ],
)
def test_a_question_that_makes_no_sense(game, question, control):
    told = json.dumps(Page({}, "", game).reply("results.view", question=question)["problems"], ensure_ascii=False)
    assert control in told and not FOREIGN.search(told)


def test_a_field_of_a_house_rule_that_is_off():
    game = "game: G\nrulesets: [armor-actions]\nvehicles: {tank: {weapons: {main: {autoloader: true}}}}"
    (problem,) = Page({"g.yaml": game}, "", "g.yaml").ask("editing.problems")
    assert problem["fix"] == "turn on `autoloader` under Rules, or take this line out"


def messages():
    """Every text in the engine, with `x` for whatever is filled in."""
    for path in Path(cupola.__file__).parent.rglob("*.py"):
        for node in () if path.name == "page_words.py" else ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.JoinedStr):
                yield "".join(each.value if isinstance(each, ast.Constant) else "x" for each in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
                yield node.value


def test_no_message_of_the_engines_reaches_the_page_with_an_option_or_a_key():
    assert [
        each for each in map(reworded, messages()) if re.search("`--[a-z]|`cupola |`under[`:]|`prefer:", each)
    ] == []


def test_a_key_is_spoken_of_where_it_was_typed():
    fix = "write `prefer: [WINNER, LOSER]`"
    assert (reworded(fix), reworded(fix, "prefer: [one]")) == ("", fix)
