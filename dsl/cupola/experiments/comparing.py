"""One game under several lists of rulesets, or with figures varied, side by side."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names, Observer, Workers
from cupola.asking.subject import Subject
from cupola.diagnostics import CupolaError
from cupola.experiments.aims import aims_of, target_of
from cupola.experiments.comparison import Column, Comparison, Sweep, about
from cupola.experiments.estimates import estimates
from cupola.experiments.line_up import contrasts, line_up
from cupola.experiments.measuring import Method, for_each_game
from cupola.experiments.sameness import notes_on_sameness
from cupola.experiments.settings import idle_settings, notes_on_settings
from cupola.experiments.sweeps import cells_of, passed_over
from cupola.experiments.unused import Part, Silence, differing, idle_figures, silent
from cupola.game.setup import Game
from cupola.game.watches import has_best_play
from cupola.graph.budget import Progress
from cupola.load.loader import texts_of
from cupola.results.result import Result
from cupola.ruleset.merge import MergedRules
from cupola.syntax.entries import entries_in

Measure = Callable[[Game], Result]

_SECONDS_FOR_AN_ESTIMATE = 1.0
_FEW_COLUMNS = 2  # the progress of these is told within each


def arranged(
    subject: Subject, columns: Sequence[Names], rules: Names, extra: Names, is_swept: bool
) -> tuple[list[Names], Names]:
    """The columns, and what is added to them all. A single one, or `extra` alone, is set beside the game as written."""
    lists: list[Names] = [[*rules, *column] for column in columns]
    if not (columns or is_swept or extra) or not all(lists):
        raise Misuse("give lists of rulesets to compare, like: base base,house-rule.yaml; or give --sweep")
    if is_swept or len(lists) > 1:
        return lists or [rules], extra
    own, loader = list(rules or subject.listed), subject.loader
    if not own:
        document = loader.files.read(subject.path, "game", loader.diagnostics)
        own = [*subject.names_of(loader.sure(loader.rulesets((), document)))]
    return ([own, *lists], extra) if lists else ([own, [*own, *extra]], ())


class Columns:
    """Each of `lists` replaces the game's list of rulesets; with none, the game's own is used.

    Every column is loaded before any is measured, so that a slip in the last is reported at once. A game that is
    among those `loaded` is not loaded again, and one that has exact odds among the `earlier` is not solved again.
    """

    def __init__(
        self,
        subject: Subject,
        lists: Sequence[Names],
        extra: Names,
        sweep: Sweep | Sequence[Sweep] | None,
        overrides: Mapping[str, object],
        aim: object = None,
        earlier: Sequence[Column] = (),
        loaded: Sequence[Game] = (),
    ) -> None:
        self.earlier, unchanged = earlier, []
        self.subject, self.lists = subject, [each or subject.listed for each in lists or [()]]
        loader, known, stacks = subject.loader, [], []
        document = loader.sure(loader.files.read(subject.path, "game", loader.diagnostics))
        for rules in self.lists:
            with self._in_column(rules):
                paths = loader.sure(loader.rulesets([*rules, *extra], None if rules else document))
                merged = loader.sure(loader.merged(paths, subject.path))
            loader.under.in_other_columns.update(layer.id for layer in merged.layers)
            known.append(settable(merged))
            sources = tuple(paths), texts_of(document, merged.layers), subject.asked
            recipes = ((game.recipe, game) for game in loaded)
            unchanged.append(
                {it.overrides: game for it, game in recipes if it and (it.rulesets, it.texts, it.asked) == sources}
            )
            stacks.append(paths)
        sweeps = [sweep] if isinstance(sweep, Sweep) else sweep or ()
        context = cache(lambda: loader.sure(loader.rules(stacks[0], subject.path)).context)
        first = cache(lambda: subject.game(self.lists[0], extra, {})) if "board" in document.root else None
        self.cells, self.passed_over = cells_of(sweeps, overrides, context, first), passed_over(sweeps, context)
        self.games: list[Game] = []
        self.names: list[list[str]] = []
        for at, (rules, own, same) in enumerate(zip(self.lists, known, unchanged, strict=True)):
            asked = self._own_moves(overrides, stacks, at)
            kept = {key: value for key, value in asked.items() if is_for(key, own, known)}
            listed = [str(each) for each in rules] or [each.text for each in document.root.scalars("rulesets")]
            self.names.append([*listed, *map(str, extra)])
            for swept in self.cells:
                with self._in_column(rules):
                    settings = tuple((name, str(value)) for name, value in (kept | swept).items())
                    self.games.append(same.get(settings) or subject.game(rules, extra, kept | swept))
        if aim is not None and len(self.cells[0]) != 1:
            raise Misuse("--aim goes with one --sweep")
        self.target = None if aim is None else target_of(str(aim), self.games)
        # What each column has that its counterpart under the first rulesets has not, and the other way about.
        books = [game.program.rulebook for game in self.games[:: len(self.cells)]]
        self.new = [differing(each, books[0]) if at else [] for at, each in enumerate(books)]
        self.old = [differing(books[0], each) if at else [] for at, each in enumerate(books)]

    @contextmanager
    def _in_column(self, rules: Names) -> Iterator[None]:
        try:
            yield
        except CupolaError as error:
            if len(self.lists) == 1:
                raise
            raise _noted(error, self._where(rules, error)) from None

    def _where(self, rules: Names, error: CupolaError) -> str:
        note = f"This is in the column `{','.join(map(str, rules))}`"
        lacked = [each for other in self.lists for each in other if each not in rules]
        if not lacked or not any(each.code.startswith("unknown-") for each in error.diagnostics):
            return f"{note}."
        if len(self.lists) == 2 and set(rules) < set(self.lists[1]):
            fix = "What needs that ruleset goes in the game, beneath `under:` and its name"
            return f"{note}, which is the game without `{lacked[0]}`. {fix}."
        return f"{note}. A ruleset that every column needs goes after `--with`."

    def _own_moves(self, overrides: Mapping[str, object], stacks: list[list[Path]], at: int) -> dict[str, object]:
        """A tactic that is typed in may have actions that only some columns have. The others pass over them."""
        own, loader = dict(overrides), self.subject.loader
        for name, value in overrides.items():
            if name.endswith(".plays") and (tactic := re.fullmatch(r"\[(.*)\]", str(value).strip())):
                books = [each.rulebook.routines for paths in stacks if (each := loader.rules(paths, self.subject.path))]
                elsewhere = set[str]().union(*books).difference(books[at]) if len(books) == len(stacks) else set()
                moves = (each for each in entries_in(tactic[1]) if re.split(r"\W", each)[0] not in elsewhere)
                own[name] = f"[{', '.join(moves)}]"
        return own

    def _task(self, at: int, measure: Method | Measure) -> "Callable[[Game, Progress], _Found]":
        group = at // len(self.cells)
        suspects = self.new[group] if group else list(dict.fromkeys(part for each in self.old for part in each))
        first, own = (self.games[each].program.rulebook for each in (0, at))
        new_actions = [each.name for each in own.actions if each.name not in first.routines]
        same = (each.result for each in self.earlier if each.about.recipe == self.games[at].recipe and not new_actions)
        if known := next((each for each in same if not each.trials), None):
            measure = partial(_known, known)
        return partial(_measured, measure, suspects, new_actions)

    def estimated(self, progress: Progress) -> Comparison | None:
        """From a moment's sampling. None if that finds nothing for some column."""
        samples = estimates(self.games, _SECONDS_FOR_AN_ESTIMATE, progress)
        return self._comparison(self._column(*each) for each in enumerate(samples)) if samples else None

    def _column(self, at: int, result: Result) -> Column:
        group, cell = divmod(at, len(self.cells))
        return Column(self.names[group], self.cells[cell], about(self.games[at]), result)

    def _comparison(self, columns: Iterable[Column]) -> Comparison:
        return Comparison(list(columns), line_up(self.games[0], self.cells[0]), len(self.cells))

    def measured(
        self, measure: Method | Measure, workers: Workers | None = None, progress: Observer = lambda *told: None
    ) -> Comparison:
        count, trials = len(self.games), measure.trials if isinstance(measure, Method) else None
        if isinstance(measure, Method) and trials and workers and count < workers.cores:
            measure, workers = replace(measure, workers=workers), None  # a column's own trials keep more cores busy

        def tell(done: int, so_far: int) -> None:
            if count > _FEW_COLUMNS:
                progress(done, count, "columns")
            else:
                progress(so_far, trials, "trials" if trials else "states")

        def stop(at: int, error: CupolaError) -> None:
            group, cell = divmod(at, len(self.cells))
            parts = [",".join(self.names[group])] if self.names[1:] else []
            parts += (f"{name}={value}" for name, value in self.cells[cell].items())
            raise _noted(error, f"This is in the column `{', '.join(parts)}`.") if count > 1 else error

        tasks = [(game, self._task(at, measure)) for at, game in enumerate(self.games)]
        found = for_each_game(tasks, workers, self.subject.loader.files.kept, tell, stop)
        columns = list(self._columns([each for each in found if isinstance(each, _Found)]))
        if notes := [*notes_on_settings(*self.games), *self.passed_over]:
            for column in columns:
                column.result = replace(column.result, notes=list(dict.fromkeys([*column.result.notes, *notes])))
        comparison = self._comparison(columns)
        comparison.notes += notes_on_sameness(comparison, idle_settings(*self.games))
        if self.target is not None:
            comparison.aims = aims_of(comparison, self.target, self.games)
        return comparison

    def _columns(self, found: "list[_Found]") -> Iterator[Column]:
        for at, (game, own) in enumerate(zip(self.games, found, strict=True)):
            group, cell = divmod(at, len(self.cells))
            column = self._column(at, own.result)
            if group:
                sides = (self.new[group], own.silence), (self.old[group], found[cell].silence)
                marks = [(part, silence) for parts, silence in sides for part in parts]
                used = {part.rule for part, silence in marks if part not in silence.never | silence.perhaps}
                doubted = {part.rule for part, silence in marks if part in silence.perhaps}
                idle = [name for name in dict.fromkeys(part.rule for part, _ in marks) if name not in used]
                column.unused = [name for name in idle if name not in doubted]
                column.seldom_used = [name for name in idle if name in doubted]
                column.unused_figures = idle_figures(game, self.games[cell].program.rulebook)
                column.under = contrasts(self.games[cell], game)
            yield column


