"""The story of a save's last step. A save keeps only the dice and the choices, so the step is played again."""

from cupola.diagnostics import CupolaError
from cupola.game.session import Session
from cupola.play.match import OWN_STEPS, Match
from cupola.play.named_state import changed, from_names
from cupola.play.replies import Played, Story


def last_step_retold(match: Match) -> Played | None:
    """None if there is no such step, or if under the rules as they are now it would not come out as it did."""
    save = match.save
    if not save.history or save.pending:
        return None
    step = save.history[-1]
    session = Session(match.game, step.dice, choices=step.choices)
    before = changed(save.state, {key: change.old for key, change in step.changes.items()})
    try:
        session.slots = start = from_names(match.game, before)[0]
        events = session.play_steps(has_expects=False) if step.typed == OWN_STEPS else session.play(step.typed)
    except CupolaError:
        return None
    is_same = (session.slots, session.faces, session.choices) == (match.slots, step.dice, step.choices)
    return Played(Story(len(save.history), step.typed, events, [], [], start), step, [], [], None) if is_same else None
