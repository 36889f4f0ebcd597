"""One line of a report: who did what, the rolls that it took, and what came of them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct, field

from cupola.check.words import capitalized
from cupola.diagnostics.wording import plural, series

_MOST_IDLE_ROLLS = 3  # that are told one by one
_MOST_CHANGES = 6


class Clause(Struct):
    at: int  # its place in the trace
    text: str = ""  # of a roll: what came of it
    dice: str = ""  # empty where the text gives them
    whose: str = ""  # empty if it is the roll of the side that is acting
    purpose: str = ""
    needs: str = ""
    is_roll: bool = False
    changed: tuple[object, ...] = ()  # which field of which entity
    was: object = None  # before the line began


class Line(Struct):
    head: str
    start: int
    end: int = 0
    clauses: list[Clause] = field(default_factory=list)
    is_quiet: bool = False
    is_idle: bool = False  # nothing came of it but rolls


def folded(lines: Sequence[Line]) -> Iterator[Line]:
    """What is done again and again to no effect is told once."""
    for (head, is_idle), group in groupby(lines, lambda line: (line.head, line.is_idle)):
        run = list(group)
        rolls = sum(len(each.clauses) for each in run)
        if head and is_idle and (rolls > _MOST_IDLE_ROLLS or run[1:]):
            times = f", {'twice' if len(run) == 2 else f'{len(run)} times'}" if run[1:] else ""
            clauses = [clause for each in run for clause in each.clauses]
            ending, clauses = (", to no effect", []) if rolls > _MOST_IDLE_ROLLS else ("", clauses)
            yield Line(head + times + ending, run[0].start, run[-1].end, clauses)
        else:
            yield from run


def text_of(line: Line) -> str:
    sentences = [line.head, *_sentences(line.clauses)]
    return " ".join(capitalized(each) + ("" if each[-1] in ".!?" else ".") for each in sentences if each)


def with_net_changes(clauses: Sequence[Clause]) -> Iterator[Clause]:
    last = [each for each in {each.changed: each for each in clauses if each.changed}.values() if each.text]
    told = {each.at for each in last[:_MOST_CHANGES]}
    yield from (each for each in clauses if not each.changed or each.at in told)
    if more := last[_MOST_CHANGES:]:
        yield Clause(more[-1].at, f"and {plural(len(more), 'more change')}")


def _sentences(clauses: Sequence[Clause]) -> Iterator[str]:
    for (is_roll, whose, purpose, needs, text), group in groupby(
        clauses, lambda each: (bool(each.dice), each.whose, each.purpose, each.needs, each.text)
    ):
        run = list(group)
        if not is_roll:
            yield from (f"{whose}: {text}" if whose else text for _ in run)
            continue
        rolled = " ".join(filter(None, [whose, "rolls", series([each.dice for each in run]), purpose]))
        came = f": {text}{' each time' if run[1:] else ''}" if text else ""
        yield rolled + (f", needing {needs}" if needs else "") + came
