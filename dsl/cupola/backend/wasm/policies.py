"""The policies that need no thought, in the intermediate form, so that a module makes its own decisions."""

from collections.abc import Iterable

from cupola.backend.wasm.caches import Caches
from cupola.backend.wasm.image import Image
from cupola.check.model import Player
from cupola.check.types import ANY, BOOL, INT
from cupola.ir import build, ops
from cupola.ir.build import compare, given, op, whole
from cupola.ir.lower.offers import SIDE, Offers, Turn


class Policies:
    """Anyone who follows no tactic plays at random."""

    counts_real_work = False  # a cached value then costs only its look-up, so the limit is not as Python's

    def __init__(self, offers: Offers) -> None:
        self.offers = offers
        self.players = list(dict.fromkeys(offers.world.players.values()))
        self._acts: dict[tuple[str, bool], ops.Function] = {}
        self.applied: list[ops.Function] = []  # for `words.apply`

    def begin(self, script: ops.Function, caches: Caches) -> ops.Function:
        """Gives what is to be played."""
        return script

    def finish(self, image: Image) -> None:
        """It may take room, now that the caches have theirs."""

    def before(self, node: ops.Node, variables: Iterable[ops.Variable]) -> ops.Block:
        """What comes before a call, a decision, a change or a roll, in a function that has these variables so far."""
        return []

    def after(self, roll: ops.Roll) -> ops.Block:
        return []

    def decided(self, node: ops.Choose | ops.Act | ops.Favourites) -> ops.Expression:
        if isinstance(node, ops.Choose):
            return self._choose(node)
        if isinstance(node, ops.Act) and node.favourite:
            return node.favourite
        kind = SIDE if node.who.type.form == "player" else node.who.type.name
        key = kind, isinstance(node, ops.Favourites)
        if key not in self._acts:
            self._acts[key] = ops.Function("act", False, None, lambda: self._act(*key))
        return ops.Call(ANY, self._acts[key], [node.who, node.must_pay])

    def _choose(self, node: ops.Choose) -> ops.Expression:
        steps: ops.Block = []
        who = build.started(ANY, node.who, steps)
        options = build.started(ANY, op(ANY, "filled", node.options), steps)
        count, taken = build.started(INT, op(INT, "count", options), steps), build.started(INT, whole(0), steps)
        is_random = build.any_of(is_played_by(who, each) for each in self.players if not each.tactic)
        deciding = [*_note_if_nobody(who), *build.when(is_random, [ops.Assign(taken, op(INT, "below", count))])]
        steps.append(ops.If(compare(count, ">", whole(1)), deciding))
        return build.after(steps, build.item(options, taken, node.type))

    def _act(self, kind: str, is_by_preference: bool) -> ops.Definition:
        who, must_pay, steps = ops.Variable(ANY), ops.Variable(BOOL), ops.Block()
        fuel, call = build.started(ANY, op(ANY, "begin_listing"), steps), build.started(ANY, build.NOTHING, steps)
        for player in self.players:
            if player.has_preferences == is_by_preference and (
                kind == SIDE or any(each.kind.name == kind for each in player.controls)
            ):
                function = self.offers.of_turn(Turn(player, kind, player.tactic, is_first=bool(player.tactic)))
                listed = ops.Call(ANY, function, [who, must_pay])
                steps.append(
                    ops.If(is_played_by(who, player), [ops.Assign(call, listed if player.tactic else _any(listed))])
                )
        steps += [
            *([] if is_by_preference else _note_if_nobody(who)),
            build.effect("end_listing", fuel),
            ops.Return(call),
        ]
        return ops.Definition([who, must_pay], steps)


def _any(listed: ops.Expression) -> ops.Expression:
    """Declining is the first option."""
    steps: ops.Block = []
    calls = build.kept(listed, steps)
    count = build.kept(op(INT, "count", calls), steps)
    drawn = ops.Conditional(INT, compare(count, ">", whole(0)), op(INT, "below", build.offset(count, 1)), whole(0))
    taken = build.kept(drawn, steps)
    call = ops.Conditional(
        ANY, compare(taken, ">", whole(0)), build.item(calls, build.offset(taken, -1)), build.NOTHING
    )
    return build.after(steps, call)


def is_played_by(who: ops.Expression, player: Player) -> ops.Expression:
    return compare(op(ANY, "player_of", who), "==", given(player.value))


def _note_if_nobody(who: ops.Expression) -> ops.Block:
    return [ops.If(build.is_none(op(ANY, "player_of", who)), [build.effect("uncontrolled", who)])]
