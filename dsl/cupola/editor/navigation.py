"""What the name at a cursor stands for, and where that is defined."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from cupola.check.blueprints import Blueprint, Blueprints, Written
from cupola.check.built_ins import BUILT_INS
from cupola.check.model import Hook, Routine, Rulebook
from cupola.check.moves import WAYS
from cupola.check.scope import Context, Named
from cupola.diagnostics import Diagnostics, Snippet, Source, Span
from cupola.editor.cursor import PROSE, Cursor, Spot, spots
from cupola.editor.review import Review
from cupola.editor.terms import Term, key_term, term
from cupola.load.texts import filled
from cupola.ruleset import bundled
from cupola.ruleset.files import start_of
from cupola.ruleset.layers import Layer, gather
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.ruleset.schema import CARRIED
from cupola.syntax.scanner import scan_lines

_GROUPS = ("vehicles", "occupants", "entities")


class Heading(Struct):
    """What a linked file says of itself."""

    name: str
    title: str
    text: str


class Found(Struct):
    """`span` is the name at the cursor. What the engine provides has no `definition`."""

    span: Span
    definition: Span | None
    named: Named | Heading | Term | None = None


def find_at(cursor: Cursor, review: Review) -> Found | None:
    files = review.files
    root = files.outline(cursor.path)
    if root is None:
        return None
    source = root.span.place.source
    offset = sum(len(line) + 1 for line in source.text.split("\n")[: cursor.line - 1]) + cursor.column - 1
    spot = next((each for each in spots(root) if each.scalar.snippet.start <= offset <= each.scalar.snippet.end), None)
    if spot is None:
        return None
    for name, path in files.links(cursor.path):
        if name is spot.scalar:
            return _file(name, path, review)
    if found := _in_base(spot, review):
        return found
    if rules := review.checked.rules:
        found = _in_set_up(spot, review, rules.context) or _reference(spot, source, offset, rules.context)
    if spot.is_key and not found and (key := key_term(spot)):
        return Found(spot.scalar.span, None, key)
    word = next((each for each in _words(spot.scalar.snippet) if _holds(each, offset)), None)
    return found or (_unchecked_word(word, spot, review) if word else None)


def hooks_on(routine: Routine, rulebooks: Iterable[Rulebook]) -> list[Hook]:
    """Every clause that hooks a routine, its key or its cost, here or in other rulebooks built on the same file."""
    namesakes = (each for rulebook in rulebooks if (each := rulebook.routines.get(routine.name)))
    hooks: dict[str, Hook] = {}
    for each in (routine, *namesakes):
        if each.span and routine.span and str(each.span.place) != str(routine.span.place):
            continue
        parts = each.table.parts if each.table else []
        for hook in (*(hook for part in parts for hook in part.hooks), *each.cost_modifiers, *each.hooks):
            hooks.setdefault(str(hook.span.place), hook)
    return list(hooks.values())


def head_of(hook: Hook) -> Span:
    """The clause as written, up to its block."""
    head, depth = hook.span, 0
    assert isinstance(head.within, Snippet)
    for word in (word for words in scan_lines(head.within) for word in words if word.span.start >= hook.span.start):
        sign = word.text if word.type == "SIGN" else ""
        if word.type == "EOL" or (sign == ":" and not depth):
            break
        depth += (sign == "(") - (sign == ")")
        head = head.through(word.span)
    return head


def _file(name: Scalar, path: Path, review: Review) -> Found:
    root = review.files.outline(path)
    if root is None or "ruleset" not in root:
        return Found(name.span, start_of(review.files.shown(path)))
    heading = Heading(root.text("ruleset"), root.text("title"), root.text("text"))
    if (rules := review.checked.rules) and path in (layer.path for layer in rules.rulebook.layers):
        heading.text = filled(heading.text, rules.layer_at(path), rules.program)
    return Found(name.span, root.key("ruleset").span, heading)


def _in_base(spot: Spot, review: Review) -> Found | None:
    """A name under `change:` or `remove:` leads to what it replaces, even while the rulesets conflict."""
    keys, name = spot.keys, spot.scalar.text
    is_field = keys[:2] == ("change", "kinds") and len(keys) == 3
    if keys == ("remove",):
        sections = ["rules", "tables"]
    elif spot.is_key and keys[:1] == ("change",) and (len(keys) == 2 or is_field):
        sections = [keys[1]]
    else:
        return None
    main = review.checked.path
    rulesets = [path for _, path in review.files.links(main)] if review.checked.is_game else [main]
    layers = gather(rulesets, review.files, Diagnostics()) or []
    for layer in (layer for layer in reversed(layers) if layer.path != main):
        for section in sections:
            entries = [*layer.entries(section), *layer.entries(section, changes=True)]
            if is_field:
                kinds = (fields for kind, fields in entries if kind.text == keys[2] and isinstance(fields, Mapping))
                entries = [entry for fields in kinds for entry in fields]
            if key := next((key for key, _ in entries if key.text == name), None):
                return Found(spot.scalar.span, key.span, _in_force(spot, section, review))
    return None


def _in_force(spot: Spot, section: str, review: Review) -> Named | None:
    if review.checked.rules is None or spot.under == "remove":
        return None
    rulebook, name = review.checked.rules.rulebook, spot.scalar.text
    if len(spot.keys) == 3:
        return rulebook.kinds[spot.under].fields.get(name) if spot.under in rulebook.kinds else None
    return {
        "constants": rulebook.constants.get(name),
        "rules": rulebook.rules.get(name),
        "tables": rulebook.routines.get(name),
        "kinds": rulebook.kinds.get(name),
        "tactics": rulebook.tactics.get(name),
    }.get(section)


def _in_set_up(spot: Spot, review: Review, context: Context) -> Found | None:
    name, rulebook = spot.scalar, context.rulebook
    if spot.is_key and spot.under == "under":
        paths = bundled.rulesets() | {layer.id: layer.path for layer in rulebook.layers}
        path = review.files.find(name.path, review.files.path_of(name.span).parent, paths)
        return _file(name, path, review) if path else None
    if not spot.is_key and spot.under == "kind" and (kind := rulebook.kinds.get(name.text)):
        return Found(name.span, kind.span, kind)
    if not spot.is_key and spot.under == "like":
        return _model(spot, review.checked.layer, context)
    return None


def _model(spot: Spot, layer: Layer | None, context: Context) -> Found | None:
    """Asks the checker what a `like` copies, since a game's own entities hide the presets."""
    body, trail = spot.game, spot.trail[{"examples": 2, "change": 1}.get(spot.keys[0], 0) :]
    if len(trail) < 3:
        return None
    is_preset = trail[0].text == "presets"
    copy = trail[3] if trail[2].text in CARRIED and len(trail) > 3 else trail[1]
    written = [Written(name, "", fields, None, name.text) for each in _GROUPS for name, fields in body.mappings(each)]
    asker = Written(copy, "", body, layer if is_preset else None, trail[1].text)
    model = Blueprints(context, written).model(spot.scalar, asker, Blueprint(copy, ""))
    return Found(spot.scalar.span, model.name.span) if model and model.name is not spot.scalar else None


