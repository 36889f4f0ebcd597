import html
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cupola.report.pages.charts import lines
from cupola.results.statistics import Estimate

COMPARE = "compare patrol.yaml jeeps.yaml sandbags.yaml"


def report(desk, command):
    outcome = desk.cupola(f"{command} -o report.html")
    assert outcome.status == 0, outcome.text
    return (desk.folder / "report.html").read_text(encoding="utf-8")


def charts(page):
    """The texts of each chart, which is well-formed XML."""
    figures = re.findall(r"<figure.*?</figure>", page.replace("<br>", "<br/>"), re.S)
    return [[text.strip() for text in ElementTree.fromstring(each).itertext() if text.strip()] for each in figures]


def rows(page):
    found = (re.findall(r"<t[hd]\b[^>]*>([^<]*)", row) for row in re.findall(r"<tr>(.*?)</tr>", page, re.S))
    return [list(map(html.unescape, row)) for row in found]


def command_in(page):
    return html.unescape(re.search(r"<pre>cupola (.*)</pre>", page)[1])


def game(desk, steps, watch):
    desk.write(
        "g.yaml", f"game: G\nrulesets: [./jeeps.yaml]\nvehicles: {{jeep: {{}}}}\nsteps: {steps}\nwatch:\n  w: {watch}\n"
    )


def test_each_watch_has_a_chart_and_a_table(desk):
    game(desk, "jeep.armor = max(roll d4, 3)", "jeep.armor")
    page = report(desk, "odds g.yaml")
    assert charts(page)[0][:4] == ["3", "75%", "4", "25%"]
    assert re.findall(r'<rect class="c0".* width="(.*?)%"', page) == ["93.75", "31.25"]  # the axis ends at 80%
    assert ["4", "25.00%", "1/4", "25.00%"] in rows(page)


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("roll d5 == 1", "20% of the time, about 1 in 5"),
        ("roll d36 > 1", "97.22% of the time, about 35 in 36"),
        ("roll d100 <= 66", "66% of the time, about 2 in 3"),
        ("false", "0% of the time"),
        ("roll 30d6 > 30", ">99.99% of the time"),
    ],
)
def test_a_yes_or_no_watch_is_one_bar_in_words(desk, test, words):
    game(desk, f"jeep.ablaze = {test}", "jeep.ablaze")
    page = report(desk, "odds g.yaml")
    assert charts(page) == [["Yes", words]] and page.count('<rect class="c0"') == 1


@given(st.lists(st.fractions(-(10**15), 10**15), min_size=1, max_size=5), st.data())
def test_every_mark_and_tick_is_within_its_chart(xs, data):
    means = [Estimate(data.draw(st.fractions(-(10**15), 10**15))) for _ in xs]
    chart = lines("", "x", xs, [("mean", means)], is_chance=False)
    places = [*chart.places, *(mark.at for mark in chart.series[0][1]), *(at for at, _ in chart.ticks + chart.labels)]
    assert all(0 <= each <= 100 for each in places)
    assert chart.places == sorted(chart.places) and 2 <= len(chart.ticks) <= 7 and 1 <= len(chart.labels) <= 11


def test_a_sweep_over_words_is_drawn_as_bars(desk):
    game(desk, "jeep.armor = -2 if jeep.ablaze else 1", "jeep.armor")
    (texts,) = charts(report(desk, "compare g.yaml --sweep jeep.ablaze=false,true"))
    assert texts[:5] == ["The mean, by jeep.ablaze", "false", "1.00", "true", "-2.00"]


def test_a_comparison_shows_the_change_and_the_rules_behind_it(desk):
    desk.write("dry.yaml", "{ruleset: dry, extends: [./jeeps.yaml], change: {tables: {mine: {rows: {6: pass}}}}}")
    game(desk, "mine(jeep)", "jeep.ablaze")
    page = report(desk, "compare g.yaml jeeps.yaml dry.yaml")
    assert ["Outcome", "jeeps", "+ dry", "Change"] in rows(page)
    assert ["yes", "20.00%", "0.00%", "−20.00"] in rows(page)
    assert ["Table: mine, row 6", "The vehicle is ablaze", "No effect"] in rows(page)
    assert "w: 20.00% becomes 0.00% with dry" in page


def test_a_sweep_is_drawn_across_its_values(desk):
    game(desk, "dent(jeep)", "jeep.armor")
    page = report(desk, "compare g.yaml --sweep jeep.armor=2,4,8")
    assert {"jeep.armor", "2", "4", "8"} <= set(charts(page)[0])
    assert ["8", "0.00%", "0.00%", "100.00%", "7.00", "7", "0.00"] in rows(page)


def test_a_swept_constant_is_not_listed_as_a_house_rule(desk):
    page = report(desk, "compare patrol.yaml sandbags.yaml --sweep moves_per_turn=5,6")
    assert "Rule: last plate" in page and "Moves per turn" not in page


def test_a_sample_shows_its_intervals(desk):
    command = "simulate patrol.yaml --trials 400 --seed 3"
    low, high = desk.cupola(f"{command} --format json").json["intervals"]["ablaze"]["true"]
    assert f"{low * 100:.2f}–{high:.2%}" in report(desk, command)


