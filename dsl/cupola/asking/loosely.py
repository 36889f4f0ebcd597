"""A question may give its names in ordinary words. It is tried as it is typed, and respelt only if that fails."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from cupola.asking.front_end import Misuse, Names
from cupola.asking.subject import Asking, subject
from cupola.diagnostics import CupolaError
from cupola.game.setup import Game
from cupola.ruleset.files import Files, Name

T = TypeVar("T")


class Typed(Struct):
    """The parts of a question that name things in the game."""

    overrides: Mapping[str, object]
    asked: Asking
    sweeps: list[tuple[str, list[object]]] = []


def loosely(
    attempt: Callable[[Typed], T], typed: Typed, files: Files, game: Name | None, stacks: Iterable[tuple[Names, Names]]
) -> T:
    """`stacks` has the rulesets of each column: those in place of the game's, and those added."""
    try:
        return attempt(typed)
    except (CupolaError, Misuse):
        is_named = typed.overrides or typed.sweeps or typed.asked.get("watch") or typed.asked.get("given")
        games = _as_written(files, game, stacks) if is_named and game else []
        if not games or (respelt := _respelt(typed, games)) == typed:
            raise
    return attempt(respelt)


def _as_written(files: Files, game: Name, stacks: Iterable[tuple[Names, Names]]) -> list[Game]:
    found = []
    for rules, extra in stacks:
        with suppress(CupolaError, Misuse):
            found.append(subject(files, game, rules).game(rules, extra, {}))
    return found


def _respelt(typed: Typed, games: list[Game]) -> Typed:
    from cupola.load.spelling import Spelling

    spelling, overrides, asked = Spelling(games), dict[str, object](), typed.asked.copy()
    for words, value in typed.overrides.items():
        name, (spelt,) = spelling.setting(words, [value])
        if name in overrides:
            raise Misuse(f"{name} is set twice")
        overrides[name] = spelt
    if watch := asked.get("watch"):
        watches = [watch] if isinstance(watch, str) else list(watch)
        spelt_watches = list(map(spelling.watch, watches))
        asked["watch"] = watch if spelt_watches == watches else spelt_watches
    if given := asked.get("given"):
        asked["given"] = spelling.watch(given)
    return Typed(overrides, asked, [spelling.setting(*each) for each in typed.sweeps])
