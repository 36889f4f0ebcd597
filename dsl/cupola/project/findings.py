"""Checks all that some files, folders and bundled ids stand for."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from cupola.asking.front_end import Misuse, Names, Observer
from cupola.diagnostics import Diagnostic
from cupola.lint.whole_files import Checked, add_warnings, check_file
from cupola.load.loader import Loader
from cupola.ruleset import bundled
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import is_sheet


class Findings(Struct):
    diagnostics: list[Diagnostic]
    rulesets: int
    games: int
    passed_over: list[str]  # other YAML files, and folders that were not searched

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]


def check(loader: Loader, names: Names, rules: Names, extra: Names, progress: Observer) -> Findings:
    checked, passed_over = check_all(loader, names, rules, extra, progress)
    for each in checked:
        add_warnings(each, loader)
    games = sum(each.is_game for each in checked)
    return Findings(list(loader.diagnostics), len(checked) - games, games, passed_over)


def check_all(
    loader: Loader, names: Names, rules: Names, extra: Names, progress: Observer
) -> tuple[list[Checked], list[str]]:
    """What was checked for errors, and what was passed over."""
    finder = Finder(loader.files)
    paths = list(dict.fromkeys(_main_files(names, finder, loader)))
    if (rules or extra) and paths and not any(finder.sort_of(path) == "game" for path in paths):
        raise Misuse("--rules and --with are for games, and none is given; a ruleset names its bases under `extends:`")
    checked = []
    for done, path in enumerate(paths):
        progress(done, len(paths), "files")
        checked.append(check_file(path, loader, rules, extra))
    reached = {each for path in paths for each in loader.files.reach(path)} if finder.passed_over else set()
    return checked, sorted(map(loader.files.shown, set(finder.passed_over) - reached))


def _main_files(names: Names, finder: Finder, loader: Loader) -> Iterator[Path]:
    ids = bundled.rulesets() | bundled.games()
    for name in names:
        folder = loader.files.resolve(name)
        is_folder = loader.files.names_in(folder) is not None
        if is_folder and (inside := finder.search(folder)):
            yield from inside
        elif is_folder and str(name) not in ids:
            summary = f"there is no ruleset or game in the folder `{name}`"
            fix = "a rule file ends in `.yaml`, and starts with `ruleset:` or `game:`"
            loader.diagnostics.add("nothing-found", None, summary, fix)
        elif is_sheet(folder) and loader.files.exists(folder):
            yield from (users := finder.users_of(folder))
            if not users:
                fix = "name it under `rosters:` or as a table's `rows:`, in a ruleset or game in its folder or above"
                loader.diagnostics.add("nothing-found", None, f"no ruleset or game uses `{name}`", fix)
        elif path := loader.locate(name, ids):
            yield finder.main_file(path) or path
