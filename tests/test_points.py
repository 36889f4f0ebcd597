"""`points` on games whose fair prices are known, and on those that have none."""

import csv
import io
from fractions import Fraction

import openpyxl
import pytest

import cupola
from cupola.experiments import scheduler
from cupola.pricing.balance import Balance
from cupola.pricing.fit import fit

FIELDS = "kinds: {vehicle: {gun: int = 1, hull: int = 1, prey: int = 0, sort: int = 0}}\n"
SIDES = """
vehicles:
  red: {copies: 3}
  blue: {copies: 3}
players:
  reds: {controls: [red], wants: "REDS"}
  blues: {controls: [blue], wants: "BLUES"}
"""
# Everybody fires once, so a force is worth the sum of its guns.
VOLLEY = (
    """
steps: |
  let ours = count(v for v in red if roll d12 <= v.gun)
  let theirs = count(v for v in blue if roll d12 <= v.gun)
""",
    "ours",
    "theirs",
)
# Aimed fire: the next hit is a side's in proportion to the guns that it has left. So a force is worth its number
# squared, times gun and hull, and a fair price is the square root of those two.
AIMED = (
    """
steps: |
  let ours = sum(v.hull for v in red)
  let theirs = sum(v.hull for v in blue)
  while ours > 0 and theirs > 0:
    let our_fire = red[1].gun * (2 * ours - 1) * blue[1].hull
    let their_fire = blue[1].gun * (2 * theirs - 1) * red[1].hull
    if roll d(our_fire + their_fire) <= our_fire: theirs -= 1
    else: ours -= 1
""",
    "ours > 0",
    "theirs > 0",
)


def write(desk, law, presets, sides=SIDES, more=""):
    steps, reds, blues = law
    listed = "".join(f"  {name}: {{kind: vehicle, {fields}}}\n" for name, fields in presets.items())
    players = sides.replace("REDS", reds).replace("BLUES", blues)
    desk.write("g.yaml", f"game: Trial\n{FIELDS}presets:\n{listed}{players}{steps}{more}")


def guns(**figures):
    return {name: f"gun: {gun}" for name, gun in figures.items()}


def assert_priced(found, truth, tolerance):
    for name, price in truth.items():
        low, high = found["intervals"][name]
        assert found["points"][name] == pytest.approx(price, rel=tolerance), name
        assert low <= round(price) <= high and high - low <= 4 * tolerance * price + 1, name


def test_under_the_linear_law_a_price_goes_with_the_gun(desk):
    write(desk, VOLLEY, guns(light=2, medium=5, heavy=7, huge=11))
    found = desk.cupola("points g.yaml --anchor medium=100 --format json").json
    assert_priced(found, {"light": 40, "medium": 100, "heavy": 140, "huge": 220}, 0.02)
    assert "trials" not in found and len(found["matches"]) == 6
    margins = [abs(each["margin"]) for each in found["matches"]]
    assert margins == sorted(margins, reverse=True)
    gun = {"light": 2, "medium": 5, "heavy": 7, "huge": 11}
    for match in found["matches"]:
        red, blue = (gun[match[side]["preset"]] * match[side]["copies"] for side in ("red", "blue"))
        assert match["margin"] == pytest.approx((red - blue) / 12) and not match["favours"]
        assert 350 <= 20 * red <= 700


def test_under_the_square_law_a_price_goes_with_the_root(desk):
    write(desk, AIMED, {"plain": "gun: 1", "gunned": "gun: 4", "armored": "hull: 2", "both": "gun: 3, hull: 3"})
    found = desk.cupola("points g.yaml --budget 1200 --trials 2000 --format json").json
    # The law holds for large forces, so it is a little off for these.
    assert found["points"] == pytest.approx({"plain": 100, "gunned": 200, "armored": 141, "both": 300}, rel=0.04)


def test_a_game_with_no_dice_is_priced_too(desk):
    write(desk, ("", "sum(v.gun for v in red)", "sum(v.gun for v in blue)"), guns(a=10, b=13, c=20))
    assert_priced(desk.cupola("points g.yaml --format json").json, {"a": 100, "b": 130, "c": 200}, 0.06)


def test_the_better_side_of_the_table_cancels_out(desk):
    write(desk, (VOLLEY[0], "2 * ours + 3", "theirs"), guns(a=4, b=6))
    assert_priced(desk.cupola("points g.yaml --format json").json, {"a": 100, "b": 150}, 0.02)


