"""What rulesets define, with every name resolved: the rulebook that the runtime runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct, field

from cupola.check.dice_styles import Style
from cupola.check.nodes import Block, Expression
from cupola.check.types import ANY, INT, VOID, Type, list_of
from cupola.check.words import Words
from cupola.diagnostics import Span
from cupola.ruleset.layers import Layer
from cupola.ruleset.merge import MergedRules
from cupola.syntax.rows import Heading, Keys
from cupola.syntax.tree import HookWord

if TYPE_CHECKING:
    from cupola.check.entities import SetUp


class Rule(Struct, eq=False):
    """A rule or a table, as the origin of clauses."""

    name: str
    span: Span
    set_by: Layer  # who wrote it as it now stands
    rank: Layer  # who first defined it: a changed rule keeps its place and rank
    text: str = ""
    cite: str = ""
    ruling: str = ""
    is_table: bool = False


class Assumption(Struct, eq=False):
    name: str
    reason: str
    layer: Layer

    def covers(self, setter: Layer | None) -> bool:
        """A figure stays assumed until a later ruleset, or a game (None), sets it."""
        return setter is not None and (setter is self.layer or self.layer.extends(setter))


class Enum(Struct, eq=False):
    name: str
    span: Span | None  # None for the one that is built in
    members: dict[str, Member]
    names: list[str] = field(default_factory=list)  # by index


class Member(Struct, eq=False):
    name: str
    span: Span | None
    type: Type
    index: int


class Field(Struct, eq=False):
    kind: str
    name: str
    type: Type
    span: Span | None = None  # None for those that the engine provides
    set_by: Layer | None = None
    default: Expression | None = None
    assumed: Assumption | None = None
    is_derived: bool = False

    @property
    def is_required(self) -> bool:
        return self.default is None and self.type.per_member.form not in ("?", "list", "set", "error")


# The engine keeps these in the state, after the fields of `game`. No script can name them.
PAYMENT = Field("game", "paid", INT)  # whether the action under way has paid a cost, while a `take_turn` asks
ANSWERS_USED = Field("game", "history", INT)  # how far a resumed play has come through its history
SECRECY = Field("game", "secrecy", INT)  # `runtime/secrets.py` explains these three
SECRET_CHANGES = Field("game", "secret changes", list_of(ANY))
SECRET_CHOICES = Field("game", "secret choices", list_of(ANY))
ENGINE_FIELDS = PAYMENT, ANSWERS_USED, SECRECY, SECRET_CHANGES, SECRET_CHOICES


class FieldRead(Expression, frozen=True):
    owner: Expression
    field: Field
    member: Expression | None = None  # of a map, whose members each have a slot


class Kind(Struct, eq=False):
    name: str
    span: Span | None
    fields: dict[str, Field]
    required: list[Field] = field(default_factory=list)  # those that a set-up has to give


class Constant(Struct, eq=False):
    name: str
    span: Span
    set_by: Layer
    value: Expression
    assumed: Assumption | None = None
    is_changed: bool = False
    is_used: bool = False


class Local(Struct, eq=False):
    name: str
    span: Span | None
    type: Type
    default: Expression | None = None  # of a parameter
    among: Expression | None = None  # the values that an action's parameter may take


class Entity(Struct, eq=False):
    name: str
    span: Span | None
    kind: Kind
    vehicle: Entity | None = None  # the one in whose set-up it is written
    carried: dict[str, Entity] = field(default_factory=dict)
    copies: dict[str, Expression] = field(default_factory=dict)  # the lists of those that it carries
    copy_of: str = ""  # `red`, for `red_2`

    @property
    def entry(self) -> str:
        """The name under which it is written."""
        return self.copy_of or self.name

    @property
    def full_entry(self) -> str:
        return f"{self.vehicle.entry}.{self.entry}" if self.vehicle else self.entry

    @property
    def full_name(self) -> str:
        return f"{self.vehicle.name}.{self.name}" if self.vehicle else self.name

    @property
    def known_as(self) -> list[str]:
        """The names under which `words` may speak of it, the most particular first."""
        return [self.full_name, self.full_entry, self.name, self.entry]


class Group(Struct, eq=False):
    """An area, or the copies of one entry of a set-up."""

    name: str
    span: Span
    entities: list[Entity]


class Cost(Struct, eq=False):
    span: Span
    amount: Expression
    source: FieldRead


class Hook(Struct, eq=False):
    """A hook clause, checked for the parameter types of one or more of its targets."""

    word: HookWord
    span: Span
    rule: Rule
    parameters: tuple[Local, ...]
    when: Expression | None
    label: str
    despite: dict[str, Span]
    value: Expression | None  # a modifier's amount, or a forbid's reason
    body: Block

    @property
    def name(self) -> str:
        return self.label or self.rule.name

    def names(self, other: Hook) -> bool:
        """Whether this clause's `despite` names the other."""
        return other.rule.name in self.despite or other.label in self.despite


class Cell(Struct, eq=False):
    span: Span
    label: str
    body: Block  # in a table with `gives`, one `return`
    gives_label: bool = False


class Row(Struct, eq=False):
    heading: Heading
    keys: Keys  # what the heading still holds, once later rulesets have carved theirs out
    cells: tuple[Cell, ...]
    set_by: Layer


class Table(Struct, eq=False):
    key: Routine
    key_set_by: Layer
    column: Expression | None
    columns: tuple[Heading, ...]
    rows: tuple[Row, ...]  # those of later rulesets first
    is_whole: bool  # False if a row could not be read
    assumed: Assumption | None = None
    shift: Routine | None = None  # what `modify name.column` hooks, if there are columns

    @property
    def parts(self) -> list[Routine]:
        return [self.key, self.shift] if self.shift else [self.key]


