"""The module in which a game is learnt, and the jobs that are done in one."""

from collections.abc import Mapping, Sequence
from copy import copy

from msgspec import Struct

from cupola.backend.wasm.assembler import Assembler
from cupola.backend.wasm.instance import instantiate
from cupola.check import typed
from cupola.check.model import ENGINE_FIELDS
from cupola.check.types import INT
from cupola.game.learning import Poll
from cupola.game.setup import Game
from cupola.game.victory import verdict
from cupola.game.watches import margin
from cupola.learning.agent import plays
from cupola.learning.arena import Arena, Network, Score, Team, Way
from cupola.learning.blueprint import Blueprint, Calibration
from cupola.learning.recipe import Recipe, caution_after
from cupola.learning.seats import AgentPolicies
from cupola.runtime.dice import key_of


def scored_by(game: Game) -> list[typed.Expression]:
    """The margin, and who has won."""
    return [margin(game), verdict(game) or typed.Literal(game.scenario.span, INT, 0)]


def assembled(game: Game) -> tuple[bytes, Blueprint]:
    """It has no watches, so those change nothing that is learnt. Raises TooLarge."""
    machine, scenario = game.machine("sampled"), game.scenario
    script = machine.module.script(game.world, scenario.steps, scored_by(game), scenario.assigned, has_expects=False)
    policies = AgentPolicies(game, machine.offers, counts_real_work=True)
    binary = Assembler(policies, script, game.state, policies.groups.changing | {*ENGINE_FIELDS}).assembled(plays.run)
    return binary, policies.blueprint


class Trained(Struct):
    network: Network
    plays: int
    work: int
    failures: int  # plays that the rules, or the module, could not finish
    traps: int  # those of them that the module gave up
    is_still_finding: bool  # in its second half, it came upon things that it had never seen


class Practice(Struct):
    """Each job has a new instance, so that what it gives rests on nothing that was done before."""

    binary: bytes
    blueprint: Blueprint
    calibration: Calibration

    def arena(self, recipe: Recipe) -> Arena:
        return Arena(instantiate(self.binary), self.blueprint, self.calibration, recipe)

    def self_play(
        self,
        recipe: Recipe,
        start: Network,
        partners: Team,
        stages: tuple[float, float],
        seed: int,
        plays: int,
        budget: int,
        poll: Poll,
    ) -> Trained:
        """One network learns every side, from the first of `stages` to the last. With no weights, it is new."""
        arena, spars = self.arena(recipe), len(self.blueprint.learnt_sides) == 2
        network = start if start.weights else Network(arena.untrained(hex(seed)), start.advisers)
        trainee = arena.seat([[network]] * 2, partners=partners)[network]
        terms = {"spars": spars, "partner_count": len(partners), "first_stage": stages[0], "last_stage": stages[1]}
        arena.order(key=key_of(seed), trainee=trainee, most_plays=plays, budget=budget, **terms)
        return _trained(arena, trainee, start.advisers, recipe, poll)

    def reply(
        self, recipe: Recipe, teams: Sequence[Team], side: int, seed: int, plays: int, budget: int, poll: Poll
    ) -> Trained:
        """The first of that side's team learns on, against the other side as it stands."""
        arena, rival = self.arena(recipe), copy(teams[side][0])
        trainee = arena.seat([teams[0], [rival]] if side else [[rival], teams[1]])[rival]
        arena.order(key=key_of(seed), trainee=trainee, most_plays=plays, budget=budget)
        return _trained(arena, trainee, rival.advisers, recipe, poll)

    def match(
        self, ways: Sequence[Way], replaced: Mapping[str, int], seed: int, plays: int, budget: int, poll: Poll
    ) -> Score:
        """Matches with one seed have the same dice."""
        arena = self.arena(Recipe())
        arena.seat(ways, replaced)
        arena.order(key=key_of(seed), most_plays=plays, budget=budget)
        return arena.score(arena.run(poll))


def _trained(arena: Arena, trainee: int, advisers: tuple[int, int], recipe: Recipe, poll: Poll) -> Trained:
    orders = arena.run(poll)
    plays, failures = orders["plays"], orders["plays"] - orders["finished"] - orders["endless"]
    network = Network(arena.weights_of(trainee), advisers, caution_after(recipe))
    return Trained(network, plays, orders["work"], failures, orders["traps"], 2 * orders["last_discovery"] > plays)
