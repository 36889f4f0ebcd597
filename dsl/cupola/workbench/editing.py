"""What the editor asks. Lines and columns count from 1, and a column is a character."""

from pathlib import Path
from time import monotonic

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.editor.completion import Completions
from cupola.report.test_outcome import replay
from cupola.report.text import safe
from cupola.ruleset import bundled
from cupola.ruleset.composer import decode
from cupola.ruleset.discovery import Finder
from cupola.ruleset.files import SUFFIXES, is_sheet
from cupola.workbench.bench import Bench
from cupola.workbench.problems import BUNDLED, Json, file_name, place_json, problem_json


class _TooSlow(Exception):
    pass


def survey(bench: Bench) -> Json:
    """What each file is, and the games that there are to choose from."""
    house = bench.house_rule()
    files, finder = house.files, Finder(house.files)
    paths = {name: files.resolve(name) for name in bench.names()}
    sorts = {name: finder.sort_of(path) for name, path in paths.items()}
    used = {each for name, path in paths.items() if sorts[name] for each in files.reach(path)}

    def game(id: str, path: Path) -> Json:
        root = files.outline(path)
        title = root.text("game") if root else ""
        return {"id": id, "title": safe(title) or id, "file": file_name(files.shown(path)), "is_own": id in paths}

    chosen = (paths[name] for name in (bench.house, bench.game) if name in paths)
    in_force = {each for path in chosen for each in files.reach(path)}
    offered = {bench.game, *house.games()}
    fitting = {id: path for id, path in bundled.games().items() if id in offered}
    own = {name: path for name, path in paths.items() if sorts[name] == "game"}
    return {
        "games": [game(*each) for each in (own | fitting).items()],
        "rulesets": [name for name in paths if sorts[name] == "ruleset"],
        "unused_rulesets": [name for name, path in paths.items() if sorts[name] == "ruleset" and path not in in_force],
        "unused_sheets": [name for name, path in paths.items() if is_sheet(path) and path not in used],
    }


def choose(bench: Bench, names: list[str]) -> Json:
    """The house rule and the game to go by, once these files have been added."""
    house, game = bench.house_rule().with_files(names)
    return {"house": house, "game": game}


def problems(bench: Bench) -> list[Json]:
    found: dict[str, Diagnostic] = {}
    finder = Finder(bench.house_rule().files)
    for name in _yaml_files(bench):
        by_file = bench.project.problems(name)
        found |= {str(each): each for own in by_file.values() for each in own}
        if not finder.main_file(bench.store.resolve(name)):
            found |= {str(each): each for each in bench.project.check(name).diagnostics}
    return list(map(problem_json, found.values()))


def examples(bench: Bench, file: str, seconds: float | None = None) -> list[Json] | None:
    """Those of the ruleset or game that one of the designer's files belongs to. None if they take over `seconds`."""
    started, house = monotonic(), bench.house_rule()
    main = None if file.startswith(BUNDLED) else Finder(house.files).main_file(_path(bench, file))
    if main is None:
        return []

    def progress(done: int, total: int | None, unit: str) -> None:
        if seconds is not None and monotonic() - started > seconds:
            raise _TooSlow
        bench.progress(done, total, unit)

    bench.project.progress = progress
    try:
        outcome = bench.project.test(main, extra=house.extra_for(main), allow_empty=True)
    except _TooSlow:
        return None
    return [
        {
            "name": safe(each.name),
            "place": place_json(each.span),
            "problems": list(map(problem_json, each.diagnostics)),
            "replay": safe(replay(each)),
        }
        for each in outcome.results
    ]


def complete(bench: Bench, file: str, line: int, column: int) -> Completions:
    return bench.project.complete(_path(bench, file), line, column)


def hover(bench: Bench, file: str, line: int, column: int) -> Json | None:
    found = bench.project.hover(_path(bench, file), line, column, _yaml_files(bench))
    return {"place": place_json(found.span), "sections": found.sections} if found else None


def definition(bench: Bench, file: str, line: int, column: int) -> Json | None:
    return place_json(bench.project.definition(_path(bench, file), line, column))


def source(bench: Bench, file: str) -> str:
    """The text of a bundled file, or of one that is not UTF-8."""
    data = bench.house_rule().files.data(_path(bench, file))
    if isinstance(data, OSError):
        raise CupolaError([Diagnostic("unreadable-file", None, f"there is no file called `{file}`")])
    return decode(file, data).text


def _yaml_files(bench: Bench) -> list[str]:
    return [name for name in bench.names() if name.lower().endswith(SUFFIXES)]


def _path(bench: Bench, file: str) -> Path:
    return bench.store.resolve(bundled.FOLDER / file.removeprefix(BUNDLED) if file.startswith(BUNDLED) else file)
