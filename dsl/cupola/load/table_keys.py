"""Proves that a table's rows cover all that its key can produce, where that can be known."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from cupola.backend.python.machine import calculator
from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.grid import DIRECTION, DIRECTIONS, NOT_ON_HEXES
from cupola.check.model import Routine, Table
from cupola.diagnostics import Diagnostics, Span
from cupola.exact.alone import chances_of
from cupola.game.setup import is_computable
from cupola.graph.budget import TooManyStates
from cupola.ir.program import Program
from cupola.runtime.bounds import Bounds, ends_of
from cupola.runtime.failure import Failure
from cupola.syntax.rows import Heading, Keys


def key_formula(table: Table) -> typed.Expression:
    formula = table.key.body[0]
    assert isinstance(formula, typed.Return) and formula.value
    return formula.value


def is_closed(value: typed.Expression, program: Program) -> bool:
    """Whether it is made of dice and constants alone."""
    nodes = list(typed.walk(value))
    own = {node.variable for node in nodes if isinstance(node, typed.ItemSource)}
    return is_computable(value, program) and all(
        node.local in own for node in nodes if isinstance(node, typed.LocalRead)
    )


def possible_keys(value: typed.Expression, program: Program) -> Keys | None:
    """All that an expression can produce, or None if that is not known. A fraction is a name here."""
    if is_closed(value, program):
        try:
            return _span_of_sum(value, program) or _rolled_keys(value, program)
        except TooManyStates:
            return None
    if enum := program.rulebook.enums.get(value.type.name):
        return Keys(names=frozenset(enum.members))
    return Keys(names=frozenset({"true", "false"})) if value.type.form == "bool" else None


def _span_of_sum(value: typed.Expression, program: Program) -> Keys | None:
    """Dice added together leave no gaps, so their range is known without rolling them, however large."""
    if isinstance(value, typed.Operation) and value.name in ("+", "-"):
        left, right = (_span_of_sum(operand, program) for operand in value.operands)
        if not (left and right):
            return None
        (low, high), (other_low, other_high) = left.intervals[0], right.intervals[0]
        return Keys(
            ((low + other_low, high + other_high) if value.name == "+" else (low - other_high, high - other_low),)
        )
    parts = (value.count, value.sides) if isinstance(value, typed.Dice) else (value,)
    if value.type.form != "int" or any(isinstance(node, typed.Chance) for node in typed.walk(parts)):
        return None
    if isinstance(value, typed.Dice) and value.style != PLAIN:
        return None
    machine = calculator(program)
    first, *sides = (machine.evaluate(part, []) for part in parts)
    if sides:
        machine.rollable(first, sides[0], PLAIN, value.span)
    return Keys(((first, first * sides[0] if sides else first),))


def _rolled_keys(written: typed.Expression, program: Program) -> Keys:
    values = list(chances_of(written, program))
    whole = [
        int(each)
        for each in values
        if written.type.is_numeric and isinstance(each, int | Fraction) and each.denominator == 1
    ]
    tails = [each for each in values if isinstance(each, Bounds)]
    others = set(values) - {*whole, *tails}
    runs = [*((each, each) for each in whole), *(ends_of(ceil(each)) for each in tails)]
    return Keys.of(runs, (program.empty_world.show(each, written.type) for each in others))


def uncovered(keys: Keys, headings: Iterable[Heading]) -> Keys:
    headings = list(headings)
    if any(heading.is_else for heading in headings):
        return Keys()
    ranges = [each for heading in headings for each in heading.ranges]
    left = keys - Keys.union([*(each.keys for each in headings), *(each.keys for each in ranges)])
    inside = {name for name in left.names if any(each.holds(Fraction(name)) for each in ranges)}
    return Keys(left.intervals, left.names - inside)


def prove_rows(program: Program, diagnostics: Diagnostics) -> None:
    for routine in program.rulebook.routines.values():
        table = routine.table
        if table and table.is_whole:
            try:
                _prove(routine, key_formula(table), "row", [row.heading for row in table.rows], program, diagnostics)
                if table.column:
                    _prove(routine, table.column, "column", table.columns, program, diagnostics)
            except Failure as failure:
                diagnostics.extend(failure.diagnostics)


def _prove(
    routine: Routine,
    picker: typed.Expression,
    what: str,
    headings: Iterable[Heading],
    program: Program,
    diagnostics: Diagnostics,
) -> None:
    keys, headings = possible_keys(picker, program), list(headings)
    if keys and picker.type == DIRECTION and not program.rulebook.enums[DIRECTION.name].span:
        keys -= Keys(names=frozenset(DIRECTIONS[each] for each in NOT_ON_HEXES))  # the table may be for hexes
    if keys is None or not (missing := uncovered(keys, headings)):
        return
    shown = str(missing)
    shown = shown if len(shown) < 120 else shown[:120].rpartition(",")[0] + " and more"
    summary = f"the table `{routine.name}` has no {what} for {shown}, which `{picker.span.words}` can give"
    if added := _added_later(missing, picker, routine, program):
        fix = f"give it one: `change: {{tables: {{{routine.name}: {{rows: {{{added.text}: ...}}}}}}}}`"
        fix = fix if what == "row" else f"give `{routine.name}` that column, under `change:` and `tables:`"
        diagnostics.add("missing-row", added, summary, fix, related=[(picker.span, "the table is here")])
        return
    fix = f"add {'it' if ',' not in shown else 'them'}, or an `else` {what}"
    diagnostics.add("missing-row", picker.span, summary, counted_from_zero(picker, keys, headings) or fix)


def counted_from_zero(picker: typed.Expression, keys: Keys, headings: Iterable[Heading]) -> str:
    """The cure, if a book has numbered a die's faces from 0, as those of a d10 are."""
    written = Keys.union(each.keys for each in headings).intervals
    if not (isinstance(picker, typed.Dice) and keys.intervals and written):
        return ""
    (low, high), *gaps = keys.intervals
    if gaps or low != 1 or written[0][0] != 0 or written[-1][1] >= high:
        return ""
    return f"for 0 to {high - 1}, write `{picker.span.words} - 1`; or, if the 0 stands for {high}, write that"


def _added_later(missing: Keys, picker: typed.Expression, table: Routine, program: Program) -> Span | None:
    """Where a ruleset that the table's own does not know adds a missing member to the enum."""
    enum = program.rulebook.enums.get(picker.type.present.name)
    if not (enum and table.rule):
        return None
    known = {each.source for layer in (table.rule.set_by, *table.rule.set_by.ancestors) for each in layer.documents}
    spans = (member.span for member in enum.members.values() if member.name in missing.names)
    return next((span for span in spans if span and span.place.source not in known), None)
