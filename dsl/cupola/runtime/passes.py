"""The speed-ups. Each can be switched off, and none changes an answer."""

from typing import Literal, get_args

Pass = Literal[
    # In lowering
    "steady-fields",  # a field that nothing changes is read from the set-up, and is tested first
    "unread-fields",  # a change that nothing will read is left out
    "early-sizes",  # the sizes of two rolls in a row are read before the first
    "idle-counts",  # a local that only counts, and is never looked at, is left out
    "streams",  # a list of rolls that is only counted or summed is tallied item by item
    "early-conditions",  # the start of a move's `when` is tried as soon as its arguments are known
    # In sampling
    "webassembly",  # plays run as WebAssembly, and only those that it cannot finish in Python
    "inlining",  # there, small functions are written into their callers
    "caching",  # there, a costly value is kept until a field that it reads changes; in Python, a search is
    # In solving
    "memory",  # legal moves are remembered by what they read
    "lazy-pools",  # a pool's faces are settled only as far as the script asks
    "summaries",  # a call is worked out once for what it reads
    "letting-go",  # states that no loop leads back to are forgotten
    "liveness",  # states that differ only in what is never read again are one
    "independence",  # parts of a game that have not met are separate distributions
    "hiding",  # a slot is not followed while all its values give the same answer
    "lasting-invariants",  # an `always` that holds for every value ever seen is not tested at each step
]
ALL_PASSES: frozenset[Pass] = frozenset(get_args(Pass))
