"""The guide is short, can be read at a terminal, and the lines in its tables work. test_docs.py runs its examples."""

import re
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parent.parent / "docs/guide.md").read_text(encoding="utf-8")
FARM = re.search(r"(?s)<!-- file: farm.yaml -->\n```yaml\n(.*?)```", GUIDE)[1]


def code_under(heading):
    """What is set as code in each row's last cell."""
    rows = re.search(rf"(?ms)^\| {heading} \|.*?\n\|---.*?\n(.*?)\n\n", GUIDE)[1].splitlines()
    return [re.findall("`(.*?)`", row.split(" | ")[-1]) for row in rows]


def test_it_can_be_read_in_an_evening():
    assert len(GUIDE.split()) <= 10_000


def test_the_command_prints_the_whole_with_files_as_they_are_written(desk):
    out = desk.cupola("guide").out
    assert f"--- farm.yaml ---\n{FARM}" in out and "When you are stuck" in out
    assert "<!--" not in out and "](" not in out and "cupola guide cookbook" in " ".join(out.split())


@pytest.mark.parametrize(
    ("words", "title"),
    [("6", "6. Balance a scenario"), ("Balance a scenario", "6. Balance a scenario"), ("hex-crew", "hex-crew")],
)
def test_it_finds_a_chapter_or_a_page(desk, words, title):
    out = desk.cupola(f"guide {words}").out
    assert out.strip().startswith(title) and "First questions" not in out


def test_words_that_fit_no_one_chapter_are_answered_with_those_that_there_are(desk):
    outcome = desk.cupola("guide game")
    assert outcome.status == 2 and "7. Game night" in outcome.err and "Balance" not in outcome.err
    assert "spreadsheets" in desk.cupola("guide ../README").err


def test_the_house_rules_in_its_table_pass_check(desk):
    for at, code in enumerate(code_under("Your rule says")):
        script = "\n        ".join(code)
        body = code[0] if code[0].startswith("change:") else f"rules:\n  mine:\n    script: |\n      {script}"
        desk.write(f"rules/r{at}.yaml", f"ruleset: r{at}\nextends: [armor-actions]\n{body}\n".encode())
    assert desk.cupola("check rules --strict").out == "Checked 7 rulesets and 0 games: no problems.\n"


def test_the_objectives_and_aims_in_its_tables_pass_check(desk):
    games = [
        FARM.replace("objective: hold_the_area, objective_area: farm", state).replace(
            "areas: {", f"areas: {{{''.join(f'{each}, ' for each in areas)}"
        )
        for state, *areas in code_under("The attackers have to")
    ]
    for (aim,) in code_under("The aim"):
        games.append(FARM.replace("wants: attackers_win()", f'wants: "{aim}"').replace("attackers_win()\n", f"{aim}\n"))
    games.append(FARM.replace("steps: fight_battle()\n", re.search(r"(?s)```yaml\n(steps: .*?)```", GUIDE)[1]))
    for at, text in enumerate(games):
        desk.write(f"games/g{at}.yaml", text.encode())
    assert desk.cupola("check games --strict").out == "Checked 0 rulesets and 8 games: no problems.\n"
