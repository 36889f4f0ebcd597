"""Where states have no end, a try is cut short. Each goes further, until next to nothing is left in doubt."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from cupola.exact.attempt import MayRunOut
from cupola.graph.budget import Budget, TooManyStates
from cupola.graph.frames import Found
from cupola.graph.horizon import Endless, Horizon
from cupola.runtime.failure import Failure

T = TypeVar("T")
Try = Callable[[Budget, Horizon], tuple[T, Fraction]]  # gives what it found, and its doubt
_FIRST_REACH, _LONG_REACH = 6, 384


def refined(attempt: Try[T], budget: Budget) -> T:
    try:
        return _with_long_enough_tails(attempt, budget, Horizon(budget, gives_up_early=True))[0]
    except Endless:
        refusal = None
    except TooManyStates as too_many:
        if not budget.is_endless:
            raise
        refusal = too_many.with_traceback(None)
    return _within_a_horizon(attempt, budget, refusal)


def _within_a_horizon(attempt: Try[T], budget: Budget, refusal: Failure | None) -> T:
    reach, earlier_doubt = _FIRST_REACH, Fraction(1)
    while True:
        before = budget.states
        found, doubt = _with_long_enough_tails(attempt, budget, Horizon(budget, reach))
        if doubt < budget.tails.most_slack:
            break
        if reach > budget.most_rolls // 4 or (reach > _LONG_REACH and doubt == earlier_doubt):
            if refusal:
                raise refusal
            return _with_long_enough_tails(attempt, budget, Horizon(budget))[0]
        reach, earlier_doubt = reach * 2, doubt
        del found
    if not doubt or refusal:
        return found
    # The states may have an end after all, a little further on.
    most = min(budget.most, max(4 * (budget.states - before), 20_000))
    brief = Budget(budget.world, budget.tuning, most, budget.progress)
    brief.most_rolls, brief.tails = max(8 * reach, 1_100), budget.tails
    try:
        found = _with_long_enough_tails(attempt, brief, Horizon(brief))[0]
    except (Endless, MayRunOut):
        pass
    except (Found, Failure) as stopped:
        failure = stopped.failure if isinstance(stopped, Found) else stopped
        if failure.code not in ("limit", "no-exact-odds", "too-many-states"):
            raise
    brief.most = budget.most
    return found


def _with_long_enough_tails(attempt: Try[T], budget: Budget, horizon: Horizon) -> tuple[T, Fraction]:
    """Follows exploding dice further and further, while that leaves less doubt."""
    found, doubt = attempt(budget, horizon)
    while budget.tails.deepen(doubt):
        del found
        found, doubt = attempt(budget, horizon)
    if doubt >= budget.tails.most_slack and not horizon.reach:
        cause = "If a player can roll it again and again, cap it, as in `min(roll d6!, 30)`, or limit the turns."
        budget.refuse("too much here depends on the very highest totals of an exploding die", cause=cause)
    return found, doubt
