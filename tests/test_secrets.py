"""`secretly`: what each side may know, in the odds and at the table."""

import json
from collections import Counter
from fractions import Fraction
from textwrap import indent

import pytest
from jsonschema import Draft7Validator
from msgspec.structs import replace
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import cupola
from back_ends import compare
from cupola.cli import play_command
from cupola.cli.play_command import terminal
from cupola.cli.play_command.terminal import Terminal
from cupola.diagnostics import limits
from cupola.report.colour import unstyle
from cupola.ruleset.schema import load_schema

GAME = """\
game: Lanes
rulesets: []
enums: {{Lane: [nowhere, road, ford]}}
kinds:
  game: {{moves: int = 0, log: list of Lane}}
  vehicle: {{lane: Lane = nowhere, hull: int = 2}}
vehicles: {{red: {{}}, blue: {{}}}}
tactics:
  copies: [steer(to=red.lane), steer(to=road)]
  prefers: [steer preferring 1 if to == red.lane else 0]
players:
  reds: {{controls: [red], wants: -2 if red.lane == nowhere else 1 if red.lane != blue.lane else 0}}
  blues: {{controls: [blue], wants: red.lane == blue.lane}}
watch: {{same: red.lane == blue.lane}}
rules:
  lanes:
    script: |
{}
steps: |
{}
"""
STEER = "action steer(v: vehicle, to: Lane in [road, ford]): v.lane = to"
ACTS = "secretly: act(red); act(blue)"
CHOOSES = "secretly:\n  for v in every vehicle: v.lane = choose(v, [road, ford])"


def text_of(steps, script=STEER):
    return GAME.format(indent(script, " " * 6), indent(steps, "  "))


def game_of(steps, script=STEER, **plays):
    project = cupola.Project(cupola.MemoryStore({"game.yaml": text_of(steps, script)}))
    return project.game("game.yaml", overrides={f"{name}.plays": way for name, way in plays.items()})


def chance_of_same(game):
    return cupola.odds(game).watch["same"].amounts.get("true", 0)


@pytest.mark.parametrize(
    "steps",
    [
        ACTS,
        "secretly: act(blue); act(red)",
        "secretly:\n  for v in every vehicle: take_turn(v)",
        "secretly:\n  for v in every vehicle:\n    while not act(v): pass",
        "secretly: let a = choose(red, [road, ford]); let b = choose(blue, [road, ford])\nred.lane = a; blue.lane = b",
        "secretly: let a = choose(red, [road]); let b = choose(blue, [road])\nif a == b:\n  let a = 1\n" + ACTS,
        "while true:\n  secretly:\n    act(red); act(blue)\n    break\nlet after = roll d6",
    ],
)
def test_each_way_of_writing_two_dials_gives_the_same_odds(steps):
    assert chance_of_same(game_of(steps)) == Fraction(1, 2)


@pytest.mark.parametrize(("tactic", "same"), [("copies", 0), ("prefers", Fraction(1, 2))])
@pytest.mark.parametrize("steps", [ACTS, "secretly: red.lane = choose(red, [road, ford]); act(blue)"])
def test_a_tactic_does_not_see_the_other_dial(steps, tactic, same):
    assert chance_of_same(game_of(steps, blues=tactic)) == same
    at_random = game_of(steps, reds="random", blues=tactic)
    assert compare(at_random, 20) == Counter(same=20)
    assert cupola.simulate(at_random, trials=300, seed=1, jobs=1).watch["same"].amounts["true"] < 190


def test_a_tactic_sees_last_turns_dial():
    assert chance_of_same(game_of(f"red.lane = ford\n{ACTS}", reds="[steer(to=road)]", blues="copies")) == 0
    assert chance_of_same(game_of(f"red.lane = ford\n{ACTS}", reds="[steer(to=ford)]", blues="copies")) == 1


def test_a_tactic_that_could_work_a_secret_out_is_an_error():
    steps = "secretly:\n  act(red)\n  blue.lane = red.lane\n  act(blue)"
    with pytest.raises(cupola.CupolaError, match="a tactic could tell"):
        cupola.odds(game_of(steps, blues="[steer(to=blue.lane)]"))


@pytest.mark.parametrize("ask", [cupola.odds, lambda game: cupola.simulate(game, 5, 1, jobs=1), cupola.run])
@pytest.mark.parametrize(
    ("does", "is_noted"),
    [
        ("if any(o != v and o.lane == to for o in every vehicle): v.hull -= 1", True),
        ("game.moves += 1; game.log += [to]", False),
    ],
)
def test_a_note_says_when_the_order_of_the_lines_matters(ask, does, is_noted):
    script = STEER.replace(" v.lane =", f"\n  {does}\n  v.lane =")
    game = game_of(f"{ACTS}\nexpect red.hull + blue.hull + game.moves + count(game.log) > 0", script)
    assert any("the order of the lines matters" in each for each in ask(game).notes) == is_noted


