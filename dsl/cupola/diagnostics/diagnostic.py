"""One kind of message for the terminal, JSON, CI and the editor."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cupola.diagnostics.codes import WARNINGS, Code, Severity
from cupola.diagnostics.source import Span
from cupola.diagnostics.wording import listing, nearest

# Looking for near names is slow, and nobody reads that far down a list of errors.
_MOST_NAMES_COMPARED = 30_000
_PARTICULARS = re.compile(r"`[^`]*`|[-+]?\d[-+\d]*")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Diagnostic(Struct, frozen=True):
    code: Code
    span: Span | None
    summary: str
    fix: str = ""
    notes: tuple[str, ...] = ()
    related: tuple[tuple[Span, str], ...] = ()
    replacement: str | None = None  # text that an editor may put in place of the span
    choices: Collection[str] = ()  # the names that would have been understood here

    @property
    def severity(self) -> Severity:
        return "warning" if self.code in WARNINGS else "error"

    @property
    def message(self) -> str:
        """Everything but the place, for readers that show no source lines."""
        head = f"{self.summary}; {self.fix}" if self.fix else self.summary
        related = (f"{span.place}: {label}" for span, label in self.related)
        return "\n".join([head, *related, *self.notes])

    @property
    def position(self) -> tuple[str, int, int]:
        if self.span is None:
            return "", 0, 0
        place = self.span.place
        return place.source.name, place.line, place.column

    def beside_text(self) -> "Diagnostic":
        """For readers that mark lines of text: it names its cell, and leaves a workbook for the line that names it."""
        related = tuple(_beside_text(span, words) for span, words in self.related)
        span, summary = _beside_text(self.span, self.summary) if self.span else (None, self.summary)
        replacement = self.replacement if span is self.span else None
        return replace(self, span=span, summary=summary, related=related, replacement=replacement)

    def __str__(self) -> str:
        where = f"{self.span.place}: " if self.span else ""
        return f"{where}{self.severity}[{self.code}]: {self.message}"


def _beside_text(span: Span, words: str) -> tuple[Span, str]:
    place = span.place
    if place.source.named_at:
        return place.source.named_at, f"{place}: {words}"
    return span, f"cell {place.cell}: {words}" if place.cell else words


class CupolaError(Exception):
    """Files have errors, or a play failed. `dice` and `choices` replay a failure that depends on them."""

    def __init__(
        self, diagnostics: Iterable[Diagnostic], dice: Sequence[int] | None = None, choices: Sequence[str] = ()
    ) -> None:
        self.diagnostics = tuple(diagnostics)
        self.dice = dice
        self.choices = choices
        super().__init__(self.diagnostics, dice, choices)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Diagnostics:
    """Collects diagnostics, so that one pass reports them all. Walked in order of place, each once."""

    def __init__(self, is_heard: bool = True) -> None:
        self.is_heard = is_heard
        self._compared = 0
        self.found: list[Diagnostic] = []
        self.error_count = 0

    @property
    def wants_suggestions(self) -> bool:
        return self.is_heard and self._compared < _MOST_NAMES_COMPARED

    def add(
        self,
        code: Code,
        span: Span | None,
        summary: str,
        fix: str = "",
        notes: Iterable[str] = (),
        related: Iterable[tuple[Span, str]] = (),
    ) -> None:
        self.extend([Diagnostic(code, span, summary, fix, tuple(notes), tuple(related))])

    def unknown(
        self,
        code: Code,
        span: Span,
        summary: str,
        name: str,
        choices: Collection[str],
        fix: str = "",
        notes: Iterable[str] = (),
    ) -> str | None:
        """Report a name that is not among `choices`, and return the one that was probably meant."""
        choices = choices if self.wants_suggestions else ()
        self._compared += len(choices)
        meant = nearest(name, choices)
        if meant is not None:
            fix = f"did you mean `{meant}`?"
        self.extend([Diagnostic(code, span, summary, fix, tuple(notes), (), meant, choices)])
        return meant

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.found.append(diagnostic)
            self.error_count += diagnostic.severity == "error"

    def raise_errors(self) -> None:
        if self.error_count:
            raise CupolaError(found for found in self if found.severity == "error")

    def __iter__(self) -> Iterator[Diagnostic]:
        distinct = {
            (found.span and str(found.span.place), found.code, found.summary): found for found in reversed(self.found)
        }
        folded = _folded(sorted(distinct.values(), key=lambda found: found.position))
        return map(_noting_the_invisible, sorted(folded, key=lambda found: found.position))


def _folded(found: list[Diagnostic]) -> Iterator[Diagnostic]:
    """One habit, such as a unit after each figure, spoils many of a sheet's cells. The first speaks for the rest."""
    alike: dict[object, list[Diagnostic]] = {}
    for at, each in enumerate(found):
        alike.setdefault(_cause(each) or at, []).append(each)
    for first, *others in alike.values():
        if len(others) == 1 and others[0].summary != first.summary and first.code != "bad-cell":
            yield from (first, *others)  # two slips may be no more than alike
        elif others:
            spans = (each.span for each in others if each.span)
            cells = listing(
                each.within.cell + (f" (`{each.words}`)" if 0 < len(each.words) < 30 else "") for each in spans
            )
            yield replace(first, notes=(*first.notes, f"The same goes for {cells}."))
        else:
            yield first


def _cause(found: Diagnostic) -> object:
    if found.span is None or not found.span.within.cell:
        return None
    source = found.span.place.source
    return (
        source.name,
        source.sheet,
        found.code,
        found.replacement,
        _PARTICULARS.sub("", f"{found.summary} {found.fix}"),
    )


def _noting_the_invisible(found: Diagnostic) -> Diagnostic:
    """Pasted text brings characters that make a line wrong though it looks right."""
    if found.span is None or "U+" in found.summary or any("U+" in note for note in found.notes):
        return found
    place = found.span.place
    unseen = _INVISIBLE.search(place.source.line(place.line), max(place.column - 80, 0), place.column + 80)
    if unseen is None:
        return found
    name = f"U+{ord(unseen[0]):04X}, {unicodedata.name(unseen[0], 'unnamed').lower()}"
    note = f"There is an invisible character at column {unseen.end()} ({name}); delete it, or type the line again."
    return replace(found, notes=(*found.notes, note))
