"""Declares a rulebook's enums, kinds and constants, and marks what is assumed."""

import re

from cupola.check import typed
from cupola.check.conversions import convert
from cupola.check.expressions import check
from cupola.check.grid import DIRECTION, DIRECTIONS, PLACE
from cupola.check.maps import lacking
from cupola.check.model import Assumption, Constant, Enum, Field, Kind, Member, Table
from cupola.check.operands import require
from cupola.check.scope import Context, Scope
from cupola.check.scripts import expression_in, value_in
from cupola.check.types import BASIC, DICE, ERROR, INT, NUMBER, TEXT, Type, kind_type, list_of, optional
from cupola.diagnostics import Diagnostics, Span, limits
from cupola.diagnostics.wording import an, nearest, series
from cupola.ruleset.nodes import Node, Scalar
from cupola.ruleset.schema import CARRIED
from cupola.ruleset.versions import Version
from cupola.syntax import tree
from cupola.syntax.parser import parse_field

_BARE_VALUES = {"int": r"[-+]?\d+", "number": r"[-+]?\d+[./]\d+", "bool": "true|false|yes|no", "dice": r"\d+d\d+.*"}
_SET_UP_KEYS = ("like", "under", *CARRIED)


def declare_vocabulary(context: Context) -> None:
    _declare_kinds(context)
    _declare_enums(context)
    _declare_the_board(context)
    constants = _Constants(context)
    for name, version in context.rulebook.merged.constants.items():
        if context.is_good_name(version.first.name, "a constant"):
            constants.named(name, version.name.span)
    _declare_fields(context)


def _declare_kinds(context: Context) -> None:
    kinds = context.rulebook.kinds
    kinds.update({name: Kind(name, None, {}) for name in ("game", "vehicle", *CARRIED.values())})
    for group, kind in CARRIED.items():
        kinds["vehicle"].fields[group] = Field("vehicle", group, list_of(kind_type(kind)), is_derived=True)
        kinds[kind].fields["vehicle"] = Field(kind, "vehicle", optional(kind_type("vehicle")))
    built_in = list(kinds)
    for name, additions in context.rulebook.merged.kinds.items():
        if name in kinds or not _is_free_type_name(context, additions.name, "a kind"):
            continue
        # A slip for a built-in kind would otherwise make a new one that nothing uses.
        meant = next((kind for kind in built_in if _is_slip_for(name, kind)), None)
        if meant:
            summary = f"`{name}` would be a new kind, but is nearly `{meant}`"
            context.diagnostics.unknown("unknown-type", additions.name.span, summary, name, [meant])
            context.unreadable.update(additions.parts)
        kinds[name] = Kind(name, additions.name.span, {})


def _is_slip_for(name: str, kind: str) -> bool:
    return name.lower() in (kind, kind + "s") or (len(kind) > 4 and nearest(name, [kind], 0.85) is not None)


def _is_free_type_name(context: Context, name: Scalar, what: str) -> bool:
    if name.text in BASIC or name.text in context.rulebook.kinds:
        context.diagnostics.add("already-defined", name.span, f"`{name.text}` is already a type", "choose another name")
        return False
    return context.is_good_name(name, what)


def _declare_enums(context: Context) -> None:
    for name, additions in context.rulebook.merged.enums.items():
        if not _is_free_type_name(context, additions.name, "an enum"):
            continue
        enum = context.rulebook.enums[name] = Enum(name, additions.name.span, {})
        for first, *_ in additions.parts.values():
            if context.is_good_name(first.name, "an enum member"):
                member = Member(first.name.text, first.name.span, Type("enum", name), len(enum.members))
                enum.members[member.name] = member
                enum.names.append(member.name)
                context.members.setdefault(member.name, []).append(member)


def _declare_the_board(context: Context) -> None:
    """Rules that have a use of their own for either name keep it."""
    kinds, enums = context.rulebook.kinds, context.rulebook.enums
    if PLACE.name not in enums:
        kinds.setdefault(PLACE.name, Kind(PLACE.name, None, {}))
    if DIRECTION.name not in (*kinds, *enums):
        members = {name: Member(name, None, DIRECTION, index) for index, name in enumerate(DIRECTIONS)}
        enums[DIRECTION.name] = Enum(DIRECTION.name, None, members, list(members))


