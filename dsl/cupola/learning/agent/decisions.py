"""What the rules call when a player has to decide. FAILED ends the play."""

from cupola.backend.wasm.library.words import FAILED, NONE, OPERATIONS, apply, item, load, machine
from cupola.learning.agent.arithmetic import joined, random_below
from cupola.learning.agent.inputs import note, read_inputs
from cupola.learning.agent.memory import (
    AT_RANDOM,
    BY_TACTIC,
    DECIDER,
    LEARNT,
    MOST_CALLS,
    MOST_OPTIONS,
    MOST_POSITIONS,
    MOST_STEPS,
    OWN_SECRETS,
    SECRETS_TOLD_APART,
    SITE,
    VISITS,
    Move,
    Seat,
    Step,
    Turn,
    play,
    question,
    recipe,
    tables,
)
from cupola.learning.agent.options import (
    begin,
    favourite,
    favourite_count,
    is_learning,
    is_same_call,
    learnt_call,
    learnt_choice,
)
from cupola.learning.agent.work import A_DECISION, A_LISTING

REMEMBERED = 4  # decisions
_ALLOWANCES = 100  # of a play's operations, for thinking about one decision
_RETURNS, _RETURNS_BY_CHANCE = 3, 200  # to one position, before it is left by lot
_DECLINED, _MOST_STUCK = 10, 1_000
_TURNS_AT_LEAST = 25  # a turn is ended if so many like it would pass the limit on decisions
_ROOM = 64  # steps that one decision may take


def act(site: int, who: int, must_pay: int, secrecy: int, repeats: int) -> int:
    last_action = play.last_action
    fuel = begin_thinking(site, who, secrecy)
    seat = tables.entities[who].seat
    if seat.way >= BY_TACTIC:
        call = by_tactic(seat, who, must_pay)
    else:
        count = open_moves(tables.entities[who].turn, who, must_pay)
        if last_action:
            charge_if_marking_time(last_action)
        call = NONE if count == 0 else FAILED if count == FAILED else decided(seat, site, who, must_pay, NONE)
    seat.turn_length = seat.turn_length + 1 if repeats and call != NONE else 0
    end_thinking(fuel)
    return call


def choose(site: int, who: int, items: int, secrecy: int) -> int:
    """The place of the item."""
    fuel = begin_thinking(site, who, secrecy)
    seat = tables.entities[who].seat
    place = 0 if seat.way >= BY_TACTIC else decided(seat, site, who, 0, items)
    seat.secrets = (7 * seat.secrets + place + 1) % SECRETS_TOLD_APART if place != FAILED else 0
    end_thinking(fuel)
    return place


def begin_thinking(site: int, who: int, secrecy: int) -> int:
    """Thinking is no part of the play's operations. Gives what is left of those.

    `secrecy` is 0 outside a `secretly` block, and otherwise 1 more than the number of their decisions in it.
    """
    fuel = machine.fuel
    machine.fuel = _ALLOWANCES * load(OPERATIONS)
    seat = tables.entities[who].seat
    seat.secrets = seat.secrets if secrecy > 1 else 0
    play.is_secret = secrecy > 0
    play.last_side = seat.side
    play.last_roll = -1
    note(OWN_SECRETS, seat.secrets)
    note(SITE, site)
    note(DECIDER, who)
    if play.last_action:
        read_inputs()
        charge_if_idle(play.last_action)
        play.last_action = Step(0)
    return fuel


def end_thinking(fuel: int) -> None:
    machine.work += _ALLOWANCES * load(OPERATIONS) - machine.fuel
    machine.fuel = fuel


def rolled() -> int:
    """It changes with every die."""
    return machine.luck + machine.given_faces


def charge_if_idle(step: Step) -> None:
    """An action is idle if it left things as they lately were: but for its purse, if it rolled nothing."""
    for at in range(REMEMBERED):
        if play.past_substance[at] == play.substance_key ^ rolled() or play.past_inputs[at] == play.inputs_key:
            step.cost = recipe.idle_cost


def charge_if_marking_time(step: Step) -> None:
    """It could be taken for ever: it is still open, and changed no purse, value or local, and rolled nothing."""
    last = (play.decisions - 1) % REMEMBERED
    is_as_before = play.past_inputs[last] ^ play.past_substance[last] == play.inputs_key ^ play.substance_key ^ rolled()
    if is_as_before and step.cost > 0 and Move(step.options[step.taken].word).is_open:
        step.cost = max(step.cost, recipe.marking_time_cost)


def by_tactic(seat: Seat, who: int, must_pay: int) -> int:
    hint = apply(tables.entities[who].turn.tactics[seat.way - BY_TACTIC], who, must_pay)
    play.work += A_DECISION
    return favourite(hint, random_below(favourite_count(hint))) if favourite_count(hint) else NONE


