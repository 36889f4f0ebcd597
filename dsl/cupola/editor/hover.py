"""What an editor says about a name."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from cupola.check.calls import signature
from cupola.check.model import (
    Constant,
    Entity,
    Enum,
    Field,
    Group,
    Hook,
    Kind,
    Local,
    Member,
    Player,
    Routine,
    Rule,
    Rulebook,
    Tactic,
)
from cupola.check.scope import Named
from cupola.check.types import ERROR, VOID
from cupola.diagnostics import Span
from cupola.diagnostics.wording import listing
from cupola.editor.cursor import Cursor
from cupola.editor.navigation import Heading, find_at, head_of, hooks_on
from cupola.editor.review import Review
from cupola.editor.terms import Term


class Section(Struct):
    caption: str  # Cupola's own words
    lines: list[str]  # the designer's


class Hover(Struct):
    span: Span
    sections: list[Section]


def outline(named: Named | Heading | Term) -> str:
    """One line, much as the thing is declared."""
    match named:
        case Routine():
            result = "" if named.result in (VOID, ERROR) else f" -> {named.result}"
            costs = ", ".join(cost.span.words for cost in named.costs)
            sort = "table" if named.table else named.sort
            return f"{sort} {signature(named)}{result}" + (f" costs {costs}" if costs else "")
        case Field():
            default = f" = {named.default.span.words}" if named.default else ""
            return f"{named.kind}.{named.name}: {named.type}{default}"
        case Constant():
            return f"constant {named.name}: {named.value.type} = {named.value.span.words}"
        case Local():
            return named.name if named.type == ERROR else f"{named.name}: {named.type}"
        case Member():
            return f"{named.type}.{named.name}"
        case Entity():
            return f"{named.full_name}: {named.kind.name}"
        case Group():
            return f"{named.name}: {listing(each.name for each in named.entities) or 'empty'}"
        case Player():
            controlled = listing(each.name for each in named.controls if not each.vehicle)
            return f"player {named.name}, who controls {controlled or 'nothing'}"
        case Tactic():
            return f"tactic {named.name}: {listing(move.span.words for move in named.moves)}"
        case Enum():
            return f"enum {named.name}: {listing(named.members)}"
        case Kind():
            return f"kind {named.name}: {listing(named.fields)}"
        case Rule():
            return f"rule {named.name}, in {named.set_by.id}"
        case Heading():
            return f"ruleset {named.name}"
        case Term():
            return named.outline


def hover_at(cursor: Cursor, review: Review, others: Iterable[Review]) -> Hover | None:
    """Hooks are looked for in the file's own rules first, and then in the others'."""
    found = find_at(cursor, review)
    if found is None or (named := found.named) is None:
        return None
    rulebooks = [each.checked.rules.rulebook for each in (review, *others) if each.checked.rules]
    sections = [Section("", [outline(named)]), *_details(named, rulebooks)]
    filled = [Section(each.caption, [line for line in each.lines if line]) for each in sections]
    return Hover(found.span, [each for each in filled if each.lines])


def _details(named: Named | Heading | Term, rulebooks: Sequence[Rulebook]) -> Iterator[Section]:
    if isinstance(named, Heading):
        yield Section("", [named.title, *named.text.splitlines()])
    elif isinstance(named, Term):
        yield Section("", [named.meaning])
    elif isinstance(named, Player):
        plays = named.plays
        yield Section("Wants", [named.wants.span.words] if named.wants else [])
        yield Section("May", [move.span.words for move in named.may or ()])
        yield Section("May not", [move.span.words for move in named.may_not])
        yield Section(
            "Plays", [plays] if isinstance(plays, str) else [plays.name, *(m.span.words for m in plays.moves)]
        )
    elif isinstance(named, Constant | Field):
        for words in (each.words for each in rulebooks[:1]):
            yield Section("", [words.heading(named) if words.has_label(named) else "", words.help(named)])
        yield Section("Set by", [named.set_by.id] if named.set_by else [])
        yield Section("Assumed", [named.assumed.reason] if named.assumed else [])
    elif isinstance(named, Routine):
        if named.rule:
            yield from _words(named.rule)
            yield Section("From", [f"{named.rule.name}, in {named.rule.set_by.id}"])
        yield Section("Assumed", [named.table.assumed.reason] if named.table and named.table.assumed else [])
        yield Section("Hooked by", [_hook(hook) for hook in hooks_on(named, rulebooks)])
    elif isinstance(named, Rule):
        yield from _words(named)
        routines = [each for rulebook in rulebooks[:1] for each in rulebook.routines.values() if each.rule is named]
        yield Section("Defines", [outline(routine) for routine in routines])
        hooks = (hook for routine in routines for hook in hooks_on(routine, rulebooks))
        yield Section("Hooked by", list(dict.fromkeys(map(_hook, hooks))))
        every_hook = [hook for rulebook in rulebooks for routine in rulebook.hookable for hook in routine.hooks]
        own = {named.name} | {hook.label for hook in every_hook if hook.rule is named}
        exceptions = (hook for hook in every_hook if not own.isdisjoint(hook.despite))
        yield Section("Exceptions", list(dict.fromkeys(map(_hook, exceptions))))


def _words(rule: Rule) -> Iterator[Section]:
    yield Section("", rule.text.splitlines())
    yield Section("Cites", [rule.cite])
    yield Section("Ruling", rule.ruling.splitlines())


def _hook(hook: Hook) -> str:
    return f"{hook.rule.name} ({hook.rule.set_by.id}): {head_of(hook).words}"
