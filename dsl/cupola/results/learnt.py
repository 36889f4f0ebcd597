"""How far a sample of learnt play can be trusted."""

from typing import Any, NamedTuple

from msgspec import Struct

from cupola.results.distribution import Distribution

LEARNT = "This game is too large to solve, so `best` taught itself in {:,} games. Its play is an estimate of the best."


class Standing(NamedTuple):
    """For the first side."""

    margin: float
    wins: float
    losses: float


class Learnt(Struct):
    games: int
    sides: list[str]  # the players who want anything
    can_be_won: bool
    is_on_points: bool  # the margin says more than who wins
    own: Standing
    low: Standing  # against the best rival of the second side
    high: Standing  # with the best rival of the first
    tactics: dict[str, dict[str, float]]  # the margin, when that player follows that tactic
    runs: list[Standing] = []  # of each run of learning, playing itself
    watches: list[dict[str, Distribution[Any]]] = []  # likewise

    @property
    def range(self) -> tuple[Standing, Standing, Standing]:
        return self.low, self.own, self.high


def in_words(sides: list[str], can_be_won: bool, standing: Standing) -> str:
    """Such as "attackers win about 61%"."""
    first, *second = (each.replace("_", " ") for each in sides)
    if not can_be_won:
        return f"{first} scores about {standing.margin:,.3g}"
    verb, is_drawn = "win" if first.endswith("s") else "wins", standing.wins + standing.losses < 0.995
    rest = f", and {second[0]} {standing.losses:.0%}" if second and is_drawn else ""
    return f"{first} {verb} about {standing.wins:.0%}{rest}"
