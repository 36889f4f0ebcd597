"""Turns PyYAML's complaints into the cause that a designer can act on."""

import json
import re

import yaml
from yaml.reader import ReaderError

from cupola.diagnostics import Diagnostic, Source, Span, limits
from cupola.syntax.entries import entries_in

QUOTE_IT = "put it in quotes"
USE_A_BAR = "write `|` after the colon, and the lines below it"

_SPACE_IT = "put a space after the colon"
_SCRIPT_WITHOUT_BAR = re.compile(r"\s*(script|steps):(?!\s*[|>])")
_HASH_AS_KEY = re.compile(r"[{,] *(#):")
_LINES_LOOKED_BACK = 200


def as_list(text: str) -> str:
    """What was typed as `a, b(c, d)`, as a YAML list."""
    entries = entries_in(text[1:-1] if text.startswith("[") and text.endswith("]") else text)
    return f"[{', '.join(_quoted(each) if re.search(r'[][,{}?]|: | #', each) else each for each in entries)}]"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def explain_cut(source: Source, span: Span) -> Diagnostic:
    """`span` is what YAML has left of an entry in brackets or braces, having cut it inside a call or a text."""
    summary = f"YAML cuts this at the `{source.text[span.end]}`, leaving `{span.text}`"
    line, depth = source.text[span.start :].partition("\n")[0], 0
    for at, character in enumerate(line):
        if depth == 0 and character in ",]}" and at > len(span.text) and '"' not in line[:at]:
            whole = Span(source, span.start, span.start + len(line[:at].rstrip()))
            quoted = _quoted(whole.text)
            return Diagnostic("needs-quotes", whole, summary, f"{QUOTE_IT}: `{quoted}`", replacement=quoted)
        depth += (character in "([{") - (character in ")]}")
    return Diagnostic("needs-quotes", span, summary, QUOTE_IT)


def explain_opening_brace(source: Source, name: Span) -> Diagnostic | None:
    """`name` stands in braces with no colon. If it is alone there, no comma is to blame."""
    opener = len(source.text[: name.start].rstrip()) - 1
    if source.text[opener] != "{" or not source.text[name.end :].lstrip().startswith("}"):
        return None
    line = source.text[source.text.rfind("\n", 0, opener) + 1 : opener]
    rest = source.text[opener:].partition("\n")[0].rstrip()
    is_prose = re.search(r"\b(text|ruling|label|title|cite): +$", line)
    if not (is_prose or re.match(r"[^}]*\} *[^\s#,}\]]", rest)):
        return Diagnostic("yaml", name, f"nothing is given for `{name.text}`", f"write `{name.text}: ...`")
    summary, fix = "YAML has its own use for a `{` at the start of a text", "put the whole text in quotes"
    if re.search(r"[{[]", line):  # within other braces, where the text ends is anyone's guess
        return Diagnostic("needs-quotes", Span(source, opener, opener + 1), summary, fix)
    return Diagnostic("needs-quotes", Span(source, opener, opener + len(rest)), summary, fix, replacement=_quoted(rest))


def explain_unreadable(name: str, data: bytes, error: ReaderError) -> Diagnostic:
    undecodable = error.encoding != "unicode"
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    before = (data[: error.position] if undecodable else data).decode(encoding, "replace")[: error.position]
    before = re.sub(r"\r\n?", "\n", before.removeprefix("\ufeff"))
    span = Span(Source(name, before + "\ufffd"), len(before), len(before) + 1)
    if undecodable or error.character == 0:
        summary = "this file is not saved as UTF-8 text"
        return Diagnostic("unreadable-file", span, summary, "save it again with the encoding UTF-8")
    summary = f"there is an invisible control character here, U+{error.character:04X}"
    return Diagnostic("unreadable-file", span, summary, "delete it")


