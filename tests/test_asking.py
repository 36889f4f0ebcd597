"""Questions about chances: their statistics, saves, workers and wording. tests/cases/questions.yaml has more."""

import csv
import io
import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cupola
from cupola import MemoryStore, Project, Sweep
from cupola.asking.front_end import Workers
from cupola.experiments import scheduler, unused

EXPLODING = "let n = 1\nwhile roll d2 == 2: n += 1"
DUEL = """
    game: Duel
    constants: {need: 4}
    kinds: {vehicle: {hull: int = 1}}
    rules:
      r:
        script: |
          action fire(v: vehicle, at: vehicle):
            if v.hull > 0 and roll d6 >= need: at.hull = 0
          action wave(v: vehicle): pass
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: blue.hull == 0}
      blues: {controls: [blue], wants: red.hull == 0, plays: [fire(at=red)]}
    steps: act(reds); act(blues)
    watch: {red lives: red.hull > 0}
"""


def ask(steps, watch, given=None):
    return Project(MemoryStore()).game(None, steps=steps, watch=watch, given=given)


@settings(max_examples=30)
@given(st.lists(st.none() | st.integers(-9, 9), min_size=2, max_size=7), st.integers(1, 3))
def test_given_and_the_spread_agree_with_a_list_of_all_plays(faces, least):
    listed = f"[{', '.join(str(each).lower() for each in [0, *faces])}]"
    game = ask(f"let x = pick({listed})\nlet y = roll d3", "x", f"y >= {least} and (x != 0 or y == 3)")
    plays = [x for x, y in product([0, *faces], [1, 2, 3]) if y >= least and (x != 0 or y == 3)]
    found, numbers = cupola.odds(game), [Fraction(each) for each in plays if each is not None]
    x = found.watch["x"]
    assert (found.given, x.chance(None)) == (
        Fraction(len(plays), 3 * len(faces) + 3),
        Fraction(plays.count(None), len(plays)),
    )
    assert (x.mean, x.median) == (statistics.mean(numbers), statistics.median(numbers))
    assert x.deviation == pytest.approx(statistics.pstdev(numbers))
    assert x.at_least["0"] == Fraction(sum(each >= 0 for each in numbers), len(plays))


@pytest.mark.parametrize("least", [1, 3, 60])
def test_with_slack_each_chance_given_is_a_lower_bound(least):
    found = cupola.odds(ask(EXPLODING, "n", f"n >= {least}"))
    n = found.watch["n"]
    assert sum(n.amounts.values()) + found.slack == 1 and 0 < found.slack < 1e-12
    assert all(
        0 <= Fraction(1, 2 ** (int(each) - least + 1)) - chance <= found.slack for each, chance in n.amounts.items()
    )
    assert 1 - 1e-12 < found.given * 2 ** (least - 1) <= 1
    assert (n.median, float(n.mean)) == (least + Fraction(1, 2), pytest.approx(least + 1))


def test_the_long_tail_of_an_exploding_die_is_listed_only_if_asked_for(desk):
    short, whole = (desk.cupola(f"odds -e d6! {option}").out for option in ("", "--fractions"))
    assert "\n  29 " in short and "\n  31 " not in short and "not listed" in short
    assert "\n  91 " in whole and "not listed" not in whole


def test_a_given_that_endless_rolls_never_meet_is_an_error():
    with pytest.raises(cupola.CupolaError, match="impossible-given"):
        cupola.odds(ask(EXPLODING, "n", "n % 2 == 3"))


def test_a_sample_counts_only_the_trials_given(desk):
    asked = "simulate patrol.yaml --trials 1500 --seed 4 --format json"
    both = desk.cupola(f"{asked} --watch '[ann.alive, jeep.ablaze]'").json["watch"]["[ann.alive, jeep.ablaze]"]
    kept = desk.cupola(f"{asked} --given ann.alive --jobs 2").json
    assert kept["watch"]["ablaze"] == {"false": both["true, false"], "true": both["true, true"]}
    assert kept["given"] == both["true, false"] + both["true, true"] < kept["trials"]
    low, high = kept["intervals"]["ablaze"]["true"]
    assert (low + high) / 2 == pytest.approx(both["true, true"] / kept["given"], abs=0.002)


@pytest.fixture
def saved(desk):
    assert desk.cupola("play patrol.yaml --dice 2", input="mine(jeep)\nquit\n").status == 0
    return lambda command: desk.cupola(command.replace("SAVE", "patrol.save.json") + " --format json").json


def test_every_question_starts_from_a_save(desk, saved):
    before, dent = (desk.folder / "patrol.save.json").read_bytes(), "--steps 'dent(jeep)' --watch jeep.armor"
    assert saved(f"odds SAVE {dent}")["watch"] == {"jeep.armor": {"1": "1"}}
    assert saved(f"simulate SAVE {dent} --trials 1001 --jobs 2")["watch"] == {"jeep.armor": {"1": 1001}}
    assert saved("odds SAVE -e jeep.armor")["watch"] == {"jeep.armor": {"2": "1"}}
    assert saved("odds SAVE")["watch"] == saved("odds patrol.yaml --set jeep.armor=2")["watch"]
    twice = "--steps 'dent(jeep); dent(jeep)' --watch jeep.armor"
    columns = saved(f"compare SAVE {twice} --with sandbags.yaml")["columns"]
    assert [each["numbers"]["jeep.armor"]["mean"] for each in columns] == ["0", "1/6"]
    assert saved(f"weigh SAVE {twice} --with sandbags.yaml")["rulesets"] == {"sandbags": "0"}
    assert (desk.folder / "patrol.save.json").read_bytes() == before


