"""The sheet for game night: every rule that a play can use and no other, and a record card for each vehicle."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Cell, Routine, Rule
from cupola.diagnostics.wording import series
from cupola.game.setup import Game
from cupola.ir.program import Program
from cupola.load.texts import figure, quoted, wordings
from cupola.ruleset.layers import Layer
from cupola.runtime.world import State
from cupola.sheet.cards import record_cards, scenario_figures
from cupola.sheet.differences import Difference, starting_value
from cupola.sheet.field_use import FieldUse
from cupola.sheet.in_play import in_play
from cupola.sheet.prose import heading, sentence
from cupola.sheet.reference import Action, Actions, Entry, Figure, Sheet, SheetMaker, Table, Topic
from cupola.sheet.rule_words import UNWORDED, one_line

_MOST_ROWS_LISTED = 3


def make_quick_sheet(program: Program, base: Program, game: Game | None = None, state: State | None = None) -> Sheet:
    return _QuickMaker(program, base, game, state).sheet(game.name if game else "")


class _QuickMaker(SheetMaker):
    def __init__(self, program: Program, base: Program, game: Game | None, state: State | None) -> None:
        super().__init__(program, base, has_blanks=False)
        self.game, self.state, self.play = game, state, in_play(program, game)
        self.files = {each.source: layer for layer in self.rulebook.layers for each in layer.documents}

    def sheet(self, title: str) -> Sheet:
        whole, rulebook = super().sheet(title), self.rulebook
        actions = [group for group in map(self.usable, whole.actions) if group.actions]
        listed = [rulebook.routines[each.id].rule for group in actions for each in group.actions]
        rules = [each for each in rulebook.rules.values() if self.is_printed(each) and each not in listed]
        tables = [each.rule for each in self.play.used if isinstance(each, Routine) and each.table and each.rule]
        topics = {(each.is_table, each.name): self.topic_of(each) for each in (*rules, *tables)}

        def kept(entry: Entry, is_table: bool) -> Entry:
            return replace(entry, cite="", ruling="", topic=topics[is_table, entry.id])

        return replace(
            whole,
            is_quick=True,
            text=one_line(self.game.scenario.body.text("text")) if self.game else "",
            scenario=list(self.scenario(self.game)) if self.game else [],
            differences=list(_differences(whole)),
            actions=actions,
            topics=self.topics([*rules, *tables]),
            rules=[kept(each, False) for each in whole.rules if (False, each.id) in topics],
            tables=[
                replace(each, entry=kept(each.entry, True), chance_heading="", assumed="")
                for each in whole.tables
                if (True, each.entry.id) in topics
            ],
            tactics=[],
            figures=list(self.figures_not_given([*rules, *tables, *listed], whole.tables)),
            assumptions=[],
            cards=record_cards(self.game, self.state, play=self.play) if self.game else [],
        )

    def is_printed(self, rule: Rule) -> bool:
        """One with no script is for the players to apply. A house rule stands among the differences."""
        has_script = self.words.clauses(rule) or any(each.rule is rule for each in self.rulebook.invariants)
        is_used = rule in self.play.rules or not has_script
        return is_used and rule.set_by not in self.house and not self.rulebook.words.is_bookkeeping(rule)

    def usable(self, group: Actions) -> Actions:
        actions = [_action(each) for each in group.actions if self.rulebook.routines[each.id] in self.play.used]
        return replace(group, limits=[], exceptions=[], actions=actions)

    def table_modifiers(self, routine: Routine) -> Iterator[str]:
        """Only house rules', since the base game's stand among its rules."""
        return (each for each in super().table_modifiers(routine) if "(house rule “" in each)

    def main_file_of(self, rule: Rule) -> Layer | None:
        """Its ruleset, unless it stands in an included file."""
        source = rule.span.place.source
        layer = self.files.get(source, rule.set_by)
        return layer if source not in self.files or source is layer.documents[0].source else None

    def topic_of(self, rule: Rule) -> str:
        if layer := self.main_file_of(rule):
            words = self.rulebook.words
            return words.heading(layer.id) if words.has_label(layer.id) else one_line(layer.title)
        return heading(PurePath(rule.span.place.source.name).stem.replace("-", " "))

    def topics(self, rules: list[Rule]) -> list[Topic]:
        """The order of play comes first, and the rest as written."""
        order = {source: at for at, source in enumerate(self.files)}
        sequence = [each.rule for each in self.sequence_of_play() if each.rule in rules]
        topics: dict[str, Topic] = {}
        for rule in (*sequence, *sorted(rules, key=lambda each: order.get(each.span.place.source, len(order)))):
            if rule:
                name = self.topic_of(rule)
                topics.setdefault(name, Topic(name, rule in sequence, self.main_file_of(rule) is not None))
        return list(topics.values())

    def sequence_of_play(self) -> list[Routine]:
        """The events by which the steps come to ask a player to act."""
        found: list[Routine] = []
        nodes = list(typed.walk(self.game.scenario.steps)) if self.game else []
        for node in nodes:
            if isinstance(node, typed.Call) and node.routine.sort == "event" and node.routine not in found:
                choices = self.program.effects.of_routine(node.routine).choices
                if any(isinstance(each, typed.Act) for each in choices):
                    found.append(node.routine)
                    nodes += typed.walk(node.routine.body)
        return found

    def scenario(self, game: Game) -> Iterator[str]:
        words = self.rulebook.words
        for player in game.scenario.players:
            if force := [words.heading(each) for each in player.controls if not each.vehicle]:
                yield f"{words.heading(player)}: {series(force)}"
        yield from scenario_figures(game, self.play)

    def figures_not_given(self, printed: list[Rule | None], tables: list[Table]) -> Iterator[Figure]:
        """What actions are paid from and is renewed for everyone; then the constants that nothing printed gives."""
        program, words = self.program, self.rulebook.words
        passing = FieldUse(program).passing
        costs = [cost for each in self.rulebook.actions if each in self.play.used for cost in each.costs]
        allowances = [each for each in dict.fromkeys(cost.source.field for cost in costs) if each in passing]
        for field in allowances:
            name = f"{words.heading(field)} for each {words.label(self.rulebook.kinds[field.kind])}"
            yield Figure(name, starting_value(field, program), "", False)
        texts = (each for each in wordings(self.rulebook) if each.key != "ruling")
        texts = (each for each in texts if each.owner in printed or self.needs_no_figure(each.owner))
        given = {constant for each in texts for constant in quoted(each, program)}
        cells = [
            cell.body
            for each in (self.rulebook.routines[table.entry.id].table for table in tables)
            for row in (each.rows if each else ())
            for cell in row.cells
            if not cell.label
        ]
        nodes = typed.walk(*cells, *(cost.amount for cost in costs), *(each.default for each in allowances))
        given |= {node.constant for node in nodes if isinstance(node, typed.ConstantRead)}
        for constant in self.rulebook.constants.values():
            is_told = constant in given or constant.set_by in self.house or words.is_bookkeeping(constant)
            if constant in self.play.used and not is_told:
                yield Figure(words.heading(constant), figure(constant, program), "", False)

    def needs_no_figure(self, owner: object) -> bool:
        """A table's cell prints its own, and bookkeeping needs none."""
        return isinstance(owner, Cell) or (isinstance(owner, Rule) and self.labels.is_bookkeeping(owner))


def _differences(whole: Sheet) -> Iterator[Difference]:
    """Without new names, which the cards show. A table is printed anyway, so one that changes much is only named."""
    wide = {f"table: {table.entry.name}".lower() for table in whole.tables if table.column}
    for (what, sort), group in groupby(whole.differences, lambda each: (each.what.partition(", row ")[0], each.sort)):
        first, *others = changes = list(group)
        if sort == "table" or (sort == "row" and (what.lower() in wide or len(others) >= _MOST_ROWS_LISTED)):
            was = "The base game’s" if first.was or sort == "row" else ""
            now = f"{'Changed' if was else 'New'}: see the table." if first.now or sort == "row" else ""
            yield Difference(what, was, now, first.by, "table")
        elif sort != "set-up" or first.was:
            yield from changes


def _action(action: Action) -> Action:
    return replace(action, text="" if action.text == sentence(UNWORDED) else action.text, cite="", limits=[])
