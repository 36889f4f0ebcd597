"""Best play in a tree: what each position is worth, and which option each player takes.

Worth is the first player's `wants` less the second's. A play that was cut short counts as 0, and `Doubts` says how much
that can matter.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from cupola.exact.doubts import Doubts
from cupola.exact.mixes import Equilibrium, are_too_long
from cupola.exact.strategy_iteration import Component, TurnStep, exact_worth, furthest_from_zero
from cupola.exact.ties import Tie, TieBreaker, mean
from cupola.game.setup import Game
from cupola.game.watches import side_of
from cupola.graph.frames import SLACK, Stop
from cupola.graph.markov import Number, trapped
from cupola.graph.secret_blocks import narrowed
from cupola.graph.steps import Step
from cupola.graph.tree import Position, Tree
from cupola.runtime.decisions import Call
from cupola.runtime.failure import fail
from cupola.runtime.requests import DONE

_ONE = (1,)
_FINEST = 1 << 100  # parts of 1, where worths are rounded


class BestPlay:
    """The tree's first result is the worth. With `may_round`, mixes that grow too long are rounded, and not refused."""

    def __init__(self, tree: Tree, game: Game, may_round: bool) -> None:
        self.may_round, self.has_rounded = may_round, False
        self.tree = tree
        self.signs = {player: side_of(player, game) for player in (None, *game.scenario.players)}
        self.equilibria: dict[Position, Equilibrium] = {}  # where a `secretly` block begins
        self.doubts = Doubts(tree, game, self.equilibria)
        self.ties = TieBreaker(tree, self.tie_at, self.doubts.is_doubtful)
        self._tied: set[Position] = set()  # the choices outside loops with more than one best option
        self._trapped: dict[int, set[Position]] = {}  # in each component

    def are_exact(self, positions: Iterable[Position]) -> bool:
        """Their worths."""
        return not (self.has_rounded or any(map(self.doubts.affects_worth, positions)))

    def sign(self, choice: Position) -> int:
        """1 for the player who wants the worth high, -1 for low, and 0 for one who does not care."""
        return self.signs[choice.place.request[1].player]

    def solve(self) -> None:
        """For the positions that the tree has grown since the last time."""
        tree = self.tree
        is_cut = SLACK in tree.ends
        if is_cut:
            self.doubts.note_the_stakes()
        for position in tree.order:
            if isinstance(position, list):
                self._solve_component(position)
                continue
            step, targets = position.step, position.targets
            if step is None:
                if type(position.result) is not Stop and position.result[0] == 0:
                    position.worth = position.result[1][0].as_integer_ratio()
            elif step.decision:
                self._take_best(position, self.signs[step.decision.player])
            elif step.secret:
                self._mix(position, step)
            elif position.total == 1 or position.place.request[0] is DONE:  # the results are called side by side
                position.worth = targets[0].worth
            else:
                position.worth = mean([each.worth for each in targets], position.weights, position.total, tree)
            if is_cut:
                self._doubt([position])
        tree.order.clear()

    def taken(self, choice: Position) -> int:
        return choice.options.index(self.ties.decide(choice))

    def never_ends(self, choice: Position) -> bool:
        """Whether best play goes round and round from it, whatever is rolled."""
        if not choice.loop:
            return False
        if choice.loop not in self._trapped:
            members = self.ties.components[choice.loop]
            for each in (each for each in members if each.options):
                self.ties.decide(each)
            exits = (to for each in members for to in each.targets if to.loop != choice.loop)
            self._trapped[choice.loop] = set(trapped(members, exits))
        return choice in self._trapped[choice.loop]

    def decide_all(self, first: Position) -> None:
        """Each choice that is reached, as the players play."""
        found, seen = [first], {first}
        for position in found:
            if (position.loop and position.options) or position in self._tied:
                self.ties.decide(position)
            for target in position.targets:
                if target not in seen:
                    seen.add(target)
                    found.append(target)

    def tie_at(self, choice: Position) -> Tie:
        sign, (best, over) = self.sign(choice), choice.worth
        if not sign:
            return Tie(list(dict.fromkeys(choice.options)), 0)
        if choice in self.doubts.high:
            equals, best = self.doubts.may_be_best(choice, sign), 0 if self.doubts.may_be_level(choice) else best
            # Until it is known which is taken, a tie further back has to allow for the shortest.
            if best * sign < 0 and len(set(equals)) > 1 and not self.doubts.is_surely_first(choice, equals[0]):
                best = 0
        else:
            equals = [each for each in choice.options if each.worth[0] * over == best * each.worth[1]]
        return Tie(list(dict.fromkeys(equals)), best and (sign if best > 0 else -sign))

    def _take_best(self, choice: Position, sign: int) -> None:
        choice.options = options = choice.targets
        best = options[0]
        is_tied = False
        for option in options:
            if option is not best:
                (one, over), (other, other_over) = option.worth, best.worth
                gain = (one * other_over - other * over) * sign
                if gain >= 0:
                    best, is_tied = option if gain else best, not gain
        if is_tied:
            self._tied.add(choice)
        choice.targets, choice.weights, choice.total = [best], _ONE, 1
        choice.worth = best.worth if sign else self.ties.decide(choice).worth

    def _mix(self, block: Position, step: Step) -> None:
        """It is a chance from now on."""
        self.equilibria[block] = found = Equilibrium(step.secret, block.targets, self.signs)
        worths = [each.worth[0] if each.worth[1] == 1 else exact_worth(each) for each in found.ends]
        self.has_rounded |= self.may_round and are_too_long(worths)
        cell = found.solve(
            list(map(self._rounded, worths)), self._length, self.tree.budget, block.place.request[0].span
        )
        block.step = step = narrowed(step, cell)
        block.targets, block.weights, block.total = [found.ends[at] for at in cell.chances], step.weights, step.total
        worth = mean([each.worth for each in block.targets], block.weights, block.total, self.tree)
        block.worth = self._rounded(Fraction(*worth)).as_integer_ratio()

    def _rounded(self, worth: Number) -> Number:
        return Fraction(round(worth * _FINEST), _FINEST) if self.has_rounded else worth

    def _length(self, position: Position) -> tuple[bool, Fraction]:
        self.ties.measure(position)
        return position in self.ties.endless, Fraction(*self.ties.lengths[position])

    def _solve_component(self, members: list[Position]) -> None:
        for block in (each for each in members if each.step and each.step.secret):
            summary = "play can come back to the same position through this `secretly`, so it cannot be solved exactly"
            fix = "give the game a turn limit, such as `repeat 5:`, or estimate it with `cupola simulate`"
            fail("no-exact-odds", block.place.request[0].span, summary, fix)
        self.ties.components[members[0].loop] = members
        choices = [each for each in members if each.step and each.step.decision]
        for choice in choices:
            choice.options, choice.targets, choice.weights, choice.total = choice.targets, choice.targets[:1], _ONE, 1
        signs, turns = self._signs(choices), self._turn_steps(members)
        # What a player who does not care takes depends on how the others play, and the other way round.
        indifferent = [each for each in choices if each not in signs]
        tried: list[list[Position]] = []
        while (taken := [each.targets[0] for each in indifferent]) not in tried:
            tried.append(taken)
            for each, worth in Component(members, signs, exact_worth, turns, self.tree.budget).worths().items():
                each.worth = worth.numerator, worth.denominator
            if indifferent:
                self.ties.measure(members[0])
                self.ties.forget(members)
        if SLACK in self.tree.ends:
            self._doubt(members)
        if indifferent:
            self.ties.measure(members[0])

    def _signs(self, positions: Iterable[Position]) -> dict[Position, int]:
        return {each: sign for each in positions if each.options and (sign := self.sign(each))}

    def _turn_steps(self, members: list[Position]) -> dict[Position, TurnStep]:
        tree, found = self.tree, {}
        for each in members:
            site, decision, _ = each.place.request
            if site.ends_turn:
                found[each] = TurnStep(len(tree.turns_at(each.place)) + 1, 0, True)
            elif site.kind == "choice" and each.step and each.step.decisions and (turns := tree.turns_at(each.place)):
                if each.options and decision.player is turns[-1]:
                    found[each] = TurnStep(len(turns), self.sign(each), tree.is_turn(each.place))
                elif tree.is_turn(each.place) and decision.options[0] is None:
                    found[each] = TurnStep(len(turns), 0, True)
        return found

    def _doubt(self, members: list[Position]) -> None:
        """For a component, or a position that is in none."""
        if self.doubts.reaches_a_cut(members):
            self.doubts.bound(members, self._signs(members), self._turn_steps(members) if members[0].loop else {})
            for choice in (each for each in members if each.options):
                self.ties.decide(choice)
            self.doubts.follow(members)

    def worths(self, choice: Position) -> list[Fraction | None]:
        """Of each option, to the player who decides. One that is beyond every end's holds a forfeit, and is None."""
        worths = [exact_worth(each) * (self.sign(choice) or 1) for each in choice.options]
        if furthest_from_zero(worths) <= self.doubts.stakes:
            return list(worths)
        self.doubts.note_the_stakes()
        return [each if abs(each) <= self.doubts.stakes else None for each in worths]


def actions_taken(first: Position, best: BestPlay) -> Iterator[str]:
    """By best play, in a tree that has been solved."""
    reached, seen = [first], {first}
    for position in reached:
        decision = position.step.decision if position.step and position.options else None
        if decision and not decision.type and (call := decision.options[position.options.index(position.targets[0])]):
            yield call.action.name
        if position in best.equilibria:
            yield from (it.action.name for it in best.equilibria[position].options_taken() if isinstance(it, Call))
        reached += (each for each in dict.fromkeys(position.targets) if each not in seen)
        seen.update(position.targets)
