"""The scenario builder: a battle is begun or changed, and tried, before anything is written."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.building import edits, pricing
from cupola.building.kit import kit_of, parts_of
from cupola.building.plan import Plan, in_words, plan_of, preset_of
from cupola.building.sketch import Sketch
from cupola.diagnostics import CupolaError, Diagnostics
from cupola.editor.rewriting import Rewriter
from cupola.load.loader import Loader
from cupola.project.house_rule import Altered, HouseRule
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, reference_to
from cupola.ruleset.layers import gather
from cupola.ruleset.store import Overlay, Store
from cupola.ruleset.yaml_text import dump

_FIRST_TITLE = "My battle"
_ORDER = "game", "rulesets", "rosters", "board", "state", "vehicles", "players"


class Base(Struct):
    """A ruleset that a battle can be begun under."""

    id: str
    title: str
    text: str
    fits_the_house_rule: bool


class Battle(Struct):
    id: str
    title: str
    rules: str
    fits_the_house_rule: bool


class Builder:
    """For `game`, under the house rule `house`. Either may be empty. A bundled game is copied at its first change."""

    def __init__(self, files: Files, house: str, game: str, store: Store | None = None) -> None:
        self.files, self.rules = files, HouseRule(files, house, game)
        self.store = store or files.store  # without what is only being tried

    @cached_property
    def sketch(self) -> Sketch:
        if not self.rules.game_path:
            raise Misuse("there is no scenario yet")
        return Sketch(self.files, self.rules.game_path, self.rules.extra)

    @property
    def has_a_board(self) -> bool:
        """A file that cannot be read may have one."""
        path = self.rules.game_path
        return bool(path) and (not (root := path and self.files.outline(path)) or "board" in root)

    @cached_property
    def plan(self) -> Plan | None:
        return plan_of(self.sketch) if self.has_a_board else None

    def bases(self) -> Iterator[Base]:
        """Those whose own `builder` says what a battle starts as. The house rule may be one."""
        house = {self.rules.house: self.rules.path} if self.rules.house else {}
        beneath = self.files.reach(self.rules.path, ("extends",)) if house else []
        for id, path in (bundled.base_rulesets() | house).items():
            layers = gather([path], self.files, Diagnostics()) or []
            own = parts_of(layers[-1:])
            if any("board" in each.mapping("start") for each in own):
                bases = {each.path for each in layers}
                fits = bool(beneath) and bases >= {*beneath} & {*bundled.base_rulesets().values()}
                yield Base(id, layers[-1].title, own[-1].text("text"), fits)

    def battles(self) -> Iterator[Battle]:
        """The bundled games that have a board."""
        fitting = self.rules.games()
        for id, path in bundled.games().items():
            if (root := self.files.outline(path)) and "board" in root:
                bases = (self.files.outline(each) for _, each in self.files.links(path, ("rulesets",)))
                rules = ", ".join(each.text("title") for each in bases if each)
                yield Battle(id, root.text("game"), rules, id in fitting)

    def begun(self, base: str, rosters: Sequence[str] = ()) -> tuple[Altered, "Builder"]:
        """A new battle on an empty board. The house rule stays, if it is for these rules."""
        if not (found := next((each for each in self.bases() if each.id == base), None)):
            raise Misuse(f"no battle can be begun under `{base}`")
        loader = Loader(self.files)
        paths = loader.sure(loader.rulesets([base]))
        kit = loader.sure(kit_of(loader.sure(loader.rules(paths)).rulebook, loader.diagnostics))
        name = self._free_name(_FIRST_TITLE)
        body = kit.start | {"game": Path(name).stem.replace("-", " ").capitalize(), "vehicles": {}}
        body |= {"rulesets": [reference_to(paths[0], self.files.store.folder, bundled.rulesets())]}
        body |= {"rosters": list(rosters)} if rosters else {}
        house = self.rules.house if found.fits_the_house_rule else ""
        return self._tried(name, _laid_out(body).encode(), house)

    def edited(self, edit: edits.Edit) -> tuple[Altered, "Builder"]:
        """With the builder for the result. Raises CupolaError or Misuse rather than leave a file that does not work."""
        name, file = self._own_file()
        before = file.data
        edits.write(edit, self.sketch, file)
        if file.data == before:
            return Altered({}, self.rules.house, self.rules.game), self
        try:
            altered, after = self._tried(name, file.data, self.rules.house)
        except CupolaError as error:
            if isinstance(edit, edits.AddArea):
                raise
            raise Misuse(f"that would break the scenario's file, since then {error.diagnostics[0].summary}") from None
        refusal = after.sketch.refusal
        if refusal and not self.sketch.refusal and isinstance(edit, edits.HAVE_TO_BE_LEGAL):
            raise Misuse(f"the rules do not allow that: {in_words(refusal)}")
        if after.plan == self.plan:
            raise Misuse("something else in the scenario's file decides that, so change it there")
        return altered, after

    def with_roster(self, sheet: str) -> tuple[Altered, "Builder"]:
        name, file = self._own_file()
        folder, root = self.files.resolve(name).parent, self.sketch.root
        listed = reference_to(self.files.resolve(sheet), folder, {}).removeprefix("./")
        file.put(["rosters", len(root.scalars("rosters"))], listed)
        return self._tried(name, file.data, self.rules.house)

    def for_pricing(self, presets: Sequence[str]) -> "Builder":
        """The same battle, with forces that `points` can set up."""
        if pricing.is_ready(self.sketch):
            return self
        for each in (each for each in presets if each not in self.sketch.game.context.presets):
            raise Misuse(f"there is no preset called `{each}`")
        name, file = self._own_file()
        pricing.level_the_forces(self.sketch, file, presets)
        return self._tried(name, file.data, self.rules.house)[1]

    def totals(self, points: Mapping[str, int]) -> dict[str, int]:
        """What each side has spent. Empty unless every vehicle has a price."""
        totals, players = Counter[str](), self.sketch.world.cast.players
        for unit in self.sketch.units.values():
            if preset_of(unit) not in points or unit.side not in players:
                return {}
            totals[self.sketch.words.heading(players[unit.side])] += points[preset_of(unit)] * len(unit.copies)
        return dict(totals)

    def _own_file(self) -> tuple[str, Rewriter]:
        path = self.rules.game_path
        data = self.files.data(path) if path and self.sketch else None
        assert path and isinstance(data, bytes)
        is_bundled = path in bundled.games().values()
        return self._free_name(f"my {path.stem}") if is_bundled else self.files.shown(path), Rewriter(data)

    def _tried(self, name: str, data: bytes, house: str) -> tuple[Altered, "Builder"]:
        after = Builder(Files(Overlay(self.store, {name: data}), dict(self.files.kept)), house, name, self.store)
        assert after.sketch
        return Altered({name: data}, house, name), after

    def _free_name(self, title: str) -> str:
        stem = title.lower().replace(" ", "-")
        names = (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml" for number in count(1))
        return next(name for name in names if not self.files.exists(self.files.resolve(name)))


def _laid_out(body: dict[str, object]) -> str:
    """A paragraph for each part. What is to be filled in is left blank, so that each entry gets a line."""
    keys = dict.fromkeys([*(each for each in _ORDER if each in body), *body])
    lists = {key for key in keys if isinstance(body[key], list)}
    parts = (dump({key: body[key]}, flow=None) if key in lists else f"\n{dump({key: body[key]})}" for key in keys)
    return re.sub(r"(?m): \{\}$", ":", "".join(parts).lstrip())
