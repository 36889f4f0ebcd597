"""A player whose lines are piped in. Each is echoed after its prompt, so that the output reads as a transcript."""

import io
import sys
from collections.abc import Iterable

from cupola.cli.output import echo
from cupola.play.referee import Referee
from cupola.report.text import safe
from cupola.report.transcript import Transcript


class Pipe:
    is_live = False

    def __init__(self, is_json: bool) -> None:
        self.is_json = is_json
        self.is_private = False
        self.pasted: list[str] = []  # lines that came together, and have not had their turn
        if not self.is_live and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def width(self) -> int:
        return 100

    def welcome(self, referee: Referee, transcript: Transcript) -> None:
        pass

    def tell(self, lines: Iterable[str], is_error: bool = False) -> None:
        if not self.is_json:
            echo(lines, err=is_error)

    def ask(self, prompt: str, is_command: bool = False) -> str:
        """Raises EOFError at the end of the input."""
        if not (line := sys.stdin.readline()):
            raise EOFError
        self.tell([safe(prompt + ("(in secret)" if self.is_private else line.strip())).rstrip()])
        return line.strip()

    def hand_over(self, side: str) -> None:
        """What follows is for that side's eyes only; or with "", for all to see."""
        self.is_private = bool(side)

    def confirm(self, question: str) -> bool:
        return False
