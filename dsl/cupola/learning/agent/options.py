"""How a learnt player picks: first an action, and then one of its calls, or none of them after all.

So only the calls of an action that it has in mind are listed and described. What a tactic would take is a *hint*.
"""

from cupola.backend.wasm.library.lists import is_list
from cupola.backend.wasm.library.words import FAILED, NONE, apply, inlined, item, load
from cupola.learning.agent.arithmetic import exp, joined, log, random_below
from cupola.learning.agent.exploration import REJECT, drawn, explored, normalise
from cupola.learning.agent.inputs import add_term, describe, fill_actors_roles, fill_role
from cupola.learning.agent.memory import (
    COMMON,
    MOST_CALLS,
    NO_GROUP,
    Move,
    Network,
    Seat,
    Step,
    Turn,
    orders,
    play,
    question,
    recipe,
    tables,
)
from cupola.learning.agent.network import add_option, look, set_chances, set_context
from cupola.learning.agent.work import A_LISTING

# A move has three heads, each with a bias, for each side. Then come rows for each argument, or for each position.
ACTION_HEAD, CALL_HEAD, REJECT_HEAD, HEAD_ROWS = 0, 2, 4, 6
ARGUMENT_ROWS = 2 * HEAD_ROWS
POSITIONS_TOLD_APART = 32


def begin(seat: Seat, who: int) -> None:
    entity = tables.entities[who]
    look(seat.network, seat.side, entity.group)
    play.first_term = play.term_count
    play.present = 0
    fill_actors_roles(who)
    describe(entity.context, seat.side)
    play.last_term = play.term_count
    set_context(seat.network)


def learnt_call(seat: Seat, who: int, must_pay: int) -> int:
    """Or none, to decline."""
    turn = tables.entities[who].turn
    adviser = seat.network.advisers[seat.side]
    play.hint = apply(turn.tactics[adviser], who, must_pay) if adviser >= 0 else FAILED
    play.hint_prior = recipe.hint_prior + (0.0 if is_learning(seat.network) else seat.network.caution)
    while True:
        step = actions_weighed(seat, turn)
        move = Move(taken_in(seat, step))
        if move == NONE:
            return NONE
        step.cost = 0.0 if step.options[step.taken].prior > 0 else recipe.action_cost
        play.last_action = step
        calls = apply(move.calls, who, must_pay)
        if calls == FAILED or (load(calls) == 1 and move.features[0] == 0):
            return FAILED if calls == FAILED else item(calls, 0)
        call = taken_in(seat, calls_weighed(seat, move, calls))
        if call != REJECT:
            return call
        move.is_open = 0
        play.last_action = Step(0)


def new_step() -> Step:
    step = play.steps[play.step_count]
    play.step_count += 1
    step.context = play.context
    step.first_term = play.first_term
    step.last_term = play.last_term
    step.options = play.options[play.option_count]  # type: ignore[assignment]
    step.count = 0
    step.cost = 0.0
    step.is_action = False
    step.is_secret = play.is_secret
    return step


def actions_weighed(seat: Seat, turn: Turn) -> Step:
    step = new_step()
    first_term = play.term_count
    prior = recipe.pass_prior + hinted_action(NONE)
    option = add_option(seat.network, step, tables.pass_rows + 2 * seat.side, first_term, prior)
    option.word = NONE
    option.key = 0
    for at in range(turn.move_count):
        move = turn.moves[at]
        if move.is_open:
            first_term = play.term_count
            head = move.rows + HEAD_ROWS * seat.side + ACTION_HEAD
            option = add_option(seat.network, step, head, first_term, hinted_action(move.action))
            option.word = move
            option.key = move.rows
    return step


