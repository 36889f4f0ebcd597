"""What differs between two sets of rules in force: was, and now."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from cupola.check.model import Cell, Field, Routine, Row, Rule
from cupola.diagnostics.wording import series
from cupola.ir.program import Program
from cupola.load.loader import OVERRIDE
from cupola.load.table_keys import key_formula
from cupola.load.texts import figure, shown, spaced, wordings
from cupola.ruleset import nodes
from cupola.ruleset.layers import Layer
from cupola.sheet.outdated import Outdated
from cupola.sheet.prose import heading
from cupola.sheet.rule_words import UNWORDED, RuleWords, keys_words, one_line
from cupola.syntax.rows import Keys

_REWRITTEN = "Changed in its script"
_PRESET = "Ready-made: "
_ABSENT = "", "", None

_Figures = dict[str, tuple[str, str, Layer | None]]  # by name: its label, its value in words, and who set it


class Difference(Struct):
    what: str
    was: str  # empty if it is new
    now: str  # empty if it is gone
    by: str  # the title of the ruleset behind it, where one is
    sort: Literal["rule", "table", "row", "words", "figure", "set-up"]


def titles(layers: list[Layer]) -> str:
    """Those that none of the others extends."""
    tops = [one_line(layer.title) for layer in layers if not any(other.extends(layer) for other in layers)]
    return series(tops) if tops else "No rules"


def differences(before: Program, after: Program, has_blanks: bool = True) -> list[Difference]:
    return [] if before is after else list(_Differ(before, after, has_blanks).all())


class _Differ:
    def __init__(self, before: Program, after: Program, has_blanks: bool) -> None:
        self.before, self.after = before, after
        self.old, self.new = RuleWords(before, has_blanks), RuleWords(after, has_blanks)
        self.outdated = Outdated(after, before)
        self.old_paths = {layer.path for layer in before.rulebook.layers}
        # Words are compared as typed, or one changed constant would be listed again for each text that names it.
        every = (*wordings(before.rulebook), *wordings(after.rulebook))
        self.typed = {(each.owner, each.key): one_line(each.typed.text) for each in every}

    def is_reworded(self, old: Rule | Cell, new: Rule | Cell, key: str) -> bool:
        return self.typed.get((old, key)) != self.typed.get((new, key))

    def all(self) -> Iterator[Difference]:
        yield from self.rules()
        yield from self.tables()
        yield from self.figures(_in_play(self.before), _in_play(self.after), "figure")
        yield from self.figures(_set_up(self.before), _set_up(self.after), "set-up")

    def figures(self, was: _Figures, now: _Figures, sort: Literal["figure", "set-up"]) -> Iterator[Difference]:
        for name in now | was:
            what = (now.get(name) or was[name])[0]
            (_, old, old_layer), (_, new, layer) = was.get(name, _ABSENT), now.get(name, _ABSENT)
            # A figure that only follows another, with the same ruleset behind it, would say it twice.
            only_follows = old_layer and layer and old_layer.path == layer.path
            if old != new and not only_follows and not (layer and layer.id == OVERRIDE):
                if old and new and what.startswith(_PRESET):
                    old, new = _apart_from(new, old), _apart_from(old, new)
                yield Difference(what, old, new, self.credit(layer), sort)

    def credit(self, layer: Layer | None) -> str:
        return one_line(layer.title) if layer and layer.path not in self.old_paths else ""

    def remover(self, name: str) -> str:
        removal = self.after.rulebook.merged.removed.get(name)
        return self.credit(removal.layer if removal else None)

    def rules(self) -> Iterator[Difference]:
        was, now = self.before.rulebook.rules, self.after.rulebook.rules
        for name in now | was:
            old, new = was.get(name), now.get(name)
            what = f"Rule: {self.new.labels.label(new) if new else self.old.labels.label(was[name])}"
            if old and new:
                if pair := self.changed_rule(old, new):
                    yield Difference(what, *pair, self.credit(new.set_by), "rule")
            elif new:
                yield Difference(
                    what, "", self.outdated.quote(new, self.new) or UNWORDED, self.credit(new.set_by), "rule"
                )
            elif old:
                yield Difference(what, self.old.rule(old) or UNWORDED, "", self.remover(name), "rule")

    def changed_rule(self, old: Rule, new: Rule) -> tuple[str, str] | None:
        """The first way of putting it that shows a difference, so that an unchanged `text:` hides none."""
        ways = [(self.old.rule(old), self.new.rule(new))] if self.is_reworded(old, new, "text") else []
        if _script(old, self.before) != _script(new, self.after):
            ways += [(self.old.script(old), self.new.script(new)), (self.old.rule(old), _REWRITTEN)]
        if self.is_reworded(old, new, "ruling"):
            ways.append((f"Ruling: {one_line(old.ruling) or 'none'}", f"Ruling: {one_line(new.ruling) or 'none'}"))
        return next(((was or UNWORDED, now) for was, now in ways if now and was != now), None)

    def tables(self) -> Iterator[Difference]:
        was, now = ({k: v for k, v in each.rulebook.routines.items() if v.table} for each in (self.before, self.after))
        for name in now | was:
            old, new = was.get(name), now.get(name)
            what = f"Table: {self.new.labels.label(new) if new else self.old.labels.label(was[name])}"
            if old and new and _shape(old) == _shape(new):
                yield from self.rows(what, old, new)
            else:
                by = self.credit(new.table.key_set_by) if new and new.table else self.remover(name)
                yield Difference(what, _whole(old, self.old), _whole(new, self.new), by, "table")

    def rows(self, what: str, old: Routine, new: Routine) -> Iterator[Difference]:
        assert old.rule and new.rule
        old_rows, new_rows = self.old.rows(old), self.new.rows(new)
        pairs: list[tuple[str, Row | None, Row | None]] = []
        for row in new_rows:
            pairs += [
                (keys_words(keys, row.heading, self.new.labels), rival, row)
                for keys, rival in _rivals(row, old_rows)
                if keys
            ]
        for row in old_rows:  # only the keys that no new row has are left to tell
            keys, fallback = _rivals(row, new_rows)[-1]
            pairs += [(keys_words(keys, row.heading, self.new.labels), row, fallback)] if keys else []
        for where, was, now in pairs:
            if words := self.changed_row(was, now, old, new):
                yield Difference(f"{what}, row {where.lower()}", *words, self.credit((now or new.rule).set_by), "row")
        for key in ("text", "ruling"):
            if self.is_reworded(old.rule, new.rule, key):
                words = one_line(getattr(old.rule, key)), one_line(getattr(new.rule, key))
                yield Difference(f"{what}, {key}", *words, "", "words")

    def changed_row(self, was: Row | None, now: Row | None, old: Routine, new: Routine) -> tuple[str, str] | None:
        """By its labels, unless they are the same over other scripts."""
        cells = list(zip(was.cells, now.cells, strict=True)) if was and now else []
        by_label = not cells or any(self.is_reworded(*pair, "label") for pair in cells)
        if not by_label and all(one.span.text == other.span.text for one, other in cells):
            return None
        words = _row(was, old, self.old, by_label), _row(now, new, self.new, by_label)
        if words[0] != words[1]:
            return words
        return (words[0], _REWRITTEN) if UNWORDED in words[0] else None


def _rivals(row: Row, others: list[Row]) -> list[tuple[Keys, Row | None]]:
    """The keys that a row shares with each of the others, and last those that fall to their `else` or to none."""
    rivals = [each for each in others if each.heading.natural is row.heading.natural]
    fallback = next((each for each in rivals if each.heading.is_else), None)
    left = row.keys - Keys.union(each.keys for each in rivals)
    return [*((row.keys & each.keys, each) for each in rivals), (left, fallback)]


def _script(rule: Rule, program: Program) -> str:
    body = program.rulebook.merged.rules[rule.name].node
    return body.text("script") if isinstance(body, nodes.Mapping) else ""


def _shape(routine: Routine) -> object:
    table = routine.table
    assert table
    return key_formula(table).span.words, table.column and table.column.span.words, [c.keys for c in table.columns]


def _row(row: Row | None, routine: Routine, words: RuleWords, with_labels: bool = True) -> str:
    if row is None or routine.table is None:
        return ""
    cells = [(words.cell if with_labels else words.cell_script)(cell, routine) for cell in row.cells]
    columns = [f"{keys_words(each.keys, each, words.labels)}: " for each in routine.table.columns] or [""]
    return "; ".join(column + cell for column, cell in zip(columns, cells, strict=True))


def _whole(routine: Routine | None, words: RuleWords) -> str:
    if routine is None:
        return ""
    rows = (
        f"{keys_words(row.keys, row.heading, words.labels)}: {_row(row, routine, words)}" for row in words.rows(routine)
    )
    return "\n".join([words.key(routine), *rows])


def starting_value(field: Field, program: Program) -> str:
    return "given at set-up" if field.is_required else shown(program.defaults[field], field.type, program)


def _in_play(program: Program) -> _Figures:
    """Constants, and the ranking of rival rules."""
    figures: _Figures = {}
    for name, constant in program.rulebook.constants.items():
        figures[name] = program.rulebook.words.heading(constant), figure(constant, program) or "“”", constant.set_by
    for each in program.rulebook.merged.preferences:
        pair = sorted(f"“{heading(rule.text)}”" for rule in (each.winner, each.loser))
        what = f"When {series(pair)} both apply"
        figures[what] = what, f"“{heading(each.winner.text)}” comes first", each.layer
    return figures


def _set_up(program: Program) -> _Figures:
    """All else that a ruleset can set."""
    rulebook, merged, labels = program.rulebook, program.rulebook.merged, program.rulebook.words
    figures: _Figures = {}
    for kind in rulebook.kinds.values():
        for field in kind.fields.values():
            if field.span:
                what, value = f"{labels.heading(kind)}: {labels.label(field)}", starting_value(field, program)
                value += "" if field.is_required else ", by default"
                figures[f"{kind.name}.{field.name}"] = what, value, field.set_by
    for name, members in merged.enums.items():
        for member, versions in members.parts.items():
            figures[f"{name}.{member}"] = f"{heading(name)}: {labels.label(member)}", "in the game", versions[0].layer
    for name, versions in merged.presets.items():
        fields = {path: words for version in versions for path, words in _leaves(version.node)}
        words = ", ".join(f"{path} {words}".strip() for path, words in fields.items())
        figures[name] = _PRESET + labels.label(name), words, versions[-1].layer
    return figures


def _apart_from(other: str, fields: str) -> str:
    """Of a preset's many fields, only those that differ."""
    return ", ".join(each for each in fields.split(", ") if each not in other.split(", ")) or "the usual"


def _leaves(node: nodes.Node | None, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(node, nodes.Mapping) and node.entries:
        for name, inner in node:
            yield from _leaves(inner, f"{path} {spaced(name.text)}".strip())
    else:
        scalars = [node] if isinstance(node, nodes.Scalar) else nodes.scalars_of(node)
        yield path, " and ".join(spaced(one_line(each.text)) for each in scalars)
