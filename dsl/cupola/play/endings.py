"""How a game with players came out, and why."""

from collections.abc import Collection

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Entity, Player
from cupola.check.words import capitalized
from cupola.diagnostics.wording import series
from cupola.game.session import Session
from cupola.game.victory import is_condition, verdict, ways_to_win
from cupola.game.watches import side_of
from cupola.play.voice import Voice
from cupola.runtime.world import Plain, State
from cupola.telling.names import Names
from cupola.telling.rolls import sentence_of
from cupola.telling.teller import Teller


class Ending(Struct):
    verdict: str  # in words
    wants: dict[str, Plain]  # by player
    leader: str | None  # whose `wants` came out higher
    winner: str | None
    watch: dict[str, Plain]
    facts: dict[str, str]  # any scores, and the watches, in words


def ending(session: Session, voice: Voice, computer: Collection[str]) -> Ending:
    """Once the game's own steps are over. Raises Failure if a `wants` or a watch has no value."""
    game, teller = session.game, voice.teller
    wanting = {each: each.wants for each in game.scenario.players if each.wants}
    values = dict(zip(wanting, session.values(list(wanting.values())), strict=True))
    wants = {
        player.name: bool(values[player]) if is_condition(each) else game.world.plain(values[player], each.type)
        for player, each in wanting.items()
    }
    leader = max(values, key=values.__getitem__).name if len(set(values.values())) > 1 else None
    scores = [f"{teller.title(player)} {wants[player.name]}" for player, it in wanting.items() if not is_condition(it)]
    watch, judged = session.watches(), verdict(game)
    facts = ({"points": ", ".join(scores)} if scores else {}) | voice.watches(watch)
    if judged is None:
        return Ending("The game is over.", wants, leader, None, watch, facts)
    (outcome,) = session.values([judged])
    fates = {side_of(each, game) * outcome: each for each in (*game.scenario.players, *wanting)}
    winner, loser = fates.get(1), fates.get(-1)
    people = [each for each in game.scenario.players if each.name not in computer]
    told = _who_won(teller, winner, loser, people) + _why(teller, session.slots, winner, loser) if outcome else "A draw"
    return Ending(f"{told}.", wants, leader, winner.name if winner else None, watch, facts)


def _who_won(teller: Teller, winner: Player | None, loser: Player | None, people: list[Player]) -> str:
    if people in ([winner], [loser]):
        return "You win" if people == [winner] else "You lose"
    who, verb = (winner, "win") if winner else (loser, "lose")
    assert who
    return f"{capitalized(teller.name(who))} {verb}{'' if teller.are_several(who) else 's'}"


def _why(teller: Teller, state: State, winner: Player | None, loser: Player | None) -> str:
    """What the rules say of the win, or else the loser's vehicles that would have denied it as they started."""
    ways = dict(
        zip((each for each in teller.game.scenario.players if each.wants), ways_to_win(teller.game), strict=False)
    )
    if not ways:
        return " on points"
    way = ways.get(winner) if winner else None
    if way and (told := _outcome_of(teller, way, state)):
        return f": {told}"
    fallen: dict[str, list[str]] = {}
    for vehicle in (each for each in loser.controls if each.kind.name == "vehicle") if loser else ():
        if way and _has_decided(teller, way, vehicle, state) and (fate := _fate(teller, way, vehicle, state)):
            fallen.setdefault(fate, []).append(teller.name(vehicle))
    clauses = [f"{series(names)} {_verb(fate, names)} {fate}" for fate, names in fallen.items()]
    return f": {', and '.join(clauses)}" if clauses else ""


def _outcome_of(teller: Teller, way: typed.Expression, state: State) -> str:
    if not (isinstance(way, typed.Call) and (sentence := sentence_of(teller, way.routine, "outcome"))):
        return ""
    arguments = [teller.work_out(each, {}, state) for each in way.arguments]
    return teller.say(sentence, arguments, state, Names(teller.world), result=True)


def _fate(teller: Teller, way: typed.Expression, vehicle: Entity, state: State) -> str:
    """Of what is new in its state, a fixed phrase that rests on what the win does, such as `knocked out`. The gravest
    is told first of all, or else the last sums up the rest. Failing those, a figure such as `hull 0`."""
    effects, now, before = (
        teller.game.program.effects,
        teller.state(vehicle, state),
        teller.state(vehicle, teller.game.state),
    )
    phrases = (it for each in teller.words.every_sentence(vehicle.kind, "state") for it in each.phrases.items())
    fixed = {text for text, it in phrases if it.when and effects.of(it.when).reads <= effects.of(way).reads}
    news = [each for each in now if each not in before]
    if fates := [each for each in news if each in fixed]:
        return fates[0] if fates[0] == now[0] else fates[-1]
    return news[0] if len(news) == 1 else ""


def _has_decided(teller: Teller, way: typed.Expression, vehicle: Entity, state: State) -> bool:
    """It stays where it is, since where it has got to is no part of its state."""
    world, restored = teller.world, list(state)
    for entity in (vehicle, *vehicle.carried.values()):
        for field in entity.kind.fields.values():
            value = world.read(teller.game.state, entity, field)
            is_a_place = (
                field.type.present.form == "kind" and value in world.at and world.cast.is_place(world.at[value])
            )
            if not (field.is_derived or is_a_place):
                world.write(restored, entity, field, value)
    world.derive(restored)
    return not teller.work_out(way, {}, restored)


def _has_a_figure(phrase: str) -> bool:
    return any(map(str.isdigit, phrase))


def _verb(fate: str, names: list[str]) -> str:
    return ("has", "have")[len(names) > 1] if _has_a_figure(fate) else ("is", "are")[len(names) > 1]
