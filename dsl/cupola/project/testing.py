"""Runs the examples of rulesets, and the games that assert."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Observer
from cupola.diagnostics import Diagnostic
from cupola.lint.whole_files import Checked
from cupola.load.loader import OVERRIDE, Loader
from cupola.load.spelling import Spelling
from cupola.project.base_examples import Changes, changes_by
from cupola.ruleset.nodes import Scalar
from cupola.verification.coverage import Coverage
from cupola.verification.examples import Result, asserts, run_example


class Outcome(Struct):
    """All that one `cupola test` found."""

    results: list[Result]
    errors: list[Diagnostic]  # those in the files themselves
    coverage: Coverage | None = None
    required: Decimal | int | None = None  # the least coverage that passes, in percent
    passed_over: list[str] = []
    bases: list[Changes] | None = None  # if asked for. A house rule is meant to change things, so these fail nothing.

    @property
    def failed(self) -> list[Result]:
        return [each for each in self.results if each.diagnostics]

    @property
    def shortfall(self) -> Diagnostic | None:
        if self.coverage is None or self.required is None:
            return None
        total = len(self.coverage.parts)
        if 100 * (total - len(self.coverage.missed)) >= self.required * total:
            return None
        summary = f"coverage is {share_reached(self.coverage)}, under the {self.required}% asked for"
        return Diagnostic("low-coverage", None, summary, "add examples that reach what was missed")

    @property
    def has_passed(self) -> bool:
        return not (self.errors or self.failed or self.shortfall)


def share_reached(coverage: Coverage) -> str:
    """Rounded down, so that it never reads as a figure that was not met."""
    total = len(coverage.parts)
    return f"{1000 * (total - len(coverage.missed)) // total / 10:g}%"


def reseat(loader: Loader, checked: list[Checked], overrides: Mapping[str, str]) -> None:
    """Each `PLAYER.plays` goes to every game and example that has such a player."""
    known = set()
    for each in checked:
        for at, game in enumerate(each.games):
            scenario, ways = game.scenario, {}
            for typed, way in overrides.items() if scenario.players else ():
                spelling = Spelling([game])
                if player := spelling.players.find(typed.removesuffix(".plays")):
                    known.add(typed)
                    ways[f"{player}.plays"] = Scalar.typed(OVERRIDE, spelling.way(way))
            if ways and each.rules:
                title = replace(Scalar.typed(OVERRIDE, scenario.name), span=scenario.span)
                each.games[at] = loader.sure(loader.scenario(each.rules, title, scenario.body, ways))
    for name in (name.removesuffix(".plays") for name in overrides if name not in known):
        loader.diagnostics.add("unknown-name", None, f"nothing that is tested has a player called `{name}`")


def test(
    loader: Loader,
    checked: list[Checked],
    measures: bool,
    fail_under: Decimal | int | None,
    allow_empty: bool,
    with_bases: bool,
    max_states: int,
    progress: Observer,
) -> Outcome:
    coverage = Coverage() if measures or fail_under is not None else None
    for each in checked:
        if coverage and each.rules and each.rules.is_sound and each.layer:
            coverage.measure(each.rules.rulebook, each.layer)
    games = [game for each in checked for game in each.games if not each.is_game or asserts(game)]
    results: list[Result] = []
    for game in games:
        results.append(
            run_example(game, coverage, max_states, lambda _: progress(len(results), len(games), "examples"))
        )
        progress(len(results), len(games), "examples")
    sound = (each.layer for each in checked if each.layer and each.layer.bases and each.rules and each.rules.is_sound)
    bases = [changes_by(layer, loader, max_states, progress) for layer in sound] if with_bases else None
    if not (results or any(each.examples for each in bases or ()) or allow_empty or loader.diagnostics.error_count):
        fix = "add `examples:` to a ruleset, or an `expect` to a game"
        loader.diagnostics.add("nothing-found", None, "there is nothing to test here", fix)
    elif fail_under is not None and results and all(each.is_game for each in checked):
        fix = "name the ruleset to measure as well as the games"
        loader.diagnostics.add("nothing-found", None, "there is no ruleset here for `--fail-under` to measure", fix)
    errors = [each for each in loader.diagnostics if each.severity == "error"]
    return Outcome(results, errors, coverage, fail_under, bases=bases)