def test_a_sample_is_the_same_for_any_jobs(desk, monkeypatch):
    monkeypatch.setattr(scheduler, "SECONDS_TO_START_WORKERS", -1)
    write(desk, VOLLEY, guns(a=4, b=6, c=3))
    alone, shared = (desk.cupola(f"points g.yaml --trials 500 --jobs {jobs} --format json").json for jobs in (1, 2))
    assert alone == shared and (alone["trials"], alone["seed"]) == (500, 1)
    assert desk.cupola("points g.yaml --trials 500 --seed 2 --format json").json["matches"] != alone["matches"]


def test_a_match_that_is_too_large_to_solve_is_sampled(desk):
    write(desk, AIMED, guns(a=1, b=4))
    found = desk.cupola("points g.yaml --max-states 3 --format json").json
    assert found["trials"] and found["matches"][0]["interval"] and 180 < found["points"]["b"] < 220


@pytest.mark.parametrize("against_others", ["3", "0"])
def test_rock_paper_and_scissors_cost_alike_and_stay_unfair(desk, against_others):
    chance = f"(6 if v.prey == FOE[1].sort else {against_others})"
    steps = VOLLEY[0].replace("v.gun", chance.replace("FOE", "blue"), 1).replace("v.gun", chance.replace("FOE", "red"))
    presets = {"rock": "sort: 1, prey: 3", "paper": "sort: 2, prey: 1", "scissors": "sort: 3, prey: 2"}
    write(desk, (steps, "ours", "theirs"), presets)
    found = desk.cupola("points g.yaml --format json").json
    assert all(90 <= each <= 110 for each in found["points"].values())
    low, high = found["intervals"]["paper"]
    assert low < 60 and high > 160
    assert sorted(each["favours"] for each in found["matches"]) == ["paper", "rock", "scissors"]
    assert all(each["red"]["copies"] == each["blue"]["copies"] for each in found["matches"])
    assert "These matches stay unfair" in desk.cupola("points g.yaml").out


def test_a_preset_that_cannot_win_or_lose_has_only_a_limit(desk):
    steps = VOLLEY[0] + "  if red[1].hull > 1: theirs = 0\n  if blue[1].hull > 1: ours = 0\n"
    write(desk, (steps, "ours", "theirs"), {**guns(a=4, b=8, truck=0), "fort": "hull: 2"})
    found = desk.cupola("points g.yaml --format json").json
    assert_priced(found, {"b": 200}, 0.02)
    assert found["intervals"]["truck"] == [None, 2] and found["intervals"]["fort"] == [found["points"]["fort"], None]
    text = desk.cupola("points g.yaml").out
    assert "under 2" in text and "fort has no fair price" in text
    assert "\ntruck,,,2\n" in desk.cupola("points g.yaml --format csv").out


def test_an_anchor_that_cannot_win_is_named(desk):
    write(desk, VOLLEY, guns(truck=0, a=4, b=8))
    assert "choose another --anchor" in " ".join(desk.cupola("points g.yaml").out.split())


def test_a_match_that_is_mostly_drawn_counts_as_much_as_any(desk):
    write(
        desk, (VOLLEY[0] + "  let met = roll d20 == 1\n", "ours if met else 0", "theirs if met else 0"), guns(a=3, b=7)
    )
    found = desk.cupola("points g.yaml --format json").json
    assert_priced(found, {"b": 233}, 0.02)
    assert "of the plays were draws" in found["notes"][0]


def test_a_side_that_always_wins_gives_no_price(desk):
    write(desk, (VOLLEY[0], "true", "false"), guns(a=3, b=7))
    outcome = desk.cupola("points g.yaml")
    assert outcome.status == 1 and "neither force came out ahead" in outcome.err


def on_a_board(desk, west):
    sides = SIDES.replace("red: {copies: 3}", f"red: {{copies: 1, at: {west}}}").replace("3}", "1, at: C1..D9}")
    write(desk, VOLLEY, guns(a=6, b=2), sides, "board: {grid: square, size: 4 x 9}\n")
    game = (desk.folder / "g.yaml").read_text()
    desk.write("g.yaml", game.replace("{gun: int", "{at: place?, gun: int"))


def test_a_small_area_makes_smaller_forces_and_says_so(desk):
    on_a_board(desk, "A1..A6")
    found = desk.cupola("points g.yaml --format json").json
    assert_priced(found, {"b": 33.3}, 0.03)
    assert [found["matches"][0][side]["copies"] for side in ("red", "blue")] == [2, 6]
    assert "`A1..A6` has 6 places" in found["notes"][-1]


