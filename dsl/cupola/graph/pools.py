"""Pools whose faces are settled only as far as the script asks.

Such a pool stands for a class of rolls. A question that they do not all answer alike raises `Ask`. The explorer then
splits the class, puts each piece in the pool's place wherever it is kept, and runs the part again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, count
from math import comb
from operator import ne
from typing import Any, NamedTuple, NoReturn

from cupola.check.dice_styles import PLAIN, Style
from cupola.diagnostics import limits
from cupola.graph.answers import Afford, Answers, Side, Taken, one_die
from cupola.graph.packing import Packing
from cupola.graph.tails import Tails
from cupola.graph.tallies import Facts, Question, faces_of, grouped, is_implied, with_fact
from cupola.runtime.dice import as_rolled
from cupola.runtime.requests import Request, Unsettled

View = tuple[tuple[Any, ...], ...]  # for each face, the item that it stands for, or none


class Throw:
    """So many dice of one sort. It keeps what has been worked out about them."""

    def __init__(self, dice: int, die: list[Side], style: Style, is_ordered: bool, afford: Afford) -> None:
        self.dice = dice
        self.faces = [side.faces for side in die]  # what is really rolled for each, such as the two dice of a `d66`
        self.weights = [side.weight for side in die]
        self.style = style
        self.is_ordered = is_ordered  # the items stay in the order rolled
        self.afford = afford
        self.groups: dict[tuple[Question, ...], dict[tuple[Any, ...], list[tuple[Any, ...]]]] = {}
        self.every = Rolls(self, {}, sum(self.weights) ** dice, (1, dice, None))

    def split(self, rolls: Rolls, question: Question) -> list[Rolls]:
        if question not in rolls.pieces:
            rolls.pieces[question] = [rolls] if is_implied(question, rolls.facts) else self._pieces(rolls, question)
        return rolls.pieces[question]

    def _pieces(self, rolls: Rolls, question: Question) -> list[Rolls]:
        questions = (*rolls.facts, question)
        if questions not in self.groups:
            every = grouped(self.dice, self.weights, questions, self.afford)
            self.groups[questions] = {}
            for answers, found in every.items():
                self.groups[questions].setdefault(answers[:-1], []).append((answers[-1], *found))
        groups = self.groups[questions][tuple(rolls.facts.values())]
        return [Rolls(self, with_fact(rolls.facts, question, answer), weight, link) for answer, weight, link in groups]


class Rolls:
    """All the rolls that give these answers."""

    __slots__ = ("facts", "link", "pieces", "throw", "weight")

    def __init__(self, throw: Throw, facts: Facts, weight: int, link: Any) -> None:
        self.throw = throw
        self.facts = facts
        self.weight = weight
        self.link = link
        self.pieces: dict[Question, list[Rolls]] = {}

    def example(self) -> list[int]:
        faces = faces_of(self.link)
        return faces if self.throw.is_ordered else sorted(faces, reverse=True)


class Ask(Exception):
    def __init__(self, pool: Pool, question: Question, settles: bool = False) -> None:
        self.pool = pool
        self.question = question
        self.settles = settles  # the answer leaves only one list that the pool can be


class Pool(Unsettled):
    """Pools with one `tag` are the same dice, perhaps seen through different views."""

    __slots__ = ("_hash", "rolls", "tag", "view")

    def __init__(self, rolls: Rolls, view: View, tag: int) -> None:
        self.rolls = rolls
        self.view = view
        self.tag = tag
        self._hash = hash((rolls, view, tag))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        """For solvers. A script's own `==` settles its lists first."""
        return type(other) is Pool and (self.rolls, self.tag, self.view) == (other.rolls, other.tag, other.view)

    def items(self) -> tuple[Any, ...]:
        return tuple([item for face in self.rolls.example() for item in self.view[face - 1]])

    def most(self) -> int:
        return self.rolls.throw.dice

    def mapped(self, each: Callable[[Any], tuple[Any, ...]]) -> Pool | tuple[Any, ...]:
        """A part that settles what it has mapped is run again, and then has to get real items here."""
        made = Pool(self.rolls, tuple([shown and each(shown[0]) for shown in self.view]), self.tag)
        return made.items() if self.rolls.facts and made._settling() in self.rolls.facts else made

    def asked(self, question: str, detail: Any) -> tuple[Any, ...]:
        if question == "count" and all(self.view):
            return self.items()
        asked = self._question(question, detail)
        if len(self.rolls.throw.split(self.rolls, asked)) > 1:
            raise Ask(self, asked)
        return self.items()

    def settle(self, *_: Any) -> NoReturn:
        throw, question = self.rolls.throw, self._settling()
        if question[0] == "highest" and not self.rolls.facts:
            throw.afford(comb(throw.dice + len(self.view) - 1, throw.dice))
        raise Ask(self, question, settles=True)

    __iter__ = __len__ = __bool__ = __getitem__ = __contains__ = __add__ = __radd__ = index = settle

    def _settling(self) -> Question:
        """One whose answer leaves only one list that this can be."""
        throw = self.rolls.throw
        if throw.is_ordered:
            return "order", self.view
        return ("highest", throw.dice) if throw.dice and _tells_faces(self) else self._in_runs(list(self.view))

    def _question(self, question: str, detail: Any) -> Question:
        view, throw = self.view, self.rolls.throw
        if question in ("count", "sum"):
            return "each", tuple(map(len if question == "count" else sum, view))
        if question in ("any", "all", "holds"):
            wanted = detail if question == "holds" else question == "any"
            return "any", tuple([shown == (wanted,) for shown in view])
        if question in ("first", "in turn") and throw.is_ordered:
            self.settle()
        if question == "in turn":
            return self._in_runs([shown and (detail(shown[0]),) for shown in view])
        kept = min(max(detail, 0), throw.dice)
        is_plain = not throw.is_ordered and all(shown == (face,) for face, shown in enumerate(view, 1))
        if is_plain:
            return "highest" if question == "first" else question, kept
        if question == "first":
            return "best", (kept, tuple([face if shown else None for face, shown in enumerate(view)]))
        sign = -1 if question.endswith("lowest") else 1
        ranks = {shown: sign * rank for rank, shown in enumerate(sorted(set(view)))}
        return "best", (kept, tuple([ranks[shown] if shown else None for shown in view]))

    def _in_runs(self, looks: list[tuple[Any, ...]]) -> Question:
        """A pool is in order, so a count for each run of like faces settles how its dice look in turn.
        One sum holds all those counts, as the digits of a number."""
        shown = [look for look in looks if look]
        runs = accumulate(map(ne, shown, shown[1:]), initial=0)
        return "each", tuple([(self.rolls.throw.dice + 1) ** next(runs) if look else 0 for look in looks])


