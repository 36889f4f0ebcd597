"""Sorts a game's entities for the network: into groups that are summed together, and classes that share weights."""

from collections import Counter
from collections.abc import Hashable

from cupola.check.model import ENGINE_FIELDS, Entity, Field
from cupola.game.setup import Game
from cupola.game.watches import margin, side_of
from cupola.learning.agent.memory import COMMON


class Groups:
    """Entities are given by their first slots, and players by their values."""

    def __init__(self, game: Game) -> None:
        self.game, self.world = game, (world := game.world)
        effects = game.program.effects
        self.changing = effects.moved_with(effects.of(game.scenario.steps).writes) - {*ENGINE_FIELDS}
        self.consulted = game.footprint(game.scenario.steps, [margin(game)]).reads
        self.carrier = {place: world.places[each.vehicle] for each, place in world.places.items() if each.vehicle}
        self.root = {place: self.carrier.get(place, place) for place in world.at}
        self.side = {who: int(sign < 0) for who, each in world.players.items() if (sign := side_of(each, game))}
        self.roots = [place for place in world.at if place and self.root[place] == place and place in self.side]
        self.sides = [0, *(self.side[each] for each in self.roots)]  # by group
        numbers = {root: number for number, root in enumerate(self.roots, COMMON + 1)}
        self.group = {place: numbers.get(root, COMMON) for place, root in self.root.items()}
        self.class_of = self._classes()

    def _classes(self) -> dict[int, int]:
        """Those that are summed together have to differ, but one tank's gunner is like another's."""
        numbers: dict[Hashable, int] = {}
        earlier: Counter[Hashable] = Counter()
        classes = {}
        for place, entity in self.world.at.items():
            likeness = entity.kind.name, self.group[place] == COMMON, *(self._marks(entity) if entity.vehicle else ())
            earlier[self.group[place], likeness] += 1
            classes[place] = numbers.setdefault((likeness, earlier[self.group[place], likeness]), len(numbers))
        return classes

    def _marks(self, entity: Entity) -> list[object]:
        fixed = (each for each in entity.kind.fields.values() if each not in self.changing)
        return [self.world.read(self.game.state, entity, each) for each in fixed if each.type.present.form == "enum"]

    def matters(self, field: Field) -> bool:
        return field in self.changing and field in self.consulted
