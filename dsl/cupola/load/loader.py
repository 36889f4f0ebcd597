"""From file names to checked rules and games that are ready to play."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.asked import AS_WRITTEN, Asked
from cupola.check.copies import COPIES
from cupola.check.games import Scenario, check_game
from cupola.check.model import Rulebook
from cupola.check.rules import check_rules
from cupola.check.scope import Context
from cupola.diagnostics import Diagnostics
from cupola.diagnostics.wording import listing
from cupola.game.setup import Game, Recipe, set_up, work_out_constants
from cupola.ir.program import Program
from cupola.load.pinning import pinned
from cupola.load.table_keys import prove_rows
from cupola.load.texts import fill_texts
from cupola.ruleset import bundled, nodes
from cupola.ruleset.files import Document, Files, Kept, Name, board_sheet
from cupola.ruleset.layers import OWN_RULES, Layer, gather, layer_of
from cupola.ruleset.merge import MergedRules, merge
from cupola.ruleset.store import MemoryStore
from cupola.ruleset.under import UnderKeys
from cupola.ruleset.versions import Version
from cupola.runtime.failure import Failure

T = TypeVar("T")

OVERRIDE = "<given>"


class Rules(Struct, eq=False):
    """Rulesets laid over one another and checked. They can be played only if `is_sound`."""

    context: Context
    program: Program
    is_sound: bool

    @property
    def rulebook(self) -> Rulebook:
        return self.context.rulebook

    def layer_at(self, path: Path) -> Layer:
        return next(layer for layer in self.rulebook.layers if layer.path == path)


class Loader:
    """Reports into `diagnostics`, and gives None where there is too little to go on with."""

    def __init__(self, files: Files, under: UnderKeys | None = None) -> None:
        self.files = files
        self.under = under or UnderKeys(files)
        self.diagnostics = Diagnostics()
        self._merged: dict[Hashable, tuple[MergedRules | None, bool]] = {}
        self._rules: dict[Hashable, Rules | None] = {}

    def sure(self, loaded: T | None) -> T:
        """Raises CupolaError if anything so far had errors."""
        self.diagnostics.raise_errors()
        assert loaded is not None
        return loaded

    def forget_errors(self) -> None:
        """So that one game that cannot be set up does not fail those that follow."""
        self.diagnostics.found.clear()
        self.diagnostics.error_count = 0

    def locate(self, name: Name, ids: Mapping[str, Path]) -> Path | None:
        """As given on a command line: a file or folder that is there wins over a bundled id."""
        files, path = self.files, self.files.resolve(name)
        is_here = files.exists(path / "ruleset.yaml") or (path.suffix and files.exists(path))
        return files.locate(str(name), files.store.folder, {} if is_here else ids, None, self.diagnostics)

    def rulesets(self, names: Iterable[Name], game: Document | None = None) -> list[Path] | None:
        """The files of the rulesets that a game lists, and then of those named."""
        listed = [(name, game.path.parent) for name in game.root.scalars("rulesets")] if game else []
        paths = [self.files.locate_ruleset(name.path, folder, name.span, self.diagnostics) for name, folder in listed]
        paths += [self.locate(name, bundled.rulesets()) for name in names]
        return None if None in paths else list(dict.fromkeys(path for path in paths if path))

    def merged(self, paths: Sequence[Path], game: Path | None = None) -> MergedRules | None:
        """Rulesets laid over one another, and not yet checked. The own rules of `game` lie on top."""
        key = self._sources(paths, game)
        if key not in self._merged:
            found = Diagnostics()
            layers = gather(paths, self.files, found)
            if layers is not None and (own := self._with_own_rules(game)):
                top = layer_of([own], layers, self.files, found)
                layers = [*layers, top] if top else None
            merged = None if layers is None else merge(layers, self.under, found)
            self._merged[key] = merged, not found.error_count
            self._report(found, paths, game)
        return self._merged[key][0]

    def _with_own_rules(self, game: Path | None) -> Document | None:
        """Or with a board in a spreadsheet, which is read and kept as a ruleset's sheets are."""
        document = self.files.read(game, "game", Diagnostics()) if game else None
        is_a_layer = document and (board_sheet(document.root) or any(key in document.root for key in OWN_RULES))
        return document if is_a_layer else None

    def _sources(self, paths: Sequence[Path], game: Path | None) -> Hashable:
        """Games that have no rules of their own share what is checked."""
        return frozenset(paths), game if self._with_own_rules(game) else None

    def rules(self, paths: Sequence[Path], game: Path | None = None, overrides: Mapping[str, str] = {}) -> Rules | None:
        """Of `overrides`, those that name a constant are used."""
        merged = self.merged(paths, game)
        if merged is None or merged.are_rules_disputed:
            return None  # which scripts are in force is undecided, so more errors would only mislead
        constants = {name: value for name, value in overrides.items() if name in merged.constants}
        sources = self._sources(paths, game)
        has_own_rules = any(layer.is_game for layer in merged.layers)
        forces = {name: value for name, value in overrides.items() if has_own_rules and _changes_forces(name)}
        key = sources, frozenset((constants | forces).items())
        if key not in self._rules:
            found = Diagnostics()
            context = check_rules(
                _with_constants(merged, constants),
                found,
                {name: nodes.Scalar.typed(OVERRIDE, value) for name, value in forces.items() if name not in constants},
            )
            program = Program(context.rulebook)
            work_out_constants(program, found)
            prove_rows(program, found)
            fill_texts(program, found)
            self._report(found, paths, game)
            context.diagnostics = self.diagnostics
            self._rules[key] = Rules(context, program, self._merged[sources][1] and not found.error_count)
        return self._rules[key]

    def _report(self, found: Diagnostics, paths: Sequence[Path], game: Path | None) -> None:
        self.diagnostics.extend(pinned(each, [game, *paths] if game else paths, self.files) for each in found.found)

    def game(
        self,
        path: Path,
        rules: Sequence[Name] = (),
        extra: Sequence[Name] = (),
        overrides: Mapping[str, object] = {},
        asked: Asked = AS_WRITTEN,
    ) -> tuple[Rules | None, Game | None]:
        """`rules` replaces the game's list and `extra` adds to it. `overrides` sets constants and fields by name."""
        given = {name: str(value) for name, value in overrides.items()}
        document = self.files.read(path, "game", self.diagnostics)
        paths = self.rulesets([*rules, *extra], None if rules else document) if document else None
        loaded = None if paths is None else self.rules(paths, path, given)
        if document is None or paths is None or loaded is None:
            return None, None
        loaded.context.rulesets_with = lambda kind, field: self._rulesets_with(kind, field, path)
        constants = loaded.rulebook.merged.constants
        unused = {name: nodes.Scalar.typed(OVERRIDE, value) for name, value in given.items() if name not in constants}
        name = document.root.scalar("game")
        assert name
        body = document.root
        if board_sheet(body):
            filled = loaded.layer_at(document.path).documents[0].root
            body = nodes.Mapping(body.span, body.entries | {"board": filled.entries["board"]})
        game = self.scenario(loaded, name, body, unused, document.lost, asked)
        if game:
            texts = texts_of(document, loaded.rulebook.layers)
            folder, links = self.files.store.folder, tuple(self.files.resolved.items())
            game.recipe = Recipe(path, tuple(paths), tuple(given.items()), texts, folder, links, asked)
        for override in unused:
            self._report_unused(override, loaded, game, document)
        return loaded, game

    def _report_unused(self, name: str, rules: Rules, game: Game | None, document: Document) -> None:
        what, known = "constant, field or entity", [*rules.rulebook.constants, *(game.world.cast.names if game else ())]
        fix = "give a constant, a field such as `tank.hull`, or an entity such as `tank` or `tank.main`"
        if name.endswith(".plays"):
            what, known = "player", [player.text for player, _ in document.root.mappings("players")]
            name, fix = name.removesuffix(".plays"), f"the game's players are: {listing(known) or 'none'}"
        span = nodes.Scalar.typed(OVERRIDE, name).span
        self.diagnostics.unknown("unknown-name", span, f"there is no {what} `{name}`", name, known, fix)

    def scenario(
        self,
        rules: Rules,
        name: nodes.Scalar,
        body: nodes.Mapping,
        overrides: dict[str, nodes.Scalar] | None = None,
        lost: Iterable[str] = (),
        asked: Asked = AS_WRITTEN,
    ) -> Game | None:
        """Check a game's or an example's body, and set it up. `lost` is as in a Document."""
        errors, context = self.diagnostics.error_count, rules.context
        unreadable, context.unreadable = context.unreadable, context.unreadable.union(lost)
        scenario = check_game(name, body, context, overrides, asked)
        is_whole, context.unreadable = not context.unreadable, unreadable
        if not (rules.is_sound and is_whole) or errors < self.diagnostics.error_count:
            return None
        try:
            return self.set_up(scenario, rules)
        except Failure as failure:
            self.diagnostics.extend(failure.diagnostics)
            return None

    def set_up(self, scenario: Scenario, rules: Rules) -> Game:
        return set_up(scenario, rules.program, rules.context)

    def examples(self, rules: Rules, layer: Layer) -> list[Game]:
        """A ruleset's own examples; those with errors are left out."""
        games = []
        seen: dict[str, nodes.Scalar] = {}
        for name, body in layer.mappings("examples"):
            if (first := seen.setdefault(name.text, name)) is not name:
                related = [(first.span, "the other is here")]
                self.diagnostics.add(
                    "already-defined", name.span, f"two examples are called `{name.text}`", "rename one", (), related
                )
            games.append(self.scenario(rules, name, body))
        return [game for game in games if game]

    def _rulesets_with(self, kind: str, field: str, game: Path) -> list[str]:
        """Among the game's own rulesets and the bundled ones, those that add this field."""
        paths = [*(path for _, path in self.files.links(game, ("rulesets",))), *bundled.rulesets().values()]
        owners = (
            layer.id
            for path in paths
            for layer in gather([path], self.files, Diagnostics()) or ()
            if any(name.text == kind and field in fields for name, fields in layer.mappings("kinds"))
        )
        return list(dict.fromkeys(owners))


