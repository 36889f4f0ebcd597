"""`export` in play: the present state as a game that loads to the very same state."""

import random
import shutil
from pathlib import Path

import pytest

from cupola import MemorySaver, MemoryStore, Project, Session, Terms, load_game

STORED = Path(__file__).parent / "fixtures" / "saves"
FRESH = """
    game: Fresh
    kinds:
      vehicle: {hull: int = 3, moves: int = 0, name: "text?"}
    rules:
      start:
        script: |
          after set_up():
            for v in every vehicle: v.moves += v.hull
          always(v: vehicle): v.moves < 9 because "too fast"
    vehicles:
      red: {name: "none"}
      blue: {like: red}
    players:
      me: {controls: [red], wants: x, may_not: }
    steps: let x = roll d6
    watch: {x: x, hull: red.hull}
"""


def played(desk, game, lines, flags=""):
    return desk.cupola(f"play {game} {flags} --no-save --format json", lines).json


def exported(desk, game, lines, flags="", name="next.yaml"):
    left = played(desk, game, f"{lines}\nexport {name}\n", flags)
    assert left["diagnostics"] == []
    assert played(desk, name, "")["state"] == left["state"]
    return Path(name).read_text(encoding="utf-8")


def test_changes_stand_beside_their_entities_and_the_steps_are_set_aside(desk):
    text = exported(desk, "patrol.yaml", "steps", "--dice 4,2,1 --with sandbags.yaml")
    assert "bob: {standing: true, alive: false}" in text
    assert "\nx-steps: |\n" in text and "after_set_up" not in text
    assert desk.cupola("odds next.yaml --format json").json["watch"]["living"] == {"1": "1"}


@pytest.mark.parametrize("sign", ["none", "", "1/2", "~", "a: #b, [c]", " Élan ", "null", "“so”", "'"])
def test_every_sort_of_value(desk, sign):
    shutil.copytree(STORED, "old")
    lines = [
        "drive(truck, 1)", "board(ann, van)", "zoë.vehicle = none", "van.load += [mail]", "van.towing = truck",
        "van.petrol -= 1/7", f'van.call_sign = "{sign}"', "ann.friends += [zoë, ann]", "game.day = -5",
    ]  # fmt: skip
    exported(desk, "old/depot.yaml", "\n".join(lines))


def test_set_up_is_not_applied_twice_and_a_copy_keeps_its_own_state(desk):
    desk.write("fresh.yaml", FRESH)
    text = exported(desk, "fresh.yaml", "red.hull = 1\nblue.name = none")
    assert "after_set_up:\n  red: {moves: 3}\n" in text and "wants" not in text
    exported(desk, "next.yaml", "red.moves = 1\nblue.hull = 20", name="third.yaml")
    assert Session(load_game("next.yaml", overrides={"red.moves": 5})).value("red.moves") == 5 + 1


def test_a_slip_under_after_set_up(desk):
    for block, message in [
        ("{redd: {moves: 1}}", "did you mean `red`?"),
        ("{red: {move: 1}}", "did you mean `moves`?"),
        ("{red: {moves: 9}}", "too fast"),
    ]:
        desk.write("fresh.yaml", f"{FRESH}    after_set_up: {block}\n")
        assert message in desk.cupola("check fresh.yaml").text


@pytest.mark.parametrize("game", ["tank-drill", "hex-drill", "car-drill"])
def test_the_bundled_games_after_random_play(game):
    store, luck = MemoryStore(), random.Random(1)
    project = Project(store)
    referee = project.play(game, MemorySaver(store), Terms(seed=1, no_save=True))
    calls = [each.span.words for each in referee.game.scenario.explore]
    for _ in range(15):
        referee.answer(luck.choice(luck.choice([calls, list(map(str, referee.match.session.options())) or calls])))
    store.write("next.yaml", referee.answer("export").value)
    assert Session(project.game("next.yaml")).state() == referee.board().state != Session(referee.game).state()


