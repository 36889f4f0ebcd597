"""What each entity can do now, with an action's many argument lists summed up as one offer."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from cupola.backend.python.moves import Arguments, Moves
from cupola.check.model import Entity, Field, Routine
from cupola.game.setup import Game
from cupola.runtime.decisions import OPEN
from cupola.runtime.failure import Failure
from cupola.runtime.world import State, rank

_OPERATIONS_AN_ACTION, _OPERATIONS_AN_ACTOR, _OPERATIONS_IN_A_CROWD = 200_000, 50_000, 2_000


class Price(Struct):
    field: Field
    payers: set[int]
    amounts: set[Any]


class Offer(Struct):
    """An action that one actor may take. `values` holds None for a parameter, such as a number, that is open."""

    action: Routine
    actor: Entity | None
    values: list[list[Any] | None]  # for each parameter, those that are permitted in some call
    prices: list[Price]
    is_exact: bool  # every combination of the values is permitted
    has_open_price: bool  # what it costs depends on an open parameter


class Menu:
    def __init__(self, game: Game) -> None:
        self.game, self.world = game, game.world
        self.machine = game.machine("given", steps_only=False)
        self.moves = [Moves(self.machine, action) for action in game.program.rulebook.actions]

    def offers(self, state: State, actor: Entity | None = None, action: Routine | None = None) -> list[Offer]:
        wanted = (moves for moves in self.moves if action in (None, moves.action))
        return [offer for moves in wanted for offer in self._offers(moves, state, actor)]

    def _offers(self, moves: Moves, state: State, only: Entity | None) -> Iterator[Offer]:
        """Only the arguments that some condition looks at are tried in combination."""
        if [] in moves.domains:
            return
        parameters = moves.action.parameters
        left_open = {at: OPEN for at in range(len(parameters)) if at not in moves.judged - moves.unlisted}
        has_actor = bool(moves.action.actor_kind)
        everyone = (
            [self.world.at[place] for place in self.world.every[moves.action.actor_kind]] if has_actor else [None]
        )
        actors = [each for each in everyone if only in (None, each)]
        fuel = min(_OPERATIONS_AN_ACTOR, max(_OPERATIONS_IN_A_CROWD, _OPERATIONS_AN_ACTION // (len(actors) or 1)))
        tried = [at for at in range(has_actor, len(parameters)) if at not in left_open]
        given_up: dict[int, Any] = {}  # the last arguments, where there are too many combinations to go through
        for actor in actors:
            fixed = left_open | ({0: self.world.places[actor]} if actor else {})
            while (calls := self._calls(moves, state, fixed | given_up, fuel)) is None and tried:
                given_up[tried.pop()] = OPEN
            if calls != [] and not (given_up and self._calls(moves, state, fixed, fuel, is_first=True) == []):
                yield self._summed_up(moves, state, actor, calls or [], is_whole=bool(calls) and not given_up)

    def _calls(
        self, moves: Moves, state: State, fixed: dict[int, Any], fuel: int, is_first: bool = False
    ) -> list[Arguments] | None:
        """None if there are too many to go through, or a list of values cannot be worked out."""
        self.machine.fuel = fuel
        try:
            return moves.calls(state, 1, fixed, is_first)
        except Failure:
            return None

    def _summed_up(
        self, moves: Moves, state: State, actor: Entity | None, calls: list[Arguments], is_whole: bool
    ) -> Offer:
        values, combinations = list(moves.domains), 1
        for position, seen in enumerate(map(dict.fromkeys, zip(*calls, strict=True))):
            if OPEN not in seen:
                domain = moves.domains[position]
                values[position] = [value for value in domain if value in seen] if domain else sorted(seen, key=rank)
                combinations *= len(seen)
        if actor:
            values[0] = [self.world.places[actor]]
        priced = sorted(moves.priced)
        by_price = {tuple(call[at] for at in priced): call for call in calls}
        has_open_price = any(OPEN in key for key in by_price)
        prices: dict[Any, Price] = {}
        self.machine.refuel()
        for call in () if has_open_price else by_price.values():
            for each in moves.payments(state, call):
                price = prices.setdefault(each.cost, Price(each.cost.source.field, set(), set()))
                price.payers.add(each.payer)
                price.amounts.add(each.amount)
        paid = [price for price in prices.values() if any(price.amounts)]
        return Offer(moves.action, actor, values, paid, is_whole and len(calls) == combinations, has_open_price)
