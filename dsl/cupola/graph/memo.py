"""Results, each filed under just the bits of the state that were read to get it."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    __slots__ = ("tables",)

    def __init__(self) -> None:
        self.tables: list[tuple[int, dict[int, T]]] = []

    def find(self, state: int) -> T | None:
        for mask, table in self.tables:
            if (found := table.get(state & mask)) is not None:
                return found
        return None

    def file(self, state: int, read: int, result: T, most_masks: int) -> None:
        is_crowded = len(self.tables) >= most_masks
        for mask, table in self.tables:
            if mask == read or (is_crowded and not read & ~mask):
                table[state & mask] = result
                return
        # A wider mask is still right. It keeps the search short, at the price of some sharing.
        for mask, _ in self.tables if is_crowded else ():
            read |= mask
        self.tables.append((read, {state & read: result}))
        del self.tables[most_masks:-2]

    def keep_only(self, is_kept: Callable[[T], bool]) -> None:
        tables = ((mask, {key: each for key, each in table.items() if is_kept(each)}) for mask, table in self.tables)
        self.tables = [(mask, table) for mask, table in tables if table]
