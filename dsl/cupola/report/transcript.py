"""One sitting at the table: each reply told in turn, and all of them as JSON at the end."""

import re
import shlex
import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from cupola.check.model import Assumption
from cupola.check.words import capitalized
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.headroom import with_headroom
from cupola.diagnostics.wording import plural, series
from cupola.game.session import TYPED
from cupola.play.choices import Choice
from cupola.play.frames import from_last_answer
from cupola.play.match import OWN_STEPS
from cupola.play.questions import Roll
from cupola.play.referee import Referee
from cupola.play.replies import Asked, Failed, Misheard, Played, Reply, Shown, Story
from cupola.play.saves import Answer
from cupola.play.voice import Voice
from cupola.report.choices import ESTIMATED, ending_json, ending_lines, option_lines, question_json
from cupola.report.colour import style, unstyle
from cupola.report.commentary import Commentary
from cupola.report.messages import as_text, failure_json
from cupola.report.replies import TYPED_DICE, Json, worded
from cupola.report.story import Happening, happenings, story_lines, trace_json
from cupola.report.text import safe
from cupola.report.text_map import map_lines
from cupola.runtime.trace import Event
from cupola.runtime.world import World
from cupola.sheet.picture import Picture, Surveyor
from cupola.telling.passages import Passage

_HOW_TO_CHOOSE = "Type a number, or some of an option's words. Or try `advise`, `state`, `explain`, `undo` or `help`."
_HOW_TO_SEE = "`map` draws the board again, and `map NAME` the part around a place or a vehicle."
_LEANS = "This game leans on assumed figures. `assumed` lists them."
_SLIPS = "wrong-choices", "wrong-arguments", "nothing-found", "unknown-name", "ambiguous-name"
_ONE_CALL = re.compile(r"(?!pick\b)\w+\([^()]*\)")


