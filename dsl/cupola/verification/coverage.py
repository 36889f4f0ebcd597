"""Which rules, clauses and table rows the examples reached, read from the trace."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from cupola.check.model import Rule, Rulebook
from cupola.diagnostics import Span
from cupola.game.setup import Game, set_up
from cupola.ruleset.layers import Layer
from cupola.runtime.trace import EventKind, Probe


class Part(Struct, frozen=True):
    """A clause or a row."""

    sort: Literal["clause", "row"]
    rule: str
    name: str
    span: Span


class Coverage:
    PROBES: frozenset[EventKind] = frozenset({"call", "always", "row", "modifier", "hook", "forbid", "allow"})

    def __init__(self) -> None:
        # By place, since a file that is loaded under several rulesets is checked anew under each.
        self._parts: dict[str, Part] = {}
        self._reached: set[str] = set()

    def measure(self, rulebook: Rulebook, layer: Layer) -> None:
        """Count what `layer` itself wrote."""
        self._parts.update((str(part.span.place), part) for part in _parts(rulebook, layer))

    def add(self, game: Game, probes: Iterable[Probe]) -> None:
        heard = set(probes)
        set_up(game.scenario, game.program, game.context, lambda probe, *_: heard.add(probe), self.PROBES)
        spans = (probe.subject[1].heading.span if probe.kind == "row" else probe.span for probe in heard)
        self._reached.update(str(span.place) for span in spans if span)

    @property
    def parts(self) -> list[Part]:
        return list(self._parts.values())

    @property
    def missed(self) -> list[Part]:
        missed = (part for place, part in self._parts.items() if place not in self._reached)
        return sorted(missed, key=lambda part: (part.span.place.source.name, part.span.place.line))

    @property
    def missed_rules(self) -> list[str]:
        """The rules and tables of which nothing was reached."""
        reached = {part.rule for place, part in self._parts.items() if place in self._reached}
        return list(dict.fromkeys(part.rule for part in self.missed if part.rule not in reached))

    @property
    def percent(self) -> float:
        return 100 - 100 * len(self.missed) / len(self._parts) if self._parts else 100.0


def _parts(rulebook: Rulebook, layer: Layer) -> Iterator[Part]:
    def clause(rule: Rule | None, name: str, span: Span | None) -> Iterator[Part]:
        if rule and span and rule.set_by is layer and not rule.is_table:
            yield Part("clause", rule.name, name, span)

    for routine in rulebook.hookable:
        yield from clause(routine.rule, f"{routine.sort} {routine.name}", routine.span)
        for hook in (*routine.hooks, *routine.cost_modifiers):
            yield from clause(hook.rule, hook.span.words, hook.span)
        for row in routine.table.rows if routine.table else ():
            if row.set_by is layer and row.keys:
                yield Part("row", routine.name, row.heading.span.words, row.heading.span)
    for invariant in rulebook.invariants:
        yield from clause(invariant.rule, "always", invariant.span)
