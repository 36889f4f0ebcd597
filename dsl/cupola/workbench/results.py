"""Odds, sweeps and weighings, with and without the house rule."""

import shlex
from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse
from cupola.asking.subject import Asking
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.experiments.comparison import Comparison, alone, sweep_of
from cupola.experiments.weighing import Weighing
from cupola.project.pieces import departures
from cupola.report import odds_data
from cupola.report.pages.odds_page import report_page
from cupola.report.text import safe
from cupola.results.result import Result
from cupola.workbench.bench import Bench
from cupola.workbench.measures import Measure, measures_of
from cupola.workbench.problems import Json, for_the_page, problem_json
from cupola.workbench.views import comparison_view, weighing_view

_SEED = 1  # so that an estimate moves only when the rules do
_TRIALS = 10_000
_MOST_KEPT = 8

Answer = Comparison | Weighing
_Columns = list[list[str]]


class Question(Struct, kw_only=True):
    sort: Literal["odds", "weigh"] = "odds"
    watch: list[str] = []
    given: str = ""
    sweeps: list[tuple[str, str]] = []  # each name, with its values as typed
    aim: str = ""
    followed: str = ""  # the label of what is weighed or aimed; otherwise the first that can be

    @property
    def asked(self) -> Asking:
        return {"watch": self.watch, "given": self.given.strip() or None}


class _Answered(Struct):
    answer: Answer
    refusal: tuple[Diagnostic, ...] = ()  # why it is only a sample
    note: str = ""
    question: Question | None = None  # as it was put to the project
    labels: dict[str, str] = {}  # for a watch that was written for the designer


def measures(bench: Bench, watch: list[str]) -> list[str]:
    return [each.label for each in _measures(bench, watch)]


def _measures(bench: Bench, watch: list[str]) -> list[Measure]:
    return measures_of(bench.project.game(bench.game, extra=bench.house_rule().extra, watch=watch))


def view(bench: Bench, question: Json) -> Json:
    answered = _answered(bench, msgspec.convert(question, Question))
    answer = answered.answer
    shown = weighing_view(answer) if isinstance(answer, Weighing) else comparison_view(answer)
    shown["findings"] += for_the_page([answered.note])
    if shown["is_paired"] and (departed := departures(bench.house_rule())):
        shown["findings"].append(safe(f"You have changed the scenario, so both columns have this: {departed}."))
    for watch, label in answered.labels.items():
        shown["findings"] = [each.replace(watch, label) for each in shown["findings"]]
        shown["sections"] = [each | {"name": each["name"].replace(watch, label)} for each in shown["sections"]]
    return {**shown, "refusal": list(map(problem_json, answered.refusal))}


def file(bench: Bench, question: Json, form: Literal["html", "csv"]) -> str:
    """What the command would write."""
    answered = _answered(bench, msgspec.convert(question, Question))
    answer = answered.answer
    if form == "html":
        assert answered.question
        return report_page(answer, shlex.join(_command(bench, answered.question, answer)))
    return odds_data.weighing_csv(answer) if isinstance(answer, Weighing) else odds_data.comparison_csv(answer)


def _answered(bench: Bench, question: Question) -> _Answered:
    """Answers are kept until the files change, to be shown again or printed with no more work. The last is also kept
    for the columns that an edit leaves as they were."""
    if not bench.game:
        raise Misuse("there is no scenario to work out the odds of")
    files, key = (bench.house, bench.game, bench.rule_files()), msgspec.json.encode(question)
    if bench.kept.get("answers are of") != files:
        bench.kept |= {"answers are of": files, "answers": {}}
    answers: dict[bytes, _Answered] = bench.kept["answers"]
    if key not in answers:
        put, labels = _following(bench, question)
        found = _as_far_as_possible(bench, put, bench.house_rule().columns, bench.kept.get("last comparison"))
        answers[key] = replace(found, question=put, labels=labels)
        if isinstance(found.answer, Comparison):
            bench.kept["last comparison"] = found.answer
        if len(answers) > _MOST_KEPT:
            del answers[next(iter(answers))]
    return answers[key]


