"""The names that docs/python.md gives: a Project's answers as plain functions, on the current folder."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from typing import Any, Unpack

from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names, Workers, limited
from cupola.asking.subject import Asking, subject
from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.diagnostics.headroom import headroom
from cupola.exact import odds as exact
from cupola.experiments.comparing import Columns, Measure
from cupola.experiments.comparison import Comparison, Sweep
from cupola.experiments.measuring import method_of, sample, with_activity
from cupola.experiments.weighing import Weighing
from cupola.game.session import Session
from cupola.game.setup import Game
from cupola.graph.budget import Progress
from cupola.host.disk import DiskStore
from cupola.host.folder import open_folder, processes
from cupola.host.saves import DiskSaver
from cupola.play.opening import Terms
from cupola.play.save_file import MemorySaver
from cupola.pricing.price_list import PriceList
from cupola.project.project import Project, with_notes_on_settings
from cupola.report import odds_data, story
from cupola.results.distribution import Distribution
from cupola.results.result import Result
from cupola.ruleset.files import Files, Name
from cupola.ruleset.store import MemoryStore, Overlay, Store
from cupola.sampling import run as playing
from cupola.sampling.run import Run
from cupola.verification import search as searching
from cupola.verification.search import Verdict

__all__ = [
    "Comparison", "CupolaError", "Diagnostic", "DiskSaver", "DiskStore", "Distribution", "Game", "MemorySaver",
    "MemoryStore", "Misuse", "Odds", "Overlay", "PriceList", "Project", "Result", "Run", "Sample", "Session", "Store",
    "Sweep", "Terms", "Verdict", "Weighing", "as_json", "compare", "explain", "load_game", "odds", "open_folder",
    "points", "run", "simulate", "verify", "weigh",
]  # fmt: skip

Odds = Sample = Result

verify = headroom(searching.verify)
explain = headroom(story.explain)
as_json = headroom(odds_data.as_json)


def load_game(
    name: Name | None,
    rules: Names = (),
    extra: Names = (),
    overrides: Mapping[str, object] | None = None,
    *,
    expressions: str | Sequence[str] = (),
    **asked: Unpack[Asking],
) -> Game:
    return open_folder().game(name, rules, extra, overrides, expressions=expressions, **asked)


@headroom
def run(
    game: Game,
    seed: int | None = None,
    dice: Sequence[int] | None = None,
    choices: Sequence[str] | None = None,
    max_states: int = limits.STATES,
    progress: Progress | None = None,
    effort: float = 1,
    learning_seed: int = 1,
) -> Run:
    game = replace(game, learning=open_folder().learning(effort, learning_seed))
    return with_notes_on_settings(playing.run(game, seed, dice, choices, max_states, progress), game)


@headroom
def odds(game: Game, max_states: int = limits.STATES, progress: Progress | None = None) -> Result:
    return with_notes_on_settings(exact.odds(game, max_states, progress), game)


@headroom
def simulate(
    game: Game,
    trials: int,
    seed: int,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_states: int = limits.STATES,
    effort: float = 1,
    learning_seed: int = 1,
) -> Result:
    workers = processes()
    if executor:
        workers = Workers(max(workers.cores, 2), lambda jobs: nullcontext(executor))
    game = replace(with_activity(game), learning=open_folder().learning(effort, learning_seed))
    return with_notes_on_settings(sample(game, trials, seed, limited(workers, jobs), progress, max_states), game)


@headroom
def compare(
    name: Name,
    columns: Sequence[Names] = (),
    sweep: Sweep | Sequence[Sweep] | None = None,
    extra: Names = (),
    measure: Measure | None = None,
    overrides: Mapping[str, object] | None = None,
    *,
    aim: object = None,
    **asked: Unpack[Asking],
) -> Comparison:
    loaded = Columns(subject(Files(open_folder().store), name, **asked), columns, extra, sweep, overrides or {}, aim)
    return loaded.measured(measure or method_of(None, None, None))


def weigh(name: Name, **options: Any) -> Weighing:
    """The options are those of `Project.weigh`."""
    return open_folder().weigh(name, **options)


def points(name: Name, presets: str | Sequence[str] = (), **options: Any) -> PriceList:
    """The options are those of `Project.points`."""
    return open_folder().points(name, presets, **options)
