"""Writes WebAssembly's binary format. Every parameter, result and global is an i64."""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from itertools import groupby

PAGE = 1 << 16
I64, F32, V128, _NO_RESULT = b"\x7e", b"\x7d", b"\x7b", b"\x40"

UNREACHABLE, RETURN, DROP, SELECT = b"\x00", b"\x0f", b"\x1a", b"\x1b"
NOT, IS_ZERO = b"\x45", b"\x50"  # of an i32, and of an i64
WRAP, WIDEN, LOW_HALF = b"\xa7", b"\xad", b"\xc4"  # i64 to i32; back, with no sign; the low half, with its sign
GROW, COPY, FILL = b"\x40\x00", b"\xfc\x0a\x00\x00", b"\xfc\x0b\x00"
TIMES_8 = b"\x41\x03\x74"  # of an i32
ADD_32, OR_32 = b"\x6a", b"\x72"
COMPARISONS = {"==": b"\x51", "!=": b"\x52", "<": b"\x53", ">": b"\x55", "<=": b"\x57", ">=": b"\x59"}
OPERATORS = {
    "+": b"\x7c", "-": b"\x7d", "*": b"\x7e", "//": b"\x7f", "%": b"\x81", "unsigned %": b"\x82",
    "&": b"\x83", "|": b"\x84", "^": b"\x85", "<<": b"\x86", ">>": b"\x87", "unsigned >>": b"\x88",
}  # fmt: skip

FLOAT_COMPARISONS = {"==": b"\x5b", "!=": b"\x5c", "<": b"\x5d", ">": b"\x5e", "<=": b"\x5f", ">=": b"\x60"}
FLOAT_OPERATORS = {
    "abs": b"\x8b", "root": b"\x91", "+": b"\x92", "-": b"\x93", "*": b"\x94", "/": b"\x95", "min": b"\x96",
    "max": b"\x97",
}  # fmt: skip
TO_FLOAT, TO_WHOLE = b"\xb4", b"\xfc\x04"
TO_BITS, FROM_BITS = b"\xbc" + WIDEN, WRAP + b"\xbe"
# Of four floats at once
LANE_OPERATORS = {
    "+": b"\xfd\xe4\x01", "-": b"\xfd\xe5\x01", "*": b"\xfd\xe6\x01", ">": b"\xfd\x44", "&": b"\xfd\x4e",
    "max of bits": b"\xfd\xb8\x01",
}  # fmt: skip
TO_LANES, ZERO_LANES = b"\xfd\x13", b"\xfd\x0c" + bytes(16)
_LOADS = {I64: b"\x29\x03", F32: b"\x2a\x02", V128: b"\xfd\x00\x04"}
_STORES = {I64: b"\x37\x03", F32: b"\x38\x02", V128: b"\xfd\x0b\x04"}


