"""Checks what each ruleset says under `words:`, and lays it over what its bases say."""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from typing import Any, cast, get_args

from cupola.check.model import Constant, Enum, Field, Kind, Routine, Rule
from cupola.check.scope import Context
from cupola.check.sentences import ABOUT_A_ROLL, check_sentence, own_rolls
from cupola.check.types import BOOL
from cupola.check.words import Entry, InGame, Note, SentenceKey, capitalized, spaced
from cupola.diagnostics import Diagnostics
from cupola.ruleset import bundled
from cupola.ruleset.layers import Layer
from cupola.ruleset.merge import Additions
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.schema import CARRIED

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_IS_FOR = {
    "bookkeeping": "a field, a constant or a rule",
    "quiet": "an action, an event, a table or a rule",
    "turn": "an event",
    "order": "an action",
    "step": "an event or a table",
    "told": "an action, an event or a table, or a rule with a hook",
    "outcome": "an action, an event, a table or a yes-or-no value, or a rule with a hook that rolls",
    "state": "a kind",
    **dict.fromkeys(("roll", "whose", "needs"), "an action, an event, a table or a rule that has a roll of its own"),
}


def check_words(context: Context, forces_are_changed: bool) -> None:
    layers = context.rulebook.layers
    for layer in layers:
        _label_the_rosters(layer, context)
        if entries := sorted(layer.entries("words"), key=lambda entry: "." in entry[0].text):
            # A base's words may be about what a house rule has since taken away, and that is nobody's slip.
            is_stale = any(_takes_away(other) for other in layers if other is not layer and not layer.extends(other))
            is_trusted = layer is not layers[-1] and layer.path in bundled.base_rulesets().values()
            is_checked = not (is_stale or is_trusted or (layer.is_game and forces_are_changed))
            reader = _Reader(layer, context, context.diagnostics if is_checked else Diagnostics(is_heard=False))
            for name, node in entries:
                reader.read(name, node)


def _label_the_rosters(layer: Layer, context: Context) -> None:
    """A row is called as its cell spells it, where its name would not give that back, as for `T-34/85`."""
    for name, _ in (each for each in layer.entries("presets") if each[0].span.within.cell):
        source, start, end = name.span.within.locate(name.span.start, name.span.end)
        typed = " ".join(source.text[start:end].replace('""', '"').split())
        if typed and typed != name.text and capitalized(typed) != capitalized(spaced(name.text)) and "{" not in typed:
            context.rulebook.words.entries.setdefault(name.text, Entry()).notes["label"] = Note(typed, name, layer)


def _takes_away(layer: Layer) -> bool:
    changes = (each for section in ("rules", "tables") for each in layer.entries(section, changes=True))
    return any(changes) or any("remove" in each.root for each in layer.documents)


class _Reader:
    def __init__(self, layer: Layer, context: Context, diagnostics: Diagnostics) -> None:
        self.layer, self.context, self.diagnostics = layer, context, diagnostics
        self.given: dict[tuple[str, str], Scalar] = {}
        self.things: dict[str, list[Hashable]] = {}
        for name, thing in (*_definitions(layer, context), *_in_the_game(layer, context)):
            self.things.setdefault(name, []).append(thing)

    def read(self, name: Scalar, node: Node) -> None:
        things = self.things.get(name.text)
        if not things:
            if self.context.unreadable.isdisjoint(name.text.split(".")):
                summary = f"nothing in these rules is called `{name.text}`"
                fix = "name a constant, a field, an action or anything else that is defined here or in a base"
                self.diagnostics.unknown("unknown-name", name.span, summary, name.text, self.things, fix)
            return
        given = node.entries if isinstance(node, Mapping) else {"label": (name, node)}
        for key, (place, value) in given.items():
            if (first := self.given.setdefault((name.text, key), place)) is not place:
                summary, related = f"`{name.text}` is given `{key}` twice", [(first.span, "the other is here")]
                self.diagnostics.add("already-defined", place.span, summary, "keep one", related=related)
            elif takers := [each for each in things if _takes(each, key)] or self.hooks_among(things, key):
                self.give(name, takers, key, value)
            elif name.text not in self.context.unreadable:
                summary = f"`{key}` is for {_IS_FOR[key]}, which `{name.text}` is not"
                self.diagnostics.add("misplaced", place.span, summary, _how_to_place(key))

    def hooks_among(self, things: list[Hashable], key: str) -> list[Hashable]:
        """A rule's sentences are about its hooks: each that has a block, or for a roll each that rolls."""
        if key not in ("told", *ABOUT_A_ROLL) or not any(isinstance(each, Rule) for each in things):
            return []
        hooks = dict.fromkeys(hook for routine in self.context.rulebook.hookable for hook in routine.hooks)
        return [each for each in hooks if each.rule in things and (each.body if key == "told" else own_rolls(each))]

    def give(self, name: Scalar, takers: list[Hashable], key: str, value: Node) -> None:
        words = self.context.rulebook.words
        if key in get_args(SentenceKey):
            for taker in takers:
                checked = cache(partial(check_sentence, taker, key, value, self.layer, self.context, self.diagnostics))
                words.entries.setdefault(taker, Entry()).sentences.setdefault(cast(SentenceKey, key), []).append(
                    checked
                )
                if self.diagnostics.is_heard:
                    checked()
            return
        assert isinstance(value, Scalar)
        entries = [words.entries.setdefault(each, Entry()) for each in (*takers, name.text)]
        if key in ("label", "help"):
            note = Note(" ".join(value.text.split()), value, self.layer)
            for entry in entries:
                entry.notes[key] = note
        elif (answer := _ANSWERS.get(value.text.strip().lower())) is None:
            self.diagnostics.add("wrong-type", value.span, f"`{key}` is `yes` or `no`", "write one of those")
        else:
            for entry in entries:
                entry.flags[key] = answer


