"""How a game in progress got where it is, what may come next, and its rules. The lines hold colour codes."""

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from cupola.check.grid import square_named
from cupola.check.model import Routine, Rule
from cupola.check.words import capitalized, spaced
from cupola.diagnostics.wording import listing, percent
from cupola.game.setup import Game
from cupola.play.forecast import Forecast
from cupola.play.saves import Pending, Step
from cupola.play.voice import Voice
from cupola.report.colour import style
from cupola.report.story import plain_text
from cupola.report.text import assumed_line, safe
from cupola.ruleset.nodes import Mapping

_SHORT_FRACTION = 10_000


def filled(head: str, pieces: Iterable[str], width: int, indent: int) -> Iterator[str]:
    """`head` in bold, then pieces between commas. A line breaks only between pieces."""
    line, length, gap = style(safe(head), bold=True), len(head), " "
    for piece in map(safe, pieces):
        if length + len(gap) + len(piece) >= width and length > indent:
            yield line + gap.rstrip()
            line, length, gap = " " * indent, indent, ""
        line, length, gap = line + gap + piece, length + len(gap) + len(piece), ", "
    yield line


def event_lines(events: Sequence[Routine], voice: Voice, width: int) -> Iterator[str]:
    """By ruleset, bases first, with only the arguments that must be given."""
    game = voice.game
    if explored := [voice.script(each.span.words) for each in game.scenario.explore]:
        yield from filled("The game suggests:", explored, width, 4)
    for layer in game.program.rulebook.layers:
        own = [event for event in events if event.rule and event.rule.rank is layer]
        needs = (", ".join(voice.parameter(it) for it in each.parameters if not it.default) for each in own)
        calls = (voice.words.label(each) + (what and f" ({what})") for each, what in zip(own, needs, strict=True))
        yield from filled(f"{layer.id}:", calls, width, 4) if own else ()
    yield "`rule NAME` explains one." if events else "These rules have no events."


def step_lines(number: int, step: Step, voice: Voice, width: int) -> Iterator[str]:
    dice = style(f"  dice {','.join(map(str, step.dice))}", fg="cyan") if step.dice else ""
    yield f"{f'{number}.':>3} {style(safe(voice.script(step.typed)), bold=True)}{dice}"
    yield from filled("      choices", map(voice.script, step.choices), width, 8) if step.choices else ()
    yield from change_lines(step, voice)


def change_lines(step: Step, voice: Voice, backwards: bool = False) -> Iterator[str]:
    """Places that change alike share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for key, change in step.changes.items():
        old, new = (voice.saved(key, _saved(each)) for each in (change.old, change.new)[:: -1 if backwards else 1])
        name, _, field = key.rpartition(".")
        if voice.field(key):
            alike.setdefault((field if square_named(name) else key, f"{old} -> {new}"), []).append(key)
    for (_, change_text), keys in alike.items():
        what = voice.field(keys[0]) or ""
        if keys[1:]:
            what = f"{what.partition(' ')[2]} in {listing(each.rpartition('.')[0] for each in keys)}"
        yield style(safe(f"      {capitalized(what)}: {change_text}"), fg="yellow")


def _saved(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{member}: {_saved(each)}' for member, each in value.items())}}}"
    return f"[{', '.join(map(_saved, value))}]" if isinstance(value, list) else plain_text(value)


def history_lines(history: Sequence[Step], pending: Pending | None, voice: Voice, width: int) -> Iterator[str]:
    for number, step in enumerate(history, 1):
        if number > 1 and step.under != history[number - 2].under:
            yield safe(f"From here on, under {step.under}:")
        yield from step_lines(number, step, voice, width)
    if pending:
        dice = [face for each in pending.answers for face in each.dice]
        choices = [each.choice for each in pending.answers if each.choice is not None]
        so_far = Step(typed=f"{pending.typed}, so far", dice=dice, choices=choices, changes={})
        yield from step_lines(len(history) + 1, so_far, voice, width)
    elif not history:
        yield "Nothing has been played yet."


def forecast_lines(found: Forecast, voice: Voice, width: int) -> Iterator[str]:
    for name, distribution in found.odds.watch.items():
        yield from filled(f"{voice.note(name)}:", _chances(distribution.amounts, voice), width, 4)
    fields = {name: what for name in found.fields if (what := voice.field(name))}
    if fields:
        yield "What may change:"
    for name, what in fields.items():
        changed = {outcome: chance for outcome, chance in found.fields[name].items() if outcome != found.now[name]}
        head = f"  {capitalized(what)}: {_outcome(found.now[name], voice)} ->"
        yield from filled(head, _chances(changed, voice), width, 6)
    if not (found.odds.watch or fields or found.odds.notes):
        yield "Nothing would change."
    yield from map(safe, [*found.odds.notes, *assumed_line(found.odds.assumptions, "assumed")])


def _chances(amounts: dict[str, Fraction], voice: Voice) -> Iterator[str]:
    for outcome, chance in amounts.items():
        exactly = f" = {chance}" if chance.denominator < _SHORT_FRACTION else ""
        yield f"{_outcome(outcome, voice)} ({'certain' if chance == 1 else percent(chance) + exactly})"


def _outcome(outcome: str, voice: Voice) -> str:
    return f"[{voice.script(outcome)}]" if ", " in outcome else voice.script(outcome) or "nothing"


def rule_names(rules: Collection[Rule], game: Game, width: int) -> Iterator[str]:
    for layer in game.program.rulebook.layers:
        if own := [spaced(each.name) for each in rules if each.set_by is layer]:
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
