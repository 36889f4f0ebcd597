"""A game in progress: a Session, with a history that can be undone, saved and resumed.

The save is the record, and the slots are always worked out from it. A step writes back only the fields that it changed,
so whatever the rules in force have no place for stays in the record untouched.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache

from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.game.session import Session, new_seed
from cupola.game.setup import Game
from cupola.game.watches import notes_on_dice
from cupola.graph.budget import Progress
from cupola.play.choices import Choice
from cupola.play.endings import ending
from cupola.play.named_state import NamedState, advanced, as_set_up, from_names, laid_over, to_names
from cupola.play.news import misfit_notes, news_of
from cupola.play.orders import Orders
from cupola.play.questions import Question, Replay, Roll, Unanswered
from cupola.play.replies import Asked, Failed, Outcome, Played, Redone, Story, Undone
from cupola.play.saves import Answer, Change, Opened, Pending, Save, Step
from cupola.play.sides import Sides
from cupola.play.snapshots import digests_of, key_of, with_snapshot
from cupola.play.voice import Voice
from cupola.ruleset.layers import in_force
from cupola.runtime.dice import Dice, ListedDice, SeededDice
from cupola.runtime.failure import Failure
from cupola.runtime.secrets import as_known
from cupola.runtime.trace import Event
from cupola.runtime.world import State
from cupola.sampling.run import TOLD_OF_A_RUNAWAY

OWN_STEPS = "steps"

AtHand = Callable[[Outcome], Answer | None]  # answers a question there and then, so that the step need not stop


class Match:
    """`slots` is the state after the last whole step. While a question is open, `session` stands where that arose.

    `game` is the one in play. That is `latest`, except in a step that began before the files were edited.
    """

    def __init__(
        self,
        game: Game,
        opened: Opened | None,
        dice: int | Sequence[int],
        is_typed: bool = False,
        computer: Mapping[str, str] = {},
        max_states: int = limits.STATES,
        progress: Progress | None = None,
        restore: Callable[[str], Game] | None = None,
    ) -> None:
        """`dice` is a seed or a list of faces, `computer` is as in a Save, and `restore` loads one of its snapshots.
        Raises CupolaError if an edit by hand left the save unfit."""
        self.latest, self._key, self._restore = game, key_of(game), restore
        self.question: Question | None = None
        self._orders: Orders | None = None
        self.undone: list[Step | Pending] = []
        earlier, (own, rulesets) = opened.save if opened else Save(name=game.name), digests_of(game)
        self.save = replace(
            with_snapshot(earlier, game),
            name=game.name,
            computer=dict(computer),
            game_digest=own,
            ruleset_digests=rulesets,
        )
        self.is_typed = is_typed or bool(earlier.pending and earlier.pending.typed_dice)
        seed = _unseen(new_seed() if isinstance(dice, Sequence) else dice, earlier.dice_rolled)
        self.rolled: Dice = ListedDice(dice) if isinstance(dice, Sequence) else SeededDice(seed)
        self._sides_of = cache(lambda game: Sides(game, computer, seed, max_states, progress))
        self._use(game)
        self.opened = opened
        self.fault: Diagnostic | None = None  # in the files as they are now, if a snapshot has to stand in for them
        self.news = list(news_of(opened, game, self.misfits)) if opened else []

    def game_of(self, step: Pending) -> Game:
        """As it was when the step began. Raises CupolaError if the save's copy of that is damaged."""
        is_latest = step.snapshot in ("", self._key)
        return self._restore(step.snapshot) if self._restore and not is_latest else self.latest

    def catch_up(self) -> None:
        """Once a step under earlier files is over, and has been told."""
        if self.game is not self.latest and not self.question:
            self._use(self.latest)

    def under_latest(self) -> State:
        """The state as far as play has got, as the latest files have it."""
        return from_names(self.latest, self.reached)[0]

    @property
    def reached(self) -> NamedState:
        """The state as far as play has got."""
        return laid_over(to_names(self.game.world, self.session.slots, self.slots), self.save.state)

    @property
    def orders(self) -> Orders:
        """Of the decision that is open."""
        assert isinstance(self.question, Choice)
        if not (self._orders and self._orders.choice is self.question):
            self._orders = Orders(self.question, self.voice, self.session.slots)
        return self._orders

    @property
    def turn(self) -> int:
        """Of the step in progress. 0 if that has no turns."""
        calls = (each.probe for each in self.session.attempt if each.probe.kind == "call") if self.question else ()
        return sum(self.voice.words.is_turn(each.subject) for each in calls)

    def _use(self, game: Game) -> None:
        self.game, self.under = game, in_force(game.program.rulebook.layers)
        self.session, self.sides, self.voice = Session(game), self._sides_of(game), Voice(game)
        self._adopt(replace(self.save, state=laid_over(self.save.state, as_set_up(game))))

    def start(self, typed: str, script: str, at_hand: AtHand | None = None) -> Outcome:
        """`typed` is what the history calls it. With no script, it is the game's own steps."""
        return self._forgetting(self.play(Pending(typed, script), at_hand))

    def answer(self, answer: Answer | None, at_hand: AtHand | None = None) -> Outcome:
        """None has the roll that is asked for made for the player."""
        step = self.save.pending
        assert step
        step = step.unsealed()
        return self._forgetting(self.play(replace(step, answers=[*step.answers, self.counted(answer)]), at_hand))

    def counted(self, answer: Answer | None) -> Answer:
        """As for `answer`, which plays it too."""
        if isinstance(question := self.question, Roll):
            answer = answer or Answer(question.key, self.rolled.roll(question.count, question.sides, question.purpose))
            self.save = replace(self.save, dice_rolled=self.save.dice_rolled + question.count)
        assert answer
        return answer

    def play(self, step: Pending, at_hand: AtHand | None = None) -> Outcome:
        """From its start, as far as its answers, the dice and the computer take it."""
        if (game := self.game_of(step)) is not self.game:
            self._use(game)
        session, step = (
            self.session,
            replace(step.unsealed(), typed_dice=self.is_typed, snapshot=step.snapshot or self._key),
        )
        session.slots, session.attempt = self.slots, []
        notes = [] if step.script else self._set_aside()
        nevers, number, question = self._nevers(), len(self.save.history) + 1, None

        def ask(replay: Replay, question: Question) -> Answer | None:
            if not at_hand:
                return None
            asked = self._waiting(
                Story(number, step.typed, _revealed(session), notes, [], self.slots), step, replay, question
            )
            answer = at_hand(self._forgetting(asked))
            replay.rolled = deepcopy(self.rolled)  # so that a step that fails gives back what it has rolled since
            return answer

        session.dice = session.decider = replay = Replay(step, session, deepcopy(self.rolled), self.sides, ask)
        self.sides.begin(step.script, self.slots)
        try:
            session.play(step.script) if step.script else session.play_steps(has_expects=not notes)
        except Unanswered as stop:
            if (question := stop.question) is None:
                return self._gone_back(step, replay.answers, replay.secret_from)
        except CupolaError as error:
            told = _revealed(session)[: TOLD_OF_A_RUNAWAY if error.diagnostics[0].code == "limit" else None]
            story = Story(number, step.typed, told, notes, [], self.slots)
            if replace(step, answers=replay.answers).has_own_choices:  # one fault must not cost a whole fight
                last = max(at for at, each in enumerate(replay.answers) if each.asked)
                given = max(step.answers, replay.answers[: last + 1], key=len)
                then = self._gone_back(replace(step, answers=given), replay.answers, replay.secret_from)
                return Failed(error, story, then) if isinstance(then, Asked) else then
            self.give_up()
            return Failed(error, story if error.dice or error.diagnostics[0].code != "refused" else None)
        story = Story(number, step.typed, _revealed(session), notes, replay.unused[::-1], self.slots)
        if question:
            return self._waiting(story, step, replay, question)
        self.rolled, self.question = replay.rolled, None
        played = self._record(replace(step, answers=replay.answers), replay.dice_rolled)
        notes = [f"This is one of the game's `never`s: {each}" for each in self._nevers() if each not in nevers]
        try:
            ended = (
                ending(session, self.voice, self.save.computer)
                if self.game.scenario.players and not step.script
                else None
            )
        except Failure as failure:
            ended = None
            notes.append(f"There is no result, since {failure.diagnostics[0].summary}.")
        if self.game is not self.latest:
            notes.append("That step is over. From here on, play is under the rules as they are now.")
        return Played(story, played, session.assumptions, notes, ended)

    def _waiting(self, story: Story, step: Pending, replay: Replay, question: Question) -> Asked:
        step, rolled = replace(step, answers=list(replay.answers)), self.save.dice_rolled + replay.dice_rolled
        pending, session = step.sealed_from(replay.secret_from), self.session
        self.save, replay.dice_rolled = replace(self.save, pending=pending, dice_rolled=rolled), 0
        self.rolled, self.question, session.slots = replay.rolled, question, session.reached
        if isinstance(question, Choice) and question.is_secret:  # so every command works on what this side knows
            session.slots = as_known(self.game.world, session.reached, question.decision.player)
        return Asked(story, question)

    def _set_aside(self) -> list[str]:
        """An `expect` was written for the game's own dice, players and set-up, so it is judged only where they hold."""
        scenario = self.game.scenario
        if (notes := notes_on_dice(self.game)) or not scenario.has_expects:
            return notes
        if scenario.players and has_decisions(self.game):
            return ["The `expect`s were written for the game's own players, so they are set aside."]
        return [] if self.slots == self.game.state else ["Play has begun, so the `expect`s are set aside."]

    def _gone_back(self, step: Pending, answers: list[Answer], secret_from: int | None) -> Outcome:
        """To the last of these answers that a person gave, which is asked for again. If that is a secret one, the
        computer decides afresh too, since what it did in that block may have been seen."""
        kept = max((at for at, each in enumerate(answers) if each.asked), default=len(answers))
        reply = self.play(replace(step, answers=answers[:kept]))
        if isinstance(reply, Asked) and (now := self.save.pending):
            secret = now.unsealed().answers[len(now.answers) :]
            if len(own := [each for each in secret if each.asked]) < len(secret):
                reply = self.play(replace(step, answers=[*now.answers, *own]))
        if reply.story:
            hidden = step.answers[max(kept, secret_from) :] if secret_from is not None else []
            reply.story.taken_back += step.answers[kept : len(step.answers) - len(hidden)]
            reply.story.taken_back += (Answer(each.to, choice="a secret decision") for each in hidden if each.asked)
        return reply

    def give_up(self) -> None:
        """Drops the step in progress, if there is one. `redo` takes it up again."""
        self.question, self.session.slots = None, self.slots
        if step := self.save.pending:
            self.save = replace(self.save, pending=None)
            if step.unsealed().answers:
                self.undone.append(step)

    def undo_answer(self) -> Outcome | None:
        """None if there is no answer to take back."""
        step = self.save.pending
        assert step
        whole = step.unsealed()
        if not any(each.asked for each in whole.answers):
            return None
        self.undone.append(step)
        return self._gone_back(whole, whole.answers, len(step.answers))

    def undo(self) -> Undone | Outcome:
        """A step in which a person decided anything is taken back only as far as their last answer."""
        *earlier, step = self.save.history
        is_earlier = step.course and self.game_of(step.course) is not self.latest
        old, known = {key: change.old for key, change in step.changes.items()}, self.misfits
        state = advanced(self.save.state, old, self.game)
        self._adopt(replace(self.save, state=state, history=earlier, pending=step.course))
        if step.course and (reply := self.undo_answer()):
            if is_earlier and reply.story:
                reply.story.notes.append("The rules have changed, but this step keeps those that it began with.")
            return reply
        self.undone.append(step)
        return Undone(len(earlier) + 1, step, list(misfit_notes([each for each in self.misfits if each not in known])))

    @property
    def private_side(self) -> str:
        """The player who is to decide in secret, if another person is playing at the same screen."""
        people = [each for each in self.game.scenario.players if each.name not in self.save.computer]
        is_secret = isinstance(self.question, Choice) and self.question.is_secret and self.question.decision.player
        return self.question.side if isinstance(self.question, Choice) and is_secret and people[1:] else ""

    @property
    def can_take_up(self) -> bool:
        """Whether `redo` would go back into a step."""
        return bool(self.undone) and isinstance(self.undone[-1], Pending)

    def redo(self) -> Redone | Outcome | None:
        """None if there is nothing to put back."""
        if not self.undone or (self.question and not self.can_take_up):
            return None
        if isinstance(step := self.undone.pop(), Pending):
            self.is_typed |= step.typed_dice
            return self.play(step)
        self._append(step, 0)
        return Redone(len(self.save.history), step)

    def recover(self) -> None:
        """After an interruption, which may have come while a rule was half compiled."""
        self.session, self.voice, self.question = Session(self.game), Voice(self.game), None
        self.sides.forget()
        self._adopt(self.save)

    def _forgetting(self, reply: Outcome) -> Outcome:
        """Once play has gone another way, answers that were taken back no longer belong."""
        if isinstance(reply, Asked):
            self.undone = [each for each in self.undone if isinstance(each, Step)]
        return reply

    def _nevers(self) -> list[str]:
        try:
            return self.session.nevers()
        except Failure as failure:
            return [f"(it cannot be judged: {failure.diagnostics[0].summary})"]

    def _record(self, course: Pending, rolled: int) -> Step | None:
        session, world = self.session, self.game.world
        before = to_names(world, self.slots, session.slots)
        saved = laid_over(self.save.state, before)
        faces, choices = session.faces, session.choices
        session.faces, session.choices, session.trace = [], [], []
        strays = {each.key: each.items for each in self.misfits if each.items}
        changes = {}
        for name, fields in to_names(world, session.slots, self.slots).items():
            for field, value in fields.items():
                if value != before[name][field]:
                    key = f"{name}.{field}"
                    new = value + strays.get(key, []) if isinstance(value, list) else value
                    if isinstance(value, dict):
                        new = value | {member: saved[name][field][member] for member in strays.get(key, [])}
                    changes[key] = Change(saved[name][field], new)
        if not (changes or faces or choices or any(map(_is_step, session.attempt))):
            self.give_up()
            return None
        step = Step(typed=course.typed, under=self.under, dice=faces, choices=choices, changes=changes)
        self._append(step := replace(step, course=course) if course.has_own_choices else step, rolled)
        self.undone.clear()
        return step

    def _append(self, step: Step, rolled: int) -> None:
        save = self.save
        state = advanced(save.state, {key: change.new for key, change in step.changes.items()}, self.game)
        history, rolled = [*save.history, step], save.dice_rolled + rolled
        self._adopt(replace(save, state=state, history=history, dice_rolled=rolled, pending=None))

    def _adopt(self, save: Save) -> None:
        self.slots, self.misfits = from_names(self.game, save.state)
        self.session.slots, unused = self.slots, [each.key for each in self.misfits]
        self.save = save if unused == save.unused else replace(save, unused=unused)


def _revealed(session: Session) -> list[Event]:
    return session.attempt if session.secret_since is None else session.attempt[: session.secret_since]


def _unseen(seed: int, dice_rolled: int) -> int | str:
    """The seed as `run` takes it; in a resumed game, one for dice that it has not seen yet."""
    return f"{seed} after {dice_rolled}" if dice_rolled else seed


def has_decisions(game: Game) -> bool:
    return game.program.effects.of(game.scenario.steps).decides


def _is_step(event: Event) -> bool:
    return event.probe.kind == "call" and event.probe.subject.sort != "value"
