"""Guesses how large a game is, from how often plays at random meet the same position."""

from collections import Counter
from random import Random

from cupola.graph.positions import Position, Positions
from cupola.policies.search.evaluator import LONGEST, Evaluator

_PLAYS, _WORK = 300, 1_600_000


def options_in(positions: Positions) -> int:
    """The options at all the game's choices. This is Chao's estimate, which errs on the low side."""
    evaluator, random = Evaluator(positions), Random(0)
    met: Counter[Position] = Counter()
    positions.count_afresh()
    for _ in range(_PLAYS):
        position, choices = positions.first(), set()
        for _ in range(LONGEST):
            kind = position.place.kind
            answers = (
                evaluator.roll(position).answers
                if kind == "chance"
                else kind == "choice" and evaluator.options(position)
            )
            if not answers or positions.work > _WORK:
                break
            if kind == "choice":
                choices.add(position)
            position = positions.edge(position, random.choice(answers)).result
            positions.work += 3
        met.update(choices)
    times = Counter(met.values())
    unmet = times[1] * (times[1] - 1) // (2 * times[2] + 2)
    return (len(met) + unmet) * sum(len(evaluator.options(each)) for each in met) // max(len(met), 1)
