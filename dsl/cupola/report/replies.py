"""The referee's replies, as lines that hold colour codes and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from cupola.check.calls import signature
from cupola.check.model import Routine, Rule
from cupola.game.setup import Game
from cupola.play.choices import Choice
from cupola.play.forecast import Forecast
from cupola.play.questions import Question
from cupola.play.replies import Board, History, Judged, Map, Offers, Options, Redone, Reply, Shown, Undone
from cupola.play.sides import Advised
from cupola.report import board
from cupola.report.choices import advice_json, advice_lines, choice_json, option_lines
from cupola.report.colour import style
from cupola.report.odds_data import result_json
from cupola.report.offers import MOST_IN_FULL, offer_json, offer_lines
from cupola.report.story import plain_text
from cupola.report.text import assumed_list, safe
from cupola.report.text_map import map_lines
from cupola.sheet.picture import picture_of

Json = dict[str, Any]

TYPED_DICE = "You type in each roll. To have them rolled for you: dice rolled"
_HOW_TO_PLAY = [
    "Type a call to play it: `NAME(A, B)`, or just `NAME A B`. Tab completes names.",
    "`NAME.FIELD` shows a field, and `NAME.FIELD = VALUE` sets it.",
    "At a decision, type an option or its number. Enter alone lists the options.",
]


def worded(reply: Reply, game: Game, width: int) -> tuple[Iterable[str], Json]:
    """Any reply but those to a step, which depend on what has been told: see Transcript."""
    match reply:
        case Undone(number, step, notes):
            lines = [safe(f"Undid step {number}, {step.typed}"), *board.change_lines(step, backwards=True)]
            return [*lines, *map(safe, notes)], {"undone": step.typed}
        case Redone(number, step):
            return board.step_lines(number, step, width), {"redone": step.typed}
        case Board(slots, only, state, watch, notes):
            watching = board.filled("Watching:", (f"{name} = {plain_text(watch[name])}" for name in watch), width, 4)
            lines = [*board.board_lines(game, slots, width, only), *(watching if watch else ()), *map(safe, notes)]
            return lines, {"state": state} if only else {"state": state, "watch": watch}
        case Map(slots, around) if picture := picture_of(game, slots):
            place = picture.place_of(around) if around else ""
            absent = [safe(f"{around.full_name} is not on the board.")] if around and not place else []
            return [*map_lines(picture, width, place), *absent], {"map": msgspec.to_builtins(picture)}
        case Offers():
            return _offer_lines(reply, game, width), {
                "actions": [offer_json(each, game.world) for each in reply.offers]
            }
        case Options(choice, places):
            return option_lines(choice, places, width), {"rows": msgspec.to_builtins(choice.rows(places))}
        case Advised():
            return advice_lines(reply, width), advice_json(reply)
        case History(steps, pending):
            history = [{key: each[key] for key in each if key != "course"} for each in msgspec.to_builtins(steps)]
            return board.history_lines(steps, pending, width), {
                "history": history,
                "pending": msgspec.to_builtins(pending),
            }
        case Judged(call, reasons):
            lines = [f"{call} is {'refused:' if reasons else 'allowed.'}", *(f"  {each}" for each in reasons)]
            return map(safe, lines), {"allowed": not reasons, "reasons": list(map(str, reasons))}
        case Forecast(odds, fields):
            chances = {name: {key: str(chance) for key, chance in each.items()} for name, each in fields.items()}
            return board.forecast_lines(reply, width), {**result_json(odds), "fields": chances}
        case Rule():
            facts = {"rule": reply.name, "ruleset": reply.set_by.id, "cite": reply.cite, "text": reply.text}
            return board.rule_lines(reply, game, width), facts
        case Shown("events", events):
            return board.event_lines(events, game, width), {"events": list(map(signature, events))}
        case Shown("assumed", figures):
            return assumed_list(figures) or ["No figure is assumed."], {"assumed": [each.name for each in figures]}
        case Shown("rules", rules):
            return board.rule_names(rules.values(), game, width), {"rules": list(rules)}
        case Shown(key, value, note) if note:
            return [*_shown_lines(reply), *textwrap.wrap(safe(note), width - 1)], {key: value, "note": note}
        case Shown(key, value):
            return _shown_lines(reply), {key: msgspec.to_builtins(value)}
    return (), {}


def _shown_lines(reply: Shown) -> Iterable[str]:
    value = reply.value
    match reply.key:
        case "typed_dice":
            return [TYPED_DICE if value else "Dice are rolled for you. To type in your own: dice typed"]
        case "save":
            return [safe(f"Saved to {value}, as each step will be.")]
        case "export":
            return map(safe, value.splitlines())
        case "exported_to":
            return [safe(f"Wrote {value}, a game that starts as things stand now. It has no `steps:` yet.")]
        case "commands":
            return [*_HOW_TO_PLAY, *(f"  {style(usage.ljust(24), bold=True)}{value[usage]}" for usage in value)]
        case "cancelled":
            return ["Cancelled. Nothing has changed." if value else "That is already played."]
    return [safe(plain_text(value))]


def _offer_lines(reply: Offers, game: Game, width: int) -> Iterator[str]:
    offers = reply.offers
    is_one_actors = reply.of is not None and len({each.actor for each in offers}) == 1
    in_full = len(offers) <= (2 * MOST_IN_FULL if isinstance(reply.of, Routine) else MOST_IN_FULL) or is_one_actors
    yield from offer_lines(offers, game, reply.slots, width, in_full)
    if not offers:
        yield "No such action is possible now. `why CALL` gives the reason, and `events` what else can happen."
    elif not in_full:
        example = game.world.name_of(offers[0].actor) if offers[0].actor else offers[0].action.name
        yield safe(f"Costs are in brackets. For the arguments, type a name: actions {example}")


def prompt(question: Question | None) -> str:
    if question is None:
        return "> "
    if isinstance(question, Choice):
        return safe(f"{question.side}> ")
    rule = question.purpose.rule
    return safe(f"Roll {question.name} ({rule.cite}): " if rule and rule.cite else f"Roll {question.name}: ")


def question_json(question: Question) -> Json:
    if isinstance(question, Choice):
        return choice_json(question)
    asked = {"dice": question.count, "sides": question.sides, "choices": list(question.purpose.choices)}
    asked |= {} if question.purpose.first == 1 else {"lowest_face": question.purpose.first}
    return {"kind": "roll", "text": prompt(question).removesuffix(": "), **asked}
