"""Who wins a battle, in a few plain sentences."""

from fractions import Fraction

from msgspec import Struct

from cupola.check.words import capitalized
from cupola.project.judging import Judgement
from cupola.report.activity import share
from cupola.results.result import Result
from cupola.results.statistics import Estimate, chance_of
from cupola.telling.names import is_plural

_EVEN, _CLEAR = 0.1, 0.5  # gaps between the two sides' chances
_WIDE = 0.2  # a doubt


class Chances(Struct):
    """Of one column."""

    wins: list[float]  # for each side
    told: list[str]
    doubt: tuple[float, float]  # how low and how high the first side's may be


class Finding(Struct):
    sides: list[str]
    balance: str
    headline: str
    doubt: str
    change: str  # empty with no house rule
    columns: list[Chances]


def finding(judgement: Judgement) -> Finding:
    words, watches = judgement.game.program.rulebook.words, list(judgement.wins.values())
    names = {each.name: words.label(each) for each in judgement.game.scenario.players}
    sides, results = [names[each] for each in judgement.wins], [each.result for each in judgement.comparison.columns]
    found = [[_chance(result, each) for each in watches] for result in results]
    ahead = max(0, 1, key=lambda side: found[-1][side].value)
    lead, result = found[-1][ahead], results[-1]
    about = "about " if result.learnt or 0 < lead.value < 1 else ""
    return Finding(
        list(map(capitalized, sides)),
        _balance(lead, found[-1][1 - ahead], _ends(lead, result, ahead)),
        capitalized(f"{_wins(sides[ahead])} {about}{_percent(lead.value)} of battles."),
        _doubt(lead, result, ahead),
        _change(sides[ahead], found[0][ahead], lead) if found[1:] else "",
        [
            Chances([float(it.value) for it in each], [_percent(it.value) for it in each], _ends(each[0], result, 0))
            for each, result in zip(found, results, strict=True)
        ],
    )


def _chance(result: Result, watch: str) -> Estimate:
    found = chance_of(result, watch, "true")
    assert found
    return found


def _ends(chance: Estimate, result: Result, side: int) -> tuple[float, float]:
    """How far luck could move it; and for learnt players, better play by one side, or another run of learning."""
    doubt = result.learnt.doubt("losses" if side else "wins") if result.learnt else ()
    figures = [chance.value, *(chance.interval or ()), *doubt]
    return float(min(figures)), float(max(figures))


def _balance(lead: Estimate, other: Estimate, doubt: tuple[float, float]) -> str:
    gap = lead.value - other.value
    if gap <= _EVEN:
        return "An even fight" if doubt[1] - doubt[0] <= _WIDE else "Too close to call"
    if lead.value - doubt[0] >= gap / 2:
        return "Too close to call"
    return "An uphill fight" if gap <= _CLEAR else "A one-sided fight"


def _percent(chance: Fraction | float) -> str:
    return share(round(chance * 10**6), 10**6)


def _wins(side: str) -> str:
    """`the attackers win`, but `Red wins`."""
    return f"the {side.removeprefix('the ')} win" if is_plural(side) else f"{capitalized(side)} wins"


def _doubt(lead: Estimate, result: Result, side: int) -> str:
    low, high = map(_percent, _ends(lead, result, side))
    if result.learnt:
        return "No better play was found." if low == high else f"Better play or luck could make that {low} to {high}."
    return f"That is from {result.trials:,} battles, so the luck of the dice could make it {low} to {high}."


def _change(side: str, was: Estimate, now: Estimate) -> str:
    without = f"Without them, {_wins(side)} {_percent(was.value)}."
    if was.value == now.value or was.may_be_luck(now):
        return f"Your rules make no clear difference. {without}"
    return f"Your rules {'help' if now.value > was.value else 'hurt'} {_wins(side).rpartition(' ')[0]}. {without}"
