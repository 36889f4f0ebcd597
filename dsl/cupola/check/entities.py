"""Checks a game's set-up: its entities, and the value that each field is given."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Blueprints, Setting, Written
from cupola.check.board import check_board
from cupola.check.copies import COPIES, copies_of, dealt
from cupola.check.grid import PLACE
from cupola.check.maps import lacking
from cupola.check.model import Entity, Field, Kind
from cupola.check.names import report_unknown_field
from cupola.check.scope import Cast, Context, Scope
from cupola.check.scripts import value_in
from cupola.check.types import kind_type, list_of
from cupola.diagnostics import Diagnostics, Span, limits
from cupola.diagnostics.wording import nearest, series
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.syntax import tree

_SECTIONS = {"vehicles": "vehicle", "occupants": "occupant", "entities": ""}
_CELL = Scalar.typed("", "").snippet


class Given(Struct):
    """A field's value at set-up. `layer` is the author of the preset it came from, if any."""

    entity: Entity
    field: Field
    value: typed.Expression
    layer: Layer | None


class SetUp(Struct):
    game: Entity
    cast: Cast
    given: list[Given]
    afterwards: list[Given] = []  # once `set_up()` has run
    likes: dict[Entity, Scalar] = {}

    @property
    def all_given(self) -> list[Given]:
        return [*self.given, *self.afterwards]


class _Built(NamedTuple):
    entity: Entity
    blueprint: Blueprint
    turn: tuple[int, int] = 0, 1  # which copy it is, and of how many


def name_the_set_up(body: Mapping, context: Context, overrides: dict[str, Scalar]) -> SetUp:
    """A game's entities with no values yet, for its own rules to name. Its slips are reported with the rest of it."""
    heard, context.diagnostics = context.diagnostics, Diagnostics(is_heard=False)
    presets, references = dict(context.presets), len(context.references)
    game, cast, _ = _cast(body, context, overrides)
    context.diagnostics, context.presets, context.references[references:] = heard, presets, []
    return SetUp(game, cast, [])


def _cast(body: Mapping, context: Context, overrides: dict[str, Scalar]) -> tuple[Entity, Cast, list[_Built]]:
    """The places come last."""
    written, lists = list(_written(body, context)), dict[str, typed.Entities]()
    blueprints, built = Blueprints(context, written), list[_Built]()
    for blueprint in (_with_swaps(blueprints.of(each), blueprints, overrides) for each in written):
        copies = copies_of(blueprint, context, overrides)
        own = _entities(
            [blueprint] if copies is None else [_with_swaps(each, blueprints, overrides) for each in copies],
            context,
            len(built),
        )
        if copies is not None and context.is_good_name(blueprint.name, "an entity"):
            lists[blueprint.name.text] = _listed(blueprint, [each.entity for each in own if not each.entity.vehicle])
        built += own
        if len(built) >= limits.ITEMS:
            context.unreadable.update(each.name.text for each in written)
            built = []
            break
    grid, cells = check_board(body, context) or (None, {})
    built += (
        _Built(place, Blueprint(Scalar(place.span, _CELL), PLACE.name, own))
        for place, own in cells.items()
        if place.span
    )
    areas = {name.text: name for name, _ in body.mapping("board").mapping("areas")}
    _report_namesakes([*lists.items(), *areas.items()], [each.entity for each in built], len(cells), context)
    lists |= (
        {name: typed.Entities(areas[name].span, list_of(PLACE), each) for name, each in grid.areas.items()}
        if grid
        else {}
    )
    game = Entity("game", None, context.rulebook.kinds["game"])
    return game, Cast([each.entity for each in built], grid, lists), built


def _listed(blueprint: Blueprint, copies: list[Entity]) -> typed.Entities:
    return typed.Entities(blueprint.name.span, list_of(kind_type(blueprint.kind)), copies)


def _report_namesakes(
    lists: list[tuple[str, typed.Entities | Scalar]], entities: list[Entity], places: int, context: Context
) -> None:
    """A copy, an area or a place may have the name of something that is written out."""
    written = entities[: len(entities) - places]
    named = [(each.name, each.span) for each in (*entities[len(written) :], *written) if not each.vehicle]
    seen: dict[str, Span | None] = {}
    for name, span in [*named, *((name, each.span) for name, each in lists)]:
        if name in seen and (other := seen[name]):
            summary, related = f"two things in this game are called `{name}`", [(other, "the other is here")]
            context.diagnostics.add("already-defined", span, summary, "rename one", related=related)
        seen[name] = span
    for each in (each for each in written if places and each.kind.name == PLACE.name):
        summary = f"`{each.name}` is a place, and the board has all the places of this game"
        context.diagnostics.add("misplaced", each.span, summary, "give it a cell, and name that under `areas:`")


