"""Changes made in place: what is asked first, what is refused, and that each can be taken back."""

import pytest

from test_workbench import EXAMPLES, SANDBAGS, Page

HATCHES = (EXAMPLES / "escape-hatches.yaml").read_text()


def asked(page, id, is_on=True, answers=()):
    found = page.ask("rulebook.switch", id=id, is_on=is_on, answers=answers)
    return found["question"], found["choices"]


def switched_on(page):
    return {each["id"] for each in page.ask("rulebook.rules")["switches"] if each["is_on"]}


def move(page, rolls, result=0):
    cells = page.cells("damage_type")
    slot = cells["new_row"] | {"keys": [*cells["new_row"]["keys"], rolls]}
    return {"slot": slot, "value": cells["results"][result]["value"]}


def test_a_switch_that_cannot_be_on_with_another_offers_to_turn_that_off():
    page = Page()
    page.alter("switch", id="no-lucky-escapes", is_on=True)
    question, choices = asked(page, "two-dice-damage")
    assert question.startswith("“Damage on two dice” cannot be on together with “Every penetration does damage”")
    assert choices == ["Turn off “Every penetration does damage”"]
    page.alter("switch", id="two-dice-damage", is_on=True, answers=choices)
    assert switched_on(page) == {"two-dice-damage"}


def test_a_switch_at_odds_with_the_scenario_is_refused_in_the_words_on_the_switches():
    page = Page({"mine.yaml": SANDBAGS, "g.yaml": "game: G\nrulesets: [no-lucky-escapes]"}, game="g.yaml")
    (problem,) = page.reply("rulebook.switch", id="two-dice-damage", is_on=True)["problems"]
    assert "“Damage on two dice”" in problem["summary"] and "no-lucky" not in problem["summary"]
    assert "comes with the scenario" in problem["fix"] and not problem["notes"]


@pytest.mark.parametrize(
    ("first", "ranking"), [("Wet stowage", "wet_stowage, jumping_clear"), ("Jump clear", "jumping_clear, wet_stowage")]
)
def test_two_switches_that_step_in_at_one_event_are_ranked_by_asking(first, ranking):
    page = Page()
    page.alter("switch", id="jump-clear", is_on=True)
    assert sorted(asked(page, "wet-stowage")[1]) == ["“Jump clear” first", "“Wet stowage” first"]
    page.alter("switch", id="wet-stowage", is_on=True, answers=[f"“{first}” first"])
    assert f"prefer: [{ranking}]" in page.files["mine.yaml"]
    assert page.gists()["knocked out"][1] != "13.50%"
    page.alter("switch", id="jump-clear", is_on=False)
    page.alter("switch", id="wet-stowage", is_on=False)
    assert page.files["mine.yaml"] == SANDBAGS


@pytest.mark.parametrize("is_on", [True, False])
def test_an_edited_row_never_moves_to_another_table_unasked(is_on):
    page = Page()
    page.alter("switch", id="two-dice-damage", is_on=not is_on)
    page.alter("fill", **move(page, "6"))
    question, choices = asked(page, "two-dice-damage", is_on)
    assert "row 6 of Damage type" in question and choices == ["Drop my change", "Keep my change"]
    kept = Page(dict(page.files))
    for each, answer in zip((page, kept), choices, strict=True):
        each.alter("switch", id="two-dice-damage", is_on=is_on, answers=[answer])
    assert "change:" in kept.files["mine.yaml"] and "change:" not in page.files["mine.yaml"]


def test_a_switch_asks_only_about_the_changes_that_it_meets():
    page = Page()
    page.alter("fill", **move(page, "6"))
    page.alter("switch", id="no-lucky-escapes", is_on=True)
    page.fill(page.figure("Actions per turn"), "5")
    assert "yours would win" in asked(page, "two-actions")[0]
    page.alter("switch", id="wet-stowage", is_on=True)
    page.fill(page.figure("Wet stowage save"), "2")
    assert asked(page, "wet-stowage", False)[1] == ["Drop my change"]


