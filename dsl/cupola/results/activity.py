"""What the players did in a sample, as plain data."""

from itertools import product
from math import sqrt

from msgspec import Struct

from cupola.check.grid import name_of
from cupola.check.model import Player, Routine
from cupola.game.setup import Game
from cupola.results.distribution import Z_95
from cupola.runtime.deeds import MAP_EVENT, Deed, Deeds, Entry, layer_marked_by, map_layers
from cupola.telling.names import Names


class ActionUse(Struct):
    name: str
    house_rule: str  # the id of the one that added or changed it, if any
    times: int
    plays: int  # in which it was taken
    open_in: int  # of the plays that were surveyed
    reach: float  # of the 95% interval of how many times it is taken in an average play


class PlayerActivity(Struct):
    plays: str  # `best`, `random`, a tactic's name, or `tactic` for one that is written out
    actions: list[ActionUse]  # a house rule's first, and then the most taken
    places: dict[str, dict[str, int]]  # how many times in each place, for each layer of the map


class Outline(Struct):
    """A board, as far as a bare map needs it."""

    is_hex: bool
    columns: int
    rows: int
    missing: list[str]  # the places that are off it


class Labels(Struct):
    """The game's own words, by name."""

    players: dict[str, str]  # as in the middle of a sentence
    actions: dict[str, str]


class Activity(Struct):
    plays: int
    surveyed: int  # the first of those, in which it was also noted what was open
    layers: list[str]  # `drove`, any that the rules declare, and `lost`; none without a board
    players: dict[str, PlayerActivity]
    board: Outline | None  # if there are layers
    labels: Labels


def activity_of(game: Game, deeds: Deeds) -> Activity | None:
    """None if nobody had anything to do."""
    if not deeds.times:
        return None
    layers = map_layers(game.program.rulebook) if game.world.board else []
    players = {
        each.name: PlayerActivity(
            way_of_playing(each),
            _actions(game, deeds, each),
            {name: _places(game, deeds, each, name) for name in layers},
        )
        for each in game.scenario.players
    }
    return Activity(deeds.plays, deeds.surveyed, layers, players, _outline(game) if layers else None, _labels(game))


def _labels(game: Game) -> Labels:
    rulebook = game.program.rulebook
    return Labels(
        {each.name: Names(game.world).name(each) for each in game.scenario.players},
        {each.name: rulebook.words.label(each) for each in rulebook.actions},
    )


def _outline(game: Game) -> Outline:
    assert game.world.board
    grid = game.world.board.grid
    squares = product(range(1, grid.columns + 1), range(1, grid.rows + 1))
    return Outline(grid.is_hex, grid.columns, grid.rows, [name_of(each) for each in squares if each not in grid.places])


def _reach(deeds: Deeds, entry: Entry) -> float:
    spread = deeds.squares[entry] * deeds.plays - deeds.times[entry] ** 2
    return Z_95 * sqrt(spread / max(deeds.plays - 1, 1)) / deeds.plays


def notes_on_the_map(game: Game) -> list[str]:
    routines = game.program.rulebook.routines.values() if game.counts_activity and game.world.board else ()
    idle = (each.name for each in routines if each.name.startswith(MAP_EVENT) and not layer_marked_by(each))
    return [
        f"`{name}` marks nothing on the map: it has to be an event that takes an entity and a place." for name in idle
    ]


def way_of_playing(player: Player) -> str:
    return player.plays if isinstance(player.plays, str) else player.plays.name or "tactic"


def _actions(game: Game, deeds: Deeds, player: Player) -> list[ActionUse]:
    """Those that were taken or open. A house rule's is listed even if it was neither."""
    uses = []
    for action in game.program.rulebook.actions:
        taken, was_open = (Entry(Deed(sort, action.name), player.value, None) for sort in ("taken", "open"))
        counts = deeds.times[taken], deeds.plays_with[taken], deeds.plays_with[was_open]
        uses.append(ActionUse(action.name, _house_rule_of(action), *counts, _reach(deeds, taken)))
    told = (each for each in uses if each.times or each.open_in or each.house_rule)
    return sorted(told, key=lambda each: (not each.house_rule, -each.times, -each.open_in, each.name))


def _house_rule_of(action: Routine) -> str:
    layer = action.rule.set_by if action.rule else None
    return layer.id if layer and layer.is_house_rule else ""


def _places(game: Game, deeds: Deeds, player: Player, layer: str) -> dict[str, int]:
    counts = (
        (place, deeds.times[Entry(Deed("place", layer), player.value, place)]) for place in game.world.every["place"]
    )
    return {game.world.at[place].name: times for place, times in counts if times}
