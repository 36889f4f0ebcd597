"""Says what went wrong in a script that does not parse, without the grammar's jargon."""

import re

from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import nearest, series
from cupola.syntax.foreign_dice import foreign_dice
from cupola.syntax.known_slips import KNOWN_SLIPS
from cupola.syntax.powers import foreign_power
from cupola.syntax.scanner import CONTINUING, OPENING, RESERVED, Word

CLAUSE_WORDS = ("value", "event", "action", "modify", "instead", "before", "after", "forbid", "allow", "always")
_LINE_ENDS = ("EOL", "INDENT", "DEDENT", "$END")
_DESCRIBED = {"NAME": "a name", "EOL": "the end of the line", "OPEN_QUOTE": "a text in quotes"}
_OPERATORS = frozenset("+ - * / % == != < <= > >= .. . [ ( and or not in if !".split())
_LOOKED_AHEAD, _LOOKED_BACK = 12, 100


def explain_slip(words: list[Word], position: int, expected: set[str], start: str) -> Diagnostic:
    """`expected` holds the keywords, signs and kinds of word that could have come at `position`."""
    opening = position
    while opening and words[opening - 1].type not in _LINE_ENDS:
        opening -= 1
    word, line = words[position], words[opening:position]
    following = words[min(position + 1, len(words) - 1)]
    return (
        _layout_slip(word, line, expected, start if position == 0 else "")
        or foreign_notation(word)
        or _reserved_word(word, line, following, expected)
        or (_misspelt_opening(line) if start in ("clause", "statement") else None)
        or _known_slip(words, opening, position)
        or _unexpected(word, line, expected, start)
    )


def _slip(word: Word, summary: str, fix: str = "", replacement: str | None = None) -> Diagnostic:
    return Diagnostic("syntax", word.span, summary, fix, replacement=replacement)


def foreign_notation(word: Word) -> Diagnostic | None:
    slip = foreign_power(word.span) or foreign_dice(word.span)
    return slip and Diagnostic("syntax", *slip)


def _misspelt(word: Word, meant: str) -> Diagnostic:
    return _slip(word, f"`{word.text}` is not understood here", f"did you mean `{meant}`?", meant)


def _layout_slip(word: Word, line: list[Word], expected: set[str], starting: str) -> Diagnostic | None:
    if starting == "clause":
        if word.text not in RESERVED and (meant := nearest(word.text, CLAUSE_WORDS)):
            return _misspelt(word, meant)
        starts = series((f"`{each}`" for each in CLAUSE_WORDS), "or").replace("instead", "instead of")
        notes = ("A statement belongs in the indented block of an event, an action or a hook.",)
        summary = f"a clause cannot start with `{word.text}`"
        return Diagnostic("syntax", word.span, summary, f"start with {starts}", notes, choices=CLAUSE_WORDS)
    if word.type == "INDENT":
        fix = "line it up with the line above, or end that line with `:`"
        return _slip(word, "this line is indented, but the line above opens no block", fix)
    if expected == {"INDENT"}:
        return _slip(word, "an indented line is needed after the `:` or `=`", "indent what belongs to it")
    if word.text in ("elif", "else") and not line:
        return _slip(word, f"this `{word.text}` has no `if`", "line it up with its `if`")
    if word.text in ("if", "for", "while", "repeat") and line and line[-1].text in (":", ";"):
        return _slip(word, f"`{word.text}` cannot follow on the same line", "give it a line of its own")
    return None


def _reserved_word(word: Word, line: list[Word], following: Word, expected: set[str]) -> Diagnostic | None:
    previous = line[-1] if line else None
    used: Word | None = None
    if word.text in RESERVED and word.type != "CHARACTERS" and "NAME" in expected:
        is_named = "NUMBER" not in expected or following.text in ("=", "+=", "-=", ".", ")", ",")
        used = word if is_named else None
    elif previous and previous.text in RESERVED and word.text in ("=", "+=", "-=", "."):
        used = previous
    if used is None or (used.text == "roll" and line and line[0].text in CLAUSE_WORDS and line[-1].text == "."):
        return None
    summary = f"`{used.text}` is a reserved word, so it cannot be a name"
    return Diagnostic("reserved-word", used.span, summary, f"choose another, such as `{used.text}_`")


def _known_slip(words: list[Word], opening: int, position: int) -> Diagnostic | None:
    shown = []
    for at, word in enumerate(words[opening : position + _LOOKED_AHEAD], opening):
        text = {"OPEN_QUOTE": '"', "CLOSE_QUOTE": '"', "CHARACTERS": "…"}.get(word.type, word.text)
        shown.append(f"▸{text}" if at == position else text)
        if at >= position and word.type in _LINE_ENDS:
            break
    line = " ".join(shown[:1] + shown[1:][-_LOOKED_BACK:]).rstrip()
    for pattern, summary, fix, *replacement in KNOWN_SLIPS:
        if match := re.search(pattern, line):
            return _slip(words[position], match.expand(summary), match.expand(fix), *replacement)
    return None


def _misspelt_opening(line: list[Word]) -> Diagnostic | None:
    if len(line) == 1 and line[0].type == "NAME":
        if line[0].text in CLAUSE_WORDS:
            fix = "move it to the left edge of a rule's `script:`"
            return _slip(line[0], f"`{line[0].text}` starts a clause, which cannot stand among statements", fix)
        if meant := nearest(line[0].text, OPENING | CONTINUING):
            return _misspelt(line[0], meant)
    return None


def _unexpected(word: Word, line: list[Word], expected: set[str], start: str) -> Diagnostic:
    if word.type == "NAME" and (meant := nearest(word.text, filter(str.islower, expected))):
        return _misspelt(word, meant)
    summary = "this line stops short" if word.type in _LINE_ENDS else f"`{word.text}` is not expected here"
    is_after_a_value = start == "expression" and "NAME" not in expected
    if word.text == "=" and is_after_a_value:
        return _slip(word, "one `=` sets something", "to compare, write `==`", "==")
    if word.text == ":" and is_after_a_value:
        return _slip(word, summary, "for odds, divide one figure by the other with `/`")
    if line and line[-1].type == word.type == "NAME":
        return _slip(word, summary, f"if it is one name, write `{line[-1].text}_{word.text}`; or a sign may be missing")
    if "NUMBER" in expected:
        return _slip(word, summary, "a value is needed")
    wanted = expected - _OPERATORS if "+" in expected else expected
    described = sorted(_DESCRIBED.get(each, f"`{each}`") for each in wanted if each in _DESCRIBED or not each.isupper())
    if not 0 < len(described) <= 4:
        return _slip(word, summary, "an operator, a comma or a bracket may be missing")
    return _slip(word, summary, f"{series(described, 'or')} should come next")
