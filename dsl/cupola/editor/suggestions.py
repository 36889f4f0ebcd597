"""Gives the checker's choices their meanings, adds the calls that fit, and puts the wanted type first."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from cupola.check.built_ins import BUILT_INS
from cupola.check.entities import name_the_set_up
from cupola.check.geometry import GEOMETRY
from cupola.check.grid import DIRECTION, PLACE
from cupola.check.model import Constant, Entity, Enum, Field, Group, Local, Member, Player, Routine
from cupola.check.scope import Cast, Context, Named
from cupola.check.types import BOOL, DICE, ERROR, INT, PLAYER, VOID, Type, fits, kind_type, list_of
from cupola.diagnostics import Diagnostic, Span
from cupola.editor.cursor import Spot
from cupola.editor.mending import PLACEHOLDER, TARGET_DUE
from cupola.editor.terms import Term, term
from cupola.syntax.scanner import OPENING

Sort = Literal["name", "keyword", "key", "built-in", "file", "folder"]

_OPENS_EXPRESSION = "not roll pool can every true false none".split()
_IMPURE = ("pick", "draw", "choose", "act")
_WHO = {"choose": 1, "act": 1, "take_turn": 1, "allied": 2}  # how many of the first arguments are players or entities
_STATEMENT_START = re.compile(
    r"(?:\A|\n|;|^[ ]*(?:if|elif|else|for|while|repeat|event|action|instead|before|after)\b.*:) *\Z", re.M
)
_PURE_LINE = re.compile(r"\b(?:when|because)\b[^:]*$|^\s*(?:value|modify|always|expect)\b")
_OPERATOR = re.compile(r" *(?:[=!+-]?=|[<>]=?) *\[? *")


class Suggestion(Struct):
    text: str
    sort: Sort = "name"
    named: Named | Term | None = None


def suggest(unknown: Diagnostic, spot: Spot, context: Context | None) -> list[Suggestion]:
    """`unknown` is the checker's complaint about the placeholder."""
    assert unknown.span
    choices = [each for each in dict.fromkeys(unknown.choices) if PLACEHOLDER not in each]
    if isinstance(unknown.choices, set):
        choices.sort()
    if unknown.code == "syntax":
        return [Suggestion("instead of" if each == "instead" else each, "keyword") for each in choices]
    if unknown.code == "unknown-key" or context is None:
        return [Suggestion(each, "key") for each in choices]
    site = _Site(unknown.span, spot, context)
    if spot.players_key == "controls":
        known: dict[str, Named] = {**entities_at(spot, context), **_groups_at(spot, context)}
        choices = [each for each in choices if _type_of(known.get(each)) != list_of(PLACE)]
        return [Suggestion(each, named=known.get(each)) for each in choices if each in known or each == "game"]
    if spot.players_key == "plays" and not spot.is_move:
        return [Suggestion(each, named=context.rulebook.tactics.get(each) or term(each)) for each in choices]
    if unknown.code == "unknown-call":
        found = list(site.calls())
    elif unknown.code == "unknown-name" and site.is_expression:
        found = list(site.expressions(choices))
    else:
        known = site.meanings(unknown, choices)
        found = [Suggestion(each, named=known.get(each)) for each in choices]
    wanted = site.wanted()
    found = list({each.text: each for each in reversed(found)}.values())[::-1]
    return sorted(found, key=lambda each: not (wanted and _fits(each, wanted)))


def _fits(suggestion: Suggestion, wanted: Type) -> bool:
    type = BOOL if suggestion.text in ("true", "false") else _type_of(suggestion.named)
    return type is not None and fits(type, wanted) and (wanted != DICE or type.present == DICE)


def entities_at(spot: Spot, context: Context) -> dict[str, Entity]:
    return {name: entities[0] for name, entities in _cast_at(spot, context).named.items()}


def _groups_at(spot: Spot, context: Context) -> dict[str, Group]:
    return {name: Group(name, each.span, each.entities) for name, each in _cast_at(spot, context).lists.items()}


def _cast_at(spot: Spot, context: Context) -> Cast:
    own = context.rulebook.own_set_up
    return (own or name_the_set_up(spot.game, context, {})).cast


def _type_of(named: Named | Term | None) -> Type | None:
    if isinstance(named, Player):
        return PLAYER
    if isinstance(named, Local | Field | Member):
        return named.type
    if isinstance(named, Constant):
        return named.value.type
    if isinstance(named, Group):
        return list_of(kind_type(named.entities[0].kind.name)) if named.entities else None
    if isinstance(named, Entity):
        return kind_type(named.kind.name)
    return named.result if isinstance(named, Routine) else None