def test_into_another_folder(desk):
    Path("a/b").mkdir(parents=True)
    text = Path("patrol.yaml").read_text()
    desk.write("by-path.yaml", text.replace("sandbags:", "./sandbags.yaml:"))
    for game in ("patrol.yaml", "by-path.yaml"):
        assert "../../jeeps.yaml" in exported(desk, game, "dent jeep", name="a/b/next.yaml")
    assert played(desk, "a/b/next.yaml", "", "--with sandbags.yaml")["state"]["jeep"]["sandbagged"]


def test_only_an_unedited_export_is_replaced(desk):
    exported(desk, "patrol.yaml", "dent jeep")
    text = exported(desk, "patrol.yaml", "stand ann")
    desk.write("next.yaml", f"{text}steps: mine(jeep)\n")
    desk.write("empty.yaml", "")
    for name in ("next", "patrol.yaml", "jeeps", "empty", "nowhere/next"):
        before = {path: path.read_bytes() for path in Path().iterdir()}
        (found,) = played(desk, "patrol.yaml", f"export {name}\n")["diagnostics"]
        assert (found["code"], {path: path.read_bytes() for path in Path().iterdir()}) == ("unwritable-file", before)


def test_a_state_that_would_not_load_is_refused(desk):
    desk.write("fresh.yaml", FRESH)
    (found,) = played(desk, "fresh.yaml", "red.moves = 9; red.moves = roll d6\nexport\ncancel\n", "--typed-dice")[
        "diagnostics"
    ]
    assert "cannot be exported" in found["message"] and "too fast" in found["message"]


def test_maps_and_dice(desk):
    game = """
        game: Walker
        enums: {Side: [front, rear]}
        kinds:
          vehicle: {armor: map of Side to int = 4, marks: map of Side to text = "", attacks: dice = 2d6 + 1}
        vehicles: {mech: {armor: {front: 8}}, twin: {like: mech}}
    """
    desk.write("walker.yaml", game)
    exported(desk, "walker.yaml", 'mech.armor[rear] -= 1\nmech.marks[front] = "none"\nmech.attacks = 3d8 - 1')


@pytest.mark.parametrize("command", ["export", "export next"])
def test_in_the_middle_of_a_step_it_warns_that_the_rest_is_lost(desk, command):
    for before, is_said in ("", False), ("steps", True):
        said = desk.cupola("play armor-duel --no-save --seed 1", f"{before}\n{command}\n").out
        assert ("This is the middle of `steps`, and the rest of that is not carried over" in said) == is_said


def test_what_reads_a_let_of_the_steps_is_named_as_it_is_left_out(desk):
    players = "players: {ivy: {controls: [van], wants: gain}, joe: {wants: 1}}"
    desk.write(
        "g.yaml", f"game: G\nvehicles: {{van: {{}}}}\n{players}\nsteps: let gain = 2\nwatch: {{got: gain, one: 1}}"
    )
    for line in ("export", "export next"):
        (reply,) = desk.cupola("play g.yaml --no-save --format json", line).json["replies"]
        assert reply["note"].endswith("the watch `got` and the `wants` of ivy.")


@pytest.mark.parametrize(
    ("name", "is_named"), [("club/next.yaml", True), ("next.yaml", True), ("far/next.yaml", False)]
)
def test_a_games_roster_is_named_again_or_else_written_in(desk, name, is_named):
    desk.write("club/tanks.csv", "Name,Like,Front armor\nM4 Sherman,Medium tank,6\n")
    desk.write("far/notes.txt", "")
    game = "game: G\nrulesets: [armor-actions]\nrosters: [tanks.csv]\nvehicles: {red: {like: m4_sherman}}\n"
    desk.write("club/game.yaml", game)
    text = exported(desk, "club/game.yaml", "red.hull = 1", name=name)
    assert ("tanks.csv" in text) == is_named and ("front_armor: 6" in text) != is_named
