"""Expressions that can neither fail nor roll, so it makes no difference when or whether they are worked out."""

from cupola.check import typed
from cupola.check.model import Field
from cupola.check.types import Type

_FEW_ITEMS = 2
_READS = (
    typed.Literal,
    typed.LocalRead,
    typed.ConstantRead,
    typed.EntityRead,
    typed.Entities,
    typed.GameRead,
    typed.FieldRead,
)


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
        is_sure = _is_sure_change(statement.operator, target.type, statement.value)
        if target.field.span and is_sure and is_harmless(target) and is_harmless(statement.value):
            return target.field
    return None


def _is_sure_change(operator: str, held: Type, value: typed.Expression) -> bool:
    if held.form == "list":  # it starts short and grows slowly, so the limit on operations comes before that on items
        is_short = isinstance(value, typed.Operation) and value.name == "list" and len(value.operands) <= _FEW_ITEMS
        return is_short and operator != "-" and not held.item.present.is_collection
    if held.form == "set":
        return operator != "+" or held.item.form in ("enum", "kind")
    return operator == "=" or (held.is_numeric and is_small(value))
