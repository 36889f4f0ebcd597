"""The actions that are possible now, grouped by who acts. The lines hold colour codes."""

from collections.abc import Iterator, Sequence
from typing import Any

from cupola.backend.python.machine import calculator
from cupola.check.model import Entity, Local
from cupola.check.types import kind_type
from cupola.game.setup import Game
from cupola.play.menu import Offer, Price
from cupola.report.board import filled
from cupola.report.colour import style
from cupola.report.text import safe
from cupola.runtime.world import State, World

MOST_IN_FULL = 12
_MOST_VALUES, _MOST_ACTORS, _MOST_ALIKE = 8, 20, 3


def offer_lines(offers: Sequence[Offer], game: Game, state: State, width: int, in_full: bool) -> Iterator[str]:
    """In full, each offer is a call with its choices. Otherwise each actor has a list of names."""
    world = game.world
    groups: dict[Entity | None, list[Offer]] = {each: [] for each in (*world.entities, None)}
    for offer in offers:
        groups[offer.actor].append(offer)
    is_crowd = sum(map(bool, groups.values())) > _MOST_ACTORS  # then those who can do the same share a line
    alike: dict[tuple[str, ...], list[str]] = {}
    for actor, own in groups.items():
        if not own:
            continue
        purses = dict.fromkeys(price.field for offer in own for price in offer.prices if _is_own(price, offer, world))
        held = [(each, world.read(state, actor, each)) for each in purses] if actor else []
        left = ", ".join(f"{field.name} {world.show(value, field.type)}" for field, value in held)
        name = world.name_of(actor) if actor else "anyone"
        if in_full:
            yield style(safe(f"{_remarked(name, left)}:"), bold=True)
            for offer in own:
                yield from _in_full(offer, game, width)
        else:
            names = (_remarked(each.action.name, _cost(each, world, is_brief=len(purses) == 1)) for each in own)
            alike.setdefault((left, *names, "" if is_crowd else name), []).append(name)
    for (left, *actions, _), actors in alike.items():
        yield from filled(f"{_remarked(_few(actors, _MOST_ALIKE, ', '), left)}:", actions, width, 4)


def _remarked(name: str, remark: str) -> str:
    return f"{name} ({remark})" if remark else name


def offer_json(offer: Offer, world: World) -> dict[str, Any]:
    return {
        "action": offer.action.name,
        "actor": offer.actor and offer.actor.full_name,
        "arguments": {
            each.name: values and [world.plain(value, each.type) for value in values]
            for each, values in zip(offer.action.parameters, offer.values, strict=True)
        },
        "costs": _cost(offer, world),
        "every_combination": offer.is_exact,
    }


def _in_full(offer: Offer, game: Game, width: int) -> Iterator[str]:
    world, needed, optional = game.world, [], []
    is_in_order = True
    for parameter, values in zip(offer.action.parameters, offer.values, strict=True):
        choices = _choices(parameter, values, world)
        default = calculator(game.program).evaluate(parameter.default, []) if parameter.default else None
        if parameter.default is None or (values is not None and default not in values):
            needed.append(choices if is_in_order else f"{parameter.name}={choices}")
            continue
        is_in_order = False
        if values is None:
            optional.append(f"{parameter.name}=<{parameter.type}, usually {world.show(default, parameter.type)}>")
        elif len(values) > 1:
            optional.append(f"{parameter.name}={choices}")
    cost = _cost(offer, world)
    remarks = list(filter(None, [cost and f"costs {cost}", "" if offer.is_exact else "not every combination"]))
    call = safe(f"  {offer.action.name}({', '.join(needed)})")
    yield call + (style(safe(f"  {'; '.join(remarks)}"), fg="cyan") if remarks else "")
    yield from filled("      may add", optional, width, 8) if optional else ()


def _choices(parameter: Local, values: list[Any] | None, world: World) -> str:
    if values is None:
        return f"<{parameter.name}: {parameter.type}>"
    return _few([world.show(value, parameter.type) for value in values], _MOST_VALUES, "|")


def _few(names: list[str], most: int, between: str) -> str:
    return between.join([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)


def _is_own(price: Price, offer: Offer, world: World) -> bool:
    return offer.actor is not None and price.payers == {world.places[offer.actor]}


def _cost(offer: Offer, world: World, is_brief: bool = False) -> str:
    if offer.has_open_price:
        return " and ".join(f"{cost.amount.span.words} from {cost.source.field.name}" for cost in offer.action.costs)
    parts = []
    for price in offer.prices:
        low, high = min(price.amounts), max(price.amounts)
        amount = str(low) if low == high else f"{low} to {high}"
        payers = "|".join(world.show(payer, kind_type(price.field.kind)) for payer in sorted(price.payers))
        if _is_own(price, offer, world):
            parts.append(amount if is_brief else f"{amount} from {price.field.name}")
        else:
            parts.append(f"{amount} {price.field.name}" if is_brief else f"{amount} from {payers}.{price.field.name}")
    return (" + " if is_brief else " and ").join(parts)
