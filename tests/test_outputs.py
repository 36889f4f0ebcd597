"""What commands write: a file replaces only an earlier one of its sort, and standard output can fail."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EARLIER = Path(__file__).parent / "fixtures" / "outputs-0.1.0"
WRITERS = {
    "sheet.html": "sheet jeeps.yaml -o",
    "sheet.md": "sheet jeeps.yaml -o",
    "report.html": "odds trip.yaml -o",
    "found.yaml": "verify trip.yaml -o",
    "junit.xml": "test trip.yaml --junit",
}
every_sort = pytest.mark.parametrize("name", WRITERS)


@pytest.fixture(autouse=True)
def trip(desk):
    desk.write("trip.yaml", "game: Trip\nsteps: expect true\nnever: [true]\n")


def written(desk, name):
    assert "unwritable" not in desk.cupola(f"{WRITERS[name]} {name}").text
    return Path(name).read_bytes()


@every_sort
def test_an_earlier_output_is_replaced(desk, name):
    desk.write(name, b"")
    first = written(desk, name)
    desk.write("trip.yaml", "game: Voyage\nsteps: expect true\nnever: [true]\n")
    desk.write("jeeps.yaml", "ruleset: lorries\n")
    for saved_again in (first, first.rstrip(), b"\xef\xbb\xbf" + first.replace(b"\n", b"\r\n")):
        desk.write(name, saved_again)
        assert re.search(b"Voyage|lorries", written(desk, name))


@every_sort
def test_an_output_that_has_been_edited_is_left_alone(desk, name):
    first = written(desk, name)
    half = len(first) // 2
    for edited in (first + b"Ours\n", b"Ours\n" + first, first[:half] + b"!" + first[half:]):
        path = desk.write(name, edited)
        outcome = desk.cupola(f"{WRITERS[name]} {name}")
        assert (outcome.status, "has been edited" in outcome.text, path.read_bytes()) == (1, True, edited)


@every_sort
def test_of_an_earlier_releases_outputs_only_a_junit_report_is_replaced(desk, name):
    path = desk.write(name, earlier := (EARLIER / name).read_bytes())
    is_refused = "delete it first" in desk.cupola(f"{WRITERS[name]} {name}").text
    assert is_refused == (path.read_bytes() == earlier) == (name != "junit.xml")


@every_sort
def test_no_other_file_is_replaced(desk, name):
    others = [written(desk, other) for other in WRITERS if other != name]
    theirs = [b"game: Mine\n", b'{"save": "Trip"}', b"<!DOCTYPE html><p>Ours", b"<testsuites/>", b"\xff\0"]
    for contents in (*others, *theirs, b"# Our club\n\nSee below.\n\n" + (EARLIER / "sheet.md").read_bytes()):
        path = desk.write(name, contents)
        outcome = desk.cupola(f"{WRITERS[name]} {name}")
        assert (outcome.status, "unwritable-file" in outcome.text, path.read_bytes()) == (1, True, contents)


def run(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "cupola", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["check trip.yaml", "odds trip.yaml --format csv", "sheet jeeps.yaml", "--help"])
def test_a_full_disk_under_standard_output_is_told_plainly(command):
    with Path("/dev/full").open("wb") as full:
        done = run(*command.split(), stdout=full, PYTHONUNBUFFERED="")
    assert done.returncode == 1
    assert done.stderr == b"error[unwritable-file]: the output cannot be written: No space left on device\n"


def test_redirected_output_is_utf_8_whatever_the_code_page(desk):
    desk.write("g.yaml", 'game: −1 or less\nsteps: fail "戦車"\n')
    done = run("run", "g.yaml", PYTHONIOENCODING="cp1252")
    assert "−1 or less" in done.stdout.decode()
    assert "戦車" in done.stderr.decode()