def test_a_block_for_each_side_has_a_note():
    odds = cupola.odds(game_of("for v in every vehicle:\n  secretly: act(v)"))
    assert any("hides nothing" in each for each in odds.notes)


def test_among_equal_plans_a_player_who_is_not_behind_takes_the_fewest_decisions():
    steps = "secretly:\n  if choose(red, [true, false]): red.hull = choose(red, [1, 2])\n  act(blue)"
    steps += "\nred.lane = road; blue.lane = ford"
    assert cupola.run(game_of(steps), seed=1).choices == ["false", "pass"]


def test_the_story_gives_the_mix(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    assert "reds, for red, mixes road (1/2) and ford (1/2)" in desk.cupola("run g.yaml --seed 1").out
    trace = desk.cupola("run g.yaml --seed 1 --format json").json["trace"]
    assert [each["mix"] for each in trace if each["kind"] == "mix"] == [{"road": "1/2", "ford": "1/2"}] * 2


def test_mixes_that_grow_too_long_stop_the_odds_but_not_a_play(monkeypatch):
    monkeypatch.setattr(limits, "MIX_BITS", 120)
    turn = f"{CHOOSES}\nif red.lane == blue.lane and roll d6 > (2 if red.lane == road else 4): break"
    game = game_of(f"repeat 60:\n{indent(turn, '  ')}")
    with pytest.raises(cupola.CupolaError, match="no-exact-odds"):
        cupola.odds(game)
    assert any(each.probe.kind == "mix" for each in cupola.run(game, seed=1).trace)


def test_two_players_on_one_side_cannot_share_a_mix():
    text = text_of("secretly:\n  for v in every vehicle: v.lane = choose(v, [road, ford])")
    text = text.replace("blue: {}}", "blue: {}, green: {}}").replace(
        ", wants: red.lane == blue.lane}", "}\n  greens: {controls: [green]}"
    )
    text = text.replace("red.lane != blue.lane", "not (red.lane == blue.lane == green.lane)")
    with pytest.raises(cupola.CupolaError, match="would have to mix their decisions together"):
        cupola.odds(cupola.Project(cupola.MemoryStore({"g.yaml": text})).game("g.yaml"))


def test_an_example_with_no_players_may_act_in_secret(desk):
    example = {
        "vehicles": {"red": {}},
        "dice": [],
        "choices": ["halt(red)"],
        "steps": "secretly: act(red)\nexpect red.halted",
    }
    rules = {
        "kinds": {"vehicle": {"halted": "bool = false"}},
        "rules": {"r": {"script": "action halt(v: vehicle): v.halted = true"}},
    }
    desk.write("r.yaml", json.dumps({"ruleset": "r", **rules, "examples": {"halting": example}}))
    assert "1 passed, 0 failed" in desk.cupola("test r.yaml").out


@pytest.mark.parametrize(
    ("steps", "hint"),
    [
        ("if true: secretly: act(red)", "give it a line of its own"),
        ("secretly act(red)", "a `:` is missing after `secretly`"),
        ("Secretly: act(red)", "write `secretly:`"),
        ("simultaneously:\n  act(red)", "write `secretly:`"),
    ],
)
def test_a_slip_in_opening_a_block_has_its_fix(steps, hint):
    with pytest.raises(cupola.CupolaError) as error:
        game_of(steps)
    assert hint in str(error.value)


def test_a_game_keeps_its_own_secretly():
    game = game_of("let secretly = true\nif secretly: red.lane = road")
    assert chance_of_same(replace(game, passes=frozenset())) == 0


# At the table

LOOKS = "state\nstate red\nred.lane\nhistory\nexplain\nadvise\nodds 1\nexport\n"


@pytest.mark.parametrize("form", ["text", "json"])
def test_nothing_that_a_player_is_shown_tells_what_the_computer_has_done(desk, form):
    desk.write("g.yaml", text_of(ACTS, STEER + '; say "{v} takes the {to}"'))
    shown, lanes = set(), set()
    for seed in range(101, 107):
        command = f"play g.yaml --no-save --seed {seed} --plays reds=random --format"
        shown.add(desk.cupola(f"{command} {form}", input=LOOKS).text.replace(str(seed), ""))
        lanes.add(desk.cupola(f"{command} json", input="1\n").json["state"]["red"]["lane"])
    assert len(shown) == 1 < len(lanes)


def test_the_computer_never_sees_your_decision(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    lanes = [
        [
            desk.cupola(f"play g.yaml --no-save --seed {seed} --computer blues --format json", input=f"{mine}\n").json[
                "state"
            ]["blue"]["lane"]
            for seed in range(6)
        ]
        for mine in ("road", "ford")
    ]
    assert lanes[0] == lanes[1] and set(lanes[0]) == {"road", "ford"}


def test_undo_has_the_computer_decide_afresh(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    told = desk.cupola("play g.yaml --no-save --seed 1 --computer reds --format json", input="road\nundo\n" * 12).json
    assert set(told["choices"][::2]) == {"road", "ford"}
    assert told["so_far"]["state"]["red"]["lane"] == "nowhere"


def test_a_save_keeps_a_secret_and_gives_it_up_when_the_block_ends(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    desk.cupola("play g.yaml --save fight", input="steps\nford\n")
    save = json.loads((desk.folder / "fight.save.json").read_text())
    Draft7Validator(load_schema("save.schema.json")).validate(save)
    assert "ford" not in json.dumps(save["pending"]) and save["state"]["red"]["lane"] == "nowhere"
    odds = desk.cupola("odds fight.save.json --format json").json
    assert odds["watch"]["same"]["true"] == "1/2" and any("played from its start" in each for each in odds["notes"])
    assert desk.cupola("play fight.save.json --format json", input="road\n").json["choices"] == ["ford", "road"]


def test_a_damaged_secret_is_refused(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    desk.cupola("play g.yaml --save fight", input="steps\nford\n")
    save = json.loads((desk.folder / "fight.save.json").read_text())
    desk.write("fight.save.json", json.dumps(save | {"pending": save["pending"] | {"sealed": "é?"}}))
    assert "the secret decisions in this save are damaged" in desk.cupola("play fight.save.json", input="").err


def test_two_people_see_nothing_of_each_others(desk):
    desk.write("g.yaml", text_of(CHOOSES))
    shown = {
        desk.cupola("play g.yaml --no-save", input=f"steps\n{first}\n{LOOKS}undo\n").text for first in ("road", "ford")
    }
    assert len(shown) == 1


def test_a_player_sees_their_own_earlier_decisions(desk):
    desk.write("g.yaml", text_of("secretly:\n  repeat 2: act(red); act(blue)"))
    state = desk.cupola("play g.yaml --no-save --format json", input="steps\n3\n2\n").json["so_far"]["state"]
    assert (state["red"]["lane"], state["blue"]["lane"]) == ("ford", "nowhere")


def test_a_lot_drawn_in_secret_is_not_asked_for(desk):
    desk.write("g.yaml", text_of("secretly: act(blue); act(red)"))
    told = desk.cupola("play g.yaml --no-save --typed-dice --plays blues=prefers --format json", input="").json
    assert told["question"]["player"] == "reds"


def test_a_block_can_be_typed_in_a_game_that_has_none(desk):
    desk.write("g.yaml", text_of("act(red)"))
    told = desk.cupola("play g.yaml --no-save --format json", input=f"{ACTS}\n2\n").json
    assert (told["question"]["player"], told["so_far"]["state"]["red"]["lane"]) == ("blues", "nowhere")


def test_advice_gives_the_mix(desk):
    desk.write("g.yaml", text_of(ACTS))
    (reply,) = desk.cupola("play g.yaml --no-save --computer reds --format json", input="advise\n").json["replies"]
    assert [(each["option"], each["share"], each["worth"]) for each in reply["advice"]] == [
        ("steer(blue, road)", "1/2", "0"),
        ("steer(blue, ford)", "1/2", "0"),
        ("pass", "0", "-1"),
    ]


def test_at_a_terminal_each_person_has_the_second_screen_to_themselves(desk, monkeypatch):
    class Screen(DummyOutput):
        def enter_alternate_screen(self):
            shown.append("<")

        def quit_alternate_screen(self):
            shown.append(">")

    def tell(self, lines, is_error=False):
        shown.extend(
            each.split()[0] if "to choose" in each else "news" for each in map(unstyle, lines) if "choose" in each
        )

    desk.write("g.yaml", text_of(f"{CHOOSES}\nsecretly: act(blue); act(red)"))
    shown, terminals = [], []
    monkeypatch.setattr(Terminal, "tell", tell)
    monkeypatch.setattr(play_command, "_player", lambda is_json: terminals.append(Terminal(is_json)) or terminals[0])
    monkeypatch.setattr(terminal.output, "create_output", lambda always_prefer_tty: Screen())
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        keys.send_text("steps\n\nford\n\n2\n\n3\n\nquit\n")
        desk.cupola("play g.yaml --no-save")
    assert " ".join(shown) == "< Reds > < Blues > news < Blues > < Reds >"
    assert terminals[0].answers.history.get_strings() == []