def test_an_area_for_one_is_refused(desk):
    on_a_board(desk, "A1..A1")
    outcome = desk.cupola("points g.yaml")
    assert outcome.status == 1 and "give each side an area" in outcome.err


def test_one_preset_has_the_price_that_it_was_given(desk):
    write(desk, VOLLEY, guns(a=6, b=2))
    found = desk.cupola("points g.yaml --for b --format json").json
    assert (found["points"], found["matches"]) == ({"b": 100}, []) and "only preset" in found["notes"][0]


def test_an_anchor_need_not_be_in_the_list(desk):
    write(desk, VOLLEY, guns(a=6, b=2))
    assert desk.cupola("points g.yaml --for b --anchor a=60 --format json").json["points"] == {"b": 20, "a": 60}


def test_a_figure_that_the_game_fixes_is_named(desk):
    write(desk, VOLLEY, guns(a=6, b=2), SIDES.replace("red: {copies: 3}", "red: {copies: 0, gun: 4}"))
    assert "The game sets `red.gun`" in desk.cupola("points g.yaml").out


def test_many_presets_each_meet_only_some(desk):
    write(desk, VOLLEY, guns(**{f"t{gun}": gun for gun in range(3, 13)}))
    found = desk.cupola("points g.yaml --anchor t6=60 --format json").json
    assert_priced(found, {f"t{gun}": 10 * gun for gun in range(3, 13)}, 0.02)
    assert len(found["matches"]) < 45


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--anchor hevy=80", "did you mean `heavy`?"),
        ("--anchor heavy=0", "a whole number from 1"),
        ("--anchor heavy=lots", "a whole number from 1"),
        ("--anchor 80", "such as light=80"),
        ("--for light,tiger", "the presets of a vehicle are: light, heavy"),
        ("--for tanks.csv", "tanks.csv"),
        ("--budget 50", "try --budget 500"),
        ("--budget 99999999", "from 1 to 500"),
        ("--set red.copies=2", "points sets red.copies itself"),
    ],
)
def test_a_slip_in_the_command_is_named(desk, options, words):
    write(desk, VOLLEY, guns(light=2, heavy=6))
    outcome = desk.cupola(f"points g.yaml {options}")
    assert outcome.status == 2 and words in outcome.err


ROSTER = """Our tanks

Name,Kind,Gun
Allies,,
M4 Sherman,vehicle,4
Big gun,weapon,

"T-34/85, ""late""\",vehicle,6
=Tiger,vehicle,8
"""


def with_a_roster(desk, roster=ROSTER):
    write(desk, VOLLEY, {})
    game = (desk.folder / "g.yaml").read_text()
    desk.write("g.yaml", game.replace(f"{FIELDS}presets:\n", "rulesets: [./club.yaml]\n"))
    desk.write("club.yaml", f"ruleset: club\n{FIELDS}rosters: [tanks.csv]\n")
    desk.write("tanks.csv", roster)


