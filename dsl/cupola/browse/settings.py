"""All that can be altered with no script: figures, table cells and vehicles, each with where it is written."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from cupola.browse.names import Describer
from cupola.check.blueprints import Blueprint
from cupola.check.model import Constant, Entity, Field, Routine
from cupola.check.types import DICE, Type
from cupola.editor.slots import Slot, node_at
from cupola.game.setup import Game
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, is_sheet, reference_to
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.ruleset.schema import CARRIED_UNDER
from cupola.ruleset.table_edits import RowVersion
from cupola.ruleset.versions import Version
from cupola.ruleset.yaml_text import dump, plain
from cupola.sheet.prose import heading


class Option(Struct):
    words: str
    value: Any  # as a file holds it


class Setting(Struct, kw_only=True):
    label: str
    value: Any
    slot: Slot | None  # None if it is kept in a spreadsheet
    was: str | None = None  # what the designer's entry replaces, if it replaces anything
    is_own: bool = False  # the designer's file has an entry for it
    options: list[Option] = []  # with none, it is typed
    is_number: bool = False
    is_assumed: bool = False
    is_minor: bool = False
    about: str = ""
    caveat: str = ""  # why changing it would not move the odds


class Part(Struct):
    """A vehicle, or one of those that it carries."""

    label: str
    settings: list[Setting]
    entry: str = ""  # its name within the vehicle, or nothing for the vehicle itself


class Cells(Struct):
    rows: list[list[Setting]]  # as the sheet prints them
    results: list[Option]  # what a cell may be changed to. With none, it is typed.
    new_row: Slot | None  # its keys lack the heading


class Settings:
    """What the house rule or the game defines is altered where it stands. The rest goes under the former's `change`."""

    def __init__(self, describer: Describer, files: Files, house: Path) -> None:
        self.describer, self.files, self.house_path = describer, files, house
        self.program, self.rulebook = describer.program, describer.program.rulebook
        self.merged, self.labels = self.rulebook.merged, self.rulebook.words
        self.house = next((each for each in self.rulebook.layers if each.path == house), None)

    def figures(self) -> Iterator[Setting]:
        shown = (each for each in self.rulebook.constants.values() if self._is_shown(each))
        yield from map(self._constant, sorted(shown, key=lambda each: self.labels.label(each).casefold()))

    def defaults(self) -> Iterator[Setting]:
        for kind in self.rulebook.kinds.values():
            yield from map(self._default, self._fields(kind.name))

    def preset(self, name: str) -> list[Part]:
        blueprint, versions = self.describer.context.presets[name], self.merged.presets[name]
        parts = [(blueprint, list[str]())] + [
            (each, [CARRIED_UNDER[each.kind], own]) for own, each in blueprint.carried.items()
        ]
        return [
            Part(
                self.labels.heading(keys[-1] if keys else name),
                [self._of_preset(versions, each, keys, field) for field in self._fields(each.kind)],
                keys[-1] if keys else "",
            )
            for each, keys in parts
        ]

    def piece(self, game: Game, name: str) -> list[Part]:
        """One of the game's own vehicles. Copies are written once, so what is altered of one is altered of all."""
        top = next(each for each in game.world.entities if name in (each.full_name, each.full_entry))
        entries = {each.entry: each for each in reversed(top.carried.values())}
        return [
            Part(
                heading(each.entry),
                [self._of_piece(game, each, field) for field in self._fields(each.kind.name)],
                "" if each is top else each.entry,
            )
            for each in (top, *(each for each in top.carried.values() if entries[each.entry] is each))
        ]

    def cells(self, routine: Routine) -> Cells:
        table, merged, words = routine.table, self.merged.tables[routine.name], self.describer.words
        assert table
        written = dict(zip(table.rows, merged.rows, strict=True))
        results: dict[str, Any] = {}
        for row in sorted(table.rows, key=lambda row: self.rulebook.layers.index(row.set_by)):
            for cell, node in zip(row.cells, _cells_of(written[row], len(table.columns)), strict=True):
                results.setdefault(words.cell(cell, routine), plain(node))
        is_typed = routine.result.present.is_numeric or routine.result == DICE
        options = [] if is_typed else [Option(*each) for each in results.items()]
        rows: list[list[Setting]] = []
        for row in words.rows(routine):
            nodes = _cells_of(written[row], len(table.columns))
            rows.append([])
            for at, (cell, node) in enumerate(zip(row.cells, nodes, strict=True)):
                slot = self._row_slot(routine.name, written[row], at if table.columns else None)
                rows[-1].append(self._cell(results[words.cell(cell, routine)], node, slot, row.set_by, options))
        new_row = self._slot(merged.definition, ["tables", routine.name, "rows"], None)
        if new_row:
            new_row.is_new_row = True
        is_open = not (table.columns or self._is_theirs(merged.definition.layer))
        return Cells(rows, options, new_row if is_open else None)

    # Each sort of setting

    def _constant(self, constant: Constant) -> Setting:
        version = self.merged.constants[constant.name]
        assert version.node
        base = version.previous if self._is_theirs(version.layer) else version
        slot = self._slot(version, ["constants", constant.name], plain(base.node) if base and base.node else None)
        setting = self._setting(self.labels.heading(constant), plain(version.node), constant.value.type, slot)
        setting.about = self.describer.about(self.describer.index.items[constant])
        setting.is_assumed = bool(constant.assumed)
        return setting

    def _default(self, field: Field) -> Setting:
        keys, added = ["kinds", field.kind, field.name], self.merged.kinds[field.kind].parts[field.name][0]
        changed, value = self.merged.defaults.get(f"{field.kind}.{field.name}"), self._default_of(field)
        base = value
        if changed and changed.previous and self._is_theirs(changed.layer):
            base = _default_in(changed.previous)
        slot = self._slot(changed or added, keys, base)
        if slot and not changed and self._is_theirs(added.layer) and isinstance(added.node, Scalar):
            slot.base, slot.lead = None, added.node.text.partition("=")[0].strip() + " = "
        label = f"{self.labels.heading(self.rulebook.kinds[field.kind])}: {self.labels.label(field)}"
        setting = self._setting(label, value, field.type, slot)
        setting.about = self.describer.about(self.describer.index.items[field])
        setting.is_assumed = bool(field.assumed)
        return setting

    def _default_of(self, field: Field) -> Any:
        changed = self.merged.defaults.get(f"{field.kind}.{field.name}")
        return _default_in(changed or self.merged.kinds[field.kind].parts[field.name][0])

    def _of_preset(self, versions: list[Version], blueprint: Blueprint, inner: list[str], field: Field) -> Setting:
        given, default = blueprint.settings.get(field.name), self._default_of(field)
        value = plain(given.value) if given else default
        keys = ["presets", versions[0].name.text, *inner, field.name]
        slot = self._slot(versions[-1], keys, value, field.set_by)
        if slot and self._is_held(slot):
            slot.base = plain(given.beneath.value) if given and given.beneath else default
        if slot and slot.keys[0] == "presets":
            slot.kept = len(keys) - 1
        setting = self._setting(self.labels.heading(field), value, field.type, slot)
        setting.about = self.labels.help(field)
        setting.is_assumed = bool(field.assumed) and not setting.is_own
        setting.is_minor = not given and self._is_minor(field)
        return setting

    def _of_piece(self, game: Game, entity: Entity, field: Field) -> Setting:
        """A house rule's field goes beneath `under`, so that the game still plays without that house rule."""
        body, top = game.scenario.body, entity.vehicle or entity
        section = next(each for each in ("vehicles", "occupants", "entities") if top.entry in body.mapping(each))
        keys = [section, top.entry, *([CARRIED_UNDER[entity.kind.name], entity.entry] if entity.vehicle else [])]
        places = [(["after_set_up", name], 0) for name in (entity.full_name, entity.name, entity.full_entry)]
        for layer in reversed(self.rulebook.rulesets):
            places += [([*keys, "under", layer.id], len(keys)), ([*keys[:2], "under", layer.id, *keys[2:]], 2)]
        fresh = [*keys, "under", field.set_by.id] if field.set_by and field.set_by.is_house_rule else keys
        held = (each for each in (*places, (keys, len(keys))) if node_at(body, [*each[0], field.name]))
        where, kept = next(held, (fresh, len(keys)))
        slot = Slot(game.scenario.span.place.source.name, [*where, field.name], kept=kept)
        value = game.world.show(game.world.read(game.state, entity, field), field.type)
        setting = self._setting(self.labels.heading(field), value, field.type, slot)
        setting.about = self.labels.help(field)
        setting.is_minor = not setting.is_own and self._is_minor(field)
        return setting

    def _row_slot(self, table: str, row: RowVersion, column: int | None) -> Slot | None:
        title, base = row.version.name.text, plain(row.cells)
        if self._is_theirs(row.version.layer):
            beneath = (each for each in self.merged.tables[table].rows if row.version.layer.extends(each.version.layer))
            same = (each for each in beneath if each.heading.natural is row.heading.natural)
            first = next((each for each in same if each.heading.keys & row.keys), None)
            base = plain(first.cells) if first and not row.keys - first.heading.keys else None
        elif row.keys != row.heading.keys:
            title = f"natural {row.keys}" if row.heading.natural else str(row.keys)
        slot = self._slot(row.version, ["tables", table, "rows", title], base)
        if slot:
            slot.column = column
        return slot

    def _cell(self, result: Any, node: Node, slot: Slot | None, author: Layer, options: list[Option]) -> Setting:
        value = plain(node)
        setting = Setting(label="", value=result if options else _text(value), slot=slot, is_number=not options)
        setting.is_own = self._is_theirs(author)
        if slot and setting.is_own and slot.keys[0] == "change":
            base = slot.base if slot.column is None or slot.base is None else slot.base[slot.column]
            was = next((each.words for each in options if each.value == base), _text(base or "as in the base rules"))
            setting.was, setting.is_own = (None, False) if base == value else (was, True)
        return setting

    # What they share

    def _setting(self, label: str, value: Any, type: Type, slot: Slot | None) -> Setting:
        enum, options = self.rulebook.enums.get(type.present.name), []
        if type.present.form == "bool":
            options = [Option("yes", "true"), Option("no", "false")]
        elif enum and type.present.form == "enum":
            options = [Option(self.labels.label(each), each.name) for each in enum.members.values()]
        if options and type.form == "?":
            options.append(Option("none", "none"))
        is_own = bool(slot and self._is_held(slot))
        was = _text(slot.base) if slot and is_own and slot.base is not None else None
        return Setting(
            label=label,
            value=_text(value),
            slot=slot,
            was=next((each.words for each in options if each.value == was), was),
            is_own=is_own,
            options=options,
            is_number=type.present.is_numeric,
        )

    def _slot(self, version: Version, keys: list[str], base: Any, also: Layer | None = None) -> Slot | None:
        """`version` is the last word on it so far, and `also` another ruleset that the entry would lean on."""
        file = version.name.span.place.source.name
        if self._is_theirs(version.layer) and is_sheet(Path(file)):
            return None
        if self._is_theirs(version.layer):
            return Slot(file, ["change", *keys] if version.previous else keys, base)
        missing = (each for each in (also, version.layer) if each and not self._is_beneath_the_house_rule(each))
        needs = next((reference_to(each.path, self.house_path.parent, bundled.rulesets()) for each in missing), "")
        documents = self.house.documents if self.house else []
        begun = (each.source.name for each in documents if node_at(each.root, ["change", *keys[:2]]))
        return Slot(next(begun, self.files.shown(self.house_path)), ["change", *keys], base, needs=needs)

    def _is_theirs(self, layer: Layer) -> bool:
        return layer is self.house or layer.is_game

    def _is_beneath_the_house_rule(self, layer: Layer) -> bool:
        return self.house is None or self._is_theirs(layer) or self.house.extends(layer)

    def _is_held(self, slot: Slot) -> bool:
        path = self.files.resolve(slot.file)
        return self.files.exists(path) and node_at(self.files.outline(path), slot.keys) is not None

    def _fields(self, kind: str) -> list[Field]:
        fields = self.rulebook.kinds[kind].fields.values()
        return [each for each in fields if each.span and _is_settable(each) and self._is_shown(each)]

    def _is_shown(self, figure: Constant | Field) -> bool:
        return not self.labels.is_bookkeeping(figure) or bool(figure.set_by and self._is_theirs(figure.set_by))

    def _is_minor(self, field: Field) -> bool:
        is_figure = field.type.per_member.is_numeric or field.type == DICE
        return not (is_figure or (field.set_by and field.set_by.is_house_rule))


def _is_settable(field: Field) -> bool:
    return not field.is_derived and field.type.innermost.form not in ("kind", "player")


def _cells_of(row: RowVersion, columns: int) -> list[Node]:
    return row.cells.items if columns and isinstance(row.cells, Sequence) else [row.cells]


def _default_in(version: Version) -> Any:
    """Where a field is added its type comes first."""
    assert version.node
    if version.previous or isinstance(version.node, Mapping | Sequence):
        return plain(version.node)
    type, _, default = (each.strip() for each in version.node.text.partition("="))
    return default or ("none" if type.endswith("?") else "[]" if type.startswith(("list ", "set ")) else "")


def _text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else dump(value, flow=True).strip()
