"""Where in a designer's file a figure or a row is written, or would be."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from cupola.diagnostics import Diagnostics, Source
from cupola.editor.rewriting import Keys, Rewriter
from cupola.ruleset.composer import compose
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.ruleset.yaml_text import plain
from cupola.syntax.rows import Heading, parse_heading


class Slot(Struct):
    file: str
    keys: list[str]
    base: Any = None  # what is in force with no such entry. None if the entry is a definition, and has to stay.
    column: int | None = None  # of a cell, where the entry is a row of several
    lead: str = ""  # what stands before a field's default, as in `int = `
    kept: int = 0  # how many of the keys stay when the entry goes
    needs: str = ""  # a ruleset that the file has to extend first
    restored: Any = None  # what is written when a change is taken back, if the entry has to stay
    is_new_row: bool = False  # the last key is a heading that the designer typed


def node_at(node: Node | None, keys: Keys) -> Node | None:
    for key in keys:
        node = node.get(str(key)) if isinstance(node, Mapping) else None
    return node


def leaves(node: Node | None, above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The keys that lead to each value that is not a mapping."""
    if isinstance(node, Mapping):
        for name, inner in node:
            yield from leaves(inner, (*above, name.text))
    elif node is not None:
        yield above


def fill(slot: Slot, value: Any, file: Rewriter, root: Mapping) -> None:
    """`root` is the file as it was read. None, or the base's own value, takes the entry out again."""
    if isinstance(value, str):
        value = slot.lead + value.strip() if slot.lead else _as_typed(value.strip())
    value = slot.restored if value is None else value
    held, whole = node_at(root, slot.keys), value
    if value is not None and slot.column is not None:
        whole = list(plain(held) if held else slot.base)
        whole[slot.column] = value
    if value is None or whole == slot.base:
        return file.drop(slot.keys, slot.kept)
    if slot.column is not None and isinstance(held, Sequence):
        file.put([*slot.keys, slot.column], value)
    else:
        file.put(slot.keys, whole)
    if slot.is_new_row:
        _make_room(slot.keys, file, root)
    if slot.needs:
        set_listed("extends", slot.needs, True, file, root)


def heading_of(text: str) -> Heading | None:
    return parse_heading(Scalar.typed("", text).snippet, Diagnostics())


def _make_room(keys: list[str], file: Rewriter, root: Mapping) -> None:
    """A new row takes its rolls out of the file's other rows, as it does out of the base's."""
    *above, title = keys
    rows, new = node_at(root, above), heading_of(title)
    for name, cells in rows if new and isinstance(rows, Mapping) else ():
        old = heading_of(name.text)
        if new and old and name.text != title and old.natural is new.natural and old.keys & new.keys:
            if left := old.keys - new.keys:
                file.put([*above, f"natural {left}" if old.natural else str(left)], plain(cells))
            file.drop([*above, name.text])


def set_listed(key: str, item: str, is_listed: bool, file: Rewriter, root: Mapping) -> None:
    """In a list at the top of a file, such as `extends`."""
    items = [each.text.strip() for each in root.scalars(key)]
    if is_listed and item not in items:
        file.put([key, len(items)], item)
    elif not is_listed and item in items:
        file.drop([key, items.index(item)])


def _as_typed(text: str) -> Any:
    """A list or a map is written as YAML's own. Raises CupolaError if its brackets do not match."""
    if not text.startswith(("[", "{")) or " for " in text:
        return text
    found = Diagnostics()
    node = compose(Source("", text), found)
    found.raise_errors()
    return plain(node) if node else text