Sort = Literal["value", "event", "action", "steps"]


class Routine(Struct, eq=False):
    """A value, event, action or table, or a table's key or column, with every clause that hooks it."""

    name: str
    span: Span | None
    sort: Sort
    rule: Rule | None = None
    parameters: tuple[Local, ...] = ()
    result: Type = VOID
    body: Block = ()
    costs: tuple[Cost, ...] = ()
    table: Table | None = None
    is_key: bool = False
    hooks: list[Hook] = field(default_factory=list)  # in the order they run
    cost_modifiers: list[Hook] = field(default_factory=list)
    beats: frozenset[tuple[Hook, Hook]] = frozenset()  # pairs of `instead` clauses, winner first

    @property
    def has_lifted_modifiers(self) -> bool:
        """Whether some `instead` sets a `modify` aside with `despite`."""
        return any(one.names(other) for one in self.hooked("instead") for other in self.hooked("modify"))

    @property
    def actor_kind(self) -> str:
        """Of an action: the kind that takes it. Empty if it takes no entity first, so that it is a side's own."""
        first = self.parameters[0].type.present if self.parameters else None
        return first.name if first and first.form == "kind" else ""

    @property
    def value_lists(self) -> list[Expression]:
        return [parameter.among for parameter in self.parameters if parameter.among]

    def hooked(self, word: HookWord) -> list[Hook]:
        return [hook for hook in self.hooks if hook.word == word]


class Move(Struct, eq=False):
    """An action, perhaps with some arguments fixed, and perhaps only `when` a condition holds."""

    span: Span
    action: Routine
    fixed: dict[int, Expression]  # by position
    when: Expression | None  # it sees the action's parameters
    preferring: Expression | None = None  # and so does this


class Tactic(Struct, eq=False):
    name: str  # empty if it is written out in a game
    span: Span
    moves: list[Move]

    @property
    def has_preferences(self) -> bool:
        return any(move.preferring for move in self.moves)


class Player(Struct, eq=False):
    name: str
    span: Span
    value: int  # what stands for the player in a script. It is below 0, so it is no entity's.
    controls: list[Entity] = field(default_factory=list)
    wants: Expression | None = None
    may: list[Move] | None = None
    may_not: list[Move] = field(default_factory=list)
    plays: Literal["best", "random"] | Tactic = "best"

    @property
    def known_as(self) -> list[str]:
        return [self.name]

    @property
    def tactic(self) -> Tactic | None:
        return self.plays if isinstance(self.plays, Tactic) else None

    @property
    def has_preferences(self) -> bool:
        return self.tactic is not None and self.tactic.has_preferences

    @property
    def plays_best(self) -> bool:
        return self.plays == "best"

    @property
    def plays_at_random(self) -> bool:
        return self.plays == "random"


class Invariant(Struct, eq=False):
    span: Span
    rule: Rule
    parameters: tuple[Local, ...]
    condition: Expression
    reason: Expression


class Rulebook(Struct, eq=False):
    """The rules in force."""

    merged: MergedRules
    enums: dict[str, Enum] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)  # each after those it uses
    routines: dict[str, Routine] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    tactics: dict[str, Tactic] = field(default_factory=dict)
    invariants: list[Invariant] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)  # those that still hold
    assigned: set[Field] = field(default_factory=set)  # the fields that any rule may change
    secret_blocks: Block = ()  # each `secretly` in a rule
    dice_styles: set[Style] = field(default_factory=set)  # in the rules, and in all that is checked against them
    words: Words = field(default_factory=Words)
    own_set_up: SetUp | None = None  # of the game whose own rules these are, for them to name
    limits_turns: bool = False  # likewise: some `take_turn` limits the actions that pay nothing

    @property
    def layers(self) -> list[Layer]:
        return self.merged.layers

    @property
    def rulesets(self) -> list[Layer]:
        """The layers, less a game's own rules."""
        return [layer for layer in self.layers if not layer.is_game]

    @property
    def own_enums(self) -> list[Enum]:
        """Less the one that is built in."""
        return [enum for enum in self.enums.values() if enum.span]

    @property
    def uses_the_board(self) -> bool:
        """Rules that do not are never offered the board's words in a hint."""
        types = {each.type.innermost.name for kind in self.kinds.values() for each in kind.fields.values()}
        types.update(each.type.innermost.name for routine in self.routines.values() for each in routine.parameters)
        has_own_direction = "Direction" not in self.enums or self.enums["Direction"].span
        has_places = "place" in self.kinds and "place" in (*types, *self.merged.kinds)
        has_a_board = self.own_set_up is not None and self.own_set_up.cast.grid is not None
        return has_places or has_a_board or ("Direction" in types and not has_own_direction)

    def type_names(self, typed: str = "") -> list[str]:
        """Its kinds and enums, as a hint for what was typed offers them."""
        named: list[Kind | Enum] = [*self.enums.values(), *self.kinds.values()]
        built_in = [each.name for each in named if each.name in ("place", "Direction") and not each.span]
        unused = [name for name in built_in if name.lower() != typed.lower() and not self.uses_the_board]
        return [each.name for each in named if each.name not in unused]

    @property
    def actions(self) -> list[Routine]:
        return [routine for routine in self.routines.values() if routine.sort == "action"]

    @property
    def hookable(self) -> list[Routine]:
        """Every routine, and every table's key and column."""
        parts = [part for routine in self.routines.values() if routine.table for part in routine.table.parts]
        return [*self.routines.values(), *parts]
