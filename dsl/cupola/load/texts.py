"""A `text`, `ruling` or `label` may name a constant in braces, and then shows the value in force."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Cell, Constant, Rule, Rulebook
from cupola.check.types import TEXT, Type
from cupola.check.words import Note
from cupola.check.words import spaced as spaced
from cupola.diagnostics import Diagnostics, Span, limits
from cupola.diagnostics.wording import nearest
from cupola.ir.program import Program
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.syntax.scanner import normal

_BRACES = re.compile(r"(?<!\{)\{([^{}]+)\}")
_MOST_NAMES_COMPARED = 100  # looking for a near name is slow


class Wording(Struct):
    """A designer's words, as typed."""

    owner: Rule | Cell | Layer | Note
    key: str
    typed: Scalar
    writer: Layer


def shown(value: Any, type: Type, program: Program) -> str:
    """A value that needs no game, as a player reads it."""
    type = type.present
    if value is not None and type.is_collection:
        return ", ".join(shown(item, type.item, program) for item in value) or "none"
    if value is not None and type.key:
        figures = {
            _member(name, type.key, program): shown(each, type.item, program)
            for name, each in program.empty_world.by_member(value, type)
        }
        return ", ".join(f"{name} {each}" for name, each in figures.items())
    if value is not None and type.form == "bool":
        return "yes" if value else "no"
    written = program.empty_world.show(value, type)
    return _member(written, type.name, program) if type.form == "enum" and value is not None else written


def _member(name: str, enum: str, program: Program) -> str:
    return program.rulebook.words.label(program.rulebook.enums[enum].members[name])


def figure(constant: Constant, program: Program) -> str:
    """A constant's value. `2.5` stays as it was typed, and is not turned into 5/2."""
    value = constant.value
    is_decimal = isinstance(value, typed.Literal) and value.type.form == "number"
    return value.span.words if is_decimal else shown(program.constants[constant], value.type, program)


def wordings(rulebook: Rulebook) -> Iterator[Wording]:
    merged = rulebook.merged
    bodies: list[tuple[Rule | Cell | Layer, Node | None]] = [(each, each.documents[0].root) for each in merged.layers]
    bodies += [(rule, merged.rules[name].node) for name, rule in rulebook.rules.items()]
    for name, routine in rulebook.routines.items():
        if routine.table and routine.rule:
            bodies.append((routine.rule, merged.tables[name].body))
            for row, written in zip(routine.table.rows, merged.tables[name].rows, strict=False):
                cells = written.cells.items if isinstance(written.cells, Sequence) else [written.cells]
                bodies += zip(row.cells, cells, strict=False)
    writers = {document.source.name: layer for layer in merged.layers for document in layer.documents}
    for owner, body in bodies:
        for key in ("text", "ruling", "label"):
            if isinstance(body, Mapping) and (words := body.scalar(key)):
                yield Wording(owner, key, words, writers[words.snippet.source.name])


def quoted(wording: Wording, program: Program) -> list[Constant]:
    found = (_constant(name, wording.writer, program) for name in _BRACES.findall(wording.typed.text))
    return [constant for constant in found if constant]


def filled(text: str, writer: Layer, program: Program) -> str:
    """Braces around anything but a constant stay as they are."""

    def value(braces: re.Match[str]) -> str:
        constant = _constant(braces[1], writer, program)
        return figure(constant, program) if constant else braces[0]

    return _BRACES.sub(value, text)


def fill_texts(program: Program, diagnostics: Diagnostics) -> None:
    """A ruleset's own text is only checked, since it belongs to no one rulebook: show it through `filled`."""
    notes = dict.fromkeys(note for entry in program.rulebook.words.entries.values() for note in entry.notes.values())
    every = [*wordings(program.rulebook), *(Wording(each, "text", each.typed, each.author) for each in notes)]
    with_braces = [each for each in every if "{" in each.typed.text]
    room = limits.FILE_BYTES
    for wording in with_braces:
        for constant in quoted(wording, program):
            constant.is_used = True
            room -= len(figure(constant, program))
            if room < 0:
                summary = f"the constants named in texts are past the limit of {limits.FILE_BYTES:,} characters in all"
                return diagnostics.add("limit", wording.typed.span, summary, "name long ones less often")
        if not isinstance(wording.owner, Layer):
            setattr(wording.owner, wording.key, filled(wording.typed.text.strip(), wording.writer, program))
        if isinstance(cell := wording.owner, Cell) and cell.gives_label:
            cell.body = (typed.Return(cell.span, typed.Literal(cell.span, TEXT, cell.label)),)
    _report_slips(with_braces, program, diagnostics)


def _constant(name: str, writer: Layer, program: Program) -> Constant | None:
    """One of the writer's own or its bases', so that a house rule's new name leaves a base's text alone."""
    constant = program.rulebook.constants.get(normal(name.strip()))
    if constant is None or constant not in program.constants:
        return None
    definer = program.rulebook.merged.constants[constant.name].first.layer
    return constant if definer is writer or writer.extends(definer) else None


def _report_slips(with_braces: list[Wording], program: Program, diagnostics: Diagnostics) -> None:
    constants = program.rulebook.constants
    every = [(each, braces) for each in with_braces for braces in _BRACES.finditer(each.typed.snippet.text)]
    unknown = [(each, braces) for each, braces in every if normal(braces[1].strip()) not in constants]
    for wording, braces in unknown[:_MOST_NAMES_COMPARED]:
        known = [name for name in constants if _constant(name, wording.writer, program)]
        span = Span(wording.typed.snippet, *braces.span(1))
        summary = f"`{{{span.words}}}` is not a constant, so it is shown as it is written"
        if re.search(r"[+*/×÷]|\s-\s", span.text) and not set(known).isdisjoint(re.findall(r"\w+", span.text)):
            diagnostics.add("nearly-a-constant", span, summary, "work it out under `constants:`, and name that here")
        elif meant := nearest(span.words, known, 0.8):
            diagnostics.unknown("nearly-a-constant", span, summary, span.words, [meant])