def test_an_add_on_that_a_figure_brought_in_goes_with_the_last_such_figure():
    page = Page(game="armor-duel")
    figures = [each for each in page.ask("rulebook.rules")["figures"] if each["slot"]["needs"] == "armor-battle"][:2]
    for each in figures:
        page.fill(each, f"{each['value']} + 0")
    page.fill(page.figure(figures[0]["label"]), None)
    assert "armor-battle" in page.files["mine.yaml"]
    page.fill(page.figure(figures[1]["label"]), figures[1]["value"])
    assert page.files["mine.yaml"] == SANDBAGS


def test_an_add_on_that_the_designer_listed_stays():
    text = SANDBAGS.replace("[armor-actions]", "[armor-actions, armor-battle]")
    page = Page({"mine.yaml": text}, game="armor-duel")
    page.fill(page.figure("Actions per turn"), "2")
    page.fill(page.figure("Actions per turn"), None)
    assert page.files["mine.yaml"] == text


def field(page, ask, id, name, part=0):
    settings = page.ask(f"rulebook.{ask}", id=id)[part]["settings"]
    return next(each for each in settings if each["slot"]["keys"][-1] == name)


def test_a_change_to_the_scenario_is_told_and_can_be_put_back():
    page = Page({"mine.yaml": HATCHES}, game="hex-bail-out")
    assert not field(page, "piece", "sherman", "to_kill")["is_own"]
    page.fill(field(page, "piece", "sherman", "to_kill"), "9")
    page.fill(field(page, "piece", "sherman", "cs"), "9")
    assert "is 9, not 7" in page.ask("results.view", question={})["findings"][-1]
    assert field(page, "piece", "sherman", "to_kill")["was"] == "7"
    crew = next(each for each in page.ask("rulebook.piece", id="sherman")[1]["settings"] if each["value"] == "false")
    page.fill(crew, "true")
    page.fill(field(page, "piece", "sherman", crew["slot"]["keys"][-1], part=1), "false")
    page.fill(field(page, "piece", "sherman", "to_kill"), None)
    page.fill(field(page, "piece", "sherman", "cs"), None)
    assert (page.files, page.game) == ({"mine.yaml": HATCHES}, "hex-bail-out")


def test_a_preset_says_where_the_scenario_overrides_it():
    page = Page({"mine.yaml": HATCHES}, game="hex-bail-out")
    assert "Sherman has 7" in field(page, "preset", "m4", "to_kill")["caveat"]
    assert not field(page, "preset", "m4", "cs")["caveat"]
    assert "has 10" in field(Page(), "preset", "medium_tank", "ammo", part=-2)["caveat"]


@pytest.mark.parametrize("rolls", ["7", "5-7", "0", "8+"])
def test_rolls_that_the_die_cannot_give_are_refused(rolls):
    page = Page()
    assert "its rolls are 1-6" in page.reply("rulebook.fill", **move(page, rolls))["problems"][0]["summary"]


def test_rolls_are_moved_out_of_the_designers_own_rows_too():
    page = Page()
    for rolls, result, rows in [("5-6", 0, "1 2 3 4 5-6"), ("6", 1, "1 2 3 4 5 6"), ("4+", 2, "1 2 3 4+")]:
        page.alter("fill", **move(page, rolls, result))
        table = next(it for it in page.ask("rulebook.rules")["tables"] if it["printed"]["entry"]["id"] == "damage_type")
        assert len(table["printed"]["rows"]) == len(rows.split())


def test_a_finished_answer_is_not_worked_out_again_after_another():
    page, sweep = Page(), {"sweeps": [["sandbag_save", "2..4"]]}
    first = page.ask("results.view", question=sweep)
    page.gists()
    page.bench.project.compare = None
    assert page.ask("results.view", question=sweep) == first


CHICKEN = """
    game: Chicken
    kinds: {vehicle: {speed: int = 1}}
    vehicles: {coupe: {}, van: {}}
    steps: coupe.speed += roll d6; van.speed += roll d6
    watch: {winner: coupe if coupe.speed > van.speed else van, pace: van.speed}
"""


