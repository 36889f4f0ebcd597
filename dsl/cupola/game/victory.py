"""Who has won a play. A side that leads on points may still have only drawn."""

from collections.abc import Iterator

from cupola.check import typed
from cupola.check.types import BOOL, INT, NUMBER
from cupola.game.setup import Game
from cupola.game.watches import margin

_WINNING_WORDS = {"win", "wins", "won"}


def verdict(game: Game) -> typed.Expression | None:
    """1 if the first player who wants anything has won, -1 if they have lost, and 0 for a draw.
    None where there is nothing to win: nobody wants anything, or a lone player has only a score."""
    span, ways = game.scenario.span, ways_to_win(game)
    won, drawn, lost = (typed.Literal(span, INT, each) for each in (1, 0, -1))

    def either(condition: typed.Expression, then: typed.Expression, otherwise: typed.Expression) -> typed.Expression:
        return typed.Conditional(span, INT, condition, then, otherwise)

    if len(ways) == 1:
        return either(ways[0], won, lost)
    if not ways and sum(bool(each.wants) for each in game.scenario.players) == 2:
        level = typed.Literal(span, NUMBER, 0)
        ways = [typed.Comparison(span, BOOL, each, (margin(game), level)) for each in "><"]
    return typed.Operation(span, INT, "-", tuple(either(each, won, drawn) for each in ways)) if ways else None


def ways_to_win(game: Game) -> list[typed.Expression]:
    """A condition for each player who wants anything. Empty if the game is won on points."""
    ways = [_way_to_win(each.wants) for each in game.scenario.players if each.wants]
    return [] if None in ways else [each for each in ways if each]


def is_condition(wants: typed.Expression) -> bool:
    """The checker has turned it into 1 or 0."""
    return isinstance(wants, typed.Conditional) and wants.condition.span == wants.span


def _way_to_win(wants: typed.Expression) -> typed.Expression | None:
    """A condition; or a score's one bonus for winning, as in `(10 if battle_won_by(tank) else 0) + survivors(tank)`."""
    terms = [each for each in _added(wants) if isinstance(each, typed.Conditional)]
    wins = [each for each in terms if is_condition(wants) or _is_for_winning(each)]
    return wins[0].condition if len(wins) == 1 else None


def _added(score: typed.Expression) -> Iterator[typed.Expression]:
    if isinstance(score, typed.Operation) and score.name in ("+", "-"):
        for each in score.operands if score.name == "+" else score.operands[:1]:
            yield from _added(each)
    else:
        yield score


def _is_for_winning(term: typed.Conditional) -> bool:
    is_penalty = term.then.span.words.startswith("-") or term.then.span.words == "0"
    words = term.condition.routine.name.split("_") if isinstance(term.condition, typed.Call) else []
    return not is_penalty and not _WINNING_WORDS.isdisjoint(words)
