"""Passes that rewrite statements for solvers, where each read saved may save most of the states."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.harmless import is_harmless
from cupola.check.model import Field, Local
from cupola.check.types import BOOL, INT
from cupola.compile.shapes import free_locals


def with_early_sizes(block: typed.Block) -> typed.Block:
    """If the size of `let b = roll` is read before `let a = roll`, what follows may depend on that alone."""
    rewritten = list(block)
    for at in reversed(range(1, len(block))):
        first, second = _kept_roll(block[at - 1]), _kept_roll(rewritten[at])
        if not (first and second and all(map(is_harmless, (first[1].count, first[1].sides, second[1].count)))):
            continue
        count = second[1].count
        reads = [node for node in typed.walk(count) if isinstance(node, typed.LocalRead | typed.FieldRead)]
        if any(isinstance(node, typed.FieldRead) for node in reads) and not any(_is_same(n, first[0]) for n in reads):
            size = typed.LocalRead(count.span, count.type, Local("", None, count.type))
            rewritten[at] = replace(rewritten[at], value=replace(second[1], count=size))
            rewritten.insert(at - 1, typed.Assign(count.span, size, "=", count, introduces=True))
    return tuple(rewritten)


def _kept_roll(statement: typed.Statement) -> tuple[typed.LocalRead, typed.Dice] | None:
    match statement:
        case typed.Assign(target=typed.LocalRead() as target, value=typed.Dice() as dice, introduces=True):
            return target, dice
    return None


def counts_among(lets: Sequence[Local], steps: typed.Block) -> list[Local]:
    """Those that the steps add to, and never read."""
    nodes = list(typed.walk(steps))
    changes = [node for node in nodes if isinstance(node, typed.Assign) and isinstance(node.target, typed.LocalRead)]
    targets = {change.target for change in changes}
    read = {node.local for node in nodes if isinstance(node, typed.LocalRead) and node not in targets}
    added_to = {local for each in changes if each.operator != "=" for local in free_locals(each.target)}
    return [each for each in lets if each.type == INT and each in added_to - read]


def with_counts_in_slots(block: typed.Block, slots: Mapping[Local, int]) -> typed.Block:
    """A count in a local would tie together all that add to it. One in the state does not."""

    def rewritten(statement: typed.Statement) -> typed.Statement:
        match statement:
            case typed.Assign(target=typed.LocalRead() as target) if target.local in slots:
                return replace(statement, target=in_its_slot(target, slots), introduces=False)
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
    field = Field("", read.local.name, INT, read.span)
    return typed.FieldRead(read.span, INT, typed.Literal(read.span, INT, slots[read.local]), field)


def without_needless_reads(statement: typed.Statement) -> typed.Statement:
    """For a program in which nobody hears what is said or what changes."""
    match statement:
        case typed.Assign(operator="=", value=typed.Operation(name="+" | "-" | "union" | "minus") as value):
            # x.f = x.f + y
            target, amount = statement.target, value.operands[1]
            is_alike = value.type == target.type and (target.type.is_numeric or amount.type.item == target.type.item)
            if _is_same(target, value.operands[0]) and is_alike:
                operator = "+" if value.name in ("+", "union") else "-"
                return replace(statement, operator=operator, value=value.operands[1])
        case typed.If(branches=[(test, body)], otherwise=[]) if is_harmless(test):
            # if x.f: x.f = false
            changes = [each for each in body if not _is_idle_talk(each)]
            if len(changes) == 1 and isinstance(change := changes[0], typed.Assign):
                tests = test.operands if isinstance(test, typed.Logic) and test.operator == "and" else (test,)
                needed = tuple(each for each in tests if not _only_asks_if_done(each, change))
                always = typed.Literal(test.span, BOOL, True)
                return replace(statement, branches=((typed.Logic(test.span, BOOL, "and", needed or (always,)), body),))
    return statement


def _is_idle_talk(statement: typed.Statement) -> bool:
    if not isinstance(statement, typed.Announce) or statement.word != "say":
        return False
    return all(map(is_harmless, parts_of(statement.text)))


def parts_of(text: typed.Expression) -> tuple[typed.Expression, ...]:
    return text.operands if isinstance(text, typed.Operation) and text.name == "text" else (text,)


def _only_asks_if_done(test: typed.Expression, change: typed.Assign) -> bool:
    """Whether `change` would change nothing wherever `test` is false."""
    target, value = change.target, change.value
    match test:
        case typed.Operation(name="not", operands=[asked]):
            return _is_same(asked, target) and isinstance(value, typed.Literal) and value.value is True
        case typed.Comparison(operator="in" | "not in" as word, operands=[member, asked]):
            is_undoing = target.type.form == "set" and change.operator == ("-" if word == "in" else "+")
            listed = value.operands if isinstance(value, typed.Operation) and value.name == "list" else ()
            return (
                is_undoing
                and member.type.form != "?"
                and _is_same(asked, target)
                and len(listed) == 1
                and _is_same(listed[0], member)
            )
    return _is_same(test, target) and isinstance(value, typed.Literal) and value.value is False


def _is_same(one: typed.Expression, other: typed.Expression) -> bool:
    match one, other:
        case typed.FieldRead(), typed.FieldRead():
            members = _is_same(one.member, other.member) if one.member and other.member else one.member is other.member
            return one.field is other.field and members and _is_same(one.owner, other.owner)
        case typed.LocalRead(), typed.LocalRead():
            return one.local is other.local
        case typed.EntityRead(), typed.EntityRead():
            return one.entity is other.entity
        case typed.Literal(), typed.Literal():
            return one.value == other.value
    return isinstance(one, typed.GameRead) and isinstance(other, typed.GameRead)
