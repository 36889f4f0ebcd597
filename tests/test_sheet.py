from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cupola.report.pages.rendering import markdown


def sheet(desk, names):
    outcome = desk.cupola(f"sheet {names} --format json")
    assert outcome.status == 0, outcome.text
    return outcome.json


def house_rule(desk, body):
    desk.write("house.yaml", f"ruleset: house\nextends: [./jeeps.yaml]\n{body}\n")
    return sheet(desk, "house.yaml")


def changes(found):
    return {each["what"]: (each["was"], each["now"]) for each in found["differences"]}


def chances(table):
    return {row["key"]: row["chance"] for row in table["rows"]}


def roles(found):
    return {group["heading"]: [action["id"] for action in group["actions"]] for group in found["actions"]}


def test_it_opens_with_what_differs(desk):
    assert changes(sheet(desk, "sandbags.yaml")) == {
        "Rule: last plate": ("", "The last point of armor holds on a 6."),
        "Table: mine, row 3": ("Dent", "No effect"),
        "Table: mine, row 6": (
            "The vehicle is ablaze",
            "If the vehicle is not sandbagged or d6 is at least 4, the vehicle is ablaze",
        ),
        "Moves per turn": ("2", "3"),
        "Vehicle: sandbagged": ("", "no, by default"),
    }
    headings = [line for line in desk.cupola("sheet sandbags.yaml").out.splitlines() if line.startswith("## ")]
    assert headings[:4] == ["## What differs from the base game", "## Actions", "## Tables", "## Rules"]
    assert "What differs" not in desk.cupola("sheet jeeps.yaml").out


@pytest.mark.parametrize(
    ("body", "what", "was", "now"),
    [
        ("remove: [the_fallen]", "Rule: the fallen", "The dead do nothing.", ""),
        ("change: {kinds: {vehicle: {armor: 5}}}", "Vehicle: armor", "3, by default", "5, by default"),
        ("enums: {Part: [axle]}", "Part: axle", "", "in the game"),
        (
            "change: {tables: {mine: {rows: {1-2: 'v.armor -= 1'}}}}",
            "Table: mine, row 2",
            "Dent",
            "Take 1 from the vehicle’s armor",
        ),
        ("change: {tables: {mine: {rows: {7+: pass}}}}", "Table: mine, row 7 or more", "", "No effect"),
        (
            """change: {rules: {the_fallen: {text: The dead do nothing., script: 'forbid stand(o) because "no"'}}}""",
            "Rule: the fallen",
            "“Stand” is not allowed if the occupant is not alive.",
            "“Stand” is not allowed.",
        ),
    ],
)
def test_each_kind_of_change_has_its_was_and_now(desk, body, what, was, now):
    assert changes(house_rule(desk, body))[what] == (was, now)


def test_a_removed_rule_is_not_among_those_in_force(desk):
    found = house_rule(desk, "remove: [the_fallen]")
    assert "the_fallen" not in [rule["id"] for rule in found["rules"]]
    assert found["actions"][0]["actions"][0]["limits"] == ["the occupant is already standing"]


def test_a_rule_whose_text_a_house_rule_outdates_says_so(desk):
    rule = "{text: A gunner costs 5000., script: value price() = gunner_cost}"
    desk.write("dear.yaml", f"{{ruleset: dear, constants: {{gunner_cost: 5000}}, rules: {{gunners: {rule}}}}}")
    desk.write("cheap.yaml", "{ruleset: cheap, extends: [./dear.yaml], change: {constants: {gunner_cost: 7}}}")
    rules = {rule["id"]: rule for rule in sheet(desk, "cheap.yaml")["rules"]}
    assert rules["gunners"]["amended"] == ["Gunner cost is now 7, not 5000."]


def test_a_game_of_ones_own_on_the_shared_names_is_a_base(desk):
    desk.write("own.yaml", "{ruleset: own, extends: [core], rules: {r: {script: 'action wait(): pass'}}}")
    found = sheet(desk, "own.yaml lucky-escape")
    assert found["base"] == "own"
    assert list(changes(found)) == ["Rule: lucky escape", "Lucky escape roll"]


def test_a_game_stands_for_its_rules(desk):
    assert sheet(desk, "patrol.yaml")["rules"] == sheet(desk, "jeeps.yaml")["rules"]
    for names in ("patrol.yaml --with sandbags.yaml", "patrol.yaml sandbags.yaml", "patrol.yaml --rules sandbags.yaml"):
        assert sheet(desk, names)["differences"] == sheet(desk, "sandbags.yaml")["differences"]


