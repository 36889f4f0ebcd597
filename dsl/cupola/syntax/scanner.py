"""Splits a script into words, taking indentation, continued lines and typographic signs in its stride."""

import re
import unicodedata
from typing import Any

from msgspec import Struct

from cupola.diagnostics import Diagnostic, Snippet, Span, limits
from cupola.diagnostics.codes import Code

CONTINUING = frozenset({"when", "because", "despite", "costs", "and", "or"})
OPENING = frozenset("if elif else for while repeat break continue return pass let say fail expect".split())
RESERVED = CONTINUING | OPENING | frozenset("roll pool can every refused not in true false none".split())
LITERALS = {"true": True, "false": False, "none": None}

_PRINTED_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "→": "->", "…": ".."}
DASHES = "-‐‑‒–—―−﹣－"
_DOUBLE_QUOTES = '"“”„«»'
_SINGLE_QUOTES = "'‘’‚"
_NOT_IN_NAMES = re.escape("".join(_PRINTED_SIGNS) + DASHES + _DOUBLE_QUOTES + _SINGLE_QUOTES)
_WORD = re.compile(
    rf"""[^\S\n]*(?:
      (?P<PLAIN_NAME>[A-Za-z_][A-Za-z_0-9]*+(?![^\x00-\x7f]))
    | (?P<PLAIN_SIGN>[,:]|==|\.(?!\.))
    | (?P<NUMBER>\d+(?:\.\d+)?)
    | (?P<NAME>(?:\w|[^\x00-\x7f\s{_NOT_IN_NAMES}])+)
    | (?P<SIGN>[{DASHES}][>=]?|[=!<>+]=|\.\.|[+*/%<>=.,:;?!{"".join(_PRINTED_SIGNS)}])
    | (?P<OPEN>[(\[{{]) | (?P<CLOSE>[)\]}}])
    | (?P<QUOTE>[{_DOUBLE_QUOTES}{_SINGLE_QUOTES}])
    | (?P<EOL>(?:\#[^\n]*)?(?:\n|\Z))
    | (?P<OTHER>.))""",
    re.X,
)
_NEXT_LINE = re.compile(r"(?:[^\S\n]*(?:#[^\n]*)?(?:\n|\Z))*([^\S\n]*)(\w*)")
_LABEL = re.compile(r"as +\w")
_SWAPPED = re.compile(r"=([-+]) ")
_CLOSER = {"(": ")", "[": "]", "{": "}"}
_FOREIGN_SIGNS = {"&": "write `and`", "|": "write `or`", "\\": "to continue a line, put it in brackets"}


class Word(Struct, gc=False):
    """A token. `type` is SIGN or NAME until the parser knows better; a FAULT carries its diagnostic."""

    type: str
    text: str
    span: Span
    fault: Diagnostic | None = None


def normal(name: str) -> str:
    """The one spelling of a name, however its accents were typed."""
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def scan_lines(script: Snippet) -> list[list[Word]]:
    """The words of each outermost clause or statement, kept apart so that one slip spoils only one."""
    return _Scanner(script, by_line=True).scan()


def scan_phrase(script: Snippet) -> list[Word]:
    """The words of an expression or a type, in which line breaks mean nothing."""
    return [word for words in _Scanner(script, by_line=False).scan() for word in words]


def scan_sentence(script: Snippet) -> list[Word]:
    """The words of a text, as if quotes stood around it."""
    scanner = _Scanner(script, by_line=False)
    scanner.open.append(scanner.add("OPEN_QUOTE", "", 0))
    return [word for words in scanner.scan() for word in words]