def calls_weighed(seat: Seat, move: Move, calls: int) -> Step:
    step = new_step()
    heads = move.rows + HEAD_ROWS * seat.side
    present = play.present
    count = min(load(calls), MOST_CALLS)
    start = random_below(load(calls)) if count < load(calls) else 0
    is_hinted = False
    for at in range(count):
        call = item(calls, (start + at * load(calls) // count) % load(calls))
        first_term = play.term_count
        play.present = present
        key = describe_call(move, item(call, 1))
        describe(move.features, seat.side)
        prior = hinted_call(call)
        is_hinted |= prior > 0
        option = add_option(seat.network, step, heads + CALL_HEAD, first_term, prior)
        option.word = call
        option.key = key
    play.present = present
    prior = recipe.reject_prior + (0.0 if is_hinted else log(count))
    option = add_option(seat.network, step, heads + REJECT_HEAD, play.term_count, prior)
    option.word = REJECT
    option.key = heads
    play.work += A_LISTING * load(calls)
    return step


def describe_call(move: Move, arguments: int) -> int:
    """Fills its roles. Gives a key that stands for it."""
    key = move.rows
    for at in range(load(arguments)):
        word = item(arguments, at)
        key = joined(key, word)
        if at == 0 and move.has_actor and word != NONE:
            fill_actors_roles(word)
        describe_argument(move, at, word)
    return key


@inlined
def describe_argument(move: Move, position: int, word: int) -> None:
    fill_role(move.roles[position], word)
    if word == NONE:
        add_term(move.rows + ARGUMENT_ROWS + 2 * position, 1.0, NO_GROUP)
    elif move.gates >> position & 1 and tables.entities[word].group != COMMON:
        add_term(move.rows + ARGUMENT_ROWS + 2 * position + 1, 1.0, tables.entities[word].group)


def learnt_choice(seat: Seat, site: int, items: int) -> int:
    """The place of the item."""
    move = tables.chooses[site]
    step = new_step()
    present = play.present
    count = min(load(items), MOST_CALLS)
    start = random_below(load(items)) if count < load(items) else 0
    for each in range(count):
        at = (start + each * load(items) // count) % load(items)
        first_term = play.term_count
        play.present = present
        describe_argument(move, 0, item(items, at))
        describe(move.features, seat.side)
        add_term(move.rows + ARGUMENT_ROWS + 2 + at % POSITIONS_TOLD_APART, 1.0, NO_GROUP)
        option = add_option(seat.network, step, move.rows + HEAD_ROWS * seat.side + CALL_HEAD, first_term, 0.0)
        option.word = at
        option.key = joined(move.rows, item(items, at) if move.roles[0] else at)
    play.present = present
    return taken_in(seat, step)


# Hints. A tactic gives none, a call, or a list of the calls that it likes best.


def favourite_count(hint: int) -> int:
    return 0 if hint <= FAILED or load(hint) == 0 else load(hint) if is_list(item(hint, 0)) else 1


def favourite(hint: int, at: int) -> int:
    return item(hint, at) if is_list(item(hint, 0)) else hint


def hinted_action(action: int) -> float:
    """Adds a term if the adviser would take it, and gives its prior."""
    if play.hint == FAILED or action != (item(favourite(play.hint, 0), 0) if favourite_count(play.hint) else NONE):
        return 0.0
    add_term(tables.hint_rows, 1.0, NO_GROUP)
    return play.hint_prior


def hinted_call(call: int) -> float:
    for at in range(favourite_count(play.hint)):
        if is_same_call(call, favourite(play.hint, at)):
            add_term(tables.hint_rows + 1, 1.0, NO_GROUP)
            return play.hint_prior
    return 0.0


def is_same_call(one: int, other: int) -> bool:
    is_same = item(one, 0) == item(other, 0)
    for at in range(load(item(one, 1)) if is_same else 0):
        is_same &= item(item(one, 1), at) == item(item(other, 1), at)
    return is_same


# Taking one


def taken_in(seat: Seat, step: Step) -> int:
    set_chances(step)
    if is_learning(seat.network):
        step.taken = explored(seat, step)
    else:
        sharpen(step, 1.0 if step.is_secret or question.draws or orders.is_surveying else recipe.sharpness)
        step.taken = drawn(step)
    return step.options[step.taken].word


@inlined
def is_learning(network: Network) -> bool:
    return network == orders.trainee


def sharpen(step: Step, power: float) -> None:
    """A finished player leaves out what it only tried in order to learn. It rejects calls as it would all together."""
    last = step.options[step.count - 1]
    calls = step.count - 1 if last.word == REJECT else step.count
    highest = 0.0
    for at in range(calls):
        highest = max(highest, step.options[at].chance)
    for at in range(calls):
        step.options[at].weight = raised(step.options[at].chance / highest, power) if highest > 0 else 1.0
    if calls < step.count:
        last.weight = 0.0
        normalise(step)
        last.weight = raised(last.chance / max(1 - last.chance, 0.000001), power)
    normalise(step)


def raised(odds: float, power: float) -> float:
    return exp(min(power * log(odds), 30.0)) if odds > 0.000001 else 0.0
