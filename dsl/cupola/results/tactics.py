"""A result under a fixed tactic says that it is one."""

from collections.abc import Mapping

from cupola.check.offers import may_fall_to
from cupola.diagnostics.wording import series
from cupola.game.setup import Game


def fixed_tactics(game: Game) -> dict[str, str]:
    """By player, for those who have anything to decide. One that is written out in the game has no name."""
    players = [each for each in game.scenario.players if each.tactic]
    choices = game.program.effects.of(game.scenario.steps).choices if players else ()
    asked = (each for each in players if any(may_fall_to(choice, each) for choice in choices))
    return {each.name: each.tactic.name for each in asked if each.tactic}


def notes_on_tactics(*results: Mapping[str, str]) -> list[str]:
    """One line for the `fixed_tactics` of all the results together, if any has some."""
    players = list(dict.fromkeys(player for each in results for player in each))
    if not players:
        return []
    names = {each.get(player) for each in results for player in players}
    name, *others = names
    if others:
        lead = "In some columns, fixed tactics play" if None in names else "Fixed tactics play"
    else:
        lead = (
            f"A fixed tactic (`{name}`) plays"
            if name
            else "Fixed tactics play"
            if players[1:]
            else "A fixed tactic plays"
        )
    return [f"{lead} {series(players)}, so better play may change the verdict."]
