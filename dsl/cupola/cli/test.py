import click

from cupola.analysis.checking import check_file, find
from cupola.analysis.coverage import Coverage
from cupola.analysis.examples import asserts, run_example
from cupola.analysis.loading import Loader
from cupola.cli import options
from cupola.cli.output import echo, echo_json
from cupola.report.examples import results_json, results_lines


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--coverage", "measures", is_flag=True, help="List the rules, clauses and rows that no example reached.")
@options.ruleset_options
@options.max_states
@options.formats()
def test(
    paths: tuple[str, ...], measures: bool, rules: tuple[str, ...], extra: tuple[str, ...], max_states: int, form: str
) -> None:
    """Run examples, and games that assert.

    PATHS are rulesets, games, folders or bundled ids. The examples of their bases are not run.
    """
    loader = Loader()
    checked = [check_file(path, loader, rules, extra) for path in find(paths, loader)]
    options.require_a_game(checked, rules, extra)
    coverage = Coverage() if measures else None
    for each in checked:
        if coverage and each.rules and each.rules.is_sound and each.layer:
            coverage.measure(each.rules.rulebook, each.layer)
    games = [game for each in checked for game in each.games if not each.is_game or asserts(game)]
    results = [run_example(game, coverage, max_states) for game in games]
    if not results and not loader.diagnostics.error_count:
        fix = "add `examples:` to a ruleset, or an `expect` to a game"
        loader.diagnostics.add("nothing-found", None, "there is nothing to test here", fix)
    errors = [each for each in loader.diagnostics if each.severity == "error"]
    if form == "json":
        echo_json(results_json(results, errors, coverage))
    else:
        echo(results_lines(results, errors, coverage))
    raise click.exceptions.Exit(1 if errors or any(each.diagnostics for each in results) else 0)
