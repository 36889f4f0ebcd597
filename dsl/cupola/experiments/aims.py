"""`--aim`: which value of a sweep comes nearest to a chance or a mean, or makes two outcomes even."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import hypot

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.check.games import Watch
from cupola.diagnostics.wording import listing, nearest
from cupola.experiments.comparison import Aim, Column, Comparison
from cupola.game.setup import Game
from cupola.load.spelling import Spelling
from cupola.results.distribution import has_a_mean
from cupola.results.statistics import Estimate, chance_of, figure_of, wilson
from cupola.ruleset.loose_names import Names

_FIGURE = re.compile(r"(-?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?|-?\.\d{1,30})\s*(%?)")
_NAMED = ("enum", "kind", "player", "text")
_FORMS = "write --aim as a chance such as 50%, as a mean such as 2.5, or as two outcomes such as sherman=panzer"


class Target(Struct):
    """With two `outcomes`, the figure is the first's share of the plays that end in either."""

    figure: Fraction
    outcomes: tuple[str, ...] = ()  # as typed; with none, the figure is the first watch's


def target_of(aim: str, games: Sequence[Game]) -> Target:
    one, is_named, other = (each.strip() for each in aim.replace("==", "=").partition("="))
    watches = games[0].scenario.watches
    if not is_named:
        if not (watches and has_a_mean(watches[0])):
            named = watches and _has_names(watches[0])
            way = f"; or to make two outcomes of `{watches[0].name}` even, write --aim as ONE=OTHER" if named else ""
            raise Misuse(needs_a_mean("--aim", games[0]) + way)
        figure = _figure(one)
        if watches[0].parts[0].type.form == "bool" and not 0 <= figure <= 1:
            raise Misuse(f"`{watches[0].name}` is a yes or no, so write --aim as a chance, such as 50%")
        return Target(figure)
    if not (one and other) or "=" in other or one == other:
        raise Misuse(_FORMS)
    if not (named_watches := [each for game in games for each in game.scenario.watches if _has_names(each)]):
        raise Misuse("no watch has outcomes with names, such as a winner, so write --aim as a chance or a mean")
    is_a_chance = bool(_FIGURE.fullmatch(other))
    target = Target(_figure(other), (one,)) if is_a_chance else Target(Fraction(1, 2), (one, other))
    if not 0 <= target.figure <= 1:
        raise Misuse(f"write --aim as an outcome and its chance, such as {one}=50%")
    if all(each.parts[0].type.present.form != "text" for each in named_watches):  # a slip is found before the work
        _watch_with(target.outcomes, {each.name: _possible(each, games) for each in named_watches}, games)
    return target


def _figure(written: str) -> Fraction:
    if not (found := _FIGURE.fullmatch(written)):
        raise Misuse(_FORMS)
    return Fraction(found[1]) / (100 if found[2] else 1)


def _has_names(watch: Watch) -> bool:
    return not watch.is_joint and watch.parts[0].type.present.form in _NAMED


def _possible(watch: Watch, games: Sequence[Game]) -> list[str]:
    """The outcomes that its type allows. Those of a text are known only from play."""
    type = watch.parts[0].type
    names = ["none"] if type.form == "?" else []
    for game in games:
        enum = game.program.rulebook.enums.get(type.present.name)
        names += enum.names if enum else ()
        names += (each.name for each in game.scenario.players if type.present.form == "player")
        names += (each.full_name for each in game.world.entities if each.kind.name == type.present.name)
    return list(dict.fromkeys(names))


def _watch_with(typed: tuple[str, ...], outcomes: dict[str, list[str]], games: Sequence[Game]) -> tuple[str, list[str]]:
    """The first watch that has all these outcomes, and how it spells them."""
    spelling = Spelling(games)
    labelled = [
        [
            words,
            *(
                name
                for each in (spelling.entities, spelling.players, spelling.members)
                for name in each.meanings(words)
            ),
        ]
        for words in typed
    ]
    found = {
        watch: [next(filter(None, map(Names(own).find, ways)), "") for ways in labelled]
        for watch, own in outcomes.items()
    }
    watch = max(found, key=lambda each: sum(map(bool, found[each])))
    if not all(found[watch]):
        words = typed[found[watch].index("")]
        meant = nearest(words, outcomes[watch])
        hint = f"did you mean `{meant}`?" if meant else f"its outcomes are: {listing(outcomes[watch])}"
        raise Misuse(f"`{watch}` is never `{words}`; {hint}")
    if len(set(found[watch])) < len(typed):
        raise Misuse(_FORMS)
    return watch, found[watch]


def aims_of(comparison: Comparison, target: Target, games: Sequence[Game]) -> list[Aim]:
    """One for each list of rulesets, unless it has no figure at any value."""
    watch, outcomes = comparison.watches[0], list[str]()
    if target.outcomes:
        named = (each for game in games for each in game.scenario.watches if _has_names(each))
        known = {each.name: _possible(each, games) + comparison.outcomes(each.name) for each in named}
        watch, outcomes = _watch_with(
            target.outcomes, {name: [*dict.fromkeys(own)] for name, own in known.items()}, games
        )
    aims = (_aim(own, at, watch, outcomes, target.figure) for at, (_, own) in enumerate(comparison.groups))
    if not (found := [each for each in aims if each]) and outcomes:
        comparison.notes.append(f"`{watch}` is never `{outcomes[0]}` or `{outcomes[-1]}`, so no value makes them even.")
    return found


def _measured(column: Column, watch: str, outcomes: list[str]) -> Estimate | None:
    result = column.result
    if not outcomes[1:]:
        return chance_of(result, watch, outcomes[0]) if outcomes else figure_of(result, watch)
    one, other = (result.watch[watch][each] if watch in result.watch else 0 for each in outcomes)
    if not one + other:
        return None
    return Estimate(Fraction(one, one + other), wilson(int(one), int(one + other)) if result.trials else None)


def _aim(columns: list[Column], group: int, watch: str, outcomes: list[str], target: Fraction) -> Aim | None:
    """Of values that come equally near, the first."""
    figures = [(column, found) for column in columns if (found := _measured(column, watch, outcomes))]
    if not figures:
        return None
    nearest_column, best = min(figures, key=lambda each: abs(each[1].value - target))
    value = _value(nearest_column)
    is_in_range = min(each.value for _, each in figures) <= target <= max(each.value for _, each in figures)
    gaps = ((_value(column), abs(each.value - target) - abs(best.value - target), each) for column, each in figures)
    rivals = [other for other, gap, each in gaps if other != value and gap < hypot(each.reach, best.reach)]
    chances = {each: nearest_column.result.watch[watch].chance(each) for each in outcomes}
    return Aim(watch, target, value, best.value, is_in_range, rivals, group, chances)


def _value(column: Column) -> str:
    return next(iter(column.swept.values()))


def needs_a_mean(asker: str, game: Game) -> str:
    others = "".join([f', such as --watch "{each.name}"' for each in game.scenario.watches if has_a_mean(each)][:1])
    return f"{asker} needs the first watch to be a number, or a yes or no; give one with --watch{others}"
