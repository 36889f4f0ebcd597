"""The text of a starter house rule. Its suggestions are the base's own numbers, rows and rules, switched off."""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any

from cupola.check.model import Kind, Rulebook
from cupola.check.words import capitalized
from cupola.ruleset import nodes
from cupola.ruleset.yaml_text import dump, plain

_MOST_CONSTANTS = 5
_MOST_ROWS = 3
_LONGEST_SUGGESTION = 80
_SET_UP_KEYS = ("board", "vehicles", "occupants", "entities", "state")
_PLACEHOLDERS = {"int": "1", "dice": "1", "number": "1", "bool": "false", "text": '"none yet"'}

_STARTER = """\
# A house rule says only what is different from the rules it extends.
# This one changes nothing yet. To switch a suggestion on, delete its # and no spaces.
#   cupola list FILE         every name that you can change or hook
#   cupola show NAME FILE    one of those names, with a hook to copy
#   cupola sheet FILE        the rules in force, for players
#   cupola check FILE        finds mistakes
#   cupola test FILE         plays the examples below

ruleset: {name}
title: {title}
extends: {bases}
{changes}
# Add numbers, fields and rules of your own. Rename, rewrite or delete these.
constants:
  {needs}: 5
kinds:
  # What is kept track of: for the whole game, or for each vehicle, occupant or weapon.
  game:
    {field}: bool = false
rules:
  {rule}:
    text: Roll a die. You are lucky on a high roll.
    script: |
      event {event}() -> bool:
        return roll d6 >= {needs}
{hook}
# Say what you mean the rule to do, and `cupola test` tells you if it does.
examples:
  a six is lucky:
{set_up}\
    # The face of each die that is rolled, in order.
    dice: [6]
    steps: |
      game.{field} = {event}()
      expect game.{field}
  one roll in three is lucky:
{set_up}\
    # With no dice given, every roll is tried, and the chance must be exactly this.
    steps: |
      game.{field} = {event}()
    odds:
      game.{field}: 1/3
"""


def starter(name: str, bases: Sequence[str], rulebook: Rulebook, set_up: dict[str, Any]) -> str:
    """Its own names come from `name`, so that two starters can be played together."""
    taken = {*rulebook.constants, *rulebook.routines, *rulebook.rules, *rulebook.kinds}
    taken.update(member for enum in rulebook.enums.values() for member in enum.members)
    taken.update(rulebook.kinds["game"].fields)
    stem = "_".join(re.findall(r"[^\W_]+", name.lower()))
    stem = stem if stem.isidentifier() else "house_" + re.sub(r"[^0-9a-z_]", "", stem)

    def fresh(word: str) -> str:
        while word in taken:
            word += "_2"
        return word

    title, event = re.sub(r"[-_]+", " ", name).strip() or name, fresh(f"{stem}_roll")
    return _STARTER.format(
        name=_scalar(name),
        title=_scalar(capitalized(title)),
        bases=dump(list(bases), flow=True).strip(),
        changes="".join(f"{line}\n" for line in _changes(rulebook)),
        needs=fresh(f"{stem}_needs"),
        rule=fresh(f"{stem}_luck"),
        event=event,
        field=fresh(f"{stem}_lucky"),
        hook="".join(f"      {line}\n" for line in _hook(rulebook, event)),
        set_up=indent(dump(set_up), "    ") if set_up else "",
    )


def set_ups(rulebook: Rulebook) -> Iterator[dict[str, Any]]:
    """Set-ups for the examples, the plainest first. Most bases need none, but an `always` can ask for anything."""
    entities: dict[str, Any] = {}

    def required(kind: Kind) -> dict[str, str]:
        given = {}
        for name, field in kind.fields.items():
            if not field.is_required or field.is_derived:
                continue
            type = field.type.per_member
            if type.form == "kind":
                given[name] = f"some_{type.name}"
                if given[name] not in entities:
                    entities[given[name]] = entity = {"kind": type.name}
                    entity |= required(rulebook.kinds[type.name])
            elif type.form == "enum":
                given[name] = next(iter(rulebook.enums[type.name].members), "")
            else:
                given[name] = _PLACEHOLDERS[type.form]
        return given

    state = required(rulebook.kinds["game"])
    yield {key: part for key, part in (("state", state), ("entities", entities)) if part}
    for layer in reversed(rulebook.layers):
        for _, example in layer.mappings("examples"):
            yield {key.text: plain(part) for key, part in example if key.text in _SET_UP_KEYS}


def _changes(rulebook: Rulebook) -> Iterator[str]:
    sections = [*_constants(rulebook), *_rows(rulebook)]
    if sections:
        yield from ["", "change:", *sections]
    if rule := _removable(rulebook):
        yield from ["", "# Drop a whole rule.", f"#remove: [{rule}]"]


def _constants(rulebook: Rulebook) -> Iterator[str]:
    written = [
        f"    #{name}: {value}"
        for name, version in rulebook.merged.constants.items()
        if rulebook.constants[name].is_used and version.node and _is_short(value := _as_typed(version.node))
    ]
    if written:
        yield from ["  # Change a number. These are the values now.", "  constants:", *written[:_MOST_CONSTANTS]]


def _rows(rulebook: Rulebook) -> Iterator[str]:
    tables = rulebook.merged.tables
    rolled_on = [
        name for name in tables if "roll" in tables[name].body.text("key") and "gives" not in tables[name].body
    ]
    for name in [*rolled_on, *tables]:
        written = [
            f"        #{_scalar(row.heading.span.words)}: {cell}"
            for row in tables[name].rows
            if row.keys == row.heading.keys and _is_short(cell := _as_typed(row.cells))
        ]
        if written:
            yield "  # Change some rows of a table, and the others stay. Switch on the table's name and `rows:` too."
            yield from ["  tables:", f"    #{name}:", "      #rows:", *written[:_MOST_ROWS]]
            return


def _removable(rulebook: Rulebook) -> str | None:
    """A rule that no other needs."""
    hooks = [hook for routine in rulebook.hookable for hook in (*routine.hooks, *routine.cost_modifiers)]
    needed = {routine.rule.name for routine in rulebook.hookable if routine.rule}
    needed.update(name for hook in hooks for name in hook.despite)
    needed.update(hook.rule.name for hook in hooks if hook.label in needed)
    needed.update(name.text for each in rulebook.merged.preferences for name in (each.winner, each.loser))
    return next((hook.rule.name for hook in hooks if hook.word == "forbid" and hook.rule.name not in needed), None)


def _hook(rulebook: Rulebook, event: str) -> Iterator[str]:
    events = (each for each in rulebook.routines.values() if each.rule and each.sort != "value" and each.parameters)
    if target := min(events, key=lambda each: each.table is not None, default=None):
        subject = target.parameters[0].name
        yield "# Nothing in the game makes that roll until you tie it to something that happens:"
        yield f"#after {target.name}({subject}):"
        yield f'  #if {event}(): say "{{{subject}}} is lucky"'
        yield "# Other clauses start with: before, instead of, modify, forbid, allow, action, value."


def _as_typed(node: nodes.Node) -> str:
    if isinstance(node, nodes.Scalar):
        return node.span.text if node.curly else _scalar(node.text.strip())
    return dump(plain(node), flow=True).strip()


def _is_short(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_SUGGESTION and text.isprintable()


def _scalar(text: str) -> str:
    return dump([text]).removeprefix("- ").strip()
