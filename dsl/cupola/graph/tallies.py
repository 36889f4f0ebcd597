"""Counts the rolls of a pool that answer some questions alike, without listing them.

kind            detail                      answer
each            a number for each face      their sum over the dice
any             a bool for each face        whether some die has it
best            k, a rank for each face     the k highest ranks; a face ranked None is left out
order           an item for each face       the items, in the order rolled
highest         k                           the k highest faces; `lowest` likewise
sum of highest  k                           their total; `sum of lowest` likewise
"""

from math import comb
from typing import Any

from cupola.graph.answers import Afford

Question = tuple[str, Any]
Facts = dict[Question, Any]  # with their answers
Link = tuple[int, int, Any]  # a face, how many dice show it, and the earlier links
Groups = dict[tuple[Any, ...], list[Any]]  # by the answers: how many rolls give them, and the last link of one
_BY_FACE = ("each", "any", "best", "order")


def grouped(count: int, weights: list[int], questions: tuple[Question, ...], afford: Afford) -> Groups:
    """`weights` has one for each face."""
    afford(len(weights))
    by_die = all(kind in _BY_FACE for kind, _ in questions) or not count
    if by_die:
        return _die_by_die(count, weights, questions, afford)
    return _face_by_face(count, weights, questions, afford)


def is_implied(question: Question, facts: Facts) -> bool:
    """A quick test, which may miss some."""
    if question in facts or question[0] != "any":
        return question in facts
    wanted, absent = _shown(question), _absent(facts)
    return wanted <= absent or any(
        _shown(each) - absent <= wanted for each in facts if each[0] == "any" and facts[each]
    )


def with_fact(facts: Facts, question: Question, answer: Any) -> Facts:
    """Less what the new one makes needless, so that opposed pools stay quick however often they are compared."""
    if question[0] != "any":
        return facts | {question: answer}
    if answer:
        looser = [each for each in facts if each[0] == "any" and facts[each] and _shown(question) <= _shown(each)]
        return {each: its for each, its in facts.items() if each not in looser} | {question: True}
    absent = _absent(facts) | _shown(question)
    others = {each: its for each, its in facts.items() if each[0] != "any" or its}
    return others | {("any", tuple([face in absent for face in range(len(question[1]))])): False}


def _shown(question: Question) -> set[int]:
    return {face for face, is_meant in enumerate(question[1]) if is_meant}


def _absent(facts: Facts) -> set[int]:
    return next((_shown(each) for each, answer in facts.items() if each[0] == "any" and not answer), set())


def faces_of(link: Link | None) -> list[int]:
    faces: list[int] = []
    while link:
        face, dice, link = link
        faces += [face] * dice
    return faces[::-1]


def _start(questions: tuple[Question, ...]) -> tuple[Any, ...]:
    return tuple(() if kind in ("highest", "lowest", "best", "order") else 0 for kind, _ in questions)


def _die_by_die(count: int, weights: list[int], questions: tuple[Question, ...], afford: Afford) -> Groups:
    alike: dict[tuple[Any, ...], list[int]] = {}
    for face in range(1, len(weights) + 1) if count else ():
        shares = tuple((detail[1] if kind == "best" else detail)[face - 1] for kind, detail in questions)
        alike.setdefault(shares, []).append(face)
    sorts = [(faces[0], sum(weights[face - 1] for face in faces)) for faces in alike.values()]
    groups: Groups = {_start(questions): [1, None]}
    for _ in range(count):
        afford(len(groups) * len(alike) * len(questions) // 4)
        following: Groups = {}
        for answers, (weight, link) in groups.items():
            for face, ways in sorts:
                now = tuple(
                    [
                        _folded(answer, *question, face, 1, 0)
                        for answer, question in zip(answers, questions, strict=True)
                    ]
                )
                following.setdefault(now, [0, (face, 1, link)])[0] += weight * ways
        groups = following
    return groups


def _face_by_face(count: int, weights: list[int], questions: tuple[Question, ...], afford: Afford) -> Groups:
    """Settles how many dice show each face in turn, from the end of the pool that is asked about."""
    upward = all(kind.endswith("lowest") for kind, _ in questions)
    is_one_ended = upward or all(kind.endswith("highest") for kind, _ in questions)
    enough = min(max(kept for _, kept in questions), count) if is_one_ended else count
    underway: dict[tuple[int, tuple[Any, ...]], list[Any]] = {(0, _start(questions)): [1, None]}
    finished: Groups = {}
    left = sum(weights)
    for face in range(1, len(weights) + 1) if upward else range(len(weights), 0, -1):
        left -= weights[face - 1]
        afford(sum(count - used + 1 for used, _ in underway) * (len(questions) + enough // 16) // 4 if left else 0)
        following: dict[tuple[int, tuple[Any, ...]], list[Any]] = {}
        for (used, answers), (weight, link) in underway.items():
            free = count - used
            for dice in range(free + 1) if left else (free,):
                now = tuple(
                    _folded(
                        answer, kind, detail, face, dice, used if kind.endswith("lowest") == upward else free - dice
                    )
                    for answer, (kind, detail) in zip(answers, questions, strict=True)
                )
                ways = weight * comb(free, dice) * weights[face - 1] ** dice
                if used + dice >= enough:  # the other dice no longer matter: any later face will do
                    rest = (face + 1 if upward else face - 1, free - dice, (face, dice, link))
                    finished.setdefault(now, [0, rest])[0] += ways * left ** (free - dice)
                else:
                    following.setdefault((used + dice, now), [0, (face, dice, link)])[0] += ways
        underway = following
    return finished


def _folded(answer: Any, kind: str, detail: Any, face: int, dice: int, nearer: int) -> Any:
    """`nearer` is how many dice lie nearer than these to the end that the question is about."""
    if kind == "each":
        return answer + detail[face - 1] * dice
    if kind == "any":
        return answer or bool(dice and detail[face - 1])
    if kind == "order":
        return (*answer, detail[face - 1])
    if kind == "best":
        kept, rank = detail[0], detail[1][face - 1]
        return answer if rank is None or not dice else tuple(sorted(answer + (rank,) * dice, reverse=True)[:kept])
    kept = max(min(detail - nearer, dice), 0)
    return answer + face * kept if kind.startswith("sum") else answer + (face,) * kept