def test_carved_rows_are_in_order_with_their_chances(desk):
    (table,) = sheet(desk, "sandbags.yaml")["tables"]
    assert list(chances(table).items()) == [(str(face), "1/6") for face in range(1, 7)]
    assert table["rows"][4]["cells"] == ["Dent, then roll again"]
    assert [row["key"] for row in table["rows"] if row["house_rule"]] == ["3", "6"]


def test_row_chances_match_counting_every_roll(desk):
    rows = "{natural 7: pass, <=4: pass, '5-8, 11': pass, else: pass}"
    table = house_rule(desk, f"tables: {{t: {{key: roll 2d6, rows: {rows}}}}}")["tables"][1]
    totals = [sum(faces) for faces in product(range(1, 7), repeat=2)]
    held = {"Natural 7": {7}, "4 or less": {2, 3, 4}, "5–8, 11": {5, 6, 8, 11}, "Any other": {9, 10, 12}}
    assert chances(table) == {key: str(Fraction(sum(t in each for t in totals), 36)) for key, each in held.items()}


@pytest.mark.parametrize(
    ("key", "script", "heading", "low"),
    [
        ("roll d6", "", "Chance", "1/2"),
        ("roll d6 + v.armor", "", "Chance, unmodified", "1/2"),
        ("roll d6", "modify t.key(v) by -1 when v.ablaze", "Chance, unmodified", "1/2"),
        ("roll d6", "instead of t.key(v): return max(usual(), usual())", "Chance", "1/4"),
        ("roll d6", "instead of t.key(v): return roll d(v.armor)", "", ""),
        ("roll (v.armor)d6", "", "", ""),
        ("v.armor", "", "", ""),
    ],
)
def test_a_chance_is_that_of_the_roll_in_force_or_is_absent(desk, key, script, heading, low):
    table = f"tables: {{t: {{takes: {{v: vehicle}}, key: {key}, rows: {{<=3: pass, 4+: pass}}}}}}"
    found = house_rule(desk, table + f"\nrules: {{r: {{script: '{script}'}}}}" * bool(script))["tables"][1]
    assert (found["chance_heading"], found["rows"][0]["chance"]) == (heading, low)


def test_a_table_lists_its_modifiers_and_prefers_labels(desk):
    found = house_rule(
        desk,
        "change: {tables: {mine: {rows: {<=1: {label: A dud, script: pass}}}}}\n"
        "rules: {smoke: {script: modify mine.key(v) by -1 when v.ablaze and v.armor > 1}}",
    )["tables"][0]
    assert found["rows"][0]["cells"] == ["A dud"]
    assert found["modifiers"] == [
        "−1 if the vehicle is ablaze and the vehicle’s armor is more than 1 (house rule “Smoke”)"
    ]


SHIP = """
    ruleset: ship
    enums: {Job: [cook, pilot, mate], Mood: [calm, cross]}
    kinds:
      occupant: {job: Job, mood: Mood = calm, tired: bool = false, age: int}
    rules:
      duties:
        script: |
          value rank(o: occupant) -> int:
            if o.job == cook: return 0
            return 1
          value steers(who: occupant) = who.job in [pilot, mate] and not who.tired
          action sulk(o: occupant): o.mood = cross
          action act(o: occupant, other: occupant): pass
          forbid sulk(o) when o.mood == cross because "already"
          forbid act(o, other) when CONDITION because "no"
          ALLOW
    """


@pytest.mark.parametrize(
    ("condition", "allow", "heading"),
    [
        ("o.job != cook", "", "Cook"),
        ("not steers(o)", "", "Any occupant except cook"),
        ("rank(o) > 0 or o.tired", "", "Cook"),
        ("o.job != cook", "allow act(o) when o.job == mate despite duties", "Any occupant except pilot"),
        ("o.job != cook", "allow act(o) when o.tired despite duties", "Cook"),
        ("o.job != cook and o.tired", "", None),
        ("other.job != cook", "", None),
        ("rank(o) < o.age", "", None),
    ],
)
def test_roles_come_from_the_forbids(desk, condition, allow, heading):
    desk.write("ship.yaml", SHIP.replace("CONDITION", condition).replace("ALLOW", allow))
    groups = roles(sheet(desk, "ship.yaml"))
    assert groups == (
        {"Any occupant": ["sulk"], heading: ["act"]} if heading else {"Any occupant": ["act"], "Calm": ["sulk"]}
    )


