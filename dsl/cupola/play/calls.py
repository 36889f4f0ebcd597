"""Reads a call as it is typed at the table, with no brackets, and with short names."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cupola.check.grid import PLACE
from cupola.check.model import Entity, Routine
from cupola.diagnostics import CupolaError, Diagnostics
from cupola.game.session import TYPED, Session
from cupola.ruleset.nodes import Scalar
from cupola.runtime.world import World
from cupola.syntax import tree
from cupola.syntax.parser import parse_expression

_FIRST_WORD = re.compile(r"(\w+|\?)(?:\s+(.*))?", re.S)
_PLAIN_ARGUMENT = re.compile(r"(\w+=)?[-−+]?\w[\w./]*")


def first_word(line: str) -> tuple[str, ...]:
    """And the rest."""
    return found.groups("") if (found := _FIRST_WORD.fullmatch(line)) else ("", "")


def as_a_place(word: str, world: World) -> str:
    """At the table, `c3` will do for `C3`, unless something else is called that."""
    cast, name = world.cast, word.upper()
    is_taken = word in cast.named or word in cast.lists or word in world.rulebook.constants
    return name if any(map(cast.is_place, cast.named.get(name, ()))) and not is_taken else word


def as_script(line: str, session: Session) -> str:
    """`hit tank rear` is `hit(tank, rear)`, and `end_turn` is `end_turn()`."""
    routines, (name, rest) = session.game.program.rulebook.routines, first_word(line)
    words = re.findall(r"[^\s,]+", rest)
    if name in routines and all(_PLAIN_ARGUMENT.fullmatch(each) for each in words):
        takes_a_place = (each.type.present == PLACE for each in routines[name].parameters)
        words = [as_a_place(each, session.game.world) if next(takes_a_place, False) else each for each in words]
        line = f"{name}({', '.join(words)})"
    action = routines.get(line.partition("(")[0].strip())
    return _with_the_actors_own(line, action, session) if action and action.sort == "action" else line


def _with_the_actors_own(line: str, action: Routine, session: Session) -> str:
    """Of several called `main`, the one in the actor's vehicle, unless another would be permitted."""
    slips = Diagnostics()
    call = parse_expression(Scalar.typed(TYPED, line).snippet, slips)
    if slips.error_count or not isinstance(call, tree.Call) or not call.arguments:
        return line
    meanings = dict(_meanings(call, action, session))
    actors = meanings.pop(0, [])
    if len(actors) != 1 or call.arguments[0].name:
        return line
    home = _vehicle_of(actors[0], session)
    open_names = {at: several for at, several in meanings.items() if len(several) > 1}
    own = {at: each for at, several in open_names.items() for each in several if _vehicle_of(each, session) is home}
    if not open_names or own.keys() != open_names.keys():
        return line

    def written(entities: dict[int, Entity]) -> str:
        text = line
        for at in sorted(entities, reverse=True):
            span = call.arguments[at].value.span
            text = text[: span.start] + entities[at].full_name + text[span.end :]
        return text

    others = (own | {at: each} for at, several in open_names.items() for each in several if each is not own[at])
    with suppress(CupolaError):  # some other slip, which is reported for the line as it was typed
        if not any(session.can(written(each)) for each in others):
            return written(own)
    return line


def _meanings(call: tree.Call, action: Routine, session: Session) -> Iterator[tuple[int, list[Entity]]]:
    """For each argument that is a name, the entities of the right kind that it could be."""
    world, by_name = session.game.world, {each.name: each for each in action.parameters}
    for at, (argument, in_order) in enumerate(zip(call.arguments, action.parameters, strict=False)):
        parameter, words = by_name.get(argument.name.name) if argument.name else in_order, argument.value.span.words
        named = world.cast.named.get(words) or [each for each in world.entities if each.full_name == words]
        if parameter and parameter.type.present.form == "kind":
            yield at, [each for each in named if each.kind.name == parameter.type.present.name]


def _vehicle_of(entity: Entity, session: Session) -> Entity | None:
    """The one that it is in, or else that it was set up in."""
    if entity.kind.name not in ("occupant", "weapon"):
        return entity
    world = session.game.world
    return world.at.get(world.read(session.slots, entity, entity.kind.fields["vehicle"]), entity.vehicle)