@pytest.mark.parametrize(
    "command",
    [
        "odds patrol.yaml --with sandbags.yaml --fractions",
        "simulate patrol.yaml --trials 50",
        f"{COMPARE} --trials 50 --sweep jeep.armor=1..2",
        "compare patrol.yaml --sweep jeep.armor=1,2 --sweep moves_per_turn=1,2 --given ann.alive --watch -jeep.armor",
        "compare patrol.yaml --sweep jeep.armor=1,2 --aim 10% --steps 'mine(jeep)' --fractions",
        "odds -e 2d6 -e '-d4'",
        "weigh patrol.yaml --with sandbags.yaml --trials 50",
    ],
)
def test_the_command_on_the_page_makes_the_same_page(desk, command):
    page = report(desk, command)
    assert report(desk, command_in(page)) == page


def test_a_page_names_no_full_path(desk):
    page = report(desk, f"compare '{desk.folder / 'patrol.yaml'}' jeeps.yaml '{desk.folder / 'sandbags.yaml'}'")
    assert command_in(page) == COMPARE
    assert str(desk.folder) not in page


@pytest.mark.parametrize("text", ["$5 or $6", r"$\frac{$", "<b>&amp;</b>", "戦車", "_x"])
def test_a_designers_text_stays_text_in_a_chart(desk, text, recwarn):
    desk.write("t.yaml", 'ruleset: t\nkinds:\n  game:\n    note: text = "x"\n')
    desk.write("g.yaml", f"game: G\nrulesets: [./t.yaml]\nstate: {{note: '{text}'}}\nwatch: {{w: game.note}}\n")
    (outcome,) = desk.cupola("odds g.yaml --format json").json["watch"]["w"]
    assert outcome in charts(report(desk, "odds g.yaml"))[0]
    assert not recwarn


@pytest.mark.parametrize(
    ("watch", "caption"), [("jeep.armor", "The chance of each value"), ("[jeep.armor, true]", "14 likeliest of 40")]
)
def test_many_outcomes_make_a_small_chart_and_a_whole_table(desk, watch, caption):
    game(desk, "jeep.armor = roll d40", watch)
    page = report(desk, "odds g.yaml")
    assert caption in page and len(charts(page)[0]) < 40
    assert sum("1/40" in row for row in rows(page)) == 40


def test_another_game_is_named_rather_than_listed_rule_by_rule(desk):
    page = report(desk, "compare any-system armor-actions car-combat,lucky-escape --trials 10")
    assert "another game altogether" in page
    assert [row[0] for row in rows(page) if row[0].startswith("Rule:")] == ["Rule: lucky escape"]


def test_standard_output_is_as_without_a_page(desk):
    for form in ("text", "json", "csv"):
        assert desk.cupola(f"{COMPARE} --format {form} -o r.html").out == desk.cupola(f"{COMPARE} --format {form}").out


@pytest.mark.parametrize("command", ["odds patrol.yaml", "simulate patrol.yaml", COMPARE])
@pytest.mark.parametrize("name", ["patrol.yaml", "jeeps.yaml"])
def test_an_input_is_never_overwritten(desk, command, name):
    path = desk.folder / name
    before = path.read_bytes()
    (desk.folder / "link.html").hardlink_to(path)
    assert desk.cupola(f"{command} -o {name}").status == 2
    assert desk.cupola(f"{command} -o link.html").status == 1
    assert path.read_bytes() == before


def test_a_report_states_its_scenario_and_what_under_changed(desk):
    page = report(desk, "compare patrol.yaml --with sandbags.yaml --set jeep.armor=2")
    words = " ".join(re.sub(r"<[^>]*>", "", page.partition("<main>")[2]).split())
    assert "jeep Vehicle: armor 2. Aboard: ann, bob (standing true)." in words and "if not wrecked(jeep)" in words
    assert "with sandbags, where jeep.sandbagged is true" in words
    assert ["jeep.sandbagged", "", "true"] in rows(page)


def test_a_games_own_rules_are_part_of_the_scenario(desk):
    own = "change: {constants: {moves_per_turn: 9}}\nrules: {mud: {text: Mud slows all., script: value mud() = 1}}\n"
    desk.write("g.yaml", (desk.folder / "patrol.yaml").read_text() + own)
    scenario, _, rules = report(desk, "compare g.yaml --with sandbags.yaml").partition("The rules that differ")
    assert "Mud slows all." in scenario and "Mud" not in rules and "against the base game" not in rules


def test_a_grid_is_shaded_from_its_lowest_figure_to_its_highest(desk):
    game(desk, "let w = jeep.armor + moves_per_turn", "w")
    page = report(desk, "compare g.yaml --sweep jeep.armor=1,3 --sweep moves_per_turn=1,3")
    assert ["3", "4.00", "6.00"] in rows(page)
    assert re.findall(r'<td class="number( s\d)?">', page) == ["", " s4", " s4", " s8"]


def test_what_is_asked_stays_text_on_the_page(desk):
    page = report(desk, """odds patrol.yaml --given '"<i>`<b>" != ""' --watch '"<u>"' --steps 'say "<s>"' """)
    assert not re.search(r"<[ibus]>", page.partition("<main>")[2])
