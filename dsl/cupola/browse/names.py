"""Each name with a line of description, and the search among them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from cupola.browse.index import SORTS, Index, Item
from cupola.check.calls import signature
from cupola.check.model import Constant, Enum, Field, Routine, Rule, Tactic
from cupola.check.types import VOID
from cupola.check.words import Named
from cupola.diagnostics import Span
from cupola.diagnostics.wording import an, series
from cupola.load.loader import Rules
from cupola.load.texts import filled, spaced, wordings
from cupola.ruleset.nodes import Scalar
from cupola.ruleset.versions import Version
from cupola.sheet.prose import sentence
from cupola.sheet.rule_words import RuleWords, one_line

_COMMENT = re.compile(r"""\s*(\w+):(?:[^#"']|"[^"]*"|'[^']*')*\s#+(.*)""")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_MOST_NAMED = 3
_LONGEST_LINE = 94


class Entry(Struct):
    name: str  # a field's has its kind, as in `vehicle.armor`
    sort: str
    outline: str  # as a script would write it
    about: str
    ruleset: str  # empty for what the engine provides
    label: str  # what players call it, if that is not its name


def has_words(search: str, *texts: str) -> bool:
    """Whether each word starts a word of the texts. `_`, `-` and `.` stand between words, as a space does."""
    words = " " + " ".join(_words(" ".join(texts)))
    return all(f" {word}" in words for word in _words(search) or [search])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


class Describer:
    def __init__(self, rules: Rules, index: Index) -> None:
        self.index, self.context, self.program = index, rules.context, rules.program
        self.words, self.labels = RuleWords(rules.program), rules.rulebook.words
        self.with_braces = [each for each in wordings(rules.rulebook) if each.key == "text" and "{" in each.typed.text]

    def entries(self, search: str = "") -> list[Entry]:
        """Within each sort, those that have the words in their names come first."""
        items = [each for each in self.index.items.values() if each.span or each.sort == "field"]
        found = [(self.entry(item), item) for item in items]
        if search:
            found = [(it, at) for it, at in found if has_words(search, it.outline, it.label, it.about, *self.prose(at))]
        entries = (entry for entry, _ in found)
        return sorted(entries, key=lambda each: (SORTS.index(each.sort), not has_words(search, each.name)))

    def entry(self, item: Item) -> Entry:
        named, ruleset = _named(item), item.layer.id if item.layer else ""
        label = self.labels.heading(named) if self.labels.has_label(named) else ""
        return Entry(item.name, item.sort, self.outline(item), self.about(item), ruleset, label)

    def prose(self, item: Item) -> list[str]:
        """All the designer's words on a rule or a table."""
        thing = item.thing
        if isinstance(thing, Routine) and thing.table and thing.rule:
            labels = [cell.label for row in thing.table.rows if row.keys for cell in row.cells]
            return [thing.rule.text, thing.rule.cite, thing.rule.ruling, *labels]
        return [thing.text, thing.cite, thing.ruling] if isinstance(thing, Rule) else []

    def outline(self, item: Item) -> str:
        program, show = self.program, self.program.empty_world.show
        match thing := item.thing:
            case Enum():
                return f"{thing.name}: {', '.join(thing.members)}"
            case Constant():
                return f"{thing.name} = {show(program.constants[thing], thing.value.type)}"
            case Field():
                default = f" = {show(program.defaults[thing], thing.type)}" if thing.default else ""
                return f"{item.name}: {thing.type}{default}"
            case Routine():
                result = "" if thing.result == VOID else f" -> {thing.result}"
                return (
                    signature(thing) + result + (f"  # in {thing.rule.name}" if thing.rule and not thing.table else "")
                )
            case Rule():
                forbids = (hook for hook, _ in self.words.hooks.get(thing, ()) if hook.word == "forbid")
                labels = dict.fromkeys(hook.label for hook in forbids if hook.label)
                return thing.name + (f"  # forbids as {', '.join(labels)}" if labels else "")
        return item.name

    def about(self, item: Item) -> str:
        """The designer's own words, where there are any; and else what the scripts show."""
        if help := self.labels.help(_named(item)):
            return sentence(help)
        match thing := item.thing:
            case Rule():
                return _opening(self.words.rule(thing)) or self.place_of(item)
            case Routine():
                return self.routine(thing) or self.place_of(item)
            case Tactic():
                moves = ", ".join(dict.fromkeys(move.action.name for move in thing.moves))
                return f"Tries, in order: {moves}." if moves else "Never acts."
            case Version():
                return _comment(item.span) or self.preset(item)
        return _comment(item.span) or self.mention(item) or self.place_of(item)

    def routine(self, routine: Routine) -> str:
        rule = routine.rule
        if rule is None:
            return "Runs once, before a game's steps."
        if routine.table:
            return _opening(rule.text) or f"{self.words.key(routine)}, and look up the row."
        own = self.words.body(routine)
        is_helper = routine.sort == "value" and rule.name != routine.name and len(self.words.clauses(rule)) > 1
        is_plain = own and "(" not in own and len(own) < _LONGEST_LINE
        return sentence(own) if (is_helper and is_plain) or not rule.text else _opening(rule.text)

    def mention(self, item: Item) -> str:
        """A sentence that names a constant in braces; or else one that has the name's words, in a rule that uses it."""
        for wording in self.with_braces if item.sort == "constant" else ():
            for words in _sentences(wording.typed.text):
                if f"{{{item.name}}}" in words:
                    return filled(words, wording.writer, self.program)
        users = (each.thing for each in self.index.subjects(item, "changes", "reads"))
        rules = (each.rule if isinstance(each, Routine) else each for each in users)
        sentences = (words for rule in rules if isinstance(rule, Rule) for words in _sentences(rule.text))
        name = " ".join(_words(item.name.rpartition(".")[2]))
        return next((words for words in sentences if f" {name} " in f" {' '.join(_words(words))} "), "")

    def preset(self, item: Item) -> str:
        blueprint = self.context.presets[item.name]
        fields = self.program.rulebook.kinds[blueprint.kind].fields
        settings = [(name, each.value) for name, each in blueprint.settings.items() if isinstance(each.value, Scalar)]
        parts = [
            f"{self.labels.label(fields[name])} {spaced(it.span.words)}" for name, it in settings if name in fields
        ]
        parts += [f"carries {series(map(spaced, blueprint.carried))}"] if blueprint.carried else []
        return sentence(an(spaced(blueprint.kind)) + (f": {', '.join(parts)}" if parts else ""))

    def place_of(self, item: Item) -> str:
        index = self.index
        ties = {
            "defines": index.objects(item, "defines"),
            "hooks": index.objects(item, "hooks"),
            "changed by": index.subjects(item, "changes"),
            "read by": index.subjects(item, "reads"),
            "used by": index.subjects(item, "uses", "calls"),
        }
        parts = [f"{verb} {_few(others)}" for verb, others in ties.items() if others]
        return sentence("; ".join(parts) or "no rule uses it")


def _named(item: Item) -> Named | str:
    return item.name if isinstance(item.thing, Version) else item.thing


def _few(items: Iterable[Item]) -> str:
    names = list(dict.fromkeys(each.name for each in items))
    more = len(names) - _MOST_NAMED
    return series([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)


def _sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(one_line(text))


def _opening(text: str) -> str:
    return _sentences(text)[0]


def _comment(name: Span | None) -> str:
    """The `#` comment at the end of the line that starts with a name."""
    line = _COMMENT.fullmatch(name.place.source.line(name.place.line)) if name else None
    return sentence(one_line(line[2])) if name and line and line[1] == name.text else ""
