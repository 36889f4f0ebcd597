"""A board, copies and `preferring` in each command."""

import json
from textwrap import dedent

import openpyxl
import pytest

from cupola import MemoryStore, Project
from cupola.browse.index import Index
from cupola.browse.names import Describer
from cupola.browse.settings import Settings
from cupola.load.loader import Loader
from cupola.ruleset.files import Files
from cupola.workbench import rulebook

RULES = """
ruleset: raid
enums: {Ground: [sand, rock]}
kinds:
  place: {ground: Ground = sand, height: int = 0, smoke: bool = false}
  vehicle: {at: place, heading: Direction = north, hull: int = 1}
assumed: {height: the map has no contours}
tactics:
  close_in: ["drive when v.at.ground == sand preferring -distance(to, v.at)"]
rules:
  moving:
    script: |
      value step_cost(a: place, b: place) = 2 if b.ground == rock else 1
      action drive(v: vehicle, to: place in reach(v.at, 1, step_cost())): v.at = to
      action puff(v: vehicle): v.at.smoke = not v.at.smoke
      action fire(v: vehicle, target: vehicle):
        if roll d6 <= 2 + v.at.height: target.hull = 0
"""
GAME = """
game: Raid
rulesets: [./raid.yaml]
board: {grid: hex, key: {h: {height: 1}}, rows: map.csv, areas: {camp: A1..A2}}
vehicles:
  red: {copies: 2, at: camp}
  blue: {at: C2}
players: {reds: {controls: [red], wants: blue.hull == 0}}
"""
STEPS = "steps: fire(red_1, blue)\nwatch: {hit: blue.hull == 0}\n"
MAP = "h,,rock\n,,\n,,.\n"


@pytest.fixture
def raid(desk):
    for name, text in {"raid.yaml": RULES, "g.yaml": GAME + STEPS, "map.csv": MAP}.items():
        desk.write(name, text)
    return desk


def played(desk, *lines, command="play g.yaml --save s.save.json --seed 1"):
    outcome = desk.cupola(command, input="\n".join(lines) + "\n")
    assert outcome.status == 0, outcome.text
    return outcome


def saved(desk):
    return json.loads((desk.folder / "s.save.json").read_text())["state"]


def test_a_workbook_with_merged_cells(raid):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("Map")
    sheet["B2"], sheet["D4"] = "Rock", "h"
    sheet.merge_cells("B2:C3")
    book.save(raid.folder / "map.xlsx")
    watch = 'watch: {rock: "[p for p in every place if p.ground == rock]", size: count(every place)}'
    raid.write("g.yaml", GAME.replace("map.csv", "map.xlsx#Map") + watch)
    assert raid.cupola("run g.yaml --format json").json["watch"] == {"rock": "B2, B3, C2, C3", "size": 16}


def test_the_sheet_reaches_other_processes(raid):
    columns = raid.cupola("compare g.yaml --sweep red.at=camp,A2..A3 --jobs 2 --format json").json["columns"]
    assert [each["watch"]["hit"]["true"] for each in columns] == ["1/2", "1/3"]


def test_checking_a_sheet_checks_its_game(raid):
    raid.write("map.csv", "h,,rok\n.,.,.\n")
    assert "cell C1: error[bad-cell]" in raid.cupola("check map.csv").text


def test_a_save_holds_only_the_places_that_have_changed(raid):
    played(raid, "drive red_1 b1", "puff red_1")
    assert {name: fields for name, fields in saved(raid).items() if name[0].isupper()} == {"B1": {"smoke": True}}
    assert raid.cupola("odds s.save.json -e B1.smoke --format json").json["watch"] == {"B1.smoke": {"true": "1"}}
    for line in ("undo", "puff red_1\npuff red_1"):
        assert "edited" not in played(raid, line, command="play s.save.json").text
        assert saved(raid).keys() == {"game", "red_1", "red_2", "blue"}


def test_a_save_follows_an_edited_map_where_play_has_not_changed_it(raid):
    played(raid, "puff red_1")
    raid.write("map.csv", MAP.replace("h", "rock"))
    outcome = played(raid, "A1.ground", "A1.smoke", command="play s.save.json")
    assert "the game file has been edited" in outcome.text and "rock" in outcome.out and "true" in outcome.out


def test_a_step_in_progress_keeps_its_map(raid):
    raid.cupola("play g.yaml --save s.save.json --typed-dice", input="steps\n")
    (raid.folder / "map.csv").unlink()
    assert raid.cupola("odds s.save.json --format json").json["watch"]["hit"]["true"] == "1/2"


def test_a_state_in_json_leaves_out_what_has_not_changed(raid):
    state = played(raid, "puff blue", command="play g.yaml --no-save --format json").json["state"]
    assert state.keys() == {"game", "red_1", "red_2", "blue", "C2"} and state["C2"]["smoke"] is True
    assert "C1: ground: rock" in played(raid, "state c1").out


@pytest.mark.parametrize(("name", "names_the_sheet"), [("next.yaml", True), ("later/next.yaml", False)])
def test_export(raid, name, names_the_sheet):
    (raid.folder / "later").mkdir()
    played(raid, "drive red_2 B2", "puff red_2", f"export {name}")
    assert ("map.csv" in (raid.folder / name).read_text()) == names_the_sheet
    watch = raid.cupola(f'run {name} --watch "[red_1.at, red_2.at, B2.smoke, C1.ground]" --format json').json["watch"]
    assert list(watch.values()) == ["A1, B2, true, rock"]


