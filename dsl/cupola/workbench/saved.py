"""What each of the project's saves holds, to tell one from another."""

from cupola.diagnostics import CupolaError
from cupola.diagnostics.wording import plural, series
from cupola.load.texts import spaced
from cupola.play import saves
from cupola.play.match import OWN_STEPS
from cupola.play.opening import Terms
from cupola.play.save_file import MemorySaver, is_save_name
from cupola.report.text import safe
from cupola.ruleset.store import Overlay
from cupola.workbench.bench import Bench
from cupola.workbench.board import Board
from cupola.workbench.problems import Json


def listed(bench: Bench) -> dict[str, Json]:
    """Opening a save takes a while, so each is only looked at again once it has changed."""
    known, found = bench.kept.get("saves", {}), {}
    for name in filter(is_save_name, bench.names()):
        key = name, bench.store.files[bench.store.resolve(name)]
        found[key] = known.get(key) or _about(bench, *key)
    bench.kept["saves"] = found
    return {name: about for (name, _), about in found.items()}


def _about(bench: Bench, name: str, data: bytes) -> Json:
    try:
        save = saves.decode(name, data).save
    except CupolaError:
        return {"title": safe(name), "side": "", "standing": "Cannot be read"}
    side = f"The computer plays {series(list(map(spaced, save.computer)))}" if save.computer else "You play every side"
    standing = "Under way" if save.pending else f"After {plural(len(save.history), 'step')}"
    if not save.pending and save.history and save.history[-1].typed == OWN_STEPS:
        try:
            ending = Board(bench.project.play(name, MemorySaver(Overlay(bench.store)), Terms())).ending()
            standing = f"Over. {ending.verdict}" if ending else standing
        except CupolaError:
            standing = "Over"
    return {"title": safe(save.name), "side": safe(side), "standing": safe(standing)}
