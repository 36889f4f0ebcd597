"""Who wins a battle, with and without a house rule; and one play of it that is typical."""

from collections.abc import Callable, Iterable
from math import inf
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Observer
from cupola.diagnostics import CupolaError, limits
from cupola.experiments.comparison import Comparison, alone
from cupola.game.learning import LEARNING, LearningProgress
from cupola.game.setup import Game
from cupola.game.victory import ways_to_win
from cupola.policies.best import exact_policy
from cupola.project.house_rule import HouseRule
from cupola.results.result import Result
from cupola.sampling.run import Run

if TYPE_CHECKING:
    from cupola.project.project import Project

_MOST_TRIED = 6  # plays, in search of a typical one


class Judgement(Struct):
    comparison: Comparison  # the base rules first, if they can be played, and the house rule last
    wins: dict[str, str]  # for each side, the watch that says whether it has won
    game: Game  # of the last column
    note: str = ""


def judge(
    project: "Project", rules: HouseRule, is_learnt: bool, trials: int, seed: int | None, effort: float
) -> Judgement:
    if not (written := rules.loaded[1]):
        raise Misuse("there is no scenario to judge")
    wins, overrides, columns = _winning_watches(written), _seating(written, is_learnt), rules.columns
    watch = list(dict.fromkeys([*wins.values(), *(each.name for each in written.scenario.watches)]))
    game, note = project.game(rules.game, (), rules.extra, overrides, watch=watch), ""
    if columns[1:]:
        try:
            base = project.game(rules.game, columns[0], (), overrides, watch=watch)
        except CupolaError as error:
            note = f"Only your rules are shown. Without them, {error.diagnostics[0].summary}."
        else:
            for each, name in ((game, "your rules"), (base, "the base rules")) if is_learnt else ():
                _learn(replace(each, learning=project.learning(effort, is_spread=True)), name, project.progress)
            both = project.compare(
                rules.game, columns, overrides=overrides, trials=trials, seed=seed, effort=effort, watch=watch
            )
            return Judgement(both, wins, game)
    return Judgement(alone(game, project.simulate(game, trials, seed, effort=effort), columns[-1]), wins, game, note)


def _learn(game: Game, rules: str, observer: Observer) -> None:
    """Ahead of the comparison, which then finds it kept, so that a provisional verdict can say whose it is."""
    from cupola.learning.lessons import taught  # slow to import, and a quick look needs none

    def progress(done: int) -> None:
        so_far, total, unit = done.told if isinstance(done, LearningProgress) else (done, None, "states")
        observer(so_far, total, unit.replace(LEARNING, f"{LEARNING} under {rules}"))

    if not exact_policy(game, limits.STATES, progress):
        taught(game, progress)


def _winning_watches(game: Game) -> dict[str, str]:
    """For each of the two sides: the name of a watch that the game has, or else a condition."""
    sides = {each.name: each.wants.span.words for each in game.scenario.players if each.wants}
    if len(sides) != 2:
        raise Misuse("a verdict needs two players, each with a `wants` that says how it wins")
    one, other = (f"({each})" for each in sides.values())
    if ways := ways_to_win(game):
        conditions = [each.span.words for each in ways]
    else:
        conditions = [f"{one} > {other}", f"{one} < {other}"]
    named = {each.parts[0].span.words: each.name for each in game.scenario.watches if not each.is_joint}
    return {side: named.get(each, each) for side, each in zip(sides, conditions, strict=True)}


def _seating(game: Game, is_learnt: bool) -> dict[str, str]:
    """The overrides by which each side plays best, or else quickly: by the rules' last tactic, or at random."""
    players = [each for each in game.scenario.players if each.wants]
    if is_learnt:
        return {f"{each.name}.plays": "best" for each in players if not each.plays_best}
    quick = next(reversed(game.program.rulebook.tactics), "random")
    return {f"{each.name}.plays": quick for each in players if each.plays_best}


def typical(result: Result, wins: Iterable[str], play: Callable[[int], Run], after: int) -> Run:
    """Of a few plays with seeds above `after`, one that is won by the likelier side, and whose figures are usual."""
    likeliest = max(wins, key=lambda each: result.watch[each].chance("true"))

    def oddness(run: Run) -> float:
        if run.failure:
            return inf
        spreads = ((run.watch.get(name), each.mean, each.deviation) for name, each in result.watch.items())
        far = [abs(it - mean) / by for it, mean, by in spreads if type(it) is int and mean is not None and by]
        return min(max(far, default=0), 9) + 10 * (run.watch[likeliest] is not True)

    runs = []
    for seed in range(after + 1, after + 1 + _MOST_TRIED):
        runs.append(play(seed))
        if oddness(runs[-1]) <= 1:
            break
    return min(runs, key=oddness)
