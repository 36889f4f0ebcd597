"""The actions that are possible now, grouped by who acts. The lines hold colour codes."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from cupola.backend.python.machine import calculator
from cupola.check.model import Entity, Local
from cupola.check.types import kind_type
from cupola.check.words import spaced
from cupola.play.menu import Offer, Price
from cupola.play.voice import Voice
from cupola.report.board import filled
from cupola.report.colour import style
from cupola.report.text import safe
from cupola.runtime.world import State, World
from cupola.telling.names import Names

MOST_IN_FULL = 12
_MOST_VALUES, _MOST_ACTORS, _MOST_ALIKE = 8, 20, 3


def offer_lines(offers: Sequence[Offer], voice: Voice, state: State, width: int, in_full: bool) -> Iterator[str]:
    """In full, each offer has its choices. Otherwise each actor has a list of names."""
    world, words = voice.world, voice.words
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
        left = ", ".join(f"{words.label(field)} {voice.teller.value(value, field.type)}" for field, value in held)
        name = voice.heading(actor) if actor else "Anyone"
        if in_full:
            yield style(safe(f"{_remarked(name, left)}:"), bold=True)
            for offer in own:
                yield from _in_full(offer, voice, width)
        else:
            names = (_remarked(words.label(it.action), cost_in_words(it, voice, len(purses) == 1)) for it in own)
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


def _in_full(offer: Offer, voice: Voice, width: int) -> Iterator[str]:
    needed, optional = list[str](), list[str]()
    for parameter, values in list(zip(offer.action.parameters, offer.values, strict=True))[bool(offer.actor) :]:
        name, choices = spaced(parameter.name), _choices(parameter, values, voice, offer.actor)
        default = calculator(voice.game.program).evaluate(parameter.default, []) if parameter.default else None
        if parameter.default is None or (values is not None and default not in values):
            needed.append(f"{name} = {choices}" if parameter.default else choices)
        elif values is None:
            optional.append(f"{name} = <usually {voice.teller.value(default, parameter.type)}>")
        elif len(values) > 1:
            optional.append(f"{name} = {choices}")
    cost = cost_in_words(offer, voice)
    remarks = list(filter(None, [cost and f"costs {cost}", "" if offer.is_exact else "not every combination"]))
    call = safe(f"  {', '.join([voice.words.label(offer.action), *needed])}")
    yield call + (style(safe(f"  ({'; '.join(remarks)})"), fg="cyan") if remarks else "")
    yield from filled("      may add", optional, width, 8) if optional else ()


def _choices(parameter: Local, values: list[Any] | None, voice: Voice, actor: Entity | None) -> str:
    if values is None:
        return f"<{voice.parameter(parameter)}>"
    if parameter.type.form == "int" and values[_MOST_VALUES:] and values == list(range(values[0], values[-1] + 1)):
        return f"<{values[0]} to {values[-1]}>"
    return _few([Names(voice.world, actor).value(value, parameter.type) for value in values], _MOST_VALUES, " | ")


def _few(names: list[str], most: int, between: str) -> str:
    return between.join([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)


def _is_own(price: Price, offer: Offer, world: World) -> bool:
    return offer.actor is not None and price.payers == {world.places[offer.actor]}


def _amount(price: Price) -> str:
    low, high = min(price.amounts), max(price.amounts)
    return str(low) if low == high else f"{low} to {high}"


def cost_in_words(offer: Offer, voice: Voice, is_brief: bool = False) -> str:
    """Such as `1 action + 1 ammo`. In brief, what the actor pays is a bare figure."""
    if offer.has_open_price:
        return " + ".join(f"some {voice.words.label(cost.source.field)}" for cost in offer.action.costs)
    parts = []
    for price in (each for each in offer.prices if not voice.words.is_bookkeeping(each.field)):
        purse = voice.words.label(price.field).removesuffix(" left")
        purse = re.sub(r"(?<!s)s$", "", purse) if max(price.amounts) == 1 else purse
        parts.append(_amount(price) if is_brief and _is_own(price, offer, voice.world) else f"{_amount(price)} {purse}")
    return " + ".join(parts)


def _cost(offer: Offer, world: World) -> str:
    """As a script would write it."""
    if offer.has_open_price:
        return " and ".join(f"{cost.amount.span.words} from {cost.source.field.name}" for cost in offer.action.costs)
    parts = []
    for price in offer.prices:
        payers = "|".join(world.show(payer, kind_type(price.field.kind)) for payer in sorted(price.payers))
        parts.append(f"{_amount(price)} from {'' if _is_own(price, offer, world) else f'{payers}.'}{price.field.name}")
    return " and ".join(parts)
