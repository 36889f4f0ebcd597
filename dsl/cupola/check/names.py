"""Works out what a bare name, or a name after a dot, stands for."""

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.grid import COORDINATES, DIRECTION, NO_EAST, NOT_ON_HEXES, PLACE, square_named
from cupola.check.model import Constant, Entity, Enum, Group, Kind, Member
from cupola.check.scope import Cast, Named, Scope
from cupola.check.types import BOOL, ERROR, INT, NONE, PLAYER, TEXT, Type, fits, kind_type
from cupola.diagnostics import Span
from cupola.diagnostics.wording import an, listing, series
from cupola.ruleset.layers import Layer
from cupola.ruleset.schema import CARRIED
from cupola.syntax import tree
from cupola.syntax.dice_words import DIE
from cupola.syntax.foreign_dice import foreign_dice

_SPELLINGS = {"true": True, "yes": True, "false": False, "no": False, "none": None}

Meaning = tuple[Named | None, typed.Expression]


def meanings(name: tree.Name, scope: Scope) -> list[Meaning]:
    """All that the name could stand for, strongest claim first."""
    found = [meaning for meaning in _namesakes(name, scope) if not _hidden_in(meaning, scope)]
    is_a_word = name.name.lower() in _SPELLINGS or DIE.fullmatch(name.name) or name.name in scope.context.rulebook.enums
    return [each for each in found if not (is_a_word and gives_way(each, scope))]


def _hidden_in(meaning: Meaning, scope: Scope) -> Layer | None:
    named, meant = meaning
    return scope.context.hidden_in(named, meant.span) if isinstance(named, Constant | Member) else None


def _namesakes(name: tree.Name, scope: Scope) -> list[Meaning]:
    context, span = scope.context, name.span
    found: list[Meaning] = []
    if local := scope.locals.get(name.name) or scope.lets.get(name.name):
        found.append((local, typed.LocalRead(span, local.type, local)))
    if name.name == "game":
        found.append((None, typed.GameRead(span, kind_type("game"))))
    if name.name in scope.nearby:
        found.append(_entity(span, scope.nearby[name.name]))
    elif cast := scope.cast_at(span):
        found += _in_cast(name, cast)
    if scope.cast and (player := scope.cast.players.get(name.name)):
        found.append((player, typed.Literal(span, PLAYER, player.value)))
    if name.name in context.rulebook.merged.constants and (constant := context.constant_named(name.name, span)):
        found.append((constant, typed.ConstantRead(span, constant.value.type, constant)))
    if name.name in context.members:
        found += [_member(span, member) for member in context.members[name.name]]
    if (built_in := context.rulebook.enums.get(DIRECTION.name)) and not built_in.span and name.name in built_in.members:
        found.append(_member(span, built_in.members[name.name]))
    return found


def _in_cast(name: tree.Name, cast: Cast) -> list[Meaning]:
    if name.name not in cast.lists:
        return [_entity(name.span, entity) for entity in cast.named.get(name.name, ())]
    listed = cast.lists[name.name]
    return [(Group(name.name, listed.span, listed.entities), replace(listed, span=name.span))]


def gives_way(meaning: Meaning, scope: Scope) -> bool:
    """A direction, or an entity in a game's own rules, is meant only where nothing else could be."""
    named, meant = meaning
    if isinstance(named, Entity) and not scope.cast and (cast := scope.cast_at(meant.span)):
        return not cast.is_place(named)
    return isinstance(named, Member) and named.span is None


def needs_hint(node: tree.Expression, scope: Scope) -> bool:
    """Whether an expression is best checked once the type wanted of it is known."""
    if isinstance(node, tree.ListDisplay):
        return all(needs_hint(item, scope) for item in node.items)
    if isinstance(node, tree.Dice):
        return not node.word
    return isinstance(node, tree.Name) and len(meanings(node, scope)) != 1


