"""Dice that are rolled on the table and typed in, one roll at a time."""

import re
from collections.abc import Callable

from cupola.cli.play.prompt import Pipe
from cupola.report.text import safe
from cupola.runtime.dice import Dice, Purpose


class Cancelled(Exception):
    """The player gave up a step in the middle of its dice."""


class TypedDice:
    def __init__(self, player: Pipe, spare: Dice, catch_up: Callable[[], None]) -> None:
        """`spare` rolls when the player leaves it to us. `catch_up` tells the story as far as this roll."""
        self.player = player
        self.spare = spare
        self.catch_up = catch_up

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        if sides == 1 or count == 0:
            return [1] * count
        self.catch_up()
        dice, rule = f"{count if count > 1 else ''}d{sides}", purpose.rule
        reason = f" for {rule.name}" + f" ({rule.cite})" * bool(rule.cite) if rule else ""
        if purpose.choices:
            self.player.tell([safe(f"Pick: {', '.join(f'{n} {each}' for n, each in enumerate(purpose.choices, 1))}")])
        while True:
            answer = self.player.ask(f"Roll {dice}{reason}: ")
            if answer.lower() in ("cancel", "undo", "quit"):
                raise Cancelled
            if not answer:
                return self.spare.roll(count, sides, purpose)
            if faces := _faces(answer, count, sides, purpose):
                return faces
            wanted = "one number" if count == 1 else f"each of the {count} dice, with spaces between, as a number"
            self.player.tell([f"Type {wanted} from 1 to {sides}. Enter alone rolls for you; `cancel` gives up."], True)


def _faces(answer: str, count: int, sides: int, purpose: Purpose) -> list[int] | None:
    words = re.findall(r"[^\s,+]+", answer)
    if len(words) == count and all(word.isdecimal() and len(word) < 2000 and 1 <= int(word) <= sides for word in words):
        return [int(word) for word in words]
    return [purpose.choices.index(answer) + 1] if answer in purpose.choices and not answer.isdecimal() else None
