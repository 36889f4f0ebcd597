"""All that the agent keeps. A *row* is the index of a vector of weights."""

from __future__ import annotations

from cupola.backend.wasm.library.records import WIDTH, Array, Record, Vector
from cupola.backend.wasm.library.words import RECORDS

# The rows that every game has. A matrix takes one for each of its inputs.
CRITIC_MATRICES, ACTOR_MATRIX, OWN_MATRIX, OTHER_MATRIX = 0, 2 * WIDTH, 3 * WIDTH, 4 * WIDTH
CRITIC_BIAS, CONTEXT_BIAS, VALUE_HEAD, SPARRING_ROWS = range(5 * WIDTH, 5 * WIDTH + 4)
MOST_TACTICS, MOST_STAND_INS = 12, 16
LUCK_ROWS = SPARRING_ROWS + 1 + 2 * MOST_STAND_INS
CURVES, ROLLS_TOLD_APART = 3, 251  # see `luck.py`
FIRST_FREE_ROW = LUCK_ROWS + CURVES * ROLLS_TOLD_APART

BILINEAR = 0.3  # the weight in a score of the context times the option's own terms
BUCKETS = 20  # of a number. The two rows after them are for `none`, and for its slope.
COMMON, NO_GROUP = 0, -1  # every group takes in what is common
FIELD_BITS, NOTE_BITS = 46, 16  # that tell what has changed. Fields, and things noted, share them if they are many.
SITE, DECIDER, OWN_SECRETS, VEHICLE_ROLE = range(
    4
)  # what is noted first. Other roles follow, and then the rules' locals.
SECRETS_TOLD_APART = 61
LEARNT, AT_RANDOM, FIRST_OPTION, BY_TACTIC = range(4)  # a seat's way. That of a later tactic is higher.

MOST_POSITIONS, MOST_STEPS, MOST_OPTIONS, MOST_TERMS, MOST_CHANGES = 1 << 12, 1 << 14, 1 << 16, 1 << 19, 1 << 18
MOST_DICE = 1 << 12  # of a play, whose luck is allowed for
MOST_PICKS, MOST_FACES = 1 << 15, 1 << 18  # in a question
MOST_CALLS = 400  # of one action, that are weighed at once
PLANS, LONGEST_PLAN, SAMPLES, VISITS = 256, 128, 256, 1 << 10

# The game


class Feature(Record):
    """Something that the network is told. It has no row for its usual value."""

    function: int
    reads: int  # the bits of fields and notes
    needs: int  # the bits of roles
    categories: int  # or 0 for a number
    usual_row: int  # counted from its first
    first_row: int
    rows_for_a_side: int  # 0 if the sides share them
    is_substance: int  # a field that is no purse of an action
    inputs: Array[Input]
    input_count: int
    lowest: float
    buckets_a_unit: float
    usual: float
    slope_a_unit: float
    # Found by a survey
    work: int
    digest: int  # of when it changed
    last_word: int
    sampled: int
    samples: Array[int]


class Input(Record):
    """A feature of the state, for one entity."""

    subject: int
    group: int
    first_row: int
    key: int
    word: int
    row: int  # counted from its first
    slope: float


class Entity(Record):
    """Or a player, whose index is below 0."""

    group: int
    role: int  # that it has as an actor
    carrier: int  # the vehicle that it was set up in, or 0
    seat: Seat
    turn: Turn
    context: Array[int]  # the features that describe it as the one who decides, ending in 0


class Turn(Record):
    """What an `act` offers one player, for one kind of entity. Each function takes `who` and `must_pay`."""

    every_call: int
    moves: Array[Move]
    move_count: int
    tactics: Array[int]


class Move(Record):
    """An action, or a `choose`."""

    action: int
    first_call: int
    calls: int
    rows: int  # see `options.py`
    has_actor: int
    roles: Array[int]  # of its arguments; 0 for one that has none
    gates: int  # the bits of the arguments that are entities
    features: Array[int]  # ending in 0
    is_open: int


class Tables(Record):
    features: Array[Feature]  # of the state
    feature_count: int
    entities: Array[Entity]
    chooses: Array[Move]  # by site
    seats: Array[Seat]
    seat_count: int
    sides: Array[int]  # of each group
    group_count: int
    epochs: Array[int]  # for each field, the address of the time when it last changed
    field_count: int
    noted: Array[int]
    noted_count: int
    hint_rows: int
    pass_rows: int
    tactic_count: int
    most_decisions: int
    pool_scale: float


# The players


class Network(Record):
    rows: Array[Vector]
    advisers: Array[int]  # for each side, the tactic whose calls are its hints, or -1
    caution: float  # what it adds to a hint's prior, once it has finished learning
    totals: Array[Vector]  # of each group's inputs
    changes_taken: int
    position: Position  # the last that it worked out
    position_key: int
    scratch: int  # the number of the position that it uses when it is not learning


class Seat(Record):
    side: int  # 0 wants the margin high, and 1 wants it low
    given_way: int
    way: int  # in this play
    team: Array[int]  # networks, of which one is drawn for each play
    team_size: int
    network: Network
    secrets: int  # stands for its picks so far in a `secretly` block
    turn_length: int  # actions so far in a `take_turn`
    exploration: int
    trail: Array[int]  # the keys of the options that it has taken
    trail_length: int
    record: Plan  # the way to its best result
    record_worth: float
    plan: Plan
    detours: int  # steps that it is yet to take by lot