def test_weigh_and_aim_follow_the_watch_that_is_picked():
    page = Page({"g.yaml": CHICKEN}, house="", game="g.yaml")
    assert page.ask("results.measures", watch=[]) == ["winner is coupe", "winner is van", "pace"]
    weighed = page.ask("results.view", question={"sort": "weigh", "followed": "pace"})
    assert "pace" in weighed["findings"][0]
    aimed = page.ask("results.view", question={"sweeps": [["coupe.speed", "1..4"]], "aim": "58%"})
    assert "= 2 brings the chance of `winner is coupe`" in aimed["findings"][0]
    even = page.ask("results.view", question={"sweeps": [["coupe.speed", "0..2"]], "aim": "coupe=van"})
    assert "coupe" in even["findings"][0] and "van" in even["findings"][0]
    grid = {"sweeps": [["coupe.speed", "1..2"], ["van.speed", "1..2"]], "aim": "50%"}
    assert "vary only one thing" in page.reply("results.view", question=grid)["problems"][0]["summary"]


def test_the_editor_sees_a_scenario_with_the_house_rule():
    game = "game: G\nrulesets: [armor-actions]\nvehicles: {t: {like: tiger}}\nsteps: expect t.hull > sandbag_save\n"
    roster = {"mine.yaml": f"{SANDBAGS}rosters: [tanks.csv]\n", "tanks.csv": "Name,Like,Hull\nTiger,Medium tank,7\n"}
    page = Page({**roster, "g.yaml": game, "other.yaml": game, "idle.yaml": "ruleset: idle"}, game="g.yaml")
    assert page.ask("editing.problems") == []
    at = {"file": "g.yaml", "line": 4, "column": 29}
    assert "sandbag_save" in [each["text"] for each in page.ask("editing.complete", **at)["items"]]
    assert page.ask("editing.definition", **at)["file"] == "mine.yaml"
    examples = {name: page.ask("editing.examples", file=name) for name in ("g.yaml", "mine.yaml", "idle.yaml")}
    assert [[(it["name"], it["problems"]) for it in each] for each in examples.values()] == [
        [("G", [])],
        [("a six smothers the fire", [])],
        [],
    ]
    assert page.ask("editing.survey")["unused_rulesets"] == ["idle.yaml"]


def test_a_renamed_file_is_still_found_by_all_that_name_it():
    game = "game: G\nrulesets: [./mine.yaml]  # ours\nvehicles: {t: {like: tiger, under: {./mine.yaml: {hull: 6}}}}\n"
    roster = {"mine.yaml": f"{SANDBAGS}rosters: [tanks.csv]\n", "tanks.csv": "Name,Like,Hull\nTiger,Medium tank,7\n"}
    page = Page({**roster, "g.yaml": game}, game="g.yaml")
    save = page.table("begin", computer=[])["save"]
    page.table("play", save=save, line="t.hull -= 1")
    for file, name in {"tanks.csv": "club tanks.csv", "mine.yaml": "ours.yml", "g.yaml": "friday.yaml"}.items():
        page.alter("rename", file=file, name=name)
    assert (page.house, page.game, page.ask("editing.problems")) == ("ours.yml", "friday.yaml", [])
    assert page.files["friday.yaml"] == game.replace("mine.yaml", "ours.yml")
    assert len(page.table("play", save=save)["history"]) == 1
    assert page.reply("rulebook.rename", file="ours.yml", name="away/ours.yml")["problems"]
    assert "`.csv`" in page.reply("rulebook.rename", file="club tanks.csv", name="a.yaml")["problems"][0]["summary"]


@pytest.mark.parametrize("slip", ["extends: [armor-action]", "extends: [armor-actions"])
def test_a_dropped_file_with_a_slip_in_its_bases_leaves_the_scenario_alone(slip):
    page = Page({"mine.yaml": SANDBAGS, "new.yaml": f"ruleset: new\n{slip}", "g.yaml": "game: G\nrulesets: [armour]"})
    assert page.ask("editing.choose", names=["new.yaml"]) == {"house": "new.yaml", "game": "one-hit"}
    assert page.ask("editing.choose", names=["g.yaml"]) == {"house": "mine.yaml", "game": "g.yaml"}
