"""Expressions that can neither fail nor roll, so it makes no difference when or whether they are worked out."""

from cupola.check import typed
from cupola.check.model import Field

_READS = (typed.Literal, typed.LocalRead, typed.ConstantRead, typed.EntityRead, typed.GameRead, typed.FieldRead)


def is_small(node: typed.Expression) -> bool:
    """Adding this cannot take a number past the limit within one play."""
    return isinstance(node, typed.Literal) and type(node.value) is int and abs(node.value) < 1 << 32


def is_harmless(operand: typed.Expression) -> bool:
    return all(
        isinstance(node, (*_READS, typed.Comparison, typed.Logic))
        or (isinstance(node, typed.Operation) and _cannot_fail(node))
        for node in typed.walk(operand)
    )


def _cannot_fail(node: typed.Operation) -> bool:
    if node.name == "list":
        return not node.type.item.present.is_collection
    if node.name in ("+", "-"):
        return any(map(is_small, node.operands))
    return node.name in ("not", "count") or (node.name in ("min", "max") and len(node.operands) > 1)


def only_changes_a_field(statement: typed.Node) -> Field | None:
    """The field, if nothing comes of the statement but that field's new value."""
    if isinstance(statement, typed.Assign) and isinstance(target := statement.target, typed.FieldRead):
        may_fail = statement.operator != "=" and not (target.type.is_collection or is_small(statement.value))
        if target.field.span and not may_fail and is_harmless(target) and is_harmless(statement.value):
            return target.field
    return None
