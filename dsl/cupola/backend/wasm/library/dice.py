"""Dice, which fall as those of `runtime/dice.py` do. A throw is a list: how many, their sides, and a style."""

from cupola.backend.wasm.library.lists import (
    appended,
    each_member,
    end_of,
    is_figure,
    new_list,
    replace,
    sort,
    spend,
    total,
)
from cupola.backend.wasm.library.numbers import whole
from cupola.backend.wasm.library.words import (
    EMPTY,
    LIST,
    LOW_BITS,
    inlined,
    item,
    load,
    low,
    machine,
    set_item,
    trap,
    unsigned_remainder,
    unsigned_shift,
)
from cupola.diagnostics.limits import DICE
from cupola.runtime.dice import GOLDEN_GAMMA

_DIGITS, _FIRST, _EXPLODES, _KEEPS = range(4)  # of a style


@inlined
def mixed(word: int) -> int:
    word = (word ^ unsigned_shift(word, 30)) * 0xBF58476D1CE4E5B9
    word = (word ^ unsigned_shift(word, 27)) * 0x94D049BB133111EB
    return word ^ unsigned_shift(word, 31)


@inlined
def next_word() -> int:
    machine.luck += GOLDEN_GAMMA
    return mixed(machine.luck)


@inlined
def below(limit: int) -> int:
    return unsigned_remainder(next_word(), limit)


@inlined
def face(sides: int, first: int) -> int:
    machine.sides = sides
    return given_face() if machine.given_faces else below(sides) + first


def given_face() -> int:
    machine.given_faces -= 1
    machine.next_face += 8
    return load(machine.next_face - 8)


def rollable(count: int, sides: int, style: int) -> int:
    if count * item(style, _DIGITS) > DICE or count < 0 or sides < 1 + item(style, _EXPLODES):
        trap()
    spend(count)
    throw = each_member(count, 3)
    set_item(throw, 1, sides)
    set_item(throw, 2, style)
    return throw


def numbers_rolled(throw: int) -> int:
    sides = item(throw, 1)
    style = item(throw, 2)
    numbers = new_list(item(throw, 0))
    for at in range(load(numbers)):
        number = 0
        for _ in range(item(style, _DIGITS)):
            number = 10 * number + face(sides, item(style, _FIRST))
        set_item(numbers, at, number)
    so_far = sides if item(style, _EXPLODES) else 0  # the total of each die that has shown only its top face
    while so_far:
        following = 0
        for at in range(load(numbers)):
            if item(numbers, at) == so_far:
                set_item(numbers, at, whole(so_far + face(sides, 1)))
                following = so_far + sides
        so_far = following
    keeps = item(style, _KEEPS)
    return numbers if keeps == 0 else end_of(numbers, keeps, -1) if keeps > 0 else end_of(numbers, -keeps, 1)


def roll_total(throw: int) -> int:
    return total(numbers_rolled(throw))


def roll_pool(throw: int) -> int:
    return sort(numbers_rolled(throw), -1)


def terms_of(figure: int) -> int:
    return LIST | -(figure >> 32) if is_figure(figure) else EMPTY


def dice_in(found: int) -> int:
    dice = 0
    for at in range(load(found)):
        throw = item(item(found, at), 1)
        dice += item(throw, 0) * item(item(throw, 2), _DIGITS)
    return dice


def terms(figure: int) -> int:
    spend(dice_in(terms_of(figure)))
    return terms_of(figure)


def bonus(figure: int) -> int:
    return low(figure)


def with_terms(found: int, added: int) -> int:
    if dice_in(found) > DICE:
        trap()
    spend(1 + load(found))
    return -(found & LOW_BITS) << 32 | whole(added) & LOW_BITS if load(found) else whole(added)


def term(times: int, throw: int) -> int:
    made = each_member(whole(times), 2)
    set_item(made, 1, throw)
    return made


def unrolled(throw: int) -> int:
    return with_terms(each_member(term(1, throw), 1), 0) if item(throw, 0) else 0


def with_term(found: int, times: int, throw: int) -> int:
    """`d6 + d6` is `2d6`."""
    for at in range(0 if item(item(throw, 2), _KEEPS) else load(found)):
        other = item(item(found, at), 1)
        if item(item(found, at), 0) == times and item(other, 1) == item(throw, 1) and item(other, 2) == item(throw, 2):
            return replace(found, at + 1, term(times, replace(other, 1, item(other, 0) + item(throw, 0))))
    return appended(found, term(times, throw))


def figure_plus(left: int, right: int) -> int:
    found = terms_of(left)
    more = terms_of(right)
    for at in range(load(more)):
        found = with_term(found, item(item(more, at), 0), item(item(more, at), 1))
    return with_terms(found, low(left) + low(right))


def figure_minus(left: int, right: int) -> int:
    return figure_plus(left, figure_times(right, -1))


def figure_times(left: int, right: int) -> int:
    """At most one has dice in it."""
    factor = left if is_figure(right) else right
    before = terms_of(right if is_figure(right) else left)
    found = new_list(load(before) if factor else 0)
    for at in range(load(found)):
        set_item(found, at, term(factor * item(item(before, at), 0), item(item(before, at), 1)))
    return with_terms(found, low(left) * low(right))
