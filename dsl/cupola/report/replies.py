"""The referee's replies, as lines that hold colour codes and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from cupola.check.calls import signature
from cupola.check.model import Routine, Rule
from cupola.check.words import capitalized
from cupola.play.forecast import Forecast
from cupola.play.match import Match
from cupola.play.replies import Board, History, Judged, Map, Offers, Options, Redone, Reply, Shown, Undone
from cupola.play.sides import Advised
from cupola.play.voice import Voice
from cupola.report import board
from cupola.report.advice import advice_json, advice_lines, advice_table
from cupola.report.choices import option_lines, rows_json
from cupola.report.colour import style
from cupola.report.odds_data import result_json
from cupola.report.offers import MOST_IN_FULL, offer_json, offer_lines
from cupola.report.standing import standing_lines
from cupola.report.story import plain_text
from cupola.report.text import assumed_list, safe
from cupola.report.text_map import map_lines
from cupola.sheet.picture import picture_of

Json = dict[str, Any]

TYPED_DICE = "You type in each roll. To have them rolled for you: dice rolled"
_HOW_TO_PLAY = [
    "At a decision, type an option's number, or some of its words. Enter alone lists the options.",
    "Otherwise type `WHO: ACTION, WHAT IT NEEDS`, or an event and what it needs. Tab completes names.",
    "`NAME FIELD` shows a figure, and `NAME FIELD = VALUE` sets it.",
]


def worded(reply: Reply, match: Match, width: int) -> tuple[Iterable[str], Json]:
    """Any reply but those to a step, which depend on what has been told: see Transcript."""
    game, voice = match.game, match.voice
    match reply:
        case Undone(number, step, notes):
            lines = [safe(f"Undid step {number}, {voice.script(step.typed)}"), *board.change_lines(step, voice, True)]
            return [*lines, *map(safe, notes)], {"undone": step.typed}
        case Redone(number, step):
            return board.step_lines(number, step, voice, width), {"redone": step.typed}
        case Board(slots, only, state, watch, notes):
            turn = [style(f"Turn {match.turn}", bold=True)] if match.turn and not only else []
            watching = (
                board.filled("Watching:", map(": ".join, voice.watches(watch).items()), width, 4) if watch else ()
            )
            lines = [*turn, *standing_lines(voice, slots, width, only), *watching, *map(safe, notes)]
            return lines, {"state": state} if only else {"state": state, "watch": watch}
        case Map(slots, around) if picture := picture_of(game, slots):
            place = picture.place_of(around) if around else ""
            absent = [safe(f"{voice.heading(around)} is not on the board.")] if around and not place else []
            return [*map_lines(picture, width, place), *absent], {"map": msgspec.to_builtins(picture)}
        case Offers():
            return _offer_lines(reply, voice, width), {
                "actions": [offer_json(each, game.world) for each in reply.offers]
            }
        case Options(choice, places):
            return option_lines(match.orders, places, width), {"rows": rows_json(choice, places)}
        case Advised():
            return advice_lines(advice_table(reply, match.orders), match.orders.choice.is_numbered, width), advice_json(
                reply
            )
        case History(steps, pending):
            history = [{key: each[key] for key in each if key != "course"} for each in msgspec.to_builtins(steps)]
            return board.history_lines(steps, pending, voice, width), {
                "history": history,
                "pending": msgspec.to_builtins(pending and replace(pending, sealed=msgspec.UNSET)),
            }
        case Judged(call, reasons):
            lines = [f"{capitalized(voice.script(call))} is {'refused:' if reasons else 'allowed.'}"]
            lines += (f"  {voice.reason(each)}" for each in reasons)
            return map(safe, lines), {"allowed": not reasons, "reasons": list(map(str, reasons))}
        case Forecast(odds, fields):
            chances = {name: {key: str(chance) for key, chance in each.items()} for name, each in fields.items()}
            return board.forecast_lines(reply, voice, width), {**result_json(odds), "fields": chances}
        case Rule():
            facts = {"rule": reply.name, "ruleset": reply.set_by.id, "cite": reply.cite, "text": reply.text}
            return board.rule_lines(reply, game, width), facts
        case Shown("events", events):
            return board.event_lines(events, voice, width), {"events": list(map(signature, events))}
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


def _offer_lines(reply: Offers, voice: Voice, width: int) -> Iterator[str]:
    offers = reply.offers
    is_one_actors = reply.of is not None and len({each.actor for each in offers}) == 1
    in_full = len(offers) <= (2 * MOST_IN_FULL if isinstance(reply.of, Routine) else MOST_IN_FULL) or is_one_actors
    yield from offer_lines(offers, voice, reply.slots, width, in_full)
    if not offers:
        yield "No such action is possible now. `why ACTION` gives the reason, and `events` what else can happen."
    elif in_full:
        who = f"{voice.heading(offers[0].actor)}: " if offers[0].actor else ""
        yield safe(
            f"To play one, type its line with one of each choice, as in: {who}{voice.words.label(offers[0].action)}"
        )
    else:
        example = voice.heading(offers[0].actor) if offers[0].actor else voice.words.label(offers[0].action)
        yield safe(f"Costs are in brackets. For what each needs, type a name: actions {example}")
