"""Best play: what each position is worth, and which option each player takes.

Worth is the first player's `wants` less the second's. Endless play is worth 0.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd, lcm
from operator import mul

from cupola.explore import linear
from cupola.explore.budget import Budget
from cupola.explore.graph import SLACK, Stop
from cupola.explore.tree import Position, Tree
from cupola.explore.weights import loops_among, row_of, trapped
from cupola.runtime.decisions import Decision

Side = Callable[[Decision], int]  # 1 for the player who wants the worth high, -1 for low, 0 for one who does not care
_ONE = (1,)
_SWEEPS = 30  # times round a loop
_LONG = 1 << 2048


def solve(tree: Tree, side: Side) -> None:
    """For the positions that the tree has grown since the last time. The first result is the worth."""
    results, budget, endless, ties = len(tree.results), tree.budget, tree.endless, _Ties(tree)
    for position in tree.order:
        if isinstance(position, list):
            _Loop(position, side, budget, ties).solve()
            continue
        step = position.step
        if step is None:
            # The results are reached with equal chances, and only one of them is the worth.
            is_worth = type(position.result) is not Stop and position.result[0] == 0
            worth = Fraction(position.result[1][0] * results if is_worth else 0)
            position.worth = worth.numerator, worth.denominator
        elif step.decision:
            _take_best(position, side(step.decision), ties)
        else:
            _take_mean(position, budget)
        if endless and not endless.isdisjoint(position.targets):
            endless.add(position)
    tree.order.clear()


class _Ties:
    """Which options are as good as the best. Where plays were cut short, worths are known only nearly."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.doubts, self.endless = tree, tree.doubts, tree.endless
        self.certain_doubt = float(len(tree.results))  # each result is reached with an equal chance
        self.endless.update(end for result, end in tree.ends.items() if type(result) is Stop and result is not SLACK)
        if SLACK in tree.ends:
            worths = (result[1][0] for result in tree.ends if type(result) is tuple and result[0] == 0)
            tree.most_worth = Fraction(max(map(abs, worths), default=0))
            self.spread_doubt()

    def spread_doubt(self) -> None:
        tree, doubts = self.tree, self.doubts
        doubts[tree.ends[SLACK]] = self.certain_doubt
        for each in tree.order:
            if isinstance(each, list) and (most := self.doubt_on_leaving(each)) < tree.budget.tails.most_slack:
                doubts.update(dict.fromkeys(each, most))  # a slow loop would take more sweeps to come near it
                continue
            for position in each * _SWEEPS if isinstance(each, list) else [each]:
                onward = [doubts.get(target, 0.0) for target in position.targets]
                if position.step and position.step.decision:
                    doubts[position] = max(onward)
                elif position.step:
                    shares = (weight / position.total for weight in position.weights)
                    doubts[position] = sum(map(mul, onward, shares))

    def doubt_on_leaving(self, loop: list[Position]) -> float:
        return max(self.doubts.get(target, 0.0) for each in loop for target in each.targets)

    def is_cut_short(self, position: Position) -> bool:
        return self.doubts.get(position, 0) >= self.certain_doubt

    def equals(self, choice: Position, worth: Callable[[Position], Fraction]) -> list[Position]:
        best, margin = worth(choice), 2 * self.tree.most_worth * Fraction(self.doubts.get(choice, 0))
        return [each for each in choice.options if worth(each) == best or abs(worth(each) - best) <= margin]


def _take_best(position: Position, sign: int, ties: _Ties) -> None:
    position.options = options = position.targets
    best = options[0]
    for option in options:
        (one, over), (other, other_over) = option.worth, best.worth
        if (one * other_over - other * over) * sign > 0:
            best = option
    position.worth = best.worth
    if ties.endless or ties.doubts:
        equals = ties.equals(position, lambda each: Fraction(*each.worth)) if sign else options
        best = min(equals, key=ties.endless.__contains__)
    position.targets, position.weights, position.total = [best], _ONE, 1
    position.worth = position.worth if sign else best.worth


