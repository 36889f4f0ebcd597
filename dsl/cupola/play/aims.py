"""A decision's options as they lie on the board: where a vehicle can go, and whom it can attack.

A vehicle's people may be asked one after another, so its later options are found too, by passing in a rehearsal.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Literal

from msgspec import Struct

from cupola.check.grid import DIRECTION, PLACE
from cupola.check.model import Entity, Routine
from cupola.diagnostics import CupolaError
from cupola.game.session import Session
from cupola.play.choices import Choice
from cupola.play.match import Match
from cupola.play.orders import Orders
from cupola.runtime.decisions import PASS, Call, Decision
from cupola.runtime.dice import Purpose
from cupola.runtime.world import State
from cupola.telling.moments import entities_in, place_of
from cupola.telling.replay import frames_of

_MOST_PASSES = 12


class Aim(Struct):
    actor: Entity
    at: str
    sort: Literal["move", "attack", "other"]
    words: str
    lines: list[str]  # the answers that take it, in turn; none if it cannot be taken now
    passed_for: list[str] = []  # who loses their go, if it is taken
    chance: str = ""
    target: Entity | None = None
    call: Call | None = None
    picks_target: bool = False  # the action asks for it
    state: State = []


class Go(Struct):
    """What is left of one vehicle's turn to act."""

    aims: list[Aim]  # each once, at the first decision that offers it
    passes: list[str]  # the answers that decline them all, if that may be done


class _Over(Exception):
    pass


class _Rehearsal:
    """Plays a step as it has gone, and then passes for one vehicle until dice or anyone else have a say."""

    def __init__(self, played: Session, choice: Choice) -> None:
        self.faces, self.taken = played.rolled[::-1], [at for _, at in reversed(played.taken)]
        self.choice, self.found = choice, list[tuple[Decision, State]]()

    def roll(self, count: int, sides: int, purpose: Purpose, /) -> list[int]:
        if count > len(self.faces):
            raise _Over
        return [self.faces.pop() for _ in range(count)]

    def decide(self, decision: Decision, state: State, /) -> int:
        if self.taken:
            return self.taken.pop()
        first, at = self.choice.decision, self.choice.world.at
        is_in_turn = decision.player is first.player and home(at.get(decision.who)) is home(at.get(first.who))
        if decision.type or not is_in_turn or len(self.found) > _MOST_PASSES:
            raise _Over
        self.found.append((decision, list(state)))
        if None not in decision.options:
            raise _Over
        return decision.options.index(None)


def home(entity: Entity | None) -> Entity | None:
    return entity and (entity.vehicle or entity)