class Rolled(NamedTuple):
    """An answer in a path: a pool is rolled, or is narrowed down from `wider`."""

    rolls: Rolls
    tag: int
    wider: Rolls | None = None


class Pools:
    """Makes pools, and finds and replaces them in what a script holds."""

    def __init__(self, packing: Packing, tails: Tails, afford: Afford) -> None:
        self.packing = packing
        self.tails = tails
        self.afford = afford
        self.throws: dict[Any, tuple[Throw, View]] = {}
        self.lists: dict[Any, Answers] = {}
        self.are_about = False

    def thrown(self, request: Request) -> Pool:
        site, operand, _ = request
        # Items that are equal in Python, such as `true` and 1, are told apart by where they are picked.
        key = operand if site.kind == "pool" else (site, operand)
        if key not in self.throws:
            if site.kind == "pool":
                die, style = one_die(operand[1], operand[2], self.tails, self.afford), operand[2]
            else:
                die, style = [Side(item, 1, (face,)) for face, item in enumerate(operand[1], 1)], PLAIN
            throw = Throw(operand[0], die, style, site.kind == "picks", self.afford)
            self.throws[key] = throw, tuple([(side.value,) for side in die])
        throw, view = self.throws[key]
        return Pool(throw.every, view, 0)

    def has_more_lists_than(self, request: Request, few: int) -> bool:
        throw = self.thrown(request).rolls.throw
        dice, sides = min(throw.dice, few + 1), len(throw.faces)
        return bool(dice) and (sides**dice if throw.is_ordered else comb(dice + sides - 1, dice)) > few

    def unsettled(self, request: Request, taken: set[int]) -> Answers:
        pool, tag = self.thrown(request), next(each for each in count() if each not in taken)
        self.are_about, throw = True, pool.rolls.throw
        dice = throw.dice * len(throw.faces[0])
        return Answers([Pool(pool.rolls, pool.view, tag)], [1], 1, dice, lambda _: [Rolled(pool.rolls, tag)])

    def listed(self, request: Request) -> Answers:
        pool = self.thrown(request)
        if pool not in self.lists:
            throw, pieces = pool.rolls.throw, [pool.rolls]
            try:
                pool.settle()
            except Ask as ask:
                pieces = throw.split(pool.rolls, ask.question)
            self.afford(len(pieces) * (1 + throw.dice // 8))
            lists = [Pool(piece, pool.view, 0).items() for piece in pieces]
            dice, weights = throw.dice and throw.dice * len(throw.faces[0]), [piece.weight for piece in pieces]
            self.lists[pool] = Answers(lists, weights, pool.rolls.weight, dice, lambda at: [Rolled(pieces[at], 0)])
        return self.lists[pool]

    def pieces(self, pool: Pool, question: Question) -> Answers:
        rolls = pool.rolls
        pieces = rolls.throw.split(rolls, question)
        return Answers(
            pieces, [each.weight for each in pieces], rolls.weight, 0, lambda at: [Rolled(pieces[at], pool.tag, rolls)]
        )

    def held(self, values: Any, state: int) -> Iterator[Pool]:
        """Those in some nested tuples, and in a state."""
        if self.are_about:
            yield from _within((values, tuple(cell.value(state) for cell in self.packing.with_pools)))

    def tags(self, values: Any, state: int) -> set[int]:
        return {pool.tag for pool in self.held(values, state)}

    def replaced(self, values: Any, state: int, swap: Callable[[Pool], Any], spared: int = 0) -> tuple[Any, int]:
        """`spared` are the bits of cells to leave alone."""
        for cell in list(self.packing.with_pools):
            if type(pool := cell.value(state)) is Pool and not cell.bits & spared:
                state = state & cell.others | cell[swap(pool)]
        return swapped(values, swap), state


def narrowing(asked: Pool, settles: bool, piece: Rolls) -> Callable[[Pool], Any]:
    def swap(pool: Pool) -> Any:
        if pool.tag != asked.tag:
            return pool
        narrowed = Pool(piece, pool.view, pool.tag)
        return narrowed.items() if settles and (pool.view == asked.view or _tells_faces(asked)) else narrowed

    return swap


def _tells_faces(pool: Pool) -> bool:
    return all(pool.view) and len(set(pool.view)) == len(pool.view)


def retagging(passed: set[int], taken: set[int]) -> Callable[[Pool], Pool]:
    """Pools that a call has rolled get tags that its caller is not using. Those `passed` to it keep theirs."""
    free = (tag for tag in count() if tag not in taken)
    fresh: dict[int, int] = {}

    def swap(pool: Pool) -> Pool:
        if pool.tag in passed:
            return pool
        if pool.tag not in fresh:
            fresh[pool.tag] = next(free)
        return Pool(pool.rolls, pool.view, fresh[pool.tag])

    return swap


def swapped(value: Any, swap: Callable[[Pool], Any]) -> Any:
    if type(value) is tuple:
        return tuple([swapped(each, swap) if type(each) in (tuple, Pool) else each for each in value])
    return swap(value) if type(value) is Pool else value


def _within(values: tuple[Any, ...]) -> Iterator[Pool]:
    for each in values:
        if type(each) is Pool:
            yield each
        elif type(each) is tuple and len(each) <= limits.DICE:
            yield from _within(each)


def answers_on(path: Iterable[Any]) -> tuple[list[int], list[Taken]]:
    """The faces and the decisions. A pool's faces are those that suit all that was asked of it later."""
    answers: list[Any] = []
    for each in path:
        if isinstance(each, Rolled) and each.wider:
            places = [at for at, other in enumerate(answers) if isinstance(other, Rolled) and other.rolls is each.wider]
            if places:
                answers[max(places, key=lambda at: (answers[at].tag == each.tag, at))] = each
        else:
            answers.append(each)
    faces: list[int] = []
    for each in answers:
        if isinstance(each, Rolled):
            faces += as_rolled(
                [each.rolls.throw.faces[face - 1] for face in each.rolls.example()], each.rolls.throw.style
            )
        elif not isinstance(each, Taken):
            faces.append(each)
    return faces, [each for each in answers if isinstance(each, Taken)]
