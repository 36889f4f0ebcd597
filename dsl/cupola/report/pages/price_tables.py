"""A price list's tables, for a page or the workbench: the prices, the unfair matches, and the grid of them all."""

from msgspec import Struct

from cupola.pricing.price_list import Match, PriceList
from cupola.report import points as priced

_SHADES = (0.55, 0.65, 0.8)  # shares of the decided games


class Square(Struct):
    """From the row's point of view."""

    won: str  # of the decided games
    forces: str
    shade: int  # from -3, far behind, to 3
    is_unfair: bool
    points: str  # what each side spends, since whole numbers seldom make that equal


class PriceTables(Struct):
    findings: list[str]
    prices: list[list[str]]  # the name, the points and the interval
    on_unfair: str
    unfair_headings: list[str]
    unfair: list[list[str]]
    names: list[str]
    grid: list[list[Square | None]]  # None where the two have not met


def price_tables(found: PriceList) -> PriceTables:
    both_ways = (each for match in found.matches for each in (match, priced.turned(match)))
    squares = {(each.red.preset, each.blue.preset): _square(each, found) for each in both_ways}
    return PriceTables(
        [*priced.headline(found), *priced.findings(found)],
        priced.price_rows(found),
        priced.ON_UNFAIR,
        priced.UNFAIR_HEADINGS,
        priced.unfair_rows(found),
        [each.title for each in found.prices],
        [[squares.get((row.preset, column.preset)) for column in found.prices] for row in found.prices],
    )


def _square(match: Match, found: PriceList) -> Square:
    forces, decided = f"{match.red.copies} v {match.blue.copies}", match.wins + match.losses
    spent = [priced.spent(each, found) for each in (match.red, match.blue)]
    points = " v ".join(f"{each:,}" for each in spent) if all(spent) else ""
    if not decided:
        return Square("draw", forces, 0, False, points)
    share = match.wins / decided
    shade = sum(share > each for each in _SHADES) - sum(1 - share > each for each in _SHADES)
    return Square(f"{share:.0%}", forces, shade, bool(match.favours), points)
