"""What the checker knows: of all the rules (Context), and at one place in a script (Scope)."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import Struct, field

from cupola.check import typed
from cupola.check.grid import PLACE, Grid
from cupola.check.model import (
    Constant,
    Entity,
    Enum,
    Field,
    Group,
    Kind,
    Local,
    Member,
    Player,
    Routine,
    Rule,
    Rulebook,
    Tactic,
)
from cupola.check.types import BASIC, DICE, ERROR, VOID, Type, kind_type, optional
from cupola.check.visibility import Visibility
from cupola.diagnostics import Diagnostics, Span, limits
from cupola.diagnostics.codes import Code
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Scalar
from cupola.syntax import tree
from cupola.syntax.scanner import RESERVED

Named = Constant | Entity | Enum | Field | Group | Kind | Local | Member | Player | Routine | Rule | Tactic

CheckExpression = Callable[[tree.Expression, "Scope", Type | None], typed.Expression]
_OTHER_TYPE_NAMES = {"integer": "int", "float": "number", "str": "text", "string": "text", "boolean": "bool"}


class Context:
    """The rulebook so far. Games and examples are checked against it later."""

    def __init__(self, rulebook: Rulebook, diagnostics: Diagnostics, check_expression: CheckExpression) -> None:
        self.check_expression = check_expression  # for the parts of an expression that hold others
        self.rulebook = rulebook
        self.diagnostics = diagnostics
        visibility = Visibility(rulebook)
        self.hidden_in, self.author_of = visibility.hidden_in, visibility.author_of
        self.members: dict[str, list[Member]] = {}
        self.labels: set[str] = set()
        self.presets: dict[str, Any] = {}  # the blueprint of each, once it is worked out
        self.references: list[tuple[Span, Named]] = []  # each use of a name, for editors
        # Names whose definitions could not be read. That has been reported, so their uses are not.
        self.unreadable = {word for layer in rulebook.layers for each in layer.documents for word in each.lost}
        # A constant's type, or that of a value with no `->`, is worked out when it is first needed.
        self.constant_named: Callable[[str, Span], Constant | None] = lambda name, _: rulebook.constants.get(name)
        self.result_of: Callable[[Routine, Span], Type] = lambda routine, _: routine.result
        self.widened: set[Constant] = set()  # whole numbers that a house rule has made fractions
        self.idle_wildcards: list[tuple[Span, Type]] = []  # each `any action` that no action matches
        # For messages about a game: the rulesets, loaded or not, that give a kind a field.
        self.rulesets_with: Callable[[str, str], list[str]] = lambda kind, name: []
        # Whether a table is a value is known only once all are checked.
        self.tables_are_sorted = False
        self.pure_table_uses: list[tuple[Routine, Span, str]] = []

    def unknown(
        self,
        code: Code,
        name: tree.Name,
        summary: str,
        choices: Collection[str],
        fix: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        if name.name not in self.unreadable:
            self.diagnostics.unknown(code, name.span, summary, name.name, choices, fix, notes)

    def is_good_name(self, name: Scalar, what: str) -> bool:
        if name.text in RESERVED:
            summary = f"`{name.text}` is a reserved word, so it cannot name {what}"
            self.diagnostics.add("reserved-word", name.span, summary, f"choose another, such as `{name.text}_`")
        elif not name.text.isidentifier():
            mended = "".join(c if f"a{c}".isidentifier() else "_" for c in name.text)
            fix = "use letters, digits and `_`, starting with a letter"
            fix = f"write `{mended}`" if mended.isidentifier() else fix
            self.diagnostics.add("bad-name", name.span, f"`{name.text}` cannot be the name of {what}", fix)
            self.unreadable.add(mended)
        else:
            return True
        return False

    def type_named(self, name: tree.TypeName, depth: int = 0) -> Type:
        if depth > limits.NESTING:
            self.diagnostics.add("limit", name.span, f"this is past the limit on nesting, {limits.NESTING} deep")
            return ERROR
        if name.item:
            return self._compound(name, self.type_named(name.item, depth + 1))
        if named := self.rulebook.enums.get(name.name) or self.rulebook.kinds.get(name.name):
            self.references.append((name.span, named))
            return Type("enum", name.name) if isinstance(named, Enum) else kind_type(name.name)
        if name.name in BASIC:
            return BASIC[name.name]
        if name.name == "dice":  # a designer's own kind or enum of this name comes first
            return DICE
        choices = [*BASIC, "dice", *self.rulebook.type_names(name.name)]
        fix = "write `TYPE` or `TYPE = DEFAULT`, such as `int = 3`, `text`, `weapon?` or `list of int`"
        if name.name.lower() in _OTHER_TYPE_NAMES:
            choices, fix = [], f"write `{_OTHER_TYPE_NAMES[name.name.lower()]}`"
        summary = f"there is no type called `{name.name}`"
        self.unknown("unknown-type", tree.Name(name.span, name.name), summary, choices, fix)
        return ERROR

    def _compound(self, name: tree.TypeName, item: Type) -> Type:
        if name.key or name.name == "map":
            return self._map(name, item)
        if name.name not in ("?", "list", "set"):
            summary = f"only `list`, `set` and `map` come before `of`, not `{name.name}`"
            self.diagnostics.unknown("unknown-type", name.span, summary, name.name, ["list", "set", "map"])
        elif name.name == "set" and "?" in str(item):
            self.diagnostics.add("wrong-type", name.span, "a set cannot hold `none`", "use a list")
        elif item != ERROR:
            form: Literal["list", "set"] = "list" if name.name == "list" else "set"
            return optional(item) if name.name == "?" else Type(form, inner=item)
        return ERROR

    def _map(self, name: tree.TypeName, item: Type) -> Type:
        if name.name != "map" or not name.key:
            self.diagnostics.add(
                "unknown-type", name.span, "this is not a type", "write it like `map of Facing to int`"
            )
            return ERROR
        if name.key.name not in (*self.rulebook.enums, *self.rulebook.kinds, *BASIC, "?"):
            unknown = tree.Name(name.key.span, name.key.name)
            enums = [each for each in self.rulebook.type_names(unknown.name) if each in self.rulebook.enums]
            self.unknown(
                "unknown-type", unknown, f"there is no enum called `{unknown.name}`", enums, "add it under `enums:`"
            )
            return ERROR
        key = self.type_named(name.key)
        if key.form not in ("enum", "error"):
            fix = "list the members under `enums:`; for a figure on each entity, give its kind a field"
            self.diagnostics.add("wrong-type", name.key.span, f"a map is of an enum, and `{key}` is not one", fix)
        if key.form != "enum" or item == ERROR:
            return ERROR
        whole = part = Type("map", inner=item, key=key.name)
        size = 1
        while part.inner:
            size, part = size * (len(self.rulebook.enums[part.key].names) if part.key else 1), part.inner
        if size > limits.ITEMS:
            self.diagnostics.add("limit", name.span, f"this map is past the limit of {limits.ITEMS:,} items")
            return ERROR
        return whole


class Cast:
    """A game's entities, in set-up order, and the names they go by."""

    def __init__(
        self, entities: list[Entity], grid: Grid | None = None, lists: dict[str, typed.Entities] | None = None
    ) -> None:
        self.entities = entities
        self.grid = grid
        self.lists = lists or {}  # each area, and the copies of each entry that has some
        self.players: dict[str, Player] = {}
        self.named: dict[str, list[Entity]] = {}
        for entity in entities:
            if entity.vehicle:
                self.named.setdefault(entity.name, []).append(entity)
        self.named.update({entity.name: [entity] for entity in entities if not entity.vehicle})

    @property
    def names(self) -> list[str]:
        """Less those of places, which may be thousands."""
        return [*self.lists, *(name for name, (first, *_) in self.named.items() if not self.is_place(first))]

    def is_place(self, entity: Entity) -> bool:
        return self.grid is not None and entity.kind.name == PLACE.name

    def short_name(self, entity: Entity) -> str:
        return entity.name if self.named[entity.name] == [entity] else entity.full_name


