"""A sweep, a setting or a house rule that does less than it seems to says so."""

import pytest

import cupola
from cupola import Sweep
from cupola.workbench.views import comparison_view

RULES = """
ruleset: guns
kinds:
  vehicle: {hull: int = 2, paint: int = 0}
  weapon: {caliber: int = 50, range: int = 1}
presets:
  heavy: {kind: vehicle, hull: 4}
  cannon: {kind: weapon, caliber: 75}
rules:
  shooting:
    script: |
      event shoot(w: weapon, v: vehicle):
        if roll d6 > 3 and w.caliber > 10: v.hull -= w.range
"""
GAME = """
game: Shoot
rulesets: [./guns.yaml]
vehicles:
  red: {weapons: {gun: {}}}
  OTHERS
steps: shoot(red.gun, red)
watch: {hull: red.hull}
"""
SAME = "every value gives the same figures"


def project_with(others=""):
    idle = "ruleset: idle\nextends: [./guns.yaml]\nchange: {kinds: {weapon: {caliber: 60}}}"
    files = {"guns.yaml": RULES, "idle.yaml": idle, "g.yaml": GAME.replace("OTHERS", others.replace("; ", "\n  "))}
    return cupola.Project(cupola.MemoryStore(files))


@pytest.mark.parametrize("how", [{}, {"trials": 50, "seed": 1}])
def test_only_the_sweep_that_moves_nothing_is_named(how):
    project, calibers, ranges = project_with(), Sweep("gun.caliber", [20, 88]), Sweep("gun.range", [1, 2])
    for sweeps in ([calibers], [calibers, ranges], [ranges, calibers]):
        (note,) = project.compare("g.yaml", sweep=sweeps, **how).notes
        assert "`gun.caliber`" in note and SAME in note and ("in this sample" in note) == bool(how)
    for sweep in (ranges, Sweep("gun.caliber", [5, 20, 88]), Sweep("gun.caliber", [20])):
        assert project.compare("g.yaml", sweep=sweep, **how).notes == []


def test_a_sweep_that_only_shuffles_the_dice_is_not_clear_of_luck():
    game = "game: G\nconstants: {idle: 0}\nsteps: |\n  repeat idle: let x = roll d2\n  let n = roll d2\nwatch: {n: n}"
    project = cupola.Project(cupola.MemoryStore({"g.yaml": game}))
    found = [project.compare("g.yaml", sweep=Sweep("idle", [0, 1]), trials=200, seed=seed).notes for seed in range(10)]
    assert sum("clear of luck" in note for notes in found for note in notes) >= 6


def test_rules_that_move_nothing_are_named_with_or_without_a_sweep():
    project = project_with()
    for sweep in (None, Sweep("gun.range", [1, 2])):
        (note,) = project.compare("g.yaml", [["guns.yaml"], ["idle.yaml"]], sweep=sweep).notes
        assert note.startswith("The rules compared make no difference")


def test_a_field_that_nothing_reads_has_one_note():
    project = project_with()
    idle = "Setting `red.paint` changes nothing: no rule that can come into play here reads it."
    assert cupola.odds(project.game("g.yaml", overrides={"red.paint": 1, "red.hull": 3})).notes == [idle]
    swept = project.compare("g.yaml", sweep=Sweep("red.paint", [1, 2]))
    assert (swept.notes, swept.columns[0].result.notes) == ([], [idle])


@pytest.mark.parametrize(
    ("others", "overrides", "left"),
    [
        ("blue: {like: red}", {"red.hull": 3}, "`blue`"),
        ("blue: {like: red}", {"red": "heavy"}, "`blue`"),
        ("blue: {like: red}", {"red.gun.range": 3}, "`blue.gun`"),
        ("blue: {like: red}", {"red.gun": "cannon"}, "`blue.gun`"),
        ("blue: {weapons: {spare: {like: red.gun}}}", {"red.gun.range": 3}, "`blue.spare`"),
        ("blue: {like: red}; green: {like: blue}", {"red.hull": 3}, "`blue` and `green`"),
        ("blue: {like: red}; green: {like: blue}", {"red.hull": 3, "blue.hull": 3}, "`green`"),
        ("blue: {like: red}", {"red.hull": 3, "blue.hull": 1}, None),
        ("blue: {like: red}", {"blue.hull": 1}, None),
        ("blue: {like: red, hull: 1}; green: {like: blue}", {"red.hull": 3}, None),
        ("blue: {like: red, weapons: {gun: {like: cannon}}}", {"red.gun.range": 3}, None),
        ("heavy: {like: heavy}; blue: {like: heavy}", {"heavy.hull": 3}, None),
    ],
)
def test_copies_that_a_setting_leaves_as_they_were_are_named(others, overrides, left):
    project = project_with(others)
    notes = project.odds(project.game("g.yaml", overrides=overrides)).notes
    assert {note.partition("does not change ")[2].partition(", which")[0] for note in notes} == {left} - {None}


@pytest.mark.parametrize("form", ["text", "json", "csv", "csv-summary"])
def test_every_form_has_these_notes(desk, form):
    desk.write("guns.yaml", RULES)
    desk.write("g.yaml", GAME.replace("OTHERS", "blue: {like: red}"))
    outcome = desk.cupola(f"compare g.yaml --sweep red.gun.caliber=20,88 --format {form} -o page.html")
    page = (desk.folder / "page.html").read_text(encoding="utf-8")
    for told in (outcome.err if "csv" in form else outcome.out, page):
        assert SAME in told and "does not change" in told


def test_the_workbench_has_them_too():
    view = comparison_view(
        project_with("blue: {like: red}").compare("g.yaml", sweep=Sweep("red.gun.caliber", [20, 88]))
    )
    assert SAME in view["findings"][0] and "does not change `blue.gun`" in " ".join(view["notes"])