def test_weigh_moves_a_field_of_every_place_at_once(raid):
    raid.write("g.yaml", GAME.replace("rows: map.csv", "size: 100 x 100") + STEPS)
    outcome = raid.cupola("weigh g.yaml --jobs 1")
    assert "height" in outcome.out and "50.00%" in outcome.out and "A1" not in outcome.out, outcome.text


def test_a_sheet_of_rules_that_name_a_games_entities(raid):
    own = """
        enums: {Rank: [boss, hand]}
        kinds: {vehicle: {rank: Rank = hand}}
        tables: {luck: {gives: int, key: roll d6 + blue.hull, rows: {3 or less: 0, 4+: 1}}}
        rules:
          rank:
            script: |
              value is_like_blue(v: vehicle) = v.rank == blue.rank
              forbid puff(v) when is_like_blue(v) because "it is like blue"
              forbid puff(v) when angle(v.heading, north) > 90 because "it faces away"
          sight:
            script: |
              value sees(a: place, b: place) = not any(all(p.smoke for p in step) for step in between(a, b))
        """
    raid.write("g.yaml", GAME + dedent(own))
    sheet = raid.cupola("sheet g.yaml").out
    assert "Any vehicle except" not in sheet and "crosses no place where that place is marked “smoke”" in sheet


def test_a_form_alters_copies_where_they_are_written():
    files = Files(MemoryStore({"raid.yaml": RULES, "map.csv": MAP, "g.yaml": GAME}))
    loaded, game = Loader(files).game(files.resolve("g.yaml"))
    settings = Settings(Describer(loaded, Index(loaded.rulebook)), files, files.resolve("h.yaml"))
    offered = rulebook._scenario(game)
    assert [each["id"] for each in offered["pieces"]] == ["red", "blue"] and "red.copies" in offered["sweepable"]
    [part] = settings.piece(game, "red")
    assert [each.slot.keys for each in part.settings] == [["vehicles", "red", "heading"], ["vehicles", "red", "hull"]]


def test_a_sheet_words_the_board(raid):
    assert (
        "is sand, where the distance from the place to the vehicle’s place is lowest" in raid.cupola("sheet g.yaml").out
    )


@pytest.mark.parametrize(
    ("script", "word"),
    [
        ("value f() = distanse(1, 2)", "distance"),
        ("value f(p: plase) = 1", "place"),
        ("value f() = every Directon", "Direction"),
    ],
)
def test_only_rules_that_use_the_board_get_its_words_as_hints(raid, script, word):
    for base, is_offered in (("jeeps", False), ("raid", True)):
        raid.write("h.yaml", f'ruleset: h\nextends: [./{base}.yaml]\nrules: {{mine: {{script: "{script}"}}}}\n')
        assert (f"`{word}`" in raid.cupola("check h.yaml").text) == is_offered


def opened(text):
    before, _, after = text.partition("‸")
    lines = before.split("\n")
    project = Project(MemoryStore({"raid.yaml": RULES, "map.csv": MAP, "g.yaml": f"{before}{after}\n"}))
    return project, ("g.yaml", len(lines), len(lines[-1]) + 1)


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        (GAME + "steps: let n = ‸", "camp red red_1 distance reach north", "A1"),
        (GAME + "steps: blue.heading = ‸", "north south_west", "east"),
        (GAME + "steps: let n = blue.at.‸", "ground column row", "hull"),
        (GAME.replace("controls: [red]", "controls: [‸]"), "red blue", "A1 camp"),
        (GAME + "tactics:\n  t: [fire ‸]", "when preferring", ""),
        (GAME + "tactics:\n  t: [fire when v.hull > 0 ‸]", "preferring", ""),
        (GAME + "tactics:\n  t: [drive preferring ‸]", "to camp distance", "when"),
        (GAME.replace("at: C2", "at: ‸"), "camp", "red"),
        (GAME.replace("rows: map.csv", "rows: . ‸"), "h rock", ""),
        ("game: g\nsteps: let n = ‸", "count", "distance Direction north"),
    ],
)
def test_completion(text, present, absent):
    project, at = opened(text)
    labels = {item.text for item in project.complete(*at).items}
    assert set(present.split()) <= labels and labels.isdisjoint(absent.split())


@pytest.mark.parametrize(
    ("text", "said", "defined_at"),
    [
        (GAME + "steps: expect blue.at in ca‸mp", "camp: A1, A2", "g.yaml:4:66"),
        (GAME + "steps: expect blue in r‸ed", "red: red_1, red_2", "g.yaml:6:3"),
        (GAME + "steps: expect blue.at == C‸1", "C1: place", "map.csv:1:4, cell C1"),
        (GAME + "steps: expect dist‸ance(A1, C1) == 2", "as if none were missing", None),
        (GAME + "steps: blue.heading = no‸rth", "Direction.north", None),
        (GAME + "tactics: {t: [fire pre‸ferring 1]}", "drawn by lot", None),
        (GAME.replace("at: camp", "at: ca‸mp"), "camp: A1, A2", "g.yaml:4:66"),
    ],
)
def test_hover_and_definition(text, said, defined_at):
    project, at = opened(text)
    assert said in " ".join(line for section in project.hover(*at).sections for line in section.lines)
    found = project.definition(*at)
    assert (found and str(found.place)) == defined_at
