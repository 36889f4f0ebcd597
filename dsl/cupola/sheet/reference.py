"""The rules in force as a reference for players. The templates lay this out, and JSON gives it as it is."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from cupola.check import typed
from cupola.check.model import Assumption, Hook, Move, Routine, Rule
from cupola.check.words import Named
from cupola.diagnostics.wording import percent, series
from cupola.ir.program import Program
from cupola.load.texts import figure, filled, spaced
from cupola.ruleset.layers import Layer
from cupola.sheet.cards import Card
from cupola.sheet.differences import Difference, differences, starting_value, titles
from cupola.sheet.outdated import Outdated
from cupola.sheet.picture import Picture
from cupola.sheet.prose import Prose, TooLong, capital, heading, sentence
from cupola.sheet.roles import Group, actions_by_role, actions_within
from cupola.sheet.row_chances import row_chances
from cupola.sheet.rule_words import UNWORDED, RuleWords, keys_words, one_line

_LONGEST_DENOMINATOR = 10_000


class Note(Struct):
    name: str
    text: str


class Entry(Struct):
    """What a rule and a table have in common."""

    id: str
    name: str
    text: str
    cite: str
    ruling: str
    house_rule: str  # the title of the house rule that wrote it, if one did
    amended: list[str]  # how house rules bear on it, which its own text cannot know
    topic: str = ""  # the heading that it stands under on a quick sheet


class Action(Struct):
    id: str
    name: str
    text: str
    cite: str
    house_rule: str
    amended: list[str]
    cost: str
    cost_modifiers: list[str]
    limits: list[str]


class Actions(Struct):
    heading: str
    limits: list[str]  # that hold for every action of this kind, in this group and those after it
    actor: str
    actions: list[Action]
    exceptions: list[Note]  # the rules that lift some of their limits


class TableRow(Struct):
    key: str
    cells: list[str]
    chance: str  # exact
    chance_in_words: str
    house_rule: str
    see_also: list[str]


class Table(Struct):
    entry: Entry
    key: str
    column: str
    columns: list[str]
    chance_heading: str  # empty where the rows have no chances
    rows: list[TableRow]
    modifiers: list[str]
    assumed: str


class Figure(Struct):
    name: str
    value: str
    house_rule: str
    is_assumed: bool


class Tactic(Struct):
    name: str
    house_rule: str
    moves: list[str]  # the first that is permitted is taken


class Topic(Struct):
    """The rules and tables of one file, on a quick sheet."""

    heading: str
    is_sequence: bool  # it tells the order of play
    names_its_rules: bool  # the file's own name says too little about them


class Sheet(Struct):
    title: str
    base: str
    text: str
    house_rules: list[Note]
    differences: list[Difference]
    actions: list[Actions]
    tables: list[Table]
    rules: list[Entry]
    figures: list[Figure]
    assumptions: list[Note]
    is_quick: bool = False
    cards: list[Card] = []
    tactics: list[Tactic] = []
    board: Picture | None = None
    topics: list[Topic] = []
    scenario: list[str] = []  # its sides, and the figures of the game as a whole


def make_sheet(program: Program, base: Program, title: str = "") -> Sheet:
    """`base` is the game without its house rules."""
    return SheetMaker(program, base, has_blanks=True).sheet(title)


class SheetMaker:
    def __init__(self, program: Program, base: Program, has_blanks: bool) -> None:
        self.program = program
        self.rulebook = program.rulebook
        self.words, self.labels = RuleWords(program, has_blanks), program.rulebook.words
        self.base = base
        paths = {layer.path for layer in self.base.rulebook.layers}
        self.house = [layer for layer in self.rulebook.layers if layer.path not in paths]
        self.outdated = Outdated(program, base)

    def sheet(self, title: str) -> Sheet:
        rulebook, bases = self.rulebook, self.base.rulebook.layers
        return Sheet(
            title=one_line(title) or (f"{titles(bases)}, with house rules" if self.house else titles(bases)),
            base=titles(bases),
            text=next((self.about(each) for each in reversed(rulebook.layers) if each not in self.house), ""),
            house_rules=[Note(one_line(layer.title), self.about(layer)) for layer in self.house if not layer.is_game],
            differences=differences(self.base, self.program, self.words.has_blanks),
            actions=list(self.action_groups()),
            tables=[self.table(each) for each in rulebook.routines.values() if each.table],
            rules=[self.entry(rule, self.words.rule(rule) or sentence(UNWORDED)) for rule in rulebook.rules.values()],
            figures=sorted(self.figures(), key=lambda each: each.name.casefold()),
            assumptions=[self.assumption(each) for each in rulebook.assumptions],
            tactics=[
                Tactic(
                    heading(name), self.origin(rulebook.merged.tactics[name].layer), list(map(self.move, each.moves))
                )
                for name, each in rulebook.tactics.items()
            ],
        )

    def figures(self) -> Iterator[Figure]:
        for each in self.rulebook.constants.values():
            if not self.labels.is_bookkeeping(each):
                value, origin = figure(each, self.program), self.origin(each.set_by)
                yield Figure(self.labels.heading(each), value, origin, bool(each.assumed))

    def move(self, move: Move) -> str:
        prose, parameters = self.words.prose(move.action.parameters), move.action.parameters
        try:
            fixed = [f"{spaced(parameters[at].name)}: {prose.value(value)}" for at, value in move.fixed.items()]
            when = f", if {prose.condition(move.when)}" if move.when else ""
            when += _preference(move.preferring, prose) if move.preferring else ""
        except TooLong:
            return f"{self.labels.heading(move.action)}, at times ({UNWORDED.lower()})"
        return self.labels.heading(move.action) + (f" ({', '.join(fixed)})" if fixed else "") + when

    def assumption(self, assumption: Assumption) -> Note:
        constants = [each for each in self.rulebook.constants.values() if each.assumed is assumption]
        fields = [each for kind in self.rulebook.kinds.values() for each in kind.fields.values()]
        values = [figure(each, self.program) for each in constants]
        values += [starting_value(each, self.program) for each in fields if each.assumed is assumption]
        about: list[Named] = [*constants, *(each for each in fields if each.assumed is assumption)]
        about += (each for each in self.rulebook.routines.values() if each.table and each.table.assumed is assumption)
        kind, _, name = assumption.name.rpartition(".")
        name = capital(f"{spaced(kind) if kind else ''} {self.labels.label(about[0] if about else name)}".strip())
        return Note(f"{name}: {', '.join(values)}" if values else name, sentence(assumption.reason))

    def about(self, layer: Layer) -> str:
        return one_line(filled(layer.text, layer, self.program))

    def origin(self, layer: Layer) -> str:
        return one_line(layer.title) if layer in self.house else ""

    def entry(self, rule: Rule, text: str, labels: str = "", beside: str = "") -> Entry:
        routines, hooks = self.words.definitions.get(rule, []), self.words.hooks.get(rule, [])
        amended = self.outdated.notes(f"{text} {rule.ruling} {labels}", self.words.clauses(rule), (), beside)
        if not rule.is_table:
            rivals = [other for hook, routine in hooks for other in routine.hooks if other.names(hook)]
            on_it = [hook for each in routines for hook in (*each.hooks, *each.cost_modifiers)]
            amended += _see_also(self.house_rules_among([*rivals, *on_it], rule))
        words = text, one_line(rule.cite), one_line(rule.ruling)
        name = self.labels.heading(self.rulebook.routines[rule.name] if rule.is_table else rule)
        return Entry(rule.name, name, *words, self.origin(rule.set_by), amended)

    def house_rules_among(self, hooks: Iterable[Hook], besides: Rule | None) -> list[str]:
        rules = (hook.rule for hook in hooks if hook.rule.set_by in self.house and hook.rule is not besides)
        return list(dict.fromkeys(f"“{self.labels.heading(rule)}”" for rule in rules))

    def action_groups(self) -> Iterator[Actions]:
        groups = actions_by_role(self.program)
        kinds = dict.fromkeys(group.kind for group in groups)
        for kind in kinds:
            own = [group for group in groups if group.kind is kind]
            every = [action for group in own for action in group.actions]
            reasons = [set(map(self.words.reason, action.hooked("forbid"))) for action in every]
            shared = set.intersection(*reasons) if len(every) > 1 else set()
            for group in own:
                speaks_for_all = group is own[0]
                common = self.limits(every, shared if speaks_for_all else set())
                limits = [self.limits([action], reasons[every.index(action)] - shared) for action in group.actions]
                lifting = dict.fromkeys(rule for each in (common, *limits) for rules in each.values() for rule in rules)
                yield Actions(
                    self.who(group, names_kind=len(kinds) > 1),
                    list(common),
                    spaced(kind.name) if kind else "",
                    [self.action(action, list(each)) for action, each in zip(group.actions, limits, strict=True)],
                    [Note(self.labels.heading(rule), self.outdated.quote(rule, self.words)) for rule in lifting],
                )

    def who(self, group: Group, names_kind: bool) -> str:
        if group.kind is None:
            return "Any player"
        kind = self.labels.label(group.kind)
        if group.field is None:
            return f"Any {kind}"
        if not group.roles:
            return f"No {kind}, except as noted"
        members = self.rulebook.enums[group.field.type.present.name].members
        if len(group.barred) < len(group.roles):
            return f"Any {kind} except {series(self.labels.label(members[each]) for each in group.barred)}"
        roles = series((self.labels.label(members[each]) for each in group.roles), "or")
        return capital(f"{kind}: {roles}" if names_kind else roles)

    def limits(self, actions: list[Routine], wanted: set[str]) -> dict[str, list[Rule]]:
        """The wanted reasons for refusing these actions, each with the rules that make exceptions to it."""
        lifting: dict[str, dict[Rule, None]] = {}
        for action in actions:
            for forbid in action.hooked("forbid"):
                if (reason := self.words.reason(forbid)) in wanted:
                    allows = [allow for allow in action.hooked("allow") if allow.names(forbid)]
                    if all(allow.when for allow in allows) or len(actions) > 1:
                        lifting.setdefault(reason, {}).update(dict.fromkeys(allow.rule for allow in allows))
        return {
            reason
            + (f" (but see {series(f'“{self.labels.heading(each)}”' for each in rules)})" if rules else ""): list(rules)
            for reason, rules in lifting.items()
        }

    def action(self, action: Routine, limits: list[str]) -> Action:
        rule, words = action.rule, self.words
        assert rule
        text = one_line(rule.text) or sentence(words.body(action) or UNWORDED)
        nearby = [*words.clauses(rule), *action.hooked("forbid")]
        amended = self.outdated.notes(" ".join([text, *limits]), [action], nearby, words.cost(action))
        effects = [hook for hook in action.hooks if hook.word in ("instead", "before", "after")]
        amended += _see_also(self.house_rules_among(effects, rule))
        return Action(
            action.name,
            self.labels.heading(action),
            text,
            one_line(rule.cite),
            self.origin(rule.set_by),
            amended,
            self.whole_cost(action),
            [self.modifier(hook) + self.source(hook) for hook in action.cost_modifiers],
            limits,
        )

    def whole_cost(self, action: Routine) -> str:
        within = (each for each in actions_within(action) if each.costs)
        parts = [
            self.words.cost(action),
            *(f"{self.words.cost(each)} for each {self.labels.heading(each)}" for each in within),
        ]
        return ", and ".join(filter(None, parts))

    def modifier(self, hook: Hook, is_shift: bool = False) -> str:
        words = capital(self.words.shift(hook)) if is_shift else self.words.modifier(hook)
        return words or self.outdated.quote(hook.rule, self.words) or UNWORDED

    def source(self, hook: Hook) -> str:
        return f" (house rule “{self.labels.heading(hook.rule)}”)" if hook.rule.set_by in self.house else ""

    def table(self, routine: Routine) -> Table:
        table, rule, words = routine.table, routine.rule, self.words
        assert table and rule
        chances = row_chances(routine, self.program)
        rows = []
        for row in words.rows(routine):
            nodes = typed.walk(*(cell.body for cell in row.cells))
            called = [node.routine for node in nodes if isinstance(node, typed.Call) and node.routine is not routine]
            chance = chances.rows[row] if chances else None
            rows.append(
                TableRow(
                    keys_words(row.keys, row.heading, self.labels),
                    [words.cell(cell, routine) for cell in row.cells],
                    "" if chance is None else str(chance),
                    "" if chance is None else _chance(chance),
                    self.origin(row.set_by) if row.set_by is not rule.set_by else "",
                    self.house_rules_among((hook for each in called for hook in each.hooks), None),
                )
            )
        labels = " ".join(cell.label for row in words.rows(routine) for cell in row.cells)
        printed = " ".join([words.key(routine), *(cell for row in rows for cell in row.cells)])
        return Table(
            self.entry(rule, one_line(rule.text), labels, printed),
            words.key(routine),
            words.selector(routine, table.column) if table.column else "",
            [keys_words(each.keys, each, self.labels) for each in table.columns]
            or ["Effect" if words.key(routine) == "Result" else "Result"],
            "" if not chances else "Chance, unmodified" if chances.is_unmodified else "Chance",
            rows,
            list(dict.fromkeys(self.table_modifiers(routine))),
            sentence(table.assumed.reason) if table.assumed else "",
        )

    def table_modifiers(self, routine: Routine) -> Iterator[str]:
        table = routine.table
        assert table
        for part in table.parts:
            for hook in part.hooked("modify"):
                source = self.source(hook) or f" (rule “{self.labels.heading(hook.rule)}”)"
                yield self.modifier(hook, part is table.shift) + source
        for target, hooks in ((table.key, table.key.hooked("instead")), (routine, routine.hooks)):
            for hook in hooks:
                quoted = self.outdated.quote(hook.rule, self.words) if hook.rule.text else ""
                yield (quoted or sentence(self.words.hook(hook, target) or UNWORDED)) + self.source(hook)


def _see_also(names: list[str]) -> list[str]:
    return [f"See also the house {'rules' if names[1:] else 'rule'} {series(names)}."] if names else []


def _chance(chance: Fraction) -> str:
    is_short = 1 < chance.denominator < _LONGEST_DENOMINATOR
    return (
        f"{chance} ({float(chance):.1%})" if is_short and 0.001 < chance < 0.999 else percent(chance).replace(".00", "")
    )


def _preference(score: typed.Expression, prose: Prose) -> str:
    match score:
        case typed.Operation(name="negate", operands=(operand,)):
            return f", where {prose.value(operand)} is lowest"
        case typed.Literal():
            return ", by lot"
    return f", where {prose.value(score)} is highest"
