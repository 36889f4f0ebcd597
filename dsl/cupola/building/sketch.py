"""A scenario as far as it has been built. It can be drawn and changed before it is fit to be played."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.building.kit import kit_of
from cupola.check.games import Scenario
from cupola.check.grid import DIRECTION, DIRECTIONS, NOT_ON_HEXES, PLACE, Grid, Square, square_named
from cupola.check.model import Entity, Field
from cupola.diagnostics import Diagnostic
from cupola.game.setup import Game, as_given
from cupola.load.loader import Loader, Rules
from cupola.ruleset.files import Files
from cupola.ruleset.nodes import Mapping
from cupola.runtime.failure import Failure


class Unit(Struct):
    """An entry under `vehicles`."""

    name: str
    body: Mapping
    side: str  # empty if no player controls it
    copies: list[Entity]


class _Lenient(Loader):
    """Goes on with a set-up that the rules refuse."""

    refusal: Diagnostic | None = None

    def set_up(self, scenario: Scenario, rules: Rules) -> Game:
        try:
            return super().set_up(scenario, rules)
        except Failure as failure:
            self.refusal = failure.diagnostics[0]
            return as_given(scenario, rules.program, rules.context)


class Sketch:
    """Raises CupolaError if the files have errors. `refusal` is what the rules have against the set-up."""

    def __init__(self, files: Files, path: Path, extra: Sequence[str]) -> None:
        loader = _Lenient(files)
        self.game = loader.sure(loader.game(path, (), extra)[1])
        self.refusal, self.world, self.rulebook = loader.refusal, self.game.world, self.game.program.rulebook
        self.kit = loader.sure(kit_of(self.rulebook, loader.diagnostics))
        root = files.outline(path)
        assert root
        self.root, self.words = root, self.rulebook.words

    @property
    def grid(self) -> Grid:
        if not self.world.board:
            raise Misuse("this scenario has no board")
        return self.world.board.grid

    @property
    def headings(self) -> list[str]:
        """Clockwise from north."""
        return [each for at, each in enumerate(DIRECTIONS) if not (self.grid.is_hex and at in NOT_ON_HEXES)]

    @cached_property
    def at(self) -> Field | None:
        return self._first(PLACE.name)

    @cached_property
    def heading(self) -> Field | None:
        return None if self.rulebook.enums[DIRECTION.name].span else self._first(DIRECTION.name)

    def _first(self, type: str) -> Field | None:
        """As on a drawing."""
        fields = self.rulebook.kinds["vehicle"].fields.values()
        return next((each for each in fields if each.type.present.name == type and not each.type.is_collection), None)

    @cached_property
    def units(self) -> dict[str, Unit]:
        found = {name.text: Unit(name.text, body, "", []) for name, body in self.root.mappings("vehicles")}
        for entity in (each for each in self.world.entities if not each.vehicle and each.entry in found):
            found[entity.entry].copies.append(entity)
        for side, body in self.root.mappings("players"):
            controlled = {each.text.strip() for each in body.scalars("controls")}
            for unit in found.values():
                if not controlled.isdisjoint([unit.name, *(each.name for each in unit.copies)]):
                    unit.side = side.text
        return found

    def unit(self, name: str) -> Unit:
        """Of an entry, or of one of its copies."""
        found = (each for each in self.units.values() if name in (each.name, *(copy.name for copy in each.copies)))
        if not (unit := next(found, None)):
            raise Misuse(f"there is no vehicle called `{name}` under `vehicles`")
        return unit

    def square(self, name: str) -> Square:
        """It may be a hole."""
        square = square_named(name)
        if not square or square[0] > self.grid.columns or square[1] > self.grid.rows:
            raise Misuse(f"{name} is not on the board")
        return square

    def value(self, entity: Entity, field: Field) -> Any:
        return self.world.read(self.game.state, entity, field)

    def written(self, entity: Entity, field: Field | None) -> str:
        """Empty for `none`."""
        value = self.value(entity, field) if field else None
        return "" if value is None or not field else self.world.show(value, field.type)

    def label(self, field: Field, written: str) -> str:
        """Of one of a field's values."""
        enum = self.rulebook.enums.get(field.type.present.name)
        member = enum.members.get(written) if enum else None
        return self.words.label(member) if member else {"true": "yes", "false": "no"}.get(written, written)

    @cached_property
    def taken(self) -> dict[str, Entity]:
        """The vehicle in each place that has one."""
        vehicles = (self.world.at[each] for each in self.world.every["vehicle"])
        return {place: each for each in vehicles if (place := self.written(each, self.at))}

    def free_name(self, *wished: str) -> str:
        """For a new entity or area."""
        cast = self.world.cast
        used = {*cast.named, *cast.lists, *cast.players, *self.units, "game", *DIRECTIONS}
        names = (*wished, *(f"{wished[-1]}_{letter}" for letter in "bcdefghijklmnopqrstuvwxyz"))
        free = next((each for each in names if each not in used and f"{each}_1" not in used), None)
        if not free:
            raise Misuse(f"there are too many called `{wished[0]}` already")
        return free