def explain_yaml_error(source: Source, error: yaml.MarkedYAMLError) -> Diagnostic:
    problem, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    # These are noticed late, but began where the context did.
    if error.context_mark and ("simple key" in context or "quoted scalar" in context):
        mark = error.context_mark
    start = min(mark.index if mark else 0, max(len(source.text) - 1, 0))
    span = Span(source, start, start + 1)
    number, column = source.position(start)
    line = source.line(number)

    if "nesting" in problem:
        return Diagnostic("limit", span, f"this is past the limit on nesting, {limits.NESTING} deep")
    if fence := re.search(r"(?m)^(```|~~~).*", source.text):
        summary = "this line is a code fence, from the page or chat that the file was copied from"
        return Diagnostic("yaml", Span(source, *fence.span()), summary, "delete it, and any other like it")
    if sign := _HASH_AS_KEY.search(source.text, 0, start):  # its brace is never closed, which is noticed late
        summary = "YAML takes this `#` to start a comment"
        return Diagnostic("needs-quotes", Span(source, *sign.span(1)), summary, 'write `"#"`', replacement='"#"')
    if "\t" in line[: len(line) - len(line.lstrip())] or span.text == "\t":
        return Diagnostic("yaml", span, "this line is indented with a tab", "use spaces")
    if "quoted scalar" in context:
        if "escape" in problem or "hex" in problem:
            fix = "write `/` in a path, or use single quotes"
            return Diagnostic("yaml", span, "a `\\` in these double quotes is not understood", fix)
        return Diagnostic("yaml", span, "this quote is never closed", "add the closing quote")
    above = source.line(number - 1) if number > 1 else ""
    if re.search(r"(script|steps): *\|$", above.rstrip()):
        return Diagnostic("yaml", span, "this line is not indented below the `|`", "indent the whole script")
    if _follows_bare_script(source, number):
        return Diagnostic("needs-bar", span, "a script of several lines needs `|`", USE_A_BAR)
    if "simple key" in context:
        fix = "write `: ` after the name, or indent the line if it continues the one above"
        return Diagnostic("yaml", span, "this line has no colon followed by a space", fix)
    if "mapping values" in problem:
        if typed := re.fullmatch(r"\s*\w+: +(int|number|bool|text): +(.*)", line):
            return Diagnostic("yaml", span, "a default follows `=`", f"write `{typed[1]} = {typed[2]}`")
        if ": " not in line[: column - 1] and (tight := re.fullmatch(r"\s*([^\s:]+:\S.*)", above)):
            at = start - column - len(tight[1])
            return Diagnostic("yaml", Span(source, at, start - column), "this is read as one word", _SPACE_IT)
        if ": " in line[: column - 1]:
            summary = "YAML takes this `:` to start a new entry"
            return Diagnostic("needs-quotes", span, summary, "put the whole value in quotes, or below a `|`")
        fix = "check its indentation, and that the line above has `: ` after its name"
        return Diagnostic("yaml", span, "this line cannot follow the one above", fix)
    if "flow" in context and error.context_mark and _is_unclosed(source, error.context_mark.index):
        opener = Span(source, error.context_mark.index, error.context_mark.index + 1)
        return Diagnostic("yaml", opener, f"this `{opener.text}` is never closed", "add its closing bracket")
    if "flow sequence" in context and span.text == "[":
        fix = "put quotes around the whole of the entry that holds it"
        return Diagnostic("needs-quotes", span, "YAML takes this `[` to start a list within the list", fix)
    if row := re.match(r"\s*(>=? *-?\d+):", line):
        return Diagnostic("needs-quotes", span, "YAML has its own use for `>`", f'write `"{row[1]}"`, or like `6+`')
    if re.search(r": +-$", line.rstrip()):
        return Diagnostic("yaml", span, "YAML takes this `-` to start a list", "write `pass` if nothing happens")
    if re.search(r"""[:-] +["']""", line[: column - 1]):
        summary = "a value that starts with a quote ends at the next one"
        return Diagnostic("needs-quotes", span, summary, "put the whole of it in the other sort of quotes")
    if "block" in context and "scalar" not in context and not line[: column - 1].strip():
        fix = "indent it like the lines that it belongs with"
        return Diagnostic("yaml", span, "this line does not line up with those above", fix)
    return Diagnostic("needs-quotes", span, "YAML has its own use for a sign here", "put the whole value in quotes")


def _follows_bare_script(source: Source, number: int) -> bool:
    """Whether the line stands indented below a `script:` or `steps:` that has no `|`."""
    indent = _indent(source.line(number))
    for above in range(number - 1, max(number - _LINES_LOOKED_BACK, 0), -1):
        line = source.line(above)
        if line.strip() and _indent(line) < indent:
            if _SCRIPT_WITHOUT_BAR.match(line):
                return True
            indent = _indent(line)
    return False


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_unclosed(source: Source, start: int) -> bool:
    rest = source.text[start:]
    return rest.count("[") > rest.count("]") or rest.count("{") > rest.count("}")