class _Scanner:
    def __init__(self, script: Snippet, by_line: bool) -> None:
        self.script = script
        self.by_line = by_line
        self.at = 0
        self.words: list[Word] = []
        self.chunks = [self.words]
        self.indents: list[int] = []
        self.open: list[Word] = []  # brackets and quotes

    def scan(self) -> list[list[Word]]:
        script, text = self.script, self.script.text
        if not self.open:
            self.start_line()
        while self.at < len(text):
            if self.open and self.open[-1].type == "OPEN_QUOTE":
                self.quoted_text()
                continue
            for match in _WORD.finditer(text, self.at):
                kind: Any = match.lastgroup
                word, (start, self.at) = match[kind], match.span(kind)
                if kind == "PLAIN_NAME":
                    self.words.append(Word("NAME", word, Span(script, start, self.at)))
                elif kind == "PLAIN_SIGN":
                    self.words.append(Word("SIGN", word, Span(script, start, self.at)))
                elif kind == "OPEN" and len(self.open) + len(self.indents) < limits.NESTING:
                    self.open.append(self.add("SIGN", word, start))
                elif word == ")" and self.open and self.open[-1].text == "(":
                    self.add("SIGN", word, start)
                    self.open.pop()
                else:
                    self.take(kind, word)
                    break
        self.give_up_on_open()
        self.end_line(0)
        return [words for words in self.chunks if words]

    def take(self, kind: str, text: str) -> None:
        start = self.at - len(text)
        if kind == "NAME":
            if text.isidentifier():
                self.add(kind, normal(text), start)
            else:
                odd = next((c for c in text if not f"a{c}".isidentifier()), text[0])
                self.stray(odd, start + text.index(odd))
        elif kind == "SIGN" and (swapped := _SWAPPED.match(self.script.text, start)):
            word = self.add(kind, text, start)
            _spoil(word, "syntax", f"`={swapped[1]}` is written the other way about", f"write `{swapped[1]}=`")
        elif kind == "SIGN":
            self.add(kind, "-" + text[1:] if text[0] in DASHES else _PRINTED_SIGNS.get(text, text), start)
        elif kind == "NUMBER":
            word = self.add(kind, text, start)
            if too_many_digits(text):
                _spoil(word, "limit", f"this number is past the limit of {limits.NUMBER_BITS:,} bits")
        elif kind in ("OPEN", "QUOTE"):
            self.nest(self.add("SIGN" if kind == "OPEN" else "OPEN_QUOTE", text, start))
        elif kind == "CLOSE":
            self.close(self.add("SIGN", text, start))
        elif kind == "OTHER":
            self.stray(text, start)
        elif any(word.type == "OPEN_QUOTE" for word in self.open):
            self.give_up_on_open()
            self.start_line()
        elif not self.open:
            self.start_line()

    def add(self, kind: str, text: str, start: int) -> Word:
        word = Word(kind, text, Span(self.script, start, self.at))
        self.words.append(word)
        return word

    def stray(self, character: str, start: int) -> None:
        word = Word("FAULT", character, Span(self.script, start, start + 1))
        self.words.append(word)
        if character.isascii() and character.isprintable():
            _spoil(word, "syntax", f"`{character}` means nothing here", _FOREIGN_SIGNS.get(character, ""))
        else:
            name = unicodedata.name(character, "control character").lower()
            summary = f"there is a stray character here: U+{ord(character):04X}, {name}"
            _spoil(word, "syntax", summary, "delete it")

    def nest(self, word: Word) -> None:
        self.open.append(word)
        self.limit_nesting(word)

    def limit_nesting(self, word: Word) -> None:
        if len(self.open) + len(self.indents[1:]) > limits.NESTING:
            _spoil(word, "limit", f"this is past the limit on nesting, {limits.NESTING} deep")
            self.open.clear()
            self.at = len(self.script.text)

    def close(self, word: Word) -> None:
        if not self.open:
            _spoil(word, "syntax", f"this `{word.text}` closes nothing", "remove it, or add what it closes")
        elif (wanted := _CLOSER[self.open.pop().text]) != word.text:
            _spoil(word, "syntax", f"`{wanted}` is needed here, not `{word.text}`")

    def give_up_on_open(self) -> None:
        if self.open and not self.open[-1].text:  # a sentence ends where its text does
            self.add("CLOSE_QUOTE", self.open.pop().text, self.at)
        elif self.open:
            word = self.open[-1]
            if word.type == "OPEN_QUOTE":
                _spoil(word, "syntax", "this text is never closed", "end it with a quote on the same line")
            else:
                _spoil(word, "syntax", f"this `{word.text}` is never closed", f"add `{_CLOSER[word.text]}`")
            self.open.clear()

    def quoted_text(self) -> None:
        text, start, opener = self.script.text, self.at, self.open[-1].text
        closers = {'"': '"', "'": "'", "«": "»"}.get(opener) or ('"“”' if opener in _DOUBLE_QUOTES else "'‘’")
        # Word processors curl the closing quote alone, but curly quotes may also stand inside straight ones.
        if opener == '"' and '"' not in text[start : (text + "\n").find("\n", start)]:
            closers = "”"
        ends = f"\n{closers}" if opener else ""
        match = re.compile(rf"(?:\\.|\{{\{{|[^{{{ends}])*").match(text, start)
        assert match
        self.at = match.end()
        if match[0]:
            self.add("CHARACTERS", re.sub(r"\\[\\\"'{}n]|\{\{|\}\}", _unescape, normal(match[0])), start)
        following = text[self.at : self.at + 1]
        if following in ("", "\n"):
            self.give_up_on_open()
            return
        self.at += 1
        if following == "{":
            self.nest(self.add("SIGN", "{", self.at - 1))
        else:
            self.add("CLOSE_QUOTE", following, self.at - 1)
            self.open.pop()

    def start_line(self) -> None:
        match = _NEXT_LINE.match(self.script.text, self.at)
        assert match
        self.at = match.end(1)
        blanks, first = match.groups()
        is_label = _LABEL.match(self.script.text, self.at)
        continues = self.words and (first in CONTINUING or is_label or self.words[-1].text == ",")
        if not self.by_line or self.at == len(self.script.text) or continues:
            return
        here = Span(self.script, self.at, max(match.end(), self.at + 1))
        marker = Word("INDENT", "", here)
        if not self.indents:
            self.indents.append(len(blanks))
        elif "\t" in blanks:
            _spoil(marker, "syntax", "this line is indented with a tab", "use spaces")
        elif len(blanks) > self.indents[-1]:
            self.end_line(len(blanks))
            self.indents.append(len(blanks))
            self.words.append(marker)
            self.limit_nesting(marker)
            return
        else:
            self.end_line(len(blanks))
            if len(blanks) != self.indents[-1]:
                summary = "this line does not line up with any line above it"
                _spoil(marker, "syntax", summary, "indent it like the block that it belongs to")
            elif len(self.indents) == 1 and first not in ("elif", "else"):
                self.words = []
                self.chunks.append(self.words)
        if marker.fault:
            self.words.append(marker)

    def end_line(self, next_indent: int) -> None:
        if self.by_line and self.words:
            end = self.words[-1].span.end
            after = Span(self.script, end, end)
            self.words.append(Word("EOL", "", after))
            while len(self.indents) > 1 and next_indent < self.indents[-1]:
                self.indents.pop()
                self.words.append(Word("DEDENT", "", after))


def too_many_digits(number: str) -> bool:
    digits = number.replace(".", "")
    return len(digits) > limits.NUMBER_BITS // 3 or int(digits).bit_length() > limits.NUMBER_BITS


def _unescape(match: re.Match[str]) -> str:
    return "\n" if match[0] == "\\n" else match[0][1]


def _spoil(word: Word, code: Code, summary: str, fix: str = "") -> None:
    word.fault = Diagnostic(code, word.span, summary, fix)
