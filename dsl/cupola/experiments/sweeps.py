"""A sweep's values, where one stands for many: `every weapon`, `green..ace` or `guns.csv`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from pathlib import PurePath

from cupola.asking.front_end import Misuse
from cupola.check.scope import Context
from cupola.diagnostics.wording import listing
from cupola.experiments.comparison import MOST_VALUES, Sweep

MOST_CELLS = 400

_EVERY = re.compile(r"every +(\w+)")
_MEMBERS = re.compile(r"([^\W\d]\w*)(?: *\.\. *| +to +)(\w+)")
_ROSTER = re.compile(r"(.+\.(?:csv|tsv|xlsx))(?:#(.+))?", re.I)


def cells_of(
    sweeps: Sequence[Sweep], overrides: Mapping[str, object], rules: Callable[[], Context]
) -> list[dict[str, str]]:
    """The first sweep is outermost."""
    names = [each.name for each in sweeps]
    if len(sweeps) > 2:
        raise Misuse("two things at most can be swept; hold another at one value with --set")
    for name in names:
        if name in overrides or names.count(name) > 1:
            raise Misuse(f"{name} is {'both swept and set' if name in overrides else 'swept twice'}")
    values = [[one for value in each.values for one in _spelt_out(str(value), rules)] for each in sweeps]
    if not all(values) or (sweeps[1:] and prod(map(len, values)) > MOST_CELLS):
        raise Misuse(f"a sweep needs values, and a grid has at most {MOST_CELLS} cells")
    return [dict(zip(names, cell, strict=True)) for cell in product(*values)]


def _spelt_out(value: str, rules: Callable[[], Context]) -> list[str]:
    found = [value]
    if every := _EVERY.fullmatch(value):
        found = _every(every[1], rules())
    elif roster := _ROSTER.fullmatch(value):
        found = _rows(PurePath(roster[1]).name, roster[2] or "", rules())
    elif ends := _MEMBERS.fullmatch(value):
        for names in (each.names for each in rules().rulebook.enums.values()):
            if ends[1] in names and ends[2] in names:
                first, last = names.index(ends[1]), names.index(ends[2])
                found = names[first : last + 1] or names[last : first + 1][::-1]
    elif value in ("all", "*") and value not in (*rules().presets, *rules().members, *rules().rulebook.constants):
        raise Misuse(f'for `{value}`, name a kind or an enum, as in "tank.main=every weapon", or a roster\'s file')
    if len(found) > MOST_VALUES:
        raise Misuse(f"`{value}` is {len(found):,} values, and a sweep takes at most {MOST_VALUES}")
    return found


def _presets(rules: Context) -> Iterator[str]:
    """A roster's row that has nothing but a name is likely to be a subtitle."""
    for name in rules.rulebook.merged.presets:
        preset = rules.presets[name]
        if preset.settings or preset.carried or preset.like or not preset.name.snippet.cell:
            yield name


def _every(name: str, rules: Context) -> list[str]:
    groups = {enum.name: enum.names for enum in rules.rulebook.enums.values()}
    for preset in _presets(rules):
        groups.setdefault(rules.presets[preset].kind, []).append(preset)
    if name not in groups:
        raise Misuse(f"`every` takes an enum, or a kind that has presets. Here they are: {listing(groups) or 'none'}")
    return groups[name]


def _rows(file: str, sheet: str, rules: Context) -> list[str]:
    sources = ((name, rules.presets[name].name.snippet.source) for name in _presets(rules))
    found = [
        name for name, each in sources if PurePath(each.name).name == file and sheet.lower() in ("", each.sheet.lower())
    ]
    if not found:
        raise Misuse(f"these rules have no roster called {file}{f'#{sheet}' if sheet else ''}")
    return found
