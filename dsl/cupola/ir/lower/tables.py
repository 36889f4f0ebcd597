"""Lowers a table: its key, then the row and column that it falls in, and then that cell."""

from collections.abc import Sequence

from cupola.check import typed
from cupola.check.model import Routine, Table
from cupola.check.types import ANY, INT, Type
from cupola.ir import build, ops
from cupola.ir.build import compare, given, item, kept, op, whole
from cupola.ir.lower import expressions, hooks, modifiers, statements
from cupola.ir.lower.context import Context
from cupola.ir.shapes import plain_totals
from cupola.runtime.headings import Finder
from cupola.syntax.rows import Heading


def look_up(context: Context, routine: Routine, table: Table) -> ops.Block:
    arguments, steps = context.parameters(routine.parameters), ops.Block()
    formula = table.key.body[0]
    assert isinstance(formula, typed.Return) and formula.value
    if table.key.hooked("instead"):
        call = context.module.routine(table.key)
        rolled: ops.Expression = ops.Call(table.key.result, call, list(arguments), formula.span, deeper=1)
    else:
        rolled = expressions.value(context, formula.value)
    natural, lifted = hooks.with_lifted(table.key, rolled, steps)
    key = modifiers.modified(context, natural, table.key.hooked("modify"), arguments, table.key.name, steps, lifted)
    column = kept(expressions.value(context, table.column), steps) if table.column else build.NOTHING
    rows = [row for row in table.rows if row.keys or not row.heading.natural]
    usual, naturals = (
        [(at, row.heading) for at, row in enumerate(rows) if row.heading.natural is sort] for sort in (False, True)
    )
    totals = range(0) if table.key.hooks else plain_totals(formula.value)
    row_at, is_sure = _place_of(context, key, table.key.result, usual, totals)
    if naturals:
        natural_at = kept(_place_of(context, natural, table.key.result, naturals)[0], steps)
        row_at = ops.Conditional(ANY, compare(natural_at, "<", given(0)), row_at, natural_at)
    cell_at = kept(row_at, steps)
    steps += [] if is_sure else _require(cell_at, routine, "row", key, formula.value)
    column_at: ops.Expression = build.NOTHING
    if table.column and table.shift:
        column_at = kept(_place_of(context, column, table.column.type, list(enumerate(table.columns)))[0], steps)
        steps += _require(column_at, routine, "column", column, table.column)
        shifted = modifiers.modified(context, column_at, table.shift.hooks, arguments, table.shift.name, steps)
        if table.shift.hooks:
            shifted = op(INT, "shift", whole(0), shifted, whole(len(table.columns) - 1), span=formula.span)
        cell_at = kept(build.offset(op(INT, "*", cell_at, whole(len(table.columns))), shifted), steps)
    cells = [(row, cell) for row in rows for cell in row.cells]
    if "row" in context.options.probes:
        probes = given(tuple(context.probe("row", (routine, row, cell), cell.span) for row, cell in cells))
        steps.append(build.effect("emit", item(probes, cell_at), build.depth(), natural, key, column, column_at))
    if table.assumed and (probe := context.probe("assumed")):
        is_assumed = item(given(tuple(table.assumed.covers(row.set_by) for row, _ in cells)), cell_at)
        names = given(frozenset([table.assumed.name]))
        steps.append(
            ops.If(is_assumed, [build.effect("note_assumed", given(probe), build.depth(), names, build.NOTHING)])
        )
    results = [
        cell.body[0].value for _, cell in cells if len(cell.body) == 1 and isinstance(cell.body[0], typed.Return)
    ]
    literals = tuple(result.value for result in results if isinstance(result, typed.Literal))
    if len(literals) == len(cells):
        return [*steps, ops.Return(item(given(literals), cell_at, routine.result))]
    return [*steps, ops.Switch(cell_at, [statements.block(context, cell.body) for _, cell in cells])]


def _place_of(
    context: Context, key: ops.Expression, type: Type, headings: Sequence[tuple[int, Heading]], totals: range = range(0)
) -> tuple[ops.Expression, bool]:
    """The place of the heading that holds a key, or -1; and whether it is sure to have one."""
    finder, world = Finder(headings, type.is_numeric), context.program.empty_world
    if totals:
        places = tuple(finder[total] for total in range(totals.stop))
        return item(given(places), key, INT), min(places[totals.start :]) >= 0
    if type.form in ("enum", "bool"):
        members = len(world.rulebook.enums[type.name].members) if type.form == "enum" else 2
        places = tuple(finder[world.show(each if type.form == "enum" else bool(each), type)] for each in range(members))
        return item(given(places), key, INT), min(places, default=0) >= 0
    return op(INT, "find", given(finder), key), False


def _require(
    place: ops.Expression, routine: Routine, what: str, key: ops.Expression, written: typed.Expression
) -> ops.Block:
    report = build.effect("no_row", given(routine), given(what), key, given(written.type), span=written.span)
    return [ops.If(compare(place, "<", given(0)), [report])]