def _known(odds: Result, game: Game) -> Result:
    return odds


class _Found(Struct):
    result: Result
    silence: Silence


def _measured(
    measure: Method | Measure, suspects: list[Part], new_actions: list[str], game: Game, progress: Progress
) -> _Found:
    players = game.scenario.players
    is_told = new_actions and has_best_play(game) and not any(each.plays_at_random for each in players)
    chosen: set[str] | None = set() if is_told and isinstance(measure, Method) and not measure.trials else None
    result = measure.measure(game, progress, chosen) if isinstance(measure, Method) else measure(game)
    never_taken = [] if chosen is None else [name for name in new_actions if name not in chosen]
    silence = silent(game, suspects, never_taken, result if result.trials else None, progress)
    return _Found(result, silence)


def settable(merged: MergedRules) -> set[str]:
    return {*merged.constants, *(f".{field}" for kind in merged.kinds.values() for field in kind.parts)}


def is_for(name: str, known: set[str], known_by_each: list[set[str]]) -> bool:
    """What only some columns have is set in those. A name that none has is for them all, so that it is reported."""
    ending = "".join(name.rpartition(".")[1:])
    return ending in known or not any(ending in each for each in known_by_each)


def _noted(error: CupolaError, note: str) -> CupolaError:
    return CupolaError(
        (replace(each, notes=(*each.notes, note)) for each in error.diagnostics), error.dice, error.choices
    )
