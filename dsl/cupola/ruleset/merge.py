"""Lays rulesets over one another. The layers themselves are left untouched."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from cupola.diagnostics import Diagnostics
from cupola.ruleset.conflicts import Conflicts
from cupola.ruleset.layers import Layer
from cupola.ruleset.ledger import Ledger
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence, scalars_of
from cupola.ruleset.table_edits import MergedTable, TableEdits
from cupola.ruleset.under import UnderKeys
from cupola.ruleset.versions import Version

_DEFINED = re.compile(r"^\s*(?:value|event|action)\s+(\w+)", re.M)


class Additions(Struct):
    """An enum's members or a kind's fields, which any ruleset may add to."""

    name: Scalar
    parts: dict[str, list[Version]]  # more than one version where unrelated rulesets add the very same


class Preference(Struct):
    layer: Layer
    winner: Scalar
    loser: Scalar


class MergedRules(Struct):
    """What is in force, still as YAML. Every version knows the ruleset that set it."""

    layers: list[Layer]
    enums: dict[str, Additions]
    kinds: dict[str, Additions]
    defaults: dict[str, Version]  # changed defaults, by `kind.field`
    constants: dict[str, Version]
    presets: dict[str, list[Version]]  # the definition, then each change
    tables: dict[str, MergedTable]
    tactics: dict[str, Version]
    rules: dict[str, Version]  # in ruleset order, then file order
    assumed: list[Version]
    preferences: list[Preference]
    removed: dict[str, Version]  # rules and tables that are gone, and who removed them
    are_rules_disputed: bool
    retired: dict[str, Version]  # names that a changed or removed rule defined, and who did that
    under: UnderKeys


def merge(layers: list[Layer], under: UnderKeys, diagnostics: Diagnostics) -> MergedRules:
    merger = _Merger(diagnostics)
    for layer in layers:
        merger.lay(layer)
    merged = merger.result(layers, under)
    merger.conflicts.report(diagnostics)
    return merged


class _Merger:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.conflicts = Conflicts()
        self.enums: dict[str, Additions] = {}
        self.kinds: dict[str, Additions] = {}
        self.constants = Ledger("constant", "constants", diagnostics, self.conflicts)
        self.rules = Ledger("rule", "rules", diagnostics, self.conflicts)
        self.tables = Ledger("table", "tables", diagnostics, self.conflicts)
        self.tactics = Ledger("tactic", "tactics", diagnostics, self.conflicts)
        self.presets = Ledger("preset", "presets", diagnostics, self.conflicts)
        self.defaults = Ledger("default of", "kinds", diagnostics, self.conflicts)
        self.preset_fields = Ledger("preset's field", "presets", diagnostics, self.conflicts)
        self.preset_edits: dict[str, list[Version]] = {}
        self.table_edits = TableEdits(self.tables, diagnostics)

    def lay(self, layer: Layer) -> None:
        for document in layer.documents:
            for name in document.root.scalars("remove"):
                self.remove(layer, name)
        for name, node in layer.entries("constants", changes=True):
            owner = next((each for each, fields in self.kinds.items() if name.text in fields.parts), None)
            if owner and name.text not in self.constants.versions:
                fix = f"under `change:`, write `kinds: {{{owner}: {{{name.text}: ...}}}}`"
                self.diagnostics.add("not-in-base", name.span, f"`{name.text}` is a field, not a constant", fix)
            else:
                self.constants.change(layer, name, node)
        for name, node in layer.entries("rules", changes=True):
            self.rules.change(layer, name, node)
        for name, node in layer.entries("tactics", changes=True):
            self.tactics.change(layer, name, node)
        for name, edit in layer.mappings("tables", changes=True):
            self.table_edits.change(layer, name, edit)
        for name, edit in layer.mappings("presets", changes=True):
            self.change_preset(layer, name, edit)
        for kind, fields in layer.mappings("kinds", changes=True):
            self.change_defaults(layer, kind, fields)
        for ledger in (self.constants, self.rules, self.tables, self.presets, self.tactics):
            for name, node in layer.entries(ledger.section):
                ledger.define(layer, name, node)
        for name, members in layer.entries("enums"):
            self.add(self.enums, layer, name, [(member, member) for member in scalars_of(members)])
        for name, fields in layer.mappings("kinds"):
            self.add(self.kinds, layer, name, list(fields))

    def remove(self, layer: Layer, name: Scalar) -> None:
        ledgers = (self.rules, self.tables)
        holders = [ledger for ledger in ledgers if self.may_remove(ledger, layer, name.text)]
        if len(holders) > 1:
            summary = f"`{name.text}` is both a rule and a table"
            self.diagnostics.add("ambiguous-name", name.span, summary, "replace the one you mean under `change:`")
        elif holders and (own := holders[0].own(name.text, layer)):
            holders[0].twice(name, own)
        elif holders:
            holders[0].record(Version(layer, name, None))
        else:
            summary = f"{layer.no_base} has a rule or a table called `{name.text}`"
            names = [known for ledger in ledgers for known in ledger.names_in_bases(layer)]
            holder = next(
                (each for each in self.rules.names_in_bases(layer) if name.text in self.defined_by(each)), None
            )
            fix = f"the rule `{holder}` defines it" if holder else "`remove` takes a rule's id, or a table's name"
            self.diagnostics.unknown("not-in-base", name.span, summary, name.text, names, fix)

    def defined_by(self, rule: str) -> list[str]:
        return _defined(self.rules.versions[rule][-1])

    def may_remove(self, ledger: Ledger, layer: Layer, name: str) -> bool:
        """What a base has removed may be removed again only to settle that base's conflict with another."""
        inherited = ledger.inherited(name, layer)
        edits = self.table_edits.edits.get(name, []) if ledger is self.tables else []
        rivals = inherited + [edit for edit in edits if layer.extends(edit.layer)]
        return any(own.node or any(own.layer.is_unrelated_to(r.layer) for r in rivals) for own in inherited)

    def change_preset(self, layer: Layer, name: Scalar, edit: Mapping) -> None:
        if base := self.presets.to_change(layer, name):
            self.preset_edits.setdefault(name.text, []).append(Version(layer, name, edit, base))
            for path, field, value in _leaves(name.text, edit):
                self.preset_fields.record(Version(layer, field, value, base), path)

    def change_defaults(self, layer: Layer, kind: Scalar, changes: Mapping) -> None:
        def inherited(fields: Additions) -> list[str]:
            return [name for name, added in fields.parts.items() if any(layer.extends(v.layer) for v in added)]

        if kind.text not in self.kinds:
            summary = f"{layer.no_base} has fields for `{kind.text}`"
            self.diagnostics.unknown("not-in-base", kind.span, summary, kind.text, list(self.kinds))
            return
        fields = self.kinds[kind.text]
        known = set(inherited(fields))
        for name, default in changes:
            path = f"{kind.text}.{name.text}"
            if name.text not in known:
                summary = f"{layer.no_base} gives `{kind.text}` a field called `{name.text}`"
                fix = "if it is new, move it out of `change:` to `kinds:`, with its type"
                self.diagnostics.unknown("not-in-base", name.span, summary, name.text, known, fix)
            elif own := self.defaults.own(path, layer):
                self.defaults.twice(name, own)
            else:
                before = self.defaults.current(path, layer) or fields.parts[name.text][0]
                self.defaults.record(Version(layer, name, default, before), path)

    def add(self, owners: dict[str, Additions], layer: Layer, owner: Scalar, parts: list[tuple[Scalar, Node]]) -> None:
        existing = owners.setdefault(owner.text, Additions(owner, {})).parts
        for name, node in parts:
            version, others = Version(layer, name, node), existing.setdefault(name.text, [])
            related = next((other for other in others if not layer.is_unrelated_to(other.layer)), None)
            if related:
                summary = f"`{owner.text}` already has `{name.text}`"
                is_default = owners is self.kinds and related.layer is not layer
                fix = "to give it another default, use `change:`, in `kinds:`" if is_default else "list it once"
                places = [(related.name.span, f"`{related.layer.id}` adds it here")]
                self.diagnostics.add("already-defined", name.span, summary, fix, related=places)
            elif others and _squeezed(others[0].node) != _squeezed(node):
                summary = f"`{layer.id}` and `{others[0].layer.id}` add different fields called `{name.text}`"
                places = [(others[0].name.span, "the other is here")]
                self.diagnostics.add("conflict", name.span, summary, "rename one, or make them the same", (), places)
            else:
                others.append(version)

    def result(self, layers: list[Layer], under: UnderKeys) -> MergedRules:
        rules = dict(sorted(self.rules.settled(), key=lambda entry: entry[1].place))
        are_rules_disputed = bool(self.conflicts.found)
        constants = dict(self.constants.settled())
        tables = self.table_edits.merged(constants)
        list(self.preset_fields.settled())
        removed = {
            name: versions[-1]
            for ledger, kept in ((self.rules, rules), (self.tables, tables))
            for name, versions in ledger.versions.items()
            if name not in kept
        }
        return MergedRules(
            layers=layers,
            under=under,
            enums=self.enums,
            kinds=self.kinds,
            defaults=dict(self.defaults.settled()),
            constants=constants,
            presets={name: [first, *self.preset_edits.get(name, ())] for name, first in self.presets.settled()},
            tables=tables,
            tactics=dict(self.tactics.settled()),
            rules=rules,
            assumed=[Version(layer, *entry) for layer in layers for entry in layer.entries("assumed")],
            preferences=self.preferences(layers),
            removed=removed,
            are_rules_disputed=are_rules_disputed,
            retired=self.retired() | {name: removed[name] for name in removed if name in self.tables.versions},
        )

    def retired(self) -> dict[str, Version]:
        return {
            name: later
            for versions in self.rules.versions.values()
            for earlier, later in pairwise(versions)
            for name in _defined(earlier)
        }

    def preferences(self, layers: list[Layer]) -> list[Preference]:
        kept: dict[frozenset[str], Preference] = {}
        for layer in layers:
            for ranking in self.rankings(layer):
                for winner, loser in pairwise(ranking):
                    pair = frozenset((winner.text, loser.text))
                    rival = kept.get(pair)
                    kept[pair] = Preference(layer, winner, loser)
                    if rival and rival.winner.text != winner.text and not layer.extends(rival.layer):
                        self.report_rival_preference(rival, kept[pair], layers)
        return list(kept.values())

    def report_rival_preference(self, one: Preference, other: Preference, layers: list[Layer]) -> None:
        pair = {other.winner.text, other.loser.text}
        for layer in (layer for layer in layers if layer.extends(one.layer) and layer.extends(other.layer)):
            if any(pair <= {name.text for name in ranking} for ranking in self.rankings(layer)):
                return
        summary = f"`{other.layer.id}` prefers `{other.winner.text}`, and `{one.layer.id}` `{one.winner.text}`"
        fix = "use only one of them, or add a ruleset over both with its own `prefer:`"
        related = [(one.winner.span, "the other ranking is here")]
        self.diagnostics.add("conflict", other.winner.span, summary, fix, related=related)

    def rankings(self, layer: Layer) -> Iterator[list[Scalar]]:
        for document in layer.documents:
            prefer = document.root.get("prefer")
            if isinstance(prefer, Sequence):
                for ranking in (prefer, *prefer.items):
                    names = scalars_of(ranking)
                    if len(names) == 1 or len({name.text for name in names}) < len(names):
                        fix = "write `prefer: [WINNER, LOSER]`"
                        self.diagnostics.add("wrong-shape", names[-1].span, "a ranking needs two different rules", fix)
                    else:
                        yield names


def _defined(rule: Version) -> list[str]:
    return _DEFINED.findall(rule.node.text("script")) if isinstance(rule.node, Mapping) else []


def _squeezed(node: Node | None) -> str:
    return "".join(node.text.split()) if isinstance(node, Scalar) else ""


def _leaves(path: str, mapping: Mapping) -> Iterator[tuple[str, Scalar, Node]]:
    for name, node in mapping:
        if isinstance(node, Mapping):
            yield from _leaves(f"{path}.{name.text}", node)
        else:
            yield f"{path}.{name.text}", name, node
