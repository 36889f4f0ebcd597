"""What moves one watch: each figure by one, each ruleset, and each action of a player who plays best."""

from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Observer, Workers
from cupola.asking.subject import Subject, rebuild
from cupola.check.games import Watch
from cupola.diagnostics import CupolaError
from cupola.experiments.comparing import needs_a_mean
from cupola.experiments.comparison import Comparison, alone
from cupola.experiments.line_up import LineUp
from cupola.experiments.measuring import Method, for_each_game
from cupola.experiments.sameness import WITHIN_SLACK
from cupola.experiments.settings import notes_on_settings
from cupola.experiments.variants import Variant, variants_of, with_constants_traced
from cupola.game.setup import Game
from cupola.game.watches import has_best_play, margin, side_of
from cupola.graph.budget import Progress
from cupola.results.distribution import has_a_mean
from cupola.results.result import Result, assumed_figures
from cupola.results.statistics import Estimate, figure_of

_MARGIN = "\0margin"  # no watch of a game can have this name


class Weighing(Struct):
    unchanged: Comparison  # the game as it is, alone
    watch: str
    base: Estimate
    variants: list[Variant]  # those that move the mean most come first. Figures that do not matter are left out.
    slack: Fraction

    @property
    def scenario(self) -> LineUp:
        return self.unchanged.scenario

    @property
    def result(self) -> Result:
        return self.unchanged.columns[0].result


class _Means(Struct):
    watch: Estimate | None
    margin: Estimate | None
    slack: Fraction


def weigh(subject: Subject, game: Game, method: Method, workers: Workers | None, progress: Observer) -> Weighing:
    """`game` is the subject's."""
    watches = game.scenario.watches
    if len(subject.asked.watch) > 1:
        raise Misuse("weigh follows one watch")
    if not (watches and has_a_mean(watches[0])):
        raise Misuse(needs_a_mean("weigh", game))
    unit = "trials" if method.trials else "states"
    assert game.recipe
    kept = subject.loader.files.kept
    traced = with_constants_traced(rebuild(game.recipe, dict(kept)))
    result = method.measure(_narrowed(traced, watches[0].name), lambda done: progress(done, method.trials, unit))
    read = {each.name for each in result.assumptions}
    result.assumptions = assumed_figures(game, read)
    base = _means(result, watches[0].name)
    if base.watch is None:
        raise Misuse(f"`{watches[0].name}` is always none, so it has no mean; give another watch with --watch")
    result.watch.pop(_MARGIN, None)
    result.notes += notes_on_settings(game)
    tried = list(variants_of(_narrowed(game, watches[0].name), subject, read))
    tasks = [(recipe, partial(_measured, method, watches[0].name)) for _, recipe in tried]
    found = for_each_game(tasks, workers, kept, lambda done, _: progress(done, len(tasks), "variants"))
    variants = [variant for variant, _ in tried]
    for variant, means in zip(variants, found, strict=True):
        _fill_in(variant, means, base, game)
    slack = max([base.slack, *(each.slack for each in found if isinstance(each, _Means))])
    return Weighing(alone(game, result), watches[0].name, base.watch, _ranked(variants), slack)


def _narrowed(game: Game, watch: str) -> Game:
    """Best play follows the margin anyway, and it tells whether a player is the worse for a change."""
    watches = [each for each in game.scenario.watches if each.name == watch]
    if has_best_play(game):
        watches.append(Watch(_MARGIN, (margin(game),), False))
    return replace(game, scenario=replace(game.scenario, watches=watches))


def _means(result: Result, watch: str) -> _Means:
    return _Means(figure_of(result, watch), figure_of(result, _MARGIN), result.slack)


def _measured(method: Method, watch: str, game: Game, progress: Progress) -> _Means:
    return _means(method.measure(_narrowed(game, watch), progress), watch)


def _fill_in(variant: Variant, found: _Means | CupolaError, base: _Means, game: Game) -> None:
    if isinstance(found, CupolaError) or found.watch is None:
        variant.failure = found.diagnostics[0].summary if isinstance(found, CupolaError) else "the watch has no value"
        return
    assert base.watch
    least = WITHIN_SLACK if found.slack or base.slack else 0
    variant.mean = found.watch
    if abs(found.watch.value - base.watch.value) > least:
        variant.shift, variant.may_be_luck = found.watch.value - base.watch.value, found.watch.may_be_luck(base.watch)
    if variant.sort == "action" and found.margin and base.margin and not (found.margin.interval or game.scenario.given):
        has_a_side = side_of(game.scenario.set_up.cast.players[variant.change], game)
        variant.is_never_worth_taking = bool(has_a_side) and abs(found.margin.value - base.margin.value) <= least


def _ranked(variants: list[Variant]) -> list[Variant]:
    """The two variants of a figure stay together."""
    things: dict[tuple[str, ...], list[Variant]] = {}
    for each in variants:
        things.setdefault((each.sort, each.name, "" if each.sort == "figure" else each.change), []).append(each)
    kept = [own for own in things.values() if any(each.sort != "figure" or each.shift or each.failure for each in own)]
    return [each for own in sorted(kept, key=lambda own: -max(abs(each.shift) for each in own)) for each in own]
