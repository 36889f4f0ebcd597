"""A designer's house rule, tried on a game: the rules with and without it, and changes written into it for them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from pathlib import Path

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.browse.index import Index
from cupola.browse.names import Describer
from cupola.browse.settings import Settings
from cupola.diagnostics import CupolaError, Diagnostics
from cupola.editor.rewriting import Rewriter
from cupola.editor.slots import set_listed
from cupola.game.setup import Game
from cupola.load.loader import Loader, Rules
from cupola.project.drafting import game_for
from cupola.ruleset import bundled
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import Files, reference_to
from cupola.ruleset.nodes import Mapping
from cupola.ruleset.store import Overlay
from cupola.ruleset.yaml_text import dump
from cupola.sheet.rule_words import one_line

_FIRST_NAME = "my-rules"


class Switch(Struct):
    """A bundled house rule that fits these rules."""

    id: str
    title: str
    text: str
    is_on: bool
    is_fixed: bool  # something else brings it


class Altered(Struct):
    """What to write, and the names to go by from then on."""

    files: dict[str, bytes | None]  # None for one that goes
    house: str
    game: str


class HouseRule:
    """With no `house`, one is begun at the first change. A bundled `game` is copied at its first change."""

    def __init__(self, files: Files, house: str, game: str) -> None:
        self.files, self.house, self.game = files, house, game
        self.loader = Loader(files)
        self.path = files.resolve(house or self._free_name(_FIRST_NAME))
        self.written: dict[str, bytes | None] = {}  # by the changes that led to it

    @cached_property
    def original(self) -> Path | None:
        """The bundled game that the game is a copy of."""

        def title(path: Path) -> str:
            root = self.files.outline(path)
            return root.text("game") if root else ""

        own, games = self.game_path, bundled.games().values()
        return next((each for each in games if title(each) == title(own)), None) if own and own not in games else None

    @cached_property
    def game_path(self) -> Path | None:
        return self.loader.sure(self.loader.locate(self.game, bundled.games())) if self.game else None

    @cached_property
    def listed(self) -> list[Path]:
        """The game's own rulesets."""
        loader, path = self.loader, self.game_path
        document = loader.sure(self.files.read(path, "game", loader.diagnostics)) if path else None
        return loader.sure(loader.rulesets((), document))

    @property
    def extra(self) -> list[str]:
        return [self.house] if self.house and self.path not in self.listed else []

    @property
    def columns(self) -> list[list[str]]:
        """The game's rulesets without the house rule, and then with it. Only the latter if they cannot be parted."""
        base = [each for each in self.listed if each != self.path]
        if self.path in self.listed:
            base += (each for each in self._bases() if each not in base)
        theirs = [*self._names(self.listed), *self.extra]
        return [self._names(base), theirs] if self.house and base else [theirs]

    @cached_property
    def loaded(self) -> tuple[Rules, Game | None]:
        loader = self.loader
        if self.game_path:
            rules, game = loader.game(self.game_path, (), self.extra)
            return loader.sure(rules), game
        if not self.house:
            raise Misuse("there is no ruleset or game here yet")
        return loader.sure(loader.rules(loader.sure(loader.rulesets([self.house])))), None

    @cached_property
    def settings(self) -> Settings:
        rules, game = self.loaded
        return Settings(Describer(rules, Index(rules.rulebook, game.scenario if game else None)), self.files, self.path)

    def games(self) -> list[str]:
        """The bundled games that it has a bearing on. With no house rule, all of them."""
        return [id for id, path in bundled.games().items() if not self.house or self._bears_on(path)]

    def with_files(self, names: list[str]) -> tuple[str, str]:
        """A new ruleset becomes the house rule, and a new game the game. The other stays only if the two fit."""
        sorts = {name: Finder(self.files).sort_of(self.files.resolve(name)) for name in names}
        rulesets = [name for name in names if sorts[name] == "ruleset"]
        beneath = {each for name in rulesets for each in self._beneath(self.files.resolve(name))[1:]}
        house = next((name for name in rulesets if self.files.resolve(name) not in beneath), self.house)
        games = [name for name in names if sorts[name] == "game"]
        chosen, known = HouseRule(self.files, house, ""), bundled.games()
        paths = {name: known.get(name) or self.files.resolve(name) for name in (*games, self.game) if name}
        if house == self.house and not games:
            return house, self.game
        asked = [paths[name] for name in games] + ([chosen.path] if house else [])
        if not all(map(self._has_its_bases, asked)):  # whether they fit cannot be told until that is mended
            return house, games[0] if games else self.game
        if fitting := next((name for name in games or paths if house and chosen._bears_on(paths[name])), None):
            return house, fitting
        if games:
            return "", games[0]
        return house, game_for(set(self._beneath(chosen.path)), self.files) or ""

    def _has_its_bases(self, path: Path) -> bool:
        keys = ("extends", "rulesets")

        def is_whole(each: Path) -> bool:
            root, links = self.files.outline(each), list(self.files.links(each, keys))
            return root is not None and len(links) == sum(len(root.scalars(key)) for key in keys)

        return all(map(is_whole, self.files.reach(path, keys)))

    def extra_for(self, game: Path) -> list[str]:
        """What any of the project's games is checked with, so that it may use what the house rule adds."""
        if not self.house or Finder(self.files).sort_of(game) != "game":
            return []
        is_chosen = game == self.files.find(self.game, self.files.store.folder, bundled.games())
        return [self.house] if is_chosen or self._bears_on(game) else []

    def _bears_on(self, game: Path) -> bool:
        bases, listed = set(self._bases()), [path for _, path in self.files.links(game, ("rulesets",))]
        tops = {self.path, *bases.difference(*(self._beneath(each)[1:] for each in bases))}
        return any(path in bases or not tops.isdisjoint(self._beneath(path)) for path in listed)

    def switches(self) -> Iterator[Switch]:
        layers = {layer.path: layer for layer in self.loaded[0].rulebook.layers}
        own = layers[self.path].bases if self.path in layers else []
        brought = {*(each.path for base in own for each in base.ancestors)}
        brought.update(each for path in self.listed if path != self.path for each in self._beneath(path))
        ids, offered = {layer.id for layer in layers.values()}, bundled.house_rules()
        for id, path in offered.items():
            root = self.files.outline(path)
            is_copied = id in ids and path not in layers
            if (
                root
                and not is_copied
                and all(each in layers or each in offered.values() for each in self._beneath(path))
            ):
                yield Switch(id, root.text("title"), _gist(root), path in layers, path in brought)

    # Changes. Each is tried first, and raises CupolaError rather than leave a file that does not work.

    def with_roster(self, sheet: str) -> Altered:
        """It goes to the game, if there is one, so that the base rules have its vehicles too."""
        path = self.game_path or self.path
        folder = self.files.store.folder if path in bundled.games().values() else path.parent
        name = reference_to(self.files.resolve(sheet), folder, {}).removeprefix("./")
        return self._altered(path, lambda file, root: set_listed("rosters", name, True, file, root))

    def with_own_game(self) -> Altered:
        assert self.game_path
        return self._altered(self.game_path, lambda file, root: None)

    def _altered(self, path: Path, change: Callable[[Rewriter, Mapping], None]) -> Altered:
        return self.rewritten(path, change).tried()

    def rewritten(self, path: Path, change: Callable[[Rewriter, Mapping], None]) -> "HouseRule":
        """As it would be after a change to one file, whether or not that works."""
        house, game, name, data = self.house, self.game, self.files.shown(path), self.files.data(path)
        if path == self.path and not house:
            extends = [reference_to(each, path.parent, bundled.rulesets()) for each in self.listed]
            house, data = name, dump({"ruleset": path.stem, "extends": extends}, flow=None).encode()
        elif path == self.game_path and path in bundled.games().values():
            game = name = self._free_name(f"my-{path.stem}")
        assert isinstance(data, bytes)
        found = Diagnostics()
        root = self._with(name, data).outline(self.files.resolve(name), found)
        found.raise_errors()
        assert root
        change(file := Rewriter(data), root)
        changed = HouseRule(self._with(name, file.data), house, game)
        changed.written = self.written | {name: file.data}
        return changed

    def tried(self) -> Altered:
        self.loader.sure(self.loaded)
        return Altered(self.written, self.house, self.game)

    @property
    def works(self) -> bool:
        try:
            return bool(self.tried())
        except CupolaError:
            return False

    def _with(self, name: str, data: bytes) -> Files:
        return Files(Overlay(self.files.store, {name: data}), dict(self.files.kept))

    def _free_name(self, stem: str) -> str:
        names = (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml" for number in count(1))
        return next(name for name in names if not self.files.exists(self.files.resolve(name)))

    def _beneath(self, path: Path) -> list[Path]:
        return self.files.reach(path, ("extends",))

    def _bases(self) -> list[Path]:
        """All that it extends, less the bundled house rules that it switches on."""
        return [each for each in self._beneath(self.path)[1:] if each not in bundled.house_rules().values()]

    def _names(self, paths: list[Path]) -> list[str]:
        return [bundled.id_of(path) or self.files.shown(path) for path in paths]


def _gist(root: Mapping) -> str:
    """A bundled house rule's own words, with its own constants filled in."""
    rules = (*root.mappings("rules"), *root.mappings("tables"))
    words = root.text("text") or next((rule.text("text") for _, rule in rules if rule.text("text")), "")
    return one_line(re.sub(r"\{(\w+)\}", lambda name: root.mapping("constants").text(name[1]) or name[0], words))
