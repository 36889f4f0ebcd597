"""A file is written whole or not at all, and never over what must be kept."""

import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cupola.host.writing import InTheWay, Unwritable, write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or permissions")


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.html").write_text("old")
    return tmp_path / "page.html"


def folder_of(path):
    return {each.name: each.read_text(encoding="utf-8") for each in path.parent.iterdir()}


@pytest.mark.parametrize("replace", [True, lambda present: present == b"old"])
def test_a_file_is_replaced_and_nothing_is_left_beside_it(page, replace):
    write_whole(page, "−1", replace)
    assert folder_of(page) == {"page.html": "−1"}


@pytest.mark.parametrize("replace", [False, lambda present: present == b"mine"])
def test_a_file_that_may_not_be_replaced(page, replace):
    with pytest.raises(InTheWay):
        write_whole(page, "new", replace)
    write_whole(page.with_name("fresh"), "new", replace)
    assert folder_of(page) == {"page.html": "old", "fresh": "new"}


@pytest.mark.parametrize("name", ["page.html", "fresh.html"])
def test_a_full_disk(page, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Unwritable, match="No space left"):
        write_whole(page.with_name(name), "new", True)
    assert folder_of(page) == {"page.html": "old"}


def test_the_next_write_clears_up_after_a_killed_one(page):
    script = "import os, sys; from cupola.host.writing import *; os.fsync = lambda _: os._exit(9)"
    killed = subprocess.run([sys.executable, "-c", f"{script}; write_whole(Path(sys.argv[1]), 'half', True)", page])
    assert (killed.returncode, page.read_text()) == (9, "old")
    write_whole(page, "new", True)
    assert folder_of(page) == {"page.html": "new"}


def held_open(monkeypatch, times, code=32):
    """As on Windows, while a virus scanner reads the file."""
    refusals, replace = iter(range(times)), Path.replace

    def refusing(draft, target):
        if next(refusals, None) is None:
            return replace(draft, target)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = code
        raise error

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_held_open_for_a_moment(page, monkeypatch, code):
    held_open(monkeypatch, 6, code)
    write_whole(page, "new", True)
    assert folder_of(page) == {"page.html": "new"}


@pytest.mark.parametrize(("times", "code", "reason"), [(1000, 32, "holding it open"), (1, None, "Access is denied")])
def test_a_file_that_stays_held_or_is_forbidden(page, monkeypatch, times, code, reason):
    held_open(monkeypatch, times, code)
    with pytest.raises(Unwritable, match=reason):
        write_whole(page, "new", True)
    assert folder_of(page) == {"page.html": "old"}


def test_a_read_only_file(page):
    page.chmod(0o444)
    with pytest.raises(Unwritable, match="read-only"):
        write_whole(page, "new", True)
    assert folder_of(page) == {"page.html": "old"}


@pytest.mark.parametrize("name", ["nowhere/a", "page.html/a", ".", "a\0b", "a" * 300])
def test_a_name_that_no_file_can_have(page, name):
    with pytest.raises(Unwritable):
        write_whole(page.parent / name, "new", True)
    assert folder_of(page) == {"page.html": "old"}


@posix
def test_links_and_permissions_survive(page):
    page.chmod(0o640)
    (link := page.with_name("link")).symlink_to(page.name)
    write_whole(link, "new", True)
    assert (link.readlink(), page.read_text(), page.stat().st_mode & 0o777) == (Path(page.name), "new", 0o640)
    page.unlink()
    with pytest.raises(InTheWay):
        write_whole(link, "new")


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_text)
        write_whole(pipe, "new", True)
    assert (read.result(), pipe.is_fifo()) == ("new", True)


def test_of_rivals_that_saw_the_same_contents_only_one_writes(page):
    def is_written(text):
        try:
            write_whole(page, text, lambda present: present == b"old")
        except InTheWay:
            return False
        return True

    with ThreadPoolExecutor(6) as pool:
        written = dict(zip("abcdef", pool.map(is_written, "abcdef"), strict=True))
    assert [{"page.html": text} for text in written if written[text]] == [folder_of(page)]