def test_run_replays_a_failure_that_odds_found_from_a_save(saved):
    asked = """SAVE --steps 'mine(jeep)\nif jeep.armor == 0: fail "wrecked"'"""
    found = saved(f"odds {asked}")
    assert saved(f"run {asked} --dice {','.join(map(str, found['dice']))}")["diagnostics"] == found["diagnostics"]


def test_what_is_swept_wins_over_the_save(saved):
    columns = saved("compare SAVE --steps 'dent(jeep)' --watch jeep.armor --sweep jeep.armor=5,9")["columns"]
    assert [list(each["watch"]["jeep.armor"]) for each in columns] == [["4"], ["8"]]


def test_a_save_keeps_its_house_rules_and_weigh_moves_its_fields(desk):
    desk.cupola("play one-hit --with wet-stowage", input="damage_hull(tank)\nquit\n")
    found = cupola.as_json(cupola.weigh("one-hit.save.json", steps="damage_hull(tank)", watch="tank.hull"))
    assert (found["base"], found["figures"], found["rulesets"]) == (
        "1",
        {"hull": {"lower": "0", "higher": "2"}},
        {"wet-stowage": "1"},
    )
    assert found["scenario"]["pieces"][0]["fields"] == {"wet_stowage": "true", "hull": "2"}


def test_weigh_says_what_is_a_guess_and_what_is_never_worth_taking(desk):
    assert "This answer hangs on a guess: no source gives hull." in desk.cupola("weigh one-hit --watch tank.hull").out
    desk.write("duel.yaml", DUEL)
    text = desk.cupola("weigh duel.yaml").out
    assert (
        "Never worth taking for the Reds, who would do as well without it: wave." in text
        and "for the Blues" not in text
    )
    assert "the Reds without “fire”" in text and "guess" not in text
    assert "Never worth" not in desk.cupola("weigh duel.yaml --trials 20").out


@pytest.mark.parametrize("trials", [None, 600])
def test_workers_change_no_answer(desk, monkeypatch, trials):
    monkeypatch.setattr(scheduler, "SECONDS_TO_START_WORKERS", -(10**6))
    how = {"trials": trials, "seed": trials and 1, "given": "ann.alive"}
    sweeps = [Sweep("jeep.armor", [1, 2]), Sweep("moves_per_turn", [1, 2])]

    def answers(project, jobs):
        comparison = project.compare("patrol.yaml", [["jeeps.yaml"], ["sandbags.yaml"]], sweep=sweeps, jobs=jobs, **how)
        weighing = project.weigh("one-hit", extra=["wet-stowage"], jobs=jobs, **how | {"given": None})
        with pytest.raises(cupola.CupolaError, match=r"refused(?s:.*)column `moves_per_turn=0`"):
            project.compare("patrol.yaml", sweep=Sweep("moves_per_turn", [1, 0, -1, 2]), jobs=jobs, **how)
        return cupola.as_json(comparison), cupola.as_json(weighing)

    assert answers(cupola.open_folder(), 3) == answers(Project(cupola.DiskStore(desk.folder)), None)


def test_workers_start_only_once_the_work_has_taken_a_while(desk, monkeypatch):
    started = []
    with ThreadPoolExecutor(1) as threads:
        project = Project(
            cupola.DiskStore(desk.folder), Workers(4, lambda jobs: started.append(jobs) or nullcontext(threads))
        )
        for seconds in (10**6, -(10**6)):
            monkeypatch.setattr(scheduler, "SECONDS_TO_START_WORKERS", seconds)
            project.compare("patrol.yaml", sweep=Sweep("jeep.armor", [1, 2, 3]))
    assert started == [2]


@pytest.fixture
def rare(desk):
    desk.write(
        "rare.yaml", "ruleset: rare\nextends: [./jeeps.yaml]\nrules: {luck: {script: 'after shrapnel(v): pass'}}"
    )
    steps = "if roll d1000 == 1 and roll d1000 == 1: shrapnel(jeep)"
    return lambda **how: cupola.open_folder().compare("patrol.yaml", extra=["rare.yaml"], steps=steps, **how).columns[1]


def test_a_rare_rule_is_unused_only_in_a_sample(rare):
    assert (rare().unused, rare(trials=600, seed=1).unused) == ([], ["luck"])


def test_a_game_too_large_to_listen_to_is_not_said_to_leave_a_rule_unused(rare, monkeypatch):
    monkeypatch.setattr(unused, "_MOST_STATES", 1)
    column = rare()
    assert (column.unused, column.seldom_used) == ([], ["luck"])


