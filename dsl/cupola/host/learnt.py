"""Keeps what has been learnt in the user's cache, from one command to the next."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

_MOST_BYTES = 500 * 1024 * 1024


class LearntOnDisk(MutableMapping[str, bytes]):
    """What was used least lately makes way. A disk that cannot be used keeps nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __getitem__(self, key: str) -> bytes:
        try:
            contents = (self.folder / key).read_bytes()
        except OSError:
            raise KeyError(key) from None
        with suppress(OSError):
            (self.folder / key).touch()
        return contents

    def __setitem__(self, key: str, contents: bytes) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            (draft := self.folder / f"{uuid4().hex}.part").write_bytes(contents)
            draft.replace(self.folder / key)
            room = _MOST_BYTES
            for path in sorted(self.folder.iterdir(), key=lambda each: -each.stat().st_mtime):
                if (room := room - path.stat().st_size) < 0:
                    path.unlink()

    def __delitem__(self, key: str) -> None:
        with suppress(OSError):
            (self.folder / key).unlink()

    def __iter__(self) -> Iterator[str]:
        return (each.name for each in self.folder.glob("*") if not each.suffix)

    def __len__(self) -> int:
        return sum(1 for _ in self)
