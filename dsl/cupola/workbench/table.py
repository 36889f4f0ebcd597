"""A game at the table. The page keeps the save, so any worker can take the game up from it."""

from collections.abc import Iterable, Iterator, Sequence
from errno import EINVAL
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from cupola.check.words import capitalized
from cupola.play.aims import Aim, Aims, Go
from cupola.play.endings import Ending
from cupola.play.opening import Terms
from cupola.play.questions import Roll
from cupola.play.replies import Asked, Failed, Played, Reply, Story
from cupola.play.retelling import last_step_retold
from cupola.play.sides import Advised
from cupola.project.describing import sheet_of
from cupola.report.advice import advice_table
from cupola.report.colour import unstyle
from cupola.report.pages.rendering import render
from cupola.report.story import Line, happenings, laid_out
from cupola.report.text import safe
from cupola.report.transcript import Transcript, ends_in_a_bare_hook, taken_back
from cupola.telling.moments import moment
from cupola.telling.passages import Passage, passages
from cupola.telling.teller import Teller
from cupola.workbench import aims as on_the_board
from cupola.workbench.bench import Bench
from cupola.workbench.board import Board
from cupola.workbench.maps import map_of
from cupola.workbench.problems import Json, for_the_page, problem_json

_WIDTH = 60


class _Sitting:
    """What is written goes to the page, which keeps the files."""

    def __init__(self, bench: Bench, name: str, terms: Terms) -> None:
        self.store, self.rule_files = bench.store, bench.rule_files()
        self.written: dict[Path, bytes] = {}  # since the page was last told
        self.referee = bench.project.play(name, self, replace(terms, effort=bench.effort))
        self.saved = self.store.files.get(self.referee.file.path)
        self.transcript = Transcript(self.referee, self._hear, lambda: _WIDTH)
        self.board = Board(self.referee)
        self.lines: list[Line] = []  # the step in full
        self.story: tuple[Teller, Story] | None = None
        self.brief: list[Line] = []  # what has just happened, in words
        self.said: list[str] | None = None  # the answer to a command
        self.lines_seen, self.was_asking, self.was_rolling = 0, False, False
        self.ending: Ending | None = None
        self.events_seen = 0
        self.aimed: list[Aim] = []  # as the page last had them
        self._aims: Aims | None = None

    def _hear(self, lines: Iterable[str], is_error: bool) -> None:
        if self.said is not None and not self.said:  # what follows is a terminal's map, or a hint
            self.said += map(unstyle, lines)

    def write(self, path: Path, data: bytes, expected: Sequence[bytes]) -> None:
        if not path.is_relative_to(self.store.folder):
            raise OSError(EINVAL, "it is outside the project")
        held = self.store.files.get(path)
        if held is not None and path != self.referee.file.path and held not in expected:
            raise FileExistsError
        self.written[path] = data

    def written_at(self, path: Path) -> float:
        return 0

    def told(self, reply: Reply, notes: Sequence[str] = ()) -> Json:
        has_news = bool(notes)
        match, seen = self.referee.match, self.lines if self.was_asking else []
        self.said = None if reply is None or isinstance(reply, Asked | Played | Failed | Advised) else []
        failure, facts = self.referee.file.failure, self.transcript.tell(reply)
        problems = [
            *(map(match.voice.refusal, reply.error.diagnostics) if isinstance(reply, Failed) else ()),
            *(failure.diagnostics if failure else ()),
        ]
        step = reply.then if isinstance(reply, Failed) else reply
        if isinstance(step, Asked | Played):
            told = happenings(step.story.events, match.game.world)
            abridged = self.transcript.abridged(step.story, told)
            self.lines = list(laid_out(abridged, step.story.number))
            self.lines = self.lines[:-1] if match.question and ends_in_a_bare_hook(told) else self.lines
            goes_on = seen and len(seen) <= len(self.lines) and not step.story.taken_back
            self.lines_seen = len(seen) - (self.lines[len(seen) - 1] != seen[-1]) if goes_on else 0
            notes = [*notes, *step.story.notes]
            back = (Line("", 0, "news", safe(each), "") for each in taken_back(step.story.taken_back, match.voice))
            self.story = match.voice.teller, step.story
            earlier = self.brief if goes_on and self.was_rolling else []  # a shot is told whole, however many its rolls
            self.brief = [*earlier, *_as_lines(each for each in self.transcript.news if each.kind != "forces"), *back]
        elif {"undone", "redone", "cancelled"} & facts.keys():
            self.lines, self.story, self.brief = [], None, []
        self.ending = (
            step.ending if isinstance(step, Played) else self.ending if self.lines and not match.question else None
        )
        self.was_asking, self.was_rolling = bool(match.question), isinstance(match.question, Roll)
        self.referee.catch_up()
        if self.board.game is not match.game:
            self.board = Board(self.referee)
        picture = self.transcript.picture()
        written, self.written = self.written, {}
        self.saved = written.pop(self.referee.file.path, self.saved)
        return {
            "save": self.referee.file.name,
            "data": self.saved,
            "exports": {self.referee.file.files.shown(path): data for path, data in written.items()},
            **self.board.view(),
            "map": picture and map_of(picture),
            "trails": self._trails(step.story if isinstance(step, Asked | Played) and picture else None),
            "lines": self.lines,
            "lines_seen": self.lines_seen,
            "brief": self.brief,
            "ending": (ended := self.ending or self.board.ending()) and _ending(ended),
            "said": self.said or [],
            "advice": advice_table(reply, match.orders) if isinstance(reply, Advised) else None,
            "notes": for_the_page([*notes, *facts.get("notes", ())]),
            "has_news": has_news,
            "problems": list(map(problem_json, problems)),
        }

    def _trails(self, story: Story | None) -> Json:
        """Who has moved, and who has attacked whom, since the page was last told."""
        if not story:
            return {"moves": [], "attacks": []}
        match, since = self.referee.match, min(self.events_seen, len(story.events))
        found = moment(match.voice.teller, story.events, story.start, since, len(story.events))
        self.events_seen = len(story.events) if match.question else 0
        return {"moves": found.moves, "attacks": found.attacks}

    def answer(self, lines: str) -> Reply:
        """Several are one order from the board. All but the last only lead up to it."""
        *leading, last = lines.split("\n")
        for each in leading:
            if not isinstance(reply := self.referee.answer(each), Asked):
                return reply
        return self.referee.answer(last)

    @property
    def aims(self) -> Aims:
        if not self._aims or self._aims.game is not self.referee.game:
            self._aims = Aims(self.referee.match)
        return self._aims


