"""Whole numbers and fractions."""

from cupola.backend.wasm.library.words import FAILED, LARGEST, LARGEST_DENOMINATOR, LOW_BITS, inlined, low, trap


@inlined
def whole(number: int) -> int:
    if low(number) != number:
        trap()
    return number


@inlined
def denominator(number: int) -> int:
    return number >> 32 if number > LARGEST else 1


def fraction(over: int, under: int) -> int:
    if under == 1:
        return whole(over)
    if under == 0:
        return FAILED
    if under < 0:
        over = -over
        under = -under
    divisor = under
    rest = -over if over < 0 else over
    while rest != 0:
        following = divisor % rest
        divisor = rest
        rest = following
    over = whole(over // divisor)  # exact, so the sign makes no difference
    under //= divisor
    if under > LARGEST_DENOMINATOR:
        trap()
    return over if under == 1 else under << 32 | over & LOW_BITS


@inlined
def add(left: int, right: int) -> int:
    if left <= LARGEST and right <= LARGEST:
        return whole(left + right)
    return add_fractions(left, right)


def add_fractions(left: int, right: int) -> int:
    over = low(left) * denominator(right) + low(right) * denominator(left)
    under = denominator(left) * denominator(right)
    if left <= LARGEST or right <= LARGEST:  # then it is in its lowest terms
        return under << 32 | whole(over) & LOW_BITS
    return fraction(over, under)


@inlined
def negate(number: int) -> int:
    return whole(-number) if number <= LARGEST else number & ~LOW_BITS | whole(-low(number)) & LOW_BITS


@inlined
def subtract(left: int, right: int) -> int:
    return add(left, negate(right))


def multiply(left: int, right: int) -> int:
    if left <= LARGEST and right <= LARGEST:
        return whole(left * right)
    return fraction(low(left) * low(right), denominator(left) * denominator(right))


def divide(left: int, right: int) -> int:
    return fraction(low(left) * denominator(right), denominator(left) * low(right))


@inlined
def floor_of(over: int, under: int) -> int:
    """`under` is above 0."""
    return over // under if over >= 0 else -((under - 1 - over) // under)


def floored(left: int, right: int) -> int:
    """`floor(left / right)`"""
    over = low(left) * denominator(right)
    under = low(right) * denominator(left)
    return FAILED if under == 0 else whole(floor_of(over, under) if under > 0 else floor_of(-over, -under))


def remainder(left: int, right: int) -> int:
    over = low(left) * denominator(right)
    under = low(right) * denominator(left)
    if under == 0:
        return FAILED
    times = floor_of(over, under) if under > 0 else floor_of(-over, -under)
    return fraction(over - times * under, denominator(left) * denominator(right))


@inlined
def difference(left: int, right: int) -> int:
    """Only its sign is right."""
    if left <= LARGEST and right <= LARGEST:
        return left - right
    return low(left) * denominator(right) - low(right) * denominator(left)


@inlined
def smaller(left: int, right: int) -> int:
    return left if difference(left, right) <= 0 else right


@inlined
def larger(left: int, right: int) -> int:
    return left if difference(left, right) >= 0 else right


def absolute(number: int) -> int:
    return negate(number) if low(number) < 0 else number


def floor(number: int) -> int:
    return floor_of(low(number), denominator(number))


def ceil(number: int) -> int:
    return -floor_of(-low(number), denominator(number))


def nearest(number: int) -> int:
    """Halves go away from zero."""
    over = low(number)
    under = denominator(number)
    return (2 * over + under) // (2 * under) if over >= 0 else -((under - 2 * over) // (2 * under))


def shift(member: int, steps: int, last: int) -> int:
    return last if steps >= last - member else 0 if steps <= -member else member + steps
