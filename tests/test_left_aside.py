"""A result names the moves that its players left aside."""

import pytest

import cupola

GAME = """
game: Drill
enums: {Pace: [slow, fast]}
kinds: {vehicle: {fuel: int = 1, miles: int = 0}}
vehicles: {red: {}, blue: {}}
rules:
  moves:
    script: |
      action drive(v: vehicle, pace: Pace) costs 1 from v.fuel: v.miles += roll d2
      action honk(v: vehicle) costs 1 from v.fuel: pass
      action park(v: vehicle) costs 1 from v.fuel: pass
      action salute(o: occupant): pass
      MORE
players:
  reds: {controls: [red], wants: red.miles, REDS}
  blues: {controls: [blue], wants: blue.miles, BLUES}
steps: take_turn(red); take_turn(blue)
watch: {miles: red.miles}
"""


def game(reds, blues="", more=""):
    return GAME.replace("REDS", reds).replace("BLUES", blues).replace("MORE", more)


def notes(text, **asked):
    project = cupola.Project(cupola.MemoryStore({"drill.yaml": text}))
    return [each for each in project.odds(project.game("drill.yaml", **asked)).notes if "left aside" in each]


@pytest.mark.parametrize(
    ("reds", "blues", "told"),
    [
        ("may_not: [honk]", "", "by reds: honk"),
        ("may: [drive]", "", "by reds: honk, park"),
        ("may: []", "", "by reds: every action"),
        ("may_not: [drive(pace=fast)]", "", "by reds: drive(pace=fast)"),
        ("may_not: [drive when v.miles > 0]", "", "by reds: drive (in some cases)"),
        ("may: [drive(pace=slow), honk, park]", "", "by reds: drive (in some cases)"),
        ("may: [drive, honk], may_not: [honk]", "", "by reds: honk, park"),
        ("may: [drive]", "may_not: [park, drive]", "by both players: park; by reds: honk; by blues: drive"),
    ],
)
def test_one_note_names_each_players_moves(reds, blues, told):
    assert notes(game(reds, blues)) == [f"Moves left aside {told}."]


def test_a_short_may_among_many_actions_is_told_by_what_it_keeps():
    more = "\n      ".join(f"action trick_{n}(v: vehicle) costs 1 from v.fuel: pass" for n in range(20))
    assert notes(game("may: [drive, honk]", more=more)) == ["Moves left aside by reds: all but drive and honk."]


def test_nothing_is_said_of_what_could_not_be_offered_anyway():
    assert notes(game("")) == notes(game("may: [drive, honk, park]", "may_not: [salute]")) == []
    assert notes(game("may_not: [honk]"), steps="take_turn(blue)") == []


@pytest.mark.parametrize("command", ["odds", "simulate --trials 9", "compare --sweep red.fuel=1,2", "weigh"])
def test_every_form_of_a_result_has_the_note(desk, command):
    desk.write("drill.yaml", game("may_not: [honk]"))
    note, command = "Moves left aside by reds: honk.", f"{command} drill.yaml"
    assert desk.cupola(f"{command} -o page.html").out.count(note) == 1
    assert note in (desk.folder / "page.html").read_text(encoding="utf-8")
    assert note in desk.cupola(f"{command} --format json").out