def check_name(name: tree.Name, scope: Scope, expected: Type | None) -> typed.Expression:
    found = meanings(name, scope)
    if len(found) == 1 and expected != BOOL:
        return _taken(name, found[0], scope)
    fitting = [meaning for meaning in found if expected and fits(meaning[1].type, expected)]
    if not fitting and (not found or expected == BOOL) and name.name.lower() in _SPELLINGS:
        value = _SPELLINGS[name.name.lower()]
        return typed.Literal(name.span, NONE if value is None else BOOL, value)
    if not found:
        if owner := next(filter(None, (_hidden_in(each, scope) for each in _namesakes(name, scope))), None):
            return scope.out_of_sight("unknown-name", name, owner)
        return report_unknown_name(name, scope, expected)
    (named, meant), *others = [each for each in fitting or found if not gives_way(each, scope)] or fitting or found
    if isinstance(meant, typed.EntityRead):
        others = [other for other in others if isinstance(other[1], typed.EntityRead)]
    elif isinstance(meant, typed.LocalRead | typed.GameRead | typed.Entities):
        others = []
    elif meant.type == PLAYER:
        if expected != ERROR and any(isinstance(other[0], Constant) for other in others):
            summary = f"`{name.name}` could mean the player or the constant"
            return scope.error("ambiguous-name", name.span, summary, "give the player another name")
        others = []
    if others:
        if expected == ERROR:
            return typed.Invalid(name.span, ERROR)
        ways = [_in_full(each) for each in (named, *(other[0] for other in others))]
        summary = f"`{name.name}` could mean {series(ways[:6], 'or')}"
        return scope.error("ambiguous-name", name.span, summary, "write the one you mean in full")
    return _taken(name, (named, meant), scope)


def _taken(name: tree.Name, meaning: Meaning, scope: Scope) -> typed.Expression:
    named, meant = meaning
    if named:
        scope.refer(name.span, named)
    if isinstance(meant, typed.ConstantRead):
        meant.constant.is_used = True
    if isinstance(named, Member) and named.span is None and named.index in NOT_ON_HEXES:
        cast = scope.cast_at(name.span)
        if name.name in scope.context.unreadable:
            return typed.Invalid(name.span, ERROR)
        if cast and cast.grid and cast.grid.is_hex:
            return scope.error("bad-value", name.span, f"hexes have no `{name.name}`", NO_EAST)
    return meant


def enum_member(node: tree.Attribute, scope: Scope) -> typed.Expression | None:
    """`Part.gun`, or None if what stands before the dot is no enum."""
    if not isinstance(node.owner, tree.Name) or meanings(node.owner, scope):
        return None
    enum = scope.context.rulebook.enums.get(node.owner.name)
    if enum is None:
        return None
    scope.refer(node.owner.span, enum)
    if member := enum.members.get(node.field.name):
        return replace(_taken(node.field, _member(node.span, member), scope), span=node.span)
    summary = f"`{enum.name}` has no member called `{node.field.name}`"
    notes = [f"`{enum.name}` has: {listing(enum.members)}."]
    scope.context.unknown("unknown-name", node.field, summary, enum.members, notes=notes)
    return typed.Invalid(node.span, ERROR)


