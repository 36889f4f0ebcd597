"""A row that nothing reaches, and a modifier that could take a key off its table."""

from collections.abc import Iterator
from math import inf

from cupola.check import typed
from cupola.check.model import Hook, Routine, Table
from cupola.diagnostics import Diagnostic
from cupola.ir.program import Program
from cupola.load.loader import Rules
from cupola.load.table_keys import counted_from_zero, key_formula, possible_keys, uncovered
from cupola.runtime.failure import Failure
from cupola.syntax.rows import Keys

_NOTHING = Keys(((0, 0),))
_ANY_NUMBER = Keys(((-inf, inf),))
_MOST_RUNS = 10_000


def find(rules: Rules) -> Iterator[Diagnostic]:
    for routine in rules.rulebook.routines.values():
        table = routine.table
        natural = possible_keys(key_formula(table), rules.program) if table else None
        if table is None or natural is None:
            continue
        ordinary = natural - Keys.union(row.keys for row in table.rows if row.heading.natural)
        modifiers = table.key.hooked("modify")
        reached = _modified(ordinary, modifiers, rules.program)
        headings = [row.heading for row in table.rows if not row.heading.natural]
        if missing := uncovered(reached, headings):
            blamed = next(
                hook
                for at, hook in enumerate(modifiers, 1)
                if at == len(modifiers) or uncovered(_modified(ordinary, modifiers[:at], rules.program), headings)
            )
            summary = f"with this modifier the key of `{routine.name}` could be {missing}, which has no row"
            fix = "make the end rows open, like `<=1` and `6+`"
            if routine.rule and blamed.rule.set_by is not routine.rule.set_by:
                rows = f"{{rows: {{{_open_end(missing, natural)}: ...}}}}"
                fix = f"give it one under `change:`, as in `tables: {{{routine.name}: {rows}}}`"
            yield Diagnostic("modifier-misses-rows", blamed.span, summary, fix)
        if not table.key.hooked("instead"):
            yield from _unreached(routine, table, natural, reached)


def reachable(table: Table, program: Program, is_natural: bool) -> Keys | None:
    """All that a table's key can come to, before or after its modifiers. None if that is not known."""
    natural = None if table.key.hooked("instead") else possible_keys(key_formula(table), program)
    return natural if natural is None or is_natural else _modified(natural, table.key.hooked("modify"), program)


def _open_end(missing: Keys, natural: Keys) -> Keys | str:
    if not (missing.intervals and natural.intervals):
        return "else"
    low, high = missing.intervals[-1]
    return Keys(((low, inf),) if high > natural.intervals[-1][1] else ((-inf, missing.intervals[0][1]),))


def _unreached(routine: Routine, table: Table, natural: Keys, reached: Keys) -> Iterator[Diagnostic]:
    named = [row.heading for row in table.rows if not row.heading.natural and not row.heading.is_else]
    for row in (row for row in table.rows if row.keys and row.heading.odds is None):
        keys = natural if row.heading.natural else reached
        if row.heading.is_else:
            # The `else` of an enum is there for the members that a house rule may add.
            is_reached = bool(uncovered(keys, named)) or table.key.result.form == "enum"
        else:
            is_reached = bool(keys & row.keys) or uncovered(Keys(names=keys.names), [row.heading]).names != keys.names
        if not is_reached:
            formula = key_formula(table)
            span = formula.span if table.key_set_by.extends(row.set_by) else row.heading.span
            summary = (
                f"nothing reaches row {row.heading.span.words} of `{routine.name}`, whose key is `{formula.span.words}`"
            )
            fix = counted_from_zero(formula, natural, named)
            yield Diagnostic("unreachable-row", span, summary, fix or "check the key, or remove the row")


def _modified(keys: Keys, modifiers: list[Hook], program: Program) -> Keys:
    """Of modifiers with one label at most one counts. One with a `when` may not count at all."""
    groups: dict[object, list[Hook]] = {}
    for hook in modifiers:
        groups.setdefault(hook.label or hook, []).append(hook)
    for group in groups.values():
        amounts = [_amounts(hook.value, program) for hook in group if hook.value]
        shifts = Keys.union([*amounts, *([_NOTHING] if all(hook.when for hook in group) else [])])
        if keys.names or shifts.names or len(keys.intervals) * len(shifts.intervals) > _MOST_RUNS:
            return _ANY_NUMBER
        keys = Keys.of((low + least, high + most) for low, high in keys.intervals for least, most in shifts.intervals)
    return keys


def _amounts(amount: typed.Expression, program: Program) -> Keys:
    if isinstance(amount, typed.Conditional):
        return Keys.union(_amounts(each, program) for each in (amount.then, amount.otherwise))
    if isinstance(amount, typed.Operation) and amount.name in ("count", "abs"):
        return Keys(((0, inf),))
    try:
        return possible_keys(amount, program) or _ANY_NUMBER
    except Failure:
        return _ANY_NUMBER
