"""A roster: a preset for each row."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from msgspec import Struct

from cupola.diagnostics import limits
from cupola.diagnostics.wording import an, listing, series
from cupola.ruleset.loose_names import Names, ambiguity, as_name
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.schema import CARRIED, CARRIED_UNDER
from cupola.ruleset.spreadsheets.cells import Sheet, holds_a_figure, is_dash
from cupola.ruleset.spreadsheets.grid import Cell, cell_at
from cupola.ruleset.spreadsheets.roster_layout import Block, RosterLayout, path_of
from cupola.ruleset.spreadsheets.vocabulary import Vocabulary
from cupola.syntax.tree import TypeName

_OWN_NOTES = "start it with `x-` if the column holds notes of your own"


class Shape(Struct, frozen=True):
    """An entity's kind, and the name and kind of each that it carries. Its headings mean the same in every row."""

    kind: str
    carried: tuple[tuple[str, str], ...] = ()


class Target(Struct, frozen=True):
    """The keys that a heading would be written under in YAML, and the type of what it holds."""

    keys: tuple[str, ...]
    type: TypeName | None = None


class Entry(Struct, eq=False):
    """A row, on its way to being a preset."""

    roster: Roster
    name: Scalar
    cells: list[Cell]
    body: Mapping
    is_sound: bool = True  # its `like` and `kind` are understood, so that its other cells can be


def read_rosters(layouts: list[RosterLayout], vocabulary: Vocabulary) -> list[Mapping]:
    """The presets of each. A row may be `like` any other, so what every row is comes before any row's fields."""
    sheets = [[Roster(layout.sheet, block) for block in layout.blocks] for layout in layouts]
    entries = [entry for rosters in sheets for roster in rosters for entry in roster.entries]
    for entry in entries:
        vocabulary.presets.setdefault(entry.name.text, [entry.body])
    shapes = Shapes(vocabulary)
    for entry in entries:
        entry.roster.take_model(entry, shapes)
    for entry in entries:
        entry.roster.take_carried(entry, shapes)
    shapes = Shapes(vocabulary)  # now with all that the rows carry
    return [_presets(layout.sheet, rosters, shapes) for layout, rosters in zip(layouts, sheets, strict=True)]


def _presets(sheet: Sheet, rosters: list[Roster], shapes: Shapes) -> Mapping:
    placed = [(roster, *each) for roster in rosters for each in roster.placed(shapes)]
    sheet.learn_decimal_marks((cell, target.type) for *_, cell, target in placed)
    for roster, entry, nearby, cell, target in placed:
        if not (is_dash(cell.text) and holds_a_figure(target.type)):
            roster.fill(entry.body, target, cell, sheet.figure(cell, target.type, nearby))
    entries = sorted((each for roster in rosters for each in roster.entries), key=lambda each: each.name.snippet.start)
    return Mapping(sheet.span(sheet.rows[0][0]), {entry.name.text: (entry.name, entry.body) for entry in entries})


