"""Writes a figure, a row or a vehicle's field that was changed in place, and leaves no trace when it is put back."""

from functools import partial
from math import isinf
from pathlib import Path
from typing import Any

from cupola.asking.front_end import Misuse
from cupola.editor.slots import Slot, fill, heading_of, set_listed
from cupola.lint.row_reach import reachable
from cupola.lint.whole_files import check_file
from cupola.load.loader import Loader
from cupola.project.house_rule import Altered, HouseRule
from cupola.ruleset import bundled
from cupola.syntax.rows import Keys


def filled(house: HouseRule, slot: Slot, value: Any) -> Altered:
    """With None, the change is taken back. Raises CupolaError or Misuse rather than leave a file that does not work."""
    is_needed = slot.base is None and slot.restored is None and slot.keys[0] != "change"
    if (value is None and is_needed) or not str(value).strip():
        raise Misuse("this needs a value")
    if slot.is_new_row:
        _require_reachable(house, table=slot.keys[2], title=slot.keys[-1])
    path = house.files.resolve(slot.file)
    changed = house.rewritten(path, partial(fill, slot, value))
    if path == house.game_path:
        return _without_a_needless_copy(house, changed)
    if house.house and _size(changed, path) < _size(house, path):
        changed = _without_needless_bases(house, changed)
    return changed.tried()


def _size(house: HouseRule, path: Path) -> int:
    data = house.files.data(path)
    return len(data.split()) if isinstance(data, bytes) else 0


def _require_reachable(house: HouseRule, table: str, title: str) -> None:
    rules, heading = house.loaded[0], heading_of(title)
    own = rules.rulebook.routines[table].table
    reached = reachable(own, rules.program, heading.natural) if own and heading else None
    if heading and reached and reached.intervals:
        runs = heading.keys.intervals
        if missed := Keys.of((end, end) for run in runs for end in run if not isinf(end)) - reached:
            raise Misuse(f"this table is never read at {missed}; its rolls are {reached}")


def _without_needless_bases(before: HouseRule, after: HouseRule) -> HouseRule:
    """To change a figure of the scenario's add-on, the house rule had to extend that. It goes with the last such."""
    for name, path in list(after.files.links(after.path, ("extends",)))[1:]:
        if path in after.listed or path in bundled.base_rulesets().values():
            unlist = partial(set_listed, "extends", name.text.strip(), False)
            lighter = after.rewritten(after.path, unlist)
            if _stands_alone(lighter) and not _stands_alone(before.rewritten(before.path, unlist)):
                after = lighter
    return after


def _stands_alone(house: HouseRule) -> bool:
    check_file(house.path, loader := Loader(house.files))
    return not loader.diagnostics.error_count


def _without_a_needless_copy(before: HouseRule, after: HouseRule) -> Altered:
    """A copy that is once more the bundled game gives way to it, unless a save was played from the copy."""
    altered, original, files = after.tried(), before.original, after.files
    if not original or not after.game.startswith(f"my-{original.stem}"):
        return altered
    saves = (name for name in files.names_in(files.store.folder) or () if name.lower().endswith(".json"))
    texts = (files.data(files.resolve(name)) for name in saves)
    is_played = any(isinstance(each, bytes) and after.game.encode() in each for each in texts)
    if altered.files[after.game] != files.data(original) or is_played:
        return altered
    return Altered({after.game: None}, after.house, original.stem)
