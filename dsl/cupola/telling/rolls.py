"""Whose a roll is, what it is for and what it needs."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Entity, Hook, Player, Routine
from cupola.check.sentences import own_rolls, own_script
from cupola.check.words import Sentence, SentenceKey
from cupola.diagnostics import Span
from cupola.diagnostics.wording import series
from cupola.runtime.dice import Purpose, kept, number_on
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.names import Names
from cupola.telling.replay import UNKNOWN, Frame, frames_of
from cupola.telling.teller import Teller

_NEEDS = {">=": (0, "{}+"), ">": (1, "{}+"), "<=": (0, "{} or less"), "<": (-1, "{} or less")}


class AskedRoll(Struct):
    """Any of these may be empty."""

    whose: str  # the Sherman's gunner
    purpose: str  # to hit
    needs: str  # 3+


def asked_roll(teller: Teller, purpose: Purpose, events: Sequence[Event], state: State) -> AskedRoll:
    """For the roll that a play has stopped at, after `events` and in `state`."""
    if purpose.is_lot:
        return AskedRoll("", "to pick among equally good moves", "")
    roll = Roll(teller, frames_of(events)[1][-1][1], purpose.span, state)
    names = Names(teller.world)
    whose = roll.whose()
    what = roll.purpose(names) or (f"for {teller.words.label(purpose.rule)}" if purpose.rule else "")
    return AskedRoll(teller.name(whose) if whose else "", what, roll.needs(names))


class Roll:
    """One roll of a play. `frame` is the call or hook in whose own script it stands, if any."""

    def __init__(self, teller: Teller, within: Frame, span: Span, state: State) -> None:
        self.teller, self.span, self.state = teller, span, state
        self.frame = next((each for each in within.outwards() if _has_roll(each, span)), None)

    def sentence(self, key: SentenceKey) -> Sentence | None:
        """Where a script has several rolls, its words are about the first. What it picks is for the same end."""
        if not (self.frame and self.frame.owner):
            return None
        is_pick = any(each.span == self.span and isinstance(each, typed.Pick) for each in own_rolls(self.frame.owner))
        is_meant = self.is_first or key == "whose" or (key == "roll" and is_pick)
        return sentence_of(self.teller, self.frame.owner, key) if is_meant else None

    @property
    def is_first(self) -> bool:
        return not (self.frame and self.frame.owner) or own_rolls(self.frame.owner)[0].span == self.span

    def whose(self) -> Entity | Player | None:
        """Unless the words say otherwise: the first entity that its call was given, or else whoever is acting."""
        if not self.frame:
            return None
        teller, frames = self.teller, list(self.frame.outwards())
        if sentence := self.sentence("whose"):
            (phrase,) = sentence.phrases.values()
            values = dict(zip(sentence.parameters, self.frame.arguments, strict=False))
            who = teller.work_out(phrase.text, values, self.state)
            if who is not UNKNOWN and who not in (None, ()):
                return self._owner_of(who)
            frames = [each for each in frames if each.is_action]
        given = (teller.actor(each.routine, each.arguments) for each in frames if each.routine)
        return roller(next(filter(None, given), None))

    def _owner_of(self, who: Any) -> Entity | Player | None:
        """A roll for several entities is their player's."""
        world = self.teller.world
        if isinstance(who, tuple):
            return (world.players.get(who[0]) if who[1:] else None) or world.at.get(who[0])
        return world.at.get(who) or world.players.get(who)

    def purpose(self, names: Names) -> str:
        if not (self.frame and (owner := self.frame.owner)):
            return ""
        label = self.teller.words.label(owner.rule if isinstance(owner, Hook) else owner)
        return self._said("roll", names) or f"for {label}"

    def needs(self, names: Names) -> str:
        return self._said("needs", names) if self.sentence("needs") else self._as_compared()

    def _said(self, key: SentenceKey, names: Names) -> str:
        sentence = self.sentence(key)
        return self.teller.say(sentence, self.frame.arguments, self.state, names) if sentence and self.frame else ""

    def _as_compared(self) -> str:
        """What `roll d6 >= 5` needs is plain from the script."""
        if not (self.frame and (owner := self.frame.owner)):
            return ""
        for node in own_script(owner):
            if isinstance(node, typed.Comparison) and node.operator in _NEEDS and node.operands[0].span == self.span:
                number, (margin, words) = node.operands[1], _NEEDS[node.operator]
                footprint = self.teller.game.program.effects.of(number)
                is_pure = not (footprint.branches or footprint.writes or any(map(_acts, typed.walk(number))))
                values = dict(zip(owner.parameters, self.frame.arguments, strict=False))
                if is_pure and not _assigns_to(owner, values) and number.type.form == "int":
                    needed = self.teller.work_out(number, values, self.state)
                    return "" if needed is UNKNOWN else words.format(needed + margin)
        return ""


def dice_of(event: Event) -> tuple[str, int]:
    """What the dice show, and their total."""
    if event.probe.kind != "roll":
        return str(event.values[1]), event.values[1]
    _, _, style, dice = event.values
    counted = kept([number_on(die, style) for die in dice], style)
    faces = series(map(str, counted)) if event.probe.subject.pooled and counted else str(sum(counted))
    return faces, sum(counted)


def roller(entity: Entity | None) -> Entity | None:
    """A weapon's rolls are its vehicle's."""
    return entity.vehicle or entity if entity and entity.kind.name == "weapon" else entity


def sentence_of(teller: Teller, owner: Routine | Hook | None, key: SentenceKey) -> Sentence | None:
    """What a roll needs and what comes of it hold only for the script that they were written for."""
    sentence = teller.words.sentence(owner, key)
    if not (sentence and owner and owner.rule and key in ("needs", "outcome")):
        return sentence
    writers = [owner.rule.set_by, *([owner.table.key_set_by] if isinstance(owner, Routine) and owner.table else [])]
    return sentence if all(each is sentence.author or sentence.author.extends(each) for each in writers) else None


def _has_roll(frame: Frame, span: Span) -> bool:
    return frame.owner is not None and any(each.span == span for each in own_rolls(frame.owner))


def _acts(node: typed.Node) -> bool:
    return isinstance(node, typed.Usual) or (isinstance(node, typed.Call) and node.routine.sort != "value")


def _assigns_to(owner: Routine | Hook, parameters: dict[Any, Any]) -> bool:
    targets = (each.target for each in own_script(owner) if isinstance(each, typed.Assign))
    return any(isinstance(each, typed.LocalRead) and each.local in parameters for each in targets)