def _take_mean(position: Position, budget: Budget) -> None:
    if position.total == 1:
        position.worth = position.targets[0].worth
        return
    worths = [target.worth for target in position.targets]
    over = lcm(*[each for _, each in worths])
    total = sum([weight * each * (over // its) for weight, (each, its) in zip(position.weights, worths)])  # noqa: B905
    over *= position.total
    if over > _LONG:
        budget.work(len(worths) * (over.bit_length() // 256) ** 2)
        common = gcd(total, over)
        total, over = total // common, over // common
    position.worth = total, over


class _Loop:
    """Positions that lead to one another. Each side improves its choices against the other's best answer, until
    neither can: by an option that is worth more, or by staying for ever where the end is worth less than 0."""

    def __init__(self, positions: list[Position], side: Side, budget: Budget, ties: _Ties) -> None:
        self.positions = positions
        self.ties = ties
        self.budget = budget
        self.signs = {each: side(each.step.decision) for each in positions if each.step and each.step.decision}
        for choice in self.signs:
            choice.options, choice.targets, choice.weights, choice.total = choice.targets, choice.targets[:1], _ONE, 1
        members = set(positions)
        onward = (target for each in positions for target in each.options or each.targets)
        self.exits = [each for each in dict.fromkeys(onward) if each not in members]
        self.worth = {each: Fraction(*each.worth) for each in self.exits}

    def solve(self) -> None:
        self.guess()
        # Whoever does not care may leave the first option, once, in order to get on. The others then think again.
        free = {choice: choice.targets for choice, sign in self.signs.items() if not sign}
        while True:
            self.evaluate()
            if self.improve(-1) or self.improve(1):
                continue
            self.equals = {
                choice: self.ties.equals(choice, self.worth.__getitem__) if sign else list(choice.targets)
                for choice, sign in self.signs.items()
            } | {choice: list(choice.options) for choice in free}
            endless = self.shun_the_endless()
            for choice, equals in self.equals.items():
                choice.targets = equals[:1]
            self.get_on()
            if all(choice.targets == first for choice, first in free.items()):
                break
            free = {choice: first for choice, first in free.items() if choice.targets == first}
        self.ties.endless.update(endless)
        for position in self.positions:
            position.worth = self.worth[position].numerator, self.worth[position].denominator

    def guess(self) -> None:
        """A start near the answer, found with floats, saves most of the exact rounds."""
        if not self.signs or any(abs(each) > 1e100 for each in self.worth.values()):
            return
        near = dict.fromkeys(self.positions, 0.0) | {each: float(worth) for each, worth in self.worth.items()}
        for _ in range(40):
            self.budget.work(4 * len(self.positions))
            for each in self.positions:
                if each in self.signs:
                    each.targets = [max(each.options, key=lambda option: near[option] * self.signs[each])]
                near[each] = sum(
                    weight / each.total * near[to] for to, weight in zip(each.targets, each.weights, strict=True)
                )

    def evaluate(self) -> None:
        """The worth of each position, if the choices stay as they are."""
        worth, afford = self.worth, self.budget.afford
        endless = set(trapped(self.positions, self.exits))
        worth.update(dict.fromkeys(endless, Fraction(0)))
        rows = {each: row_of(each) for each in self.positions if each not in endless}
        totals = {each: each.total for each in rows}
        order, core = linear.eliminate(rows, totals, afford)
        if core:
            places = {each: at for at, each in enumerate(core)}
            matrix = {
                at: {places[to]: -weight for to, weight in rows[each].items() if to in places}
                for each, at in places.items()
            }
            for each, at in places.items():
                matrix[at][at] = matrix[at].get(at, 0) + totals[each]
            known = [
                sum((worth[to] * weight for to, weight in rows[each].items() if to not in places), Fraction())
                for each in core
            ]
            over = lcm(*(each.denominator for each in known))
            found, scale = linear.solve(matrix, [int(each * over) for each in known], afford)
            worth.update((each, Fraction(number, scale * over)) for each, number in zip(core, found, strict=True))
        for each in reversed(order):
            parts = [(worth[to], weight) for to, weight in rows[each].items()]
            over = lcm(*(part.denominator for part, _ in parts))
            self.budget.work(len(parts) * (2 + (over.bit_length() // 256) ** 2))
            total = sum(part.numerator * weight * (over // part.denominator) for part, weight in parts)
            worth[each] = Fraction(total, over * totals[each])

    def best(self, choice: Position) -> list[Position]:
        worth = (max if self.signs[choice] > 0 else min)(self.worth[each] for each in choice.options)
        return [each for each in choice.options if self.worth[each] == worth]

    def improve(self, sign: int) -> bool:
        own = [choice for choice, side in self.signs.items() if side == sign]
        better = {choice: best[0] for choice in own if choice.targets[0] not in (best := self.best(choice))}
        better = better or self.stalling(sign)
        for choice, option in better.items():
            choice.targets = [option]
        return bool(better)

    def stalling(self, sign: int) -> dict[Position, Position]:
        """The options by which a side that is losing can keep the game from ever ending."""
        safe = {each for each in self.positions if self.worth[each] * sign < 0}

        def ways(each: Position) -> Iterable[Position]:
            # The side that is answering holds the other's choices fixed. The other must allow for every answer.
            is_free = self.signs.get(each) == sign or (sign > 0 and self.signs.get(each) == -1)
            return self.best(each) if is_free else each.targets

        onward = {each: list(ways(each)) for each in safe}
        sources: dict[Position, list[Position]] = {}
        for each, targets in onward.items():
            for target in targets:
                sources.setdefault(target, []).append(each)
        doubted = list(safe)
        while doubted:
            each = doubted.pop()
            if each in safe and not (any if self.signs.get(each) == sign else all)(to in safe for to in onward[each]):
                safe.remove(each)
                doubted += sources.get(each, ())
        own = (each for each in self.signs if each in safe and self.signs[each] == sign)
        return {each: next(to for to in onward[each] if to in safe) for each in own if each.targets[0] not in safe}

    def shun_the_endless(self) -> set[Position]:
        """The positions from which no equal options make sure of an end. The others no longer lead there."""
        endless = self.ties.endless.intersection(self.exits)
        while True:
            distance = self.distances(self.exits, endless)
            if not (more := {each for each in self.positions if each not in distance} - endless):
                break
            endless |= more
        for choice in self.equals.keys() - endless:
            self.equals[choice] = [each for each in self.equals[choice] if each not in endless]
        return endless

    def get_on(self) -> None:
        """Where first options would go round for ever, the first that leads nearer to a way out is taken."""
        ways_out = [each for each in self.exits if not self.ties.is_cut_short(each)]
        cut = set(self.exits).difference(ways_out)
        while stuck := set(trapped(self.positions, ways_out)):
            distance = self.distances(ways_out, set())
            loops = loops_among(one for one in self.positions if one in stuck)
            circles = [each for each in loops if _is_closed(each, cut)]
            changes = [self.way_out(circle, distance) for circle in circles]
            for change in changes:
                for choice, option in change.items():
                    choice.targets = [option]
            if not any(changes):
                return

    def way_out(self, circle: list[Position], distance: dict[Position, int]) -> dict[Position, Position]:
        changes = {}
        for choice in (each for each in circle if each in self.signs and each in distance):
            nearer = [each for each in self.equals[choice] if distance.get(each, distance[choice]) < distance[choice]]
            if choice.targets[0] not in nearer:
                changes[choice] = nearer[0]
        # The side that gains by an end is the one to bring it about, if it can.
        gaining = {choice: option for choice, option in changes.items() if self.worth[choice] * self.signs[choice] >= 0}
        nearest = min((distance[choice] for choice in gaining or changes), default=0)
        return {choice: option for choice, option in (gaining or changes).items() if distance[choice] == nearest}

    def distances(self, exits: list[Position], shunned: set[Position]) -> dict[Position, int]:
        """The fewest decisions, all of them among the best, that can lead out."""
        sources: dict[Position, list[Position]] = {}
        for each in self.positions:
            is_safe = shunned.isdisjoint(each.targets)
            for target in self.equals.get(each, each.targets if is_safe else ()):
                sources.setdefault(target, []).append(each)
        distance: dict[Position, int] = {}
        layer, steps = [each for each in exits if each not in shunned], 0
        while layer:
            following: list[Position] = []
            for each in layer:
                if each not in distance:
                    distance[each] = steps
                    for source in sources.get(each, ()):
                        (following if source in self.signs else layer).append(source)
            layer, steps = following, steps + 1
        return distance


def _is_closed(circle: list[Position], cut: set[Position]) -> bool:
    members = cut.union(circle)
    return all(target in members for each in circle for target in each.targets)