def _following(bench: Bench, question: Question) -> tuple[Question, dict[str, str]]:
    """A weighing and an aim go by the first watch, so what is to be followed is put first."""
    if question.sort != "weigh" and not question.aim:
        return question, {}
    if question.aim and len(question.sweeps) > 1:
        raise Misuse("to aim at a figure, vary only one thing: empty “And another, for a grid”, or “At”")
    offered = _measures(bench, question.watch)
    if not offered:
        raise Misuse("no watch here is a number, or a yes or no; give one under “Ask a question of your own”")
    followed = next((each for each in offered if each.label == question.followed), offered[0])
    watch = followed.of if "=" in question.aim else followed.watch  # such an aim names the outcomes itself
    others = [] if question.sort == "weigh" else question.watch or [each.of for each in offered]
    labels = {} if watch == followed.of else {safe(watch): safe(followed.label)}
    return replace(question, watch=list(dict.fromkeys([watch, *others]))), labels


def _as_far_as_possible(bench: Bench, question: Question, columns: _Columns, earlier: Comparison | None) -> _Answered:
    """A sample, if the exact answer is refused; and the house rule alone, if the question makes no sense without it."""
    try:
        return _Answered(_measured(bench, question, columns, None, earlier))
    except CupolaError as error:
        found = error.diagnostics
    if found[0].code in ("too-many-states", "no-exact-odds"):
        return _Answered(_measured(bench, question, columns, _TRIALS, None), refusal=found)
    if not columns[1:] or question.sort == "weigh":
        raise CupolaError(found)
    note = f"Only your rules are shown. Without them, {found[0].summary}."
    return replace(_as_far_as_possible(bench, question, columns[1:], earlier), note=note)


def _measured(
    bench: Bench, question: Question, columns: _Columns, trials: int | None, earlier: Comparison | None
) -> Answer:
    project, house, game = bench.project, bench.house_rule(), bench.game
    way: dict[str, Any] = {"trials": trials, "seed": _SEED if trials else None, **question.asked}
    if question.sort == "weigh":
        return project.weigh(game, extra=house.extra, **way)

    def tell(estimate: Comparison) -> None:
        bench.tell({"estimate": comparison_view(estimate)})

    sweeps = [sweep_of(*each) for each in question.sweeps]
    if columns[1:] or sweeps:
        way |= {"sweep": sweeps, "aim": question.aim or None, "meanwhile": tell, "earlier": earlier}
        return project.compare(game, columns if all(columns) else (), **way)
    loaded = project.game(game, extra=house.extra, **question.asked)

    def shown(result: Result) -> Comparison:
        return alone(loaded, result, columns[0])

    if trials:
        return shown(project.simulate(loaded, trials, _SEED))
    return shown(project.odds(loaded, meanwhile=lambda sample: tell(shown(sample))))


def _command(bench: Bench, question: Question, answer: Answer) -> Iterator[str]:
    result = answer.result if isinstance(answer, Weighing) else answer.columns[0].result
    if isinstance(answer, Comparison) and (answer.columns[1:] or question.sweeps):
        yield from ("cupola", "compare", bench.game)
        yield from filter(None, (",".join(columns[0].rulesets) for _, columns in answer.groups))
    else:
        verb = "weigh" if isinstance(answer, Weighing) else "simulate" if result.trials else "odds"
        yield from ("cupola", verb, bench.game)
        yield from (word for each in bench.house_rule().extra for word in ("--with", each))
    pairs = [*(("--sweep", "=".join(each)) for each in question.sweeps), *(("--watch", it) for it in question.watch)]
    pairs += [("--given", question.given), ("--aim", question.aim)]
    pairs += [("--trials", str(result.trials)), ("--seed", str(result.seed))] if result.trials else []
    yield from (word for pair in pairs if pair[1] for word in pair)