@cache
def unsigned(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + unsigned(number >> 7)


def _signed(number: int) -> bytes:
    return bytes([number & 127]) if -64 <= number < 64 else bytes([number & 127 | 128]) + _signed(number >> 7)


def constant(number: int) -> bytes:
    return b"\x42" + _signed(number - (1 << 64) if number >= 1 << 63 else number)


def constant_32(number: int) -> bytes:
    return b"\x41" + _signed(number)


def float_constant(number: float) -> bytes:
    return b"\x43" + struct.pack("<f", number)


def lane(index: int) -> bytes:
    return b"\xfd\x1f" + bytes([index])


def get(local: int) -> bytes:
    return b"\x20" + unsigned(local)


def put(local: int) -> bytes:
    return b"\x21" + unsigned(local)


def tee(local: int) -> bytes:
    return b"\x22" + unsigned(local)


def get_global(index: int) -> bytes:
    return b"\x23" + unsigned(index)


def put_global(index: int) -> bytes:
    return b"\x24" + unsigned(index)


def call(function: int) -> bytes:
    return b"\x10" + unsigned(function)


def load(offset: int = 0, held: bytes = I64) -> bytes:
    return _LOADS[held] + unsigned(offset)


def store(offset: int = 0, held: bytes = I64) -> bytes:
    return _STORES[held] + unsigned(offset)


def store_byte(offset: int = 0) -> bytes:
    return b"\x3a\x00" + unsigned(offset)


def only_if(body: bytes) -> bytes:
    """For a body with no jump in it."""
    return b"\x04" + _NO_RESULT + body + b"\x0b"


TRAP_IF = only_if(UNREACHABLE)


class Code:
    """One function's body. A label is the number of blocks around the one that it names."""

    def __init__(self, parameters: int) -> None:
        self.parameters = self.locals = parameters
        self.parts: list[bytes | Callable[[], bytes]] = []  # a function stands for what is not known yet
        self.nesting = 0
        self._held: list[bytes] = []  # by each local that is no parameter

    def __call__(self, *parts: bytes | Callable[[], bytes]) -> None:
        self.parts += parts

    def local(self, held: bytes = I64) -> int:
        self._held.append(held)
        self.locals += 1
        return self.locals - 1

    def kept(self, held: bytes = I64) -> int:
        """Moves the top of the stack into a new local."""
        self(put(local := self.local(held)))
        return local

    @contextmanager
    def _nested(self, opcode: bytes, gives: bytes) -> Iterator[int]:
        self(opcode, gives)
        self.nesting += 1
        yield self.nesting - 1
        self.nesting -= 1
        self(b"\x0b")

    def block(self, gives: bool = False) -> AbstractContextManager[int]:
        return self._nested(b"\x02", I64 if gives else _NO_RESULT)

    def loop(self) -> AbstractContextManager[int]:
        return self._nested(b"\x03", _NO_RESULT)

    def when(self, gives: str = "") -> AbstractContextManager[int]:
        """`gives` is "value", "float", "test" or nothing."""
        return self._nested(b"\x04", {"value": I64, "float": F32, "test": b"\x7f", "": _NO_RESULT}[gives])

    def otherwise(self) -> None:
        self(b"\x05")

    def jump(self, label: int) -> None:
        self(b"\x0c", unsigned(self.nesting - 1 - label))

    def jump_if(self, label: int) -> None:
        self(b"\x0d", unsigned(self.nesting - 1 - label))

    def switch(self, cases: Sequence[Callable[[], object]]) -> None:
        """Writes each case, and runs the one whose place is on the stack."""
        index = self.kept()
        with self.block() as done:
            self(b"\x02\x40" * len(cases), get(index), WRAP, b"\x0e", unsigned(len(cases) - 1))
            self(*map(unsigned, range(len(cases))))
            self.nesting += len(cases)
            for case in cases:
                self(b"\x0b")
                self.nesting -= 1
                case()
                self.jump(done)

    def encoded(self) -> bytes:
        body = b"".join([part if type(part) is bytes else part() for part in self.parts])  # type: ignore[operator]
        runs = [unsigned(len(list(run))) + held for held, run in groupby(self._held)]
        return _sized(unsigned(len(runs)) + b"".join(runs) + body + b"\x0b")


def _sized(contents: bytes) -> bytes:
    return unsigned(len(contents)) + contents


def _section(number: int, items: Sequence[bytes]) -> bytes:
    return bytes([number]) + _sized(unsigned(len(items)) + b"".join(items))


def module(
    functions: Sequence[Code],
    first_globals: Sequence[int],
    pages: tuple[int, int],
    data: Sequence[tuple[int, bytes | bytearray]],
    exports: dict[str, int],
) -> bytes:
    """It imports nothing, so its code can reach nothing but its own memory."""
    arities = sorted({each.parameters for each in functions})
    named = [_sized(name.encode()) + b"\x00" + unsigned(index) for name, index in exports.items()]
    return b"".join([
        b"\x00asm\x01\x00\x00\x00",
        _section(1, [b"\x60" + unsigned(count) + I64 * count + b"\x01" + I64 for count in arities]),
        _section(3, [unsigned(arities.index(each.parameters)) for each in functions]),
        _section(5, [b"\x01" + unsigned(pages[0]) + unsigned(pages[1])]),
        _section(6, [I64 + b"\x01" + constant(each) + b"\x0b" for each in first_globals]),
        _section(7, [_sized(b"memory") + b"\x02\x00", *named]),
        _section(10, [each.encoded() for each in functions]),
        _section(11, [b"\x00" + constant_32(at) + b"\x0b" + _sized(bytes(contents)) for at, contents in data]),
    ])  # fmt: skip
