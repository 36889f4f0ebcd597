"""The rules in force in words, with all that can be altered in place."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal

import msgspec

from cupola.browse.settings import Part
from cupola.browse.topics import topic
from cupola.check.copies import COPIES
from cupola.check.model import Entity
from cupola.editor.slots import Slot
from cupola.game.setup import Game
from cupola.load.bases import base_game
from cupola.project import pieces
from cupola.project.filling import filled
from cupola.project.house_rule import Altered
from cupola.project.renaming import renamed
from cupola.project.switching import Undecided, switched
from cupola.report.pages.rendering import render
from cupola.ruleset.composer import decode
from cupola.ruleset.files import reference_to
from cupola.ruleset.yaml_text import dump
from cupola.sheet.prose import heading
from cupola.sheet.reference import make_sheet
from cupola.sheet.rule_words import one_line
from cupola.workbench.bench import Bench
from cupola.workbench.problems import Json, file_name


def rules(bench: Bench) -> Json:
    house = bench.house_rule()
    (loaded, game), settings = house.loaded, house.settings
    rulebook, describer = loaded.rulebook, settings.describer
    sheet = make_sheet(loaded.program, base_game(loaded.program))
    own = [rule.name for rule in rulebook.rules.values() if rule.set_by is settings.house]
    presets = [each for each in describer.index.items.values() if each.sort == "preset"]
    presets.sort(key=lambda each: describer.context.presets[each.name].kind != "vehicle")
    return {
        "base": sheet.base,
        "title": one_line(settings.house.title) if settings.house else "",
        "own_rules": own,
        "differences": sheet.differences,
        "switches": list(house.switches()),
        "figures": list(settings.figures()),
        "defaults": list(settings.defaults()),
        "tables": [
            {"printed": each, "cells": settings.cells(rulebook.routines[each.entry.id])} for each in sheet.tables
        ],
        "actions": sheet.actions,
        "rules": sheet.rules,
        "presets": [
            {"id": each.name, "name": rulebook.words.heading(each.name), "about": describer.about(each)}
            for each in presets
        ],
        "scenario": _scenario(game) if game else None,
    }


def scenario(bench: Bench) -> Json | None:
    game = bench.house_rule().loaded[1]
    return _scenario(game) if game else None


def preset(bench: Bench, id: str) -> list[Part]:
    return pieces.preset(bench.house_rule(), id)


def piece(bench: Bench, id: str) -> list[Part]:
    return pieces.piece(bench.house_rule(), id)


def script(bench: Bench, name: str, sort: str) -> Json:
    """How a rule, an action or a table is written, and a hook to copy."""
    describer = bench.house_rule().settings.describer
    found = topic(next(each for each in describer.index.named(name) if each.sort == sort), describer)
    return {"script": found.script, "hook": found.hook, "file": file_name(found.file or ""), "line": found.line}


def fill(bench: Bench, slot: Json, value: Any) -> Altered:
    return filled(bench.house_rule(), msgspec.convert(slot, Slot), value)


def switch(bench: Bench, id: str, is_on: bool, answers: Sequence[str] = ()) -> Altered | Json:
    try:
        return switched(bench.house_rule(), id, is_on, answers)
    except Undecided as undecided:
        return {"question": undecided.question, "choices": undecided.choices}


def rename(bench: Bench, file: str, name: str) -> Altered:
    return renamed(bench.house_rule(), bench.names(), file, name)


def add_roster(bench: Bench, file: str) -> Altered:
    return bench.house_rule().with_roster(file)


def copy_game(bench: Bench) -> Altered:
    return bench.house_rule().with_own_game()


def new(bench: Bench, name: str, sort: Literal["house", "game"]) -> str:
    """A house rule to start from, over the base game; or a copy of the scenario."""
    house = bench.house_rule()
    if sort == "house":
        return bench.project.new(name, house.columns[0]).text
    rulesets = [reference_to(house.path, house.files.resolve(name).parent, {})] if bench.house else []
    blank = dump({"game": Path(name).stem, "rulesets": rulesets, "steps": "pass"}, flow=None)
    data = house.files.data(house.game_path) if house.game_path else None
    return decode(name, data).text if isinstance(data, bytes) else blank


def page(bench: Bench, sort: Literal["whole", "quick", "differences"]) -> str:
    """The very page that `cupola sheet` writes."""
    name, extra = (bench.game, bench.house_rule().extra) if bench.game else (bench.house, [])
    sheet = bench.project.sheet(name, extra=extra, quick=sort == "quick", differences=sort == "differences")
    return render("quick.html" if sort == "quick" else "sheet.html", sheet=sheet)


def _scenario(game: Game) -> Json:
    scenario, world = game.scenario, game.world
    entries: dict[str, Entity] = {}  # the first of some copies stands for them all
    for each in (each for each in world.entities if not world.cast.is_place(each)):
        entries.setdefault(each.full_entry, each)
    tops = [each for each in entries.values() if not each.vehicle and each is not scenario.set_up.game]
    constants = sorted(game.program.rulebook.constants.values(), key=lambda it: (not it.set_by.is_house_rule, it.name))
    figures = [each.name for each in constants if each.value.type.is_numeric]
    for entity in (each for each in entries.values() if not each.vehicle or each.kind.name == "weapon"):
        names = [name for name, each in entity.kind.fields.items() if each.type.is_numeric]
        figures += (f"{entity.full_entry}.{name}" for name in ([COPIES, *names] if entity.copy_of else names))

    def about(name: str, like: Any, carried: list[str]) -> str:
        parts = [f"Like {heading(like.text).lower()}" if like else heading(name), ", ".join(carried)]
        return ": ".join(filter(None, parts))

    return {
        "title": one_line(game.name),
        "text": one_line(scenario.body.text("text")) or _opening_comment(scenario.span.place.source.text),
        "steps": scenario.script.text.strip() if scenario.script else "",
        "pieces": [
            {
                "id": each.entry,
                "name": heading(each.entry),
                "about": about(each.kind.name, scenario.set_up.likes.get(each), list(each.carried)),
            }
            for each in tops
        ],
        "watches": {each.name: ", ".join(part.span.words for part in each.parts) for each in scenario.watches},
        "players": [each.name for each in scenario.players],
        "could_learn": [each.name for each in scenario.players if each.wants and not each.plays_best],
        "sweepable": [*figures, *(name for name, each in entries.items() if each in scenario.set_up.likes)],
    }


def _opening_comment(text: str) -> str:
    """Its first paragraph, as far as the last full stop."""
    lines = takewhile(lambda line: re.match(r"# \S", line), text.splitlines())
    return "".join(one_line(" ".join(line[2:] for line in lines)).rpartition(".")[:2])
