"""A play as a report: a line for each thing that was done, by turns, and how the forces stand after each."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Cell, Entity, Local, Routine, Rule
from cupola.check.sentences import own_rolls
from cupola.check.types import TEXT
from cupola.check.words import Sentence, Words
from cupola.diagnostics.headroom import with_headroom
from cupola.diagnostics.wording import series
from cupola.ir.shapes import free_locals
from cupola.ruleset.layers import Layer
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.forces import forces
from cupola.telling.lines import Clause, Line, condensed, text_of, with_net_changes
from cupola.telling.mixes import mix_in_words
from cupola.telling.names import Names
from cupola.telling.replay import Frame, advance, frames_of
from cupola.telling.rolls import Roll, dice_of, roller, sentence_of
from cupola.telling.teller import Teller, speaks_for

Kind = Literal["turn", "action", "news", "forces"]
_TELLING = {"told", "step", "roll", "outcome"}
_MOST_OPTIONS = 6  # of a pick, that are named


class Passage(Struct):
    kind: Kind
    text: str
    turn: int  # 0 before the first
    end: int  # how many of the events have happened by its end


def passages(
    teller: Teller,
    events: Sequence[Event],
    state: State,
    every_action: bool = False,
    since: int = 0,
    is_over: bool = True,
) -> list[Passage]:
    """`state` is as it was before the events. What the first `since` of them did is left out, as told already.
    With `every_action`, nothing is passed over or told only once. Unless it `is_over`, the last step goes on."""
    return _Narrator(teller, events, state, every_action, since, is_over).tell()


def has_turns(words: Words, events: Sequence[Event]) -> bool:
    return any(each.probe.kind == "call" and words.is_turn(each.probe.subject) for each in events)


def has_sentences(words: Words) -> bool:
    """Whether the rules say how to tell anything that happens."""
    return any("turn" in each.flags or not _TELLING.isdisjoint(each.sentences) for each in words.entries.values())


class _Setting(Struct, frozen=True):
    """What the calls around a place in the trace have told already."""

    is_in_a_line: bool = False
    actor: Entity | None = None
    is_action_told: bool = False
    speakers: tuple[Layer, ...] = ()  # their words cover the changes that are made here


@with_headroom
class _Narrator:
    def __init__(
        self, teller: Teller, events: Sequence[Event], state: State, every_action: bool, since: int, is_over: bool
    ) -> None:
        self.teller, self.world, self.words = teller, teller.world, teller.words
        self.events, self.every_action, self.since = events, every_action, since
        self.state, self.reached = list(state), 0
        self.root, opened = frames_of(events)
        self.unfinished = set() if is_over else {frame for _, frame in opened}
        self.told: list[Passage] = []
        self.names = Names(self.world)
        self.turn = 0
        self.lines: list[Line] = []  # since the last heading
        self.line: Line | None = None
        self.before: State = []  # the state as that line began

    def tell(self) -> list[Passage]:
        self.inside(self.root, _Setting())
        self.flush()
        return self.told

    def go_to(self, place: int) -> None:
        advance(self.world, self.state, self.events[self.reached : place])
        self.reached = max(place, self.reached)

    # Calls

    def frame(self, frame: Frame, setting: _Setting) -> None:
        routine = frame.routine
        if routine and routine.sort == "value":
            return
        self.go_to(frame.start)
        is_turn = routine is not None and self.words.is_turn(routine)
        if is_turn:
            self.begin_turn(frame)
        has_parts = not frame.is_action and (frame.has_decisions or self.holds_turns(frame))
        has_own_line = frame.is_chosen or not (setting.is_in_a_line or has_parts)
        if has_own_line:
            setting = self.begin_line(frame, setting)
        elif (told := self.opening(frame)) and not (frame.is_action and setting.is_action_told):
            said = self.say(told, frame)
            self.add(Clause(frame.start, said))
            setting = replace(setting, is_action_told=setting.is_action_told or (setting.is_in_a_line and bool(said)))
        self.inside(frame, replace(setting, speakers=(*setting.speakers, *self.speakers(frame))))
        self.go_to(frame.end)
        outcome = None if frame in self.unfinished else sentence_of(self.teller, frame.owner, "outcome")
        is_set_aside = frame.is_intercepted and not frame.went_as_usual
        if outcome and not self.own_rolls(frame) and (not is_set_aside or _reads(outcome, outcome.result)):
            self.add(Clause(frame.end - 1, self.say(outcome, frame)))
        if has_own_line:
            self.close()
        if is_turn and frame not in self.unfinished:
            self.tell_forces(frame.end)

    def inside(self, frame: Frame, setting: _Setting) -> None:
        for each in frame.inside:
            if isinstance(each, Frame):
                self.frame(each, setting)
                continue
            self.go_to(each)
            match self.events[each].probe.kind:
                case "roll" | "pick" | "figure":
                    self.roll(each, frame, setting)
                case "usual" if frame.is_instead and (told := self.words.sentence(frame.call.owner, "told")):
                    self.add(Clause(each, self.say(told, frame.call)))
                case "row":
                    self.row(each, frame)
                case "say":
                    self.saying(each, frame)
                case "choice":
                    self.choice(each, setting)
                case "mix":
                    self.mix(each)
                case "change":
                    self.change(each, frame, setting)

    def holds_turns(self, frame: Frame) -> bool:
        is_turn = frame.routine is not None and self.words.is_turn(frame.routine)
        return is_turn or any(isinstance(each, Frame) and self.holds_turns(each) for each in frame.inside)

    def own_rolls(self, frame: Frame) -> list[int]:
        """With those that an `instead` goes on to with `usual()`."""
        own = own_rolls(frame.owner)[:1] if frame.owner else []
        return [at for at in range(frame.start, frame.end if own else 0) if self.events[at].probe.subject in own]

    def speakers(self, frame: Frame, of_all: bool = False) -> list[Layer]:
        """The rulesets whose words stand for all that this call changes, and for what it always says itself. Only
        `quiet`, and the outcome of a roll, speak `of_all` that it may say."""
        owner, outcome = frame.owner, sentence_of(self.teller, frame.owner, "outcome")
        sentences = [outcome if outcome and outcome.rolled else None]
        sentences += [] if of_all else [outcome, self.heading_sentence(frame), self.words.sentence(owner, "told")]
        is_quiet = isinstance(owner, Routine) and self.words.is_quiet(owner)
        quiet = [owner.rule.set_by] if owner and owner.rule and (is_quiet or self.words.is_quiet(owner.rule)) else []
        return [*(each.author for each in sentences if each), *quiet]

    def say(self, sentence: Sentence, frame: Frame, **rolled: Any) -> str:
        return self.teller.say(sentence, frame.arguments, self.state, Names(self.world), frame.result, **rolled)

    def begin_line(self, frame: Frame, outer: _Setting) -> _Setting:
        """An action is always told; an event only if it has a sentence, or is one of the game's own steps."""
        routine, is_step = frame.routine, self.is_step(frame)
        actor = self.teller.actor(routine, frame.arguments) if routine and frame.is_action else None
        told = self.heading_sentence(frame)
        said = self.say(told, frame) if told else ""
        is_said = told is not None and (said or not frame.is_action or not told.phrases)
        head = said if is_said or not (routine and (frame.is_action or is_step)) else self.by_default(routine, frame)
        is_quiet = routine is not None and frame.is_action and not is_step and self.words.is_quiet(routine)
        self.open(Line(head, frame.start, is_quiet=is_quiet, deed=(routine, None if is_step else actor)))
        return _Setting(True, actor, bool(said), outer.speakers)

    def is_step(self, frame: Frame) -> bool:
        return frame.parent is self.root and not frame.is_chosen

    def heading_sentence(self, frame: Frame) -> Sentence | None:
        step = self.words.sentence(frame.owner, "step") if self.is_step(frame) else None
        return step or self.opening(frame)

    def opening(self, frame: Frame) -> Sentence | None:
        """An event is told of only when its own script runs."""
        return None if frame.is_intercepted else self.words.sentence(frame.owner, "told")

    def by_default(self, routine: Routine, frame: Frame) -> str:
        actor, names = self.teller.actor(routine, frame.arguments), Names(self.world)
        who = f"{names.name(actor)}: " if actor else ""
        if frame.is_action:
            return who + self.teller.order(routine, frame.arguments, self.state)
        return who + self.teller.by_default(routine, frame.arguments, names)

    # Events

    def roll(self, at: int, within: Frame, setting: _Setting) -> None:
        event = self.events[at]
        if event.probe.kind == "roll" and isinstance(event.probe.subject, typed.Roll):
            return  # dice that are kept as a figure are told by their total, which follows
        assert event.probe.span
        roll = Roll(self.teller, within, event.probe.span, self.state)
        dice, total = dice_of(event)
        whose, clause = roll.whose(), Clause(at, dice=dice, is_roll=True)
        follows_another = self.line is not None and any(each.whose for each in self.line.clauses)
        if whose and (follows_another or whose is not roller(setting.actor)):
            clause.whose, clause.are_several = self.teller.name(whose), self.teller.are_several(whose)
        clause.is_quiet = event.probe.rule is not None and self.words.is_quiet(event.probe.rule)
        clause.purpose, clause.needs = roll.purpose(Names(self.world)), roll.needs(Names(self.world))
        if roll.frame and (outcome := roll.sentence("outcome")):
            if not _reads(outcome, outcome.result) or at == max(self.own_rolls(roll.frame), default=at):
                clause.text = self.say(outcome, roll.frame, rolled=total)
            if clause.text and outcome.rolled in free_locals(*(each.text for each in outcome.phrases.values())):
                clause.dice, clause.whose = "", "" if clause.whose.lower() in clause.text.lower() else clause.whose
        elif isinstance(pick := event.probe.subject, typed.Pick):
            options = [self.teller.value(each, pick.type) for each in event.values[0]]
            clause.text = options[total - 1]
            if not roll.is_first:  # or it would read as the first roll over again
                are_few = len(options) <= _MOST_OPTIONS
                clause.purpose = f"to pick {series(options, 'or') if are_few else f'one of {len(options)}'}"
        self.add(clause)

    def row(self, at: int, frame: Frame) -> None:
        (table, _, cell), (natural, key, *_) = self.events[at].probe.subject, self.events[at].values
        last = self.line.clauses[-1] if self.line and self.line.clauses else None
        roll = last if last and last.is_roll else None
        is_its_roll = roll is not None and roll.at > frame.start
        if roll and is_its_roll and roll.dice and roll.dice != str(key) and table.table.key.result.is_numeric:
            roll.purpose += f", which makes {key}" if key != natural or roll.dice.isdecimal() else ""
        if sentence_of(self.teller, frame.owner, "outcome") or self.words.is_quiet(table):
            return
        label = _row_in_words(cell)
        if roll and not roll.text:
            is_plain = len(cell.body) == 1 and isinstance(cell.body[0], typed.Return) and frame.inside[-1] == at
            is_plain &= is_its_roll
            gives = is_plain and frame not in self.unfinished
            roll.text = label or (self.teller.value(frame.result, table.result) if gives else "")
        elif label:
            self.add(Clause(at, label))

    def saying(self, at: int, frame: Frame) -> None:
        event = self.events[at]
        if frame.call.owner and frame.call.owner.rule is event.probe.rule:
            frame = frame.call
        is_always_said = frame.owner is not None and any(each.span == event.probe.span for each in frame.owner.body)
        if self.is_covered(event.probe.rule, self.speakers(frame, of_all=not is_always_said)):
            return
        last = self.line.clauses[-1] if self.line and self.line.clauses else None
        # The same said of one after another need not name their vehicle each time.
        self.names = self.names if last and self.events[last.at].probe is event.probe else Names(self.world)
        text = self.names.retold(event.values[0])
        if last and last.dice and not last.text and last.at > frame.start:
            last.text, last.is_roll = text, False
        elif text:
            self.add(Clause(at, text, fate=self.fate_in(event.values[0])))

    def fate_in(self, said: str) -> str:
        """Of `{o} is killed`, all that follows the name and its verb."""
        types, values = self.world.texts_made.get(said, ((), ()))
        is_of_one = len(types) == 2 and types[0].present.form == "kind" and types[1] == TEXT
        return values[1].removeprefix(" is ") if is_of_one and values[1].startswith(" is ") else ""

    def choice(self, at: int, setting: _Setting) -> None:
        (decision, taken), rule = self.events[at].values, self.events[at].probe.rule
        if decision.type is None or len(decision.options) == 1 or self.is_covered(rule, setting.speakers):
            return
        who = decision.player or self.world.at[decision.who]
        chooses = f"{self.teller.name(who)} choose{'' if self.teller.are_several(who) else 's'}"
        question = f"{self.teller.retold(decision.question)} " if decision.question else ""
        self.add(Clause(at, f"{question}{chooses} {self.teller.value(decision.options[taken], decision.type)}"))

    def mix(self, at: int) -> None:
        decision, weights = self.events[at].values
        offered = zip(decision.options, weights, strict=True)
        options = [self.teller.option(decision, each, self.state) if weight else "" for each, weight in offered]
        who = self.world.at.get(decision.who) or decision.player
        mixes = f"{self.teller.name(who)} mix{'' if self.teller.are_several(who) else 'es'}"
        self.add(Clause(at, f"in secret, {mixes} {mix_in_words(options, weights)}"))

    def change(self, at: int, frame: Frame, setting: _Setting) -> None:
        probe, (place, old, new, member) = self.events[at].probe, self.events[at].values
        is_cost = frame.routine is not None and any(each.span == probe.span for each in frame.routine.costs)
        if old == new or is_cost or self.words.is_bookkeeping(probe.subject):
            return
        is_said = frame.owner and any(
            self.events[each].probe.kind == "say" for each in frame.inside if type(each) is int
        )
        if not (is_said or self.is_covered(probe.rule, setting.speakers)):
            changed, earlier = (place, probe.subject, member), self.line.clauses if self.line else []
            old = next((each.was for each in earlier if each.changed == changed), old)
            text = self.teller.change(self.world.at[place], probe.subject, old, new, member) if old != new else ""
            self.add(Clause(at, text, changed=changed, was=old))

    def is_covered(self, rule: Rule | None, speakers: Sequence[Layer]) -> bool:
        return rule is not None and any(speaks_for(each, rule.set_by) for each in speakers)

    # Lines and turns

    def open(self, line: Line) -> None:
        self.close()
        self.line, self.before = line, list(self.state)

    def add(self, clause: Clause) -> None:
        if not (clause.text or clause.is_roll or clause.changed):
            return
        if self.line is None:
            self.open(Line("", clause.at))
        assert self.line
        self.line.clauses.append(clause)

    def close(self) -> None:
        line, self.line = self.line, None
        if line is None:
            return
        line.clauses = list(with_net_changes([each for each in line.clauses if each.at >= self.since]))
        line.end = max([self.reached, *(each.at + 1 for each in line.clauses)])
        is_news = line.head and line.start >= self.since and (self.every_action or not line.is_quiet)
        if is_news or any(self.every_action or not each.is_quiet for each in line.clauses):
            only_rolls = not self.every_action and line.head and all(each.is_roll for each in line.clauses)
            line.is_idle = bool(only_rolls) and self.standing(self.before) == self.standing(self.state)
            line.arrival = "" if line.clauses else self.arrival(line.deed[1])
            self.lines.append(line)

    def arrival(self, actor: Entity | None) -> str:
        """The place that the line has brought its actor, or its actor's vehicle, to."""
        for mover in filter(None, [actor and actor.vehicle, actor]):
            place = self.teller.position(mover, self.state)
            if place and place is not self.teller.position(mover, self.before):
                return self.teller.name(place)
        return ""

    def standing(self, state: State) -> list[str]:
        return list(forces(self.teller, state))

    def flush(self) -> None:
        self.close()
        for line in self.lines if self.every_action else condensed(self.lines):
            self.told.append(Passage("action" if line.head else "news", text_of(line), self.turn, line.end))
        self.lines = []

    def begin_turn(self, frame: Frame) -> None:
        self.flush()
        if self.turn == 0:
            self.tell_forces(frame.start)
        self.turn += 1
        if frame.start >= self.since:
            self.told.append(Passage("turn", f"Turn {self.turn}", self.turn, frame.start))

    def tell_forces(self, end: int) -> None:
        self.flush()
        if end > self.since or not self.since:
            self.told += (Passage("forces", each, self.turn, end) for each in self.standing(self.state))


def _row_in_words(cell: Cell) -> str:
    """Only its label's first sentence, if it calls events: they tell what really follows."""
    has_events = any(isinstance(each, typed.Call) and each.routine.sort == "event" for each in typed.walk(cell.body))
    label = re.split(r"(?<=[a-z]{3})\. (?=[A-Z])", cell.label)[0] if has_events else cell.label
    return re.sub(r"^[A-Z](?=[a-z ])", lambda first: first[0].lower(), label)


def _reads(sentence: Sentence, name: Local | None) -> bool:
    return name in free_locals(*((each.text, each.when) for each in sentence.phrases.values()))
