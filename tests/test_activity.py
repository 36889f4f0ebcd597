"""What the players did in a sample."""

import os
from collections import Counter

import pytest
from msgspec.structs import replace

import cupola
import random_games
from cupola.experiments.measuring import with_activity
from cupola.runtime.passes import ALL_PASSES
from cupola.sampling.simulate import Sampler

RULES = """
    ruleset: lanes
    kinds:
      vehicle: {at: place, wrecked: bool = false, moves: int = 0}
    rules:
      lanes:
        script: |
          action advance(v: vehicle) costs 1 from v.moves: v.at = ahead(v.at, east)
          action shoot(v: vehicle, target: vehicle) costs 1 from v.moves:
            map_where_fired(v, v.at)
            if roll d2 == 1: target.wrecked = true
          action honk(v: vehicle) costs 1 from v.moves: say "honk"
          action swim(v: vehicle): pass
          forbid swim(v) when v.at.column < 9 because "no water"
          forbid shoot(v, target) when v == target or v.at.column < 3 because "too far"
          event map_where_fired(v: vehicle, p: place): pass
          value crossed_out_vehicle(v: vehicle) = v.wrecked
    tactics:
      charge: [shoot when not target.wrecked, advance]
"""
GAME = """
    game: The lane
    rulesets: [./lanes.yaml]
    board: {grid: square, size: 6 x 2}
    vehicles:
      car: {at: A1, moves: 3}
      van: {at: F2}
      hulk: {at: A2, wrecked: true}
    players:
      red: {controls: [car], plays: charge, wants: van.wrecked}
      blue: {controls: [van, hulk], plays: random}
    steps: take_turn(car)
    watch: {hit: van.wrecked}
"""
SMOKE = """
    ruleset: smoke
    extends: [./lanes.yaml]
    rules:
      smoke: {script: "action lay_smoke(v: vehicle) costs 1 from v.moves: pass"}
"""


@pytest.fixture
def lane(desk):
    for name, text in {"lanes": RULES, "lane": GAME, "smoke": SMOKE}.items():
        desk.write(f"{name}.yaml", text)
    return desk


def uses(activity, player="red"):
    return {
        each["name"]: (each["times"], each["plays"], each["open_in"]) for each in activity["players"][player]["actions"]
    }


def test_actions_and_places_are_counted_for_each_player(lane):
    found = lane.cupola("simulate lane.yaml --trials 300 --seed 1 --format json").json
    activity, hits = found["activity"], found["watch"]["hit"]["true"]
    assert (activity["plays"], activity["surveyed"], activity["layers"]) == (300, 200, ["drove", "fired", "lost"])
    assert uses(activity) == {"advance": (600, 300, 200), "shoot": (300, 300, 200), "honk": (0, 0, 200)}
    assert activity["players"]["red"]["places"] == {"drove": {"B1": 300, "C1": 300}, "fired": {"C1": 300}, "lost": {}}
    assert activity["players"]["blue"]["places"] == {"drove": {}, "fired": {}, "lost": {"F2": hits}}


def test_only_the_plays_that_end_as_given_are_counted(lane):
    found = lane.cupola("simulate lane.yaml --trials 100 --seed 1 --given van.wrecked --format json").json
    given = found["given"]
    assert 30 < given == found["activity"]["plays"] == found["activity"]["surveyed"] < 70
    assert uses(found["activity"])["advance"] == (2 * given, given, given)


def test_a_house_rules_actions_come_first(lane):
    columns = lane.cupola("compare lane.yaml --with smoke.yaml --trials 50 --seed 1 --format json").json["columns"]
    assert [list(uses(each["activity"])) for each in columns] == [
        ["advance", "shoot", "honk"],
        ["lay_smoke", "advance", "shoot", "honk"],
    ]
    assert columns[1]["activity"]["players"]["red"]["actions"][0]["house_rule"] == "smoke"


def test_a_barred_action_is_not_open(lane):
    found = lane.cupola("simulate lane.yaml --trials 10 --set red.may_not=honk --format json").json
    assert list(uses(found["activity"])) == ["advance", "shoot"]


