"""A Project with all that this computer has to offer."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from cupola.asking.front_end import Workers
from cupola.host.disk import DiskStore
from cupola.project.project import Project
from cupola.syntax import parser


def open_folder(folder: str | Path = ".") -> Project:
    with suppress(OSError, RuntimeError):  # there is no home to keep it in
        parser.grammar_cache = str(user_cache_path("cupola", ensure_exists=True) / "grammar")
    return Project(DiskStore(folder), processes())


def processes() -> Workers:
    return Workers(os.cpu_count() or 1, _start)


def _start(jobs: int) -> AbstractContextManager[Any]:
    from cupola.host.workers import process_pool  # slow to import, and most work needs none

    return process_pool(jobs)
