"""Workflow commands, which GitHub Actions shows as annotations on a pull request.

The runner obeys `##[...]` anywhere in a line that is not a command, so a designer's text goes only inside commands.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from cupola.diagnostics import Diagnostic, Place
from cupola.diagnostics.wording import plural, series
from cupola.project.testing import Outcome
from cupola.report.ci.repository import path_in
from cupola.report.test_outcome import changes_line, describe, replay, summary_lines
from cupola.report.text import safe
from cupola.verification.examples import Result

_MOST_SHOWN = 10
_DATA = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(diagnostics: Iterable[Diagnostic], repository: Path | None) -> list[str]:
    return _owning_up([_annotation(each, repository) for each in diagnostics])


def outcome_annotations(outcome: Outcome, repository: Path | None) -> list[str]:
    return [*_owning_up(list(_outcome_commands(outcome, repository))), *summary_lines(outcome)]


def _owning_up(commands: list[str]) -> list[str]:
    """GitHub drops all but the first ten of each level without a word, so a notice says so, ahead of the rest."""
    counts = Counter(command.split()[0].removeprefix("::") for command in commands)
    if all(count <= _MOST_SHOWN for count in counts.values()):
        return commands
    found = series(plural(count, level) for level, count in counts.items())
    message = f"There are {found}. GitHub shows only the first {_MOST_SHOWN} of each; the job's log has them all."
    return [_command("notice", None, "cupola: not all are shown", message, None), *commands]


def _annotation(diagnostic: Diagnostic, repository: Path | None, example: Result | None = None) -> str:
    """What is found outside the repository, as in a bundled base, is pinned to a place inside that it concerns."""
    spans = [diagnostic.span, *(span for span, _ in diagnostic.related), example.span if example else None]
    places = [span.place for span in spans if span]
    pinned = min(places, key=lambda place: path_in(repository, place).is_absolute(), default=None)
    title = f"Failed: {example.name}" if example else f"cupola: {diagnostic.code}"
    where = f"{diagnostic.span.place}: " if diagnostic.span else ""  # the job's log shows the message alone
    message = f"{where}{diagnostic.message}\n{replay(example) if example else ''}".rstrip()
    return _command(diagnostic.severity, pinned, title, message, repository)


def _outcome_commands(outcome: Outcome, repository: Path | None) -> Iterator[str]:
    yield from (_annotation(error, repository) for error in outcome.errors)
    yield from (_annotation(found, repository, result) for result in outcome.failed for found in result.diagnostics)
    for part in outcome.coverage.missed if outcome.coverage else ():
        message = f"{part.span.place}: no example reached {describe(part)}"
        yield _command("notice", part.span.place, "cupola: coverage", message, repository)
    for changes in outcome.bases or ():
        message = "\n".join([changes_line(changes), *(each.result.name for each in changes.changed)])
        yield _command("notice", changes.span.place, "cupola: the bases' examples", message, repository)
    if outcome.shortfall:
        yield _annotation(outcome.shortfall, repository)


def _command(level: str, place: Place | None, title: str, message: str, repository: Path | None) -> str:
    properties: dict[str, object] = {}
    if place:
        place = place.source.named_at.place if place.source.named_at else place
        properties = {"file": path_in(repository, place).as_posix(), "line": place.line, "col": place.column}
        if place.end_line == place.line:  # a stretch of several lines is marked by its start
            properties["endColumn"] = max(place.end_column - 1, place.column)
    properties["title"] = title
    listed = ",".join(f"{key}={safe(str(value)).translate(_PROPERTY)}" for key, value in properties.items())
    text = "\n".join(map(safe, message.split("\n")))
    return f"::{level} {listed}::{text.translate(_DATA)}"
