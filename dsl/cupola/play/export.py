"""The present state as a game: the game that is being played, less its steps, with what has changed written in."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cupola.check.model import Entity, Field
from cupola.check.rules import SET_UP
from cupola.check.types import TEXT
from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.diagnostics.wording import series
from cupola.game.setup import Game
from cupola.ir.shapes import free_locals
from cupola.load.loader import Loader
from cupola.play.named_state import stored_fields, to_names
from cupola.play.save_file import Saver, typed_path
from cupola.play.saves import digest
from cupola.ruleset import bundled
from cupola.ruleset.files import SUFFIXES, Files, board_sheet, reference_to, sheet_parts
from cupola.ruleset.nodes import Scalar
from cupola.ruleset.schema import CARRIED_UNDER
from cupola.ruleset.store import Overlay
from cupola.ruleset.yaml_text import Quoted, dump, plain
from cupola.runtime.world import State

_MARK = "# Exported by Cupola. Once this file is edited, no later export replaces it. "
_OF_THE_STEPS = ("steps", "dice", "choices", "odds", "given")
_SECTIONS = ("vehicles", "occupants", "entities")

Place = tuple[Entity, Field]
Body = dict[str, Any]


def write_export(name: str, game: Game, slots: State, files: Files, saver: Saver) -> str:
    """Gives the file's name. Raises CupolaError, and leaves all as it was."""
    path = typed_path(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml", files)
    shown, store = files.shown(path), files.store
    try:
        earlier = [] if store.stamp(path) is None else [store.read(path, limits.FILE_BYTES + 1)]
        if not all(map(_is_as_exported, earlier)):
            raise FileExistsError
        saver.write(path, exported(game, slots, files, path).encode(), earlier)
    except FileExistsError:
        summary = f"`{shown}` is there already, and is not an export as Cupola wrote it, so it is left alone"
        raise CupolaError([Diagnostic("unwritable-file", None, summary, "choose another name")]) from None
    except OSError as error:
        summary = f"`{shown}` cannot be written: {error.strerror or error}"
        raise CupolaError([Diagnostic("unwritable-file", None, summary)]) from None
    return shown


def exported(game: Game, slots: State, files: Files, path: Path | None = None) -> str:
    """For a file at `path`, or in the current folder. It has been loaded, and gave this very state."""
    draft = _Draft(game, slots, files, path or files.resolve("<export>.yaml"))
    for may_go_in_place in (True, False):
        try:
            return _with_mark(draft.settled(may_go_in_place))
        except CupolaError as error:
            found = error.diagnostics[0]
    summary = f"this state cannot be exported, since as a game it would not load: {found.summary}"
    raise CupolaError([replace(found, span=None, summary=summary, fix="", notes=(), related=())])


def left_out(game: Game) -> Iterator[str]:
    """What an export cannot keep, besides the steps."""
    watches, players = _reading_a_let(game)
    lost = [*(f"the watch `{name}`" for name in watches), *(f"the `wants` of {name}" for name in players)]
    if lost:
        yield f"Left out for reading a `let` of the old steps: {series(lost)}."
    if given := game.scenario.given:
        yield f"The old steps' `given`, `{given.span.words}`, is left out."


def _reading_a_let(game: Game) -> tuple[list[str], list[str]]:
    """The names of such watches, and of the players with such a `wants`."""
    watches = [each.name for each in game.scenario.watches if free_locals(each.parts)]
    return watches, [each.name for each in game.scenario.players if each.wants and free_locals(each.wants)]


def _with_mark(text: str) -> str:
    return f"{_MARK}{digest(text)[:16]}\n{text}"


def _is_as_exported(data: bytes) -> bool:
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    return text == _with_mark(text.partition("\n")[2])


class _Draft:
    """A value is written beside its entity where that is enough, and otherwise under `after_set_up`."""

    def __init__(self, game: Game, slots: State, files: Files, path: Path) -> None:
        assert game.recipe
        self.game, self.files, self.path, self.folder = game, files, path, game.recipe.game.parent
        self.wanted = to_names(game.world, slots)
        self.body = self._without_steps(self._moved(plain(game.scenario.body)))
        self.body["rulesets"] = [reference_to(each, path.parent, bundled.rulesets()) for each in game.recipe.rulesets]
        self.kept = dict(files.kept)
        self._name_the_boards_sheet()
        self._name_the_rosters()

    def settled(self, may_go_in_place: bool) -> str:
        """`set_up()` runs again on what is written, and a copy follows its model, so it takes a few rounds."""
        game, program = self.game, self.game.program
        prepared = program.effects.of_routine(program.rulebook.routines[SET_UP]).writes
        in_place: dict[Place, None] = {}
        late = dict.fromkeys((each.entity, each.field) for each in game.scenario.set_up.afterwards)
        wrong = self._differences(game)
        while True:
            for place in wrong:
                is_late = place in in_place or place in late or place[1] in prepared or not self._has_a_block(place[0])
                if may_go_in_place and not is_late:
                    in_place[place] = None
                else:
                    in_place.pop(place, None)
                    late[place] = None
            text = dump(self._with_values(in_place, late), flow=None)
            loader = Loader(Files(Overlay(self.files.store, {self.path: text}), self.kept))
            if not (wrong := self._differences(loader.sure(loader.game(self.path)[1]))):
                return text
            for entity, field in (place for place in wrong if place in late):
                summary = f"`{entity.full_name}.{field.name}` would be read as another value"
                raise CupolaError([Diagnostic("ambiguous-name", None, summary)])

    def _has_a_block(self, entity: Entity) -> bool:
        """A place, or one of several copies, is not written by itself."""
        return entity.full_entry == entity.full_name and not self.game.world.cast.is_place(entity)

    def _name_the_boards_sheet(self) -> None:
        """The sheet stays the one copy of the board, if the new file can reach it. If not, its cells are written in."""
        assert self.game.recipe
        root = self.files.outline(self.game.recipe.game)
        if (name := board_sheet(root) if root else None) and (reached := self._from_here(name)):
            self.body["board"]["rows"] = reached

    def _name_the_rosters(self) -> None:
        """Likewise. If one is out of reach, the rows of all are written in as presets."""
        reached = list(map(self._from_here, self.game.scenario.body.scalars("rosters")))
        if reached and all(reached):
            self.body["rosters"] = reached
        elif reached:
            del self.body["rosters"]
            own = self.game.program.rulebook.layers[-1]
            self.body["presets"] = {name.text: plain(row) for name, row in own.entries("presets")}

    def _from_here(self, name: Scalar) -> str:
        """What the new file calls a spreadsheet. Empty if it is outside that file's folder."""
        file, title = sheet_parts(name)
        sheet, folder = self.files.resolve_link(self.folder, file), self.path.parent
        return sheet.relative_to(folder).as_posix() + (title and f"#{title}") if sheet.is_relative_to(folder) else ""

    def _differences(self, loaded: Game) -> list[Place]:
        found, wanted = to_names(loaded.world, loaded.state), self.wanted
        return [
            (entity, field)
            for entity, field in stored_fields(self.game.world)
            if found.get(entity.full_name, {}).get(field.name, ...) != wanted[entity.full_name][field.name]
        ]

    def _with_values(self, in_place: dict[Place, None], late: dict[Place, None]) -> Body:
        body = deepcopy(self.body)
        for entity, field in in_place:
            _block_of(entity, body)[field.name] = self._written(entity, field)
        for entity, field in late:
            blocks = body.setdefault("after_set_up", {})
            blocks.setdefault(entity.full_name, {})[field.name] = self._written(entity, field)
        return body

    def _written(self, entity: Entity, field: Field) -> Any:
        held = field.type.innermost

        def written(value: Any) -> Any:
            if isinstance(value, dict):
                return {member: written(each) for member, each in value.items()}
            if isinstance(value, list):
                return list(map(written, value))
            if not isinstance(value, str):
                return str(value).lower()
            if held.form == "enum" and value in self.game.program.rulebook.constants:
                return f"{held.name}.{value}"
            return Quoted(value) if held == TEXT else value

        return written(self.wanted[entity.full_name][field.name])

    def _without_steps(self, body: Body) -> Body:
        """And without whatever reads a `let` of theirs."""
        scenario, (watches, players) = self.game.scenario, _reading_a_let(self.game)
        body.pop("after_set_up", None)
        for block in (body, *body.get("under", {}).values()):
            for key in _OF_THE_STEPS:
                block.pop(key, None)
            for watch in watches:
                block.get("watch", {}).pop(watch, None)
            for player in players:
                block.get("players", {}).get(player, {}).pop("wants", None)
            for keys in block.get("players", {}).values():
                keys.update((key, []) for key in keys if keys[key] == {})  # a list that was left blank
        steps = {"x-steps": scenario.script.text} if scenario.script else {}
        return {key: value for key, value in body.items() if value != {}} | steps

    def _moved(self, value: Any) -> Any:
        """Keys of `under` as the new file has to write them. Those that it could not find have no effect now."""
        if not isinstance(value, dict):
            return value
        moved = {key: self._moved(each) for key, each in value.items()}
        if isinstance(blocks := moved.get("under"), dict) and self.path.parent != self.folder:
            known, moved["under"] = {*bundled.rulesets(), *(each.id for each in self.game.program.rulebook.layers)}, {}
            for key, block in blocks.items():
                if key in known:
                    moved["under"][key] = block
                elif path := self.files.find(key, self.folder):
                    moved["under"][reference_to(path, self.path.parent, {})] = block
        return moved


def _block_of(entity: Entity, body: Body) -> Any:
    if entity.vehicle:
        group = CARRIED_UNDER[entity.kind.name]
        return _block_of(entity.vehicle, body).setdefault(group, {}).setdefault(entity.name, {})
    if entity.kind.name == "game":
        return body.setdefault("state", {})
    return next(body[section][entity.name] for section in _SECTIONS if entity.name in body.get(section, ()))
