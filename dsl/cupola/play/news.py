"""All that a player should know about how a game differs from the one that was saved."""

from collections.abc import Iterator, Sequence

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.wording import listing, series
from cupola.game.setup import Game
from cupola.play.named_state import Misfit, NamedState, as_set_up, figures, shown
from cupola.play.saves import Opened, Save, Snapshot
from cupola.play.snapshots import digests_of


def news_of(opened: Opened, game: Game, misfits: Sequence[Misfit]) -> Iterator[str]:
    """Raises CupolaError if an edit by hand left the save unfit."""
    save, start = opened.save, as_set_up(game)
    begun = save.snapshots.get(save.pending.snapshot) if save.pending and not opened.has_lost_its_rules else None
    changes = differences(begun or save, game)
    slips = [each for each in misfits if each.key not in save.unused]
    if opened.is_edited and slips and not (changes or differences(save, game)):
        raise CupolaError(_slip(each, opened) for each in slips)
    if opened.is_edited:
        yield "This save has been edited by hand. Play carries on from the state as it is written."
    if changes and begun:
        yield f"The rules have changed since the step in progress began: {series(changes)}."
        yield "That step will finish under the rules that it began with. The new ones apply from the next."
    elif changes:
        yield f"The rules have changed since this was saved: {series(changes)}."
        yield "Play carries on from the saved state; earlier steps stand as they were rolled."
    if opened.has_lost_its_rules:
        yield "Cupola 0.2.0 wrote this save, and kept no copy of your own files as they were."
        yield (
            "So the step in progress is played again under the edited ones, and its old rolls may come to something"
            " else. To have it as it stood, `quit` now and undo the edit: the save is not written until you play on."
        )
    if joined := [name for name in start if name not in save.state]:
        yield f"Not in the save, so starting as set up: {listing(joined)}."
    fresh = (key for name in start.keys() - joined for key in start[name] if key not in save.state[name])
    if fields := sorted(set(fresh)):
        yield f"Fields that are not in the save take their starting values: {listing(fields)}."
    yield from misfit_notes(misfits)


def differences(earlier: Save | Snapshot, game: Game) -> list[str]:
    old, (own, new) = earlier.ruleset_digests, digests_of(game)
    return [
        *(f"`{id}` has been edited" for id in new if id in old and old[id] != new[id]),
        *(f"`{id}` is added" for id in new if id not in old),
        *(f"`{id}` is gone" for id in old if id not in new),
        *(["the game file has been edited"] if earlier.game_digest != own else []),
    ]


def hidden_defaults(saved: NamedState, first: NamedState, start: NamedState) -> Iterator[str]:
    """The saved game was set up as `first`, and the rules in force would set it up as `start`."""
    was, now = dict(figures(first)), dict(figures(start))
    hidden = [
        f"{key} is {shown(value)} (not {shown(now[key])})"
        for key, value in figures(saved)
        if key in was and key in now and now[key] not in (was[key], value)
    ]
    if hidden:
        yield f"The save hides what these rules would set up, since its own values stand: {listing(hidden)}."


def misfit_notes(misfits: Sequence[Misfit]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for each in misfits:
        by_reason.setdefault(each.reason, []).append(each.key)
    for reason, keys in by_reason.items():
        yield f"Kept in the save but not in play, since {reason}: {listing(keys)}."


def _slip(misfit: Misfit, opened: Opened) -> Diagnostic:
    summary = f"this save has been edited, and `{misfit.key}` does not fit the rules: {misfit.reason}"
    fix = f"did you mean `{misfit.meant}`?" if misfit.meant else "mend it in a text editor"
    return Diagnostic("bad-save", opened.span("state", misfit.entity, misfit.field), summary, fix)
