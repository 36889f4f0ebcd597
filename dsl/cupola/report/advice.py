"""Advice on a decision's options: as a table, as lines that hold colour codes, and as JSON."""

import textwrap
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from msgspec import Struct

from cupola.exact.outlooks import Outlook
from cupola.play.first_rolls import roughly
from cupola.play.orders import Orders
from cupola.play.sides import Advised, Ranked, Wish
from cupola.report.colour import style
from cupola.report.text import safe
from cupola.results.fraction import LongFraction
from cupola.telling.mixes import shares_in_words

_MOST_ADVISED = 12


class AdvisedOption(Struct):
    option: str
    line: str
    figures: list[str]  # one for each column
    is_best: bool


class AdviceTable(Struct):
    columns: list[str]
    options: list[AdvisedOption]  # the best few
    more: int
    notes: list[str]  # how far to trust it, and what a column means


def advice_table(advice: Advised, orders: Orders) -> AdviceTable:
    has_chances = any(each.outlook for each in advice.ranking)
    is_for_points = not all(each.is_condition for each in (advice.gains, advice.loses) if each)
    last = ["points"] if is_for_points else [] if has_chances else ["edge"]
    best, shares = advice.ranking[0], {it.place: it.share for it in advice.ranking if it.share is not None}
    mix = dict(zip(shares, shares_in_words(list(shares.values())), strict=True))

    def row(ranked: Ranked) -> AdvisedOption:
        shares = ranked.outlook or (None, None, None) if has_chances else ()
        figures = ["?" if each is None else roughly(each, 0 if advice.is_estimate else 1) for each in shares]
        figures = [mix[ranked.place], *figures] if mix else figures
        figures += [_worth(ranked.worth, is_for_points, bool(advice.loses))] if last else []
        is_best = ranked is best or (advice.is_exact and ranked.worth == best.worth)
        is_best = bool(ranked.share) if mix else is_best
        return AdvisedOption(safe(orders.words[ranked.place]), ranked.line, figures, is_best)

    options = list(map(row, advice.ranking[:_MOST_ADVISED]))
    notes = [_how_sure(advice), *(_meaning_of(each, advice) for each in last)]
    notes += [_MIX] if mix else []
    notes += [_UNKNOWN] if any("?" in each.figures for each in options) else []
    columns = [*(["mix"] if mix else ()), *(Outlook._fields if has_chances else ()), *last]
    return AdviceTable(columns, options, len(advice.ranking) - len(options), notes)


_MIX = "The mix is how often to take each, drawn at random, so that the other side cannot read you."
_UNKNOWN = "? marks an option that was hardly tried, or that may keep a turn from ever ending."


def _worth(worth: Fraction | float | None, is_for_points: bool, is_signed: bool) -> str:
    sign = "+" if is_signed and worth else ""
    return "?" if worth is None else format(float(worth), f"{sign}.2f" if is_for_points else f"{sign}.1%")


def _how_sure(advice: Advised) -> str:
    if advice.plays:
        luck = ceil(98 / sqrt(advice.plays))  # the widest 95% interval of a share
        return f"Estimates, from {advice.plays:,} plays of each: luck may put a chance out by {luck}%."
    if advice.is_estimate:
        return "Estimates, since this game is too large to solve."
    return f"{'Exact' if advice.is_exact else 'Very nearly exact'}, if play is best from here on."


def _meaning_of(column: str, advice: Advised) -> str:
    if column == "edge":
        return "The edge is your chance to win, less the other side's." if advice.loses else "The edge is your chance."
    if advice.gains and advice.loses:
        return "Points are your score less the other side's, on average; the best option has most."
    return "Points are your score, on average." if advice.gains else "Points are the other side's, counted against you."


def advice_lines(table: AdviceTable, is_numbered: bool, width: int) -> Iterator[str]:
    rows = [table.columns, *(each.figures for each in table.options)]
    sizes = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *figures = ("".join(f"  {cell:>{size}}" for cell, size in zip(row, sizes, strict=True)) for row in rows)
    digits = max(len(each.line) for each in table.options)
    yield style(heading, dim=True)
    for each, own in zip(table.options, figures, strict=True):
        number = style(f"{each.line:>{digits}}  ", fg="blue", bold=True) if is_numbered else ""
        yield f"{own}   {number}{style(each.option, bold=each.is_best)}"
    if table.more:
        yield f"  and {table.more:,} more, none better."
    yield from textwrap.wrap(" ".join(table.notes), width - 1)


def advice_json(advice: Advised) -> dict[str, Any]:
    def written(worth: Fraction | float | None) -> object:
        return None if worth is None else str(LongFraction(worth)) if advice.is_exact else float(worth)

    def chances(outlook: Outlook | None) -> dict[str, object] | None:
        shares = outlook._asdict().items() if outlook else ()
        return {name: str(each) if advice.is_exact else float(each) for name, each in shares} or None

    ranking = [
        {"option": each.option, "line": each.line, "worth": written(each.worth), "chances": chances(each.outlook)}
        | ({} if each.share is None else {"share": written(each.share)})
        for each in advice.ranking
    ]
    return {"advice": ranking, "exact": advice.is_exact, "worth_is": _formula(advice)}


def _formula(advice: Advised) -> str:
    def of(wish: Wish) -> str:
        return f"the {'chance' if wish.is_condition else 'mean'} of `{wish.wants}`"

    return ", less ".join([of(advice.gains) if advice.gains else "0", *([of(advice.loses)] if advice.loses else [])])
