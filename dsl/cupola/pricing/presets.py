"""Which presets are to be priced, and which of them has its price given."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.check.scope import Context
from cupola.diagnostics import Span
from cupola.diagnostics.wording import an, listing, nearest, series
from cupola.experiments.comparison import MOST_VALUES, Sweep
from cupola.experiments.sweeps import ROSTER, passed_over, rosters_called, spelt_out
from cupola.load.spelling import Spelling
from cupola.pricing.sides import Sides, refuse
from cupola.ruleset.nodes import Mapping

USUAL_PRICE, HIGHEST_PRICE = 100, 1_000_000


class Listed(Struct):
    presets: list[str]
    anchor: str
    price: int  # the anchor's
    titles: dict[str, str]
    rows: dict[str, int]  # below the headings, if one roster was asked for
    notes: list[str]


def listed(sides: Sides, asked: list[str], anchor: str | None) -> Listed:
    """With nothing `asked`, those of the rosters; or if there are none, every preset of the sides' kind."""
    context, kind = sides.as_written.context, sides.kind
    entries = asked or _usual(context, kind)
    presets, others = list[str](), list[str]()
    for entry in entries:
        if (roster := ROSTER.fullmatch(entry)) and not rosters_called(roster, context):
            known = _rosters(context, kind)
            hint = f"the rules have {series(known)}" if known else "a path starts from the current folder"
            raise Misuse(f"there is no roster called {entry}; {hint}")
        for name in (names := spelt_out(entry, lambda: context)):
            if names == [entry]:
                presets.append(_preset(entry, sides))
            else:
                (presets if _is_of_kind(name, context, kind) else others).append(name)
    if not presets:
        raise Misuse(f"the forces of this game are {kind}s, and `{entries[0]}` has none")
    notes = passed_over([Sweep("", entries)], lambda: context, "This")
    notes += [f"These are not {kind}s, and so have no price: {listing(others)}."] if others else []
    presets = list(dict.fromkeys(presets))
    rows = _rows(presets, context) if len(entries) == 1 and ROSTER.fullmatch(entries[0]) else {}
    name, price = _anchor(anchor, presets[0], sides)
    presets += [] if name in presets else [name]
    if len(presets) > MOST_VALUES:
        raise Misuse(f"these are {len(presets):,} presets, and {MOST_VALUES} at most are priced at once")
    _refuse_namesakes(presets, sides)
    titles = {each: _title(each, context) for each in presets}
    return Listed(
        presets, name, price, titles, rows, [*notes, *sides.notes_on_fields(presets), *sides.notes_on_escorts()]
    )


def _is_of_kind(name: str, context: Context, kind: str) -> bool:
    return name in context.presets and context.presets[name].kind == kind


def _of_kind(context: Context, kind: str) -> list[str]:
    return [each for each in context.rulebook.merged.presets if _is_of_kind(each, context, kind)]


def _usual(context: Context, kind: str) -> list[str]:
    if not (presets := _of_kind(context, kind)):
        fix = f"list some under `presets:`, such as `sherman: {{kind: {kind}}}`, or give a ruleset `rosters:`"
        refuse(None, f"these rules have no presets of {an(kind)} to price", fix)
    return _rosters(context, kind) or presets


def _rosters(context: Context, kind: str) -> list[str]:
    spans = (_where(each, context) for each in _of_kind(context, kind))
    sources = dict.fromkeys(each.place.source for each in spans if each.within.cell)
    return [PurePath(each.name).name + (f"#{each.sheet}" if each.sheet else "") for each in sources]


def _preset(words: str, sides: Sides) -> str:
    context, kind = sides.as_written.context, sides.kind
    name, known = Spelling([sides.as_written]).presets.meant(words), _of_kind(context, kind)
    if name not in context.presets:
        meant = nearest(words, known)
        hint = f"did you mean `{meant}`?" if meant else f"the presets of {an(kind)} are: {listing(known) or 'none'}"
        raise Misuse(f"there is no preset called `{words}`; {hint}")
    if name not in known:
        raise Misuse(f"`{name}` is {an(context.presets[name].kind)}, and the forces of this game are {kind}s")
    return name


def _anchor(written: str | None, first: str, sides: Sides) -> tuple[str, int]:
    if written is None:
        return first, USUAL_PRICE
    words, is_priced, figure = (each.strip() for each in written.partition("="))
    if not words or (not is_priced and words.isdecimal()):
        raise Misuse(f"write --anchor as a preset and its price, such as {first}=80")
    name = _preset(words, sides)
    if is_priced and not (re.fullmatch(r"[0-9]{1,7}", figure) and 1 <= int(figure) <= HIGHEST_PRICE):
        raise Misuse(f"the anchor's price is a whole number from 1 to {HIGHEST_PRICE:,}, as in --anchor {name}=80")
    return name, int(figure) if is_priced else USUAL_PRICE


def _refuse_namesakes(presets: list[str], sides: Sides) -> None:
    """`like` would take the game's own entity for the preset."""
    body = sides.as_written.scenario.body
    for name, fields in (each for key in ("vehicles", "occupants", "entities") for each in body.mappings(key)):
        if name.text in presets and fields.text("like") != name.text:
            summary = f"`{name.text}` is the name of a preset too, which this one hides"
            refuse(name.span, summary, "give this one another name, such as that of its side")


def _where(preset: str, context: Context) -> Span:
    return context.rulebook.merged.presets[preset][0].name.span


def _title(preset: str, context: Context) -> str:
    span, words = _where(preset, context), context.rulebook.words
    if not span.within.cell:
        return words.label(preset)
    source, start, end = span.within.locate(span.start, span.end)
    typed = source.text[start:end].replace('""', '"')
    return " ".join(typed.split()) or preset


def _rows(presets: list[str], context: Context) -> dict[str, int]:
    """A preset's keys stand in the row of headings, so the highest of them is there."""

    def row_of(span: Span) -> int:
        return int(re.sub(r"\D", "", span.within.cell))

    def keys(body: Mapping) -> Iterator[Span]:
        return (key.span for key, _ in body)

    versions = [context.rulebook.merged.presets[each][0] for each in presets]
    if len({each.name.span.place.source for each in versions}) > 1:  # several sheets of a workbook
        return {}
    rows = {name: row_of(each.name.span) for name, each in zip(presets, versions, strict=True)}
    headings = (row_of(span) for each in versions if isinstance(each.node, Mapping) for span in keys(each.node))
    top = min([*headings, min(rows.values()) - 1])
    return {name: row - top for name, row in rows.items()}
