"""Odds, samples, comparisons and weighings as JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import to_builtins

from cupola.experiments.comparison import Column, Comparison
from cupola.experiments.weighing import Weighing
from cupola.pricing.price_list import PriceList
from cupola.report import learnt, points
from cupola.report import odds_words as words
from cupola.report import weighing as weighed
from cupola.report.activity import counted
from cupola.report.spreadsheet import as_csv, cell, outcome_cell
from cupola.report.text import safe
from cupola.results.activity import Activity
from cupola.results.fraction import LongFraction
from cupola.results.result import Result
from cupola.results.statistics import LARGEST_DRAWN, figure_of, given_of, wilson


def as_json(answer: Result | Comparison | Weighing | PriceList) -> dict[str, Any]:
    """What the command prints with `--format json`."""
    if isinstance(answer, PriceList):
        return points.as_json(answer)
    if isinstance(answer, Comparison):
        return _comparison_json(answer)
    return _weighing_json(answer) if isinstance(answer, Weighing) else result_json(answer)


def result_json(result: Result) -> dict[str, Any]:
    if not result.trials:
        watches: dict[str, Any] = {
            "watch": {name: {k: str(v) for k, v in found.amounts.items()} for name, found in result.watch.items()},
            **({"slack": str(result.slack)} if result.slack else {}),
        }
    else:
        watches = {
            "watch": {name: found.amounts for name, found in result.watch.items()},
            "intervals": {
                name: {k: wilson(v, found.total) for k, v in found.amounts.items()}
                for name, found in result.watch.items()
            },
        }
    numbers = {
        name: {"mean": str(found.mean), "median": str(found.median), "deviation": found.deviation}
        for name, found in result.watch.items()
        if found.numbers
    }
    activity = {"activity": _activity_json(result.activity)} if result.activity else {}
    return {**_sampled(result), **watches, **({"numbers": numbers} if numbers else {}), **activity, **_footing(result)}


def _activity_json(activity: Activity) -> dict[str, Any]:
    return {key: value for key, value in to_builtins(activity).items() if key != "labels"}


def _sampled(result: Result) -> dict[str, Any]:
    return {"trials": result.trials, "seed": result.seed} if result.trials else {}


def _footing(result: Result) -> dict[str, Any]:
    given = {"given": result.given if result.trials else str(result.given)} if result.given else {}
    tactics = {"fixed_tactics": result.tactics} if result.tactics else {}
    taught = {"learnt": learnt.as_json(result.learnt)} if result.learnt else {}
    return {**given, **tactics, **taught, "assumed": [each.name for each in result.assumptions], "notes": result.notes}


def _comparison_json(comparison: Comparison) -> dict[str, Any]:
    def column_json(column: Column) -> dict[str, Any]:
        return {
            "rulesets": column.rulesets,
            **({"sweep": column.swept} if column.swept else {}),
            **result_json(column.result),
            "unused": column.unused,
            "seldom_used": column.seldom_used,
            "unused_figures": column.unused_figures,
            "under": to_builtins(column.under),
        }

    return {
        **_sampled(comparison.columns[0].result),
        "columns": list(map(column_json, comparison.columns)),
        **({"aim": comparison.aim} if comparison.aims else {}),
        "notes": comparison.notes,
        "scenario": to_builtins(comparison.scenario),
    }


def _weighing_json(weighing: Weighing) -> dict[str, Any]:
    means: dict[str, dict[str, Any]] = {"figures": {}, "rulesets": {}, "actions": {}}
    means["actions"] = {name: {} for name, facts in weighing.scenario.players.items() if facts["plays"] == "best"}
    ranking = []
    for each in weighing.variants:
        mean = str(LongFraction(each.mean.value)) if each.mean else None
        if each.sort == "ruleset":
            means["rulesets"][each.name] = mean
        elif each.sort == "figure":
            means["figures"].setdefault(each.name, {})[each.change] = mean
        else:
            means["actions"][each.change][each.name] = mean
        facts = (
            "sort",
            "name",
            "change",
            "is_assumed",
            "is_of_a_tactic",
            "may_be_luck",
            "is_never_worth_taking",
            "failure",
        )
        sampled = {} if each.reach is None else {"reach": each.reach}
        ranking.append({key: getattr(each, key) for key in facts} | sampled)
    return {
        **_sampled(weighing.result),
        "watch": weighing.watch,
        "base": str(weighing.base.value),
        **means,
        "ranking": ranking,
        **({"slack": str(weighing.slack)} if weighing.slack else {}),
        **_footing(weighing.result),
        "scenario": to_builtins(weighing.scenario),
    }


def csv_notes(answer: Comparison | Weighing) -> list[str]:
    """What qualifies the figures, for which CSV has no place. Plain exact odds have none."""
    if isinstance(answer, Weighing):
        columns = answer.unchanged.columns
        notes = [*weighed.findings(answer), *weighed.qualifications(answer)]
    else:
        columns, notes = (
            answer.columns,
            [*words.verdicts(answer), *words.on_aims(answer), *words.qualifications(answer, in_full=True)],
        )
    sampled = [f"{words.title(columns[0], ' each' if columns[1:] else '')}."] if columns[0].result.trials else []
    return list(map(safe, [*sampled, *words.on_given(columns), *notes]))


def result_csv(result: Result) -> str:
    def rows() -> Iterator[list[object]]:
        details = ["count", "trials", "low", "high"] if result.trials else ["numerator", "denominator"]
        yield ["watch", "outcome", "chance", *details]
        for name, found in result.watch.items():
            for outcome, amount in found.amounts.items():
                start = [cell(name), outcome_cell(outcome, found.amounts), float(found.chance(outcome))]
                if result.trials:
                    yield [*start, amount, found.total, *wilson(int(amount), int(found.total))]
                else:
                    yield [*start, amount.numerator, amount.denominator]

    return as_csv(rows())


def comparison_csv(comparison: Comparison) -> str:
    def rows() -> Iterator[list[object]]:
        yield ["watch", "outcome", *(cell(heading.removeprefix("+ ")) for heading in comparison.headings)]
        for watch in comparison.watches:
            for outcome in (outcomes := comparison.outcomes(watch)):
                chances = (column.chance(watch, outcome) for column in comparison.columns)
                numbers = (None if chance is None else float(chance) for chance in chances)
                yield [cell(watch), outcome_cell(outcome, outcomes), *numbers]

    return as_csv(rows())


def activity_csv(comparison: Comparison) -> str:
    """A row for each action and each place on a map, for each player in each column."""

    def rows() -> Iterator[list[object]]:
        yield ["column", "player", "what", "place", "house_rule", "times_a_play", "taken_in", "open_in"]
        for column in counted(comparison):
            plays, surveyed = column.activity.plays, column.activity.surveyed
            for name, player in column.activity.players.items():
                start = [cell(column.heading.removeprefix("+ ")), cell(name)]
                for use in player.actions:
                    shares = use.times / plays, use.plays / plays, use.open_in / surveyed if surveyed else None
                    yield [*start, cell(use.name), None, cell(use.house_rule), *shares]
                for layer, places in player.places.items():
                    for at, times in places.items():
                        yield [*start, cell(layer), at, None, times / plays, None, None]

    return as_csv(rows())


def summary_csv(comparison: Comparison) -> str:
    """A row for each watch in each column, which a pivot table can turn into a grid."""

    def rows() -> Iterator[list[object]]:
        swept = list(map(cell, comparison.columns[0].swept))
        yield ["rulesets", *swept, "watch", "mean", "low", "high", "median", "deviation", "given", "aim", "unused"]
        for at, column in enumerate(comparison.columns):
            start = [cell(" + ".join(column.rulesets)), *map(_swept_cell, column.swept.values())]
            given = given_of(column.result)
            aimed = [
                each.watch
                for each in comparison.aims
                if each.group == at // comparison.cells and each.value in column.swept.values()
            ]
            for name, found in column.result.watch.items():
                mean = figure_of(column.result, name)
                low, high = mean.interval if mean and mean.interval else (None, None)
                figures = [_number(mean.value if mean else None), low, high, _number(found.median), found.deviation]
                rest = [float(given.value) if given else None, "true" if name in aimed else None]
                yield [*start, cell(name), *figures, *rest, cell(" ".join([*column.unused, *column.unused_figures]))]

    return as_csv(rows())


def weighing_csv(weighing: Weighing) -> str:
    def rows() -> Iterator[list[object]]:
        more = ["reach"] if weighing.base.interval else []
        yield ["sort", "name", "change", "mean", "difference", "assumed", "may_be_luck", "never_worth_taking", *more]
        start = ["base", cell(weighing.watch), None, _number(weighing.base.value)]
        yield [*start, None, None, None, None, *(weighing.base.reach for _ in more)]
        for each in weighing.variants:
            figures = (_number(each.mean.value), _number(each.shift)) if each.mean else (None, None)
            flags = (str(flag).lower() for flag in (each.is_assumed, each.may_be_luck, each.is_never_worth_taking))
            yield [each.sort, cell(each.name), cell(each.change), *figures, *flags, *(each.reach for _ in more)]

    return as_csv(rows())


def _swept_cell(value: str) -> str:
    return outcome_cell(value, [value])


def _number(value: Fraction | None) -> float | int | None:
    return None if value is None else float(value) if abs(value) < LARGEST_DRAWN else round(value)
