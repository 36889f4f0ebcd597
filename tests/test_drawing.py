"""The drawing of a board: as data, as SVG on a page, and as characters."""

import re
from xml.etree import ElementTree

import pytest

from cupola import load_game
from cupola.game.session import Session
from cupola.report.colour import unstyle
from cupola.report.looks import grounds_and_key, side_hues
from cupola.report.pages.rendering import render
from cupola.report.story import state_after
from cupola.report.text_map import map_lines
from cupola.sheet.picture import picture_of
from test_workbench import Page

FORD = """\
game: The ford
enums: {Terrain: [open, woods, water, light_woods, goo, gunk]}
kinds:
  place: {terrain: Terrain = open, level: int = 0, smoke: bool = false}
  vehicle: {at: place, heading: Direction = north, hull: int = 2, motto: text = "none"}
  occupant: {at: place?}
board:
  grid: hex
  key: {w: woods, h: {level: 1}}
  rows: |
    . . w water goo
    . h light_woods water -
    . . . . gunk
  areas: {ford: [D3], west_bank: A1..A3}
vehicles:
  red: {at: west_bank, heading: south_east, copies: 2}
  tiger: {at: E3, occupants: {otto: {at: A1}}}
players:
  raiders: {controls: [red], plays: nearest}
  guards: {controls: [tiger]}
rules:
  war:
    script: |
      action drive(v: vehicle, to: place in next_to(v.at)): v.at = to
      event fog():
        for p in every place: p.smoke = true
      value crossed_out_vehicle(v: vehicle) = v.hull == 0
tactics:
  nearest: ["drive preferring -distance(to, D2)"]
steps: act(red_2); tiger.hull = 0
watch: {hull: tiger.hull}
"""
WIDE = """\
game: The plain
kinds: {vehicle: {at: place}}
board: {grid: square, size: 100 x 100}
vehicles: {scout: {at: CV100}, gun: {at: A1}}
"""


@pytest.fixture
def ford(desk):
    desk.write("ford.yaml", FORD)
    return desk


def pictured(desk, script="", text=FORD):
    game = load_game(desk.write("game.yaml", text))
    session = Session(game, seed=1)
    if script:
        session.play(script)
    return picture_of(game, session.slots)


def svg_in(html):
    return ElementTree.fromstring(re.search(r"<svg[^>]*role=.*?</svg>", html, re.DOTALL)[0])


def drawn(picture):
    return svg_in(render("board.html", picture=picture, caption=""))


def as_text(picture, *how):
    return [unstyle(each) for each in map_lines(picture, *how)]


def test_a_counter_has_its_side_heading_and_what_has_changed(desk):
    picture = pictured(desk, "red_1.at = C1; red_1.hull = 1; red_2.heading = north; tiger.hull = 0")
    assert [(each.label, each.side, each.is_crossed_out, picture.told(each)) for each in picture.counters] == [
        ("r1", 0, False, "C1 (woods), facing south-east; hull 1"),
        ("r2", 0, False, "A2, facing north"),
        ("Ti", 1, True, "E3 (gunk), facing north; out of action, hull 0"),
    ]
    assert side_hues(picture) == ["red", "blue"]


def test_someone_is_drawn_once_they_get_out(desk):
    otto = pictured(desk, "otto.vehicle = none").counters[-1]
    assert (otto.id, otto.at, otto.side, otto.heading) == ("tiger.otto", "A1", 1, "")


@pytest.mark.parametrize("value", ["(v: vehicle) = v.hull", "() = true", "(v: vehicle) = 1 / (v.hull - 2) > 0"])
def test_a_test_for_wrecks_that_cannot_be_used_is_named(desk, value):
    picture = pictured(desk, text=FORD.replace("(v: vehicle) = v.hull == 0", value))
    assert not any(each.is_crossed_out for each in picture.counters)
    assert "crossed_out_vehicle" in picture.notes[0]


