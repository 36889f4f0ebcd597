"""Chances as the page shows them. The charts and tables are the report's own, as escaped HTML."""

from collections.abc import Iterable

from msgspec.structs import replace

from cupola.experiments.comparison import Comparison
from cupola.experiments.weighing import Weighing
from cupola.report import odds_words as words
from cupola.report import weighing as weighed
from cupola.report.pages.odds_page import notes_on, ranking
from cupola.report.pages.odds_sections import Sections
from cupola.report.pages.rendering import render
from cupola.report.text import safe
from cupola.results.result import AssumedFigure, Result
from cupola.results.statistics import figure_of
from cupola.sheet.prose import heading, sentence
from cupola.workbench.problems import Json, for_the_page

_BASE, _THEIRS = "base rules", "your rules"


def comparison_view(answer: Comparison) -> Json:
    is_paired = len(answer.groups) > 1
    named = [[_BASE, _THEIRS] if at >= answer.cells else [_BASE] for at in range(len(answer.columns))]
    columns = [replace(each, rulesets=own) for each, own in zip(answer.columns, named, strict=True)]
    comparison = replace(answer, columns=columns) if is_paired else answer
    sections = list(Sections(comparison, False).all())
    gists = {each.name: _gist(answer, each.name) for each in sections}
    unmoved = {name for name, gist in gists.items() if gist and gist["was"] and not gist["change"]}
    findings = [
        *words.on_given(comparison.columns),
        *words.verdicts(comparison),
        *words.on_aims(comparison),
        *words.on_columns(comparison),
    ]
    return {
        **_footing(answer.columns[0].result, (it for each in answer.columns for it in each.result.assumptions)),
        "is_paired": is_paired,
        "findings": for_the_page(findings),
        "sections": [
            {
                "name": safe(each.name),
                "gist": gists[each.name],
                "chart": render("chart.html", chart=each.chart) if each.chart else "",
                "tables": render("grids.html", section=each),
            }
            for each in sorted(sections, key=lambda each: each.name in unmoved)
        ],
        "notes": for_the_page([*notes_on(comparison, sections), *words.notes_of(comparison, False)]),
    }


def weighing_view(answer: Weighing) -> Json:
    ranked = ranking(answer)
    section = {"name": safe(answer.watch), "gist": None, "chart": "", "tables": render("ranking.html", ranking=ranked)}
    return {
        **_footing(answer.result, answer.result.assumptions),
        "is_paired": False,
        "findings": for_the_page([weighed.as_it_is(answer), *weighed.findings(answer)]),
        "sections": [section] if ranked else [],
        "notes": for_the_page(list(weighed.notes(answer))),
    }


def _footing(result: Result, assumptions: Iterable[AssumedFigure]) -> Json:
    assumed = {heading(each.name.replace(".", " ")): sentence(each.reason) for each in assumptions}
    return {"trials": result.trials, "assumed": assumed}


def _gist(comparison: Comparison, watch: str) -> Json | None:
    """The chance of yes, or the mean, where one figure can stand for a column."""
    columns = comparison.columns
    if comparison.cells > 1 or not all(watch in each.result.watch for each in columns):
        return None
    was, now = figure_of(columns[0].result, watch), figure_of(columns[-1].result, watch)
    if not (was and now):
        return None
    is_chance = columns[0].result.watch[watch].is_yes_or_no
    return {
        "is_chance": is_chance,
        "was": words.figure(was.value, is_chance) if columns[1:] else None,
        "now": words.figure(now.value, is_chance),
        "change": words.change(was, now, is_chance).replace("-", "−"),
    }
