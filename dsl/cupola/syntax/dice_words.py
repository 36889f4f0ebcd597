"""Which words are dice. None is reserved, so `d6` is a die only where it could not be a name."""

import re
from collections.abc import Container

from cupola.diagnostics import Span
from cupola.syntax.scanner import DASHES, RESERVED, Word, too_many_digits

DIE = re.compile(r"([dD](?:\d+|[fF]))(k[hl]\d{0,9})?", re.I)
KEEP = re.compile(r"k[hl]\d{0,9}", re.I)
_STARTS_A_VALUE = frozenset("( [ roll pool can every true false none".split())
_ODD_FACES = {"00": 100, "+": 1, "-": -1}


def mark_dice(words: list[Word], at: int, choices: Container[str]) -> None:
    """Gives a name the type of a part of some dice, if it is one. `choices` are the types that may come here."""
    word, following = words[at], words[at + 1]
    die, is_d = DIE.fullmatch(word.text), word.text in ("d", "D")
    is_percent = is_d and following.text == "%" and following.span.start == word.span.end
    if "NAME" not in choices:
        is_dice = True
    elif at and words[at - 1].type == "ROLL":
        is_dice = is_percent or following.text == "(" if is_d else following.text not in (".", "[", "(")
    elif is_percent:
        # `d%-2` is a remainder, if this script has a name `d`.
        is_signed = words[at + 2].text in ("+", "-") and _has_name(words, word.text)
        is_dice = not (is_signed or _starts_a_value(words[at + 2]))
    else:
        is_dice = bool(die) and following.text == "!"
    if not is_dice:
        return
    if die and "DIE" in choices:
        script, start, middle = word.span.within, word.span.start, word.span.start + len(die[1])
        if die[2]:
            words.insert(at + 1, Word("KEEP", die[2], Span(script, middle, word.span.end)))
        word.type, word.text, word.span = "DIE", die[1], Span(script, start, middle)
    elif is_d and "D" in choices:
        word.type = "D"
    elif "KEEP" in choices and KEEP.fullmatch(word.text):
        word.type = "KEEP"


def _has_name(words: list[Word], name: str) -> bool:
    return bool(re.search(rf"\b(?:let|for) +{name}\b|\b{name} *[:,)]", words[0].span.within.text))


def _starts_a_value(word: Word) -> bool:
    if word.type == "NAME" and word.text not in RESERVED:
        return not KEEP.fullmatch(word.text) and word.text not in ("as", "from")
    return word.type == "NUMBER" or word.text in _STARTS_A_VALUE


def face_in(text: str) -> int | None:
    """A face as it is typed: `00` is 100, and a Fate die may show `+` or `-`."""
    text = re.sub(f"[{DASHES}]", "-", text)
    if text in _ODD_FACES:
        return _ODD_FACES[text]
    return int(text) if re.fullmatch(r"[-+]?\d+", text) and not too_many_digits(text.lstrip("+-")) else None
