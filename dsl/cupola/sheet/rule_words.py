"""What rules, clauses and table cells say, in words."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, wraps
from typing import ParamSpec

from cupola.check import typed
from cupola.check.model import Cell, Hook, Local, Routine, Row, Rule
from cupola.check.words import Words
from cupola.diagnostics.wording import series
from cupola.ir.program import Program
from cupola.load.table_keys import key_formula
from cupola.load.texts import spaced
from cupola.sheet.prose import Prose, TooLong, capital, heading, sentence
from cupola.syntax.rows import Heading, Keys

_VERBS = {"instead": "instead of", "before": "before", "after": "after"}
_LONGEST_RULE = 500  # characters
UNWORDED = "Not put into words"

P = ParamSpec("P")


def _or_nothing(words: Callable[P, str]) -> Callable[P, str]:
    @wraps(words)
    def attempt(*arguments: P.args, **named: P.kwargs) -> str:
        try:
            return words(*arguments, **named)
        except TooLong:
            return ""

    return attempt


def one_line(text: str) -> str:
    return " ".join(text.split())


def keys_words(keys: Keys, written: Heading, labels: Words) -> str:
    """As a rulebook prints it. `keys` is what later rulesets have left of the heading."""
    if written.is_else:
        return "Any other natural roll" if written.natural else "Any other"
    if written.is_fractional and keys == written.keys:
        return capital(written.span.words)
    runs = [_run(*run) for run in keys.intervals]
    typed_order = sorted(keys.names, key=written.span.text.find)
    words = ", ".join([*runs, *map(labels.label, typed_order)])
    return capital(f"natural {words}" if written.natural else words)


def _run(low: float, high: float) -> str:
    if low == float("-inf"):
        words = "any" if high == float("inf") else f"{high} or less"
    elif high == float("inf"):
        words = f"{low} or more"
    else:
        words = str(low) if low == high else f"{low}{' to ' if low < 0 else '–'}{high}"
    return words.replace("-", "−")


def _stacking(hook: Hook) -> str:
    return f" (only the largest “{spaced(hook.label)}” counts)" if hook.label else ""


class RuleWords:
    """A script that is too long for plain words, or would need a blank that is not wanted, gives none."""

    def __init__(self, program: Program, has_blanks: bool = True) -> None:
        self.program = program
        self.rulebook, self.labels = program.rulebook, program.rulebook.words
        self.has_blanks = has_blanks

    def prose(self, parameters: Sequence[Local], within: Routine | None = None) -> Prose:
        return Prose(self.program, parameters, within, self.has_blanks)

    @cached_property
    def definitions(self) -> dict[Rule, list[Routine]]:
        found: dict[Rule, list[Routine]] = {}
        for routine in self.rulebook.routines.values():
            if routine.rule:
                found.setdefault(routine.rule, []).append(routine)
        return found

    @cached_property
    def hooks(self) -> dict[Rule, list[tuple[Hook, Routine]]]:
        found: dict[Rule, list[tuple[Hook, Routine]]] = {}
        for routine in self.rulebook.hookable:
            for hook in (*routine.hooks, *routine.cost_modifiers):
                found.setdefault(hook.rule, []).append((hook, routine))
        return found

    def clauses(self, rule: Rule) -> list[Routine | Hook]:
        return [*self.definitions.get(rule, ()), *(hook for hook, _ in self.hooks.get(rule, ()))]

    def rule(self, rule: Rule) -> str:
        return one_line(rule.text) or self.script(rule)

    @_or_nothing
    def script(self, rule: Rule) -> str:
        """The whole of it or nothing, since part of a rule would mislead."""
        sentences = dict.fromkeys(map(sentence, self._sentences(rule)))
        words = " ".join(sentences)
        return words if "" not in sentences and len(words) <= _LONGEST_RULE else ""

    def _sentences(self, rule: Rule) -> Iterator[str]:
        for routine in self.definitions.get(rule, ()):
            cost = f" (costs {self.cost(routine)})" if routine.costs else ""
            yield f"{self.labels.label(routine)}{cost}: {self.prose(routine.parameters, routine).block(routine.body)}"
        for hook, routine in self.hooks.get(rule, ()):
            yield self.hook(hook, routine)
        for invariant in self.rulebook.invariants:
            if invariant.rule is rule:
                yield f"at all times, {self.prose(invariant.parameters).condition(invariant.condition)}"

    @_or_nothing
    def body(self, routine: Routine) -> str:
        return self.prose(routine.parameters, routine).block(routine.body)

    def cost(self, action: Routine) -> str:
        prose, parts = self.prose(action.parameters), []
        for cost in action.costs:
            amount, unit = _or_nothing(prose.value)(cost.amount), self.labels.label(cost.source.field)
            unit = f"{_or_nothing(prose.value)(cost.source.member)} {unit}".strip() if cost.source.member else unit
            if re.fullmatch(r"[\d/]+", amount):
                parts.append(f"{amount} {re.sub(r'(?<=[^siu])s$', '', unit) if amount == '1' else unit}")
            else:
                parts.append(f"{unit} equal to {amount}" if amount else f"some {unit}")
        return series(parts) if parts else ""

    @_or_nothing
    def modifier(self, hook: Hook) -> str:
        assert hook.value
        prose = self.prose(hook.parameters)
        return f"{prose.amount(hook.value)}{prose.when(hook)}{_stacking(hook)}"

    @_or_nothing
    def shift(self, hook: Hook) -> str:
        assert hook.value
        prose = self.prose(hook.parameters)
        amount = prose.amount(hook.value)
        size, way = amount[1:].strip(), "left" if amount[0] == "−" else "right"
        return f"shift {size} column{'' if size == '1' else 's'} {way}{prose.when(hook)}{_stacking(hook)}"

    def reason(self, forbid: Hook) -> str:
        assert forbid.value
        return (
            one_line(_or_nothing(self.prose(forbid.parameters).value)(forbid.value))
            or f"see “{self.labels.heading(forbid.rule)}”"
        )

    @_or_nothing
    def hook(self, hook: Hook, routine: Routine) -> str:
        prose = self.prose(hook.parameters, routine)
        name, _, part = routine.name.partition(".")
        target = f"“{self.labels.heading(self.rulebook.routines.get(name, name))}”"
        target = f"the roll on {target}" if routine.is_key else target
        if hook.word == "modify":
            amount = self.shift(hook) if part == "column" else self.modifier(hook)
            return amount and f"{'the cost of ' if routine.sort == 'action' else ''}{target}: {amount}"
        if hook.word == "forbid":
            return f"{target} is not allowed{prose.when(hook)}"
        if hook.word == "allow":
            despite = series(f"“{heading(name)}”" for name in hook.despite)
            return f"{target} is allowed despite {despite}{prose.when(hook)}"
        return f"{_VERBS[hook.word]} {target}{prose.when(hook)}: {prose.block(hook.body)}"

    def key(self, routine: Routine) -> str:
        assert routine.table
        return self.selector(routine, key_formula(routine.table))

    def selector(self, routine: Routine, value: typed.Expression) -> str:
        words = _or_nothing(self.prose(routine.parameters).value)(value)
        rolls = any(isinstance(node, typed.Dice | typed.Roll) for node in typed.walk(value))
        return (
            f"Roll {words.removeprefix('a roll of ')}".strip()
            if rolls
            else capital(words.removeprefix("the ")) or UNWORDED
        )

    def cell(self, cell: Cell, routine: Routine) -> str:
        return one_line(cell.label) or self.cell_script(cell, routine)

    def cell_script(self, cell: Cell, routine: Routine) -> str:
        try:
            words = one_line(self.prose(routine.parameters, routine).block(cell.body))
        except TooLong:
            return UNWORDED
        return words if routine.result.present.form == "text" else capital(words)

    def rows(self, routine: Routine) -> list[Row]:
        """Those still in force, in the order that a rulebook prints them."""
        table = routine.table
        assert table
        enum = self.rulebook.enums.get(table.key.result.name)
        rank = {layer: at for at, layer in enumerate(self.rulebook.layers)}
        rows = sorted((row for row in table.rows if row.keys), key=lambda row: rank[row.set_by])
        names = enum.names if enum and len({row.set_by for row in rows}) > 1 else []

        def place(row: Row) -> tuple[bool, bool, float]:
            members = [names.index(name) for name in row.keys.names if name in names]
            start = row.keys.intervals[0][0] if row.keys.intervals else min(members, default=0)
            return row.heading.is_else, not row.heading.natural, start

        return sorted(rows, key=place)
