"""A player at a terminal. With JSON on standard output, the conversation goes to standard error."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession, output
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cupola.cli.output import echo
from cupola.cli.play_command.pipe import Pipe
from cupola.play.completion import completions
from cupola.play.referee import Referee
from cupola.report.text import safe
from cupola.report.transcript import Transcript


class Terminal(Pipe, Completer):
    is_live = True

    def __init__(self, is_json: bool) -> None:
        super().__init__(is_json)
        self.screen = screen = output.create_output(always_prefer_tty=True)
        self.commands: PromptSession[str] = PromptSession(output=screen, complete_while_typing=False)
        self.answers: PromptSession[str] = PromptSession(output=screen, complete_while_typing=False)

    def width(self) -> int:
        return shutil.get_terminal_size().columns

    def welcome(self, referee: Referee, transcript: Transcript) -> None:
        self.referee, self.commands.completer, self.answers.completer = referee, self, self
        for step in referee.match.save.history:
            self.commands.history.store_string(safe(step.typed))
        if not referee.match.save.pending:  # or its story is about to be told
            self.tell([" "])
            transcript.tell(referee.board())
            hint = "Type `actions` for what can be done, or `help`. Tab completes names."
            self.tell([" "] if referee.leads_in else ["", hint])

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word, found = completions(self.referee, document.text_before_cursor)
        return (Completion(each, -len(word), display_meta=safe(hint)) for each, hint in found.items())

    def tell(self, lines: Iterable[str], is_error: bool = False) -> None:
        echo(lines, err=is_error or self.is_json)

    def ask(self, prompt: str, is_command: bool = False) -> str:
        if not self.pasted:
            self.pasted = (self.commands if is_command else self.answers).prompt(safe(prompt)).splitlines() or [""]
        return self.pasted.pop(0).strip()

    def hand_over(self, side: str) -> None:
        """A side has the terminal's second screen to itself, which leaves nothing behind to scroll back to."""
        if self.is_private:
            self.screen.erase_screen()
            self.screen.quit_alternate_screen()
            self.screen.flush()
            self.answers = PromptSession(output=self.screen, complete_while_typing=False, completer=self)  # no history
        if side:
            with suppress(EOFError, KeyboardInterrupt):
                self.answers.prompt(safe(f"{side} to choose in secret. Press Enter when nobody else is looking. "))
            self.screen.enter_alternate_screen()
            self.screen.erase_screen()
            self.screen.cursor_goto(0, 0)
            self.screen.flush()
        super().hand_over(side)

    def confirm(self, question: str) -> bool:
        while (answer := self.ask(f"{question} [Y/n] ").lower()) not in ("", "y", "yes", "n", "no"):
            self.tell(["Type y or n."])
        return not answer.startswith("n")
