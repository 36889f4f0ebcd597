"""Answers one line of play: a command, a call, a statement, a value to show, or an answer to a question."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

from cupola.check.grid import square_named
from cupola.check.model import Entity, Routine, Rulebook
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.codes import Code
from cupola.diagnostics.headroom import with_headroom
from cupola.diagnostics.wording import nearest, series
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.play.calls import as_a_place, as_script, first_word
from cupola.play.choices import Choice
from cupola.play.export import exported, left_out, write_export
from cupola.play.forecast import forecast
from cupola.play.match import OWN_STEPS, AtHand, Match, has_decisions
from cupola.play.menu import Menu, Offer
from cupola.play.questions import Roll
from cupola.play.replies import Board, Failed, History, Judged, Map, Misheard, Offers, Options, Played, Reply, Shown
from cupola.play.save_file import SaveFile
from cupola.play.saves import Answer, Pending
from cupola.results.left_aside import notes_on_moves
from cupola.runtime.dice import ListedDice
from cupola.runtime.failure import Failure
from cupola.syntax.scanner import RESERVED

T = TypeVar("T")

COMMANDS = {
    "state": ("[NAME]", "each vehicle and who is in it; with a name, its every field"),
    "map": ("[NAME]", "draw the board; with a name, the part around that place or vehicle"),
    "actions": ("[NAME]", "what can be done now; with who acts or an action, the arguments"),
    "advise": ("", "rank the options of a decision by what they are worth"),
    "explain": ("", "what has just happened in full, with the rule behind each step"),
    "events": ("", "what can be made to happen, such as the end of a turn"),
    "why": ("ACTION", "why an action is refused"),
    "odds": ("ACTION [watch VALUE]", "the chances of an action, without taking it"),
    "rule": ("[ID]", "a rule's text, or a list of the rules"),
    "assumed": ("", "the figures in these rules that no source gives"),
    "steps": ("", "play the game file's own steps"),
    "undo": ("", "take back the last step, or your last decision or typed roll in one"),
    "redo": ("", "put back what was undone, with the same dice"),
    "cancel": ("", "give up a step in progress"),
    "history": ("", "the steps so far"),
    "dice": ("typed|rolled", "type in each roll, or have them rolled for you"),
    "save": ("[FILE]", "save now; with a file, save there from now on"),
    "export": ("[FILE]", "write the present state as a game; with no file, show it"),
    "help": ("", "this list"),
    "quit": ("", "stop playing"),
}
_SYNONYMS = {
    "?": "help", "exit": "quit", "q": "quit", "rules": "rule", "show": "state", "look": "state", "log": "history",
    "options": "actions", "advice": "advise", "board": "map",
}  # fmt: skip
_GIVE_WAY = ("explain", "assumed")  # to any name of the game's own
_NEVER_ANSWERS = ("cancel", "undo", "quit")


@with_headroom
class Referee:
    """Call `begin`, then `answer` for each line. What a reply tells has been saved, or `file.failure` says why not."""

    def __init__(self, match: Match, file: SaveFile, seed: int | None) -> None:
        self.match, self.file, self.seed = match, file, seed
        self._at_hand: AtHand | None = None
        self._menu: Menu | None = None
        self.notes: list[str] = []  # to be read before play begins
        self.earlier_game: tuple[str, str] | None = None  # a save that the player may have meant, and what it holds
        self.leads_in = False  # whether `begin` starts the game's own steps
        self.hands_over = False  # whether the computer has other sides than in the save
        self.is_over = False

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def rulebook(self) -> Rulebook:
        return self.game.program.rulebook

    @property
    def commands(self) -> dict[str, tuple[str, str]]:
        return {name: each for name, each in COMMANDS.items() if name != "map" or self.game.world.board}

    @property
    def entities(self) -> dict[str, Entity]:
        return self.match.voice.entities

    def moves_left_aside(self) -> list[str]:
        step = self.match.save.pending
        return list(map(self.match.voice.note, notes_on_moves(self.match.game_of(step) if step else self.game)))

    def begin(self) -> Reply:
        """Takes up a step that was in progress, or starts a fight with the computer. A save that was opened is
        written only if play goes on from where it stood, as when the computer is given the side that was to decide."""
        return self._take_up(may_write=self.leads_in or self.hands_over)

    def _take_up(self, may_write: bool) -> Reply:
        match, file = self.match, self.file
        file.keep(match.save)
        was_saved, step = not file.is_behind(match.save), match.save.pending
        leads_in, self.leads_in = self.leads_in, False
        reply = match.play(step) if step else match.start(OWN_STEPS, "") if leads_in else None
        if may_write and _has_gone_on(reply, step, match.save.pending):
            file.keep(match.save)
        elif was_saved:
            file.written = match.save
        return reply

    def catch_up(self) -> None:
        """As for a Match. The next line does this anyway."""
        was_saved = self.file.written is self.match.save
        self.match.catch_up()
        if was_saved:
            self.file.written = self.match.save

    def answer(self, line: str, converse: Callable[[Reply], str | None] | None = None) -> Reply:
        """An empty line has a roll that is asked for made, and lists the options of a decision.

        With `converse`, a step is not played again for each answer. It is given each question that follows, and gives
        the next line. As soon as that is None or answers nothing, the line is left unplayed, and the reply is None.
        """
        self.catch_up()
        before, is_told = self.match.save, False

        def at_hand(asked: Reply) -> Answer | None:
            nonlocal is_told
            assert converse
            self.file.keep(self.match.save)
            following = converse(asked)
            is_answer, answer = (False, None) if following is None else self._as_answer(following.strip())
            is_told = not is_answer
            return self.match.counted(answer) if is_answer else None

        self._at_hand = at_hand if converse else None
        try:
            reply = self._answer_loosely(line.strip())
        except CupolaError as error:
            reply = Failed(error)
        if self.match.save is not before:
            self.file.keep(self.match.save)
        return None if is_told else reply

    def interrupt(self) -> Reply:
        """Ctrl-C at the prompt gives up a step, but never a fight."""
        step, question = self.match.save.pending, self.match.question
        if step and isinstance(question, Roll) and not step.has_own_choices:
            return self.answer("cancel")
        return Shown("note", "To stop playing, type `quit`.")

    def recover(self) -> Reply:
        """After `answer` was interrupted. It may have got far enough to count."""
        self.match.recover()
        self._menu = None
        return self._take_up(may_write=True)

    def end(self) -> Reply:
        """A last try at saving. Fails if listed dice are left over."""
        self.file.keep(self.match.save)
        try:
            if isinstance(self.match.rolled, ListedDice):
                self.match.rolled.require_all_used(None)
        except CupolaError as error:
            return Failed(error)
        return None

    def board(self, only: Entity | None = None, is_settled: bool = False) -> Board:
        """With `is_settled`, without any step in progress. A watch may have no value before play ends."""
        session = self.match.session
        if is_settled and self.match.question:
            session = Session(self.game)
            session.slots = self.match.slots
        state = session.state(only)
        if only:
            return Board(session.slots, only, state, {}, [])
        watches, notes = {}, []
        for watch in session.game.scenario.watches:
            try:
                watches[watch.name] = session.watched(watch)
            except Failure as failure:
                notes.append(f"The watch `{watch.name}` has no value yet: {failure.diagnostics[0].summary}.")
        return Board(session.slots, None, state, watches, notes)

    def offers(self, actor: Entity | None = None, action: Routine | None = None) -> list[Offer]:
        if not self._menu or self._menu.game is not self.game:
            self._menu = Menu(self.game)
        return self._menu.offers(self.match.session.slots, actor, action)

    # Telling what a line is

    def _as_answer(self, line: str) -> tuple[bool, Answer | None]:
        """Whether it answers the open question, and how. None has the roll made for the player."""
        question, word = self.match.question, first_word(line)[0]
        if isinstance(question, Roll) and word.lower() not in _NEVER_ANSWERS:
            answer = question.answer_in(line)
            return bool(answer or not line), answer
        if isinstance(question, Choice) and line and line.lower() not in _NEVER_ANSWERS:
            at, rest = question.named_by(line), first_word(line)[1]
            meant = (
                [at] if at is not None else self._meant(line, question) if rest or not self._command(word, "") else []
            )
            if len(meant) == 1:
                return True, question.answer(meant[0])
        return False, None

    def _meant(self, line: str, choice: Choice) -> list[int]:
        """The options that a part of a call fits, or else some of an option's words."""
        word = first_word(line)[0].lower()
        is_a_command = _SYNONYMS.get(word, word) in COMMANDS and word not in self.rulebook.routines
        return choice.meant_by(line) or ([] if is_a_command else self.match.orders.meant_by(line))

    def _answer_loosely(self, line: str) -> Reply:
        """A line that makes no sense as it stands may have its names in ordinary words."""
        try:
            return self._answer(line)
        except CupolaError as error:
            as_typed = error
        if as_typed.diagnostics[0].code == "ambiguous-name" or (respelt := self._respelt(line)) == line:
            raise as_typed
        try:
            return self._answer(respelt)
        except CupolaError:
            if respelt.split()[0] == line.split()[0] and line.islower():
                raise as_typed from None
            raise

    def _respelt(self, line: str) -> str:
        (word, rest), spelling = first_word(line), self.match.voice.spelling
        match self._command(word, rest):
            case None:
                return spelling.order(line)
            case "rule":
                return f"{word} {spelling.rules.find(rest) or spelling.routines.meant(rest)}".strip()
            case "odds" if " watch " in rest:
                return f"{word} {' watch '.join(map(spelling.order, rest.split(' watch ', 1)))}"
            case "state" | "map" | "actions" | "why" | "odds":
                return f"{word} {spelling.order(rest)}".strip()
        return line

    def _answer(self, line: str) -> Reply:
        question, (word, rest) = self.match.question, first_word(line)
        is_answer, answer = self._as_answer(line)
        if is_answer:
            return self.match.answer(answer, self._at_hand)
        if isinstance(question, Choice) and (not line or (rest and self._meant(line, question))):
            return Options(question, self._meant(line, question) if line else [])
        if not line or line.startswith("#"):
            return None
        if command := self._command(word, rest):
            if rest and not COMMANDS[command][0]:
                _slip("wrong-arguments", f"`{command}` takes nothing after it", "type it alone")
            handler: Callable[[str], Reply] = getattr(self, f"_{command}")
            return handler(rest)
        if question:
            return self._choose(line, question) if isinstance(question, Choice) else Misheard(question)
        if line in self.entities:
            return self._state(line)
        script = self._as_script(line)
        try:
            self.match.session.check(script)
        except CupolaError as error:
            return self._no_statement(script, word, error)
        return self.match.start(script, script, self._at_hand)

    def _command(self, word: str, rest: str) -> str | None:
        """Where a game has an action called `save`, `save ann` is that action rather than the command."""
        is_the_games = word in self.entities or word in self.rulebook.routines
        command = word if is_the_games else _SYNONYMS.get(word.lower(), word.lower())
        if word in _GIVE_WAY and (is_the_games or word in self.rulebook.constants):
            return None
        if is_the_games and not self.match.question:
            if command == "cancel":
                return None
            if rest and command in COMMANDS and word in self.rulebook.routines:
                with suppress(CupolaError):
                    self.match.session.check(self._as_script(f"{word} {rest}"))
                    return None
        return command if command in self.commands else None

    def _as_script(self, line: str) -> str:
        """At a decision, an option may be given as it would be to take it."""
        if isinstance(choice := self.match.question, Choice) and not choice.decision.type:
            at = choice.named_by(line)
            if len(meant := self._meant(line, choice) if at is None else [at]) == 1:
                return choice.options[meant[0]]
        return as_script(line, self.match.session)

    def _choose(self, line: str, choice: Choice) -> Reply:
        """For a line that is neither an answer nor a command."""
        if meant := self._meant(line, choice):
            return Options(choice, meant)
        if line in self.entities:
            return self._state(line)
        script, session, voice = self._as_script(line), self.match.session, self.match.voice
        summary, fix = f"`{line}` is not one of the options", "Enter alone lists them, and `help` the commands"
        if re.fullmatch(r"[-+]?\d+\.?", line):
            if choice.is_numbered:
                summary, fix = f"there is no option {line}", f"they go from 1 to {len(choice.options):,}"
        elif script.partition("(")[0] in (each.name for each in self.rulebook.actions):
            with suppress(CupolaError):
                reasons, call = "; ".join(map(voice.reason, session.why_not(script))), voice.script(script)
                allowed = f"the rules allow {call}, but it is not one of the options of {self.match.orders.side} here"
                summary = f"{call} is refused: {reasons}" if reasons else allowed
        else:
            with suppress(CupolaError):
                return Shown("value", session.value(script))
            if slip := nearest(
                line, [*choice.options, *(each.partition("(")[0] for each in choice.options), *self.commands]
            ):
                fix = f"did you mean `{slip}`?"
        _slip("wrong-choices", summary, fix)

    def _no_statement(self, line: str, word: str, as_statement: CupolaError) -> Reply:
        """It may be a roll, a value to show, or a command mistyped."""
        if as_statement.diagnostics[0].code == "no-effect":
            if line.startswith(("roll ", "pool ", "pick(")):
                return self.match.start(line, f"let result = {line}")
            return Shown("value", self.match.session.value(line))
        known = [*self.commands, *self.rulebook.routines, *self.entities, *self.rulebook.constants]
        cast = self.game.world.cast
        if word and word not in (*known, *RESERVED, *cast.named, *cast.lists):
            known = [each for each in known if not (cast.grid and square_named(each))]
            meant = nearest(" ".join(line.split()), self.rulebook.routines, 0.9) or nearest(word, known)
            fix = f"did you mean `{meant}`?" if meant else "`help` lists the commands, and `actions` what can be done"
            _slip("unknown-name", f"there is no command, action or event called `{word}`", fix)
        raise as_statement

    # The commands, each given the rest of its line

    def _steps(self, rest: str) -> Reply:
        if not self.game.scenario.steps:
            _slip("nothing-found", "this game has no `steps:` of its own")
        if question := self.match.question:
            return Options(question) if isinstance(question, Choice) else Misheard(question)
        return self.match.start(OWN_STEPS, "", self._at_hand)

    def _undo(self, rest: str) -> Reply:
        if isinstance(self.match.question, Choice):
            summary, fix = "you have decided nothing yet in this step", "`cancel` gives it up"
            return self.match.undo_answer() or _slip("nothing-found", summary, fix)
        if self.match.question:
            return self.match.undo_answer() or self._cancel("")
        return self.match.undo() if self.match.save.history else _slip("nothing-found", "there is no step to undo")

    def _redo(self, rest: str) -> Reply:
        return self.match.redo() or _slip("nothing-found", "there is no undone step to put back")

    def _cancel(self, rest: str) -> Reply:
        if not self.match.question:
            _slip("nothing-found", "no step is in progress", "`undo` takes back the last one")
        self.match.give_up()
        return Shown("cancelled", True)

    def _state(self, name: str) -> Reply:
        return self.board(self._entity(name))

    def _map(self, name: str) -> Reply:
        return Map(self.match.session.slots, self._entity(name))

    def _entity(self, name: str) -> Entity | None:
        name = as_a_place(name, self.game.world)
        return _named(name, self.entities, "there is nothing in the game called") if name else None

    def _advise(self, rest: str) -> Reply:
        if not isinstance(choice := self.match.question, Choice):
            fix = "`steps` plays the game, and asks at each choice" if has_decisions(self.game) else ""
            _slip("nothing-found", "nobody has a decision to make now", "" if choice else fix)
        return self.match.sides.advise(self.match.session, choice)

    def _actions(self, name: str) -> Reply:
        if isinstance(choice := self.match.question, Choice):
            places = choice.matching(name) if name else []
            places = places or ([] if name in self.entities else self.match.orders.having(name))
            if places or not name:
                return Options(choice, places)
        known: dict[str, Entity | Routine] = {each.name: each for each in self.rulebook.actions} | self.entities
        chosen = _named(name, known, "there is no action, and nobody, called") if name else None
        slots, world = self.match.session.slots, self.game.world
        if not isinstance(chosen, Entity):
            return Offers(slots, self.offers(action=chosen), chosen)
        aboard = ("occupants", "weapons") if chosen.kind.name == "vehicle" else ()
        inside = (world.at[at] for field in aboard for at in world.read(slots, chosen, chosen.kind.fields[field]))
        return Offers(slots, [offer for actor in (chosen, *inside) for offer in self.offers(actor)], chosen)

    def _explain(self, rest: str) -> Reply:
        return Shown("explain", True)

    def _events(self, rest: str) -> Reply:
        return Shown("events", [each for each in self.rulebook.routines.values() if each.sort == "event" and each.span])

    def _why(self, call: str) -> Reply:
        call = self._as_script(_needed("why", call.removeprefix("not ").strip()))
        return Judged(call, self.match.session.why_not(call))

    def _odds(self, rest: str) -> Reply:
        call, _, watch = _needed("odds", rest).partition(" watch ")
        own = self.game.scenario.script
        if call == OWN_STEPS and (step := self.match.save.pending) and not step.script:
            _slip("misplaced", "the game's own steps are under way", "at a decision, `advise` says what lies ahead")
        script = own.text if own and call == OWN_STEPS else self._as_script(call.strip())
        return forecast(self.match.session, script, watch.strip(), self.match.sides.progress)

    def _rule(self, name: str) -> Reply:
        defining = {each.name: each.rule for each in self.rulebook.routines.values() if each.rule}
        rules = self.rulebook.rules | {name: rule for name, rule in defining.items() if rule.is_table}
        if not name:
            return Shown("rules", rules)
        return _named(name.strip("`"), defining | rules, "there is no rule called", "unknown-rule")

    def _assumed(self, rest: str) -> Reply:
        return Shown("assumed", self.rulebook.assumptions)

    def _history(self, rest: str) -> Reply:
        return History(self.match.save.history, self.match.save.pending if self.match.question else None)

    def _dice(self, mode: str) -> Reply:
        match = self.match
        if mode:
            match.is_typed = _named(mode.lower(), {"typed": True, "rolled": False}, "dice are `typed` or `rolled`, not")
        if mode and match.question and match.save.pending:
            return match.play(match.save.pending)
        return Shown("typed_dice", match.is_typed)

    def _save(self, name: str) -> Reply:
        self.file.save_as(name.strip("\"'"), self.match.save)
        return Shown("save", self.file.name)

    def _export(self, name: str) -> Reply:
        game, slots, file = self.match.latest, self.match.under_latest(), self.file
        notes = list(left_out(game))
        if self.match.question and (step := self.match.save.pending):
            notes.append(
                f"This is the middle of `{step.typed}`, and the rest of that is not carried over. A turn that has begun"
                " stays used up, so check any count of turns under `state:`, and what each has left to spend."
            )
        if name := name.strip("\"'"):
            return Shown("exported_to", write_export(name, game, slots, file.files, file.saver), " ".join(notes))
        return Shown("export", exported(game, slots, file.files), " ".join(notes))

    def _help(self, rest: str) -> Reply:
        commands = self.commands.items()
        return Shown("commands", {f"{name} {takes}".strip(): summary for name, (takes, summary) in commands})

    def _quit(self, rest: str) -> Reply:
        self.is_over = True
        return None


def _has_gone_on(reply: Reply, before: Pending | None, now: Pending | None) -> bool:
    was, is_now = (len(each.unsealed().answers) if each else 0 for each in (before, now))
    return isinstance(reply, Played) or is_now > was


def _needed(command: str, rest: str) -> str:
    return rest or _slip("wrong-arguments", f"`{command}` needs a call after it", "`actions` lists some")


def _named(name: str, known: dict[str, T], summary: str, code: Code = "unknown-name") -> T:
    if name not in known:
        namesakes = [each for each in known if each.endswith(f".{name}")] or [nearest(name, known) or ""]
        fix = f"did you mean {series((f'`{each}`' for each in namesakes), 'or')}?" if namesakes[0] else ""
        _slip(code, f"{summary} `{name}`", fix)
    return known[name]


def _slip(code: Code, summary: str, fix: str = "") -> NoReturn:
    raise CupolaError([Diagnostic(code, None, summary, fix)])
