"""A quick sheet has every rule that a play can use, in a player's words, and as few others as can be told."""

import html
import os
import re

import pytest

import random_games
from cupola import MemoryStore, Project, open_folder
from cupola.report.pages.rendering import render
from cupola.ruleset import bundled
from cupola.sheet.in_play import in_play

BATTLES = ["armor-duel", "hex-duel", "car-duel", "armor-skirmish", "armor-village", "hex-crossroads", "car-chase"]

RULES = """
    ruleset: boats
    enums: {Rig: [sloop, galley]}
    constants: {gale: 5, oar_speed: 2}
    kinds:
      vehicle: {rig: Rig = sloop, knots: int = 0, holed: bool = false, logged: bool = false}
      anchor: {down: bool = false}
    words: {logged: {bookkeeping: yes}, logging: {bookkeeping: yes}}
    tactics: {dash: [sail when worth_it(v)]}
    rules:
      sailing:
        text: Sail on.
        script: |
          action sail(v: vehicle, by_night: bool = false):
            if by_night: grope(v)
            if roll d6 >= gale: v.holed = true
      curfew: {text: Nobody sails by night., script: 'forbid sail(v, by_night) when by_night because "dark"'}
      groping: {text: Go slowly., script: "event grope(v: vehicle): v.knots = 1"}
      rowing: {text: A galley rows., script: "after sail(v) when v.rig == galley: v.knots = oar_speed"}
      sinking: {text: A holed boat stops., script: "after sail(v) when v.holed: v.knots = 0"}
      mooring: {text: Drop it., script: "action drop(it: anchor): it.down = true"}
      logging: {text: Keep the log., script: "after sail(v): v.logged = true"}
      judging: {text: A tactic likes speed., script: "value worth_it(v: vehicle) = v.knots < 3"}
      manners: {text: Salute the commodore.}
    """


def printed(sheet):
    rules = [each["id"] for each in sheet["rules"]]
    return rules + [each["id"] for group in sheet["actions"] for each in group["actions"]]


@pytest.mark.parametrize(
    ("forces", "more", "figures"),
    [
        ("vehicles: {gull: {}}", [], ["Gale"]),
        ("vehicles: {gull: {rig: galley}}", ["rowing"], ["Gale", "Oar speed"]),
        ("vehicles: {gull: {}}\nentities: {bower: {kind: anchor}}", ["drop"], ["Gale"]),
    ],
)
def test_the_forces_decide_which_rules_are_printed(desk, forces, more, figures):
    desk.write("boats.yaml", RULES)
    game = "game: G\nrulesets: [./boats.yaml]\nplayers: {a: {controls: [gull], plays: dash}}\nsteps: act(a)\n"
    desk.write("g.yaml", game + forces)
    sheet = desk.cupola("sheet g.yaml --quick --format json").json
    assert sorted(printed(sheet)) == sorted(["sail", "curfew", "sinking", "manners", *more])
    assert [each["name"] for each in sheet["figures"]] == figures
    assert "logged" not in str(sheet["cards"])


def test_with_no_game_only_tactics_and_bookkeeping_are_left_out(desk):
    desk.write("boats.yaml", RULES)
    sheet = desk.cupola("sheet boats.yaml --quick --format json").json
    assert sorted(printed(sheet)) == ["curfew", "drop", "groping", "manners", "rowing", "sail", "sinking"]


@pytest.mark.parametrize("name", BATTLES)
def test_random_plays_use_no_rule_and_change_no_field_that_is_left_out(desk, name):
    project = open_folder()
    game = project.game(name)
    play = in_play(game.program, game)
    usable, changing = {each.name for each in play.rules}, {each.name for each in play.changing}
    ways = " ".join(f"--plays {each.name}=random" for each in game.scenario.players)
    for seed in range(2 if name.endswith("duel") else 1):
        trace = desk.cupola(f"run {name} {ways} --seed {seed} --format json").json["trace"]
        deeds = [each for each in trace if each["kind"] in ("change", "roll", "modifier", "say")]
        assert deeds and {each["rule"] for each in deeds if "rule" in each} <= usable
        assert {re.split(r"\W", each["field"].rpartition(".")[2])[0] for each in deeds if "field" in each} <= changing


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GAMES", "24"))))
def test_no_play_of_a_random_game_uses_a_rule_or_changes_a_field_that_is_left_out(seed):
    project = Project(MemoryStore(random_games.random_files(seed, loops=seed % 3 == 0, choices=seed % 2 == 0)))
    ways = {f"{each.name}.plays": "random" for each in project.game("game.yaml").scenario.players}
    game = project.game("game.yaml", overrides=ways)
    play = in_play(game.program, game)
    for dice in range(3):
        trace = project.run(game, seed=dice).trace
        deeds = [each.probe for each in trace if each.probe.kind in ("change", "roll", "modifier", "say")]
        assert {each.rule for each in deeds if each.rule} <= play.rules
        changes = (each for each in trace if each.probe.kind == "change" and each.values[1] != each.values[2])
        assert {each.probe.subject for each in changes} <= play.changing
    assert render("quick.html", sheet=project.sheet("game.yaml", quick=True))


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("armor-duel", "battle_initiative hitting penetrating battle_fire_on_the_move battle_victory"),
        ("car-duel", "battle_initiative battle_hitting damage_roll battle_fast_targets battle_victory"),
        ("hex-duel", "battle_turn battle_to_hit_numbers to_kill_rolls battle_hasty_fire battle_victory"),
    ],
)
def test_a_duel_has_its_sequence_its_shooting_and_its_damage(desk, name, rules):
    assert set(rules.split()) <= set(printed(desk.cupola(f"sheet {name} --quick --format json").json))


@pytest.mark.parametrize("name", bundled.games())
def test_no_bundled_sheet_shows_a_name_from_a_script(name):
    page = render("quick.html", sheet=open_folder().sheet(name, quick=True))
    text = html.unescape(re.sub(r"(?s)<(style|svg).*?</\1>|<[^>]+>", " ", page))
    assert re.findall(r"\S*(?:[_`{]|[a-z]\.[a-z]|[a-z]\()\S*|Not put into words|Battle [a-z]+", text) == []
