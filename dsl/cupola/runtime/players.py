"""Who controls what, and which options each player has at a `choose` or an `act`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from cupola.check.model import Local, Move, Player, Routine, Rule, Tactic
from cupola.check.nodes import Expression
from cupola.check.types import Type
from cupola.diagnostics import Span, limits
from cupola.runtime.bounds import known, same
from cupola.runtime.clauses import Clauses
from cupola.runtime.decisions import Call, Decider, Decision, ListedChoices
from cupola.runtime.failure import fail
from cupola.runtime.moves import Moves
from cupola.runtime.trace import Probe
from cupola.runtime.world import State, World

_MOST_KEPT = 200_000
_MOST_FOR_A_LISTING = 200  # operations


class Asking(Struct, eq=False):
    """A place in a script where someone decides."""

    span: Span
    rule: Rule | None
    type: Type | None
    probe: Probe | None


class _Ready(Struct, eq=False):
    """A move, compiled."""

    moves: Moves
    fixed: dict[int, Callable[..., Any]]
    when: Callable[..., Any] | None


class _Offer(Struct, eq=False):
    """A move, as one player considers it."""

    ready: _Ready
    left_aside: list[Move]
    has_actor: bool
    actors: list[int] | None  # if it is listed for one at a time


class Players(Clauses):
    """With `follows_players`, a decision that needs no thought (a tactic's, or nobody's) has one option left."""

    __slots__ = ("decider", "decisions", "follows_players", "listed", "notes", "offers", "ready")

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.decider: Decider = ListedChoices((), world)
        self.follows_players = self.defers_expects = False
        self.listed: ListedChoices | None = None  # if given, the last slot of the state counts those used
        self.notes: dict[str, None] = {}
        self.decisions: dict[tuple[Any, ...], Decision] = {}
        self.ready: dict[Move | Routine, _Ready] = {}
        self.offers: dict[tuple[Move | Routine, Player | None], _Offer | None] = {}
        self.forget()
        self.remembers = False

    def moves(self, action: Routine) -> Moves:
        raise NotImplementedError

    def formula(self, parameters: Sequence[Local], value: Expression) -> Callable[..., Any]:
        """A function of a state, a depth and the parameters."""
        raise NotImplementedError

    # What scripts call

    def allied(self, one: int, other: int, span: Span) -> bool:
        player = self.world.players.get(one)
        return player is not None and player is self.world.players.get(other)

    def to_choose(self, asking: Asking, state: State, who: int, items: Sequence[Any], question: str) -> Decision:
        options = tuple(self.bulk(items, asking.span))
        if not options:
            summary = f"`{asking.span.words}` has nothing to choose from here"
            fail("bad-value", asking.span, summary, "test `count(...) > 0` first")
        if self.follows_players and len(options) > 1 and self.has_no_say(who):
            options = options[:1]
        return self._decision(asking, state, who, options, question)

    def to_act(self, asking: Asking, state: State, depth: int, who: int) -> Decision:
        """Listing has the limit on operations to itself. A turn with thousands of options at each decision is no
        runaway, so only a part of that work counts against the play."""
        fuel, self.fuel = self.fuel, limits.OPERATIONS
        options: tuple[Call | None, ...]
        if self.follows_players and self.has_no_say(who):
            options = (self.by_tactic(state, depth, who),)
        else:
            player = self.world.players.get(who)
            considered = player.may if player and player.may is not None else self.world.rulebook.actions
            options = (None, *dict.fromkeys(self._calls(considered, state, depth, who)))
        listed, self.fuel = limits.OPERATIONS - self.fuel, fuel
        self.spend(min(listed, _MOST_FOR_A_LISTING), asking.span)
        return self._decision(asking, state, who, options)

    def decide(self, asking: Asking, state: State, depth: int, decision: Decision) -> Any:
        taken = self.decider.decide(decision, state) if len(decision.options) > 1 else 0
        if asking.probe:
            self.listener(asking.probe, depth, (decision, taken))
        return decision.options[taken]

    # How players play

    def has_no_say(self, who: int) -> bool:
        """Whether the decision follows from a tactic, or from nobody being there to make it."""
        player = self.world.players.get(who)
        if player is None:
            name = self.world.at[who].full_name
            note = f"No player controls `{name}`, so it takes the first option of a `choose`, and never acts."
            self.notes[note] = None
        return player is None or isinstance(player.plays, Tactic)

    def by_tactic(self, state: State, depth: int, who: int, tactic: Tactic | None = None) -> Call | None:
        """The first permitted move of the player's own tactic, or of the one given."""
        return next(self.allowed_by(state, depth, who, tactic), None)

    def allowed_by(self, state: State, depth: int, who: int, tactic: Tactic | None) -> Iterator[Call]:
        player = self.world.players.get(who)
        tactic = tactic or (player.plays if player and isinstance(player.plays, Tactic) else None)
        for call in self._calls(tactic.moves, state, depth, who) if player and tactic else ():
            assert player
            if player.may is None or self._is_among(call, player.may, state, depth):
                yield call

    def _decision(
        self, asking: Asking, state: State, who: int, options: tuple[Any, ...], question: str = ""
    ) -> Decision:
        """Equal decisions are one object, so that solvers can compare them at a glance."""
        key = asking, who, options, question
        if (decision := self.decisions.get(key)) is None:
            decision = Decision(
                asking.span, asking.rule, who, self.world.players.get(who), options, asking.type, question
            )
            if len(self.decisions) < _MOST_KEPT or self.follows_players:
                self.decisions[key] = decision
        if self.listed and len(options) > 1:
            used = state[self.world.size]
            state[self.world.size] = used + 1
            return self._decision(asking, state, who, (options[self.listed.entry(used, decision)],))
        return decision

    # Moves

    def _calls(self, moves: Sequence[Move | Routine], state: State, depth: int, who: int) -> Iterator[Call]:
        """Less those that the player leaves aside."""
        player, actors = self.world.players.get(who), self._actors(state, who)
        for move in moves:
            if (move, player) not in self.offers:
                self.offers[move, player] = self._offer(move, player)
            if (offer := self.offers[move, player]) is None:
                continue
            if offer.actors is not None:
                for actor in (each for each in offer.actors if each in actors):
                    yield from self.recall(self._permitted, state, depth, offer, actor)
            elif offer.has_actor:
                calls = self.recall(self._permitted, state, depth, offer, None)
                yield from (call for call in calls if call.arguments[0] in actors)
            elif who < 0:
                yield from self.recall(self._permitted, state, depth, offer, None)

    def _offer(self, move: Move | Routine, player: Player | None) -> _Offer | None:
        action = move if isinstance(move, Routine) else move.action
        left_aside = [each for each in player.may_not if each.action is action] if player else []
        if any(not (each.fixed or each.when) for each in left_aside):
            return None
        ready = self._ready(move)
        for position in sorted(ready.moves.needed - ready.fixed.keys())[:1]:
            name = action.parameters[position].name
            note = f"No player takes `{action.name}`, since its `{name}` has neither a list of values nor a default."
            self.notes[note] = None
        has_actor = bool(action.parameters) and action.parameters[0].type.present.form == "kind"
        is_any_actor = has_actor and 0 not in ready.fixed and 0 not in ready.moves.lists
        return _Offer(ready, left_aside, has_actor, ready.moves.domains[0] if is_any_actor else None)

    def _actors(self, state: State, who: int) -> set[int]:
        world, player = self.world, self.world.players.get(who)
        if player and who < 0:
            return {world.places[each] for each in player.controls}
        entity = world.at[who]
        if entity.kind.name != "vehicle":
            return {who}
        own = {world.places[each] for each in entity.carried.values()}
        for group in (each for each in entity.kind.fields.values() if each.is_derived):
            own.update(world.read(state, entity, group))
        return {who, *(each for each in own if world.players.get(each) is player)}

    def _permitted(self, state: State, depth: int, offer: _Offer, actor: int | None) -> tuple[Call, ...]:
        ready = offer.ready
        fixed = {position: known(value(state, depth)) for position, value in ready.fixed.items()}
        found = ready.moves.calls(state, depth + 1, fixed if actor is None else {0: actor, **fixed})
        calls = (Call(ready.moves.action, each) for each in found if not ready.when or ready.when(state, depth, *each))
        return tuple([call for call in calls if not self._is_among(call, offer.left_aside, state, depth)])

    def _is_among(self, call: Call, moves: Sequence[Move], state: State, depth: int) -> bool:
        for move in (each for each in moves if each.action is call.action):
            ready = self._ready(move)
            fits = all(same(value(state, depth), call.arguments[at]) for at, value in ready.fixed.items())
            if fits and (not ready.when or ready.when(state, depth, *call.arguments)):
                return True
        return False

    def _ready(self, move: Move | Routine) -> _Ready:
        if move not in self.ready and isinstance(move, Routine):
            self.ready[move] = _Ready(self.moves(move), {}, None)
        elif move not in self.ready and isinstance(move, Move):
            fixed = {position: self.formula((), value) for position, value in move.fixed.items()}
            when = self.formula(move.action.parameters, move.when) if move.when else None
            self.ready[move] = _Ready(self.moves(move.action), fixed, when)
        return self.ready[move]
