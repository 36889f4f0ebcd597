"""Learns from one play: the gradients of `network.py`, and the step along them.

The policy follows the advantage of each option that was taken, by TD(lambda) less the luck of the dice, and is drawn
toward its prior. An option that exploring made likelier passes less of its outcome back (V-trace: Espeholt and others,
2018). But a good outcome passes back whole if no die had a part in it. Each row moves at a rate of its own (RMSProp).
Gradients point uphill.
"""

from cupola.backend.wasm.library.records import (
    WIDTH,
    Array,
    all_of,
    floats,
    rectified,
    square_root,
    summed,
    where_positive,
)
from cupola.backend.wasm.library.words import inlined, machine
from cupola.learning.agent.arithmetic import exp, log
from cupola.learning.agent.luck import luck_in
from cupola.learning.agent.memory import (
    ACTOR_MATRIX,
    BILINEAR,
    COMMON,
    CONTEXT_BIAS,
    CRITIC_BIAS,
    CRITIC_MATRICES,
    NO_GROUP,
    OTHER_MATRIX,
    OWN_MATRIX,
    VALUE_HEAD,
    Option,
    Position,
    Row,
    Step,
    orders,
    play,
    recipe,
    tables,
    trainer,
)
from cupola.learning.agent.network import as_vectors
from cupola.learning.agent.work import A_GROUP, A_MATRIX, A_ROW_UPDATE, A_TERM, AN_OPTION

_HOPELESS = 0.001  # an option with less of a chance is pushed down no further
_NEGLIGIBLE = 0.00002
_MEMORY = 0.99  # of the mean square
_SMALLEST_BATCH = 48  # steps


@inlined
def touched(index: int) -> Row:
    row = trainer.rows[index]
    if not row.is_touched:
        row.is_touched = True
        trainer.touched[trainer.touched_count] = index
        trainer.touched_count += 1
    return row


def learn(margin: float) -> None:
    """Goes back through the play. A change to an input bears on every position after it."""
    stage = orders.first_stage + (orders.last_stage - orders.first_stage) * orders.progress
    trainer.strictness = min(stage / recipe.grace, 1.0)
    cooling = log(recipe.last_temperature / recipe.first_temperature)
    trainer.temperature = recipe.first_temperature * exp(cooling * stage)
    for group in range(tables.group_count):
        trainer.pending[group] = all_of(0.0)
    target = margin
    last_step = play.step_count
    last_die = play.die_count
    for back in range(play.position_count):
        number = play.position_count - 1 - back
        position = play.positions[number]
        error = target - position.value - luck_in(position.first_die, last_die)
        learn_luck(position.first_die, last_die, error)
        error = learn_from_position(position, error, last_step)
        target = position.value + (1.0 if number and follows_at_once(number) else recipe.trace_decay) * error
        last_step = position.first_step
        last_die = position.first_die
        learn_from_changes(play.positions[number - 1].changes if number else 0, position.changes)
    trainer.steps_in_batch += play.step_count
    if trainer.steps_in_batch >= _SMALLEST_BATCH and (stage - orders.first_stage) * recipe.updates >= trainer.updates:
        update(recipe.first_rate + (recipe.last_rate - recipe.first_rate) * stage)


def follows_at_once(number: int) -> bool:
    """Whether that position came of an action of the same side's that rolled nothing. If the trace decayed there too,
    then wherever the critic hoped for too much, marking time would seem a gain."""
    position = play.positions[number]
    before = play.positions[number - 1]
    step = play.steps[position.first_step - 1]
    return step.is_action != 0 and position.side == before.side and position.luck == before.luck


def learn_from_position(position: Position, error: float, last_step: int) -> float:
    """`error` is how much better the first side did than was expected. Gives what the policy would have made of it."""
    for group in range(tables.group_count):
        trainer.hidden_gradients[group] = all_of(0.0)
    trainer.context_gradient = all_of(0.0)
    trainer.own_gradient = all_of(0.0)
    trainer.other_gradient = all_of(0.0)
    for back in range(last_step - position.first_step):
        step = play.steps[last_step - 1 - back]
        advantage = -error if position.side else error
        learn_from_step(position, step, advantage - step.cost * trainer.strictness)
        is_proved = advantage > 0 and position.luck == machine.luck
        error *= 1.0 if is_proved else step.likelihood
    learn_value(position, recipe.value_weight * error)
    learn_context(position)
    for group in range(tables.group_count):
        gradient = trainer.hidden_gradients[group]
        if group != COMMON and tables.sides[group] == position.side:
            gradient += trainer.own_gradient * tables.pool_scale
        elif group != COMMON:
            gradient += trainer.other_gradient * tables.pool_scale
        gradient = where_positive(position.hidden[group], gradient)
        trainer.pending[COMMON] += gradient
        if group != COMMON:
            trainer.pending[group] += gradient
    play.work += 2 * A_GROUP * tables.group_count
    return error


