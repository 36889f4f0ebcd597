"""The verdict on a battle, where it was fought, and one play of it to step through."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from cupola.check.words import capitalized
from cupola.project.judging import Judgement, typical
from cupola.report import activity
from cupola.report.judgement import finding
from cupola.report.odds_words import notes_of
from cupola.report.text import safe
from cupola.sampling.run import Run
from cupola.sheet.picture import Surveyor
from cupola.telling.moments import moment
from cupola.telling.passages import Passage, passages
from cupola.telling.teller import Teller
from cupola.workbench.bench import Bench
from cupola.workbench.maps import map_of
from cupola.workbench.problems import Json, for_the_page, problem_json
from cupola.workbench.views import comparison_view

_SEED = 1  # so that a verdict moves only when the battle does
_MOST_KEPT = 4
_LAYERS = {"drove": "Drives", "fired": "Fires from", "lost": "Dies"}


class _Replay(Struct):
    judgement: Judgement
    after: int
    run: Run
    teller: Teller
    surveyor: Surveyor
    report: list[Passage]


def view(bench: Bench, is_learnt: bool, trials: int) -> Json:
    return _shown(_judged(bench, is_learnt, trials))


def battle(bench: Bench, is_learnt: bool, trials: int, after: int) -> Json:
    """A typical one, whose seed is above `after`."""
    replay = _replay(bench, is_learnt, trials, after)
    return {
        "seed": replay.run.seed,
        "report": [{"kind": each.kind, "text": safe(each.text), "turn": each.turn} for each in replay.report],
        "winner": next(
            (at for at, each in enumerate(replay.judgement.wins.values()) if replay.run.watch.get(each)), None
        ),
        "problems": list(map(problem_json, replay.run.failure.diagnostics)) if replay.run.failure else [],
    }


def line(bench: Bench, is_learnt: bool, trials: int, after: int, at: int) -> Json:
    """The board as it stood after that line of the battle's report."""
    replay = _replay(bench, is_learnt, trials, after)
    ends = [0, *(each.end for each in replay.report[: at + 1])]
    found = moment(replay.teller, replay.run.trace, replay.run.game.state, max(ends[:-1], default=0), max(ends))
    picture = replay.surveyor.picture(found.state)
    return {"map": picture and map_of(picture), "moves": found.moves, "attacks": found.attacks}


def _judged(bench: Bench, is_learnt: bool, trials: int) -> Judgement:
    """The last few are kept, so that a look at another step, or a change that is undone, costs nothing."""
    key = bench.house, bench.game, is_learnt and bench.effort, trials, bench.rule_files()
    kept: list[tuple[object, Judgement]] = bench.kept.setdefault("judged", [])
    if found := next((each for own, each in kept if own == key), None):
        return found
    found = bench.project.judge(bench.house, bench.game, is_learnt, trials, _SEED, bench.effort)
    kept[:] = [(key, found), *kept[: _MOST_KEPT - 1]]
    return found


def _replay(bench: Bench, is_learnt: bool, trials: int, after: int) -> _Replay:
    judgement, last = _judged(bench, is_learnt, trials), bench.kept.get("replay")
    if not (last and last.judgement is judgement and last.after == after):
        game, result = judgement.game, judgement.comparison.columns[-1].result
        run = typical(
            result, judgement.wins.values(), lambda seed: bench.project.run(game, seed, effort=bench.effort), after
        )
        teller = Teller(game)
        last = _Replay(judgement, after, run, teller, Surveyor(game), passages(teller, run.trace, game.state))
    replay: _Replay = last
    bench.kept["replay"] = replay
    return replay


def _shown(judgement: Judgement) -> Json:
    comparison = judgement.comparison
    figures = comparison_view(comparison)
    figures["sections"] = [each for each in figures["sections"] if each["name"] not in judgement.wins.values()]
    caveats = for_the_page([judgement.note, *notes_of(comparison, in_full=True)])
    figures["notes"] = [each for each in figures["notes"] if each not in caveats]
    return {
        **asdict(finding(judgement)),
        "caveats": caveats,
        "layers": list(_layers(judgement)),
        "deeds": for_the_page(activity.findings(comparison, in_full=False)),
        "figures": figures,
    }


def _layers(judgement: Judgement) -> Iterator[Json]:
    """For each column and each side: how often it happened in each place, in an average battle."""
    counted = [each.result.activity for each in judgement.comparison.columns]
    for layer in counted[-1].layers if counted[-1] else ():
        columns = [
            [
                {place: times / each.plays for place, times in each.players[side].places.get(layer, {}).items()}
                for side in judgement.wins
            ]
            for each in counted
            if each
        ]
        yield {"id": layer, "name": _LAYERS.get(layer) or capitalized(safe(layer)), "columns": columns}
