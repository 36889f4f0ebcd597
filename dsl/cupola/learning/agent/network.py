"""The network's forward pass. `training.py` has the way back.

A *group* is a vehicle with all that it carries, or another entity that a player controls. The terms of its inputs are
summed with those common to all, and rectified. Each side's groups are pooled. From the two pools comes the value of
the position; and from those and the actor's group comes the *context* to which each option adds its own terms.
An option's score is that sum, rectified, times its action's head; and the context times its terms.
"""

from cupola.backend.wasm.library.records import WIDTH, Array, Vector, all_of, floats, rectified, summed
from cupola.backend.wasm.library.words import machine
from cupola.learning.agent.arithmetic import exp, joined
from cupola.learning.agent.memory import (
    ACTOR_MATRIX,
    BILINEAR,
    COMMON,
    CONTEXT_BIAS,
    CRITIC_BIAS,
    CRITIC_MATRICES,
    MOST_OPTIONS,
    NO_GROUP,
    OTHER_MATRIX,
    OWN_MATRIX,
    VALUE_HEAD,
    Network,
    Option,
    Position,
    Step,
    orders,
    play,
    tables,
)
from cupola.learning.agent.work import A_GROUP, A_MATRIX, A_TERM, AN_OPTION


def clear(network: Network) -> None:
    for group in range(tables.group_count):
        network.totals[group] = all_of(0.0)
    network.changes_taken = 0
    network.position = Position(0)


def look(network: Network, side: int, actor_group: int) -> None:
    """Brings its position up to date. One actor after another often finds nothing changed."""
    key = joined(play.change_count, 2 * actor_group + side)
    if network.position and key == network.position_key:
        return
    for at in range(network.changes_taken, play.change_count):
        change = play.changes[at]
        network.totals[change.group] += network.rows[change.row] * change.scale
    play.work += A_TERM * (play.change_count - network.changes_taken) + A_GROUP * tables.group_count + 3 * A_MATRIX
    number = play.position_count if network == orders.trainee else network.scratch
    position = play.positions[number]
    position.hidden = as_vectors(floats(play.hidden[number * tables.group_count]))
    position.side = side
    position.actor_group = actor_group
    network.position = position
    network.position_key = key
    network.changes_taken = play.change_count
    pool(network, position)
    position.context = network.rows[CONTEXT_BIAS]
    add_product(floats(position.context), network, ACTOR_MATRIX, floats(position.hidden[actor_group]))
    add_product(floats(position.context), network, OWN_MATRIX, floats(position.own_pool))
    add_product(floats(position.context), network, OTHER_MATRIX, floats(position.other_pool))
    if network == orders.trainee:
        position.changes = play.change_count
        position.first_step = play.step_count
        position.first_die = play.die_count
        position.luck = machine.luck
        play.position_count += 1
        judge(network, position)


def pool(network: Network, position: Position) -> None:
    position.own_pool = all_of(0.0)
    position.other_pool = all_of(0.0)
    common = network.totals[COMMON]
    position.hidden[COMMON] = rectified(common)
    for group in range(COMMON + 1, tables.group_count):
        hidden = rectified(common + network.totals[group])
        position.hidden[group] = hidden
        if tables.sides[group] == position.side:
            position.own_pool += hidden * tables.pool_scale
        else:
            position.other_pool += hidden * tables.pool_scale


def judge(network: Network, position: Position) -> None:
    """The critic: what the margin is likely to be."""
    position.critic = network.rows[CRITIC_BIAS] + network.rows[play.sparring_row]
    add_product(floats(position.critic), network, CRITIC_MATRICES + WIDTH * position.side, floats(position.own_pool))
    other_matrix = CRITIC_MATRICES + WIDTH * (1 - position.side)
    add_product(floats(position.critic), network, other_matrix, floats(position.other_pool))
    position.critic = rectified(position.critic)
    position.value = summed(position.critic * network.rows[VALUE_HEAD])
    play.work += 2 * A_MATRIX


def add_product(into: Array[float], network: Network, matrix: int, inputs: Array[float]) -> None:
    total = as_vectors(into)[0]
    for at in range(WIDTH):
        if inputs[at] != 0:
            total += network.rows[matrix + at] * inputs[at]
    as_vectors(into)[0] = total


def as_vectors(numbers: Array[float]) -> Array[Vector]:
    return numbers  # type: ignore[return-value]


def set_context(network: Network) -> None:
    """With the terms that describe who decides."""
    context = network.position.context
    for at in range(play.first_term, play.last_term):
        context += network.rows[play.terms[at].row] * play.terms[at].scale
    play.context = context
    play.work += A_TERM * (play.last_term - play.first_term)


def add_option(network: Network, step: Step, head: int, first_term: int, prior: float) -> Option:
    """Its terms are those from `first_term` on. The row after its head is its bias."""
    total = network.rows[head + 1]
    for at in range(first_term, play.term_count):
        term = play.terms[at]
        if term.group == NO_GROUP:
            total += network.rows[term.row] * term.scale
        else:
            total += network.rows[term.row] * network.position.hidden[term.group]
    option = step.options[step.count]
    option.total = total
    hidden = rectified(step.context + total)
    option.score = summed(hidden * network.rows[head] + rectified(step.context) * total * BILINEAR)
    option.head = head
    option.first_term = first_term
    option.last_term = play.term_count
    option.prior = prior
    step.count += 1
    play.option_count = min(play.option_count + 1, MOST_OPTIONS)
    play.work += AN_OPTION + A_TERM * (play.term_count - first_term)
    return option


def set_chances(step: Step) -> None:
    """Softmax."""
    highest = step.options[0].score + step.options[0].prior
    for at in range(1, step.count):
        highest = max(highest, step.options[at].score + step.options[at].prior)
    total = 0.0
    for at in range(step.count):
        step.options[at].chance = exp(step.options[at].score + step.options[at].prior - highest)
        total += step.options[at].chance
    for at in range(step.count):
        step.options[at].chance /= total
