"""Moves a count that the steps keep in a local into the state, and keeps it from what need not read it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.harmless import is_harmless
from cupola.check.model import Field, Local
from cupola.check.types import BOOL, INT
from cupola.ir.shapes import free_locals


def counts_among(lets: Sequence[Local], steps: typed.Block) -> list[Local]:
    """The numbers and lists that the steps add to, and never read."""
    nodes = list(typed.walk(steps))
    assigned = [node for node in nodes if isinstance(node, typed.Assign) and isinstance(node.target, typed.LocalRead)]
    changes = [_as_addition(each) for each in assigned]
    unread: set[typed.Node] = {it.target for it in changes if it.operator != "-" or it.target.type.is_numeric}
    for written, change in zip(assigned, changes, strict=True):
        unread.update({*typed.walk(written.value)} - {*typed.walk(change.value)})
    read = {node.local for node in nodes if isinstance(node, typed.LocalRead) and node not in unread}
    read.update(free_locals(*(node for node in nodes if isinstance(node, typed.Draw))))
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
        case typed.Assign(target=typed.LocalRead(local=local), operator="=") if local.type.is_numeric:
            if rest := _sum_without(local, change.value):
                return replace(change, operator="+", value=rest)
    return change


def _sum_without(local: Local, value: typed.Expression) -> typed.Expression | None:
    """With 0 in place of the local, if that is one of the terms that are added."""
    if isinstance(value, typed.LocalRead) and value.local is local:
        return typed.Literal(value.span, value.type, 0)
    if isinstance(value, typed.Operation) and value.name in ("+", "-") and len(value.operands) == 2:
        left, right = value.operands
        if rest := _sum_without(local, left):
            return replace(value, operands=(rest, right))
        if value.name == "+" and (rest := _sum_without(local, right)):
            return replace(value, operands=(left, rest))
    return None


def with_counts_in_slots(block: typed.Block, slots: Mapping[Local, int]) -> typed.Block:
    """A count in a local would tie together all that add to it. One in the state does not."""

    def moved(statement: typed.Statement) -> typed.Block:
        match statement:
            case typed.Assign(target=typed.LocalRead() as target) if target.local in slots:
                return (replace(_as_addition(statement), target=in_its_slot(target, slots), introduces=False),)
        return (statement,)

    return _rewritten(block, moved)


def fetches(reader: object, slots: Mapping[Local, int]) -> typed.Block:
    """Statements that put the counts which something reads back in their locals."""
    reads = [typed.LocalRead(each.span, each.type, each) for each in free_locals(reader) if each in slots and each.span]
    return tuple(typed.Assign(each.span, each, "=", in_its_slot(each, slots), introduces=True) for each in reads)


def without_expects(block: typed.Block) -> typed.Block:
    return _rewritten(block, lambda each: () if isinstance(each, typed.Expect | typed.ExpectRefused) else (each,))


def with_optional_expects(block: typed.Block, switch: int, slots: Mapping[Local, int]) -> typed.Block:
    """They are passed over while the slot `switch` is true."""

    def guarded(statement: typed.Statement) -> typed.Block:
        if not isinstance(statement, typed.Expect | typed.ExpectRefused):
            return (statement,)
        span = statement.span
        is_off = typed.FieldRead(span, BOOL, typed.Literal(span, INT, switch), Field("", "", BOOL, span))
        is_on = typed.Operation(span, BOOL, "not", (is_off,))
        return (typed.If(span, ((is_on, (*fetches(statement, slots), statement)),), ()),)

    return _rewritten(block, guarded)


def without_idle_talk(block: typed.Block) -> typed.Block:
    """For where nobody hears what is said."""

    def is_idle(statement: typed.Statement) -> bool:
        if not (isinstance(statement, typed.Announce) and statement.word == "say"):
            return False
        text = statement.text
        return all(
            map(is_harmless, text.operands if isinstance(text, typed.Operation) and text.name == "text" else [text])
        )

    return _rewritten(block, lambda each: () if is_idle(each) else (each,))


def _rewritten(block: typed.Block, rewrite: Callable[[typed.Statement], typed.Block]) -> typed.Block:
    """With each statement that has no block replaced."""

    def within(statement: typed.Statement) -> typed.Block:
        match statement:
            case typed.If():
                branches = tuple((test, _rewritten(body, rewrite)) for test, body in statement.branches)
                return (replace(statement, branches=branches, otherwise=_rewritten(statement.otherwise, rewrite)),)
            case typed.For() | typed.While() | typed.Repeat() | typed.Secretly():
                return (replace(statement, body=_rewritten(statement.body, rewrite)),)
        return rewrite(statement)

    return tuple(each for statement in block for each in within(statement))


def in_its_slot(read: typed.Expression, slots: Mapping[Local, int]) -> typed.Expression:
    """As the only field of an entity that is at that slot."""
    if not (isinstance(read, typed.LocalRead) and read.local in slots):
        return read
    field = Field("", read.local.name, read.type, read.span)
    return typed.FieldRead(read.span, read.type, typed.Literal(read.span, INT, slots[read.local]), field)
