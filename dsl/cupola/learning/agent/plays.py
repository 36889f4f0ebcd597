"""Plays the game again and again, as the host's `orders` say: to learn, or only to keep the score."""

from cupola.backend.wasm.library.dice import mixed
from cupola.backend.wasm.library.numbers import subtract
from cupola.backend.wasm.library.trials import begin_trial
from cupola.backend.wasm.library.words import FAILED, OPERATIONS, item, load, machine, unsigned_remainder
from cupola.backend.wasm.library.words import play as play_the_steps
from cupola.learning.agent.arithmetic import as_float, joined, random_below, random_share
from cupola.learning.agent.decisions import REMEMBERED
from cupola.learning.agent.exploration import ON_POLICY, begin_exploring, note_result
from cupola.learning.agent.inputs import forget_inputs
from cupola.learning.agent.memory import (
    BY_TACTIC,
    LEARNT,
    MOST_STAND_INS,
    MOST_TACTICS,
    SAMPLES,
    SPARRING_ROWS,
    Network,
    Seat,
    Step,
    orders,
    play,
    question,
    recipe,
    tables,
)
from cupola.learning.agent.network import clear
from cupola.learning.agent.options import is_learning
from cupola.learning.agent.training import learn
from cupola.learning.agent.work import A_PLAY, A_TRAP, AN_OPERATION

TOTAL_UNITS = 1 << 16
_LARGEST_TARGET = 30.0  # times the usual spread of the margin
_FAILING = 3.0  # likewise


def run() -> None:
    """It may be called again after a trap, which gives up one play."""
    while orders.progress < 1 and orders.work < orders.pause_at:
        if play.is_under_way:
            play.work += A_TRAP
            orders.traps += 1
        else:
            play.is_under_way = True
            machine.work = 0
            begin_trial(orders.key, orders.plays)
            score(play_the_steps())
        play.is_under_way = False
        operations = machine.work + max(load(OPERATIONS) - machine.fuel, 0)
        orders.work += A_PLAY + play.work + AN_OPERATION * operations + machine.free - machine.heap
        orders.decisions += play.decisions
        orders.plays += 1
        orders.progress = progress()
        play.work = 0


def progress() -> float:
    if orders.work >= orders.budget or orders.plays >= orders.most_plays:
        return 1.0
    return min(max(orders.work / orders.budget, orders.plays / orders.most_plays), 0.9999)


def score(results: int) -> None:
    """The results are the margin, and who has won. A play that fails is lost by whoever decided last. So is one that
    they drag out for ever by themselves; any other endless play is worth 0."""
    margin = -orders.margin_base / orders.margin_scale
    if results != FAILED:
        margin = min(
            max(as_float(subtract(item(results, 0), orders.margin_base)) / orders.margin_scale, -30000.0), 30000.0
        )
        orders.margins[min(orders.finished, SAMPLES - 1)] = item(results, 0)
        orders.finished += 1
        orders.wins += item(results, 1) > 0
        orders.losses += item(results, 1) < 0
        orders.total += int(margin * TOTAL_UNITS)
        orders.squares += int(margin * margin * TOTAL_UNITS)
    elif play.last_seat and (not play.is_endless or 2 * play.in_a_row > play.decisions):
        margin = orders.usual_margin + (_FAILING if play.last_seat.side else -_FAILING)
    orders.endless += play.is_endless
    if orders.trainee:
        for at in range(tables.seat_count if results != FAILED else 0):
            note_result(tables.seats[at], margin)
        learn(min(max(margin - orders.usual_margin, -_LARGEST_TARGET), _LARGEST_TARGET))


def begin_play() -> None:
    """The game's steps start with this, whoever plays them."""
    play.number += 1
    play.key = mixed(~machine.luck)
    play.luck = joined(play.key, -1)
    machine.next_face = question.faces
    machine.given_faces = question.face_count
    play.decisions = 0
    play.times_stuck = 0
    play.is_endless = False
    play.last_seat = Seat(0)
    play.last_action = Step(0)
    play.term_count = 0
    play.step_count = 0
    play.die_count = 0
    play.option_count = 0
    play.position_count = 0
    play.sparring_row = SPARRING_ROWS
    for at in range(REMEMBERED):
        play.past_substance[at] = 0
        play.past_inputs[at] = 0
    forget_inputs()
    for at in range(tables.seat_count):
        seat = tables.seats[at]
        seat.way = seat.given_way
        seat.exploration = ON_POLICY
        seat.trail_length = 0
        seat.turn_length = 0
        if seat.team_size:
            seat.network = Network(seat.team[unsigned_remainder(joined(play.key, -2 - seat.side), seat.team_size)])
            clear(seat.network)
    if orders.trainee:
        vary_the_players()


def vary_the_players() -> None:
    """Self-play forgets how to meet other ways of playing, so in some plays another stands in for one side."""
    seat = tables.seats[random_below(tables.seat_count)]
    lot = random_share() if orders.spars else 1.0
    if tables.tactic_count and lot < recipe.sparring_share:
        tactic = random_below(tables.tactic_count)
        stand_in(seat.side, tactic, BY_TACTIC + tactic, Network(0))
    elif orders.partner_count and lot < recipe.sparring_share + recipe.partner_share:
        partner = random_below(orders.partner_count)
        stand_in(seat.side, MOST_TACTICS + partner, LEARNT, Network(orders.partners[partner]))
    elif is_learning(seat.network):
        begin_exploring(seat)


def stand_in(side: int, number: int, way: int, network: Network) -> None:
    """The critic is told who it is, and the policy is not."""
    play.sparring_row = SPARRING_ROWS + 1 + MOST_STAND_INS * side + number
    if network:
        clear(network)
    for at in range(tables.seat_count):
        if tables.seats[at].side == side and tables.seats[at].way == LEARNT:
            tables.seats[at].way = way
            tables.seats[at].network = network
