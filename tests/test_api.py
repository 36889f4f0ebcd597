"""The Python API, and the output of the commands that give chances."""

import csv
import io
import multiprocessing
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import cupola
from cupola.results.statistics import wilson


def test_a_session_calls_asks_and_tells(desk):
    session = cupola.Session(cupola.load_game("patrol.yaml"), dice=[4, 2])
    assert [reason.rule.name for reason in session.why_not("stand(bob)")] == ["standing_up"]
    assert session.can("stand(ann)")
    session.call("mine", "jeep")
    assert session.state()["jeep.bob"]["alive"] is False
    assert session.watches() == {"ablaze": False, "living": 1}
    assert '"bob is killed"' in cupola.explain(session.game, session.trace)


def test_a_script_that_fails_changes_nothing(desk):
    session = cupola.Session(cupola.load_game("patrol.yaml"), dice=[6])
    before = session.state()
    with pytest.raises(cupola.CupolaError, match="already standing"):
        session.play("mine(jeep); stand(bob)")
    assert (session.state(), session.faces, session.trace) == (before, [], [])


def test_a_seed_and_its_dice_replay_alike(desk):
    game = cupola.load_game("patrol.yaml")
    for seed in range(20):
        seeded = cupola.run(game, seed=seed)
        assert cupola.run(game, dice=seeded.dice).watch == seeded.watch == cupola.run(game, seed=seed).watch


def test_odds_are_fractions_with_a_mean_and_running_totals(desk):
    desk.write(
        "die.yaml",
        "game: Die\nrulesets: [./jeeps.yaml]\nvehicles: {j: {}}\nsteps: j.armor = roll d4\nwatch: {n: j.armor}",
    )
    found = cupola.odds(cupola.load_game("die.yaml")).watch["n"]
    assert (found[2], found[9], found.mean, found.at_least["4"]) == (Fraction(1, 4), 0, Fraction(5, 2), Fraction(1, 4))


def test_a_sample_depends_on_the_seed_alone(desk):
    game = cupola.load_game("patrol.yaml", extra=["sandbags.yaml"])
    alone = cupola.simulate(game, 2345, seed=7, jobs=1)
    desk.write("sandbags.yaml", "changed: after loading")
    with ThreadPoolExecutor(3) as threads:
        assert cupola.simulate(game, 2345, seed=7, executor=threads).watch == alone.watch
    assert cupola.simulate(game, 2345, seed=7, jobs=2).watch == alone.watch
    assert cupola.simulate(game, 2345, seed=8, jobs=1).watch != alone.watch
    assert alone.watch["ablaze"].total == 2345


def test_wilson_intervals_match_the_published_ones():
    # Newcombe (1998), Statistics in Medicine 17, table I.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_csv_holds_no_formula_and_no_date(desk):
    desk.write("g.yaml", """game: G\nwatch: {"=cmd()": '"@SUM(1)"', half: 1/2, less: -3}""")
    rows = list(csv.reader(io.StringIO(desk.cupola("odds g.yaml --format csv").out)))
    assert [row[:2] for row in rows[1:]] == [["'=cmd()", "'@SUM(1)"], ["half", "'1/2"], ["less", "-3"]]


@pytest.mark.parametrize("asked", ["sandbags.yaml", "--with sandbags.yaml"])
def test_one_house_rule_is_compared_with_the_game_as_written(desk, asked):
    desk.write("patrol.yaml", (desk.folder / "patrol.yaml").read_text().replace("repeat 2", "repeat 1"))
    columns = desk.cupola(f"compare patrol.yaml {asked} --format json").json["columns"]
    assert [column["watch"]["ablaze"]["true"] for column in columns] == ["1/5", "1/10"]


def test_output_has_no_colour_off_a_terminal(desk):
    assert "\x1b" not in "".join(desk.cupola(f"{command} patrol.yaml").text for command in ("run", "odds", "verify"))


