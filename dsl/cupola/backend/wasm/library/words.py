"""How a value is held in 64 bits, where things lie in memory, and the machine's own instructions.

The high half of a word tells its sort:

0 or -1    a whole number of 32 bits, a bool, an enum member or an entity
2 and up   a fraction's denominator, over its numerator
-2 down    dice as a figure: the address of its terms, negated, over its bonus
LIST       the address of a length, which that many words follow
TEXT       the number of a text that is written in the rules
MADE_TEXT  the address of a list: its template's number, its values, and how many simple values they hold
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

NONE = -(1 << 63)
FAILED = NONE + 1  # what a function gives when it fails. A condition may outlive that.
NOT_KEPT = NONE + 2
LIST, TEXT, MADE_TEXT = 4 << 60, 5 << 60, 6 << 60
FIGURE = 7 << 60  # only in the tally
LOW_BITS = (1 << 32) - 1
LARGEST, LARGEST_DENOMINATOR = (1 << 31) - 1, (1 << 28) - 1

# The host writes the first four, and reads the last three.
KEY, OPERATIONS, TRIAL, LAST_TRIAL, TALLIED = 0, 8, 16, 24, 32
EMPTY = LIST | 40
TALLY_PLACES = 1 << 13
TALLY_INDEX = 64
TALLY = TALLY_INDEX + 8 * TALLY_PLACES
TALLY_BYTES = 1 << 21
RECORDS = TALLY + TALLY_BYTES  # for those that have a fixed address
STATE = RECORDS + 4096
MOST_PAGES = 1 << 13


class Globals:
    fuel: int
    work: int  # operations in this call from the host, with all those of listing
    luck: int  # the state of the dice
    sides: int  # of the last die
    given_faces: int  # how many are left of those that the dice must show first
    next_face: int  # the address of the next of those
    free: int  # where the next list goes
    end: int  # of memory
    lasting: int  # where the next list goes that outlasts its play. The heap comes after those.
    marks: int  # where assumed figures and notes are marked
    clock: int  # goes up whenever a cached value goes stale
    searches: int  # of the board, that are under way
    outcomes: int  # in the tally
    logged: int  # where the next entry goes in the log of activity; 0 while none is kept
    # These never change.
    activity: int
    heap: int
    first_state: int
    state_bytes: int  # of the part that can change
    real_marks: int
    texts: int  # the list of all that are written in the rules, in order
    text_width: int  # no simple value is shown in more characters


machine = Globals()
INLINED: set[Callable[..., Any]] = set()


def inlined(function: F) -> F:
    """It is written into each of its callers."""
    INLINED.add(function)
    return function


def instruction() -> NoReturn:
    raise NotImplementedError("this runs only as WebAssembly")


def trap() -> NoReturn:
    instruction()


def load(address: int) -> int:
    """The high half of an address is ignored, so this gives a list's length."""
    instruction()


def store(address: int, word: int) -> None:
    instruction()


def item(items: int, index: int) -> int:
    instruction()


def set_item(items: int, index: int, word: int) -> None:
    instruction()


def low(word: int) -> int:
    """The low half, with its sign."""
    instruction()


def unsigned_shift(word: int, bits: int) -> int:
    instruction()


def unsigned_remainder(word: int, divisor: int) -> int:
    instruction()


def copy(to: int, source: int, size: int) -> None:
    instruction()


def fill(to: int, byte: int, size: int) -> None:
    instruction()


def grow(pages: int) -> int:
    """How many there were before. Over MOST_PAGES if there is no room."""
    instruction()


def apply(function: int, one: int, other: int) -> int:
    """One of the functions of the rules that a policy has listed, by its place. The assembler supplies this."""
    instruction()


def play() -> int:
    """The game's steps, which give the list of its results. The assembler supplies this."""
    instruction()