def learn_from_step(position: Position, step: Step, advantage: float) -> None:
    temperature = max(trainer.temperature, recipe.secret_temperature if step.is_secret else 0.0)
    if advantage < 0 and step.options[step.taken].chance < _HOPELESS:
        advantage = 0.0
    mean_score = 0.0
    prior_total = 0.0
    for at in range(step.count):
        mean_score += step.options[at].chance * step.options[at].score
        step.options[at].weight = exp(step.options[at].prior)
        prior_total += step.options[at].weight
    trainer.step_gradient = all_of(0.0)
    for at in range(step.count):
        option = step.options[at]
        gradient = advantage * ((at == step.taken) - option.chance)
        gradient -= temperature * option.chance * (option.score - mean_score)
        gradient += trainer.temperature * recipe.barrier * (option.weight / prior_total - option.chance)
        if abs(gradient) > _NEGLIGIBLE:
            learn_from_option(position, step, option, gradient)
    total = trainer.step_gradient
    for at in range(step.first_term, step.last_term):
        row = touched(play.terms[at].row)
        row.gradient += total * play.terms[at].scale
    trainer.context_gradient += total
    play.work += A_TERM * (step.last_term - step.first_term + step.count)


def learn_from_option(position: Position, step: Step, option: Option, of_score: float) -> None:
    weights = orders.trainee.rows
    row = touched(option.head)
    hidden = rectified(step.context + option.total)
    row.gradient += hidden * of_score
    gradient = where_positive(hidden, weights[option.head] * of_score)
    trainer.step_gradient += gradient + where_positive(step.context, option.total * (of_score * BILINEAR))
    gradient += rectified(step.context) * (of_score * BILINEAR)
    row = touched(option.head + 1)
    row.gradient += gradient
    for at in range(option.first_term, option.last_term):
        term = play.terms[at]
        row = touched(term.row)
        if term.group == NO_GROUP:
            row.gradient += gradient * term.scale
        else:
            row.gradient += gradient * position.hidden[term.group]
            trainer.hidden_gradients[term.group] += gradient * weights[term.row]
    play.work += AN_OPTION + A_TERM * (option.last_term - option.first_term)


def learn_luck(first_die: int, last_die: int, error: float) -> None:
    for at in range(first_die, last_die):
        die = play.dice[at]
        row = touched(die.row)
        row.gradient += die.context * (error * die.linear)
        row = touched(die.row + 1)
        row.gradient += die.context * (error * die.quadratic)
        row = touched(die.row + 2)
        row.gradient += die.context * (error * die.cubic)


def learn_value(position: Position, of_value: float) -> None:
    row = touched(VALUE_HEAD)
    row.gradient += position.critic * of_value
    trainer.step_gradient = where_positive(position.critic, orders.trainee.rows[VALUE_HEAD] * of_value)
    row = touched(CRITIC_BIAS)
    row.gradient += trainer.step_gradient
    row = touched(play.sparring_row)
    row.gradient += trainer.step_gradient
    gradient = floats(trainer.step_gradient)
    own_matrix = CRITIC_MATRICES + WIDTH * position.side
    other_matrix = CRITIC_MATRICES + WIDTH * (1 - position.side)
    learn_product(gradient, own_matrix, floats(position.own_pool), floats(trainer.own_gradient))
    learn_product(gradient, other_matrix, floats(position.other_pool), floats(trainer.other_gradient))


def learn_context(position: Position) -> None:
    row = touched(CONTEXT_BIAS)
    row.gradient += trainer.context_gradient
    gradient = floats(trainer.context_gradient)
    actor = position.actor_group
    learn_product(gradient, ACTOR_MATRIX, floats(position.hidden[actor]), floats(trainer.hidden_gradients[actor]))
    learn_product(gradient, OWN_MATRIX, floats(position.own_pool), floats(trainer.own_gradient))
    learn_product(gradient, OTHER_MATRIX, floats(position.other_pool), floats(trainer.other_gradient))


def learn_product(of_product: Array[float], matrix: int, inputs: Array[float], of_inputs: Array[float]) -> None:
    """An input that is 0 was rectified, and so has no gradient."""
    gradient = as_vectors(of_product)[0]
    weights = orders.trainee.rows
    for at in range(WIDTH):
        if inputs[at] != 0:
            row = touched(matrix + at)
            row.gradient += gradient * inputs[at]
            of_inputs[at] += summed(gradient * weights[matrix + at])
    play.work += 2 * A_MATRIX


def learn_from_changes(first: int, last: int) -> None:
    for at in range(first, last):
        change = play.changes[at]
        row = touched(change.row)
        row.gradient += trainer.pending[change.group] * change.scale
    play.work += A_TERM * (last - first)


def update(rate: float) -> None:
    weights = orders.trainee.rows
    for at in range(trainer.touched_count):
        index = trainer.touched[at]
        row = trainer.rows[index]
        gradient = row.gradient
        row.mean_square = _MEMORY * row.mean_square + summed(gradient * gradient) / WIDTH
        row.confidence = _MEMORY * row.confidence + 1
        weights[index] += gradient * (rate / (square_root(row.mean_square / row.confidence) + 0.000001))
        row.gradient = all_of(0.0)
        row.is_touched = False
    play.work += A_ROW_UPDATE * trainer.touched_count
    trainer.touched_count = 0
    trainer.steps_in_batch = 0
    trainer.updates += 1
