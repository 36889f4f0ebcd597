"""Decisions in `cupola play`: a person's, the computer's, advice, and their place in a save."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cupola import MemorySaver, Terms, open_folder
from cupola.backend.python.machine import Machine
from cupola.cli import play_command as command
from cupola.cli.play_command.terminal import Terminal
from cupola.diagnostics import limits
from cupola.play import save_text, sides
from cupola.play.completion import completions
from cupola.play.questions import Replay
from cupola.report import story
from cupola.ruleset.schema import load_schema
from cupola.ruleset.store import Overlay

JOUST = """
    ruleset: joust
    kinds:
      vehicle: {hull: int = 2, aimed: bool = false}
    tactics:
      blaze_away: [fire]
    rules:
      shooting:
        script: |
          action aim(v: vehicle): v.aimed = true
          action fire(v: vehicle, target: vehicle):
            if roll d6 >= (2 if v.aimed else 6): target.hull = max(target.hull - 1, 0)
            v.aimed = false
          forbid aim(v) when v.aimed because "{v} has taken aim"
          forbid fire(v, target) when allied(v, target) because "{target} is a friend"
          forbid any action(v: vehicle) when v.hull == 0 because "{v} is wrecked"
"""
LISTS = """
    game: The lists
    rulesets: [./joust.yaml]
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: blue.hull == 0, plays: random}
      blues: {controls: [blue], wants: red.hull == 0, plays: blaze_away}
    steps: |
      repeat 4:
        act(reds); act(blues)
    watch: {margin: (1 if blue.hull == 0 else 0) - (1 if red.hull == 0 else 0)}
