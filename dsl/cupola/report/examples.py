"""The results of examples, and their coverage, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import Any

from click import style

from cupola.analysis.coverage import Coverage
from cupola.analysis.examples import Result
from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import plural
from cupola.report.diagnostics import as_text, failure_json
from cupola.report.text import safe


def results_json(results: Sequence[Result], errors: Sequence[Diagnostic], coverage: Coverage | None) -> dict[str, Any]:
    """`errors` are those in the files themselves."""
    failed = [each for each in results if each.diagnostics]
    diagnostics = [*errors, *(found for each in failed for found in each.diagnostics)]
    data = {
        "passed": len(results) - len(failed),
        "failed": len(failed),
        **failure_json(diagnostics, next((each.dice for each in failed if each.dice), None)),
        "failures": [{"name": each.name, **failure_json(each.diagnostics, each.dice)} for each in failed],
    }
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


def results_lines(results: Sequence[Result], errors: Sequence[Diagnostic], coverage: Coverage | None) -> Iterator[str]:
    yield from map(as_text, errors)
    failed = [each for each in results if each.diagnostics]
    for each in failed:
        yield f"{style('FAILED', fg='red', bold=True)} {safe(each.name)}"
        yield from map(as_text, each.diagnostics)
        if each.dice:
            yield f"It fails with `dice: {each.dice}`.\n"
    if coverage and coverage.parts:
        yield from _coverage_lines(coverage)
    if errors and results:
        yield f"The files have {plural(len(errors), 'error')}, so some examples were not run."
    if results:
        yield f"{len(results) - len(failed)} passed, {len(failed)} failed"


def _coverage_lines(coverage: Coverage) -> Iterator[str]:
    missed, total = coverage.missed, len(coverage.parts)
    if missed:
        yield "No example reached:"
    for part in missed:
        what = f"row {part.name} of the table" if part.sort == "row" else f"`{part.name}` in the rule"
        yield safe(f"  {part.span.place}: {what} `{part.rule}`")
    if coverage.missed_rules:
        yield safe(f"Not reached at all: {', '.join(coverage.missed_rules)}.")
    yield f"Coverage: {floor(coverage.percent * 10) / 10:g}% ({total - len(missed)} of {total} clauses and rows)"
