"""What qualifies a CSV's figures goes to standard error, and leaves the CSV itself clean."""

import csv

import pytest

GAME = """
game: Ford
constants: {depth: 3}
players: {me: {controls: [lorry], may_not: [rev], plays: random}}
vehicles: {lorry: {}}
rules: {r: {script: 'action rev(v: vehicle): pass'}}
steps: |
  act(lorry)
  let n = roll d6
watch: {across: n > depth}
given: n > 1
"""


@pytest.mark.parametrize(
    "command",
    [
        "odds --format csv",
        "odds --format csv-summary",
        "simulate --trials 40 --format csv",
        "compare --sweep depth=2,3 --format csv",
        "compare --sweep depth=2,3 --trials 40 --format csv-summary",
        "weigh --format csv",
        "weigh --trials 40 --format csv",
    ],
)
def test_each_command_gives_its_notes(desk, command):
    desk.write("ford.yaml", GAME)
    outcome = desk.cupola(f"{command} ford.yaml")
    assert len({len(row) for row in csv.reader(outcome.out.splitlines())}) == 1
    assert "Moves left aside by me: rev." in outcome.err and "`n > 1` are counted" in outcome.err
    assert ("40 trials" in outcome.err and "seed" in outcome.err) == ("--trials" in command)


def test_the_aim_and_assumed_figures_are_told(desk):
    assert "nearest to 3.00" in desk.cupola("compare one-hit --sweep tank.hull=1,2 --aim 3 --format csv").err
    assert "an assumed figure" in desk.cupola("odds one-hit --format csv").err


def test_plain_exact_odds_have_nothing_to_add(desk):
    assert desk.cupola("odds -e 2d6 --format csv").err == ""
