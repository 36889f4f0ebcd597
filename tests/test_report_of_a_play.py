"""What `run` shows of the bundled games."""

import re

import pytest

from cupola.host.disk import DiskStore
from cupola.project.project import Project
from cupola.report.judgement import _wins
from cupola.report.story import state_after
from cupola.results.learnt import Standing, in_words
from cupola.ruleset import bundled
from cupola.telling.passages import passages
from cupola.telling.teller import Teller

LIKE_A_SCRIPT = re.compile(r"\w*_\w*|[A-Za-z]\w*\.[A-Za-z]\w*|\w+\(|[{}]|\bnone\b.*\.$|->", re.M)
# Solving these takes seconds, and has no bearing on how they are told.
BY_TACTICS = {
    "armor-duel": "--plays allies=stock --plays axis=stock",
    "hex-duel": "--plays allies=stock --plays axis=stock",
    "car-duel": "--plays gang=stock --plays law=stock",
}


@pytest.mark.parametrize("game", bundled.games())
def test_no_bundled_game_shows_a_player_a_piece_of_script(desk, game):
    outcome = desk.cupola(f"run {game} --seed 1 {BY_TACTICS.get(game, '')}")
    assert outcome.status == 0
    assert LIKE_A_SCRIPT.findall(outcome.text) == []
    assert "left out" not in outcome.text


@pytest.mark.parametrize("game", ["armor-duel", "armor-village", "car-duel", "car-chase", "hex-duel", "hex-crossroads"])
def test_every_bundled_action_has_its_sentences(desk, game):
    rulebook = Project(DiskStore(desk.folder)).game(game).program.rulebook
    for key in ("order", "told"):
        assert [each.name for each in rulebook.actions if not rulebook.words.sentence(each, key)] == []


def test_a_skirmish_is_short_and_is_replayed_by_its_seed(desk):
    report = desk.cupola("run armor-skirmish --seed 1").out
    assert 40 < report.count("\n") < 150
    assert report.count("  = Allies: ") == report.count("\nTurn ") == 5
    assert "\nVictory goes to the Allies" in report and "\nReplay with --seed 1\n" in report
    full = desk.cupola("run armor-skirmish --seed 1 --full --set stuart.hull=2").out
    assert full.count("\n") > 1000 and full.endswith("\nReplay with --seed 1 and the same options\n")


def told_of(desk, ruleset, vehicles, steps, dice):
    desk.write("g.yaml", f"game: g\nrulesets: [{ruleset}]\nvehicles: {vehicles}\nsteps: {steps}\ndice: {dice}\n")
    outcome = desk.cupola("run g.yaml")
    assert outcome.status == 0, outcome.text
    return outcome.out


CARS = """{red: {speed: 40, moved: true, battle_advance: 5,
  occupants: {ann: {role: driver}}, weapons: {gun: {damage_modifier: 3}}},
  blue: {armour: 4, damage_points: 3, occupants: {bob: {role: driver, safety: [passenger_cage]}}}}"""


@pytest.mark.parametrize(
    ("steps", "dice", "says"),
    [
        ("weapon_hit(gun, blue)", [1], "1 + 3 against armor 4: no damage."),
        ("weapon_hit(gun, blue)", [3], "3 + 3 against armor 4: 2 damage, leaving 1."),
        ("weapon_hit(gun, blue)", [5], "5 + 3 against armor 4: 4 damage, and the Blue is wrecked."),
        ("hit(blue)", [2], "Bob rolls 2 for the passenger cage, needing an even number: it saves Bob."),
        ("roll_battle_initiative()", [3, 3, 2, 5], "A tie, so both sides roll again."),
        ("work_round_the_flank(ann, blue)", [1, 6], "The maneuver fails."),
    ],
)
def test_what_comes_of_a_roll_is_announced(desk, steps, dice, says):
    assert says in told_of(desk, "car-battle", CARS, steps, dice)


def test_a_saving_roll_of_a_house_rule_is_announced(desk):
    told = told_of(desk, "wet-stowage", "{sherman: {wet_stowage: true}}", "hit(sherman)", [6, 6])
    assert "needing 3+: the ammunition does not catch. The Sherman is down to hull 2." in told
    assert "burnt out" not in told


TANKS = "{red: {like: medium_tank}, blue: {like: armored_car}}"
BEATEN = "so it counts as beaten, though it can still drive"


@pytest.mark.parametrize(
    ("steps", "dice", "says"),
    [
        ("hit(red)", [5, 4], f"The Red has lost the use of the main gun, {BEATEN}, and fire the machinegun."),
        ("hit(blue)", [3, 6], f"The Blue has nobody left to fire the main gun, {BEATEN}."),
        ("hit(blue)", [3, 5], "loader. Nobody is hit, since the Blue carries no loader."),
        ("kill(red.driver); hit(red)", [3, 4], "driver. Nobody alive is in that seat."),
        ("hit(blue)", [6], "The Blue's gunner, the driver and the radio operator are killed. The Blue is burnt out."),
    ],
)
def test_a_tank_is_told_what_it_has_lost_and_what_it_can_still_do(desk, steps, dice, says):
    assert says in told_of(desk, "armor-battle", TANKS, steps, dice)


