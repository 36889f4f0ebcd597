"""What the scenario builder asks."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from cupola.building.edits import Edit
from cupola.building.plan import Plan
from cupola.diagnostics import CupolaError
from cupola.project.building import Builder
from cupola.project.house_rule import Altered
from cupola.report.looks import grounds_and_key
from cupola.sheet.picture import Feature
from cupola.workbench.bench import Bench
from cupola.workbench.maps import map_of
from cupola.workbench.problems import Json, problem_json


def plan(bench: Bench) -> Json | None:
    if not (found := _builder(bench).plan):
        return None
    shown = {name: value for name, value in asdict(found).items() if name != "picture"}
    return shown | {"map": map_of(found.picture), "paints": _with_looks(found)}


def catalogue(bench: Bench) -> Json:
    builder = _builder(bench)
    return {"bases": list(builder.bases()), "battles": list(builder.battles())}


def fit(bench: Bench, sheet: str) -> list[Json]:
    """How a spreadsheet reads as a roster: in this battle, for which `base` is empty, and in each new one."""
    builder = _builder(bench)

    def tried(base: str, change: Callable[[], tuple[Altered, Builder]]) -> Json:
        try:
            found = change()[1].plan
        except CupolaError as error:
            return {"base": base, "vehicles": [], "problems": list(map(problem_json, error.diagnostics))}
        names = [each.name for each in found.presets if each.roster == sheet.rpartition("/")[2]] if found else []
        return {"base": base, "vehicles": names, "problems": []}

    here = [tried("", partial(builder.with_roster, sheet))] if builder.has_a_board else []
    return here + [tried(each.id, partial(builder.begun, each.id, [sheet])) for each in builder.bases()]


def begin(bench: Bench, base: str, rosters: list[str]) -> Altered:
    return _kept(bench, *_builder(bench).begun(base, rosters))


def edit(bench: Bench, edit: Json) -> Altered:
    return _kept(bench, *_builder(bench).edited(msgspec.convert(edit, Edit)))


def add_roster(bench: Bench, file: str) -> Altered:
    return _kept(bench, *_builder(bench).with_roster(file))


def _builder(bench: Bench) -> Builder:
    """The one that tried the last change has all that is needed to show it, and to make the next."""
    key, (known, last) = (bench.house, bench.game, bench.rule_files()), bench.kept.get("builder", (None, None))
    builder: Builder = last if key == known else bench.project.builder(bench.house, bench.game)
    bench.kept["builder"] = key, builder
    return builder


def _kept(bench: Bench, altered: Altered, after: Builder) -> Altered:
    written = {bench.store.resolve(name).as_posix(): data for name, data in altered.files.items()}
    bench.kept["builder"] = (altered.house, altered.game, bench.rule_files() | written), after
    return altered


def _with_looks(plan: Plan) -> list[Json]:
    """Each paint that is a sort of ground has the look that it would have on this board."""
    grounds = [each for each in plan.paints if each.group and each.brush.value.isidentifier()]
    features = [[Feature(each.name, is_default=each.is_default)] for each in grounds]
    drawn = grounds_and_key(replace(plan.picture, terrains=[*plan.picture.terrains, *features]))[0]
    looks = {paint.brush: each.look for paint, each in zip(grounds, drawn[len(plan.picture.terrains) :], strict=True)}
    return [asdict(each) | {"look": looks.get(each.brush)} for each in plan.paints]