def begin(bench: Bench, computer: list[str], typed_dice: bool, learns: bool = False) -> Json:
    """If the computer `learns`, it plays best whatever the scenario says."""
    plays = dict.fromkeys(computer if learns else (), "best")
    terms = Terms(extra=bench.house_rule().extra, computer=computer, plays=plays, typed_dice=typed_dice)
    sitting = _Sitting(bench, bench.game, terms)
    reply = sitting.referee.begin()
    sitting.referee.answer("save")
    bench.kept["sitting"] = sitting
    return sitting.told(reply, sitting.referee.moves_left_aside())


def play(bench: Bench, save: str, typed_dice: bool, line: str | None = None) -> Json:
    """With no line, only shows how things stand."""
    sitting, opening = _sitting(bench, save, typed_dice)
    del bench.kept["sitting"]  # work that is stopped halfway leaves it unfit
    sitting.referee.match.is_typed = typed_dice
    view = opening or sitting.told(None) if line is None else sitting.told(sitting.answer(line))
    bench.kept["sitting"] = sitting
    return view if line is None else view | {"typed_dice": sitting.referee.match.is_typed}  # a line may change it


def sheet(bench: Bench, save: str, typed_dice: bool, sort: Literal["whole", "quick", "differences"]) -> str:
    """Under the rules of the game in play, with its cards and board as they stand."""
    match = _sitting(bench, save, typed_dice)[0].referee.match
    made = sheet_of(match.game.program, match.game, sort == "differences", sort == "quick", match.session.slots)
    return render("quick.html" if sort == "quick" else "sheet.html", sheet=made)


def story(bench: Bench, save: str, typed_dice: bool) -> list[Line]:
    """All of the last step, in words."""
    sitting = _sitting(bench, save, typed_dice)[0]
    if not sitting.story:
        return []
    teller, step = sitting.story
    return list(_as_lines(passages(teller, step.events, step.start, True, is_over=not sitting.was_asking)))


def moves(bench: Bench, save: str, typed_dice: bool, actor: str | None) -> Json:
    return _sitting(bench, save, typed_dice)[0].board.moves(actor)


def aims(bench: Bench, save: str, typed_dice: bool, unit: str | None) -> Json:
    sitting = _sitting(bench, save, typed_dice)[0]
    picture = sitting.transcript.picture()
    unit, go = on_the_board.of_unit(sitting.aims, picture, unit) if picture else (None, Go([], []))
    sitting.aimed = go.aims
    return on_the_board.view(sitting.aims, unit, go)


def harm(bench: Bench, save: str, typed_dice: bool, ids: list[int]) -> list[tuple[int, str]]:
    """Of some of the last `aims`."""
    sitting = _sitting(bench, save, typed_dice)[0]
    shots = {at: each for at, each in enumerate(sitting.aimed) if at in ids}
    return on_the_board.harm(sitting.aims, shots, lambda done: bench.progress(done, len(ids), "shots"))


def judge(bench: Bench, save: str, typed_dice: bool, name: str, values: dict[str, str]) -> Json:
    sitting = _sitting(bench, save, typed_dice)[0]
    line, reasons = sitting.board.prospects.judged(sitting.referee.rulebook.routines[name], values)
    return {"line": line, "reasons": list(map(safe, reasons)), "words": safe(sitting.board.option_in_words(line))}


def _sitting(bench: Bench, save: str, typed_dice: bool) -> tuple[_Sitting, Json | None]:
    """The one in progress, unless the rules or the save have changed. If it is opened afresh, how it opens."""
    sitting: _Sitting | None = bench.kept.get("sitting")
    now = save, bench.store.files.get(bench.store.resolve(save)), bench.rule_files()
    if sitting and (sitting.referee.file.name, sitting.saved, sitting.rule_files) == now:
        return sitting, None
    sitting = _Sitting(bench, save, Terms(typed_dice=typed_dice))
    match = sitting.referee.match
    opening = sitting.told(sitting.referee.begin() or last_step_retold(match), match.news)
    bench.kept["sitting"] = sitting
    return sitting, opening


def _as_lines(told: Iterable[Passage]) -> Iterator[Line]:
    return (Line("", 0, "step" if each.kind == "turn" else each.kind, safe(each.text), "") for each in told)


def _ending(ending: Ending) -> Json:
    facts = {safe(capitalized(name)): safe(value) for name, value in ending.facts.items()}
    return {"verdict": safe(ending.verdict), "facts": facts}
