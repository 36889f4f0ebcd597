"""Gives a game's learnt players: as they were kept, or by learning now."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from math import ceil
from random import Random
from typing import Any, NoReturn

from msgspec import DecodeError, msgpack
from msgspec.structs import replace

from cupola.backend.wasm.image import TooLarge
from cupola.backend.wasm.instance import Unavailable
from cupola.exact.question import require_kept_secrets
from cupola.game.learning import LearningProgress
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.game.victory import verdict
from cupola.graph.budget import Progress
from cupola.learning import league, recipe
from cupola.learning.blueprint import Blueprint
from cupola.learning.league import GivenUp, League, Lessons
from cupola.learning.practice import Practice, assembled
from cupola.learning.survey import survey
from cupola.results.learnt import Standing, in_words
from cupola.runtime.decisions import Decision
from cupola.runtime.dice import key_of
from cupola.runtime.failure import fail
from cupola.runtime.world import State
from cupola.telling.names import Names

_METHOD = 3  # goes up with any change to the learning that neither the module nor the recipes show
_FOR_THE_SURVEY = 0.025  # of the work
_PLAYS_FOR_A_FAULT = 20


def taught(game: Game, progress: Progress | None = None) -> Game:
    """The same game, with its lessons in hand."""
    if game.learning.lessons:
        return game
    return replace(game, learning=replace(game.learning, lessons=msgpack.encode(lessons_for(game, progress)[1])))


def lessons_in(game: Game) -> Lessons:
    return msgpack.decode(game.learning.lessons, type=Lessons)


def lessons_for(game: Game, progress: Progress | None = None) -> tuple[Practice, Lessons]:
    """The module holds all that a play rests on, and no name, text or watch. So it is what they are kept by."""
    require_kept_secrets(game)
    learning = game.learning
    try:
        binary, blueprint = assembled(game)
        if learning.lessons:
            lessons = lessons_in(game)
            return Practice(binary, blueprint, lessons.calibration), lessons
        terms = _METHOD, league.WORK, recipe.Recipe(), recipe.RIVALS, float(learning.effort), hex(learning.seed)
        key = sha256(binary + repr((blueprint, terms)).encode()).hexdigest()
        lessons = _kept(game, key, Lessons, lambda: _learnt(game, key, binary, blueprint, progress))
    except (TooLarge, GivenUp):
        _show_any_fault(game)
        _refuse(
            game, "its numbers or lists are too large to learn with", "keep numbers under two thousand million, or "
        )
    except Unavailable:
        _refuse(game, "this computer cannot run the WebAssembly in which games are learnt")
    return Practice(binary, blueprint, lessons.calibration), lessons


def _refuse(game: Game, cause: str, first_fix: str = "") -> NoReturn:
    fix = f"{first_fix}give each side a tactic, with `plays`"
    fail("too-many-states", game.scenario.span, f"this game is too large to solve, and {cause}", fix)


def _show_any_fault(game: Game) -> None:
    """The module also gives a play up where an `always` is broken, or a limit is passed."""
    for seed in range(_PLAYS_FOR_A_FAULT):
        Session(game, seed=seed, choices=_AtRandom(seed), probes=frozenset()).play_steps(has_expects=False)


class _AtRandom(Random):
    def decide(self, decision: Decision, state: State, /) -> int:
        return self.randrange(len(decision.options))


def _kept(game: Game, key: str, type: Any, work_out: Callable[[], Any]) -> Any:
    with suppress(KeyError, DecodeError):
        return msgpack.decode(game.learning.kept[key], type=type)
    game.learning.kept[key] = msgpack.encode(found := work_out())
    return found


def _learnt(game: Game, key: str, binary: bytes, blueprint: Blueprint, progress: Progress | None) -> Lessons:
    """Each stage is kept until the last is over, so that learning which is stopped carries on from there."""
    learning, stages = game.learning, []

    def tell(share: float, standing: Standing | None) -> None:
        if progress:
            so_far = in_words(sides_of(game), verdict(game) is not None, standing) if standing else ""
            progress(LearningProgress(int(100 * share), so_far))

    def kept(stage: str, result: Any, work_out: Callable[[], Any]) -> Any:
        stages.append(f"{key}-{stage}")
        return _kept(game, stages[-1], result, work_out)

    budget = ceil(_FOR_THE_SURVEY * league.WORK * min(max(learning.effort, 0.3), 2))
    calibration = survey(binary, blueprint, key_of(learning.seed) >> 1, budget, lambda _: tell(0, None))
    lessons = League(Practice(binary, blueprint, calibration), learning, tell, kept).learn()
    for stage in stages:
        learning.kept.pop(stage, None)
    return lessons


def sides_of(game: Game) -> list[str]:
    """As in the middle of a sentence."""
    return [Names(game.world).name(each) for each in game.scenario.players if each.wants]