class _Site:
    """The placeholder's surroundings."""

    def __init__(self, span: Span, spot: Spot, context: Context) -> None:
        self.span = span
        self.spot = spot
        self.context = context
        self.rulebook = context.rulebook
        self.before = spot.scalar.text.partition(PLACEHOLDER)[0]
        self.line = self.before.rpartition("\n")[2]
        self.nearby = [(at, named) for at, named in context.references if at.within is spot.scalar.snippet]

    @property
    def is_expression(self) -> bool:
        return (
            not (self.spot.is_key and self.is_fixed)
            and self.spot.under not in ("like", "assumed")
            and not self.line.endswith(".")
        )

    @property
    def holds_statements(self) -> bool:
        keys = self.spot.keys
        if "rows" in keys[2:] and (table := self.rulebook.routines.get(keys[keys.index("rows", 2) - 1])):
            return table.result == VOID
        return self.spot.under in ("script", "steps")

    @property
    def is_fixed(self) -> bool:
        """Whether this is a constant, a default or a set-up, in which nothing may be called or rolled."""
        scripts = {"script", "steps", "tables", "watch", "odds", "never", "explore", "given", "players", "tactics"}
        return scripts.isdisjoint(self.spot.keys)

    @property
    def is_pure(self) -> bool:
        looks_only = {"watch", "odds", "never", "given", "players", "tactics"}
        return bool(_PURE_LINE.search(self.line)) or not looks_only.isdisjoint(self.spot.keys)

    @property
    def starts_statement(self) -> bool:
        is_start = self.holds_statements and not self.open_call() and _STATEMENT_START.search(self.before)
        return bool(is_start) or (self.spot.under == "explore" and not self.before)

    def meanings(self, unknown: Diagnostic, choices: list[str]) -> dict[str, Named]:
        rulebook = self.rulebook
        if unknown.code == "unknown-field":
            fitting = (kind.fields for kind in rulebook.kinds.values() if set(kind.fields) <= set(choices))
            fields: dict[str, Field] = max(fitting, key=len, default={})
            return {**self.cast(), **fields}
        if unknown.code == "unknown-type":
            return {**rulebook.enums, **rulebook.kinds}
        if unknown.code in ("unknown-name", "bad-row"):
            return {**rulebook.constants, **self.members(self.enum_of(choices))}
        if self.spot.under == "constants":
            return {**rulebook.constants}
        if self.spot.keys[:2] == ("change", "kinds") and self.spot.under in rulebook.kinds:
            return {**rulebook.kinds[self.spot.under].fields}
        tables = {name: routine for name, routine in rulebook.routines.items() if routine.table}
        return {**tables, **rulebook.rules} if unknown.code in ("unknown-rule", "not-in-base") else {}

    def enum_of(self, choices: list[str]) -> Enum | None:
        """Where the checker expects an enum, its choices start with the members."""
        enums = (each for each in self.rulebook.enums.values() if choices[: len(each.names)] == each.names)
        return max(enums, key=lambda each: len(each.names), default=None)

    def members(self, enum: Enum | None) -> dict[str, Member]:
        """Where two enums share a member's name, that of `enum`."""
        compass = self.rulebook.enums.get(DIRECTION.name)
        own = {name: each[0] for name, each in self.context.members.items()}
        return (compass.members if compass else {}) | own | (enum.members if enum else {})

    def cast(self) -> dict[str, Entity | Group | Player]:
        spans = {name.span for name, _ in self.spot.game.mapping("players")}
        players = (each for span, each in self.context.references if isinstance(each, Player) and span in spans)
        groups = _groups_at(self.spot, self.context)
        return {**{each.name: each for each in players}, **entities_at(self.spot, self.context), **groups}

    def locals(self) -> dict[str, Local]:
        """Under each name, the last one before the placeholder; or one after it, as a comprehension has."""
        keys = self.spot.keys
        table = self.rulebook.routines.get(keys[keys.index("tables") + 1]) if "tables" in keys[:-1] else None
        order = sorted(
            self.nearby, key=lambda use: (use[0].start < self.span.start, -abs(use[0].start - self.span.start))
        )
        owner = self.rulebook.routines.get(re.split(r"\W", self.before)[0]) if self.spot.is_move else table
        found = [*(owner.parameters if owner else ()), *(named for _, named in order if isinstance(named, Local))]
        return {local.name: local for local in found}

    def expressions(self, choices: list[str]) -> Iterator[Suggestion]:
        wanted, is_start = self.wanted(), self.starts_statement
        enum = (wanted and self.rulebook.enums.get(wanted.present.name)) or self.enum_of(choices)
        known: dict[str, Named] = {**self.rulebook.enums, **self.members(enum), **self.rulebook.constants}
        if enum and enum.span:
            choices = [*choices, *(name for name, each in known.items() if _type_of(each) == Type("enum", enum.name))]
        cast = {name: each for name, each in self.cast().items() if not (enum and name in enum.members)}
        known |= {**cast, **self.locals()}
        for name in choices:
            named = known.get(name)
            # A member is good only for its enum, or to compare. In a set-up, an entity is good only for its kind.
            is_limited = (isinstance(named, Member) and wanted != BOOL) or (isinstance(named, Entity) and self.is_fixed)
            is_stranger = is_limited and wanted and not fits(_type_of(named) or ERROR, wanted)
            if isinstance(named, Group) and self.is_fixed and wanted:  # an area is dealt out
                is_stranger = _type_of(named) != list_of(wanted.innermost)
            if wanted == PLAYER or isinstance(named, Player):
                is_stranger = isinstance(named, Constant | Member | Enum) or bool(wanted and wanted != PLAYER)
            can_start = named is None or isinstance(named, Local | Entity | Group)
            if not is_stranger and (can_start or not is_start) and name not in _OPENS_EXPRESSION:
                yield Suggestion(name, named=named)
        if self.is_fixed:
            yield from (Suggestion(word, "keyword") for word in ("true", "false") if word in choices)
            return
        routine, given = self.open_call() or (None, [])
        if routine and not given[-1].strip() and not self.spot.is_move:
            unnamed = routine.parameters[len(given) - 1 :]
            yield from (Suggestion(f"{each.name}=", named=each) for each in unnamed if each.default)
        yield from self.calls()
        words = sorted([*OPENING, "secretly"]) if is_start else _OPENS_EXPRESSION
        yield from (Suggestion(word, "keyword") for word in words if not (self.is_pure and word in ("roll", "pool")))

    def calls(self) -> Iterator[Suggestion]:
        routines = self.rulebook.routines.values()
        if hook := TARGET_DUE.search(self.before):
            for routine in routines:
                yield from (Suggestion(target, named=routine) for target in _targets(hook[1], routine))
            if hook[1] != "modify":
                yield Suggestion("any action", "keyword")
            return
        if re.search(r"\b(can|refused) +$", self.line):
            yield from (Suggestion(action.name, named=action) for action in self.rulebook.actions)
            return
        is_start, is_pure = self.starts_statement, self.is_pure
        for routine in (routine for routine in routines if routine.span):
            is_value = routine.sort == "value"
            if not is_value if is_start else is_value or (routine.result != VOID and not is_pure):
                yield Suggestion(routine.name, named=routine)
        clause = re.findall(r"^(?!when|despite)\w+", self.before, re.M)[-1:]
        if is_start:
            names = ["act", "take_turn"] if self.spot.under != "explore" else []
        else:
            names = [each for each in BUILT_INS if each not in ("usual", "take_turn", *(_IMPURE if is_pure else ()))]
            if not (self.rulebook.uses_the_board or "board" in self.spot.game):
                names = [each for each in names if each not in GEOMETRY]
        names += ["usual"] if clause == ["instead"] else []
        yield from (Suggestion(name, "built-in", term(name)) for name in names)

    def open_call(self) -> tuple[Routine | None, list[str]] | None:
        """The call whose brackets the placeholder stands in, and its arguments so far."""
        call = self.open_brackets()
        return (self.rulebook.routines.get(call[1]), call[2].split(",")) if call else None

    def open_brackets(self) -> re.Match[str] | None:
        text, count = self.before, 1
        while count:
            text, count = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", "", text)
        return re.search(r"(\w*)\(([^(]*)\Z", text)

    def wanted(self) -> Type | None:
        """The type of the field or parameter being given, or of what stands before a comparison or an assignment."""
        head = re.sub(r"[\w.]*\Z", "", self.before)
        key = self.spot.trail[-1].span if self.spot.trail else None
        fields = (named for span, named in self.context.references if span is key and isinstance(named, Field))
        type = next((each.type.item if each.type.is_collection else each.type for each in fields), None)
        if type and type.key:
            type = Type("enum", type.key) if self.spot.is_key else type.per_member
        type = DICE if re.search(r"\broll +\Z", head) else type
        for span, named in self.nearby:
            if head[span.end :] == "[" and (held := _type_of(named)) and held.present.key:
                type = Type("enum", held.present.key)
            elif span.end <= len(head) and _OPERATOR.fullmatch(head, span.end):
                type = _type_of(named)
                type = type.item if type and "[" in head[span.end :] else type
        routine, given = self.open_call() or (None, [])
        if routine and (argument := re.fullmatch(r"\s*(?:(\w+) *= *)?[\w.]*", given[-1])):
            for position, parameter in enumerate(routine.parameters, 1):
                if parameter.name == argument[1] or (not argument[1] and position == len(given)):
                    type = parameter.type
        elif (call := self.open_brackets()) and len(given) <= _WHO.get(call[1], 0) and not given[-1].strip():
            type = PLAYER
        return None if type == ERROR else type


def _targets(word: str, routine: Routine) -> list[str]:
    """The ways in which a clause that starts with `word` may name a routine."""
    name = routine.name
    key = [f"{name}.key"] if routine.table else []
    if word == "modify":
        key += [f"{name}.column"] if routine.table and routine.table.shift else []
        return key or ([f"{name}.cost"] if routine.costs else [name] if fits(INT, routine.result) else [])
    if word in ("forbid", "allow"):
        return [name] if routine.sort == "action" else []
    if word in ("before", "after"):
        return [] if routine.sort == "value" else [name]
    return [name, *key]