class Scope(Struct):
    context: Context
    rule: Rule | None = None
    pure: str = ""  # what this place is, if it may not roll or change anything: "a `when`"
    constant: str = ""  # what this place is, if it may not read the game either
    result: Type | None = VOID  # None where `return` has no meaning
    usual: Routine | None = None
    cast: Cast | None = None
    nearby: dict[str, Entity] = field(default_factory=dict)  # in a vehicle's set-up, these come first
    locals: dict[str, Local] = field(default_factory=dict)
    lets: dict[str, Local] = field(default_factory=dict)  # of the steps, once they are over
    revealed: set[Local] = field(default_factory=set)  # they outlive a `secretly`, and their names may be used again
    shadowed: list[Local] = field(default_factory=list)
    unreadable: set[str] = field(default_factory=set)
    assigned: set[Field] = field(default_factory=set)
    implies_roll: bool = False  # `2d6` means `roll 2d6`, or `pool 2d6` where a list is wanted
    loops: int = 0
    depth: int = 0
    is_too_deep: bool = False

    @property
    def diagnostics(self) -> Diagnostics:
        return self.context.diagnostics

    @property
    def may_keep_dice(self) -> bool:
        """Where nothing can be rolled, `2d6` is a figure, and not a slip for `roll 2d6`."""
        return self.constant == "a constant" or self.pure == "a value"

    def error(self, code: Code, span: Span, summary: str, fix: str = "", notes: Iterable[str] = ()) -> typed.Invalid:
        self.diagnostics.add(code, span, summary, fix, notes)
        return typed.Invalid(span, ERROR)

    def cast_at(self, span: Span) -> Cast | None:
        """A game's own rules and tactics may name its entities too."""
        own = self.context.rulebook.own_set_up
        if self.cast or self.constant or own is None:
            return self.cast
        author = self.context.author_of(span)
        return own.cast if author and author.is_game else None

    @property
    def uses_the_board(self) -> bool:
        return bool(self.cast and self.cast.grid) or self.context.rulebook.uses_the_board

    def refer(self, span: Span, named: Named) -> None:
        self.context.references.append((span, named))

    def introduce(self, name: tree.Name, type: Type, default: typed.Expression | None = None) -> Local:
        if self.locals.get(name.name) in self.revealed:
            self.shadowed.append(self.locals[name.name])
        elif name.name in self.locals:
            fix = f"give this one another name, or change the first with `{name.name} = ...`"
            self.error("already-defined", name.span, f"`{name.name}` is already a name here", fix)
        self.locals[name.name] = local = Local(name.name, name.span, type, default)
        self.refer(name.span, local)
        return local

    @contextmanager
    def block(self) -> Iterator[None]:
        outer, shadowed = len(self.locals), len(self.shadowed)
        yield
        while len(self.shadowed) > shadowed:
            local = self.shadowed.pop()
            self.locals[local.name] = local
        while len(self.locals) > outer:
            self.locals.popitem()

    @contextmanager
    def purely(self, place: str) -> Iterator[None]:
        outer, self.pure = self.pure, self.pure or place
        yield
        self.pure = outer

    def effect(self, span: Span, does: str) -> bool:
        """Note something that rolls or changes the game. False, with an error, where that is not allowed."""
        if self.constant:
            self.read_game(span, does)
        elif self.pure:
            report_impure(self.diagnostics, span, self.pure, does)
        return not (self.constant or self.pure)

    def out_of_sight(self, code: Code, name: tree.Name, owner: Layer) -> typed.Invalid:
        summary = f"`{name.name}` belongs to `{owner.id}`, which this ruleset does not extend"
        return self.error(code, name.span, summary, f"name `{owner.id}` under `extends:`, or define it here")

    def read_game(self, span: Span, does: str) -> bool:
        if self.constant:
            fix = "use figures, constants and enum members; for more, write a `value` or `after set_up():`"
            self.error("not-constant", span, f"{self.constant} is fixed before play, but this {does}", fix)
        return not self.constant


def report_impure(diagnostics: Diagnostics, span: Span, place: str, does: str) -> None:
    fix = "do that in an event or a step, and keep the result in a field or a `let`"
    diagnostics.add("impure", span, f"{place} may not roll or change anything, but this {does}", fix)
