"""The commands that give chances: odds, simulate, compare, weigh and points."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

import click
from click.core import ParameterSource

from cupola.asking.front_end import Misuse
from cupola.cli import options
from cupola.cli.options import F, Names
from cupola.cli.output import echo, echo_assumed, echo_json, failures_reported, opened, wipe
from cupola.experiments.comparison import Comparison, Sweep, alone, sweep_of
from cupola.experiments.weighing import Weighing
from cupola.game.setup import Game
from cupola.host.outputs import Output
from cupola.project.project import Project
from cupola.report import odds_data
from cupola.results.result import Result

Page = Path | None

_fractions = click.option("--fractions", is_flag=True, help="Show every exact fraction, however long.")
_jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), help="The most processes to use. It never changes the result."
)
_activity = click.option(
    "--activity", is_flag=True, help="Show how often each action was taken, and map where each side went."
)
_report = options.page(options.HTML, "Also write a page with charts (.html) here.")
_formats = options.formats("csv", "csv-summary")
_dice = click.option(
    "-e",
    "--expression",
    "expressions",
    multiple=True,
    metavar="EXPR",
    help="Watch dice, such as 4d6kh3. It needs no game.",
)


def _question(command: F) -> F:
    return options.ruleset_options(options.settings(options.asking(command)))


def _either_way(command: F) -> F:
    trials = click.option("--trials", type=click.IntRange(1), help="Sample this many plays, rather than solve exactly.")
    return trials(options.seed(_jobs(options.states_either_way(options.learning(command)))))


def _portable(name: str) -> str:
    """A page gets posted, so a full path is given from the current folder and names nobody's home."""
    with suppress(ValueError):  # another drive
        return os.path.relpath(name) if Path(name).is_absolute() else name
    return name


def _command(result: Result) -> str:
    """The command being run, with all that decides its result. That includes a seed that was not given."""
    context = click.get_current_context()
    given = context.params
    words = ["cupola", str(context.command.name), *([_portable(given["game"])] if given["game"] else [])]
    words += (",".join(_portable(name.strip()) for name in each.split(",")) for each in given.get("columns", ()))
    pairs = [("--rules", _portable(name)) for name in given["rules"]]
    pairs += (("--with", _portable(name)) for name in given["extra"])
    for name, value in given["overrides"].items():
        pairs.append(("--plays" if name.endswith(".plays") else "--set", f"{name.removesuffix('.plays')}={value}"))
    pairs += (("--sweep", f"{each.name}={','.join(map(str, each.values))}") for each in given.get("sweep", ()))
    pairs += (("-e", each) for each in given.get("expressions", ()))
    pairs += (("--watch", each) for each in given.get("watch", ()))
    pairs += (("--for", _portable(each)) for each in given.get("presets", ()))
    plain = ("given", "steps", "aim", "anchor", "budget")
    pairs += ((f"--{key}", str(given[key])) for key in plain if given.get(key) is not None)
    if "presets" in given:  # it samples only the matches that are large, unless it is told how many trials
        pairs += ((f"--{key}", str(given[key])) for key in ("trials", "seed") if given[key] is not None)
    elif result.trials:
        pairs += ("--trials", str(result.trials)), ("--seed", str(result.seed))
    if context.get_parameter_source("max_states") is not ParameterSource.DEFAULT:
        pairs.append(("--max-states", str(given["max_states"])))
    pairs += (
        (f"--{key.replace('_', '-')}", f"{given[key]:g}" if key == "effort" else str(given[key]))
        for key in ("effort", "learning_seed")
        if given.get(key, 1) != 1
    )
    words += (word for pair in pairs for word in pair)
    return shlex.join([*words, "--fractions"] if given.get("fractions") else words)


def _block(stream: TextIO) -> str:
    return "█" if "utf" in stream.encoding.lower() else "#"


