"""The chance of each row of a table, from rolling a copy of it whose cells give their own place."""

from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from cupola.check import typed
from cupola.check.model import Cell, Routine, Row, Table
from cupola.check.types import INT
from cupola.diagnostics import CupolaError
from cupola.exact.alone import chances_of
from cupola.ir.program import Program
from cupola.load.table_keys import is_closed, key_formula


class RowChances(Struct):
    rows: dict[Row, Fraction]
    is_unmodified: bool  # something that is left out here may change the roll in play


def row_chances(routine: Routine, program: Program) -> RowChances | None:
    """None if the key is not rolled, or its roll depends on the game or is too large to work out."""
    table = routine.table
    assert table
    formula = key_formula(table)
    roll = _without_additions(formula, program)
    # An `instead` with no `when` is how the table is always rolled.
    insteads = [hook for hook in table.key.hooked("instead") if not hook.when]
    always = [replace(hook, parameters=(), body=_with_usual(hook.body, roll)) for hook in insteads if roll]
    bodies = [hook.body for hook in always]
    if roll is None or len(always) > 1 or not _needs_no_game(*bodies):
        return None
    if not any(isinstance(node, typed.Chance) for node in typed.walk(roll, *bodies)):
        return None
    span = formula.span
    key = replace(table.key, parameters=(), body=(typed.Return(span, roll),), hooks=always, beats=frozenset())
    places = (
        replace(row, cells=(Cell(span, "", (typed.Return(span, typed.Literal(span, INT, at)),)),))
        for at, row in enumerate(table.rows)
    )
    copy = Table(key, table.key_set_by, None, (), tuple(places), True)
    rolled = Routine(routine.name, routine.span, "event", routine.rule, (), INT, table=copy)
    try:
        places_found = chances_of(typed.Call(span, INT, rolled, (), ()), program)
    except CupolaError:
        return None
    chances = dict.fromkeys(table.rows, Fraction(0))
    chances |= {table.rows[place]: chance for place, chance in places_found.items()}
    return RowChances(chances, roll is not formula or len(table.key.hooks) > len(always))


def _without_additions(key: typed.Expression, program: Program) -> typed.Expression | None:
    """`roll 2d6 + v.armor` without the armor."""
    if is_closed(key, program):
        return key
    if not isinstance(key, typed.Operation) or key.name not in ("+", "-"):
        return None if program.effects.of(key).rolls else typed.Literal(key.span, INT, 0)
    terms = [_without_additions(each, program) for each in key.operands]
    return None if None in terms else replace(key, operands=tuple(terms))


def _with_usual(part: Any, roll: typed.Expression) -> Any:
    """A script with the roll in place of each `usual()`, which would lead back to the real table."""
    if isinstance(part, typed.Usual):
        return roll
    if isinstance(part, typed.Node):
        return type(part)(*_with_usual(astuple(part), roll))
    return tuple(_with_usual(each, roll) for each in part) if type(part) is tuple else part


def _needs_no_game(*blocks: typed.Block) -> bool:
    nodes = list(typed.walk(*blocks))
    own = {node.variable for node in nodes if isinstance(node, typed.ItemSource | typed.For)}
    targets = (node.target for node in nodes if isinstance(node, typed.Assign) and node.introduces)
    own |= {target.local for target in targets if isinstance(target, typed.LocalRead)}
    return not any(
        isinstance(node, typed.FieldRead | typed.Every | typed.Call | typed.Can)
        or (isinstance(node, typed.LocalRead) and node.local not in own)
        for node in nodes
    )
