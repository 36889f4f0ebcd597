"""Where a player's lines come from, a terminal or a pipe, and where the answers go."""

import io
import shutil
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cupola.cli.output import echo
from cupola.report.text import safe

if TYPE_CHECKING:
    from prompt_toolkit.completion import Completer

_PIPED_WIDTH = 100


class Pipe:
    """Each line is echoed after its prompt, so that the output reads as a transcript."""

    is_live = False

    def __init__(self, is_json: bool) -> None:
        self.is_json = is_json
        if not self.is_live and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    @property
    def width(self) -> int:
        return _PIPED_WIDTH

    def tell(self, lines: Iterable[str], is_error: bool = False) -> None:
        if not self.is_json:
            echo(lines, err=is_error)

    def ask(self, prompt: str, is_command: bool = False) -> str:
        """Raises EOFError at the end of the input."""
        if not (line := sys.stdin.readline()):
            raise EOFError
        self.tell([safe(prompt + line.strip()).rstrip()])
        return line.strip()


class Terminal(Pipe):
    """With JSON on standard output, the conversation goes to standard error."""

    is_live = True

    def __init__(self, is_json: bool) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        super().__init__(is_json)
        output = create_output(always_prefer_tty=True)
        self.commands: PromptSession[str] = PromptSession(output=output, complete_while_typing=False)
        self.answers: PromptSession[str] = PromptSession(output=output)

    def offer(self, completer: "Completer", history: Iterable[str]) -> None:
        self.commands.completer = completer
        for line in history:
            self.commands.history.store_string(safe(line))

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns

    def tell(self, lines: Iterable[str], is_error: bool = False) -> None:
        echo(lines, err=is_error or self.is_json)

    def ask(self, prompt: str, is_command: bool = False) -> str:
        return (self.commands if is_command else self.answers).prompt(safe(prompt)).strip()

    def confirm(self, question: str) -> bool:
        while (answer := self.ask(f"{question} [Y/n] ").lower()) not in ("", "y", "yes", "n", "no"):
            self.tell(["Type y or n."])
        return not answer.startswith("n")