def _show(
    answer: Comparison | Weighing,
    page: Output | None,
    form: str,
    fractions: bool = False,
    is_single: bool = False,
    activity: bool = False,
) -> None:
    result = answer.result if isinstance(answer, Weighing) else answer.columns[0].result
    if page:
        from cupola.report.pages.odds_page import report_page

        with failures_reported(form):
            page.write(report_page(answer, _command(result), fractions))
        click.echo(f"Wrote {click.format_filename(page.path)}", err=True)
    if form == "json":
        echo_json(odds_data.as_json(result if is_single else answer))
    elif form == "text":
        from cupola.report import odds as text
        from cupola.report.terminal import printed

        block = _block(sys.stdout)
        show = text.single if is_single else text.compared
        parts = (
            text.ranking(answer, block) if isinstance(answer, Weighing) else show(answer, fractions, block, activity)
        )
        click.echo(printed(parts, sys.stdout.isatty()))
    else:
        click.echo(_csv(answer, form, is_single, activity), nl=False)
        echo(odds_data.csv_notes(answer), err=True)
    results = [result] if isinstance(answer, Weighing) else [each.result for each in answer.columns]
    echo_assumed([each for found in results for each in found.assumptions], err=form != "text")


def _csv(answer: Comparison | Weighing, form: str, is_single: bool, activity: bool) -> str:
    if isinstance(answer, Weighing):
        return odds_data.weighing_csv(answer)
    if activity:
        return odds_data.activity_csv(answer)
    if form == "csv-summary":
        return odds_data.summary_csv(answer)
    return odds_data.result_csv(answer.columns[0].result) if is_single else odds_data.comparison_csv(answer)


def _with_an_estimate(project: Project, game: Game, max_states: int) -> Result:
    from cupola.report.odds import estimate
    from cupola.report.terminal import printed

    shown: list[Result] = []

    def show(sample: Result) -> None:
        wipe(project.progress)
        echo([printed(estimate(alone(game, sample), _block(sys.stderr)), True), ""], err=True)
        shown.append(sample)

    try:
        return project.odds(game, max_states, show)
    except KeyboardInterrupt:
        if not shown:
            raise
        wipe(project.progress)
        echo(["Stopped. The estimate above is all there is; `cupola simulate` gives a closer one."], err=True)
        raise click.exceptions.Exit(130) from None


@click.command()
@click.argument("game", required=False)
@_dice
@_question
@_fractions
@options.max_states
@_report
@_formats
def odds(game: str | None, fractions: bool, max_states: int, output: Page, form: str, **given: Any) -> None:
    """Give the exact chances of each watch.

    GAME is a file, a bundled id or a save.
    """
    with opened(form) as project:
        loaded, page = project.game(game, **given), Output(output, "report") if output else None
        result = (
            _with_an_estimate(project, loaded, max_states) if sys.stderr.isatty() else project.odds(loaded, max_states)
        )
    _show(alone(loaded, result), page, form, fractions, is_single=True)


@click.command()
@click.argument("game", required=False)
@_dice
@_question
@click.option(
    "--trials", type=click.IntRange(1), help="How many times to play: 10,000, or fewer if learnt players are slow."
)
@options.seed
@_jobs
@options.states_to_play_by
@options.learning
@_activity
@_report
@_formats
def simulate(
    game: str | None,
    trials: int | None,
    seed: int | None,
    jobs: int | None,
    max_states: int,
    effort: float,
    learning_seed: int,
    activity: bool,
    output: Page,
    form: str,
    **given: Any,
) -> None:
    """Estimate the chances by playing many times.

    GAME is a file, a bundled id or a save.
    """
    with opened(form) as project:
        loaded, page = project.game(game, **given), Output(output, "report") if output else None
        result = project.simulate(loaded, trials, seed, jobs, max_states, effort, learning_seed)
    _show(alone(loaded, result), page, form, is_single=True, activity=activity)


def _sweeps(context: click.Context, parameter: click.Parameter, texts: Names) -> list[Sweep]:
    try:
        return [sweep_of(*text.partition("=")[::2]) for text in texts]
    except Misuse as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("game")
