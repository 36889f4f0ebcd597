"""What moves one watch: each figure by one, each ruleset, and each action of a player who plays best."""

from fractions import Fraction
from functools import partial
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Observer, Workers
from cupola.asking.subject import Subject, rebuild
from cupola.check.games import Watch
from cupola.diagnostics import CupolaError, limits
from cupola.experiments.aims import needs_a_mean
from cupola.experiments.comparison import Comparison, alone
from cupola.experiments.line_up import LineUp
from cupola.experiments.measuring import Method, for_each_game, method_of
from cupola.experiments.sameness import WITHIN_SLACK
from cupola.experiments.settings import notes_on_settings
from cupola.experiments.variants import Variant, variants_of, with_constants_traced
from cupola.game.setup import Game
from cupola.game.watches import has_best_play, margin, side_of
from cupola.graph.budget import Progress
from cupola.results.distribution import has_a_mean
from cupola.results.paired import BATCHES, Batches, batches_of, clear_of_luck, difference
from cupola.results.result import Result, assumed_figures
from cupola.results.statistics import Estimate, figure_of

_MARGIN = "\0margin"  # no watch of a game can have this name
_SEED = 1  # so that asking again gives the same ranking, as it would if that were exact
_SAMPLED = (
    "This game has no exact odds within reach, so it is sampled. `--trials` sets how many plays each change gets."
)
_NOT_RETRAINED = (
    "The players of the game as it is play every change, without learning it afresh. That suits a small change, but "
    "overstates the loss of something that their plan rests on. `compare` learns each column."
)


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
    batches: Batches | None  # of a sample


def weigh(
    subject: Subject,
    game: Game,
    trials: int | None,
    seed: int | None,
    max_states: int | None,
    workers: Workers | None,
    progress: Observer,
) -> Weighing:
    """`game` is the subject's. With no `trials` it is weighed exactly if it can be, and otherwise by sampling."""
    watches = game.scenario.watches
    if len(subject.asked.watch) > 1:
        raise Misuse("weigh follows one watch")
    if not (watches and has_a_mean(watches[0])):
        raise Misuse(needs_a_mean("weigh", game))
    assert game.recipe
    name, kept = watches[0].name, subject.loader.files.kept
    traced = _narrowed(with_constants_traced(rebuild(game.recipe, dict(kept))), name)
    traced = replace(traced, learning=game.learning)
    method, result = _as_it_is(traced, trials, seed, max_states, workers, progress)
    read = {each.name for each in result.assumptions}
    result.assumptions = assumed_figures(game, read)
    base = _means(result, traced)
    if base.watch is None:
        raise Misuse(f"`{name}` is always none, so it has no mean; give another watch with --watch")
    result.watch.pop(_MARGIN, None)
    result.notes += notes_on_settings(game)
    every = list(variants_of(_narrowed(game, name), subject, read))
    tried = [(variant, recipe) for variant, recipe in every if not _bars_what_is_never_taken(variant, result)]
    idle = [variant for variant, _ in every if _bars_what_is_never_taken(variant, result)]
    idle, result.activity = [replace(each, mean=base.watch, is_never_worth_taking=True) for each in idle], None
    tasks = [(recipe, partial(_measured, method, name)) for _, recipe in tried]
    found = for_each_game(tasks, workers, kept, lambda done, _: progress(done, len(tasks), "variants"))
    variants = [variant for variant, _ in tried]
    for variant, means in zip(variants, found, strict=True):
        _fill_in(variant, means, base, game)
    _judge_luck(variants, found, base)
    slack = max([base.slack, *(each.slack for each in found if isinstance(each, _Means))])
    return Weighing(alone(game, result), name, base.watch, _ranked(variants + idle), slack)


