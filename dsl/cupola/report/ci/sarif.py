"""Diagnostics as a SARIF 2.1.0 log, for code scanning."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cupola.diagnostics import Diagnostic, Place
from cupola.release import VERSION
from cupola.report.ci.repository import path_in
from cupola.report.text import safe

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif_log(diagnostics: Sequence[Diagnostic], repository: Path | None) -> dict[str, Any]:
    """What has no place, such as a path that is not there, is a notification: GitHub refuses such a result."""
    placed = [(each, each.span.place) for each in map(Diagnostic.beside_text, diagnostics) if each.span]
    unplaced = [each for each in diagnostics if not each.span]
    levels = {each.code: each.severity for each, _ in placed}
    manual = (files("cupola.bundled_docs") / "errors.md").read_text(encoding="utf-8")
    rules = [_rule(code, level, manual) for code, level in levels.items()]
    notifications = [
        {"descriptor": {"id": each.code}, "level": each.severity, "message": _message(each.message)}
        for each in unplaced
    ]
    run = {
        "tool": {"driver": {"name": "Cupola", "version": VERSION, "rules": rules}},
        "invocations": [{"executionSuccessful": not unplaced, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, place, list(levels).index(each.code), repository) for each, place in placed],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str, level: str, manual: str) -> dict[str, Any]:
    """Explained by its row in the manual's list of errors, without the links."""
    row = next(line for line in manual.splitlines() if line.startswith(f"| `{code}` |"))
    _, meaning, fix = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", row).strip("| ").replace("\\|", "|").split(" | ")
    return {
        "id": code,
        "shortDescription": {"text": code.replace("-", " ").capitalize()},
        "fullDescription": _message(meaning),
        "help": _message(f"{meaning} {fix}"),
        "defaultConfiguration": {"level": level},
    }


def _result(diagnostic: Diagnostic, place: Place, rule_index: int, repository: Path | None) -> dict[str, Any]:
    return {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": diagnostic.severity,
        "message": _message(diagnostic.message),
        "locations": [_location(place, repository)],
        "relatedLocations": [
            {"id": number, **_location(span.place, repository), "message": _message(words)}
            for number, (span, words) in enumerate(diagnostic.related, 1)
        ],
    }


def _location(place: Place, repository: Path | None) -> dict[str, Any]:
    path = path_in(repository, place)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """SARIF reads `{0}` as a placeholder and `[words](place)` as a link, even in plain text."""
    text = "\n".join(map(safe, text.split("\n"))).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[][\\]", r"\\\g<0>", text) if "](" in text else text}
