"""A sweep's values, where one stands for many: `every weapon`, `green..ace` or `guns.csv`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from pathlib import PurePath

from cupola.asking.front_end import Misuse
from cupola.asking.subject import fields_named
from cupola.check.grid import DIRECTION, DIRECTIONS, NOT_ON_HEXES, PLACE, square_named
from cupola.check.scope import Context
from cupola.diagnostics import Span
from cupola.diagnostics.wording import listing, plural, series
from cupola.experiments.comparison import Sweep
from cupola.game.setup import Game
from cupola.ruleset.files import Document
from cupola.syntax.scanner import normal

MOST_CELLS = 2_000

_EVERY = re.compile(r"every +(\w+)")
_MEMBERS = re.compile(r"([^\W\d]\w*)(?: *\.\. *| +to +)(\w+)")
ROSTER = re.compile(r"(.+\.(?:csv|tsv|xlsx))(?:#(.+))?", re.I)


def cells_of(
    sweeps: Sequence[Sweep],
    overrides: Mapping[str, object],
    rules: Callable[[], Context],
    game: Callable[[], Game] | None = None,
) -> list[dict[str, str]]:
    """The first sweep is outermost. `game` is given if it has a board."""
    names = [each.name for each in sweeps]
    if len(sweeps) > 2:
        raise Misuse("two things at most can be swept; hold another at one value with --set")
    for name in names:
        if name in overrides or names.count(name) > 1:
            raise Misuse(f"{name} is {'both swept and set' if name in overrides else 'swept twice'}")
    values = [[one for value in each.values for one in _values(each.name, str(value), rules, game)] for each in sweeps]
    if not all(values):
        raise Misuse("a sweep needs values")
    if (count := prod(map(len, values))) > MOST_CELLS:
        raise Misuse(f"this is {count:,} games to compare, and a sweep or a grid has at most {MOST_CELLS:,}")
    return [dict(zip(names, cell, strict=True)) for cell in product(*values)]


def _values(name: str, value: str, rules: Callable[[], Context], game: Callable[[], Game] | None) -> list[str]:
    """On a board, one entity is tried at each place of an area. Copies are dealt its places, as they are in a file."""
    found = spelt_out(value, rules)
    if game is None or (grid := game().world.cast.grid) is None:
        return found
    types = [entity.kind.fields[field].type.present for entity, field, _ in fields_named(game(), [name])]
    if DIRECTION in types and found != [value] and grid.is_hex and not rules().rulebook.enums[DIRECTION.name].span:
        return [each for each in found if each not in (DIRECTIONS[at] for at in NOT_ON_HEXES)]
    is_of_one = types == [PLACE] and name.partition(".")[0] not in game().world.cast.lists
    one, _, other = (square_named(each.strip()) for each in value.partition(".."))
    if is_of_one and one and other and all(a <= grid.columns and b <= grid.rows for a, b in (one, other)):
        return [each.name for each in grid.rectangle(one, other)]
    return [each.name for each in grid.areas[value]] if is_of_one and value in grid.areas else found


def spelt_out(value: str, rules: Callable[[], Context]) -> list[str]:
    found = [value]
    if every := _EVERY.fullmatch(value):
        found = _every(every[1], rules())
    elif roster := ROSTER.fullmatch(value):
        found = _rows(roster, rules())
    elif ends := _MEMBERS.fullmatch(value):
        for names in (each.names for each in rules().rulebook.enums.values()):
            if ends[1] in names and ends[2] in names:
                first, last = names.index(ends[1]), names.index(ends[2])
                found = names[first : last + 1] or names[last : first + 1][::-1]
    elif value in ("all", "*") and value not in (*rules().presets, *rules().members, *rules().rulebook.constants):
        raise Misuse(f'for `{value}`, name a kind or an enum, as in "tank.main=every weapon", or a roster\'s file')
    return found


def passed_over(sweeps: Sequence[Sweep], rules: Callable[[], Context], who: str = "The sweep") -> list[str]:
    """A note for each roster that is swept, if some of its rows are left out."""
    rosters: list[Document] = []
    for value in (str(value) for each in sweeps for value in each.values):
        if roster := ROSTER.fullmatch(value):
            rosters += rosters_called(roster, rules())
        elif every := _EVERY.fullmatch(value):
            of_kind = (each for each in rules().presets.values() if each.kind == every[1])
            sources = {each.name.snippet.source for each in of_kind}
            rosters += (each for each in _documents(rules()) if each.source in sources)
    return list(dict.fromkeys(note for each in rosters if (note := _note_on(each, rules(), who))))


def _left_out(roster: Document, rules: Context) -> list[tuple[Span, str]]:
    """A row that has nothing but a name is likely to be a subtitle, unless a house rule fills it in."""
    changed = {each[0].name.snippet for each in rules.rulebook.merged.presets.values() if each[1:]}
    return [(span, what) for span, what in roster.passed_over if span.within not in changed]


def _note_on(roster: Document, rules: Context, who: str) -> str:
    rows = _left_out(roster, rules)
    named = [f"`{span.words}` ({what}, in {span.within.cell})" for span, what in rows]
    file = roster.source.name + (f"#{roster.source.sheet}" if roster.source.sheet else "")
    return f"{who} passes over {plural(len(rows), 'row')} of {file}: {series(named)}." if rows else ""


def _swept(names: Iterable[str], rules: Context) -> list[str]:
    left_out = {span.within for each in _documents(rules) if each.passed_over for span, _ in _left_out(each, rules)}
    return [name for name in names if rules.presets[name].name.snippet not in left_out]


def _every(name: str, rules: Context) -> list[str]:
    offered = rules.rulebook.type_names(name)
    groups = {enum.name: enum.names for enum in rules.rulebook.enums.values() if enum.name in offered}
    for preset in _swept(rules.rulebook.merged.presets, rules):
        groups.setdefault(rules.presets[preset].kind, []).append(preset)
    if name not in groups:
        raise Misuse(f"`every` takes an enum, or a kind that has presets. Here they are: {listing(groups) or 'none'}")
    return groups[name]


def _documents(rules: Context) -> Iterator[Document]:
    return (each for layer in rules.rulebook.layers for each in layer.documents)


def rosters_called(typed: re.Match[str], rules: Context) -> list[Document]:
    file, sheet = PurePath(typed[1]).name, typed[2] or ""
    named = (each for each in _documents(rules) if normal(PurePath(each.source.name).name) == normal(file))
    return [each for each in named if "presets" in each.root and sheet.lower() in ("", each.source.sheet.lower())]


def _rows(typed: re.Match[str], rules: Context) -> list[str]:
    rosters, title = rosters_called(typed, rules), PurePath(typed[0]).name
    if not rosters:
        raise Misuse(f"these rules have no roster called {title}")
    names = (name for each in rosters for name in each.root.mapping("presets").entries)
    if found := _swept(names, rules):
        return found
    raise Misuse(f"{title} has no rows with anything but a name")
