"""Which of several equally good options best play takes.

A player who is not behind takes the one that leaves the fewest decisions to come, on average. After that, or when
behind, it takes the first; but where first options would never bring its turn to an end, it too takes the fewest.
All this rests on what can follow a position, and not on how states were merged, so every solver decides alike.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from cupola.graph.frames import SLACK, Stop
from cupola.graph.markov import Number, cannot_reach, mean_totals, row_of
from cupola.graph.tree import Position, Tree

Ratio = tuple[int, int]  # a numerator and a denominator, which need not be in their lowest terms
_LONG = 1 << 2048
_ALIKE = 10**9  # where plays are cut short, lengths that differ by less than one part in this count as equal


class Tie(NamedTuple):
    options: list[Position]  # those that are as good as the best, in order
    lead: int  # 1 if they are worth more than 0 to the player, -1 if less, or else 0


def mean(ratios: Sequence[Ratio], weights: Sequence[int], total: int, tree: Tree) -> Ratio:
    added, over = 0, ratios[0][1]
    for weight, (each, its) in zip(weights, ratios):  # noqa: B905 - a hot loop
        if its == over:
            added += weight * each
        elif each:
            common = lcm(over, its)
            added, over = added * (common // over) + weight * each * (common // its), common
    over *= total
    if over > _LONG:
        tree.budget.work(len(ratios) * (over.bit_length() // 256) ** 2)
        common = gcd(added, over)
        return added // common, over // common
    return added, over


class TieBreaker:
    """A position's length is the mean number of decisions from it to the end. Lengths are worked out only where a tie
    needs them. Where play may be endless the length is infinite, and among such options a player goes by the
    decisions up to the end or the stand-off, so that it still gets what the position is worth."""

    def __init__(self, tree: Tree, tie_at: Callable[[Position], Tie], is_doubtful: Callable[[Position], bool]) -> None:
        self.tree = tree
        self.tie_at = tie_at
        self.is_doubtful = is_doubtful
        self.components: dict[int, list[Position]] = {}  # by their numbers
        self.lengths: dict[Position, Ratio] = {}
        self.endless: set[Position] = set()
        self.stalling: set[Position] = set()  # from these, first options would never bring the turn to an end

    def decide(self, choice: Position) -> Position:
        """Leaves the option that is taken in its `targets`, and gives it."""
        if choice not in self.lengths:
            tie = self.tie_at(choice)
            if len(tie.options) == 1 or (tie.lead < 0 and not self._may_stall(choice, tie.options[0])):
                choice.targets = tie.options[:1]
            else:
                self.measure(choice)
        return choice.targets[0]

    def forget(self, positions: Iterable[Position]) -> None:
        for each in positions:
            self.lengths.pop(each, None)
            self.endless.discard(each)
            self.stalling.discard(each)

    def measure(self, first: Position) -> None:
        lengths, waiting = self.lengths, [first]
        ties: dict[Position, Tie] = {}
        while waiting:
            position = waiting[-1]
            if position in lengths:
                waiting.pop()
                continue
            if position.loop:
                members = self.components[position.loop]
                ties |= {each: self.tie_at(each) for each in members if each.options and each not in ties}
                onward = (to for each in members for to in (ties[each].options if each.options else each.targets))
                needed = [to for to in onward if to.loop != position.loop and to not in lengths]
            elif position.options:
                tie = ties[position] = ties.get(position) or self.tie_at(position)
                is_settled = tie.lead < 0 and not self._may_stall(position, tie.options[0])
                needed = [to for to in (tie.options[:1] if is_settled else tie.options) if to not in lengths]
            else:
                needed = [to for to in position.targets if to not in lengths]
            if needed:
                waiting += needed
            elif position.loop:
                self._measure_component(members, {each: ties.pop(each) for each in members if each.options})
            elif position.options:
                self._measure_choice(position, ties.pop(position))
            else:
                self._measure_chance(position)

    def _may_stall(self, choice: Position, option: Position) -> bool:
        """Whether the option keeps a turn going, in a game where that might last for ever."""
        if not (self.tree.loops and self.tree.turns_at(choice.place)):
            return False
        return not (option is choice.options[0] and self._is_outermost_turn(choice))

    def _keeps_turn_going(self, position: Position) -> bool:
        """For a position with nothing to choose."""
        if position.place.request[0].ends_turn:
            return bool(self.tree.turns_at(position.place))
        return not (position.step and position.step.decisions and self._is_outermost_turn(position))

    def _is_outermost_turn(self, position: Position) -> bool:
        return self.tree.is_turn(position.place) and len(self.tree.turns_at(position.place)) == 1

    def _measure_chance(self, position: Position) -> None:
        lengths, step, targets = self.lengths, position.step, position.targets
        if step is None or position.place.kind == "end":  # only the results are left
            lengths[position] = 0, 1
            if type(position.result) is Stop and position.result is not SLACK:
                self.endless.add(position)
            return
        if position.total == 1:
            length = lengths[targets[0]]
        else:
            length = mean([lengths[each] for each in targets], position.weights, position.total, self.tree)
        if own := step.decisions:
            length = length[0] * own.denominator + own.numerator * length[1], length[1] * own.denominator
        lengths[position] = length
        if self.endless and not self.endless.isdisjoint(targets):
            self.endless.add(position)
        if self.stalling and self.stalling.issuperset(targets) and self._keeps_turn_going(position):
            self.stalling.add(position)

    def _measure_choice(self, choice: Position, tie: Tie) -> None:
        options = tie.options if tie.lead >= 0 else tie.options[:1]
        if self.stalling and all(each in self.stalling and self._may_stall(choice, each) for each in options):
            self.stalling.add(choice)
            options = tie.options
        if self.endless and self.endless.issuperset(options):
            self.endless.add(choice)
            if self._is_stand_off(choice, tie):
                choice.targets, self.lengths[choice] = options[:1], (0, 1)
                return
        elif self.endless:
            options = [each for each in options if each not in self.endless]
        choice.targets = [self._shortest(choice, options)]
        length, over = self.lengths[choice.targets[0]]
        self.lengths[choice] = length + over, over

    def _is_stand_off(self, choice: Position, tie: Tie) -> bool:
        """For a choice from which play may be endless: whether the player has nothing left to bring about."""
        return not tie.lead and not self._may_stall(choice, tie.options[0])

    def _shortest(self, choice: Position, options: list[Position]) -> Position:
        best, is_doubtful = options[0], self.is_doubtful(choice)
        for option in options[1:]:
            (one, over), (least, least_over) = self.lengths[option], self.lengths[best]
            gain = least * over - one * least_over
            if gain > (least * over // _ALIKE if is_doubtful else 0):
                best = option
        return best

    def _measure_component(self, members: list[Position], ties: dict[Position, Tie]) -> None:
        allowed = {each: each.targets for each in members if each not in ties}
        allowed |= {each: tie.options if tie.lead >= 0 else tie.options[:1] for each, tie in ties.items()}
        for each in self._stalling_among(members, allowed):
            self.stalling.add(each)
            allowed[each] = ties[each].options if each in ties else allowed[each]
        outside = {to for targets in allowed.values() for to in targets if to not in allowed}
        self._minimise(_sure_to_reach(allowed, outside - self.endless), outside - self.endless)
        if endless := [each for each in members if each not in self.lengths]:
            self.endless.update(endless)
            going_on = [each for each in endless if each not in ties or not self._is_stand_off(each, ties[each])]
            goals = outside.union(members).difference(going_on)
            still = {*cannot_reach(going_on, goals, allowed.__getitem__), *goals}.intersection(endless)
            for each in still:
                self.lengths[each] = 0, 1
                each.targets = allowed[each][:1] if each.options else each.targets
            self._minimise({each: allowed[each] for each in going_on if each not in still}, goals | still)

    def _stalling_among(self, members: list[Position], allowed: dict[Position, list[Position]]) -> list[Position]:
        def stays(each: Position) -> bool:
            if each.options:
                return all(self._may_stall(each, option) for option in allowed[each])
            return self._keeps_turn_going(each)

        if not any(each.options and stays(each) for each in members):
            return []
        ways_out = [each for each in members if not stays(each)]
        ways_out += (to for each in members for to in allowed[each] if to not in allowed and to not in self.stalling)
        return cannot_reach(members, ways_out, allowed.__getitem__)

    def _minimise(self, allowed: dict[Position, list[Position]], goals: set[Position]) -> None:
        """By policy iteration. Each of the positions can reach a goal, and those have lengths."""
        lengths, choices = self.lengths, [each for each in allowed if each.options]
        for choice, option in _ways_towards(allowed, goals).items():
            choice.targets = [option]
        rewards: dict[Position, Number] = {each: each.step.decisions for each in allowed if each.step}
        is_improved = True
        while is_improved:
            rows, totals = {each: row_of(each) for each in allowed}, {each: each.total for each in allowed}
            found = mean_totals(rows, totals, lambda goal: Fraction(*lengths[goal]), self.tree.budget, rewards)
            lengths.update((each, (length.numerator, length.denominator)) for each, length in found.items())
            is_improved = False
            for choice in choices:
                if (better := self._shortest(choice, [*choice.targets, *allowed[choice]])) is not choice.targets[0]:
                    choice.targets, is_improved = [better], True
        for choice in choices:
            choice.targets = [self._shortest(choice, allowed[choice])]


def _sure_to_reach(allowed: dict[Position, list[Position]], goals: set[Position]) -> dict[Position, list[Position]]:
    """The positions from which some options reach a goal with chance 1, each with the options that keep it so."""
    while True:
        lost = set(cannot_reach(allowed, goals, allowed.__getitem__))
        kept = {}
        for each, targets in allowed.items():
            safe = [to for to in targets if to in goals or (to in allowed and to not in lost)]
            if each not in lost and safe and (each.options or len(safe) == len(targets)):
                kept[each] = safe
        if kept == allowed:
            return kept
        allowed = kept


def _ways_towards(allowed: dict[Position, list[Position]], goals: set[Position]) -> dict[Position, Position]:
    """For each choice, an option that is fewer steps from a goal."""
    sources: dict[Position, list[Position]] = {}
    for each, targets in allowed.items():
        for target in targets:
            sources.setdefault(target, []).append(each)
    reached, ways = [each for each in sources if each in goals], {}
    for target in reached:
        for each in sources.get(target, ()):
            if each not in ways:
                ways[each] = target
                reached.append(each)
    return {each: target for each, target in ways.items() if each.options}