def test_a_stack_of_house_rules_reaches_roles_costs_and_limits(desk):
    found = sheet(desk, "medic commander-takes-over")
    assert roles(found)["Medic"] == ["treat"]
    (gunner,) = (group for group in found["actions"] if group["heading"] == "Gunner")
    (fire,) = gunner["actions"]
    assert fire["cost"] == "1 action and 1 ammunition"
    assert any("Taking over" in each for each in fire["cost_modifiers"])
    assert any("Taking over" in each for each in fire["limits"])
    assert [each["name"] for each in gunner["exceptions"]] == ["Taking over"]


def test_the_extension_picks_the_format(desk):
    assert desk.cupola("sheet jeeps.yaml -o a.HTML").out == ""
    assert (desk.folder / "a.HTML").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    desk.cupola("sheet jeeps.yaml -o a.md")
    assert (desk.folder / "a.md").read_text(encoding="utf-8").startswith(desk.cupola("sheet jeeps.yaml").out)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("jeeps.yaml -o jeeps.yaml", 2, "ends in .html"),
        ("sandbags.yaml -o link.md", 1, "is not marked as a Markdown sheet"),
        ("jeeps.yaml -o nowhere/a.html", 1, "no folder"),
        ("jeeps.yml", 1, "did you mean `jeeps.yaml`"),
        ("sandbags.yaml --quick --differences", 2, "--quick or --differences"),
        ("patrol.yaml one-hit", 2, "one game"),
        ("jeeps.yaml --with sandbags.yaml", 2, "for a game"),
    ],
)
def test_slips_are_refused_and_lose_nothing(desk, arguments, status, words):
    rules = desk.folder / "jeeps.yaml"
    (desk.folder / "link.md").hardlink_to(rules)
    before = rules.read_bytes()
    outcome = desk.cupola(f"sheet {arguments}")
    assert (outcome.status, rules.read_bytes()) == (status, before)
    assert words in outcome.err


def test_broken_rules_give_diagnostics_and_leave_the_old_sheet(desk):
    desk.write("bad.yaml", "{ruleset: bad, rules: {r: {script: 'value x() = y'}}}")
    old = desk.write("a.html", "old")
    outcome = desk.cupola("sheet bad.yaml -o a.html --format json")
    assert (outcome.status, outcome.json["diagnostics"][0]["code"], old.read_text()) == (1, "unknown-name", "old")


PIECES = [*"\\`*_[]()<>|$&~#!-+=.:1a ", "<b>", "&amp;", "1. ", "---", "![a](b)", "http://a.b"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(str.strip).filter(bool))
def test_any_text_stays_text_in_markdown(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for pattern in ("{}", "- {}", "### {}", "| {} |\n|---|"):
        (inline,) = (each for each in parser.parse(pattern.format(markdown(text))) if each.type == "inline")
        parts = [{"text": "{}", "code_inline": "`{}`"}[each.type].format(each.content) for each in inline.children]
        assert "".join(parts) == text


def test_markdown_escapes_a_designers_text(desk):
    desk.write("odd.yaml", "{ruleset: odd, title: '<i>', rules: {r: {text: '$5 or $6 | <script>', cite: '[a](b)'}}}")
    out = desk.cupola("sheet odd.yaml").out
    assert all(each in out for each in (r"# \<i\>", r"\$5 or \$6 \| \<script\>", r"\[a\](b)"))


def test_an_included_file_stands_for_its_ruleset(desk):
    desk.write("split/ruleset.yaml", "{ruleset: split, include: [part.yaml]}")
    desk.write("split/part.yaml", "rules:\n  one:\n    text: One.\n    script: value one() = 1\n")
    assert sheet(desk, "split/part.yaml") == sheet(desk, "split")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("v.armor = max(v.armor - 2, 0)", "Take 2 from the vehicle’s armor, down to 0"),
        ("for o in every occupant: o.moves = 0", "For each occupant: the occupant’s moves becomes 0"),
        ("if any(o.alive for o in v.occupants): dent(v)", "If one of the vehicle’s occupants is alive, dent"),
        ("if any(o.moves > 1 for o in v.occupants): dent(v)", None),
        ("let n = roll d6; v.armor -= n", None),
        ("while v.armor > 0: dent(v)", None),
        ("; ".join(["v.armor -= 1"] * 9), None),
    ],
)
def test_a_script_is_put_into_plain_words_or_left_out(desk, script, words):
    found = house_rule(desk, f"change: {{tables: {{mine: {{rows: {{1: '{script}'}}}}}}}}")
    assert found["tables"][0]["rows"][0]["cells"] == [words or "Not put into words"]


