"""A Save as the text of its file. That is written after every answer, so each step and answer is encoded only once."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from cupola.play.saves import Answer, Save, Step, digest

_LATER_KEYS = ("computer", "pending", "choices", "course", "snapshots", "packs")


class Encoder:
    def __init__(self) -> None:
        self.history, self.answers = _Growing(), _Growing()

    def encode(self, save: Save) -> bytes:
        pending = save.pending and replace(save.pending, answers=[])
        contents = _in_use(msgspec.to_builtins(replace(save, history=[], pending=pending)))
        contents["history"] = self.history.holding(save.history)
        if save.pending:
            contents["pending"]["answers"] = self.answers.holding(save.pending.answers)
        text = _laid_out(contents | {"checksum": digest(_sorted(contents))})
        return f"{text}\n".encode(errors="backslashreplace")


class _Growing:
    """A list that as a rule only grows, with each item as it is laid out and as the checksum reads it."""

    def __init__(self) -> None:
        self.items: list[Step | Answer] = []
        self.laid_out: list[str] = []
        self.sorted: list[str] = []

    def holding(self, items: Sequence[Step | Answer]) -> "_Growing":
        known = len(self.items) if items[: len(self.items)] == self.items else 0
        fresh = [_in_use(msgspec.to_builtins(each)) for each in items[known:]]
        self.items, self.laid_out, self.sorted = (
            list(items),
            [*self.laid_out[:known], *(_item(each, 2) for each in fresh)],
            [*self.sorted[:known], *(json.dumps(each, sort_keys=True) for each in fresh)],
        )
        return self


def _in_use(entries: dict[str, Any]) -> dict[str, Any]:
    """A game that needs none of the later keys can still be opened by the first release."""
    return {key: value for key, value in entries.items() if value or key not in _LATER_KEYS}


def _sorted(value: Any) -> str:
    """As `json.dumps` with `sort_keys` has it, which is how a save that is read is checked."""
    if isinstance(value, _Growing):
        return f"[{', '.join(value.sorted)}]"
    if isinstance(value, dict) and any(isinstance(each, _Growing) for each in value.values()):
        return f"{{{', '.join(f'{json.dumps(key)}: {_sorted(value[key])}' for key in sorted(value))}}}"
    return json.dumps(value, sort_keys=True)


def _laid_out(value: Any, depth: int = 0) -> str:
    """JSON with a line for each field, change and answer, which is how people read and compare it."""
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 4:
        entries = (f"{indent}{_laid_out(key)}: {_laid_out(item, depth + 1)}" for key, item in value.items())
        return f"{{{','.join(entries)}{indent[:-2]}}}"
    if isinstance(value, _Growing):
        items = value.laid_out
    elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
        items = [_item(item, depth + 1) for item in value]
    else:
        return json.dumps(value, ensure_ascii=False)
    return f"[{indent}{f',{indent}'.join(items)}{indent[:-2]}]" if items else "[]"


def _item(entries: dict[str, Any], depth: int) -> str:
    return json.dumps(entries, ensure_ascii=False) if "to" in entries else _laid_out(entries, depth)
