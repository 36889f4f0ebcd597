"""One line of a report: who did what, the rolls that it took, and what came of them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct, field

from cupola.check.model import Entity, Routine
from cupola.check.words import capitalized
from cupola.diagnostics.wording import plural, series

_MOST_IDLE_ROLLS = 3  # that are told one by one
_MOST_CHANGES = 6
_MOST_JOINED = 4


class Clause(Struct):
    at: int  # its place in the trace
    text: str = ""  # of a roll: what came of it
    dice: str = ""  # empty where the text gives them
    whose: str = ""  # empty if it is the roll of the side that is acting
    purpose: str = ""
    needs: str = ""
    is_roll: bool = False
    is_quiet: bool = False  # it is not told for its own sake
    are_several: bool = False  # `whose` is a plural
    changed: tuple[object, ...] = ()  # which field of which entity
    was: object = None  # before the line began
    fate: str = ""  # `killed`, if its text is a name and then `is killed`


class Line(Struct):
    head: str
    start: int
    end: int = 0
    clauses: list[Clause] = field(default_factory=list)
    is_quiet: bool = False
    is_idle: bool = False  # nothing came of it but rolls
    deed: tuple[Routine | None, Entity | None] = (None, None)  # what was done, and by whom
    arrival: str = ""  # the place that it moved to, if nothing else came of it

    @property
    def team(self) -> Entity | None:
        _, actor = self.deed
        return actor and (actor.vehicle or actor)

    @property
    def is_plain(self) -> bool:
        return len(self.clauses) < _MOST_JOINED and not any(each.is_roll or each.dice for each in self.clauses)


def condensed(lines: Sequence[Line]) -> list[Line]:
    """With no line of its own for what follows straight on, by the same vehicle and with no roll."""
    kept: list[Line] = []
    for line in _repeats(list(_journeys(lines))):
        last = kept[-1] if kept else None
        if last and last.team and last.team is line.team and last.is_plain and line.is_plain:
            last.clauses, last.end = [*last.clauses, Clause(line.start, line.head), *line.clauses], line.end
        else:
            kept.append(line)
    return kept


def _repeats(lines: Sequence[Line]) -> Iterator[Line]:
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


def _journeys(lines: Sequence[Line]) -> Iterator[Line]:
    """One move after another is told by the last."""
    for deed, group in groupby(lines, lambda line: line.arrival and line.deed):
        *earlier, last = group
        if deed and earlier:
            head = f"{last.head}, by way of {series(each.arrival for each in earlier)}"
            yield Line(head, earlier[0].start, last.end, deed=last.deed)
        else:
            yield from (*earlier, last)


def text_of(line: Line) -> str:
    sentences = [line.head, *_sentences(list(_shared_fates(line.clauses)))]
    return " ".join(capitalized(each) + ("" if each[-1] in ".!?" else ".") for each in sentences if each)


def with_net_changes(clauses: Sequence[Clause]) -> Iterator[Clause]:
    last = [each for each in {each.changed: each for each in clauses if each.changed}.values() if each.text]
    told = {each.at for each in last[:_MOST_CHANGES]}
    yield from (each for each in clauses if not each.changed or each.at in told)
    if more := last[_MOST_CHANGES:]:
        yield Clause(more[-1].at, f"and {plural(len(more), 'more change')}")


def _shared_fates(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """What befalls one after another is told once."""
    for fate, group in groupby(clauses, lambda each: each.fate):
        run = list(group)
        names = list(dict.fromkeys(each.text.removesuffix(f" is {fate}") for each in run))
        yield from [Clause(run[0].at, f"{series(names)} are {fate}")] if fate and names[1:] else run


def _sentences(clauses: Sequence[Clause]) -> Iterator[str]:
    for (is_roll, whose, purpose, needs, text), group in groupby(
        clauses, lambda each: (bool(each.dice), each.whose, each.purpose, each.needs, each.text)
    ):
        run = list(group)
        if not is_roll:
            yield from (f"{whose}: {text}" if whose else text for _ in run)
            continue
        rolled = " ".join(
            filter(
                None, [whose, "roll" if run[0].are_several else "rolls", series([each.dice for each in run]), purpose]
            )
        )
        came = f": {text}{' each time' if run[1:] else ''}" if text else ""
        yield rolled + (f", needing {needs}" if needs else "") + came
