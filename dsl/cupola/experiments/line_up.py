"""What a game's scenario is, in short, and how it differs from one column to another."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from cupola.asking.subject import fields_named, is_overridden
from cupola.check.copies import COPIES
from cupola.check.grid import PLACE
from cupola.check.model import Entity, Move, Player, Tactic
from cupola.diagnostics.wording import listing
from cupola.game.setup import Game, set_up

_SWEPT = "[varies]"
_MOST_PLACES = 3  # whose differences are told one by one


class Piece(Struct):
    """A vehicle, or anything else that a game sets up."""

    name: str
    kind: str
    like: str
    fields: dict[str, str]  # those that the game or the question sets, or that play has changed
    carried: "list[Piece]"


class LineUp(Struct):
    pieces: list[Piece]
    players: dict[str, dict[str, str]]
    settings: dict[str, str]  # constants that the game or the question sets, and fields of `game`
    own_rules: list[str]
    steps: str
    given: str


class Contrast(Struct):
    """Something that `under` makes different. A side that has no such thing is empty."""

    what: str
    was: str
    now: str

    def __str__(self) -> str:
        if "\n" in self.was + self.now or self.what == "steps":
            return "the steps differ"
        if self.was and self.now:
            return f"{self.what} is {self.now}, not {self.was}"
        return f"{self.what} is {self.now}" if self.now else f"{self.what} is left out"


def line_up(game: Game, swept: Collection[str] = ()) -> LineUp:
    scenario, rulebook, world = game.scenario, game.program.rulebook, game.world
    own: dict[Entity, dict[str, str]] = {entity: {} for entity in world.entities}
    for given in (each for each in scenario.set_up.all_given if each.layer is None or each.layer.is_game):
        if not world.cast.is_place(given.entity) or is_overridden(given.value.span):  # the board is drawn
            own[given.entity][given.field.name] = _shown(given.entity, given.field.name, game)
    if game.recipe and game.recipe.asked.state is not None:
        _add_what_play_changed(own, game)

    for entity, field, member in fields_named(game, swept):
        own[entity][field] = f"{member} {_SWEPT}".strip()

    def pieces(entities: Iterable[Entity]) -> list[Piece]:
        entries: dict[str, list[Entity]] = {}
        for each in entities:
            entries.setdefault(each.entry, []).append(each)
        return [piece(*each) for each in entries.values()]

    def piece(entity: Entity, *copies: Entity) -> Piece:
        """Copies are one piece, which lists each value of a field that they do not agree on."""
        like, fields = scenario.set_up.likes.get(entity), {}
        if entity.copy_of:
            fields[COPIES] = _SWEPT if f"{entity.full_entry}.{COPIES}" in swept else str(1 + len(copies))
        for name in dict.fromkeys(name for each in (entity, *copies) for name in own[each]):
            values = [own[each].get(name) or _shown(each, name, game) for each in (entity, *copies)]
            fields[name] = " / ".join(values) if len(set(values)) > 1 else values[0]
        model = _SWEPT if entity.full_entry in swept else like.text if like else ""
        return Piece(entity.entry, entity.kind.name, model, fields, pieces(entity.carried.values()))

    constants = {
        each.name: _SWEPT if each.name in swept else world.show(value, each.value.type)
        for each, value in game.program.constants.items()
        if each.set_by.is_game or is_overridden(each.value.span)
    }
    rules = [*rulebook.rules.values(), *(each.rule for each in rulebook.routines.values() if each.table and each.rule)]
    return LineUp(
        pieces(
            each for each in world.cast.entities if not each.vehicle and (own[each] or not world.cast.is_place(each))
        ),
        {player.name: _player(player, game) for player in scenario.players},
        constants | {f"game.{name}": value for name, value in own[scenario.set_up.game].items()},
        [each.name for each in rules if each.set_by.is_game],
        scenario.script.text.strip() if scenario.script else "",
        scenario.given.span.words if scenario.given else "",
    )


def _add_what_play_changed(own: dict[Entity, dict[str, str]], game: Game) -> None:
    from cupola.play.named_state import stored_fields

    world, start = game.world, set_up(game.scenario, game.program, game.context).state
    for entity, field in stored_fields(world):
        if (value := world.read(game.state, entity, field)) != world.read(start, entity, field):
            own[entity][field.name] = world.show(value, field.type)


def _shown(entity: Entity, name: str, game: Game) -> str:
    """A list of places that is an area goes by its name."""
    world, field = game.world, entity.kind.fields[name]
    value = world.read(game.state, entity, field)
    if world.board and field.type.is_collection and field.type.item == PLACE and value:
        areas = world.board.grid.areas.items()
        if area := next((area for area, own in areas if value == tuple(map(world.places.get, own))), None):
            return area
    return world.show(value, field.type)


def _as_entries(entities: list[Entity], game: Game) -> Iterable[str]:
    """`red` stands for its copies, if they are all here."""
    whole = {name for name, each in game.world.cast.lists.items() if set(each.entities) <= set(entities)}
    return dict.fromkeys(each.entry if each.full_entry in whole else each.full_name for each in entities)


def _player(player: Player, game: Game) -> dict[str, str]:
    def listed(moves: list[Move]) -> str:
        return ", ".join(move.span.words for move in moves)

    plays, controlled = player.plays, (each for each in player.controls if each.vehicle not in player.controls)
    facts = {
        "controls": ", ".join(_as_entries(list(controlled), game)),
        "wants": player.wants.span.words if player.wants else "",
        "may": "" if player.may is None else listed(player.may) or "nothing",
        "may_not": listed(player.may_not),
        "plays": plays.name or listed(plays.moves) if isinstance(plays, Tactic) else plays,
    }
    return {key: words for key, words in facts.items() if words}


def contrasts(first: Game, other: Game) -> list[Contrast]:
    """What differs because a block under `under` applies to one and not the other. Rules are no part of this."""
    was, now = dict(_set_up(first)), dict(_set_up(other))
    before, after = _places(first, other), _places(other, first)
    changed = [what for what in was | now if before.get(what) != after.get(what)]
    was, now = (
        {what: own.get(what, "") for what in changed} | dict(_facts(game)) for game, own in ((first, was), (other, now))
    )
    found = (Contrast(what, was.get(what, ""), now.get(what, "")) for what in was | now)
    places = {each.name for game in (first, other) for each in game.world.entities if game.world.cast.is_place(each)}
    differing = [(each.what.partition(".")[0], each) for each in found if each.was != each.now]
    if len(redrawn := dict.fromkeys(name for name, _ in differing if name in places)) <= _MOST_PLACES:
        return [each for _, each in differing]
    board = Contrast("the board", "", f"different in {listing(redrawn)}")
    return [board, *(each for name, each in differing if name not in places)]


def _set_up(game: Game) -> Iterator[tuple[str, str]]:
    world = game.world
    for entity in world.entities:
        yield entity.full_name, "there"
        for field in entity.kind.fields.values():
            yield f"{entity.full_name}.{field.name}", world.show(world.read(game.state, entity, field), field.type)


def _places(game: Game, other: Game) -> dict[str, str]:
    """Where each part of the set-up is written, if that is in a file that both games use."""
    files = {each.source.name for layer in other.program.rulebook.layers for each in layer.documents}
    files.add(game.scenario.span.place.source.name)
    spans = {each.full_name: each.span for each in game.world.entities}
    spans |= {f"{each.entity.full_name}.{each.field.name}": each.value.span for each in game.scenario.set_up.all_given}
    return {what: str(span.place) for what, span in spans.items() if span and span.place.source.name in files}


def _facts(game: Game) -> Iterator[tuple[str, str]]:
    scenario = game.scenario
    yield "steps", scenario.script.text.strip() if scenario.script else ""
    yield "`given`", scenario.given.span.words if scenario.given else ""
    for watch in scenario.watches:
        yield f"the watch `{watch.name}`", ", ".join(part.span.words for part in watch.parts)
    asked = dict(game.recipe.overrides) if game.recipe else {}
    for player in scenario.players:
        facts = ((f"{player.name}.{key}", words) for key, words in _player(player, game).items())
        yield from (each for each in facts if each[0] not in asked)
