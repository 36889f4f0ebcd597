"""Lowers the reading and changing of fields, some of which take several slots."""

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.conversions import present
from cupola.check.harmless import is_small
from cupola.check.model import Field, Local
from cupola.check.types import ANY, BOOL, DICE, TEXT, Type
from cupola.diagnostics import Span
from cupola.ir import build, ops
from cupola.ir.build import given, kept, offset, op
from cupola.ir.lower import activity, expressions, lists, statements
from cupola.ir.lower.context import Context
from cupola.ir.shapes import is_same
from cupola.ruleset.schema import CARRIED_UNDER


def slot_of(context: Context, field: Field, place: ops.Expression) -> ops.Expression:
    return offset(place, context.layout.offsets.get(field, 0))


def slot_to_read(context: Context, field: Field, place: ops.Expression) -> ops.Expression:
    slot = slot_of(context, field, place)
    if field in context.options.doubtful:
        return op(ANY, "note_assumed_slot", given(context.probe("assumed")), build.depth(), slot)
    return slot


def load(context: Context, type: Type, field: Field, slot: ops.Expression) -> ops.Expression:
    return ops.Load(type, field, slot, field in context.options.frozen)


def read(context: Context, node: typed.FieldRead, slot: ops.Expression) -> ops.Expression:
    field, layout = node.field, context.layout
    if field not in layout.flags and (field not in layout.maps or node.member):
        return load(context, node.type, field, slot)
    body: ops.Block = []
    member, first = ops.Variable(ANY), kept(slot, body)
    members, figure = (
        given(tuple(range(layout.width(field)))),
        load(context, node.type.item, field, offset(first, member)),
    )
    if field in layout.flags:
        return build.after(body, ops.Fold(node.type, "list", member, [ops.Source(member, members, [figure])]))
    return lists.bounded(
        build.after(body, ops.Fold(node.type, "list", figure, [ops.Source(member, members, [])])), node
    )


def assign(context: Context, node: typed.Assign, target: typed.FieldRead) -> ops.Block:
    field, body, node = target.field, ops.Block(), _as_addition(context, node, target)
    owner = kept(expressions.value(context, target.owner), body)
    member = kept(expressions.value(context, target.member), body) if target.member else None
    place = offset(owner, member) if member else owner
    slot, is_blind = slot_of(context, field, place), node.operator != "=" and _is_blind(context, node, target)
    if node.operator == "=" or is_blind:
        change = expressions.value(context, node.value)
    else:
        old = Local("", None, target.type)
        body.append(ops.Assign(context.variable(old), read(context, target, slot_to_read(context, field, place))))
        change = expressions.value(context, new_value(node, typed.LocalRead(target.span, target.type, old)))
    if probe := context.probe("change", field, node.span):
        change, before = kept(change, body), kept(read(context, target, slot), body)
    if is_blind:
        body += _change_in_place(context, node, field, slot, change)
    elif field.span is None:
        body += _move(context, field, owner, build.started(field.type, change, body), node.span)
    elif field in context.layout.flags:
        members = kept(change, body)
        body += _set_flags(field, slot, given(tuple(range(context.layout.flags[field]))), build.FALSE)
        body += _set_flags(field, slot, members, build.TRUE)
    elif field in context.layout.maps and not target.member:
        figures, at = kept(change, body), ops.Variable(ANY)
        store = ops.Store(field, offset(slot, at), build.item(figures, at))
        body.append(ops.For(at, given(tuple(range(context.layout.maps[field]))), [store]))
    else:
        change = activity.on_store(context, field, owner, slot, change, body)
        body.append(ops.Store(field, slot, change))
    if probe:
        body += context.emit(probe, owner, before, read(context, target, slot), member or build.NOTHING)
    return body


def _as_addition(context: Context, node: typed.Assign, target: typed.FieldRead) -> typed.Assign:
    """`x.f = x.f + n` is `x.f += n`, so a count that is written either way is no read."""
    match node.value:
        case typed.Operation(name="+" | "-" as operator, operands=(old, amount)) if node.operator == "=":
            if is_same(target, old) and target.field not in context.options.doubtful:
                return replace(node, operator=operator, value=amount)
    return node


def _is_blind(context: Context, node: typed.Assign, target: typed.FieldRead) -> bool:
    """Whether `+=` or `-=` can be done without reading the field, so that a call's result holds for any value."""
    is_additive = target.type.is_numeric or target.field in context.layout.flags
    return is_additive and target.field not in context.effects.of(node.value).writes


def _change_in_place(
    context: Context, node: typed.Assign, field: Field, slot: ops.Expression, change: ops.Expression
) -> ops.Block:
    if field in context.layout.flags:
        return _set_flags(field, slot, change, ops.Constant(BOOL, node.operator == "+"))
    amount = change if node.operator == "+" else op(change.type, "negate", change)
    return [ops.Add(field, slot, amount, None if is_small(node.value) else node.span)]


def _set_flags(field: Field, slot: ops.Expression, members: ops.Expression, to: ops.Expression) -> ops.Block:
    if isinstance(members, ops.Op) and members.name == "list" and len(members.operands) == 1:
        return [ops.Store(field, offset(slot, members.operands[0]), to)]
    member = ops.Variable(ANY)
    return [ops.For(member, members, [ops.Store(field, offset(slot, member), to)])]


def _move(context: Context, field: Field, entity: ops.Expression, to: ops.Expression, span: Span) -> ops.Block:
    """Sets an entity's `vehicle`, and the list of each vehicle."""
    group, body = context.program.rulebook.kinds["vehicle"].fields[CARRIED_UNDER[field.kind]], ops.Block()
    old = kept(ops.Load(field.type, field, slot_of(context, field, entity)), body)
    for vehicle, how, what in (old, "less_one", entity), (to, "union", build.listed([entity])):
        slot = slot_of(context, group, vehicle)
        changed = op(group.type, how, ops.Load(group.type, group, slot), what, span=span)
        body.append(ops.If(build.is_some(vehicle), [ops.Store(group, slot, changed)]))
    return [*body, ops.Store(field, slot_of(context, field, entity), to)]


def assign_item(context: Context, node: typed.AssignItem) -> ops.Block:
    """In reading order: whose list, which place, the new item. Only then is the list read, and changed."""
    target, span, body = node.target, node.item_span, ops.Block()

    def as_local(value: typed.Expression) -> typed.LocalRead:
        local = Local("", None, value.type)
        body.append(ops.Assign(context.variable(local), expressions.value(context, value)))
        return typed.LocalRead(value.span, value.type, local)

    if isinstance(target, typed.FieldRead):
        target = replace(target, owner=as_local(target.owner), member=target.member and as_local(target.member))
    items, position = present(target), as_local(node.position)
    if node.old:
        old = typed.Operation(span, node.old.type, "index", (items, position))
        body.append(ops.Assign(context.variable(node.old), expressions.value(context, old)))
    changed = typed.Operation(span, items.type, "replace", (items, position, as_local(node.value)))
    return body + statements.statement(context, typed.Assign(node.span, target, "=", changed))


def new_value(node: typed.Assign, old: typed.Expression) -> typed.Expression:
    """`x += y` as the expression `x + y`."""
    if node.operator == "=":
        return node.value
    type, name = old.type.present, node.operator
    if old.type.form == "?":
        old = typed.Operation(old.span, type, "present", (old,))
    if type == DICE:
        name = f"dice {name}"
    if type.is_collection:
        name = "minus" if name == "-" else "union" if type.form == "set" else "join"
    return typed.Operation(node.span, type, "text" if type == TEXT else name, (old, node.value))
