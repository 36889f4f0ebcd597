"""The exact odds of a call before it is made: of the game's watches, and of every field that it may change."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.games import Watch
from cupola.check.grid import PLACE
from cupola.check.model import Entity
from cupola.check.types import kind_type
from cupola.diagnostics import CupolaError
from cupola.exact.odds import odds
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.graph.budget import Progress
from cupola.play.named_state import stored_fields
from cupola.results.result import Result
from cupola.runtime.decisions import Call, call_as_written
from cupola.runtime.world import State

_STATES_FOR_FIELDS = 50_000  # so that nobody waits long for what was not asked for by name
_STATES_FOR_A_SHOT = 20_000
_MOST_PLACES = 400
_TOO_LARGE = ("too-many-states", "no-exact-odds", "limit")


class Forecast(Struct):
    odds: Result
    fields: dict[str, dict[str, Fraction]]  # only those that may change
    now: dict[str, str]  # of those fields


def forecast(session: Session, script: str, watch: str = "", progress: Progress | None = None) -> Forecast:
    """With `watch`, only that expression is followed. Raises CupolaError if any roll is refused or fails."""
    game = session.what_if(script, {watch: watch} if watch else None)
    if watch:
        return Forecast(odds(game, progress=progress), {}, {})
    watches, now, has_all = _field_watches(game)
    try:
        both = replace(game, scenario=replace(game.scenario, watches=[*game.scenario.watches, *watches]))
        found = odds(both, _STATES_FOR_FIELDS, progress)
    except CupolaError as error:
        if error.diagnostics[0].code not in _TOO_LARGE:
            raise
        found = odds(game, progress=progress)
        found.notes.append("There are too many outcomes to follow every field; ask for one with `watch`.")
        return Forecast(found, {}, {})
    if not has_all:
        found.notes.append("The board is too large to follow every place; ask for one with `watch`.")
    chances = {name: found.watch.pop(_key(name)).amounts for name in now}
    fields = {name: amounts for name, amounts in chances.items() if list(amounts) != [now[name]]}
    return Forecast(found, fields, {name: now[name] for name in fields})


def chance_after(game: Game, state: State, call: Call, target: Entity, test: str, is_picked: bool) -> Fraction | None:
    """That the value `test` holds of its target after an action. None if that is not soon known.
    If it `is_picked`, the action's first question is answered with it."""
    session = Session(game, seed=0)
    session.slots, world = state, game.world
    try:
        asked = session.what_if(call_as_written(*call, world), {test: f"{test}({target.full_name})"})
        asked = replace(asked, answers=(world.places[target],) if is_picked else ())
        return odds(asked, _STATES_FOR_A_SHOT).watch[test].chance("true")
    except CupolaError:
        return None


def _key(name: str) -> str:
    return f"\0{name}"  # no watch of a game can have this name


def _field_watches(game: Game) -> tuple[list[Watch], dict[str, str], bool]:
    """With whether that is all that may change."""
    world, span = game.world, game.scenario.span
    written = game.program.effects.of(game.scenario.steps).writes
    watches, now = [], {}
    is_large = len(world.every.get(PLACE.name, ())) > _MOST_PLACES and world.board is not None
    left_out = {field for field in written if is_large and field.kind == PLACE.name}
    for entity, field in stored_fields(world):
        if field in written and field not in left_out:
            type = kind_type(entity.kind.name)
            name = f"{world.name_of(entity)}.{field.name}"
            read = typed.FieldRead(span, field.type, typed.EntityRead(span, type, entity), field)
            watches.append(Watch(_key(name), (read,), False))
            now[name] = world.outcome(world.read(game.state, entity, field), field.type)
    return watches, now, not left_out
