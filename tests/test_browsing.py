"""`list` and `show`."""

import re

import pytest

from cupola import MemoryStore, Project
from cupola.browse.hooks_to_copy import hook_to_copy
from cupola.browse.index import Index
from cupola.browse.names import Describer
from cupola.browse.topics import topic
from cupola.ruleset import bundled

ODD = """
ruleset: odd
extends: [./sandbags.yaml]
enums: {Ground: [road, sand], Sky: [clear, dark]}
constants:
  motto: '"a: #b"'
  cry: “'Charge'”
  half: 0.5   # of the way
  rolls: [0, 0]
kinds:
  game: {ground: Ground = road, sky: Sky = clear, name: text = "x"}
  crate: {owner: vehicle, size: int, tags: list of text, on: "vehicle?"}
presets:
  plain: {kind: vehicle}
  crewed: {like: plain, occupants: {ann: }}
tactics:
  up: [stand when o.moves > 1, stand]
tables:
  going:
    gives: text
    key: game.ground
    column: game.sky
    columns: [clear, dark]
    rows: {road: ['"fast"', motto], sand: [cry, motto]}
rules:
  my_dent: {}
  tiring:
    text: Standing costs {half} more. The weary stay down.
    script: |
      value tired(o: occupant) =
        o.moves < half + sum(rolls)
      # Nobody is made to.
      forbid stand(o) as weary when tired(o) because "{o} is tired"
  urging:
    script: allow stand(o) when game.sky == dark despite weary
"""


def problems_with(project, extends, hook):
    project.store.write("mine.yaml", f"ruleset: mine\nextends: [{extends}]\n{hook}")
    return [str(each) for each in project.check("mine.yaml").diagnostics]


@pytest.mark.parametrize("ruleset", bundled.rulesets())
def test_the_hooks_of_every_bundled_name_pass_check(ruleset):
    """A sort at a time, pasted into one file. `test_each_hook_passes_alone` pastes them one by one."""
    project = Project(MemoryStore({}))
    rules = project.rules(ruleset)
    index, pasted = Index(rules.rulebook), {}
    describer = Describer(rules, index)
    for item in (each for each in index.items.values() if each.layer is None or each.layer.id == ruleset):
        found = topic(item, describer)
        assert found.about and found.hook and found.extends == [ruleset]
        assert found.sort not in ("value", "event", "action") or found.script.startswith(found.sort) or not found.file
        pasted.setdefault(item.sort, []).append(found.hook)
    for sort, hooks in pasted.items():
        if sort == "enum":  # two of these may change one table
            assert [problems_with(project, ruleset, hook) for hook in hooks] == [[]] * len(hooks)
            continue
        for at, hook in enumerate(hooks):
            project.store.write(f"{at}.yaml", re.sub(r"\bmy_", f"my_{at}_", hook))
        for start in range(0, len(hooks), 100):
            files = ", ".join(f"{at}.yaml" for at in range(start, min(start + 100, len(hooks))))
            assert problems_with(project, ruleset, f"include: [{files}]") == []


def test_each_hook_passes_alone_and_changes_no_play(desk):
    desk.write("odd.yaml", ODD)
    project = Project(MemoryStore({path.name: path.read_text() for path in desk.folder.glob("*.yaml")}))
    rulebook, odds = project.rules("odd.yaml").rulebook, project.odds(project.game("patrol.yaml", ["odd.yaml"])).watch
    for item in Index(rulebook).items.values():
        assert problems_with(project, "./odd.yaml", hook_to_copy(item, rulebook)) == [], item.name
        assert project.odds(project.game("patrol.yaml", ["mine.yaml"])).watch == odds


def links(found):
    return {key: [each["name"] for each in group] for key, group in found["links"].items() if group}


@pytest.fixture
def show(desk):
    desk.write("odd.yaml", ODD)
    return lambda words: desk.cupola(f"show {words} --format json").json["found"]


