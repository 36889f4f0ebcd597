"""Lowers what an `act` offers each player, and what a tactic takes of it."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Move, Player, Routine, Tactic
from cupola.check.offers import has_values
from cupola.check.types import ANY, BOOL, list_of
from cupola.ir import build, ops
from cupola.ir.build import all_of, any_of, compare, given, item, op
from cupola.ir.lower import expressions, hooks, moves, secrets
from cupola.ir.lower.context import Context, weight
from cupola.ir.lower.module import Module
from cupola.ruleset.schema import CARRIED_UNDER
from cupola.runtime.world import World

SIDE = ""  # the kind of a `who` that is a player


class Turn(Struct, frozen=True):
    """All that is known of an `act` before play."""

    player: Player | None
    kind: str  # of `who`
    tactic: Tactic | None = None  # without one, all the moves that the player considers
    is_first: bool = False  # only the tactic's call, or none. With a `preferring`, a list of those it likes best.
    only: Routine | None = None  # just this action. With `is_first`, it is merely asked whether that is open.


class Offers:
    """The functions that list moves in one world."""

    def __init__(self, module: Module, world: World) -> None:
        self.module = module
        self.world = world
        self._made: dict[Hashable, ops.Function] = {}

    def of_turn(self, turn: Turn) -> ops.Function:
        """Takes `who` and whether they must pay, and gives a list of calls, or the first."""
        return self.once(turn, lambda context: self._of_turn(context, turn))

    def of_action(self, pattern: moves.Pattern) -> ops.Function:
        return self.once(pattern, lambda context: moves.calls(context, pattern))

    def privately(self, player: Player | None, value: ops.Expression) -> ops.Expression:
        """Worked out on the state as the player knows it. If it fails, the state is not put back."""
        if not (player and self.has_secrets):
            return value
        module, body = self.module, ops.Block()
        if player not in self._made:  # their own changes are not to be logged
            name = module.program.fresh
            self._made[player] = ops.Function(
                name("f"), False, None, lambda: secrets.hiding(module, self.world, player)
            )
            self._made.setdefault("showing", ops.Function(name("f"), False, None, lambda: secrets.showing(module)))
        hidden = build.kept(ops.Call(ANY, self._made[player], []), body)
        result = build.started(value.type, value, body)
        return build.after([*body, ops.Evaluate(ops.Call(ANY, self._made["showing"], [hidden]))], result)

    @property
    def has_secrets(self) -> bool:
        return bool(self.module.options.secrets and self.module.options.secrets.fields)

    def once(self, key: Hashable, lower: Callable[[Context], ops.Definition]) -> ops.Function:
        if key not in self._made:
            self._made[key] = self.module.function(lower, None, world=self.world)
        return self._made[key]

    def _of_turn(self, context: Context, turn: Turn) -> ops.Definition:
        who, steps, considered = ops.Variable(ANY), ops.Block(), self._considered(turn)
        found, must_pay = build.new_buffer(steps), ops.Variable(BOOL)
        actors: dict[str, ops.Expression | None] = {}
        for move in considered:
            steps += [] if turn.only else _note_if_unlisted(move)
            if (kind := move.action.actor_kind) and kind not in actors:
                actors[kind] = self._actors(turn, who, kind, steps)
            if actors[kind] if kind else turn.kind == SIDE:
                is_sure = not context.options.notes_payments or self._pays_within(move.action)
                paying = build.FALSE if is_sure or not move.action.costs else must_pay
                if turn.is_first and move.preferring:
                    gathering = self._prefer(turn, move, actors.get(kind), paying)
                else:
                    gathering = self._gather(turn, move, actors.get(kind), paying, found)
                steps += gathering if is_sure or move.action.costs else [ops.If(build.negated(must_pay), gathering)]
        if turn.is_first:
            return ops.Definition([who, must_pay], [*steps, ops.Return(_taken(turn, None))])
        calls = build.finished(found)
        has_repeats = len({move.action for move in considered}) < len(considered)
        return ops.Definition(
            [who, must_pay], [*steps, ops.Return(op(calls.type, "distinct", calls) if has_repeats else calls)]
        )

    def _considered(self, turn: Turn) -> list[Move]:
        player, actions = turn.player, self.world.rulebook.actions
        listed = turn.tactic.moves if turn.tactic else player.may if player else None
        if listed is None:
            listed = [self.module.program.any_call_of(action) for action in actions]
        barred = {each.action for each in player.may_not if not (each.fixed or each.when)} if player else set()
        if turn.tactic and player and player.may is not None:
            barred.update(set(actions) - {each.action for each in player.may})
        return [each for each in listed if each.action not in barred and turn.only in (None, each.action)]

    def _pays_within(self, action: Routine) -> bool:
        footprint = self.module.effects.of_routine(action)
        acts = any(isinstance(each, typed.Act) for each in footprint.choices)
        return acts or any(each.costs for each in footprint.actions_called)

    def _actors(self, turn: Turn, who: ops.Variable, kind: str, steps: ops.Block) -> ops.Expression | None:
        """Those of a kind who act for `who`, in set-up order."""
        world, player = self.world, turn.player
        if turn.kind == SIDE and player:
            own = sorted(world.places[each] for each in player.controls if each.kind.name == kind)
            return given(tuple(own)) if own else None
        if kind == turn.kind:
            return build.listed([who])
        if turn.kind != "vehicle" or kind not in CARRIED_UNDER:
            return None
        field, each = world.rulebook.kinds["vehicle"].fields[CARRIED_UNDER[kind]], ops.Variable(ANY)
        set_up = {
            place: tuple(world.places[one] for one in world.at[place].carried.values() if one.kind.name == kind)
            for place in world.every["vehicle"]
        }
        aboard = ops.Load(field.type, field, build.offset(who, world.layout.offsets[field]))
        everyone = op(field.type, "union", item(given(set_up), who), aboard)
        is_own = compare(op(ANY, "player_of", each), "==", given(player.value if player else None))
        return build.kept(ops.Fold(list_of(ANY), "list", each, [ops.Source(each, everyone, [is_own])]), steps)

    def _prefer(self, turn: Turn, move: Move, actors: ops.Expression | None, must_pay: ops.Expression) -> ops.Block:
        preferring, steps, call = move.preferring, ops.Block(), ops.Variable(ANY)
        assert preferring
        permitted = build.new_buffer(steps)
        steps += self._gather(replace(turn, is_first=False), move, actors, must_pay, permitted)
        best, equals = build.started(preferring.type, build.NOTHING, steps), build.new_buffer(steps)
        score = self.once(preferring, lambda context: hooks.formula(context, move.action.parameters, preferring))
        arguments = [item(item(call, 1), at) for at in range(len(move.action.parameters))]
        weighing: ops.Block = []
        scored = self.privately(turn.player, ops.Call(best.type, score, arguments, None, 1, "memoized"))
        worth = build.kept(op(best.type, "exact", scored), weighing)
        is_better = any_of([build.is_none(best), compare(worth, ">", best)])
        weighing.append(ops.If(is_better, [ops.Assign(best, worth), ops.Assign(equals, op(ANY, "buffer"))]))
        weighing.append(ops.If(compare(worth, "==", best), [build.push(equals, call)]))
        steps.append(ops.For(call, build.finished(permitted), weighing, weight(preferring), preferring.span))
        return [*steps, ops.If(build.is_some(best), [ops.Return(build.finished(equals))])]

    def _gather(
        self, turn: Turn, move: Move, actors: ops.Expression | None, must_pay: ops.Expression, found: ops.Variable
    ) -> ops.Block:
        action, call = move.action, ops.Variable(ANY)
        is_for_each = actors is not None and 0 not in move.fixed and not action.parameters[0].among
        fixed = frozenset([*move.fixed, *([0] if is_for_each else [])])
        is_first = turn.is_first and (is_for_each or not actors)
        pattern = moves.Pattern(action, fixed, is_first=is_first, is_nameless=bool(turn.only and turn.is_first))
        is_narrowed = turn.player and (turn.player.may is not None or turn.player.may_not)
        key = move, turn.player if is_narrowed or self.has_secrets else None, turn.tactic is None, pattern
        function = self.once(key, lambda context: _of_move(context, self, turn, move, pattern))
        if actors and not is_for_each:
            keep = ops.Return(_taken(turn, call)) if turn.is_first else build.push(found, call)
            is_theirs = compare(item(item(call, 1), 0), "in", actors)
            return [
                ops.For(call, ops.Call(ANY, function, [must_pay], None, 1, "memoized"), [ops.If(is_theirs, [keep])])
            ]
        alone = actors.operands[0] if isinstance(actors, ops.Op) and actors.name == "list" else None
        actor = ops.Variable(ANY)
        listed = ops.Call(ANY, function, [alone or actor, must_pay] if actors else [must_pay], None, 1, "memoized")
        body: ops.Block = [build.push(found, listed, "extend")]
        if turn.is_first:
            body = [ops.Assign(call, listed), ops.If(build.is_some(call), [ops.Return(_taken(turn, call))])]
        return [ops.For(actor, actors, body)] if actors and not alone else body


def _taken(turn: Turn, call: ops.Expression | None) -> ops.Expression:
    if turn.tactic and turn.tactic.has_preferences:
        return build.listed([call] if call else [])
    return call or build.NOTHING


def _of_move(context: Context, offers: Offers, turn: Turn, move: Move, pattern: moves.Pattern) -> ops.Definition:
    """Takes the actor, if the pattern fixes one that the move does not; and whether they must pay."""
    parameters, player = move.action.parameters, turn.player
    arguments, must_pay = context.parameters(parameters), ops.Variable(BOOL)

    def known(value: typed.Expression) -> ops.Expression:
        return offers.privately(player, expressions.value(context, value))

    steps: ops.Block = [ops.Assign(arguments[at], op(it.type, "exact", known(it))) for at, it in move.fixed.items()]
    is_early = "early-conditions" in context.options.passes and not offers.has_secrets
    tests = moves.early_tests(context, parameters, move.when) if move.when and is_early else {}
    last = [known(move.when) if move.when else build.TRUE]
    if player and any(each.action is move.action for each in player.may_not):
        last.append(build.negated(offers.privately(player, _is_among(context, move.action, player.may_not))))
    if player and turn.tactic and player.may is not None:
        last.append(offers.privately(player, _is_among(context, move.action, player.may)))
    steps += moves.Listing(context, pattern, tests | {len(parameters): all_of(last)}, must_pay).lowered()
    return ops.Definition([*(arguments[position] for position in pattern.fixed - move.fixed.keys()), must_pay], steps)


def _is_among(context: Context, action: Routine, listed: Sequence[Move]) -> ops.Expression:
    arguments = context.parameters(action.parameters)

    def fits(move: Move) -> ops.Expression:
        same = (compare(expressions.value(context, value), "==", arguments[at]) for at, value in move.fixed.items())
        return all_of([*same, expressions.value(context, move.when) if move.when else build.TRUE])

    return any_of(fits(each) for each in listed if each.action is action)


def _note_if_unlisted(move: Move) -> ops.Block:
    for position, parameter in enumerate(move.action.parameters):
        if position not in move.fixed and not has_values(parameter):
            lacks = f"its `{parameter.name}` has neither a list of values nor a default"
            return [build.effect("note", given(f"No player takes `{move.action.name}`, since {lacks}."))]
    return []
