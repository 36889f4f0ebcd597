"""The sizes at which one way of solving gives way to another.

None changes an exact answer. Tests set them low, so that a small game reaches every method.
"""

from msgspec import Struct


class Tuning(Struct, frozen=True):
    # What a strategy is given before the next takes over
    states_per_look: int = 5_000
    few_cells: int = 3  # with no more than these changing, there is nothing to be clever about
    for_one_call: int = 50_000  # states, times the cells that change
    for_all_fields: int = 50_000  # the same
    for_factors_of_all_fields: int = 22_000  # states
    for_restarts: int = 40_000  # states, in finding out which fields matter
    for_a_first_look: int = 2_000  # states
    worth_scouting: int = 2_000  # states lost in a restart
    scouted: int = 10_000  # steps
    before_sizing_up: int = 80_000  # states, before odds may be refused for what a few plays show
    before_giving_way_to_learning: int = 15_000  # the same, for a policy

    # Summaries
    first_look: int = 256  # runs in one call
    most_states_summed_up: int = 128
    runs_worth_letting_go: int = 20_000
    most_forks: int = 3_000  # for one hidden cell; after that it is cheaper to follow it
    most_masks: int = 16  # in one memo
    narrow_cell: int = 8  # bits
    few_rolls: int = 60  # a pool with no more lists than this is simply listed
    shallow_digits: int = 2  # less than 10^-this of an exploding die's chance is left out of the first try

    # Independent factors
    most_branches: int = 16
    large_factor: int = 50_000  # one this large takes on no more cells: its dead ones are better left to the tree
    most_joined: int = 2_000
    most_turns: int = 200  # of `while` loops, which may never end
    worth_whole_calls: int = 64

    # Linear systems
    cheap_elimination: int = 400  # products to eliminate one unknown; past that, numbers and rows grow too fast
    small_core: int = 24
    sweeps: int = 40  # round a loop with floats, for a first guess at best play

    # Plays
    words_remembered: int = 80_000_000  # of memory, roughly: some 450 MB
