"""Asks the learnt players about a play that is made outside the module, by leading the module through it."""

from collections.abc import Sequence
from typing import NamedTuple

from cupola.learning.agent import memory
from cupola.learning.arena import Score, Team
from cupola.learning.league import Lessons
from cupola.learning.practice import Practice
from cupola.learning.recipe import Recipe

_ANY_WORK = 1 << 60


class SoFar(NamedTuple):
    """A play, as far as a decision."""

    faces: Sequence[int]
    picks: Sequence[int]  # of the players who follow no tactic
    key: int = 0  # with the trial, it gives the players' luck
    trial: int = 0


class Answer(NamedTuple):
    option: int
    draws: list[int]  # how often the policy took each, in some draws that were not sharpened


class Consultant:
    def __init__(self, practice: Practice, lessons: Lessons, teams: Sequence[Team]) -> None:
        self.arena = practice.arena(Recipe())
        self.arena.seat_learnt(lessons.rows, teams)

    def answer(self, so_far: SoFar, options: int, draws: int = 0) -> Answer | None:
        """None if the module cannot follow the play."""
        arena, options = self.arena, min(options, memory.MOST_OPTIONS)
        arena.instance.write(arena.tables.tally, bytes(8 * options))
        if not self._lead(so_far, is_asking=True, answer=-1, draws_wanted=draws, tally=arena.tables.tally):
            return None
        arena.order(key=so_far.key, plays=so_far.trial, most_plays=so_far.trial + 1, budget=_ANY_WORK)
        arena.run(lambda _: None)
        option = arena.read(memory.question)[0]["answer"]
        return Answer(option, arena.words(arena.tables.tally, options)) if 0 <= option < options else None

    @property
    def is_endless(self) -> bool:
        """Whether that is why it could not follow the last play."""
        return bool(self.arena.read(memory.play)[0]["is_endless"])

    def played_out(self, so_far: SoFar, option: int, plays: int) -> Score:
        """From that option on, with the same dice for every option."""
        self._lead(so_far._replace(picks=[*so_far.picks, option]))
        self.arena.order(key=len(so_far.picks), most_plays=plays, budget=_ANY_WORK)
        return self.arena.score(self.arena.run(lambda _: None))

    def _lead(self, so_far: SoFar, **question: int) -> bool:
        arena, tables, (faces, picks, *_) = self.arena, self.arena.tables, so_far
        if len(faces) > memory.MOST_FACES or len(picks) >= memory.MOST_PICKS or max(faces, default=0) >> 31:
            return False
        arena.write_words(tables.faces, faces)
        arena.write_words(tables.picks, picks)
        given = {"faces": tables.faces, "face_count": len(faces), "picks": tables.picks, "pick_count": len(picks)}
        arena.write(memory.question, given | question)
        return True
