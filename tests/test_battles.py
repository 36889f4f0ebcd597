"""The battle add-ons and their games. Whole duels take too long to solve here, so these cut them short."""

from fractions import Fraction

import pytest
import yaml

from cupola import open_folder
from cupola.ruleset import bundled

BASES = {"armor": "armor-actions", "hex": "hex-crew", "car": "car-combat"}
MANEUVERS = {"close_the_range", "open_the_range", "work_round_the_flank", "pull_into_cover", "turn_on_the_enemy"}
ONE_TURN = "--set game.battle_turns_left=1"
UP_CLOSE = "--set game.battle_opening_range=15"

NIGHT = """
    ruleset: night
    extends: [armor-actions]
    kinds:
      vehicle: {{sees: bool = false}}
    rules:
      darkness:
        script: |
          action {search}: {searcher}.sees = true
          forbid fire_cannon(o) when not o.vehicle.sees because "it is too dark"
"""


def names_under(ruleset):
    book = open_folder().rules(ruleset).program.rulebook
    fields = {name for kind in book.kinds.values() for name in kind.fields}
    return fields | {*book.routines, *book.rules, *book.constants, *book.enums, *book.merged.presets}


def winners(outcome):
    assert outcome.status == 0, outcome.text
    return {name: Fraction(chance) for name, chance in outcome.json["watch"]["winner"].items()}


@pytest.mark.parametrize("game", BASES)
def test_an_add_on_leaves_plain_names_to_house_rules(game):
    added = names_under(f"{game}-battle") - names_under(BASES[game])
    assert added and {name for name in added if "battle" not in name} <= MANEUVERS


@pytest.mark.parametrize("house_rule", bundled.house_rules())
def test_each_bundled_house_rule_loads_into_the_duel_of_its_game(desk, house_rule):
    layers = {layer.id for layer in open_folder().rules(house_rule).program.rulebook.layers}
    for game in [game for game, base in BASES.items() if base in layers] or BASES:
        outcome = desk.cupola(f"check {game}-duel --with {house_rule} --strict")
        assert outcome.status == 0, outcome.text


@pytest.mark.parametrize(
    ("search", "searcher"), [("search(o: occupant) costs 3 from o.actions", "o.vehicle"), ("search(v: vehicle)", "v")]
)
def test_a_house_rules_new_action_is_tried_with_no_edit(desk, search, searcher):
    desk.write("night.yaml", NIGHT.format(search=search, searcher=searcher))
    found = winners(desk.cupola(f"odds armor-duel --with night.yaml {ONE_TURN} {UP_CLOSE} --format json"))
    assert found["sherman"] > 0 and found["panzer"] > 0


@pytest.mark.parametrize(("side", "other", "tank"), [("allies", "axis", "sherman"), ("axis", "allies", "panzer")])
def test_either_tank_of_the_duel_may_close_the_range_and_go_round_the_other(desk, side, other, tank):
    plays = f"--plays {side}=[close_the_range,work_round_the_flank] --plays {other}=[]"
    found = desk.cupola(f"odds armor-duel {plays} --watch {tank}.battle_flank --format json").json
    assert found["watch"][f"{tank}.battle_flank"] == {"side": "1"}


@pytest.mark.parametrize("game", BASES)
@pytest.mark.parametrize("plays", ["random", "stock"])
def test_a_duel_with_every_action_open_can_be_played_out(desk, game, plays):
    duel = yaml.safe_load(bundled.games()[f"{game}-duel"].read_text(encoding="utf-8"))
    duel["state"]["battle_turns_left"] = 5
    for player in duel["players"].values():
        del player["may_not"]
        player["plays"] = plays
    desk.write("open.yaml", yaml.safe_dump(duel, sort_keys=False))
    outcome = desk.cupola("simulate open.yaml --trials 30 --seed 1 --jobs 1 --format json")
    assert outcome.status == 0, outcome.text
    assert len(outcome.json["watch"]["winner"].keys() - {"none"}) == 2


def test_best_play_beats_the_stock_tactic(desk):
    def lead(options):
        found = winners(desk.cupola(f"odds car-duel {ONE_TURN} {options} --format json"))
        return found["outlaw"] - found["lawman"]

    assert lead("--plays gang=stock") < lead("") < lead("--plays law=stock")


def test_either_side_may_win_with_three_a_side(desk):
    outcome = desk.cupola("simulate armor-skirmish --trials 15 --seed 1 --jobs 1 --format json")
    assert {"allies", "axis"} <= outcome.json["watch"]["winner"].keys()


def test_the_story_leaves_out_whoever_had_nothing_to_decide(desk):
    story = desk.cupola("run armor-duel --dice 1,1,1,1,1,1,1,1 --plays allies=stock --plays axis=stock --full").out
    assert "person_acts_in_battle(sherman.gunner" in story
    assert "person_acts_in_battle(doc" not in story


SALVO = """
    ruleset: salvo
    extends: [core]
    kinds: {vehicle: {rockets: int = 8, waves: int = 0}}
    rules:
      salvo:
        script: |
          action fire_rocket(v: vehicle) costs 1 from v.rockets: pass
          action order_a_rocket(v: vehicle): fire_rocket(v)
          forbid order_a_rocket(v) when v.rockets == 0 because "none is left"
          action wave(v: vehicle): v.waves += 1
"""


@pytest.mark.parametrize("moves", ["fire_rocket", "order_a_rocket", "wave,fire_rocket"])
def test_a_tank_may_fire_all_the_rockets_that_it_can_pay_for(desk, moves):
    desk.write("salvo.yaml", SALVO)
    plays = f"--plays allies=[{moves}] --plays axis=[] --watch sherman.rockets"
    found = desk.cupola(f"odds armor-duel --with salvo.yaml {ONE_TURN} {plays} --format json").json
    assert found["watch"]["sherman.rockets"] == {"0": "1"}


@pytest.mark.parametrize(
    ("game", "sides", "vehicle", "spare", "times"),
    [
        ("armor", ("allies", "axis"), "sherman", 1, 4),
        ("armor", ("allies", "axis"), "sherman", 8, 11),
        ("hex", ("allies", "axis"), "sherman", 1, 36),
        ("car", ("gang", "law"), "outlaw", 1, 14),
    ],
)
def test_a_free_action_stops_where_the_manual_says_and_the_story_tells_it(desk, game, sides, vehicle, spare, times):
    desk.write("salvo.yaml", SALVO)
    plays = f"--plays {sides[0]}=[wave] --plays {sides[1]}=[] --set battle_spare_actions={spare}"
    asked = f"--watch {vehicle}.waves --seed 1 --full"
    story = desk.cupola(f"run {game}-duel --with salvo.yaml {ONE_TURN} {plays} {asked}").out
    assert f"{vehicle}.waves: {times}\n" in story and f"{vehicle} may take no more free actions now" in story
