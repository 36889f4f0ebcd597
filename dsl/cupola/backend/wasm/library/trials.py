"""Plays trial after trial, and tallies how they end.

The tally is a run of entries: how many plays, how many words, and those words. A list is written as its length, with
the list's mark, and then its items. Dice as a figure are written as their bonus, marked, and then their terms.
"""

from cupola.backend.wasm.library.activity import add_log_up
from cupola.backend.wasm.library.dice import mixed, terms_of
from cupola.backend.wasm.library.lists import is_figure, is_list, labour, spend
from cupola.backend.wasm.library.words import (
    FAILED,
    FIGURE,
    KEY,
    LAST_TRIAL,
    LIST,
    LOW_BITS,
    MADE_TEXT,
    OPERATIONS,
    STATE,
    TALLIED,
    TALLY,
    TALLY_BYTES,
    TALLY_INDEX,
    TALLY_PLACES,
    TRIAL,
    copy,
    fill,
    inlined,
    item,
    load,
    machine,
    play,
    store,
    trap,
)
from cupola.runtime.dice import GOLDEN_GAMMA
from cupola.runtime.library import MOST_FOR_A_LISTING

# In operations. Progress shows only between calls, so each lasts a moment.
_WORK_OF_A_CALL = 30_000_000


def run() -> None:
    """Stops early after much work, or the tally is filling up. After a trap, TRIAL is the one given up."""
    fill(TALLY_INDEX, 0, 8 * TALLY_PLACES)
    store(TALLIED, 0)
    machine.outcomes = 0
    machine.work = 0
    while load(TRIAL) < load(LAST_TRIAL) and machine.work < _WORK_OF_A_CALL and has_room():
        begin_trial(load(KEY), load(TRIAL))
        results = play()
        if results == FAILED or machine.fuel < 0:
            trap()
        machine.work += 20 + load(OPERATIONS) - machine.fuel + (machine.state_bytes >> 6)
        machine.work += machine.free - machine.heap >> 4  # a range costs no operations to list
        tally(results)
        add_log_up()
        store(TRIAL, load(TRIAL) + 1)


@inlined
def begin_trial(key: int, trial: int) -> None:
    copy(STATE, machine.first_state, machine.state_bytes)
    machine.free = machine.heap
    machine.searches = 0
    machine.marks = machine.real_marks
    machine.fuel = load(OPERATIONS)
    machine.luck = mixed(key + trial * GOLDEN_GAMMA)


def has_room() -> bool:
    return 2 * machine.outcomes < TALLY_PLACES and 2 * load(TALLIED) < TALLY_BYTES


def write(word: int, to: int) -> int:
    """Gives where it ends."""
    if to >= TALLY + TALLY_BYTES:
        trap()
    if is_figure(word):
        store(to, FIGURE | word & LOW_BITS)
        return write(terms_of(word), to + 8)
    if not is_list(word) and word < MADE_TEXT:
        store(to, word)
        return to + 8
    store(to, (LIST if word < MADE_TEXT else MADE_TEXT) | load(word))
    to += 8
    for at in range(load(word)):
        to = write(item(word, at), to)
    return to


def tally(results: int) -> None:
    entry = TALLY + load(TALLIED)
    words = (write(results, entry + 16) - entry - 16) >> 3
    digest = 0
    for at in range(words):
        digest = (digest + item(entry, 1 + at)) * GOLDEN_GAMMA
        digest ^= digest >> 29
    store(entry + 8, words)
    while True:
        place = TALLY_INDEX + 8 * (digest & TALLY_PLACES - 1)
        known = load(place)
        if known == 0:
            store(place, entry)
            store(entry, 1)
            store(TALLIED, load(TALLIED) + 16 + 8 * words)
            machine.outcomes += 1
            return
        at = 0
        while at <= words and item(known, at) == item(entry, at):
            at += 1
        if at > words:
            store(known, load(known) + 1)
            return
        digest += 1


@inlined
def begin_listing() -> int:
    """Listing has the limit on operations to itself. Gives what is left to the play."""
    fuel = machine.fuel
    machine.fuel = load(OPERATIONS)
    return fuel


def end_listing(fuel: int) -> None:
    listed = load(OPERATIONS) - machine.fuel
    labour(listed)
    if machine.fuel < 0:
        trap()
    machine.fuel = fuel
    spend(listed if listed < MOST_FOR_A_LISTING else MOST_FOR_A_LISTING)
