"""What can take part in a game at all, told without playing it. Whatever is left out certainly does not."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import astuple

from cupola.check import typed
from cupola.check.model import Assumption, Constant, Entity, Field, Hook, Kind, Routine, Rule
from cupola.check.rules import SET_UP
from cupola.check.types import Type
from cupola.diagnostics import Span
from cupola.game.setup import Game
from cupola.game.watches import watched

Named = Constant | Field | Routine | Rule

ACTS = Routine("act", None, "action")  # is within reach if anyone is asked to act
_LEAVES = (Span, Type, Entity, Kind, Assumption)


def reach(game: Game, never_taken: Collection[str] = (), with_tactics: bool = True) -> set[Named]:
    """`never_taken` names actions that no player takes, though a script may call them."""
    players = game.scenario.players
    moves = [(move.when, move.fixed) for each in players for move in (*(each.may or ()), *each.may_not)]
    ways = [(each.wants, each.plays if with_tactics else None) for each in players]
    return _from([game.scenario.steps, watched(game), moves, ways], game, never_taken) | reach_outside_play(game)


def reach_outside_play(game: Game) -> set[Named]:
    """That of `set_up()` and of each `always`."""
    rulebook = game.program.rulebook
    return _from([rulebook.routines[SET_UP], rulebook.invariants], game, ())


def _from(waiting: list[object], game: Game, never_taken: Collection[str]) -> set[Named]:
    rulebook = game.program.rulebook
    set_at_first: dict[Field, list[typed.Expression]] = {}
    for given in game.scenario.set_up.all_given:
        set_at_first.setdefault(given.field, []).append(given.value)
    found: set[Named] = set()
    while waiting:
        part = waiting.pop()
        if isinstance(part, Named):
            if part in found:
                continue
            found.add(part)
        if isinstance(part, typed.Act):
            waiting += [ACTS, *(each for each in rulebook.actions if each.name not in never_taken)]
            for action in (each for each in rulebook.actions if each.name in never_taken):  # it may have been refused
                guards = (*action.hooked("forbid"), *action.hooked("allow"), *action.cost_modifiers)
                waiting += (each for each in guards if each.rule is not action.rule)
        elif isinstance(part, Field):
            waiting += set_at_first.get(part, ())
            if not _takes_default(part, game):
                continue
        if isinstance(part, Hook) and part.when and _is_switched_off(part.when, game):
            waiting.append(part.when)
        elif isinstance(part, Struct) and not isinstance(part, _LEAVES):
            waiting += astuple(part)
        elif isinstance(part, tuple | list | dict):
            waiting += part.values() if isinstance(part, dict) else part
    return found


def _takes_default(field: Field, game: Game) -> bool:
    """Whether any entity starts with it. A map may take it for some members."""
    given = {each.entity for each in game.scenario.set_up.given if each.field is field}
    owners = (each for each in game.world.entities if each.kind.name == field.kind)
    return bool(field.type.present.key) or any(each not in given for each in owners)


def _is_switched_off(condition: typed.Expression, game: Game) -> bool:
    """Whether it needs a field that is false for every entity, and that nothing changes."""
    if isinstance(condition, typed.Logic) and condition.operator == "and":
        return any(_is_switched_off(each, game) for each in condition.operands)
    if not isinstance(condition, typed.FieldRead):
        return False
    field, world = condition.field, game.world
    if field in game.program.rulebook.assigned or field in game.scenario.assigned:
        return False
    return not any(world.read(game.state, each, field) for each in world.entities if each.kind.name == field.kind)
