"""The files that an editor asks about, each checked again only when something that it read has changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import plural
from cupola.lint.whole_files import Checked, add_warnings, check_file
from cupola.load.loader import Loader
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import Files, Name


class Review(Struct):
    """One check of a ruleset or a game."""

    checked: Checked
    diagnostics: list[Diagnostic]
    files: Files  # as the check saw them
    extra: Sequence[Name] = ()


def review_of(path: Path, files: Files, earlier: dict[Path, Review], extra: Sequence[Name] = ()) -> Review | None:
    """Of the ruleset or game that a file belongs to, if any. It is taken from `earlier`, or else added to it.
    A game is checked with the `extra` rulesets."""
    main = Finder(Files(files.store, files.kept)).main_file(path)
    if main is None:
        return None
    if main not in earlier or earlier[main].extra != extra or not earlier[main].files.is_current():
        loader = Loader(files)
        checked = check_file(main, loader, (), extra)
        add_warnings(checked, loader)
        earlier[main] = Review(checked, list(loader.diagnostics), files, extra)
    return earlier[main]


def problems(path: Path, review: Review) -> dict[Path, list[Diagnostic]]:
    """What a review found, under the file that each lands in."""
    found: dict[Path, list[Diagnostic]] = {}
    beside_text = [each.beside_text() for each in review.diagnostics]
    for each in (*beside_text, *_errors_behind_links(path, beside_text, review.files)):
        where = review.files.path_of(each.span) if each.span and each.position[0] else review.checked.path
        found.setdefault(where, []).append(each)
    return found


def _errors_behind_links(path: Path, found: list[Diagnostic], files: Files) -> Iterator[Diagnostic]:
    """Without these, a file would look sound while an error in its base kept it from being checked."""
    errors = [(each.span, each) for each in found if each.span and each.severity == "error"]
    errors = [(span, error) for span, error in errors if files.path_of(span) != path]
    for name, linked in files.links(path) if errors else ():
        reached = files.reach(linked)
        if behind := [(span, error) for span, error in errors if files.path_of(span) in reached]:
            span, first = behind[0]
            start = replace(span.place, cell="")  # the summary names it
            summary = f"`{name.text}` brings {plural(len(behind), 'error')}, from {start}: {first.summary}"
            related = tuple((span, error.summary) for span, error in behind)
            yield Diagnostic(first.code, name.span, summary, related=related)