def test_a_rule_that_no_vehicle_switches_on_is_unused_however_large_the_game(monkeypatch):
    monkeypatch.setattr(unused, "_MOST_STATES", 1)
    off = Project(MemoryStore()).compare("one-hit", extra=["wet-stowage"], overrides={"tank.wet_stowage": "false"})
    assert off.columns[1].unused == ["wet_stowage"]


def test_between_two_games_only_house_rules_are_named_unused():
    comparison = Project(MemoryStore()).compare("any-system", [["car-combat"], ["armor-actions", "medic"]])
    assert comparison.columns[1].unused == ["first_aid"]


def test_a_sampled_change_within_noise_says_so(desk):
    desk.write("g.yaml", "game: g\nconstants: {n: 1}\nsteps: let hit = roll d100 <= n\nwatch: {hit: hit}")
    text = desk.cupola("compare g.yaml --sweep n=50,51,90 --aim 50.5% --trials 1000 --seed 1").out
    assert [line.split()[0] for line in text.splitlines() if line.startswith("  ") and "(luck?)" in line] == ["51"]
    assert "may be as near" in " ".join(text.split())


@pytest.mark.parametrize(
    "asked",
    [
        "--sweep jeep.armor=1..12 --watch jeep.armor --watch '[ann.alive, bob.alive, jeep.ablaze, jeep.armor]'",
        "--sweep moves_per_turn=1..2 --sweep jeep.armor=1..20 --trials 10",
        "jeeps.yaml sandbags.yaml sandbags.yaml sandbags.yaml sandbags.yaml --sweep jeep.armor=1..2 --trials 10",
    ],
)
def test_a_sweep_fits_a_hundred_columns(desk, asked):
    outcome = desk.cupola(f"compare patrol.yaml {asked}")
    assert outcome.status == 0 and 60 < max(map(len, outcome.out.splitlines())) <= 100


def test_summaries_as_csv(desk):
    def table(command):
        return list(csv.DictReader(io.StringIO(desk.cupola(command).out)))

    asked = "--steps 'let n = roll d4 + jeep.armor' --watch n --given 'n > 2'"
    first, second = table(f"compare patrol.yaml {asked} --sweep jeep.armor=0,2 --aim 4.4 --format csv-summary")
    keys = "jeep.armor", "mean", "median", "given", "aim"
    assert [[row[key] for key in keys] for row in (first, second)] == [
        ["0", "3.5", "3.5", "0.5", ""],
        ["2", "4.5", "4.5", "1.0", "true"],
    ]
    rows = table("weigh patrol.yaml --watch ann.moves --format csv")
    assert [(row["change"], row["mean"]) for row in rows] == [("", "1.0"), ("lower", "0.0"), ("higher", "2.0")]


@pytest.mark.parametrize(
    "command",
    [
        "odds",
        "odds patrol.yaml --given true --given true",
        "compare patrol.yaml --with sandbags.yaml --aim 50%",
        "compare patrol.yaml --sweep jeep.armor=1,2 --aim 50",
        "compare patrol.yaml --sweep jeep.armor=1,2 --aim half",
        "compare patrol.yaml --sweep jeep.armor=1,2 --aim 1 --watch jeep.broken",
        "compare patrol.yaml --sweep jeep.armor=1 --sweep jeep.armor=2",
        "compare patrol.yaml --sweep jeep.armor=1 --sweep ann.moves=2 --sweep bob.moves=2",
        "compare patrol.yaml --sweep jeep.armor=1..99 --sweep ann.moves=1..99",
        "weigh patrol.yaml --watch jeep.broken",
        "weigh patrol.yaml --watch 1 --watch 2",
        "weigh patrol.yaml --seed 1",
    ],
)
def test_a_question_that_makes_no_sense(desk, command):
    assert desk.cupola(command).status == 2


@pytest.mark.parametrize("start", ["g.yaml", "g.save.json", "next.yaml"])
def test_a_map_is_swept_by_member_and_weighed_whole(desk, start):
    desk.write(
        "r.yaml",
        """
        ruleset: r
        enums: {Side: [front, rear]}
        kinds: {vehicle: {armor: map of Side to int = 4}}
        assumed: {armor: No source.}
        rules: {r: {script: "after set_up(): first(every vehicle).armor[rear] -= 1"}}
        """,
    )
    desk.write("g.yaml", "game: g\nrulesets: [./r.yaml]\nvehicles: {t: {armor: {front: 8}}}")
    desk.cupola("play g.yaml", input="t.armor[rear] = 1\nexport next.yaml\nquit\n")
    asked, rear = f"{start} --watch '10 * t.armor[front] + t.armor[rear]' --format json", 3 if start == "g.yaml" else 1
    assert desk.cupola(f"weigh {asked}").json["figures"] == {
        "armor": {"lower": str(69 + rear), "higher": str(91 + rear)}
    }
    (column,) = desk.cupola(f"compare {asked} --sweep 't.armor[front]=2'").json["columns"]
    assert [list(each) for each in column["watch"].values()] == [[str(20 + rear)]]
