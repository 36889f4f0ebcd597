"""Fills the templates. Whatever goes into one is escaped for its format, so a designer's text stays text."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cupola.report.colour import unstyle
from cupola.report.pages.board_drawing import drawing_of
from cupola.report.pages.quick_layout import is_too_wide, type_size
from cupola.report.text import safe
from cupola.report.text_map import map_lines
from cupola.sheet.picture import Picture

# Besides CommonMark's own marks: where Markdown is posted, `$` opens a formula and an address becomes a link.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|$&~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?![^\s=-])|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_QUOTED_NAME = re.compile(r"(?<!`)(`[\w.]+`)(?!`)")


def _lines(value: object) -> list[str]:
    return [safe(line) for line in str(value).split("\n")]


def _as_html(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup("<br>").join(_lines(value))


def _with_code(sentence: str) -> Markup:
    """What stands in backticks is set as code."""
    pieces = enumerate(map(_as_html, re.split("`([^`]+)`", sentence)))
    return Markup().join(Markup("<code>{}</code>").format(piece) if at % 2 else piece for at, piece in pieces)


def markdown(value: object) -> str:
    """Text that is safe anywhere in a line of Markdown, a table's cell included. A name in backticks keeps them."""
    if isinstance(value, Markup):
        return value
    pieces = _QUOTED_NAME.split("; ".join(_lines(value)).strip())
    pieces[::2] = (_MARKDOWN.sub(r"\\\g<0>", piece) for piece in pieces[::2])
    return _LIST_NUMBER.sub(r"\1\\\2", "".join(pieces))


def _as_text(picture: Picture) -> Markup:
    """A block of Markdown's code, in which nothing is markup."""
    return Markup("\n".join(f"    {unstyle(line)}".rstrip() for line in map_lines(picture, None)))


@cache
def environment(is_html: bool) -> Environment:
    made = Environment(
        loader=PackageLoader("cupola.report.pages"),
        autoescape=True,
        finalize=_as_html if is_html else lambda value: Markup(markdown(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters["with_code"] = _with_code
    made.filters["drawing"] = drawing_of
    made.filters["type_size"] = type_size
    made.filters["as_text"] = _as_text
    made.tests["too_wide"] = is_too_wide
    return made


def render(template: str, **values: Any) -> str:
    return environment(template.endswith(".html")).get_template(template).render(values)