def check_attribute(
    node: tree.Attribute, owner: typed.Expression, scope: Scope, expected: Type | None
) -> typed.Expression:
    """`owner.field`, or `tank.ann` for someone in a vehicle's set-up."""
    name = node.field
    if owner.type == ERROR:
        return typed.Invalid(node.span, ERROR)
    if owner.type.form != "kind":
        summary = f"`{owner.span.words}` is {owner.type.described}, which has no fields"
        fix = "to ask each item, write `[x.FIELD for x in ...]`" if owner.type.is_collection else ""
        if isinstance(owner, typed.Entities) and owner.entities:
            fix = f"name one, as in `{owner.entities[0].full_name}.{name.name}`, or write `for x in {owner.span.words}`"
        fix = f"write `{owner.span.words}[{name.name}]`" if owner.type.key else fix
        return scope.error("unknown-field", name.span, summary, fix)
    kind = scope.context.rulebook.kinds[owner.type.name]
    carried = owner.entity.carried if isinstance(owner, typed.EntityRead) else {}
    field, entity = kind.fields.get(name.name), carried.get(name.name)
    if isinstance(owner, typed.EntityRead) and name.name in owner.entity.copies:
        return replace(owner.entity.copies[name.name], span=node.span)
    if owner.type == PLACE and name.name in COORDINATES and not field:
        is_known = scope.read_game(node.span, "asks about the board")
        return typed.Geometry(node.span, INT, name.name, (owner,)) if is_known else typed.Invalid(node.span, ERROR)
    if entity and not (field and expected and not fits(kind_type(entity.kind.name), expected)):
        scope.refer(name.span, entity)
        if field and (not expected or fits(field.type, expected)):
            summary = f"`{node.span.words}` means the {entity.kind.name} of that name, and not the field `{name.name}`"
            scope.diagnostics.add("hidden-field", name.span, summary, f"give the {entity.kind.name} another name")
        return _entity(node.span, entity)[1]
    if field is None:
        whose = f"In the rule `{scope.rule.name}`, " if scope.rule and not scope.rule.is_table else ""
        notes = [f"{whose}`{owner.span.words}` is {an(kind.name)}."]
        on_a_board = COORDINATES if owner.type == PLACE else ()
        notes += [f"It carries: {listing(carried)}."] if carried else []
        report_unknown_field(name, kind, scope, [*kind.fields, *carried, *on_a_board], notes)
    elif scope.read_game(node.span, f"reads the field `{name.name}`"):
        scope.refer(name.span, field)
        return typed.FieldRead(node.span, field.type, owner, field)
    return typed.Invalid(node.span, ERROR)


def report_unknown_field(name: tree.Name, kind: Kind, scope: Scope, choices: list[str], notes: list[str]) -> None:
    rulebook = scope.context.rulebook
    who = "the game" if kind.name == "game" else an(kind.name)
    fix = ""
    if name.name in rulebook.routines:
        fix = f"`{name.name}` is called, as `{name.name}(...)`"
    elif holders := [other.name for other in rulebook.kinds.values() if name.name in other.fields]:
        fix = f"it is a field of {series(map(an, holders))}"
    elif name.name in ("count", "number", "quantity") and kind.name != "game":
        fix = "for several alike in a game's set-up, write `copies`"
    notes = [
        *notes,
        f"{who.capitalize()} has: {listing(sorted(kind.fields)) or 'no fields yet'}.",
        f"If `{name.name}` is meant to be new, add it under `kinds:`, in `{kind.name}:`.",
    ]
    if name.name in CARRIED and kind.span:
        notes[-1] = f"Whatever carries {name.name} is a vehicle: under `kinds:`, write `vehicle:` for `{kind.name}:`."
    scope.context.unknown("unknown-field", name, f"{who} has no field called `{name.name}`", choices, fix, notes)


def _entity(span: Span, entity: Entity) -> Meaning:
    return entity, typed.EntityRead(span, kind_type(entity.kind.name), entity)


def _member(span: Span, member: Member) -> Meaning:
    return member, typed.Literal(span, member.type, member.index)


def _in_full(named: Named | None) -> str:
    if isinstance(named, Entity):
        return f"`{named.full_name}`"
    return f"`{named.type}.{named.name}`" if isinstance(named, Member) else "the constant"


def _members_in_use(enum: Enum, cast: Cast | None) -> list[str]:
    is_hex = not enum.span and cast and cast.grid and cast.grid.is_hex
    return [each.name for each in enum.members.values() if not (is_hex and each.index in NOT_ON_HEXES)]


