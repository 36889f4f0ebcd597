"""The results of examples, and their coverage, for the terminal and as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from cupola.diagnostics.wording import plural
from cupola.project.base_examples import Changes
from cupola.project.testing import Outcome, share_reached
from cupola.report.check_summary import passed_over_lines
from cupola.report.colour import style
from cupola.report.messages import as_text, failure_json
from cupola.report.text import safe
from cupola.verification.coverage import Coverage, Part
from cupola.verification.examples import Result


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    failed, coverage = outcome.failed, outcome.coverage
    diagnostics = [*outcome.errors, *(found for each in failed for found in each.diagnostics)]
    diagnostics += filter(None, [outcome.shortfall])
    data = {
        "passed": len(outcome.results) - len(failed),
        "failed": len(failed),
        **failure_json(diagnostics, *next(((it.dice, it.choices) for it in failed if it.dice or it.choices), ())),
        "failures": [{"name": each.name, **failure_json(each.diagnostics, each.dice, each.choices)} for each in failed],
        "passed_over": outcome.passed_over,
    }
    if outcome.bases is not None:
        data["bases"] = list(map(_changes_json, outcome.bases))
    if coverage:
        places = ((part, part.span.place) for part in coverage.missed)
        missed = [
            {"kind": p.sort, "rule": p.rule, "name": p.name, "file": at.source.name, "line": at.line}
            for p, at in places
        ]
        data["coverage"] = {
            "percent": coverage.percent,
            "total": len(coverage.parts),
            "missed": missed,
            "missed_rules": coverage.missed_rules,
        }
    return data


def _changes_json(changes: Changes) -> dict[str, Any]:
    changed = [
        {
            "name": each.result.name,
            "base": each.base,
            "is_of_the_dice": each.is_of_the_dice,
            **failure_json(each.result.diagnostics, each.result.dice, each.result.choices),
        }
        for each in changes.changed
    ]
    counts = {"examples": changes.examples, "failing_before": changes.failing_before}
    return {"ruleset": changes.ruleset, **counts, "changed": changed}


def changes_line(changes: Changes) -> str:
    if not changes.examples + changes.failing_before:
        return f"The bases of {changes.ruleset} have no examples."
    examples = plural(changes.examples, "example")
    aside = f" ({changes.failing_before:,} more fail without it)" if changes.failing_before else ""
    return f"{changes.ruleset} changes {len(changes.changed) or 'none'} of its bases' {examples}{aside}."


def _changes_lines(changes: Changes) -> Iterator[str]:
    yield style(safe(changes_line(changes)), bold=True)
    for each in (each for each in changes.changed if not each.is_of_the_dice):
        yield safe(f"  {each.result.name}  ({each.result.span.place})")
        yield from (safe(f"      {found.summary}") for found in each.result.diagnostics)
    if unknown := [each.result for each in changes.changed if each.is_of_the_dice]:
        yield "  These now take other dice or choices than they list, and may end the same:"
        yield from (safe(f"    {each.name}  ({each.span.place})") for each in unknown)
    yield ""


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    yield from map(as_text, outcome.errors)
    for each in outcome.failed:
        yield f"{style('FAILED', fg='red', bold=True)} {safe(each.name)}"
        yield from map(as_text, each.diagnostics)
        if dice := replay(each):
            yield f"{dice}\n"
    for changes in outcome.bases or ():
        yield from _changes_lines(changes)
    if outcome.coverage:
        yield from coverage_lines(outcome.coverage)
    yield from summary_lines(outcome, by_name=True)
    if outcome.shortfall:
        yield as_text(outcome.shortfall).rstrip()


def summary_lines(outcome: Outcome, by_name: bool = False) -> Iterator[str]:
    """Counts alone, with none of the designer's text, unless `by_name`."""
    yield from passed_over_lines(outcome.passed_over, by_name)
    if outcome.bases == [] and not outcome.errors:
        yield "No ruleset given extends another, so `--bases` has nothing to run."
    if not outcome.results:
        if not outcome.errors:
            yield "There is no example of its own yet." if outcome.bases else "There is nothing to test yet."
        return
    if outcome.coverage and (total := len(outcome.coverage.parts)):
        reached = total - len(outcome.coverage.missed)
        yield f"Coverage: {share_reached(outcome.coverage)} ({reached} of {total} clauses and rows)"
    elif outcome.coverage:
        yield "Coverage: nothing to measure, since the files given have no clauses or rows of their own."
    if errors := sum(each.span is not None for each in outcome.errors):
        yield f"The files have {plural(errors, 'error')}, so some examples were not run."
    yield f"{len(outcome.results) - len(outcome.failed)} passed, {len(outcome.failed)} failed"


def coverage_lines(coverage: Coverage) -> Iterator[str]:
    if missed := coverage.missed:
        yield "No example reached:"
    for part in missed:
        yield safe(f"  {part.span.place}: {describe(part)}")
    if coverage.missed_rules:
        yield safe(f"Not reached at all: {', '.join(coverage.missed_rules)}.")


def describe(part: Part) -> str:
    what = f"row {part.name} of the table" if part.sort == "row" else f"`{part.name}` in the rule"
    return f"{what} `{part.rule}`"


def replay(result: Result) -> str:
    """Nothing where a list is itself at fault: the entries that were used would pass."""
    if not result.diagnostics or result.diagnostics[0].code in ("wrong-dice", "wrong-choices"):
        return ""
    lists = [f"`dice: {result.dice}`"] if result.dice else []
    lists += [f"`choices: {json.dumps(list(result.choices), ensure_ascii=False)}`"] if result.choices else []
    return f"It fails with {' and '.join(lists)}." if lists else ""
