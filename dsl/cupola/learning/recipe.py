"""How the agent learns. Amounts are in spreads of the margin, which is 1 for a game that is won or lost."""

from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

_DEAREST_ACTION = 0.012


class Recipe(Struct, frozen=True):
    first_rate: float = 0.004  # it falls evenly to the last
    last_rate: float = 0.0002
    first_temperature: float = 0.035  # the pull toward the prior. It falls by the same factor throughout.
    last_temperature: float = 0.0015
    secret_temperature: float = 0.06  # without it, a mix goes round and round its equilibrium
    barrier: float = 0.3  # times the temperature: a pull that does not fade with a chance, so that no option dies
    grace: float = 0.6  # the share of a run over which costs come into force, and optimism fades
    optimism: float = 1.0
    trace_decay: float = 0.87  # lambda
    value_weight: float = 0.7  # of the critic's gradient, in the rows that it shares with the policy
    action_cost: float = 0.4  # of one that no hint calls for, times the square root of the plays in a run
    idle_cost: float = 0.1
    # The prior's logits
    pass_prior: float = 1.0
    hint_prior: float = 3.0
    reject_prior: float = -1.5
    # The shares of plays in which a tactic or another run stands in; and, of the rest, in which a player explores
    sparring_share: float = 0.18
    partner_share: float = 0.4
    bias_share: float = 0.15
    detour_share: float = 0.25
    plan_share: float = 0.08
    bias: float = 5.0  # the most, in logits
    sharpness: float = 8.0  # a finished player's chances are raised to this power
    updates: int = 4000  # the most in one run


# A rival goes on from a finished player, so it starts cooler. It explores more, for plans that no run tried.
RIVALS = Recipe(first_rate=0.003, first_temperature=0.01, bias_share=0.2, plan_share=0.12)


def suited(recipe: Recipe, plays: float) -> Recipe:
    """An action has to gain more than so many plays could mistake for a gain."""
    return replace(recipe, action_cost=min(recipe.action_cost / sqrt(plays), _DEAREST_ACTION))
