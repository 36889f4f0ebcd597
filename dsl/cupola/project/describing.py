"""What there is: the bundled files, the names in some rulesets, and a sheet of their rules."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names
from cupola.browse.index import Index
from cupola.browse.names import Describer, Entry, has_words
from cupola.browse.topics import Topic, topic
from cupola.check.built_ins import BUILT_INS
from cupola.check.grid import COORDINATES, DIRECTION, DIRECTIONS, PLACE
from cupola.diagnostics import wording
from cupola.diagnostics.wording import nearest, series
from cupola.game.setup import Game
from cupola.ir.program import Program
from cupola.load.bases import base_game
from cupola.load.loader import OVERRIDE, Loader, Rules
from cupola.ruleset import bundled
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import SUFFIXES, Files, Name
from cupola.ruleset.nodes import Scalar
from cupola.runtime.world import State
from cupola.sheet.picture import picture_of
from cupola.sheet.quick import make_quick_sheet
from cupola.sheet.reference import Sheet, make_sheet
from cupola.syntax.scanner import normal


class Listing(Struct):
    """Either what is bundled, or the names in some rules."""

    search: str
    bundled: dict[str, list[dict[str, str]]] = {}
    names: list[Entry] | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.names or any(self.bundled.values()))


def _in_force(loader: Loader, names: Names, rules: Names, extra: Names) -> tuple[Rules, Game | None]:
    """A game stands for the rules that it plays under, and an included file for its ruleset."""
    finder, ids = Finder(loader.files), bundled.rulesets() | bundled.games()
    located = loader.sure([path for name in names if (path := loader.locate(name, ids))])
    games = [path for path in located if finder.sort_of(path) == "game"]
    rulesets = [finder.main_file(path) or path for path in located if path not in games]
    if len(games) > 1:
        raise Misuse("this is for one game at a time; give that one, or the rulesets")
    if games:
        loaded, game = loader.game(games[0], rules, [*extra, *rulesets])
        return loader.sure(loaded), game
    return loader.sure(loader.rules(loader.sure(loader.rulesets([*rulesets, *rules, *extra])))), None


def _describer(loader: Loader, names: Names, rules: Names, extra: Names) -> Describer:
    loaded, game = _in_force(loader, names, rules, extra)
    return Describer(loaded, Index(loaded.rulebook, game.scenario if game else None))


def _is_rule_file(name: Name, files: Files) -> bool:
    """Or is plainly meant for one."""
    found = files.find(str(name), files.store.folder, bundled.rulesets() | bundled.games())
    return bool(found) or "/" in str(name) or str(name).lower().endswith(SUFFIXES)


def listing(loader: Loader, names: Names, rules: Names, extra: Names, search: str) -> Listing:
    """A last name that is no rule file is the word to search for."""
    if not search and names and not _is_rule_file(names[-1], loader.files):
        found = listing(loader, names[:-1], rules, extra, str(names[-1]))
        if not found.is_empty or (found.names is not None and not nearest(found.search, bundled.rulesets(), 0.8)):
            return found
    if names or rules or extra:
        return Listing(search, names=_describer(loader, names, rules, extra).entries(search))
    return Listing(search, catalogue(loader.files, search))


def show(loader: Loader, name: str, names: Names, rules: Names, extra: Names) -> list[Topic]:
    if names and _is_rule_file(name, loader.files) and not _is_rule_file(names[-1], loader.files):
        name, names = str(names[-1]), [name, *names[:-1]]  # in the order that `list` takes them
    name = normal(name.partition("(")[0].strip())
    describer = _describer(loader, names or ([] if rules or extra else [_home_of(name, loader)]), rules, extra)
    found = describer.index.named(name) or describer.index.named(describer.index.loose_names.meant(name))
    if not found:
        _report_unknown(name, describer, loader)
    return loader.sure([topic(item, describer) for item in found])


def _has(typed: str, index: Index) -> bool:
    return bool(index.named(typed) or index.loose_names.meanings(typed))


def _home_of(name: str, loader: Loader) -> Path:
    """The one bundled game that has the name. An add-on counts only if its base does not."""
    games = {id: loader.sure(loader.rules([path])).rulebook for id, path in bundled.base_rulesets().items()}
    homes = [id for id, rulebook in games.items() if rulebook.actions and _has(name, Index(rulebook))]
    homes = [id for id in homes if not any(base.id in homes for base in games[id].layers[:-1])]
    if len(homes) != 1:
        fix = f"such as {series(homes, 'or')}" if homes else "after the name"
        raise Misuse(f"say which ruleset or game to look in, {fix}: cupola show NAME RULESET")
    return bundled.base_rulesets()[homes[0]]


def _report_unknown(name: str, describer: Describer, loader: Loader) -> None:
    items, merged = describer.index.items.values(), describer.index.rulebook.merged
    summary, fix = (
        f"these rules have nothing called `{name}`",
        "`cupola list` with the same rulesets shows all the names",
    )
    known = [*(each.name for each in items), *(each.name.rpartition(".")[2] for each in items)]
    if gone := merged.removed.get(name) or merged.retired.get(name):
        known, fix = [], f"`{gone.layer.id}` takes it away"
    elif name in BUILT_INS:
        known, fix = [], f"it is built in, and called as `{BUILT_INS[name]}`"
    elif (own := describer.index.rulebook.own_set_up) and (name in own.cast.named or name in own.cast.lists):
        known, fix = [], "that is part of the game's set-up; `state` in `cupola play` shows how it stands"
    elif name in (PLACE.name, DIRECTION.name, *DIRECTIONS, *COORDINATES):
        known, fix = [], "it is built in, for games that have a `board:`"
    related = dict.fromkeys(each.name for each in describer.entries(name))
    notes = [f"These speak of it: {wording.listing(related)}."] if related else []
    span = Scalar.typed(OVERRIDE, name).span
    loader.diagnostics.unknown("unknown-name", span, summary, name, known, fix, notes)


def catalogue(files: Files, search: str = "") -> dict[str, list[dict[str, str]]]:
    def entry(name: str, path: Path) -> dict[str, str]:
        root = files.outline(path)
        return {"id": name, "title": root.text("title") or root.text("game") if root else "", "path": str(path)}

    groups = {"rulesets": bundled.base_rulesets(), "house_rules": bundled.house_rules(), "games": bundled.games()}
    entries = {group: [entry(*each) for each in paths.items()] for group, paths in groups.items()}
    return {
        group: [each for each in found if has_words(search, each["id"], each["title"])]
        for group, found in entries.items()
    }


def sheet(loader: Loader, names: Names, rules: Names, extra: Names, is_brief: bool, is_quick: bool) -> Sheet:
    if is_brief and is_quick:
        raise Misuse("give --quick or --differences; the quick sheet opens with the differences")
    loaded, game = _in_force(loader, names, rules, extra)
    if (rules or extra) and not game:
        raise Misuse("--rules and --with are for a game; list all the rulesets instead")
    return sheet_of(loaded.program, game, is_brief, is_quick)


def sheet_of(program: Program, game: Game | None, is_brief: bool, is_quick: bool, state: State | None = None) -> Sheet:
    """With the game as it is set up, or as it stands in `state`."""
    board = picture_of(game, state) if game and not is_brief else None
    if is_quick:
        return replace(make_quick_sheet(program, base_game(program), game, state), board=board)
    made = replace(make_sheet(program, base_game(program), game.name if game else ""), board=board)
    if is_brief and not (made.house_rules or made.differences):
        raise Misuse("--differences needs a house rule")
    return replace(made, actions=[], tables=[], rules=[], tactics=[], figures=[], assumptions=[]) if is_brief else made
