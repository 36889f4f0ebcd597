"""How far a line of play is followed, where rolls can make new states without end."""

from cupola.graph.budget import Budget
from cupola.runtime.requests import Site

_SUSPICIOUS = 48  # rolls in a row in a loop that keeps a count, or calls within calls
_LONGER_IF_COUNTED = 10  # outside a `while`, a long run of rolls is sure to end


class Endless(Exception):
    """The states may have no end, so a horizon is worth trying."""


class Horizon:
    """With no `reach`, every line is followed to its end. With one, a line in a loop is cut after so many rolls."""

    def __init__(self, budget: Budget, reach: int = 0, gives_up_early: bool = False) -> None:
        self.budget = budget
        self.reach = reach
        self.gives_up_early = gives_up_early
        self.near = reach or _SUSPICIOUS  # a shorter line need not be asked about

    def cuts(self, site: Site, rolls: int, is_recursion: bool = False) -> bool:
        may_recur = site.may_recur or is_recursion
        if self.reach and may_recur:
            return True
        if self.gives_up_early and (site.may_grow or is_recursion):
            raise Endless
        if rolls > self.budget.most_rolls * (1 if may_recur else _LONGER_IF_COUNTED):
            self.budget.refuse_the_endless(site.span)
        return False

    def cuts_calls(self, depth: int) -> bool:
        if self.gives_up_early:
            raise Endless
        return bool(self.reach)
