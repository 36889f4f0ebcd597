"""Names and figures as people type them outside a script."""
# ruff: noqa: E501

import pytest

GAME = """
    game: The ford
    enums: {Facing: [front, side], Cover: [no_cover, light_cover]}
    constants: {to_hit: 4}
    kinds:
      vehicle: {front_armor: int = 2, cover: Cover = no_cover, skirts: map of Facing to int = 0, motto: text = ""}
      weapon: {rate_of_fire: int = 1}
    presets:
      m4_sherman: {kind: vehicle, front_armor: 7}
      t_34: {kind: vehicle, front_armor: 6}
    tactics: {blaze_away: [open_fire]}
    rules:
      shooting:
        script: |
          action open_fire(v: vehicle, target: vehicle):
            if roll d6 >= to_hit: target.front_armor -= 1
          forbid open_fire(v, target) when v == target because "{v} cannot"
    vehicles:
      lead_tank: {weapons: {main_gun: {}}}
      panzer: {}
    players:
      red_army: {controls: [lead_tank], wants: panzer.front_armor < 2}
      axis: {controls: [panzer], wants: lead_tank.front_armor < 2}
    steps: act(red_army)
    watch: {panzer armor: panzer.front_armor}
"""


@pytest.fixture
def desk(desk):
    desk.write("g.yaml", GAME)
    return desk


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ("odds --set 'To hit=5+'", "odds --set to_hit=5"),
        ("odds --set 'Panzer.Front armor=4+'", "odds --set panzer.front_armor=4"),
        ("""odds --set "the Panzer's front armor=4" """, "odds --set panzer.front_armor=4"),
        ("odds --set 'Panzer=M4 Sherman'", "odds --set panzer=m4_sherman"),
        ("odds --set 'Panzer cover=Light cover' --watch 'Panzer cover'", "odds --set panzer.cover=light_cover --watch panzer.cover"),
        ("odds --set 'Panzer side skirts=3' --watch panzer.skirts", "odds --set panzer.skirts[side]=3 --watch panzer.skirts"),
        ("odds --set 'Rate of fire=3' --watch 'Rate of fire'", "odds --set lead_tank.main_gun.rate_of_fire=3 --watch lead_tank.main_gun.rate_of_fire"),
        ("odds --set 'Panzer motto=Light cover' --watch panzer.motto", "odds --set 'panzer.motto=Light cover' --watch panzer.motto"),
        ("odds --watch 'Panzer Armor' --given 'Lead tank front armor > 1'", "odds --watch 'panzer armor' --given 'lead_tank.front_armor > 1'"),
        ("odds --plays 'Red Army=Blaze away'", "odds --plays red_army=blaze_away"),
        ("odds --plays 'Red Army=[Open fire]'", "odds --plays red_army=[open_fire]"),
        ("compare --sweep 'Panzer=M4 Sherman, T-34'", "compare --sweep panzer=m4_sherman,t_34"),
        ("compare --sweep 'To hit=3+..5+'", "compare --sweep to_hit=3..5"),
        ("compare --sweep 'Panzer=every Vehicle'", "compare --sweep 'panzer=every vehicle'"),
        ("weigh --set 'To hit=2'", "weigh --set to_hit=2"),
        ("play --computer 'Red Army' --seed 1 --no-save", "play --computer red_army --seed 1 --no-save"),
        ("play --plays 'red army=Blaze away' --seed 1 --no-save", "play --plays red_army=blaze_away --seed 1 --no-save"),
    ],
)  # fmt: skip
def test_an_option_in_ordinary_words_means_what_the_scripts_spelling_does(desk, loose, strict):
    one, other = (desk.cupola(f"{each} --format json".replace(" ", " g.yaml ", 1), "") for each in (loose, strict))
    assert (one.status, other.status) == (0, 0), one.text
    assert one.json == other.json


@pytest.mark.parametrize("option", ["--set 'Front armor=3'", "--watch 'Front armor'"])
def test_a_name_that_could_mean_several_lists_them(desk, option):
    (found,) = desk.cupola(f"odds g.yaml {option} --format json").json["diagnostics"]
    assert found["code"] == "ambiguous-name"
    assert "`lead_tank.front_armor` or `panzer.front_armor`" in found["message"]


def test_one_figure_is_not_set_twice_under_two_spellings(desk):
    assert "to_hit is set twice" in desk.cupola("odds g.yaml --set 'To hit=3' --set to_hit=5").err


def test_words_that_mean_nothing_are_reported_as_they_were_typed(desk):
    assert "`Rear armor`" in desk.cupola("odds g.yaml --set 'Rear armor=3' --set 'To hit=2'").err


@pytest.mark.parametrize(("loose", "strict"), [("Front armor", "front_armor"), ("M4 Sherman", "m4_sherman")])
def test_show(desk, loose, strict):
    assert desk.cupola(f"show '{loose}' g.yaml").out == desk.cupola(f"show {strict} g.yaml").out != ""


def test_a_file_may_print_a_figure_with_a_plus_and_name_a_preset_in_words(desk):
    strict = GAME.replace("panzer: {}", "panzer: {like: t_34}\n      spare: {front_armor: 3}")
    loose = (
        strict.replace("like: t_34", "like: T-34").replace("armor: 3", "armor: 3+").replace("to_hit: 4", "to_hit: 4+")
    )
    desk.write("loose.yaml", loose.replace("int = 2", "int = 2+"))
    desk.write("strict.yaml", strict)
    watch = "--watch '[panzer.front_armor, spare.front_armor, lead_tank.front_armor, to_hit]' --format json"
    assert desk.cupola(f"odds loose.yaml {watch}").json == desk.cupola(f"odds strict.yaml {watch}").json


LABELS = "\n    words: {front_armor: glacis, to_hit: {label: hit number}, panzer: Tiger, t_34: Old Faithful}\n"


def test_a_label_does_as_well_as_its_name(desk):
    desk.write("g.yaml", GAME + LABELS)
    loose = "--set 'Hit number=2' --set 'Tiger=Old Faithful' --watch 'Tiger glacis'"
    strict = "--set to_hit=2 --set panzer=t_34 --watch panzer.front_armor"
    assert desk.cupola(f"odds g.yaml {loose}").out == desk.cupola(f"odds g.yaml {strict}").out != ""
    assert "front_armor" in desk.cupola("show Glacis g.yaml").out


@pytest.mark.parametrize(
    ("words", "told"), [("{cs: crew survival}", "5"), ("{cs: crew survival, tk: crew survival}", "`cs` or `tk`")]
)
def test_a_label_heads_a_column(desk, words, told):
    desk.write(
        "r.yaml", f"ruleset: r\nkinds: {{vehicle: {{cs: int = 0, tk: int = 0}}}}\nwords: {words}\nrosters: [r.csv]"
    )
    desk.write("r.csv", "Name,Crew survival\nStuart,5+\n")
    desk.write("g.yaml", "game: G\nrulesets: [./r.yaml]\nvehicles: {a: {like: Stuart}}\nsteps: pass\nwatch: {cs: a.cs}")
    assert told in desk.cupola("odds g.yaml --format json").out