def report_unknown_name(name: tree.Name, scope: Scope, expected: Type | None, fix: str = "") -> typed.Expression:
    rulebook = scope.context.rulebook
    if name.name in scope.unreadable:
        return typed.Invalid(name.span, ERROR)
    cast = scope.cast_at(name.span)
    if (square_named(name.name) or expected == PLACE) and "board" in scope.context.unreadable:
        return typed.Invalid(name.span, ERROR)
    if square_named(name.name) and cast and cast.grid:
        return scope.error(
            "unknown-name", name.span, cast.grid.why_missing(name.name), "name a place that the board has"
        )
    if not scope.diagnostics.wants_suggestions:
        scope.context.unknown("unknown-name", name, f"nothing here is called `{name.name}`", ())
        return typed.Invalid(name.span, ERROR)
    wanted = expected.present if expected else ERROR
    choices = [*scope.locals, *scope.lets, *rulebook.merged.constants, *scope.nearby, *(cast.names if cast else ())]
    choices += scope.cast.players if scope.cast else ()
    summary, notes = f"nothing here is called `{name.name}`", []
    if enum := rulebook.enums.get(wanted.name):
        members = _members_in_use(enum, cast)
        choices = [*members, *scope.locals]
        summary = f"`{enum.name}` has no member called `{name.name}`"
        notes = [f"`{enum.name}` has: {listing(members)}."]
    elif wanted == BOOL:
        choices += ["true", "false", "game"]
        fix = "write `true` or `false`" if scope.constant else fix
    else:
        choices += [*scope.context.members, *(each.name for each in rulebook.own_enums), "game"]
        if scope.uses_the_board and (compass := rulebook.enums.get(DIRECTION.name)) and not compass.span:
            choices += _members_in_use(compass, cast)
    owners = [(local.name, local.type.present.name) for local in scope.locals.values()] + [("game", "game")]
    owners += [(each.full_name, each.kind.name) for each in (scope.cast.entities[:50] if scope.cast else ())]
    holder = next((n for n, k in owners if k in rulebook.kinds and name.name in rulebook.kinds[k].fields), None)
    if holder and not scope.constant:
        choices = [*choices, f"{holder}.{name.name}"]
        fix = f"write `{holder}.{name.name}`"
    elif own := rulebook.enums.get(name.name):
        summary, fix = f"`{own.name}` is an enum, which is no value itself", f"name a member: {listing(own.members)}"
    elif name.name in rulebook.routines or name.name in ("act", "take_turn"):
        choices, fix = [], f"to call it, put brackets after it: `{name.name}(...)`"
    elif kind := next((each for each in rulebook.type_names() if name.name == f"{each.lower()}s"), None):
        fix = f"for all of them, write `every {kind}`"
    elif cast and cast.grid and square_named(name.name.upper()) in cast.grid.places:
        choices, fix = [], f"write `{name.name.upper()}`"
    elif square_named(name.name) and (wanted == PLACE or (scope.uses_the_board and not cast)):
        fix = "only a game's set-up, rules and steps name places; for a constant, use `areas:`, or a field of `game`"
        if cast and not (rulebook.own_set_up and rulebook.own_set_up.cast.grid):
            fix = "give the game a `board:`"
    elif name.name in rulebook.merged.presets:
        fix = f"that is a preset; a game sets one up with `NAME: {{like: {name.name}}}`"
    elif slip := foreign_dice(name.span):
        return scope.error("syntax", *slip)
    elif wanted == TEXT:
        notes = [f"""A text stands in quotes. As a whole YAML value, it is written '"{name.name}"'."""]
        is_cell = scope.rule and scope.rule.is_table and name.span.text == name.span.within.text
        fix = f"for the word itself, write `{{label: {name.name}}}`" if is_cell else fix
    elif name.name == "empty":
        fix = "an empty list is `[]`"
    elif name.name in ("null", "nil", "nothing"):
        fix = "write `none` for no value, or `pass` for nothing happening"
    elif scope.locals:
        notes = [
            *notes,
            f"The names here are: {listing(f'{each.name} ({each.type})' for each in scope.locals.values())}.",
        ]
    elif scope.cast and scope.cast.named and not notes:
        notes = [f"This game has: {listing(scope.cast.names)}."]
    if scope.uses_the_board and not cast and name.span.within.text.endswith(" in ", 0, name.span.start):
        notes = [*notes, "A ruleset cannot name a game's area. Give `game` a field that is a `list of place`."]
    scope.context.unknown("unknown-name", name, summary, choices, fix, notes)
    return typed.Invalid(name.span, ERROR)
