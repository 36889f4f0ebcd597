"""The sheet for game night: only what players look up at the table, and a record card for each vehicle."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from cupola.game.setup import Game
from cupola.ir.program import Program
from cupola.load.texts import spaced
from cupola.sheet.cards import record_cards
from cupola.sheet.differences import Difference, starting_value
from cupola.sheet.field_use import FieldUse
from cupola.sheet.prose import heading, sentence
from cupola.sheet.reference import Action, Figure, Sheet, Table, make_sheet
from cupola.sheet.rule_words import UNWORDED

_MOST_ROWS_LISTED = 3


def make_quick_sheet(program: Program, base: Program, game: Game | None = None) -> Sheet:
    whole = make_sheet(program, base, game.name if game else "", has_blanks=False)
    return replace(
        whole,
        is_quick=True,
        text="",
        differences=list(_differences(whole)),
        actions=[
            replace(group, limits=[], exceptions=[], actions=list(map(_action, group.actions)))
            for group in whole.actions
        ],
        tables=list(map(_table, whole.tables)),
        rules=[],
        tactics=[],
        figures=_allowances(program),
        assumptions=[],
        cards=record_cards(game) if game else [],
    )


def _allowances(program: Program) -> list[Figure]:
    """What actions are paid from and is renewed for everyone, without which their costs say little."""
    passing = FieldUse(program).passing
    paid = dict.fromkeys(cost.source.field for action in program.rulebook.actions for cost in action.costs)
    return [
        Figure(f"{heading(field.name)} for each {spaced(field.kind)}", starting_value(field, program), "", False)
        for field in paid
        if field in passing
    ]


def _differences(whole: Sheet) -> Iterator[Difference]:
    """Without new names, which the cards show. A table is printed anyway, so one that changes much is only named."""
    wide = {f"Table: {spaced(table.entry.id)}" for table in whole.tables if table.column}
    for (what, sort), group in groupby(whole.differences, lambda each: (each.what.partition(", row ")[0], each.sort)):
        first, *others = changes = list(group)
        if sort == "table" or (sort == "row" and (what in wide or len(others) >= _MOST_ROWS_LISTED)):
            was = "The base game’s" if first.was or sort == "row" else ""
            now = f"{'Changed' if was else 'New'}: see the table." if first.now or sort == "row" else ""
            yield Difference(what, was, now, first.by, "table")
        elif sort != "set-up" or first.was:
            yield from changes


def _action(action: Action) -> Action:
    return replace(action, text="" if action.text == sentence(UNWORDED) else action.text, cite="", limits=[])


def _table(table: Table) -> Table:
    return replace(table, entry=replace(table.entry, cite="", ruling=""), chance_heading="", assumed="")