def test_list_gives_ids_that_work_from_anywhere(desk):
    games = [each["id"] for each in desk.cupola("list --format json").json["games"]]
    assert "two-tanks" in games
    assert desk.cupola(f"check {' '.join(games)} --format json").json["checked"] == len(games)
    assert desk.cupola("run two-tanks --seed 1").status == 0


def test_a_house_rules_own_field_is_set_in_the_columns_that_have_it(desk):
    desk.write(
        "g.yaml", "game: G\nrulesets: [./jeeps.yaml]\nvehicles: {j: {}}\nsteps: mine(j)\nwatch: {fire: j.ablaze}"
    )
    columns = desk.cupola("compare g.yaml --with sandbags.yaml --set j.sandbagged=true --format json").json["columns"]
    assert [column["watch"]["fire"]["true"] for column in columns] == ["1/5", "1/10"]
    assert "did you mean `sandbagged`" in desk.cupola("odds g.yaml --with sandbags.yaml --set j.sandbaged=true").err
    assert desk.cupola("compare g.yaml --with sandbags.yaml --set j.wings=2").status == 1


def test_the_file_that_a_conflict_offers_settles_them_all(desk):
    desk.write(
        "rival.yaml",
        """
        ruleset: rival
        extends: [./jeeps.yaml]
        change:
          constants: {moves_per_turn: 9}
          tables: {mine: {rows: {2-3: shrapnel(v)}}}
    """,
    )
    last = desk.cupola("check patrol.yaml --with rival.yaml --with sandbags.yaml --format json").json["diagnostics"][-1]
    desk.write("both.yaml", last["message"].partition("in their place:\n")[2])
    assert desk.cupola("check both.yaml").status == 0


def test_a_sheet_can_show_the_differences_alone(desk):
    whole, brief = (desk.cupola(f"sheet sandbags.yaml {option}").out for option in ("", "--differences"))
    assert "## Actions" in whole
    assert re.findall(r"(?m)^## (.*)", brief) == ["What differs from the base game"]


def test_ctrl_c_stops_a_sample_and_its_workers(desk):
    def interrupt(done):
        if done > 5000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cupola.simulate(cupola.load_game("patrol.yaml"), 10**12, seed=1, jobs=2, progress=interrupt)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("check both.yaml", ("both.yaml", 2, 24)),
        ("odds g.yaml", ("g.yaml", 2, 25)),
        ("odds over.yaml", ("both.yaml", 2, 24)),
        ("odds one-hit --with mine.yaml --with two-actions", ("mine.yaml", 3, 22)),
    ],
)
def test_a_conflict_with_a_bundled_ruleset_is_pinned_in_the_designers_file(desk, command, place):
    desk.write("mine.yaml", "ruleset: mine\nextends: [armor-actions]\nchange: {constants: {actions_per_turn: 9}}")
    desk.write("both.yaml", "ruleset: both\nextends: [./mine.yaml, two-actions]")
    desk.write("g.yaml", "game: g\nrulesets: [./mine.yaml, two-actions]")
    desk.write("over.yaml", "game: g\nrulesets: [./both.yaml]")
    (found,) = desk.cupola(f"{command} --format json").json["diagnostics"]
    assert (found["code"], found["file"], found["line"], found["column"]) == ("conflict", *place)
    assert "two-actions.yaml" in found["message"]


def test_answers_are_plain_data(desk):
    game = cupola.load_game("one-hit")
    compared = cupola.open_folder().compare("one-hit", extra=["wet-stowage"], jobs=1)
    for answer in (cupola.odds(game), cupola.simulate(game, 9, 1), compared, cupola.weigh("one-hit", jobs=1)):
        pickled = pickle.dumps(answer)
        assert b"cupola.check" not in pickled.replace(b"cupola.check.asked", b"")
        assert cupola.as_json(pickle.loads(pickled)) == cupola.as_json(answer)
