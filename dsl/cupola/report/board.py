"""Where a game in progress stands, and how it got there. The lines hold colour codes."""

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from cupola.check.grid import square_named
from cupola.check.model import Entity, Field, Routine, Rule
from cupola.diagnostics.wording import listing, percent
from cupola.game.setup import Game
from cupola.play.forecast import Forecast
from cupola.play.saves import Pending, Step
from cupola.report.colour import style
from cupola.report.story import plain_text
from cupola.report.text import assumed_line, safe
from cupola.ruleset.nodes import Mapping
from cupola.runtime.world import State, World
from cupola.sheet.picture import changed_places

_SHORT_FRACTION = 10_000
_FEWEST_SHARING = 3  # for what they have in common to be said once


def filled(head: str, pieces: Iterable[str], width: int, indent: int) -> Iterator[str]:
    """`head` in bold, then pieces between commas. A line breaks only between pieces."""
    line, length, gap = style(safe(head), bold=True), len(head), " "
    for piece in map(safe, pieces):
        if length + len(gap) + len(piece) >= width and length > indent:
            yield line + gap.rstrip()
            line, length, gap = " " * indent, indent, ""
        line, length, gap = line + gap + piece, length + len(gap) + len(piece), ", "
    yield line


def board_lines(game: Game, state: State, width: int, only: Entity | None = None) -> Iterator[str]:
    """Each vehicle and what is in it. For one entity, every field; otherwise those that are news."""
    world = game.world

    def carrier(entity: Entity) -> Entity | None:
        field = entity.kind.fields.get("vehicle") if entity.kind.name in ("occupant", "weapon") else None
        return world.at.get(world.read(state, entity, field)) if field else None

    def facts(entity: Entity) -> list[str]:
        fields = (each for each in entity.kind.fields.values() if only or _is_news(game, state, entity, each))
        return [_fact(world, state, entity, each) for each in fields]

    def lines(head: str, told: list[str], depth: int = 0) -> Iterator[str]:
        return filled(f"{'  ' * depth}{head}{':' if told else ''}", told, width, 2 * depth + 4)

    if only:
        yield from lines(world.name_of(only), facts(only))
        return
    inside: dict[Entity | None, list[Entity]] = {}
    for entity in (each for each in world.entities if not world.cast.is_place(each)):
        inside.setdefault(carrier(entity), []).append(entity)
    for entity in inside[None]:
        if (own := facts(entity)) or entity.kind.name != "game":
            yield from lines(world.name_of(entity) + (" (on foot)" if entity.kind.name == "occupant" else ""), own)
        for kind in ("occupant", "weapon"):
            told = {world.name_of(each): facts(each) for each in inside.get(entity, ()) if each.kind.name == kind}
            first = next(iter(told.values())) if len(told) >= _FEWEST_SHARING else []
            shared = [fact for fact in first if all(fact in each for each in told.values())]
            rest = {name: [fact for fact in each if fact not in shared] for name, each in told.items()}
            if any(rest.values()):
                yield from (line for name in rest for line in lines(name, rest[name], 1))
            elif rest:
                yield from lines(f"{kind}s", list(rest), 1)
            yield from lines(f"every {kind}", shared, 1) if shared else ()
    for fact, places in changed_places(game, state).items():
        yield from lines(fact, [listing(places)])


def _is_news(game: Game, state: State, entity: Entity, field: Field) -> bool:
    """Not at its default, and neither a fixed figure of the set-up nor plain from the entity's name and place."""
    world, value = game.world, game.world.read(state, entity, field)
    if field.span is None or (not field.is_required and value == game.program.defaults[field]):
        return False
    if value != world.read(game.state, entity, field):
        return True
    form = field.type.present.form
    if form == "enum":
        return world.show(value, field.type) != entity.name
    is_own_vehicle = entity.vehicle and form == "kind" and value == world.places[entity.vehicle]
    return field in world.rulebook.assigned and not is_own_vehicle


def _fact(world: World, state: State, entity: Entity, field: Field) -> str:
    value = world.read(state, entity, field)
    if field.type.form == "bool":
        return field.name if value else f"not {field.name}"
    return f"{field.name} {world.show(value, field.type)}"


def event_lines(events: Sequence[Routine], game: Game, width: int) -> Iterator[str]:
    """By ruleset, bases first, with only the arguments that must be given."""
    if explored := [each.span.words for each in game.scenario.explore]:
        yield from filled("The game suggests:", explored, width, 4)
    for layer in game.program.rulebook.layers:
        own = [event for event in events if event.rule and event.rule.rank is layer]
        calls = (f"{each.name}({', '.join(str(p.type) for p in each.parameters if not p.default)})" for each in own)
        yield from filled(f"{layer.id}:", calls, width, 4) if own else ()
    yield "`rule NAME` explains one." if events else "These rules have no events."


