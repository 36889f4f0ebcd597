"""Where the fields of a record lie, and how the host writes and reads them."""

import struct
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, get_type_hints

from cupola.backend.wasm.library.records import WIDTH, Record, Vector

Values = Mapping[str, Any]  # by field


def is_record(held: Any) -> bool:
    return isinstance(held, type) and issubclass(held, Record)


def size_in_a_record(held: Any) -> int:
    return 4 * WIDTH if held is Vector else 4 if held is float else 8


def size_in_an_array(held: Any) -> int:
    """A record is padded, to keep the vectors of the next aligned."""
    if not is_record(held):
        return size_in_a_record(held)
    size = sum(size_in_a_record(each) for _, each in fields_of(held).values())
    return size + -size % 16


@cache
def fields_of(record: Any) -> dict[str, tuple[int, Any]]:
    """Each with its offset and its type."""
    fields, offset = {}, 0
    for name, held in get_type_hints(record).items():
        fields[name] = offset, held
        offset += size_in_a_record(held)
    return fields


def format_of(held: Any) -> str:
    """For `struct`, of a field that is no vector."""
    return "<f" if held is float else "<q"


def packed(record: Any, each: Iterable[Values]) -> bytes:
    """An array of them. Fields that are not given are zero."""
    fields, size, contents = fields_of(record), size_in_an_array(record), bytearray()
    for values in each:
        contents += bytes(size)
        for name, value in values.items():
            offset, held = fields[name]
            number = value if held is float else (value + (1 << 63)) % (1 << 64) - (1 << 63)
            struct.pack_into(format_of(held), contents, len(contents) - size + offset, number)
    return bytes(contents)


def unpacked(record: Any, contents: bytes) -> list[dict[str, Any]]:
    """The fields of each, but for vectors."""
    fields = [(name, offset, held) for name, (offset, held) in fields_of(record).items() if held is not Vector]
    return [
        {name: struct.unpack_from(format_of(held), contents, at + to)[0] for name, to, held in fields}
        for at in range(0, len(contents), size_in_an_array(record))
    ]
