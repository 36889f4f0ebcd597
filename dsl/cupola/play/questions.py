"""What a step asks of the player. Unless the answer is at hand, it stops, and is played again once it has one."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cupola.game.session import Session
from cupola.play.choices import Choice
from cupola.play.saves import Answer, Pending
from cupola.play.sides import Sides
from cupola.ruleset.loose_names import gist
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Dice, Purpose
from cupola.runtime.world import State
from cupola.syntax.dice_words import face_in

A_LOT = "a tactic's lot"
_LONGEST_WEIGHTS = 10**12


class Roll(Struct):
    """A roll to be made at the table."""

    count: int
    sides: int
    purpose: Purpose

    @property
    def name(self) -> str:
        """Such as `2d6 for firing`."""
        what = A_LOT if self.purpose.is_lot else self.purpose.rule and self.purpose.rule.name
        return self.purpose.dice(self.count, self.sides) + (f" for {what}" if what else "")

    @property
    def key(self) -> str:
        """Saved with the answer, so that after the rules change it is never taken as the answer to something else."""
        return f"{self.name}: {', '.join(self.purpose.choices)}" if self.purpose.choices else self.name

    def accepts(self, answer: Answer) -> bool:
        return (
            answer.to == self.key
            and len(answer.dice) == self.count
            and all(face in self.purpose.faces(self.sides) for face in answer.dice)
        )

    def answer_in(self, line: str) -> Answer | None:
        is_fate = self.purpose.first < 0  # then `+` is a face, and not what stands between two
        words, choices = re.findall(r"[^\s,]+" if is_fate else r"[^\s,+]+", line), self.purpose.choices
        faces = [face for word in words if (face := face_in(word)) is not None]
        if len(faces) == len(words):
            answer = Answer(self.key, faces)
            return answer if self.accepts(answer) else None
        named = {each for each in choices if gist(line) in (gist(each), gist(each.rpartition(".")[2]))}
        name = named.pop() if len(named) == 1 and gist(line) else line
        return Answer(self.key, [choices.index(name) + 1]) if name in choices else None


Question = Roll | Choice
Ask = Callable[["Replay", Question], Answer | None]


class Unanswered(Exception):
    """With no question, the answers no longer fit the rules, at a place where nobody is asked."""

    def __init__(self, question: Question | None) -> None:
        self.question = question


class Replay:
    """One try at a step: the answers so far while they fit, and then a question, `rolled`, or the computer."""

    def __init__(self, step: Pending, session: Session, rolled: Dice, sides: Sides, ask: Ask) -> None:
        """`ask` gives a person's answer there and then, or None."""
        self.ask = ask
        self.unused = step.answers[::-1]
        self.answers: list[Answer] = []
        self.session, self.rolled, self.sides = session, rolled, sides
        self.is_asking = step.typed_dice
        self.dice_rolled = 0
        self._firsts: dict[int, int] = {}  # the first answer in each `secretly` block, by its first event

    @property
    def secret_from(self) -> int | None:
        """How many answers came before the `secretly` block that play is in."""
        since = self.session.secret_since
        return None if since is None else self._firsts.setdefault(since, len(self.answers))

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        if sides == 1 or count == 0:
            return [1] * count if self.is_asking or self.unused else self.rolled.roll(count, sides, purpose)
        question, is_secret = Roll(count, sides, purpose), self.secret_from is not None
        if self.is_asking and not is_secret:  # nobody may see a lot that is drawn in secret
            self._ask(question)
        if self.unused and question.accepts(self.unused[-1]):
            self._take_next()
        elif (self.is_asking or self.unused) and not is_secret:
            raise Unanswered(question if self.is_asking else None)
        else:
            self.answers.append(Answer(question.key, self.rolled.roll(count, sides, purpose), asked=False))
            self.dice_rolled += count
        return self.answers[-1].dice

    def decide(self, decision: Decision, state: State, /) -> int:
        is_secret, is_asking = self.secret_from is not None, not self.sides.is_computers(decision)
        question = Choice(decision, self.session.game.world, is_secret)
        if is_asking:
            self._ask(question)
        if self.unused and (at := question.place_of(self.unused[-1])) is not None:
            self._take_next()
            mix = self.answers[-1].mix
            self.session.tell_mix(mix if len(mix) == len(decision.options) and min(mix) >= 0 < sum(mix) else ())
        elif is_asking or (self.unused and not is_secret):  # a secret decision of the computer's may have been undone
            raise Unanswered(question if is_asking else None)
        else:
            at = self.sides.decide(self.session, decision, state)
            self.answers.append(replace(question.answer(at, is_asked=False), mix=_short(self.session.mix)))
        return at

    def _ask(self, question: Question) -> None:
        if not self.unused and (answer := self.ask(self, question)):
            self.unused.append(answer)

    def _take_next(self) -> None:
        self.answers.append(self.unused.pop())
        if self.answers[-1].asked:  # what waits for a person is no runaway, however long it goes on
            self.session.refuel()


def _short(weights: Sequence[float]) -> list[int | float]:
    """An exact mix can have thousands of digits."""
    total = sum(weights)
    return list(weights) if total < _LONGEST_WEIGHTS else [round(each / total, 6) for each in weights]