"""
WIN, WINNING_DICE = "aim\n2\naim red\nfire(red, blue)\n", "--dice 1,2,1,1,2"
SAVE = "lists.save.json"


@pytest.fixture
def desk(desk):
    desk.write("joust.yaml", JOUST)
    desk.write("lists.yaml", LISTS)
    return desk


def fight(desk, lines, flags="--seed 1", game="lists.yaml --computer blues"):
    return desk.cupola(f"play {game} {flags} --format json", lines).json


def solo(desk, steps, rules="", wants="game.n"):
    """A game of one player, with rules of its own."""
    game = {"game": "Solo", "kinds": {"game": {"n": "int = 0"}}, "steps": steps, "watch": {"n": "game.n"}}
    game |= {
        "players": {"me": {"controls": ["game"], "wants": wants}},
        "rules": {"own": {"script": rules or "event e(): pass"}},
    }
    desk.write("solo.yaml", json.dumps(game))
    return "solo.yaml"


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def test_a_fight_leads_in_tells_its_story_once_and_names_the_winner(desk):
    outcome = desk.cupola(f"play lists.yaml --computer blues {WINNING_DICE}", WIN)
    assert outcome.status == 0
    options = "  1  Pass: end the Reds' actions\n  2  Red: aim\n  3  Red: fire, the Blue  (6+ for fire: 17%)\n"
    assert f"Reds to choose:\n{options}" in outcome.out
    assert outcome.out.count("from 2 to 1") == 1
    assert outcome.out.index("from 2 to 1") < outcome.out.index("Reds> aim red")
    assert "\nYou win: the Blue has hull 0.\n" in outcome.out


@pytest.mark.parametrize("line", ["Red: fire, the Blue", "Fire", "fire the blue", "FIRE RED BLUE", "3"])
def test_any_of_an_options_words_will_name_it(desk, line):
    assert fight(desk, f"{line}\n", "--dice 1,1 --no-save")["so_far"]["trace"][0]["choice"] == "fire(red, blue)"


def test_json_holds_the_question_and_then_the_result(desk):
    waiting = fight(desk, "aim\n", "--dice 6 --no-save")
    assert (waiting["question"]["player"], waiting["question"]["options"]) == ("reds", ["pass", "fire(red, blue)"])
    assert (waiting["state"]["red"]["hull"], waiting["so_far"]["state"]["red"]["hull"]) == (2, 1)
    assert (waiting["result"], waiting["diagnostics"]) == (None, [])
    over = fight(desk, WIN, WINNING_DICE)
    assert over["result"].pop("verdict") == "You win: the Blue has hull 0."
    assert over["result"].pop("won") == "reds"
    assert over["result"] == {"winner": "reds", "wants": {"reds": True, "blues": False}, "watch": {"margin": 1}}
    replay = f"run lists.yaml {WINNING_DICE} --choices '{', '.join(over['choices'])}' --format json"
    assert desk.cupola(replay).json["trace"] == over["trace"]


def test_with_no_computer_the_person_decides_for_every_side(desk):
    result = fight(desk, "steps\npass\n", game="lists.yaml")
    assert result["question"]["player"] == "blues"
    assert any("--computer blues" in note for note in result["notes"])


@pytest.mark.parametrize(
    "ways", ["--plays reds=random", "--plays reds=best", "--plays reds=[aim,fire] --max-states 1 --effort 0.02"]
)
@pytest.mark.parametrize("blues", ["best", "blaze_away"])
def test_the_computer_plays_as_run_does(desk, ways, blues):
    flags = f"--seed 5 {ways} --plays blues={blues}"
    ran, played = desk.cupola(f"run lists.yaml {flags} --format json").json, fight(desk, "", flags, "lists.yaml")
    assert [played[key] for key in ("dice", "choices", "watch")] == [ran[key] for key in ("dice", "choices", "watch")]


def test_advice_is_the_value_of_best_play_whatever_the_file_says(desk):
    odds = desk.cupola("odds lists.yaml --plays reds=best --format json").json["watch"]["margin"]
    (advice,) = fight(desk, "advise\n")["replies"]
    assert advice["exact"] and advice["advice"][0]["option"] == "aim(red)"
    worths = [Fraction(each["worth"]) for each in advice["advice"]]
    assert worths == sorted(worths, reverse=True)
    assert worths[0] == Fraction(odds["1"]) - Fraction(odds["-1"])
    assert advice["advice"][0]["chances"] == {"win": odds["1"], "draw": odds["0"], "lose": odds["-1"]}


def test_a_lead_on_points_is_no_win_where_the_score_has_a_bonus_for_winning(desk):
    edit("joust.yaml", "      action aim", "      value won_against(v: vehicle) = v.hull == 0\n      action aim")
    edit("lists.yaml", "wants: blue.hull == 0", "wants: (9 if won_against(blue) else 0) + red.hull")
    edit("lists.yaml", "wants: red.hull == 0", "wants: (9 if won_against(red) else 0) + blue.hull")
    odds = desk.cupola("odds lists.yaml --plays reds=best --format json").json["watch"]["margin"]
    (advice,) = fight(desk, "advise\n")["replies"]
    assert advice["advice"][0]["chances"] == {"win": odds["1"], "draw": odds["0"], "lose": odds["-1"]}


def test_advice_starts_from_the_state_now_and_sees_to_the_end_of_what_was_typed(desk):
    (_, advice) = fight(desk, "red.hull = 1\nact(blues)\nadvise\n", game="lists.yaml")["replies"]
    chances = {"win": "1/6", "draw": "5/6", "lose": "0"}
    assert advice["advice"][0] == {"option": "fire(blue, red)", "line": "3", "worth": "1/6", "chances": chances}


def test_an_estimate_says_so(desk):
    out = desk.cupola("play lists.yaml --plays blues=best --max-states 1 --effort 0.02", "advise\naim\npass\n").out
    assert "Estimates, " in out
    assert out.count("has taught itself") == 1


def test_a_wants_that_reads_a_let(desk):
    game = solo(desk, "let x = choose(me, [4, 9])", wants="x")
    assert fight(desk, "steps\nadvise\n9\n", game=game)["result"]["wants"] == {"me": 9}
    (found,) = fight(desk, "game.n = choose(me, [1, 2])\nadvise\n", game=game)["diagnostics"]
    assert "only in the game's own steps" in found["message"]
    assert fight(desk, "odds game.n = choose(me, [1, 2])\n", game=game)["diagnostics"] == [found]


def test_a_wants_that_fails_at_the_end_keeps_the_game(desk):
    result = fight(desk, "steps\n0\n", game=solo(desk, "game.n = choose(me, [0, 1])", wants="1 / game.n"))
    assert (result["history"], result["result"]) == (["steps"], None)
    assert "There is no result" in result["replies"][0]["notes"][0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4", "they go from 1 to 3"),
        ("0", "there is no option 0"),
        ("fier", "did you mean `fire`?"),
        ("fire red red", "Red is a friend"),
        ("fire blue red", "not one of the options of Reds"),
        ("aim blue", "not one of the options of Reds"),
        ("red.hull = 9", "not one of the options"),
        ("undo", "decided nothing yet"),
        ("odds steps", "under way"),
    ],
)
def test_a_slip_at_a_decision_changes_nothing(desk, line, message):
    result = fight(desk, f"{line}\n{WIN}", WINNING_DICE)
    assert [message in each["message"] for each in result["diagnostics"]] == [True]
    assert result["result"]["winner"] == "reds"


def test_commands_work_at_a_decision(desk):
    lines = "aim\nshow red\nred.hull\nwhy aim red\nodds 2 watch blue.hull\nlog\nsteps\n"
    board, hull, why, odds, log, again = fight(desk, lines, "--dice 6")["replies"]
    assert (board["state"]["red"]["aimed"], hull["value"], why["allowed"]) == (True, 1, False)
    assert odds["watch"]["blue.hull"] == {"1": "5/6", "2": "1/6"}
    assert [each.get("choice") for each in log["pending"]["answers"]] == ["aim(red)", "fire(blue, red)", None]
    assert [row["line"] for row in again["rows"]] == ["1", "2"]


@pytest.mark.parametrize("options", ["[3, 1, 2]", '["3", "1", "two"]'])
def test_options_that_are_numbers_are_not_numbered(desk, options):
    result = fight(desk, "steps\n1\n", game=solo(desk, f"let x = choose(me, {options})"))
    assert result["choices"] == ["1"]


def test_undo_goes_back_to_the_persons_last_decision_even_from_the_end(desk):
    assert fight(desk, "aim\n2\nundo\n", "--no-save")["question"]["options"] == ["pass", "fire(red, blue)"]
    over = fight(desk, WIN, WINNING_DICE)
    back = fight(desk, "undo\n", game=SAVE)
    assert (back["history"], back["so_far"]["state"]["blue"]["hull"]) == ([], 1)
    again = fight(desk, "2\nundo\nredo\n", "--dice 2", SAVE)
    assert (again["state"], again["history"]) == (over["state"], ["steps"])


def test_typed_dice_are_asked_for_both_sides_and_only_if_they_were(desk):
    assert fight(desk, "aim\nquit\n", "--typed-dice")["question"]["kind"] == "roll"
    assert fight(desk, "6\ndice rolled\n", game=SAVE)["so_far"]["state"]["red"]["hull"] == 1
    assert fight(desk, "pass\n", game=SAVE)["diagnostics"] == []


def test_a_resumed_fight_does_not_ask_the_computer_again(desk, monkeypatch):
    left = fight(desk, "aim\n2\n", "--seed 1 --plays blues=best")
    Draft7Validator(load_schema("save.schema.json")).validate(json.loads(Path(SAVE).read_bytes()))
    monkeypatch.delattr(sides.Sides, "decide")
    resumed = fight(desk, "", "", SAVE)
    assert (resumed["so_far"], resumed["question"]) == (left["so_far"], left["question"])
    assert "The computer plays Blues. You play Reds." in resumed["notes"]


def test_a_long_fight_is_not_played_told_or_encoded_again_for_each_answer(desk, monkeypatch):
    done = Counter()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: done.update([name]) or real(*given))

    for owner, name in ((Replay, "decide"), (story, "_describe"), (save_text, "_item")):
        count(owner, name)
    game = solo(desk, "repeat 200: game.n += choose(me, [1, 2])")
    assert fight(desk, "steps\n" + "2\n" * 100, "--save long", game)["so_far"]["state"]["game"]["n"] == 200
    assert len(done) == 3 and max(done.values()) < 1500
    resumed = fight(desk, "", "", "long.save.json")
    assert (resumed["so_far"]["state"]["game"]["n"], "edited" in " ".join(resumed["notes"])) == (200, False)


def test_sides_can_change_on_resuming(desk):
    fight(desk, "aim\n")
    assert fight(desk, "pass\n", "--computer none", SAVE)["question"]["player"] == "blues"
    assert fight(desk, "pass\npass\n", "", SAVE)["question"]["player"] == "blues"
    assert "did you mean `blues`?" in fight(desk, "", "--computer blue", SAVE)["diagnostics"][0]["message"]


def test_a_save_with_no_decisions_has_no_key_that_the_first_release_lacks(desk):
    fight(desk, "aim red\n", game="lists.yaml")
    assert not any(f'"{key}"' in Path(SAVE).read_text() for key in ("computer", "pending", "choices", "course"))


def test_after_an_edit_of_its_save_a_fight_goes_back_to_the_last_decision_that_fits(desk):
    fight(desk, "aim\n2\n")
    edit(SAVE, "d6 for", "d8 for")
    before = Path(SAVE).read_bytes()
    assert "Taken back: aim (the Red)\nTaken back: fire (the Red, the Blue)\n" in desk.cupola(f"play {SAVE}", "").out
    assert Path(SAVE).read_bytes() == before


def test_a_fault_in_the_rules_does_not_cost_the_fight(desk):
    game = solo(desk, "repeat 2: game.n += floor(6 / choose(me, [0, 2, 3]))")
    result = fight(desk, "steps\n2\n0\n3\n", game=game)
    assert (len(result["diagnostics"]), result["watch"]) == (1, {"n": 5})


def test_an_expect_for_the_files_players_is_set_aside(desk):
    game = solo(desk, "game.n = choose(me, [1, 2]); expect game.n == 2")
    result = fight(desk, "steps\nadvise\n1\n", game=game)
    assert (result["diagnostics"], result["replies"][0]["exact"], result["watch"]) == ([], True, {"n": 1})


def test_a_long_fight_lists_each_decision_once_and_never_runs_out(desk, monkeypatch):
    rules = "action add(n: int in 1..100): game.n += n"
    game, listed, to_act = solo(desk, "repeat 40: act(me)", rules), [], Machine.to_act
    monkeypatch.setattr(limits, "OPERATIONS", 2_000)
    monkeypatch.setattr(Machine, "to_act", lambda *given: listed.append(1) or to_act(*given))
    result = fight(desk, "steps\n" + "add 2\n" * 40, "--no-save", game)
    assert (result["diagnostics"], result["watch"], len(listed)) == ([], {"n": 80}, 40)


def test_thousands_of_options_are_grouped_and_can_be_opened(desk):
    rules = "action rest(): pass\naction go(x: int in 1..30, y: int in 1..10, z: int in 1..10 = 1): game.n = x * y * z"
    out = desk.cupola(f"play {solo(desk, 'act(me)', rules)}", "steps\ngo 7\nactions go 7 2\ngo 7 2 z=3\n").out
    assert "     2  Rest\n     +  Go ...  (3,000 options)\n" in out
    assert "   615  Go, 7, 2, 3\n" in out
    assert "from 0 to 42" in out
    assert len(out.splitlines()) < 50


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("f", ["Red: fire, the Blue"]),
        ("fire(r", ["fire(red, blue)"]),
        ("a", ["Red: aim", "actions", "advise", "assumed"]),
    ],
)
def test_completion_at_a_decision(desk, typed, expected):
    project = open_folder()
    referee = project.play("lists.yaml", MemorySaver(Overlay(project.store)), Terms(computer=["blues"]))
    referee.begin()
    word, found = completions(referee, typed)
    assert (word, list(found)) == (typed, expected)


def test_ctrl_c_never_gives_up_a_fight(desk, monkeypatch):
    monkeypatch.setattr(command, "_player", Terminal)
    monkeypatch.setattr("prompt_toolkit.output.create_output", lambda **_: DummyOutput())
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("aim\r\x036\r\x03quit\r")
        result = fight(desk, None, "--typed-dice")
    assert result["so_far"]["state"]["red"] == {"occupants": "", "weapons": "", "hull": 1, "aimed": True}


def test_any_fight_resumes_as_it_was_left_and_replays_under_run(desk):
    project = open_folder()
    project.store = store = Overlay(project.store)

    @settings(max_examples=15)
    @given(
        st.lists(st.sampled_from(["1", "2", "3", "2", "undo", "redo", "", "dice typed", "dice rolled"]), max_size=25)
    )
    def resumes(lines):
        store.files.clear()
        referee = project.play("lists.yaml", MemorySaver(store), Terms(plays={"blues": "random"}, seed=len(lines)))
        referee.begin()
        for line in lines:
            referee.answer(line)
            if store.files:
                resumed = project.play(SAVE, MemorySaver(store), Terms(no_save=True))
                resumed.begin()
                assert (resumed.board(), resumed.match.save.pending) == (referee.board(), referee.match.save.pending)
        for step in referee.match.save.history:
            assert project.run("lists.yaml", None, step.dice, step.choices).watch == referee.board().watch

    resumes()


def test_test_takes_plays_for_each_game_that_has_the_player(desk):
    game = solo(desk, "game.n = choose(me, [1, 2])")
    edit(game, '"watch"', '"odds": {"game.n == 2": 1}, "watch"')
    statuses = [desk.cupola(f"test {game} jeeps.yaml --plays {way}").status for way in ("me=best", "me=random", "me=x")]
    assert statuses == [0, 1, 1]
    assert "a player called `you`" in desk.cupola(f"test {game} --plays you=best").text


def test_a_computer_that_never_declines_is_stopped(desk, monkeypatch):
    monkeypatch.setattr(limits, "OPERATIONS", 5_000)
    game = solo(desk, "take_turn(me)", "action idle(): pass")
    assert [each["code"] for each in fight(desk, "", "--plays me=[idle]", game)["diagnostics"]] == ["limit"]


def test_an_option_need_not_name_the_only_one_who_can_take_it(desk):
    assert (
        fight(desk, "fire blue\n", "--dice 1,1 --no-save")["so_far"]
        == fight(desk, "3\n", "--dice 1,1 --no-save")["so_far"]
    )
    assert [each["code"] for each in fight(desk, "aim blue\n")["diagnostics"]] == ["wrong-choices"]


def test_odds_from_a_fight_s_save_start_where_it_has_got_to(desk):
    fight(desk, "aim\n", "--dice 6")
    found = desk.cupola(f"odds {SAVE} --steps 'fire(red, blue)' --watch red.hull --watch blue.hull --format json").json
    assert found["watch"] == {"red.hull": {"1": "1"}, "blue.hull": {"1": "5/6", "2": "1/6"}}
    assert not any("never ask" in note for note in found["notes"])


def test_a_card_may_be_named_as_it_is_printed(desk):
    desk.write(
        "g.yaml",
        """
        game: G
        enums: {Card: [sparks, gun_jammed]}
        kinds: {game: {n: int = 0}}
        vehicles: {red: {weapons: {bow: {}, aft: {}}}, blue: {weapons: {aft: {}}}}
        steps: |
          if pick(every Card) == gun_jammed and pick(red.weapons) == red.aft: game.n = 1
        """,
    )
    assert fight(desk, "steps\nGun jammed\naft\n", "--typed-dice", "g.yaml")["state"]["game"]["n"] == 1


def test_compare_says_when_no_tactic_has_a_house_rule_s_action(desk):
    desk.write("duck.yaml", "ruleset: duck\nrules: {duck: {script: 'action duck(v: vehicle): pass'}}")
    for way, is_said in ("blaze_away", True), ("random", False):
        command = f"compare lists.yaml --with duck.yaml --plays reds={way}"
        assert ("No player's tactic has `duck`" in desk.cupola(command).out) == is_said


@pytest.mark.parametrize(("score", "verdict"), [(1, "Reds win on points"), (2, "A draw")])
def test_a_game_with_only_scores_is_won_on_points(desk, score, verdict):
    desk.write("g.yaml", f"game: G\nplayers: {{reds: {{wants: 2}}, blues: {{wants: {score}}}}}\nsteps: let x = 1")
    assert f"{verdict}.\n  Points: Reds 2, Blues {score}\n" in desk.cupola("play g.yaml --no-save", "steps\n").out
