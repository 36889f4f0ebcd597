"""A decision's options, advice on them, and how a fight came out: as lines that hold colour codes, and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import msgspec

from cupola.exact.outlooks import Outlook
from cupola.play.choices import Choice
from cupola.play.sides import Advised, Ending, Wish
from cupola.report.board import filled
from cupola.report.colour import style
from cupola.report.story import plain_text
from cupola.report.text import safe

ESTIMATED = "This game is too large to solve, so the computer searches. Its play is an estimate of the best."
_MOST_ROWS = 40
_MOST_ADVISED = 12


def option_lines(choice: Choice, places: Sequence[int], width: int) -> Iterator[str]:
    """Those at `places`, or all."""
    rows, heading = choice.rows(places), _heading(choice)
    shown = rows if len(rows) <= _MOST_ROWS else rows[: _MOST_ROWS - 1]
    if not choice.is_numbered:
        texts = [row.text for row in shown]
        yield from filled(heading, texts if shown is rows else [*texts, "...", rows[-1].text], width, 4)
        return
    yield style(safe(heading), bold=True)
    digits = len(str(len(choice.options)))
    for row in shown:
        number, several = (row.line, "") if row.count == 1 else ("+", style(f"  {row.count:,} options", dim=True))
        yield f"  {style(number.rjust(digits), fg='blue', bold=True)}  {safe(row.text)}{several}"
    if hidden := sum(row.count for row in rows[len(shown) :]):
        yield f"  and {hidden:,} more. Tab completes them."
    if group := next((row for row in shown if row.count > 1), None):
        yield safe(f"To open a + row, name its start: {group.line}")


def _heading(choice: Choice) -> str:
    return f"{choice.decision.question} {choice.side} to choose{choice.who.removeprefix(choice.side)}:".lstrip()


def choice_json(choice: Choice) -> dict[str, Any]:
    player = choice.decision.player
    return {
        "kind": "decision",
        "text": _heading(choice).removesuffix(":"),
        "player": player and player.name,
        "options": choice.options,
        "rows": msgspec.to_builtins(choice.rows()),
    }


def advice_lines(advice: Advised, width: int) -> Iterator[str]:
    shown, worths = advice.ranking[:_MOST_ADVISED], worths_in_words(advice)
    best = shown[0].worth
    lines = ["" if each.line == each.option else each.line for each in shown]
    for each, line, worth in zip(shown, lines, worths, strict=True):
        is_best = each is shown[0] or (advice.is_exact and each.worth == best)
        number = style(line.rjust(max(map(len, lines))), fg="blue", bold=True)
        yield f"  {worth.rjust(max(map(len, worths)))}  {number}  {style(safe(each.option), bold=is_best)}"
    if more := len(advice.ranking) - len(shown):
        yield f"  and {more:,} more, none better."
    solved = f"{'Exact' if advice.is_exact else 'Very nearly exact'}, if play is best from here on:"
    how = "An estimate, from a search:" if advice.is_estimate else solved
    yield from textwrap.wrap(safe(f"{how} {_meaning(advice)}."), width - 1)


def worths_in_words(advice: Advised) -> list[str]:
    """Of the best few."""
    in_percent = all(each.is_condition for each in (advice.gains, advice.loses) if each)
    return [_worth(each.worth, in_percent, bool(advice.loses)) for each in advice.ranking[:_MOST_ADVISED]]


def _worth(worth: Fraction | float | None, in_percent: bool, is_signed: bool) -> str:
    sign = "+" if is_signed and worth else ""
    return "?" if worth is None else format(float(worth), f"{sign}.2%" if in_percent else f"{sign}.3f")


def _meaning(advice: Advised) -> str:
    def of(wish: Wish) -> str:
        return f"the {'chance' if wish.is_condition else 'mean'} of `{wish.wants}`"

    return ", less ".join([of(advice.gains) if advice.gains else "0", *([of(advice.loses)] if advice.loses else [])])


def advice_json(advice: Advised) -> dict[str, Any]:
    def written(worth: Fraction | float | None) -> object:
        return str(worth) if advice.is_exact and worth is not None else worth

    def chances(outlook: Outlook | None) -> dict[str, object] | None:
        shares = outlook._asdict().items() if outlook else ()
        return {name: str(each) if advice.is_exact else float(each) for name, each in shares} or None

    ranking = [
        {"option": each.option, "line": each.line, "worth": written(each.worth), "chances": chances(each.outlook)}
        for each in advice.ranking
    ]
    return {"advice": ranking, "exact": advice.is_exact, "worth_is": _meaning(advice)}


def ending_lines(ending: Ending, width: int) -> Iterator[str]:
    yield from ("", style(safe(f"The game is over. {_verdict(ending)}".strip()), bold=True))
    for wish, got in ending.got:
        outcome = ("it came about" if got else "it did not come about") if wish.is_condition else f"it is {got}"
        yield safe(f"  {wish.player} wanted `{wish.wants}`: {outcome}")
    watched = [f"{name} = {plain_text(value)}" for name, value in ending.watch.items()]
    yield from filled("Watching:", watched, width, 4) if watched else ()


def _verdict(ending: Ending) -> str:
    """A score may count more than who won, so a lead in that is not called a win."""
    if len(ending.got) < 2:
        return ""
    if all(wish.is_condition for wish, _ in ending.got):
        return f"The winner is {ending.leader}." if ending.leader else "It is a draw."
    return f"On points, {ending.leader} is ahead." if ending.leader else "On points, the sides are level."


def ending_json(ending: Ending) -> dict[str, Any]:
    wants = {wish.player: got for wish, got in ending.got}
    return {"winner": ending.leader, "verdict": _verdict(ending), "wants": wants, "watch": ending.watch}