def test_the_csv_pastes_beside_the_roster(desk):
    with_a_roster(desk, ROSTER.replace("=Tiger", "Tiger"))
    outcome = desk.cupola('points g.yaml --for tanks.csv --anchor "M4 Sherman=80" --format csv')
    columns = list(csv.reader(io.StringIO(outcome.out)))
    assert [each[0] for each in columns] == ["Name", "", "M4 Sherman", "", "", 'T-34/85, "late"', "Tiger"]
    assert [each[1] for each in columns] == ["Points", "", "80", "", "", "120", "160"]
    assert "big_gun" in outcome.err and "a name alone" in outcome.err
    rows = list(csv.reader(io.StringIO((desk.folder / "tanks.csv").read_text())))
    rows[2:] = [[*(row or [""] * 3), *new[1:]] for row, new in zip(rows[2:], columns, strict=True)]
    with (desk.folder / "tanks.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    assert desk.cupola('points g.yaml --anchor "m4 sherman=80" --format csv').out == outcome.out


def test_the_page_has_the_grid_and_keeps_text_as_text(desk):
    with_a_roster(desk, "Name,Gun\nLight <b>,3\nHeavy,6\n")
    assert desk.cupola('points g.yaml --for "Light <b>,heavy" -o prices.html').status == 0
    page = (desk.folder / "prices.html").read_text(encoding="utf-8")
    assert "<b>200</b>" in page and "6 v 3" in page and "3 v 6" in page
    assert "Light &lt;b&gt;" in page and "Light <b>" not in page and "cupola points g.yaml --for" in page


def test_progress_is_told_and_can_stop_the_work(desk):
    write(desk, VOLLEY, guns(a=4, b=6, c=3))
    project, heard = cupola.open_folder(), []

    def progress(done, total, unit):
        heard.append((done, total, unit))
        if done == 3:
            raise KeyboardInterrupt

    project.progress = progress
    with pytest.raises(KeyboardInterrupt):
        project.points("g.yaml")
    assert all(done <= total and unit == "matches" for done, total, unit in heard)


CHOICE = (
    """
rules:
  firing:
    script: |
      action fire(v: vehicle):
        if roll d12 <= v.gun: v.sort = 1
tactics: {eager: [fire]}
steps: |
  for v in red + blue: act(v)
""",
    "sum(v.sort for v in red)",
    "sum(v.sort for v in blue)",
)


def test_best_play_is_solved_and_its_learning_is_announced_first(desk):
    write(desk, CHOICE, guns(a=4, b=8))
    found = cupola.points("g.yaml", budget=200)
    assert found.points == {"a": 100, "b": 200} and found.matches[0].margin.value == Fraction(0)

    def forewarn(cost):
        raise InterruptedError(cost)

    with pytest.raises(InterruptedError, match=r"about \d+ games.*--plays reds=eager --plays blues=eager"):
        cupola.points("g.yaml", max_states=1, forewarn=forewarn)


def test_the_interval_grows_with_misfit_though_each_match_is_exact():
    def width(misfit):
        even = {("a", "b"): 0.5, ("b", "c"): 0.5, ("a", "c"): 1 + misfit}
        low, high = fit("abc", "a", {pair: Balance("at", each) for pair, each in even.items()}).intervals["c"]
        return high - low

    assert width(0) < 0.02 and 0.1 < width(0.1) < width(0.3)


def test_a_roster_that_no_ruleset_lists_is_priced_too(desk):
    with_a_roster(desk, "Name,Gun\nLight,3\n")
    desk.write("lists/New tanks.csv", "Name;Like;Gun\nHeavy;Light;6\nHeavier;Heavy;9\n")
    before = set(desk.folder.rglob("*"))
    found = desk.cupola('points g.yaml --for "lists/New tanks.csv" --anchor light=10 --format json').json
    assert found["points"] == {"heavy": 20, "heavier": 30, "light": 10} and set(desk.folder.rglob("*")) == before
    write(desk, VOLLEY, guns(light=3))
    assert "`rosters: [tanks.csv]`" in desk.cupola("points g.yaml --for tanks.csv").err


def test_a_workbook_is_priced_in_its_order_and_under_its_own_names(desk):
    with_a_roster(desk)
    book = openpyxl.Workbook()
    for row in (["Tanks"], [], ["#", "Name", "Gun", "Points"], [1, "Königstiger", 9, 7], [], [2, 'M3 "Lee"', 3, 7]):
        book.active.append(row)
    book.save(desk.folder / "tanks.xlsx")
    desk.write("club.yaml", f"ruleset: club\n{FIELDS}rosters: [tanks.xlsx]\n")
    lines = csv.reader(io.StringIO(desk.cupola("points g.yaml --anchor königstiger=90 --format csv").out))
    assert [each[:2] for each in lines][1:] == [["Königstiger", "90"], ["", ""], ['M3 "Lee"', "30"]]


def test_the_sample_game_prices_the_heavier_tank_higher(desk):
    found = desk.cupola("points armor-meeting --for medium_tank,light_tank --budget 200 --trials 30 --format json").json
    assert 30 < found["points"]["light_tank"] < 80


def test_a_score_that_is_too_large_for_a_fit_is_refused(desk):
    write(desk, (VOLLEY[0], f"ours * {10**400}", "theirs"), guns(a=3, b=7))
    outcome = desk.cupola("points g.yaml")
    assert outcome.status == 1 and "too large to fit prices to" in outcome.err


def test_learnt_matches_are_priced_and_said_to_be(desk):
    write(desk, CHOICE, guns(a=4, b=8))
    outcome = desk.cupola("points g.yaml --budget 200 --max-states 1 --effort 0.02 --trials 1000 --format json")
    assert 180 < outcome.json["points"]["b"] < 220 and "taught itself" in " ".join(outcome.json["notes"])
    assert "has to learn" in outcome.err
