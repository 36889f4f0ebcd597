"""What a comparison finds, as plain data."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.experiments.line_up import Contrast, LineUp, line_up
from cupola.game.setup import Game, Recipe
from cupola.results.result import Result
from cupola.ruleset.layers import in_force
from cupola.syntax.entries import entries_in
from cupola.syntax.scanner import DASHES

MOST_VALUES = 100


class Sweep(Struct):
    name: str  # a constant, a field such as `tank.hull`, or an entity
    values: Sequence[object]


def sweep_of(name: str, written: str) -> Sweep:
    """From values as they are typed: `2,4,8`, or `1..5`."""
    values: list[object] = []
    for piece in filter(None, entries_in(written.strip())):
        run = re.fullmatch(rf"(-?\d{{1,18}})\+?\s*(?:\.\.|…|to|[{DASHES}])\s*(-?\d{{1,18}})\+?", piece)
        values += range(int(run[1]), int(run[2]) + 1)[: MOST_VALUES + 1] if run else [piece]
    if not name.strip() or not 0 < len(values) <= MOST_VALUES:
        forms = 'tank.hull=1..5, armor=2,4,8 or "tank.main=every weapon"'
        raise Misuse(f"write it like {forms}, with 1 to {MOST_VALUES} values")
    return Sweep(name.strip(), values)


class About(Struct):
    """What a report tells of the game behind a result."""

    title: str
    rules: str  # those in force, by their ids
    paths: tuple[Path, ...]  # of all their files
    given: str
    recipe: Recipe | None


def about(game: Game) -> About:
    layers, given = game.program.rulebook.layers, game.scenario.given
    paths = tuple(layer.path for layer in layers)
    return About(game.name, in_force(layers), paths, given.span.words if given else "", game.recipe)


class Column(Struct):
    rulesets: list[str]
    swept: dict[str, str]  # the value here of each name
    about: About
    result: Result
    # Against the first rulesets, with the same values swept:
    under: list[Contrast] = []
    unused: list[str] = []  # rules and tables that differ, and took no part in any play
    seldom_used: list[str] = []  # those that took none in a short sample, where the game is too large to be sure
    unused_figures: list[str] = []

    def chance(self, watch: str, outcome: str) -> Fraction | None:
        """None if this column has no such watch."""
        return self.result.watch[watch].chance(outcome) if watch in self.result.watch else None


class Aim(Struct):
    """Of the columns with one list of rulesets, the one whose figure is nearest to the target."""

    watch: str
    target: Fraction
    value: str
    figure: Fraction
    is_in_range: bool  # whether the values swept reach the target, or pass it
    rivals: list[str]  # values that may be as near, but for the luck of a sample
    group: int  # its place among the lists of rulesets
    outcomes: dict[str, Fraction] = {}  # those aimed at, with their chances. Of two, `figure` is the first's share


class Comparison(Struct):
    columns: list[Column]
    scenario: LineUp  # of the first
    cells: int = 1  # how many columns there are for each list of rulesets
    aims: list[Aim] = []
    notes: list[str] = []  # on the columns taken together

    @property
    def aim(self) -> str | None:
        return min(self.aims, key=lambda each: abs(each.figure - each.target)).value if self.aims else None

    @property
    def watches(self) -> list[str]:
        return list(dict.fromkeys(name for column in self.columns for name in column.result.watch))

    @property
    def groups(self) -> list[tuple[str, list[Column]]]:
        """The columns of each list of rulesets, under a short name for what sets that apart from the first."""
        first, groups = self.columns[0].rulesets, []
        for start in range(0, len(self.columns), self.cells):
            listed = self.columns[start].rulesets
            added = [name for name in listed if name not in first]
            is_on_top = added and set(first) <= set(listed)
            name = " ".join(f"+ {name}" for name in added) if is_on_top else " + ".join(listed)
            groups.append((name or "no rulesets", self.columns[start : start + self.cells]))
        return groups

    @property
    def headings(self) -> list[str]:
        """A short name for each column: what sets it apart from the first."""
        groups, headings = self.groups, []
        for name, columns in groups:
            for column in columns:
                swept = [f"{name}={value}" for name, value in column.swept.items()]
                headings.append(", ".join([name, *swept] if groups[1:] or not swept else swept))
        return headings

    def outcomes(self, watch: str) -> list[str]:
        """All that any column gives, in their natural order."""
        ranks = {
            each: rank
            for column in self.columns
            if (found := column.result.watch.get(watch))
            for each, rank in found.ranks.items()
        }
        return sorted(ranks, key=ranks.__getitem__)


def alone(game: Game, result: Result, rulesets: list[str] | None = None) -> Comparison:
    """A single result, as a comparison of one column."""
    told = about(game)
    return Comparison([Column([told.rules] if rulesets is None else rulesets, {}, told, result)], line_up(game))
