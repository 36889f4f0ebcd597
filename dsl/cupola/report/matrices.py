"""A sweep as one figure for each cell: down by the first sweep, and across by the second or by the rulesets."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct

from cupola.experiments.comparison import Comparison
from cupola.report.odds_words import under
from cupola.results.result import Result
from cupola.results.statistics import Estimate, chance_of, given_of, mean_of

_MOST_OUTCOMES = 6

Reading = Callable[[Result], Estimate | None]


class Matrix(Struct):
    title: str
    is_chance: bool
    down: str  # the name swept
    across: str  # empty where the columns are lists of rulesets
    columns: list[str]
    rows: list[tuple[str, list[Estimate | None]]]


def likeliest(comparison: Comparison, watch: str, most: int) -> list[str]:
    """In their natural order."""

    def weight(outcome: str) -> Fraction:
        return max(column.chance(watch, outcome) or Fraction(0) for column in comparison.columns)

    outcomes = comparison.outcomes(watch)
    kept = set(sorted(outcomes, key=weight, reverse=True)[:most])
    return [each for each in outcomes if each in kept]


def of_watch(comparison: Comparison, watch: str) -> Iterator[Matrix]:
    found = [column.result.watch[watch] for column in comparison.columns if watch in column.result.watch]
    if all(each.is_yes_or_no for each in found):
        yield from _matrices(comparison, "the chance of yes", True, partial(chance_of, watch=watch, outcome="true"))
    elif any(each.numbers for each in found):
        yield from _matrices(comparison, "the mean", False, partial(mean_of, watch=watch))
    else:
        count = len(comparison.outcomes(watch))
        among = f", one of {count:,} outcomes" if count > _MOST_OUTCOMES else ""
        for outcome in likeliest(comparison, watch, _MOST_OUTCOMES):
            title = f"the chance of {outcome or '(empty)'}{among}"
            yield from _matrices(comparison, title, True, partial(chance_of, watch=watch, outcome=outcome))


def of_given(comparison: Comparison) -> Iterator[Matrix]:
    if any(column.result.given for column in comparison.columns):
        yield from _matrices(comparison, "the share of all plays that are counted", True, given_of)


def _matrices(comparison: Comparison, title: str, is_chance: bool, read: Reading) -> Iterator[Matrix]:
    groups, (down, *across) = comparison.groups, comparison.columns[0].swept
    if not across:
        cells = zip(*(columns for _, columns in groups), strict=True)
        rows = [(own[0].swept[down], [read(each.result) for each in own]) for own in cells]
        yield Matrix(title, is_chance, down, "", [name for name, _ in groups] if groups[1:] else ["chance"], rows)
        return
    for name, columns in groups:
        found = {(each.swept[down], each.swept[across[0]]): read(each.result) for each in columns}
        ys, xs = (list(dict.fromkeys(each)) for each in zip(*found, strict=True))
        rows = [(y, [found[y, x] for x in xs]) for y in ys]
        yield Matrix(f"{title}, {under(name)}" if groups[1:] else title, is_chance, down, across[0], xs, rows)
