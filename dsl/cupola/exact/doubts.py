"""How much best play can depend on the plays that were cut short, by a horizon or by an exploding die's far end.

If the `wants` have known bounds, the game is solved with a cut as the least and as the most that it could be worth.
Otherwise it could be worth anything, and all that can be said is how likely each side can make it, while the other
plays on as before.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import fsum

from cupola.check import typed
from cupola.exact.mixes import Equilibrium
from cupola.exact.strategy_iteration import Component, TurnStep, exact_worth, furthest_from_zero
from cupola.game.setup import Game
from cupola.game.watches import margin
from cupola.graph.frames import SLACK
from cupola.graph.markov import Number
from cupola.graph.tree import Position, Tree
from cupola.runtime.requests import DONE

_TRUSTED = 1e-10  # the most doubt with which a decision is taken
_ROUNDING = 1e-14
_LOW_STAKES = 100
Figures = dict[Position, float]  # for the positions that can reach a cut


class Doubts:
    """A doubt is a share of the stakes."""

    def __init__(self, tree: Tree, game: Game, equilibria: Mapping[Position, Equilibrium]) -> None:
        self.tree = tree
        self.equilibria = equilibria
        bounds = _bounds_of(margin(game), game)
        self.bounds = bounds if bounds and furthest_from_zero(bounds) <= _LOW_STAKES else None  # floats have to do
        self.stakes = furthest_from_zero(bounds or ())  # the most worth, either way from 0
        self.low: Figures = {}
        self.high: Figures = {}
        self.cut: Figures = {}  # the chance of a cut, as the players play
        self.lost: Figures = {}  # the chance of that, or of a decision that cannot be trusted
        self.unsure: Figures = {}  # for a player who is behind, the doubt on the first option that may be best

    def note_the_stakes(self) -> None:
        worths = (result[1][0] for result in self.tree.ends if type(result) is tuple and result[0] == 0)
        self.stakes = furthest_from_zero([self.stakes, *worths])

    def is_doubtful(self, position: Position) -> bool:
        return position in self.high

    def of_worth(self, position: Position) -> float:
        return self.high.get(position, 0.0) - self.low.get(position, 0.0)

    def affects_worth(self, position: Position) -> bool:
        return self.of_worth(position) > 0 or (bool(self.stakes) and self.cut.get(position, 0.0) > 0)

    def may_be_best(self, choice: Position, sign: int) -> list[Position]:
        """The options that could be as good as the best, for all that is known."""
        if not (self.bounds and self.stakes):
            worth, margin = exact_worth(choice), self._margin(choice)
            return [each for each in choice.options if (worth - exact_worth(each)) * sign <= margin]
        hopes, fears = (self.high, self.low) if sign > 0 else (self.low, self.high)
        return [each for each in choice.options if (fears[choice] - self._share(each, hopes)) * sign <= _ROUNDING]

    def may_be_level(self, choice: Position) -> bool:
        return abs(exact_worth(choice)) <= self._margin(choice)

    def is_surely_first(self, choice: Position, option: Position) -> bool:
        """For the first of several that may be best. If it is not, the choice will not be trusted."""
        if (doubt := self._weighty(option)) >= _TRUSTED:
            self.unsure[choice] = float(min(doubt, Fraction(1)))
        return choice not in self.unsure

    def _margin(self, choice: Position) -> Number:
        return 2 * self.stakes * Fraction(self.of_worth(choice) + (_ROUNDING if self.bounds else 0))

    def _share(self, position: Position, figures: Figures) -> float:
        return figures[position] if position in figures else float(exact_worth(position) / self.stakes)

    def _figure(self, figures: Figures, are_worths: bool, position: Position) -> float:
        return self._share(position, figures) if are_worths else figures.get(position, 0.0)

    def is_decided(self, position: Position) -> bool:
        return bool(position.options) or position in self.equilibria

    def is_trusted(self, choice: Position) -> bool:
        return choice not in self.high or (self._weighty(choice) < _TRUSTED and self.cut.get(choice, 0.0) < _TRUSTED)

    def _weighty(self, position: Position) -> Fraction:
        """The higher the stakes, the less chance it takes to hide which option is better."""
        return Fraction(self.of_worth(position)) * max(Fraction(self.stakes, _LOW_STAKES), Fraction(1))

    def of_game(self, first: Position) -> Fraction:
        chances = self.lost if self.is_trusted(first) else self.cut  # so that it shrinks with each further look
        return min(max(self._weighty(first), Fraction(chances.get(first, 0.0))), Fraction(1))

    def reaches_a_cut(self, members: list[Position]) -> bool:
        onward = (to for each in members for to in _onward(each, is_free=True))
        ends = self.equilibria[members[0]].ends if members[0] in self.equilibria else onward
        return members[0].result is SLACK or not self.high.keys().isdisjoint(ends)

    def bound(self, members: list[Position], signs: Mapping[Position, int], turns: Mapping[Position, TurnStep]) -> None:
        if found := self.equilibria.get(members[0]):
            for figures, side in ((self.low, -1), (self.high, 1)):
                figure = partial(self._figure, figures, bool(self.bounds and self.stakes))
                figures[members[0]] = found.best_reply(side, figure)
        elif self.bounds and self.stakes:
            for figures, worth in zip((self.low, self.high), self.bounds, strict=True):
                self._pass_back(members, figures, float(worth / self.stakes), signs, turns, are_worths=True)
        elif self.bounds:
            self.high.update(dict.fromkeys(members, 0.0))
        else:
            taken = {choice: choice.targets for choice in signs}
            for figures, side in ((self.low, -1), (self.high, 1)):
                own = {choice: sign for choice, sign in signs.items() if sign == side}
                self._pass_back(members, figures, float(side), own, {})
                for choice in own:
                    choice.targets = taken[choice]

    def follow(self, members: list[Position]) -> None:
        """Once their choices are decided."""
        self._pass_back(members, self.cut, 1.0, {}, {})
        self.cut.update((each, max(self.cut[each], self.unsure[each])) for each in members if each in self.unsure)
        untrusted = [each for each in members if self.is_decided(each) and not self.is_trusted(each)]
        self.lost.update(dict.fromkeys(untrusted, 1.0))
        if rest := [each for each in members if each not in self.lost]:
            self._pass_back(rest, self.lost, 1.0, {}, {})

    def _pass_back(
        self,
        members: list[Position],
        figures: Figures,
        at_a_cut: float,
        signs: Mapping[Position, int],
        turns: Mapping[Position, TurnStep],
        are_worths: bool = False,
    ) -> None:
        first, figure = members[0], partial(self._figure, figures, are_worths)
        if first.loop:
            component = Component(members, signs, lambda each: Fraction(figure(each)), turns, self.tree.budget)
            figures.update((each, float(worth)) for each, worth in component.worths().items())
        elif first.result is SLACK:
            figures[first] = at_a_cut
        elif first in signs:
            figures[first] = (max if signs[first] > 0 else min)(map(figure, first.options))
        elif len(targets := _onward(first, is_free=False)) == 1:
            figures[first] = figure(targets[0])
        else:
            shares = zip(targets, first.weights, strict=True)
            figures[first] = fsum([weight / first.total * figure(each) for each, weight in shares])


def _onward(position: Position, is_free: bool) -> list[Position]:
    """Of the results, which are called side by side, only the first is the worth."""
    if position.place.request[0] is DONE:
        return position.targets[:1]
    return list(position.options) if is_free and position.options else position.targets


def _bounds_of(wants: typed.Expression, game: Game) -> tuple[Number, Number] | None:
    """The least and the most that it can be, if that is plain to see. They take in 0, the worth of endless play."""
    match wants:
        case typed.Literal() | typed.ConstantRead():
            number = wants.value if isinstance(wants, typed.Literal) else game.program.constants[wants.constant]
            if isinstance(number, int | Fraction):
                return min(number, 0), max(number, 0)
        case typed.Conditional():
            if (one := _bounds_of(wants.then, game)) and (other := _bounds_of(wants.otherwise, game)):
                return min(one[0], other[0]), max(one[1], other[1])
        case typed.Operation(name="+" | "-", operands=[left, right]):
            if (one := _bounds_of(left, game)) and (other := _bounds_of(right, game)):
                low, high = other if wants.name == "+" else (-other[1], -other[0])
                return one[0] + low, one[1] + high
    return None