def check_set_up(body: Mapping, state: Blueprint, context: Context, overrides: dict[str, Scalar]) -> SetUp:
    """`overrides` replaces a field such as `tank.hull`, or what an entity is like. Those used are taken out of it."""
    game, cast, built = _cast(body, context, overrides)
    own = context.rulebook.own_set_up
    if own and [each.full_name for each in own.cast.entities] == [each.full_name for each in cast.entities]:
        # The game's own rules name these very entities.
        built = [each._replace(entity=entity) for each, entity in zip(built, own.cast.entities, strict=True)]
        game, cast = own.game, Cast(own.cast.entities, own.cast.grid, own.cast.lists)
    given, asked = list[Given](), dict(overrides)
    set_up: dict[Entity, dict[str, Setting]] = {}
    checked: dict[int, list[Given]] = {}  # for each sort of cell
    for entity, blueprint, turn in [_Built(game, state), *built]:
        settings = set_up[entity] = dict(blueprint.settings)
        names = (entity.full_name, "game" if entity is game else cast.short_name(entity))
        _override(entity, names, settings, overrides)
        is_plain_cell = cast.is_place(entity) and settings == blueprint.settings
        if is_plain_cell and id(blueprint.settings) in checked:
            given += (replace(each, entity=entity) for each in checked[id(blueprint.settings)])
            continue
        if cast.grid:
            dealt(settings, entity.kind, turn, cast.grid, context)
        values = _given(entity, settings, cast, context)
        checked |= {id(blueprint.settings): values} if is_plain_cell else {}
        for each in values:
            if missing := lacking(each.value, context.rulebook):
                summary = f"`{entity.full_name}.{each.field.name}` needs {series(f'`{name}`' for name in missing)}"
                fix = f"add `{missing[0]}: ...` to it, or give the field a default"
                context.diagnostics.add("missing-field", settings[each.field.name].name.span, summary, fix)
        given += values
        _report_missing(entity, blueprint.name, settings, context)
    likes = {entity: blueprint.like for entity, blueprint, _ in built if blueprint.like}
    return SetUp(game, cast, given, list(_afterwards(body, game, cast, context, set_up, asked)), likes)


def _afterwards(
    body: Mapping,
    game: Entity,
    cast: Cast,
    context: Context,
    set_up: dict[Entity, dict[str, Setting]],
    overrides: dict[str, Scalar],
) -> Iterator[Given]:
    known = {name: each for each in cast.entities for name in (each.full_name, cast.short_name(each))} | {"game": game}
    for name, block in body.mappings("after_set_up"):
        if entity := known.get(name.text):
            names = entity.full_name, "game" if entity is game else cast.short_name(entity)
            settings = {key.text: Setting(key, value, None, "", set_up[entity].get(key.text)) for key, value in block}
            _override(entity, names, settings, dict(overrides))
            kept = (key for key in block.entries if not any(f"{own}.{key}" in overrides for own in names))
            yield from _given(entity, {key: settings[key] for key in kept}, cast, context)
        else:
            summary = f"nothing in this game is called `{name.text}`"
            context.unknown(
                "unknown-name", tree.Name(name.span, name.text), summary, known, "write it in full, or remove it"
            )


def _override(
    entity: Entity, names: tuple[str, ...], settings: dict[str, Setting], overrides: dict[str, Scalar]
) -> None:
    for path in list(overrides):
        owner, _, name = re.sub(r"\[(\w+)\]$", r".\1", path).rpartition(".")
        holder, _, within = owner.rpartition(".")
        is_member = holder in names and within in entity.kind.fields and entity.kind.fields[within].type.present.key
        if is_member or owner in names:
            value = overrides.pop(path)
            key, field = (
                Scalar.typed(value.snippet.source.name, each) for each in (name, within if is_member else name)
            )
            node = Mapping(value.span, {name: (key, value)}) if is_member else value
            settings[field.text] = Setting(field, node, None, "", settings.get(field.text))


def _with_swaps(blueprint: Blueprint, blueprints: Blueprints, overrides: dict[str, Scalar]) -> Blueprint:
    """Those who copy it are left as they are."""
    rulebook, name = blueprints.context.rulebook, blueprint.name.text
    if like := overrides.pop(name, None):
        blueprint = blueprints.swapped(blueprint, like)
    for inner, each in blueprint.carried.items():
        like = overrides.get(f"{name}.{inner}")
        if like and (inner not in rulebook.kinds["vehicle"].fields or like.text in rulebook.merged.presets):
            swapped = blueprints.swapped(each, overrides.pop(f"{name}.{inner}"))
            blueprint = replace(blueprint, carried=blueprint.carried | {inner: swapped})
    return blueprint


def check_presets(context: Context) -> None:
    blueprints = Blueprints(context, [])
    for name in context.rulebook.merged.presets:
        built = _entities([blueprints.preset(name)], context, are_presets=True)
        cast = Cast([each.entity for each in built])
        for entity, blueprint, _ in built:
            _given(entity, blueprint.settings, cast, context)