def _takes(thing: Hashable, key: str) -> bool:
    sort = thing.sort if isinstance(thing, Routine) else ""
    happens = isinstance(thing, Routine) and (sort != "value" or thing.table is not None)
    fits = {
        "bookkeeping": isinstance(thing, Field | Constant | Rule),
        "quiet": happens or isinstance(thing, Rule),
        "turn": sort == "event",
        "order": sort == "action",
        "step": happens and sort != "action",
        "told": happens,
        "outcome": happens or (isinstance(thing, Routine) and thing.result == BOOL),
        "state": isinstance(thing, Kind),
    }
    if key in ABOUT_A_ROLL and key not in fits:
        return isinstance(thing, Routine) and bool(own_rolls(thing))
    return fits.get(key, True)


def _how_to_place(key: str) -> str:
    if key == "bookkeeping":
        return "to keep an action or an event out of the report, write `quiet: yes`"
    if key in ABOUT_A_ROLL:
        return "put it under the action, event or table whose script has the `roll`, or under the rule for a hook's"
    return "move it, or remove it"


def _definitions(reader: Layer, context: Context) -> Iterator[tuple[str, Hashable]]:
    """Each name that a ruleset or one of its bases defines, with the thing that has it."""
    rulebook, merged, seen = context.rulebook, context.rulebook.merged, {reader, *reader.ancestors}
    yield from ((each.id, each.id) for each in seen)
    for name, constant in rulebook.constants.items():
        yield from [(name, constant)] if merged.constants[name].first.layer in seen else ()
    owners: list[tuple[Kind | Enum, dict[str, Any], Additions | None]] = [
        *((kind, kind.fields, merged.kinds.get(kind.name)) for kind in rulebook.kinds.values()),
        *((enum, enum.members, merged.enums.get(enum.name)) for enum in rulebook.enums.values()),
    ]
    for owner, parts, additions in owners:
        yield owner.name, owner
        for name, part in parts.items():
            versions = additions.parts.get(name) if additions else None
            if not versions or any(each.layer in seen for each in versions):
                yield from ((name, part), (f"{owner.name}.{name}", part))
    for name, routine in rulebook.routines.items():
        is_rewritten = routine.table is not None or name in merged.retired
        yield from [(name, routine)] if is_rewritten or not routine.rule or routine.rule.rank in seen else ()
    yield from ((name, rule) for name, rule in rulebook.rules.items() if rule.rank in seen)
    yield from rulebook.tactics.items()
    for name, versions in merged.presets.items():
        for version in (each for each in versions if each.layer in seen and isinstance(each.node, Mapping)):
            yield name, name
            for group in CARRIED:
                yield from ((each.text, InGame(each.text)) for each, _ in cast(Mapping, version.node).mapping(group))


def _in_the_game(layer: Layer, context: Context) -> Iterator[tuple[str, Hashable]]:
    if not (layer.is_game and (set_up := context.rulebook.own_set_up)):
        return
    root = layer.documents[0].root
    bodies = [root, *(block for _, block in root.mappings("under"))]
    names = [
        *(player.text for body in bodies for player, _ in body.mapping("players")),
        *(name for entity in set_up.cast.entities for name in entity.known_as),
        *set_up.cast.lists,
    ]
    yield from ((name, InGame(name)) for name in dict.fromkeys(names))
