"""Exponentials and the players' own luck. Only WebAssembly's exact operations are used, so all machines agree."""

from cupola.backend.wasm.library.dice import mixed
from cupola.backend.wasm.library.numbers import denominator
from cupola.backend.wasm.library.records import bits_of, from_bits
from cupola.backend.wasm.library.words import inlined, low, unsigned_remainder, unsigned_shift
from cupola.learning.agent.memory import play
from cupola.runtime.dice import GOLDEN_GAMMA

_LOG_2 = 0.69314718
_MANTISSA_BITS, _EXPONENT_OF_1 = 23, 127


def exp(power: float) -> float:
    """Good to one part in ten thousand."""
    doublings = min(max(power / _LOG_2, -100.0), 100.0) + _EXPONENT_OF_1
    whole = int(doublings + 0.5)
    rest = (doublings - whole) * _LOG_2
    return from_bits(whole << _MANTISSA_BITS) * (1 + rest * (1 + rest * (0.5 + rest * (1 / 6 + rest / 24))))


def log(number: float) -> float:
    doublings = (bits_of(number) >> _MANTISSA_BITS) - _EXPONENT_OF_1
    mantissa = from_bits(bits_of(number) - (doublings << _MANTISSA_BITS))
    ratio = (mantissa - 1) / (mantissa + 1)
    return doublings * _LOG_2 + 2 * ratio * (1 + ratio * ratio * (1 / 3 + ratio * ratio / 5))


@inlined
def as_float(number: int) -> float:
    return low(number) / denominator(number)


@inlined
def joined(key: int, word: int) -> int:
    return mixed(key + (word + 1) * GOLDEN_GAMMA)


@inlined
def share_of(key: int) -> float:
    """From 0 up to 1."""
    return unsigned_shift(key, 40) / (1 << 24)


def random_word() -> int:
    play.luck += GOLDEN_GAMMA
    return mixed(play.luck)


def random_share() -> float:
    return share_of(random_word())


def random_below(limit: int) -> int:
    return unsigned_remainder(random_word(), limit)