def step_lines(number: int, step: Step, width: int) -> Iterator[str]:
    dice = style(f"  dice {','.join(map(str, step.dice))}", fg="cyan") if step.dice else ""
    yield f"{f'{number}.':>3} {style(safe(step.typed), bold=True)}{dice}"
    yield from filled("      choices", step.choices, width, 8) if step.choices else ()
    yield from change_lines(step)


def change_lines(step: Step, backwards: bool = False) -> Iterator[str]:
    """Places that change alike share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for key, change in step.changes.items():
        old, new = (change.new, change.old) if backwards else (change.old, change.new)
        name, _, field = key.rpartition(".")
        alike.setdefault((field if square_named(name) else key, f"{_saved(old)} -> {_saved(new)}"), []).append(key)
    for (field, change_text), keys in alike.items():
        what = f"{field} in {listing(each.rpartition('.')[0] for each in keys)}" if keys[1:] else keys[0]
        yield style(safe(f"      {what}: {change_text}"), fg="yellow")


def _saved(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{member}: {_saved(each)}' for member, each in value.items())}}}"
    return f"[{', '.join(map(_saved, value))}]" if isinstance(value, list) else plain_text(value)


def history_lines(history: Sequence[Step], pending: Pending | None, width: int) -> Iterator[str]:
    for number, step in enumerate(history, 1):
        if number > 1 and step.under != history[number - 2].under:
            yield safe(f"From here on, under {step.under}:")
        yield from step_lines(number, step, width)
    if pending:
        dice = [face for each in pending.answers for face in each.dice]
        choices = [each.choice for each in pending.answers if each.choice is not None]
        so_far = Step(typed=f"{pending.typed}, so far", dice=dice, choices=choices, changes={})
        yield from step_lines(len(history) + 1, so_far, width)
    elif not history:
        yield "Nothing has been played yet."


def forecast_lines(found: Forecast, width: int) -> Iterator[str]:
    for name, distribution in found.odds.watch.items():
        yield from filled(f"{name}:", _chances(distribution.amounts), width, 4)
    if found.fields:
        yield "What may change:"
    for name, amounts in found.fields.items():
        changed = {outcome: chance for outcome, chance in amounts.items() if outcome != found.now[name]}
        yield from filled(f"  {name}: {_outcome(found.now[name])} ->", _chances(changed), width, 6)
    if not (found.odds.watch or found.fields or found.odds.notes):
        yield "Nothing would change."
    yield from map(safe, [*found.odds.notes, *assumed_line(found.odds.assumptions, "assumed")])


def _chances(amounts: dict[str, Fraction]) -> Iterator[str]:
    for outcome, chance in amounts.items():
        exactly = f" = {chance}" if chance.denominator < _SHORT_FRACTION else ""
        yield f"{_outcome(outcome)} ({'certain' if chance == 1 else percent(chance) + exactly})"


def _outcome(outcome: str) -> str:
    return f"[{outcome}]" if ", " in outcome or not outcome else outcome


def rule_names(rules: Collection[Rule], game: Game, width: int) -> Iterator[str]:
    for layer in game.program.rulebook.layers:
        if own := [each.name for each in rules if each.set_by is layer]:
            yield from filled(f"{layer.id}:", own, width, 4)


def rule_lines(rule: Rule, game: Game, width: int) -> Iterator[str]:
    rulebook = game.program.rulebook
    origin = ", ".join(filter(None, [rule.cite, f"from {rule.set_by.id}"]))
    yield style(safe(rule.name), bold=True) + style(safe(f"  [{origin}]"), dim=True)
    for paragraph in filter(None, [rule.text, rule.ruling and f"Ruling: {rule.ruling}"]):
        yield from textwrap.wrap(safe(paragraph), width - 1, initial_indent="  ", subsequent_indent="  ")
    if rule.is_table and (table := rulebook.routines[rule.name].table):
        columns = f", by {table.column.span.words}: " if table.column else ""
        yield safe(f"    {table.key.body[0].span.words}{columns}{' | '.join(c.span.words for c in table.columns)}")
        for row in (row for row in table.rows if row.keys or row.heading.is_else):
            cells = " | ".join(cell.label or cell.span.words for cell in row.cells)
            source = f"  [set by {row.set_by.id}, over any row below]" if row.set_by is not rule.set_by else ""
            yield safe(f"    {row.heading.span.words}: {cells}{source}")
    elif isinstance(body := rulebook.merged.rules[rule.name].node, Mapping):
        yield from (style(safe(f"    {line}"), dim=True) for line in body.text("script").splitlines())
