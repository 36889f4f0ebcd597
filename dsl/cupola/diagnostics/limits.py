"""The limits that make a stranger's ruleset safe to check, test and run."""

FILE_BYTES = 1024 * 1024
SHEET_BYTES = 8 * 1024 * 1024
UNPACKED_BYTES = 32 * 1024 * 1024  # of the XML in a workbook
SHEET_CELLS = 500_000  # that are filled, in all of a ruleset's sheets
FILES = 200
NESTING = 100
CHAIN = 300  # operators or `elif`s in a row, which nest only once they are parsed
CALL_DEPTH = 200
DICE = 1_000
NUMBER_BITS = 4_096
ITEMS = 100_000
BOARD = 100  # columns, and rows
COPIES = 1_000
OPERATIONS = 1_000_000
DECISIONS, DECISIONS_AN_ENTITY = 5_000, 50  # in one play by learnt players, with more for each that they control
EFFORT = 1_000
STATES = 1_000_000  # past this, `best` in a single or sampled play is learnt
SECRET_COMBINATIONS = 50_000  # of one side's plans with the other's, in one block; it rises with the states
SECRET_DECISIONS = 100  # of one player's, in one block that is solved
MIX_BITS = 20_000  # in the worths that a mix is worked out from
TRIALS = 10_000  # unless another number is asked for, or learnt players are slow
TRIALS_TO_WEIGH = 2_000  # for each change, where `weigh` has to sample and is given no number
TRIALS_TO_WEIGH_LEARNT_PLAY = 1_000  # whose plays take ten times as long as a tactic's


def operations_for(vehicles: int, places: int = 0) -> int:
    """The limit on one play. In a battle, each of its vehicles has to look at every other, and at the board."""
    return min(max(OPERATIONS, 40_000 * vehicles**2) + 2_000 * places * (1 + vehicles), 100 * OPERATIONS)
