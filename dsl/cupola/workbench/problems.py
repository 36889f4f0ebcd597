"""Diagnostics and places, as the page shows them."""

from pathlib import Path
from typing import Any

from cupola.diagnostics import Diagnostic, Span
from cupola.report.text import safe
from cupola.ruleset import bundled
from cupola.workbench.page_words import reworded

Json = dict[str, Any]

BUNDLED = "bundled:"  # stands for the folder of the files that come with Cupola


def place_json(span: Span | None) -> Json | None:
    """None for what was typed into a box, and is in no file."""
    place = span.place if span else None
    if place is None or place.source.name[:1] in ("", "<"):
        return None
    ends = {"line": place.line, "column": place.column, "end_line": place.end_line, "end_column": place.end_column}
    return {"file": file_name(place.source.name), **ends}


def file_name(name: str | Path) -> str:
    path = Path(name)
    return BUNDLED + path.relative_to(bundled.FOLDER).as_posix() if path.is_relative_to(bundled.FOLDER) else str(name)


def problem_json(found: Diagnostic) -> Json:
    found = found.beside_text()
    typed = found.span.place.source.line(found.span.place.line) if found.span else ""
    related = [{"place": place_json(span), "words": safe(words)} for span, words in found.related]
    return {
        "code": found.code,
        "severity": found.severity,
        "summary": safe(reworded(found.summary, typed) or found.summary),
        "fix": safe(reworded(found.fix, typed)),
        "notes": [safe(note) for each in found.notes if (note := reworded(each, typed))],
        "place": place_json(found.span),
        "related": related,
        "replacement": found.replacement,
    }


def for_the_page(notes: list[str]) -> list[str]:
    kept = filter(None, map(reworded, notes))
    return [safe(each if each.endswith((".", "?")) else f"{each}.") for each in kept]
