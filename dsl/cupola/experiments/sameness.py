"""Whether what a comparison varies makes any difference to its results."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from cupola.experiments.comparison import Column, Comparison
from cupola.results.result import Result
from cupola.results.statistics import Estimate, chance_of, given_of, mean_of

WITHIN_SLACK = Fraction(1, 10**9)  # results that leave some chance out may differ by this much for no other reason


def notes_on_sameness(comparison: Comparison, explained: Collection[str] = ()) -> Iterator[str]:
    """Of the rulesets and of each sweep, with all else held. `explained` names sweeps that have a note already."""
    columns, cells = comparison.columns, comparison.cells
    if not comparison.watches:
        return
    sample = " in this sample" if columns[0].result.trials else ""
    if columns[cells:] and _are_all_same([columns[cell::cells] for cell in range(cells)]):
        yield f"The rules compared make no difference{sample}: no column differs from the first."
    for name in (each for each in columns[0].swept if each not in explained):
        lines: dict[tuple[object, ...], list[Column]] = {}
        for at, column in enumerate(columns):
            held = (value for other, value in column.swept.items() if other != name)
            lines.setdefault((at // cells, *held), []).append(column)
        if len(lines) == len(columns):
            continue
        if _are_all_same(list(lines.values())):
            yield f"Sweeping `{name}` makes no difference{sample}: every value gives the same figures."
        elif sample and all(_may_all_be_luck(line, comparison) for line in lines.values()):
            yield f"Sweeping `{name}` makes no difference that stands clear of luck. More trials may show one."


def _are_all_same(lines: Sequence[Sequence[Column]]) -> bool:
    return all(_is_same(first.result, each.result) for first, *others in lines for each in others)


def _is_same(one: Result, other: Result) -> bool:
    if one.watch.keys() != other.watch.keys():
        return False
    least = WITHIN_SLACK if one.slack or other.slack else Fraction(0)
    pairs = ((found, other.watch[name]) for name, found in one.watch.items())
    amounts = ((ours[outcome], theirs[outcome]) for ours, theirs in pairs for outcome in {*ours, *theirs})
    return all(_is_near(*each, least) for each in amounts) and _is_near(one.given or 0, other.given or 0, least)


def _is_near(one: Fraction | int, other: Fraction | int, least: Fraction) -> bool:
    return one == other or abs(Fraction(one) - other) <= least


def _may_all_be_luck(line: list[Column], comparison: Comparison) -> bool:
    """Whether that may be all that parts the lowest of each figure from its highest."""
    results = [each.result for each in line]
    rows: list[list[Estimate | None]] = [list(map(given_of, results))]
    for watch in comparison.watches:
        rows.append([mean_of(each, watch) for each in results])
        outcomes = {outcome for each in results for outcome in each.watch.get(watch, ())}
        rows += ([chance_of(each, watch, outcome) for each in results] for outcome in outcomes)
    ordered = (sorted(filter(None, row), key=lambda each: each.value) for row in rows)
    return all(row[0].value == row[-1].value or row[0].may_be_luck(row[-1]) for row in ordered if row)
