"""Finds each player a policy for rollouts: the best of the rules' tactics, and whatever that lacks."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice

from cupola.check.model import Move, Player, Tactic
from cupola.graph.positions import Position
from cupola.policies.search.race import Race
from cupola.policies.search.rollouts import RolloutPolicy, Rollouts

_ROUNDS = 3
_PROOF = 3.0  # standard errors, since so many rivals are tried
_LATEST, _MOST_RIVALS = 6, 2_000


def learn(rollouts: Rollouts, first: Position, work: int) -> dict[Player, RolloutPolicy]:
    """Each round may add one or more actions. Races are run from the start of the game."""
    positions, game = rollouts.evaluator.positions, rollouts.evaluator.positions.game
    rulebook, thinkers = game.program.rulebook, [each for each in game.scenario.players if each.plays_best]
    span = game.scenario.span
    bases = [RolloutPolicy(each) for each in rulebook.tactics.values()] or [RolloutPolicy(Tactic("", span, []))]
    policies = dict.fromkeys(thinkers, bases[0])
    # A house rule's actions come last, and no tactic knows of them: so they are tried first.
    actions = [Tactic("", span, [Move(span, each, {}, None)]) for each in reversed(rulebook.actions)]

    def best_of(player: Player, rivals: list[RolloutPolicy], work: int) -> RolloutPolicy:
        """The first, unless another proves better."""
        sign = rollouts.evaluator.signs[player.value]
        race = Race([partial(score, sign, policies | {player: each}) for each in rivals], 1, _PROOF)
        return rivals[race.winner(positions, work)]

    def score(sign: int, trial: dict[Player, RolloutPolicy], number: int) -> float:
        return sign * rollouts.score(first, trial, number)

    def improve(player: Player) -> bool:
        old = policies[player]
        policy = best_of(player, [old, *_with_more(old, actions)], work)
        group = [each for each in policy.extras if each not in old.extras]
        for extra in group if len(group) > 1 else ():  # it may only have been in good company
            without = RolloutPolicy(policy.tactic, tuple(each for each in policy.extras if each is not extra))
            policy = best_of(player, [without, policy], work // 4)
        policies[player] = policy
        return policy != old

    for player in thinkers if len(bases) > 1 else ():
        policies[player] = best_of(player, bases, work)
    for _ in range(_ROUNDS):
        thinkers = [each for each in thinkers if improve(each)]
    return policies


def _with_more(policy: RolloutPolicy, actions: list[Tactic]) -> Iterator[RolloutPolicy]:
    """Some actions pay only together. So the last few are tried all at once, then each alone, then small groups."""
    new = [each for each in actions if each not in policy.extras]
    latest = (tuple(new[:count]) for count in range(1, min(len(new), _LATEST) + 1))
    groups = chain(latest, *(combinations(new, size) for size in (1, 2, 3, 4)))
    for extras in dict.fromkeys(islice(groups, _MOST_RIVALS)):
        yield RolloutPolicy(policy.tactic, (*reversed(extras), *policy.extras))
