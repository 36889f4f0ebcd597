"""Lowers the counting of what players do in a sampled play. None of it changes the play, or costs it operations.

A play keeps a log. `log_deed` adds what was done, by whose side, and where. `survey` is a decision at which, in the
first plays of a sample, every action that is open is logged.
"""

from collections.abc import Sequence

from cupola.check.model import Field, Routine
from cupola.check.types import ANY, VOID
from cupola.ir import build, ops
from cupola.ir.build import given
from cupola.ir.lower.context import Context
from cupola.runtime.deeds import DROVE, Deed, layer_marked_by, position_field


def logged(deed: Deed, who: ops.Expression, place: ops.Expression = build.NOTHING) -> ops.Statement:
    return build.effect("log_deed", given(deed), who, place)


def before_deciding(context: Context, who: ops.Expression, must_pay: ops.Expression) -> ops.Block:
    if not context.options.counts_activity:
        return []
    kind = "" if who.type.form == "player" else who.type.name
    return [build.effect("survey", build.STATE, given(kind), who, must_pay)]


def on_taking(context: Context, who: ops.Expression, call: ops.Expression) -> ops.Block:
    if not context.options.counts_activity:
        return []
    return [ops.Evaluate(build.op(VOID, "log_action", build.item(call, 0), who))]


def on_call(context: Context, routine: Routine, arguments: Sequence[ops.Expression]) -> ops.Block:
    layer = layer_marked_by(routine) if context.options.counts_activity else None
    return [logged(Deed("place", layer), *arguments)] if layer else []


def on_store(
    context: Context, field: Field, owner: ops.Expression, slot: ops.Expression, value: ops.Expression, body: ops.Block
) -> ops.Expression:
    """Adds to `body`, and gives the value to store."""
    if not context.options.counts_activity or field is not position_field(context.program.rulebook):
        return value
    place = build.kept(value, body)
    has_moved = build.all_of([build.is_some(place), build.compare(place, "!=", ops.Load(ANY, field, slot))])
    body.append(ops.If(has_moved, [logged(Deed("place", DROVE), owner, place)]))
    return place