def _written(body: Mapping, context: Context) -> Iterator[Written]:
    seen: dict[str, Scalar] = {}
    for section in (section for section in body.entries if section in _SECTIONS):
        for name, fields in body.mappings(section):
            if (first := seen.setdefault(name.text, name)) is name:
                yield Written(name, _SECTIONS[section], fields, None, name.text)
            else:
                summary, related = (f"two entities are called `{name.text}`", [(first.span, "the other is here")])
                context.diagnostics.add("already-defined", name.span, summary, "rename one", related=related)


def _entities(
    blueprints: list[Blueprint], context: Context, before: int = 0, are_presets: bool = False
) -> list[_Built]:
    """Of one entry or its copies, with all that they carry. `before` is how many have been built already."""
    kinds = context.rulebook.kinds
    built: list[_Built] = []

    def build(blueprint: Blueprint, vehicle: Entity | None, turn: tuple[int, int] = (0, 1)) -> Entity | None:
        name = blueprint.name
        if name.text == "game":
            context.diagnostics.add(
                "already-defined", name.span, "`game` is the game itself", "set its fields under `state:`"
            )
        elif not blueprint.kind:
            context.diagnostics.add(
                "missing-key", name.span, f"`{name.text}` has no `kind:`", "add one, such as `kind: weapon`"
            )
        elif blueprint.kind in kinds and ((are_presets and not vehicle) or context.is_good_name(name, "an entity")):
            built.append(_Built(Entity(name.text, name.span, kinds[blueprint.kind], vehicle), blueprint, turn))
            return built[-1].entity
        context.unreadable.add(name.text)
        return None

    for at, blueprint in enumerate(blueprints):
        vehicle = build(blueprint, None, (at, len(blueprints)))
        for name, inner in blueprint.carried.items() if vehicle else ():
            assert vehicle
            copies = copies_of(inner, context, {})
            own = [entity for each in ([inner] if copies is None else copies) if (entity := build(each, vehicle))]
            vehicle.carried |= {each.name: each for each in own}
            vehicle.copies |= {} if copies is None else {name: _listed(inner, own)}
            if before + len(built) >= limits.ITEMS:
                break
        if before + len(built) >= limits.ITEMS:
            summary = f"this game is past the limit of {limits.ITEMS:,} items in a collection"
            context.diagnostics.add("limit", blueprint.name.span, summary)
            break
    return built


def _given(entity: Entity, settings: dict[str, Setting], cast: Cast, context: Context) -> list[Given]:
    given = []
    for name, setting in settings.items():
        if field := entity.kind.fields.get(name):
            given.append(
                Given(entity, field, setting.checked or _value(setting, field, entity, cast, context), setting.layer)
            )
        elif name:
            _report_unknown(setting.name, entity.kind, Scope(context))
    return given


def _value(setting: Setting, field: Field, entity: Entity, cast: Cast, context: Context) -> typed.Expression:
    scope, vehicle = Scope(context, constant="a set-up", cast=cast), entity.vehicle or entity
    scope.refer(setting.name.span, field)
    if field.type.innermost.form == "kind" and vehicle.kind.name == "vehicle":
        scope.nearby = {setting.home: vehicle, **vehicle.carried}
    beneath = field.default
    if setting.beneath and field.type.present.key:
        beneath = _value(setting.beneath, field, entity, cast, context)
    value = value_in(setting.value, field.type, scope, f"`{field.name}` holds", beneath)
    if isinstance(value, typed.Literal):
        setting.checked = value
    return value


def _report_unknown(name: Scalar, kind: Kind, scope: Scope) -> None:
    if owners := scope.context.rulesets_with(kind.name, name.text):
        summary = f"`{name.text}` is a field of {series(f'`{each}`' for each in owners)}, not of the rulesets in use"
        setting = f"state: {{{name.text}: ...}}" if kind.name == "game" else f"{name.text}: ..."
        fix = f"to set it only there, write `under: {{{owners[0]}: {{{setting}}}}}`"
        scope.error("unknown-field", name.span, summary, fix)
    else:
        structure = ["like", "under", COPIES] if kind.name != "game" else []
        report_unknown_field(tree.Name(name.span, name.text), kind, scope, [*kind.fields, *structure], [])


def _report_missing(entity: Entity, name: Scalar, settings: dict[str, Setting], context: Context) -> None:
    if "" in settings:  # its `like` has been reported, and might have given them
        return
    unknown = [each for each in settings if each not in entity.kind.fields]
    fields = [field for field in entity.kind.required if field.name not in settings]
    if missing := [field for field in fields if not nearest(field.name, unknown)]:
        names = series(f"`{field.name}`" for field in missing)
        where = "under `state:`" if entity.kind.name == "game" else "here"
        summary = f"`{entity.full_name}` needs {names}, which {'has' if len(missing) == 1 else 'have'} no default"
        context.diagnostics.add("missing-field", name.span, summary, f"add `{missing[0].name}: ...` {where}")
