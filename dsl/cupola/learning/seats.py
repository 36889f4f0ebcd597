"""Seats the agent in a game's module: it decides for everybody who follows no tactic."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cupola.backend.wasm.caches import Caches
from cupola.backend.wasm.image import Image
from cupola.backend.wasm.policies import Policies, is_played_by
from cupola.check.grid import PLACE
from cupola.check.model import SECRECY, Player, Routine
from cupola.check.types import ANY, INT, Type
from cupola.diagnostics import limits
from cupola.game.setup import Game
from cupola.game.watches import side_of
from cupola.ir import build, ops
from cupola.ir.analysis import Summaries
from cupola.ir.build import compare, given, op
from cupola.ir.lower import secrets
from cupola.ir.lower.offers import SIDE, Offers, Turn
from cupola.learning.agent import decisions, inputs, luck, plays
from cupola.learning.agent.memory import AT_RANDOM, FIELD_BITS, FIRST_OPTION, LEARNT, MOST_TACTICS, NOTE_BITS
from cupola.learning.blueprint import Blueprint, EntityPlan, FeaturePlan, MovePlan, SeatPlan, Subject, TurnPlan
from cupola.learning.features import Candidate, Features
from cupola.learning.groups import Groups
from cupola.learning.roles import MOST_ROLES, Roles
from cupola.learning.tables import room_for
from cupola.ruleset.schema import CARRIED_UNDER
from cupola.runtime.decisions import Asking


def _agents(function: Callable[..., Any], *arguments: ops.Expression) -> ops.Expression:
    return op(ANY, "library", given(function), *arguments)


class AgentPolicies(Policies):
    blueprint: Blueprint

    def __init__(self, game: Game, offers: Offers, counts_real_work: bool = False) -> None:
        super().__init__(offers)
        self.game, self.world, self.counts_real_work = game, game.world, counts_real_work
        self.seated = [each for each in self.players if not each.tactic]
        self.players = [each for each in self.players if each.tactic]
        self.tactics = list(self.world.rulebook.tactics.values())[-MOST_TACTICS:]
        self.groups = Groups(game)
        self.roles = Roles(self.world.at[each].kind.name for each in self.groups.carrier)
        self.summaries = Summaries()
        self.sites: dict[Asking, ops.Choose | ops.Act] = {}
        self.rolls: dict[ops.Roll, int] = {}
        self.noted: dict[ops.Variable, int] = {}
        self.locals: dict[str, tuple[int, Type]] = {}

    # What the rules call

    def begin(self, script: ops.Function, caches: Caches) -> ops.Function:
        self._find_decisions(script)
        self.blueprint = self._blueprint(caches)
        body = [ops.Evaluate(_agents(plays.begin_play)), ops.Return(ops.Call(ANY, script, []))]
        return ops.Function("play", False, None, lambda: ops.Definition([], body))

    def finish(self, image: Image) -> None:
        self.blueprint.arena = image.reserve(room_for(self.blueprint))

    def before(self, node: ops.Node, variables: Iterable[ops.Variable]) -> ops.Block:
        """A local may hold somebody's secret, so in a `secretly` block they stay as they were when it began."""
        if isinstance(node, ops.Roll):
            return [ops.Evaluate(_agents(luck.before_a_roll))]
        if isinstance(node, ops.Call) and not self.summaries[node.function].decides:
            return []
        if isinstance(node, ops.Store) and node.field is not SECRECY:
            return []
        own = (each for each in list(variables) if each in self.noted)
        noting: ops.Block = [ops.Evaluate(_agents(_noting(each), given(self.noted[each]), each)) for each in own]
        return [ops.If(build.negated(secrets.is_open(self.offers.module)), noting)] if noting else []

    def after(self, roll: ops.Roll) -> ops.Block:
        site = self.rolls.setdefault(roll, len(self.rolls))
        return [ops.Evaluate(_agents(luck.after_a_roll, given(site)))]

    def decided(self, node: ops.Choose | ops.Act | ops.Favourites) -> ops.Expression:
        taken = super().decided(node)
        if isinstance(node, ops.Choose) or (isinstance(node, ops.Act) and not node.favourite):
            for player in self.seated:
                taken = ops.Conditional(node.type, is_played_by(node.who, player), self._asking(node, player), taken)
        return taken

    def _asking(self, node: ops.Choose | ops.Act, player: Player) -> ops.Expression:
        module, site, steps = self.offers.module, given(list(self.sites).index(node.asking)), ops.Block()
        secrecy = given(0)
        if module.options.secrets:
            so_far = build.offset(op(INT, "count", secrets.chosen(module, player)), 1)
            secrecy = ops.Conditional(INT, secrets.is_open(module), so_far, secrecy)
        if isinstance(node, ops.Act):
            must_pay = build.kept(node.must_pay, steps)
            return build.after(
                steps,
                self.offers.privately(
                    player, _agents(decisions.act, site, node.who, must_pay, secrecy, given(node.asking.repeats))
                ),
            )
        items = build.started(ANY, op(ANY, "filled", node.options), steps)
        place = self.offers.privately(player, _agents(decisions.choose, site, node.who, items, secrecy))
        has_a_choice = compare(op(INT, "count", items), ">", given(1))
        return build.after(steps, build.item(items, ops.Conditional(INT, has_a_choice, place, given(0)), node.type))

    def _find_decisions(self, script: ops.Function) -> None:
        """And the locals that may bear on one. Within an action, those are only the ones beside the decision."""
        in_the_steps = self._deciding([script])
        in_actions = self._deciding(map(self.offers.module.taken, self.world.rulebook.actions))
        for function, nodes in (in_the_steps | in_actions).items():
            sites = {each.asking: each for each in nodes if isinstance(each, ops.Choose | ops.Act)}
            self.sites |= sites
            for variable, name, type in _locals_of(function, nodes) if sites or function not in in_actions else ():
                self.noted[variable] = MOST_ROLES + len(self.locals)
                self.locals[f"{name} {len(self.locals)}"] = self.noted[variable], type

    def _deciding(self, roots: Iterable[ops.Function]) -> dict[ops.Function, list[ops.Node]]:
        """The functions that may come to a decision, from these on, each with its nodes."""
        found: dict[ops.Function, list[ops.Node]] = {}
        for function in (waiting := list(roots)):
            if function not in found and self.summaries[function].decides:
                found[function] = list(ops.walk(function.definition.body))[::-1]
                waiting += (each.function for each in found[function] if isinstance(each, ops.Call))
        return found

    # What the agent is told

    def _applied(self, function: ops.Function) -> int:
        self.applied.append(function)
        return len(self.applied) - 1

    def _blueprint(self, caches: Caches) -> Blueprint:
        world, sites = self.world, self.sites.values()
        kinds = dict.fromkeys(_kind_of(each.who) for each in sites if isinstance(each, ops.Act))
        asked = dict.fromkeys(self._asked(who) for who, each in world.players.items() if each in self.seated)
        turns = {(player, kind): self._turn(player, kind) for player, kind in asked if kind in kinds}
        chooses = [self._choice(at, each) if isinstance(each, ops.Choose) else None for at, each in enumerate(sites)]
        deciders = {_kind_of(each.who) for each in sites}
        entities = {who: self._entity(who, list(turns), deciders) for who in (*world.players, *world.at)}
        features = Features(self.groups, self.offers.module)
        candidates = {
            (bool(each.subjects), each.reading.name): each
            for each in (
                *features.of_the_state(),
                *features.of_what_is_noted(self.locals, len(sites)),
                *features.of_roles(self.roles),
            )
        }
        fields = [each for each in world.layout.offsets if each in self.groups.changing]
        bits = {field: 1 << at % FIELD_BITS for at, field in enumerate(fields)}
        return Blueprint(
            features=[self._feature(each, features.subject, bits) for each in candidates.values()],
            entities=entities,
            turns=list(turns.values()),
            chooses=chooses,
            actions={each.name: len(each.parameters) for each in world.rulebook.actions},
            seats=[SeatPlan(each.name, self.groups.side.get(each.value, 0), self._way(each)) for each in self.seated],
            sides=self.groups.sides,
            tactics=[each.name for each in self.tactics],
            epochs=[caches.epoch_of(frozenset([each])) for each in fields],
            noted_count=MOST_ROLES + len(self.locals),
            has_secrets=bool(self.offers.module.options.secrets),
            operations=world.operations,
            most_decisions=limits.DECISIONS + limits.DECISIONS_AN_ENTITY * sum(who > 0 for who in world.players),
        )

    def _way(self, player: Player) -> int:
        return AT_RANDOM if player.plays_at_random else LEARNT if side_of(player, self.game) else FIRST_OPTION

    def _asked(self, who: int) -> tuple[Player, str]:
        return self.world.players[who], SIDE if who < 0 else self.world.at[who].kind.name

    def _entity(self, who: int, turns: list[tuple[Player | None, str]], deciders: set[str]) -> EntityPlan:
        player, kind = self._asked(who) if who in self.world.players else (None, "")
        return EntityPlan(
            group=self.groups.group.get(who, 0),
            role=self.roles.of_actor(kind),
            carrier=self.groups.carrier.get(who, 0),
            filled=self.roles.filled([kind]) if kind in deciders else 0,
            seat=self.seated.index(player) if player in self.seated else None,
            turn=turns.index((player, kind)) if (player, kind) in turns else None,
        )

    def _turn(self, player: Player, kind: str) -> TurnPlan:
        def listing(**how: Any) -> int:
            return self._applied(self.offers.of_turn(Turn(player, kind, **how)))

        def move(number: int, action: Routine) -> MovePlan:
            roles = self.roles.of_call(action)
            filled, known = self.roles.filled([kind, action.actor_kind], roles), self.roles.filled([kind])
            gates = _gates(each.type for each in action.parameters) & ~(action.actor_kind == kind)
            first_call, calls = listing(only=action, is_first=True), listing(only=action)
            return MovePlan(number, roles, filled, known, gates, bool(action.actor_kind), first_call, calls)

        actors = {each.kind.name for each in player.controls} | {""} if kind == SIDE else {kind}
        actors.update(CARRIED_UNDER if kind == "vehicle" else ())
        moves = [move(*each) for each in enumerate(self.world.rulebook.actions) if each[1].actor_kind in actors]
        return TurnPlan(listing(), moves, [listing(tactic=each, is_first=True) for each in self.tactics])

    def _choice(self, site: int, node: ops.Choose) -> MovePlan:
        roles, actors = self.roles.of_arguments([node.type]), [_kind_of(node.who)]
        return MovePlan(site, roles, self.roles.filled(actors, roles), self.roles.filled(actors), _gates([node.type]))

    def _feature(self, candidate: Candidate, subject: ops.Variable, bits: dict[Any, int]) -> FeaturePlan:
        reading, groups = candidate.reading, self.groups
        body: ops.Block = [ops.Return(ops.Attempt(ANY, reading.expression))]
        function = ops.Function(reading.name, False, None, lambda: ops.Definition([subject], body))
        is_by_side = reading.type == PLACE

        def likeness(entity: int) -> int:
            return 2 * groups.class_of[entity] + is_by_side * groups.side.get(entity, 0)

        return FeaturePlan(
            name=f"{'state' if candidate.subjects else 'option'}: {reading.name}",
            function=self._applied(function),
            rank=int(candidate.rank),
            categories=reading.categories,
            reads=sum({bits.get(each, 0) for each in reading.reads})
            | (0 if candidate.note is None else 1 << FIELD_BITS + candidate.note % NOTE_BITS),
            needs=reading.needs,
            subjects=[Subject(each, groups.group[each], likeness(each)) for each in candidate.subjects],
            is_by_side=is_by_side,
            is_substance=candidate.is_substance,
        )


def _kind_of(who: ops.Expression) -> str:
    return SIDE if who.type.present.form == "player" else who.type.present.name


def _gates(types: Iterable[Type]) -> int:
    return sum(1 << at for at, each in enumerate(types) if each.present.form == "kind")


def _noting(variable: ops.Variable) -> Callable[[int, int], None]:
    return inputs.note_list if variable.type.present.is_collection else inputs.note


def _locals_of(function: ops.Function, nodes: list[ops.Node]) -> Iterator[tuple[ops.Variable, str, Type]]:
    """Those that the designer named, and the count of each `repeat`."""
    assigned = (each.variable for each in nodes if isinstance(each, ops.Assign | ops.For))
    for variable in dict.fromkeys([*function.definition.parameters, *assigned]):
        if variable.name:
            yield variable, variable.name, variable.type
    for loop in (each for each in nodes if isinstance(each, ops.For)):
        if isinstance(loop.items, ops.Op) and loop.items.name == "turns":
            yield loop.variable, "repeat", INT
