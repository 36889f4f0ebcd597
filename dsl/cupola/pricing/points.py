"""Answers `points`: sets the tournament up, and turns what it found into a price list."""

from collections.abc import Callable, Iterator
from math import ceil, exp, floor, isfinite, log, sqrt

from msgspec import Struct

from cupola.asking.front_end import Misuse, Observer, Workers
from cupola.check.idle_players import notes_on_players
from cupola.diagnostics import limits
from cupola.diagnostics.wording import plural, series
from cupola.experiments.comparison import alone
from cupola.experiments.settings import notes_on_settings
from cupola.game.learning import Learning
from cupola.pricing.fights import Fights
from cupola.pricing.fit import Pair, residual
from cupola.pricing.presets import Listed, listed
from cupola.pricing.price_list import Force, Match, Price, PriceList
from cupola.pricing.sides import Sides, refuse
from cupola.pricing.tournament import Tournament
from cupola.results.distribution import Z_95
from cupola.results.result import Result

USUAL_SIZE = 5  # the budget, in anchors
_MOST_COPIES, _MOST_IN_A_BATTLE = 100, 30  # unless the budget itself asks for more
_UNFAIR_LEAD = log(65 / 35)
_LEAST_UNFAIR = 0.05  # in ratio
_COARSE = 10  # points
_LEARNT = (
    "`best` taught itself the matches that are too large to solve. The intervals do not allow for a preset that it"
    " plays badly throughout; a higher `--effort` shows whether the prices hold."
)


class Asked(Struct, kw_only=True):
    presets: list[str]
    anchor: str | None
    budget: int | None
    trials: int | None
    seed: int
    max_states: int | None
    learning: Learning


def price(
    sides: Sides, asked: Asked, workers: Workers | None, progress: Observer, forewarn: Callable[[str], object]
) -> PriceList:
    own = listed(sides, asked.presets, asked.anchor)
    budget = USUAL_SIZE * own.price if asked.budget is None else asked.budget
    size = _size(budget, own)
    room, why_no_more = sides.room(own.anchor, max(round(size), USUAL_SIZE), max(_MOST_COPIES, 2 * round(size)))
    usual = Force(own.anchor, min(max(round(size), room[0]), room[-1]))

    def before_learning() -> None:
        forewarn(
            _cost_of_learning(sides, asked.learning.effort, 2 * max(tournament.likely_matches - len(fights.scores), 1))
        )

    fights = Fights(
        sides,
        sides.game(usual, usual),
        asked.trials,
        asked.seed,
        asked.max_states,
        workers,
        progress,
        asked.learning,
        before_learning,
    )
    if fights.is_a_battle and room[-1] > (most := max(_MOST_IN_A_BATTLE, 2 * round(size), room[0] + 1)):
        room, why_no_more = range(room[0], most + 1), ""
    tournament = Tournament(own.presets, own.anchor, size, room, fights)
    tournament.play()
    if own.presets[1:] and not tournament.balances:
        _refuse_a_stalemate(sides, fights)
    prices = [_price(each, own, tournament) for each in own.presets]
    matches = sorted((_match(each, tournament) for each in tournament.series), key=lambda each: -abs(each.margin.value))
    notes = [*_notes(own, prices, tournament, why_no_more), *own.notes, *_on_the_play(sides, fights)]
    trials, seed = (fights.trials, fights.seed) if fights.sampled else (None, None)
    notes += notes_on_settings(sides.as_written)
    footing = Result(watch={}, assumptions=fights.assumptions, notes=notes, trials=trials, seed=seed)
    return PriceList(prices, matches, own.anchor, budget, len(fights.scores), alone(sides.as_written, footing))


def _size(budget: int, own: Listed) -> float:
    most = limits.COPIES // 2
    if not own.price <= budget <= most * own.price:
        usual = f"at {own.price:,} each, try --budget {USUAL_SIZE * own.price}"
        raise Misuse(f"the budget has to buy from 1 to {most} of `{own.anchor}`; {usual}")
    return budget / own.price


