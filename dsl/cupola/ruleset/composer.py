"""Composes located nodes from PyYAML's events, refusing what a rule file may not hold."""

import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml
from yaml.reader import Reader, ReaderError

from cupola.diagnostics import CupolaError, Diagnostic, Diagnostics, Snippet, Source, Span, limits
from cupola.diagnostics.codes import Code
from cupola.ruleset import yaml_reader
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.ruleset.yaml_slips import (
    QUOTE_IT,
    explain_cut,
    explain_opening_brace,
    explain_unreadable,
    explain_yaml_error,
)

# Pasted text brings these. Each stays one character, so columns are kept.
ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\u0085\u2028\u2029]")
_COMMENT = re.compile(r"[ \t]+(#.*)")
_CURLY = re.compile("[“„]([^“”]*)[”“]")
_FREELY_NAMED = ("watch", "odds", "under", "examples")
_ENTITY_GROUPS = ("vehicles", "occupants", "weapons")
_PROSE = ("text", "ruling", "cite", "title", "label", "game")
_NO_COPIES = "to copy an entity write `like: NAME`, and to share a figure name it under `constants:`"


def decode(name: str, data: bytes) -> Source:
    """A file's text, with the line ends and blanks that other programs write made plain."""
    try:
        text = Reader(data).prefix(len(data) + 1).removesuffix("\0")
    except ReaderError as error:
        raise CupolaError([explain_unreadable(name, data, error)]) from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, ODD_SPACES.sub(" ", text))


def compose(source: Source, diagnostics: Diagnostics) -> Node | None:
    """The file's one document, or None if it is empty. Raises CupolaError where reading cannot go on."""
    try:
        return _Composer(source, diagnostics).document()
    except yaml.MarkedYAMLError as error:
        raise CupolaError([explain_yaml_error(source, error)]) from None


def _stop(code: Code, span: Span, summary: str, fix: str = "") -> NoReturn:
    raise CupolaError([Diagnostic(code, span, summary, fix)])


class _Composer:
    def __init__(self, source: Source, diagnostics: Diagnostics) -> None:
        self.source = source
        self.diagnostics = diagnostics
        self.events: Iterator[Any] = yaml.parse(source.text, yaml_reader.Loader)
        self.anchor: Span | None = None

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if root is not None:
                    fix = "remove the `---`, or move what follows it to a file of its own"
                    _stop("yaml", self.span(event), "a second document starts here", fix)
                root = self.node(next(self.events), "", 1, False)
        if self.anchor:
            _stop("yaml", self.anchor, "YAML anchors (`&name`) are not allowed", _NO_COPIES)
        return None if isinstance(root, Scalar) and root.is_blank else root

    def span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def node(self, event: Any, under: str, depth: int, in_flow: bool) -> Node:
        span = Span(self.source, event.start_mark.index, event.end_mark.index)
        if type(event) is yaml.AliasEvent:
            _stop("yaml", span, "YAML aliases (`*name`) are not allowed", _NO_COPIES)
        if event.tag:
            _stop("yaml", span, "YAML tags (`!name`) are not allowed", "if the `!` is meant, " + QUOTE_IT)
        if event.anchor:
            self.anchor = self.anchor or span
        if type(event) is yaml.ScalarEvent:
            return self.scalar(event, span, under, in_flow)
        if depth > limits.NESTING:
            _stop("limit", span, f"this is past the limit on nesting, {limits.NESTING} deep")
        span = Span(self.source, span.start, span.start + 1)
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(span, under, depth, bool(event.flow_style))
        items = []
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(item, "", depth + 1, bool(event.flow_style)))
        return Sequence(span, items)

    def mapping(self, span: Span, under: str, depth: int, in_flow: bool) -> Mapping:
        entries: dict[str, tuple[Scalar, Node]] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, "", depth + 1, in_flow)
            if not isinstance(key, Scalar):
                _stop("needs-quotes", key.span, "YAML reads a bracket here as a list or a mapping", QUOTE_IT)
            if key.text == "<<":
                _stop("yaml", key.span, "YAML merge keys (`<<`) are not allowed", _NO_COPIES)
            name = key.text
            value = self.node(next(self.events), name, depth + 1, in_flow)
            if isinstance(value, Scalar) and value.is_blank:
                value.span = key.span
                if in_flow and (":" in name or under not in _ENTITY_GROUPS):
                    self.require_colon(key)
            if name.startswith("x-") and (under not in _FREELY_NAMED or _is_note(under, value)):
                continue
            if name in entries:
                first = [(entries[name][0].span, "it is first given here")]
                summary = f"`{name}` is given twice"
                self.diagnostics.add("duplicate-key", key.span, summary, "keep one of them", related=first)
            else:
                entries[name] = key, value
        return Mapping(span, entries)

    def require_colon(self, key: Scalar) -> None:
        if self.source.text[key.span.end : key.span.end + 80].lstrip().startswith(":"):
            return
        if ":" in key.text:
            _stop("yaml", key.span, f"`{key.text}` is read as one word", "put a space after the colon")
        if braces := explain_opening_brace(self.source, key.span):
            raise CupolaError([braces])
        summary = f"YAML splits at each comma between `{{` and `}}`, which leaves `{key.text}` by itself"
        _stop(
            "needs-quotes", key.span, summary, "put a list in `[...]`, and anything else that holds a comma in quotes"
        )

    def scalar(self, event: Any, span: Span, under: str, in_flow: bool) -> Scalar:
        text, style, start, end = event.value, event.style or "", span.start, span.end
        if style in ("|", ">"):
            header_end = self.source.text.find("\n", start, end)
            body = Snippet(self.source, text, end if header_end < 0 else header_end, end, style)
            return Scalar(Span(self.source, start, start + 1), body)
        if style:
            return Scalar(span, Snippet(self.source, text, start + 1, end - 1, style))
        comment = _COMMENT.match(self.source.text, end) if text else None
        if comment or (in_flow and not text.isidentifier()):
            self.require_whole(text, span, under, comment[1] if comment else "")
        if curly := _CURLY.fullmatch(text):
            return Scalar(span, Snippet(self.source, curly[1], start + 1, end - 1), curly=True)
        return Scalar(span, Snippet(self.source, text, start, end), comment=comment[1] if comment else "")

    def require_whole(self, text: str, span: Span, under: str, comment: str) -> None:
        """Catch unquoted text that YAML has cut short at a comma or a `#`."""
        is_open = text.count("(") > text.count(")") or text.count('"') % 2 or text.count("“") > text.count("”")
        if is_open and self.source.text.startswith((",", ":"), span.end):
            raise CupolaError([explain_cut(self.source, span)])
        if comment and (under in _PROSE or is_open):
            summary = f"YAML takes ` #` to start a comment, so `{comment.strip()}` is lost"
            if is_open or not comment.startswith("# "):
                _stop("needs-quotes", span, summary, QUOTE_IT)
            if under in ("text", "ruling"):
                fix = "put the text in quotes, with the `#` inside them if it is part of it"
                self.diagnostics.add("cut-by-comment", span, summary, fix)


def _is_note(under: str, value: Node) -> bool:
    """Where any text is a name, `x-ray` is one too, unless it could not be what belongs there."""
    return under in ("under", "examples") and not isinstance(value, Mapping)