class Aims:
    """For one game. It has to have a board."""

    def __init__(self, match: Match) -> None:
        self.match, self.game, self.voice = match, match.game, match.voice
        self.world, self.teller = self.game.world, self.voice.teller

    @property
    def asked(self) -> Entity | None:
        return self.world.at.get(it.decision.who) if isinstance(it := self.match.question, Choice) else None

    def open_now(self) -> Go:
        if not isinstance(choice := self.match.question, Choice):
            return Go([], [])
        found, passed_for, decisions = dict[object, Aim](), list[str](), self._decisions(choice)
        for decision, state in decisions:
            orders = Orders(Choice(decision, self.world), self.voice, state)
            for option, words in zip(decision.options, orders.words, strict=True):
                lines = [*[PASS] * len(passed_for), decision.written(option, self.world)]
                if isinstance(option, Call):
                    aims = self._of_call(option, state, words, lines)
                else:
                    aims = self._of_value(decision, option, state, words, lines)
                for aim in aims:
                    aim.passed_for = list(passed_for)
                    found.setdefault((option, aim.at), aim)
            passed_for.append(self.teller.title(orders.asked) if orders.asked else orders.side)
        may_pass = all(not each.type and None in each.options for each, _ in decisions)
        return Go(list(found.values()), [PASS] * len(decisions) * may_pass)

    def permitted(self, entity: Entity) -> list[Aim]:
        """What the rules would let it and its people do, if it were their go. It is for looking at."""
        state, found = self.match.session.slots, list[Aim]()
        for actor in (each for each in self.world.entities if entity in (each, each.vehicle)):
            for call in self._session.calls_of(actor, state):
                words = f"{self.teller.title(actor)}: {self.teller.order(*call, state)}"
                found += self._of_call(call, state, words, [])
        return found

    def _decisions(self, choice: Choice) -> list[tuple[Decision, State]]:
        now, step = (choice.decision, self.match.session.slots), self.match.save.pending
        if choice.decision.type or choice.is_secret or not step:
            return [now]
        session = self._session
        session.slots, session.trace = self.match.slots, []
        session.dice = session.decider = rehearsal = _Rehearsal(self.match.session, choice)
        with suppress(_Over, CupolaError):
            session.play(step.script) if step.script else session.play_steps(has_expects=False)
        is_faithful = rehearsal.found and rehearsal.found[0][0].options == choice.decision.options
        return [now, *rehearsal.found[1:]] if is_faithful else [now]

    @cached_property
    def _session(self) -> Session:
        return Session(self.game, seed=0)

    def _of_call(self, call: Call, state: State, words: str, lines: list[str]) -> Iterator[Aim]:
        if not (actor := self.teller.actor(*call)):
            return
        given = entities_in(self.teller, *call)[1:]
        place = next((each.name for each in given if self.world.cast.is_place(each)), "")
        pairs = zip(call.action.parameters, call.arguments, strict=True)
        ways = (way for each, way in pairs if each.type.present == DIRECTION and way is not None)
        if place := place or next((self._ahead(actor, each, state) for each in ways), ""):
            yield Aim(actor, place, "move" if self._moves(call.action) else "other", words, lines)
        elif attacks := list(self._attacks(actor, call, state, words, lines)):
            yield from attacks
        elif other := next((each for each in given if home(each) is not home(actor)), None):
            yield from (Aim(actor, at, "other", words, lines) for at in [place_of(self.teller, other, state)] if at)

    def _attacks(self, actor: Entity, call: Call, state: State, words: str, lines: list[str]) -> Iterator[Aim]:
        """The enemy is one that the action is given, asks for, or has come to by its first roll."""
        first_rolls, named = self.voice.first_rolls, entities_in(self.teller, *call)
        opening = first_rolls.opening(call, state)
        asks = opening.decision
        if asks and asks.type and asks.type.present.form == "kind" and asks.who in map(self.world.places.get, named):
            for at, target in enumerate(map(self.world.at.get, asks.options)):
                if target and self._is_enemy(actor, target):
                    told = f"{words} at {self.teller.name(target)}"
                    answers = [*lines, asks.written(asks.options[at], self.world)] if lines else []
                    chance, place = first_rolls.opening(call, state, at).chance, place_of(self.teller, target, state)
                    yield Aim(actor, place, "attack", told, answers, [], chance, target, call, True, state)
        elif opening.rolls:
            frames = (frame for _, frame in frames_of(opening.events)[1])
            met = (
                it for each in frames if each.routine for it in entities_in(self.teller, each.routine, each.arguments)
            )
            if target := next((each for each in met if self._is_enemy(actor, each)), None):
                place = place_of(self.teller, target, state)
                yield Aim(actor, place, "attack", words, lines, [], opening.chance, target, call, False, state)

    def _of_value(self, decision: Decision, value: object, state: State, words: str, lines: list[str]) -> Iterator[Aim]:
        """Of a `choose` among places, or among those that stand on them."""
        actor, is_entity = self.world.at.get(decision.who), decision.type and decision.type.present.form == "kind"
        chosen = self.world.at.get(value) if is_entity and isinstance(value, int) else None
        if actor and chosen and (at := place_of(self.teller, chosen, state)):
            is_place, is_enemy = self.world.cast.is_place(chosen), self._is_enemy(actor, chosen)
            yield Aim(actor, at, "move" if is_place else "attack" if is_enemy else "other", words, lines)

    def _is_enemy(self, actor: Entity, other: Entity) -> bool:
        return self.teller.side(other) not in (None, self.teller.side(actor))

    def _moves(self, action: Routine) -> bool:
        written = self.game.program.effects.of_routine(action).writes
        return any(each.kind in ("vehicle", "occupant") and each.type.present in (PLACE, DIRECTION) for each in written)

    def _ahead(self, actor: Entity, direction: int, state: State) -> str:
        board, here = self.world.board, self.world.cast.named.get(place_of(self.teller, actor, state))
        there = board.ahead(self.world.places[here[0]], direction) if board and here else None
        return "" if there is None else self.world.at[there].name
