"""A price list in words, for the terminal and the page, and as JSON and CSV."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from cupola.diagnostics.wording import plural
from cupola.pricing.price_list import Force, Match, Price, PriceList
from cupola.report.spreadsheet import as_csv, cell
from cupola.report.text import assumed_line, safe
from cupola.results.statistics import Estimate

_MOST_UNFAIR = 10


def how(found: PriceList) -> str:
    result, matches = found.setting.columns[0].result, plural(found.fought, "match", "matches")
    return f"{matches}, {result.trials:,} trials a side, seed {result.seed}" if result.trials else f"{matches}, exact"


def title(found: PriceList) -> str:
    about = found.setting.columns[0].about
    return f"{about.title}{f', under {about.rules}' if about.paths else ''}: {how(found)}"


def headline(found: PriceList) -> Iterator[str]:
    if sum(each.sort == "fitted" for each in found.prices) > 1:
        yield f"At these prices, forces of about {found.budget:,} points fight most evenly."


def _amount(price: Price) -> str:
    if price.points is None:
        return "unknown"
    return f"{price.points:,}" if price.sort == "fitted" else f"{price.sort} {price.points:,}"


def _interval(price: Price, found: PriceList) -> str:
    if price.preset == found.anchor:
        return "the anchor"
    return f"{price.low:,} to {price.high:,}" if price.sort == "fitted" else ""


def price_rows(found: PriceList) -> list[list[str]]:
    return [[each.title, _amount(each), _interval(each, found)] for each in found.prices]


def _price(own: Force, found: PriceList) -> Price:
    return next(each for each in found.prices if each.preset == own.preset)


def spent(own: Force, found: PriceList) -> int:
    """0 if the preset has no fitted price."""
    price = _price(own, found)
    return own.copies * (price.points or 0) if price.sort == "fitted" else 0


def _force(own: Force, found: PriceList) -> str:
    return f"{own.copies} {_price(own, found).title} ({spent(own, found):,})"


def turned(match: Match) -> Match:
    """From the other force's point of view."""
    ends = match.margin.interval
    margin = Estimate(-match.margin.value, (-ends[1], -ends[0]) if ends else None)
    even_at = 1 / match.even_at if match.even_at else None
    return Match(match.blue, match.red, margin, match.losses, match.wins, even_at, match.favours)


def unfair_rows(found: PriceList) -> list[list[str]]:
    """The better buy first in each, and the worst match first of all."""
    matches = [each if each.favours == each.red.preset else turned(each) for each in found.unfair]
    return [
        [
            *(_force(each, found) for each in (match.red, match.blue)),
            *(f"{each:.0%}" for each in (match.wins, match.losses)),
            f"{1 / match.even_at - 1:.0%} more points" if match.even_at else "more than was tried",
        ]
        for match in sorted(matches, key=lambda each: each.even_at or 0)
    ]


UNFAIR_HEADINGS = ["better buy", "against", "wins", "loses", "to be even, the other needs"]
ON_UNFAIR = "No one price suits every opponent. These matches stay unfair:"


def findings(found: PriceList) -> Iterator[str]:
    """Why a preset has no price."""
    why = {
        "over": "no force that was tried could beat it, so only the least that it is worth is known",
        "under": "no number of it that was tried came out ahead, so only the most that it is worth is known",
        "unknown": "its matches were never decided for either side",
    }
    yield from (f"{each.title} has no fair price: {why[each.sort]}." for each in found.prices if each.sort in why)
    if found.matches[1:] and not found.unfair and all(each.sort == "fitted" for each in found.prices):
        yield "No match is clearly unfair at these prices."
    if (
        found.matches
        and (drawn := 1 - sum(each.wins + each.losses for each in found.matches) / len(found.matches)) > 0.5
    ):
        yield f"{drawn:.0%} of the plays were draws. The prices rest on the others."


def notes(found: PriceList) -> list[str]:
    return found.setting.columns[0].result.notes


def qualifications(found: PriceList) -> list[str]:
    return [*notes(found), *assumed_line(found.setting.columns[0].result.assumptions)]


def as_text(found: PriceList) -> Iterator[Any]:
    from cupola.report.terminal import sentences, table, text

    yield text(title(found), "bold")
    yield from sentences(headline(found))
    yield ""
    yield table(["", "points", "95% interval"], price_rows(found), is_titled=False)
    if unfair := unfair_rows(found):
        yield from sentences([ON_UNFAIR])
        yield ""
        yield table(UNFAIR_HEADINGS, unfair[:_MOST_UNFAIR], is_titled=False)
        if unfair[_MOST_UNFAIR:]:
            yield text(f"and {len(unfair) - _MOST_UNFAIR} more, which the page of -o lists")
    yield from sentences(findings(found))
    yield from sentences(qualifications(found), "dim")


def as_json(found: PriceList) -> dict[str, Any]:
    result = found.setting.columns[0].result
    matches = [
        {
            "red": to_builtins(each.red),
            "blue": to_builtins(each.blue),
            "margin": float(each.margin.value),
            "interval": each.margin.interval,
            **{key: getattr(each, key) for key in ("wins", "losses", "even_at")},
            "favours": each.favours or None,
        }
        for each in found.matches
    ]
    return {
        **({"trials": result.trials, "seed": result.seed} if result.trials else {}),
        "anchor": found.anchor,
        "budget": found.budget,
        "points": found.points,
        "intervals": {each.preset: [each.low, each.high] for each in found.prices},
        "matches": matches,
        "assumed": [each.name for each in result.assumptions],
        "notes": [*findings(found), *result.notes],
        "scenario": to_builtins(found.setting.scenario),
    }


def points_csv(found: PriceList) -> str:
    """For a roster, a line for each of its rows from the headings down. A limit is no price, and is left out."""
    placed = {each.row: each for each in found.prices if each.row} or dict(enumerate(found.prices, 1))

    def line(price: Price | None) -> list[object]:
        if price is None:
            return [None] * 4
        return [cell(price.title), price.points if price.sort == "fitted" else None, price.low, price.high]

    return as_csv([["Name", "Points", "x-low", "x-high"], *(line(placed.get(row + 1)) for row in range(max(placed)))])


def csv_notes(found: PriceList) -> list[str]:
    unfair = (f"{better} against {other}" for better, other, *_ in unfair_rows(found))
    on_unfair = [f"{ON_UNFAIR} {'; '.join(unfair)}."] if found.unfair else []
    return list(map(safe, [f"{title(found)}.", *on_unfair, *findings(found), *qualifications(found)]))
