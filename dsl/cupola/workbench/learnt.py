"""Where the page keeps what the computer has taught itself."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, MutableMapping
from typing import Protocol


class Shelf(Protocol):
    """The page's side, which holds each entry as base64. An empty text stands for none."""

    def recall(self, key: str, /) -> str: ...

    def keep(self, key: str, lesson: str, /) -> object: ...

    def listed(self) -> str:
        """The keys, one on each line."""


class Lessons(MutableMapping[str, bytes]):
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def __getitem__(self, key: str) -> bytes:
        if not (found := self.shelf.recall(key)):
            raise KeyError(key)
        return b64decode(found)

    def __setitem__(self, key: str, lesson: bytes) -> None:
        self.shelf.keep(key, b64encode(lesson).decode())

    def __delitem__(self, key: str) -> None:
        self.shelf.keep(key, "")

    def __iter__(self) -> Iterator[str]:
        return iter(self.shelf.listed().splitlines())

    def __len__(self) -> int:
        return sum(1 for _ in self)
