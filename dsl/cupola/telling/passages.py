"""A play as a report: a line for each thing that was done, by turns, and how the forces stand after each."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import Entity, Field, Hook, Player, Routine, Rule
from cupola.check.words import Sentence
from cupola.diagnostics.headroom import with_headroom
from cupola.ir.shapes import free_locals
from cupola.ruleset.layers import Layer
from cupola.runtime.dice import kept, number_on
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.telling.forces import forces
from cupola.telling.lines import Clause, Line, folded, text_of, with_net_changes
from cupola.telling.mixes import mix_in_words
from cupola.telling.names import Names
from cupola.telling.replay import Frame, advance, frames_of
from cupola.telling.rolls import Roll, sentence_for
from cupola.telling.teller import Teller, speaks_for

Kind = Literal["turn", "action", "news", "forces"]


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


def has_turns(teller: Teller, events: Sequence[Event]) -> bool:
    return any(each.probe.kind == "call" and teller.words.is_turn(each.probe.subject) for each in events)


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
            actor = self.teller.actor(routine, frame.arguments) if routine and frame.is_action else None
            setting = _Setting(True, actor, speakers=setting.speakers)
        told = self.words.sentence(frame.owner, "told")
        said = self.say(told, frame) if told and not (frame.is_action and setting.is_action_told) else ""
        if has_own_line:
            head = said or ("" if told else self.by_default(frame))
            self.open(Line(head, frame.start, is_quiet=routine is not None and self.words.is_quiet(routine)))
        elif said and not (routine and self.words.is_quiet(routine)):
            self.add(Clause(frame.start, said))
        is_action_told = setting.is_action_told or (frame.is_action and bool(told))
        speakers = (*setting.speakers, *self.speakers(frame))
        self.inside(frame, replace(setting, is_action_told=is_action_told, speakers=speakers))
        self.go_to(frame.end)
        outcome = None if frame in self.unfinished else sentence_for(self.teller, frame, "outcome")
        if outcome and not self.own_rolls(frame) and (said := self.say(outcome, frame)):
            self.add(Clause(frame.end - 1, said))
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
        found = []
        for each in frame.inside:
            if isinstance(each, Frame):
                found += self.own_rolls(each) if isinstance(each.owner, Hook) and each.owner.word == "instead" else []
            elif self.events[each].probe.kind in ("roll", "pick", "figure"):
                found.append(each)
        return found

    def speakers(self, frame: Frame) -> list[Layer]:
        """The rulesets whose words stand for what this call itself says, and for all that it changes."""
        owner = frame.owner
        sentences = [self.words.sentence(owner, "told"), sentence_for(self.teller, frame, "outcome")]
        is_quiet = isinstance(owner, Routine) and self.words.is_quiet(owner)
        quiet = [owner.rule.set_by] if owner and owner.rule and (is_quiet or self.words.is_quiet(owner.rule)) else []
        return [*(each.author for each in sentences if each), *quiet]

    def say(self, sentence: Sentence, frame: Frame, **rolled: Any) -> str:
        return self.teller.say(sentence, frame.arguments, self.state, Names(self.world), frame.result, **rolled)

    def by_default(self, frame: Frame) -> str:
        """An action is always told, and an event only if it is a step."""
        routine, names = frame.routine, Names(self.world)
        if not (routine and (frame.is_action or frame.parent is self.root)):
            return ""
        actor = self.teller.actor(routine, frame.arguments)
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
        dice, total = self.dice_of(event)
        whose, clause = roll.whose(), Clause(at, dice=dice, is_roll=True)
        if whose and self.team_of(whose) is not (setting.actor and self.team_of(setting.actor)):
            clause.whose = self.teller.name(whose)
        clause.purpose, clause.needs = roll.purpose(Names(self.world)), roll.needs(Names(self.world))
        if roll.frame and (outcome := roll.sentence("outcome")):
            read = free_locals(*((each.text, each.when) for each in outcome.phrases.values()))
            if outcome.result not in read or at == max(self.own_rolls(roll.frame), default=at):
                clause.text = self.say(outcome, roll.frame, rolled=total)
            if clause.text and outcome.rolled in free_locals(*(each.text for each in outcome.phrases.values())):
                clause.dice, clause.whose = "", "" if clause.whose.lower() in clause.text.lower() else clause.whose
        elif isinstance(pick := event.probe.subject, typed.Pick):
            clause.text = self.teller.value(event.values[0][total - 1], pick.type)
        self.add(clause)

    def dice_of(self, event: Event) -> tuple[str, int]:
        if event.probe.kind != "roll":
            return str(event.values[1]), event.values[1]
        _, _, style, dice = event.values
        counted = kept([number_on(die, style) for die in dice], style)
        return "-".join(map(str, counted)) or "0" if event.probe.subject.pooled else str(sum(counted)), sum(counted)

    def team_of(self, who: Entity | Player) -> Entity | Player:
        return (who.vehicle or who) if isinstance(who, Entity) else who

    def row(self, at: int, frame: Frame) -> None:
        (table, _, cell), (natural, key, *_) = self.events[at].probe.subject, self.events[at].values
        last = self.line.clauses[-1] if self.line and self.line.clauses else None
        roll = last if last and last.is_roll and last.at > frame.start else None
        if roll and roll.dice and roll.dice != str(key) and table.table.key.result.is_numeric:
            roll.purpose += f", which makes {key}" if key != natural or roll.dice.isdecimal() else ""
        if sentence_for(self.teller, frame, "outcome") or self.words.is_quiet(table):
            return
        label = re.sub(r"^[A-Z](?=[a-z ])", lambda first: first[0].lower(), cell.label)
        if roll and not roll.text:
            is_plain = len(cell.body) == 1 and isinstance(cell.body[0], typed.Return) and frame.inside[-1] == at
            gives = is_plain and frame not in self.unfinished
            roll.text = label or (self.teller.value(frame.result, table.result) if gives else "")
        elif label:
            self.add(Clause(at, label))

    def saying(self, at: int, frame: Frame) -> None:
        event = self.events[at]
        if self.is_covered(event.probe.rule, self.speakers(frame)):
            return
        text = self.teller.retold(event.values[0])
        last = self.line.clauses[-1] if self.line and self.line.clauses else None
        if last and last.dice and not last.text and last.at > frame.start:
            last.text, last.is_roll = text, False
        elif text:
            self.add(Clause(at, text))

    def choice(self, at: int, setting: _Setting) -> None:
        (decision, taken), rule = self.events[at].values, self.events[at].probe.rule
        if decision.type is None or len(decision.options) == 1 or self.is_covered(rule, setting.speakers):
            return
        who = self.teller.name(decision.player or self.world.at[decision.who])
        question = f"{self.teller.retold(decision.question)} " if decision.question else ""
        self.add(Clause(at, f"{question}{who} chooses {self.teller.value(decision.options[taken], decision.type)}"))

    def mix(self, at: int) -> None:
        decision, weights = self.events[at].values

        def in_words(option: Any) -> str:
            if decision.type:
                return self.teller.value(option, decision.type)
            return self.teller.order(option.action, option.arguments, self.state) if option else "pass"

        options = [in_words(each) if weight else "" for each, weight in zip(decision.options, weights, strict=True)]
        who = self.teller.name(self.world.at.get(decision.who) or decision.player)
        self.add(Clause(at, f"in secret, {who} mixes {mix_in_words(options, weights)}"))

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
            text = self.changed(self.world.at[place], probe.subject, old, new, member) if old != new else ""
            self.add(Clause(at, text, changed=changed, was=old))

    def changed(self, entity: Entity, field: Field, old: Any, new: Any, member: int | None) -> str:
        names, label, type = Names(self.world), self.words.label(field), field.type
        if type.key and member is not None:
            label, type = (
                f"{label} ({names.value(member, replace(type, form='enum', name=type.key, key=''))})",
                type.item,
            )
        who = "" if entity.kind.name == "game" else names.name(entity)
        if type.form == "bool" and who:
            return f"{who} is {'now' if new else 'no longer'} {label}"
        what = f"{who}'s {label}" if who else label
        if type.is_collection and Counter(new) < Counter(old):
            return f"{what}: less {names.value(tuple((Counter(old) - Counter(new)).elements()), type)}"
        if type.is_numeric:
            return f"{what}: {'up' if new > old else 'down'} from {old} to {new}"
        return f"{what}: now {names.value(new, type)}"

    def is_covered(self, rule: Rule | None, speakers: Sequence[Layer]) -> bool:
        return rule is not None and any(speaks_for(each, rule.set_by) for each in speakers)

    # Lines and turns

    def open(self, line: Line) -> None:
        self.close()
        self.line, self.before = line, list(self.state)

    def add(self, clause: Clause) -> None:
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
        if line.clauses or is_news:
            only_rolls = not self.every_action and line.head and all(each.is_roll for each in line.clauses)
            line.is_idle = bool(only_rolls) and self.standing(self.before) == self.standing(self.state)
            self.lines.append(line)

    def standing(self, state: State) -> list[str]:
        return list(forces(self.teller, state))

    def flush(self) -> None:
        self.close()
        for line in folded(self.lines):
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
