"""All that there is to say about one name."""

from textwrap import dedent

from msgspec import Struct

from cupola.browse.hooks_to_copy import as_written, hook_to_copy, rows_in_force
from cupola.browse.index import Index, Item, Verb
from cupola.browse.names import Describer, Entry
from cupola.check.model import Constant, Field, Routine, Rule, Rulebook
from cupola.check.scripts import clauses_in
from cupola.diagnostics import Diagnostics
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.ruleset.versions import Version
from cupola.ruleset.yaml_text import dump
from cupola.sheet.rule_words import one_line
from cupola.syntax import tree

_PASSIVE: dict[Verb, str] = {
    "defines": "defined_in",
    "calls": "called_by",
    "reads": "read_by",
    "changes": "changed_by",
    "uses": "used_by",
    "hooks": "hooked_by",
    "overrules": "overruled_by",
}


class Link(Struct, frozen=True):
    name: str
    sort: str  # an Entry's, or `game`
    ruleset: str
    clause: str  # the head of the hook, where one makes the link


class Topic(Entry):
    file: str | None
    line: int | None
    text: str
    cite: str
    ruling: str
    assumed: str
    script: str  # as it now stands
    links: dict[str, list[Link]]  # under each Verb, and its passive
    extends: list[str]  # what a house rule has to extend for the hook
    hook: str


def topic(item: Item, describer: Describer) -> Topic:
    entry, thing, rulebook = describer.entry(item), item.thing, describer.index.rulebook
    rule = thing.rule if isinstance(thing, Routine) else thing
    text, cite, ruling = map(one_line, (rule.text, rule.cite, rule.ruling) if isinstance(rule, Rule) else ("", "", ""))
    figure = thing.table if isinstance(thing, Routine) else thing if isinstance(thing, Constant | Field) else None
    place, rulesets = item.span.place if item.span else None, rulebook.rulesets
    bases = {base for layer in rulesets for base in layer.bases}
    is_the_games = bool(item.layer and item.layer.is_game)
    return Topic(
        *(entry.name, entry.sort, entry.outline, entry.about, entry.ruleset, entry.label),
        file=place.source.name if place else None,
        line=place.line if place else None,
        text=text,
        cite=cite,
        ruling=ruling,
        assumed=figure.assumed.reason if figure and figure.assumed else "",
        script=_script(item, rulebook).rstrip(),
        links=_links(item, describer.index),
        extends=[layer.id for layer in rulesets if layer not in bases],
        hook="" if is_the_games else hook_to_copy(item, rulebook),
    )


def _links(item: Item, index: Index) -> dict[str, list[Link]]:
    """A rule answers for all that it defines."""
    own = [item, *index.objects(item, "defines")]
    links: dict[str, dict[Link, None]] = {key: {} for pair in _PASSIVE.items() for key in pair}
    for each in own:
        for tie in index.outward.get(each, ()):
            if tie.object not in own[1:] or tie.verb == "defines":
                links[tie.verb][_link(tie.object, tie.clause)] = None
        for tie in index.inward.get(each, ()):
            if tie.subject not in own or not own[1:]:
                links[_PASSIVE[tie.verb]][_link(tie.subject, tie.clause)] = None
    return {key: list(found) for key, found in links.items()}


def _link(item: Item, clause: str) -> Link:
    return Link(item.name, item.sort, item.layer.id if item.layer else "", clause)


def _script(item: Item, rulebook: Rulebook) -> str:
    merged, thing = rulebook.merged, item.thing
    if isinstance(thing, Version):
        first, *changes = (dump(as_written(each.node), flow=None) for each in merged.presets[item.name])
        authors = (each.layer.id for each in merged.presets[item.name][1:])
        return first + "".join(
            f"# as `{author}` changes it\n{text}" for author, text in zip(authors, changes, strict=True)
        )
    if isinstance(thing, Routine) and thing.table:
        table = merged.tables[item.name]
        layout = {key: part for key, part in as_written(table.body).items() if key not in ("text", "cite", "ruling")}
        return dump(layout | {"rows": rows_in_force(table)}, flow=None)
    rule = thing.rule if isinstance(thing, Routine) else thing
    body = merged.rules[rule.name].node if isinstance(rule, Rule) else None
    script = body.scalar("script") if isinstance(body, Mapping) else None
    if script and isinstance(thing, Routine):
        return _definition(thing.name, script)
    return dedent(script.text) if script else ""


def _definition(name: str, script: Scalar) -> str:
    """From its first word up to the next clause, less the comments that lead that one in."""
    clauses = clauses_in(script, Diagnostics())
    at = next(at for at, each in enumerate(clauses) if isinstance(each, tree.Definition) and each.name.name == name)
    end = clauses[at + 1].span.start if clauses[at + 1 :] else None
    lines = script.snippet.text[clauses[at].span.start : end].split("\n")
    return "\n".join(line for line in lines if not line.startswith("#"))