@pytest.mark.parametrize(
    ("damage_points", "dice", "ends"),
    [
        (9, [1], "bodywork. It misses the cabin, and does no further harm."),
        (0, [6, 1], "Ann rolls 1 for the wound: hurt."),
        (0, [6, 5, 1], "Ann loses a leg.\n"),
        (9, [6, 5, 1], "Ann loses a leg. Ann is down to drive skill 1."),
        (9, [6, 1, 6], "hurt. The Red is over the safe speed of 40 mph, and must make a hazard roll. Rolls 6"),
    ],
)
def test_a_critical_tells_only_what_follows_from_it(desk, damage_points, dice, ends):
    cars = f"{{red: {{speed: 60, damage_points: {damage_points}, occupants: {{ann: {{role: driver}}}}}}, blue: {{}}}}"
    told = told_of(desk, "car-battle", cars, "critical_hit(red)", dice).replace("The Red rolls", "Rolls")
    assert ends in told
    assert damage_points or not re.search("hazard|control", told)


@pytest.mark.parametrize(
    ("play", "says"),
    [
        ("armor-village --seed 2", ["The Stuart heads for C7.", "The Stuart is stopped in B6, short of C7."]),
        ("armor-village --seed 5", ["(hull 3, main gun damaged, counted as beaten)"]),
        (
            "hex-crossroads --seed 3",
            [
                "The Defenders roll 4 for a sniper, needing 4 or less: one has an exposed crew in his sights.",
                "The Defenders roll 1 to pick Sherman 2 or the M3: Sherman 2.",
                "Rolls 6 for the effect of his shot: no effect.",
            ],
        ),
        ("hex-crossroads --seed 11", ["toward its own edge, under Recall.", ": just short of a kill."]),
    ],
)
def test_a_battle_on_a_board_can_be_followed(desk, play, says):
    report = desk.cupola(f"run {play}").out
    assert [each for each in says if each not in report] == []
    assert "out of the battle" not in report


HOLD, LEAVE = (
    f"objective: {each}, objective_area: [C1, C2, D1, D2]" for each in ("hold_the_area", "leave_by_the_edge")
)


@pytest.mark.parametrize(
    ("objective", "steps", "verdict"),
    [
        (HOLD, "ace.at = C1", "You win: the area is held by the Ace."),
        (
            HOLD,
            "ace.at = C1; bee.at = C2; fox.at = D1",
            "You win: the area is held by the Reds, who outnumber the defenders there by 2 to 1.",
        ),
        (
            HOLD,
            "ace.at = C1; fox.at = D1",
            "You lose: time has run out, with the area held by the Fox, in spite of 1 of the attackers.",
        ),
        (HOLD, "let n = 1", "You lose: time has run out, with nobody holding the area."),
        (
            HOLD,
            "leave_the_board(fox); leave_the_board(bee)",
            "You win: no defending vehicle can fight on, which leaves the field to the Ace.",
        ),
        (LEAVE, "enter_place(ace, C1)", "You win: the Ace got through."),
        (LEAVE, "let n = 1", "You lose: time has run out, and none got away."),
        ("objective: destroy_the_enemy", "let n = 1", "You lose: time has run out, with the Fox still in the battle."),
    ],
)
def test_the_end_of_a_game_on_a_board_says_how_it_was_won(desk, objective, steps, verdict):
    desk.write(
        "g.yaml",
        f"""
        game: G
        rulesets: [core-board]
        board: {{grid: square, size: 4 x 2}}
        state: {{{objective}}}
        vehicles: {{ace: {{at: A1, attacking: true}}, bee: {{at: A2, attacking: true}}, fox: {{at: B1}}}}
        players:
          reds: {{controls: [ace, bee], wants: attackers_win()}}
          blues: {{controls: [fox], wants: defenders_win(), plays: random}}
        steps: {steps}
        """,
    )
    told = desk.cupola("play g.yaml --computer blues --no-save", "steps\n").out
    assert verdict in told


@pytest.mark.parametrize(("side", "verb"), [("axis", "wins"), ("allies", "win")])
def test_a_side_takes_the_verb_that_suits_its_name(side, verb):
    assert in_words([side], True, Standing(1, 1, 0)) == f"{side} {verb} about 100%"
    assert _wins(side).endswith(f" {verb}")


def test_each_line_knows_its_place_in_the_trace(desk):
    project = Project(DiskStore(desk.folder))
    run = project.run(project.game("armor-village"), 1)
    told = passages(Teller(run.game), run.trace, run.game.state)
    ends = [each.end for each in told]
    assert ends == sorted(ends)
    drive = next(each for each in told if each.text.startswith("Sherman 2 heads for B5"))
    (sherman,), state = run.game.world.cast.named["sherman_2"], state_after(run.game, run.trace[: drive.end])
    place = Teller(run.game).position(sherman, state).name
    assert place == "B5"
