"""For any name, the lines of a house rule that take hold of it. As they stand, they change no play."""

from collections.abc import Container
from typing import Any

from cupola.browse.index import Item
from cupola.check.model import Constant, Enum, Field, Routine, Rule, Rulebook, Tactic
from cupola.check.types import VOID
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.table_edits import MergedTable, RowVersion
from cupola.ruleset.versions import Version
from cupola.ruleset.yaml_text import dump, plain


def hook_to_copy(item: Item, rulebook: Rulebook) -> str:
    return dump(_entries(item, rulebook), flow=None if item.sort in ("enum", "table", "preset") else False)


def as_written(node: Node | None) -> Any:
    """As `plain`, but with no blanks at the ends of lines, which would keep a script from being written below a `|`."""
    if isinstance(node, Mapping):
        return {key.text: as_written(value) for key, value in node}
    if isinstance(node, Scalar) and not node.is_blank:
        return "\n".join(line.rstrip() for line in node.text.strip("\n").split("\n"))
    return plain(node) if node else {}


def rows_in_force(table: MergedTable) -> dict[str, Any]:
    """In the order first written, and under what later rulesets have left of each heading."""

    def heading(row: RowVersion) -> str:
        carved = f"natural {row.keys}" if row.heading.natural else str(row.keys)
        return row.heading.span.words if row.keys == row.heading.keys or row.heading.is_else else carved

    rows = sorted(table.rows, key=lambda row: (row.heading.is_else, not row.heading.natural, row.keys.intervals[:1]))
    return {heading(row): as_written(row.cells) for row in rows if row.keys}


def _entries(item: Item, rulebook: Rulebook) -> dict[str, Any]:
    merged, name = rulebook.merged, item.name
    match thing := item.thing:
        case Routine():
            rule = _rule(name, _clauses(thing), rulebook)
            rows = list(rows_in_force(merged.tables[name]).items()) if thing.table else []
            return {"change": {"tables": {name: {"rows": dict(rows[:1])}}}, **rule} if rows else rule
        case Constant():
            return {"change": {"constants": {name: as_written(merged.constants[name].node)}}}
        case Rule():
            return {"change": {"rules": {name: as_written(merged.rules[name].node)}}}
        case Tactic():
            return {"change": {"tactics": {name: as_written(merged.tactics[name].node)}}}
        case Version():
            return {"change": {"presets": {name: _preset_fields(merged.presets[name])}}}
        case Field():
            return _field(thing, rulebook)
    assert isinstance(thing, Enum)
    return _member(thing, rulebook)


def _rule(name: str, clauses: list[str], rulebook: Rulebook) -> dict[str, Any]:
    body = {"text": "Say here what your rule does.", "script": "".join(f"{line}\n" for line in clauses)}
    return {"rules": {_fresh(f"my_{name}", rulebook.rules): body}}


def _clauses(routine: Routine) -> list[str]:
    name, names = routine.name, f"({', '.join(each.name for each in routine.parameters)})"
    clauses = []
    if routine.table and routine.table.key.result.is_numeric:
        clauses.append(f"modify {name}.key{names} by 0")
    elif routine.costs:
        clauses.append(f"modify {name}.cost{names} by 0")
    elif routine.result.is_numeric and routine.sort != "action" and not routine.table:
        clauses.append(f"modify {name}{names} by 0")
    if routine.sort != "value":
        clauses += [f"after {name}{names}:", "  pass"]
    if routine.result != VOID and not (routine.sort == "value" and clauses):
        clauses += [f"instead of {name}{names}:", "  return usual()"]
    if routine.sort == "action":
        clauses.append(f'# forbid {name}{names} when CONDITION because "REASON"')
    return clauses


def _preset_fields(versions: list[Version]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for version in versions:
        fields |= as_written(version.node)
    figures = {name: value for name, value in fields.items() if name not in ("kind", "like") and isinstance(value, str)}
    return figures or fields


def _field(field: Field, rulebook: Rulebook) -> dict[str, Any]:
    """Its default; or, where a house rule can give it none, a value that reads it."""
    if changed := rulebook.merged.defaults.get(f"{field.kind}.{field.name}"):
        default = as_written(changed.node)
    elif field.default:
        default = field.default.span.words
    elif field.span and not field.is_required:
        default = "none" if field.type.form == "?" else []
    else:
        owner = "game" if field.kind == "game" else "it"
        value = _fresh(f"my_{field.name}", rulebook.routines)
        parameter = "" if field.kind == "game" else f"it: {field.kind}"
        return _rule(field.name, [f"value {value}({parameter}) = {owner}.{field.name}"], rulebook)
    return {"change": {"kinds": {field.kind: {field.name: default}}}}


def _member(enum: Enum, rulebook: Rulebook) -> dict[str, Any]:
    """A new member needs a row in each table that the enum is the key of. No house rule can add a column."""
    member, tables = _fresh(f"my_{enum.name.lower()}", {*enum.members, *rulebook.constants}), {}
    for name, table in ((name, routine.table) for name, routine in rulebook.routines.items() if routine.table):
        if table.column and table.column.type.name == enum.name and not any(each.is_else for each in table.columns):
            return {"kinds": {"game": {_fresh(member, rulebook.kinds["game"].fields): f"{enum.name}?"}}}
        if table.key.result.name == enum.name and not any(row.heading.is_else for row in table.rows):
            *_, cells = rows_in_force(rulebook.merged.tables[name]).values()
            tables[name] = {"rows": {member: cells}}
    return {"enums": {enum.name: [member]}} | ({"change": {"tables": tables}} if tables else {})


def _fresh(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_2"
    return name
