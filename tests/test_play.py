"""`cupola play`, through piped input and at a terminal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cupola import Session, load_game
from cupola.cli import play_command as command
from cupola.cli.play_command.terminal import Terminal
from cupola.host.folder import open_folder
from cupola.host.saves import DiskSaver
from cupola.play.completion import completions
from cupola.play.menu import Menu

GUNS = """
    ruleset: guns
    extends: [./jeeps.yaml]
    enums: {Side: [front, back]}
    kinds:
      weapon: {rounds: int = 2}
    rules:
      firing:
        script: |
          action fire(o: occupant, w: weapon, at: vehicle, side: Side = front)
            costs 1 from o.moves, 1 from w.rounds:
            if roll 2d6 >= 7: dent(at)
          forbid fire(o, w) when w.vehicle != o.vehicle because "it is out of reach"
          forbid fire(o, w, at) as own when at == o.vehicle because "that is their own jeep"
          modify fire.cost(o, w, at, side) by 1 when side == back
          action run(o: occupant, yards: int, to: vehicle) costs yards from o.moves: o.vehicle = to
          forbid run(o, yards, to) when to == o.vehicle because "{o} is there"
          forbid run(o, yards) when yards < 1 because "that is no way"
          action save(o: occupant): o.alive = true
          action regroup(): pass
      point_blank:
        script: |
          allow fire(o, w, at, side) when o.standing and side == back despite own
"""
DUEL = """
    game: Duel
    rulesets: [./guns.yaml]
    vehicles:
      red: {occupants: {ann: {}, bob: {}}, weapons: {gun: {}}}
      blue: {occupants: {cyd: {}, dee: {}}, weapons: {gun: {}}}