class Shapes:
    """Follows `like` far enough to tell what a preset is. The checker reports one that is a copy of itself."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.presets = vocabulary.presets
        self.names = Names(self.presets)
        vocabulary.label(self.names)
        self.known: dict[str, Shape] = {}

    def of(self, name: str, depth: int = 0) -> Shape:
        if name not in self.known and name in self.presets and depth <= limits.NESTING:
            bodies = self.presets[name]
            model = self.of(_last(bodies, "like"), depth + 1)
            own = {
                key: kind for body in bodies for group, kind in CARRIED.items() for key in body.mapping(group).entries
            }
            self.known[name] = Shape(_last(bodies, "kind") or model.kind, tuple((dict(model.carried) | own).items()))
        return self.known.get(name, Shape("vehicle"))


def _is_inner_form(choice: str, name: str) -> bool:
    """As `main.caliber` is of `Caliber`, `main.like` of `Main`, and `armor.front` of `Front armor`."""
    outer, dot, inner = choice.partition(".")
    return bool(dot) and (name in (inner, f"{inner}_{outer}", f"{outer}_{inner}") or choice == f"{name}.like")


def _last(bodies: list[Mapping], key: str) -> str:
    return next((text for body in reversed(bodies) if (text := body.text(key))), "")


class Roster:
    """The rows that stand under one row of headings."""

    def __init__(self, sheet: Sheet, block: Block) -> None:
        self.sheet = sheet
        self.vocabulary = sheet.vocabulary
        self.block = block
        self.headings = block.headings
        self.paths = dict(self._paths())
        ends = {column: as_name(path[-1]) for column, path in self.paths.items() if len(path) <= 2}
        self.models = {column: key for column, key in ends.items() if key in ("like", "kind")}
        self.entries = [
            Entry(self, name, [each for each in row if each.column in self.paths], Mapping(name.span, {}))
            for name, row in block.rows
        ]
        self._keys: dict[tuple[int, str], Scalar] = {}

    def _paths(self) -> Iterator[tuple[int, list[str]]]:
        seen: dict[tuple[str, ...], Cell] = {}
        for column, heading in self.headings.items():
            if self.sheet.is_sound(heading):
                path = path_of(heading.text)
                if (first := seen.setdefault(tuple(map(as_name, path)), heading)) is heading:
                    yield column, path
                else:
                    self._twice(heading, first)

    def _twice(self, heading: Cell, first: Cell) -> None:
        span, related = self.sheet.span(heading), [(self.sheet.span(first), "it is first given here")]
        self.sheet.diagnostics.add("duplicate-key", span, f"`{span.words}` is given twice", "keep one", (), related)

    # What a row is

    def take_model(self, entry: Entry, shapes: Shapes) -> None:
        for cell in entry.cells:
            if (key := self.models.get(cell.column)) and len(self.paths[cell.column]) == 1 and not is_dash(cell.text):
                if model := self._model(cell, key, shapes):
                    self._set(entry.body, (key,), cell, model)
                entry.is_sound &= model is not None
        if not entry.body.entries:
            kind = self.block.names
            entry.body.entries["kind"] = self.sheet.scalar(kind, "kind"), self.sheet.scalar(kind, "vehicle")

    def _model(self, cell: Cell, key: str, shapes: Shapes) -> Scalar | None:
        names = shapes.names if key == "like" else self.vocabulary.kinds
        if name := names.find(cell.text):
            return self.sheet.scalar(cell, name)
        if self.sheet.is_sound(cell):
            span, name, unknown = self.sheet.span(cell), as_name(cell.text), self.sheet.diagnostics.unknown
            if key == "like":
                unknown("unknown-name", span, f"there is no preset called `{name}`", name, names)
            else:
                fix = f"write one of: {listing(sorted(names))}"
                unknown("unknown-type", span, f"there is no kind of entity called `{name}`", name, names, fix)
        return None

    def take_carried(self, entry: Entry, shapes: Shapes) -> None:
        """`main.like` and `main.kind` say what `main` is, and so may add it."""
        for cell in entry.cells:
            if len(path := self.paths[cell.column]) == 2 and cell.column in self.models and not is_dash(cell.text):
                key = self.models[cell.column]
                model = self._model(cell, key, shapes)
                kind = (shapes.of(model.text).kind if key == "like" else model.text) if model else ""
                if model and kind in CARRIED_UNDER:
                    carried = dict(shapes.of(entry.body.text("like")).carried)
                    name = Names(carried).find(path[0]) or as_name(path[0])
                    self._set(entry.body, (CARRIED_UNDER[carried.get(name, kind)], name, key), cell, model)
                elif model:
                    summary = f"a vehicle carries weapons and occupants, and `{model.text}` is neither"
                    self.sheet.error("wrong-type", cell, summary, "name one of those")
                entry.is_sound &= kind in CARRIED_UNDER

    # Its fields

    def placed(self, shapes: Shapes) -> Iterator[tuple[Entry, Names, Cell, Target]]:
        """Each cell that has somewhere to go, with the names of what its row carries."""
        of_row = {entry: shapes.of(entry.name.text) for entry in self.entries if entry.is_sound}
        met = dict.fromkeys(of_row.values())
        if len(of_row) < max(len(self.entries), 1):  # a heading may be meant for a row that is not understood
            met |= dict.fromkeys([*map(Shape, sorted(self.vocabulary.kinds)), *map(shapes.of, shapes.presets)])
        targets: dict[int, dict[Shape, Target | None]] = {}
        for column, path in () if self._report_missing_kind() else self.paths.items():
            if column not in self.models:
                targets[column] = {shape: self._target(path, shape) for shape in met}
                if not any(targets[column].values()):
                    of_rows = list(dict.fromkeys(of_row.values())) or [Shape("vehicle")]
                    self._report_unknown(self.headings[column], of_rows, shapes.names)
                    del targets[column]
        nearby = {shape: Names(name for name, _ in shape.carried) for shape in met}
        for entry, shape in of_row.items():
            cells = (cell for cell in entry.cells if cell.column in targets)
            for cell in sorted(cells, key=lambda cell: -len(self.paths[cell.column])):
                if target := targets[cell.column][shape]:
                    yield entry, nearby[shape], cell, target
                elif not is_dash(cell.text):
                    self._report_misplaced(entry, shape, cell)

    def _target(self, path: list[str], shape: Shape) -> Target | None:
        first, *rest = path
        field = self.vocabulary.fields[shape.kind].find(first)
        if field and (target := self._within(Target((field,), self.vocabulary.types.get((shape.kind, field))), rest)):
            return target
        carried = dict(shape.carried)
        if rest and (name := Names(carried).find(first)) and (inner := self._target(rest, Shape(carried[name]))):
            return Target((CARRIED_UNDER[carried[name]], name, *inner.keys), inner.type)
        if whole := self.vocabulary.fields[shape.kind].find(" ".join(path)):  # as in `Max. speed`
            return Target((whole,), self.vocabulary.types.get((shape.kind, whole)))
        return None

    def _within(self, target: Target, path: list[str]) -> Target | None:
        """The member of a map that the rest of a heading names, as in `armor.front`."""
        if not path:
            return target
        members, item = self.vocabulary.members_of(target.type)
        member = members.find(path[0])
        return self._within(Target((*target.keys, member), item), path[1:]) if member else None

    def fill(self, body: Mapping, target: Target, cell: Cell, value: Node) -> None:
        """A figure for a whole map goes to the members that the row has not given one of their own."""
        given = reduce(Mapping.mapping, target.keys, body).entries
        if not given:
            return self._set(body, target.keys, cell, value)
        for member in sorted(self.vocabulary.members_of(target.type)[0] - given.keys()):
            self._set(body, (*target.keys, member), cell, value)

    def _set(self, body: Mapping, keys: tuple[str, ...], cell: Cell, value: Node) -> None:
        heading = self.headings[cell.column]
        for depth, key in enumerate(keys, 1):
            if (cell.column, key) not in self._keys:
                self._keys[cell.column, key] = self.sheet.scalar(heading, key)
            node = value if depth == len(keys) else Mapping(value.span, {})
            first, there = body.entries.setdefault(key, (self._keys[cell.column, key], node))
            if isinstance(there, Mapping) and isinstance(node, Mapping):
                body = there
            elif there is not node:
                return self._twice(
                    heading, next(each for each in self.headings.values() if each.start == first.snippet.start)
                )

    def _choices(self, shape: Shape) -> Iterator[str]:
        yield from ("like", "kind")
        for field in sorted(self.vocabulary.fields[shape.kind]):
            members, _ = self.vocabulary.members_of(self.vocabulary.types.get((shape.kind, field)))
            yield from (field, *(f"{field}.{member}" for member in sorted(members)))
        for name, kind in shape.carried:
            yield from (f"{name}.{each}" for each in self._choices(Shape(kind)))

    def _report_missing_kind(self) -> bool:
        """Whether nothing says what the rows are, and the headings suit another kind better than a vehicle."""
        if self.models:
            return False
        suited = {
            kind: [column for column, path in self.paths.items() if self._target(path, Shape(kind))]
            for kind in ("vehicle", *sorted(self.vocabulary.kinds))
        }
        kind = max(suited, key=lambda each: len(suited[each]))
        if kind != "vehicle":
            heading = self.headings[next(column for column in suited[kind] if column not in suited["vehicle"])]
            summary = f"`{as_name(heading.text)}` is a field of {an(kind)}, but a row with no kind is a vehicle"
            self.sheet.error("unknown-field", heading, summary, f"add a column `Kind`, with `{kind}` in each row")
        return kind != "vehicle"

    def _report_unknown(self, heading: Cell, shapes: list[Shape], presets: Names) -> None:
        for shape in shapes:
            if (meanings := self.vocabulary.fields[shape.kind].meanings(heading.text))[1:]:
                self.sheet.error("ambiguous-name", heading, *ambiguity(heading.text, meanings))
                return
        path = [as_name(words) for words in self.paths[heading.column]]
        kinds = series(dict.fromkeys(an(shape.kind) for shape in shapes), "or")
        choices = dict.fromkeys(choice for shape in shapes for choice in self._choices(shape))
        carried = dict(each for shape in shapes for each in shape.carried)
        summary, fix = f"there is no field `{'.'.join(path)}` in {kinds}", _OWN_NOTES
        fields = sorted({field for shape in shapes for field in self.vocabulary.fields[shape.kind]})
        notes = [f"The headings may be: {listing(['like', 'kind', *fields])}.", "A new field goes under `kinds:`."]
        if len(path) == 2 and path[0] in carried:
            summary = f"`{path[0]}` is {an(carried[path[0]])}, which has no field `{path[1]}`"
            notes[0] = f"It has: {listing(sorted(self.vocabulary.fields[carried[path[0]]]))}."
        elif len(path) == 2 and path[0] not in choices:
            summary, notes = f"no row here carries anything called `{path[0]}`", []
            fix = f"make the row `like` a preset that does, or add a column `{path[0]}.like` or `{path[0]}.kind`"
        elif inside := [each for each in choices if _is_inner_form(each, path[0])]:
            choices, fix = {}, f"write {series((f'`{each}`' for each in inside[:4]), 'or')}"
        elif any(presets.find(cell_at(row, heading.column).text) for _, row in self.block.rows):
            choices, fix = {}, f"for a weapon or occupant that each row carries, write `{heading.text}.like`"
        span = self.sheet.span(heading)
        self.sheet.diagnostics.unknown("unknown-field", span, summary, ".".join(path), choices, fix, notes)

    def _report_misplaced(self, entry: Entry, shape: Shape, cell: Cell) -> None:
        heading = ".".join(map(as_name, self.paths[cell.column]))
        summary = f"`{entry.name.text}` is {an(shape.kind)} with no `{heading}`"
        self.sheet.error("unknown-field", cell, summary, "leave this cell empty, or check the row's `like` and `kind`")
