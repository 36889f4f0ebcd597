from pathlib import Path

import pytest

CLAUSES = """
ruleset: drill
kinds:
  game: {ready: bool = false, bold: bool = false}
rules:
  base:
    script: |
      value pace() = 1
      action go(): pass
  hooks:
    script: |
      modify pace() by 1 when game.ready
      before go() when game.ready: pass
      after go() when game.ready: pass
      instead of go() when game.ready: pass
  halt:
    script: forbid go() when game.ready because "halt"
  daring:
    script: allow go() when game.bold despite halt
examples:
  one:
    state: {ready: READY, bold: READY}
    steps: go(); expect pace() > 0
"""


def coverage(desk, paths):
    return desk.cupola(f"test {paths} --coverage --format json").json["coverage"]


def table_of(desk, rows, reached):
    cells = ", ".join(f"{row}: 0" for row in range(1, rows + 1))
    desk.write(
        "t.yaml",
        f"""
        ruleset: t
        tables:
          t: {{takes: {{n: int}}, key: n, gives: int, rows: {{{cells}}}}}
        examples:
          some:
            steps: expect sum(t(n) for n in 1..{reached}) == 0
        """,
    )


def test_it_lists_the_rows_clauses_and_rules_that_were_missed(desk):
    outcome = desk.cupola("test jeeps.yaml --coverage")
    assert outcome.status == 0
    assert "  jeeps.yaml:26:7: row 4 of the table `mine`\n" in outcome.out
    assert "  jeeps.yaml:52:7: `forbid stand` in the rule `standing_up`\n" in outcome.out
    assert outcome.out.splitlines()[-3:] == [
        "Not reached at all: casualties, standing_up, the_fallen.",
        "Coverage: 27.2% (3 of 11 clauses and rows)",
        "1 passed, 0 failed",
    ]


@pytest.mark.parametrize(("ready", "missed"), [("true", []), ("false", [11, 12, 13, 14, 16, 18])])
def test_a_hook_is_reached_only_when_it_applies(desk, ready, missed):
    desk.write("drill.yaml", CLAUSES.replace("READY", ready))
    assert [part["line"] for part in coverage(desk, "drill.yaml")["missed"]] == missed


def test_a_house_rule_answers_only_for_what_it_wrote_and_games_count_towards_it(desk):
    desk.write(
        "g.yaml",
        "game: g\nrulesets: [./sandbags.yaml]\nvehicles: {jeep: {}}\nsteps: mine(jeep); expect jeep.armor >= 0",
    )
    found = coverage(desk, "sandbags.yaml g.yaml")
    assert (found["total"], found["percent"]) == (3, 100)


def test_an_example_that_fails_reaches_nothing(desk):
    desk.write("jeeps.yaml", Path("jeeps.yaml").read_text().replace("armor == 1", "armor == 9"))
    assert coverage(desk, "jeeps.yaml")["percent"] == 0


@pytest.mark.parametrize(
    ("rows", "reached", "least", "status"),
    [(3, 2, "66.6", 0), (3, 2, "66.7", 1), (125, 41, "32.8", 0), (4, 3, "75%", 0), (4, 4, "100", 0), (4, 3, "100", 1)],
)
def test_fail_under_is_exact(desk, rows, reached, least, status):
    table_of(desk, rows, reached)
    outcome = desk.cupola(f"test t.yaml --fail-under {least} --format json")
    assert (outcome.status, [each["code"] for each in outcome.json["diagnostics"]]) == (
        status,
        ["low-coverage"] * status,
    )


def test_a_shortfall_is_the_last_word(desk):
    table_of(desk, 3, 2)
    last = desk.cupola("test t.yaml --fail-under 90").out.splitlines()[-2]
    assert last == "error[low-coverage]: coverage is 66.6%, under the 90% asked for"


@pytest.mark.parametrize("least", ["nan", "-1", "101", "most"])
def test_fail_under_takes_a_percentage(desk, least):
    assert desk.cupola(f"test jeeps.yaml --fail-under {least}").status == 2


def test_fail_under_does_not_pass_for_want_of_a_ruleset(desk):
    desk.write("g.yaml", "game: g\nrulesets: [./jeeps.yaml]\nsteps: expect moves_per_turn == 2")
    assert desk.cupola("test g.yaml").status == 0
    outcome = desk.cupola("test g.yaml --fail-under 50")
    assert (outcome.status, "no ruleset here" in outcome.out) == (1, True)


def test_a_house_rule_that_only_changes_a_number_has_nothing_to_miss(desk):
    desk.write(
        "quick.yaml",
        """
        ruleset: quick
        extends: [./jeeps.yaml]
        change: {constants: {moves_per_turn: 3}}
        examples: {three: {steps: expect moves_per_turn == 3}}
        """,
    )
    outcome = desk.cupola("test quick.yaml --fail-under 100")
    assert (outcome.status, "nothing to measure" in outcome.out) == (0, True)