@with_headroom
class Transcript:
    def __init__(
        self,
        referee: Referee,
        say: Callable[[Iterable[str], bool], None],
        width: Callable[[], int],
        in_full: bool = False,
        hand_over: Callable[[str], None] = lambda side: None,
    ) -> None:
        """`say` is given lines that hold colour codes, and whether they tell of an error. A story `in_full` has every
        call and change, and the rule behind each. `hand_over` is told who alone may see what follows, or ""."""
        self.hand_over, self._private_side = hand_over, ""
        self.referee, self.say, self.width, self.in_full = referee, say, width, in_full
        self.news: list[Passage] = []  # what has just happened, unless it is told in full
        self._head = ""  # the first sentence of a passage that a roll has cut short
        self._commentary: Commentary | None = None
        self._explanation: Callable[[], list[str]] = list
        self.notes = [*referee.notes, TYPED_DICE] if referee.match.is_typed else referee.notes
        self.replies: list[Json] = []
        self.diagnostics: list[Diagnostic] = []
        self._surveyor = Surveyor(referee.game)
        self._drawn: object = None  # what the last map showed
        self._said: set[str] = set()
        self._opener = ""  # the line that began the step in progress
        self._story: Story | None = None  # of that step, as far as it has been told
        self._events_told, self._recent = 0, list[Event]()  # the end of those, which is all that the next lines need

    def begin(self) -> None:
        title = style(safe(f"{self.referee.game.name}, under {self.referee.match.under}"), bold=True)
        self.say([title, *map(safe, self.notes)], False)

    def tell(self, reply: Reply, line: str = "") -> Json:
        """In `replies`, a step and the answers to its questions are one."""
        match, is_step = self.referee.match, isinstance(reply, Played | Failed) or reply == Shown("cancelled", True)
        has_news = isinstance(reply, Asked) and len(reply.story.events) != self._events_told
        if has_news or match.private_side != self._private_side:
            self._show_only_to("")
        told = self._told(reply)
        own = reply.story.typed if isinstance(reply, Played | Failed) and reply.story else ""  # nobody typed it
        if isinstance(reply, Asked):
            self._opener = self._opener or line or reply.story.typed
        elif told and (typed := (self._opener if is_step and not match.question else "") or line or own):
            self.replies.append({"typed": typed, **told})
        elif line and self.referee.is_over:
            self.replies.append({"typed": line})
        if not match.question:
            self._opener, self._story = "", None
        if failure := self.referee.file.failure:
            self.referee.file.failure = None
            self._report(failure)
        return told

    def end(self) -> None:
        file, match = self.referee.file, self.referee.match
        self._show_only_to("")
        if isinstance(match.question, Choice):
            self.say([safe(f"The game has stopped at a decision of {match.orders.side}.")], False)
        if file.holds(match.save):
            command = f"cupola play {shlex.quote(file.name)}{' --typed-dice' if match.is_typed else ''}"
            self.say([safe(f"To carry on: {command}")], False)

    def summary(self) -> Json:
        referee, match = self.referee, self.referee.match
        board, played = referee.board(is_settled=True), [reply for reply in self.replies if "trace" in reply]
        is_ended = any(step.typed == OWN_STEPS for step in match.save.history)
        return {
            "seed": referee.seed,
            "notes": self.notes,
            "watch": board.watch,
            "state": board.state,
            "dice": [face for reply in played for face in reply["dice"]],
            "choices": [each for reply in played for each in reply["choices"]],
            "result": next((reply["result"] for reply in reversed(played) if "result" in reply), None)
            if is_ended
            else None,
            "trace": [event for reply in played for event in reply["trace"]],
            "history": [step.typed for step in match.save.history],
            "question": question_json(match) if match.question else None,
            "so_far": self._step_so_far() if match.question else None,
            "save": referee.file.name if referee.file.holds(match.save) else None,
            "replies": self.replies,
            **failure_json(self.diagnostics),
        }

    def _told(self, reply: Reply) -> Json:
        match = self.referee.match
        match reply:
            case Shown("explain"):
                lines = self._explanation() or ["Nothing has happened yet."]
                self.say(lines, False)
                return {"explain": list(map(unstyle, lines))}
            case Asked(story, question):
                self._catch_up(story)
                notes = self._news([])
                self.say(map(safe, notes), False)
                if isinstance(question, Choice):
                    self._show_only_to(match.private_side)
                    self.say(self._map_if_changed(), False)
                    self.say(
                        chain([""], option_lines(match.orders, (), self.width()), self._once([_HOW_TO_CHOOSE])), False
                    )
                elif items := list(map(match.voice.script, question.purpose.choices)):
                    self.say([safe(f"Pick: {', '.join(f'{n} {each}' for n, each in enumerate(items, 1))}")], False)
                return {"question": question_json(match), "notes": notes}
            case Misheard(question):
                count, faces = question.count, question.purpose.faces(question.sides)
                wanted = "one number" if count == 1 else f"each of the {count} dice, with spaces between, as a number"
                wanted = f"its name, or {wanted}" if question.purpose.choices else wanted
                ways = "Enter alone rolls for you; `undo` takes back a roll; `cancel` gives up."
                self.say([f"Type {wanted} from {faces[0]} to {faces[-1]}. {ways}"], True)
                return {}
            case Played(story, step, assumed, remarks, ending):
                self._catch_up(story)
                told = happenings(story.events, self.referee.game.world)
                notes = [*self._news(assumed), *remarks]
                is_told = self.news or self.in_full or ending
                remark = ["That changes nothing."] if not (step or told) else [] if is_told else ["Done."]
                self.say(remark, False)
                self.say(self._map_if_changed(), False)
                self.say(ending_lines(ending) if ending else (), False)
                self.say(map(safe, notes), False)
                dice, choices = (step.dice, step.choices) if step else ([], [])
                played = {"dice": dice, "choices": choices, "trace": list(trace_json(told)), "notes": notes}
                return {**played, "result": ending_json(ending)} if ending else played
            case Failed(error, so_far, then):
                if so_far:
                    self._catch_up(so_far)
                self._report(error)
                if error.dice and not then:
                    self.say([f"These dice lead to it: {','.join(map(str, error.dice))}. Nothing has changed."], True)
                failure = failure_json(error.diagnostics, error.dice, error.choices)
                return {**failure, **self._told(then), "so_far": self._step_so_far()} if then else failure
        said, facts = worded(reply, match, self.width())
        self.say(said, False)
        is_opening = reply is None and not (self._drawn or self.referee.is_over)
        if is_opening or {"undone", "redone", "cancelled"} & facts.keys():
            self.say(self._map_if_changed(), False)
        if facts.get("cancelled") and self._opener and self.referee.match.can_take_up:
            self.say(["`redo` takes that step up again."], False)
        elif facts.get("cancelled") and self.referee.match.save.computer and not self.referee.match.save.history:
            self.say(["`steps` starts the game."], False)
        return facts

    def _show_only_to(self, side: str) -> None:
        if side != self._private_side:
            self._private_side, self._drawn = side, None if side else self._drawn
            self.hand_over(side and self.referee.match.orders.side)

    def _catch_up(self, story: Story) -> None:
        """Tell as much of a step as has not been told."""
        match, events = self.referee.match, story.events
        is_waiting, world = bool(match.question), match.game.world
        since, earlier = (self._events_told, self._recent) if self._story else (0, [])
        has_gone_back = len(events) < since
        recent = list(events) if has_gone_back else [*earlier, *events[since:]]

        def in_full() -> list[str]:
            skipped = len(self._lines(story, earlier, world, True)) if since else 0
            return [] if has_gone_back else self._lines(story, recent, world, is_waiting)[skipped:]

        self._explanation, self.news = in_full, []
        if not self.in_full:
            if has_gone_back or not (self._story and self._commentary):
                self._commentary = Commentary(match.voice.teller, story.start)
            news = self._commentary.news(events, not is_waiting)
            self.news = self._without_its_head([] if has_gone_back else news)
        self.say(map(safe, () if self._story else story.notes), False)
        self.say(in_full() if self.in_full else _passage_lines(self.news, self.width()), False)
        self.say(map(safe, taken_back(story.taken_back, match.voice)), False)
        self._story, self._events_told, self._recent = story, len(events), from_last_answer(recent)

    def _without_its_head(self, news: list[Passage]) -> list[Passage]:
        """After a typed roll, who is doing what still stands just above."""
        head, is_rolling = self._head, isinstance(self.referee.match.question, Roll)
        if news or not is_rolling:
            self._head = (
                "".join(f"{news[-1].text} ".partition(". ")[:2]) if is_rolling and news[-1].kind == "action" else ""
            )
        return [replace(news[0], text=news[0].text.removeprefix(head)), *news[1:]] if news else []

    def _lines(self, story: Story, events: list[Event], world: World, is_waiting: bool) -> list[str]:
        told = happenings(events, world)
        lines = list(story_lines(self.abridged(story, told), story.number))
        # A bare hook would say that nothing happens instead, when the roll may be what does.
        return lines[:-1] if is_waiting and ends_in_a_bare_hook(told) else lines

    def abridged(self, story: Story, told: list[Happening]) -> list[Happening]:
        is_one_call = not told or _ONE_CALL.fullmatch(story.typed)
        return told if is_one_call else [Happening("call", story.typed, inside=list(self._for_the_table(told)))]

    def _for_the_table(self, told: list[Happening], is_sequence: bool = False) -> Iterator[Happening]:
        """The events that lead to decisions are the turn sequence: they are headings, and their lookups go untold.
        So do the options that were not taken."""
        program = self.referee.game.program
        for each in told:
            routine = program.rulebook.routines.get(each.facts["name"]) if each.kind == "call" else None
            if routine and routine.sort == "event" and program.effects.of_routine(routine).decides:
                yield replace(each, inside=[])
                yield from self._for_the_table(each.inside, True)
            elif each.kind == "choice":
                yield replace(each, text="".join(each.text.partition(f" chooses {each.facts['choice']}")[:2]))
            elif not (is_sequence and each.is_value):
                yield each

    def _step_so_far(self) -> Json:
        told = happenings(self._story.events, self.referee.game.world) if self._story else []
        return {"trace": list(trace_json(told)), "state": self.referee.match.session.state()}

    def picture(self) -> Picture | None:
        """The board as it stands."""
        if self._surveyor.game is not self.referee.game:
            self._surveyor = Surveyor(self.referee.game)
        return self._surveyor.picture(self.referee.match.session.slots)

    def _map_if_changed(self) -> Iterator[str]:
        """A change to a vehicle's other fields is in the story, and is not worth a whole map."""
        if picture := self.picture():
            outline = (
                picture.cells,
                [(each.id, each.at, each.heading, each.is_crossed_out) for each in picture.counters],
            )
            if outline != self._drawn:
                self._drawn = outline
                yield from ["", *map_lines(picture, self.width(), self._in_focus(picture))]
                yield from self._once([_HOW_TO_SEE])

    def _in_focus(self, picture: Picture) -> str:
        """The place of whoever is to decide, which matters if the board is too large to show whole."""
        question = self.referee.match.question
        who = question.world.at.get(question.decision.who) if isinstance(question, Choice) else None
        return picture.place_of(who) if who else ""

    def _news(self, assumed: list[Assumption]) -> list[str]:
        """What play has leaned on, or left out, and that has not been told yet."""
        match = self.referee.match
        notes = [*match.session.notes, ESTIMATED] if match.sides.has_estimated else match.session.notes
        return self._once([*notes, _LEANS] if assumed else notes)

    def _once(self, texts: list[str]) -> list[str]:
        fresh = [each for each in texts if each not in self._said]
        self._said.update(fresh)
        return fresh

    def _report(self, error: CupolaError) -> None:
        self.diagnostics += error.diagnostics
        self.say((_for_a_player(each, self.referee.match.voice) for each in error.diagnostics), True)