def test_no_two_terrains_differ_by_colour_alone_and_each_keeps_its_look(desk):
    before = grounds_and_key(pictured(desk))[1]
    looks = {each.name: each.look for each in before if each.look}
    assert list(looks) == ["open", "woods", "light woods", "water", "goo", "gunk"]
    assert len({each.symbol for each in looks.values()}) == len({each.colour for each in looks.values()}) == 6
    after = {each.name: each.look for each in grounds_and_key(pictured(desk, "A1.terrain = gunk"))[1] if each.look}
    assert after == looks


def test_the_map_in_characters(desk):
    assert as_text(pictured(desk, "red_2.at = B3; red_1.at = B3; red_1.hull = 0"), 80) == [
        "        A   B   C   D   E",
        "  1    .'       w       g",
        "            .       ~",
        "  2    .'       l",
        "           .1       ~",
        "  3    .'       .     (Ti↑)",
        "         [r2↘]+1   .*",
        "  . open   w woods   l light woods   ~ water   g goo   G gunk",
        "    1 level 1, and so on",
        "  * ford   ' west bank",
        "  Raiders",
        "    [r1×]  Red 1: B3, facing south-east; out of action, hull 0",
        "    [r2↘]  Red 2: B3, facing south-east",
        "  Guards",
        "    (Ti↑)  Tiger: E3 (gunk), facing north",
    ]


def test_the_svg_leaves_out_holes_and_turns_and_stacks_counters(desk):
    svg = drawn(pictured(desk, "red_2.at = A1; tiger.hull = 0"))
    assert sum(each.get("d").count("M") for each in svg if "ground" in each.get("class", "")) == 14
    counters = {each.get("data-entity"): each for each in svg if each.get("data-entity")}
    one, two = counters["red_1"], counters["red_2"]
    assert one.get("transform") == two.get("transform")
    assert one.find("g/g").get("transform") != two.find("g/g").get("transform")
    assert one.find(".//path[@class='nose']").get("transform") == "rotate(120)"
    assert [name for name, each in counters.items() if each.find(".//path[@class='cross']") is not None] == ["tiger"]
    assert [each.get("d").count("M") for each in svg if each.get("class", "").startswith("area area")] == [6, 14]


def test_a_designers_text_stays_text(desk):
    picture = pictured(desk)
    picture.counters[0].state = ["motto </title><b>&\x1b[2J"]
    assert drawn(picture).find(".//title").text.endswith("motto </title><b>&\ufffd[2J")
    assert "\x1b[2J" not in "".join(map_lines(picture, 80))


def test_the_largest_board_is_a_light_page_and_a_window_in_a_terminal(desk):
    picture = pictured(desk, text=WIDE)
    assert len(render("board.html", picture=picture, caption="")) < 500_000
    near_scout, near_gun = as_text(picture, 60), as_text(picture, 60, "A1")
    assert max(map(len, near_scout + near_gun)) <= 60
    assert "|Sc|" in near_scout[40] and "|Gu|" in near_gun[1]
    assert "This is A1..Q40, of a board that ends at CV100." in near_gun[41]


def test_run_draws_the_start_and_the_end_and_tells_a_lot(ford):
    start, end = ford.cupola("run ford.yaml --dice 2").out.split("At the end:")
    assert "Red 2: A2" in start and "(Ti↑)" in start
    assert "the tactic likes 2 moves equally: d2 rolls 2, for drive(red_2, B2)" in start
    assert "Red 2: B2 (level 1)" in end and "(Ti×)" in end
    lot = ford.cupola("run ford.yaml --dice 2 --format json").json["trace"][0]
    assert (lot["kind"], lot["sides"], lot["faces"], lot["choice"]) == ("lot", 2, [2], "drive(red_2, B2)")


def test_a_search_of_the_board_is_no_part_of_the_story(desk):
    rules = """\
      value cost(a: place, b: place) = 1
      modify cost(a, b) by 1 when b.terrain != open
      event scout(): red_1.hull = count(reach(C2, 3, cost()))
      event step(): red_1.hull = cost(B1, C1)
tactics:"""
    desk.write("ford.yaml", FORD.replace("tactics:", rules).replace("act(red_2)", "scout(); step()"))
    scouting, stepping = desk.cupola("run ford.yaml").out.split("step()")
    assert "scout()" in scouting and "cost" not in scouting
    assert "cost(B1, C1) = 2" in stepping


