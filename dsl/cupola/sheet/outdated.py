"""Finds the changed constants that a designer's words may still give at their old value."""

import re
from collections.abc import Iterable

from cupola.check import typed
from cupola.check.model import Constant, Hook, Routine, Rule
from cupola.ir.program import Program
from cupola.load.loader import OVERRIDE
from cupola.load.texts import figure
from cupola.ruleset.nodes import Scalar
from cupola.sheet.rule_words import RuleWords

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()

_Clauses = Iterable[Routine | Hook]


class Outdated:
    def __init__(self, program: Program, base: Program) -> None:
        self.labels = program.rulebook.words
        self.changes: dict[Constant, tuple[str, str]] = {}
        for name, constant in program.rulebook.constants.items():
            first, now = program.rulebook.merged.constants[name].first.node, figure(constant, program)
            was = first.text if constant.is_changed and isinstance(first, Scalar) else now
            if name in base.rulebook.constants:
                was = figure(base.rulebook.constants[name], base)
            if was != now and constant.set_by.id != OVERRIDE:
                self.changes[constant] = was, now

    def quote(self, rule: Rule, words: RuleWords) -> str:
        """A rule with its corrections, for showing away from its own entry."""
        text = words.rule(rule)
        return " ".join([text, *self.notes(text, words.clauses(rule))])

    def notes(self, words: str, about: _Clauses, nearby: _Clauses = (), beside: str = "") -> list[str]:
        """For a constant that these clauses read, unless the words or what is printed `beside` them give its new
        value; for one that they or those nearby only lean on, if the words give its old value."""
        if not self.changes or not words.strip():
            return []
        own = [node for clause in about for node in _nodes(clause)]
        read = {node.constant for node in own if isinstance(node, typed.ConstantRead)}
        leaned_on = _leaned_on(own + [node for clause in nearby for node in _nodes(clause)])
        return [
            f"{self.labels.heading(constant)} is now {now}, not {was}."
            for constant, (was, now) in self.changes.items()
            if (constant in read and not _gives(f"{words} {beside}", now))
            or (constant in leaned_on and _gives(words, was))
        ]


def _nodes(clause: Routine | Hook) -> Iterable[typed.Node]:
    if isinstance(clause, Hook):
        return typed.walk(clause.when, clause.value, clause.body)
    if table := clause.table:
        return typed.walk(table.key.body, *(cell.body for row in table.rows if row.keys for cell in row.cells))
    return typed.walk(clause.body, *(cost.amount for cost in clause.costs))


def _leaned_on(nodes: list[typed.Node]) -> set[Constant]:
    """Through values and the defaults of fields."""
    seen: set[Routine] = set()
    for node in nodes:
        if isinstance(node, typed.FieldRead):
            nodes += typed.walk(node.field.default)
        elif isinstance(node, typed.Call) and node.routine.sort == "value" and node.routine not in seen:
            seen.add(node.routine)
            nodes += _nodes(node.routine)
    return {node.constant for node in nodes if isinstance(node, typed.ConstantRead)}


def _gives(words: str, value: str) -> bool:
    size = value.lstrip("-")
    spellings = [size, *(word for number, word in enumerate(_SMALL) if str(number) == size)]
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", words)
    return any(re.search(rf"(?<![\d.]){re.escape(each)}(?!\w)", plain, re.IGNORECASE) for each in spellings)