def _changes_forces(override: str) -> bool:
    return "." not in override or override.endswith(f".{COPIES}")


def texts_of(game: Document, layers: Iterable[Layer]) -> tuple[tuple[Path, str | bytes], ...]:
    documents = [game, *(each for layer in layers for each in layer.documents)]
    return tuple((each.path, each.data or each.source.text) for each in documents)


def _with_constants(merged: MergedRules, values: dict[str, str]) -> MergedRules:
    """Lays one more ruleset over all the others, which changes those constants."""
    title = nodes.Scalar.typed(OVERRIDE, OVERRIDE)
    root = nodes.Mapping(title.span, {"ruleset": (title, title)})
    top = Layer([Document(Path(OVERRIDE), title.snippet.source, root, set())], merged.layers)
    constants = dict(merged.constants)
    for name, value in values.items():
        base = constants[name]
        constants[name] = Version(top, base.name, nodes.Scalar.typed(OVERRIDE, value), base, base.place)
    return replace(merged, constants=constants)


def reloader(files: Files) -> Loader:
    """For files that have been loaded before, and had no errors."""
    return Loader(files, UnderKeys(files, is_strict=False))


def loader_for(recipe: Recipe, kept: dict[Path, Kept]) -> Loader:
    """`kept` is as for Files."""
    return reloader(Files(MemoryStore(dict(recipe.texts), recipe.folder, dict(recipe.links)), kept))


def rebuild(recipe: Recipe, kept: dict[Path, Kept], loader: Loader | None = None) -> Game:
    """As it is set up. Games from one `loader`, made for the same texts, share their checked and lowered rules."""
    loader = loader or loader_for(recipe, kept)
    return loader.sure(loader.game(recipe.game, recipe.rulesets, (), dict(recipe.overrides), recipe.asked)[1])