def _reference(spot: Spot, source: Source, offset: int, context: Context) -> Found | None:
    script = spot.scalar.snippet

    def holds_cursor(span: Span) -> bool:
        return (span.within is script or span.within is source) and _holds(span, offset)

    for span, named in (*context.references, *_declarations(context)):
        if holds_cursor(span):
            return Found(span, named.span, named)
    for span in (span for span in _words(script) if span.text in context.labels and holds_cursor(span)):
        for hook in (hook for routine in context.rulebook.actions for hook in routine.hooked("forbid")):
            if hook.label == span.text:
                return Found(span, hook.span, hook.rule)
    return None


def _holds(span: Span, offset: int) -> bool:
    _, start, end = span.within.locate(span.start, span.end)
    return start <= offset <= end


def _unchecked_word(word: Span, spot: Spot, review: Review) -> Found | None:
    """The checker keeps no note of the language's own words, of what `choices` holds, or of a player under `under`."""
    name, is_call = word.text, spot.scalar.snippet.text[word.end :].lstrip().startswith("(")
    if (name in BUILT_INS and is_call and not spot.is_choice and spot.under not in PROSE) or (
        name in (WAYS if spot.players_key == "plays" else ["pass"] if spot.is_choice else ())
        or (name == "preferring" and spot.is_move)
    ):
        return Found(word, None, term(name))
    game = next((each for each in review.checked.games if each.scenario.body.span == spot.game.span), None)
    if game is None or not (spot.is_choice or (spot.is_key and spot.under == "players")):
        return None
    cast, rulebook = game.scenario.set_up.cast, game.program.rulebook
    meanings: list[Named | None] = [
        *cast.named.get(name, ()),
        cast.players.get(name),
        *game.context.members.get(name, ()),
    ]
    named = rulebook.routines.get(name) if is_call else next(filter(None, meanings), rulebook.routines.get(name))
    return Found(word, named.span, named) if named else None


def _declarations(context: Context) -> Iterator[tuple[Span, Named]]:
    rulebook = context.rulebook
    declared: list[Named] = [*rulebook.constants.values(), *rulebook.own_enums, *rulebook.kinds.values()]
    declared += (member for enum in rulebook.own_enums for member in enum.members.values())
    declared += (field for kind in rulebook.kinds.values() for field in kind.fields.values())
    return ((named.span, named) for named in declared if named.span)


def _words(script: Snippet) -> Iterator[Span]:
    return (Span(script, *word.span()) for word in re.finditer(r"\w+", script.text))