@click.argument("columns", nargs=-1)
@_question
@click.option(
    "--sweep",
    multiple=True,
    callback=_sweeps,
    metavar="NAME=1..5",
    help="Try each value of a constant or a field, or each preset for an entity. Twice makes a grid.",
)
@click.option(
    "--aim",
    metavar="50%",
    help="Name the value swept that is nearest to this, or that makes two outcomes even: sherman=panzer.",
)
@_either_way
@_fractions
@_activity
@_report
@_formats
def compare(game: str, columns: Names, fractions: bool, activity: bool, output: Page, form: str, **given: Any) -> None:
    """Show what a house rule or a figure does to the odds.

    Each of COLUMNS is a comma-separated list of rulesets, used in place of the game's own. Those given
    with --rules or --with are in every column. A single column, or --with alone, is set beside the game as written.
    """
    lists = [[name.strip() for name in column.split(",") if name.strip()] for column in columns]
    if activity and given["trials"] is None:
        raise click.UsageError("--activity counts what is done in sampled plays, so it goes with --trials")
    with opened(form) as project:
        page = Output(output, "report") if output else None
        comparison = project.compare(game, lists, **given)
    _show(comparison, page, form, fractions, activity=activity)


@click.command()
@click.argument("game")
@_question
@_either_way
@_report
@options.formats("csv")
def weigh(game: str, output: Page, form: str, **given: Any) -> None:
    """Rank the figures, house rules and actions that move one watch.

    GAME is a file, a bundled id or a save. The watch is its first, or the one given with --watch.
    """
    with opened(form) as project:
        page = Output(output, "report") if output else None
        weighing = project.weigh(game, **given)
    _show(weighing, page, form)


@click.command()
@click.argument("game")
@click.option(
    "--for",
    "presets",
    multiple=True,
    metavar="PRESETS",
    help="A roster's file, or a list such as stuart,sherman. By default, the rosters' rows, or else every preset.",
)
@click.option("--anchor", metavar="PRESET=80", help="The price that sets the scale. By default, the first costs 100.")
@click.option("--budget", type=click.IntRange(1), help="About what a side spends. By default, five of the anchor.")
@options.ruleset_options
@options.settings
@options.assumed
@click.option("--trials", type=click.IntRange(2), help="Sample this many plays from each side of every match.")
@click.option("--seed", type=int, default=1, show_default=True, help="For the dice of the matches that are sampled.")
@_jobs
@click.option("--max-states", type=click.IntRange(1), help="Sample any match that has more states than this.")
@options.learning
@options.page(options.HTML, "Also write a page with the grid of matches (.html) here.")
@options.formats("csv")
def points(game: str, output: Page, form: str, **given: Any) -> None:
    """Find what each preset should cost, so that forces of equal points fight evenly.

    GAME has two players with `wants`, who each control one entry that has `copies`. Try: cupola points armor-meeting
    """
    from cupola.report import points as priced
    from cupola.report.terminal import printed, sentences

    def forewarn(cost: str) -> None:
        wipe(project.progress)
        echo([printed(sentences([cost]), False).strip()], err=True)

    with opened(form) as project:
        page = Output(output, "report") if output else None
        found = project.points(game, forewarn=forewarn, **given)
    if page:
        from cupola.report.pages.odds_page import report_page

        with failures_reported(form):
            page.write(report_page(found, _command(found.setting.columns[0].result)))
        click.echo(f"Wrote {click.format_filename(page.path)}", err=True)
    if form == "json":
        echo_json(priced.as_json(found))
    elif form == "text":
        click.echo(printed(priced.as_text(found), sys.stdout.isatty()))
    else:
        click.echo(priced.points_csv(found), nl=False)
        echo(priced.csv_notes(found), err=True)
    echo_assumed(found.setting.columns[0].result.assumptions, err=form != "text")
