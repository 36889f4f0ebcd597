"""Plays a game's steps once."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress

from msgspec import Struct

from cupola.check.idle_players import notes_on_players
from cupola.check.model import Assumption
from cupola.diagnostics import Span, limits
from cupola.game.session import Session, new_seed
from cupola.game.setup import Game
from cupola.game.watches import notes_on_dice, own_choices
from cupola.graph.budget import Progress
from cupola.policies.best import BestInSession, seating_for
from cupola.results.learnt import LEARNT
from cupola.results.left_aside import notes_on_moves
from cupola.runtime.decisions import ListedChoices
from cupola.runtime.dice import ListedDice
from cupola.runtime.failure import Failure
from cupola.runtime.trace import Event
from cupola.runtime.world import Plain

TOLD_OF_A_RUNAWAY = 100  # events; a play that runs into a limit only repeats itself after that


class Run(Struct):
    game: Game
    seed: int | None  # None if the dice were given
    dice: list[int]
    trace: list[Event]  # as far as the failure, if there is one
    watch: dict[str, Plain]
    failure: Failure | None
    assumptions: list[Assumption]
    notes: list[str]
    choices: list[str]
    learnt_games: int | None = None  # if a learnt player took part


def run(
    game: Game,
    seed: int | None = None,
    dice: Sequence[int] | None = None,
    choices: Sequence[str] | None = None,
    max_states: int = limits.STATES,
    progress: Progress | None = None,
) -> Run:
    """With neither `seed` nor `dice`, the game's own `dice:` are used, or else a new seed. Its own `choices:` go with
    its own dice, if it has any."""
    scenario = game.scenario
    faces = dice if dice is not None else scenario.dice if seed is None else None
    is_as_written = scenario.dice is None or (faces is not None and list(faces) == scenario.dice)
    session = Session(game, faces, seed, choices)
    best = BestInSession(game, session, max_states, progress)
    seating = seating_for(best, new_seed() if session.seed is None and seed is None else session.seed or seed or 0)
    if choices is None:
        session.decider = own_choices(game) if is_as_written and scenario.choices is not None else seating
    elif scenario.choices is not None:
        is_as_written &= list(choices) == [each.text for each in scenario.choices]
    watch, failure, is_counted = {}, None, True
    try:
        session.play_steps(has_expects=is_as_written and not scenario.is_resumed)
        require_all_used(session, are_dice_its_own=dice is None)
        is_counted = not scenario.given or session.values([scenario.given])[0]
        with nullcontext() if is_counted else suppress(Failure):  # a watch need have a value only where `given` holds
            watch = session.watches()
    except Failure as raised:
        failure = raised
    has_stopped = bool(failure and session.attempt and not session.trace)
    rolled = list(failure.dice) if failure and failure.dice is not None else session.faces
    decided = list(failure.choices) if failure and failure.choices else session.choices
    notes = [*scenario.notes, *([] if is_as_written else notes_on_dice(game)), *session.notes]
    learnt = best.learnt.lessons.games if best.learnt else None
    notes += [LEARNT.format(learnt), *best.learnt.notes] if best.learnt else []
    notes += (
        [*notes_on_moves(game), *notes_on_players(scenario, game.program.effects)] if session.decider is seating else []
    )
    notes += ["A step that is refused or fails changes nothing, and ends the play."] if has_stopped else []
    notes += [] if is_counted else ["This play does not end as `given` says, so the odds leave it out."]
    trace = session.attempt[:TOLD_OF_A_RUNAWAY] if failure and failure.code == "limit" else session.attempt
    return Run(game, session.seed, rolled, trace, watch, failure, session.assumptions, notes, decided, learnt)


def require_all_used(session: Session, are_dice_its_own: bool = True) -> None:
    if isinstance(session.dice, ListedDice):
        span: Span | None = session.game.scenario.body.key("dice").span if are_dice_its_own else None
        session.dice.require_all_used(span)
    if isinstance(session.decider, ListedChoices):
        session.decider.require_all_used(session.decider.used)
