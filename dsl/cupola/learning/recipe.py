"""How the agent learns. Amounts are in spreads of the margin, which is 1 for a game that is won or lost."""

from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

_COST_IN_ONE_PLAY, _DEAREST_ACTION = 0.4, 0.012
_CAUTION_FOR_A_COST = 160
_FEW_PLAYS = 20_000


class Recipe(Struct, frozen=True):
    first_rate: float = 0.0035  # it falls evenly to the last
    last_rate: float = 0.0002
    updates: int = 8000  # the most in one run
    first_temperature: float = 0.025  # the pull toward the prior. It falls by the same factor throughout.
    last_temperature: float = 0.0015
    secret_temperature: float = 0.06  # without it, a mix goes round and round its equilibrium
    barrier: float = 0.5  # times the temperature: a pull that does not fade with a chance, so that no option dies
    trace_decay: float = 0.87  # lambda
    value_weight: float = 3.0  # of the critic's gradient, in the rows that it shares with the policy
    action_cost: float = _DEAREST_ACTION  # of one that no hint calls for
    idle_cost: float = 0.1
    marking_time_cost: float = 0.04
    grace: float = 0.6  # the share of a run over which those costs come into force
    # The prior's logits
    pass_prior: float = 1.0
    hint_prior: float = 2.2
    reject_prior: float = -1.5
    # The shares of plays in which a tactic or another run stands in; and, of the rest, in which a player explores
    sparring_share: float = 0.18
    partner_share: float = 0.3
    bias_share: float = 0.12
    detour_share: float = 0.25
    plan_share: float = 0.08
    bias: float = 5.0  # the most, in logits
    sharpness: float = 8.0  # a finished player's chances are raised to this power


# A rival goes on from a finished player, whose skill would be lost if it began as hot.
RIVALS = Recipe(first_rate=0.002, first_temperature=0.003, grace=0.01, bias_share=0.06, detour_share=0.15)


def suited(recipe: Recipe, plays: float) -> Recipe:
    """An action has to gain more than so many plays could mistake for a gain. The more plays there are, the less it
    leans on the critic, which misjudges what is seldom tried, and on sparring, which bends play to suit the tactics."""
    cost = min(_COST_IN_ONE_PLAY / sqrt(plays), _DEAREST_ACTION)
    need = min(_FEW_PLAYS / plays, 1)
    trace_decay = 1 - need * (1 - recipe.trace_decay)
    return replace(recipe, action_cost=cost, trace_decay=trace_decay, sparring_share=need * recipe.sparring_share)


def caution_after(recipe: Recipe) -> float:
    """After few plays, a slight leaning away from a hint is mostly noise, which shows as a silly move."""
    return _CAUTION_FOR_A_COST * recipe.action_cost
