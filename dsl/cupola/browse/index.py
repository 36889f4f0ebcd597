"""Every name in a rulebook, and which of them call, read, change or hook which."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from cupola.check import typed
from cupola.check.games import Scenario
from cupola.check.model import Constant, Enum, Field, Hook, Move, Routine, Rule, Rulebook, Tactic
from cupola.check.types import Type
from cupola.diagnostics import Span
from cupola.editor.navigation import head_of, hooks_on
from cupola.ruleset.layers import Layer
from cupola.ruleset.loose_names import Names
from cupola.ruleset.nodes import Mapping, Node
from cupola.ruleset.versions import Version

SORTS = ("enum", "constant", "field", "preset", "table", "value", "event", "action", "rule", "tactic")

Verb = Literal["defines", "calls", "reads", "changes", "uses", "hooks", "overrules"]
Thing = Enum | Constant | Field | Version | Routine | Rule | Tactic | Scenario  # a Version is a preset


class Item(Struct, eq=False):
    sort: str
    name: str
    thing: Thing
    span: Span | None
    layer: Layer | None  # the last to set it; None for what the engine provides


class Tie(Struct, frozen=True):
    subject: Item
    verb: Verb
    object: Item
    clause: str = ""  # the head of the hook that makes it


class Index:
    def __init__(self, rulebook: Rulebook, game: Scenario | None = None) -> None:
        self.rulebook = rulebook
        self.items = {item.thing: item for item in _items(rulebook)}
        self.outward: dict[Item, dict[Tie, None]] = {}
        self.inward: dict[Item, dict[Tie, None]] = {}
        self._labelled: dict[str, dict[Rule, None]] = {}
        hooks = [(hook, routine) for routine in rulebook.routines.values() for hook in hooks_on(routine, ())]
        for hook, _ in hooks:
            self._labelled.setdefault(hook.label, {})[hook.rule] = None
        for item in self.items.values():
            self._read_definition(item)
        for hook, routine in hooks:
            self._read_hook(hook, routine)
        for invariant in rulebook.invariants:
            self._read_script(self.items[invariant.rule], invariant.condition, invariant.reason)
        if game:
            self._read_game(game)

    def objects(self, item: Item, *verbs: Verb) -> list[Item]:
        return list(dict.fromkeys(tie.object for tie in self.outward.get(item, ()) if tie.verb in verbs))

    def subjects(self, item: Item, *verbs: Verb) -> list[Item]:
        return list(dict.fromkeys(tie.subject for tie in self.inward.get(item, ()) if tie.verb in verbs))

    def named(self, name: str) -> list[Item]:
        """A kind stands for its fields, a member for its enum, and a label for its rule."""
        items = self.items.values()
        found = [each for each in items if name in (each.name, each.name.rpartition(".")[2])]
        found = found or [each for each in items if name in _parts(each.thing)]
        return found or [self.items[rule] for rule in (self._labelled.get(name, ()) if name else ())]

    @cached_property
    def loose_names(self) -> Names:
        """Each that `named` knows."""
        names, words = Names(part for each in self.items.values() for part in _parts(each.thing)), self.rulebook.words
        for each in self.items.values():
            names.learn([each.name])
            names.learn([each.name.rpartition(".")[2]])
            thing = each.name if each.sort == "preset" else each.thing
            if isinstance(thing, str | Constant | Field | Routine | Rule | Tactic) and words.has_label(thing):
                names.label(each.name.rpartition(".")[2], words.label(thing))
        return names

    def _tie(self, subject: Item, verb: Verb, thing: Thing | None, clause: str = "") -> None:
        if other := self.items.get(thing) if thing else None:
            tie = Tie(subject, verb, other, clause)
            self.outward.setdefault(subject, {})[tie] = self.inward.setdefault(other, {})[tie] = None

    def _read_definition(self, item: Item) -> None:
        match thing := item.thing:
            case Constant():
                self._read_script(item, thing.value)
            case Field():
                self._read_type(item, thing.type)
                self._read_script(item, thing.default)
            case Version():
                for version in self.rulebook.merged.presets[item.name]:
                    self._read_likes(item, version.node)
            case Tactic():
                self._read_moves(item, thing.moves)
            case Routine():
                if thing.rule and not thing.rule.is_table:
                    self._tie(self.items[thing.rule], "defines", thing)
                for parameter in thing.parameters:
                    self._read_type(item, parameter.type)
                    self._read_script(item, parameter.default, parameter.among)
                for cost in thing.costs:
                    self._tie(item, "changes", cost.source.field)
                    self._read_script(item, cost.amount, cost.source)
                self._read_script(item, thing.body)
                if table := thing.table:
                    cells = (cell.body for row in table.rows for cell in row.cells)
                    self._read_script(item, table.key.body, table.column, *cells)

    def _read_hook(self, hook: Hook, target: Routine) -> None:
        rule, head = self.items[hook.rule], head_of(hook).words
        self._tie(rule, "hooks", target, head)
        self._read_script(rule, hook.when, hook.value, hook.body)
        for name in hook.despite:
            for other in (self.rulebook.rules.get(name), *self._labelled.get(name, ())):
                if other is not hook.rule:
                    self._tie(rule, "overrules", other, head)

    def _read_game(self, game: Scenario) -> None:
        item = Item("game", game.name, game, game.span, None)
        claims = (claim.condition for claim in game.claims)
        self._read_script(item, game.steps, *(watch.parts for watch in game.watches), *claims, *game.never)
        self._read_script(item, *game.explore)
        self._read_likes(item, game.body)
        for player in game.players:
            self._read_script(item, player.wants)
            self._read_moves(item, player.may or [])
            if isinstance(player.plays, Tactic):
                self._tie(item, "uses", player.plays)
                self._read_moves(item, [] if player.plays.name else player.plays.moves)

    def _read_moves(self, item: Item, moves: list[Move]) -> None:
        for move in moves:
            self._tie(item, "calls", move.action)
            self._read_script(item, move.when, move.preferring, *move.fixed.values())

    def _read_likes(self, item: Item, node: Node | None) -> None:
        if isinstance(node, Mapping):
            model = self.rulebook.merged.presets.get(node.text("like"))
            self._tie(item, "uses", model[0] if model else None)
            for _, inner in node:
                self._read_likes(item, inner)

    def _read_type(self, item: Item, type: Type) -> None:
        while type.inner:
            type = type.inner
        self._tie(item, "uses", self.rulebook.enums.get(type.name))

    def _read_script(self, item: Item, *roots: Any) -> None:
        overwritten: set[typed.Node] = set()
        for node in typed.walk(roots):
            match node:
                case (
                    typed.Assign(target=typed.FieldRead(field=field))
                    | typed.AssignItem(target=typed.FieldRead(field=field))
                ):
                    self._tie(item, "changes", field)
                    overwritten.add(node.target)
                case typed.FieldRead() if node not in overwritten:
                    self._tie(item, "reads", node.field)
                case typed.ConstantRead():
                    self._tie(item, "reads", node.constant)
                case typed.Call():
                    self._tie(item, "calls", node.routine)
                case typed.Literal():
                    self._read_type(item, node.type)


def _parts(thing: Thing) -> list[str]:
    if isinstance(thing, Enum):
        return [*thing.members, *(f"{thing.name}.{member}" for member in thing.members)]
    if isinstance(thing, Routine):
        return [f"{thing.name}.key", f"{thing.name}.column", f"{thing.name}.cost"]
    return [thing.kind] if isinstance(thing, Field) else []


def _items(rulebook: Rulebook) -> Iterator[Item]:
    merged = rulebook.merged
    for name, enum in ((each.name, each) for each in rulebook.own_enums):
        adders = (versions[0].layer for versions in merged.enums[name].parts.values())
        yield Item("enum", name, enum, enum.span, next(adders, None))
    for name, constant in rulebook.constants.items():
        yield Item("constant", name, constant, constant.span, constant.set_by)
    for field in (field for kind in rulebook.kinds.values() for field in kind.fields.values()):
        yield Item("field", f"{field.kind}.{field.name}", field, field.span, field.set_by)
    for name, versions in merged.presets.items():
        yield Item("preset", name, versions[0], versions[0].name.span, versions[-1].layer)
    for name, routine in rulebook.routines.items():
        sort = "table" if routine.table else routine.sort
        yield Item(sort, name, routine, routine.span, routine.rule.set_by if routine.rule else None)
    for name, rule in rulebook.rules.items():
        yield Item("rule", name, rule, rule.span, rule.set_by)
    for name, tactic in rulebook.tactics.items():
        yield Item("tactic", name, tactic, tactic.span, merged.tactics[name].layer)
