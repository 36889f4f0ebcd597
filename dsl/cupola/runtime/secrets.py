"""What each player knows while a `secretly` block is under way.

The block is played once, on the one state, and three of the engine's own fields keep track of it:

SECRECY         0 outside a block. Inside, who learns of a change that is made now, as `is_known` reads it.
SECRET_CHANGES  (slot, old value, that secrecy, the field's number) for each change in the block, the latest first.
SECRET_CHOICES  (player, option) for each decision in the block.
"""

from collections.abc import Sequence
from typing import Any

from cupola.check.model import SECRECY, SECRET_CHANGES, SECRET_CHOICES, Player
from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import listing
from cupola.runtime.decisions import Decision
from cupola.runtime.failure import Failure
from cupola.runtime.world import State, World

# After a player's `choose`, the secrecy is the value of that player. In their action, it is `BY_OWNERS` less that.
NO_SECRET, UNDECIDED, BY_OWNERS = range(3)


def is_known(secrecy: int, owner: Player | None, player: Player) -> bool:
    """Whether a player knows of a change to something of the owner's. What an action changes is known to whoever took
    it. Any other change is known to the owner, unless it may tell what another player has just chosen."""
    if secrecy > BY_OWNERS:
        return secrecy == BY_OWNERS - player.value
    return secrecy in (UNDECIDED, BY_OWNERS, player.value) if owner is player else not owner and secrecy == UNDECIDED


def owners(world: World) -> list[Player | None]:
    """Of each slot."""
    sizes = world.layout.sizes
    return [world.players.get(first) for each, first in world.places.items() for _ in range(sizes[each.kind.name])]


def is_open(world: World, state: Sequence[Any]) -> bool:
    return bool(state[world.layout.offsets[SECRECY]])


def as_known(world: World, state: Sequence[Any], player: Player | None) -> State:
    """A copy, in which no block is under way. With no player, it is as the block began."""
    known, offsets = list(state), world.layout.offsets
    if changes := state[offsets[SECRET_CHANGES]]:
        owner_of = owners(world)
        for slot, old, secrecy, _ in changes:
            if not (player and is_known(secrecy, owner_of[slot], player)):
                known[slot] = old
    known[offsets[SECRECY]], known[offsets[SECRET_CHANGES]], known[offsets[SECRET_CHOICES]] = NO_SECRET, (), ()
    return known


def is_asked_alike(one: Decision | None, other: Decision | None) -> bool:
    """None stands for not being asked."""
    if one is None or other is None:
        return one is other
    return one is other or (one.who, one.options, one.question) == (other.who, other.options, other.question)


def leak(one: Decision | None, other: Decision | None, world: World) -> Failure:
    """For two ways in which a player is asked, after the same answers of their own."""
    decision = one or other
    assert decision
    who, notes = decision.asked(world) + ("," if decision.who > 0 else ""), []
    fix = "move this after the block; or, if both sides are to choose blind, look at what was so before the block"
    if not (one and other and one.who == other.who):
        summary = f"whether {who} is asked here depends on another player's secret decision"
    elif one.options != other.options:
        summary = f"what {who} may choose here depends on another player's secret decision"
        notes = [f"The options may be: {listing(one.all_written(world))}.", f"Or: {listing(other.all_written(world))}."]
        if decision.type is None:
            fix = "let the actions here only record an order, and settle any clash of orders after the block"
    else:
        summary, fix = "this question gives away another player's secret decision", "leave that out of its text"
    return Failure([Diagnostic("broken-secret", decision.span, summary, fix, tuple(notes))])
