"""What the terminal and the page both say about odds."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from cupola.check.words import capitalized
from cupola.diagnostics.wording import percent, plural, series
from cupola.experiments.comparison import Column, Comparison
from cupola.report import learnt
from cupola.report.text import SHORT_FRACTION, assumed_line, decimal, points
from cupola.results.distribution import Distribution
from cupola.results.statistics import Estimate, figure_of
from cupola.results.tactics import notes_on_tactics

LUCK = "(luck?)"
ON_LUCK = f"{LUCK} marks a change that is within the noise of sampling. More trials may settle it."
_ON_LEARNING = (
    f"{LUCK} marks a change that is within the noise of sampling, or the spread between runs of learning. "
    "More trials and more effort may settle it."
)
_MOST_NAMED = 8
_RARE = Fraction(1, 10_000)


def title(column: Column, each: str = "") -> str:
    result, about = column.result, column.about
    rules = f", under {about.rules}" if about.paths and not each else ""
    how = f"{result.trials:,} trials{each}, seed {result.seed}" if result.trials else "exact odds"
    return f"{about.title}{rules}: {how}"


def figure(value: Fraction, is_chance: bool, places: int = 2) -> str:
    return percent(value) if is_chance else decimal(value, places)


def change(was: Estimate | None, now: Estimate | None, is_chance: bool, places: int = 2) -> str:
    if not (was and now) or not (shift := now.value - was.value):
        return ""
    signed = f"{'+' if shift > 0 else '-'}{decimal(abs(shift), places)}" if 2 * abs(shift) * 10**places >= 1 else "~0"
    signed = points(shift) if is_chance else signed
    return f"{signed} {LUCK}" if now.may_be_luck(was) else signed


def spread(found: Distribution[int] | Distribution[Fraction] | None) -> tuple[str, str]:
    """The median and the standard deviation."""
    if found is None or found.median is None:
        return "n/a", "n/a"
    median = str(found.median) if found.median.denominator == 1 else decimal(found.median).rstrip("0").rstrip(".")
    return median, "n/a" if found.deviation is None else decimal(Fraction(found.deviation))


def listed(comparison: Comparison, watch: str, in_full: bool) -> list[str]:
    """The outcomes worth a row. Rolls without end have a long tail, which is left out unless asked for."""
    outcomes, columns = comparison.outcomes(watch), comparison.columns
    if in_full or not any(each.result.slack for each in columns):
        return outcomes
    return [
        each for each in outcomes if any((column.chance(watch, each) or 0) >= _RARE for column in columns)
    ] or outcomes


def some(names: Iterable[str], joint: str = "") -> str:
    """The first few."""
    every = list(dict.fromkeys(names))
    shown = every if len(every) <= _MOST_NAMED else [*every[: _MOST_NAMED - 1], f"{len(every) - _MOST_NAMED + 1} more"]
    return joint.join(shown) if joint else series(shown)


def on_given(columns: list[Column]) -> Iterator[str]:
    given, result = columns[0].about.given, columns[0].result
    if not given or result.given is None:
        return
    how_many = ""
    if result.trials:
        how_many = f"{result.given:,} of {plural(result.trials, 'trial')}"
    elif chance := result.given:
        exactly = f" ({chance})" if chance.denominator < SHORT_FRACTION and not result.slack else ""
        how_many = f"{percent(chance)} of all{exactly}"
    yield f"Only the plays that end with `{given}` are counted" + ("." if columns[1:] else f": {how_many}.")


def on_aims(comparison: Comparison) -> Iterator[str]:
    names = [name for name, _ in comparison.groups]
    for aim in comparison.aims:
        first = comparison.columns[0]
        is_chance, (swept,) = bool(aim.outcomes) or first.result.watch[aim.watch].is_yes_or_no, first.swept
        what = f"the {'chance' if is_chance else 'mean'} of `{aim.watch}`"
        rules = f", {under(names[aim.group])}" if len(names) > 1 else ""
        target, found = (figure(each, is_chance) for each in (aim.target, aim.figure))
        if len(aim.outcomes) == 2:
            what, target = series(f"`{each}`" for each in aim.outcomes), "even"
            found = " against ".join(map(percent, aim.outcomes.values()))
        elif aim.outcomes:
            what = f"the chance that `{aim.watch}` is `{next(iter(aim.outcomes))}`"
        caveat = "" if aim.is_in_range else " No value swept reaches that; try others."
        caveat += f" Within the noise of sampling, {some(aim.rivals)} may be as near." if aim.rivals else ""
        yield f"{swept} = {aim.value} brings {what} nearest to {target}{rules}: {found}.{caveat}"


def on_ways(comparison: Comparison) -> Iterator[str]:
    """Where ways of playing are swept, how far the first watch hangs on them."""
    swept, watches = comparison.columns[0].swept, comparison.watches
    if not (swept and watches and all(name.endswith(".plays") for name in swept)):
        return
    for name, columns in comparison.groups:
        found = [(each, column) for column in columns if (each := figure_of(column.result, watches[0]))]
        if found[1:]:
            low, high = (pick(found, key=lambda each: each[0].value) for pick in (min, max))
            is_chance = low[1].result.watch[watches[0]].is_yes_or_no
            ends = [
                f"{figure(each.value, is_chance)} ({' against '.join(at.swept.values())})" for each, at in (low, high)
            ]
            what = f"the {'chance' if is_chance else 'mean'} of `{watches[0]}`"
            rules = f", {under(name)}" if comparison.groups[1:] else ""
            if low[0].value != high[0].value and not low[0].may_be_luck(high[0]):
                yield f"By how it is played{rules}, {what} runs from {ends[0]} to {ends[1]}."


def on_luck(comparison: Comparison) -> str:
    return _ON_LEARNING if any(each.result.learnt for each in comparison.columns) else ON_LUCK


def verdicts(comparison: Comparison) -> Iterator[str]:
    """Of each column whose players have learnt it."""
    for heading, column in zip(comparison.headings, comparison.columns, strict=True):
        if found := column.result.learnt:
            lead = f"with {heading}" if column.swept and not comparison.groups[1:] else under(heading)
            yield f"{capitalized(lead)}: {learnt.verdict(found)}" if comparison.columns[1:] else learnt.verdict(found)


def under(heading: str) -> str:
    return f"with {heading.removeprefix('+ ')}" if heading.startswith("+ ") else f"under {heading}"


def on_columns(comparison: Comparison) -> Iterator[str]:
    """What else differs between the columns than their rules, and which rules made no difference."""
    yield from comparison.notes
    for name, columns in comparison.groups[1:]:
        lead = capitalized(under(name))
        if found := [str(each) for column in columns for each in column.under]:
            yield f"{lead}, the scenario differs too, by `under`: {some(found, '; ')}."
        never = [each for each in columns[0].unused if all(each in column.unused for column in columns)]
        idle = [[*column.unused, *column.seldom_used] for column in columns]
        seldom = [each for each in idle[0] if each not in never and all(each in own for own in idle)]
        figures = [each for each in columns[0].unused_figures if all(each in own.unused_figures for own in columns)]
        if never or figures:
            yield f"{lead}, these changes took no part in any play: {_quoted(never + figures)}."
        if seldom:
            yield f"{lead}, no play in a short sample used {_quoted(seldom)}, though a rare one may."


def _quoted(names: list[str]) -> str:
    return some(f"`{each}`" for each in names)


def notes_of(comparison: Comparison, in_full: bool) -> list[str]:
    results = [column.result for column in comparison.columns]
    with_none = [name for each in results for name, found in each.watch.items() if found.numbers and found["none"]]
    notes = [f"The mean, median and standard deviation of {_quoted(with_none)} leave out `none`."] if with_none else []
    if any(listed(comparison, each, in_full) != comparison.outcomes(each) for each in comparison.watches):
        notes.append("Outcomes with less than 0.01% are not listed. `--fractions`, JSON and CSV have them all.")
    groups = comparison.groups
    on_own_tactics = {note for each in results for note in notes_on_tactics(each.tactics)}
    for note in dict.fromkeys(note for each in results for note in each.notes if note not in on_own_tactics):
        where = [under(name) for name, columns in groups if any(note in each.result.notes for each in columns)]
        notes.append(note if len(where) == len(groups) else f"Only {series(where)}: {note}")
    games = [each.learnt.games for each in results if each.learnt]
    return notes + ([learnt.on_the_intervals(games)] if games else []) + on_tactics(comparison.columns)


def on_tactics(columns: list[Column]) -> list[str]:
    return notes_on_tactics(*(each.result.tactics for each in columns))


def qualifications(comparison: Comparison, in_full: bool) -> list[str]:
    """All that has to be read with the figures, in whatever form they come."""
    assumed = assumed_line([each for column in comparison.columns for each in column.result.assumptions])
    return [*on_columns(comparison), *notes_of(comparison, in_full), *assumed]
