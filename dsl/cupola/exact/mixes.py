"""Best play in a `secretly` block: how each player mixes their plans, and so what each does at a decision."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from cupola.check.model import Player
from cupola.diagnostics import Span, limits
from cupola.exact.matrix_game import best_mixes
from cupola.exact.strategy_iteration import exact_worth
from cupola.graph.budget import Budget
from cupola.graph.markov import Number
from cupola.graph.secret_blocks import Answers, Behaviour, Cell, InformationSet, NormalForm, added_up
from cupola.graph.tree import Position
from cupola.runtime.failure import fail

Length = Callable[[Position], tuple[bool, Fraction]]  # whether play may be endless, and the decisions to come
_Side = list[dict[Player, Answers]]  # each thing that a side can do


class Reply(NamedTuple):
    plan: Answers
    worth: Fraction  # to the player, against the others' mixes
    decisions: int  # that are left in it


class Equilibrium:
    """`ends` are the positions that the form's cells lead to, and have their worths."""

    def __init__(self, form: NormalForm, ends: Sequence[Position], signs: Mapping[Player | None, int]) -> None:
        self.form = form
        self.ends = ends
        self.signs = signs
        self.mixes: dict[Player, dict[Answers, Number]] = {each: {plans[0]: 1} for each, plans in form.plans.items()}

    def solve(self, worths: Sequence[Number], length: Length, budget: Budget, span: Span | None) -> Cell:
        """Takes the worth of each end, and gives how the block ends. A bystander takes their first plan."""
        rows, columns = self._side(1), self._side(-1)
        cells = [[self._cell(row | column) for column in columns] for row in rows]
        payoffs = [[_mean(cell, worths) for cell in row] for row in cells]
        floors, ceilings = list(map(min, payoffs)), list(map(max, zip(*payoffs, strict=True)))
        if (worth := max(floors)) == min(ceilings):
            good_rows = [at for at, each in enumerate(floors) if each == worth]
            good_columns = [at for at, each in enumerate(ceilings) if each == worth]
            row = self._untied({at: cells[at][good_columns[0]] for at in good_rows}, worth, length)
            column = self._untied({at: cells[row][at] for at in good_columns}, -worth, length)
            down, across = {row: Fraction(1)}, {column: Fraction(1)}
        else:
            if are_too_long(worths):
                _too_long(span)
            down, across = best_mixes(payoffs, budget)
        for side, mix in (rows, down), (columns, across):
            self._adopt([(side[at], chance) for at, chance in mix.items()], span)
        return added_up((cells[row][column], down[row] * across[column]) for row in down for column in across)

    def _side(self, sign: int) -> _Side:
        players = [each for each in self.form.plans if self.signs[each] == sign]
        return [dict(zip(players, plans, strict=True)) for plans in product(*map(self.form.plans.__getitem__, players))]

    def _cell(self, plans: dict[Player, Answers]) -> Cell:
        return self.form.cells[tuple([plans.get(player, own[0]) for player, own in self.form.plans.items()])]

    def _untied(self, cells: dict[int, Cell], worth: Number, length: Length) -> int:
        """As at any other decision: the fewest decisions to come, unless the player is behind; and then the first."""

        def to_come(at: int) -> tuple[bool, Number]:
            after = [(length(self.ends[end]), chance) for end, chance in cells[at].chances.items()]
            return any(each[0] for each, _ in after), cells[at].decisions + sum(it[1] * share for it, share in after)

        return min(cells, key=to_come) if worth >= 0 and len(cells) > 1 else next(iter(cells))

    def _adopt(self, mix: list[tuple[dict[Player, Answers], Fraction]], span: Span | None) -> None:
        players = list(mix[0][0])
        for player in players:
            own: dict[Answers, Number] = {}
            self.mixes[player] = own
            for plans, chance in mix:
                own[plans[player]] = own.get(plans[player], 0) + chance
        if len(mixing := [each.name for each in players if len(self.mixes[each]) > 1]) > 1:
            summary = f"`{mixing[0]}` and `{mixing[1]}` are on one side, and would have to mix their decisions together"
            fail("no-exact-odds", span, summary, "make them one player, or give one of them a tactic")

    @cached_property
    def behaviour(self) -> Behaviour:
        found: dict[tuple[Player, Answers], list[Number]] = {}
        for player, mix in self.mixes.items():
            for plan, chance in mix.items():
                known = self.form.first[player]
                for at in plan:
                    found.setdefault((player, known.answers), [0] * len(known.after))[at] += chance
                    known = known.after[at]
        return {key: [Fraction(each, sum(shares)) for each in shares] for key, shares in found.items()}

    def options_taken(self) -> Iterator[Any]:
        for (player, answers), chances in self.behaviour.items():
            decision = self.after(player, answers).decision
            assert decision
            yield from (each for each, chance in zip(decision.options, chances, strict=True) if chance)

    def after(self, player: Player, answers: Sequence[int]) -> InformationSet:
        known = self.form.first[player]
        for at in answers:
            known = known.after[at]
        return known

    def of_plans(self, player: Player, figure: Callable[[Position], Any]) -> dict[Answers, Any]:
        """The mean of a figure under each of a player's plans, while the others keep to their mixes."""
        figures, others = list(map(figure, self.ends)), [each for each in self.mixes if each is not player]
        theirs = [
            (dict(zip(others, (plan for plan, _ in each), strict=True)), prod(chance for _, chance in each))
            for each in product(*(self.mixes[other].items() for other in others))
        ]
        return {
            plan: sum(_mean(self._cell(plans | {player: plan}), figures) * chance for plans, chance in theirs)
            for plan in self.form.plans[player]
        }

    def best_reply(self, sign: int, figure: Callable[[Position], float]) -> float:
        """The furthest that one side could push a figure its own way."""
        own = [each for each in self.mixes if self.signs[each] == sign]
        if len(own) > 1:
            return sign * max(sign * figure(each) for each in self.ends)
        player = (own or list(self.mixes))[0]
        means = self.of_plans(player, figure)
        if own:
            return float(sign * max(sign * each for each in means.values()))
        return float(sum(means[plan] * chance for plan, chance in self.mixes[player].items()))

    def advice(self, player: Player, answers: Sequence[int]) -> tuple[list[Reply | None], Sequence[Number]]:
        """The best way on from each option, or None if no plan goes on from it; and the chance of each option.
        Once a player has left their mix, they take the shortest way to the best that is left."""
        known, sign = self.after(player, answers), self.signs[player]
        means = self.of_plans(player, lambda each: exact_worth(each) * sign)
        ways = [_best_from(each, means) for each in known.after]
        best = ways.index(max((each for each in ways if each), key=_merit))
        mix = self.behaviour.get((player, known.answers)) or [int(at == best) for at in range(len(ways))]
        return ways, mix


def _best_from(first: InformationSet, means: dict[Answers, Fraction]) -> Reply | None:
    found, steps = [first], {first: 0}
    for known in found:
        for each in (each for each in known.after if each not in steps):
            steps[each] = steps[known] + 1
            found.append(each)
    replies = (Reply(each.answers, means[each.answers], steps[each]) for each in found if not each.decision)
    return max(replies, key=_merit, default=None)


def _merit(reply: Reply) -> tuple[Fraction, int]:
    return reply.worth, -reply.decisions


def _mean(cell: Cell, figures: Sequence[Any]) -> Any:
    if len(cell.chances) == 1:
        return figures[next(iter(cell.chances))]
    return sum(figures[at] * chance for at, chance in cell.chances.items())


def are_too_long(worths: Sequence[Number]) -> bool:
    return max(each.denominator for each in worths).bit_length() > limits.MIX_BITS


def _too_long(span: Span | None) -> None:
    summary = f"the exact mixes here are past the limit of {limits.MIX_BITS * 3 // 10:,} digits"
    note = "Each turn of secret decisions makes the fractions of the turn before it several times as long."
    fail("no-exact-odds", span, summary, "play fewer turns, or estimate it with `cupola simulate`", [note])