def test_a_change_between_two_long_scripts_is_still_listed(desk):
    table = "tables: {t: {key: 1, rows: {1: 'while roll d6 > N: pass'}}}"
    rule = "rules: {r: {text: Grind., script: 'event grind(): let n = N'}}"
    desk.write("old.yaml", f"{{ruleset: old, {table}, {rule}}}".replace("N", "1"))
    change = f"{table.replace('key: 1, ', '')}, {rule}".replace("N", "2")
    desk.write("new.yaml", f"{{ruleset: new, extends: [./old.yaml], change: {{{change}}}}}")
    assert changes(sheet(desk, "new.yaml")) == {
        "Rule: r": ("Grind.", "Changed in its script"),
        "Table: t, row 1": ("Not put into words", "Changed in its script"),
    }


def test_a_quick_sheet_keeps_what_players_look_up(desk):
    rule = """{r: {script: "event rest():\\n  for o in every occupant: o.moves = moves_per_turn"}}"""
    row = """{1: 'say "lose {v.armor} plates"'}"""
    change = f"{{tables: {{mine: {{rows: {row}}}}}}}"
    desk.write("house.yaml", f"ruleset: house\nextends: [./sandbags.yaml]\nrules: {rule}\nchange: {change}")
    whole, quick = (desk.cupola(f"sheet house.yaml {option}").out for option in ("", "--quick"))
    for words in ("already standing", "Vehicle: sandbagged", "armor\\]", "Chance"):
        assert words in whole and words not in quick
    for words in (
        "| Moves per turn | 2 | 3 |",
        "| **Stand** | 1 move |",
        "### Mine",
        "## Rules",
        "Moves for each occupant | 3",
    ):
        assert words in quick


def test_a_quick_sheet_of_a_game_has_its_cards(desk):
    assert sheet(desk, "jeeps.yaml --quick")["cards"] == []
    out = desk.cupola("sheet patrol.yaml --quick").out
    assert "armor ☐☐☐; ablaze ☐" in out and "| **Bob** |  | not alive ☐; moves ☐☐; standing ☒ |" in out


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_a_quick_sheet_replaces_an_earlier_one(desk, name):
    assert [desk.cupola(f"sheet patrol.yaml --quick -o {name}").status for _ in range(2)] == [0, 0]


def test_a_quick_sheet_only_names_a_table_that_changes_much(desk):
    house_rule(desk, "change: {tables: {mine: {rows: {2-6: pass}}}}")
    assert changes(sheet(desk, "house.yaml --quick")) == {"Table: mine": ("The base game’s", "Changed: see the table.")}


def test_a_table_that_prints_its_constants_needs_no_correction(desk):
    assert [
        each["entry"]["amended"] for each in sheet(desk, "car-book-table")["tables"] if each["entry"]["amended"]
    ] == []


def test_a_tactic_is_a_numbered_list_in_words(desk):
    desk.write("h.yaml", "ruleset: h\nextends: [./jeeps.yaml]\ntactics: {look_out: [stand when o.moves > 1, stand]}")
    assert "\n1. Stand, if the occupant’s moves is more than 1\n2. Stand\n" in desk.cupola("sheet h.yaml").out
    assert "Tactics" not in desk.cupola("sheet h.yaml --quick").out


@pytest.mark.parametrize(("game", "paid_as"), [("armor-duel", "Drive slow"), ("car-duel", "Drive")])
def test_a_maneuver_has_the_role_and_the_cost_of_the_action_that_it_takes(desk, game, paid_as):
    listed = {
        action["name"]: (group["heading"], action["cost"])
        for group in sheet(desk, f"{game} --quick")["actions"]
        for action in group["actions"]
    }
    assert listed["Work round the flank"] == (listed[paid_as][0], f"1 action for each {paid_as}")


def test_an_action_that_calls_another_is_for_those_who_may_take_that(desk):
    script = "action dash(o: occupant) costs 1 from o.actions: drive_slow(o)"
    desk.write("dash.yaml", f"ruleset: dash\nextends: [armor-actions]\nrules: {{dash: {{script: '{script}'}}}}")
    group = next(each for each in sheet(desk, "dash.yaml")["actions"] if each["actions"][-1]["id"] == "dash")
    assert group["actions"][0]["id"] == "drive_slow"
    assert group["actions"][-1]["cost"] == "1 action, and 1 action for each Drive slow"
