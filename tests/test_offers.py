"""What is said of actions and players that can take no part in a battle."""

import json

import pytest

FIGHT = """
    game: Fight
    rulesets: [core-battle, ./guns.yaml]
    state: {{battle_turns_left: 1}}
    vehicles: {{red: {{}}, blue: {{}}{more}}}
    players:
      us: {{{us}}}
      them: {{controls: [blue], wants: battle_won_by(blue), plays: blaze}}
    steps: {steps}
    watch: {{won: battle_won_by(red)}}
"""
GUNS = """
    ruleset: guns
    extends: [core-battle]
    kinds: {vehicle: {hull: int = 1}}
    tactics: {blaze: [fire]}
    rules:
      guns:
        script: |
          action fire(v: vehicle, target: vehicle):
            if roll d6 == 6: target.hull = 0
          action wave(v: vehicle): pass
          forbid fire(v, target) when v == target because "that is itself"
          instead of knocked_out(v): return v.hull == 0
          before play_battle_turn():
            for v in every vehicle: vehicle_acts_in_battle(v, 0)
"""
US = "controls: [red], wants: battle_won_by(red)"
PLAYS = ["odds", "run --seed 1", "simulate --trials 5 --seed 1 --jobs 1", "compare --jobs 1", "weigh --jobs 1"]


def fight(desk, command, head="smoke()", us=US, more="", steps="fight_battle()"):
    desk.write("guns.yaml", GUNS)
    desk.write("fight.yaml", FIGHT.format(us=us, more=more, steps=steps))
    desk.write("smoke.yaml", f"ruleset: smoke\nextends: [core]\nrules: {{smoke: {{script: 'action {head}: pass'}}}}")
    return " ".join(desk.cupola(f"{command} fight.yaml --with smoke.yaml", "").text.split())


@pytest.mark.parametrize("command", [*PLAYS, "check", "play --no-save"])
def test_a_sides_action_that_is_never_offered_is_named_once(desk, command):
    said = fight(desk, command)
    assert said.count("ever offered") == 1 and "`smoke(who: vehicle)`" in said
    assert "would try" not in said and "smoke" not in said.partition("Never worth taking")[2].partition(".")[0]


@pytest.mark.parametrize(
    "cure",
    [{"head": "smoke(who: vehicle)"}, {"steps": "act(us); fight_battle()"}, {"steps": "smoke(); fight_battle()"}],
)
def test_each_cure_works(desk, cure):
    assert "no problems" in fight(desk, "check", **cure)


def test_a_move_that_is_never_offered_is_marked_where_it_is_listed(desk):
    said = fight(desk, "check", us=f"{US}, may: [smoke, fire]")
    assert said.startswith("fight.yaml:6:") and said.count("warning[move-never-taken]") == 1


def test_an_action_of_a_kind_that_nobody_asks_is_never_offered(desk):
    said = fight(desk, "odds", "smoke(g: game)", "controls: [red, game], wants: battle_won_by(red)")
    assert "`smoke` is for a game, and nothing asks one to act" in said


@pytest.mark.parametrize("command", PLAYS)
def test_a_house_rules_action_that_no_tactic_has_is_named_once(desk, command):
    said = fight(desk, command, "smoke(v: vehicle)", f"{US}, plays: blaze")
    assert said.count("No player's tactic has `smoke`. `--plays us=best` would try it.") == 1


def test_only_a_player_who_may_take_an_action_is_told_to_try_it(desk):
    assert "`--plays them=best`" in fight(desk, "odds", "smoke(v: vehicle)", f"{US}, plays: blaze, may: [fire]")


@pytest.mark.parametrize("us", ["controls: [], wants: battle_won_by(red)", "wants: battle_won_by(red)"])
def test_a_player_who_controls_nothing_is_shown_the_vehicle_that_has_none(desk, us):
    said = fight(desk, "check", "smoke(v: vehicle)", us)
    assert "warning[idle-player]: `us` controls nothing" in said and "`controls: [red]`" in said


def test_a_vehicle_that_was_left_out_of_both_sides_is_named(desk):
    assert "green has no player" in fight(desk, "check", more=", green: {}")


def test_the_example_of_a_win_is_one_that_this_game_has(desk):
    assert "such as `knocked_out(blue)`" in fight(desk, "check", us="controls: [red], wants: to win")


def test_a_column_passes_over_the_moves_of_a_typed_tactic_that_only_another_has(desk):
    said = fight(desk, "compare --jobs 1 --plays 'us=[smoke, fire]' --format json", "smoke(v: vehicle)")
    assert [each["watch"]["won"].get("true") for each in json.loads(said)["columns"]] == ["5/36", None]
    assert json.loads(said)["columns"][1]["under"] == []
    assert "no action called `smog`" in fight(desk, "compare --jobs 1 --plays 'us=[smog]'")


def test_a_game_that_needs_the_house_rule_in_both_columns_is_sent_to_under(desk):
    said = fight(desk, "compare --jobs 1", "smoke(v: vehicle)", f"{US}, plays: [smoke]")
    assert "the game without `smoke.yaml`" in said and "`under:`" in said and "`--with`" not in said
    steps = "fight_battle()\n    under: {smoke: {players: {us: {plays: [smoke]}}}}"
    assert "us.plays is smoke" in fight(desk, "compare --jobs 1", "smoke(v: vehicle)", steps=steps)
