"""Takes the luck of the dice out of what is learnt, which is worth two or three times the plays: a control variate.

A face is told by three curves, each of which averages 0 over the die. The network learns what each curve is worth, at
that roll of the rules and after that decision, and that much is taken off the outcome. So however badly it has learnt
them, no option is favoured.
"""

from cupola.backend.wasm.library.dice import mixed
from cupola.backend.wasm.library.records import rectified, summed
from cupola.backend.wasm.library.words import machine, unsigned_remainder
from cupola.learning.agent.memory import CURVES, LUCK_ROWS, MOST_DICE, ROLLS_TOLD_APART, Die, orders, play
from cupola.learning.agent.work import A_DIE
from cupola.runtime.dice import GOLDEN_GAMMA

_SCALE = 0.07  # its rows move at the rate of the others, which would be too jumpy
_BIAS = 0.4


def before_a_roll() -> None:
    play.luck_before_the_roll = machine.luck


def after_a_roll(site: int) -> None:
    """Two rolls at one site are told apart, since they are often one for each side."""
    if orders.trainee and play.position_count:
        is_second = site == play.last_roll
        play.last_roll = -1 if is_second else site
        key = 8 * site + 4 * is_second + 2 * (play.last_action != 0) + play.last_side
        luck = play.luck_before_the_roll
        while luck != machine.luck and play.die_count < MOST_DICE:
            luck += GOLDEN_GAMMA
            die = play.dice[play.die_count]
            play.die_count += 1
            die.row = LUCK_ROWS + CURVES * (key % ROLLS_TOLD_APART)
            set_context(die)
            set_curves(die, unsigned_remainder(mixed(luck), machine.sides), machine.sides)
            play.work += A_DIE


def set_context(die: Die) -> None:
    """What the network made of the action under way, or else of the position."""
    if play.last_action:
        step = play.steps[play.step_count - 1]
        die.context = rectified(step.context + step.options[step.taken].total) + _BIAS
    else:
        die.context = play.positions[play.position_count - 1].critic + _BIAS


def set_curves(die: Die, face: int, sides: int) -> None:
    """Discrete Legendre polynomials, each with a spread of about 1. The lowest face is 0."""
    x = (2 * face + 1 - sides) / sides
    step = 1 / sides / sides
    die.linear = 1.7 * x
    die.quadratic = 3.4 * (x * x - (1 - step) / 3)
    die.cubic = 6.6 * x * (x * x - 0.6 + 1.4 * step)


def luck_in(first_die: int, last_die: int) -> float:
    """How much those dice gave the first side."""
    total = 0.0
    rows = orders.trainee.rows
    for at in range(first_die, last_die):
        die = play.dice[at]
        weights = rows[die.row] * die.linear + rows[die.row + 1] * die.quadratic + rows[die.row + 2] * die.cubic
        total += summed(weights * die.context)
    return _SCALE * total
