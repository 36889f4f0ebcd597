"""How a learning player strays from its policy, so that it meets plans and opponents that it would not otherwise.

In some plays one player has a *bias* for or against each option throughout; or takes a few *detours* by lot; or follows
a *plan*, and goes on from there by lot. A plan is the shortest way that it knows to an input that is seldom seen, or
the way to its best result.
"""

from cupola.backend.wasm.library.words import FAILED, copy, inlined
from cupola.learning.agent.arithmetic import exp, joined, random_below, random_share, share_of
from cupola.learning.agent.memory import LONGEST_PLAN, PLANS, Plan, Seat, Step, orders, play, recipe, trainer

ON_POLICY, BIASED, DETOURING, FOLLOWING = range(4)
REJECT = FAILED  # the word of the option that takes none of an action's calls

_PLANS_COMPARED = 6
_PLANS_A_RECORD = 4
_DETOURS_A_PLAY = 1.5
_FLOOR = 0.005  # of a chance that is biased


def begin_exploring(seat: Seat) -> None:
    lot = random_share()
    if lot < recipe.bias_share:
        seat.exploration = BIASED
    elif lot < recipe.bias_share + recipe.detour_share:
        seat.exploration = DETOURING
    elif lot < recipe.bias_share + recipe.detour_share + recipe.plan_share and trainer.plan_count:
        plan = seat.record if seat.record.length and random_below(_PLANS_A_RECORD) == 0 else rare_plan()
        plan.seat.exploration = FOLLOWING
        plan.seat.plan = plan
        plan.seat.detours = 2 + random_below(3)


def rare_plan() -> Plan:
    rarest = trainer.plans[random_below(min(trainer.plan_count, PLANS))]
    for _ in range(_PLANS_COMPARED):
        plan = trainer.plans[random_below(min(trainer.plan_count, PLANS))]
        if trainer.rows[plan.row].visits < trainer.rows[rarest.row].visits:
            rarest = plan
    return rarest


@inlined
def note_visit(index: int) -> None:
    if orders.trainee:
        row = trainer.rows[index]
        row.visits += 1
        if row.visits == 1:
            orders.last_discovery = orders.plays
        if play.last_seat and (row.visits == 1 or play.last_seat.trail_length < row.fewest_steps):
            keep_plan(play.last_seat, index)


def keep_plan(seat: Seat, index: int) -> None:
    """The shortest way is kept, since it leaves the most of the game to go on in."""
    row = trainer.rows[index]
    row.fewest_steps = seat.trail_length
    if seat.trail_length and seat.trail_length <= LONGEST_PLAN:
        if not row.plan or row.plan.row != index:
            row.plan = trainer.plans[trainer.plan_count % PLANS]
            trainer.plan_count += 1
        row.plan.row = index
        copy_trail(seat, row.plan)


def note_result(seat: Seat, margin: float) -> None:
    worth = -margin if seat.side else margin
    if seat.trail_length and (seat.record.length == 0 or worth > seat.record_worth):
        orders.last_discovery = orders.plays
        seat.record_worth = worth
        copy_trail(seat, seat.record)


def copy_trail(seat: Seat, plan: Plan) -> None:
    plan.seat = seat
    plan.length = min(seat.trail_length, LONGEST_PLAN)
    copy(plan.keys, seat.trail, 8 * plan.length)


def explored(seat: Seat, step: Step) -> int:
    """The option that a learning player takes."""
    set_weights(seat, step)
    taken = drawn(step)
    step.likelihood = min(step.options[taken].chance / step.options[taken].weight, 1.0)
    if seat.trail_length < LONGEST_PLAN:
        seat.trail[seat.trail_length] = step.options[taken].key
    seat.trail_length += 1
    return taken


def set_weights(seat: Seat, step: Step) -> None:
    """A secret is played straight, since the other side has to learn the true mix."""
    for at in range(step.count):
        step.options[at].weight = step.options[at].chance
    if seat.exploration == ON_POLICY or step.is_secret:
        return
    if seat.exploration == BIASED:
        for at in range(step.count):
            step.options[at].weight = (step.options[at].chance + _FLOOR) * exp(bias_for(step.options[at].key))
    elif seat.exploration == DETOURING:
        if random_share() * (orders.decisions + 1) < 2 * _DETOURS_A_PLAY * orders.plays:
            weigh_evenly(step)
    elif seat.trail_length < seat.plan.length:
        follow_plan(seat, step)
    elif seat.detours:
        seat.detours -= 1
        weigh_evenly(step)
    normalise(step)


def bias_for(key: int) -> float:
    """In one play in four it is strong enough to overturn any habit."""
    lot = joined(play.key, key)
    return recipe.bias * (3 if play.key & 3 == 0 else 1) * (2 * share_of(lot) - 1) if lot & 1 else 0.0


def weigh_evenly(step: Step) -> None:
    for at in range(step.count):
        step.options[at].weight = 0.0 if step.options[at].word == REJECT else 1.0


def follow_plan(seat: Seat, step: Step) -> None:
    """The dice are new, so its next option may not be open. Then the plan is over."""
    for at in range(step.count):
        if step.options[at].key == seat.plan.keys[seat.trail_length]:
            for other in range(step.count):
                step.options[other].weight = 1.0 if other == at else 0.0
            return
    seat.exploration = ON_POLICY


def normalise(step: Step) -> None:
    total = 0.0
    for at in range(step.count):
        total += step.options[at].weight
    for at in range(step.count):
        step.options[at].weight /= total


def drawn(step: Step) -> int:
    lot = random_share()
    taken = 0
    for at in range(step.count):
        if lot >= 0 and step.options[at].weight > 0:
            taken = at
            lot -= step.options[at].weight
    return taken
