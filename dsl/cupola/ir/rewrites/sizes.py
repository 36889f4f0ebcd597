"""Reads the sizes of two rolls in a row before the first is made."""

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.harmless import is_harmless
from cupola.check.model import Local
from cupola.ir.shapes import is_same


def with_early_sizes(block: typed.Block) -> typed.Block:
    """If the size of `let b = roll` is read before `let a = roll`, what follows may depend on that alone."""
    rewritten = list(block)
    for at in reversed(range(1, len(block))):
        first, second = _kept_roll(block[at - 1]), _kept_roll(rewritten[at])
        if not (first and second and all(map(is_harmless, (first[1].count, first[1].sides, second[1].count)))):
            continue
        count = second[1].count
        reads = [node for node in typed.walk(count) if isinstance(node, typed.LocalRead | typed.FieldRead)]
        if any(isinstance(node, typed.FieldRead) for node in reads) and not any(is_same(n, first[0]) for n in reads):
            size = typed.LocalRead(count.span, count.type, Local("", None, count.type))
            rewritten[at] = replace(rewritten[at], value=replace(second[1], count=size))
            rewritten.insert(at - 1, typed.Assign(count.span, size, "=", count, introduces=True))
    return tuple(rewritten)


def _kept_roll(statement: typed.Statement) -> tuple[typed.LocalRead, typed.Dice] | None:
    match statement:
        case typed.Assign(target=typed.LocalRead() as target, value=typed.Dice() as dice, introduces=True):
            return target, dice
    return None
