"""What a weighing or an aim can follow: one chance, or one mean."""

from collections.abc import Iterator

from msgspec import Struct

from cupola.check.games import Watch
from cupola.game.setup import Game
from cupola.load.texts import spaced
from cupola.results.distribution import has_a_mean

_MOST_OUTCOMES = 12


class Measure(Struct):
    label: str
    watch: str  # as a question gives it
    of: str  # the game's watch that it comes from


def measures_of(game: Game) -> list[Measure]:
    """A watch whose outcomes have names, such as the winner, gives the chance of each."""
    found = []
    for watch in game.scenario.watches:
        if has_a_mean(watch):
            found.append(Measure(spaced(watch.name), watch.name, watch.name))
        elif not watch.is_joint:
            for name in list(_outcomes(game, watch))[:_MOST_OUTCOMES]:
                asked = f"({' '.join(watch.parts[0].span.words.split())}) == {name}"
                found.append(Measure(spaced(f"{watch.name} is {name}"), asked, watch.name))
    return found


def _outcomes(game: Game, watch: Watch) -> Iterator[str]:
    type = watch.parts[0].type.present
    if type.form == "enum":
        yield from game.program.rulebook.enums[type.name].names
    elif type.form == "player":
        yield from (each.name for each in game.scenario.players)
    elif type.form == "kind":
        yield from (each.full_name for each in game.world.entities if each.kind.name == type.name)