def _cost_of_learning(sides: Sides, effort: float, games: int) -> str:
    tactic = next(reversed(sides.as_written.program.rulebook.tactics), "random")
    thinkers = [each.name for each in sides.as_written.scenario.players if each.plays_best]
    quicker = " ".join(f"--plays {each}={tactic}" for each in thinkers)
    minutes = ceil(games * max(90 * effort, 5) / 60)
    return (
        f"`best` has to learn each match that is too large to solve, from both sides. Here that may be about"
        f" {games:,} games, and up to {plural(minutes, 'minute')} of one core in all. A lower `--effort` is quicker,"
        f" and it is far quicker with {quicker}"
    )


def _on_the_play(sides: Sides, fights: Fights) -> list[str]:
    """Players who never decide are no slip here, since their `wants` is what is measured."""
    scenario, effects = sides.with_copies.scenario, sides.with_copies.program.effects
    idle = [] if effects.of(scenario.steps).decides else notes_on_players(scenario, effects)
    learnt = [_LEARNT] if any(each.learnt for each in fights.results.values()) else []
    return [*learnt, *(each for each in fights.notes if each not in idle)]


def _refuse_a_stalemate(sides: Sides, fights: Fights) -> None:
    wants = sides.players[0].wants
    assert wants
    tried = f"{plural(len(fights.scores), 'match', 'matches')}, however uneven"
    fix = "give the fight more turns, or have `wants` count what is destroyed or left"
    if not any(each.wins or each.losses for each in fights.scores.values()):
        refuse(wants.span, f"every play was a draw in {tried}", fix)
    note = "Each match is fought from both sides, so a win that comes with one side of the table cancels out."
    refuse(wants.span, f"neither force came out ahead in {tried}", fix, note)


def _price(preset: str, own: Listed, tournament: Tournament) -> Price:
    low, high = (own.price * exp(each) for each in tournament.fit.intervals[preset])
    found = Price(preset, own.titles[preset], None, None, None, own.rows.get(preset))
    if preset in tournament.fit.fitted:
        found.points = max(round(own.price * exp(tournament.fit.prices[preset])), 1)
        found.low, found.high = min(max(round(low), 1), found.points), max(round(high), found.points)
    elif low:
        found.points = found.low = max(floor(low + 1e-6), 1)
    elif isfinite(high):
        found.points = found.high = max(ceil(high - 1e-6), 1)
    return found


def _match(pair: Pair, tournament: Tournament) -> Match:
    (red, blue), score = tournament.fairest(pair)
    balance, slope = tournament.balances.get(pair), tournament.slope
    match = Match(red, blue, score.margin, score.wins, score.losses, None, "")
    if balance and set(pair) <= set(tournament.fit.fitted):
        gap = residual(balance, tournament.fit.ratio(pair))
        match.even_at = exp(gap) if balance.sort == "at" else None
        if abs(gap) > max(Z_95 * sqrt(balance.variance), _UNFAIR_LEAD * slope.mean if slope else 0, _LEAST_UNFAIR):
            match.favours = blue.preset if gap > 0 else red.preset
    return match


def _notes(own: Listed, prices: list[Price], tournament: Tournament, why_no_more: str) -> Iterator[str]:
    most = tournament.room[-1]
    if not prices[1:]:
        yield f"`{own.anchor}` is the only preset, so it just has the price that it was given. Name others with --for."
    elif tournament.fit.fitted == [own.anchor]:
        yield f"No numbers make an even match with `{own.anchor}`. If it is the odd one out, choose another --anchor."
    if cramped := [own.titles[each] for each in tournament.cramped]:
        limit = f"A side has at most {most} copies" + (f", since {why_no_more}" if why_no_more else "")
        fix = "Give both sides more room, or lower --budget." if why_no_more else "A lower --budget avoids that."
        yield f"{limit}. So the matches of {series(cramped)} were fought with less than the budget. {fix}"
    elif why_no_more and len(tournament.fit.fitted) < len(prices):
        yield f"A side has at most {most} copies, since {why_no_more}. With more room, a price may be found for all."
    if any(each.sort == "fitted" and (each.points or 0) < _COARSE for each in prices if each.preset != own.anchor):
        yield f"Whole numbers under {_COARSE} are coarse. A higher price for the anchor gives finer ones."
