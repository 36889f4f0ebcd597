"""The manual's pages, set for a terminal."""

import re
from collections.abc import Iterator
from importlib.resources import files

from rich.markdown import Markdown
from rich.text import Text

from cupola.asking.front_end import Misuse
from cupola.diagnostics.wording import series
from cupola.report.terminal import Parts

_CODE = re.compile(r"(?ms)^(?:<!-- (\w+): (\S+) -->\n+)?```\w*\n(.*?)^```\n")
_LINK = re.compile(r"(!?)\[([^]]*)\]\((?:[\w./]*?([\w-]+)\.md)?[^)]*\)")


def pages() -> dict[str, str]:
    root = files("cupola.bundled_docs")
    found = (each for folder in (root, root / "games") for each in folder.iterdir() if each.name.endswith(".md"))
    return {each.name.removesuffix(".md"): each.read_text(encoding="utf-8") for each in found}


def looked_up(words: str) -> str:
    """The guide; one of its chapters, by its number or words of its title; or a page of the reference."""
    every, wanted = pages(), words.casefold().removesuffix(".md")
    if not wanted or wanted in every:
        return every[wanted or "guide"]
    chapters = {text.partition("\n")[0][3:]: text for text in re.split(r"(?m)^(?=## )", every["guide"])[1:]}
    found = [title for title in chapters if set(wanted.split()) <= set(re.findall(r"\w+", title.casefold()))]
    if len(found) != 1:
        reference = series(sorted(every.keys() - {"guide"}), "or")
        raise Misuse(f"name one chapter: {'; '.join(found or chapters)}.\nOr name a page: {reference}.")
    return chapters[found[0]]


def page_parts(text: str) -> Parts:
    """Files and commands stand as they are written, so that they can be copied."""
    start = 0
    for code in _CODE.finditer(text):
        yield from _prose(text[start : code.start()])
        if code[1] == "file":
            yield Text(f"--- {code[2]} ---", "bold")
        yield Text(code[3], "cyan", no_wrap=True, overflow="ignore")
        start = code.end()
    yield from _prose(text[start:])


def _prose(text: str) -> Iterator[Markdown | str]:
    def in_words(link: re.Match[str]) -> str:
        return "" if link[1] else f"{link[2]} (`cupola guide {link[3]}`)" if link[3] else link[2]

    if text.strip():
        yield from (Markdown(_LINK.sub(in_words, text), hyperlinks=False), "")