class Plan(Record):
    """How one player came to something that is seldom seen."""

    seat: Seat
    row: int
    length: int
    keys: Array[int]


class Recipe(Record):
    """How to learn. `learning/recipe.py` says what each is."""

    first_rate: float
    last_rate: float
    first_temperature: float
    last_temperature: float
    secret_temperature: float
    barrier: float
    grace: float
    trace_decay: float
    value_weight: float
    action_cost: float
    idle_cost: float
    marking_time_cost: float
    pass_prior: float
    hint_prior: float
    reject_prior: float
    sparring_share: float
    partner_share: float
    bias_share: float
    detour_share: float
    plan_share: float
    bias: float
    sharpness: float
    updates: int


class Orders(Record):
    """What the host asks for, and what has come of it so far."""

    key: int
    trainee: Network  # or 0
    budget: int  # of work
    most_plays: int
    pause_at: int  # so much work
    is_surveying: int
    measuring: Feature  # if a survey traps, this is the culprit
    spars: int  # whether a tactic or a partner may stand in for a side
    partners: Array[int]  # networks
    partner_count: int
    traps: int
    first_stage: float  # how far through its learning the trainee is, as these orders begin
    last_stage: float  # and as they end
    margin_base: int  # a whole number near the usual margin. A float could not hold a small step from a large one.
    margin_scale: float
    usual_margin: float  # on that scale
    progress: float
    work: int
    plays: int
    finished: int
    endless: int
    wins: int
    losses: int
    total: int  # of margins, in 65,536ths of the scale
    squares: int
    decisions: int
    last_discovery: int  # the play in which an input last took a value that was new
    margins: Array[int]  # the first few


class Question(Record):
    """A play is led through these faces and picks. Then the next decision is answered, or the play goes on."""

    faces: int
    face_count: int
    picks: Array[int]
    pick_count: int
    is_asking: int
    answer: int
    draws_wanted: int  # from the policy, to tell its chances
    draws: int  # while those are being made
    tally: Array[int]


# One play


class Term(Record):
    """A row times a number. In a change it is added to its group; in an option, multiplied by that group's layer."""

    row: int
    scale: float
    group: int


class Position(Record):
    own_pool: Vector
    other_pool: Vector
    critic: Vector
    context: Vector
    hidden: Array[Vector]  # by group
    side: int
    actor_group: int
    changes: int  # so far
    first_step: int
    first_die: int
    luck: int  # the state of the dice
    value: float


class Step(Record):
    """A pick among actions, among the calls of one, or among the options of a `choose`."""

    context: Vector
    first_term: int  # of those that describe who decides
    last_term: int
    options: Array[Option]
    count: int
    taken: int
    is_secret: int
    is_action: int  # one was taken
    likelihood: float  # that the policy would have taken it, against exploring; at most 1
    cost: float


class Option(Record):
    total: Vector  # of its own terms
    head: int
    first_term: int
    last_term: int
    key: int
    word: int  # what it stands for
    score: float  # the network's
    prior: float
    chance: float
    weight: float  # in the draw


class Die(Record):
    """One that was rolled in a play that is to be learnt from."""

    context: Vector
    row: int
    linear: float
    quadratic: float
    cubic: float


class Visit(Record):
    play: int
    key: int
    count: int
    luck: int
    count_since_a_roll: int


class Play(Record):
    context: Vector  # of the decision in hand
    number: int  # in this instance
    key: int
    luck: int  # of the players, apart from the dice
    work: int
    decisions: int
    times_stuck: int
    in_a_row: int  # decisions by the last to decide
    is_under_way: int
    is_endless: int
    is_secret: int
    last_seat: Seat
    sparring_row: int
    clock: int  # when the inputs were last read
    stale: int
    present: int  # the bits of the roles that are filled
    inputs_key: int
    substance_key: int
    last_action: Step
    past_substance: Array[int]
    past_inputs: Array[int]
    visits: Array[Visit]
    hint: int  # what the adviser would take
    hint_prior: float
    changes: Array[Term]
    change_count: int
    terms: Array[Term]
    term_count: int
    first_term: int  # of the decision in hand
    last_term: int
    positions: Array[Position]
    position_count: int
    hidden: Array[Vector]  # room for theirs
    steps: Array[Step]
    step_count: int
    options: Array[Option]
    option_count: int
    dice: Array[Die]
    die_count: int
    luck_before_the_roll: int
    last_roll: int  # its site
    last_side: int  # that was asked to decide


class Row(Record):
    gradient: Vector
    is_touched: int
    visits: int
    fewest_steps: int  # in which a player has come to it
    plan: Plan
    mean_square: float  # of its gradients
    confidence: float  # the weight of all that has gone into that mean


class Trainer(Record):
    step_gradient: Vector
    context_gradient: Vector
    own_gradient: Vector
    other_gradient: Vector
    rows: Array[Row]
    touched: Array[int]
    touched_count: int
    steps_in_batch: int
    updates: int
    pending: Array[Vector]  # the gradient of each group's total, over the rest of the play
    hidden_gradients: Array[Vector]
    plans: Array[Plan]
    plan_count: int
    temperature: float
    strictness: float


tables = Tables(RECORDS)
recipe = Recipe(RECORDS + 512)
orders = Orders(RECORDS + 1024)
question = Question(RECORDS + 1536)
trainer = Trainer(RECORDS + 2048)
play = Play(RECORDS + 3072)
