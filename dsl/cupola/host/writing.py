"""The one way that a file is written: whole or not at all, and never over what must be kept."""

import hashlib
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cupola.diagnostics import CupolaError, Diagnostic

_MOST_BYTES_TESTED = 64 * 1024 * 1024 + 1
_SECONDS_TO_WAIT = 10
_HELD_OPEN = (5, 32, 33)  # Windows' codes for access denied, a sharing violation and a lock violation
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 0)  # seconds


class Unwritable(CupolaError):
    def __init__(self, path: Path, reason: str, fix: str = "") -> None:
        super().__init__([Diagnostic("unwritable-file", None, f"`{path}` cannot be written: {reason}", fix)])
        self.reason = reason


class InTheWay(Unwritable):
    """A file is there that the caller would not have replaced."""


def write_whole(path: Path, contents: str | bytes, replace: bool | Callable[[bytes], bool] = False) -> None:
    """Raises Unwritable, leaving all as it was. Text is written as UTF-8, and a link is followed.

    `replace` says whether a file that is there may be replaced, or is a test of its contents (the first 64 MiB).
    No other Cupola can write the file between that test and this write.
    """
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    try:
        if replace and (path.is_char_device() or path.is_fifo()):  # such as /dev/stdout, which holds nothing to lose
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise Unwritable(path, f"there is no folder `{(target if path.is_symlink() else path).parent}`")
        with _sole_draft(target) as draft:
            if os.path.lexists(path if replace is False else target):
                _require_replaceable(path, replace)
            _write_draft(draft, data, target)
            if not _patiently(lambda: draft.replace(target)):
                raise Unwritable(path, "another program is holding it open", "close it there")
        _flush_folder(target.parent)
    except TimeoutError:
        raise Unwritable(path, "another Cupola is still writing to it") from None
    except OSError as error:
        raise Unwritable(path, error.strerror or str(error)) from None
    except ValueError:
        raise Unwritable(path, "no file can have that name") from None


def _patiently(change: Callable[[], object]) -> bool:
    """Whether it was made. Windows renames and deletes no file that is open, but a virus scanner soon lets go."""
    for pause in _PAUSES:
        try:
            change()
            return True
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
            time.sleep(pause)
    return False


@contextmanager
def _sole_draft(target: Path) -> Iterator[Path]:
    """Locks the target, and names its draft. Names are fixed, so the next write clears up after a killed one."""
    from filelock import FileLock  # slow to import, and most commands write nothing

    stem = ".cupola-" + hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()[:12]
    lock, draft = target.with_name(f"{stem}.lock"), target.with_name(f"{stem}.tmp")
    with FileLock(lock, timeout=_SECONDS_TO_WAIT):
        try:
            yield draft
        finally:
            # Whoever waits on a deleted lock starts again. Windows refuses, and filelock deletes it on release.
            for litter in (draft, lock):
                with suppress(OSError):
                    litter.unlink()


def _require_replaceable(path: Path, replace: bool | Callable[[bytes], bool]) -> None:
    in_the_way = InTheWay(path, "there is such a file already, which is left as it is", "choose another name")
    if replace is False:
        raise in_the_way
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise Unwritable(path, "it is not an ordinary file")
    if callable(replace):
        with path.open("rb") as file:
            if not replace(file.read(_MOST_BYTES_TESTED)):
                raise in_the_way
    if not (mode & 0o222 and os.access(path, os.W_OK)):  # a rename would not notice, and nor would root
        raise Unwritable(path, "it is read-only")


def _write_draft(draft: Path, data: bytes, target: Path) -> None:
    _patiently(lambda: draft.unlink(missing_ok=True))
    with draft.open("xb") as file:
        with suppress(OSError):  # there is no earlier file, this disk has no permissions, or it is another's file
            earlier = target.stat()
            draft.chmod(stat.S_IMODE(earlier.st_mode))
            if hasattr(os, "chown"):
                os.chown(draft, -1, earlier.st_gid)
                os.chown(draft, earlier.st_uid, -1)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
