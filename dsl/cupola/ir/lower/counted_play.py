"""The functions that a back end needs to count the activity in one game's plays."""

from functools import partial

from cupola.check.model import Player
from cupola.check.types import ANY, BOOL
from cupola.ir import build, ops
from cupola.ir.build import compare, given, op
from cupola.ir.lower.activity import logged
from cupola.ir.lower.context import Context
from cupola.ir.lower.offers import SIDE, Offers, Turn
from cupola.runtime.deeds import LOST, Deed, position_field, wreck_test


def counted(offers: Offers, script: ops.Function, has_given: bool) -> ops.Function:
    """Plays `script`, and keeps its log unless the play does not end as `given` says."""

    def lower(context: Context) -> ops.Definition:
        world, body = offers.world, ops.Block([build.effect("begin_log")])
        field, test = position_field(world.rulebook), wreck_test(world.rulebook)
        losses: ops.Block = []
        if field and test and world.board and not context.effects.of_routine(test).rolls:
            vehicle, is_wreck = ops.Variable(test.parameters[0].type), _wreck_test(context)
            is_lost = ops.Call(BOOL, is_wreck, [vehicle], manner="explaining")
            everyone = ops.Source(vehicle, given(tuple(world.every["vehicle"])), [build.negated(is_lost)])
            whole = build.kept(ops.Fold(ANY, "list", vehicle, [everyone]), body)
            place = ops.Load(field.type, field, build.offset(vehicle, world.layout.offsets[field]))
            lies_there = build.all_of([is_lost, build.is_some(place)])
            losses = [ops.For(vehicle, whole, [ops.If(lies_there, [logged(Deed("place", LOST), vehicle, place)])])]
        results = build.kept(ops.Call(ANY, script, []), body)
        holds = build.item(results, build.offset(op(ANY, "count", results), -1), BOOL) if has_given else build.TRUE
        return ops.Definition([], [*body, *build.when(holds, [*losses, build.effect("keep_log")]), ops.Return(results)])

    return offers.module.function(lower, None, world=offers.world)


def _wreck_test(context: Context) -> ops.Function:
    """One that fails crosses nothing out, as on a drawing."""
    test, vehicle = wreck_test(context.program.rulebook), ops.Variable(ANY)
    assert test
    holds = op(BOOL, "is_true", ops.Attempt(BOOL, ops.Call(BOOL, context.module.routine(test), [vehicle])))
    return context.module.function(lambda _: ops.Definition([vehicle], [ops.Return(holds)]), None)


def survey(offers: Offers, kind: str) -> ops.Function:
    """Takes `who`, of that kind, and whether they must pay. Logs each action that they could take now."""
    return offers.once((survey, kind), partial(_survey, offers, kind))


def _survey(offers: Offers, kind: str, context: Context) -> ops.Definition:
    who, must_pay, body = ops.Variable(ANY), ops.Variable(BOOL), ops.Block()

    def tests(player: Player) -> ops.Block:
        steps: ops.Block = []
        for action in offers.world.rulebook.actions:
            first = offers.of_turn(Turn(player, kind, is_first=True, only=action))
            is_open = build.is_some(ops.Attempt(ANY, ops.Call(ANY, first, [who, must_pay])))
            steps.append(ops.If(is_open, [logged(Deed("open", action.name), who)]))
        return steps

    for player in dict.fromkeys(offers.world.players.values()):
        if kind == SIDE or any(each.kind.name == kind for each in player.controls):
            body.append(ops.If(compare(op(ANY, "player_of", who), "==", given(player.value)), tests(player)))
    return ops.Definition([who, must_pay], body)
