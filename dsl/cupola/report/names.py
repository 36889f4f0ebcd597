"""What `list` and `show` print."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten, wrap
from typing import Any

import msgspec

from cupola.browse.index import SORTS
from cupola.browse.names import Entry
from cupola.browse.topics import Link, Topic
from cupola.diagnostics.wording import series
from cupola.project.describing import Listing
from cupola.report.colour import style
from cupola.report.text import safe

_WIDTH = 100
_HOLD_THEIR_SCRIPT = ("rule", "tactic")  # the hook to copy is the whole of it


def listing_json(listing: Listing) -> dict[str, Any]:
    if listing.names is None:
        return listing.bundled
    outlines = {f"{sort}s": [each.outline for each in listing.names if each.sort == sort] for sort in SORTS}
    return {**outlines, "names": msgspec.to_builtins(listing.names)}


def listing_lines(listing: Listing) -> Iterator[str]:
    width = max((len(each["id"]) for group in listing.bundled.values() for each in group), default=0)
    for name, group in listing.bundled.items():
        if group:
            yield _caption(name)
            yield from (safe(f"  {each['id']:<{width}}  {each['title']}") for each in group)
            yield ""
    for sort, entries in groupby(listing.names or (), lambda each: each.sort):
        yield _caption(f"{sort}s")
        for entry in entries:
            yield safe(f"  {entry.outline}")
            yield style(
                safe(f"      {shorten(_labelled(entry, entry.about), _WIDTH - 6, placeholder=' ...')}"), dim=True
            )
        yield ""
    if listing.is_empty:
        yield safe(f"Nothing here has the words `{listing.search}`." if listing.search else "Nothing is defined here.")
    elif listing.names is None:
        yield "An id works wherever a file does, as in: cupola run two-tanks --with wet-stowage"
    else:
        yield "For a name's text, its script and a hook to copy: cupola show NAME RULESET"


def topic_lines(topic: Topic) -> Iterator[str]:
    yield style(safe(f"{topic.sort} {topic.outline.partition('  # ')[0]}"), bold=True)
    yield safe(f"  From {topic.ruleset}, at {topic.file}:{topic.line}" if topic.file else "  Built in")
    about = _labelled(topic, topic.text or topic.about)
    words = {"": about, "Cites: ": topic.cite, "Ruling: ": topic.ruling, "Assumed: ": topic.assumed}
    for lead, text in words.items():
        yield from _wrapped(lead + text) if text else ()
    if topic.script and not (topic.hook and topic.sort in _HOLD_THEIR_SCRIPT):
        yield from ["", *(safe(f"  {line}") for line in topic.script.split("\n"))]
    if any(topic.links.values()):
        yield ""
    for key, links in topic.links.items():
        if links and links[0].clause:
            yield _caption(key)
            for line in dict.fromkeys(_clause(each, key) for each in links):
                yield from _wrapped(line, "    ")
        elif links:
            yield _caption(key)
            yield from _wrapped(", ".join(dict.fromkeys(map(_name, links))))
    if topic.hook:
        bases = f" that extends {series(topic.extends)}" if topic.extends else ""
        yield from ["", style(safe(f"To change it, copy this into a house rule{bases}"), bold=True), ""]
        yield from map(safe, topic.hook.rstrip().split("\n"))


def _labelled(entry: Entry, words: str) -> str:
    return f"{entry.label}. {words}" if entry.label and entry.sort in ("constant", "field", "preset") else words


def _clause(link: Link, key: str) -> str:
    return f"{link.name} ({link.ruleset}): {link.clause}" if key.endswith("_by") else link.clause


def _name(link: Link) -> str:
    return f"the {link.sort} {link.name}" if link.sort in ("rule", "game", "tactic", "preset") else link.name


def _caption(key: str) -> str:
    return style(key.replace("_", " ").capitalize(), bold=True)


def _wrapped(text: str, more: str = "") -> list[str]:
    return wrap(safe(text), _WIDTH, initial_indent="  ", subsequent_indent=f"  {more}", break_on_hyphens=False)
