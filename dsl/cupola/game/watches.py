"""What is reported of a play: its watches, and the assumed figures that it leaned on."""

from collections.abc import Sequence
from typing import Any

from cupola.check import typed
from cupola.check.games import Watch
from cupola.check.model import Assumption, Local, Player
from cupola.check.types import NUMBER
from cupola.game.setup import Game
from cupola.runtime.decisions import ListedChoices
from cupola.runtime.trace import EventKind, Probe
from cupola.runtime.world import World


class AssumptionListener:
    """Listens for the assumed figures that a play leans on."""

    PROBES: frozenset[EventKind] = frozenset({"assumed"})

    def __init__(self) -> None:
        self.names: set[str] = set()

    def __call__(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        self.names |= values[0]

    def assumptions(self, game: Game) -> list[Assumption]:
        return [each for each in game.program.rulebook.assumptions if each.name in self.names]


def watched(game: Game) -> list[typed.Expression]:
    """The parts of each watch, and last any `given`."""
    return list(game.scenario.if_given(*(part for watch in game.scenario.watches for part in watch.parts)))


def notes_on_dice(game: Game) -> list[str]:
    scenario = game.scenario
    fixed = [
        f"`{key}:`" for key, given in (("dice", scenario.dice), ("choices", scenario.choices)) if given is not None
    ]
    expects = ", and so its `expect`s," if scenario.has_expects else ""
    return [f"The game's {' and '.join(fixed)}{expects} are set aside."] if fixed else []


def outcome_text(watch: Watch, values: tuple[Any, ...], world: World) -> str:
    if watch.is_joint:
        return ", ".join(world.item(value, part.type) for value, part in zip(values, watch.parts, strict=True))
    return world.outcome(values[0], watch.parts[0].type)


def margin(game: Game) -> typed.Expression:
    """What the first player who wants anything wants, less what the second does."""
    span = game.scenario.span
    wants = [player.wants for player in game.scenario.players if player.wants]
    if len(wants) == 2:
        return typed.Operation(span, NUMBER, "-", tuple(wants))
    return wants[0] if wants else typed.Literal(span, NUMBER, 0)


def side_of(player: Player | None, game: Game) -> int:
    """1 if the player wants the margin high, and -1 if low. One who wants nothing opposes a lone player who does."""
    wanting = [each for each in game.scenario.players if each.wants]
    if wanting[:1] == [player]:
        return 1
    return -1 if player in wanting or len(wanting) == 1 else 0


def has_best_play(game: Game) -> bool:
    plays_best = any(player.plays_best for player in game.scenario.players)
    return plays_best and game.program.effects.of(game.scenario.steps).decides


def reads_of(lets: Sequence[Local]) -> list[typed.Expression]:
    return [typed.LocalRead(each.span, each.type, each) for each in lets if each.span]


def own_choices(game: Game) -> ListedChoices:
    written = game.scenario.choices or []
    return ListedChoices([each.text for each in written], game.world, [each.span for each in written])
