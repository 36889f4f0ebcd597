"""The moves that a game's `may` and `may_not` keep from its players. A ban can decide a fight, so results name them."""

from cupola.check.model import Move, Player, Routine
from cupola.check.offers import Offers
from cupola.diagnostics.wording import series
from cupola.game.setup import Game

_MOST_NAMED = 12  # past this, a short `may` is told by what it keeps


def notes_on_moves(game: Game) -> list[str]:
    """One note, if anything is left aside that the steps could offer."""
    if not any(each.may is not None or each.may_not for each in game.scenario.players):
        return []
    offers = Offers(game.scenario, game.program.effects)
    by_player = {player.name: _left_aside(player, offers) for player, kinds in offers.kinds.items() if kinds}
    if not by_player:
        return []
    lists = list(by_player.values())
    shared = [move for move in lists[0] if all(move in own for own in lists)] if lists[1:] else []
    groups = [("both players" if len(game.scenario.players) == 2 else series(by_player), shared)]
    groups += ((name, [move for move in own if move not in shared]) for name, own in by_player.items())
    told = "; ".join(f"by {who}: {', '.join(moves)}" for who, moves in groups if moves)
    return [f"Moves left aside {told}."] if told else []


def _left_aside(player: Player, offers: Offers) -> list[str]:
    actions = [each for each in offers.scenario.rulebook.actions if each.actor_kind in offers.kinds[player]]
    told = {each: _banned(each, player) for each in actions}
    kept = [each.name for each in actions if told[each] != [each.name]]
    if actions[1:] and not kept:
        return ["every action"]
    if player.may is not None and len(actions) - len(kept) > max(_MOST_NAMED, len(kept)):
        return [f"all but {series(kept)}", *(move for each in actions if each.name in kept for move in told[each])]
    return [move for own in told.values() for move in own]


def _banned(action: Routine, player: Player) -> list[str]:
    """The action's bare name if all of it is banned."""
    bans = [each for each in player.may_not if each.action is action]
    leaves = None if player.may is None else [each for each in player.may if each.action is action]
    if leaves == [] or any(map(_is_whole, bans)):
        return [action.name]
    if (leaves and not any(map(_is_whole, leaves))) or any(each.when for each in bans):
        return [f"{action.name} (in some cases)"]
    return [each.span.words for each in bans]


def _is_whole(move: Move) -> bool:
    return not (move.fixed or move.when)
