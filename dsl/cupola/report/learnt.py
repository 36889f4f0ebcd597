"""The verdict of learnt play, with its doubt."""

from collections.abc import Iterator
from typing import Any

from cupola.diagnostics.wording import series
from cupola.results.learnt import Learnt, Standing, in_words

_NEAR = 0.02  # a run that ends no further than this outside the range is not worth a sentence


def as_json(learnt: Learnt) -> dict[str, Any]:
    chances = [each.wins for each in learnt.range]
    wins = {"chance": learnt.own.wins, "low": min(chances), "high": max(chances)}
    return {
        "games": learnt.games,
        "margin": learnt.own.margin,
        "low": learnt.low.margin,
        "high": learnt.high.margin,
        "tactics": learnt.tactics,
        "runs": [each.margin for each in learnt.runs],
        **({"wins": wins} if learnt.can_be_won else {}),
    }


def verdict(learnt: Learnt) -> str:
    return " ".join(_sentences(learnt))


def _sentences(learnt: Learnt) -> Iterator[str]:
    def figure(standing: Standing) -> float:
        return standing.wins if learnt.can_be_won else standing.margin

    def shown(number: float) -> str:
        return f"{number:.0%}" if learnt.can_be_won else f"{number:,.3g}"

    lead, figures = in_words(learnt.sides, learnt.can_be_won, learnt.own), [*map(figure, learnt.range)]
    low, high, is_shared = shown(min(figures)), shown(max(figures)), ", and " in lead
    what = "the first" if is_shared else "that"
    doubt = "no better play was found" if low == high else f"better play by one side could make {what} {low} to {high}"
    yield f"{lead[0].upper()}{lead[1:]}; {doubt}."
    if learnt.can_be_won and learnt.is_on_points:
        margins = [f"{each.margin:+,.2f}" for each in learnt.range]
        yield f"On points the margin is {margins[1]}" + (
            "." if margins[0] == margins[2] else f", or {margins[0]} to {margins[2]}."
        )
    others = sorted(map(figure, learnt.runs))
    slack = _NEAR * (1 if learnt.can_be_won else max(map(abs, figures)))
    if others and not min(figures) - slack <= others[0] <= others[-1] <= max(figures) + slack:
        yield f"Each run of learning, playing itself, gave {series(map(shown, others))}."


def on_the_intervals(games: list[int]) -> str:
    each = " for each column" if games[1:] else ""
    count = f"about {round(sum(games) / len(games), -2):,.0f}" if len(set(games)) > 1 else f"{games[0]:,}"
    return (
        f"This game is too large to solve, so `best` taught itself, in {count} games{each}. The intervals allow for "
        "luck, but not for its mistakes. `--effort 3` learns three times as long."
    )
