"""Odds, samples, comparisons and weighings as a page to post. A single result is a comparison of one column."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics.wording import percent, series
from cupola.experiments.comparison import Comparison
from cupola.experiments.line_up import LineUp
from cupola.experiments.weighing import Weighing
from cupola.game.setup import Game
from cupola.ir.program import Program
from cupola.load.bases import base_game, without_own_rules
from cupola.load.loader import rebuild
from cupola.pricing.price_list import PriceList
from cupola.report import odds_words as words
from cupola.report import points as priced
from cupola.report import weighing as weighed
from cupola.report.pages.activity_section import ActivitySection, activity_section
from cupola.report.pages.odds_sections import Section, Sections
from cupola.report.pages.price_tables import PriceTables, price_tables
from cupola.report.pages.rendering import render
from cupola.results.statistics import chance_of
from cupola.ruleset.files import Kept
from cupola.sheet.differences import Difference, differences, titles
from cupola.sheet.picture import Picture, picture_of
from cupola.sheet.prose import heading, sentence

_MOST_HIGHLIGHTS = 3


class Contrast(Struct):
    heading: str
    note: str
    differences: list[Difference]


class Ranked(Struct):
    label: str
    is_assumed: bool
    tag: str
    mean: str
    change: str
    share: float  # of the largest change, from -1 to 1


class Report(Struct, kw_only=True):
    title: str
    subtitle: str
    findings: list[str]
    highlights: list[str] = []
    scenario: LineUp
    board: Picture | None
    board_caption: str
    own_rules: list[Difference]
    under: list[Contrast]
    prices: PriceTables | None = None
    ranking: list[Ranked] = []
    sections: list[Section] = []
    activity: ActivitySection | None
    contrasts: list[Contrast]
    assumptions: list[tuple[str, str]]
    notes: list[str]
    command: str


def report_page(answer: Comparison | Weighing | PriceList, command: str, long_fractions: bool = False) -> str:
    if isinstance(answer, PriceList):
        report = _report(_by_ids(answer.setting), command)
        report.subtitle = f"Fair prices under {answer.setting.columns[0].about.rules}: {priced.how(answer)}."
        report.prices, report.notes = price_tables(answer), priced.notes(answer)
    elif isinstance(answer, Weighing):
        report = _report(_by_ids(answer.unchanged), command)
        report.findings += [weighed.as_it_is(answer), *weighed.findings(answer)]
        report.ranking, report.notes = ranking(answer), list(weighed.notes(answer))
    else:
        comparison = _by_ids(answer)
        report = _report(comparison, command)
        report.highlights = [] if comparison.cells > 1 else _highlights(comparison)
        report.sections = list(Sections(comparison, long_fractions).all())
        report.notes = [*notes_on(comparison, report.sections), *words.notes_of(comparison, long_fractions)]
    report.notes = [each for each in report.notes if each not in report.findings]
    return render("report.html", report=report)


def ranking(weighing: Weighing) -> list[Ranked]:
    return [
        Ranked(
            weighed.label(each),
            each.is_assumed,
            weighed.tag(each),
            _signed(mean),
            _signed(change),
            round(float(share), 4),
        )
        for each, mean, change, share in weighed.ranked(weighing)
    ]


def _signed(figure: str) -> str:
    return figure.replace("-", "−")


def _report(comparison: Comparison, command: str) -> Report:
    columns, first = comparison.columns, comparison.columns[0]
    how = "Exact odds"
    if first.result.trials:
        how = f"{first.result.trials:,} trials{' each' if columns[1:] else ''}, with seed {first.result.seed}"
    rules = series(dict.fromkeys(" + ".join(each.rulesets) for each in columns))
    varied = f", as {series(first.swept)} {'varies' if len(first.swept) == 1 else 'vary'}" if first.swept else ""
    leaned_on = (each for column in columns for each in column.result.assumptions)
    games = _games(comparison)
    programs = [each.program for each in games]
    pictures = list(map(picture_of, games))
    own_rules = differences(without_own_rules(programs[0]), programs[0])
    return Report(
        title=first.about.title,
        subtitle=f"{how}, under {rules}{varied}.",
        findings=[
            *words.on_given(columns),
            *words.verdicts(comparison),
            *words.on_aims(comparison),
            *words.on_ways(comparison),
            *words.on_columns(comparison),
            *words.on_tactics(columns),
        ],
        scenario=comparison.scenario,
        board=pictures[0],
        board_caption="As it starts in the first of the games compared" if columns[1:] else "",
        own_rules=[each for each in own_rules if each.sort != "figure"],  # the scenario lists those
        under=list(_under(comparison)),
        activity=activity_section(comparison, pictures),
        contrasts=list(_contrasts(comparison, programs)),
        assumptions=list(
            dict.fromkeys((heading(each.name.replace(".", " ")), sentence(each.reason)) for each in leaned_on)
        ),
        notes=[],
        command=command,
    )


def notes_on(comparison: Comparison, sections: list[Section]) -> Iterator[str]:
    cells = (cell for section in sections for grid in section.grids for _, row in grid.rows for cell in row)
    changes = [cell.change for cell in cells if cell.change]
    if comparison.columns[0].result.trials:
        yield "Whiskers and ranges are 95% intervals. A difference within them may be luck."
    if changes:
        start = "the row above" if comparison.cells > 1 else "the first rules"
        yield f"A signed figure is the change from {start}; for a chance, in percentage points."
    if any(words.LUCK in each for each in changes):
        yield words.on_luck(comparison)
    if not comparison.watches:
        yield "Nothing failed. The game has no watch, so there are no odds to show."


def _by_ids(comparison: Comparison) -> Comparison:
    """A reader has no use for the paths that were typed, unless only they tell two columns apart."""
    ids = [column.about.rules.split(" + ") for column in comparison.columns]
    paths = {column.about.paths for column in comparison.columns}
    if len(set(map(tuple, ids))) < len(paths):
        return comparison
    return replace(
        comparison,
        columns=[replace(column, rulesets=each) for column, each in zip(comparison.columns, ids, strict=True)],
    )


def _highlights(comparison: Comparison) -> list[str]:
    """The largest change of each watch, for the few watches that change most."""
    found: list[tuple[Fraction, str]] = []
    for watch in comparison.watches:
        found += sorted(_changes(comparison, watch), key=lambda change: change[0])[-1:]
    return [line for _, line in sorted(found, key=lambda change: -change[0])[:_MOST_HIGHLIGHTS]]


def _changes(comparison: Comparison, watch: str) -> Iterator[tuple[Fraction, str]]:
    for outcome in comparison.outcomes(watch):
        was = chance_of(comparison.columns[0].result, watch, outcome)
        for name, (column,) in comparison.groups[1:]:
            now = chance_of(column.result, watch, outcome)
            if was and now and was.value != now.value and not was.may_be_luck(now):
                what = watch if outcome == "true" else f"{watch} = {outcome or '(empty)'}"
                cause = words.under(name)
                if column.under:
                    cause += (
                        f", where {column.under[0]}" if len(column.under) == 1 else " and its changes to the scenario"
                    )
                yield abs(now.value - was.value), f"{what}: {percent(was.value)} becomes {percent(now.value)} {cause}"


def _under(comparison: Comparison) -> Iterator[Contrast]:
    for name, columns in comparison.groups[1:]:
        found = dict.fromkeys((each.what, each.was, each.now) for column in columns for each in column.under)
        if found:
            rows = [Difference(*each, "", "set-up") for each in found]
            yield Contrast(f"What differs in the scenario {words.under(name)}", "", rows)


def _games(comparison: Comparison) -> list[Game]:
    """The first game of each group of columns, loaded again from the very texts that were measured."""
    kept: dict[Path, Kept] = {}
    recipes = (columns[0].about.recipe for _, columns in comparison.groups)
    return [rebuild(recipe, kept) for recipe in recipes if recipe]


def _contrasts(comparison: Comparison, programs: list[Program]) -> Iterator[Contrast]:
    """The first rules against their base game, and all the others against the first."""
    names = (" + ".join(columns[0].rulesets) for _, columns in comparison.groups)
    (first_name, first), *others = dict(zip(names, map(without_own_rules, programs), strict=True)).items()
    first_base = base_game(first)
    if found := differences(first_base, first):
        yield Contrast(f"{first_name}, against the base game", "", found)
    for name, program in others:
        base = base_game(program)
        game, first_game = titles(base.rulebook.layers), titles(first_base.rulebook.layers)
        if game == first_game:
            found = differences(first, program)
            yield Contrast(f"{name}, against {first_name}", "" if found else "Nothing differs.", found)
        else:
            note = f"This is another game altogether: {game}, not {first_game}."
            found = differences(base, program)
            yield Contrast(name, f"{note} Its house rules change this:" if found else note, found)