def open_moves(turn: Turn, who: int, must_pay: int) -> int:
    """How many there are."""
    count = 0
    for at in range(turn.move_count):
        first = apply(turn.moves[at].first_call, who, must_pay)
        if first == FAILED:
            return FAILED
        turn.moves[at].is_open = first != NONE
        count += first != NONE
    play.work += A_LISTING * turn.move_count
    return count


def decided(seat: Seat, site: int, who: int, must_pay: int, items: int) -> int:
    """There is more than one option. `items` is none for an `act`."""
    number = play.decisions
    play.decisions += 1
    play.luck = joined(play.key, number)
    play.work += A_DECISION
    if number == tables.most_decisions or play.times_stuck > _MOST_STUCK or not has_room():
        play.is_endless = True
        return FAILED
    read_inputs()
    is_stuck = is_going_round(who)
    play.past_substance[number % REMEMBERED] = play.substance_key ^ rolled()
    play.past_inputs[number % REMEMBERED] = play.inputs_key
    play.times_stuck += is_stuck
    play.in_a_row = play.in_a_row + 1 if seat == play.last_seat else 1
    play.last_seat = seat
    if number < question.pick_count:
        return option_at(question.picks[number], who, must_pay, items)
    if seat.way == LEARNT and items == NONE and seat.turn_length * _TURNS_AT_LEAST > tables.most_decisions:
        found = NONE
    elif seat.way == LEARNT and not is_stuck:
        found = thought_out(seat, site, who, must_pay, items)
    else:
        count = option_count(who, must_pay, items)
        found = option_at(random_below(count) if is_by_lot(seat, items) else 0, who, must_pay, items)
    return answered(found, seat, site, who, must_pay, items) if question.is_asking and found != FAILED else found


def is_by_lot(seat: Seat, items: int) -> bool:
    """A learnt player who is going round in circles tries declining first."""
    return seat.way == AT_RANDOM or (seat.way == LEARNT and (items != NONE or play.times_stuck > _DECLINED))


def has_room() -> bool:
    has_steps = play.position_count < MOST_POSITIONS and play.step_count + _ROOM < MOST_STEPS
    return has_steps and play.option_count + 8 * MOST_CALLS < MOST_OPTIONS


def is_going_round(who: int) -> bool:
    key = joined(play.inputs_key, who)
    visit = play.visits[key & VISITS - 1]
    if visit.key != key or visit.play != play.number:
        visit.play = play.number
        visit.key = key
        visit.count = 0
    visit.count += 1
    visit.count_since_a_roll = visit.count_since_a_roll + 1 if visit.count > 1 and visit.luck == rolled() else 1
    visit.luck = rolled()
    return not play.is_secret and (visit.count_since_a_roll > _RETURNS or visit.count > _RETURNS_BY_CHANCE)


def thought_out(seat: Seat, site: int, who: int, must_pay: int, items: int) -> int:
    """Only a learning player keeps its steps."""
    terms = play.term_count
    steps = play.step_count
    options = play.option_count
    begin(seat, who)
    found = learnt_call(seat, who, must_pay) if items == NONE else learnt_choice(seat, site, items)
    play.steps[play.step_count - 1].is_action = items == NONE and found != NONE
    if not is_learning(seat.network):
        play.term_count = terms
        play.step_count = steps
        play.option_count = options
        play.last_action = Step(0)
    return found


# Options by their place, as Python lists them: declining comes first


def every_call(who: int, must_pay: int) -> int:
    return apply(tables.entities[who].turn.every_call, who, must_pay)


def option_count(who: int, must_pay: int, items: int) -> int:
    return load(items) if items != NONE else 1 + load(every_call(who, must_pay))


def option_at(place: int, who: int, must_pay: int, items: int) -> int:
    if items != NONE or place == 0:
        return place if items != NONE else NONE
    calls = every_call(who, must_pay)
    play.work += A_LISTING * load(calls)
    return item(calls, place - 1) if place <= load(calls) else FAILED


def place_of(found: int, calls: int) -> int:
    for at in range(0 if found == NONE else load(calls)):
        if is_same_call(found, item(calls, at)):
            return at + 1
    return 0


def answered(found: int, seat: Seat, site: int, who: int, must_pay: int, items: int) -> int:
    """Leaves the answer to the host's question, and ends the play."""
    calls = every_call(who, must_pay) if items == NONE else NONE
    question.answer = place_of(found, calls) if items == NONE else found
    question.draws = question.draws_wanted if seat.way == LEARNT else 0
    for _ in range(question.draws):
        if items == NONE:
            open_moves(tables.entities[who].turn, who, must_pay)
        again = thought_out(seat, site, who, must_pay, items)
        question.tally[min(place_of(again, calls) if items == NONE else again, MOST_OPTIONS - 1)] += 1
    question.draws = 0
    return FAILED
