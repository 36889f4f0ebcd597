"""Checks a game's set-up: the value that each field of each entity is given."""

from collections.abc import Hashable, Iterator

from msgspec import Struct

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Blueprints, Setting
from cupola.check.cast import Built, cast_of, entities_of
from cupola.check.copies import COPIES, copies_of, dealt, without_copies
from cupola.check.grid import COORDINATES
from cupola.check.maps import lacking
from cupola.check.model import Entity, Field, Kind
from cupola.check.names import report_unknown_field
from cupola.check.overrides import Override, by_entity, called, overridden
from cupola.check.scope import Cast, Context, Scope
from cupola.check.scripts import value_in
from cupola.diagnostics import Diagnostics
from cupola.diagnostics.wording import nearest, series
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.syntax import tree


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


def name_the_set_up(body: Mapping, context: Context, overrides: dict[str, Scalar]) -> SetUp:
    """A game's entities with no values yet, for its own rules to name. Its slips are reported with the rest of it."""
    heard, context.diagnostics = context.diagnostics, Diagnostics(is_heard=False)
    presets, references = dict(context.presets), len(context.references)
    cast = cast_of(body, context, overrides).cast
    context.diagnostics, context.presets, context.references[references:] = heard, presets, []
    return SetUp(Entity("game", None, context.rulebook.kinds["game"]), cast, [])


def check_set_up(body: Mapping, state: Blueprint, context: Context, overrides: dict[str, Scalar]) -> SetUp:
    """`overrides` replaces a field such as `tank.hull`, or what an entity is like. Those used are taken out of it."""
    cast, built, spare = cast_of(body, context, overrides)
    game, own = Entity("game", None, context.rulebook.kinds["game"]), context.rulebook.own_set_up
    if own and [each.full_name for each in own.cast.entities] == [each.full_name for each in cast.entities]:
        # The game's own rules name these very entities.
        built = [Built(entity, *each[1:]) for each, entity in zip(built, own.cast.entities, strict=True)]
        game, cast = own.game, Cast(own.cast.entities, own.cast.grid, own.cast.lists)
    given, asked = list[Given](), by_entity(overrides, game, cast)
    cells: dict[Hashable, list[Given]] = {}  # each sort is checked once
    for each in [Built(game, state), *built]:
        entity, own_overrides = each.entity, asked.get(each.entity, [])
        if not cast.is_place(entity):
            given += _values(each, own_overrides, cast, context)
            continue
        sort = id(each.blueprint), *((name, member, value.text) for name, member, value in own_overrides)
        if sort not in cells:
            cells[sort] = _values(each, own_overrides, cast, context)
        given += (Given(entity, alike.field, alike.value, alike.layer) for alike in cells[sort])
    for each in spare:
        _given(each.entity, dealt(each.blueprint.settings, each.entity.kind, (0, 0), cast, context), cast, context)
    likes = {entity: blueprint.like for entity, blueprint, _ in built if blueprint.like}
    blueprints = {game: state} | {each.entity: each.blueprint for each in built}
    return SetUp(game, cast, given, list(_afterwards(body, game, cast, context, blueprints, asked)), likes)


def _values(built: Built, overrides: list[Override], cast: Cast, context: Context) -> list[Given]:
    entity, blueprint, turn = built
    settings = dealt(overridden(blueprint.settings, overrides), entity.kind, turn, cast, context)
    values = _given(entity, settings, cast, context)
    for each in values:
        if missing := lacking(each.value, context.rulebook):
            summary = f"`{entity.full_entry}.{each.field.name}` needs {series(f'`{name}`' for name in missing)}"
            fix = f"add `{missing[0]}: ...` to it, or give the field a default"
            context.diagnostics.add("missing-field", settings[each.field.name].name.span, summary, fix)
    _report_missing(entity, blueprint.name, settings, cast, context)
    return values


def _afterwards(
    body: Mapping,
    game: Entity,
    cast: Cast,
    context: Context,
    blueprints: dict[Entity, Blueprint],
    overrides: dict[Entity, list[Override]],
) -> Iterator[Given]:
    for name, block in body.mappings("after_set_up"):
        entities = called(name.text, game, cast)
        if entities is None:
            summary, known = f"nothing in this game is called `{name.text}`", [*cast.names, "game"]
            known += (each.full_name for each in cast.entities if each.vehicle)
            unknown = tree.Name(name.span, name.text)
            context.unknown("unknown-name", unknown, summary, known, "write it in full, or remove it")
        for at, entity in enumerate(entities or ()):
            own = overrides.get(entity, [])
            before = overridden(blueprints[entity].settings, own)
            settings = {key.text: Setting(key, value, None, "", before.get(key.text)) for key, value in block}
            settings = dealt(overridden(settings, own), entity.kind, (at, len(entities or ())), cast, context)
            kept = (key for key in block.entries if not any(each.field == key and not each.member for each in own))
            yield from _given(entity, {key: settings[key] for key in kept}, cast, context)


def check_presets(context: Context) -> None:
    blueprints = Blueprints(context, [])
    for name in context.rulebook.merged.presets:
        preset = blueprints.preset(name)
        preset = preset if copies_of(preset, context, {}) is None else without_copies(preset)
        built = entities_of([preset], context, {}, are_presets=True)
        cast = Cast([each.entity for each in built])
        for entity, blueprint, _ in built:
            _given(entity, blueprint.settings, cast, context)


def _given(entity: Entity, settings: dict[str, Setting], cast: Cast, context: Context) -> list[Given]:
    given = []
    for name, setting in settings.items():
        if field := entity.kind.fields.get(name):
            given.append(
                Given(entity, field, setting.checked or _value(setting, field, entity, cast, context), setting.layer)
            )
        elif name:
            _report_unknown(setting.name, entity.kind, cast.is_place(entity), Scope(context))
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


def _report_unknown(name: Scalar, kind: Kind, is_place: bool, scope: Scope) -> None:
    if owners := scope.context.rulesets_with(kind.name, name.text):
        summary = f"`{name.text}` is a field of {series(f'`{each}`' for each in owners)}, not of the rulesets in use"
        setting = f"state: {{{name.text}: ...}}" if kind.name == "game" else f"{name.text}: ..."
        fix = f"to set it only there, write `under: {{{owners[0]}: {{{setting}}}}}`"
        scope.error("unknown-field", name.span, summary, fix)
    elif is_place and name.text in COORDINATES:
        scope.error("not-assignable", name.span, f"a place's `{name.text}` follows from where its cell is", "remove it")
    else:
        structure = [] if kind.name == "game" or is_place else ["like", "under", COPIES]
        report_unknown_field(tree.Name(name.span, name.text), kind, scope, [*kind.fields, *structure], [])


def _report_missing(entity: Entity, name: Scalar, settings: dict[str, Setting], cast: Cast, context: Context) -> None:
    if "" in settings:  # its `like` has been reported, and might have given them
        return
    unknown = [each for each in settings if each not in entity.kind.fields]
    fields = [field for field in entity.kind.required if field.name not in settings]
    if missing := [field for field in fields if not nearest(field.name, unknown)]:
        names = series(f"`{field.name}`" for field in missing)
        where = "under `state:`" if entity.kind.name == "game" else "here"
        fix, who = f"add `{missing[0].name}: ...` {where}", f"`{entity.full_entry}`"
        if cast.is_place(entity):
            fix, who = "give the field a default, or give it for this cell under `key:`", "this cell"
        summary = f"{who} needs {names}, which {'has' if len(missing) == 1 else 'have'} no default"
        context.diagnostics.add("missing-field", name.span, summary, fix)
