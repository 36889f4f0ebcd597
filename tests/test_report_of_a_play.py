"""What `run` shows of the bundled games."""

import re

import pytest

from cupola.host.disk import DiskStore
from cupola.project.project import Project
from cupola.report.story import state_after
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


def test_each_line_knows_its_place_in_the_trace(desk):
    project = Project(DiskStore(desk.folder))
    run = project.run(project.game("armor-village"), 1)
    told = passages(Teller(run.game), run.trace, run.game.state)
    ends = [each.end for each in told]
    assert ends == sorted(ends)
    drive = next(each for each in told if each.text.startswith("Sherman 2 drives to B5"))
    (sherman,), state = run.game.world.cast.named["sherman_2"], state_after(run.game, run.trace[: drive.end])
    place = Teller(run.game).position(sherman, state).name
    assert place == "B5"
