"""What the players did in a sample, as plain data."""

from msgspec import Struct

from cupola.check.model import Player, Routine
from cupola.game.setup import Game
from cupola.runtime.deeds import Deed, Deeds, Entry, map_layers


class ActionUse(Struct):
    name: str
    house_rule: str  # the id of the one that added or changed it, if any
    times: int
    plays: int  # in which it was taken
    open_in: int  # of the plays that were surveyed


class PlayerActivity(Struct):
    plays: str  # `best`, `random`, a tactic's name, or `tactic` for one that is written out
    actions: list[ActionUse]  # a house rule's first, and then the most taken
    places: dict[str, dict[str, int]]  # how many times in each place, for each layer of the map


class Activity(Struct):
    plays: int
    surveyed: int  # the first of those, in which it was also noted what was open
    layers: list[str]  # `drove`, any that the rules declare, and `lost`; none without a board
    players: dict[str, PlayerActivity]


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
    return Activity(deeds.plays, deeds.surveyed, layers, players)


def way_of_playing(player: Player) -> str:
    return player.plays if isinstance(player.plays, str) else player.plays.name or "tactic"


def _actions(game: Game, deeds: Deeds, player: Player) -> list[ActionUse]:
    """Those that were taken or open. A house rule's is listed even if it was neither."""
    uses = []
    for action in game.program.rulebook.actions:
        taken, was_open = (Entry(Deed(sort, action.name), player.value, None) for sort in ("taken", "open"))
        counts = deeds.times[taken], deeds.plays_with[taken], deeds.plays_with[was_open]
        uses.append(ActionUse(action.name, _house_rule_of(action), *counts))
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
