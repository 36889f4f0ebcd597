"""Where faces come from. Dice are the only chance, so a list of faces replays a game exactly."""

import random
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.dice_styles import PLAIN, Style, Throw
from cupola.check.model import Rule
from cupola.diagnostics import Span
from cupola.diagnostics.wording import plural
from cupola.runtime.failure import fail

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_WORD = (1 << 64) - 1


class Purpose(Struct, frozen=True):
    """What a roll is for."""

    span: Span
    rule: Rule | None
    choices: tuple[str, ...] = ()  # for a `pick`, what each face stands for
    first: int = 1  # the lowest face
    is_lot: bool = False  # it settles which of its equal favourites a tactic takes

    def faces(self, sides: int) -> range:
        return range(self.first, self.first + sides)

    def dice(self, count: int, sides: int) -> str:
        return Style(first=self.first).written(count, sides)


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        """One face, among `purpose.faces(sides)`, for each die."""


def thrown(dice: Dice, throw: Throw, purpose: Purpose) -> list[list[int]]:
    """The faces of each die. Dice that explode are rolled again together, once all have been rolled."""
    count, sides, style = throw
    purpose = purpose if style.first == 1 else replace(purpose, first=style.first)
    faces = dice.roll(count * style.digits, sides, purpose)
    each = again = [faces[at : at + style.digits] for at in range(0, len(faces), style.digits)]
    while style.explodes and (again := [die for die in again if die[-1] == sides]):
        for die, face in zip(again, dice.roll(len(again), sides, purpose), strict=True):
            die.append(face)
    return each


def as_rolled(dice: Iterable[Sequence[int]], style: Style) -> list[int]:
    """The faces of some dice, in the order in which `thrown` asks for them."""
    return [face for group in (zip_longest(*dice) if style.explodes else dice) for face in group if face is not None]


def number_on(die: Sequence[int], style: Style) -> int:
    return sum(die) if style.digits == 1 else int("".join(map(str, die)))


def kept(numbers: list[int], style: Style) -> list[int]:
    return sorted(numbers, reverse=style.keeps > 0)[: abs(style.keeps)] if style.keeps else numbers


def numbers_rolled(dice: Dice, throw: Throw, purpose: Purpose) -> list[int]:
    """What each die that is kept counts as."""
    count, sides, style = throw
    if style == PLAIN:
        return dice.roll(count, sides, purpose)
    return kept([number_on(die, style) for die in thrown(dice, throw, purpose)], style)


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        self.random = random.Random(seed)

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        return [self.random.randrange(sides) + purpose.first for _ in range(count)]


class ListedDice:
    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        faces = list(self.faces[self.used : self.used + count])
        if len(faces) < count:
            needed, given = f"{count}{purpose.dice(1, sides)}", plural(len(self.faces), "face")
            summary = f"the dice ran out: this needs {needed}, after the {given} given"
            fail("wrong-dice", purpose.span, summary, "give one face for each die; a `pick` is a die too")
        shown = purpose.faces(sides)
        for number, face in enumerate(faces, self.used + 1):
            if face not in shown:
                summary = f"die number {number} is given as {face}, but this is a {purpose.dice(1, sides)}"
                fail("wrong-dice", purpose.span, summary, f"give a face from {shown[0]} to {shown[-1]}")
        self.used += count
        return faces

    def require_all_used(self, span: Span | None) -> None:
        if left := self.faces[self.used :]:
            summary = (
                f"the play rolled {plural(self.used, 'die', 'dice')}, which leaves over: {', '.join(map(str, left))}"
            )
            fail("wrong-dice", span, summary, "remove those faces, or check that the play went as you meant")


class TrialDice:
    """The dice of one trial of a sample: SplitMix64, as in the WebAssembly back end, which rolls the same faces."""

    def __init__(self, key: int, trial: int) -> None:
        self.key, self.trial = key, trial
        self.state = _mixed((key + trial * GOLDEN_GAMMA) & _WORD)
        self.faces: list[int] = []

    def below(self, limit: int) -> int:
        """No number is favoured by more than one part in 2^33."""
        number = 0
        for _ in range(1 if limit < 1 << 31 else limit.bit_length() // 64 + 2):
            self.state = (self.state + GOLDEN_GAMMA) & _WORD
            number = number << 64 | _mixed(self.state)
        return number % limit

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        faces = [self.below(sides) + purpose.first for _ in range(count)]
        self.faces += faces
        return faces


def key_of(seed: int) -> int:
    """Any seed, as 64 bits."""
    return int.from_bytes(sha256(hex(seed).encode()).digest()[:8])


def _mixed(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31
