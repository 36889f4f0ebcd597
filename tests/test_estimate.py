"""The sample that stands in while exact odds are worked out."""

import pytest

import cupola
from cupola.experiments import estimates
from cupola.project import project as projects

GAME = """
game: Sums
players: {me: {wants: n}}
steps: let n = roll d100 * roll d100 + choose(me, [0, 1])
watch: {odd: n % 2 == 1}
"""


def project_with(game):
    return cupola.Project(cupola.MemoryStore({"game.yaml": game}))


def test_long_work_gives_one_estimate_and_says_that_nobody_played_best(monkeypatch):
    monkeypatch.setattr(projects, "SECONDS_TO_AN_ESTIMATE", 0)
    samples = []
    odds = project_with(GAME).odds("game.yaml", meanwhile=samples.append)
    assert odds.watch["odd"][True] * 4 == 3
    (sample,) = samples
    assert sample.watch["odd"].total == sample.trials
    assert any("plays at random" in note for note in sample.notes)


def test_an_estimate_is_what_simulate_gives_for_as_many_trials():
    project = project_with("game: Dice\nsteps: let n = roll 2d6\nwatch: {n: n}")
    sample = project.estimate("game.yaml", seconds=60)
    assert sample == project.simulate("game.yaml", sample.trials, sample.seed)


def test_a_play_that_fails_gives_no_estimate():
    assert project_with('game: Doom\nsteps: fail "no"').estimate("game.yaml") is None


@pytest.mark.parametrize("given", [None, "n == 12"])
def test_an_estimate_rests_on_a_hundred_counted_plays_however_short_its_time(monkeypatch, given):
    monkeypatch.setattr(estimates, "SECONDS_OF_GRACE", 10**6)
    project = project_with("game: Dice\nsteps: let n = roll 2d6\nwatch: {n: n}")
    assert project.estimate(project.game("game.yaml", given=given), seconds=0).watch["n"].total >= 100


def test_there_is_no_estimate_if_too_few_plays_count():
    project = project_with("game: Dice\nsteps: let n = roll d1000\nwatch: {n: n}\ngiven: n == 1")
    assert project.estimate("game.yaml", seconds=60) is None


def test_with_no_time_for_a_hundred_plays_no_estimate_is_shown_yet_trials_are_answered(monkeypatch):
    monkeypatch.setattr(projects, "SECONDS_TO_AN_ESTIMATE", 0)
    monkeypatch.setattr(estimates, "SECONDS_OF_GRACE", -(10**6))
    project, shown = project_with(f"{GAME}constants: {{k: 1}}"), []
    project.odds("game.yaml", meanwhile=shown.append)
    project.compare("game.yaml", sweep=cupola.Sweep("k", [1, 2]), meanwhile=shown.append)
    assert shown == []
    assert project.simulate("game.yaml", 3, 1).watch["odd"].total == 3