class _Constants:
    """Checks each constant when it is first named, so that they may be written in any order."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.underway: list[str] = []
        context.constant_named = self.named

    def named(self, name: str, used_at: Span) -> Constant | None:
        rulebook = self.context.rulebook
        version = rulebook.merged.constants.get(name)
        if version is None or name in rulebook.constants:
            return rulebook.constants.get(name)
        if name in self.underway and name in self.context.members:
            return None
        if name in self.underway or len(self.underway) > limits.NESTING:
            self.report_depth(name, used_at)
            return Constant(name, version.name.span, version.layer, typed.Invalid(used_at, ERROR))
        self.underway.append(name)
        value, is_widened = self.value(version)
        self.underway.pop()
        constant = Constant(name, version.name.span, version.layer, value, is_changed=bool(version.previous))
        rulebook.constants[name] = constant
        if is_widened:
            self.context.widened.add(constant)
        return constant

    def report_depth(self, name: str, used_at: Span) -> None:
        if name in self.underway:
            circle = " needs ".join(f"`{each}`" for each in [*self.underway[self.underway.index(name) :], name])
            self.context.diagnostics.add(
                "circular", used_at, f"a constant needs itself: {circle}", "write the figure out"
            )
        else:
            summary = f"constants wait for one another past the limit on nesting, {limits.NESTING} deep"
            self.context.diagnostics.add("limit", used_at, summary, "put each below those it uses")

    def value(self, version: Version) -> tuple[typed.Expression, bool]:
        """A changed constant keeps the type it had, except that a whole number may become a fraction or dice."""
        assert version.node and version.first.node
        context, scope = self.context, Scope(self.context, constant="a constant")
        written = expression_in(version.node, context.diagnostics)
        if version.previous is None:
            return check(written, scope), False
        diagnostics, context.diagnostics = context.diagnostics, Diagnostics(is_heard=False)
        before = self.former_type(version.first.node, scope)
        context.diagnostics = diagnostics
        if before == TEXT and isinstance(version.node, Scalar) and version.node.curly:
            return typed.Literal(version.node.span, TEXT, version.node.text), False
        if before.is_vague:
            return check(written, scope), False
        value = check(written, scope, None if before == INT else before)
        wanted = before if before != INT else DICE if value.type == DICE else NUMBER
        value = convert(value, wanted, scope, f"`{version.name.text}` is")
        return value, before == INT and value.type in (NUMBER, DICE)

    def former_type(self, node: Node, scope: Scope) -> Type:
        known = set(self.context.rulebook.constants)
        type = check(expression_in(node, scope.diagnostics), scope).type
        # Constants first met on the way are checked again, where their errors are heard.
        for name in set(self.context.rulebook.constants) - known if scope.diagnostics.error_count else ():
            del self.context.rulebook.constants[name]
        return type


def _declare_fields(context: Context) -> None:
    merged, diagnostics = context.rulebook.merged, context.diagnostics
    for kind in context.rulebook.kinds.values():
        for name, (first, *_) in merged.kinds[kind.name].parts.items() if kind.name in merged.kinds else ():
            if name in kind.fields or name in _SET_UP_KEYS:
                summary = f"`{name}` has a meaning of its own for {an(kind.name)}"
                diagnostics.add("already-defined", first.name.span, summary, "choose another name")
            elif context.is_good_name(first.name, "a field"):
                kind.fields[name] = _field(context, kind, first, merged.defaults.get(f"{kind.name}.{name}"))
        kind.required = [each for each in kind.fields.values() if each.is_required]


def _field(context: Context, kind: Kind, declared: Version, changed: Version | None) -> Field:
    assert isinstance(declared.node, Scalar)
    name, scope = declared.name.text, Scope(context, constant="a default")
    written = _declaration(context, declared.node)
    type = context.type_named(written.type) if written else ERROR
    default = require(written.default, type, scope, f"`{name}` holds") if written and written.default else None
    for node in _changes(changed, type):
        if isinstance(node, Scalar) and node.text.replace(" ", "").startswith(f"{type}=".replace(" ", "")):
            fix = f"write `{name}: {node.text.partition('=')[2].strip()}`"
            default = scope.error("syntax", node.span, "under `change:`, a field keeps its type", fix)
        elif isinstance(node, Scalar) and (node.text.startswith('"') or node.text in context.rulebook.constants):
            default = require(expression_in(node, context.diagnostics), type, scope, f"`{name}` holds")
        else:
            default = value_in(node, type, scope, f"`{name}` holds", default)
    if default and (missing := lacking(default, context.rulebook)):
        summary = f"`{name}` has no default for {series(f'`{each}`' for each in missing)}"
        default = scope.error("missing-field", default.span, summary, "give every member one")
    return Field(kind.name, name, type, declared.name.span, (changed or declared).layer, default)


def _changes(changed: Version | None, type: Type) -> list[Node]:
    """The last word on a default. For a map, each house rule's in turn."""
    if not (changed and changed.previous and changed.node):
        return []
    return [*(_changes(changed.previous, type) if type.present.key else ()), changed.node]


def _declaration(context: Context, node: Scalar) -> tree.FieldDeclaration | None:
    guess = next((type for type, pattern in _BARE_VALUES.items() if re.fullmatch(pattern, node.text, re.I)), "")
    if guess:
        context.diagnostics.add("syntax", node.span, "a field starts with its type", f"write `{guess} = {node.text}`")
        return None
    return node.parsed(parse_field, context.diagnostics)


def mark_assumptions(context: Context) -> None:
    rulebook = context.rulebook
    figures: dict[str, list[Constant | Field | Table]] = {name: [each] for name, each in rulebook.constants.items()}
    for name, routine in rulebook.routines.items():
        if routine.table:
            figures.setdefault(name, []).append(routine.table)
    for kind in rulebook.kinds.values():
        for name, field in kind.fields.items():
            figures.setdefault(name, []).append(field)
            figures[f"{kind.name}.{name}"] = [field]
    for mark in rulebook.merged.assumed:
        assert isinstance(mark.node, Scalar)
        name = mark.name.text
        if name not in figures and name not in rulebook.merged.removed:
            summary = f"there is no constant, field or table called `{name}`"
            context.unknown("unknown-name", tree.Name(mark.name.span, name), summary, figures)
        assumption = Assumption(name, " ".join(mark.node.text.split()), mark.layer)
        for figure in figures.get(name, ()):
            setters = [row.set_by for row in figure.rows if row.keys] if isinstance(figure, Table) else [figure.set_by]
            if any(map(assumption.covers, setters)):
                figure.assumed = assumption
        if any(figure.assumed is assumption for figure in figures.get(name, ())):
            rulebook.assumptions.append(assumption)
