"""A Project with all that this computer has to offer."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from cupola.asking.front_end import Workers
from cupola.host.disk import DiskStore
from cupola.host.learnt import LearntOnDisk
from cupola.project.project import Project
from cupola.syntax import parser


def open_folder(folder: str | Path = ".") -> Project:
    project = Project(DiskStore(folder), processes())
    with suppress(OSError, RuntimeError):  # there is no home to keep them in
        cache = user_cache_path("cupola", ensure_exists=True)
        parser.grammar_cache, project.learnt = str(cache / "grammar"), LearntOnDisk(cache / "learnt")
    return project


def processes() -> Workers:
    return Workers(os.cpu_count() or 1, _start)


def _start(jobs: int) -> AbstractContextManager[Any]:
    from cupola.host.workers import process_pool  # slow to import, and most work needs none

    return process_pool(jobs)
