"""Logs what the players do in a play, and adds the log up once the play has been tallied.

At `machine.activity` are a few words, a row for each counter, and then the log: the addresses of rows. The host
reads all but the log, and clears it.
"""

from cupola.backend.wasm.library.words import TRIAL, load, machine, store, trap
from cupola.runtime.deeds import SURVEYED_TRIALS

PLAYS, SURVEYED, IS_KEPT, LOG, ROWS = 0, 8, 16, 24, 32
TIMES, PLAYS_WITH, SQUARES, LAST_PLAY, TIMES_IN_IT, ROW_BYTES = 0, 8, 16, 24, 32, 40
LOG_BYTES = 1 << 22


def begin_log(log: int) -> None:
    store(machine.activity + IS_KEPT, 0)
    store(machine.activity + LOG, log)
    machine.logged = log


def log_row(row: int) -> None:
    if machine.logged:
        if machine.logged >= load(machine.activity + LOG) + LOG_BYTES:
            trap()
        store(machine.logged, machine.activity + ROWS + ROW_BYTES * row)
        machine.logged += 8


def is_surveyed() -> int:
    return machine.logged != 0 and load(TRIAL) < SURVEYED_TRIALS


def keep_log() -> None:
    store(machine.activity + IS_KEPT, 1)


def add_log_up() -> None:
    if machine.logged and load(machine.activity + IS_KEPT):
        play = load(machine.activity + PLAYS) + 1
        store(machine.activity + PLAYS, play)
        store(machine.activity + SURVEYED, load(machine.activity + SURVEYED) + is_surveyed())
        entry = load(machine.activity + LOG)
        while entry < machine.logged:
            row = load(entry)
            before = load(row + TIMES_IN_IT) if load(row + LAST_PLAY) == play else 0
            store(row + TIMES, load(row + TIMES) + 1)
            store(row + PLAYS_WITH, load(row + PLAYS_WITH) + (before == 0))
            store(row + SQUARES, load(row + SQUARES) + 2 * before + 1)
            store(row + LAST_PLAY, play)
            store(row + TIMES_IN_IT, before + 1)
            entry += 8
    machine.logged = 0