def _as_it_is(
    game: Game,
    trials: int | None,
    seed: int | None,
    max_states: int | None,
    workers: Workers | None,
    progress: Observer,
) -> tuple[Method, Result]:
    """With the method by which each variant is then to be measured."""
    notes = []
    if trials is None:
        try:
            method = method_of(None, None, max_states)
            result = method.measure(game, lambda done: progress(done, None, "states"))
        except CupolaError as error:
            if error.diagnostics[0].code not in ("too-many-states", "no-exact-odds"):
                raise
            trials = limits.TRIALS_TO_WEIGH_LEARNT_PLAY if has_best_play(game) else limits.TRIALS_TO_WEIGH
            seed, notes = _SEED if seed is None else seed, [_SAMPLED]
        else:
            if seed is not None:
                raise Misuse("this game is weighed exactly, so --seed goes with --trials")
            return method, result
    method = replace(method_of(trials, seed, max_states, game.learning), batch=ceil(trials / BATCHES))
    method.tries_each_run = False
    own = replace(method, workers=workers, counts_activity=has_best_play(game))
    result = own.measure(game, lambda done: progress(done, trials, "trials"))
    if result.learnt:
        from cupola.learning.lessons import taught  # slow to import, and most games need none

        method.learning = taught(game).learning
        notes.append(_NOT_RETRAINED)
    result.notes += notes
    return method, result


def _bars_what_is_never_taken(variant: Variant, base: Result) -> bool:
    """Learnt players are not retrained, so barring an action that they never take could show nothing but luck."""
    if not (variant.sort == "action" and base.learnt and base.activity) or base.given is not None:
        return False
    return not any(each.times for each in base.activity.players[variant.change].actions if each.name == variant.name)


def _narrowed(game: Game, watch: str) -> Game:
    """Best play follows the margin anyway, and it tells whether a player is the worse for a change."""
    watches = [each for each in game.scenario.watches if each.name == watch]
    if has_best_play(game):
        watches.append(Watch(_MARGIN, (margin(game),), False))
    return replace(game, scenario=replace(game.scenario, watches=watches))


def _means(result: Result, narrowed: Game) -> _Means:
    watch, has_given = narrowed.scenario.watches[0].name, bool(narrowed.scenario.given)
    batches = batches_of(result.batches, has_given, result.watch[watch].is_yes_or_no) if result.batches else None
    return _Means(figure_of(result, watch), figure_of(result, _MARGIN), result.slack, batches)


def _measured(method: Method, watch: str, game: Game, progress: Progress) -> _Means:
    narrowed = _narrowed(game, watch)
    if not any(each.name == watch for each in narrowed.scenario.watches):
        return _Means(None, None, Fraction(0), None)
    return _means(method.measure(narrowed, progress), narrowed)


def _fill_in(variant: Variant, found: _Means | CupolaError, base: _Means, game: Game) -> None:
    if isinstance(found, CupolaError) or found.watch is None:
        variant.failure = found.diagnostics[0].summary if isinstance(found, CupolaError) else "the watch has no value"
        return
    assert base.watch
    least = WITHIN_SLACK if found.slack or base.slack else 0
    variant.mean = found.watch
    if abs(found.watch.value - base.watch.value) > least:
        variant.shift = found.watch.value - base.watch.value
    if variant.sort == "action" and found.margin and base.margin and not (found.margin.interval or game.scenario.given):
        has_a_side = side_of(game.scenario.set_up.cast.players[variant.change], game)
        variant.is_never_worth_taking = bool(has_a_side) and abs(found.margin.value - base.margin.value) <= least


def _judge_luck(variants: list[Variant], found: list[_Means | CupolaError], base: _Means) -> None:
    sampled = [
        (variant, difference(base.batches, own.batches))
        for variant, own in zip(variants, found, strict=True)
        if base.batches and isinstance(own, _Means) and own.batches and own.watch
    ]
    for (variant, shift), is_clear in zip(sampled, clear_of_luck([each for _, each in sampled]), strict=True):
        variant.reach, variant.may_be_luck = shift.reach, bool(variant.shift) and not is_clear


def _ranked(variants: list[Variant]) -> list[Variant]:
    """The two variants of a figure stay together. What stands clear of luck comes first."""
    things: dict[tuple[str, ...], list[Variant]] = {}
    for each in variants:
        things.setdefault((each.sort, each.name, "" if each.sort == "figure" else each.change), []).append(each)
    kept = [own for own in things.values() if any(each.sort != "figure" or each.shift or each.failure for each in own)]
    kept.sort(key=lambda own: max((each.is_clear, abs(each.shift)) for each in own), reverse=True)
    return [each for own in kept for each in own]
