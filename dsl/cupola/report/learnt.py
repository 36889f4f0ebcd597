"""The verdict of learnt play, with its doubt."""

from collections.abc import Iterator
from typing import Any, Literal

from cupola.check.words import capitalized
from cupola.results.learnt import Learnt, in_words


def as_json(learnt: Learnt) -> dict[str, Any]:
    low, high = learnt.doubt("wins")
    wins = {"chance": learnt.own.wins, "low": low, "high": high}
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
    lead = in_words(learnt.sides, learnt.can_be_won, learnt.own)
    figures: dict[str, Literal["margin", "wins", "losses"]] = {"that": "wins" if learnt.can_be_won else "margin"}
    if learnt.can_be_won and learnt.sides[1:] and learnt.own.may_be_drawn:
        figures = {"the first": "wins", "the second": "losses"}
    ranges = []
    for what, figure in figures.items():
        low, high = (f"{each:.0%}" if learnt.can_be_won else f"{each:,.3g}" for each in learnt.doubt(figure))
        ranges += [f"{what} {low} to {high}"] if low != high else []
    doubt = f"better play by one side could make {', and '.join(ranges)}" if ranges else "no better play was found"
    yield f"{capitalized(lead)}; {doubt}."
    if learnt.can_be_won and learnt.is_on_points:
        low, high = (f"{each:+,.2f}" for each in learnt.doubt("margin"))
        yield f"On points the margin is {learnt.own.margin:+,.2f}" + ("." if low == high else f", or {low} to {high}.")


def on_the_intervals(games: list[int]) -> str:
    each = " for each column" if games[1:] else ""
    count = f"about {round(sum(games) / len(games), -2):,.0f}" if len(set(games)) > 1 else f"{games[0]:,}"
    return (
        f"This game is too large to solve, so `best` taught itself, in {count} games{each}. The intervals allow for "
        "luck, but not for its mistakes. `--effort 3` learns three times as long."
    )
