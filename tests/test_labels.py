"""Every bundled figure has words that a player knows, and whatever lists figures uses them."""

import re
from collections import Counter

import pytest

from cupola import MemoryStore, Project, open_folder
from cupola.ruleset import bundled

JARGON = re.compile(r"[_`{}]|\w\.[a-z]|\b(battle|drm|cs|mf|ffnam|ce)\b")
TOPS = ["armor-board", "car-board", "hex-board", *bundled.house_rules()]


@pytest.mark.parametrize("ruleset", TOPS)
def test_no_bundled_figure_is_left_without_words(ruleset):
    rulebook = open_folder().rules(ruleset).rulebook
    words, groups = rulebook.words, [rulebook.constants, *(kind.fields for kind in rulebook.kinds.values())]
    for group in groups:
        figures = [each for each in group.values() if each.span]
        shown = [each for each in figures if not words.is_bookkeeping(each)]
        assert [each.name for each in figures if not words.help(each)] == []
        assert [words.label(each) for each in shown if JARGON.search(words.label(each))] == []
        assert [words.help(each) for each in shown if re.search("[_`{}]", words.help(each))] == []
        assert [label for label, count in Counter(map(words.label, shown)).items() if count > 1] == []


@pytest.mark.parametrize("name", bundled.house_rules())
def test_every_house_rule_says_what_it_does(name):
    rulebook = open_folder().rules(name).rulebook
    own = rulebook.layers[-1]
    assert own.text or any(rule.text for rule in rulebook.rules.values() if rule.set_by is own)


def test_list_and_show_give_the_label_and_the_help(desk):
    listed = desk.cupola("list hex-crew --search 'crew survival number'").out
    assert "vehicle.cs: int = 5\n      Crew survival number. The CS# on the counter." in listed
    (found,) = desk.cupola("show ffnam_drm hex-crew --format json").json["found"]
    assert found["label"] == "Caught moving (FFNAM)" and found["about"].startswith("Added to the roll")


def test_weigh_ranks_by_label_and_its_json_keeps_the_names(desk):
    desk.write(
        "g.yaml",
        """
        game: G
        constants: {tn: 4}
        words: {tn: target number}
        steps: let made = roll d6 >= tn
        watch: {made: made}
        """,
    )
    assert "target number one less (3)" in desk.cupola("weigh g.yaml --jobs 1").out
    assert list(desk.cupola("weigh g.yaml --jobs 1 --format json").json["figures"]) == ["tn"]


def test_a_new_label_is_no_difference_in_the_rules(desk):
    desk.write("h.yaml", "ruleset: h\nextends: [hex-crew]\nwords: {usual_cs: bail-out number, cs: bail-out}")
    sheet = desk.cupola("sheet h.yaml --format json").json
    assert sheet["differences"] == [] and "Bail-out number" in [each["name"] for each in sheet["figures"]]


def test_hover_gives_the_label_and_the_help():
    line = "    script: modify survival_number(v) by 1 when v.cs < 5"
    project = Project(MemoryStore({"h.yaml": f"ruleset: h\nextends: [hex-crew]\nrules:\n  r:\n{line}\n"}))
    lines = [each for section in project.hover("h.yaml", 5, line.index("cs") + 1).sections for each in section.lines]
    assert lines[1] == "Crew survival number" and lines[2].startswith("The CS# on the counter.")
