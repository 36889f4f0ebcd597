"""The board add-ons, through their sample games."""

import pytest

from cupola import open_folder
from cupola.ruleset import bundled

SAMPLES = {"armor-actions": "armor-village", "hex-crew": "hex-crossroads", "car-combat": "car-chase"}


def games_for(house_rule):
    layers = {layer.id for layer in open_folder().rules(house_rule).program.rulebook.layers}
    return [game for base, game in SAMPLES.items() if base in layers] or SAMPLES.values()


def attackers_win(desk, options):
    outcome = desk.cupola(f"simulate {options} --seed 1 --jobs 1 --format json")
    assert outcome.status == 0, outcome.text
    return outcome.json["watch"]["attackers win"]


@pytest.mark.parametrize("house_rule", bundled.house_rules())
def test_each_bundled_house_rule_plays_on_the_board_of_its_game(desk, house_rule):
    for game in games_for(house_rule):
        outcome = desk.cupola(f"check {game} --with {house_rule} --strict")
        assert outcome.status == 0, outcome.text
        assert attackers_win(desk, f"{game} --with {house_rule} --plays attackers=random --trials 20")


@pytest.mark.parametrize("game", SAMPLES.values())
def test_either_side_may_win_under_the_stock_tactic(desk, game):
    chances = attackers_win(desk, f"{game} --trials 300")
    assert min(chances["true"], chances["false"]) >= 0.1


@pytest.mark.parametrize("game", SAMPLES.values())
def test_random_players_get_through_a_battle(desk, game):
    assert attackers_win(desk, f"{game} --plays attackers=random --plays defenders=random --trials 200")


def test_a_driver_may_be_thrown_clear_in_the_middle_of_a_drive(desk):
    game = """
        game: Caught on the move
        rulesets: [armor-board, jump-clear]
        board: {grid: square, size: 5 x 1}
        vehicles:
          red: {like: medium_tank, at: A1, heading: east, attacking: true, occupants: {driver: {exposed: true}}}
          blue: {like: medium_tank, at: E1, heading: west}
        players: {blues: {controls: [blue], plays: [overwatch_fire(target=red)]}}
        steps: overwatch(blue.gunner); drive_slow(red.driver, to=B1)
        watch: {clear: red.cooked_off and red.driver.alive}
    """
    assert desk.cupola(f"odds {desk.write('g.yaml', game)} --format json").json["watch"]["clear"]["true"]
