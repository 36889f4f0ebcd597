"""Moves a count that the steps keep in a local into the state."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Field, Local
from cupola.check.types import INT
from cupola.ir.shapes import free_locals


def counts_among(lets: Sequence[Local], steps: typed.Block) -> list[Local]:
    """The numbers and lists that the steps add to, and never read."""
    nodes = list(typed.walk(steps))
    assigned = [node for node in nodes if isinstance(node, typed.Assign) and isinstance(node.target, typed.LocalRead)]
    changes = [_as_addition(each) for each in assigned]
    unread: set[typed.Node] = {it.target for it in changes if it.operator != "-" or it.target.type.is_numeric}
    sums = (each.value for each in assigned if _as_addition(each) is not each)
    unread.update(each.operands[0] for each in sums if isinstance(each, typed.Operation))
    read = {node.local for node in nodes if isinstance(node, typed.LocalRead) and node not in unread}
    added_to = {local for each in changes if each.operator != "=" for local in free_locals(each.target)}
    return [each for each in lets if (each.type.is_numeric or each.type.form == "list") and each in added_to - read]


def _as_addition(change: typed.Assign) -> typed.Assign:
    """`n = n + 1` is `n += 1`."""
    match change:
        case typed.Assign(
            target=typed.LocalRead(local=local),
            operator="=",
            value=typed.Operation(name="+" | "-" as operator, operands=[typed.LocalRead(local=read), amount]),
        ) if read is local:
            return replace(change, operator=operator, value=amount)
    return change


def with_counts_in_slots(block: typed.Block, slots: Mapping[Local, int]) -> typed.Block:
    """A count in a local would tie together all that add to it. One in the state does not."""

    def rewritten(statement: typed.Statement) -> typed.Statement:
        match statement:
            case typed.Assign(target=typed.LocalRead() as target) if target.local in slots:
                return replace(_as_addition(statement), target=in_its_slot(target, slots), introduces=False)
            case typed.If():
                branches = tuple((test, with_counts_in_slots(body, slots)) for test, body in statement.branches)
                return replace(statement, branches=branches, otherwise=with_counts_in_slots(statement.otherwise, slots))
            case typed.For() | typed.While() | typed.Repeat():
                return replace(statement, body=with_counts_in_slots(statement.body, slots))
        return statement

    return tuple(map(rewritten, block))


def in_its_slot(read: typed.Expression, slots: Mapping[Local, int]) -> typed.Expression:
    """As the only field of an entity that is at that slot."""
    if not (isinstance(read, typed.LocalRead) and read.local in slots):
        return read
    field = Field("", read.local.name, read.type, read.span)
    return typed.FieldRead(read.span, read.type, typed.Literal(read.span, INT, slots[read.local]), field)
