"""Lays house rules' rows and keys over a table, key value by key value."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from cupola.diagnostics import Diagnostics
from cupola.ruleset.double_zero import as_meant
from cupola.ruleset.layers import Layer
from cupola.ruleset.ledger import Ledger
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.versions import Version, latest
from cupola.syntax.rows import Heading, Keys, parse_heading, report_chances

_SETTINGS = ("key", "text", "cite", "ruling")


class RowVersion(Struct):
    heading: Heading
    cells: Node
    version: Version
    keys: Keys  # what is left of the heading once later rulesets have carved theirs out


class MergedTable(Struct):
    definition: Version
    body: Mapping  # the definition, with its key and words as last changed
    key_set_by: Layer
    rows: list[RowVersion]  # those of later rulesets first
    rows_are_whole: bool


class TableEdits:
    def __init__(self, tables: Ledger, diagnostics: Diagnostics) -> None:
        self.tables = tables
        self.diagnostics = diagnostics
        self.edits: dict[str, list[Version]] = {}

    def change(self, layer: Layer, name: Scalar, edit: Mapping) -> None:
        if base := self.tables.to_change(layer, name):
            if not edit.entries and not any(document.lost for document in layer.documents):
                summary = f"this changes nothing in the table `{name.text}`"
                self.diagnostics.add("no-effect", name.span, summary, "give `rows:` or `key:`")
            self.edits.setdefault(name.text, []).append(Version(layer, name, edit, base))

    def merged(self, constants: dict[str, Version]) -> dict[str, MergedTable]:
        for name, edits in self.edits.items():
            self.report_lost_edits(name, edits)
        return {name: self.merge(name, definition, constants) for name, definition in self.tables.settled()}

    def report_lost_edits(self, name: str, edits: list[Version]) -> None:
        """A table removed or replaced by one ruleset would silently lose another's changes to it."""
        last = self.tables.versions[name][-1]
        for edit in edits:
            rivals = (edit.layer, last.layer)
            settled = any(all(map(later.layer.extends, rivals)) for later in edits)
            if edit.layer.is_unrelated_to(last.layer) and not settled:
                self.tables.conflicts.add(f"the table `{name}`", last, edit, ["tables", name])

    def merge(self, name: str, definition: Version, constants: dict[str, Version]) -> MergedTable:
        assert isinstance(definition.node, Mapping)
        edits = [edit for edit in self.edits.get(name, ()) if edit.previous is definition]
        body = Mapping(definition.node.span, dict(definition.node.entries))
        key_set_by = definition.layer
        for setting in _SETTINGS:
            if versions := latest(_versions_of(setting, edits)):
                *rivals, last = versions
                for rival in rivals if setting == "key" else ():
                    self.tables.conflicts.add(f"the key of the table `{name}`", rival, last, ["tables", name, "key"])
                assert last.node
                body.entries[setting] = last.name, last.node
                key_set_by = last.layer if setting == "key" else key_set_by
        errors = self.diagnostics.error_count
        by_layer: dict[Layer, list[RowVersion]] = {}
        for version in (definition, *edits):
            by_layer.setdefault(version.layer, []).extend(self.rows_of(version))
        is_readable = errors == self.diagnostics.error_count
        for rows in by_layer.values():
            for row, meant in zip(
                rows, as_meant([row.heading for row in rows], body.get("key"), constants), strict=True
            ):
                row.heading, row.keys = meant, meant.keys
            for natural in (False, True):
                headings = [row.heading for row in rows if row.heading.natural is natural]
                report_overlaps(headings, f"rows of `{name}`", self.diagnostics)
        rows = self.carve(name, by_layer)
        return MergedTable(definition, body, key_set_by, rows, is_readable)

    def rows_of(self, version: Version) -> Iterator[RowVersion]:
        assert isinstance(version.node, Mapping)
        rows = version.node.mapping("rows")
        if report_chances([typed.snippet for typed, _ in rows], self.diagnostics):
            return
        for typed, cells in rows:
            if heading := typed.parsed(parse_heading, self.diagnostics):
                yield RowVersion(heading, cells, Version(version.layer, typed, cells, version.previous), heading.keys)

    def carve(self, name: str, by_layer: dict[Layer, list[RowVersion]]) -> list[RowVersion]:
        carved: list[RowVersion] = []
        for layer, rows in reversed(by_layer.items()):
            for natural in (True, False):
                later = [row for row in carved if row.heading.natural is natural]
                taken = Keys.union(row.heading.keys for row in later)
                for row in (row for row in rows if row.heading.natural is natural):
                    row.keys -= taken
                    for other in later if row.heading.is_fractional else ():
                        row.keys -= other.heading.fractions_among(row.keys)
                    for rival in later if row.version.previous and row.keys != row.heading.keys else ():
                        if rival.keys and rival.version.layer.is_unrelated_to(layer):
                            self.report_unsettled(name, row, rival, later)
                    carved.append(row)
        return carved

    def report_unsettled(self, name: str, row: RowVersion, rival: RowVersion, later: list[RowVersion]) -> None:
        both = (row.version.layer, rival.version.layer)
        settled = Keys.union(other.heading.keys for other in later if all(map(other.version.layer.extends, both)))
        if disputed := (row.heading.keys & rival.heading.keys) - settled:
            heading = f"natural {disputed}" if row.heading.natural else str(disputed)
            path = ["tables", name, "rows", heading]
            self.tables.conflicts.add(f"row {heading} of `{name}`", row.version, rival.version, path)


def _versions_of(setting: str, edits: list[Version]) -> Iterator[Version]:
    for edit in edits:
        if isinstance(edit.node, Mapping) and setting in edit.node:
            yield Version(edit.layer, *edit.node.entries[setting], edit.previous)


def report_overlaps(headings: list[Heading], what: str, diagnostics: Diagnostics) -> None:
    pairs: list[tuple[int, int]] = []
    owners: dict[str, int] = {}
    for index, heading in enumerate(headings):
        pairs += [(owners[name], index) for name in heading.keys.names if owners.setdefault(name, index) != index]
    runs = sorted((*run, index) for index, heading in enumerate(headings) for run in heading.keys.intervals)
    reach: tuple[float, int] | None = None
    for low, high, index in runs:
        if reach and low <= reach[0]:
            pairs.append((min(reach[1], index), max(reach[1], index)))
        reach = max(reach or (high, index), (high, index))
    numbered = [(index, heading) for index, heading in enumerate(headings) if heading.odds is None]
    ends = sorted((Fraction(name), at) for at, each in numbered for name in each.keys.names if not name.isidentifier())
    for index, heading in numbered:
        for each in heading.ranges:
            for end, at in ends[bisect_left(ends, (each.low, 0)) : bisect_left(ends, (each.high, len(headings)))]:
                if at != index and each.holds(end):
                    pairs.append((min(at, index), max(at, index)))
    for second, first in {second: first for first, second in pairs}.items():
        one, other = headings[first], headings[second]
        shared = one.keys & other.keys or one.fractions_among(other.keys) or other.fractions_among(one.keys)
        summary = f"two {what} both hold {shared}"
        related = [(one.span, "the other is here")]
        diagnostics.add("overlapping-rows", other.span, summary, "keep it in one of them", related=related)
