"""Works out who is in a game: its entities, their copies and its places, before any of their fields is checked."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.blueprints import Blueprint, Blueprints, Written
from cupola.check.board import check_board
from cupola.check.copies import copies_of, without_copies
from cupola.check.grid import PLACE
from cupola.check.model import Entity
from cupola.check.scope import Cast, Context
from cupola.check.types import kind_type, list_of
from cupola.diagnostics import Span, limits
from cupola.ruleset.nodes import Mapping, Scalar

_SECTIONS = {"vehicles": "vehicle", "occupants": "occupant", "entities": ""}


class Built(NamedTuple):
    entity: Entity
    blueprint: Blueprint
    turn: tuple[int, int] = 0, 1  # which copy it is, and of how many


class Casting(NamedTuple):
    cast: Cast
    built: list[Built]  # as in the cast, whose places come last
    spare: list[Built]  # what is written but not set up, and has to be checked all the same


def cast_of(body: Mapping, context: Context, overrides: dict[str, Scalar]) -> Casting:
    """Of `overrides`, those that say what an entity is like or how many there are, are used and taken out."""
    written, lists = list(_written(body, context)), dict[str, typed.Entities]()
    blueprints, built, spare = Blueprints(context, written), list[Built](), list[Built]()
    for blueprint in (_with_swaps(blueprints.of(each), blueprints, overrides) for each in written):
        name, copies = blueprint.name.text, copies_of(blueprint, context, overrides)
        if copies is None or name == "game":
            built += entities_of([blueprint], context, overrides, len(built))
        elif context.is_good_name(blueprint.name, "an entity"):
            swapped = [_as_a_copy(_with_swaps(each, blueprints, overrides), each) for each in copies]
            own = entities_of(swapped, context, overrides, len(built), name)
            lists[name] = _listed(blueprint, [each.entity for each in own if not each.entity.vehicle])
            built += own
            spare += () if copies else entities_of([without_copies(blueprint)], context, overrides)
        else:
            context.unreadable.add(name)
        if len(built) >= limits.ITEMS:
            context.unreadable.update(each.name.text for each in written)
            built = []
            break
    board = check_board(body, context)
    places = [Built(*each) for each in board.cells.items()] if board else []
    spare += (Built(*each) for each in board.unused.items()) if board else ()
    areas = {name.text: name for name, _ in body.mapping("board").mapping("areas")}
    _report_namesakes([*lists.items(), *areas.items()], built, places, context)
    for name, each in board.grid.areas.items() if board else ():
        lists[name] = typed.Entities(areas[name].span, list_of(PLACE), each)
    built += places
    return Casting(Cast([each.entity for each in built], board.grid if board else None, lists), built, spare)


def _written(body: Mapping, context: Context) -> Iterator[Written]:
    seen: dict[str, Scalar] = {}
    for section in (section for section in body.entries if section in _SECTIONS):
        for name, fields in body.mappings(section):
            if (first := seen.setdefault(name.text, name)) is name:
                yield Written(name, _SECTIONS[section], fields, None, name.text)
            else:
                summary, related = (f"two entities are called `{name.text}`", [(first.span, "the other is here")])
                context.diagnostics.add("already-defined", name.span, summary, "rename one", related=related)


def _with_swaps(blueprint: Blueprint, blueprints: Blueprints, overrides: dict[str, Scalar]) -> Blueprint:
    """Those who are `like` it are left as they are."""
    rulebook, name = blueprints.context.rulebook, blueprint.name.text
    if like := overrides.pop(name, None):
        blueprint = blueprints.swapped(blueprint, like)
    for inner, each in blueprint.carried.items():
        like = overrides.get(f"{name}.{inner}")
        if like and (inner not in rulebook.kinds["vehicle"].fields or like.text in rulebook.merged.presets):
            swapped = blueprints.swapped(each, overrides.pop(f"{name}.{inner}"))
            blueprint = replace(blueprint, carried=blueprint.carried | {inner: swapped})
    return blueprint


def _as_a_copy(swapped: Blueprint, copy: Blueprint) -> Blueprint:
    """A swap starts again from the entry as it is written."""
    return replace(without_copies(swapped), name=copy.name)


def entities_of(
    blueprints: list[Blueprint],
    context: Context,
    overrides: dict[str, Scalar],
    before: int = 0,
    copy_of: str = "",
    are_presets: bool = False,
) -> list[Built]:
    """Of one entry or its copies, with all that they carry. `before` is how many have been built already."""
    kinds, built, asked = context.rulebook.kinds, list[Built](), dict(overrides) if copy_of else overrides

    def build(blueprint: Blueprint, vehicle: Entity | None, turn: tuple[int, int], copy_of: str) -> Entity | None:
        name, add = blueprint.name, context.diagnostics.add
        if name.text == "game":
            add("already-defined", name.span, "`game` is the game itself", "set its fields under `state:`")
        elif not blueprint.kind:
            add("missing-key", name.span, f"`{name.text}` has no `kind:`", "add one, such as `kind: weapon`")
        elif blueprint.kind in kinds and ((are_presets and not vehicle) or context.is_good_name(name, "an entity")):
            entity = Entity(name.text, name.span, kinds[blueprint.kind], vehicle, copy_of=copy_of)
            built.append(Built(entity, blueprint, turn))
            return entity
        context.unreadable.add(name.text)
        return None

    def carry(vehicle: Entity, inner: Blueprint, at: int) -> None:
        path = f"{vehicle.entry}.{inner.name.text}.copies"
        overrides.update({path: asked[path]} if path in asked else {})  # each copy of the vehicle takes it
        copies = copies_of(inner, context, overrides, f"{vehicle.entry}.")
        several, entry = ([inner], "") if copies is None else (copies, inner.name.text)
        turns = ((at * len(several) + own, len(blueprints) * len(several)) for own in range(len(several)))
        own = list(filter(None, (build(each, vehicle, turn, entry) for each, turn in zip(several, turns, strict=True))))
        vehicle.carried |= {each.name: each for each in own}
        vehicle.copies |= {} if copies is None else {entry: _listed(inner, own)}

    for at, blueprint in enumerate(blueprints):
        vehicle = build(blueprint, None, (at, len(blueprints)), copy_of)
        for inner in blueprint.carried.values():
            if vehicle and before + len(built) < limits.ITEMS:
                carry(vehicle, inner, at)
        if before + len(built) >= limits.ITEMS:
            summary = f"this game is past the limit of {limits.ITEMS:,} items in a collection"
            context.diagnostics.add("limit", blueprint.name.span, summary)
            break
    return built


def _listed(blueprint: Blueprint, copies: list[Entity]) -> typed.Entities:
    return typed.Entities(blueprint.name.span, list_of(kind_type(blueprint.kind)), copies)


def _report_namesakes(
    lists: list[tuple[str, typed.Entities | Scalar]], written: list[Built], places: list[Built], context: Context
) -> None:
    """A copy, an area or a place may have the name of something that is written out."""
    named = [(each.entity.full_name, each.entity.span) for each in (*places, *written)]
    seen: dict[str, Span | None] = {}
    for name, span in [*named, *((name, each.span) for name, each in lists)]:
        if other := seen.get(name):
            summary, related = f"two things in this game are called `{name}`", [(other, "the other is here")]
            fix = "rename this one, since the other is a place" if places and name.isupper() else "rename one"
            context.diagnostics.add("already-defined", span, summary, fix, related=related)
        seen[name] = span
    for entity in (each.entity for each in written if places and each.entity.kind.name == PLACE.name):
        summary = f"`{entity.name}` is a place, and the board has all the places of this game"
        context.diagnostics.add("misplaced", entity.span, summary, "give it a cell, and name that under `areas:`")
