"""A definition is seen only by its own ruleset and those that extend it. A game sees them all."""

import re

from cupola.check.model import Constant, Member, Routine, Rulebook
from cupola.diagnostics import Snippet, Span
from cupola.ruleset.layers import Layer


class Visibility:
    def __init__(self, rulebook: Rulebook) -> None:
        self.merged = rulebook.merged
        self.authors = {document.source: layer for layer in rulebook.layers for document in layer.documents}

    def author_of(self, span: Span) -> Layer | None:
        return self.authors.get(span.within.source if isinstance(span.within, Snippet) else span.within)

    def hidden_in(self, named: Routine | Constant | Member, used_at: Span) -> Layer | None:
        """The ruleset that has it, if the one that wrote `used_at` is not built on that."""
        reader = self.author_of(used_at)
        if reader is None or named.span is None or len(reader.ancestors) == len(self.merged.layers) - 1:
            return None
        if isinstance(named, Constant):
            owners = [self.merged.constants[named.name].first.layer]
        elif isinstance(named, Member):
            owners = [version.layer for version in self.merged.enums[named.type.name].parts[named.name]]
        else:
            owners = [named.rule.set_by] if named.rule else [reader]
        if any(owner is reader or reader.extends(owner) for owner in owners):
            return None
        # What a house rule has rewritten is still the base's own.
        is_rewritten = isinstance(named, Routine) and any(
            _defines(each, named.name) for each in (reader, *reader.ancestors)
        )
        return None if is_rewritten else owners[0]


def _defines(layer: Layer, name: str) -> bool:
    definition = re.compile(rf"^\s*(?:value|event|action)\s+{re.escape(name)}\b", re.M)
    rules = (*layer.mappings("rules"), *layer.mappings("rules", changes=True))
    return any(table.text == name for table, _ in layer.entries("tables")) or any(
        name in (script := rule.text("script")) and definition.search(script) for _, rule in rules
    )
