"""Takes a game to where a saved step stands, for a solver to carry on from. Under other rules or figures than the
step began with, that is allowed only if all that has happened in it comes out the same."""

from collections.abc import Iterator
from typing import Any, NoReturn

from msgspec import Struct

from cupola.check import typed
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.game.session import Session
from cupola.game.setup import Game, History
from cupola.play.choices import Choice
from cupola.play.frames import open_frames
from cupola.play.named_state import figures, shown, to_names
from cupola.play.questions import A_LOT, Question, Roll, Unanswered
from cupola.play.saves import Pending
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import Purpose
from cupola.runtime.trace import Event
from cupola.runtime.world import State, World

_QUESTIONS = ("roll", "pick", "choice")


class Past(Struct, frozen=True):
    """What has come of a step's answers, in names."""

    step: Pending
    question: str  # that it is waiting at
    start: dict[str, Any]  # by keys such as `tank.hull`
    now: dict[str, Any]
    frames: list[dict[str, list[str]]]  # what each call that is under way has read, and may still hold


def past_of(game: Game, step: Pending) -> Past:
    """`game` starts where the step did. Raises CupolaError if the answers do not fit."""
    return _Retrace(game, step, step.script).past


def history_in(game: Game, past: Past) -> History:
    """`game` has the step as its own steps. Raises CupolaError if its past would be another."""
    retrace = _Retrace(game, past.step, "")
    for difference in _differences(past, retrace):
        _refuse(past.step, difference)
    return retrace.history


class _Retrace:
    """The first open question is given any answer, since only the event that follows tells which calls it is in."""

    def __init__(self, game: Game, step: Pending, script: str) -> None:
        self.game, self.step, self.unused = game, step, step.answers[::-1]
        self.session = session = Session(game, self, choices=self)
        self.question: Question | None = None
        self.misfit = ""
        try:
            session.play(script) if script else session.play_steps(has_expects=False)
        except Unanswered:
            pass
        except CupolaError as error:
            if not self.question:
                _refuse(step, f"it would have failed by now: {error.diagnostics[0].summary}")
        if not self.question:
            _refuse(step, "it would be over by now")
        if self.unused:
            _refuse(step, self.misfit or f"it would have asked for {_asked(self.question)}, not `{self.unused[-1].to}`")
        told = session.attempt[: self.told]
        self.frames: list[list[Event]] = open_frames(
            [*told, *[it for it in session.attempt[self.told :] if it.probe.kind in _QUESTIONS][:1]]
        )
        start, now = (dict(figures(to_names(game.world, each))) for each in (game.state, self.state))
        self.past: Past = Past(
            step, _asked(self.question), start, now, [_read_in(each, game.world) for each in self.frames]
        )

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        question = Roll(count, sides, purpose)
        if purpose.is_lot:  # the decision that follows is what stands, and a person who made it drew no lot
            return self.unused.pop().dice if self.unused and question.accepts(self.unused[-1]) else [1]
        if sides > 1 and count:
            if not self.question and self.unused and question.accepts(self.unused[-1]):
                return self.unused.pop().dice
            self._stop_at(question)
        return [purpose.first] * count

    def decide(self, decision: Decision, state: State, /) -> int:
        question = Choice(decision, self.game.world)
        if self.unused and self.unused[-1].to.endswith(A_LOT):  # its side is not played by that tactic here
            self.unused.pop()
        if not self.question and self.unused and (at := question.place_of(self.unused[-1])) is not None:
            self.unused.pop()
            return at
        if not self.question and self.unused and self.unused[-1].to == question.key:
            self.misfit = f"{question.side} could not have chosen {self.unused[-1].choice}"
        self._stop_at(question)
        return 0

    def _stop_at(self, question: Question) -> None:
        if self.question:
            raise Unanswered(question)
        session, self.question = self.session, question
        self.state, self.told = list(session.reached), len(session.attempt)
        self.history = History(tuple(session.rolled), tuple(at for _, at in session.taken))


def _asked(question: Question) -> str:
    return f"a roll of {question.key}" if isinstance(question, Roll) else f"a decision of {question.key}"


def _read_in(frame: list[Event], world: World) -> dict[str, list[str]]:
    read: dict[str, list[str]] = {"": []}  # under "", what it is a call of, and the scripts that ask its questions
    for event in frame:
        subject, values, span = event.probe.subject, event.values, event.probe.span
        match event.probe.kind:
            case "call":
                arguments = (
                    world.show(*each) for each in zip(values, (it.type for it in subject.parameters), strict=True)
                )
                read[""].append(f"{subject.name}({', '.join(arguments)})")
            case "constant":
                read.setdefault(subject.name, []).append(world.show(values[0], subject.value.type))
            case "return":
                read.setdefault(subject.name, []).append(world.show(values[0], subject.result))
            case "roll" | "pick" if span and not span.place.source.name.startswith("<"):
                read[""].append(f"{span.start} {span.within.text}")
    return read


def _differences(past: Past, retrace: _Retrace) -> Iterator[str]:
    other = retrace.past
    shared = [key for key in past.now if key in other.now and key in past.start and key in other.start]
    for key in shared:
        was, would_be = ((each.start[key], each.now[key]) for each in (past, other))
        if was != would_be and (was[0] != was[1] or would_be[0] != would_be[1]):
            yield f"`{key}` has {_course(*was)} in it, and would have {_course(*would_be)}"
    if other.question != past.question:
        yield f"it would now be waiting for {other.question}, not {past.question}"
    if [each[""] for each in past.frames] != [each[""] for each in other.frames]:
        yield "a rule that is half way through would be another"
    for was_read, read in zip(past.frames, other.frames, strict=False):
        yield from (f"it has already used `{name}`" for name in read if read[name] != was_read.get(name, read[name]))
    held = set(_fields_held(retrace))
    for key in (key for key in shared if past.start[key] != other.start[key]):
        if key.rpartition(".")[2].partition("[")[0] in held:
            yield f"it has already used `{key}`"


def _course(start: Any, now: Any) -> str:
    return f"stayed at {shown(start)}" if start == now else f"gone from {shown(start)} to {shown(now)}"


def _fields_held(retrace: _Retrace) -> Iterator[str]:
    """Those that a call under way may have put in a `let`, or be looping over. No event tells of a field's read."""
    bodies = [frame[0].probe.subject.body for frame in retrace.frames[1:]]
    for node in typed.walk(retrace.game.scenario.steps, *bodies):
        match node:
            case typed.Assign(target=typed.LocalRead(), value=held) | typed.For(items=held) | typed.Repeat(times=held):
                yield from (each.field.name for each in typed.walk(held) if isinstance(each, typed.FieldRead))


def _refuse(step: Pending, reason: str) -> NoReturn:
    summary = f"this save is in the middle of `{step.typed}`, and what is asked would change its past: {reason}"
    fix = "finish the step in `play` first; or give `--steps`, or `export` a game, to start from the state as it stands"
    raise CupolaError([Diagnostic("bad-save", None, summary, fix, ("What has been rolled and decided stands.",))])
