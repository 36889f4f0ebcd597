"""Parses scripts. A syntax error is reported and stands in the tree, so that checking can go on."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import lark

from cupola.diagnostics import Diagnostics, Snippet, Span, limits
from cupola.syntax import tree
from cupola.syntax.builder import Builder
from cupola.syntax.dice_words import mark_dice
from cupola.syntax.scanner import (
    LITERALS,
    RESERVED,
    Word,
    normal,
    scan_lines,
    scan_phrase,
    scan_sentence,
    too_many_digits,
)
from cupola.syntax.slips import explain_slip, foreign_notation

_SEEMS_DEFINED = re.compile(r"(?:^\w+|\blet|\bas)[ \t]+(\w+)|^(\w+)\(.*:", re.M)


_A_FIGURE_OR_MORE = re.compile(r"(?:^|=)\s*\d+\+\s*\Z")  # `4+`, as a stat line prints a roll that is needed

# A front end may say where the compiled grammar is kept between runs. With no place, each run compiles it.
grammar_cache = ""


@cache
def _grammar() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and the terminal that each keyword and sign stands for."""
    parser = lark.Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["clause", "statement", "expression", "field", "move"],
        transformer=Builder(),
        keep_all_tokens=True,
        cache=grammar_cache or False,
    )
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def parse_clauses(script: Snippet, diagnostics: Diagnostics) -> tuple[tree.Clause, ...]:
    return tuple(_parse(words, "clause", diagnostics) or _broken(words) for words in scan_lines(script))


def parse_statements(script: Snippet, diagnostics: Diagnostics) -> tree.Block:
    lines = (_parse(words, "statement", diagnostics) or [_broken(words)] for words in scan_lines(script))
    return tuple(statement for line in lines for statement in line)


def parse_expression(script: Snippet, diagnostics: Diagnostics) -> tree.Expression:
    # Most expressions in a set-up are one word, and that needs no parser.
    if (word := script.text) in LITERALS or (word.isdecimal() and len(word) < 20):
        return tree.Literal(_whole(script), LITERALS[word] if word in LITERALS else int(word))
    if word.isascii() and word.isidentifier() and word not in RESERVED:
        return tree.Name(_whole(script), word)
    return _parse_phrase(script, "expression", diagnostics) or tree.Unreadable(_whole(script))


def parse_sentence(script: Snippet, diagnostics: Diagnostics) -> tree.Expression:
    """A text that needs no quotes of its own."""
    if "{" not in script.text:
        return tree.Text(_whole(script), (normal(script.text),))
    return _parse(scan_sentence(script), "expression", diagnostics) or tree.Unreadable(_whole(script))


def parse_field(script: Snippet, diagnostics: Diagnostics) -> tree.FieldDeclaration | None:
    """`TYPE` or `TYPE = DEFAULT`."""
    field: tree.FieldDeclaration | None = _parse_phrase(script, "field", diagnostics)
    return field


def parse_move(script: Snippet, diagnostics: Diagnostics) -> tree.Move | None:
    move: tree.Move | None = _parse_phrase(script, "move", diagnostics)
    return move


def _whole(script: Snippet) -> Span:
    return Span(script, 0, len(script.text))


def _parse_phrase(script: Snippet, start: str, diagnostics: Diagnostics) -> Any:
    if words := scan_phrase(script):
        return _parse(words[:-1] if _A_FIGURE_OR_MORE.search(script.text) else words, start, diagnostics)
    wanted = "a type, such as `int = 0`" if start == "field" else "a value"
    diagnostics.add("syntax", _whole(script), "nothing is written here", f"give {wanted}")
    return None


def _parse(words: list[Word], start: str, diagnostics: Diagnostics) -> Any:
    grammar, terminals = _grammar()
    parser: Any = grammar.parse_interactive(start=start)
    feed, last = parser.parser_state.feed_token, words[-1].span
    words = [*words, Word("$END", "", Span(last.within, last.end, last.end))]
    for position, word in enumerate(words):
        if word.fault:
            diagnostics.extend([foreign_notation(word) or word.fault])
            return None
        if word.type == "SIGN" or (word.type == "NAME" and word.text in RESERVED):
            word.type = terminals[word.text]
        elif word.type == "NAME" and word.text in terminals:
            opens_block = word.text == "secretly" and words[position + 1].text == ":"
            if terminals[word.text] in (choices := parser.choices()) and (opens_block or "NAME" not in choices):
                word.type = terminals[word.text]
        elif word.type == "NAME" and word.text[0] in "dDkK":
            mark_dice(words, position, parser.choices())
            if word.type == "DIE" and word.text[1:].isdecimal() and too_many_digits(word.text[1:]):
                diagnostics.add("limit", word.span, f"this number is past the limit of {limits.NUMBER_BITS:,} bits")
                return None
        try:
            result = feed(word, word.type == "$END")
        except lark.UnexpectedToken as error:
            spelt = {terminal: text for text, terminal in terminals.items()}
            expected = {spelt.get(terminal, terminal) for terminal in error.expected}
            diagnostics.extend([explain_slip(words, position, expected, start)])
            return None
    return result


def _broken(words: list[Word]) -> tree.Broken:
    span = words[0].span.through(words[-1].span)
    return tree.Broken(span, tuple(first or second for first, second in _SEEMS_DEFINED.findall(span.text)))
