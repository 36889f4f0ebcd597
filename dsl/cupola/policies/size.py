"""Guesses how large a game is, from how often plays at random meet the same position."""

from collections import Counter
from contextlib import suppress

from cupola.graph.positions import Position, Positions
from cupola.runtime.dice import SeededDice
from cupola.runtime.failure import Failure

_FEWEST_PLAYS, _PLAYS, _STEPS = 3, 300, 60_000
_PLAINLY = 3  # times as many
_SLOTS_A_STEP = 50  # a larger state makes each step slower


def has_more_options_than(most: int, positions: Positions) -> bool:
    """At all its choices together. The plays stop as soon as that is plain."""
    dice, steps = SeededDice(0), _STEPS // (1 + len(positions.game.state) // _SLOTS_A_STEP)
    met: Counter[Position] = Counter()
    for play in range(_PLAYS):
        if steps <= 0 or (play >= _FEWEST_PLAYS and _options(met, positions) > _PLAINLY * most):
            break
        choices = set()
        with suppress(Failure):
            position = positions.start()
            while position.place.kind != "end" and (steps := steps - 1) > 0:
                if position.place.kind == "chance":
                    answer = positions.roll(position, dice)
                else:
                    choices.add(position)
                    answer = dice.random.randrange(len(positions.decision(position).options))
                position = positions.after(position, answer)
        met.update(choices)
    return _options(met, positions) > most


def _options(met: Counter[Position], positions: Positions) -> int:
    """This is Chao's estimate, which errs on the low side."""
    times = Counter(met.values())
    unmet = times[1] * (times[1] - 1) // (2 * times[2] + 2)
    return (len(met) + unmet) * sum(len(positions.decision(each).options) for each in met) // max(len(met), 1)
