"""Odds, samples, comparisons and weighings for the terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from rich.text import Text

from cupola.diagnostics.wording import percent
from cupola.experiments.comparison import Comparison
from cupola.experiments.weighing import Weighing
from cupola.report import activity_text, matrices
from cupola.report import odds_words as words
from cupola.report import weighing as weighed
from cupola.report.matrices import Matrix
from cupola.report.terminal import WIDTH, Parts, Row, sentences, table, tables, text, widths
from cupola.report.text import SHORT_FRACTION, decimal
from cupola.results.statistics import Estimate, chance_of, figure_of, given_of, mean_of

_BAR = 24
_MOST_OUTCOMES = 20  # across a sweep
_MARKED_SHARE = Fraction(3, 4)  # of the largest change


def _indented(outcome: str) -> str:
    return f"  {outcome or '(empty)'}"


def _bar(share: Fraction, block: str) -> Text:
    return Text(block * round(share * _BAR), "cyan")


def _activity(comparison: Comparison, in_full: bool) -> Parts:
    return activity_text.in_full(comparison) if in_full else activity_text.in_short(comparison)


def _hints(comparison: Comparison, all_activity: bool) -> list[str]:
    return [] if all_activity else activity_text.hints(comparison)


def single(comparison: Comparison, long_fractions: bool, block: str, all_activity: bool = False) -> Parts:
    """Of its one column. `block` is the character that bars are made of."""
    result = comparison.columns[0].result
    yield text(words.title(comparison.columns[0]), "bold")
    yield from sentences(words.on_given(comparison.columns))
    is_long = False
    for name, found in result.watch.items():
        at_least = found.at_least
        rows: list[Row] = []
        for outcome in words.listed(comparison, name, long_fractions):
            chance = chance_of(result, name, outcome)
            assert chance
            if chance.interval:
                detail = " to ".join(map(percent, chance.interval))
            elif long_fractions or chance.value.denominator < SHORT_FRACTION:
                detail = str(chance.value)
            else:
                detail, is_long = "(long)", True
            more = [percent(at_least[outcome]) if outcome in at_least else ""] if at_least else []
            rows.append([_indented(outcome), percent(chance.value), detail, *more, _bar(chance.value, block)])
        headings = [name, "chance", "95% interval" if result.trials else "exactly"]
        yield from ("", table([*headings, "at least", ""] if at_least else [*headings, ""], rows))
        if found.mean is not None:
            yield "  mean {}, median {}, standard deviation {}".format(decimal(found.mean), *words.spread(found))
    yield from sentences(words.verdicts(comparison), "bold")
    yield from _activity(comparison, all_activity)
    notes = [*_hints(comparison, all_activity), *words.qualifications(comparison, long_fractions)]
    if is_long:
        notes.append("--fractions shows the long fractions.")
    if not result.watch:
        notes.append("Nothing failed. The game has no `watch:`, so there are no odds to show.")
    yield from sentences(notes)


def estimate(comparison: Comparison, block: str) -> Parts:
    yield text("An estimate, while the exact odds are worked out. Ctrl-C stops here, and keeps it.", "yellow")
    yield from single(comparison, False, block)


def compared(comparison: Comparison, long_fractions: bool, block: str, all_activity: bool = False) -> Parts:
    first, page = comparison.columns[0], _Tables(comparison, long_fractions, block)
    yield text(words.title(first, " each"), "bold")
    yield from sentences(words.on_given(comparison.columns))
    if not first.swept:
        yield from page.side_by_side()
    else:
        is_plain = len(first.swept) == 1 and len(comparison.groups) == 1
        for matrix in matrices.of_given(comparison):
            yield from page.matrix("given", matrix)
        for watch in comparison.watches:
            if is_plain:
                yield from page.sweep(watch)
            for matrix in () if is_plain else matrices.of_watch(comparison, watch):
                yield from page.matrix(watch, matrix)
    yield from sentences([*words.verdicts(comparison), *words.on_aims(comparison), *words.on_ways(comparison)], "bold")
    yield from _activity(comparison, all_activity)
    if first.result.trials:
        page.note("± is the reach of the 95% interval. A difference that is not much larger may be luck.")
    yield from sentences(
        [*page.notes, *_hints(comparison, all_activity), *words.qualifications(comparison, long_fractions)]
    )


def ranking(weighing: Weighing, block: str) -> Parts:
    (column,) = weighing.unchanged.columns
    yield text(words.title(column), "bold")
    yield from sentences([*words.on_given([column]), weighed.as_it_is(weighing)])
    rows: list[Row] = []
    for variant, mean, shift, share in weighed.ranked(weighing):
        bar, (points, luck, _) = block * ceil(abs(share) * _BAR / 2), shift.partition(f" {words.LUCK}")
        left, right = (bar, "") if share < 0 else ("", bar)
        bars = Text.assemble((left.rjust(_BAR // 2), "yellow"), ("|", "dim"), (right, "cyan"))
        rows.append([weighed.label(variant), mean, points, bars, (weighed.tag(variant) + luck).strip()])
    if rows:
        yield from ("", table(["", "chance" if weighed.is_chance(weighing) else "mean", "change", "", ""], rows))
    yield from sentences([*weighed.findings(weighing), *weighed.notes(weighing)])


class _Tables:
    def __init__(self, comparison: Comparison, long_fractions: bool, block: str) -> None:
        self.comparison = comparison
        self.results = [column.result for column in comparison.columns]
        self.long_fractions = long_fractions
        self.block = block
        self.notes: dict[str, None] = {}  # on how to read what has been shown

    def note(self, line: str) -> None:
        self.notes[line] = None

    def cell(self, found: Estimate | None, is_chance: bool) -> Text:
        if found is None:
            return Text("n/a", "dim")
        figure = words.figure(found.value, is_chance)
        if found.interval:
            return Text(f"{figure} ±{found.reach * (100 if is_chance else 1):.2f}")
        return Text(f"{figure} ({found.value})" if self.long_fractions else figure)

    def change(self, was: Estimate | None, now: Estimate | None, is_chance: bool, is_large: bool = False) -> Text:
        shift, _, luck = words.change(was, now, is_chance).partition(" ")
        if luck:
            self.note(words.on_luck(self.comparison))
        mark = luck or ("<<" if is_large else "")
        return Text(f"{shift:>6} {mark}".rstrip(), "bold yellow" if mark == "<<" else "dim")

    def beside_the_first(
        self, found: list[Estimate | None], is_chance: bool, large: Fraction | None = None
    ) -> Iterator[Text]:
        yield self.cell(first := found[0], is_chance)
        for each in found[1:]:
            is_large = bool(large and first and each and abs(each.value - first.value) >= large)
            yield from (self.cell(each, is_chance), self.change(first, each, is_chance, is_large))

    def side_by_side(self) -> Parts:
        comparison, results = self.comparison, self.results
        chances = {
            watch: {
                outcome: [chance_of(each, watch, outcome) for each in results]
                for outcome in words.listed(comparison, watch, self.long_fractions)
            }
            for watch in comparison.watches
        }
        pairs = ((own[0], each) for outcomes in chances.values() for own in outcomes.values() for each in own)
        largest = max((abs(one.value - other.value) for one, other in pairs if one and other), default=Fraction(0))
        rows: list[Row] = []
        if any(given := list(map(given_of, results))):
            rows.append([text("given", "bold"), *self.beside_the_first(given, True)])
        for watch, outcomes in chances.items():
            rows.append([text(watch, "bold")])
            rows += (
                [_indented(name), *self.beside_the_first(own, True, largest * _MARKED_SHARE)]
                for name, own in outcomes.items()
            )
            if any(means := [mean_of(each, watch) for each in results]):
                rows.append(["  mean", *self.beside_the_first(means, False)])
                spreads = zip(*(words.spread(each.watch.get(watch)) for each in results), strict=True)
                rows += ([name, *_spaced(own)] for name, own in zip(("  median", "  std. dev."), spreads, strict=True))
        yield ""
        yield from tables(["", *_spaced(comparison.headings)], rows)
        if largest:
            how = "Changes are in percentage points from the first column; << marks the largest."
            self.notes = {how: None} | self.notes

    def sweep(self, watch: str) -> Parts:
        """A row for each value, with as many of the outcomes as there is room for."""
        comparison, results = self.comparison, self.results
        found = [each.watch.get(watch) for each in results]
        figures, is_chance = (
            [figure_of(each, watch) for each in results],
            all(each and each.is_yes_or_no for each in found),
        )
        rows: list[list[str | Text]] = [
            [f"  {value}" for value in column.swept.values()] for column in comparison.columns
        ]
        headings = [f"  {name}" for name in comparison.columns[0].swept]
        if any(figures):
            self.note("A change is from the row above; for a chance, in percentage points.")
            headings += ["yes", "", ""] if is_chance else ["mean", "", "median", "std. dev."]
            for row, own, (above, figure) in zip(rows, found, pairwise([None, *figures]), strict=True):
                row += [self.cell(figure, is_chance), self.change(above, figure, is_chance)]
                row += [_bar(figure.value, self.block)] if figure and is_chance else words.spread(own)
        outcomes = [] if is_chance else comparison.outcomes(watch)
        shown = matrices.likeliest(comparison, watch, 0 if is_chance else _MOST_OUTCOMES)
        more = [[self.cell(chance_of(each, watch, outcome), True) for outcome in shown] for each in results]
        titles = [outcome or "(empty)" for outcome in shown]
        if any(figures) and shown and sum(widths([headings, *rows]) + widths([titles, *more])) - 2 > WIDTH:
            titles, more = [], [[] for _ in rows]
        if len(titles) < len(outcomes):
            self.note("`--format csv` gives the chance of every outcome.")
        yield from ("", text(watch, "bold"))
        yield from tables([*headings, *titles], [[*row, *own] for row, own in zip(rows, more, strict=True)])

    def matrix(self, watch: str, matrix: Matrix) -> Parts:
        yield from ("", text(watch, "bold") + text(f": {matrix.title}"))
        if matrix.across:
            headings = [f"  {matrix.down} \\ {matrix.across}", *matrix.columns]
            rows = [
                [text(f"  {name}"), *(self.cell(each, matrix.is_chance) for each in own)] for name, own in matrix.rows
            ]
        else:
            headings = [f"  {matrix.down}", *_spaced(matrix.columns)]
            rows = [[text(f"  {name}"), *self.beside_the_first(own, matrix.is_chance)] for name, own in matrix.rows]
            if matrix.columns[1:]:
                self.note("A change is from the first column; for a chance, in percentage points.")
        yield from tables(headings, rows)


def _spaced(cells: Sequence[str]) -> list[str]:
    """With room for a change after each but the first."""
    return [cells[0], *(each for cell in cells[1:] for each in (cell, ""))]
