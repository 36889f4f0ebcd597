"""Each watch of a report, as a chart with tables, or as shaded matrices."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.words import capitalized
from cupola.diagnostics.wording import percent
from cupola.experiments.comparison import Column, Comparison
from cupola.report import matrices
from cupola.report import odds_words as words
from cupola.report.matrices import Matrix, likeliest
from cupola.report.pages import charts
from cupola.report.pages.charts import Chart
from cupola.report.text import SHORT_FRACTION
from cupola.results.statistics import LARGEST_DRAWN, Estimate, chance_of, given_of, mean_of

_MOST_OUTCOMES_DRAWN = 14
_MOST_COLUMNS_A_TABLE = 7
_SHADES = 9  # as many as `report.css` has
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+|/[1-9]\d{0,14})?")


class Cell(Struct):
    main: str
    change: str = ""  # from the first column
    detail: str = ""  # an interval, or the exact fraction
    shade: int | None = None


class Grid(Struct):
    corner: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]
    caption: str = ""
    across: str = ""  # what the columns are values of
    has_change_column: bool = False


class Section(Struct):
    name: str
    chart: Chart | None
    grids: list[Grid]


def _outcome(outcome: str) -> str:
    return outcome or "(empty)"


def _cut(grid: Grid) -> Iterator[Grid]:
    """Into parts of even width, none too wide for paper."""
    most = 10 if grid.across else _MOST_COLUMNS_A_TABLE
    size = ceil(len(grid.columns) / ceil(len(grid.columns) / most))
    for start in range(0, len(grid.columns), size):
        part = slice(start, start + size)
        yield replace(grid, columns=grid.columns[part], rows=[(title, cells[part]) for title, cells in grid.rows])


class Sections:
    def __init__(self, comparison: Comparison, long_fractions: bool) -> None:
        self.comparison = comparison
        self.columns = comparison.columns
        self.headings = comparison.headings
        self.long_fractions = long_fractions
        self.swept = list(self.columns[0].swept)
        self.is_sweep = comparison.cells > 1

    def all(self) -> Iterator[Section]:
        comparison = self.comparison
        for watch in comparison.watches:
            if self.swept[1:]:
                yield Section(watch, None, self.shaded(list(matrices.of_watch(comparison, watch))))
            else:
                chart = self.sweep_chart(watch) if self.is_sweep else self.chart(watch)
                yield Section(watch, chart, [part for grid in self.grids(watch) for part in _cut(grid)])
        if self.swept and (given := list(matrices.of_given(comparison))):
            yield Section("Given", None, self.shaded(given))
        elif self.columns[1:] and any(chances := [given_of(each.result) for each in self.columns]):
            rows = [
                (name, [self.cell(each, chances[0], True)]) for name, each in zip(self.headings, chances, strict=True)
            ]
            yield Section("Given", None, [Grid("Rules", ["The share of all plays that are counted"], rows)])

    def is_yes_or_no(self, watch: str) -> bool:
        return all(each.result.watch[watch].is_yes_or_no for each in self.columns if watch in each.result.watch)

    def shaded(self, found: list[Matrix]) -> list[Grid]:
        """All on one scale, so that they can be read against each other."""
        values = [each.value for matrix in found for _, row in matrix.rows for each in row if each]
        low, high = min(values, default=Fraction(0)), max(values, default=Fraction(0))

        def cell(each: Estimate | None, is_chance: bool) -> Cell:
            shade = round((each.value - low) / (high - low) * (_SHADES - 1)) if each and high > low else 0
            return replace(self.cell(each, None, is_chance), shade=shade)

        grids: list[Grid] = []
        for matrix in found:
            rows = [(name, [cell(each, matrix.is_chance) for each in row]) for name, row in matrix.rows]
            caption = capitalized(matrix.title)
            grids += _cut(Grid(matrix.down, matrix.columns, rows, caption, matrix.across))
        return grids

    def chart(self, watch: str) -> Chart:
        def of(drawn: list[str]) -> charts.Rows:
            named = zip(self.headings, self.columns, strict=True)
            return [(name, [chance_of(column.result, watch, each) for each in drawn]) for name, column in named]

        outcomes = words.listed(self.comparison, watch, self.long_fractions)
        if self.is_yes_or_no(watch):
            return charts.yes_or_no(of(["true"]))
        if len(outcomes) > _MOST_OUTCOMES_DRAWN and all(map(_NUMBER.fullmatch, outcomes)):
            return charts.lines("The chance of each value", watch, list(map(Fraction, outcomes)), of(outcomes))
        drawn = likeliest(self.comparison, watch, _MOST_OUTCOMES_DRAWN)
        caption = "" if drawn == outcomes else f"The {len(drawn)} likeliest of {len(outcomes):,} outcomes"
        return charts.bars(caption, list(map(_outcome, drawn)), of(drawn))

    def sweep_chart(self, watch: str) -> Chart:
        (swept,), groups, outcomes = self.swept, self.comparison.groups, self.comparison.outcomes(watch)
        xs = [each.swept[swept] for each in groups[0][1]]
        rows = [(name, [mean_of(each.result, watch) for each in own]) for name, own in groups]
        means = [abs(each.value) for _, own in rows for each in own if each]
        caption, is_chance = "The mean", not means or max(means) > LARGEST_DRAWN
        if self.is_yes_or_no(watch):
            caption = "The chance of yes"
            rows = [(name, [chance_of(each.result, watch, "true") for each in own]) for name, own in groups]
        elif is_chance:
            drawn = likeliest(self.comparison, watch, max(charts.MOST_SERIES // len(groups), 1))
            which = "each outcome" if drawn == outcomes else f"the {len(drawn)} likeliest of {len(outcomes):,} outcomes"
            caption, rows = f"The chance of {which}", []
            for (name, own), outcome in product(groups, drawn):
                title = f"{name}: {_outcome(outcome)}" if groups[1:] else _outcome(outcome)
                rows.append((title, [chance_of(each.result, watch, outcome) for each in own]))
        if all(map(_NUMBER.fullmatch, xs)):
            return charts.lines(caption, swept, list(map(Fraction, xs)), rows, is_chance)
        return charts.bars(f"{caption}, by {swept}", xs, rows, is_chance)

    def rows(self, watch: str, columns: list[Column]) -> list[tuple[str, list[Cell]]]:
        """A change is from the first column; in a sweep, from the one before."""

        def cells(found: list[Estimate | None], is_chance: bool) -> list[Cell]:
            before = [None, *found] if self.is_sweep else [found[0] for _ in found]
            return [self.cell(each, was, is_chance) for each, was in zip(found, before, strict=False)]

        outcomes = words.listed(self.comparison, watch, self.long_fractions)
        listed = {"true": "yes"} if self.is_yes_or_no(watch) else {each: _outcome(each) for each in outcomes}
        rows = [
            (title, cells([chance_of(each.result, watch, outcome) for each in columns], True))
            for outcome, title in listed.items()
        ]
        if any(means := [mean_of(each.result, watch) for each in columns]):
            if self.is_sweep:
                rows = [(title, [replace(cell, change="") for cell in own]) for title, own in rows]
            spreads = zip(*(words.spread(each.result.watch.get(watch)) for each in columns), strict=True)
            rows.append(("mean", cells(means, False)))
            rows += ((title, list(map(Cell, own))) for title, own in zip(("median", "std. dev."), spreads, strict=True))
        return rows

    def grids(self, watch: str) -> Iterator[Grid]:
        groups = self.comparison.groups
        for name, columns in groups if self.is_sweep else [("", self.columns)]:
            rows = self.rows(watch, columns)
            titles, turned = [title for title, _ in rows], map(list, zip(*(cells for _, cells in rows), strict=True))
            if self.is_sweep:
                values = (each.swept[self.swept[0]] for each in columns)
                yield Grid(self.swept[0], titles, list(zip(values, turned, strict=True)), name if groups[1:] else "")
            elif len(columns) == 1:
                yield self.single_grid(watch, rows)
            elif len(columns) > max(len(rows), 3):
                yield Grid("Rules", titles, list(zip(self.headings, turned, strict=True)))
            else:
                yield Grid("Outcome", self.headings, rows, has_change_column=len(columns) == 2)

    def single_grid(self, watch: str, rows: list[tuple[str, list[Cell]]]) -> Grid:
        """With one column there is room for the details beside the chance."""
        result = self.columns[0].result
        at_least = {outcome: percent(each) for outcome, each in (result.watch[watch].at_least or {}).items()}
        columns = ["Chance", "95% interval" if result.trials else "Exactly", "At least"][: 3 if at_least else 2]
        texts = ((title, [cell.main, cell.detail, at_least.get(title, "")]) for title, (cell,) in rows)
        return Grid("Outcome", columns, [(title, list(map(Cell, own[: len(columns)]))) for title, own in texts])

    def cell(self, found: Estimate | None, was: Estimate | None, is_chance: bool) -> Cell:
        if found is None:
            return Cell("n/a")
        figure, change = words.figure(found.value, is_chance), words.change(was, found, is_chance).replace("-", "−")
        if found.interval:
            ends = (words.figure(Fraction(each), is_chance) for each in found.interval)
            return Cell(figure, change, "–".join(ends).replace("%", "", 1) if is_chance else " to ".join(ends))
        is_shown = self.long_fractions or (len(self.columns) == 1 and found.value.denominator < SHORT_FRACTION)
        return Cell(figure, change, str(found.value) if is_shown else "")