def _passage_lines(told: list[Passage], width: int) -> Iterator[str]:
    for each in told:
        if each.kind == "turn":
            yield from ("", style(each.text, bold=True))
        else:
            lines = textwrap.wrap(safe(each.text), width - 1, initial_indent="  ", subsequent_indent="    ")
            yield from (style(line, fg="cyan" if each.kind == "forces" else None) for line in lines)


def taken_back(answers: list[Answer], voice: Voice) -> Iterator[str]:
    """What the computer did and what was rolled for the player are only counted."""
    for each in answers:
        if each.asked:
            roll = f"{' '.join(map(str, each.dice))}, on {voice.note(each.to)}"
            yield f"Taken back: {voice.script(each.choice) if each.choice else roll}"
    rolls = sum(not each.asked and each.choice is None for each in answers)
    decisions = sum(not each.asked for each in answers) - rolls
    others = [rolls and plural(rolls, "roll"), decisions and f"{plural(decisions, 'decision')} of the computer's"]
    if rolls or decisions:
        yield f"Taken back: {series(each for each in others if each)}"


def ends_in_a_bare_hook(told: list[Happening]) -> bool:
    return bool(told) and (ends_in_a_bare_hook(told[-1].inside) if told[-1].inside else told[-1].kind == "hook")


def _for_a_player(diagnostic: Diagnostic, voice: Voice) -> str:
    """A refusal is part of the game, and is told without the script behind it."""
    is_typed = diagnostic.position[0] == TYPED
    if is_typed and diagnostic.code == "refused":
        told = voice.refusal(diagnostic)
        return style("\n".join(map(safe, [told.summary, *(f"  {reason}" for _, reason in told.related)])), fg="red")
    if diagnostic.span is None and diagnostic.code in _SLIPS:
        return style(safe(capitalized(diagnostic.message)), fg="red")
    text = as_text(diagnostic).rstrip("\n")
    return text.removeprefix(f"{diagnostic.span.place}: ") if is_typed and diagnostic.span else text