def test_show_tells_how_a_name_bears_on_the_others(show):
    [dent] = show("dent odd.yaml")
    assert dent["script"] == "event dent(v: vehicle):\n  v.armor = max(v.armor - 1, 0)"
    assert (dent["file"], dent["cite"], dent["ruleset"]) == ("jeeps.yaml", "2.2", "jeeps")
    assert links(dent) == {
        "defined_in": ["dents"],
        "called_by": ["mine"],
        "reads": ["vehicle.armor"],
        "changes": ["vehicle.armor"],
        "hooked_by": ["last_plate"],
    }
    assert dent["links"]["hooked_by"][0]["clause"] == "instead of dent(v) when v.armor == 1"
    assert show("tired odd.yaml")[0]["script"] == "value tired(o: occupant) =\n  o.moves < half + sum(rolls)"
    assert links(show("weary odd.yaml")[0])["overruled_by"] == ["urging"]
    assert links(show("plain odd.yaml")[0]) == {"used_by": ["crewed"]}
    assert "up" in links(show("stand odd.yaml")[0])["called_by"]


def test_a_table_is_shown_as_the_house_rules_leave_it(show):
    assert "  1: pass\n  2: dent(v)\n  3: pass\n" in show("mine sandbags.yaml")[0]["script"]


def test_a_name_may_be_given_as_a_designer_would(show):
    assert [each["name"] for each in show("vehicle odd.yaml")] == ["occupant.vehicle", "weapon.vehicle"]
    assert show("odd.yaml armor") == show("vehicle.armor --with odd.yaml")
    assert show("'dent(v)' odd.yaml") == show("dent odd.yaml")
    assert show("radio odd.yaml")[0]["name"] == "Part"
    assert show("fire_cannon")[0]["ruleset"] == "armor-actions"


def test_a_game_counts_among_the_callers_and_its_own_rules_are_shown(desk, show):
    assert "game" in [each["sort"] for each in show("mine patrol.yaml")[0]["links"]["called_by"]]
    desk.write("own.yaml", "game: g\nconstants: {turns: 2}\nwatch: {n: turns}")
    assert (show("turns own.yaml")[0]["ruleset"], show("turns own.yaml")[0]["hook"]) == ("this game", "")


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("show dnt jeeps.yaml", 1, "did you mean `dent`?"),
        ("show fire jeeps.yaml", 1, "These speak of it: "),
        ("show count jeeps.yaml", 1, "it is built in"),
        ("show hit", 2, "armor-actions, car-combat or hex-crew"),
        ("list armor-actoins", 1, "did you mean `armor-actions`?"),
        ("list armor-actions wet-stowge", 1, "did you mean `wet-stowage`?"),
        ("list jeeps.yaml sandbag.yaml", 1, "did you mean `sandbags.yaml`?"),
        ("list jeeps.yaml zebra", 0, "Nothing here has the words `zebra`."),
        ("list stowage", 0, "club-night"),
    ],
)
def test_what_is_not_found(desk, command, status, words):
    outcome = desk.cupola(command)
    assert outcome.status == status and words in outcome.text


def test_list_describes_each_name_and_keeps_its_lists_of_texts(desk):
    desk.write("odd.yaml", ODD)
    listed = desk.cupola("list odd.yaml --format json").json
    assert listed["actions"] == ["stand(o: occupant)  # in standing_up"]
    assert "tiring  # forbids as weary" in listed["rules"]
    about = {each["name"]: each["about"] for each in listed["names"]}
    assert all(about.values())
    assert (about["half"], about["tiring"]) == ("Of the way.", "Standing costs 0.5 more.")
    assert about["vehicle.armor"] == "A jeep with no armor left, or on fire, is wrecked."


def test_list_searches_names_and_all_of_a_rules_text(desk):
    desk.write("odd.yaml", ODD)

    def found(words):
        return [each["name"] for each in desk.cupola(f"list odd.yaml {words} --format json").json["names"]]

    assert found("--search 'stay WEARY'") == ["tiring"]
    assert found("sandbag") == ["vehicle.sandbagged"]
    assert found("'per turn'") == found("moves_per_turn") == ["moves_per_turn"]


def test_a_designers_text_stays_text(desk):
    desk.write("loud.yaml", 'ruleset: loud\nrules: {r: {text: "a\\e[2Jb", script: "event e(): pass # \\e[2J"}}')
    for command in ("list loud.yaml", "show r loud.yaml", "show e loud.yaml"):
        assert "a\ufffd[2Jb" in desk.cupola(command).out
