"""docs/python.md describes Project. Each answer's module is imported when it is first needed, to start quickly."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar, Unpack

from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names, Observer, Workers, limited
from cupola.asking.loosely import Typed, loosely
from cupola.asking.subject import Asking, Subject, subject
from cupola.diagnostics import Diagnostic, limits
from cupola.diagnostics.headroom import with_headroom
from cupola.game.learning import Learning, LearningProgress, one_by_one
from cupola.game.setup import Game
from cupola.load.loader import Loader, Rules
from cupola.project.findings import Findings, check, check_all
from cupola.ruleset.files import Files, Kept, Name
from cupola.ruleset.store import Store

if TYPE_CHECKING:
    from decimal import Decimal

    from cupola.browse.topics import Topic
    from cupola.diagnostics import Span
    from cupola.editor.completion import Completions
    from cupola.editor.hover import Hover
    from cupola.editor.review import Review
    from cupola.experiments.comparison import Comparison, Sweep
    from cupola.experiments.weighing import Weighing
    from cupola.graph.budget import Progress
    from cupola.play.opening import Terms
    from cupola.play.referee import Referee
    from cupola.play.save_file import Saver
    from cupola.pricing.price_list import PriceList
    from cupola.project.building import Builder
    from cupola.project.describing import Listing
    from cupola.project.drafting import Draft
    from cupola.project.house_rule import HouseRule
    from cupola.project.judging import Judgement
    from cupola.project.testing import Outcome
    from cupola.results.result import Result
    from cupola.sampling.run import Run
    from cupola.sheet.reference import Sheet
    from cupola.verification.search import Verdict

T = TypeVar("T")
Noted = TypeVar("Noted", "Run", "Result")

SECONDS_TO_AN_ESTIMATE = 1.5
_SECONDS_FOR_AN_ESTIMATE = 0.5


@with_headroom
class Project:
    """Each question sees the store as it is when asked. Only what has changed since the last is parsed again."""

    def __init__(self, store: Store, workers: Workers | None = None) -> None:
        self.store = store
        self.workers = workers
        self.progress: Observer = lambda done, total, unit: None
        self.played_with: Callable[[Path], Names] = lambda game: ()  # what an editor adds to a game's rulesets
        self.learnt: MutableMapping[str, bytes] = {}  # what `best` has taught itself
        self._kept: dict[Path, Kept] = {}
        self._reviews: dict[Path, Review] = {}
        self._compared: list[Game] = []  # last time

    def _files(self) -> Files:
        return Files(self.store, self._kept)

    def _loader(self) -> Loader:
        return Loader(self._files())

    def _counting(self, unit: str, total: int | None = None) -> Callable[[int], object]:
        return lambda done: self._observe(done, total, unit)

    def _observe(self, done: int, total: int | None, unit: str) -> None:
        self.progress(*(done.told if isinstance(done, LearningProgress) else (done, total, unit)))

    def learning(self, effort: float = 1, learning_seed: int = 1, is_spread: bool = False) -> Learning:
        """A sample spreads it among its own workers."""
        from cupola.experiments.scheduler import spread

        if not 0 < effort <= limits.EFFORT:
            raise Misuse(f"give an effort above 0, and up to {limits.EFFORT:,}")
        spreading = partial(spread, self.workers) if self.workers and is_spread else one_by_one
        return Learning(effort, learning_seed, self.learnt, spreading)

    # Rule files

    def check(self, *paths: Name, rules: Names = (), extra: Names = ()) -> Findings:
        return check(self._loader(), paths, rules, extra, self.progress)

    def test(
        self,
        *paths: Name,
        rules: Names = (),
        extra: Names = (),
        coverage: bool = False,
        fail_under: Decimal | int | None = None,
        allow_empty: bool = False,
        bases: bool = False,
        overrides: Mapping[str, str] | None = None,
        max_states: int = limits.STATES,
    ) -> Outcome:
        from cupola.project.testing import reseat, test

        loader = self._loader()
        checked, passed_over = check_all(loader, paths, rules, extra, self.progress)
        reseat(loader, checked, overrides or {})
        outcome = test(loader, checked, coverage, fail_under, allow_empty, bases, max_states, self.progress)
        outcome.passed_over = passed_over
        return outcome

    def sheet(
        self, *names: Name, rules: Names = (), extra: Names = (), differences: bool = False, quick: bool = False
    ) -> Sheet:
        from cupola.project.describing import sheet

        return sheet(self._loader(), names, rules, extra, differences, quick)

    def browse(self, *names: Name, rules: Names = (), extra: Names = (), search: str = "") -> Listing:
        from cupola.project.describing import listing

        return listing(self._loader(), names, rules, extra, search)

    def show(self, name: str, *names: Name, rules: Names = (), extra: Names = ()) -> list[Topic]:
        from cupola.project.describing import show

        return show(self._loader(), name, names, rules, extra)

    def rules(self, *rulesets: Name) -> Rules:
        loader = self._loader()
        return loader.sure(loader.rules(loader.sure(loader.rulesets(rulesets))))

    def bundled(self) -> dict[str, list[dict[str, str]]]:
        from cupola.project.describing import catalogue

        return catalogue(self._files())

    def new(self, name: Name, extends: Names) -> Draft:
        from cupola.project.drafting import draft

        return draft(self._loader(), str(name), extends)

    def house_rule(self, file: str, game: str) -> HouseRule:
        from cupola.project.house_rule import HouseRule

        return HouseRule(self._files(), file, game)

    def builder(self, house: str, game: str) -> Builder:
        from cupola.project.building import Builder

        return Builder(self._files(), house, game)

    # Games

    def game(
        self,
        name: Name | None,
        rules: Names = (),
        extra: Names = (),
        overrides: Mapping[str, object] | None = None,
        *,
        expressions: str | Sequence[str] = (),
        **asked: Unpack[Asking],
    ) -> Game:
        return self._asked_of(name, rules, extra, Typed(overrides or {}, asked), expressions)[1]

    def _asked_of(
        self, name: Name | None, rules: Names, extra: Names, typed: Typed, expressions: str | Sequence[str] = ()
    ) -> tuple[Subject, Game]:
        def load(typed: Typed) -> tuple[Subject, Game]:
            about = subject(self._files(), name, rules, expressions=expressions, **typed.asked)
            return about, about.game(rules, extra, typed.overrides)

        return loosely(load, typed, self._files(), name, [(rules, extra)])

    def _loaded(self, game: Game | Name) -> Game:
        return game if isinstance(game, Game) else self.game(game)

    def run(
        self,
        game: Game | Name,
        seed: int | None = None,
        dice: Sequence[int] | None = None,
        choices: Sequence[str] | None = None,
        max_states: int = limits.STATES,
        effort: float = 1,
        learning_seed: int = 1,
    ) -> Run:
        from cupola.sampling.run import run

        loaded = replace(self._loaded(game), learning=self.learning(effort, learning_seed, is_spread=True))
        return with_notes_on_settings(run(loaded, seed, dice, choices, max_states, self._counting("states")), loaded)

    def odds(
        self, game: Game | Name, max_states: int = limits.STATES, meanwhile: Callable[[Result], object] | None = None
    ) -> Result:
        """If the work takes long, `meanwhile` is given an estimate."""
        from cupola.exact.odds import odds

        loaded = self._loaded(game)
        progress = self._estimating(partial(self._estimate, loaded, _SECONDS_FOR_AN_ESTIMATE), meanwhile)
        return with_notes_on_settings(odds(loaded, max_states, lambda states: progress(states, None, "states")), loaded)

    def _estimating(
        self, estimate: Callable[[Progress], T | None], meanwhile: Callable[[T], object] | None
    ) -> Observer:
        due = perf_counter() + SECONDS_TO_AN_ESTIMATE

        def progress(done: int, total: int | None, unit: str) -> None:
            nonlocal due
            if meanwhile and perf_counter() > due and not isinstance(done, LearningProgress):
                due = inf
                if found := estimate(lambda _: self.progress(done, total, unit)):
                    meanwhile(found)
            self._observe(done, total, unit)

        return progress

    def estimate(self, game: Game | Name, seconds: float = _SECONDS_FOR_AN_ESTIMATE) -> Result | None:
        return self._estimate(self._loaded(game), seconds, self._counting("trials"))

    def _estimate(self, game: Game, seconds: float, progress: Progress) -> Result | None:
        from cupola.experiments.estimates import estimates

        found = estimates([game], seconds, progress)
        return with_notes_on_settings(found[0], game) if found else None

    def simulate(
        self,
        game: Game | Name,
        trials: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        max_states: int = limits.STATES,
        effort: float = 1,
        learning_seed: int = 1,
    ) -> Result:
        from cupola.experiments.measuring import sample, with_activity
        from cupola.game.session import new_seed

        seed = new_seed() if seed is None else seed
        totals = [limits.TRIALS if trials is None else trials]

        def progress(done: int) -> None:
            self._observe(done, totals[-1], "trials")

        fewer = totals.append if trials is None else None
        loaded = replace(with_activity(self._loaded(game)), learning=self.learning(effort, learning_seed))
        return with_notes_on_settings(
            sample(loaded, totals[0], seed, limited(self.workers, jobs), progress, max_states, fewer), loaded
        )

    def verify(self, game: Game | Name, depth: int | None = None, max_states: int = limits.STATES) -> Verdict:
        from cupola.verification.search import verify

        game = self._loaded(game)
        if game.recipe and game.recipe.asked.state is not None:
            raise Misuse("verify starts from a game, not a save; `export FILE` in `play` makes one")
        return verify(game, depth, max_states, self._counting("states"))

    def play(self, game: str, saver: Saver, terms: Terms | None = None) -> Referee:
        from cupola.play.opening import Terms, open_game

        terms = terms or Terms()
        learning = self.learning(terms.effort, terms.learning_seed, is_spread=True)
        return open_game(self._loader(), saver, game, terms, learning, self._counting("states"))

    def compare(
        self,
        game: Name,
        columns: Sequence[Names] = (),
        *,
        rules: Names = (),
        extra: Names = (),
        sweep: Sweep | Sequence[Sweep] | None = None,
        aim: object = None,
        overrides: Mapping[str, object] | None = None,
        trials: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        max_states: int | None = None,
        effort: float = 1,
        learning_seed: int = 1,
        meanwhile: Callable[[Comparison], object] | None = None,
        earlier: Comparison | None = None,
        **asked: Unpack[Asking],
    ) -> Comparison:
        """`meanwhile` is as for `odds`. Exact odds that `earlier` has of the very same game are taken from it."""
        from cupola.experiments.comparing import Columns, arranged
        from cupola.experiments.comparison import Sweep
        from cupola.experiments.measuring import method_of

        measure = method_of(trials, seed, max_states, self.learning(effort, learning_seed))
        measure.counts_activity = True
        known, compared = earlier.columns if earlier and trials is None else [], self._compared if earlier else ()

        def load(typed: Typed) -> Columns:
            about = subject(self._files(), game, () if columns else rules, **typed.asked)
            lists, added = arranged(about, columns, rules, extra, bool(sweep))
            swept = [Sweep(*each) for each in typed.sweeps]
            return Columns(about, lists, added, swept, typed.overrides, aim, known, compared)

        sweeps = [(each.name, list(each.values)) for each in ([sweep] if isinstance(sweep, Sweep) else sweep or ())]
        stacks = [([*rules, *each], extra) for each in columns or [()]]
        loaded = loosely(load, Typed(overrides or {}, asked, sweeps), self._files(), game, stacks)
        self._compared = loaded.games
        return loaded.measured(measure, limited(self.workers, jobs), self._estimating(loaded.estimated, meanwhile))

    def judge(
        self,
        house: str,
        game: str,
        is_learnt: bool = False,
        trials: int = limits.TRIALS,
        seed: int | None = None,
        effort: float = 1,
    ) -> Judgement:
        """Who wins, with and without `house`: if both sides play best, or else by their tactics."""
        from cupola.project.judging import judge

        return judge(self, self.house_rule(house, game), is_learnt, trials, seed, effort)

    def weigh(
        self,
        game: Name,
        *,
        rules: Names = (),
        extra: Names = (),
        overrides: Mapping[str, object] | None = None,
        trials: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        max_states: int | None = None,
        effort: float = 1,
        learning_seed: int = 1,
        **asked: Unpack[Asking],
    ) -> Weighing:
        from cupola.experiments.weighing import weigh

        about, loaded = self._asked_of(game, rules, extra, Typed(overrides or {}, asked))
        loaded = replace(loaded, learning=self.learning(effort, learning_seed))
        return weigh(about, loaded, trials, seed, max_states, limited(self.workers, jobs), self._observe)

    def points(
        self,
        game: Name,
        presets: str | Sequence[str] = (),
        *,
        anchor: str | None = None,
        budget: int | None = None,
        rules: Names = (),
        extra: Names = (),
        overrides: Mapping[str, object] | None = None,
        trials: int | None = None,
        seed: int = 1,
        jobs: int | None = None,
        max_states: int | None = None,
        effort: float = 1,
        learning_seed: int = 1,
        forewarn: Callable[[str], object] = lambda cost: None,
    ) -> PriceList:
        """`presets` and `anchor` are written as for the command. `forewarn` is told the cost, before any learning."""
        from cupola.pricing.loose_rosters import entries_of, with_rosters
        from cupola.pricing.points import Asked, price
        from cupola.pricing.sides import Sides

        entries = entries_of(presets)
        asked = Asked(
            presets=entries,
            anchor=anchor,
            budget=budget,
            trials=trials,
            seed=seed,
            max_states=max_states,
            learning=self.learning(effort, learning_seed),
        )
        about, loaded = self._asked_of(game, rules, extra, Typed(overrides or {}, {}))
        about, added = with_rosters(about, loaded, entries)
        sides = Sides(about, rules, [*extra, *added], dict(loaded.recipe.overrides) if loaded.recipe else {})
        return price(sides, asked, limited(self.workers, jobs), self.progress, forewarn)

    def price_battle(
        self, house: str, game: str, presets: Sequence[str], price: int
    ) -> tuple[PriceList, dict[str, int]]:
        """`points` on the board of any battle, with the first preset at `price`; and what each side has spent."""
        builder = self.builder(house, game)
        levelled = builder.for_pricing(presets)
        project = Project(levelled.files.store, self.workers)
        project.progress, project._kept = self.progress, dict(self._kept)
        found = project.points(levelled.rules.game, presets, anchor=f"{presets[0]}={price}", extra=levelled.rules.extra)
        return found, builder.totals({it.preset: it.points for it in found.prices if it.points and it.sort == "fitted"})

    # An editor's questions. Lines and columns count from 1.

    def problems(self, file: Name) -> dict[Path, list[Diagnostic]]:
        from cupola.editor.review import problems

        review = self._review(file)
        return problems(self.store.resolve(file), review) if review else {}

    def complete(self, file: Name, line: int, column: int) -> Completions:
        from cupola.editor.completion import complete
        from cupola.editor.cursor import Cursor

        path = self.store.resolve(file)
        return complete(Cursor(path, line, column), self._files(), self.played_with(path))

    def definition(self, file: Name, line: int, column: int) -> Span | None:
        from cupola.editor.cursor import Cursor
        from cupola.editor.navigation import find_at

        review = self._review(file)
        found = find_at(Cursor(self.store.resolve(file), line, column), review) if review else None
        return found.definition if found else None

    def hover(self, file: Name, line: int, column: int, beside: Iterable[Name] = ()) -> Hover | None:
        """The hooks listed are those of the file's own rules, and of the files `beside` it."""
        from cupola.editor.cursor import Cursor
        from cupola.editor.hover import hover_at

        review, others = self._review(file), filter(None, map(self._review, beside))
        return hover_at(Cursor(self.store.resolve(file), line, column), review, others) if review else None

    def close(self, file: Name) -> None:
        """Lets go of what was kept for an editor's questions about a file."""
        path = self.store.resolve(file)
        self._reviews = {main: each for main, each in self._reviews.items() if path not in each.files.reach(main)}

    def _review(self, file: Name) -> Review | None:
        from cupola.editor.review import review_of

        path = self.store.resolve(file)
        return review_of(path, self._files(), self._reviews, self.played_with(path))


def with_notes_on_settings(result: Noted, game: Game) -> Noted:
    if game.recipe and game.recipe.overrides:
        from cupola.experiments.settings import notes_on_settings

        result.notes += notes_on_settings(game)
    return result