def test_a_play_that_fails_is_not_drawn_as_if_it_had_ended(desk):
    desk.write("ford.yaml", FORD.replace("tiger.hull = 0", "tiger.at = B3; expect false"))
    told = desk.cupola("run ford.yaml --seed 1").out
    assert "Where the story stops:" in told and "At the end" not in told


@pytest.mark.parametrize("name", ["armor-skirmish", "hex-duel", "car-duel"])
def test_a_trace_leads_to_the_state_that_the_play_did(name):
    session = Session(game := load_game(name), seed=3)
    session.play_steps()
    assert session.slots != game.state
    assert state_after(game, session.trace) == session.slots


def test_play_draws_the_board_when_something_has_moved(ford):
    lines = "tiger.hull = 1\ndrive red_1 B1\nundo\n"
    replies = ford.cupola("play ford.yaml --no-save", lines).out.split("\n> ")
    assert ["Raiders\n" in each for each in replies] == [True, False, True, True]


def test_the_map_is_drawn_on_request_around_what_is_named(desk):
    desk.write("plain.yaml", WIDE)
    _, gun, place, game = desk.cupola("play plain.yaml --no-save", "map gun\nmap AX50\nmap game\n").out.split("\n> ")
    assert "This is A1..AE40" in gun
    assert "This is AI30..BM69" in place
    assert "Game is not on the board." in game


def test_places_flood_nothing_in_play(ford):
    _, state, fog, foggy, history = ford.cupola(
        "play ford.yaml --no-save --full", "state\nfog()\nstate\nhistory\n"
    ).out.split("\n> ")
    assert "C1" not in state
    assert "smoke becomes true in A1, A2, A3, B1" in fog and "A1.smoke" not in fog + history
    assert "smoke: A1, A2, A3, B1" in foggy
    summary = ford.cupola("play ford.yaml --no-save --format json", "B2.smoke = true\n").json
    assert [name for name in summary["state"] if name[0].isupper()] == ["B2"]


@pytest.mark.parametrize("command", ["odds ford.yaml", "sheet ford.yaml", "sheet ford.yaml --quick"])
def test_pages_have_the_drawing_and_list_no_places(ford, command):
    assert ford.cupola(f"{command} -o page.html").status == 0
    page = (ford.folder / "page.html").read_text()
    assert len(svg_in(page).findall("g[@data-entity]")) == 3
    assert page.count("D1") == 1


def test_a_report_names_an_area_and_a_place_that_the_question_sets(desk):
    desk.write("ford.yaml", FORD.replace("kinds:", "state: {goal: west_bank}\nkinds:\n  game: {goal: list of place}"))
    desk.cupola("odds ford.yaml --set B1.level=2 -o page.html")
    page = (desk.folder / "page.html").read_text()
    assert "game.goal west_bank" in page
    assert re.findall(r"<dt>([A-Z]\d)</dt>", page) == ["B1"]


def test_a_markdown_sheet_has_the_map_as_code(ford):
    assert "\n      1   [r1↘]     w       g\n" in ford.cupola("sheet ford.yaml").out


def test_the_workbench_draws_a_story_and_the_game_in_play():
    page = Page({"ford.yaml": FORD}, house="", game="ford.yaml")
    start, end = page.ask("stories.story", seed=1, watch=[])["boards"]
    assert "crossed-out" not in start and "crossed-out" in end
    scenario = page.ask("rulebook.rules")["scenario"]
    assert [each["id"] for each in scenario["pieces"]] == ["red", "tiger"]
    assert not any(each[0].isupper() for each in scenario["sweepable"])
    table = page.ask("table.begin", computer=[], typed_dice=False)
    assert len(svg_in(table["map"]["html"]).findall("g[@data-entity]")) == 3
    assert [each["id"] for each in table["others"]] == ["game"]