def test_exact_best_play_is_counted_too(lane):
    found = lane.cupola("simulate lane.yaml --trials 250 --plays red=best --format json").json["activity"]
    assert found["players"]["red"]["plays"] == "best"
    assert uses(found) == {"advance": (400, 200, 200), "shoot": (200, 200, 200), "honk": (0, 0, 200)}


@pytest.mark.parametrize(
    ("name", "overrides", "trials"),
    [("lane.yaml", {"red.plays": "random"}, range(150, 250)), ("armor-village", {}, range(199, 201))],
)
def test_counting_changes_no_play_and_is_alike_in_both_back_ends(lane, name, overrides, trials):
    game = cupola.load_game(name, overrides=overrides)
    plain, compiled = (Sampler(each).tally(1, trials) for each in (game, with_activity(game)))
    in_python = Sampler(replace(with_activity(game), passes=ALL_PASSES - {"webassembly"})).tally(1, trials)
    assert compiled.deeds == in_python.deeds
    assert (compiled.deeds.plays, compiled.deeds.surveyed) == (len(trials), len(trials) // 2)
    for each in compiled, in_python:
        assert (each.counts, each.assumed, set(each.notes)) == (plain.counts, plain.assumed, set(plain.notes))


def test_batches_add_up_to_the_same(lane):
    sampler = Sampler(with_activity(cupola.load_game("lane.yaml", overrides={"red.plays": "random"})))
    whole, *parts = (sampler.tally(1, each).deeds for each in (range(300), range(7), range(7, 300)))
    assert whole.plays_with == sum((each.plays_with for each in parts), Counter())
    assert whole.times == sum((each.times for each in parts), Counter())


def test_a_story_leaves_out_the_marks_on_the_map(desk):
    story = desk.cupola("run car-chase --seed 1").out
    assert "shoot" in story or "fires" in story
    assert "map_where" not in story


def test_the_default_is_a_few_lines_and_the_rest_is_on_request(lane):
    command = "simulate lane.yaml --with smoke.yaml --trials 300 --seed 1"
    short, full = (" ".join(lane.cupola(command + more).out.split()) for more in ("", " --activity"))
    assert "Red advance 2.0, shoot 1.0" in short and "honk" not in short
    assert "“Lay smoke”, from smoke: Red (fixed tactic) never took it, though it was open in 100% of plays." in short
    assert "Never taken by Red, though open: lay smoke and honk." in full and "Never worth" not in full
    assert "Red drove Red fired from" in full and "2.0 places a play" in full
    assert "B C D E F B C D E F 1 9 9 . . . 1 . 9 . . . 2 . . . . . 2 . . . . ." in full


def test_players_and_actions_are_told_in_the_games_words_but_json_keeps_their_names(lane):
    lane.write("lane.yaml", GAME + "    words: {red: the Red Army, shoot: open fire, advance: push on}\n")
    short, full = (lane.cupola(f"simulate lane.yaml --trials 50{more}").out for more in ("", " --activity -o a.html"))
    assert "  Red Army  push on 2.0, open fire 1.0" in short
    for told in full, (lane.folder / "a.html").read_text():
        assert all(each in told for each in ("What the Red Army did", "open fire", "The Red Army drove"))
    assert "the Red Army without “open fire”" in lane.cupola("weigh lane.yaml --plays red=best").out
    activity = lane.cupola("simulate lane.yaml --trials 50 --format json").json["activity"]
    assert list(activity) == ["plays", "surveyed", "layers", "players", "board"] and "shoot" in uses(activity)


def test_only_best_play_tells_what_is_never_worth_taking(lane):
    told = lane.cupola("simulate lane.yaml --trials 50 --plays red=best").out
    assert "Never worth taking for Red in 50 plays, though open: honk." in told


def test_learnt_play_is_counted_and_claims_only_what_it_has_learnt(lane):
    command = "simulate lane.yaml --with smoke.yaml --trials 250 --plays red=best --max-states 1 --effort 0.1"
    assert uses(lane.cupola(f"{command} --format json").json["activity"])["shoot"] == (250, 250, 200)
    told = " ".join(lane.cupola(f"{command} --activity").out.split())
    assert "Never worth taking for Red as far as they have learnt, though open:" in told
    assert "What Blue did" not in told


def test_weigh_does_not_bar_what_learnt_players_never_take(lane):
    found = lane.cupola("weigh lane.yaml --plays red=best --max-states 1 --effort 0.1 --format json").json
    idle = {each["name"]: each["is_never_worth_taking"] for each in found["ranking"]}
    assert (found["trials"], idle) == (1000, {"advance": False, "shoot": False, "honk": True, "swim": True})
    assert (found["actions"]["red"]["shoot"], found["actions"]["red"]["honk"]) == ("0", found["base"])


def test_compare_names_the_actions_that_change(lane):
    lane.write(
        "long.yaml", "ruleset: long\nextends: [./lanes.yaml]\nrules: {long: {script: modify advance.cost(v) by 1}}"
    )
    told = " ".join(lane.cupola("compare lane.yaml --with long.yaml --trials 50").out.split())
    assert "“advance” by Red 1.0 times, not 2.0" in told and "“shoot” by Red 0 times, not 1.0" in told


def test_a_page_has_a_spot_for_each_place(lane):
    lane.cupola("simulate lane.yaml --trials 100 --seed 1 -o lane.html")
    page = (lane.folder / "lane.html").read_text()
    assert page.count('class="board-drawing heat-map"') == 6
    assert (page.count("<title>B1: 1.0 a play"), page.count("<title>C1: 1.0 a play")) == (1, 2)


def test_activity_for_a_spreadsheet(lane):
    rows = lane.cupola("simulate lane.yaml --trials 10 --activity --format csv").out.splitlines()
    assert ",red,advance,,,2.0,1.0,1.0" in rows and ",red,fired,C1,,1.0,," in rows


def test_activity_that_cannot_be_shown_says_why(lane):
    assert "goes with --trials" in lane.cupola("compare lane.yaml --with smoke.yaml --activity").err
    assert "no activity to show" in lane.cupola("simulate -e d6 --trials 10 --activity").out
    lane.write(
        "slip.yaml",
        "ruleset: slip\nextends: [./lanes.yaml]\nrules: {x: {script: 'event map_where_sank(p: place): pass'}}",
    )
    assert "`map_where_sank` marks nothing" in lane.cupola("simulate lane.yaml --with slip.yaml --trials 10").out


@pytest.mark.parametrize("command", ["odds", "simulate --trials 10", "compare --with smoke.yaml", "weigh"])
def test_a_result_under_a_fixed_tactic_says_so_once(lane, command):
    line = "A fixed tactic (`charge`) plays red, so better play may change the verdict."
    assert lane.cupola(f"{command} lane.yaml -o lane.html").out.count(line) == 1
    assert (lane.folder / "lane.html").read_text().count("so better play may change the verdict") == 1
    found = lane.cupola(f"{command} lane.yaml --format json").json
    found = found.get("columns", [found])[0]
    assert (found["fixed_tactics"], line in found["notes"]) == ({"red": "charge"}, True)
    assert "fixed tactic" not in lane.cupola(f"{command} lane.yaml --plays red=best").out


def test_a_sweep_of_tactics_says_how_far_the_verdict_runs(lane):
    told = " ".join(lane.cupola("compare lane.yaml --sweep red.plays=charge,[honk]").out.split())
    assert "the chance of `hit` runs from 0.00% ([honk]) to 50.00% (charge)." in told
    assert told.count("better play may change") == 1


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GAMES", "6"))))
def test_in_a_random_game_counting_changes_nothing_and_the_back_ends_agree(seed):
    files = random_games.random_files(seed, choices=True, risks=seed % 4 == 0, crowd=seed % 3 == 0)
    game = cupola.Project(cupola.MemoryStore(files)).game("game.yaml")
    counting = replace(game, counts_activity=True)
    games = game, counting, replace(counting, passes=ALL_PASSES - {"webassembly"})
    plain, compiled, in_python = (Sampler(each).tally(seed, range(196, 204)) for each in games)
    assert (plain.counts, plain.failed) == (compiled.counts, compiled.failed) == (in_python.counts, in_python.failed)
    assert compiled.deeds == in_python.deeds
