"""The processes that share a sample."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

import cupola
from cupola.experiments import scheduler
from cupola.host import workers

SAMPLE_FOR_EVER = """
import cupola, multiprocessing
multiprocessing.set_start_method("{}")
def tell(done):
    if multiprocessing.active_children():
        print(done, flush=True)
cupola.simulate(cupola.load_game("patrol.yaml"), 10**12, 1, jobs=2, progress=tell)
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_end_with_a_killed_parent(desk, method):
    with subprocess.Popen([sys.executable, "-c", SAMPLE_FOR_EVER.format(method)], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        parent.kill()
        parent.communicate(timeout=60)  # the workers hold the pipe open for as long as they live


def test_a_killed_worker_is_reported(desk):
    killed = []

    def kill_one(done):
        if not killed and multiprocessing.active_children():
            killed.append(multiprocessing.active_children()[0].pid)
            os.kill(killed[0], signal.SIGTERM)

    with pytest.raises(cupola.CupolaError, match=r"worker-stopped.*stopped from outside.*fewer `--jobs`"):
        cupola.simulate(cupola.load_game("patrol.yaml"), 10**12, seed=1, jobs=2, progress=kill_one)
    assert multiprocessing.active_children() == []


def test_windows_gets_no_more_than_it_allows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
        with workers.process_pool(200) as pool:
            assert pool._max_workers == 61


def test_workers_follow_links_and_keys_of_under_as_their_parent_did(desk, monkeypatch):
    monkeypatch.setattr(scheduler, "SECONDS_TO_START_WORKERS", -(10**6))
    desk.write("far/mud.yaml", "ruleset: mud\nextends: [../alias.yaml]\n")
    (desk.folder / "alias.yaml").symlink_to("jeeps.yaml")
    (desk.folder / "near").symlink_to("far")
    under = "under: {near/mud.yaml: {armor: 9}, sandbags: {armor: 1}}"
    desk.write("g.yaml", f"game: g\nrulesets: [far/mud.yaml]\nvehicles: {{j: {{{under}}}}}\nwatch: {{n: j.armor}}")
    assert desk.cupola("simulate g.yaml --trials 1001 --jobs 2 --format json").json["watch"] == {"n": {"9": 1001}}


def test_a_game_from_no_file_is_sampled_without_workers(desk):
    game = cupola.Session(cupola.load_game("patrol.yaml")).what_if("mine(jeep)")
    assert cupola.simulate(game, 1001, 1, jobs=2).watch == cupola.simulate(game, 1001, 1, jobs=1).watch
