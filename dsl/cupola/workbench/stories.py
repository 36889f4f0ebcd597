"""The story of one play, and the search for a play that goes wrong."""

from msgspec.structs import replace

from cupola.asking.front_end import Misuse
from cupola.diagnostics.wording import plural
from cupola.game.setup import Game
from cupola.report.pages.rendering import render
from cupola.report.run import is_told_in_full, notes_on_sentences, report_of, watches_in_words
from cupola.report.story import full_account, laid_out, pictures_of
from cupola.report.text import assumed_line, safe
from cupola.report.verdict import replay_file, retold, verdict_lines
from cupola.telling.teller import Teller
from cupola.workbench.bench import Bench
from cupola.workbench.problems import Json, for_the_page, problem_json


def story(bench: Bench, seed: int, watch: list[str]) -> Json:
    game = _game(bench, watch)
    run = bench.project.run(game, seed)
    teller = Teller(game)
    return {
        "report": [replace(each, text=safe(each.text)) for each in report_of(run, teller)],
        "lines": list(laid_out(full_account(run))),
        "is_told_in_full": is_told_in_full(run),
        "boards": [render("board.html", picture=each, caption=caption) for caption, each in pictures_of(run).items()],
        "watch": {safe(name): safe(value) for name, value in watches_in_words(run, teller).items()},
        "notes": for_the_page(
            [*map(teller.plain, run.notes), *notes_on_sentences(teller), *assumed_line(run.assumptions)]
        ),
        "problems": list(map(problem_json, run.failure.diagnostics)) if run.failure else [],
    }


def verify(bench: Bench, depth: int | None) -> Json:
    game = _game(bench, [])
    verdict = bench.project.verify(game, depth)
    if not (found := verdict.counterexample):
        words = list(verdict_lines(game, replace(verdict, stopped_by=())))[2:]
        problems = list(map(problem_json, verdict.stopped_by))
        return {"is_sound": verdict.is_sound, "words": for_the_page(words), "lines": [], "problems": problems}
    first, then = retold(game, found)
    steps = plural(len(found.steps), "step")
    return {
        "is_sound": False,
        "words": [f"Something goes wrong {steps} after the scenario's own. No shorter way exists."],
        "lines": list(laid_out([*first, *then])),
        "problems": list(map(problem_json, found.diagnostics)),
        "replay": replay_file(game, found, bench.store.folder),
    }


def _game(bench: Bench, watch: list[str]) -> Game:
    if not bench.game:
        raise Misuse("there is no scenario to play")
    return bench.project.game(bench.game, extra=bench.house_rule().extra, watch=watch)
