"""What a player is asked, and how a fight came out: as lines that hold colour codes, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from cupola.check.words import capitalized
from cupola.play.choices import Choice
from cupola.play.endings import Ending
from cupola.play.match import Match
from cupola.play.orders import Orders
from cupola.play.questions import Roll
from cupola.report.board import filled
from cupola.report.colour import style
from cupola.report.text import safe
from cupola.telling.rolls import asked_roll

ESTIMATED = "This game is too large to solve, so the computer has taught itself. Its play is an estimate of the best."
_MOST_ROWS = 40


def option_lines(orders: Orders, places: Sequence[int], width: int) -> Iterator[str]:
    """Those at `places`, or all."""
    choice, heading = orders.choice, f"{orders.heading}:"
    rows = choice.rows(places)
    shown = rows if len(rows) <= _MOST_ROWS else rows[: _MOST_ROWS - 1]
    if not choice.is_numbered:
        texts = [orders.words[row.places[0]] for row in rows]
        yield from filled(heading, texts if shown is rows else [*texts[: len(shown)], "...", texts[-1]], width, 4)
        return
    yield style(safe(heading), bold=True)
    digits = len(str(len(choice.options)))
    for row in shown:
        if row.count == 1:
            number, words, remark = row.line, orders.words[row.places[0]], orders.chance(row.places[0])
        else:
            number, words, remark = "+", orders.summed_up(row.places), f"{row.count:,} options"
        remark = remark and style(safe(f"  ({remark})"), fg="cyan")
        yield f"  {style(number.rjust(digits), fg='blue', bold=True)}  {safe(words)}{remark}"
    if hidden := sum(row.count for row in rows[len(shown) :]):
        yield f"  and {hidden:,} more. Tab completes them."
    if group := next((row for row in shown if row.count > 1), None):
        yield safe(f"To open a + row, type its first words: {orders.start_of(group.places)}")


def rows_json(choice: Choice, places: Sequence[int] = ()) -> list[dict[str, Any]]:
    return [{"text": each.text, "count": each.count, "line": each.line} for each in choice.rows(places)]


def roll_in_words(roll: Roll, match: Match) -> str:
    """Such as `Sherman's gunner, roll d6 to hit, needing 3+`."""
    asked = asked_roll(match.voice.teller, roll.purpose, match.session.attempt, match.session.slots)
    whose = f"{asked.whose.removeprefix('the ')}, " if asked.whose else ""
    needs = f", needing {asked.needs}" if asked.needs else ""
    return capitalized(f"{whose}roll {roll.purpose.dice(roll.count, roll.sides)} {asked.purpose}".strip() + needs)


def prompt(match: Match) -> str:
    if isinstance(match.question, Roll):
        return safe(f"{roll_in_words(match.question, match)}: ")
    return safe(f"{match.orders.side}> " if match.question else "> ")


def question_json(match: Match) -> dict[str, Any]:
    """Its `text` has names as a script spells them, and its `prompt` is what a player is shown."""
    question = match.question
    if isinstance(question, Roll):
        cite = f" ({rule.cite})" if (rule := question.purpose.rule) and rule.cite else ""
        asked = {"dice": question.count, "sides": question.sides, "choices": list(question.purpose.choices)}
        asked |= {} if question.purpose.first == 1 else {"lowest_face": question.purpose.first}
        return {
            "kind": "roll",
            "text": safe(f"Roll {question.name}{cite}"),
            "prompt": roll_in_words(question, match),
            **asked,
        }
    orders, choice = match.orders, match.orders.choice
    return {
        "kind": "decision",
        "text": f"{choice.decision.question} {choice.side} to choose{choice.who.removeprefix(choice.side)}".lstrip(),
        "prompt": orders.heading,
        "player": orders.decision.player and orders.decision.player.name,
        **({"secret": True} if choice.is_secret else {}),
        "options": choice.options,
        "words": orders.words,
        "rows": rows_json(choice),
    }


def ending_lines(ending: Ending) -> Iterator[str]:
    yield from ("", style(safe(ending.verdict), bold=True))
    yield from (safe(f"  {capitalized(name)}: {value}") for name, value in ending.facts.items())


def ending_json(ending: Ending) -> dict[str, Any]:
    return {
        "winner": ending.leader,
        "won": ending.winner,
        "verdict": ending.verdict,
        "wants": ending.wants,
        "watch": ending.watch,
    }