"""


@pytest.fixture
def duel(desk):
    desk.write("guns.yaml", GUNS)
    desk.write("duel.yaml", DUEL)
    return desk


def play(desk, lines, flags="", game="patrol.yaml"):
    return desk.cupola(f"play {game} --no-save {flags}", lines)


def played(desk, lines, flags="", game="patrol.yaml"):
    return play(desk, lines, f"--format json {flags}", game).json


def test_a_game_reads_as_a_transcript(desk):
    outcome = play(desk, "# a note\n\nstand ann\njeep.broken += [radio]\nstate\n")
    assert outcome.status == 0
    assert "> stand ann\n  Ann: stand. Ann: now standing.\n" in outcome.out
    assert outcome.out.endswith(
        "Jeep: broken radio\n  Ann: moves 1, standing\n  Bob: standing\nWatching: ablaze: no, living: 2\n"
    )


@pytest.mark.parametrize(("lines", "flags"), [("stand ann\n", "--full"), ("stand ann\nexplain\n", "")])
def test_the_full_account_is_there_on_request(desk, lines, flags):
    assert " 1. stand(ann)  [standing_up]\n      ann.moves: 2 -> 1\n" in play(desk, lines, flags).out


def test_a_game_may_have_an_event_called_explain(desk):
    desk.write("g.yaml", "game: G\nkinds: {game: {n: int = 0}}\nrules: {r: {script: 'event explain(): game.n = 1'}}")
    assert played(desk, "explain\n", game="g.yaml")["history"] == ["explain()"]


def test_a_line_may_have_its_names_in_ordinary_words(desk):
    loose = played(desk, "Stand Ann\nthe Jeep's armor = 5+\nJeep armor\nstate Ann\nwhy Stand Bob\nrule Standing up\n")
    strict = played(desk, "stand ann\njeep.armor = 5\njeep.armor\nstate ann\nwhy stand bob\nrule standing_up\n")
    assert [each | {"typed": ""} for each in loose["replies"]] == [each | {"typed": ""} for each in strict["replies"]]
    assert loose["diagnostics"] == []
    assert "`jeep.ann.moves` or `jeep.bob.moves`" in play(desk, "Moves\n").err


def test_the_games_steps_wait_to_be_asked_for(desk):
    result = played(desk, "")
    assert result["state"]["jeep.ann"]["standing"] is False
    assert any("type `steps`" in note for note in result["notes"])


@pytest.mark.parametrize("flags", ["--seed 1", "--seed 2 --with sandbags.yaml", "--dice 5,2,4,1 --rules sandbags.yaml"])
def test_the_games_steps_play_as_run_plays_them(desk, flags):
    ran, result = desk.cupola(f"run patrol.yaml {flags} --format json").json, played(desk, "steps\n", flags)
    assert (result["dice"], result["watch"]) == (ran["dice"], ran["watch"])
    assert result["trace"] == ran["trace"][-len(result["trace"]) :]


def test_the_games_dice_and_expects_are_set_aside_aloud(desk):
    desk.write(
        "g.yaml", "game: G\nrulesets: [./jeeps.yaml]\nvehicles: {j: {}}\ndice: [6]\nsteps: mine(j); expect j.ablaze"
    )
    outcome = play(desk, "steps\n", "--dice 1", "g.yaml")
    assert outcome.status == 0
    assert "set aside" in outcome.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stnd(ann)", "did you mean `stand`?"),
        ("stnd ann", "did you mean `stand`?"),
        ("stat", "did you mean `state`?"),
        ("stand(an)", "did you mean `ann`?"),
        ("stand(ann", "error[syntax]"),
        ("stand bob", "Bob is already standing (standing up)"),
        ("dent(jeep); mine(jeep); stand(bob)", "Nothing has changed."),
        ("undo 2", "takes nothing after it"),
        ("undo", "no step to undo"),
        ("redo", "no undone step"),
        ("why", "needs a call"),
        ("rule dnets", "did you mean `dents`?"),
        ("state jep", "did you mean `jeep`?"),
        ("dice tiped", "did you mean `typed`?"),
        ("while true: jeep.armor = 1", "error[limit]"),
    ],
)
def test_a_slip_changes_nothing_not_even_the_next_dice(desk, line, message):
    outcome = play(desk, f"{line}\n", "--seed 1")
    assert outcome.status == 1
    assert message in outcome.err
    rolls = "mine(jeep)\n" * 4
    after, clean = played(desk, f"{line}\n{rolls}", "--seed 1"), played(desk, rolls, "--seed 1")
    assert [after[key] for key in ("state", "dice", "history")] == [clean[key] for key in ("state", "dice", "history")]


def test_listed_dice_must_all_be_used(desk):
    assert "leaves over: 3" in play(desk, "mine jeep\n", "--dice 1,3").err
    assert "the dice ran out" in play(desk, "mine jeep\n", "--dice 5").err


def test_typed_dice_are_asked_for_one_roll_at_a_time(desk):
    outcome = play(desk, "mine jeep\n5\n9\n4\nbob\n", "--typed-dice --full")
    assert outcome.status == 0
    assert outcome.out.count("Jeep, roll d6 for mine") == 3
    assert "from 1 to 6" in outcome.err
    assert outcome.out.count("jeep.armor: 3 -> 2") == 1
    assert outcome.out.index("jeep.armor: 3 -> 2") < outcome.out.index(": 9")
    assert "Pick: 1 Ann, 2 Bob\nJeep, roll d2 for shrapnel: bob\n" in outcome.out
    assert outcome.out.endswith('"bob is killed"\n')


def test_two_dice_are_typed_as_two_faces(duel):
    result = played(duel, "dice typed\nfire ann red.gun blue\n7\n3, 4\n", game="duel.yaml")
    assert (result["dice"], result["state"]["blue"]["armor"]) == ([3, 4], 2)


@pytest.mark.parametrize(("ending", "status"), [("", 1), ("cancel\n", 0)])
def test_stopping_in_the_middle_of_the_dice_changes_nothing(desk, ending, status):
    outcome = play(desk, f"mine jeep\n5\n{ending}", "--typed-dice --format json")
    assert (outcome.status, outcome.json["state"]["jeep"]["armor"], outcome.json["history"]) == (status, 3, [])


def test_a_terminal_survives_ctrl_c_and_offers_to_resume(desk, monkeypatch):
    monkeypatch.setattr(command, "_player", Terminal)
    monkeypatch.setattr("prompt_toolkit.output.create_output", lambda **_: DummyOutput())
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("mine jeep\r5\r\x03stnd\rdent jeep\rquit\r")
        first = desk.cupola("play patrol.yaml --typed-dice --format json")
        keys.send_text("\rundo\r\x04")
        second = desk.cupola("play patrol.yaml --format json")
    assert (first.status, first.json["history"], first.json["state"]["jeep"]["armor"]) == (0, ["dent(jeep)"], 2)
    assert "Cancelled. Nothing has changed." in first.err
    assert (second.json["save"], second.json["replies"]) == (
        "patrol.save.json",
        [{"typed": "undo", "undone": "dent(jeep)"}],
    )


def test_undo_and_redo(desk):
    start = played(desk, "")["state"]
    assert played(desk, "stand ann\nmine jeep\nundo\nundo\n", "--dice 5,6")["state"] == start
    again = played(desk, "mine jeep\nundo\nredo\n", "--dice 5,6")
    assert again["state"]["jeep"] == {**start["jeep"], "armor": 2, "ablaze": True}
    assert "no undone step" in play(desk, "dent jeep\nundo\nstand ann\nredo\n").err


def test_questions(desk):
    lines = "bob.alive = false\nwhy not stand bob\nwhy stand(ann)\nwrecked jeep\njeep.armor + 1\nrule stand\n"
    _, refused, allowed, wrecked, armor, rule = played(desk, lines)["replies"]
    assert refused["reasons"] == ["bob is already standing (rule `standing_up`)", "bob is dead (rule `the_fallen`)"]
    assert (allowed["allowed"], wrecked["value"], armor["value"]) == (True, False, 4)
    assert rule["text"] == "Standing up to look around takes one move."


def test_a_question_that_fails_blames_no_earlier_dice(desk):
    outcome = play(desk, "mine jeep\nbob.vehicle = none\nmine jeep\nbob.vehicle.armor\n", "--dice 1,1")
    assert "error[none-used]" in outcome.err
    assert "dice" not in outcome.err


def test_a_table_is_shown_as_the_house_rule_leaves_it(desk):
    out = play(desk, "rule mine\n", "--with sandbags.yaml").out
    assert "3: pass  [set by sandbags" in out
    assert "6: v.ablaze = true" not in out


def test_a_bare_roll_is_a_step(desk):
    result = played(desk, "roll 2d6\n", "--dice 3,4")
    assert (result["history"], result["dice"]) == (["roll 2d6"], [3, 4])


def test_odds_start_from_the_state_now_and_change_nothing(desk):
    result = played(desk, "bob.alive = false\nodds mine jeep\nodds mine(jeep) watch jeep.armor < 3\nodds steps\n")
    _, whole, watched, steps = result["replies"]
    assert whole["watch"]["living"] == {"0": "1/5", "1": "4/5"}
    assert whole["fields"]["ann.alive"] == {"false": "1/5", "true": "4/5"}
    assert "bob.alive" not in whole["fields"]
    assert watched["watch"] == {"jeep.armor < 3": {"false": "1/2", "true": "1/2"}}
    assert steps["fields"]["ann.standing"] == {"true": "1"}
    assert result["history"] == ["bob.alive = false"]


def test_a_never_is_pointed_out_once(desk):
    desk.write("g.yaml", "game: G\nrulesets: [./jeeps.yaml]\nvehicles: {j: {}}\nnever: [j.armor < 3]")
    assert play(desk, "dent j\ndent j\n", game="g.yaml").out.count("`never`s: j.armor < 3") == 1


def test_actions_are_grouped_by_who_acts(duel):
    out = play(duel, "actions\n", game="duel.yaml").out
    assert "Ann (moves 2): stand (1), fire (1 to 2 + 1 round), run (some moves), save\n" in out
    assert "Anyone: regroup\n" in out


def test_one_actors_actions_show_arguments_and_numbers(duel):
    out = play(duel, "actions ann\n", game="duel.yaml").out
    assert "  fire, the gun, the Blue  (costs 1 to 2 moves + 1 round)\n" in out
    assert "may add side = front | back\n" in out
    assert "  run, <yards>, the Blue  (costs some moves)\n" in out
    assert "Cyd" not in out
    assert "not every combination" in play(duel, "ann.standing = true\nactions ann\n", game="duel.yaml").out


def test_an_action_can_be_typed_as_it_is_listed(duel):
    told = played(duel, "Ann: fire, the gun, the Blue, side = back\n", game="duel.yaml")
    assert told["history"] == ["fire(red.ann, red.gun, blue, side=back)"]
    order = "Sherman's gunner: fire the cannon, the main gun, target = the Panzer\n"  # a part is called that too
    assert played(duel, order, game="two-tanks")["history"] == [
        "fire_cannon(sherman.gunner, sherman.main, target=panzer)"
    ]


def test_a_crowds_actions_are_brief_and_name_only_what_is_in_reach(desk):
    tanks = ", ".join(f"t{number}: {{like: medium_tank}}" for number in range(30))
    desk.write("crowd.yaml", f"game: Crowd\nrulesets: [armor-actions]\nvehicles: {{{tanks}}}")
    out = play(desk, "actions\nactions t7.gunner\n", game="crowd.yaml").out
    assert "T0's loader, T1's loader, T2's loader, 27 more (actions" in out
    assert "T0 | " in out
    assert len(out.splitlines()) < 60


def test_the_menu_agrees_with_trying_every_call(duel):
    game = load_game("duel.yaml")
    menu, world = Menu(game), game.world

    @settings(max_examples=25)
    @given(st.data())
    def agrees(data):
        session = Session(game, seed=1)
        for _ in range(data.draw(st.integers(0, 6))):
            session.play(str(data.draw(st.sampled_from(session.options()))))
        expected, offered = set(), set()
        for option in session.options():
            expected |= {(option.action, option.arguments[0], *each) for each in enumerate(option.arguments)}
        for offer in menu.offers(session.slots):
            if offer.actor and None not in offer.values:
                for at, (values, parameter) in enumerate(zip(offer.values, offer.action.parameters, strict=True)):
                    offered |= {
                        (offer.action.name, offer.actor.name, at, world.show(v, parameter.type)) for v in values
                    }
        assert offered == expected

    agrees()


def test_a_short_name_is_the_actors_own_when_only_that_is_permitted(duel):
    result = played(duel, "fire ann gun blue\nfire(cyd, at=red, w=gun)\nfire ann gun red\n", "--seed 1", "duel.yaml")
    assert result["history"] == ["fire(ann, red.gun, blue)", "fire(cyd, at=red, w=blue.gun)"]
    assert "that is their own jeep" in result["diagnostics"][0]["message"]
    duel.write("guns.yaml", GUNS.replace("w.vehicle != o.vehicle", "w.rounds > 2"))
    assert "could mean" in play(duel, "fire ann gun blue\n", game="duel.yaml").err
    assert "could mean" in play(duel, "red.gun.rounds = 0\nfire ann gun blue\n", game="duel.yaml").err


def test_an_action_may_share_a_commands_name(duel):
    assert played(duel, "ann.alive = true\nsave ann\n", game="duel.yaml")["history"] == ["save(ann)"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("fi", ["fire("]),
        ("regr", ["regroup()"]),
        ("un", ["undo"]),
        ("fire(ann, ", ["red.gun"]),
        ("fire cyd g", ["blue.gun"]),
        ("why fire(ann, red.gun, ", ["blue"]),
        ("fire(ann, red.gun, blue, side=", ["front", "back"]),
        ("ann.st", ["ann.standing"]),
        ("rule fi", ["firing"]),
        ("odds mi", ["mine("]),
    ],
)
def test_completion(duel, typed, expected):
    assert list(completions(open_folder().play("duel.yaml", DiskSaver()), typed)[1]) == expected


def test_text_stays_text(desk):
    assert "\x1b" not in play(desk, 'say "\x1b[2J"\nrule \x1b[2J\n\x1b[2J\n').text


def test_input_saved_by_a_windows_editor(desk):
    assert played(desk, b"\xef\xbb\xbfstand ann\r\nQuit\r\ndent jeep\r\n")["history"] == ["stand(ann)"]


@pytest.mark.parametrize("flags", ["--seed 1 --dice 1", "--typed-dice --dice 1", "--save a"])
def test_options_that_contradict(desk, flags):
    assert play(desk, "", flags).status == 2


def test_a_refusal_gives_every_reason(desk):
    outcome = play(desk, "bob.alive = false\nstand bob\n")
    assert outcome.err.splitlines() == [
        "“Stand” is refused, for 2 reasons",
        "  Bob is already standing (standing up)",
        "  Bob is dead (the fallen)",
    ]


def test_a_watch_with_no_value_yet_hides_no_other(desk):
    game = (
        "game: G\nrulesets: [./jeeps.yaml]\nvehicles: {jeep: {}}\nsteps: let n = 2\nwatch: {late: n, plate: jeep.armor}"
    )
    desk.write("g.yaml", game)
    shown = desk.cupola("play g.yaml --no-save", "show\n").text
    assert "The watch `late` has no value yet" in shown
    assert "plate: 3" in shown
